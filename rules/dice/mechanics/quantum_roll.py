"""The Quantum Dice Roll: one d100, read against a value in seven tiers."""

from enum import IntEnum


class Tier(IntEnum):
    """From worst to best, so that the higher tier wins a contest."""

    CATASTROPHIC = 0
    ABJECT = 1
    FAILURE = 2
    PARTIAL = 3
    STRAIGHT = 4
    WILD = 5
    COMPLETE = 6

    @property
    def success(self) -> bool:
        return self >= Tier.PARTIAL

    @property
    def outcome(self) -> str:
        return self.name.lower()

    @property
    def title(self) -> str:
        if self is Tier.FAILURE:
            return "Failure"
        return f"{self.name.title()} {'Success' if self.success else 'Failure'}"


def tier_of(die: int, value: int) -> Tier:
    bands = (
        (die == 100, Tier.CATASTROPHIC),
        (die >= 96, Tier.ABJECT),
        (die == 1, Tier.COMPLETE),
        (die <= value // 2, Tier.WILD),
        (die <= value, Tier.STRAIGHT),
        (die <= value * 2, Tier.PARTIAL),
    )
    return next((tier for applies, tier in bands if applies), Tier.FAILURE)
