"""Where combatants stand on the map, and putting them there."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rules.core.errors import RuleError
from rules.core.names import fold
from rules.engine.actions import ONE, Action, Input, Move
from rules.engine.actors import PARTY, Actor
from rules.engine.context import Context
from rules.engine.encounter.events import InTheWay, Placed
from rules.engine.events import GM
from rules.engine.grid.battlemap import Battlemap
from rules.engine.grid.paths import routes_from
from rules.engine.grid.sight import can_see
from rules.engine.grid.squares import FEET_IN_A_SQUARE, Space, Square, rectangle, square_named
from rules.engine.grid.terrain import SOLID

PLACE = "place"
NO_MAP = "There is no map here. The GM makes one with /map new."
# How far from the square that was named a crowd may be spread.
MOST_SPREAD = 6
Anyone = Actor[Any]


def map_of(context: Context[Any, Any]) -> Battlemap:
    if not context.map:
        raise RuleError(NO_MAP)
    return context.map


def space_of(context: Context[Any, Any], actor: Anyone) -> Space | None:
    """None if they are not on a map. One who has grown too large for the place takes a square."""
    if not (context.map and (square := context.encounter.squares.get(actor.id))):
        return None
    space, terrain = Space(square, actor.sheet.squares_across), context.map.terrain
    is_squeezed = space.span > 1 and any(terrain.at(each) & SOLID for each in space.squares)
    return Space(square) if is_squeezed else space


def on_the_map(context: Context[Any, Any]) -> dict[Any, Space]:
    if not context.map:
        return {}
    return {each: space for each in context.actors.values() if (space := space_of(context, each))}


def taken_by(context: Context[Any, Any], actors: Iterable[Anyone]) -> dict[Square, Anyone]:
    spaces = ((each, space_of(context, each)) for each in actors)
    return {square: each for each, space in spaces if space for square in space.squares}


def taken_by_others(context: Context[Any, Any], actor: Anyone) -> dict[Square, Anyone]:
    """The hidden among them."""
    return taken_by(context, (each for each in context.actors.values() if each is not actor))


def feet_between(context: Context[Any, Any], one: Anyone, other: Anyone) -> int:
    """0 unless both are on the map."""
    mine, theirs = space_of(context, one), space_of(context, other)
    return mine.distance_to(theirs) * FEET_IN_A_SQUARE if mine and theirs else 0


def is_within(grid: Battlemap, one: Space, other: Space, squares: int) -> bool:
    """And not walled off."""
    return one.distance_to(other) <= squares and can_see(grid, one, other)


def name_for_the_table(context: Context[Any, Any], actor: Anyone) -> str:
    """Of their square. Nothing if the party has not seen it, and is not about to."""
    square = context.encounter.squares[actor.id]
    is_told = actor.state.side == PARTY or not actor.gm_run
    return str(square) if is_told or map_of(context).terrain.is_seen(square) else ""


def means_a_square(grid: Battlemap, typed: str, known: Iterable[Anyone]) -> bool:
    """R2 could be a robot's name. It is the square, if the map has one."""
    if not (square := square_named(typed)):
        return False
    return grid.terrain.holds(square) or all(fold(each.name) != fold(typed) for each in known)


def tell_the_gm(context: Context[Any, Any], hidden: Anyone, stopped: Anyone) -> None:
    """That someone hidden was in the way."""
    square = str(context.encounter.squares[hidden.id])
    context.emit(InTheWay(hidden.who, stopped.who, square, audience=GM))


def place_action() -> Action:
    return Action(
        PLACE,
        "Put the target on a square of the map",
        lambda move: place(move.context, move.targets, _square(move)),
        ONE,
        (Input("value", "Square", "Such as F7", required=True),),
        gm_only=True,
        is_for_each=True,
    )


def _square(move: Move[Any, Any]) -> Square:
    return map_of(move.context).terrain.square(move["value"])


def place(context: Context[Any, Any], actors: Sequence[Anyone], square: Square) -> None:
    """One goes on that very square. Several go on it and round it."""
    grid, first = map_of(context), Space(square, actors[0].sheet.squares_across)
    if not grid.fits(first):
        raise RuleError(f"{actors[0].name} does not fit at {square}, for a wall or the edge.")
    take_off(context, actors)
    taken = taken_by(context, context.actors.values())
    if not actors[1:] and (there := [taken[each] for each in first.squares if each in taken]):
        raise RuleError(f"{there[0].name} is at {square}.")
    near = routes_from(grid, Space(square), MOST_SPREAD * bool(actors[1:]), lambda _: True)
    _put(context, actors, list(near))


def place_the_rest(context: Context[Any, Any]) -> None:
    """The party goes on the left, and all others on the right."""
    grid = map_of(context)
    if not (waiting := [e for e in context.actors.values() if not space_of(context, e)]):
        raise RuleError("Everyone is on the map already.")
    # The hidden go last, or the gaps that they leave would give them away.
    waiting.sort(key=lambda each: each.state.hidden)
    for is_party in (True, False):
        if side := [each for each in waiting if (each.state.side == PARTY) == is_party]:
            _put(context, side, list(_from_the_edge(grid, is_party)))


def _from_the_edge(grid: Battlemap, is_left: bool) -> Iterator[Square]:
    """Outwards from the middle of that edge. Squares that join up come first."""
    width, height = grid.terrain.width, grid.terrain.height
    start = Square(min(1, width - 1) if is_left else max(width - 2, 0), (height - 1) // 2)
    far = 2 * MOST_SPREAD
    around = list(filter(grid.terrain.holds, rectangle(*(start.moved(n, n) for n in (-far, far)))))
    around.sort(key=lambda each: 2 * abs(each.x - start.x) + abs(each.y - start.y))
    if first := next((each for each in around if grid.fits(Space(each))), None):
        yield from routes_from(grid, Space(first), MOST_SPREAD, lambda _: True)
    yield from around


def _put(context: Context[Any, Any], actors: Sequence[Anyone], squares: Sequence[Square]) -> None:
    grid, taken = map_of(context), set(taken_by(context, context.actors.values()))
    for actor in actors:
        spaces = (Space(each, actor.sheet.squares_across) for each in squares)
        free = (each for each in spaces if taken.isdisjoint(each.squares) and grid.fits(each))
        if not (space := next(free, None)):
            raise RuleError(f"There is no room there for {actor.name}.")
        taken.update(space.squares)
        context.encounter.squares[actor.id] = space.corner
        context.emit(Placed(actor.who, name_for_the_table(context, actor)))


def check_all_fit(context: Context[Any, Any]) -> None:
    for actor, space in on_the_map(context).items():
        if any(map_of(context).terrain.at(each) & SOLID for each in space.squares):
            raise RuleError(f"{actor.name} is at {space.corner}. Move them first, with /map place.")


def take_off(context: Context[Any, Any], actors: Iterable[Anyone]) -> None:
    for each in actors:
        context.encounter.squares.pop(each.id, None)
        context.encounter.forget_position(each.id)
