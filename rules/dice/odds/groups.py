"""Planning the count of a set, and of dice whose number is rolled."""

from collections import defaultdict
from dataclasses import replace
from math import comb, lcm

from rules.core.errors import RuleError
from rules.dice.notation.tree import Pool
from rules.dice.odds import costs, distributions
from rules.dice.odds.costs import Plan
from rules.dice.odds.distributions import PRECISION, Spread
from rules.dice.odds.pools import PoolPlanner
from rules.dice.rolling.arithmetic import check_count

MOST_COUNTS = 200


def plan_group(items: list[Plan], rule: Pool) -> Plan:
    """Take the items in turn, remembering only the totals that could still be kept."""
    count, kept = len(items), rule.kept(len(items))
    from_the_top = count - kept.start < kept.stop
    depth = count - kept.start if from_the_top else kept.stop
    low, high = min(each.low for each in items), max(each.high for each in items)
    is_whole, exact = all(each.is_whole for each in items), all(each.exact for each in items)
    values = sum(each.totals for each in items)
    values = int(min(values, high - low + 1 if is_whole else values, costs.WORK_LIMIT))
    states, work = 1.0, 0.0
    for at, each in enumerate(items, 1):
        work += each.work + states * each.totals * (1 + depth / 4) * (
            1 if is_whole else costs.FRACTION
        )
        size = min(at, depth)
        states = min(states * each.totals, comb(values + size - 1, size), costs.WORK_LIMIT)

    def solve() -> Spread:
        held: dict[tuple[int, ...], int] = {(): 1}
        for spread in (each.solve() for each in items):
            before, held = held, defaultdict(int)
            for totals, ways in before.items():
                for total, more in spread.items():
                    held[tuple(sorted((*totals, total), reverse=from_the_top)[:depth])] += (
                        ways * more
                    )
        result: Spread = defaultdict(int)
        for totals, ways in held.items():
            result[sum(map(rule.score, totals[depth - len(kept) :]))] += ways
        return result if exact else distributions.rounded(result)

    least, most = (rule.score(low), rule.score(high)) if rule.hits is None else (-1, 1)
    low, high = len(kept) * least, len(kept) * most
    bits = sum(each.bits for each in items) if exact else PRECISION
    totals = min(states, high - low + 1) if is_whole else states
    return Plan(solve, low, high, totals, bits, work + states * depth, exact, is_whole)


def plan_counted(count: Plan, pool: Pool) -> Plan:
    """The count is worked out now, since the cost of the rest hangs on it."""
    if count.work > costs.CHEAP or len(counts := count.solve()) > MOST_COUNTS:
        raise RuleError(costs.TOO_MUCH)
    plans = {n: PoolPlanner(replace(pool, count=check_count(n))).plan() for n in counts}
    exact = count.exact and all(each.exact for each in plans.values())

    def solve() -> Spread:
        spreads = {n: each.solve() for n, each in plans.items()}
        spreads = spreads if exact else {n: distributions.rounded(e) for n, e in spreads.items()}
        sizes = {n: sum(each.values()) for n, each in spreads.items()}
        common = lcm(*sizes.values()) if exact else 1 << 2 * PRECISION
        result: Spread = defaultdict(int)
        for n, spread in spreads.items():
            weight = counts[n] * common // sizes[n]
            for total, ways in spread.items():
                result[total] += ways * weight
        return result if exact else distributions.rounded(result)

    low, high = min(e.low for e in plans.values()), max(e.high for e in plans.values())
    bits = count.bits + max(each.bits for each in plans.values()) if exact else PRECISION
    work = sum(e.work + costs.looping(3 * e.totals, 2 * bits) for e in plans.values())
    totals = min(sum(each.totals for each in plans.values()), high - low + 1)
    return Plan(solve, low, high, totals, bits, work, exact)
