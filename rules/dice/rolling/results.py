"""What rolls come to."""

from dataclasses import dataclass

from rules.dice.notation.tree import Check, Line
from rules.dice.rolling.markdown import Style, signed, write
from rules.dice.rolling.pool import Thrown

AGAINST = {
    "vs": " vs",
    ">=": ", needing at least",
    ">": ", needing over",
    "<=": ", needing at most",
    "<": ", needing under",
}
PLAIN = Style()


@dataclass(slots=True)
class GameResult:
    """The result of one of the games' own rolls."""

    line: Line
    total: int
    success: bool | None
    outcome: str | None
    headline: str
    detail: str

    def working(self, style: Style) -> str:
        return self.detail


@dataclass(slots=True)
class SumResult:
    line: Line
    check: Check
    thrown: list[Thrown]
    total: int
    target: int | None = None
    success: bool | None = None
    outcome: None = None

    @property
    def headline(self) -> str:
        if self.target is None:
            return signed(self.total)
        check, target = self.check, signed(self.target)
        verdict = "Success" if self.success else "Failure"
        target = f"{check.benchmark} [{target}]" if check.benchmark else target
        return f"{verdict}: {signed(self.total)}{AGAINST[check.comparison]} {target}"

    def working(self, style: Style) -> str:
        check, thrown = self.check, iter(self.thrown)
        text = write(check.expression, thrown, style)
        if check.target is None or isinstance(check.target, int):
            return text
        return f"{text} vs {write(check.target, thrown, style)}"


Result = GameResult | SumResult


class Roll:
    """The rolls of one message. `total`, `success` and `outcome` are those of the first."""

    __slots__ = ("_results", "outcome", "success", "total")

    def __init__(self, results: list[Result]) -> None:
        first = results[0]
        self._results = results
        self.total: int = first.total
        self.success: bool | None = first.success
        self.outcome: str | None = first.outcome

    def __str__(self) -> str:
        return "\n".join([chat_line(result) for result in self._results])

    def __repr__(self) -> str:
        return f"<Roll {str(self)!r}>"


def chat_line(result: Result, style: Style = PLAIN) -> str:
    line = f"**{result.headline}** · {result.working(style)}"
    return f"{line} · {style.quote(result.line.label)}" if result.line.label else line
