"""A combatant's token. Each side has a shape of its own, as well as a colour."""

import io
from collections import Counter
from collections.abc import Sequence

from bot.pictures.canvas import Canvas, Point, can_write
from rules.engine.encounter.map_view import Token

# Its colour, its corners, how far they reach, and how it is turned.
STYLES = (
    ("#1f5fbf", 0, 0.46, 0),
    ("#b3261e", 4, 0.62, 0),
    ("#1d7a46", 6, 0.5, 0),
    ("#7a3fb0", 4, 0.58, 45),
    ("#8a5a00", 5, 0.53, 0),
)
DOWN, HIDDEN, TURN, SIGN, INK = "#6d7078", "#3b2a55", "#ffd21f", "#ffe9a8", "#111111"
MOST_SIGNS = 3


def short_names(labels: Sequence[str]) -> dict[str, str]:
    """Those that would be the same take a letter more."""
    counts = Counter(_short_name(each, 1) for each in labels)
    return {each: _short_name(each, 1 + (counts[_short_name(each, 1)] > 1)) for each in labels}


def _short_name(label: str, letters: int) -> str:
    """Lady Anarchy is LA, Mara is Ma, and Street Thug 2 is S2."""
    words = ["".join(filter(str.isalnum, each)) for each in label.split()]
    words = [each for each in words if each] or ["?"]
    if words[1:] and words[-1].isdecimal():
        short = "".join(each[0] for each in words[:-1][:letters]).upper() + words[-1][-2:]
    elif words[1:]:
        short = words[0][0].upper() + words[-1][:letters].capitalize()
    else:
        short = words[0][: 1 + letters].capitalize()
    return "".join(each if can_write(each) else "?" for each in short)


def draw_token(
    canvas: Canvas, token: Token, name: str, corner: Point, side: float, portrait: bytes | None
) -> None:
    def at(x: float, y: float) -> Point:
        return corner[0] + x * side, corner[1] + y * side

    colour, corners, reach, turn = STYLES[token.side if token.side < 2 else 2 + token.side % 3]
    colour = DOWN if token.is_down else HIDDEN if token.is_hidden else colour
    centre, radius, square = at(0.5, 0.5), reach * side, side / token.space.span
    if token.is_current:
        canvas.shape(centre, radius + square * 0.24, corners, INK, turn)
        canvas.shape(centre, radius + square * 0.18, corners, TURN, turn)
    canvas.shape(centre, radius, corners, "white", turn)
    canvas.shape(centre, radius - square / 20, corners, colour, turn)
    if portrait:
        from PIL import Image

        face = Image.open(io.BytesIO(portrait)).convert("L" if token.is_down else "RGB")
        canvas.paste(face, at(0.14, 0.14), at(0.86, 0.86), is_round=True)
    else:
        size = round(min(side, 2 * square) / 2)
        size = min(size, round(size * 0.74 * side / canvas.width_of(name, size, is_bold=True)))
        canvas.write(centre, name, size, "white", anchor="mm", is_bold=True)
    if token.is_down:
        canvas.line(at(0.08, 0.92), at(0.92, 0.08), INK, square / 11)
    signs = ["?"] * token.is_hidden
    signs += () if token.is_down else [each[0].upper() for each in token.signs]
    for place, sign in enumerate(signs[:MOST_SIGNS]):
        x, y = at(1, 1)
        spot = x - square * (0.12 + 0.38 * place), y - square * 0.08
        canvas.shape(spot, square * 0.22, 0, INK)
        canvas.shape(spot, square * 0.19, 0, SIGN)
        canvas.write(spot, sign, round(square * 0.3), INK, anchor="mm", is_bold=True)
