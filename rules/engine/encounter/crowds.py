"""Whom each combatant is likeliest to attack, and foes of a kind who take their turns as one."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from pydantic import BaseModel

from rules.core.errors import RuleError
from rules.core.names import find
from rules.engine.actions import ONE, Action, Input, Move
from rules.engine.actors import Actor
from rules.engine.context import Context
from rules.engine.encounter.events import TurnedOn
from rules.engine.encounter.tokens import space_of
from rules.engine.grid.sight import can_see
from rules.engine.grid.squares import MOST_SQUARES_A_SIDE

AIM = "aim"
Anyone = Actor[Any]


class Step(NamedTuple):
    actor: str
    action: str


class Orders(BaseModel):
    """What a crowd has still to do. It is stored, since a question can interrupt it."""

    round: int
    steps: list[Step]
    # On a map.
    closes_in: bool = False


def foes_of(context: Context, actor: Anyone) -> list[Anyone]:
    """Those whom the table can see standing on another side."""
    return [
        each
        for each in context.actors.values()
        if each.state.side != actor.state.side and not each.state.hidden
        if not context.encounter.has_fallen(context, each)
    ]


def likely_targets(context: Context, attackers: Sequence[Anyone]) -> dict[str, Anyone]:
    """Each keeps their last target. Otherwise they take the nearest, spread out, or strike back."""
    combat, found = context.encounter, {}
    if (kept := combat.standing_target(context, attackers[0])) and not attackers[1:]:
        return {attackers[0].id: kept}
    foes = foes_of(context, attackers[0])
    seen = (each for each in context.actors.values() if foes and not each.state.hidden)
    active = (e for e in seen if e.id in combat.habits and not combat.has_fallen(context, e))
    on = {each.id: combat.standing_target(context, each) for each in (*active, *attackers)}
    beset = Counter(on.values())
    for one in attackers:
        if kept := on[one.id]:
            found[one.id] = kept
        elif foes:
            ranks = {
                e: (_how_far(context, one, e), beset[e], on.get(e.id) is not one) for e in foes
            }
            found[one.id] = min(ranks, key=ranks.__getitem__)
            beset[found[one.id]] += 1
    return found


def _how_far(context: Context, one: Anyone, other: Anyone) -> tuple[bool, int]:
    """Whether they are out of sight, and the squares between them. Off a map, all are alike."""
    mine, theirs = space_of(context, one), space_of(context, other)
    if not (context.map and mine and theirs):
        return bool(mine), MOST_SQUARES_A_SIDE
    return not can_see(context.map, mine, theirs), mine.distance_to(theirs)


def crowd_of(context: Context) -> list[Anyone]:
    """Whoever's turn it is, and those of their kind who come straight after them."""
    combat = context.encounter
    if not (group := combat.groups.get(combat.current)) or combat.combatants[combat.current].hidden:
        return [context.actors[key] for key in combat.queue[:1]]
    seen = (context.actors[key] for key in dict.fromkeys(combat.queue))
    run = takewhile(
        lambda each: combat.groups.get(each.id) == group, (e for e in seen if not e.state.hidden)
    )
    return [e for e in run if e.id == combat.current or not combat.has_fallen(context, e)]


def give_orders(context: Context, actions: Sequence[str], closes_in: bool = False) -> None:
    steps = [Step(each.id, action) for each in crowd_of(context) for action in actions]
    context.encounter.orders = Orders(
        round=context.encounter.round_number, steps=steps, closes_in=closes_in
    )


def next_step(context: Context, repeated: str) -> Step | None:
    """None while a question waits, or once the crowd's turn is over.

    The `repeated` action is done for as long as its actor's turn lasts.
    """
    combat = context.encounter
    if combat.prompt or not (orders := combat.orders):
        return None
    actors = [each.actor for each in orders.steps]
    if combat.current not in actors or combat.round_number != orders.round:
        combat.orders = None
        return None
    at = actors.index(combat.current)
    step: Step = orders.steps[at]
    del orders.steps[: at + (step.action != repeated)]
    return step


def aim_action(context: Context) -> Action:
    def names() -> list[str]:
        return [each.name for each in context.actors.values() if not each.state.hidden]

    whom = Input("value", "Whom they attack", required=True, suggestions=names)
    meaning = "Choose whom the target's Attack button is aimed at"
    return Action(AIM, meaning, _aim, ONE, (whom,), gm_only=True, is_for_each=True)


def _aim(move: Move[Any, Any]) -> None:
    combat, one = move.context.encounter, move.target
    seen = [each for each in move.context.actors.values() if not each.state.hidden]
    target = find(move["value"], seen, "combatant in sight", lambda each: each.name)
    if target is one or combat.has_fallen(move.context, target):
        raise RuleError(f"{one.name} needs someone else to attack, who is still standing.")
    combat.habits[one.id] = combat.last_weapon(one), target.id
    combat.last_mods.pop(one.id, None)
    move.context.emit(TurnedOn(one.who, target.who))
