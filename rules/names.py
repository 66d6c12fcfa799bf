"""Names as people type them: matched without regard to case, accents or apostrophes."""

import unicodedata
from collections.abc import Callable, Iterable
from itertools import count
from typing import TypeVar

from rapidfuzz import fuzz, process

from rules.errors import RuleError

T = TypeVar("T")

LONGEST_NAME = 50
_APOSTROPHES = str.maketrans("", "", "'’‘ʼ`´")


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    letters = unicodedata.normalize("NFKD", name.translate(_APOSTROPHES)).casefold()
    # Only Latin-style accents go: in other scripts a mark makes another word.
    bare = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return " ".join(bare.split())


def one_line(text: str, what: str, longest: int) -> str:
    """Free text without line breaks or control characters, refused if it is too long."""
    shown = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    line = " ".join(shown.split())
    if len(line) > longest:
        raise RuleError(f"{what} can be at most {longest} characters long.")
    return line


def tidy_name(text: str) -> str:
    """A new name, refused if it is too long or shows nothing."""
    name = one_line(text, "A name", LONGEST_NAME)
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in fold(name)):
        raise RuleError("A name needs at least one letter, digit or symbol.")
    return name


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if need be to tell it from the others."""
    used = set(map(fold, taken))
    return next(
        each for n in count(1) if fold(each := f"{name} {n}" if n > 1 else name) not in used
    )


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence offering the nearest of the names, or nothing if none is near."""
    near = process.extractOne(typed, list(names), scorer=fuzz.WRatio, processor=fold)
    return f" Did you mean {near[0]}?" if near and near[1] >= 70 else ""


def find(typed: str, things: Iterable[T], what: str, name: Callable[[T], str] = str) -> T:
    """The first of the things that goes by the typed name."""
    choices, wanted = list(things), fold(typed)
    for thing in choices:
        if fold(name(thing)) == wanted:
            return thing
    hint = suggestion(typed, map(name, choices))
    raise RuleError(f"There is no {what} called “{typed[:LONGEST_NAME]}”.{hint}")


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The names that hold what has been typed so far, those that start with it first."""
    wanted = fold(typed)
    found = [name for name in dict.fromkeys(names) if wanted in fold(name)]
    return sorted(found, key=lambda name: not fold(name).startswith(wanted))


def split_names(typed: str, known: Iterable[str]) -> list[str]:
    """Part a list at its commas, except those inside a known name."""
    names, parts, found = set(map(fold, known)), typed.split(","), []
    while parts:
        fits = (
            n
            for n in range(min(len(parts), LONGEST_NAME), 1, -1)
            if fold(",".join(parts[:n])) in names
        )
        length = next(fits, 1)
        found.append(",".join(parts[:length]).strip())
        parts = parts[length:]
    return list(filter(None, found)) or [typed]
