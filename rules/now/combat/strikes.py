"""An attack under way, one stage at a time. Between stages, whoever can react is asked."""

from rules.engine.context import Context
from rules.engine.encounter.tokens import feet_between
from rules.now.character.in_force import conditions_of, running_on
from rules.now.character.situation import Situation
from rules.now.combat import attack_roll, closeness, damage, events
from rules.now.combat.shot import Shot, Strike
from rules.now.combat.turns import Rounds
from rules.now.effects import running, stock
from rules.now.effects.fight import NowActor, allies_of
from rules.now.effects.use import NO_CAUSE, Cause

NowContext = Context[NowActor, Rounds]


def cause_of(context: NowContext) -> Cause:
    """The strike that a reaction would be to."""
    shot = context.encounter.shot
    if not (shot and shot.strikes and _all_present(context, shot)):
        return NO_CAUSE
    strike = shot.strikes[0]
    at = _situation(context, shot, context.actors[strike.target])
    return Cause(at.roll, strike.total, strike.taken or strike.damage)


def _all_present(context: NowContext, shot: Shot) -> bool:
    return shot.attacker in context.actors and shot.strikes[0].target in context.actors


def advance(context: NowContext, shot: Shot) -> None:
    fight = context.encounter
    if not shot.strikes:
        _finish(context, shot)
    elif not _all_present(context, shot):
        shot.strikes.pop(0)
        fight.interception = None
    else:
        _take_stage(context, shot, shot.strikes[0])


def _take_stage(context: NowContext, shot: Shot, strike: Strike) -> None:
    fight, (how, by) = context.encounter, context.encounter.interception or ("", "")
    fight.interception = None
    if how in ("take", "reflect"):
        strike.target = by if how == "take" and by in context.actors else shot.attacker
    target = context.actors[strike.target]
    # An area can take in someone whom its maker does not know of.
    if target.state.hidden != (attacker := context.actors[shot.attacker]).state.hidden:
        fight.reveal(context, target if target.state.hidden else attacker)
    if how == "reroll":
        strike.stage, strike.is_rerolled = "roll", True
    elif how == "negate":
        _miss(context, shot, target)
    elif strike.stage == "aim":
        _aim(context, shot, target)
    elif strike.stage == "end":
        _end(context, shot, target)
    else:
        _roll_on(context, shot, target)


def _roll_on(context: NowContext, shot: Shot, target: NowActor) -> None:
    """As far as the wound, unless someone may react. Until then the situation stays the same."""
    strike, at = shot.strikes[0], _situation(context, shot, target)
    while strike.stage != "end" and not context.encounter.cues:
        {"roll": _roll, "land": _land, "wound": _wound}[strike.stage](context, shot, target, at)
        running.note_use(at)
        at.counted.clear()


def _situation(context: NowContext, shot: Shot, target: NowActor) -> Situation:
    return shot.at(context, target, context.encounter.cover_of(context, target))


def _cause(shot: Shot, at: Situation) -> Cause:
    strike = shot.strikes[0]
    return Cause(at.roll, strike.total, strike.damage, len(shot.approach))


def _cue(context: NowContext, shot: Shot, name: str, *whose: NowActor) -> None:
    target = context.actors[shot.strikes[0].target]
    for each in whose:
        feet = feet_between(context, each, target) if context.map else 0
        context.encounter.cue(each, name, shot.attacker, feet)


def _aim(context: NowContext, shot: Shot, target: NowActor) -> None:
    fight = context.encounter
    if context.is_preview:
        at = _situation(context, shot, target)
        context.emit(attack_roll.preview(context, shot, target, at, context.actions_spent))
    closeness.end_what_an_attack_ends(context, context.actors[shot.attacker], target)
    _cue(context, shot, "attacked", target)
    if fight.cues:  # Whatever would be refused must be refused before anyone is asked.
        attack_roll.pool_to_roll(context, shot, _situation(context, shot, target))
    shot.strikes[0].stage = "roll"


