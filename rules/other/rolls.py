"""Rolls in the dice language, with a sheet's fields in them."""

import re

from rules.core.errors import RuleError
from rules.core.names import suggestion
from rules.dice.notation.macros import fields_in
from rules.dice.notation.parser import parse_with
from rules.dice.rolling.markdown import Style
from rules.dice.rolling.results import Result
from rules.dice.rolling.roller import roll_lines
from rules.engine.actions import Pick
from rules.engine.actors import Actor
from rules.engine.context import Context
from rules.engine.game import CheckRequest, CheckResult
from rules.engine.sheet.spelling import quoted
from rules.other.events import FreeRoll
from rules.other.sheet import OtherSheet

Someone = Actor[OtherSheet]
USUAL_DIE = "1d20"


def roll(context: Context, actor: Someone, text: str) -> list[Result]:
    lines = parse_with(text, fields_in(text, actor.sheet.for_rolls))
    return roll_lines(lines, context.dice, context.house)


def as_a_roll(sheet: OtherSheet, typed: str, mods: str = "") -> str:
    """A field's name stands for its roll, or for a d20 and its number."""
    if not (held := sheet.for_rolls(typed)) and not re.search(r"d[0-9%f]|@", typed.lower()):
        hint = suggestion(typed[:50], sheet.rollable) or " Name a field, or dice such as 1d20 + 2."
        raise RuleError(f"The sheet has no number or roll called {quoted(typed)}.{hint}")
    text = f"{USUAL_DIE} + {held}" if held and held.lstrip("-").isdecimal() else held or typed
    first, semicolon, rest = text.partition(";")
    added = [each.strip() for each in mods.split(",") if each.strip()]
    signed = (each if each[0] in "+-−" else f"+ {each}" for each in added)
    return " ".join([first, *signed]) + semicolon + rest


def tell(context: Context, actor: Someone, results: list[Result], target: Someone | None) -> None:
    for each in results:
        working = each.working(Style(most_faces=20))
        context.emit(FreeRoll(actor.who, each.headline, working, target.who if target else None))


def check(context: Context, actor: Someone, request: CheckRequest) -> CheckResult:
    if request.luck:
        raise RuleError("This game has no luck dice.")
    text = as_a_roll(actor.sheet, request.what, request.mods)
    text += f" vs {request.vs}" * bool(request.vs)
    tell(context, actor, results := roll(context, actor, text), None)
    return CheckResult(results[0].success)


def picks(context: Context, actor: Someone, _: object) -> list[Pick]:
    rolls = {name: as_a_roll(actor.sheet, name) for name in actor.sheet.rollable}
    return [Pick("what", "Field", rolls)]
