"""Planning the count of a whole sum, so that its cost is known before any of it is paid."""

from functools import partial
from math import prod
from operator import neg

from rules.core.errors import RuleError
from rules.dice.notation.limits import LARGEST
from rules.dice.notation.tree import Brackets, Expression, Noted, Pool, Product, Sum
from rules.dice.odds import costs, distributions
from rules.dice.odds.costs import Plan
from rules.dice.odds.distributions import PRECISION, Spread
from rules.dice.odds.pools import PoolPlanner
from rules.dice.rolling.roller import scale


def plan(node: Expression) -> Plan:
    match node:
        case Pool():
            return PoolPlanner(node).plan()
        case int():
            return Plan(lambda: {node: 1}, node, node, 1, 0, 0)
        case Sum(terms):
            return _plan_sum(
                [plan(term) if sign > 0 else _negated(plan(term)) for sign, term in terms]
            )
        case Product(first, rest):
            return _plan_product(plan(first), [(sign, plan(factor)) for sign, factor in rest])
        case Brackets(inner) | Noted(inner):
            return plan(inner)


def _negated(term: Plan) -> Plan:
    return term._replace(
        solve=lambda: distributions.mapped(term.solve(), neg),
        low=-term.high,
        high=-term.low,
        work=term.work + costs.looping(term.totals),
    )


def _joined(one: Plan, other: Plan, low: int, high: int, work: float) -> Plan:
    """The size and cost of two plans taken together. The caller says how to count it."""
    exact, totals = one.exact and other.exact, min(one.totals * other.totals, high - low + 1)
    bits = one.bits + other.bits if exact else PRECISION
    work += one.work + other.work + costs.looping(totals)
    return Plan(dict, low, high, totals, bits, work, exact)


def _plan_sum(terms: list[Plan]) -> Plan:
    # Smallest first, so that a run of modifiers does not each shift a long spread.
    whole, *rest = terms = sorted(terms, key=lambda term: term.totals)
    for term in rest:
        low, high = whole.low + term.low, whole.high + term.high
        whole = _joined(whole, term, low, high, costs.adding(whole, term))
    return whole._replace(solve=partial(_count_sum, terms))


def _count_sum(terms: list[Plan]) -> Spread:
    spread, exact = terms[0].solve(), terms[0].exact
    for term in terms[1:]:
        spread, exact = distributions.added(spread, term.solve()), exact and term.exact
        spread = spread if exact else distributions.rounded(spread)
    return spread


def _plan_product(first: Plan, rest: list[tuple[str, Plan]]) -> Plan:
    whole = first
    for sign, factor in rest:
        sizes = [max(-each.low, each.high) for each in (whole, factor)]
        high = min(prod(sizes), LARGEST) if sign == "*" else sizes[0]
        low = 0 if min(whole.low, factor.low) >= 0 else -high
        each = costs.looping(2) + costs.multiplying(whole.bits, factor.bits)
        whole = _joined(whole, factor, low, high, whole.totals * factor.totals * each)
    return whole._replace(solve=partial(_count_product, first, rest))


def _count_product(first: Plan, rest: list[tuple[str, Plan]]) -> Spread:
    spread, exact = first.solve(), first.exact
    for sign, factor in rest:
        factors, exact = factor.solve(), exact and factor.exact
        if sign == "/" and 0 in factors:
            raise RuleError("That roll can divide by zero.")
        spread = distributions.combined(spread, factors, partial(scale, sign))
        spread = spread if exact else distributions.rounded(spread)
    return spread
