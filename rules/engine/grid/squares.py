"""Squares and their names. A1 is at the top left, and the letters go across."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.errors import RuleError
from rules.core.names import fold

FEET_IN_A_SQUARE = 5
MOST_SQUARES_A_SIDE = 100
_NAME = re.compile(r"([a-z]{1,2}) ?([0-9]{1,3})")


class Square(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    def moved(self, across: int, down: int) -> "Square":
        return Square(self.x + across, self.y + down)

    def neighbours(self) -> list["Square"]:
        """Those that share a side come first."""
        return [Square(self.x + across, self.y + down) for across, down in _STEPS]


_STEPS = (0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)


class Space(NamedTuple):
    """The squares that one creature takes up."""

    # At its top left.
    corner: Square
    span: int = 1

    @property
    def squares(self) -> list[Square]:
        if self.span == 1:
            return [self.corner]
        return list(rectangle(self.corner, self.corner.moved(self.span - 1, self.span - 1)))

    def at(self, corner: Square) -> "Space":
        return Space(corner, self.span)

    def gaps_to(self, other: "Space") -> tuple[int, int]:
        """Across and down, between their nearest squares. 0 where they are level."""

        def gap(mine: int, theirs: int) -> int:
            return max(theirs - (mine + self.span - 1), 0) + min(theirs + other.span - 1 - mine, 0)

        return gap(self.corner.x, other.corner.x), gap(self.corner.y, other.corner.y)

    def distance_to(self, other: "Space") -> int:
        """In squares. A diagonal counts as one."""
        return max(map(abs, self.gaps_to(other)))

    def offset_to(self, other: "Space") -> tuple[int, int]:
        """From centre to centre, in half squares."""
        (x, y), (to_x, to_y), grown = self.corner, other.corner, other.span - self.span
        return 2 * (to_x - x) + grown, 2 * (to_y - y) + grown

    def side_of(self, other: "Space") -> tuple[int, int]:
        """Which of the eight ways the other lies in."""
        across, down = self.gaps_to(other)
        return (across > 0) - (across < 0), (down > 0) - (down < 0)


def column_name(x: int) -> str:
    first, last = divmod(x, 26)
    return chr(ord("A") + first - 1) * bool(first) + chr(ord("A") + last)


def rectangle(corner: Square, opposite: Square) -> Iterator[Square]:
    left, right = sorted((corner.x, opposite.x))
    top, bottom = sorted((corner.y, opposite.y))
    return (Square(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))


def square_named(text: str) -> Square | None:
    """None if the text is no square's name. The square may lie off any map."""
    if not (found := _NAME.fullmatch(fold(text))):
        return None
    *first, last = (ord(each) - ord("a") for each in found[1])
    return Square(last + 26 * (first[0] + 1 if first else 0), int(found[2]) - 1)


def read_square(text: str) -> Square:
    if not (square := square_named(text)):
        raise RuleError(f"“{text.strip()[:50]}” is no square. Write a letter and a number: C3.")
    return square


def read_rectangles(text: str) -> list[tuple[Square, Square]]:
    """Read `C3, E2-E9`, as pairs of opposite corners."""
    text = re.sub(r" ?(?:[-–—−:]|\bto\b) ?", "-", fold(text))
    parts = [each.strip() for each in re.split(r"[,;]|(?<=[0-9]) (?=[a-z])", text) if each.strip()]
    found = []
    for part in parts or [text]:
        first, is_range, last = part.partition("-")
        found.append((read_square(first), read_square(last if is_range else first)))
    return found
