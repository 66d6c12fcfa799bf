"""Other universes: Thrust, Drift, Proximity and the Gates between them."""

import re
from collections.abc import Sequence
from math import prod

from rules.core.errors import RuleError
from rules.narcissist.character.ratings import thrust_category

HARMFUL, DEADLY = 250, 999
LEAST_FROM_SWARM_PRIME = 10


def read_figure(text: str, what: str, positive: bool = False) -> float:
    text = text.strip()
    if not re.fullmatch(r"-?([0-9]{1,12}(\.[0-9]{1,12})?|\.[0-9]{1,12})", text):
        raise RuleError(f"{what} takes a number, such as 10 or 0.5.")
    if positive and float(text) <= 0:
        raise RuleError(f"{what} must be above 0.")
    return float(text)


def thrust_base(thrust: float) -> float:
    return float(10 ** thrust_category(thrust))


def thrust_harm(home: float, here: float) -> tuple[int, int] | None:
    """The IP taken and the points lost from each attribute in a day there, or None for death."""
    ratio = round(here / thrust_base(home), 12)
    if ratio <= 0 or max(ratio, 1 / ratio) > DEADLY:
        return None
    steps = (
        int(round(max(ratio, 1 / ratio), 9) // HARMFUL) if max(ratio, 1 / ratio) > HARMFUL else 0
    )
    return (steps, 0) if ratio > 1 else (0, steps)


def time_at_home(seconds: int, drifts: Sequence[float]) -> int:
    """Drift multiplies along a route. At 0 a universe runs parallel."""
    return round(seconds * prod(drift or 1 for drift in drifts))


def gate_cost(proximity: int, travellers: int) -> int:
    return proximity + travellers - 1


def midway(moments: Sequence[int]) -> int:
    return sum(moments) // len(moments)
