"""A countdown that ticks as each round of a combat ends, and can hurt when it runs out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from rules.core.errors import RuleError
from rules.engine.actions import Intent, perform
from rules.engine.actors import Actor
from rules.engine.context import Context
from rules.engine.countdown.actions import TICK, actions
from rules.engine.countdown.pool import Countdown
from rules.engine.encounter.events import CountdownStruck, CountdownTied
from rules.engine.events import GM, TABLE

MOST_TIMERS = 10
_DAMAGE = re.compile(r"(?:([1-9][0-9]?)d([1-9][0-9]{0,2}) ?\+? ?)?([0-9]{1,3})?\b,? ?(\D*)", re.I)


class Timer(BaseModel):
    # The round at whose end it next ticks.
    round: int
    damage: str = ""
    # With none, it strikes all who are in the fight by then.
    targets: list[str] = []


def read_damage(damage: str) -> tuple[int, int, int, str]:
    """The dice, their sides, what is added, and the kind."""
    if not (found := _DAMAGE.fullmatch(damage)) or not (found[1] or found[3]):
        raise RuleError("Write the damage as dice or a number, and then any kind: 3d6 heat, or 10.")
    return int(found[1] or 0), int(found[2] or 6), int(found[3] or 0), found[4]


def _hurting(key: str, amount: int, kind: str) -> Intent:
    return Intent("damage", key, values={"amount": str(amount), "kind": kind})


def tie(
    context: Context, key: str, name: str, hidden: bool, damage: str, targets: Sequence[Actor[Any]]
) -> None:
    combat = context.encounter
    if targets and not damage:
        raise RuleError("Say what damage it does to them, such as 3d6.")
    if damage and (kind := read_damage(damage)[3]):
        # So that a slip is found now, and not in the middle of a player's move.
        if not context.actors:
            raise RuleError("Add the combatants first.")
        combat.preview(context, _hurting(next(iter(context.actors)), 1, kind))
    if len(combat.timers.keys() - {key}) >= MOST_TIMERS:
        raise RuleError(f"A combat keeps time for {MOST_TIMERS} countdowns at most.")
    ids = [each.id for each in targets]
    combat.timers[key] = Timer(round=max(combat.round_number, 1), damage=damage, targets=ids)
    context.emit(CountdownTied(name, damage, audience=GM if hidden else TABLE))


def keep_time(context: Context, key: str, name: str, hidden: bool, pool: Countdown) -> None:
    combat, told = context.encounter, len(context.events)
    timer = combat.timers[key]
    while timer.round < combat.round_number:
        timer.round += 1
        if pool.dice and not pool.stabilised:
            perform(context, actions(name, pool, hidden), Intent(TICK))
    if hidden:
        context.events[told:] = [replace(each, audience=GM) for each in context.events[told:]]
    if not pool.dice:
        del combat.timers[key]
        if timer.damage:
            _strike(context, name, timer)


def _strike(context: Context, name: str, timer: Timer) -> None:
    count, sides, flat, kind = read_damage(timer.damage)
    faces = tuple(context.dice.throw(count, sides))
    context.emit(CountdownStruck(name, timer.damage, faces, total := sum(faces) + flat))
    for key in timer.targets or list(context.actors):
        if total and key in context.actors and not context.actors[key].sheet.is_dead:
            context.encounter.perform(context, _hurting(key, min(total, 9999), kind))
