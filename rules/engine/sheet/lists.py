"""Fields that hold several things."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.errors import RuleError
from rules.engine.sheet.spelling import Choices, key_of, quoted, unquoted
from rules.engine.sheet.values import erases

MOST_CHANGES = 60
# No name in a book has more parts than `Plane, private jet, 6-man`.
MOST_PARTS = 3
# A bracket or a quotation hides the separators in it.
ENCLOSED = r'\((?:[^()\n]|\([^()\n]{0,60}\)){0,300}+\)|(?<!\w)"[^"\n]{1,300}+"|“[^“”\n]{1,300}+”'
COMMA = r"(?:;|(?<!\d),|,(?!\d{3}(?!\d)))"
_BREAKS = re.compile(rf"{ENCLOSED}|( \+ |\n| · )")
_CHANGES = re.compile(rf"{ENCLOSED}|(\n| (?=[-−+] |[-−+][^\W\d]))")
_COMMAS = re.compile(rf"{ENCLOSED}|({COMMA})")
_SIGNS = {"+": 1, "-": -1, "−": -1}


class ListField(NamedTuple):
    most: int
    known: Choices = Choices("thing", ())
    # It takes any text, and not only the names that are known.
    is_open: bool = False
    # Its items have commas of their own.
    has_sentences: bool = False


class Item(NamedTuple):
    text: str
    # 1 adds it and -1 removes it. With neither, the items are the whole list.
    sign: int = 0


def split_at(pattern: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    """The start and end of each stretch between matches of the pattern's one group."""
    spans, start = [], 0
    for found in pattern.finditer(text):
        if found[1] is not None:
            spans.append((start, found.start()))
            start = found.end()
    return [*spans, (start, len(text))]


def _split(pattern: re.Pattern[str], text: str) -> list[str]:
    return [part for start, end in split_at(pattern, text) if (part := text[start:end].strip())]


def items_from(value: str, field: str, kind: ListField, signed: bool = True) -> list[Item]:
    """Read `Pistol, rope`, `Pistol + hat, green` or `+Shotgun, -Pistol`."""
    if erases(value):
        return []
    is_change = signed and value[:1] in _SIGNS
    stretches = _split(_CHANGES if is_change else _BREAKS, value)
    check_length(field, kind, len(stretches))
    # Someone who parts a list in another way has a reason for each comma.
    keeps_commas = len(stretches) > 1 and not is_change
    items, sign = [], 0
    for stretch in stretches:
        if is_change and stretch[0] in _SIGNS:
            sign, stretch = _SIGNS[stretch[0]], stretch[1:].strip()
        names = _names_in(stretch, field, kind)
        if kind.has_sentences or (keeps_commas and kind.is_open and not _all_in(kind, names)):
            names = [stretch] if stretch else []
        for name in names:
            if is_change and name[0] in _SIGNS and name[1:2].isalpha():
                sign, name = _SIGNS[name[0]], name[1:]
            items.append(Item(unquoted(name), sign))
        check_length(field, kind, len(items))
    if is_change and not items:
        raise RuleError(f"Say what to add to {field} after +, or what to take from it after -.")
    return items


def _all_in(kind: ListField, names: list[str]) -> bool:
    return all(map(kind.known.get, names))


def _names_in(text: str, field: str, kind: ListField) -> list[str]:
    """Parted at the commas, except those in a known name such as `high Pistol, ion ×2`."""
    parts = [] if kind.has_sentences else _split(_COMMAS, text)
    check_length(field, kind, len(parts) // MOST_PARTS)
    names, at = [], 0
    while at < len(parts):
        runs = range(min(MOST_PARTS, len(parts) - at), 1, -1)
        size = next((n for n in runs if _is_known(", ".join(parts[at : at + n]), kind)), 1)
        names.append(", ".join(parts[at : at + size]))
        at += size
    return names


def _is_known(text: str, kind: ListField) -> bool:
    bare = re.split(r" \(| ?[×x]\d+$", text[:100])[0]
    return "," in bare and any(
        "," in each and kind.known.get(each) for each in (bare, bare.partition(" ")[2])
    )


def check_length(field: str, kind: ListField, length: int) -> None:
    if length > kind.most:
        raise RuleError(f"{field} can list at most {kind.most} things.")


def changed(field: str, names: list[str], changes: Iterable[Item]) -> list[str]:
    names = list(names)
    for text, sign in changes:
        if sign > 0:
            names.append(text)
        else:
            # The last, since a career is listed once for each grade.
            del names[-1 - position_in(field, names[::-1], text)]
    return names


def position_in(field: str, names: list[str], typed: str) -> int:
    keys = list(map(key_of, names))
    if key_of(typed) not in keys:
        held = f" It has {', '.join(map(quoted, names[:10]))}{', …' * (len(names) > 10)}."
        raise RuleError(f"{field} has no {quoted(typed)} to remove.{held if names else ''}")
    return keys.index(key_of(typed))


def typed_list(names: list[str], field: str, kind: ListField) -> str:
    """The text that reads back as exactly these items."""

    def reads_back(name: str) -> bool:
        try:
            return items_from(name, field, kind) == [Item(name)]
        except RuleError:
            return False

    return " + ".join(name if reads_back(name) else f"“{name}”" for name in names)
