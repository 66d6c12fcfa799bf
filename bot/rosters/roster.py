"""What is read from a file, whatever its format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.errors import RuleError
from rules.games import GAMES
from rules.names import LONGEST_NAME, fold, one_line
from rules.sheet import Sheet

# The sheets that an import could overwrite, by folded name.
Existing = Mapping[str, Sheet]


class Member(NamedTuple):
    name: str
    sheet: Sheet
    hidden: bool = False
    # Where it is in the file, such as "Row 3".
    place: str = ""


@dataclass
class Roster:
    members: list[Member] = field(default_factory=list)
    # What was taken as what, and what was left out.
    remarks: list[str] = field(default_factory=list)

    def add(self, member: Member) -> None:
        for other in self.members:
            if fold(other.name) == fold(member.name):
                twice = f"{member.name} is in the file twice. {other.place} is the other"
                raise RuleError(f"{member.place}: {twice}.")
        self.members.append(member)


def key_of(heading: str) -> str:
    """The form in which `Span left`, `SPAN_LEFT` and `SpanLeft:` are equal."""
    return re.sub(r"[\s_.:*\-\u200b\ufeff]", "", fold(heading))


def quoted(text: str) -> str:
    """A file's own words, short enough for one line of a message."""
    shown = one_line(text[:LONGEST_NAME], "Text", LONGEST_NAME)
    return f"“{shown}{'…' if text[LONGEST_NAME:] else ''}”"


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
