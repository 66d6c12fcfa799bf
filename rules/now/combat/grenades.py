"""A grenade is thrown at a square, and then attacks each who is near where it lands."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.actions import Preview
from rules.engine.context import Context
from rules.engine.encounter.tokens import map_of, on_the_map
from rules.engine.grid.sight import Sight, can_see, sight
from rules.engine.grid.squares import FEET_IN_A_SQUARE, Space, Square, rectangle
from rules.engine.grid.terrain import SMOKE
from rules.now.catalogue.effects import notes_for_the_gm
from rules.now.catalogue.weapons import Grenade
from rules.now.combat import events
from rules.now.combat.attack_roll import attack_pool
from rules.now.combat.damage import carry_out_riders
from rules.now.combat.positions import RANGE
from rules.now.combat.shot import COVER, Shot
from rules.now.combat.turns import Cloud, Rounds, Throw
from rules.now.effects import distances
from rules.now.effects.events import LeftToTheGm
from rules.now.effects.fight import NowActor
from rules.now.effects.use import NO_CAUSE

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_STEPS = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
NowContext = Context[NowActor, Rounds]


def lands(
    context: NowContext, shot: Shot, grenade: Grenade, targets: Sequence[NowActor]
) -> Sequence[NowActor]:
    """Those who are now to be attacked. A map finds them, unless several were named."""
    thrower = context.actors[shot.attacker]
    # LUCK is kept for the attack, and a square takes no cover.
    increments = shot.positions_of(targets[0], "").get(RANGE, 0)
    distance = {RANGE: increments} if increments else {}
    at_square = replace(shot, extras=shot.extras._replace(bonus={}), positions=distance)
    pool = attack_pool(context, at_square, at_square.at(context, None))
    if context.is_preview:
        context.emit(Preview(thrower.who, pool.parts, "d6", context.actions_spent, None))
    roll, needed = pool.roll(context.dice), grenade.square_defense
    way = COMPASS[context.dice.throw(1, 8)[0] - 1] if roll.total < needed else ""
    thrown = events.GrenadeThrown(thrower.who, grenade.name, targets[0].who, roll, needed, way)
    if shot.mapped and not targets[1:]:
        square = _scattered(context, shot.square or context.encounter.squares[targets[0].id], way)
        context.emit(replace(thrown, square=str(square)))
        return _burst(context, shot, grenade, square, distance)
    context.emit(thrown)
    for note in notes_for_the_gm(grenade.effects):
        context.emit(LeftToTheGm(thrower.who, grenade.name, note))
    # One that goes wide lands next to the first, who is still inside its smoke.
    for target in () if grenade.damage else targets[:1] if way else targets:
        carry_out_riders(context, shot, target, NO_CAUSE, ["attack"])
    if way and grenade.damage:
        # The table says who was near.
        named = increments, shot.extras.dice, shot.extras.bonus.get("LUCK", 0)
        context.encounter.strays[thrower.id] = Throw(shot.arm.name, grenade.name, *named)
        context.emit(events.BlastAwaited(thrower.who, grenade.radius_feet))
    return targets if grenade.damage and not way else ()


def _scattered(context: NowContext, square: Square, way: str) -> Square:
    """It bounces back off a wall."""
    wide = square.moved(*_STEPS[COMPASS.index(way)]) if way else square
    return wide if map_of(context).can_step(Space(square), wide) else square


def _burst(
    context: NowContext, shot: Shot, grenade: Grenade, square: Square, distance: dict[str, int]
) -> Sequence[NowActor]:
    grid, fight, centre = map_of(context), context.encounter, Space(square)
    if grenade.smoke_rounds:
        out = grenade.radius_feet // FEET_IN_A_SQUARE
        around = rectangle(square.moved(-out, -out), square.moved(out, out))
        clouded = {each for cloud in fight.clouds for each in cloud.squares}
        # The GM's own smoke must not clear with it.
        filled = [
            each
            for each in around
            if can_see(grid, centre, Space(each))
            if each in clouded or not grid.terrain.at(each) & SMOKE
        ]
        for each in filled:
            grid.terrain.mark(each, SMOKE)
        fight.clouds.append(Cloud(filled, shot.attacker, fight.round + grenade.smoke_rounds))
        return ()
    caught, spaces = distances.near(context, centre, grenade.radius_feet), on_the_map(context)
    shot.mapped = {
        each.id: distance | {COVER: int(sight(grid, centre, spaces[each]) is Sight.COVER)}
        for each in caught
    }
    return caught if grenade.damage else ()
