"""Countdowns: a pool of d6 that loses its high dice each tick until none is left."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from rules.core.errors import RuleError
from rules.core.names import one_line
from rules.core.randomness import Dice

MOST_DICE = 1000
MOST_STAGES = 10
# A semicolon, or whatever comes before the next number and colon. A time of day is no stage.
_BETWEEN_STAGES = re.compile(r";|(?:, ?| [/|] | )(?=\d+ ?:(?!\d\d\b))")


class Speed(StrEnum):
    SLOW = "slow"
    MEDIUM = "medium"
    FAST = "fast"

    @property
    def leaves_on(self) -> int:
        """The lowest face that takes a die out of the pool."""
        return {Speed.SLOW: 6, Speed.MEDIUM: 5, Speed.FAST: 4}[self]

    @property
    def chance(self) -> float:
        """The chance that one die leaves on one tick."""
        return (7 - self.leaves_on) / 6


@dataclass(frozen=True)
class Step:
    """What one tick or adjustment did to a pool."""

    before: int
    after: int
    reached: list[str]
    lifted: list[str]
    faces: list[int]


@dataclass
class Countdown:
    dice: int
    speed: Speed = Speed.SLOW
    stages: dict[int, str] = field(default_factory=dict)
    ending: str = ""
    ticks: int = 0
    stabilised: bool = False

    @classmethod
    def start(cls, dice: int, speed: Speed, stages: str = "", ending: str = "") -> "Countdown":
        if not 1 <= dice <= MOST_DICE:
            raise RuleError(f"A countdown starts with 1 to {MOST_DICE:,} dice.")
        return cls(dice, speed, read_stages(stages, dice), one_line(ending, "The ending", 200))

    @property
    def chance_next_tick(self) -> float:
        return chance_empty_by(1, self.dice, self.speed)

    @property
    def stages_reached(self) -> list[str]:
        return [stage for at, stage in self.stages.items() if self.dice <= at]

    def tick(self, dice: Dice) -> Step:
        self._check_not_run_out()
        if self.stabilised:
            raise RuleError("That countdown is stabilised. Resume it before you tick it.")
        faces = dice.throw(self.dice, 6)
        self.ticks += 1
        return self._resize(sum(face < self.speed.leaves_on for face in faces), faces)

    def add(self, count: int) -> Step:
        if self.dice + count > MOST_DICE:
            raise RuleError(f"A countdown holds at most {MOST_DICE:,} dice.")
        return self._resize(self.dice + count, [])

    def remove(self, count: int) -> Step:
        self._check_not_run_out()
        return self._resize(max(self.dice - count, 0), [])

    def stabilise(self, stabilised: bool = True) -> None:
        self._check_not_run_out()
        if self.stabilised == stabilised:
            state = "stabilised" if stabilised else "running"
            raise RuleError(f"That countdown is already {state}.")
        self.stabilised = stabilised

    def _check_not_run_out(self) -> None:
        if not self.dice:
            raise RuleError("That countdown has run out. Add dice to it, or end it.")

    def _resize(self, after: int, faces: list[int]) -> Step:
        before, self.dice = self.dice, after
        reached = [stage for at, stage in self.stages.items() if after <= at < before]
        lifted = [stage for at, stage in self.stages.items() if before <= at < after]
        return Step(before, after, reached, lifted, faces)


def chance_empty_by(turn: int, dice: int, speed: Speed) -> float:
    return (1 - (1 - speed.chance) ** turn) ** dice


def read_stages(text: str, dice: int) -> dict[int, str]:
    """Read `4: smoke; 2: flames` as what happens when the pool falls to each size."""
    stages: dict[int, str] = {}
    for part in filter(str.strip, _BETWEEN_STAGES.split(" ".join(text.split()))):
        size, _, effect = (piece.strip() for piece in part.partition(":"))
        if not (size.isdecimal() and len(size) < 5 and effect):
            raise RuleError("Write stages as dice left and what happens: 4: smoke; 2: flames")
        if not 0 < int(size) < dice:
            raise RuleError(f"A stage needs at least 1 die left, and fewer than the first {dice}.")
        if int(size) in stages:
            raise RuleError(f"There are two stages at {size} dice. Write them as one.")
        stages[int(size)] = one_line(effect, "A stage", 80)
    if len(stages) > MOST_STAGES:
        raise RuleError(f"A countdown has at most {MOST_STAGES} stages.")
    return dict(sorted(stages.items(), reverse=True))
