"""What a battlemap costs: drawing it, an attack's geometry, and holding the event loop."""

import asyncio
import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

from PIL import Image

from bot.background.jobs import MAPS
from bot.pictures.battlemap import Drawing, draw
from bot.pictures.uploads import as_jpeg
from rules.core.randomness import RandomDice
from rules.engine.encounter import tokens
from rules.engine.encounter.map_view import close_up, tokens_for, view_of
from rules.engine.encounter.walking import GO
from rules.engine.grid import generators
from rules.engine.grid.battlemap import Battlemap
from rules.engine.grid.lines import UNIT
from rules.engine.grid.sight import can_see
from rules.engine.grid.squares import Space, Square, rectangle
from rules.engine.grid.terrain import Terrain
from rules.engine.grid.walls import Walls
from rules.engine.secrecy import THE_TABLE
from rules.now.combat import positions
from tests.support.heroes import in_order

WIDTH, HEIGHT, TOKENS, SEGMENTS = 40, 30, 20, 2000
# In milliseconds.
REDRAW, GEOMETRY, ANY_COMMAND = 100, 5, 50


def cave(chance: random.Random) -> Walls:
    """A hundred crooked walls, of twenty short pieces each."""
    walls = []
    for _ in range(100):
        x, y = chance.randrange(WIDTH * UNIT), chance.randrange(HEIGHT * UNIT)
        for _ in range(SEGMENTS // 100):
            to = x + chance.randint(-40, 50), y + chance.randint(-40, 50)
            walls.append((x, y, *to))
            x, y = to
    return Walls(walls)


def fight_on(grid: Battlemap, chance: random.Random) -> Any:
    names = [f"Gunner {n}" for n in range(TOKENS)]
    fight = in_order(names[::2], **dict.fromkeys(names, "AGI 6, SPEED 6, Gear Rifle"))
    fight.context.map, whole = grid, rectangle(Square(0, 0), Square(WIDTH - 1, HEIGHT - 1))
    squares = chance.sample([each for each in whole if grid.fits(Space(each))], TOKENS)
    for name, square in zip(names, squares, strict=True):
        tokens.place(fight.context, [fight[name]], square)
    return fight


def cpu(work: Callable[[], object]) -> float:
    """The median of five, in milliseconds."""
    times = []
    for _ in range(5):
        start = time.thread_time()
        work()
        times.append(1000 * (time.thread_time() - start))
    return statistics.median(times)


def geometry(fight: Any) -> list[float]:
    """For every pair of foes: sight and then, if there is any, each position of a shot."""
    context, spaces = fight.context, tokens.on_the_map(fight.context)

    def work_out(one: Any, other: Any) -> object:
        is_seen = can_see(context.map, spaces[one], spaces[other])
        return is_seen and positions.of_a_shot(context, one, spaces[one], other, spaces[other])

    pairs = [(a, b) for a in spaces for b in spaces if a.state.side != b.state.side]
    return [cpu(lambda pair=pair: work_out(*pair)) for pair in pairs]


async def longest_hold(drawing: Drawing) -> float:
    """Of the loop's own CPU time, while the worker draws."""
    await MAPS.run(draw, drawing)
    task, longest = asyncio.ensure_future(MAPS.run(draw, drawing)), 0.0
    while not task.done():
        start = time.thread_time()
        await asyncio.sleep(0.001)
        longest = max(longest, 1000 * (time.thread_time() - start))
    return longest


def main() -> bool:
    chance, street = random.Random(1), Terrain.blank(WIDTH, HEIGHT)
    generators.generate(street, "warehouse", RandomDice(chance.randbytes))
    plain = fight_on(Battlemap(street), chance)
    caves = fight_on(Battlemap(Terrain.blank(WIDTH, HEIGHT), cave(chance)), chance)
    photo = as_jpeg(Image.effect_noise((WIDTH * 60, HEIGHT * 60), 20).convert("RGB"))
    figures = []
    for name, fight, more in (
        ("generated", plain, ()),
        ("imported", caves, (photo, caves.context.map.walls.packed())),
    ):
        view = view_of(fight.context.map.terrain, THE_TABLE, tokens_for(fight.context, THE_TABLE))
        for part, shown in (("whole", view), ("tracker", close_up(view))):
            drawing = Drawing(shown, *more)
            figures.append((f"Redraw, {name}, {part}", cpu(lambda d=drawing: draw(d)), REDRAW))
    times = geometry(caves)
    picks = caves.actions("Gunner 0")[GO].picks
    figures += [
        ("Loop held by a redraw", asyncio.run(longest_hold(drawing)), GEOMETRY),
        ("An attack's geometry, median", statistics.median(times), GEOMETRY),
        ("An attack's geometry, worst", max(times), GEOMETRY),
        ("The menu of a move", cpu(lambda: picks({})), ANY_COMMAND),
    ]
    for name, figure, limit in figures:
        print(f"{name:32}{figure:7.1f} ms of {limit}")
    return all(figure <= limit for _, figure, limit in figures)


if __name__ == "__main__":
    sys.exit(not main())
