"""A kind of entry that a table can make, and the recipe from which one is built.

A recipe holds only what a GM could type, so it is data and stays within each field's limits,
whatever file it came from. It also stays readable when an item's model changes.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.documents import Document
from rules.core.errors import RuleError
from rules.core.names import find, fold, one_line, suggestion
from rules.engine.actions import Pick
from rules.engine.catalogue import Catalogue, Item
from rules.engine.homebrew.fields import Data, Field, is_blank
from rules.engine.sheet.spelling import quoted

EFFECTS = "Effects"
LONGEST_FIELD = 1000


class Recipe(Document):
    # The book's entry that has all that the fields do not give.
    based_on: str = ""
    # By their headings.
    fields: dict[str, str] = {}


class Pasted(NamedTuple):
    fields: dict[str, str]
    name: str = ""
    left_out: Sequence[str] = ()


@dataclass(frozen=True)
class Kind:
    id: str
    # The book's entries of this kind are its instances, and a new one is of the first.
    models: tuple[type[Item], ...]
    fields: Sequence[Field]
    defaults: Data = field(default_factory=dict)
    # In a spreadsheet: what heads the column of names, and the columns that tell it from others.
    titles: Sequence[str] = ()
    marks: Sequence[str] = ()
    # Works out what follows from the fields. It may choose another model.
    finish: Callable[[Data], type[Item] | None] = lambda _: None
    # Refuses one that names what the catalogue lacks.
    check: Callable[[Item, Catalogue], None] = lambda *_: None
    # Reads the form in which the book prints one.
    paste: Callable[[str], Pasted | None] = lambda _: None
    # The menus that put an effect together.
    effect_picks: Callable[[Mapping[str, str]], Sequence[Pick]] | None = None

    def among(self, catalogue: Catalogue) -> dict[str, Item]:
        return {name: each for model in self.models for name, each in catalogue[model].items()}

    def field_called(self, typed: str) -> Field | None:
        return next((each for each in self.fields if each.is_called(typed)), None)

    def build(self, book: Catalogue, name: str, recipe: Recipe) -> Item:
        base = self.among(book).get(recipe.based_on)
        if recipe.based_on and not base:
            raise RuleError(f"The book has no {self.id} called {quoted(recipe.based_on)}.")
        data = (dict(base) if base else dict(self.defaults)) | {"name": name}
        for each in (each for each in self.fields if each.heading in recipe.fields):
            try:
                data |= each.read(recipe.fields[each.heading])
            except RuleError as error:
                text = str(error)
                raise RuleError(
                    f"{each.heading}{' ' if text[0].islower() else ': '}{text}"
                ) from None
        model = self.finish(data) or self.models[0]
        # One that takes the place of the book's has to be of its class.
        model = type(base) if base and fold(base.name) == fold(name) else model
        return model(**{key: value for key, value in data.items() if key in model.model_fields})

    def written(self, book: Catalogue, recipe: Recipe) -> dict[str, str]:
        """Every field, as a form shows it."""
        item = self.among(book).get(recipe.based_on) or self.build(book, "", Recipe())
        return {each.heading: each.write(item) for each in self.fields} | recipe.fields

    def changed(self, book: Catalogue, recipe: Recipe, given: Mapping[str, str]) -> Recipe:
        """A field that is given as it stood is left alone: its text may not hold all of it."""
        shown = self.written(book, recipe)
        new = {key: text for key, text in self.by_heading(given).items() if text != shown[key]}
        return Recipe(based_on=recipe.based_on, fields=recipe.fields | new)

    def by_heading(self, given: Mapping[str, str]) -> dict[str, str]:
        fields, headings = dict[str, str](), [each.heading for each in self.fields]
        for typed, text in given.items():
            if not (found := self.field_called(typed)):
                hint = suggestion(typed[:50], headings) or f" It has {', '.join(headings)}."
                raise RuleError(f"That {self.id} has no field called {quoted(typed)}.{hint}")
            if found.heading in fields:
                raise RuleError(f"{found.heading} is given twice. Keep one.")
            fields[found.heading] = one_line(text, found.heading, LONGEST_FIELD)
        return fields

    def read(self, text: str) -> Pasted:
        """Read `Damage: 3d6; Type: heat`, with the fields on one line or on several."""
        if pasted := self.paste(text):
            return pasted
        called = sorted((n for e in self.fields for n in (e.heading, *e.aliases)), key=len)
        names = "|".join(map(re.escape, reversed(called)))
        # In a list, or in one of the effects, a heading's word can come without being one.
        between = "\n" if "\n" in text.strip() else "[;,]"
        heading = re.compile(
            rf"(?:^|{between}) *({names}) *[:=]|(?:^|\n) *({names})\b", re.IGNORECASE
        )
        if ":" not in text and "=" not in text:
            heading = re.compile(rf"(?:^|[\n;,]) *({names})\b()", re.IGNORECASE)
        starts, fields = list(heading.finditer(text)), dict[str, str]()
        before = text[: starts[0].start()] if starts else text
        # In a form each field has its line, and its text can hold anything.
        start = "\n" if "\n" in text.strip() else ";"
        strays = re.findall(rf"{start} *([^\n;:]{{1,30}}):", heading.sub(" ", text))
        stray = before.strip() or next(iter(strays), "")
        if not (is_blank(stray) or _is_a_career_grade(stray)):
            headings = ", ".join(each.heading for each in self.fields)
            raise RuleError(f"{quoted(stray)} is no field of a {self.id}. It has {headings}.")
        for found, following in zip(starts, [*starts[1:], None], strict=False):
            named = self.field_called(found[1] or found[2])
            assert named is not None
            if named.heading in fields:
                raise RuleError(f"{named.heading} is given twice. Keep one.")
            value = text[found.end() : following.start() if following else None]
            fields[named.heading] = value.strip(" \n;")
        return Pasted(fields)


def _is_a_career_grade(text: str) -> bool:
    """Some of the book's names hold a colon, as Aikido I: Improved Throw does."""
    return bool(re.search(r" [IVX]+$", text))


def kind_named(kinds: Iterable[Kind], typed: str) -> Kind:
    wanted = fold(typed).replace("armour", "armor").removesuffix("s")
    return find(wanted, kinds, "kind of entry", lambda each: each.id.replace("armour", "armor"))
