"""The picture of a battlemap: its ground, its frame and its key. Shapes tell things apart."""

import io
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from bot.pictures.canvas import Canvas, Point
from bot.pictures.tokens import draw_token, short_names
from bot.pictures.uploads import as_jpeg
from rules.engine.encounter.map_view import MapView
from rules.engine.grid import terrain
from rules.engine.grid.lines import UNIT, Segment, squares_touched
from rules.engine.grid.squares import Square, column_name, rectangle
from rules.engine.grid.walls import unpacked

if TYPE_CHECKING:
    from PIL.Image import Image

FRAME, LETTERS, FLOOR, GRID = "#1e1f22", "#dbdee1", "#e9e4d8", "#00000038"
WALL, WOOD, DARK_WOOD, FOG, SHADE = "#45484f", "#c08a4a", "#6b4520", "#0b0b0d", "#14141e8c"
# A picture can be light or dark.
GRID_ON_A_PICTURE = "#9aa0a8a0"
REACH, GOAL = "#2fbf7160", "#0c8f47"
# In pixels.
WIDTH, SMALLEST_SQUARE, LARGEST_SQUARE, LETTER = 800, 20, 64, 22
BORDER, KEY_ROW, KEY_COLUMN, KEY_SAMPLE = 36, 38, 160, 26
KEY = {
    terrain.WALL: "wall",
    terrain.COVER: "cover",
    terrain.SHUT_DOOR: "door",
    terrain.OPEN_DOOR: "open door",
    terrain.RAISED: "5 ft up",
    terrain.HIGH: "10 ft up",
    terrain.SMOKE: "smoke",
}


class Drawing(NamedTuple):
    view: MapView
    # Of an imported map.
    picture: bytes = b""
    walls: str = ""
    # By the ids of the tokens.
    portraits: Mapping[str, bytes] = {}


def draw(drawing: Drawing) -> tuple[str, bytes]:
    """The file's name, and its content."""
    sheet = _Sheet(drawing.view)
    if drawing.picture:
        sheet.lay(_decoded(drawing.picture))
    sheet.draw_ground(GRID_ON_A_PICTURE if drawing.picture else GRID)
    if drawing.walls:
        sheet.draw_walls(*_segments(drawing.walls))
    sheet.draw_fog()
    sheet.draw_reach()
    names = short_names([each.label for each in drawing.view.tokens])
    # Whoever's turn it is goes on top, and the fallen underneath.
    for token in sorted(drawing.view.tokens, key=lambda each: (each.is_current, not each.is_down)):
        if set(token.space.squares) & sheet.squares.keys():
            corner, side = sheet.corner_of(token.space.corner), sheet.side * token.space.span
            portrait = drawing.portraits.get(token.id)
            draw_token(sheet.canvas, token, names[token.label], corner, side, portrait)
    sheet.draw_frame()
    if drawing.picture:
        return "map.jpg", as_jpeg(sheet.canvas.finished())
    return "map.png", sheet.canvas.as_png()


@lru_cache(maxsize=2)
def _decoded(picture: bytes) -> "Image":
    from PIL import Image

    return Image.open(io.BytesIO(picture)).convert("RGB")


_segments = lru_cache(maxsize=4)(unpacked)


