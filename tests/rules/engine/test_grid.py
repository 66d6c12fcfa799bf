"""The map's geometry, against a slow version that tries every wall with exact fractions."""

import random
from fractions import Fraction
from itertools import product

import pytest

from rules.core.errors import RuleError
from rules.core.randomness import RandomDice
from rules.engine.grid import generators
from rules.engine.grid.battlemap import Battlemap
from rules.engine.grid.drawing import squares_in
from rules.engine.grid.lines import UNIT, centre_of, corners_of
from rules.engine.grid.paths import path_to, routes_from
from rules.engine.grid.sight import Sight, can_see, in_view, sight
from rules.engine.grid.squares import Space, Square, read_square, rectangle
from rules.engine.grid.terrain import COVER, DOOR, WALL, Terrain
from rules.engine.grid.walls import Walls
from tests.support.maps import sketch

SIDE = 7
EVERYWHERE = list(rectangle(Square(0, 0), Square(SIDE - 1, SIDE - 1)))


def random_map(seed):
    """Thin walls often end on a square's corner or centre, where mistakes are likeliest."""
    chance, terrain = random.Random(seed), Terrain.blank(SIDE, SIDE)
    for square in chance.sample(EVERYWHERE, chance.randint(0, 10)):
        terrain.mark(square, WALL)
    step = chance.choice([UNIT, UNIT // 2, 1])
    walls = [tuple(chance.randrange(0, SIDE * UNIT + 1, step) for _ in "xyxy") for _ in range(3)]
    return Battlemap(terrain, Walls([e for e in walls[: seed % 4] if e[:2] != e[2:]]))


def lies_on(point, start, end):
    is_in_line = (end[0] - start[0]) * (point[1] - start[1]) == (end[1] - start[1]) * (
        point[0] - start[0]
    )
    return is_in_line and min(start, end) <= point <= max(start, end)


def touch(a, b, c, d):
    if any(lies_on(*each) for each in ((a, c, d), (b, c, d), (c, a, b), (d, a, b))):
        return True
    slant = (b[0] - a[0]) * (d[1] - c[1]) - (b[1] - a[1]) * (d[0] - c[0])
    if not slant:
        return False
    along = Fraction((c[0] - a[0]) * (d[1] - c[1]) - (c[1] - a[1]) * (d[0] - c[0]), slant)
    other = Fraction((c[0] - a[0]) * (b[1] - a[1]) - (c[1] - a[1]) * (b[0] - a[0]), slant)
    return 0 <= along <= 1 and 0 <= other <= 1


def enters(start, end, square):
    first, last = Fraction(0), Fraction(1)
    for at, to, side in zip(start, end, square, strict=True):
        if at != to:
            low, high = sorted(Fraction(n * UNIT - at, to - at) for n in (side, side + 1))
            first, last = max(first, low), min(last, high)
        elif not side * UNIT < at < (side + 1) * UNIT:
            return False
    return first < last


def slowly_clear(grid, start, end):
    solid = [each for each in EVERYWHERE if grid.terrain.at(each) & WALL]
    pinches = [
        (max(a.x, b.x) * UNIT, max(a.y, b.y) * UNIT)
        for a, b in product(solid, solid)
        if abs(a.x - b.x) == abs(a.y - b.y) == 1
    ]
    return not (
        any(enters(start, end, each) for each in solid)
        or any(lies_on(each, start, end) for each in pinches)
        or any(touch(start, end, each[:2], each[2:]) for each in grid.walls.walls)
    )


def slow_sight(grid, one, other):
    def corners(space):
        return [e for e in corners_of(space) if slowly_clear(grid, centre_of(*space), e)]

    mine, theirs = ([centre_of(*each), *corners(each)] for each in (one, other))
    if not any(slowly_clear(grid, *line) for line in product(mine, theirs)):
        return Sight.BLOCKED
    is_open = all(slowly_clear(grid, mine[0], each) for each in theirs[1:])
    return Sight.OPEN if is_open else Sight.COVER


def pairs(grid, seed, count, spans=(1,)):
    chance = random.Random(seed)
    spaces = [s for e in EVERYWHERE if grid.fits(s := Space(e, chance.choice(spans)))]
    return [chance.sample(spaces, 2) for _ in range(count)]


def test_sight_agrees_with_the_slow_version():
    found = set()
    for seed in range(60):
        grid = random_map(seed)
        for one, other in pairs(grid, seed, 8):
            found.add(seen := sight(grid, one, other))
            assert seen == slow_sight(grid, one, other), (seed, one, other)
    assert found == set(Sight)


def test_sight_is_the_same_both_ways_for_any_size():
    for seed in range(150):
        grid = random_map(seed)
        for one, other in pairs(grid, seed, 20, spans=(1, 1, 2, 3)):
            assert can_see(grid, one, other) == can_see(grid, other, one), (seed, one, other)


def test_routes_are_the_shortest_that_the_slow_version_finds():
    for seed in range(20):
        grid = random_map(seed)

        def is_clear(a, b, grid=grid):
            return slowly_clear(grid, centre_of(a), centre_of(b))

        def joins(a, b):
            sides = {Square(a.x, b.y), Square(b.x, a.y)} - {a, b}
            return is_clear(a, b) or any(is_clear(a, e) and is_clear(e, b) for e in sides)

        steps = [(a, b) for a in EVERYWHERE for b in a.neighbours() if b in EVERYWHERE]
        steps = [each for each in steps if joins(*each)]
        start = pairs(grid, seed, 1)[0][0]
        best = {start.corner: 0}
        for _, (a, b) in product(EVERYWHERE, steps):
            if a in best:
                best[b] = min(best.get(b, 99), best[a] + 1)
        routes = routes_from(grid, start, 99, lambda _: True)
        assert {square: each.squares for square, each in routes.items()} == best, seed
        assert all(len(path_to(routes, each)) == best[each] for each in best)


def seen_from(grid, square):
    return set().union(*in_view(grid, square))


def test_nothing_is_in_view_that_could_not_be_walked_to():
    for seed in range(200):
        grid = random_map(seed)
        start = pairs(grid, seed, 1)[0][0]
        # A thin wall can end in a gap that lets light through, and nobody.
        if not grid.walls.walls:
            open_ground = {e for e in seen_from(grid, start.corner) if not grid.terrain.at(e)}
            assert open_ground <= routes_from(grid, start, 99, lambda _: True).keys(), seed


@pytest.mark.parametrize("x", [3 * UNIT, 3 * UNIT + 40, 3 * UNIT - 40])
def test_a_thin_wall_hides_all_that_is_behind_it(x):
    grid = Battlemap(Terrain.blank(SIDE, SIDE), Walls([(x, 0, x, SIDE * UNIT)]))
    for eye in (each for each in EVERYWHERE if each.x < 3):
        assert seen_from(grid, eye) == {each for each in EVERYWHERE if each.x < 3}


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["A....B"], Sight.OPEN),
        (["A...xB"], Sight.COVER),
        (["Ax...B"], Sight.OPEN),
        (["A..x.B"], Sight.OPEN),
        (["AxB"], Sight.COVER),
        (["A..#.B"], Sight.BLOCKED),
        (["A..+.B"], Sight.BLOCKED),
        (["######", "A....B", "######"], Sight.OPEN),
        (["A.....", "......", "...#B."], Sight.COVER),
        (["A#", "#B"], Sight.BLOCKED),
        (["A..", "..x", ".xB"], Sight.OPEN),
    ],
)
def test_open_cover_and_blocked(rows, expected):
    grid, at = sketch(*rows)
    assert sight(grid, Space(at["A"]), Space(at["B"])) is expected


