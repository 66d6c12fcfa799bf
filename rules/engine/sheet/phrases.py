"""Finding where a name ends and its value begins."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rules.core.errors import RuleError
from rules.engine.sheet.lists import ENCLOSED
from rules.engine.sheet.naming import INSISTED, Meaning, Naming

if TYPE_CHECKING:
    from rules.engine.sheet.base import Sheet

_BETWEEN = r"(?: ?[:=] ?| [-–—] (?=\S)| )"
_NUMBER = r"[-+−]? ?\$?\.?\d[^\s(\[/]*+|(?:none|auto|remove|-)(?!\S)"
# The 4 of `pistols 3 4` is no unit, and nor is the XP of `Cash 5 XP 3`.
_UNIT = r"(?: (?:lbs?|ft|feet|dollars|points|xp|years(?: old)?)\b\.?(?! ?[:=]? ?[-+]?\d))?"
_AMOUNT_FIRST = re.compile(r"(\$\d[\d,]{0,19})|(\d[\d,]{0,19}) (\D{1,30})|(\D{2,30})(\d{1,6})")
_WORDS = re.compile(r'["“]?([^\W\d_][^\W\d]*+(?:[ -][^\W\d_]++){0,2})')
_AFTER_NAME = re.compile(r'["”]?( ?[:=] ?| [-–—] (?=\S)| |$)')
_ODD_NAME = re.compile(r'[,;|=·"“\\]|^\W|\s[-+−–—$.\d]|:\s*\d|^[^(]*\)|\([^)]*$')


class Rated(NamedTuple):
    """Such as `HEALTH 11 of 14 (SOAK 5)`, and the text after it."""

    name: str
    value: str
    out_of: str = ""
    asides: tuple[str, ...] = ()
    rest: str = ""


class Labelled(NamedTuple):
    """Such as `Place: Paris`."""

    meaning: Meaning
    typed: str
    text: str
    has_colon: bool


@cache
def _pattern(rating: str) -> re.Pattern[str]:
    value = f"(?:{rating})(?!\\S)|{_NUMBER}" if rating else _NUMBER
    return re.compile(
        rf"(?P<name>(?>{ENCLOSED}|.){{1,70}}?){_BETWEEN}(?P<open>\()?(?P<value>(?(open)\d+|(?:{value})))"
        rf"(?(open)\))(?:(?: of | ?/ ?)(?P<of>\d+(?:d6)?)['′]?)?{_UNIT}"
        rf"(?P<asides>(?: ?[(\[][^()\[\]]{{0,100}}[)\]]){{0,3}})(?:\.| /| and(?= ))?",
        re.IGNORECASE,
    )


def rated(text: str, kind: "type[Sheet]", naming: Naming) -> Rated | None:
    """A name and the number or rating after it, if the text begins with them."""
    if found := _pattern(kind.rating).match(text):
        name = re.sub(r" ?\(\d+d6\)$", "", found["name"])
        asides = tuple(re.findall(r"[(\[]([^)\]]*)", found["asides"]))
        value = re.sub(r"(?<=\d)(?:\.|%|lbs?|ft)$", "", found["value"])
        first = Rated(name, value, found["of"] or "", asides, text[found.end() :].strip())
        # A skill on the sheet can have a number in its name.
        name, _, value = text.rpartition(" ")
        return Rated(name, value) if first.rest and naming.held(name) else first
    if not (found := _AMOUNT_FIRST.fullmatch(text)):
        return None
    name, value = found[3] or found[4] or "Cash", found[1] or found[2] or found[5]
    known = naming.known(name)
    return Rated(name, value) if known and not known.is_skill else None


def labelled(text: str, naming: Naming) -> Labelled | None:
    """A field that holds words, and those after its name, if the text begins with one."""
    if not (start := _WORDS.match(text)):
        return None
    words = start[1].split(" ")
    for count in range(len(words), 0, -1):
        typed = " ".join(words[:count])
        after = _AFTER_NAME.match(text, start.start(1) + len(typed))
        if after and (meaning := naming.known(typed)):
            if meaning.is_skill or meaning.name in naming.words.numbers:
                return None
            return Labelled(meaning, typed, text[after.end() :], bool(after[1].strip()))
    return None


@lru_cache(2048)
def as_typed(kind: "type[Sheet]", skill: str) -> str:
    """A skill's name in the form that any sheet of the game reads back as that skill."""
    naming = Naming(kind)
    first = rated(f"{skill} 1", kind, naming)
    if _ODD_NAME.search(skill) or INSISTED.match(skill) or not first or first.name != skill:
        return f"Skill: “{skill}”"
    try:
        is_plain = naming.meaning(skill) == Meaning(skill, is_skill=True)
    except RuleError:
        is_plain = False
    is_labelled = labelled(skill, naming) or has_foreign_label(skill, naming)
    # Before a roll or a sign, `Name dropping` would be taken for the character's name.
    is_labelled = is_labelled or (kind.is_free_form and skill.lower().startswith("name "))
    return skill if is_plain and not is_labelled else f"Skill: {skill}"


def has_foreign_label(name: str, naming: Naming) -> bool:
    """`Art: painting` is a skill, and `Enemies: owes Bob` is somebody's note."""
    label, colon, _ = re.sub(r"\(.*", "", name).partition(":")
    if not colon or INSISTED.match(name) or naming.held(name):
        return False
    known = naming.known(label)
    return not (known and known.is_skill)
