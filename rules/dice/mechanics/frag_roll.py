"""The Frag tables: what an attempt to fragment someone's history comes to."""

from dataclasses import dataclass
from enum import StrEnum

from rules.core.house_rules import HouseRules


class FragResult(StrEnum):
    TWO = "two"
    ONE = "one"
    GM = "gm"
    NONE = "none"
    BACKLASH = "backlash"


# By the attacker's Span. B is the book's (1): a point of Frag to the attacker.
FRAG_TABLES = {
    #  ≤0 1 2 3 4 5 6 7 8 9 10 ≥11
    1: "1 1 * * * * 0 0 0 B B B",
    2: "1 1 1 * * * * 0 0 0 B B",
    3: "1 1 1 1 * * * * 0 0 0 B",
    4: "2 1 1 1 1 * * * * 0 0 B",
    5: "2 2 1 1 1 1 * * * * 0 B",
}
_CELLS = dict(zip("21*0B", FragResult, strict=True))

MEANINGS = {
    FragResult.TWO: "2 Frag to the target",
    FragResult.ONE: "1 Frag to the target",
    FragResult.GM: "GM's call: 1 Frag or none",
    FragResult.NONE: "No Frag",
    FragResult.BACKLASH: "Backlash: 1 Frag to the attacker",
}


def frag_result(table: int, total: int) -> FragResult:
    return _CELLS[FRAG_TABLES[table].split()[min(max(total, 0), 11)]]


@dataclass(frozen=True)
class FragAttempt:
    """Everything about a Frag roll but the die. Low totals favour the attacker."""

    table: int
    modifiers: dict[str, int]

    def total(self, die: int) -> int:
        return die + sum(self.modifiers.values())

    def result(self, die: int) -> FragResult:
        return frag_result(self.table, self.total(die))

    def working(self, die: int) -> str:
        steps = "".join(
            f" {'+' if amount > 0 else '−'} {abs(amount)} {reason}"
            for reason, amount in self.modifiers.items()
            if amount
        )
        return f"d10 ({die}){steps} = {self.total(die)} on the Span {self.table} table"


def frag_attempt(
    attacker: float, target: float, house: HouseRules, modifiers: dict[str, int]
) -> FragAttempt:
    """Set up a Frag roll between two Spans."""
    table = min(max(int(attacker), 1), 5)
    rounds_up = 0 < target < 1 and house.fractional_target == "up"
    against = 1 if rounds_up else min(int(target), 5)
    return FragAttempt(table, {"Span difference": against - table, **modifiers})
