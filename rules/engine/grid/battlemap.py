"""A map's terrain and its walls together: what stops a line, and what stops a step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.grid.lines import UNIT, Point, Segment, centre_of, meeting, squares_along
from rules.engine.grid.squares import Space, Square, rectangle
from rules.engine.grid.terrain import DOOR, OPEN_DOOR, SHUT_DOOR, SOLID, Terrain
from rules.engine.grid.walls import NO_WALLS, Walls


class Door(NamedTuple):
    square: Square
    is_open: bool
    # Of an imported one. One that was drawn fills its square.
    number: int | None = None


@dataclass
class Battlemap:
    terrain: Terrain
    walls: Walls = NO_WALLS

    def __deepcopy__(self, _: object) -> "Battlemap":
        return Battlemap(self.terrain.model_copy(deep=True), self.walls)

    def segments_in(self, square: Square) -> Sequence[Segment]:
        """Its thin walls, and its thin doors that are shut."""
        walls = self.walls.walls_in.get(square, ())
        if not (doors := self.walls.doors_in.get(square)):
            return walls
        shut = (self.walls.doors[each] for each in doors if each not in self.terrain.open_doors)
        return [*walls, *shut]

    def is_squeezed(self, square: Square, following: Square) -> bool:
        """Whether that is a diagonal step between two walls."""
        (x, y), (next_x, next_y), at = square, following, self.terrain.at
        if x == next_x or y == next_y:
            return False
        return bool(at(Square(x, next_y)) & SOLID and at(Square(next_x, y)) & SOLID)

    def is_clear(self, start: Point, end: Point) -> bool:
        last = None
        for square, _ in squares_along(start, end):
            if self.terrain.at(square) & SOLID or (last and self.is_squeezed(last, square)):
                return False
            for segment in self.segments_in(square):
                if meeting(start, end, segment) is not None:
                    return False
            last = square
        return True

    def fits(self, space: Space) -> bool:
        """Whether someone could stand there, with no wall through them."""
        centre = centre_of(*space)
        return all(self.is_clear(centre, centre_of(each)) for each in space.squares)

    def can_step(self, space: Space, to: Square) -> bool:
        """From where they fit, to a neighbouring square."""
        if space.span == 1:
            return self._joins(space.corner, to)
        there = space.at(to)
        return self.fits(there) and all(map(self._joins, space.squares, there.squares))

    def _joins(self, square: Square, other: Square) -> bool:
        if self.terrain.at(other) & SOLID:
            return False
        if not (self.segments_in(square) or self.segments_in(other)):
            return not self.is_squeezed(square, other)
        if self.is_clear(centre_of(square), centre_of(other)):
            return True
        # A diagonal step can brush the end of a wall.
        sides = {Square(square.x, other.y), Square(other.x, square.y)} - {square, other}
        return any(self._joins(square, each) and self._joins(each, other) for each in sides)

    def doors_in(self, square: Square) -> Iterator[Door]:
        if marks := self.terrain.at(square) & DOOR:
            yield Door(square, marks == OPEN_DOOR)
        for number in self.walls.doors_in.get(square, ()):
            x1, y1, x2, y2 = self.walls.doors[number]
            x, y = (x1 + x2) // (2 * UNIT), (y1 + y2) // (2 * UNIT)
            middle = Square(min(x, self.terrain.width - 1), min(y, self.terrain.height - 1))
            yield Door(middle, number in self.terrain.open_doors, number)

    def doors_beside(self, space: Space) -> list[Door]:
        around = rectangle(space.corner.moved(-1, -1), space.corner.moved(space.span, space.span))
        drawn = (door for each in around for door in self.doors_in(each) if door.number is None)
        touched = (door for each in space.squares for door in self.doors_in(each))
        return list(dict.fromkeys([*drawn, *touched]))

    def set_door(self, door: Door, is_open: bool) -> None:
        terrain = self.terrain
        terrain.looked_from = []
        if door.number is None:
            terrain.mark(door.square, OPEN_DOOR if is_open else SHUT_DOOR, DOOR)
        else:
            others = [each for each in terrain.open_doors if each != door.number]
            terrain.open_doors = sorted(others + [door.number] * is_open)
