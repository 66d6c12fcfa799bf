"""A picture of the fight: a row for each turn, with the Sweeps going down and time going across.

Seconds and centuries can be in one fight, so the gap between two moments is drawn by its logarithm.
Every mark has a number and a shape, so nothing rests on colour.
"""

from itertools import accumulate, groupby, pairwise
from math import log10
from typing import NamedTuple

from bot.pictures.canvas import Canvas, Point, can_write
from rules.narcissist.character.calendar import write_duration, write_moment
from rules.narcissist.time_combat.paths import Track
from rules.narcissist.time_combat.state import Leg
from rules.narcissist.time_combat.stratagems import STRATAGEMS, attacks, meetings, searches

PAPER, BAND, INK, FAINT, FRAG = "#23252b", "#343741", "#f2f2f4", "#b8bac2", "#ff7a7e"
COLOURS = ("#56b4e9", "#e69f00", "#2fd0a0", "#f0e442", "#e08fbd", "#a99bff", "#ffffff", "#b5d66b")
# At half size, as a phone shows it, the smallest text is 11 pixels high.
WIDTH, MARGIN, LEFT, RIGHT = 720, 20, 290, 660
HEAD, SWEEP, ROW, FOOT, LARGE, SMALL = 56, 40, 66, 110, 26, 22
ROWS_IN_A_PICTURE, MOST_PICTURES = 16, 4


class Shape(NamedTuple):
    meaning: str
    radius: int
    sides: int
    turn: int = 0


ATTACK, SEARCH = Shape("Attack", 22, 4, 45), Shape("Search", 17, 0)
MEETING, OTHER = Shape("Meeting", 20, 6), Shape("Other", 21, 4)
SHAPES = {
    **{name: ATTACK for name, each in STRATAGEMS.items() if each.rolls_frag},
    **{each.name: ATTACK for each in (attacks.PHYSICAL_ATTACK, meetings.ISOLATE)},
    **{each.name: SEARCH for each in (searches.ORACLE, searches.FRUNE, searches.MEASURE)},
    **{each.name: MEETING for each in (meetings.RENDEZVOUS, meetings.LA_REVE)},
}


class Row(NamedTuple):
    number: int
    track: Track
    leg: Leg

    @property
    def colour(self) -> str:
        return COLOURS[(self.number - 1) % len(COLOURS)]


def places(moments: list[int]) -> dict[int, float]:
    """Pixels from the left for each moment."""
    moments = sorted(set(moments))
    gaps = [1 + log10(later - earlier) for earlier, later in pairwise(moments)]
    if not gaps:
        return {moments[0]: (LEFT + RIGHT) / 2}
    along = accumulate(gaps, initial=0.0)
    return {at: LEFT + x * (RIGHT - LEFT) / sum(gaps) for at, x in zip(moments, along, strict=True)}


def rows_of(tracks: list[Track]) -> list[Row]:
    rows = [Row(n, track, leg) for n, track in enumerate(tracks, 1) for leg in track.legs]
    return sorted(rows, key=lambda row: (row.leg.sweep, row.track.glimpsed, row.leg.order))


def draw(tracks: list[Track]) -> list[bytes]:
    """A long fight takes several pictures, and a very long one shows only its latest turns."""
    rows = rows_of(tracks)[-ROWS_IN_A_PICTURE * MOST_PICTURES :]
    starts = range(0, len(rows), ROWS_IN_A_PICTURE)
    return [_draw_rows(rows[at : at + ROWS_IN_A_PICTURE]) for at in starts]


