"""What /map says beside its picture."""

from collections.abc import Sequence
from operator import attrgetter

from discord import ButtonStyle

from bot.pictures.battlemap import Drawing
from bot.ui.cards import Card, Tone, address, button
from bot.ui.text import counted, plain
from cogs.shared.tracker import Fight
from rules.core.errors import RuleError
from rules.core.names import find
from rules.engine.encounter.tokens import means_a_square, on_the_map, space_of
from rules.engine.encounter.walking import why_not_on_the_map
from rules.engine.grid.battlemap import Battlemap
from rules.engine.grid.sight import Sight, sight
from rules.engine.grid.squares import FEET_IN_A_SQUARE, Space
from rules.engine.grid.terrain import SEEN
from rules.engine.secrecy import Viewer

_SIGHT = {Sight.OPEN: "In the open", Sight.COVER: "In cover", Sight.BLOCKED: "Out of sight"}


def map_card(drawing: Drawing | None, fight: Fight | None, remarks: Sequence[str] = ()) -> Card:
    if not drawing:
        return Card("The map is gone. Fights here play without one.", private=True)
    view = drawing.view
    card = Card(title=f"The map: {view.window.width} by {view.window.height}", private=True)
    # For a screen reader, and for names that their initials do not tell apart.
    where = " · ".join(f"{each.label} {each.space.corner}" for each in view.tokens)
    card.body = "\n".join(map(plain, filter(None, (*remarks, where))))
    if not view.sees_all:
        return card
    card.tone = Tone.SECRET
    if not all(each & SEEN for each in view.marks):
        card.footer = "The party has not seen what is shaded."
    if not fight:
        card.controls = [button("Start a fight", address("setup", "combat start"))]
    elif len(on_the_map(fight.context)) < len(fight.context.actors):
        to = address("deploy", fight.row.id)
        card.controls = [button("Place everyone", to, ButtonStyle.primary)]
    return card


def measured(grid: Battlemap, fight: Fight | None, viewer: Viewer, start: str, end: str) -> str:
    (name, one), (other_name, other) = (_found(grid, fight, viewer, each) for each in (start, end))
    squares = one.distance_to(other)
    text = (
        f"{name} to {other_name}: {counted(squares, 'square')}, {squares * FEET_IN_A_SQUARE} feet."
    )
    # What stops a line could be something that the party has not seen.
    is_told = viewer.is_gm or not grid.terrain.has_fog
    if is_told and squares and grid.fits(one) and grid.fits(other):
        text += f" {_SIGHT[sight(grid, one, other)]}."
    return plain(text)


def _found(grid: Battlemap, fight: Fight | None, viewer: Viewer, typed: str) -> tuple[str, Space]:
    known = [e for e in fight.context.actors.values() if viewer.knows(e.who)] if fight else []
    if not fight or means_a_square(grid, typed, known):
        return str(square := grid.terrain.square(typed)), Space(square)
    actor = find(typed, known, "square or combatant", attrgetter("name"))
    if not (space := space_of(fight.context, actor)):
        raise RuleError(why_not_on_the_map(fight.context, actor))
    return actor.name, space
