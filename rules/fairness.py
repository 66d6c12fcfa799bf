"""How the dice that someone has thrown compare with what chance would give."""

from collections.abc import Iterable
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from rules.dice import Dice

# With fewer dice than this, the normal curve is too rough a guide to rank anyone by.
ENOUGH_TO_RANK = 30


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
        return merged(self.tallies)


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
    dice = sum(tally.dice for tally in tallies)
    if dice < ENOUGH_TO_RANK:
        return None
    # Each die counts in its own standard deviations, so a d100 does not drown out the d6s.
    surplus = sum((t.total - t.dice * t.fair_mean) / sqrt((t.sides**2 - 1) / 12) for t in tallies)
    return NormalDist().cdf(surplus / sqrt(dice))
