"""Moving on the map. A way is planned as its walker knows the map, so it gives no secret away."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from rules.core.errors import RuleError
from rules.core.names import find
from rules.engine.actions import Action, Input, Intent, Move, Pick
from rules.engine.context import Context
from rules.engine.encounter import events, tokens
from rules.engine.encounter.crowds import foes_of
from rules.engine.encounter.tokens import Anyone, map_of, space_of
from rules.engine.grid.battlemap import Door
from rules.engine.grid.paths import Route, path_to, routes_from, straight_path
from rules.engine.grid.squares import Space, Square, column_name, rectangle

GO, TO, DOOR = "go", "to", "door"
# In squares. It bounds the search, and is the limit in a game that has no SPEED.
LONGEST_MOVE = 20
MOST_FOES_OFFERED = 8


class Stride(NamedTuple):
    """How far one move can take someone."""

    squares: int = LONGEST_MOVE
    is_teleport: bool = False
    is_straight: bool = False


@dataclass
class Walker:
    context: Context[Any, Any]
    actor: Anyone

    def __post_init__(self) -> None:
        context, actor = self.context, self.actor
        self.grid, space = map_of(context), space_of(context, actor)
        if not space:
            raise RuleError(why_not_on_the_map(context, actor))
        self.space = space
        known = [e for e in context.actors.values() if e is not actor and actor.knows(e)]
        self._taken = tokens.taken_by(context, known)
        foes = (each for each in known if each.state.side != actor.state.side)
        standing = (each for each in foes if not context.encounter.has_fallen(context, each))
        self._barred = tokens.taken_by(context, standing).keys()

    def knows(self, square: Square) -> bool:
        return self.actor.gm_run or self.grid.terrain.is_seen(square)

    def can_pass(self, space: Space) -> bool:
        return self._barred.isdisjoint(squares := space.squares) and all(map(self.knows, squares))

    def can_stop(self, square: Square) -> bool:
        return self._taken.keys().isdisjoint(self.space.at(square).squares)

    @cached_property
    def stride(self) -> Stride:
        stride: Stride = self.context.encounter.stride_of(self.context, self.actor)
        return stride._replace(squares=min(stride.squares, LONGEST_MOVE))

    def _routes(self, most: int) -> dict[Square, Route]:
        if not self.stride.is_teleport:
            return routes_from(self.grid, self.space, most, self.can_pass)
        start = self.space.corner
        spaces = map(self.space.at, rectangle(start.moved(-most, -most), start.moved(most, most)))
        found = {
            each.corner: Route(Space(start).distance_to(Space(each.corner)), start)
            for each in spaces
            if self.can_pass(each) and self.grid.fits(each)
        }
        return dict(sorted(found.items(), key=lambda each: each[1])) | {start: Route(0, None)}

    @cached_property
    def reach(self) -> dict[Square, int]:
        """Where one move could end, nearest first, with the squares that it takes."""
        routes = self._routes(self.stride.squares).items()
        found = {each: steps for each, (steps, _) in routes if steps and self.can_stop(each)}
        return (
            {e: found[e] for e in found if self._line_to(e)} if self.stride.is_straight else found
        )

    def _line_to(self, square: Square) -> list[Square]:
        """Empty if something is in the way."""
        path = straight_path(self.grid, self.space, square, self.can_pass)
        return path if path[-1:] == [square] else []

    def _as_the_stride_allows(self, path: list[Square]) -> list[Square]:
        if self.stride.is_straight and not (path := self._line_to(path[-1])):
            raise RuleError("This move has to be in a straight line, and something is in the way.")
        return path

    def first_where(self, holds: Callable[[Space], object]) -> Square | None:
        """The nearest such square in reach."""
        return next((each for each in self.reach if holds(self.space.at(each))), None)

    def path_to(self, square: Square) -> list[Square]:
        name, space = self.actor.name, self.space.at(square)
        if square == self.space.corner:
            raise RuleError(f"{name} is at {square} already.")
        if not all(map(self.knows, filter(self.grid.terrain.holds, space.squares))):
            raise RuleError(f"The party has not seen {square} yet.")
        if not self.grid.fits(space):
            raise RuleError(f"{name} does not fit at {square}: a wall or shut door is there.")
        if there := [self._taken[each] for each in space.squares if each in self._taken]:
            raise RuleError(f"{there[0].name} is at {square}.")
        most = self.stride.squares
        routes = self._routes(min(2 * most, LONGEST_MOVE))
        if square not in routes or routes[square].squares > most:
            how = f"{routes[square].squares} squares away" if square in routes else "out of reach"
            raise RuleError(
                f"{square} is {how}, going round walls, shut doors and foes. "
                f"{name} can move {most}."
            )
        return self._as_the_stride_allows(path_to(routes, square))

    def path_towards(self, other: Anyone) -> list[Square]:
        """To a square next to them, or as near as one move gets."""
        if not (goal := space_of(self.context, other)):
            raise RuleError(why_not_on_the_map(self.context, other))
        if other is self.actor or tokens.is_within(self.grid, self.space, goal, 1):
            raise RuleError(f"{self.actor.name} is next to {other.name} already.")
        routes = self._routes(LONGEST_MOVE)

        def gap(square: Square) -> float:
            space = self.space.at(square)
            is_walled_off = (squares := space.distance_to(goal)) == 1 and not tokens.is_within(
                self.grid, space, goal, 1
            )
            return squares + is_walled_off / 2

        path = path_to(routes, min(filter(self.can_stop, routes), key=gap, default=self.space[0]))
        path = [each for each in path if routes[each].squares <= self.stride.squares]
        while path and not self.can_stop(path[-1]):
            path.pop()
        if not path:
            raise RuleError(f"{self.actor.name} can get no nearer to {other.name}.")
        return self._as_the_stride_allows(path)

    def foes(self) -> dict[Anyone, Space]:
        """Those whom the table can see on the map, nearest first."""
        spaces = (
            (each, space_of(self.context, each)) for each in foes_of(self.context, self.actor)
        )
        placed = [(each, space) for each, space in spaces if space]
        return dict(sorted(placed, key=lambda each: self.space.distance_to(each[1])))


def why_not_on_the_map(context: Context[Any, Any], actor: Anyone) -> str:
    if not context.map:
        return tokens.NO_MAP
    is_placed = actor.id in context.encounter.squares
    return "" if is_placed else f"{actor.name} is not on the map. The GM can use /map place."


def actions_on_the_map(context: Context[Any, Any], actor: Anyone) -> list[Action]:
    combat, absent = context.encounter, why_not_on_the_map(context, actor)
    return [
        Action(
            GO,
            "Go to a square of the map that is in reach",
            _go,
            inputs=(Input(TO, "Where to", "A square, or someone to go up to", required=True),),
            unavailable=absent or combat.why_not_go(context, actor),
            typed_only=("column",),
            label="Move",
            picks=lambda values: _picks(Walker(context, actor), values),
        ),
        Action(
            DOOR,
            "Open or shut a door that is next to you, for free",
            _use_door,
            inputs=(Input("value", "Which door"),),
            unavailable=absent or combat.out_of_turn(context, actor),
            picks=lambda _: _door_picks(context, actor),
            is_of_use=lambda: _doors(context, actor),
        ),
    ]


def _go(move: Move[Any, Any]) -> None:
    go(move.context, move.actor, move[TO])


def go(context: Context[Any, Any], actor: Anyone, to: str) -> None:
    walker = Walker(context, actor)
    others = [each for each in context.actors.values() if actor.knows(each)]
    if tokens.means_a_square(walker.grid, to, others):
        path = walker.path_to(walker.grid.terrain.square(to))
    else:
        path = walker.path_towards(find(to, others, "square or combatant", attrgetter("name")))
    context.encounter.set_out(context, actor, path)


def towards(context: Context[Any, Any], actor: Anyone, other: Anyone) -> Intent | None:
    """None if they cannot get any nearer."""
    if context.encounter.why_not_go(context, actor):
        return None
    try:
        path = Walker(context, actor).path_towards(other)
    except RuleError:
        return None
    return Intent(GO, actor.id, values={TO: str(path[-1])})


def walk(
    context: Context[Any, Any],
    actor: Anyone,
    path: Sequence[Square],
    is_watched: Callable[[], object] = bool,
) -> list[Square] | None:
    """Take the steps, as far as a free square on which `is_watched` holds.

    Returns the steps that are left, or None if someone hidden is in the way.
    """
    squares, taken = context.encounter.squares, tokens.taken_by_others(context, actor)
    steps, obstacle, left, space = 0, None, path[:0], Walker(context, actor).space
    for count, square in enumerate(path, 1):
        met = [taken[e] for e in space.at(square).squares if e in taken]
        if obstacle := next((each for each in met if not actor.knows(each)), None):
            break
        if not met:
            # A teleport is one long step.
            squares[actor.id], steps = (
                square,
                max(count, Space(space.corner).distance_to(Space(square))),
            )
            if is_watched():
                left = path[count:]
                break
    if steps:
        told = tokens.name_for_the_table(context, actor)
        context.emit(events.Went(actor.who, told, steps if told else 0))
    if obstacle:
        context.emit(events.StoppedShort(actor.who))
        tokens.tell_the_gm(context, obstacle, actor)
        return None
    return list(left)


def _picks(walker: Walker, values: Mapping[str, str]) -> list[Pick]:
    columns = sorted({each.x for each in walker.reach})
    column = values.get("column")
    named: dict[Square, list[str]] = {}
    if column:
        named = {each: [] for each in sorted(walker.reach) if column_name(each.x) == column}
    for square, why in walker.context.encounter.useful_squares(walker):
        if square and (not column or square in named):
            named.setdefault(square, []).append(why)
    options = {
        str(each): f"{', '.join(why) or 'In reach'} ({walker.reach[each]} away)"
        for each, why in named.items()
    }
    return [
        Pick(TO, "Where to", options),
        Pick(
            "column", "Or any square, by its column", dict.fromkeys(map(column_name, columns), "")
        ),
    ]


def usual_squares(walker: Walker) -> Iterator[tuple[Square | None, str]]:
    """Next to a foe, towards the nearest who is further off, or at a door that is shut."""
    grid, has_led_on = walker.grid, False
    for foe, space in list(walker.foes().items())[:MOST_FOES_OFFERED]:
        if tokens.is_within(grid, walker.space, space, 1):
            continue
        beside = (e for e in walker.reach if tokens.is_within(grid, walker.space.at(e), space, 1))
        if square := next(beside, None):
            yield square, f"Next to {foe.name}"
        elif walker.reach and not has_led_on:
            has_led_on = True
            gaps = {each: walker.space.at(each).distance_to(space) for each in walker.reach}
            if gaps[square := min(gaps, key=gaps.__getitem__)] < walker.space.distance_to(space):
                yield square, f"Towards {foe.name}"
    here = grid.doors_beside(walker.space)

    def has_a_new_door(space: Space) -> bool:
        return any(not (e.is_open or e in here) for e in _known_doors(walker, space))

    yield walker.first_where(has_a_new_door), "At a door"


def _known_doors(walker: Walker, space: Space) -> list[Door]:
    doors = walker.grid.doors_beside(space)
    return [each for each in doors if each.number is not None or walker.knows(each.square)]


def _doors(context: Context[Any, Any], actor: Anyone) -> dict[str, list[Door]]:
    """By their squares. The two leaves of an imported door can share one."""
    found: dict[str, list[Door]] = {}
    if space := space_of(context, actor):
        for door in _known_doors(Walker(context, actor), space):
            found.setdefault(str(door.square), []).append(door)
    return found


def _door_picks(context: Context[Any, Any], actor: Anyone) -> list[Pick]:
    doors = _doors(context, actor)
    options = {name: "Shut it" if each[0].is_open else "Open it" for name, each in doors.items()}
    return [Pick("value", "Door", options, 1, list(options)[:1])]


def _use_door(move: Move[Any, Any]) -> None:
    context, actor, doors = move.context, move.actor, _doors(move.context, move.actor)
    if context.encounter.has_fallen(context, actor) or not doors:
        raise RuleError(f"{actor.name} can reach no door.")
    if len(doors) > 1 and not move["value"]:
        raise RuleError(f"Which door? Give {' or '.join(doors)} as the value.")
    name = find(move["value"] or next(iter(doors)), doors, "door in reach")
    door = doors[name][0]
    standing = tokens.taken_by(context, context.actors.values()).get(door.square)
    if standing and door.number is None:
        if actor.knows(standing):
            raise RuleError(f"{standing.name} is standing in that door.")
        context.emit(events.DoorStuck(actor.who, name))
        tokens.tell_the_gm(context, standing, actor)
        return
    for each in doors[name]:
        map_of(context).set_door(each, not door.is_open)
    context.emit(events.DoorUsed(actor.who, name, not door.is_open))
