"""The events that the journal keeps, each as the member who asks may see it."""

import asyncio
import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import ColumnElement, false, select
from sqlmodel import col

from bot.store.models import EventRow, JournalEntry
from bot.store.repositories.seats import is_cleared_at
from bot.store.transaction import Transaction
from rules.engine.events import GM, OWN, TABLE, Event, Sentence, as_json, from_json
from rules.engine.secrecy import THE_TABLE, Viewer, is_known, seen_by

# More than this many are read off the event loop.
FEW = 100


class Told(NamedTuple):
    """An event with its secrets taken out, and whom it was done for."""

    event: Event
    viewer: Viewer
    entry_id: int
    undone: bool
    is_in_fight: bool
    has_dice: bool


def rows_of(
    events: Iterable[Event], fight_id: str | None, is_private: bool, rolled: bool
) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for event in events:
        document = as_json(event)
        document.pop("audience", None)
        row: dict[str, object] = {
            "fight_id": fight_id,
            "audience": _audience(event, is_private),
            # There is no telling which of a command's sentences hold its dice.
            "has_dice": rolled if isinstance(event, Sentence) else event.has_dice,
            "document": to_json(document).decode(),
        }
        rows.append(row)
    return rows


def _audience(event: Event, is_private: bool) -> str:
    """Nobody but the GM hears what is kept from the table, unless it was their own change."""
    if event.audience != TABLE:
        return event.audience
    return OWN if is_private else TABLE if is_known(THE_TABLE, event) else GM


def event_from(audience: str, document: str) -> Event:
    return from_json(json.loads(document) | {"audience": audience})


class Events:
    """The `viewer` is the member who asks. Whether they were the GM at the time is checked here."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction

    def _as_gm(self, viewer: Viewer) -> ColumnElement[bool]:
        when = col(JournalEntry.interaction_id)
        return is_cleared_at(when, self._transaction.origin) if viewer.is_gm else false()

    def heard_by(self, viewer: Viewer) -> ColumnElement[bool]:
        """Leaves out the rows that the filter would drop, so that a page does not count them."""
        audience = col(EventRow.audience)
        is_own = (audience == OWN) & (col(JournalEntry.user_id) == self._transaction.origin.user_id)
        return audience.in_([TABLE, *viewer.audiences]) | is_own | self._as_gm(viewer)

    async def read(
        self, viewer: Viewer, which: ColumnElement[bool], last: int | None = None, skip: int = 0
    ) -> list[Told]:
        """In order. With `last`, only so many from the end, less the last `skip`."""
        query = (
            select(col(EventRow.audience), col(EventRow.document), col(EventRow.fight_id))
            .add_columns(col(JournalEntry.id), col(JournalEntry.undone), self._as_gm(viewer))
            .add_columns(col(EventRow.has_dice))
            .join_from(EventRow, JournalEntry)
            .where(which, self.heard_by(viewer))
            .order_by(col(EventRow.entry_id).desc(), col(EventRow.position).desc())
        )
        rows = (await self._transaction.rows.query(query.offset(skip).limit(last))).all()[::-1]
        return await asyncio.to_thread(_told, viewer, rows) if rows[FEW:] else _told(viewer, rows)


def _told(viewer: Viewer, rows: Sequence[Any]) -> list[Told]:
    # The query has left only those rows for OWN that are the member's to read.
    then = {as_gm: Viewer(as_gm, {OWN, *viewer.audiences}) for as_gm in (False, True)}
    return [
        Told(event, then[as_gm], entry_id, undone, bool(fight_id), has_dice)
        for audience, document, fight_id, entry_id, undone, as_gm, has_dice in rows
        for event in seen_by(then[as_gm], [event_from(audience, document)])
    ]
