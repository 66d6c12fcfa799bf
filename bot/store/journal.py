"""The journal: what each command changed, kept so that it can be taken back."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import col

from bot.store.db.statements import Change, Columns, Statement
from bot.store.models import (
    RECORDS,
    BeforeImage,
    Character,
    CombatRow,
    DocumentRecord,
    DraftRow,
    EventRow,
    JournalEntry,
    MapRow,
    Record,
    TimeCombatRow,
)
from bot.store.patches import patch_from, patched
from bot.store.rows import Rows
from bot.store.transaction import Origin
from rules.core.errors import RuleError

# Other documents hold members' ids, which an erasure has to be able to search for.
PATCHED: tuple[type[DocumentRecord], ...] = Character, CombatRow, TimeCombatRow, MapRow
SHORTEST_PATCHED = 200

_INTERACTION = col(JournalEntry.interaction_id)
_ENTRY_ID = select(col(JournalEntry.id)).where(bindparam("of") == _INTERACTION).scalar_subquery()
_ENTRY = insert(JournalEntry)
_IMAGE, _EVENT = (insert(each).values(entry_id=_ENTRY_ID) for each in (BeforeImage, EventRow))


class AlreadyDone(RuleError):
    def __init__(self) -> None:
        super().__init__("That is already done. It was sent twice, and counts once.")


class Image(NamedTuple):
    kind: type[Record]
    record_id: str
    # None if the entry made the record.
    before: Columns | None


async def is_repeat(rows: Rows, origin: Origin) -> bool:
    """Whether the journal has this interaction, or this use of a control that works once."""
    same = col(JournalEntry.interaction_id) == origin.interaction_id
    if origin.control:
        same |= (col(JournalEntry.control) == origin.control) & ~col(JournalEntry.undone)
    return bool((await rows.query(select(select(_INTERACTION).where(same).exists()))).scalar())


def appends_for(
    entry: Columns | None, changes: Iterable[Change], events: Iterable[Columns]
) -> list[Statement]:
    records = [each for each in changes if issubclass(each.kind, Record)]
    if entry is None:
        if records:
            raise RuntimeError("A command changed records without calling UnitOfWork.record.")
        return []
    if not entry["personal"]:
        records = [each for each in records if each.kind is not DraftRow]
    of = {"of": entry["interaction_id"]}
    return [
        Statement(_ENTRY, [{**entry, "undoable": bool(records)}]),
        Statement(_IMAGE, [of | _image_of(each) for each in records]),
        Statement(_EVENT, [{**of, **each, "position": at} for at, each in enumerate(events)]),
    ]


def _image_of(change: Change) -> dict[str, Any]:
    kind, key, before, after = change
    patch = None
    if kind in PATCHED and before and after and len(after["document"]) >= SHORTEST_PATCHED:
        patch = patch_from(after["document"], before["document"])
        before = {name: value for name, value in before.items() if name not in ("id", "document")}
    text = before and to_json(before).decode()
    return {"kind": kind.__tablename__, "record_id": key, "before": text, "patch": patch}


async def images_of(rows: Rows, entry: JournalEntry) -> list[Image] | None:
    """None if an erasure has taken a later image that one of them builds on."""
    image = BeforeImage
    with_patch = select(col(image.record_id)).where(
        col(image.entry_id) == entry.id, col(image.patch).is_not(None)
    )
    later = col(image.record_id).in_(with_patch) & (col(image.entry_id) > entry.id)
    query = select(image).where((col(image.entry_id) == entry.id) | later)
    stored = (await rows.query(query.order_by(col(image.entry_id).desc()))).all()
    ids: dict[str, set[str]] = defaultdict(set)
    for each in stored:
        if each.patch:
            ids[each.kind].add(each.record_id)
    documents: dict[str, str | None] = {}
    for kind in PATCHED:
        if keys := ids[str(kind.__tablename__)]:
            current = select(col(kind.id), col(kind.document)).where(col(kind.id).in_(keys))
            documents.update((await rows.query(current)).all())
    return await asyncio.to_thread(_rebuilt, stored, documents, entry.id)


def _rebuilt(
    stored: Iterable[Any], documents: dict[str, str | None], entry_id: int | None
) -> list[Image] | None:
    """Works back from the documents as they are now, through the images from the latest."""
    images = []
    for each in stored:
        key, before = each.record_id, each.before and json.loads(each.before)
        if each.patch:
            after = documents.get(key)
            before |= {"id": key, "document": after and patched(after, each.patch)}
        documents[key] = before and before.get("document")
        if each.entry_id == entry_id:
            if each.patch and documents[key] is None:
                return None
            images.append(Image(RECORDS[each.kind], key, before))
    return images


async def seal(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    """Drop some images, and with them the undoing of the entries that they belong to."""
    sealed = col(JournalEntry.id).in_(select(col(BeforeImage.entry_id)).where(which))
    await connection.execute(update(JournalEntry).where(sealed).values(undoable=False, sealed=True))
    await connection.execute(delete(BeforeImage).where(which))
