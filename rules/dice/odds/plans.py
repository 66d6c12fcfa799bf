"""Planning the count of a whole sum, so that its cost is known before any of it is paid."""

from functools import partial
from math import prod
from operator import add, neg

from rules.core.errors import RuleError
from rules.dice.notation.limits import LARGEST
from rules.dice.notation.tree import (
    Brackets,
    Call,
    Counted,
    Expression,
    Group,
    Noted,
    Pool,
    Product,
    Scaling,
    Sum,
)
from rules.dice.odds import costs, distributions
from rules.dice.odds.costs import Plan
from rules.dice.odds.distributions import PRECISION, Spread
from rules.dice.odds.groups import plan_counted, plan_group
from rules.dice.odds.pools import PoolPlanner
from rules.dice.rolling.arithmetic import FUNCTIONS, scale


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
        case Call(function, inner):
            return _plan_call(function, plan(inner))
        case Group(items, rule):
            return plan_group(list(map(plan, items)), rule)
        case Counted(count, pool):
            return plan_counted(plan(count), pool)


def _plan_call(function: str, inner: Plan) -> Plan:
    low, high = (0, max(-inner.low, inner.high)) if function == "abs" else (inner.low, inner.high)
    is_whole = inner.is_whole or function != "abs"
    return inner._replace(
        solve=lambda: distributions.mapped(inner.solve(), FUNCTIONS[function]),
        low=low,
        high=high,
        totals=min(inner.totals, high - low + 1) if is_whole else inner.totals,
        work=inner.work + inner.totals * costs.FRACTION,
        is_whole=is_whole,
    )


def _negated(term: Plan) -> Plan:
    return term._replace(
        solve=lambda: distributions.mapped(term.solve(), neg),
        low=-term.high,
        high=-term.low,
        work=term.work + costs.looping(term.totals),
    )


def _joined(one: Plan, other: Plan, low: int, high: int, work: float, is_whole: bool) -> Plan:
    """The size and cost of two plans taken together. The caller says how to count it."""
    exact, pairs = one.exact and other.exact, one.totals * other.totals
    totals = min(pairs, high - low + 1) if is_whole else min(pairs, costs.WORK_LIMIT)
    bits = one.bits + other.bits if exact else PRECISION
    work += one.work + other.work + costs.looping(totals) + (not is_whole) * pairs * costs.FRACTION
    return Plan(dict, low, high, totals, bits, work, exact, is_whole)


def _plan_sum(terms: list[Plan]) -> Plan:
    # Smallest first, so that a run of modifiers does not each shift a long spread.
    whole, *rest = terms = sorted(terms, key=lambda term: term.totals)
    for term in rest:
        low, high = whole.low + term.low, whole.high + term.high
        whole = _joined(
            whole, term, low, high, costs.adding(whole, term), whole.is_whole and term.is_whole
        )
    return whole._replace(solve=partial(_count_sum, terms))


def _count_sum(terms: list[Plan]) -> Spread:
    spread, exact = terms[0].solve(), terms[0].exact
    is_whole = all(each.is_whole for each in terms)
    added = distributions.added if is_whole else partial(distributions.combined, operation=add)
    for term in terms[1:]:
        spread, exact = added(spread, term.solve()), exact and term.exact
        spread = spread if exact else distributions.rounded(spread)
    return spread


def _plan_product(first: Plan, rest: list[tuple[Scaling, Plan]]) -> Plan:
    whole = first
    for sign, factor in rest:
        sizes = [max(-each.low, each.high) for each in (whole, factor)]
        high = min(prod(sizes), LARGEST) if sign == "*" else sizes[0]
        high = high if sign == "*" or factor.is_whole else LARGEST
        low = 0 if min(whole.low, factor.low) >= 0 else -high
        each = costs.looping(2) + costs.multiplying(whole.bits, factor.bits)
        whole = _joined(
            whole,
            factor,
            low,
            high,
            whole.totals * factor.totals * each,
            sign != "÷" and whole.is_whole and factor.is_whole,
        )
    return whole._replace(solve=partial(_count_product, first, rest))


def _count_product(first: Plan, rest: list[tuple[Scaling, Plan]]) -> Spread:
    spread, exact = first.solve(), first.exact
    for sign, factor in rest:
        factors, exact = factor.solve(), exact and factor.exact
        if sign != "*" and 0 in factors:
            raise RuleError("That roll can divide by zero.")
        spread = distributions.combined(spread, factors, partial(scale, sign))
        spread = spread if exact else distributions.rounded(spread)
    return spread
