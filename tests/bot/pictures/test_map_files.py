import io
import json

import pytest
from PIL import Image

from bot.pictures.map_files import read_map
from rules.core.errors import RuleError
from rules.engine.grid.lines import UNIT
from rules.engine.grid.walls import unpacked
from tests.support.maps import two_rooms, vtt
from tests.support.pictures import picture


def walls_of(content):
    walls, doors = unpacked(read_map(content, "map.dd2vtt", None).walls)
    return [[tuple(n / UNIT for n in each) for each in kind] for kind in (walls, doors)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_origin_is_taken_off(encoding):
    content = two_rooms().decode().encode(encoding)
    assert walls_of(content) == [[(4, 0, 4, 1), (4, 2, 4, 4)], [(4, 1, 4, 2)]]


def test_walls_outside_a_cropped_export_are_cut_off():
    walls = [[(-50, 1), (50, 1)], [(20, 20), (30, 30)], [(-1, -1), (9, 9)], [(2, 2), (2, 2)]]
    assert walls_of(vtt(walls))[0] == [(0, 1, 8, 1), (0, 0, 4, 4)]


def test_an_open_door_stays_open():
    doors = [((1, 0), (1, 1), True), ((2, 0), (2, 1), False)]
    assert read_map(vtt(doors=doors), "", None).terrain.open_doors == [1]


@pytest.mark.parametrize(
    ("name", "size", "columns", "squares"),
    [
        ("cave.png", (700, 420), 20, (20, 12)),
        ("cave.png", (1400, 840), None, (10, 6)),
        ("cave [15x9].png", (1400, 840), None, (15, 9)),
        ("cave 1920x1080.png", (481, 962), None, (12, 24)),
    ],
)
def test_the_grid_over_a_picture(name, size, columns, squares):
    read = read_map(picture(size), name, columns)
    assert (read.terrain.width, read.terrain.height) == squares
    stored = Image.open(io.BytesIO(read.picture))
    assert (stored.format, stored.width * squares[1]) == ("JPEG", stored.height * squares[0])
    assert bool(read.remarks) == (columns is None)


def _vast():
    file = io.BytesIO()
    Image.new("1", (8000, 7000)).save(file, "PNG")
    return file.getvalue()


def _cave(count):
    return [[(n % 200 / 2, n // 210 + n % 2 / 2) for n in range(count + 1)]]


BAD = {
    "empty": (lambda: b"", "can't read"),
    "cut short": (lambda: two_rooms()[:-40], "can't read"),
    "cut picture": (lambda: picture()[:90], "can't read"),
    "nested": (lambda: b"[" * 100_000, "can't read"),
    "other json": (lambda: b"[1]", "resolution"),
    "no number": (lambda: vtt([[(float("nan"), 1), (2, 2)]]), "line_of_sight.0.0.x"),
    "one end": (lambda: json.dumps(json.loads(vtt()) | {"portals": [{}]}).encode(), "portals.0"),
    "bad picture": (lambda: vtt(image=b"nonsense"), "damaged"),
    "too wide": (lambda: vtt(size=(101, 4)), "100 by 100"),
    "no size": (lambda: vtt(size=(0, 4), image=b""), "0 by 4"),
    "many walls": (lambda: vtt(_cave(20_500), size=(100, 100), image=b""), "20,000"),
    "dense": (lambda: vtt([[(1.2, 1.2), (1.8, 1.8)]] * 301), "300"),
    "many pixels": (_vast, "50 megapixels"),
    "many bytes": (lambda: bytes(25 * 2**20 + 1), "25 MB"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_refused_with_its_cause(case):
    make, cause = BAD[case]
    with pytest.raises(RuleError, match=cause):
        read_map(make(), "map", None)
