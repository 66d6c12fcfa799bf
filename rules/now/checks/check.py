"""/check: an attribute and a skill, alone or opposed."""

import re
from collections.abc import Collection
from math import ceil

from rules.core.errors import RuleError
from rules.core.names import find, fold, suggestion
from rules.dice.mechanics.benchmarks import BENCHMARKS, dice_for
from rules.engine.actions import Chance, Preview
from rules.engine.context import Context
from rules.engine.game import CheckRequest, CheckResult
from rules.engine.sheet import number_from
from rules.now.catalogue.tables import CHARTS
from rules.now.character.dice_pools import Pool, best_skill, read_difficulty
from rules.now.character.model import ATTRIBUTES
from rules.now.character.resolver import score
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Claim, Situation
from rules.now.character.stats import pool_left, pool_size, spend
from rules.now.checks import events
from rules.now.effects import rolls
from rules.now.effects.events import MayUse
from rules.now.effects.fight import NowActor
from rules.now.effects.harm import check_awake
from rules.now.effects.mods import Mods, could_apply, prepare_check, said_of_the_foe
from rules.now.effects.use import INITIATIVE_SKILLS

# Checks whose difficulty can be named from one of the book's charts.
CHARTED = ("Recognition", "Climbing", "Scanning", "Jumping across", "Jumping up")
# Past the end of its chart, a jump is this much harder for each so many feet.
FURTHER, FURTHER_FEET = 4, {"Jumping across": 5, "Jumping up": 3}
CRACKING = ("cracking", "hacking")
DIFFICULTIES = [
    *(f"{name} [{number}]" for name, number in BENCHMARKS.items()),
    *(f"{chart}: {row}" for chart in CHARTED for row in CHARTS[chart].rows),
]


def read_what(sheet: NowSheet, text: str) -> tuple[str, str]:
    """Read `AGI`, `AGI stealth` or `stealth + agility`."""
    words = re.split(r"[ +(),]+", fold(text))
    names = {
        fold(spelling): short for short, word in ATTRIBUTES.items() for spelling in (short, word)
    }
    names["speed"] = "SPEED"
    attribute = next((word for word in (words[0], words[-1], *words) if word in names), None)
    if attribute is None:
        hint = suggestion(text, ATTRIBUTES.values()) if not sheet.rank(text) else ""
        raise RuleError(
            f"With which attribute? Write it as AGI {text[:50]}, or INT {text[:50]}.{hint}"
        )
    words.remove(attribute)
    skill = " ".join(filter(None, words))
    known = [*sheet.skills, *sheet.suggested_skills]
    return names[attribute], skill and find(skill, known, "skill on this sheet or in the book")


def initiative_check(context: Context, actor: NowActor) -> Situation:
    skill = best_skill(actor.sheet, *INITIATIVE_SKILLS)
    return rolls.checking(context, actor, "INT", skill=skill, purposes=["initiative"])


def situation_of(
    context: Context,
    actor: NowActor,
    what: str,
    purposes: Collection[str] = (),
    foe: NowActor | None = None,
) -> Situation:
    if fold(what) == "initiative":
        return initiative_check(context, actor)
    attribute, skill = read_what(actor.sheet, what)
    return rolls.checking(context, actor, attribute, skill=skill, purposes=purposes, foe=foe)


def _prepare(
    context: Context,
    actor: NowActor,
    order: CheckRequest,
    foe: NowActor | None = None,
    said: Collection[str] = (),
) -> tuple[Pool, Situation]:
    sheet = actor.sheet
    mods = Mods.read(sheet, order.mods, order.luck, foe.sheet if foe else None)
    if fold(order.what) == "luck":
        if order.luck or order.mods.strip(", "):
            raise RuleError("A LUCK check rolls the dice that are left, with nothing added.")
        has_a_pool = pool_size(sheet, "LUCK")
        dice = pool_left(sheet, "LUCK") if has_a_pool else dice_for(score(sheet, "LUC"))
        return Pool({"LUCK": dice}, least=0), Situation.of(sheet)
    check_awake(actor)
    at = situation_of(context, actor, order.what, ["opposed"] if foe and not order.vs else [], foe)
    at = at.rolling(claims=dict.fromkeys(said, Claim()))
    at, extras = prepare_check(context, actor, at, mods)
    return rolls.pool_for(context, at, extras), at


