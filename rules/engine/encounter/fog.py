"""Fog: the party sees more of the map as it goes, and whoever stands in the rest is hidden."""

from collections.abc import Iterator
from typing import Any

from rules.engine.actors import PARTY
from rules.engine.context import Context
from rules.engine.encounter import events
from rules.engine.encounter.tokens import Anyone, map_of, on_the_map
from rules.engine.grid.battlemap import Battlemap
from rules.engine.grid.sight import in_view
from rules.engine.grid.squares import Square
from rules.engine.grid.terrain import SEEN, SOLID

MOST_LOOKOUTS_KEPT = 60


def _is_lookout(actor: Anyone) -> bool:
    return not actor.state.hidden and (actor.state.side == PARTY or not actor.gm_run)


def hides_a_newcomer(context: Context[Any, Any], actor: Anyone) -> bool:
    """The GM may be about to put them in a room that the party has not seen."""
    has_fog = bool(context.map and context.map.terrain.has_fog)
    return has_fog and not (actor.state.hidden or _is_lookout(actor))


def look_around(context: Context[Any, Any]) -> Iterator[bool]:
    """Mark what the party sees from where it newly stands.

    It is long work on a large map, so it goes a line at a time, and says if each showed anything.
    """
    if not (context.map and (terrain := context.map.terrain).has_fog):
        return
    for actor, space in on_the_map(context).items():
        if _is_lookout(actor) and space.corner not in terrain.looked_from:
            yield from (_see(context.map, line) for line in in_view(context.map, space.corner))
            terrain.looked_from = [*terrain.looked_from, space.corner][-MOST_LOOKOUTS_KEPT:]


def _see(grid: Battlemap, squares: list[Square]) -> bool:
    terrain = grid.terrain
    new = [each for each in squares if not terrain.at(each) & SEEN]
    for square in new:
        terrain.mark(square, SEEN)
        # A line that grazes a wall would leave gaps in it.
        for each in () if terrain.at(square) & SOLID else square.neighbours():
            if terrain.at(each) & SOLID and terrain.holds(each) and not grid.segments_in(each):
                terrain.mark(each, SEEN)
    return bool(new)


def hide_and_reveal(context: Context[Any, Any]) -> None:
    """One whom the GM has hidden stays so. One who has just shown themselves shows their square."""
    combat, spaces = context.encounter, on_the_map(context)
    has_fog = bool(context.map and context.map.terrain.has_fog)
    if not (has_fog or combat.in_fog):
        return
    shown = {each.who.id for each in context.events if isinstance(each, events.Revealed)}
    for actor in list(context.actors.values()):
        if has_fog and actor not in spaces:
            continue
        squares = spaces[actor].squares if has_fog else []
        is_seen = not has_fog or any(map(map_of(context).terrain.is_seen, squares))
        if actor.state.hidden:
            if is_seen and actor.id in combat.in_fog:
                combat.reveal(context, actor)
        elif is_seen or actor.id in shown or _is_lookout(actor):
            for square in filter(map_of(context).terrain.holds, squares) if squares else ():
                map_of(context).terrain.mark(square, SEEN)
        elif not combat.prompt:
            combat.hide(context, actor)
            combat.in_fog.append(actor.id)
