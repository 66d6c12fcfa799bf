"""How many dice a score is worth, and the benchmarks they are rolled against."""

from math import isqrt

BENCHMARKS = {
    "Trivial": 6,
    "Easy": 7,
    "Routine": 10,
    "Challenging": 13,
    "Difficult": 16,
    "Demanding": 21,
    "Strenuous": 25,
    "Severe": 29,
    "Herculean": 33,
    "Superhuman": 37,
    "Impossible": 40,
    "Mythical": 45,
}


def dice_for(score: int) -> int:
    """Each die costs one point more than the last: 1, 3, 6, 10 and so on."""
    return (isqrt(8 * max(score, 0) + 1) - 1) // 2
