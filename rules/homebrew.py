"""One of a server's own entries, in whichever game."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.core.errors import RuleError
from rules.core.names import fold
from rules.engine.catalogue import Catalogue, Item
from rules.engine.homebrew.kinds import Kind, Recipe, kind_named
from rules.registry import GAMES


class OwnEntry(NamedTuple):
    game: str
    kind: str
    name: str
    recipe: Recipe
    hidden: bool = False
    # Where a file has it, to go before a refusal.
    place: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.game, self.kind, fold(self.name)

    @property
    def replaces_the_books(self) -> bool:
        listed = kind_in(self.game, self.kind).among(GAMES[self.game].book)
        return fold(self.name) in map(fold, listed)

    @property
    def item(self) -> Item:
        return build(self.game, self.kind, self.name, self.recipe.model_dump_json())


def kind_in(game: str, typed: str) -> Kind:
    if not (kinds := GAMES[game].homebrew):
        raise RuleError("That game's sheets take any name, so it needs no homebrew.")
    try:
        return kind_named(kinds, typed)
    except RuleError:
        listed = ", ".join(each.id for each in kinds)
        raise RuleError(f"In {GAMES[game].sheet.title} you can make: {listed}.") from None


# A catalogue is made again with each change to one entry, and the rest need not be.
@lru_cache(maxsize=2000)
def build(game: str, kind: str, name: str, recipe: str) -> Item:
    return kind_in(game, kind).build(GAMES[game].book, name, Recipe.model_validate_json(recipe))


def check_entries(entries: Iterable[OwnEntry], catalogue: Catalogue) -> Catalogue:
    """They may name each other. Returns the catalogue with them in it."""
    built: dict[tuple[str, str, str], tuple[OwnEntry, Item]] = {}
    try:
        for entry in entries:
            if entry.key in built:
                raise RuleError(f"There are two called {entry.name}. Keep one.")
            built[entry.key] = entry, entry.item
        catalogue = catalogue.with_layer(item for _, item in built.values())
        for entry, item in built.values():
            kind_in(entry.game, entry.kind).check(item, catalogue)
    except RuleError as error:
        raise RuleError(f"{entry.place}: {error}" if entry.place else str(error)) from None
    return catalogue
