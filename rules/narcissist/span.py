"""How far in time each Span can travel before it must rest."""

import re

from rules.errors import RuleError
from rules.narcissist.spacetime import DAY

ALLOWANCE = {
    0.0: 0,
    0.1: 0,
    0.2: 0,
    0.3: 3,
    0.4: 32,
    0.5: 324,
    0.6: 3_132,
    0.7: 31_320,
    0.8: 313_200,
    0.9: 3_153_600,
    1.0: 365 * DAY,
    2.0: 3_652 * DAY,
    3.0: 36_525 * DAY,
    4.0: 365_250 * DAY,
    5.0: 3_652_500 * DAY,
}
BLINKER, DARTER, MOCKER = 0.3, 0.6, 0.9


def span_class(span: float) -> str:
    """The name for those below Span 1, or nothing."""
    classes = ((0, "leveller"), (BLINKER, "Blinker"), (DARTER, "Darter"), (MOCKER, "Mocker"))
    return next((name for highest, name in classes if span <= highest), "")


def read_span(text: str) -> float:
    if not re.fullmatch(r"\d?\.\d0?|\d", text) or float(text) not in ALLOWANCE:
        raise RuleError("Span is a tenth from 0 to 0.9, or a whole number from 1 to 5.")
    return float(text)