def _draw_rows(rows: list[Row]) -> bytes:
    sweeps = {sweep: list(those) for sweep, those in groupby(rows, lambda row: row.leg.sweep)}
    canvas = Canvas(WIDTH, HEAD + len(sweeps) * SWEEP + len(rows) * ROW + FOOT, PAPER)
    x = places([moment for row in rows for moment in (row.leg.at, row.leg.until)])
    canvas.write((MARGIN, HEAD / 2), "Time Combat", LARGE, INK, is_bold=True)
    canvas.write((LEFT - 20, HEAD / 2), "‹ Down (earlier)", SMALL, FAINT)
    canvas.write((WIDTH - MARGIN, HEAD / 2), "Up (later) ›", SMALL, FAINT, anchor="rm")
    top, placed = HEAD, []
    for sweep, those in sweeps.items():
        canvas.box((0, top + 3), (WIDTH, top + SWEEP - 3), BAND)
        title = f"Sweep {sweep}" if sweep else "Start"
        canvas.write((MARGIN, top + SWEEP / 2), title, SMALL, INK, is_bold=True)
        placed += [(row, top + SWEEP + (at + 0.36) * ROW) for at, row in enumerate(those)]
        top += SWEEP + len(those) * ROW
    ends: dict[int, Point] = {}
    for row, y in placed:
        if row.number in ends and not row.track.glimpsed:
            canvas.line(ends[row.number], (x[row.leg.at], y), row.colour, 2)
        ends[row.number] = x[row.leg.until], y
    for row, y in placed:
        _draw_turn(canvas, row, x[row.leg.at], x[row.leg.until], y)
    _draw_legend(canvas, top)
    return canvas.as_png()


def _draw_turn(canvas: Canvas, row: Row, start: float, end: float, y: float) -> None:
    leg, name, room = row.leg, row.track.name, LEFT - MARGIN - 30
    label = f"{row.number} {name}" if can_write(name) else f"Number {row.number}"
    deed = "was seen" if row.track.glimpsed else leg.stratagem or "takes Frag" * bool(leg.frag)
    deed *= can_write(deed)
    canvas.write((MARGIN, y - 4), label, LARGE, row.colour, is_bold=True, room=room)
    canvas.write((MARGIN, y + 24), deed, SMALL, INK, room=room)
    canvas.line((start, y), (end, y), row.colour, 9)
    shape = SHAPES.get(leg.stratagem, OTHER)
    canvas.shape((start, y), shape.radius, shape.sides, row.colour, shape.turn)
    if row.track.glimpsed:
        canvas.shape((start, y), shape.radius - 4, shape.sides, PAPER, shape.turn)
    ink = INK if row.track.glimpsed else PAPER
    canvas.write((start, y), str(row.number), SMALL - 2, ink, anchor="mm", is_bold=True)
    stayed = write_duration(leg.until - leg.at, "y").split()[0]
    when = write_moment(leg.at) + f", {stayed}" * (leg.until > leg.at)
    middle = min(max(start, LEFT + 100), WIDTH - MARGIN - 115)
    canvas.write((middle, y + 30), when, SMALL, FAINT, anchor="mm", halo=PAPER)
    if leg.frag:
        # On whichever side of the turn has the more room.
        at = end + 44 if RIGHT - end > start - LEFT else start - 74
        _draw_frag(canvas, (min(max(at, LEFT - 34), WIDTH - 50), y - 2), f"+{leg.frag}")


def _draw_frag(canvas: Canvas, at: Point, text: str) -> None:
    x, y = at
    for side in (-9, 9):
        canvas.line((x - 9, y - side), (x + 9, y + side), FRAG, 4)
    canvas.write((x + 15, y), text, SMALL, FRAG, is_bold=True, halo=PAPER)


def _draw_legend(canvas: Canvas, top: float) -> None:
    canvas.box((0, top + 6), (WIDTH, top + FOOT), BAND)
    for at, shape in enumerate((ATTACK, SEARCH, MEETING, OTHER)):
        x = MARGIN + 14 + at * 175
        canvas.shape((x, top + 36), shape.radius * 0.7, shape.sides, FAINT, shape.turn)
        canvas.write((x + 24, top + 36), shape.meaning, SMALL, INK)
    y = top + 80
    for x, width, meaning in ((MARGIN, 2, "A span"), (MARGIN + 175, 9, "Time spent")):
        canvas.line((x, y), (x + 28, y), FAINT, width)
        canvas.write((x + 38, y), meaning, SMALL, INK)
    _draw_frag(canvas, (MARGIN + 14 + 350, y), "  Frag taken")
