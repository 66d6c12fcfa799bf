"""Straight lines. Points are whole numbers, so that every answer is the same from either end."""

from collections.abc import Iterator
from math import floor

from rules.engine.grid.squares import Space, Square

# The side of a square.
UNIT = 256
# A corner lies just inside its square, so that a wall along the side does not hide it.
INSET = 8
Point = tuple[int, int]
# From one end to the other: x, y, x, y.
Segment = tuple[int, int, int, int]
_MARGIN = 1e-6


def centre_of(square: Square, span: int = 1) -> Point:
    return square[0] * UNIT + span * UNIT // 2, square[1] * UNIT + span * UNIT // 2


def corners_of(space: Space) -> list[Point]:
    (x, y), out = centre_of(*space), space.span * UNIT // 2 - INSET
    return [(x + across, y + down) for across in (-out, out) for down in (-out, out)]


def meeting(start: Point, end: Point, segment: Segment) -> float | None:
    """How far along the line, from 0 to 1, it first touches the segment."""
    (x, y), (x1, y1, x2, y2) = start, segment
    across, down = end[0] - x, end[1] - y
    first, second = across * (y1 - y) - down * (x1 - x), across * (y2 - y) - down * (x2 - x)
    if first * second > 0:
        return None
    before = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
    after = (x2 - x1) * (end[1] - y1) - (y2 - y1) * (end[0] - x1)
    if before * after > 0:
        return None
    if before != after:
        return before / (before - after)
    # They lie on one line.
    if min(x1, x2) <= x <= max(x1, x2) and min(y1, y2) <= y <= max(y1, y2):
        return 0
    length = across * across + down * down
    ends = (across * (x1 - x) + down * (y1 - y), across * (x2 - x) + down * (y2 - y))
    return min(ends) / length if length and 0 <= min(ends) <= length else None


def squares_along(start: Point, end: Point) -> Iterator[tuple[Square, float]]:
    """Those that the line passes through, each with how far along it enters.

    Where it runs exactly through a corner, it steps diagonally.
    """
    x, y = start[0] // UNIT, start[1] // UNIT
    across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
    step_x, step_y = 1 if end[0] > start[0] else -1, 1 if end[1] > start[1] else -1
    # How far it is to the next side, each way.
    to_x = (x + 1) * UNIT - start[0] if step_x > 0 else start[0] - x * UNIT
    to_y = (y + 1) * UNIT - start[1] if step_y > 0 else start[1] - y * UNIT
    yield Square(x, y), 0
    while to_x < across or to_y < down:
        lead = to_x * down - to_y * across if across and down else down - across
        if lead <= 0:
            x, part, to_x = x + step_x, to_x / across, to_x + UNIT
        if lead >= 0:
            y, part, to_y = y + step_y, to_y / down, to_y + UNIT
        yield Square(x, y), part


def squares_touched(segment: Segment) -> Iterator[Square]:
    """Even by a side or a corner."""
    (x1, y1), (x2, y2) = sorted((segment[:2], segment[2:]))
    for x in range((x1 - 1) // UNIT, x2 // UNIT + 1):
        ys: list[float] = [y1, y2]
        if x1 != x2:
            ends = max(x * UNIT, x1), min((x + 1) * UNIT, x2)
            ys = [y1 + (y2 - y1) * (each - x1) / (x2 - x1) for each in ends]
        for y in range(floor(min(ys) / UNIT - _MARGIN), floor(max(ys) / UNIT + _MARGIN) + 1):
            yield Square(x, y)
