"""Comparing a typed name with the names on a sheet and in a book."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.core.errors import RuleError
from rules.core.names import LONGEST_NAME, fold, one_line, suggestion

# Longer than any name, with its quality and upgrades.
LONGEST_KEY = 200
_UNSPOKEN = re.compile(r"[\s_.:*\-\u200b\ufeff]+")
_QUOTED = re.compile(r'"([^"]+)"|“(.+)”')


def key_of(name: str) -> str:
    """The form in which `Span left`, `SPAN_LEFT` and `SpanLeft:` are equal."""
    return _key_of(name[:LONGEST_KEY])


@lru_cache(2048)
def _key_of(name: str) -> str:
    # One letter can fold to eighteen.
    return _UNSPOKEN.sub("", fold(name))[:LONGEST_KEY]


def quoted(text: str) -> str:
    """Someone's own words, short enough for one line of a message."""
    shown = one_line(text[:LONGEST_NAME], "Text", LONGEST_NAME)
    return f"“{shown}{'…' if text[LONGEST_NAME:] else ''}”"


def unquoted(text: str) -> str:
    found = _QUOTED.fullmatch(text)
    return found[1] or found[2] if found else text


def is_slip(typed: str, meant: str) -> bool:
    """Whether one key is likelier to be the other misspelt than another word."""
    shorter = min(len(typed), len(meant))
    if abs(len(typed) - len(meant)) > 2 or not shorter:
        return False
    if shorter <= 3:
        doubled = re.sub(r"(.)\1", r"\1", typed)
        return typed[0] == meant[0] and sorted(meant) in (sorted(typed), sorted(doubled))
    allowed = (2 if len(typed) >= 8 else 1) if typed[0] == meant[0] else int(shorter >= 7)
    return OSA.distance(typed, meant) <= allowed


def slips_for(typed: str, keys: Iterable[str]) -> list[str]:
    """The keys of which that may be a misspelling, nearest first."""
    close = process.extract(typed, list(keys), scorer=OSA.distance, score_cutoff=3, limit=None)
    return [key for key, _, _ in close if is_slip(typed, key)]


def is_short_for(typed: str, meant: str) -> bool:
    """As Brill is for Brilliance, and Qck for Quick."""
    if not 3 <= len(typed) < len(meant) or typed[0] != meant[0]:
        return False
    letters = iter(meant)
    has_no_vowels = not set(typed[1:]) & set("aeiou")
    return meant.startswith(typed) or (has_no_vowels and all(each in letters for each in typed))


class Choices:
    """The names that a field can hold. A part of a name is not enough to change a sheet."""

    def __init__(
        self, what: str, names: Iterable[str], others: Callable[[str], Iterable[str]] = lambda _: ()
    ) -> None:
        """`others` gives a name's other forms. One that several names share is not taken."""
        self._what = what
        self._names = {key_of(name): name for name in names}
        forms = {(key_of(other), name) for name in self._names.values() for other in others(name)}
        counts = Counter(key for key, _ in forms)
        self._others = {key: name for key, name in forms if counts[key] == 1}

    @property
    def names(self) -> Iterable[str]:
        return self._names.values()

    def get(self, typed: str) -> str | None:
        return self._names.get(key_of(typed)) or self._others.get(key_of(typed))

    def pick(self, typed: str) -> str:
        if name := self.get(typed):
            return name
        hint = suggestion(typed[:LONGEST_NAME], self._names.values())
        raise RuleError(f"There is no {self._what} called {quoted(typed)}.{hint}")
