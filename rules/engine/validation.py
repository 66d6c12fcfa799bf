"""Checks for a sheet that came from a file. Each refusal names the key that is at fault."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sized
from itertools import islice

from rules.core.errors import RuleError
from rules.core.names import LONGEST_NAME, fold, one_line, suggestion, tidy_name
from rules.engine.sheet import LONGEST_NOTES, MOST_SKILLS, Sheet
from rules.engine.sheet.naming import vocabulary_of

MOST_VALUES, MOST_OBJECTS = 12_000, 1_500
_TOKEN = re.compile(r'[,{]|"(?:[^"\\]++|\\.)*+"?')
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def number(key: str, value: float | None, highest: float, lowest: float = 0) -> None:
    if value is not None and not lowest <= value <= highest:
        raise RuleError(f"{key} can be from {lowest:,} to {highest:,}.")


def text(key: str, value: str, longest: int) -> None:
    if len(value) > longest:
        raise RuleError(f"{key} can be at most {longest} characters long.")
    if _CONTROLS.search(value):
        raise RuleError(f"{key} cannot hold a line break or a control character.")


def name(key: str, value: str) -> None:
    text(key, value, LONGEST_NAME)
    try:
        tidy_name(value)
    except RuleError as error:
        raise RuleError(f"{key}: {error}") from None


def small(document: str) -> None:
    """Before validation, which takes time and memory for every fault that it finds."""
    counts = Counter(token[0][0] for token in islice(_TOKEN.finditer(document), 4 * MOST_VALUES))
    if counts[","] > MOST_VALUES or counts["{"] > MOST_OBJECTS or counts.total() >= 4 * MOST_VALUES:
        raise RuleError("That is more than a sheet can hold.")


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
    number("version", sheet.version, type(sheet).model_fields["version"].default, 1)
    text("notes", sheet.notes, LONGEST_NOTES)
    few("skills", skills, MOST_SKILLS)
    fields = vocabulary_of(type(sheet)).blank
    for skill in skills:
        name("A name in skills", skill)
        if skill in fields:
            raise RuleError(f"{skill} is a field of the sheet, and cannot be among the skills.")
