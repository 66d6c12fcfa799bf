"""The points on which the books are silent or disagree, and a server may choose."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, Self, get_args


def _rule(default: str, meaning: str) -> Any:
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True)
class HouseRules:
    countdown_speed: Literal["slow", "medium", "fast"] = _rule(
        "slow", "The speed of a countdown that names none"
    )
    death_pool: Literal["dice", "score"] = _rule(
        "dice", "Whether a dying pool is END's dice or the END score"
    )
    fractional_target: Literal["up", "down"] = _rule(
        "up", "Whether a Frag target's Span below 1 rounds up or down"
    )
    frag_escalation: Literal["points", "hits"] = _rule(
        "points", "Whether Frag rolls get +1 per point dealt or per hit"
    )
    frag_star: Literal["ask", "1", "0"] = _rule(
        "ask", "What a * on the Frag table gives: the GM's call, 1 or 0"
    )
    blinkers_one_sweep: Literal["yes", "no"] = _rule(
        "yes", "Whether Blinkers act only once, as levellers do"
    )

    def with_rule(self, name: str, choice: str) -> Self:
        changes: dict[str, Any] = {name: choice}
        return replace(self, **changes)


@dataclass(frozen=True)
class HouseRule:
    meaning: str
    default: str
    choices: tuple[str, ...]


HOUSE_RULES = {
    rule.name: HouseRule(rule.metadata["meaning"], str(rule.default), get_args(rule.type))
    for rule in fields(HouseRules)
}
BY_THE_BOOK = HouseRules()
