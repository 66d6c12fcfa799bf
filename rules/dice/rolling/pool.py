"""Throwing one pool: reroll, explode, clamp, keep, count."""

from dataclasses import dataclass, field

from rules.core.errors import RuleError
from rules.core.randomness import Dice, pick
from rules.dice.notation import limits
from rules.dice.notation.tree import Pool


@dataclass(slots=True)
class Thrown:
    """A pool on the table. Dice are known by their place in `faces`, added dice last."""

    pool: Pool
    faces: list[int]
    total: int = 0
    # The faces a die showed before the one that stood.
    rerolled: dict[int, list[int]] = field(default_factory=dict)
    # The dice that were added into a die by compounding.
    chains: dict[int, list[int]] = field(default_factory=dict)
    dropped: frozenset[int] = frozenset()


class Cup:
    """Throws the pools of one message, and stops it when it has thrown too many dice."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._left = limits.DICE_THROWN

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        self._spend(count)
        return self._dice.throw(count, sides, lowest)

    def _spend(self, count: int) -> None:
        self._left -= count
        if self._left < 0:
            raise RuleError(f"A roll can throw at most {limits.DICE_THROWN:,} dice in all.")

    def throw_pool(self, pool: Pool) -> Thrown:
        self._spend(pool.count)
        if pool.own:
            thrown = Thrown(pool, pick(self._dice, pool.count, pool.own))
        else:
            thrown = Thrown(pool, self._dice.throw(pool.count, len(pool.faces), pool.faces.start))
        if pool.reroll:
            self._reroll(thrown, 0)
        if pool.explode:
            self._explode(thrown)
        add_up(thrown)
        return thrown

    def _reroll(self, thrown: Thrown, first: int) -> None:
        pool, faces = thrown.pool, thrown.faces
        again = [place for place in range(first, len(faces)) if faces[place] in pool.reroll]
        while again:
            wave = self.throw(len(again), len(pool.faces), pool.faces.start)
            for place, face in zip(again, wave, strict=True):
                thrown.rerolled.setdefault(place, []).append(faces[place])
                faces[place] = face
            again = [] if pool.reroll_once else [p for p in again if faces[p] in pool.reroll]

    def _explode(self, thrown: Thrown) -> None:
        pool, faces = thrown.pool, thrown.faces
        # For each die of the next wave, the first die of its chain.
        roots = [place for place, face in enumerate(faces) if face in pool.explode]
        while roots:
            first = len(faces)
            faces += self.throw(len(roots), len(pool.faces), pool.faces.start)
            if pool.reroll:
                self._reroll(thrown, first)
            if pool.compound:
                for place, root in enumerate(roots, first):
                    thrown.chains.setdefault(root, []).append(place)
            roots = [root for at, root in enumerate(roots, first) if faces[at] in pool.explode]


def values_of(thrown: Thrown) -> list[int]:
    """What each die is worth before any is clamped or dropped."""
    if not thrown.chains:
        return thrown.faces
    values = thrown.faces[: thrown.pool.count]
    for root, chain in thrown.chains.items():
        values[root] += sum([thrown.faces[place] for place in chain])
    return values


def add_up(thrown: Thrown) -> None:
    pool, values = thrown.pool, values_of(thrown)
    if pool.minimum is not None or pool.maximum is not None:
        values = list(map(pool.clamp, values))
    if pool.keep:
        order, kept = sorted(range(len(values)), key=values.__getitem__), pool.kept(len(values))
        thrown.dropped = frozenset(order[: kept.start] + order[kept.stop :])
        values = [values[place] for place in order[kept.start : kept.stop]]
    thrown.total = sum(values if pool.hits is None else map(pool.score, values))
