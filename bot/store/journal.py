"""The journal: what each command changed, kept so that it can be taken back."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, event, inspect
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session
from sqlmodel import SQLModel, col, delete, insert, select, update
from sqlmodel.ext.asyncio.session import AsyncSession

from bot.store.models import Entry, Event, Image, Record
from bot.store.visit import Where
from rules.errors import RuleError

_ENTRY, _IMAGE, _EVENT = insert(Entry).returning(col(Entry.id)), insert(Image), insert(Event)


class Original(NamedTuple):
    row: Record
    # Its columns as they were, or None if it is new.
    before: dict[str, Any] | None


class AlreadyDone(RuleError):
    def __init__(self) -> None:
        super().__init__("That is already done. Discord sent it twice, and it counts once.")


class Journal:
    """Watches one transaction and notes each record as it was before its first change."""

    def __init__(self, session: AsyncSession) -> None:
        self._session = session
        self._originals: dict[tuple[str, str], Original] = {}
        session.info[Journal] = self._originals

    def originals(self, kind: type[Record] | tuple[type[Record], ...]) -> list[Original]:
        return [each for each in self._originals.values() if isinstance(each.row, kind)]

    async def write(self, entry: Mapping[str, object] | None, events: list[Event]) -> None:
        # One visit to SQLAlchemy's own side costs less than one for each statement.
        await self._session.run_sync(self._write, entry, events)

    def _write(
        self, session: Session, entry: Mapping[str, object] | None, events: list[Event]
    ) -> None:
        session.flush()
        if entry is None:
            if self._originals:
                raise RuntimeError("A command changed records without calling Table.record.")
            return
        # Plain inserts cost a third of what the ORM's do.
        connection = session.connection()
        written = connection.execute(_ENTRY, {**entry, "undoable": bool(self._originals)})
        entry_id = written.scalar_one()
        images = [
            {
                "entry_id": entry_id,
                "kind": kind,
                "record_id": key,
                "before": before and json.dumps(before),
            }
            for (kind, key), (_, before) in self._originals.items()
        ]
        lines = [
            each.model_dump() | {"entry_id": entry_id, "position": position}
            for position, each in enumerate(events)
        ]
        for statement, rows in ((_IMAGE, images), (_EVENT, lines)):
            if rows:
                connection.execute(statement, rows)


@event.listens_for(Session, "before_flush")
def _note_changes(session: Session, *_: object) -> None:
    if (originals := session.info.get(Journal)) is None:
        return
    new = session.new
    changed = [row for row in session.dirty if session.is_modified(row)]
    for row in (*new, *changed, *session.deleted):
        if isinstance(row, Record):
            before = None if row in new else _as_it_was(row)
            originals.setdefault((str(row.__tablename__), row.id), Original(row, before))


def _as_it_was(row: Record) -> dict[str, Any]:
    state: Any = inspect(row)
    return {each.key: (each.history.non_added() or [None])[0] for each in state.attrs}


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


async def seal(session: AsyncSession, which: ColumnElement[bool]) -> None:
    """Drop some images, and with them the undoing of the entries that they belong to."""
    sealed = col(Entry.id).in_(select(Image.entry_id).where(which))
    await session.exec(update(Entry).where(sealed).values(undoable=False))
    await session.exec(delete(Image).where(which))
