"""Telling what a column is: a field, a skill, a slip of the keyboard or none of our business."""

import re
from collections.abc import Collection, Sequence
from enum import Enum, auto
from functools import cache
from string import capwords
from typing import NamedTuple

from rapidfuzz.distance import OSA

from bot.rosters.cells import is_rating
from bot.rosters.roster import key_of, quoted
from rules.errors import RuleError
from rules.games import GAMES
from rules.names import LONGEST_NAME, fold, tidy_name
from rules.sheet import Sheet, erases

NAME, GAME, HIDDEN, SKILLS = "Name", "Game", "Hidden", "Skills"
OWN_COLUMNS = {
    **dict.fromkeys(("name", "character", "charactername"), NAME),
    **{key_of(each): each for each in (GAME, HIDDEN, SKILLS)},
}
# What rosters keep beside the sheets, in numbers or letters that could pass for ratings.
BOOKKEEPING = {
    *("", "#", "id", "no", "nr", "number", "index", "row", "unnamed0", "total", "points", "score"),
    *("player", "playerid", "owner", "discord", "discordid", "email", "phone", "timestamp"),
    *("session", "sessions", "attendance", "table", "group", "team", "party", "date", "year"),
    *("level", "grade", "rank", "initiative", "gold", "gender", "sex", "height", "weight"),
    *("age", "xp", "cash", "money", "$$", "hp", "health", "size"),
}
_MARKED = re.compile(r"skill\s*:\s*(.+)", re.IGNORECASE | re.DOTALL)


class Kind(Enum):
    OWN = auto()
    FIELD = auto()
    SKILL = auto()
    # Taken for a skill only because of what it holds.
    GUESSED = auto()
    LEFT_OUT = auto()


class Column(NamedTuple):
    kind: Kind
    name: str


@cache
def blank_fields(game: str) -> dict[str, str]:
    fields: dict[str, str] = GAMES[game].sheet().fields()
    return fields


@cache
def _spellings(game: str) -> dict[str, str]:
    """Each field under every key that it goes by."""
    fields, aliases = blank_fields(game), GAMES[game].sheet.aliases
    others = {key_of(alias): name for alias, name in aliases.items() if name in fields}
    return others | {key_of(name): name for name in fields}


@cache
def _book_skills(game: str) -> dict[str, str]:
    kind = GAMES[game].sheet
    skills = {key_of(name): name for name in kind.suggested_skills}
    return {key_of(a): n for a, n in kind.aliases.items() if n in skills.values()} | skills


def field_named(heading: str, game: str) -> str | None:
    """Also as `Strength (STR)`, if both halves agree."""
    halves = heading.removesuffix(")").split("(")
    found = {_spellings(game).get(key_of(half)) for half in halves}
    return found.pop() if len(found) == 1 else None


def games_with(heading: str) -> list[str]:
    return [game for game in GAMES if field_named(heading, game)]


def skill_heading(skill: str, game: str) -> str:
    """A heading that is sure to be read back as that skill."""
    is_plain = _book_skills(game).get(key_of(skill)) == skill and not field_named(skill, game)
    return skill if is_plain else f"Skill: {skill}"


def skill_named(typed: str, game: str) -> str:
    """The book's spelling, or else the typed one in the case that the game writes its skills in."""
    if listed := _book_skills(game).get(key_of(typed)):
        return listed
    name, book = tidy_name(typed.replace("_", " ")), _book_skills(game).values()
    if sum(map(str.islower, book)) > len(book) / 2:
        return name.lower()
    if name.islower() or name.isupper():
        family, bracket, specialty = name.lower().partition(" (")
        return capwords(family) + bracket + specialty
    return name


def classify(
    heading: str,
    game: str,
    values: Sequence[str],
    present: Collection[str | None],
    held: Collection[str],
) -> Column:
    """`present` has the fields with a column, and `held` the characters' skills, folded."""
    key = key_of(heading)
    if own := OWN_COLUMNS.get(key):
        return Column(Kind.OWN, own)
    if marked := _MARKED.fullmatch(heading):
        in_one_case = heading.islower() or heading.isupper()
        name = skill_named(marked[1], game) if in_one_case else tidy_name(marked[1])
        if name in blank_fields(game):
            raise RuleError(f"{name} is a field of the sheet, so no skill can have that name.")
        return Column(Kind.SKILL, name)
    if field := field_named(heading, game):
        return Column(Kind.FIELD, field)
    if key_of(heading.partition("(")[0]) in _book_skills(game) or fold(heading) in held:
        return Column(Kind.SKILL, skill_named(heading, game))
    given = [each for each in values if each and not erases(each)]
    if given and key not in BOOKKEEPING:
        _check_spelling(heading, game, present)
        if _holds_ratings(heading, GAMES[game].sheet, given):
            return Column(Kind.GUESSED, skill_named(heading, game))
    return Column(Kind.LEFT_OUT, heading)


def _check_spelling(heading: str, game: str, present: Collection[str | None]) -> None:
    """A letter or two away from a field that has no column is too near to guess at."""
    for spelling, field in _spellings(game).items():
        if field not in present and _is_a_slip(key_of(heading), spelling):
            as_skill = quoted(f"Skill: {heading}")
            raise RuleError(f"Did you mean {field}? If it is a skill, head it {as_skill}.")


def with_doubt(skill: str, game: str) -> str:
    """A new skill's name, and the book's if that is nearly the same."""
    near = [name for key, name in _book_skills(game).items() if _is_a_slip(key_of(skill), key)]
    return f"{skill} (the book has {near[0]})" if near else skill


def _is_a_slip(typed: str, meant: str) -> bool:
    # Among three letters, only a swap is likelier to be a slip than another word.
    if min(len(typed), len(meant)) <= 3 and sorted(typed) != sorted(meant):
        return False
    return typed[0] == meant[0] and OSA.distance(typed, meant) <= (2 if len(typed) >= 8 else 1)


def _holds_ratings(heading: str, kind: type[Sheet], values: Sequence[str]) -> bool:
    """Half are enough, so that one bad cell is pointed out and does not lose the whole column."""
    if len(heading) > LONGEST_NAME or not any(map(str.isalpha, heading)):
        return False
    sheet = kind()
    ratings = {each: is_rating(sheet, heading, each) for each in set(values)}
    return 2 * sum(ratings[each] for each in values) >= len(values)
