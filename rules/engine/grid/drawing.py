"""What the GM can draw on a map, square by square."""

from typing import NamedTuple

from rules.engine.grid.battlemap import Battlemap
from rules.engine.grid.squares import Square, read_rectangles, rectangle
from rules.engine.grid.terrain import (
    COVER,
    DOOR,
    HIGH,
    OPEN_DOOR,
    RAISED,
    SEEN,
    SHUT_DOOR,
    SMOKE,
    WALL,
    Terrain,
)

_GROUND = WALL | DOOR | COVER | RAISED | HIGH | SMOKE


class Brush(NamedTuple):
    add: int
    remove: int


BRUSHES = {
    "wall": Brush(WALL, _GROUND),
    "cover": Brush(COVER, WALL | DOOR),
    "door": Brush(SHUT_DOOR, WALL | DOOR | COVER),
    "open door": Brush(OPEN_DOOR, WALL | DOOR | COVER),
    "high": Brush(HIGH, WALL | RAISED),
    "raised": Brush(RAISED, WALL | HIGH),
    "smoke": Brush(SMOKE, 0),
    "clear": Brush(0, _GROUND),
    "seen": Brush(SEEN, 0),
    "unseen": Brush(0, SEEN),
}


def squares_in(terrain: Terrain, text: str) -> list[Square]:
    # As bits, since a hundred rectangles could each cover the whole map.
    rows = [0] * terrain.height
    for corner, opposite in read_rectangles(text):
        (left, right), (top, bottom) = map(
            sorted, zip(terrain.checked(corner), terrain.checked(opposite), strict=True)
        )
        for y in range(top, bottom + 1):
            rows[y] |= (2 << right) - (1 << left)
    everywhere = rectangle(Square(0, 0), Square(terrain.width - 1, terrain.height - 1))
    return [each for each in everywhere if rows[each.y] >> each.x & 1]


def draw(grid: Battlemap, brush: Brush, squares: list[Square]) -> None:
    """Where the map came with a door, a door's brush opens or shuts that one."""
    grid.terrain.looked_from = []
    doors = set()
    for square in squares:
        if brush.add & DOOR and square in grid.walls.doors_in:
            doors.update(grid.walls.doors_in[square])
        else:
            grid.terrain.mark(square, *brush)
    opened = set(grid.terrain.open_doors)
    grid.terrain.open_doors = sorted(opened | doors if brush.add == OPEN_DOOR else opened - doors)
