"""Maps for tests, drawn in text."""

import json
from base64 import b64encode

from rules.engine.encounter import tokens
from rules.engine.grid import terrain
from rules.engine.grid.battlemap import Battlemap
from rules.engine.grid.squares import Square, read_square
from tests.support.pictures import picture

MARKS = {
    "#": terrain.WALL,
    "+": terrain.SHUT_DOOR,
    "x": terrain.COVER,
    "^": terrain.HIGH,
    "'": terrain.RAISED,
    "~": terrain.SMOKE,
}


def sketch(*rows):
    """The map, and the square of each capital letter."""
    grid, people = Battlemap(terrain.Terrain.blank(len(rows[0]), len(rows))), {}
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            grid.terrain.mark(Square(x, y), MARKS.get(sign, 0))
            people |= {sign: Square(x, y)} if sign.isupper() else {}
    return grid, people


def lay_out(fight, *rows):
    """Each combatant stands on their initial."""
    fight.context.map, people = sketch(*rows)
    for actor in fight.context.actors.values():
        if actor.name[0] in people:
            tokens.place(fight.context, [actor], people[actor.name[0]])
    return fight


def mark(fight, what, *squares):
    for each in squares:
        fight.context.map.terrain.mark(read_square(each), what)


def vtt(walls=(), doors=(), size=(8, 4), origin=(0, 0), image=None, **more):
    """Walls are lists of points. A door is its two ends, and whether it is shut."""

    def point(at):
        return {"x": at[0] + origin[0], "y": at[1] + origin[1]}

    image = picture((size[0] * 20, size[1] * 20)) if image is None else image
    resolution = {"map_origin": point((0, 0)), "map_size": dict(zip("xy", size, strict=True))}
    return json.dumps(
        {
            "resolution": resolution | {"pixels_per_grid": 20},
            "line_of_sight": [list(map(point, each)) for each in walls],
            "portals": [{"bounds": [point(a), point(b)], "closed": shut} for a, b, shut in doors],
            "image": b64encode(image).decode(),
        }
        | more
    ).encode()


def two_rooms(**more):
    """Columns A to D and E to H, with a shut door between D2 and E2."""
    walls = [[(4, 0), (4, 1)], [(4, 2), (4, 4)]]
    return vtt(walls, [((4, 1), (4, 2), True)], origin=(3, 5), **more)
