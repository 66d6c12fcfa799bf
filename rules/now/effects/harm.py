"""Damage, conditions, dying and healing."""

from rules.core.errors import RuleError
from rules.dice.countdown import Speed
from rules.dice.mechanics.benchmarks import dice_for
from rules.engine.context import Context
from rules.engine.countdown.pool import Countdown
from rules.now.catalogue.armor import ArmorUpgrade
from rules.now.catalogue.combat import CONDITIONS
from rules.now.catalogue.effects import Trigger, notes_for_the_gm
from rules.now.catalogue.outcomes import Heal
from rules.now.catalogue.tables import TABLES
from rules.now.catalogue.vehicles import VehicleUpgrade
from rules.now.character.dice_pools import Extras, Pool, best_skill
from rules.now.character.in_force import effects_of, entries_of
from rules.now.character.model import DYING, Clock
from rules.now.character.resolver import figure, is_immune, resolve
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Situation
from rules.now.character.sorts import creature_of, is_a_thing, is_a_vehicle
from rules.now.character.stats import health_left, soak, vulnerability
from rules.now.effects import events, limits, rolls
from rules.now.effects.fight import NowActor, add_to, fight_of, situation

STABLE, OUT, ASLEEP, PRONE = "Stabilized", "Unconscious", "Asleep", "Prone"
GRABBED, IMMOBILIZED = "Grabbed", "Immobilized"
MEDICAL_SKILLS = ("medicine", "first aid")
ACTIONS = 2
# In rounds.
KNOCKED_OUT_FOR = 30


def why_not_awake(actor: NowActor) -> str:
    sheet = actor.sheet
    state = "dead" if sheet.dead else next((c for c in (OUT, ASLEEP) if c in sheet.conditions), "")
    return state and f"{actor.name} is {state.lower()}."


def why_cannot_act(actor: NowActor) -> str:
    if resolve("actions", ACTIONS, Situation.of(actor.sheet)).total > 0 or actor.sheet.dead:
        return why_not_awake(actor)
    conditions = ", ".join(actor.sheet.conditions)
    return why_not_awake(actor) or f"{actor.name} has no actions: {conditions}."


def check_awake(actor: NowActor) -> None:
    if reason := why_not_awake(actor):
        raise RuleError(reason)


def check_can_act(actor: NowActor) -> None:
    if reason := why_cannot_act(actor):
        raise RuleError(reason)


def has_no_mind(at: Situation) -> bool:
    block = creature_of(at.sheet)
    printed = block is not None and block.mental_defense is None
    return printed or is_a_thing(at.sheet) or is_immune(at, "mental attacks")


def dying_pool(context: Context, sheet: NowSheet) -> int:
    end = sheet.attributes["END"]
    return max(dice_for(end) if context.house.death_pool == "dice" else end, 1)


def check_not_dying(target: NowActor) -> None:
    if target.sheet.dead:
        raise RuleError(f"{target.name} is dead.")
    if dying := target.sheet.clocks.get(DYING):
        raise RuleError(
            f"{target.name} is already dying, with a death pool of {dying.pool.dice}d6 on their "
            "sheet. It ticks on their turn in combat, or with /now tick."
        )


def rounds_left(sheet: NowSheet, name: str) -> int | None:
    """Of a condition, apart from what a disease or a place keeps up."""
    return sheet.imposed.get(name, sheet.conditions[name]) if name in sheet.conditions else None


def give_condition(
    context: Context, target: NowActor, name: str, rounds: int = 0, at: Situation | None = None
) -> None:
    if is_immune(at or situation(context, target), name):
        context.emit(events.WasImmune(target.who, name))
        return
    sheet = target.sheet
    if name == STABLE and DYING in sheet.clocks:
        _stabilise(context, target)
        return
    if name in sheet.imposed and name in sheet.conditions:
        sheet.imposed[name] = rounds
    else:
        sheet.conditions[name] = rounds
    context.emit(events.ConditionGiven(target.who, name, rounds))
    for note in notes_for_the_gm(CONDITIONS[name].effects):
        context.emit(events.LeftToTheGm(target.who, name, note))
    if name in (OUT, ASLEEP):
        _let_go(context, target)


def _let_go(context: Context, holder: NowActor) -> None:
    fight = fight_of(context)
    for victim in context.actors.values():
        if fight and (hold := fight.inflicted_on(victim).get(GRABBED)) and hold.by == holder.id:
            end_condition(context, victim, GRABBED)


