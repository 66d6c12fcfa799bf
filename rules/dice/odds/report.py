"""Odds as they are shown: a headline, a chart and a few notes."""

from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from rules.core.percent import percent
from rules.dice.odds.distributions import Spread

MOST_BARS = 14
# As many letters as a card's code block shows on a phone without wrapping.
WIDTH, SHORTEST_BAR = 25, 4
# Totals rarer than this, at either end, share the chart's first or last bar.
TAIL = 0.002


class Bar(NamedTuple):
    label: str
    chance: float
    solid: bool = True
    mark: str = ""


class Report(NamedTuple):
    headline: str
    chart: str
    notes: list[str]


class Odds:
    """`chance` is None for a roll with no target; `outcomes` holds any that are named."""

    __slots__ = ("_report", "chance", "mean", "outcomes")

    def __init__(
        self,
        chance: float | None,
        mean: float,
        outcomes: Mapping[str, float],
        report: Callable[[], Report],
    ) -> None:
        self.chance = chance
        self.mean = mean
        self.outcomes = outcomes
        self._report = report

    def __str__(self) -> str:
        headline, chart, notes = self._report()
        return "\n".join([headline, chart, *notes])

    def __repr__(self) -> str:
        return f"<Odds chance={self.chance} mean={self.mean}>"


def report_of(odds: Odds) -> Report:
    return odds._report()


def draw(bars: Iterable[Bar]) -> str:
    bars = list(bars)
    width, tallest = max(len(bar.label) for bar in bars), max(bar.chance for bar in bars)
    room = max(WIDTH - width - 8 - 2 * any(bar.mark for bar in bars), SHORTEST_BAR)
    lines = []
    for label, chance, solid, mark in bars:
        blocks = ("█" if solid else "░") * round(room * chance / tallest)
        figure = percent(chance).replace("under ", "<").replace("over ", ">")
        lines.append(f"{label:>{width}} {figure:>6} {blocks}{' ◀' * bool(mark)}".rstrip())
    return "\n".join([*lines, *(f"◀ {bar.mark}" for bar in bars if bar.mark)])


def quantiles(spread: Spread, *shares: float) -> list[int]:
    """For each share, the first total at which that much of the chance has gone by."""
    totals, out_of = sorted(spread), sum(spread.values())
    so_far = [ways / out_of for ways in accumulate(map(spread.__getitem__, totals))]
    return [next(t for t, seen in zip(totals, so_far, strict=True) if seen >= s) for s in shares]


def bars_of_totals(spread: Spread, cut: int | None = None, high_wins: bool = True) -> list[Bar]:
    """No bar straddles `cut`, the lowest total on the upper side of the target."""
    low, high = (
        (min(spread), max(spread))
        if len(spread) <= MOST_BARS
        else quantiles(spread, TAIL, 1 - TAIL)
    )
    step = 1 if len(spread) <= MOST_BARS else (high - low) // MOST_BARS + 1
    origin = low if cut is None else cut
    groups: dict[tuple[bool, int], list[int]] = {}
    for total in sorted(spread):
        place = (min(max(total, low), high) - origin) // step
        groups.setdefault((cut is not None and total >= cut, place), []).append(total)
    out_of, bars = sum(spread.values()), []
    for (upper, _), totals in groups.items():
        chance = sum(map(spread.__getitem__, totals)) / out_of
        bars.append(Bar(_label(totals, low, high), chance, cut is None or upper == high_wins))
    return bars if cut is None else _mark_target(bars, high_wins)


def _label(totals: list[int], low: int, high: int) -> str:
    first, last = totals[0], totals[-1]
    if first == last:
        return str(first)
    if first < low and last <= high:
        return f"≤{last}"
    return f"{first}+" if last > high else f"{first}{' to ' if first < 0 else '–'}{last}"


def _mark_target(bars: list[Bar], high_wins: bool) -> list[Bar]:
    if winners := [place for place, bar in enumerate(bars) if bar.solid]:
        place = winners[0 if high_wins else -1]
        bars[place] = bars[place]._replace(mark="target")
    return bars
