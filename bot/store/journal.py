"""The journal: what each command changed, kept so that it can be taken back."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import event, inspect
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session
from sqlmodel import SQLModel, col, delete, insert, select, update
from sqlmodel.ext.asyncio.session import AsyncSession

from bot.store.models import Entry, Event, Image, Record
from bot.store.visit import Where
from rules.errors import RuleError


class AlreadyDone(RuleError):
    def __init__(self) -> None:
        super().__init__("That is already done. Discord sent it twice, and it counts once.")


class Journal:
    """Watches one transaction and notes each record as it was before its first change."""

    def __init__(self, session: AsyncSession) -> None:
        self._session = session
        self._images: dict[tuple[str, str], str | None] = {}
        event.listen(session.sync_session, "before_flush", self._note_changes)

    def _note_changes(self, session: Session, *_: object) -> None:
        changed = [row for row in session.dirty if session.is_modified(row)]
        for row in (*session.new, *changed, *session.deleted):
            if isinstance(row, Record):
                before = None if row in session.new else _as_it_was(row)
                self._images.setdefault((str(row.__tablename__), row.id), before)

    async def check_is_new(self, interaction_id: int) -> None:
        seen = select(Entry.id).where(Entry.interaction_id == interaction_id)
        if (await self._session.exec(seen)).first():
            raise AlreadyDone

    async def write(self, entry: Entry | None, events: list[Event]) -> None:
        session = self._session
        await session.flush()
        if entry is None:
            if self._images:
                raise RuntimeError("A command changed records without calling Table.record.")
            return
        entry.undoable = bool(self._images)
        session.add(entry)
        await session.flush()
        assert entry.id is not None
        for (kind, record_id), before in self._images.items():
            session.add(Image(entry_id=entry.id, kind=kind, record_id=record_id, before=before))
        for position, each in enumerate(events):
            each.entry_id, each.position = entry.id, position
            session.add(each)


def _as_it_was(row: Record) -> str:
    state: Any = inspect(row)
    histories = {column.key: column.history for column in state.attrs}
    return json.dumps({key: (each.non_added() or [None])[0] for key, each in histories.items()})


async def last_entry(session: AsyncSession, where: Where, as_gm: bool) -> Entry | None:
    """The latest change in a channel that still stands: the member's own, or anyone's."""
    mine = col(Entry.user_id) == where.user_id
    query = (
        select(Entry)
        .where(Entry.channel_id == where.channel_id, Entry.undoable, ~col(Entry.undone))
        .where(mine | ~col(Entry.personal) if as_gm else mine)
    )
    return (await session.exec(query.order_by(col(Entry.id).desc()).limit(1))).first()


async def images_of(session: AsyncSession, entry: Entry) -> Sequence[Image]:
    return (await session.exec(select(Image).where(Image.entry_id == entry.id))).all()


async def built_on(session: AsyncSession, entry: Entry, images: Sequence[Image]) -> Entry | None:
    """The latest standing change to any of the same records, if it came after the entry."""
    query = (
        select(Entry)
        .join(Image)
        .where(col(Image.record_id).in_([image.record_id for image in images]))
        .where(col(Image.entry_id) > entry.id, ~col(Entry.undone))
    )
    return (await session.exec(query.order_by(col(Entry.id).desc()).limit(1))).first()


async def restore(session: AsyncSession, entry: Entry, images: Sequence[Image]) -> None:
    """Put the records back. This goes round the ORM, so the undo is not itself journalled."""
    tables = SQLModel.metadata.sorted_tables
    pairs = [(table, image) for table in tables for image in images if image.kind == table.name]
    try:
        # Parents go in before their children, and come out after them.
        for table, image in pairs:
            if image.before is not None:
                row = json.loads(image.before)
                put = await session.exec(update(table).where(table.c.id == row["id"]).values(row))
                if not put.rowcount:
                    await session.exec(insert(table).values(row))
        for table, image in reversed(pairs):
            if image.before is None:
                await session.exec(delete(table).where(table.c.id == image.record_id))
    except IntegrityError:
        reason = "a later change depends on it, or has taken the same name or place"
        raise RuleError(f"That can't be undone: {reason}.") from None
    entry.undone = True
