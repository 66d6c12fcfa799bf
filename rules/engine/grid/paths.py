"""The ways that someone can walk."""

from collections.abc import Callable
from typing import NamedTuple

from rules.engine.grid.battlemap import Battlemap
from rules.engine.grid.squares import Space, Square

# Whether they may be in that space on their way.
Passable = Callable[[Space], bool]


class Route(NamedTuple):
    squares: int
    # The square before, on the shortest way.
    previous: Square | None


def routes_from(
    grid: Battlemap, start: Space, most: int, is_passable: Passable
) -> dict[Square, Route]:
    """All that is within so many steps, nearest first. Each is a space's corner."""
    routes, edge = {start.corner: Route(0, None)}, [start.corner]
    for steps in range(1, most + 1):
        reached = []
        for square in edge:
            here = start.at(square)
            for to in square.neighbours():
                if to not in routes and grid.can_step(here, to) and is_passable(start.at(to)):
                    routes[to] = Route(steps, square)
                    reached.append(to)
        edge = reached
    return routes


def path_to(routes: dict[Square, Route], end: Square) -> list[Square]:
    """Without the square that it starts from."""
    path = []
    while (previous := routes[end].previous) is not None:
        path.append(end)
        end = previous
    return path[::-1]


def straight_path(
    grid: Battlemap, start: Space, end: Square, is_passable: Passable
) -> list[Square]:
    """As far towards `end` as nothing is in the way."""
    (x, y), here = start.corner, start
    steps, path = max(abs(end.x - x), abs(end.y - y)), []
    for step in range(1, steps + 1):
        to = Square(x + round((end.x - x) * step / steps), y + round((end.y - y) * step / steps))
        if not (grid.can_step(here, to) and is_passable(here := start.at(to))):
            break
        path.append(to)
    return path
