"""Fields that several kinds of entry have, and the checks on what they name."""

import re
from collections.abc import Collection, Iterable
from typing import Any, get_args

from rules.core.errors import RuleError
from rules.core.names import fold
from rules.engine.catalogue import Catalogue, Item, derived
from rules.engine.homebrew import fields as f
from rules.engine.homebrew.fields import Data, Field
from rules.engine.sheet.spelling import Choices, quoted
from rules.now.catalogue import BOOK, things_in
from rules.now.catalogue.aliases import names_for
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.homebrew.effects import ATTRIBUTES, DAMAGE_TYPES, OTHER_DAMAGE_NAMES
from rules.now.catalogue.prerequisites import Need
from rules.now.catalogue.vocabulary import SizeName

SIZES = get_args(SizeName)
_SIZES_BY_INITIAL = {each[0]: each for each in SIZES} | {"huge": "enormous"}
BOOK_EXPLOITS = Choices("exploit", BOOK[Exploit], names_for)
_EITHER = re.compile(r"[,;/]| (?:or|and) ", re.IGNORECASE)

COST = f.plain_field(
    "Cost",
    "cost",
    lambda text: (
        None if text.lower() == "varies" else f.whole_in(text, 10**9, units=r"[$€£]|usd|free")
    ),
    "Price",
)
WEIGHT = Field(
    "Weight",
    lambda text: {"pounds": f.amount_in(text, 10**6, units=r"lbs?\.?|pounds?")},
    lambda goods: f"{goods.pounds:g} lb",
    ["Wt", "Weight (lb)", "Weight (lbs)"],
)
NOTES = f.plain_field(
    "Notes", "note", lambda text: f.line_in(text).removesuffix("."), "Note", "Description"
)
SIZE = f.plain_field("Size", "size", lambda text: f.word_in(text, SIZES, _SIZES_BY_INITIAL))


def dice_in(text: str, most: int = 50) -> int:
    if not (f.is_blank(text) or re.fullmatch(r"[0-9]{1,9} ?d6", text, re.IGNORECASE)):
        raise RuleError(f"takes d6s, such as 2d6, and not {quoted(text)}. Effects can add points.")
    return f.whole_in(text, most, units=r" ?d6")


def dice(heading: str, key: str, *aliases: str) -> Field:
    return Field(heading, lambda t: {key: dice_in(t)}, lambda e: f"{getattr(e, key)}d6", aliases)


def alternatives(text: str) -> list[str]:
    return f.parts_of(text, _EITHER)


def damage_type(text: str) -> str:
    return f.word_in(text, DAMAGE_TYPES, OTHER_DAMAGE_NAMES)


def exploits_field() -> Field:
    """Some have commas in their names."""

    def read(text: str) -> Data:
        parts = f.parts_of(text, re.compile(";")) if ";" in text else f.parts_of(text)
        return {"exploits": [BOOK_EXPLOITS.get(each) or f.line_in(each, 50) for each in parts]}

    return Field("Exploits", read, lambda thing: "; ".join(thing.exploits))


def scores_in(text: str, most: int, least: int = 0) -> dict[str, int]:
    """Read `AGI +2, INT 1`. A name alone is 1."""
    found = {}
    for part in f.parts_of(text):
        name = re.sub(r" ?[-+−]?[0-9]+$", "", part)
        number = part.removeprefix(name)
        found[f.line_in(name, 50)] = f.whole_in(number or "1", most, least)
    return found


def _need(text: str) -> Need:
    ((name, least),) = scores_in(text.removesuffix("+"), 200, 1).items()
    if name.upper() in ATTRIBUTES:
        return Need(kind="attribute", name=name.upper(), least=least)
    if exploit := BOOK_EXPLOITS.get(name):
        return Need(kind="exploit", name=exploit)
    return Need(kind="skill", name=name.lower(), least=least)


def _requires(text: str) -> Data:
    needs = tuple(map(_need, f.parts_of(text.replace(" and ", ", "))))
    return {"requires": (needs,) if needs else ()}


def _needs_in_words(thing: Any) -> str:
    return " or ".join(" and ".join(map(str, way)) for way in thing.requires)


REQUIRES = Field("Requires", _requires, _needs_in_words, ["Prerequisites", "Prerequisite"])


def check_name(item: Item, catalogue: Catalogue) -> None:
    """A sheet tells its things and exploits apart by their names alone."""
    for other in _named_things(catalogue).get(fold(item.name), ()):
        is_an_exploit_too = isinstance(item, Exploit) and isinstance(other, Exploit)
        if type(other) is not type(item) and not is_an_exploit_too:
            raise RuleError(f"{other.name} is already the name of a {other.kind}.")


@derived
def _named_things(catalogue: Catalogue) -> dict[str, list[Item]]:
    kinds = tuple({type(each) for each in things_in(BOOK).values()})
    found: dict[str, list[Item]] = {}
    for each in (each for each in catalogue if isinstance(each, kinds)):
        found.setdefault(fold(each.name), []).append(each)
    return found


def check_known(what: str, names: Iterable[str], known: Collection[str]) -> None:
    choices = Choices(what, known)
    for name in names:
        if (spelt := choices.pick(name)) != name:
            raise RuleError(f"Write {quoted(name)} as {spelt}.")
