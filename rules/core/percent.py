"""Chances as people read them."""


def percent(chance: float, exact: bool = True) -> str:
    """One decimal, but never 0% for what can happen or 100% for what can fail.

    A chance that is not `exact` may have been rounded to 0 or 1.
    """
    if exact and chance in (0, 1):
        return f"{chance:.1%}"
    if chance < 0.0005:
        return "under 0.1%"
    return "over 99.9%" if chance >= 0.9995 else f"{chance:.1%}"
