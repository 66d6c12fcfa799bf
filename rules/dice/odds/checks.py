"""The odds of a sum, alone or against a target."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from math import nextafter

from rules.core.percent import percent
from rules.dice.notation.tree import Brackets, Check, Expression, Noted, Pool, Sum
from rules.dice.odds import costs, distributions
from rules.dice.odds.costs import Plan
from rules.dice.odds.distributions import Spread
from rules.dice.odds.plans import plan
from rules.dice.odds.report import Odds, Report, bars_of_totals, draw, quantiles

# For each comparison: how far above the target its upper side starts, and whether that side wins.
SIDES = {"vs": (0, True), ">=": (0, True), ">": (1, True), "<=": (1, False), "<": (0, False)}
LUCK_DIE = distributions.chained(dict.fromkeys(range(1, 6), 1), {6: 1})
MOST_LUCK_SHOWN = 5
NEAR_CERTAIN = 0.995


class CheckPlan:
    def __init__(self, check: Check) -> None:
        self._check = check
        self._total = plan(check.expression)
        self._target: Plan | None = None if check.target is None else plan(check.target)
        sides = [self._total, self._target] if self._target else [self._total]
        self.exact = all(side.exact for side in sides)
        self.work = sum(side.work + costs.looping(5 * side.totals, side.bits) for side in sides)
        if self._target:
            self.work += self._target.totals * costs.multiplying(
                self._total.bits, self._target.bits
            )

    def odds(self) -> Odds:
        totals = self._total.solve()
        targets = self._target.solve() if self._target else None
        chance = None if targets is None else self._chance(totals, targets)
        mean = distributions.mean(totals)
        return Odds(chance, mean, {}, partial(self._report, totals, targets, chance, mean))

    def _chance(self, totals: Spread, targets: Spread) -> float:
        offset, high_wins = SIDES[self._check.comparison]
        ordered = sorted(totals)
        below = [0, *accumulate(map(totals.__getitem__, ordered))]
        under = sum(ways * below[bisect_left(ordered, t + offset)] for t, ways in targets.items())
        out_of = below[-1] * sum(targets.values())
        ways = out_of - under if high_wins else under
        # A float would round one way to fail in 6**30 to a certainty.
        return min(ways / out_of, nextafter(1, 0)) if ways < out_of else 1.0

    def _report(
        self, totals: Spread, targets: Spread | None, chance: float | None, mean: float
    ) -> Report:
        low, high = quantiles(totals, 0.1, 0.9)
        notes = [f"At least 80% of rolls fall from {low} to {high}."] if low < high else []
        if targets is None or chance is None:
            return Report(f"Mean {mean:,.2f}", draw(bars_of_totals(totals)), notes)
        offset, high_wins = SIDES[self._check.comparison]
        cut = min(targets) + offset if len(targets) == 1 else None
        if cut is None:
            notes.append(f"The other side's mean is {distributions.mean(targets):,.2f}.")
        if high_wins and chance < NEAR_CERTAIN and _is_now_pool(self._check.expression):
            notes += self._with_more_luck(totals, targets, chance)
        headline = f"{percent(chance, self.exact)} chance of success · mean {mean:,.2f}"
        return Report(headline, draw(bars_of_totals(totals, cut, high_wins)), notes)

    def _with_more_luck(self, totals: Spread, targets: Spread, chance: float) -> Iterator[str]:
        totals, targets = distributions.rounded(totals), distributions.rounded(targets)
        for extra in range(1, MOST_LUCK_SHOWN + 1):
            totals = distributions.rounded(distributions.added(totals, LUCK_DIE))
            before, chance = chance, self._chance(totals, targets)
            shown = percent(chance, exact=False)
            yield f"With +{extra} luck: {shown} (up {100 * max(chance - before, 0):.1f})"
            if chance >= NEAR_CERTAIN:
                break


def _is_now_pool(node: Expression) -> bool:
    """Whether it is d6s and modifiers added up, to which luck dice could be added."""
    match node:
        case Pool():
            return node.faces == range(1, 7) and node.hits is None and not (node.keep or node.own)
        case Sum(terms):
            dice = [term for _, term in terms if not isinstance(_bare(term), int)]
            return bool(dice) and all(map(_is_now_pool, dice))
        case Brackets(inner) | Noted(inner):
            return _is_now_pool(inner)
    return False


def _bare(node: Expression) -> Expression:
    return node.inner if isinstance(node, Noted) else node
