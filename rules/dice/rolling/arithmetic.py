"""What the roller and the odds both do with totals.

Inside a function that rounds, a total can be a Fraction. It is whole again outside it.
"""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from typing import Any

from rules.core.errors import RuleError
from rules.dice.notation import limits
from rules.dice.notation.tree import Scaling

FUNCTIONS: dict[str, Callable[[Any], int]] = {
    "floor": floor,
    "ceil": ceil,
    "round": lambda total: (2 * total + 1) // 2,
    "abs": abs,
}


def scale(sign: Scaling, total: int, factor: int) -> int:
    if sign != "*" and not factor:
        raise RuleError("That roll divides by zero.")
    result: Any = total * factor if sign == "*" else total // factor
    result = Fraction(total, factor) if sign == "÷" else result
    if abs(result) >= limits.LARGEST or result.denominator >= limits.LARGEST:
        raise RuleError(f"A product can have at most {limits.DIGITS} digits.")
    return result  # type: ignore[no-any-return]


def check_count(count: int) -> int:
    if not 0 <= count <= limits.DICE_ASKED:
        raise RuleError(
            f"A count of dice can be from 0 to {limits.DICE_ASKED:,}, and not {count:,}."
        )
    return count
