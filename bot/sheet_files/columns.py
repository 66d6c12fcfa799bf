"""Telling what a column is: a field, a skill, a slip of the keyboard or none of our business."""

from collections.abc import Sequence
from enum import Enum, auto
from string import capwords
from typing import NamedTuple

from bot.sheet_files.cells import is_rating, takes
from rules.core.errors import RuleError
from rules.core.names import LONGEST_NAME, tidy_name
from rules.engine.sheet import Sheet, erases
from rules.engine.sheet.naming import INSISTED, Naming, Vocabulary
from rules.engine.sheet.spelling import key_of, quoted
from rules.registry import GAMES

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
    *("level", "grade", "rank", "gender", "sex", "height", "weight"),
    *("age", "xp", "$$", "size"),
}


class Kind(Enum):
    OWN = auto()
    FIELD = auto()
    # A field under another name.
    RENAMED = auto()
    SKILL = auto()
    # Taken for a skill only because of what it holds.
    GUESSED = auto()
    LEFT_OUT = auto()


class Column(NamedTuple):
    kind: Kind
    name: str


def words_of(game: str) -> Vocabulary:
    return Naming(GAMES[game].sheet).words


def blank_fields(game: str) -> dict[str, str]:
    return words_of(game).blank


def _book_skills(game: str) -> dict[str, str]:
    return words_of(game).skills


def games_with(heading: str) -> list[str]:
    found = {game: words_of(game).field(heading) for game in GAMES}
    return [game for game, field in found.items() if field and not field.guessed_from]


def is_known(heading: str) -> bool:
    """Whether it is sure to head a column in some game."""
    is_skill = any(key_of(heading) in _book_skills(game) for game in GAMES)
    return (
        is_skill
        or bool(INSISTED.match(heading) or games_with(heading))
        or key_of(heading) in OWN_COLUMNS
    )


def skill_heading(skill: str, game: str) -> str:
    """A heading that is sure to be read back as that skill."""
    is_plain = _book_skills(game).get(key_of(skill)) == skill and game not in games_with(skill)
    return skill if is_plain else f"Skill: {skill}"


def skill_named(typed: str, game: str) -> str:
    """The book's spelling, or else the typed one in the case that the game writes its skills in."""
    if listed := _book_skills(game).get(key_of(typed)):
        return listed
    name, book = tidy_name(typed.replace("_", " ")), _book_skills(game).values()
    if sum(map(str.islower, book)) > len(book) / 2:
        return name.lower()
    if name.islower() or (name.isupper() and book):
        family, bracket, specialty = name.lower().partition(" (")
        return capwords(family) + bracket + specialty
    return name


def classify(heading: str, game: str, values: Sequence[str], naming: Naming) -> Column:
    """`naming` holds the skills of all the characters that the file would overwrite."""
    key, kind = key_of(heading), GAMES[game].sheet
    if own := OWN_COLUMNS.get(key):
        return Column(Kind.OWN, own)
    if marked := INSISTED.fullmatch(heading):
        naming.meaning(heading)
        in_one_case = heading.islower() or heading.isupper()
        return Column(
            Kind.SKILL, skill_named(marked[1], game) if in_one_case else tidy_name(marked[1])
        )
    given = [each for each in values if each and not erases(each)]
    field = naming.words.field(heading)
    if field and not field.guessed_from:
        return Column(Kind.FIELD, field.name)
    if key_of(heading.partition("(")[0]) in _book_skills(game) or naming.held(heading):
        return Column(Kind.SKILL, skill_named(heading, game))
    if not given or key in BOOKKEEPING or key in naming.words.not_fields or key in kind.worked_out:
        return Column(Kind.LEFT_OUT, heading)
    if field:
        # Race is Heritage, but not in a column of elves and dwarves.
        fits = field.name in naming.words.numbers or any(
            takes(kind(), field.name, v) for v in given[:5]
        )
        return Column(Kind.RENAMED, field.name) if fits else Column(Kind.LEFT_OUT, heading)
    if doubt := naming.words.doubt(heading):
        as_skill = quoted(f"Skill: {heading}")
        raise RuleError(f"{doubt} If it is a skill, head it {as_skill}.")
    if _holds_ratings(heading, kind, given):
        return Column(Kind.GUESSED, skill_named(heading, game))
    return Column(Kind.LEFT_OUT, heading)


def with_doubt(skill: str, game: str) -> str:
    """A new skill's name, and the book's if that is nearly the same."""
    near = words_of(game).book_skill_like(skill)
    return f"{skill} (the book has {near})" if near else skill


def _holds_ratings(heading: str, kind: type[Sheet], values: Sequence[str]) -> bool:
    """Half are enough, so that one bad cell is pointed out and does not lose the whole column."""
    if len(heading) > LONGEST_NAME or not any(map(str.isalpha, heading)):
        return False
    sheet = kind()
    ratings = {each: is_rating(sheet, heading, each) for each in set(values)}
    return 2 * sum(ratings[each] for each in values) >= len(values)
