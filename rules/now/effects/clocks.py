"""Time passing: a turn, a minute, an hour, and a new day."""

from rules.engine.context import Context
from rules.now.catalogue.gear import Cybernetic
from rules.now.catalogue.tables import CHARTS
from rules.now.character.model import DYING, POOLS, TRACE, WHOLE_FIGHT
from rules.now.character.resolver import figure, resolve
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Situation
from rules.now.character.stats import health_left, is_down, pool_left, pool_size
from rules.now.effects import events, harm, limits, running, stock, triggers
from rules.now.effects.afflictions import harms_each_turn, suffer_surroundings, tick_all
from rules.now.effects.drugs import wake_addicted
from rules.now.effects.fight import NowActor
from rules.now.effects.running import DAY, ROUNDS_IN

DAYS_IN = {"turn": 1, "round": 1, "fight": 1, "day": 1, "week": 7, "month": 30}
_NOT_BY_THE_HOUR = "It is rolled only as turns or minutes pass, and not for this hour"


def start_turn(context: Context, target: NowActor) -> None:
    tick_all(context, target, "turn")
    if target.sheet.environments:
        suffer_surroundings(context, target)
    limits.forget_uses(target.sheet, "turn", "round")
    target.sheet.squares_moved = 0


def count_conditions(context: Context, target: NowActor, rounds: int = 1) -> None:
    sheet = target.sheet
    for name, left in list(sheet.conditions.items()):
        if left > rounds:
            sheet.conditions[name] = left - rounds
        elif left:
            harm.end_condition(context, target, name)
    for name, other in sheet.imposed.items():
        if other:
            sheet.imposed[name] = other - rounds if other > rounds else None
    _come_round(sheet)


def _come_round(sheet: NowSheet) -> None:
    if sheet.damage and not is_down(sheet) and not health_left(sheet):
        # Someone who wakes from a stun, or whose borrowed HEALTH has gone, is left with 1.
        sheet.damage = max(figure(sheet, "HEALTH") - 1, 0)


def end_fight(sheet: NowSheet) -> None:
    sheet.boons = [each for each in sheet.boons if running.outlasts_a_fight(each.rounds)]
    sheet.conditions = {
        name: rounds
        for name, rounds in sheet.conditions.items()
        if running.outlasts_a_fight(rounds) or not (rounds or name in (harm.PRONE, harm.GRABBED))
    }
    limits.forget_uses(sheet, "turn", "round", "fight")
    sheet.squares_moved = 0
    sheet.hurt_before_by, sheet.hurt_by = sheet.hurt_by or sheet.hurt_before_by, ""
    _come_round(sheet)


def end_what_is_shared(sheet: NowSheet, giver: str) -> None:
    """For when an ally, who gave it for the whole fight, leaves."""
    sheet.boons = [e for e in sheet.boons if e.by != giver or e.rounds < WHOLE_FIGHT // 2]


def _pass_rounds(context: Context, target: NowActor, rounds: int) -> None:
    sheet, before = target.sheet, [e.source for e in target.sheet.boons if e.part != TRACE]
    running.pass_rounds(sheet, rounds)
    stock.spoil(context, target)
    lasting = {each.source for each in sheet.boons if each.part != TRACE}
    ended = (name for name in dict.fromkeys(before) if name not in lasting and rounds < DAY)
    context.emit(*(events.EffectEnded(target.who, name) for name in ended))
    count_conditions(context, target, rounds)


def pass_time(context: Context, target: NowActor, interval: str) -> None:
    """Outside combat. Chi comes back at a point a minute, and a drained score at one an hour."""
    sheet, chi = target.sheet, pool_left(target.sheet, "chi")
    context.emit(events.TimePassed(target.who, interval))
    if interval == "turn":
        start_turn(context, target)
        _pass_rounds(context, target, 1)
        return
    limits.forget_uses(sheet, "turn", "round")
    rounds = ROUNDS_IN[f"{interval}s"]
    while interval == "minute" and rounds and harms_each_turn(sheet) and not sheet.dead:
        start_turn(context, target)
        _pass_rounds(context, target, 1)
        rounds -= 1
    for name in harms_each_turn(sheet) if interval == "hour" else ():
        context.emit(events.LeftToTheGm(target.who, name, _NOT_BY_THE_HOUR))
    _pass_rounds(context, target, rounds)
    if interval == "minute":
        sheet.spent["chi"] = max(sheet.spent.get("chi", 0) - 1, 0)
    else:
        tick_all(context, target, interval)
        sheet.drained = {name: points - 1 for name, points in sheet.drained.items() if points > 1}
        sheet.spent.pop("chi", None)
        sheet.tied_chi = {}
        for each in triggers.ready(context, target, "hour passes", None):
            triggers.set_off(context, target, each, None)
    if (left := pool_left(sheet, "chi")) != chi:
        context.emit(events.PoolRefilled(target.who, "chi", left, pool_size(sheet, "chi")))


def new_day(context: Context, target: NowActor, care: str = "") -> None:
    sheet, told = target.sheet, len(context.events)
    if sheet.dead or DYING in sheet.clocks:
        context.emit(events.CouldNotRest(target.who, sheet.dead))
        return
    sheet.days += 1
    sheet.had_first_aid, sheet.drained, sheet.tied_chi = False, {}, {}
    # A chip that has been taken out takes its skill with it.
    for name in sheet.chosen.keys() & sheet.catalogue[Cybernetic].keys():
        del sheet.chosen[name][sheet.fittings(name) :]
    limits.forget_uses(sheet, *(each for each, days in DAYS_IN.items() if not sheet.days % days))
    _pass_rounds(context, target, DAY)
    sheet.boons = [each for each in sheet.boons if running.outlasts_a_fight(each.rounds)]
    harm.end_condition(context, target, harm.PRONE)
    if sheet.damage:
        extra = context.dice.throw(CHARTS["Medical care"].rows[care], 6) if care else []
        harm.heal(context, target, sheet.attributes["END"] + sum(extra))
    _refill(context, target)
    tick_all(context, target, "day", *([] if sheet.days % 7 else ["week"]))
    wake_addicted(context, target)
    sheet.dosed_today = []
    if len(context.events) == told:
        context.emit(events.Rested(target.who))


def _refill(context: Context, target: NowActor) -> None:
    sheet = target.sheet
    for name in filter(sheet.spent.get, POOLS):
        back = resolve(f"{name} refill", 1, Situation.of(sheet)).total
        sheet.spent[name] = max(sheet.spent[name] - back, 0)
        left, size = pool_left(sheet, name), pool_size(sheet, name)
        context.emit(events.PoolRefilled(target.who, name, left, size))
    sheet.spent.pop("chi", None)
    for item in sheet.gear:
        item.lent_chi = max(item.lent_chi - 1, 0)
