"""The fields of an entry. A form's lines and a spreadsheet's columns are the same fields."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rules.core.errors import RuleError
from rules.core.names import fold, one_line, suggestion
from rules.engine.sheet.spelling import key_of, quoted
from rules.engine.sheet.values import switch_from

Data = dict[str, Any]
LONGEST_TEXT, MOST_LISTED = 300, 40
# Text that has been through a scanner can have Cyrillic letters for Latin ones.
_LOOKALIKES = str.maketrans("аеорсухмт", "aeopcyxmt")
_THOUSANDS = re.compile(r"[0-9]{1,3}([, '’][0-9]{3})+(\.[0-9]+)?")
_BETWEEN = re.compile(r"[,;](?![^()]*\))| \+ ")


class Field(NamedTuple):
    heading: str
    # Gives the values for the item's model, or raises a complaint that follows the heading.
    read: Callable[[str], Data]
    write: Callable[[Any], str]
    aliases: Sequence[str] = ()

    def is_called(self, typed: str) -> bool:
        return word_key(typed) in map(word_key, (self.heading, *self.aliases))


def word_key(text: str) -> str:
    return key_of(text).translate(_LOOKALIKES)


def is_blank(text: str) -> bool:
    return fold(text).strip("-–—_ ") in ("", "none", "n/a")


def amount_in(text: str, most: float, least: float = 0, units: str = "") -> float:
    """As a spreadsheet shows a number. `units` is a pattern for what may stand beside it."""
    bare = re.sub(rf"\\|{units or '^$'}", "", fold(text)).replace("−", "-").strip()
    sign, digits = -1 if bare.startswith("-") else 1, bare.lstrip("+- ")
    if is_blank(bare):
        return max(least, 0)
    if re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]+)?", digits):
        raise RuleError(f"could be read in two ways. Write {quoted(text)} with no separators.")
    if _THOUSANDS.fullmatch(digits):
        digits = re.sub("[, '’]", "", digits)
    if not re.fullmatch(r"[0-9]{0,15}[.,]?[0-9]{1,15}(e[-+]?[0-9]{1,2})?", digits):
        raise RuleError(f"takes a number, and not {quoted(text)}.")
    if not least <= (amount := sign * float(digits.replace(",", "."))) <= most:
        raise RuleError(f"can be from {least:,} to {most:,}.")
    return amount


def whole_in(text: str, most: int, least: int = 0, units: str = "") -> int:
    if (amount := amount_in(text, most, least, units)) % 1:
        raise RuleError("takes a whole number.")
    return int(amount)


def word_in(text: str, words: Iterable[str], others: Mapping[str, str] = {}) -> str:
    """One of the words, in any case. `others` are their other names."""
    known = {word_key(each): each for each in words}
    known |= {word_key(other): word for other, word in others.items()}
    if found := known.get(word_key(text)):
        return found
    names = list(dict.fromkeys(known.values()))
    listed = f" It takes {', '.join(names[:25])}{', and more' * bool(names[25:])}."
    hint = listed if len(names) < 15 else suggestion(text[:50], names) or listed
    raise RuleError(f"cannot be {quoted(text)}.{hint}")


def parts_of(text: str, between: re.Pattern[str] = _BETWEEN) -> list[str]:
    """A list. What is in brackets is not parted."""
    parts = [each.strip() for each in between.split(text) if not is_blank(each)]
    if len(parts) > MOST_LISTED:
        raise RuleError(f"can list {MOST_LISTED} things at most.")
    return parts


def _written(value: object) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def plain_field(heading: str, key: str, read: Callable[[str], object], *aliases: str) -> Field:
    return Field(
        heading, lambda text: {key: read(text)}, lambda item: _written(getattr(item, key)), aliases
    )


def number(heading: str, key: str, most: int, *aliases: str, least: int = 0) -> Field:
    return plain_field(heading, key, lambda text: whole_in(text, most, least), *aliases)


def optional_number(heading: str, key: str, most: int, *aliases: str, least: int = 0) -> Field:
    def read(text: str) -> int | None:
        return None if is_blank(text) else whole_in(text, most, least)

    return plain_field(heading, key, read, *aliases)


def word(heading: str, key: str, words: Collection[str], *aliases: str) -> Field:
    return plain_field(heading, key, lambda text: word_in(text, words), *aliases)


def line_in(text: str, longest: int = LONGEST_TEXT) -> str:
    if len(text) > longest:
        raise RuleError(f"can be at most {longest} characters long.")
    return one_line(text, "That", longest)


def line(heading: str, key: str, *aliases: str) -> Field:
    return plain_field(heading, key, line_in, *aliases)


def names(heading: str, key: str, *aliases: str) -> Field:
    return plain_field(heading, key, lambda t: [line_in(e, 50) for e in parts_of(t)], *aliases)


def switch(heading: str, key: str, *aliases: str) -> Field:
    return Field(
        heading,
        lambda text: {key: not is_blank(text) and switch_from(text, "It")},
        lambda item: "yes" if getattr(item, key) else "no",
        aliases,
    )
