"""How the dice that someone has thrown compare with what chance would give."""

from collections.abc import Iterable
from enum import IntEnum
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from rules.core.randomness import Dice
from rules.dice.notation.tree import Action, Check, Form, Qdr

# With fewer dice than this, the normal curve is too rough a guide to rank anyone by.
ENOUGH_TO_RANK = 30


class Aim(IntEnum):
    """Which dice are the good ones."""

    HIGH = 1
    LOW = -1
    NEITHER = 0


def aim_of(form: Form) -> Aim:
    if isinstance(form, Check) and isinstance(form.target, int | None):
        return Aim.LOW if form.comparison.startswith("<") else Aim.HIGH
    is_alone = isinstance(form, Action) or (isinstance(form, Qdr) and form.opponent is None)
    return Aim.LOW if is_alone else Aim.NEITHER


class Tally(NamedTuple):
    """Dice of one size, with their faces counted from 1."""

    sides: int
    dice: int
    total: int
    lowest: int
    highest: int

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2


class TallyingDice:
    """Counts every face as it falls, so those rerolled and dropped count too."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.tallies: list[Tally] = []

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        faces = self._dice.throw(count, sides, lowest)
        if count and sides > 1:
            total, ends = sum(faces) + count * (1 - lowest), (lowest, lowest + sides - 1)
            self.tallies.append(Tally(sides, count, total, *map(faces.count, ends)))
        return faces

    def merged(self) -> list[Tally]:
        return merged(self.tallies) if self.tallies[1:] else self.tallies


def merged(tallies: Iterable[Tally]) -> list[Tally]:
    """One tally for each size of die, the most thrown first."""
    sizes: dict[int, list[Tally]] = {}
    for tally in tallies:
        sizes.setdefault(tally.sides, []).append(tally)
    sums = [
        Tally(sides, *list(map(sum, zip(*same, strict=True)))[1:]) for sides, same in sizes.items()
    ]
    return sorted(sums, key=lambda tally: -tally.dice)


def rolls_higher_than(tallies: list[Tally]) -> float | None:
    """The share of fair runs of the same dice that would have come out lower."""
    if sum(tally.dice for tally in tallies) < ENOUGH_TO_RANK:
        return None
    return NormalDist().cdf(deviations(tallies))


def deviations(tallies: list[Tally]) -> float:
    """How far above the mean the dice fell, in standard deviations."""
    # Each die counts in its own, so a d100 does not drown out the d6s.
    surplus = sum((t.total - t.dice * t.fair_mean) / sqrt((t.sides**2 - 1) / 12) for t in tallies)
    return surplus / sqrt(sum(tally.dice for tally in tallies) or 1)
