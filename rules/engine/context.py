"""The only thing that a rule is handed, for the length of one command."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, Any, Generic

from typing_extensions import TypeVar

from rules.core.copies import changed
from rules.core.house_rules import HouseRules
from rules.core.names import one_line
from rules.core.randomness import Dice
from rules.engine.actors import Actor
from rules.engine.catalogue import Catalogue
from rules.engine.events import Event
from rules.engine.grid.battlemap import Battlemap

if TYPE_CHECKING:
    from rules.engine.encounter.base import Encounter

A = TypeVar("A", bound=Actor[Any], default=Actor[Any])
E = TypeVar("E", bound="Encounter[Any]", default=Any, covariant=True)


@dataclass
class Context(Generic[A, E]):
    dice: Dice
    house: HouseRules
    is_gm: bool = False
    # Unique to the command, so that an id is not used again even after an undo.
    stamp: str = ""
    # The books, with the table's own items on top. Every sheet is handed the same one.
    catalogue: Catalogue = field(default_factory=Catalogue, kw_only=True)
    # Outside a fight there is none.
    encounter: E = None  # type: ignore[assignment]
    actors: dict[str, A] = field(default_factory=dict)
    # The channel's, in a /combat.
    map: Battlemap | None = field(default=None, kw_only=True)
    events: list[Event] = field(default_factory=list)
    # A rule that sees this emits its `Preview` before it rolls.
    is_preview: bool = False
    # A preview of a later turn: neither whose turn it is nor the actions left are checked.
    is_planning: bool = False
    # What this move has cost so far, in a game that counts actions.
    actions_spent: int = field(default=0, kw_only=True)
    numbers: Iterator[int] = field(default_factory=lambda: count(1))

    def emit(self, *events: Event) -> None:
        number = self.encounter.round_number if self.encounter else 0
        self.events += [changed(each, round=number) for each in events] if number else events

    def new_id(self) -> str:
        return f"{self.stamp}.{next(self.numbers)}"


def read_mods(text: str, unit: str = "") -> tuple[int, list[str]]:
    """Split `+2, off hand, -1` into the sum of its numbers and its words.

    In a game whose modifiers are dice, a number may end with their `unit`, as in `+2d6`.
    """
    total, words = 0, []
    for part in filter(None, map(str.strip, one_line(text, "Modifiers", 300).split(","))):
        number = part.replace("−", "-").removesuffix(unit)
        if found := re.fullmatch(r"([+-]?) ?([0-9]{1,3})", number):
            total += int(found[1] + found[2])
        else:
            words.append(part)
    return total, words
