"""The faces of the games' d6 and d10. More than colour sets each kind apart."""

from enum import StrEnum
from typing import NamedTuple

from bot.pictures.canvas import Canvas

SIZE = 128


class Look(StrEnum):
    PLAIN = "plain"
    LUCK = "luck"
    DROPPED = "dropped"
    # It has left a countdown.
    BURNT = "burnt"


class Face(NamedTuple):
    sides: int
    value: int
    look: Look = Look.PLAIN

    @property
    def name(self) -> str:
        return f"d{self.sides}_{self.value}{f'_{self.look}' * (self.look is not Look.PLAIN)}"


FACES = (
    *(Face(6, value, look) for look in Look for value in range(1, 7)),
    *(Face(10, value, look) for look in (Look.PLAIN, Look.DROPPED) for value in range(1, 11)),
)
# The rim, the body and the marks. The rim shows a die on both of Discord's themes.
_COLOURS = {
    Look.PLAIN: ("#3A3F4A", "#FAF8F2", "#1C1F26"),
    Look.LUCK: ("#7A5200", "#FFCB3D", "#3D2800"),
    Look.DROPPED: ("#6B707A", "#9DA2AB", "#4A4F59"),
    Look.BURNT: ("#FF7A29", "#2B1A16", "#FF9B45"),
}
# On a grid of three by three, counted from its top left.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
_D10 = ((0, -1), (1, -0.08), (0.94, 0.42), (0, 1), (-0.94, 0.42), (-1, -0.08))


def draw_face(face: Face) -> bytes:
    canvas, (rim, body, ink), middle = Canvas(SIZE, SIZE, ""), _COLOURS[face.look], SIZE / 2
    for margin, colour in ((4, rim), (11, body)):
        if face.sides == 6:
            canvas.rounded_box((margin, margin), (SIZE - margin,) * 2, 30 - margin, colour)
        else:
            reach = middle + 4 - margin * 1.1
            canvas.polygon([(middle + x * reach, middle + y * reach) for x, y in _D10], colour)
    if face.sides == 6:
        # A luck die has diamonds for pips.
        sides, radius = (4, 16) if face.look is Look.LUCK else (0, 12)
        for row, column in (divmod(int(each), 3) for each in _PIPS[face.value]):
            canvas.shape((35 + 29 * column, 35 + 29 * row), radius, sides, ink, 45)
    else:
        size = 60 if face.value == 10 else 76
        canvas.write((middle, middle + 2), str(face.value), size, ink, anchor="mm", is_bold=True)
    if face.look is Look.DROPPED:
        canvas.line((10, 10), (SIZE - 10, SIZE - 10), "#D9484B", 11)
    return canvas.as_png()
