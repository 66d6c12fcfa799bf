"""Reading a map from a file: any picture, or a Universal VTT file with its walls and doors."""

import binascii
import json
import re
from base64 import b64decode
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from bot.pictures.uploads import Limits, NotAPicture, as_jpeg, read_picture
from rules.core.errors import RuleError
from rules.engine.grid.lines import UNIT, Segment
from rules.engine.grid.squares import MOST_SQUARES_A_SIDE
from rules.engine.grid.terrain import Terrain
from rules.engine.grid.walls import Walls

if TYPE_CHECKING:
    from PIL.Image import Image

MAP_LIMITS = Limits(25, 50)
# Of the picture as it is stored, in pixels.
LONGEST_SIDE, LARGEST_SQUARE = 2400, 64
# What makers of maps draw a square with, likeliest first.
USUAL_SQUARES = 140, 70, 256, 100, 72, 128, 200, 150, 50, 64
USUAL_LONGER_SIDE = 24
_SIZE_IN_A_NAME = re.compile(r"(?<![0-9])([0-9]{1,3}) ?[x×] ?([0-9]{1,3})(?![0-9])", re.IGNORECASE)
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]


class ReadMap(NamedTuple):
    terrain: Terrain
    # A JPEG that covers the grid exactly, or nothing.
    picture: bytes
    # As `Walls.packed` gives them.
    walls: str
    # What was guessed or left out.
    remarks: list[str]


class _Point(BaseModel):
    x: Coordinate
    y: Coordinate


class _Resolution(BaseModel):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(BaseModel):
    bounds: Annotated[list[_Point], Field(min_length=2, max_length=2)]
    closed: bool = True


class _UniversalVtt(BaseModel):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    lights: list[object] | None = None
    image: str | None = None


def read_map(content: bytes, filename: str, columns: int | None) -> ReadMap:
    MAP_LIMITS.check_size(len(content))
    try:
        picture, size = read_picture(content, MAP_LIMITS, LONGEST_SIDE)
    except NotAPicture:
        vtt = _parsed(content)
        if columns not in (None, ceil(vtt.resolution.map_size.x)):
            raise RuleError("That file has a grid of its own, so leave columns out.") from None
        return _from_vtt(vtt)
    width = columns or _guessed_columns(filename, *size)
    terrain = Terrain.blank(width, max(round(width * size[1] / size[0]), 1))
    guess = f"I took it to be {width} squares across. If it is not, import it again with columns."
    return ReadMap(terrain, _fitted(picture, terrain), Walls().packed(), [] if columns else [guess])


def _guessed_columns(filename: str, width: int, height: int) -> int:
    for across, down in (map(int, each) for each in _SIZE_IN_A_NAME.findall(filename)):
        if 0 < across <= MOST_SQUARES_A_SIDE and round(across * height / width) == down:
            return across
    for side in USUAL_SQUARES:
        if not (width % side or height % side) and 10 <= max(width, height) // side <= 60:
            return width // side
    return max(round(USUAL_LONGER_SIDE * width / max(width, height)), 1)


def _fitted(picture: "Image", terrain: Terrain, size: _Point | None = None) -> bytes:
    """A picture whose `size` is not in whole squares leaves the last of them part empty."""
    from PIL import Image

    side = min(LONGEST_SIDE // max(terrain.width, terrain.height), LARGEST_SQUARE)
    across, down = (size.x, size.y) if size else (terrain.width, terrain.height)
    whole = Image.new("RGB", (terrain.width * side, terrain.height * side))
    whole.paste(picture.resize((max(round(across * side), 1), max(round(down * side), 1))))
    return as_jpeg(whole)


def _parsed(content: bytes) -> _UniversalVtt:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise RuleError(
            "I can't read that as a picture (PNG, JPEG, WebP or GIF) or a Universal VTT file. "
            "It may be cut short."
        ) from None
    try:
        return _UniversalVtt.model_validate(data)
    except ValidationError as error:
        where = ".".join(map(str, error.errors(include_input=False)[0]["loc"])) or "resolution"
        raise RuleError(f"That is no Universal VTT file: {where} is missing or wrong.") from None


def _from_vtt(vtt: _UniversalVtt) -> ReadMap:
    size, origin = vtt.resolution.map_size, vtt.resolution.map_origin
    terrain = Terrain.blank(ceil(size.x), ceil(size.y))

    def segments(points: Iterable[_Point]) -> Iterator[Segment]:
        placed = (((each.x - origin.x) * UNIT, (each.y - origin.y) * UNIT) for each in points)
        return filter(None, (_clipped(start, end, terrain) for start, end in pairwise(placed)))

    lines = (vtt.line_of_sight or []) + (vtt.objects_line_of_sight or [])
    walls = [each for line in lines for each in segments(line)]
    doors = [(each, door.closed) for door in vtt.portals or () for each in segments(door.bounds)]
    terrain.open_doors = [number for number, (_, is_shut) in enumerate(doors) if not is_shut]
    packed = Walls(walls, [each for each, _ in doors]).packed()
    remarks = [f"Wall segments: {len(walls):,}. Doors: {len(doors):,}."]
    remarks += ["Its lights are left out."] * bool(vtt.lights)
    if not vtt.image:
        return ReadMap(terrain, b"", packed, [*remarks, "It has no picture."])
    try:
        content = b64decode(vtt.image.rpartition(",")[2].encode(errors="replace"))
        picture, _ = read_picture(content, MAP_LIMITS, LONGEST_SIDE)
    except (NotAPicture, binascii.Error):
        raise RuleError("The picture in that file is damaged. Export it again.") from None
    return ReadMap(terrain, _fitted(picture, terrain, size), packed, remarks)


def _clipped(
    start: tuple[float, float], end: tuple[float, float], terrain: Terrain
) -> Segment | None:
    """The part that is on the map. A cropped export keeps the walls of the rest."""
    first, last = 0.0, 1.0
    for at, to, squares in zip(start, end, (terrain.width, terrain.height), strict=True):
        if at != to:
            enters, leaves = sorted((-at / (to - at), (squares * UNIT - at) / (to - at)))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= at <= squares * UNIT:
            return None
    x1, y1, x2, y2 = (
        round(at + (to - at) * part)
        for part in (first, last)
        for at, to in zip(start, end, strict=True)
    )
    return (x1, y1, x2, y2) if first < last and (x1, y1) != (x2, y2) else None
