"""The thin walls and doors of an imported map, by the squares that they touch."""

import json
from collections.abc import Sequence

from rules.core.errors import RuleError
from rules.engine.grid.lines import UNIT, Segment, squares_touched
from rules.engine.grid.squares import Square

MOST_SEGMENTS = 20_000
# Sight looks at all that are in each square on its way, so these two bound its work.
MOST_IN_A_SQUARE, LONGEST_IN_ALL = 300, 200_000


class Walls:
    """They never change. Which doors are open is the terrain's to say."""

    def __init__(self, walls: Sequence[Segment] = (), doors: Sequence[Segment] = ()) -> None:
        _check_size([*walls, *doors])
        self.walls, self.doors = walls, doors
        self.walls_in: dict[Square, list[Segment]] = {}
        # By their places in `doors`.
        self.doors_in: dict[Square, list[int]] = {}
        for wall in walls:
            for square in squares_touched(wall):
                self.walls_in.setdefault(square, []).append(wall)
        for number, door in enumerate(doors):
            for square in squares_touched(door):
                self.doors_in.setdefault(square, []).append(number)
        for square in (*self.walls_in, *self.doors_in):
            count = len(self.walls_in.get(square, ())) + len(self.doors_in.get(square, ()))
            if count > MOST_IN_A_SQUARE and min(square) >= 0:
                most = f"A square can hold {MOST_IN_A_SQUARE} wall segments"
                raise RuleError(f"{most}, and {square} has {count:,}.")

    def packed(self) -> str:
        """As they are stored."""
        return json.dumps([self.walls, self.doors], separators=(",", ":"))


def unpacked(text: str) -> tuple[list[Segment], list[Segment]]:
    """The walls and the doors."""
    walls, doors = ([(a, b, c, d) for a, b, c, d in each] for each in json.loads(text))
    return walls, doors


def _check_size(segments: Sequence[Segment]) -> None:
    if len(segments) > MOST_SEGMENTS:
        raise RuleError(
            f"A map can have {MOST_SEGMENTS:,} wall segments, and this has {len(segments):,}."
        )
    if sum(abs(x2 - x1) + abs(y2 - y1) for x1, y1, x2, y2 in segments) > LONGEST_IN_ALL * UNIT:
        raise RuleError(f"A map's walls can run for {LONGEST_IN_ALL:,} squares in all.")


NO_WALLS = Walls()
