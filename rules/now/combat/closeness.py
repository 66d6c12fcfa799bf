"""Conditions that hang on who is near whom."""

from rules.engine.context import Context
from rules.engine.encounter.tokens import feet_between, on_the_map, space_of
from rules.engine.grid.squares import FEET_IN_A_SQUARE, Square
from rules.now.catalogue.combat import CONDITIONS
from rules.now.character.model import TRACE, WHOLE_FIGHT
from rules.now.character.resolver import is_immune
from rules.now.combat import positions
from rules.now.effects import harm
from rules.now.effects.events import EffectEnded
from rules.now.effects.fight import Fight, Inflicted, NowActor, situation

NowContext = Context[NowActor, Fight]
PACK_ATTACK, OVERWHELMED, PACK_THAT_OVERWHELMS = "Pack Attack", "Sick", 4
FEARS = [name for name, each in CONDITIONS.items() if each.family == "frightened"]


def follow_the_map(context: NowContext) -> None:
    """After anyone may have moved or fallen."""
    placed = list(on_the_map(context))
    pack = [e for e in placed if PACK_ATTACK in e.sheet.exploits and not e.state.hidden]
    for victim in placed:
        _break_hold(context, victim)
        _overwhelm(context, victim, pack)


def _break_hold(context: NowContext, victim: NowActor) -> None:
    hold = context.encounter.inflicted_on(victim).get(harm.GRABBED)
    holder = context.actors.get(hold.by) if hold else None
    if hold and holder and 0 < hold.feet < feet_between(context, holder, victim):
        harm.end_condition(context, victim, harm.GRABBED)


def _overwhelm(context: NowContext, victim: NowActor, pack: list[NowActor]) -> None:
    fight, foes = context.encounter, (e for e in pack if e.state.side != victim.state.side)
    beside = (each for each in foes if feet_between(context, each, victim) == FEET_IN_A_SQUARE)
    is_beset = sum(map(positions.is_able, beside)) >= PACK_THAT_OVERWHELMS
    by_the_map = Inflicted(by="", source=PACK_ATTACK)
    if not is_beset and fight.inflicted_on(victim).get(OVERWHELMED) == by_the_map:
        harm.end_condition(context, victim, OVERWHELMED)
    elif is_beset and _can_be_overwhelmed(context, victim):
        harm.give_condition(context, victim, OVERWHELMED, WHOLE_FIGHT)
        fight.inflicted.setdefault(victim.id, {})[OVERWHELMED] = by_the_map


def _can_be_overwhelmed(context: NowContext, victim: NowActor) -> bool:
    is_spared = OVERWHELMED in victim.sheet.conditions or not positions.is_able(victim)
    return not (is_spared or is_immune(situation(context, victim), OVERWHELMED))


def feared_at(context: NowContext, mover: NowActor, square: Square) -> str:
    """The fear that keeps them from that square, as it is nearer to its cause."""
    here, given = space_of(context, mover), context.encounter.inflicted_on(mover)
    for name in filter(given.__contains__, FEARS):
        cause = context.actors.get(given[name].by)
        there = space_of(context, cause) if cause and mover.knows(cause) else None
        if here and there and here.at(square).distance_to(there) < here.distance_to(there):
            return name
    return ""


def end_what_an_attack_ends(context: NowContext, attacker: NowActor, target: NowActor) -> None:
    """For its target, and on a map for those near either party."""
    fight = context.encounter
    for victim in context.actors.values() if fight.inflicted else ():
        for name, given in fight.inflicted_on(victim).items():
            feet = (feet_between(context, each, victim) for each in (attacker, target))
            is_near = victim is target or any(0 < each <= given.ends_within_feet for each in feet)
            if given.ends_within_feet and (is_near or victim is attacker):
                _end_for_all(context, given)
            elif given.ends_if_attacked and victim is target:
                harm.end_condition(context, victim, name)


def _end_for_all(context: NowContext, ended: Inflicted) -> None:
    for victim in context.actors.values():
        for name, given in context.encounter.inflicted_on(victim).items():
            if (given.by, given.source) == (ended.by, ended.source):
                harm.end_condition(context, victim, name)
    if user := context.actors.get(ended.by):
        kept = [e for e in user.sheet.boons if (e.source, e.part) != (ended.source, TRACE)]
        context.emit(*[EffectEnded(user.who, ended.source)] * (kept != user.sheet.boons))
        user.sheet.boons = kept
