"""Counting the totals of pools that keep only some of their dice."""

from collections.abc import Callable
from math import comb

from rules.dice.notation.tree import Pool
from rules.dice.odds.distributions import (
    Spread,
    added,
    bytes_for,
    explosions,
    mixed,
    rounded,
    unpack,
)

Score = Callable[[int], int]


def kept_total(die: Spread, count: int, kept: range, score: Score) -> Spread:
    """The score of the dice at the `kept` places, when `count` dice are sorted from the lowest.

    Deal the faces out in order from the nearer end, tracking only how many dice are placed.
    Once the kept places are filled, the dice that remain can be anything further on.
    """
    if not kept:
        return {0: 1}
    downward = count - kept.start < kept.stop
    first, last = (count - kept.stop, count - kept.start) if downward else (kept.start, kept.stop)
    further = sum(die.values())
    width, way = bytes_for(further**count), -1 if downward else 1
    # Scores are measured from the end where the deal starts, which keeps the early numbers short.
    origin = min(way * score(face) for face in die)
    # placed[j] is the packed spread of the kept total once j dice have a face.
    placed, done = [1] + [0] * (last - 1), 0
    for face in sorted(die, reverse=downward):
        ways, shift = die[face], (way * score(face) - origin) * width * 8
        further -= ways
        # further**n for each n that dice left over can come to.
        leftovers = {n: further**n for n in range(count - last + 1, count + 1)}
        for j in reversed(range(last)):
            if not (so_far := placed[j]):
                continue
            free, start, choices = count - j, max(j, first), 1
            finishing = (ways + further) ** free - leftovers[free]
            for more in range(1, last - j if further else 0):
                choices = choices * (free - more + 1) // more * ways
                placed[j + more] += so_far * choices << shift * max(j + more - start, 0)
                finishing -= choices * leftovers[free - more]
            done += so_far * finishing << shift * (last - start)
    return {way * total: ways for total, ways in unpack(done, width, origin * len(kept)).items()}


def kept_after_exploding(pool: Pool, die: Spread, score: Score) -> Spread:
    """Keeping from a pool that grows, as in `4d6!kh3`.

    Each chain ends in one die that did not explode. So once sorted, the pool is three independent
    runs: enders below the exploding faces, the exploded dice, and enders above them.
    """
    runs = [
        {face: ways for face, ways in die.items() if face < pool.explode.start},
        {face: ways for face, ways in die.items() if face in pool.explode},
        {face: ways for face, ways in die.items() if face >= pool.explode.stop},
    ]
    below, exploding, above = (sum(run.values()) for run in runs)
    known: dict[tuple[int, int, range], Spread] = {}

    def total(sizes: tuple[int, int, int]) -> Spread:
        kept, start, result = pool.kept(sum(sizes)), 0, {0: 1}
        for number, size in enumerate(sizes):
            places = range(max(kept.start - start, 0), min(kept.stop - start, size))
            if (key := (number, size, places)) not in known:
                known[key] = rounded(kept_total(runs[number], size, places, score))
            result, start = rounded(added(result, known[key])), start + size
        return result

    count, enders = pool.count, (below + above) ** pool.count
    splits = {
        low: comb(count, low) * below**low * above ** (count - low) for low in range(count + 1)
    }
    return mixed(
        (weight * ways // enders, total((low, extra, count - low)))
        for extra, weight in explosions(count, exploding, below + exploding + above)
        for low, ways in splits.items()
        if weight * ways >= enders
    )
