"""The book's modifiers that follow from where everyone stands on the map.

Nobody hidden counts towards one, since the bonus would give them away.
"""

from collections.abc import Callable
from functools import cache

from rules.engine.context import Context
from rules.engine.encounter.tokens import is_within, map_of, on_the_map
from rules.engine.grid import terrain
from rules.engine.grid.sight import Sight, can_see, is_through_smoke, sight
from rules.engine.grid.squares import FEET_IN_A_SQUARE, Space
from rules.now.character.sorts import takes_turns
from rules.now.character.stats import health_left
from rules.now.combat import weapons
from rules.now.combat.shot import COVER, Shot
from rules.now.combat.weapons import MOST_INCREMENTS, AttackProfile
from rules.now.effects import harm
from rules.now.effects.fight import NowActor, allies_of

NowContext = Context[NowActor]
CROSSFIRE, PINNED, FLANKING, HIGHER = "Crossfire", "Pinned down", "Flanking", "Higher ground"
INTO_MELEE, OBSCURED, RANGE = "Firing into melee", "Obscured target", "Range"
WORKED_OUT = RANGE, COVER, CROSSFIRE, PINNED, FLANKING, HIGHER, INTO_MELEE, OBSCURED
# How far above the target an attacker has to be, in feet.
HIGHER_FOR_A_SHOT, HIGHER_IN_MELEE = 10, 5


def of_a_shot(
    context: NowContext, attacker: NowActor, here: Space, target: NowActor, there: Space
) -> dict[str, int]:
    """How many times each applies, apart from Range."""
    grid, pin = map_of(context), context.encounter.pins.get(target.id)
    pinned, limit = pin.turns_at(there.corner) if pin else 0, context.house.pin_limit
    seen = sight(grid, here, there)
    is_covered = seen is Sight.COVER or (
        seen is Sight.BLOCKED and _stands_in_cover(context, here, there)
    )
    return {
        COVER: int(is_covered),
        OBSCURED: int(is_through_smoke(grid, here, there)),
        HIGHER: int(_feet_above(context, here, there) >= HIGHER_FOR_A_SHOT),
        PINNED: pinned if limit == "none" else min(pinned, int(limit)),
        CROSSFIRE: crossfire_on(context, attacker, target, there)(here),
        INTO_MELEE: int(bool(allies_beside(context, attacker, target, there))),
    }


def _stands_in_cover(context: NowContext, here: Space, there: Space) -> bool:
    """Or right behind it. This is for a shot that comes round a wall, and so has no one line."""
    ground = map_of(context).terrain
    squares = (*there.squares, *there.at(there.corner.moved(*there.side_of(here))).squares)
    return any(ground.holds(each) and ground.at(each) & terrain.COVER for each in squares)


def of_a_blow(
    context: NowContext, attacker: NowActor, here: Space, target: NowActor, there: Space
) -> dict[str, int]:
    return {
        HIGHER: int(_feet_above(context, here, there) >= HIGHER_IN_MELEE),
        FLANKING: int(flanks(context, attacker, here, target, there)),
    }


def _feet_above(context: NowContext, here: Space, there: Space) -> int:
    ground = map_of(context).terrain
    return ground.feet_up(here) - ground.feet_up(there)


def _allies(context: NowContext, actor: NowActor, but: NowActor) -> dict[NowActor, Space]:
    spaces = on_the_map(context)
    allies = (each for each in allies_of(context, actor) if each is not but and each in spaces)
    return {each: spaces[each] for each in allies if not each.state.hidden}


def is_able(actor: NowActor) -> bool:
    is_up = takes_turns(actor.sheet) and health_left(actor.sheet) > 0
    return is_up and not harm.why_cannot_act(actor)


def allies_beside(
    context: NowContext, attacker: NowActor, target: NowActor, there: Space
) -> list[Space]:
    """Those of the attacker's who are next to the target, and able to act."""
    grid, allies = map_of(context), _allies(context, attacker, target).items()
    return [space for each, space in allies if is_within(grid, space, there, 1) and is_able(each)]


def flanks(
    context: NowContext, attacker: NowActor, here: Space, target: NowActor, there: Space
) -> bool:
    beside = allies_beside(context, attacker, target, there)
    return here.side_of(there) in [there.side_of(each) for each in beside]


def crossfire_on(
    context: NowContext, attacker: NowActor, target: NowActor, there: Space
) -> Callable[[Space], int]:
    """For wherever the attacker stands: the most allies who could fire at the target, each 90
    degrees or more from the attacker and from the others."""
    allies = _allies(context, attacker, target)
    bearings = {each: there.offset_to(space) for each, space in allies.items()}

    @cache
    def could_fire(ally: NowActor) -> bool:
        is_in_sight = can_see(map_of(context), allies[ally], there)
        return is_in_sight and bool(gun_for(context, ally, allies[ally].distance_to(there)))

    def most(bearing: tuple[int, int], among: list[NowActor]) -> int:
        x, y = bearing
        apart = [e for e in among if x * bearings[e][0] + y * bearings[e][1] <= 0 and could_fire(e)]
        counts = (1 + most(bearings[each], apart[at + 1 :]) for at, each in enumerate(apart))
        return max(counts, default=0)

    return lambda here: most(there.offset_to(here), list(allies))


def gun_for(context: NowContext, actor: NowActor, squares: int) -> AttackProfile | None:
    """What they are ready to fire so far: their last weapon, or any gun if they have used none."""
    if not is_able(actor):
        return None
    arms, last = weapons.by_merit(actor.sheet), context.encounter.last_weapon(actor)
    for arm in [each for each in arms if each.name == last] or arms:
        if arm.ranged and not arm.radius_feet:
            step = weapons.increment(Shot(attacker=actor.id, arm=arm).at(context, None), arm)
            if not step or squares * FEET_IN_A_SQUARE <= MOST_INCREMENTS * step:
                return arm
    return None
