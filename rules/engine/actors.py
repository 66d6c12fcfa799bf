"""A character at play: their sheet, and their place in what is going on."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, Field

from rules.engine.events import Who
from rules.engine.sheet import Sheet

S = TypeVar("S", bound=Sheet)

PARTY, FOES = "party", "foes"


class Controller(StrEnum):
    PLAYER = "player"
    GM = "gm"


class Combatant(BaseModel):
    """Four facts, of which none follows from another: the GM can run an ally in plain sight."""

    label: str = ""
    side: str = PARTY
    # The table is not shown the figures of one whom the GM runs.
    controller: Controller = Controller.PLAYER
    hidden: bool = False
    # The combatants who have found a hidden one.
    known_to: list[str] = Field(default_factory=list)

    @property
    def gm_run(self) -> bool:
        return self.controller is Controller.GM


@dataclass(eq=False)
class Actor(Generic[S]):
    id: str
    sheet: S
    state: Combatant
    # They are in a /combat, though this command is no move in it.
    is_fighting: bool = field(default=False, kw_only=True)

    @classmethod
    def alone(cls, key: str, name: str, sheet: S, gm_run: bool = False) -> Self:
        """Outside any fight."""
        controller = Controller.GM if gm_run else Controller.PLAYER
        return cls(key, sheet, Combatant(label=name, controller=controller))

    @property
    def name(self) -> str:
        return self.state.label

    @property
    def gm_run(self) -> bool:
        return self.state.gm_run

    @property
    def who(self) -> Who:
        state = self.state
        known_to = tuple(state.known_to) if state.hidden else ()
        return Who(self.id, state.label, state.gm_run, state.hidden, known_to)

    def knows(self, other: "Actor[Any]") -> bool:
        """Whether this one's player may name the other."""
        state = other.state
        return self.gm_run or not state.hidden or other is self or self.id in state.known_to