def end_condition(context: Context, target: NowActor, name: str) -> bool:
    target.sheet.imposed.pop(name, None)
    if had := target.sheet.conditions.pop(name, None) is not None:
        if fight := fight_of(context):
            fight.inflicted.get(target.id, {}).pop(name, None)
        context.emit(events.ConditionEnded(target.who, name))
        for other, given in fight.inflicted_on(target).items() if fight else ():
            if name == GRABBED and given.ends_with_hold:
                end_condition(context, target, other)
    return had


def hurt(
    context: Context,
    target: NowActor,
    amount: int,
    kind: str = "",
    soaked: bool = True,
    stun: bool = False,
    at: Situation | None = None,
) -> int:
    """Returns what got past SOAK. `at` is the attack, as its target sees it."""
    sheet = target.sheet
    soaks = soak(at or situation(context, target), kind) if soaked or kind else 0
    if soaks is None:
        context.emit(events.WasImmune(target.who, kind))
        return 0
    soaks = soaks * soaked + (resolve("damage stopped", 0, at).total if at else 0)
    if kind == "ballistic" and is_a_vehicle(sheet):
        soaks += _stopped_by_fittings(sheet, amount - soaks)
    taken, before = max(amount - soaks, 0), health_left(sheet)
    sheet.damage += min(taken, before)
    if taken >= before > 0 and sheet.boons:
        # They must not get up again when an effect that has lowered their maximum ends.
        sheet.damage = max(sheet.damage, figure(sheet.model_copy(update={"boons": []}), "HEALTH"))
    fitted = sheet.catalogue[ArmorUpgrade]
    for item in sheet.gear if soaked else ():
        item.worn += sum(fitted[u].soak_lost_per_hit for u in item.upgrades if u in fitted)
    left = max(before - taken, 0)
    context.emit(
        events.Hurt(target.who, kind, bool(taken), events.Harm(amount, taken, soaks, left))
    )
    if not taken or sheet.dead:
        return taken
    sheet.last_blow = taken
    if dying := sheet.clocks.get(DYING):
        dying.pool.remove(1)
        report_death_pool(context, target)
    elif not left and OUT not in sheet.conditions:
        _drop(context, target, kind, stun, injures=before > 0)
        _let_go(context, target)
    return taken


def _stopped_by_fittings(vehicle: NowSheet, amount: int) -> int:
    """They are worn down only by what gets past its other SOAK."""
    stopped = 0
    for name, upgrade in vehicle.catalogue[VehicleUpgrade].items():
        left = upgrade.stops * vehicle.fittings(name) - vehicle.uses.get(name, 0)
        if upgrade.stops and (share := min(left, amount - stopped)) > 0:
            add_to(vehicle.uses, name, share)
            stopped += share
    return stopped


def roll_and_hurt(
    context: Context, target: NowActor, name: str, pool: Pool, kind: str, soaked: bool = True
) -> None:
    """Damage that is no attack's. Someone who is vulnerable to it takes more dice."""
    pool.add("vulnerable", vulnerability(situation(context, target), kind) if kind else 0)
    roll = pool.roll(context.dice)
    if roll.dice:
        context.emit(events.HarmRolled(target.who, name, roll))
    hurt(context, target, roll.total, kind, soaked)


def _drop(context: Context, target: NowActor, kind: str, stun: bool, injures: bool) -> None:
    sheet = target.sheet
    sheet.conditions.pop(STABLE, None)
    if fight := fight_of(context):
        fight.just_dropped.append(target.id)
    if (sheet.npc or target.gm_run) and (context.house.npc_dying == "no" or is_a_thing(sheet)):
        sheet.conditions[OUT] = 0
        context.emit(events.WentOut(target.who))
        return
    escapes = _escapes(sheet)
    sheet.owes_injury |= injures
    if not any(isinstance(e, Heal) and e.instead for each in escapes.values() for e in each.do):
        settle_injury(context, target)
    if escapes and not fight:
        context.emit(events.MayUse(target.who, tuple(escapes), is_to_use=True))
    if stun:
        sheet.conditions[ASLEEP] = KNOCKED_OUT_FOR
        context.emit(events.KnockedOut(target.who))
    elif "cold" in kind.split("/"):
        sheet.conditions[STABLE] = 0
        context.emit(events.Stabilised(target.who, by_cold=True))
    else:
        start_dying(context, target, sheet.last_blow)


def _escapes(sheet: NowSheet) -> dict[str, Trigger]:
    return {
        name: each
        for name in entries_of(sheet)
        for each in effects_of(sheet, name)
        if isinstance(each, Trigger) and each.on == "dropped"
        if limits.uses_left(sheet, name, each) != 0
    }


