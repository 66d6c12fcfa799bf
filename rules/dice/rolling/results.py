"""What rolls come to."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice.notation.tree import D20, Check, Line, pools_in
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
    # Its d10s, if it has any.
    thrown: Sequence[Thrown] = ()
    natural: None = None

    def working(self, style: Style) -> str:
        return self.detail


@dataclass(slots=True)
class SumResult:
    line: Line
    check: Check
    thrown: list[Thrown]
    total: int
    # The subtotal of each named part.
    parts: dict[str, int] | None = None
    target: int | None = None
    success: bool | None = None
    outcome: None = None

    @property
    def natural(self) -> int | None:
        """What its d20 shows, if just one counts."""
        d20s = (each for each in self.thrown if each.pool.faces == D20 and not each.pool.own)
        kept = [face for e in d20s for at, face in enumerate(e.faces) if at not in e.dropped]
        is_mine = len(kept) == 1 and any(e.faces == D20 for e in pools_in(self.check.expression))
        return kept[0] if is_mine else None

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
        if self.parts:
            parts = (f"{signed(n)} {style.quote(name) or 'more'}" for name, n in self.parts.items())
            text += f" → {', '.join(parts)}"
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

    @property
    def cautions(self) -> tuple[str, ...]:
        """What may have been misread."""
        found = (each.line.caution for each in self._results)
        return tuple(map(str, dict.fromkeys(filter(None, found))))

    def __str__(self) -> str:
        results, line = self._results, self._results[0].line
        if len(results) == 1 and not (line.caution or line.around):
            return chat_line(results[0])
        lines = [sentence_of(results), *map(chat_line, results)]
        return "\n".join([*filter(None, lines), *(f"⚠ {each}" for each in self.cautions)])

    def __repr__(self) -> str:
        return f"<Roll {str(self)!r}>"


def chat_line(result: Result, style: Style = PLAIN) -> str:
    line = f"**{result.headline}** · {result.working(style)}"
    return f"{line} · {style.quote(result.line.label)}" if result.line.label else line


def sentence_of(results: list[Result], style: Style = PLAIN) -> str:
    """With each roll's total in its place. Empty if the rolls were in no sentence."""
    return "".join(
        f"{style.quote(around[0])}**{each.headline}**{style.quote(around[1])}"
        for each in results
        if (around := each.line.around)
    ).strip()
