"""Drawing with smooth edges. A picture takes long enough that it belongs off the event loop.

Pillow's shapes are jagged, so they are drawn larger and scaled down. It is used in place of an SVG
renderer because it lets the event loop run meanwhile, and it can read uploaded pictures.
"""

import io
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

# Pillow takes 4 MB, and many hosts never draw a picture.
if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFont import FreeTypeFont

Point = tuple[float, float]
# It has Latin, Greek and Cyrillic.
_FONT = files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf"
_NOT_A_CHARACTER = "\uffff"


@lru_cache(maxsize=32)
def _font(size: int, is_bold: bool = False) -> "FreeTypeFont":
    from PIL import ImageFont

    font = ImageFont.truetype(str(_FONT), size)
    font.set_variation_by_name("Bold" if is_bold else "Regular")
    return font


@lru_cache(maxsize=512)
def can_write(text: str) -> bool:
    """Whether the font has every letter of it."""
    missing = bytes(_font(12).getmask(_NOT_A_CHARACTER))
    return all(bytes(_font(12).getmask(each)) != missing for each in set(text))


class Canvas:
    """Measures are in pixels of the finished picture. A colour can have an alpha.

    With no background it is transparent.
    """

    def __init__(self, width: int, height: int, background: str, scale: int = 3) -> None:
        from PIL import Image, ImageDraw

        self._scale = scale
        size = width * scale, height * scale
        self._image = Image.new("RGB", size, background) if background else Image.new("RGBA", size)
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def _scaled(self, *points: Point) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def line(self, start: Point, end: Point, colour: str, width: float) -> None:
        self._pen.line(self._scaled(start, end), colour, round(width * self._scale))

    def box(self, corner: Point, opposite: Point, fill: str) -> None:
        """It stops just short of the opposite corner, so that two can meet without overlapping."""
        start, (x, y) = self._scaled(corner, opposite)
        self._pen.rectangle((start, (max(x - 1, start[0]), max(y - 1, start[1]))), fill)

    def shape(self, centre: Point, radius: float, sides: int, fill: str, turn: float = 0) -> None:
        """A regular polygon, turned by so many degrees. With no sides it is a circle."""
        ((x, y),) = self._scaled(centre)
        if sides:
            self._pen.regular_polygon((x, y, radius * self._scale), sides, turn, fill)
        else:
            self._pen.circle((x, y), radius * self._scale, fill)

    def polygon(self, corners: Sequence[Point], fill: str) -> None:
        self._pen.polygon(self._scaled(*corners), fill)

    def rounded_box(self, corner: Point, opposite: Point, radius: float, fill: str) -> None:
        self._pen.rounded_rectangle(self._scaled(corner, opposite), radius * self._scale, fill)

    def paste(
        self, picture: "Image", corner: Point, opposite: Point, is_round: bool = False
    ) -> None:
        from PIL import Image, ImageDraw

        (left, top), (right, bottom) = (map(round, each) for each in self._scaled(corner, opposite))
        size = right - left, bottom - top
        mask = Image.new("L", size) if is_round else None
        if mask:
            ImageDraw.Draw(mask).ellipse((0, 0, *size), 255)
        smoothing = Image.Resampling.BICUBIC if is_round else Image.Resampling.BILINEAR
        self._image.paste(picture.resize(size, smoothing), (left, top), mask)

    def width_of(self, text: str, size: int, is_bold: bool = False) -> float:
        return _font(size * self._scale, is_bold).getlength(text) / self._scale

    def write(
        self,
        at: Point,
        text: str,
        size: int,
        colour: str,
        *,
        anchor: str = "lm",
        is_bold: bool = False,
        room: float = 0,
        halo: str | None = None,
    ) -> None:
        """Text that is wider than its `room` is cut short. A `halo` keeps lines off it."""
        while room and len(text) > 1 and self.width_of(text, size, is_bold) > room:
            text = f"{text[:-2].rstrip()}…"
        font, stroke = _font(size * self._scale, is_bold), 3 * self._scale if halo else 0
        self._pen.text(
            self._scaled(at)[0], text, colour, font, anchor, stroke_width=stroke, stroke_fill=halo
        )

    def finished(self) -> "Image":
        return self._image.reduce(self._scale)

    def as_png(self) -> bytes:
        file = io.BytesIO()
        self.finished().save(file, "PNG", compress_level=3)
        return file.getvalue()
