"""An attack under way, one stage at a time. Between stages, whoever can react is asked."""

from rules.engine.context import Context
from rules.engine.encounter.tokens import feet_between
from rules.now.character.in_force import conditions_of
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
    target = context.actors[strike.target]
    at = shot.at(context, target, context.encounter.cover_of(context, target))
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
    cover = fight.cover_of(context, target)
    at = shot.at(context, target, cover)
    cause = Cause(at.roll, strike.total, strike.damage, len(shot.approach))

    def cue(name: str, *whose: NowActor) -> None:
        for each in whose:
            fight.cue(each, name, shot.attacker, feet_between(context, each, target))

    def miss() -> None:
        damage.carry_out_riders(context, shot, target, cause, ["miss"])
        shot.strikes[1:] = [each for each in shot.strikes[1:] if not each.is_in_blast]
        strike.stage, shot.has_missed = "end", True

    if how == "negate":
        miss()
    elif how == "reroll":
        strike.stage, strike.is_rerolled = "roll", True
    elif strike.stage == "aim":
        if context.is_preview:
            context.emit(attack_roll.preview(context, shot, target, at, fight.spent))
        closeness.end_what_an_attack_ends(context, attacker, target)
        cue("attacked", target)
        if fight.cues:  # Whatever would be refused must be refused before anyone is asked.
            attack_roll.pool_to_roll(context, shot, shot.at(context, target, cover))
        strike.stage = "roll"
    elif strike.stage == "roll":
        is_hit, strike.total = attack_roll.roll_to_hit(context, shot, target, at)
        strike.stage = "land"
        if not is_hit:
            miss()
            cue("missed", target)
        elif not strike.is_rerolled:
            cue("hit", target)
            cue("ally hit", *(e for e in allies_of(context, target) if e.id != shot.attacker))
    elif strike.stage == "land":
        context.emit(*[events.CaughtInBlast(target.who)] * strike.is_in_blast)
        strike.damage, strike.stage = damage.roll_damage(context, shot, target, at), "wound"
        cue("damaged", *[target] * bool(strike.damage))
    elif strike.stage == "wound":
        strike.taken, strike.stage = damage.wound(context, shot, target, at, cause), "end"
        shot.struck += [target.id] * (target.id not in shot.struck)
        cue("wounded", *[target] * bool(strike.taken))
    else:
        _end_strike(context, shot, target, cause)
    running.note_use(at)


def _end_strike(context: NowContext, shot: Shot, target: NowActor, cause: Cause) -> None:
    shot.strikes.pop(0)
    if shot.has_not_fired and shot.is_at_range:
        shot.has_not_fired = False
        context.encounter.have_fired.append(shot.attacker)
    if target.id != shot.attacker:
        running.clear_spent(target.sheet)
    # What the attacker gets of it, they get once.
    recipients = ["target"] if shot.strikes else ["self", "target", "allies", "party"]
    damage.carry_out_riders(context, shot, target, cause, ["attack"], recipients)
    earlier = context.encounter.attacked.setdefault(shot.attacker, [])
    earlier += [target.id] * (target.id not in earlier)


def _finish(context: NowContext, shot: Shot) -> None:
    context.encounter.shot = None
    if attacker := context.actors.get(shot.attacker):
        for target in filter(None, map(context.actors.get, [] if shot.has_missed else shot.struck)):
            cause = Cause(shot.at(context, target).roll)
            damage.carry_out_riders(context, shot, target, cause, ["all hit"])
        running.clear_spent(attacker.sheet, shot.using)
        running.lose_what_was_readied(context, attacker)
        context.encounter.attacks_made.setdefault(attacker.id, []).append(shot.arm.name)
        roll = shot.roll(attacker, {})
        context.encounter.last_attack[attacker.id] = [*roll.attack, *roll.weapon]
        stock.discard_if_used_up(attacker.sheet, shot.arm.name)
        if any(each.name == "Blinded" for each in conditions_of(attacker.sheet)):
            context.emit(events.CannotSee(attacker.who))
