"""Putting the map on a card. It is gathered while the table is open, and drawn afterwards."""

import pickle
from hashlib import sha256

from cachetools import LRUCache

from bot.background.jobs import MAPS
from bot.pictures.battlemap import Drawing, draw
from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card
from cogs.shared.tracker import Fight
from rules.engine.encounter.map_view import close_up, tokens_for, view_of
from rules.engine.secrecy import Viewer

# Most changes to a fight move nobody.
_DRAWN: LRUCache[bytes, tuple[str, bytes]] = LRUCache(4 * 10**6, lambda each: len(each[1]))


async def drawing_of(
    table: UnitOfWork, fight: Fight | None, viewer: Viewer, is_whole: bool = False
) -> Drawing | None:
    """None if the channel has no map."""
    if not (grid := await table.maps.find()):
        return None
    tokens = tokens_for(fight.context, viewer) if fight else ()
    view, source = view_of(grid.terrain, viewer, tokens), await table.maps.source()
    stored = (each.id for each in tokens if fight and each.id in fight.owners)
    portraits = await table.portraits.of_all(stored)
    view = view if is_whole else close_up(view)
    return Drawing(view, source.picture, source.packed_walls, portraits)


async def with_map(card: Card, drawing: Drawing | None) -> Card:
    if not drawing:
        return card
    key = sha256(repr(drawing.view).encode() + pickle.dumps(drawing[1:])).digest()
    if not (file := _DRAWN.get(key)):
        file = await MAPS.run(draw, drawing)
        if len(file[1]) < _DRAWN.maxsize:
            _DRAWN[key] = file
    card.files = dict([file])
    return card
