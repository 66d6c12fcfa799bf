"""What counting will cost, judged from sizes alone. A unit of work is under a microsecond."""

from collections.abc import Callable
from typing import NamedTuple

from rules.dice.odds.distributions import PACKING_COST, PRECISION, Spread

WORK_LIMIT = 2_500_000
# Little enough to do while other commands wait.
CHEAP = 5_000
# For one sum or product of two fractions, and its place in a spread.
FRACTION = 6
TOO_MUCH = "Those odds are past my limit on work. Try fewer dice, or smaller ones."


class Plan(NamedTuple):
    """A spread that has not been counted yet, with bounds on its size."""

    solve: Callable[[], Spread]
    low: int
    high: int
    totals: float
    bits: float
    work: float
    exact: bool = True
    # Inside a function that rounds, its totals can be fractions.
    is_whole: bool = True


def looping(turns: float, bits: float = 0) -> float:
    """A loop that does a little arithmetic on integers of that size."""
    return turns * (0.3 + bits / 1_500)


def multiplying(bits: float, other_bits: float) -> float:
    small, large = sorted((bits / 30 + 1, other_bits / 30 + 1))
    # Python multiplies 30-bit digits by schoolbook up to 70 of them, and by Karatsuba beyond.
    return float(large * min(small, 70 * (small / 70) ** 0.585) / 600)


def adding(one: Plan, other: Plan) -> float:
    bits, pairs = one.bits + other.bits, one.totals * other.totals
    slots = one.high - one.low + 1, other.high - other.low + 1
    if pairs <= PACKING_COST * sum(slots):
        return looping(pairs) + pairs * multiplying(one.bits, other.bits)
    return looping(2 * sum(slots), bits) + multiplying(slots[0] * bits, slots[1] * bits)


def doubling(slots: float, count: int) -> float:
    """Summing rounded dice into a spread of that many slots."""
    size = slots * 2 * PRECISION
    return 0 if count < 2 else looping(8 * slots) + 2 * multiplying(size, size)


def keeping(faces: float, reach: float, count: int, kept: range, bits: float) -> float:
    """`reach` is how far apart a die's scores can be, and `bits` the size of one die's count."""
    depth = min(count - kept.start, kept.stop) if kept else 0
    slots, width = len(kept) * reach + 1, count * bits + 8
    steps = faces * depth * (depth + 1) / 2
    each = 1 + multiplying(slots * width / 2, width / 3 + 60) + 3 * multiplying(width, width)
    return steps * each + looping(slots, width)
