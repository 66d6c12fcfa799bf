"""Checks for a sheet that came from a file. Each refusal names the key that is at fault."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sized

from rules.errors import RuleError
from rules.names import LONGEST_NAME, fold, one_line, suggestion, tidy_name
from rules.sheet import LONGEST_NOTES, MOST_SKILLS, Sheet

# For what play adds to without a limit of its own, such as days or doses.
PLENTY = 1_000_000


def number(key: str, value: float | None, highest: float, lowest: float = 0) -> None:
    if value is not None and not lowest <= value <= highest:
        raise RuleError(f"{key} can be from {lowest:,} to {highest:,}.")


def text(key: str, value: str, longest: int) -> None:
    if len(value) > longest:
        raise RuleError(f"{key} can be at most {longest} characters long.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in value):
        raise RuleError(f"{key} cannot hold a line break or a control character.")


def name(key: str, value: str) -> None:
    text(key, value, LONGEST_NAME)
    try:
        tidy_name(value)
    except RuleError as error:
        raise RuleError(f"{key}: {error}") from None


def few(key: str, values: Sized, most: int) -> None:
    if len(values) > most:
        raise RuleError(f"{key} can list at most {most:,} things.")


def known(key: str, value: str, names: Collection[str]) -> None:
    if value not in names:
        shown = one_line(value[:LONGEST_NAME], key, LONGEST_NAME)
        raise RuleError(f"{key} cannot be “{shown}”.{suggestion(shown, filter(None, names))}")


def all_known(key: str, values: Collection[str], names: Collection[str], most: int) -> None:
    few(key, values, most)
    for value in values:
        known(f"A name in {key}", value, names)


def distinct(key: str, values: Iterable[str]) -> None:
    seen = set()
    for value in values:
        if fold(value) in seen:
            raise RuleError(f"{key} has “{value}” twice.")
        seen.add(fold(value))


def counts(
    key: str, values: Mapping[str, int], names: Collection[str], highest: int, lowest: int = 0
) -> None:
    """A number for each of some known names."""
    for each, value in values.items():
        known(f"A name in {key}", each, names)
        number(f"{key}.{each}", value, highest, lowest)


def scores(key: str, values: Mapping[str, int], names: Collection[str], highest: int) -> None:
    """A number for every one of the names."""
    counts(key, values, names, highest)
    if missing := [each for each in names if each not in values]:
        raise RuleError(f"{key} lacks {', '.join(missing)}.")


def common(sheet: Sheet, skills: Collection[str]) -> None:
    """What every game's sheet has."""
    blank = type(sheet)()
    number("version", sheet.version, blank.version, 1)
    text("notes", sheet.notes, LONGEST_NOTES)
    few("skills", skills, MOST_SKILLS)
    fields = blank.fields()
    for skill in skills:
        name("A name in skills", skill)
        if skill in fields:
            raise RuleError(f"{skill} is a field of the sheet, and cannot be among the skills.")
