"""What is read from a file, whatever its format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.sheet_files.limits import check_totals
from rules.core.errors import RuleError
from rules.core.names import fold
from rules.engine.sheet import Reading, Sheet
from rules.engine.sheet.spelling import key_of, quoted
from rules.homebrew import OwnEntry
from rules.registry import GAMES

# The sheets that an import could overwrite, by folded name.
Existing = Mapping[str, Sheet]


class Member(NamedTuple):
    name: str
    sheet: Sheet
    hidden: bool = False
    # Where it is in the file, such as "Row 3".
    place: str = ""
    # The text of each of the character's macros, by name.
    macros: Mapping[str, str] = {}


@dataclass
class Roster:
    members: list[Member] = field(default_factory=list)
    # What was taken as what, and what was left out.
    remarks: list[str] = field(default_factory=list)
    # What their sheets need that is not in the books.
    homebrew: list[OwnEntry] = field(default_factory=list)
    _named: dict[str, Member] = field(default_factory=dict)
    _size: int = 0
    _macros: int = 0

    def add(self, member: Member) -> None:
        other = self._named.setdefault(fold(member.name), member)
        if other is not member:
            twice = f"{member.name} is in the file twice. {other.place} is the other"
            raise RuleError(f"{member.place}: {twice}.")
        self._size += len(member.sheet.model_dump_json())
        self._macros += len(member.macros)
        check_totals(self._size, self._macros)
        self.members.append(member)


def remarks_on(reading: Reading, place: str) -> list[str]:
    """What was not taken as it stood, in text that was read as a typed sheet."""
    return [
        *(f"{place}: {quoted(text)} is read as part of {field}." for text, field in reading.kept),
        *(f"{place}: {quoted(text)} is left out." for text in reading.left_out),
    ]


def game_named(typed: str) -> str:
    for name, game in GAMES.items():
        if key_of(typed) in (name, key_of(game.sheet.title)):
            return name
    raise RuleError(f"There is no game called {quoted(typed)}. The games are {', '.join(GAMES)}.")


def check_same_game(name: str, game: str, asked: str | None, old: Sheet | None) -> None:
    title = GAMES[game].sheet.title
    if asked and asked != game:
        raise RuleError(f"The file has {name} as {title}, not {GAMES[asked].sheet.title}.")
    if old and old.game != game:
        raise RuleError(
            f"The file has {name} as {title}, and the {name} who is here is {old.title}. "
            "Rename one of them."
        )
