"""Names as people type them: matched without regard to case, accents or apostrophes."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count
from typing import TypeVar

from rapidfuzz import fuzz, process

from rules.core.errors import RuleError

T = TypeVar("T")

LONGEST_NAME = 50
MOST_OFFERED = 10
_APOSTROPHES = re.compile("['’‘ʼ`´]")
# A mark makes another letter of й, ї, ў, ѓ and ќ, as it does in the scripts outside this range.
_ACCENTS = re.compile(
    "(?<![иу])\u0306|(?<!і)\u0308|(?<![гк])\u0301|[\u0300\u0302-\u0305\u0307\u0309-\u036f]"
)
# Unicode cannot take these apart, and keyboards that lack them give their plain forms.
_SPECIAL_LETTERS = str.maketrans(
    dict(zip("øıłđðħŧŋəæœþ", [*"oilddhtne", "ae", "oe", "th"], strict=True))
)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


# A search folds what was typed once for each name that it is held against.
@lru_cache(maxsize=32)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal. It is stored, as `name_key`."""
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", name)).casefold()
    return " ".join((letters if letters.isascii() else _ACCENTS.sub("", letters)).split())


def search_form(name: str) -> str:
    """Looser than `fold`: Søren and Soren are two names, but either can find the other."""
    folded = fold(name)
    return folded if folded.isascii() else folded.translate(_SPECIAL_LETTERS)


def one_line(text: str, what: str, longest: int) -> str:
    """Free text without line breaks or control characters, refused if it is too long."""
    line = " ".join(_CONTROLS.sub(" ", text).split())
    if len(line) > longest:
        raise RuleError(f"{what} can be at most {longest} characters long.")
    return line


def tidy_name(text: str) -> str:
    """A new name, refused if it is too long or shows nothing."""
    name = one_line(text, "A name", LONGEST_NAME)
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in fold(name)):
        raise RuleError("A name needs at least one letter, digit or symbol.")
    return name


def unused_names(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    """Each name, numbered if need be to tell it from those that are taken."""
    used = set(map(fold, taken))
    return [
        next(each for n in count(1) if fold(each := f"{name} {n}" if n > 1 else name) not in used)
        for name in names
    ]


def unused_name(name: str, taken: Iterable[str]) -> str:
    return unused_names([name], taken)[0]


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence offering the nearest of the names, or nothing if none is near."""
    near = process.extractOne(typed, list(names), scorer=fuzz.WRatio, processor=_head)
    return f" Did you mean {near[0]}?" if near and near[1] >= 70 else ""


def _head(name: str) -> str:
    """Comparing costs the square of the length, and one letter can fold to eighteen."""
    return search_form(name[:LONGEST_NAME])[:LONGEST_NAME]


def meant_by(typed: str, names: Iterable[str]) -> list[str]:
    """The names that fit best: in whole, else by whole words, else by the start of a word."""
    choices, exactly = list(dict.fromkeys(names)), fold(typed)
    if found := [name for name in choices if fold(name) == exactly]:
        return found
    wanted = search_form(typed)
    holding = {name: form for name in choices if wanted and wanted in (form := search_form(name))}
    if not holding:
        return []
    start = rf"(?<!\w){re.escape(wanted)}"
    # Thug 1 is not the start of Thug 12, nor и of й.
    tests = (rf"^{start}$", rf"{start}(?![\w\u0300-\u036f])", rf"{start}(?![\d\u0300-\u036f])")
    for test in tests:
        if found := [name for name, form in holding.items() if re.search(test, form)]:
            break
    return found


def find(typed: str, things: Iterable[T], what: str, name: Callable[[T], str] = str) -> T:
    """The first of the things that goes by the typed name, or the only one that it is part of."""
    choices, wanted = list(things), fold(typed)
    for thing in choices:
        if fold(name(thing)) == wanted:
            return thing
    found = meant_by(typed, map(name, choices))
    if len(found) == 1:
        return next(thing for thing in choices if name(thing) == found[0])
    hint = which_of(found) if found else suggestion(typed, map(name, choices))
    raise RuleError(f"There is no {what} called “{typed[:LONGEST_NAME]}”.{hint}")


def which_of(names: list[str]) -> str:
    more = f", or one of {len(names) - MOST_OFFERED} more" if names[MOST_OFFERED:] else ""
    return f" Did you mean {' or '.join(names[:MOST_OFFERED])}{more}?"


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The names that hold what has been typed so far, those that start with it first."""
    wanted = search_form(typed)
    found = [name for name in dict.fromkeys(names) if wanted in search_form(name)]
    return sorted(found, key=lambda name: not search_form(name).startswith(wanted))


def split_names(typed: str, known: Iterable[str]) -> list[str]:
    """Part a list at its commas, except those inside a known name."""
    if "," not in typed:
        return [typed.strip() or typed]
    with_commas = [list(map(fold, name.split(","))) for name in known if "," in name]
    parts = typed.split(",")
    folded, found, at = list(map(fold, parts)), [], 0
    while at < len(parts):
        fits = (len(name) for name in with_commas if folded[at : at + len(name)] == name)
        length = max(fits, default=1)
        found.append(",".join(parts[at : at + length]).strip())
        at += length
    return list(dict.fromkeys(filter(None, found))) or [typed]