def start_dying(context: Context, target: NowActor, blow: int) -> None:
    sheet, size = target.sheet, dying_pool(context, target.sheet)
    sheet.damage, sheet.conditions[OUT] = max(sheet.damage, figure(sheet, "HEALTH")), 0
    sheet.clocks[DYING] = Clock(
        pool=Countdown(dice=size, speed=Speed.SLOW), interval="turn", start=size, difficulty=blow
    )
    context.emit(events.BeganDying(target.who, size, blow))


def report_death_pool(context: Context, target: NowActor) -> None:
    if dice := target.sheet.clocks[DYING].pool.dice:
        context.emit(events.DeathPoolShrank(target.who, dice))
    else:
        kill(context, target)


def die(sheet: NowSheet) -> None:
    sheet.dead, sheet.clocks, sheet.damage = True, {}, max(sheet.damage, figure(sheet, "HEALTH"))


def kill(context: Context, target: NowActor) -> None:
    die(target.sheet)
    context.emit(events.Died(target.who))
    _let_go(context, target)


def settle_injury(context: Context, target: NowActor) -> None:
    """Once nothing can spare them the roll."""
    is_owed, target.sheet.owes_injury = target.sheet.owes_injury, False
    if is_owed and not (target.sheet.dead or health_left(target.sheet)):
        _roll_for_injury(context, target)


def _roll_for_injury(context: Context, target: NowActor) -> None:
    if (die := context.dice.throw(1, 6)[0]) < 6:
        context.emit(events.InjuryRolled(target.who, die))
        return
    row, sheet = TABLES["Permanent injury"].row_for(sum(context.dice.throw(2, 6))), target.sheet
    changes = {str(name): by for name, by in row.attributes.items()}
    sheet.attributes |= {name: max(sheet.attributes[name] + by, 0) for name, by in changes.items()}
    # A lower maximum must not leave them owing HEALTH.
    sheet.damage = figure(sheet, "HEALTH")
    context.emit(events.InjuryRolled(target.who, die, row.text, changes))


def heal(context: Context, target: NowActor, amount: int) -> None:
    sheet = target.sheet
    settle_injury(context, target)
    if sheet.dead or DYING in sheet.clocks:
        context.emit(events.CannotBeHealed(target.who, sheet.dead))
        return
    sheet.damage = min(sheet.damage, figure(sheet, "HEALTH"))
    healed, was_down = min(amount, sheet.damage), not health_left(sheet)
    sheet.damage -= healed
    for name in (STABLE, OUT) if was_down and health_left(sheet) else ():
        sheet.conditions.pop(name, None)
    context.emit(events.Healed(target.who, healed, health_left(sheet)))


def medical_check(context: Context, carer: NowActor, attribute: str, purpose: str) -> Situation:
    skill = best_skill(carer.sheet, *MEDICAL_SKILLS)
    return rolls.checking(context, carer, attribute, skill=skill, purposes=[purpose])


def try_to_stabilise(
    context: Context, carer: NowActor, patient: NowActor, at: Situation, extras: Extras
) -> None:
    sheet = patient.sheet
    settle_injury(context, patient)
    if not rolls.attempt(context, carer, "stabilising", at, sheet.clocks[DYING].difficulty, extras):
        context.emit(events.StillDying(patient.who))
        return
    _stabilise(context, patient)


def _stabilise(context: Context, patient: NowActor) -> None:
    sheet = patient.sheet
    del sheet.clocks[DYING]
    sheet.conditions.pop(OUT, None)
    sheet.conditions[STABLE] = 0
    context.emit(events.Stabilised(patient.who))


def fall(context: Context, target: NowActor, feet: int) -> None:
    """An AGI check against the height lands on the feet, and each 5 over it saves a die."""
    skill = best_skill(target.sheet, "jumping", "acrobatics")
    at = rolls.checking(context, target, "AGI", skill=skill, purposes=["falling"])
    felt = resolve("fall", feet, at).total
    roll = rolls.roll_check(context, at)
    faces = context.dice.throw(max(felt // 10 - max(roll.total - feet, 0) // 5, 0), 6)
    context.emit(
        events.Attempted(target.who, "falling", roll, feet, roll.total >= feet),
        events.Fell(target.who, feet, tuple(faces)),
    )
    if faces:
        hurt(context, target, sum(faces), soaked=False)
    if roll.total < feet:
        give_condition(context, target, PRONE)