def test_a_large_creature_does_not_pass_a_narrow_gap():
    grid, at = sketch("A.#..", ".....", "..#..")
    assert max(e.x for e in routes_from(grid, Space(at["A"], 2), 9, lambda _: True)) == 0
    assert max(e.x for e in routes_from(grid, Space(at["A"]), 9, lambda _: True)) == 4


def test_names_of_squares():
    named = {"A1": (0, 0), "z10": (25, 9), "AA1": (26, 0), "ＣＶ 100": (99, 99)}
    assert {name: read_square(name) for name in named} == named
    assert all(read_square(str(Square(x, 4))) == (x, 4) for x in range(100))
    found = squares_in(Terrain.blank(9, 9), "c3 – B2, F1 G1; I8 to I9, B2")
    assert " ".join(map(str, found)) == "F1 G1 B2 C2 B3 C3 I8 I9"


@pytest.mark.parametrize("text", ["", "3C", "A0", "J1", "A1-", "A1-B2-C3", "A1, wall", "A1-A10"])
def test_a_slip_in_a_list_of_squares_is_refused(text):
    with pytest.raises(RuleError):
        squares_in(Terrain.blank(9, 9), text)


@pytest.mark.parametrize("kind", generators.KINDS)
def test_a_generated_map_has_cover_and_no_part_is_shut_off(kind):
    for seed, (width, height) in enumerate([(8, 8), (9, 30), (16, 12), (30, 9), (21, 17)] * 6):
        terrain = Terrain.blank(width, height)
        generators.generate(terrain, kind, RandomDice(random.Random(seed).randbytes))
        assert any(each & COVER for each in terrain.marks), seed
        terrain.marks = bytearray(each & ~DOOR for each in terrain.marks)
        whole = rectangle(Square(0, 0), Square(width - 1, height - 1))
        floor = [each for each in whole if not terrain.at(each) & WALL]
        reached = routes_from(Battlemap(terrain), Space(floor[0]), 999, lambda _: True)
        assert reached.keys() == set(floor), seed
