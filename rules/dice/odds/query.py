"""From any roll to its odds, with the cost known first."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from rules.core.errors import RuleError
from rules.core.house_rules import BY_THE_BOOK, HouseRules
from rules.core.percent import percent
from rules.dice.notation.parser import parse
from rules.dice.notation.tree import Action, Check, Form, Frag, Qdr, WholeCountdown
from rules.dice.odds.checks import CheckPlan
from rules.dice.odds.costs import CHEAP, TOO_MUCH, WORK_LIMIT
from rules.dice.odds.report import Odds, Report, report_of
from rules.dice.odds.shorthands import action_odds, countdown_odds, frag_odds, qdr_odds
from rules.dice.rolling.roller import attempt_of, speed_of


class Question(NamedTuple):
    answer: Callable[[], Odds]
    work: float = 0
    exact: bool = True


def ask(form: Form, house: HouseRules = BY_THE_BOOK) -> Question:
    """Refuses at once a question that is past the work limit."""
    match form:
        case Qdr():
            return Question(partial(qdr_odds, form))
        case Action():
            return Question(partial(action_odds, form.rating))
        case Frag():
            return Question(partial(frag_odds, attempt_of(form, house)))
        case WholeCountdown():
            return Question(partial(countdown_odds, form.dice, speed_of(form, house)))
    plan = CheckPlan(form)
    if plan.work > WORK_LIMIT:
        raise RuleError(TOO_MUCH)
    return Question(plan.odds, plan.work, plan.exact)


@lru_cache(maxsize=1024)
def small_print(form: Form, house: HouseRules) -> str:
    """The chance to show under a roll, if it has one and it is cheap to work out."""
    if isinstance(form, Frag | WholeCountdown) or (isinstance(form, Check) and form.target is None):
        return ""
    try:
        question = ask(form, house)
        chance = question.answer().chance if question.work <= CHEAP else None
    except RuleError:
        return ""
    return "" if chance is None else percent(chance, question.exact)


def cheap_chance(text: str) -> float | None:
    """The chance that a roll meets its target, if that is cheap to work out."""
    try:
        question = ask(parse(text)[0].form)
    except RuleError:
        return None
    return question.answer().chance if question.work <= CHEAP else None


def report_on(form: Form, house: HouseRules) -> Report:
    return report_of(ask(form, house).answer())