def _difficulty(text: str) -> tuple[int, str]:
    chart, colon, row = text.partition(":")
    if not colon:
        return read_difficulty(text)
    rows = CHARTS[chart := find(chart, CHARTED, "chart")].rows
    if chart in FURTHER_FEET:
        return _jump(chart, number_from(row.strip(), "A jump in feet", 0, 999))
    # Knowing the name makes Recognition one row easier, written as `Town -1`.
    row, _, easier = row.partition(" -")
    name = list(rows)[max(list(rows).index(find(row, rows, "row of that chart")) - bool(easier), 0)]
    return rows[name], f"{name} [{rows[name]}]"


def _jump(chart: str, feet: int) -> tuple[int, str]:
    rows = {int(distance): needed for distance, needed in CHARTS[chart].rows.items()}
    row = min((each for each in rows if each >= feet), default=max(rows))
    needed = rows[row] + FURTHER * max(ceil((feet - row) / FURTHER_FEET[chart]), 0)
    return needed, f"{feet} feet [{needed}]"


def _verdict(context: Context, actor: NowActor, result: events.Checked, told: int) -> CheckResult:
    """It goes before whatever was told on the way to it, since a card leads with the first."""
    context.events.insert(told, result)
    if result.success is not False or context.house.luck_after_roll != "yes":
        return CheckResult(result.success)
    left = pool_left(actor.sheet, "LUCK")
    offer = ("Add a LUCK die", f"{result.total} {result.needed} {left}")
    return CheckResult(False, offer if left else None)


def check(
    context: Context, actor: NowActor, order: CheckRequest, foe: NowActor | None = None
) -> CheckResult:
    told, (needed, label) = len(context.events), _difficulty(order.vs) if order.vs else (None, "")
    if label.startswith("Trivial"):
        if fold(order.what) != "luck":
            situation_of(context, actor, order.what)
        context.emit(*[Preview(actor.who, {}, "d6", 0, Chance(actor.who, 1))] * context.is_preview)
        return _verdict(context, actor, events.Checked(actor.who, None, needed, label), told)
    is_a_gap = fold(order.vs).startswith("jumping across")
    pool, at = _prepare(context, actor, order, foe, ["to jump a gap"] * is_a_gap)
    if context.is_preview:
        odds = None if needed is None else 1 if pool.certain_by else pool.chance(needed)
        context.emit(
            Preview(actor.who, pool.all_parts, "d6", 0, Chance(actor.who, odds), pool.certain_by)
        )
    roll = None if pool.certain_by else rolls.roll_pool(context, pool, at)
    if fold(at.roll.skill) in CRACKING:
        context.emit(events.CrackingLimit(actor.who, max(score(actor.sheet, "LOG") // 2, 1)))
    if at.roll.attributes and (names := could_apply(at)):
        context.emit(MayUse(actor.who, names))
    rolls.finish(at)
    result = events.Checked(actor.who, roll, needed, label, pool.certain_by)
    return _verdict(context, actor, result, told)


def add_luck(context: Context, actor: NowActor, token: str) -> CheckResult:
    total, needed, left = map(int, token.split())
    if left != pool_left(actor.sheet, "LUCK"):
        raise RuleError("LUCK has been spent since that roll.")
    spend(actor.sheet, {"LUCK": 1})
    roll = Pool(bonus={"LUCK": 1}, least=0).roll(context.dice)
    result = events.Checked(actor.who, roll, needed, str(needed), earlier=total)
    return _verdict(context, actor, result, len(context.events))


def contest(
    context: Context, one: NowActor, order: CheckRequest, other: NowActor, reply: CheckRequest
) -> CheckResult:
    """Whoever began it wins a tie. With a difficulty, that stands in for the other's roll."""
    if order.vs:
        if reply.luck or reply.mods:
            raise RuleError(f"This is against {order.vs}, so {other.name} has no roll to add to.")
        return CheckResult(check(context, one, order, other).success)
    told, sides, said = len(context.events), [], list[str]()
    for actor, request, foe in ((one, order, other), (other, reply, one)):
        pool, at = _prepare(context, actor, request, foe, said)
        said = said_of_the_foe(at)
        sides.append(events.SideRolled(actor.who, rolls.roll_pool(context, pool, at)))
        rolls.finish(at)
    wins = sides[0].roll.total >= sides[1].roll.total
    context.events.insert(told, events.Opposed((one if wins else other).who, tuple(sides)))
    return CheckResult(wins)