class _Sheet:
    def __init__(self, view: MapView) -> None:
        self.view, (left, top, width, height) = view, view.window
        self.side = min(max(WIDTH // max(width, height), SMALLEST_SQUARE), LARGEST_SQUARE)
        shown = rectangle(Square(left, top), Square(left + width - 1, top + height - 1))
        self.squares = {each: view.marks[each.y * view.width + each.x] for each in shown}
        self.right, self.bottom = BORDER + width * self.side, BORDER + height * self.side
        found = set(self.squares.values())
        self.key = [mark for mark in KEY if any(each & mark for each in found)]
        self.size = max(self.right + 8, 400), self.bottom + 8
        self.key_columns = self.size[0] // KEY_COLUMN
        key_height = -(-len(self.key) // self.key_columns) * KEY_ROW
        self.canvas = Canvas(self.size[0], self.size[1] + key_height, FLOOR, scale=2)
        self.end = self.size[0], self.size[1] + key_height

    def corner_of(self, square: tuple[float, float]) -> Point:
        left, top, *_ = self.view.window
        return BORDER + (square[0] - left) * self.side, BORDER + (square[1] - top) * self.side

    def _fill(self, square: Square, colour: str) -> None:
        self.canvas.box(self.corner_of(square), self.corner_of(square.moved(1, 1)), colour)

    def _is_shown(self, square: Square) -> bool:
        marks = self.squares.get(square)
        return marks is not None and bool(self.view.sees_all or marks & terrain.SEEN)

    def lay(self, picture: "Image") -> None:
        left, top, width, height = self.view.window
        side = picture.width // self.view.width
        part = picture.crop((left * side, top * side, (left + width) * side, (top + height) * side))
        # Before it is scaled, which would smear what is unseen into what is not.
        for x, y in (each for each in self.squares if not self._is_shown(each)):
            x, y = (x - left) * side, (y - top) * side
            part.paste(FOG, (x, y, x + side, y + side))
        self.canvas.paste(part, (BORDER, BORDER), (self.right, self.bottom))

    def draw_ground(self, grid: str) -> None:
        for square, marks in self.squares.items():
            if marks & ~terrain.SEEN:
                _draw_marks(self.canvas, marks, self.corner_of(square), self.side)
        for x in range(BORDER, self.right + 1, self.side):
            self.canvas.line((x, BORDER), (x, self.bottom), grid, 1.5)
        for y in range(BORDER, self.bottom + 1, self.side):
            self.canvas.line((BORDER, y), (self.right, y), grid, 1.5)

    def draw_walls(self, walls: list[Segment], doors: list[Segment]) -> None:
        opened = set(self.view.open_doors)
        for number, door in enumerate(doors):
            self._draw_segment(door, *((GOAL, 0.05) if number in opened else (WOOD, 0.2)))
        for wall in walls:
            self._draw_segment(wall, WALL, 0.12)

    def _draw_segment(self, segment: Segment, colour: str, width: float) -> None:
        if any(map(self._is_shown, squares_touched(segment))):
            x1, y1, x2, y2 = (each / UNIT for each in segment)
            ends = self.corner_of((x1, y1)), self.corner_of((x2, y2))
            self.canvas.line(*ends, colour, width * self.side)

    def draw_fog(self) -> None:
        for square, marks in self.squares.items():
            if not marks & terrain.SEEN:
                self._fill(square, SHADE if self.view.sees_all else FOG)

    def draw_reach(self) -> None:
        for square in self.view.reach:
            self._fill(square, REACH)
        if self.view.goal:
            centre = self.corner_of((self.view.goal.x + 0.5, self.view.goal.y + 0.5))
            self.canvas.shape(centre, self.side * 0.4, 0, GOAL)
            self.canvas.shape(centre, self.side * 0.18, 0, "white")

    def draw_frame(self) -> None:
        canvas, (left, top, width, height) = self.canvas, self.view.window
        for corner, opposite in (
            ((0, 0), (self.end[0], BORDER)),
            ((0, 0), (BORDER, self.end[1])),
            ((self.right, 0), self.end),
            ((0, self.bottom), self.end),
        ):
            canvas.box(corner, opposite, FRAME)
        size = min(LETTER, self.side * 3 // 5)
        for x in range(left, left + width):
            at = self.corner_of((x + 0.5, top))[0], BORDER / 2
            name = column_name(x)
            canvas.write(
                at, name, size * 4 // 5 if name[1:] else size, LETTERS, anchor="mm", is_bold=True
            )
        for y in range(top, top + height):
            at = BORDER / 2, self.corner_of((left, y + 0.5))[1]
            canvas.write(at, str(y + 1), size, LETTERS, anchor="mm", is_bold=True)
        for place, mark in enumerate(self.key):
            row, column = divmod(place, self.key_columns)
            x, y = 8 + KEY_COLUMN * column, self.size[1] + row * KEY_ROW + 4
            canvas.box((x, y), (x + KEY_SAMPLE, y + KEY_SAMPLE), FLOOR)
            _draw_marks(canvas, mark, (x, y), KEY_SAMPLE)
            canvas.write((x + KEY_SAMPLE + 8, y + KEY_SAMPLE / 2), KEY[mark], LETTER, LETTERS)


def _draw_marks(canvas: Canvas, marks: int, corner: Point, side: float) -> None:
    def at(x: float, y: float) -> Point:
        return corner[0] + x * side, corner[1] + y * side

    if marks & (terrain.RAISED | terrain.HIGH):
        is_high = marks & terrain.HIGH
        canvas.box(corner, at(1, 1), "#8fae6ec8" if is_high else "#bfd3a3c8")
        for y in (0.35, 0.6) if is_high else (0.48,):
            canvas.line(at(0.3, y + 0.15), at(0.5, y - 0.05), "#3d5a22", side / 16)
            canvas.line(at(0.5, y - 0.05), at(0.7, y + 0.15), "#3d5a22", side / 16)
    if marks & terrain.WALL:
        canvas.box(corner, at(1, 1), WALL)
    if marks & terrain.COVER:
        canvas.box(at(0.12, 0.12), at(0.88, 0.88), DARK_WOOD)
        canvas.box(at(0.18, 0.18), at(0.82, 0.82), "#d9b37c")
        canvas.line(at(0.18, 0.18), at(0.82, 0.82), DARK_WOOD, side / 16)
        canvas.line(at(0.18, 0.82), at(0.82, 0.18), DARK_WOOD, side / 16)
    if marks & terrain.DOOR:
        canvas.box(corner, at(1, 1), DARK_WOOD)
        canvas.box(at(0.1, 0.1), at(0.9, 0.9), WOOD if marks & terrain.SHUT_DOOR else FLOOR)
    if marks & terrain.SHUT_DOOR:
        canvas.shape(at(0.7, 0.5), side / 10, 0, DARK_WOOD)
    if marks & terrain.SMOKE:
        for x, y, radius in ((0.33, 0.6, 0.3), (0.68, 0.62, 0.28), (0.5, 0.35, 0.3)):
            canvas.shape(at(x, y), radius * side, 0, "#7d838c96")
