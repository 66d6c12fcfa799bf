"""What is stored about a member or a server, to count or to hand over.

Neither gets a secret this way: not a member their blind rolls, nor a manager the GM's.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, RowMapping, func, select, true
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import SQLModel, col

from bot.store import models as m
from bot.store.repositories.events import event_from
from bot.store.repositories.roll_history import Visibility
from rules.engine.encounter.map_view import view_of
from rules.engine.events import OWN, TABLE, as_json
from rules.engine.grid.terrain import Terrain
from rules.engine.secrecy import THE_TABLE, Viewer, seen_by
from rules.registry import sheet_from

ROWS_AT_ONCE = 2000

Row = dict[str, Any]


class Subject(NamedTuple):
    """A member on one server, a member everywhere, or a whole server."""

    user_id: int | None
    guild_id: int | None


def _as_stored(row: Row, _: Subject) -> Row:
    return row | {"document": json.loads(row["document"])} if "document" in row else row


def _character(row: Row, subject: Subject) -> Row:
    sheet = sheet_from(row["game"], row["document"])
    if subject.user_id:
        return row | {"document": sheet.for_owner().model_dump(mode="json")}
    shown = {each.title: each.lines for each in sheet.sections() if not each.private}
    return row | {"document": shown}


def _roll(row: Row, subject: Subject) -> Row:
    is_blind = row["visibility"] == Visibility.BLIND
    return row | {"document": None} if is_blind else _as_stored(row, subject)


def _event(row: Row, _: Subject) -> Row | None:
    seen = seen_by(Viewer(audiences=[OWN]), [event_from(row["audience"], row["document"])])
    return row | {"document": as_json(seen[0])} if seen else None


def _draft(row: Row, _: Subject) -> Row:
    """Less its target, who may be a culprit that the member has yet to find."""
    drafts = json.loads(row["document"])["by_sweep"]
    return row | {"document": {sweep: each | {"target": None} for sweep, each in drafts.items()}}


def _map(row: Row, _: Subject) -> Row:
    """Less what the party has not seen."""
    terrain = Terrain.model_validate_json(row["document"])
    marks = view_of(terrain, THE_TABLE).marks.hex()
    return row | {"document": {"width": terrain.width, "height": terrain.height, "marks": marks}}


class StoredKind(NamedTuple):
    name: str
    model: type[SQLModel]
    columns: str
    # The column that names the member whose it is.
    whose: str | None
    # Which of them the whole server can see.
    is_open: ColumnElement[bool] = true()
    written: Callable[[Row, Subject], Row | None] = _as_stored

    def about(self, subject: Subject) -> list[ColumnElement[bool]] | None:
        user_id, guild_id = subject
        if self.model is m.EventRow:
            given = {col(m.JournalEntry.user_id): user_id, col(m.JournalEntry.guild_id): guild_id}
            entries = select(col(m.JournalEntry.id)).where(
                *(column == key for column, key in given.items() if key is not None)
            )
            heard = col(m.EventRow.audience).in_([TABLE, OWN] if user_id else [TABLE])
            return [col(m.EventRow.entry_id).in_(entries), heard]
        here = [] if guild_id is None else [self.column("guild_id") == guild_id]
        if not user_id:
            return [*here, self.is_open]
        theirs = select(col(m.Character.id)).where(col(m.Character.owner_id) == user_id)
        if self.model is m.Portrait:
            return [*here, col(m.Portrait.character_id).in_(theirs)]
        if self.model is m.Macro:
            return [
                *here,
                (col(m.Macro.holder) == str(user_id)) | col(m.Macro.character_id).in_(theirs),
            ]
        return [*here, self.column(self.whose) == user_id] if self.whose else None

    def column(self, name: str) -> ColumnElement[Any]:
        return SQLModel.metadata.tables[str(self.model.__tablename__)].c[name]


_PLACE = "guild_id channel_id"
_NEVER = ~true()
STORED_KINDS = (
    StoredKind("settings", m.Server, "guild_id document", None),
    StoredKind(
        "characters",
        m.Character,
        "id guild_id owner_id name game hidden document",
        "owner_id",
        ~col(m.Character.hidden),
        _character,
    ),
    StoredKind("portraits", m.Portrait, "guild_id character_id picture", None, _NEVER),
    StoredKind(
        "character choices",
        m.ActiveCharacter,
        "guild_id place_id character_id",
        "user_id",
        _NEVER,
    ),
    StoredKind("GM seats", m.Seat, f"{_PLACE} user_id", "user_id"),
    StoredKind("times as GM", m.Tenure, f"{_PLACE} gm_id since until", "user_id", _NEVER),
    StoredKind(
        "countdowns",
        m.CountdownRow,
        f"{_PLACE} owner_id name hidden document",
        "owner_id",
        ~col(m.CountdownRow.hidden),
    ),
    StoredKind(
        "macros",
        m.Macro,
        "guild_id name text character_id",
        "holder",
        col(m.Macro.character_id).is_(None),
    ),
    StoredKind(
        "rolls",
        m.LoggedRoll,
        f"id {_PLACE} user_id visibility document",
        "user_id",
        col(m.LoggedRoll.visibility) == Visibility.EVERYONE,
        _roll,
    ),
    StoredKind(
        "journal entries",
        m.JournalEntry,
        f"id interaction_id {_PLACE} user_id summary undone",
        "user_id",
        col(m.JournalEntry.public).is_(True),
    ),
    StoredKind("events", m.EventRow, "entry_id fight_id audience document", None, written=_event),
    StoredKind(
        "calls for a roll", m.PendingCheckRow, f"interaction_id {_PLACE} user_id", "user_id"
    ),
    StoredKind(
        "game sessions run",
        m.GameSession,
        f"id {_PLACE} number title game gm_id opened closed",
        "gm_id",
    ),
    StoredKind("game sessions joined", m.Player, "guild_id session_id user_id", "user_id"),
    StoredKind(
        "notes and awards",
        m.Note,
        "interaction_id guild_id session_id user_id text secret",
        "user_id",
        ~col(m.Note.secret),
    ),
    StoredKind(
        "sheets kept for recaps", m.Snapshot, "guild_id session_id character_id", "owner_id", _NEVER
    ),
    StoredKind("maps", m.MapRow, f"{_PLACE} document", None, written=_map),
    StoredKind("saved maps", m.SavedMap, "id guild_id name document", "owner_id", _NEVER),
    StoredKind(
        "pictures of saved maps", m.MapFile, "id guild_id picture walls", "owner_id", _NEVER
    ),
    StoredKind(
        "homebrew entries",
        m.HomebrewRow,
        "guild_id author_id game kind name hidden document",
        "author_id",
        ~col(m.HomebrewRow.hidden),
    ),
    StoredKind(
        "random tables",
        m.TableRow,
        "guild_id author_id name hidden document",
        "author_id",
        ~col(m.TableRow.hidden),
    ),
    StoredKind("prepared encounters", m.PlanRow, "guild_id name document", "author_id", _NEVER),
    StoredKind("piles of loot", m.PileRow, f"{_PLACE} document", None),
    StoredKind("drafts", m.DraftRow, f"{_PLACE} fight_id document", "user_id", _NEVER, _draft),
    StoredKind("ways to be called", m.Preference, "guild_id notify", "user_id", _NEVER),
    StoredKind("imports awaiting an answer", m.Upload, "guild_id filename", "user_id", _NEVER),
)


async def counts(connection: AsyncConnection, subject: Subject) -> dict[str, int]:
    found = {}
    for kind in STORED_KINDS:
        if (which := kind.about(subject)) is not None:
            query = select(func.count()).select_from(kind.model).where(*which)
            found[kind.name] = await connection.scalar(query) or 0
    return {name: count for name, count in found.items() if count}


async def pages(
    connection: AsyncConnection, subject: Subject
) -> AsyncIterator[tuple[str, list[Row]]]:
    for kind in STORED_KINDS:
        if (which := kind.about(subject)) is None:
            continue
        query = select(*map(kind.column, kind.columns.split())).where(*which)
        async with connection.stream(query) as rows:
            async for page in rows.mappings().partitions(ROWS_AT_ONCE):
                yield kind.name, await asyncio.to_thread(_written, kind, subject, page)


def _written(kind: StoredKind, subject: Subject, page: Sequence[RowMapping]) -> list[Row]:
    return list(filter(None, (kind.written(_ids_as_text(dict(row)), subject) for row in page)))


def _ids_as_text(row: Row) -> Row:
    """Most readers of JSON would round a number as long as Discord's ids."""
    return {k: str(v) if isinstance(v, int) and v > 2**32 else v for k, v in row.items()}
