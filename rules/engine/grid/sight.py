"""Who can see whom, what lies between them, and what an area takes in."""

from collections.abc import Iterator
from enum import StrEnum

from rules.engine.grid.battlemap import Battlemap
from rules.engine.grid.lines import UNIT, Point, centre_of, corners_of, meeting, squares_along
from rules.engine.grid.squares import Space, Square
from rules.engine.grid.terrain import COVER, SMOKE, SOLID


class Sight(StrEnum):
    OPEN = "open"
    COVER = "cover"
    BLOCKED = "blocked"


def _corners(grid: Battlemap, space: Space) -> list[Point]:
    """Less any that a thin wall cuts off from its centre."""
    centre = centre_of(*space)
    return [each for each in corners_of(space) if grid.is_clear(centre, each)]


def can_see(grid: Battlemap, one: Space, other: Space) -> bool:
    """Whether any line joins their centres or corners. It is the same both ways."""
    if grid.is_clear(centre_of(*one), centre_of(*other)):
        return True
    mine, theirs = ([centre_of(*each), *_corners(grid, each)] for each in (one, other))
    return any(grid.is_clear(start, end) for start in mine for end in theirs)


def sight(grid: Battlemap, attacker: Space, target: Space) -> Sight:
    if not can_see(grid, attacker, target):
        return Sight.BLOCKED
    eye = centre_of(*attacker)
    if not all(grid.is_clear(eye, each) for each in _corners(grid, target)):
        return Sight.COVER
    own = attacker.squares
    is_behind_cover = any(
        grid.terrain.at(each) & COVER and each not in own and target.distance_to(Space(each)) <= 1
        for each in _between(attacker, target)
    )
    return Sight.COVER if is_behind_cover else Sight.OPEN


def is_through_smoke(grid: Battlemap, one: Space, other: Space) -> bool:
    return any(grid.terrain.at(each) & SMOKE for each in _between(one, other))


def _between(one: Space, other: Space) -> Iterator[Square]:
    return (square for square, _ in squares_along(centre_of(*one), centre_of(*other)))


def is_in_cone(origin: Space, towards: Space, other: Space) -> bool:
    """Within 45 degrees to either side."""
    (x, y), (other_x, other_y) = origin.offset_to(towards), origin.offset_to(other)
    return x * other_x + y * other_y >= abs(x * other_y - y * other_x)


def in_view(grid: Battlemap, square: Square) -> Iterator[list[Square]]:
    """What can be seen from its centre, along a line to each square of the map's edge."""
    width, height = grid.terrain.width, grid.terrain.height
    edge = {Square(x, y) for x in range(width) for y in (0, height - 1)}
    edge |= {Square(x, y) for y in range(height) for x in (0, width - 1)}
    eye = centre_of(square)
    return ([square, *_seen_along(grid, eye, centre_of(each))] for each in edge)


def _seen_along(grid: Battlemap, eye: Point, end: Point) -> Iterator[Square]:
    """A square that a thin wall divides is seen only from the side that has its centre."""
    wall, last = 2.0, None
    for square, entered in squares_along(eye, end):
        if entered >= wall or (last and grid.is_squeezed(last, square)):
            return
        if grid.terrain.at(square) & SOLID:
            yield square
            return
        segments, last = grid.segments_in(square), square
        if not segments:
            yield square
            continue
        met = (meeting(eye, end, each) for each in segments)
        wall = min([wall, *(each for each in met if each is not None)])
        if entered < wall and not _is_cut_off(grid, square, eye, end, entered):
            yield square


def _is_cut_off(grid: Battlemap, square: Square, eye: Point, end: Point, entered: float) -> bool:
    """Whether a wall lies between the square's centre and where the line enters it."""
    x, y = (
        min(max(round(start + (stop - start) * entered), side * UNIT + 1), (side + 1) * UNIT - 1)
        for start, stop, side in zip(eye, end, square, strict=True)
    )
    centre = centre_of(square)
    return any(meeting((x, y), centre, each) is not None for each in grid.segments_in(square))