def _roll(context: NowContext, shot: Shot, target: NowActor, at: Situation) -> None:
    strike = shot.strikes[0]
    is_hit, strike.total = attack_roll.roll_to_hit(context, shot, target, at)
    strike.stage = "land"
    if not is_hit:
        _miss(context, shot, target)
        _cue(context, shot, "missed", target)
    elif not strike.is_rerolled:
        allies = (each for each in allies_of(context, target) if each.id != shot.attacker)
        _cue(context, shot, "hit", target)
        _cue(context, shot, "ally hit", *allies)


def _miss(context: NowContext, shot: Shot, target: NowActor) -> None:
    _bring_riders(context, shot, target, "miss")
    shot.strikes[1:] = [each for each in shot.strikes[1:] if not each.is_in_blast]
    shot.strikes[0].stage, shot.has_missed = "end", True


def _land(context: NowContext, shot: Shot, target: NowActor, at: Situation) -> None:
    strike = shot.strikes[0]
    context.emit(*[events.CaughtInBlast(target.who)] * strike.is_in_blast)
    strike.damage, strike.stage = damage.roll_damage(context, shot, target, at), "wound"
    _cue(context, shot, "damaged", *[target] * bool(strike.damage))


def _wound(context: NowContext, shot: Shot, target: NowActor, at: Situation) -> None:
    strike = shot.strikes[0]
    strike.taken, strike.stage = damage.wound(context, shot, target, at, _cause(shot, at)), "end"
    shot.struck += [target.id] * (target.id not in shot.struck)
    _cue(context, shot, "wounded", *[target] * bool(strike.taken))


def _bring_riders(
    context: NowContext, shot: Shot, target: NowActor, moment: str, *recipients: str
) -> None:
    if damage.riders(shot, context.actors[shot.attacker]):
        cause = _cause(shot, _situation(context, shot, target))
        damage.carry_out_riders(context, shot, target, cause, [moment], recipients)


def _end(context: NowContext, shot: Shot, target: NowActor) -> None:
    if target.id != shot.attacker:
        running.clear_spent(target.sheet)
    # What the attacker gets of it, they get once.
    _bring_riders(context, shot, target, "attack", *["target"] * bool(shot.strikes[1:]))
    shot.strikes.pop(0)
    if shot.has_not_fired and shot.is_at_range:
        shot.has_not_fired = False
        context.encounter.have_fired.append(shot.attacker)
    earlier = context.encounter.attacked.setdefault(shot.attacker, [])
    earlier += [target.id] * (target.id not in earlier)


def _charged_for(attacker: NowActor, shot: Shot) -> list[str]:
    """What was built up for one attack of this name goes with it, hit or miss."""
    held = running_on(attacker.sheet)
    return [each.source for each in held if each.modifier.when.weapon == (shot.arm.name,)]


def _finish(context: NowContext, shot: Shot) -> None:
    context.encounter.shot = None
    if attacker := context.actors.get(shot.attacker):
        struck = shot.struck if damage.riders(shot, attacker) and not shot.has_missed else []
        for target in filter(None, map(context.actors.get, struck)):
            cause = Cause(shot.at(context, target).roll)
            damage.carry_out_riders(context, shot, target, cause, ["all hit"])
        running.clear_spent(attacker.sheet, [*shot.using, *_charged_for(attacker, shot)])
        running.lose_what_was_readied(context, attacker)
        context.encounter.attacks_made.setdefault(attacker.id, []).append(shot.arm.name)
        roll = shot.roll(attacker, {})
        context.encounter.last_attack[attacker.id] = [*roll.attack, *roll.weapon]
        stock.discard_if_used_up(attacker.sheet, shot.arm.name)
        if attacker.sheet.conditions and any(
            each.name == "Blinded" for each in conditions_of(attacker.sheet)
        ):
            context.emit(events.CannotSee(attacker.who))
