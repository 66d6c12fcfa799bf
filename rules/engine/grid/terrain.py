"""What is in each square of a map. It is all that play can change."""

from typing import Annotated, Self

from pydantic import PlainSerializer, PlainValidator

from rules.core.documents import Document
from rules.core.errors import RuleError
from rules.engine.grid.squares import MOST_SQUARES_A_SIDE, Space, Square, read_square

# A square's marks are the bits of one byte. They are stored, so none may change its meaning.
WALL, SHUT_DOOR, OPEN_DOOR, COVER, RAISED, HIGH, SMOKE, SEEN = (1 << bit for bit in range(8))
SOLID, DOOR = WALL | SHUT_DOOR, SHUT_DOOR | OPEN_DOOR
FEET_UP = {RAISED: 5, HIGH: 10}


class Terrain(Document):
    width: int
    height: int
    # Row by row.
    marks: Annotated[bytearray, PlainValidator(bytearray.fromhex), PlainSerializer(bytearray.hex)]
    # The digest of an imported picture and its walls, which are stored apart.
    source: str = ""
    # Of the imported doors, by their numbers.
    open_doors: list[int] = []
    has_fog: bool = False
    # Where the party has looked from since a wall or a door last changed.
    looked_from: list[Square] = []

    @classmethod
    def blank(cls, width: int, height: int) -> Self:
        if not (1 <= width <= MOST_SQUARES_A_SIDE and 1 <= height <= MOST_SQUARES_A_SIDE):
            raise RuleError(
                f"A map can be {MOST_SQUARES_A_SIDE} by {MOST_SQUARES_A_SIDE} squares at most, "
                f"and that is {width:,} by {height:,}."
            )
        size = {"width": width, "height": height}
        return cls.model_validate(size | {"marks": "00" * width * height})

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def at(self, square: Square) -> int:
        """Off the map, all is wall."""
        x, y = square
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.marks[y * self.width + x]
        return WALL

    def mark(self, square: Square, add: int = 0, remove: int = 0) -> None:
        place = square[1] * self.width + square[0]
        self.marks[place] = self.marks[place] & ~remove | add

    def is_seen(self, square: Square) -> bool:
        """By the party."""
        return not self.has_fog or bool(self.at(square) & SEEN)

    def feet_up(self, space: Space) -> int:
        return max(FEET_UP.get(self.at(each) & (RAISED | HIGH), 0) for each in space.squares)

    def checked(self, square: Square) -> Square:
        if not self.holds(square):
            last = Square(self.width - 1, self.height - 1)
            raise RuleError(f"{square} is off the map, which runs from A1 to {last}.")
        return square

    def square(self, text: str) -> Square:
        return self.checked(read_square(text))
