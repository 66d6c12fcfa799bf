"""What an effect does with a map: how far it reaches, whom it takes in, and whom it moves."""

from collections.abc import Sequence
from itertools import combinations

from rules.core.errors import RuleError
from rules.engine.context import Context
from rules.engine.encounter import tokens, walking
from rules.engine.encounter.tokens import is_within, map_of, on_the_map, space_of
from rules.engine.grid.paths import straight_path
from rules.engine.grid.sight import can_see, is_in_cone
from rules.engine.grid.squares import FEET_IN_A_SQUARE, Space
from rules.now.catalogue.effects import Activated
from rules.now.catalogue.objects import SIZES
from rules.now.character.resolver import value_of
from rules.now.character.situation import Situation
from rules.now.character.stats import is_down
from rules.now.effects.fight import NowActor


def extent(user: NowActor, effect: Activated) -> int:
    """Of an area that has a shape, in feet."""
    size = SIZES[user.sheet.size]
    by_size = {"aura": size.aura_feet, "cone": size.cone_feet, "half cone": size.cone_feet // 2}
    feet = by_size.get(effect.shape or "") or value_of(effect.within_feet, Situation.of(user.sheet))
    return max(feet, FEET_IN_A_SQUARE)


def near(context: Context, centre: Space, feet: int) -> list[NowActor]:
    """All who are so near and not walled off, the hidden too. The nearest come first."""
    grid, spaces = map_of(context), on_the_map(context)
    found = (e for e in spaces if is_within(grid, centre, spaces[e], feet // FEET_IN_A_SQUARE))
    alive = (each for each in found if not each.sheet.dead)
    return sorted(alive, key=lambda each: centre.distance_to(spaces[each]))


def in_area(
    context: Context, user: NowActor, effect: Activated, towards: NowActor | None
) -> list[NowActor]:
    """A cone or a burst spares nobody. Anything else is for the user's foes."""
    if not (effect.shape and (here := space_of(context, user))):
        return []
    others = [each for each in near(context, here, extent(user, effect)) if each is not user]
    if effect.shape == "burst":
        return others
    if "cone" not in effect.shape:
        return [each for each in others if each.state.side != user.state.side]
    spaces = on_the_map(context)
    if towards not in spaces:
        return []
    return [each for each in others if is_in_cone(here, spaces[towards], spaces[each])]


def foes_beside(context: Context, user: NowActor) -> int | None:
    """Those who are in sight and on their feet. None if the map cannot tell."""
    if not (here := space_of(context, user)):
        return None
    foes = (e for e in near(context, here, FEET_IN_A_SQUARE) if e.state.side != user.state.side)
    return sum(not (each.state.hidden or is_down(each.sheet)) for each in foes)


def spread(context: Context, actors: Sequence[NowActor]) -> int:
    """In feet, between the two who are furthest apart."""
    return max((tokens.feet_between(context, *pair) for pair in combinations(actors, 2)), default=0)


def furthest(context: Context, user: NowActor, targets: Sequence[NowActor]) -> int:
    """In feet, or 0 if the map cannot tell."""
    return max((tokens.feet_between(context, user, each) for each in targets), default=0)


def check_in_sight(context: Context, user: NowActor, targets: Sequence[NowActor]) -> None:
    spaces = on_the_map(context)
    for each in (each for each in targets if user in spaces and each in spaces):
        if not can_see(map_of(context), spaces[user], spaces[each]):
            how = "The GM can overrule the map with a distance, such as “, 30 feet”."
            raise RuleError(f"{user.name} has no line of sight to {each.name}. {how}")


def push(context: Context, user: NowActor, whom: NowActor, feet: int) -> int | None:
    """Returns how far they go before something stops them, or None if the map cannot tell."""
    mine, theirs = space_of(context, user), space_of(context, whom)
    if not (mine and theirs):
        return None
    (across, down), taken = mine.side_of(theirs), tokens.taken_by_others(context, whom)
    squares = min(feet // FEET_IN_A_SQUARE, 100)
    end = theirs.corner.moved(across * squares, down * squares)
    path = straight_path(map_of(context), theirs, end, lambda to: not taken.keys() & to.squares)
    context.encounter.squares[whom.id] = last = [theirs.corner, *path][-1]
    beyond = theirs.at(last.moved(across, down)).squares if last != end else []
    for other in {taken[each] for each in beyond if each in taken and taken[each].state.hidden}:
        tokens.tell_the_gm(context, other, whom)
    return len(path) * FEET_IN_A_SQUARE


def go_onward(context: Context, mover: NowActor, through: NowActor, squares: int) -> None:
    """Straight on, to the last free square before a wall or anyone else."""
    mine, theirs = space_of(context, mover), space_of(context, through)
    if not (mine and theirs) or squares <= 0:
        return
    (across, down), taken = mine.side_of(theirs), tokens.taken_by_others(context, mover)
    end = mine.corner.moved(across * min(squares, 100), down * min(squares, 100))
    path = straight_path(
        map_of(context),
        mine,
        end,
        lambda to: all(taken.get(e, through) is through for e in to.squares),
    )
    walking.walk(context, mover, path)
