"""Rolling what the parser has read."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.core.house_rules import BY_THE_BOOK, HouseRules
from rules.core.randomness import Dice, d10
from rules.dice.countdown import Speed
from rules.dice.mechanics.action_roll import roll_action
from rules.dice.mechanics.frag_roll import MEANINGS, FragAttempt, FragResult, frag_attempt
from rules.dice.mechanics.quantum_roll import tier_of
from rules.dice.notation.tree import (
    Action,
    Call,
    Check,
    Counted,
    Expression,
    Frag,
    Group,
    Line,
    Noted,
    Pool,
    Product,
    Qdr,
    Shorthand,
    Sum,
    WholeCountdown,
)
from rules.dice.rolling.arithmetic import FUNCTIONS, check_count, scale
from rules.dice.rolling.markdown import signed
from rules.dice.rolling.pool import Cup, Thrown, add_up
from rules.dice.rolling.results import GameResult, Result, SumResult

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "vs": operator.ge,
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
}
# A * is neither until the GM has ruled.
FRAG_SUCCESS = {FragResult.TWO: True, FragResult.ONE: True, FragResult.GM: None}


def roll_lines(lines: Iterable[Line], dice: Dice, house: HouseRules = BY_THE_BOOK) -> list[Result]:
    cup = Cup(dice)
    results: list[Result] = []
    for line in lines:
        form = line.form
        for _ in range(line.repeats):
            if isinstance(form, Check):
                results.append(_roll_check(line, form, cup))
            else:
                results.append(_roll_shorthand(line, form, cup, house))
    return results


def _roll_shorthand(line: Line, form: Shorthand, cup: Cup, house: HouseRules) -> GameResult:
    match form:
        case Qdr():
            return _roll_qdr(line, form, cup)
        case Action():
            return _roll_action(line, form, cup)
        case Frag():
            return _roll_frag(line, attempt_of(form, house), cup)
        case WholeCountdown():
            return _roll_countdown(line, form.dice, speed_of(form, house), cup)


def attempt_of(frag: Frag, house: HouseRules) -> FragAttempt:
    return frag_attempt(frag.attacker, frag.target, house, {"modifier": frag.modifier})


def speed_of(countdown: WholeCountdown, house: HouseRules) -> Speed:
    return countdown.speed or Speed(house.countdown_speed)


def _roll_check(line: Line, check: Check, cup: Cup) -> SumResult:
    thrown: list[Thrown] = []
    if check.has_parts and isinstance(check.expression, Sum):
        parts = _total_of_parts(check.expression, cup, thrown)
        total = sum(parts.values())
    else:
        parts, total = None, _total(check.expression, cup, thrown)
    if check.target is None:
        return SumResult(line, check, thrown, total, parts)
    target = _total(check.target, cup, thrown)
    success = COMPARISONS[check.comparison](total, target)
    return SumResult(line, check, thrown, total, parts, target, success)


def _total(node: Expression, cup: Cup, thrown: list[Thrown]) -> int:
    if isinstance(node, Pool):
        thrown.append(cup.throw_pool(node))
        return thrown[-1].total
    if isinstance(node, int):
        return node
    if isinstance(node, Sum):
        total = 0
        for plus_or_minus, term in node.terms:
            total += plus_or_minus * _total(term, cup, thrown)
        return total
    if isinstance(node, Product):
        total = _total(node.first, cup, thrown)
        for sign, factor in node.rest:
            total = scale(sign, total, _total(factor, cup, thrown))
        return total
    if isinstance(node, Counted):
        count = check_count(_total(node.count, cup, thrown))
        return _total(replace(node.pool, count=count), cup, thrown)
    if isinstance(node, Group):
        totals = Thrown(node.rule, [_total(each, cup, thrown) for each in node.items])
        add_up(totals)
        thrown.append(totals)
        return totals.total
    total = _total(node.inner, cup, thrown)
    return FUNCTIONS[node.function](total) if isinstance(node, Call) else total


def _total_of_parts(node: Sum, cup: Cup, thrown: list[Thrown]) -> dict[str, int]:
    """By their names. What has none is under the empty one."""
    names, carried = [], ""
    for _, term in reversed(node.terms):
        names.append(term.note if isinstance(term, Noted) else carried)
        # In `1d12 + 4[slashing]` the die is slashing too.
        is_a_bonus = isinstance(term, Noted) and isinstance(term.inner, int)
        carried = names[-1] if is_a_bonus or isinstance(term, int) else ""
    parts: dict[str, int] = {}
    for name, (plus_or_minus, term) in zip(reversed(names), node.terms, strict=True):
        parts[name] = parts.get(name, 0) + plus_or_minus * _total(term, cup, thrown)
    return parts


def _roll_qdr(line: Line, qdr: Qdr, dice: Dice) -> GameResult:
    (die,) = dice.throw(1, 100)
    tier = tier_of(die, qdr.value)
    detail = f"d100 ({die}) against {signed(qdr.value)}"
    if qdr.opponent is None:
        return GameResult(line, die, tier.success, tier.outcome, tier.title, detail)
    (other_die,) = dice.throw(1, 100)
    other = tier_of(other_die, qdr.opponent)
    verdict = "Draw" if tier == other else "Won" if tier > other else "Lost"
    headline = f"{verdict}: {tier.title} vs {other.title}"
    detail += f" vs d100 ({other_die}) against {signed(qdr.opponent)}"
    return GameResult(line, die, tier > other, tier.outcome, headline, detail)


def _d10s(*faces: int | None) -> list[Thrown]:
    shown = list(filter(None, faces))
    return [Thrown(Pool("d10", len(shown), range(1, 11)), shown)]


def _roll_action(line: Line, action: Action, dice: Dice) -> GameResult:
    roll = roll_action(action.rating, dice)
    outcome = roll.outcome
    return GameResult(
        line,
        roll.margin,
        outcome.success,
        outcome.value,
        roll.headline,
        str(roll),
        _d10s(roll.die, roll.confirm),
    )


def _roll_frag(line: Line, attempt: FragAttempt, dice: Dice) -> GameResult:
    die = d10(dice)
    result, total = attempt.result(die), attempt.total(die)
    success = FRAG_SUCCESS.get(result, False)
    return GameResult(
        line, total, success, result.value, MEANINGS[result], attempt.working(die), _d10s(die)
    )


def _roll_countdown(line: Line, size: int, speed: Speed, dice: Dice) -> GameResult:
    sizes = [size]
    while sizes[-1]:
        sizes.append(speed.survivors(dice.throw(sizes[-1], 6)))
    turns = len(sizes) - 1
    headline = f"Runs out on turn {turns}"
    detail = f"{speed} countdown, dice left: {' → '.join(map(str, sizes))}"
    return GameResult(line, turns, None, None, headline, detail)
