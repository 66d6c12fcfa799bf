"""The map as one reader may see it. The picture is drawn from this alone."""

from collections.abc import Collection
from typing import Any, NamedTuple

from rules.engine.actors import FOES, PARTY
from rules.engine.context import Context
from rules.engine.encounter.tokens import on_the_map
from rules.engine.encounter.walking import Walker
from rules.engine.grid.squares import Space, Square
from rules.engine.grid.terrain import SEEN, Terrain
from rules.engine.secrecy import Viewer

# In squares. More could not be read on a phone.
WIDEST_WINDOW = 20
NARROWEST_WINDOW, MARGIN = 12, 2
_SEEN_ONLY = bytes(marks if marks & SEEN else 0 for marks in range(256))
_ALL_SEEN = bytes(marks | SEEN for marks in range(256))


class Token(NamedTuple):
    id: str
    label: str
    space: Space
    # 0 for the party, 1 for the foes, and so on.
    side: int
    is_current: bool
    is_down: bool
    is_hidden: bool
    signs: tuple[str, ...]


class Window(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class MapView(NamedTuple):
    width: int
    marks: bytes
    open_doors: tuple[int, ...]
    # The GM is shown what the party has not seen, shaded.
    sees_all: bool
    window: Window
    tokens: tuple[Token, ...] = ()
    # For a move that is being planned.
    reach: tuple[Square, ...] = ()
    goal: Square | None = None


def view_of(terrain: Terrain, viewer: Viewer, tokens: tuple[Token, ...] = ()) -> MapView:
    """All of the map."""
    shown = _ALL_SEEN if not terrain.has_fog else None if viewer.is_gm else _SEEN_ONLY
    marks, whole = (
        bytes(terrain.marks.translate(shown)),
        Window(0, 0, terrain.width, terrain.height),
    )
    return MapView(terrain.width, marks, tuple(terrain.open_doors), viewer.is_gm, whole, tokens)


def tokens_for(context: Context[Any, Any], viewer: Viewer) -> tuple[Token, ...]:
    combat = context.encounter
    known = {each: space for each, space in on_the_map(context).items() if viewer.knows(each.who)}
    sides = list(dict.fromkeys([PARTY, FOES, *sorted(each.state.side for each in known)]))
    return tuple(
        Token(
            each.id,
            each.name,
            space,
            sides.index(each.state.side),
            each.id == combat.current,
            combat.has_fallen(context, each),
            each.state.hidden,
            tuple(combat.signs_of(each)),
        )
        for each, space in known.items()
    )


def close_up(view: MapView, around: Collection[Square] = ()) -> MapView:
    """The part that has the action: those squares, or else as many tokens as fit.

    Whoever's turn it is comes first, and then those who are nearest to them.
    """
    if not view.tokens:
        return view
    first = min(view.tokens, key=lambda each: (not each.is_current, each.side, each.is_down))
    others = sorted(view.tokens, key=lambda e: (e.is_down, first.space.distance_to(e.space)))
    held = list(around) or first.space.squares
    for token in others:
        wider = [*held, *token.space.squares]
        if all(max(each) - min(each) < WIDEST_WINDOW for each in zip(*wider, strict=True)):
            held = wider
    sizes = view.width, len(view.marks) // view.width
    (left, width), (top, height) = (
        _stretch(min(each), max(each), size)
        for each, size in zip(zip(*held, strict=True), sizes, strict=True)
    )
    return view._replace(window=Window(left, top, width, height))


def with_reach(view: MapView, walker: Walker, goal: Square | None) -> MapView:
    around = [*walker.space.squares, *walker.reach]
    return close_up(view, around)._replace(reach=tuple(walker.reach), goal=goal)


def _stretch(first: int, last: int, size: int) -> tuple[int, int]:
    """Its start and its length, along one side. A side that nearly fits is shown whole."""
    needed = last - first + 1
    length = min(max(min(needed + 2 * MARGIN, WIDEST_WINDOW), needed, NARROWEST_WINDOW), size)
    length = size if size <= min(length + MARGIN, WIDEST_WINDOW) else length
    return min(max(first - (length - needed) // 2, 0), size - length), length
