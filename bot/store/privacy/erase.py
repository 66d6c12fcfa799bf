"""Deleting all that is stored of a member, a channel or a server. None of it can be undone."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Any

from sqlalchemy import ColumnElement, Select, func, literal, or_, select, true, union
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import SQLModel, col, delete, update

from bot.store import models as m
from bot.store.journal import seal
from bot.store.privacy.export import STORED_KINDS, Subject
from rules.core.names import fold
from rules.registry import sheet_from

# Opens the transaction in which one server's rows may be deleted.
Erasing = Callable[[int], AbstractAsyncContextManager[AsyncConnection]]

_ON_A_SERVER = [each for each in SQLModel.metadata.sorted_tables if "guild_id" in each.c]


async def forget_server(connection: AsyncConnection, guild_id: int) -> None:
    for table in reversed(_ON_A_SERVER):
        await connection.execute(delete(table).where(table.c.guild_id == guild_id))


async def servers_knowing(connection: AsyncConnection, user_id: int) -> list[int]:
    """With 0 for what they did outside any server."""
    queries = [
        select(each.column("guild_id")).where(*which)
        for each in STORED_KINDS
        if each.whose
        if (which := each.about(Subject(user_id, None)))
    ]
    queries.append(select(col(m.JournalEntry.guild_id)).join(m.BeforeImage).where(_names(user_id)))
    return list(await connection.scalars(union(*queries)))


async def forget_member(
    connection: AsyncConnection, user_id: int, guild_id: int, now: int
) -> list[int]:
    """Returns the channels whose GM they were. `now` is an interaction's id."""
    subject = Subject(user_id, guild_id)
    seats = select(col(m.Seat.channel_id)).where(*_theirs(m.Seat, "user_id", subject))
    tables = list(await connection.scalars(seats))
    await _seal_their_past(connection, user_id, guild_id)
    await _leave_to_the_table(connection, subject, now)
    for kind in STORED_KINDS:
        if kind.model not in (m.Character, m.JournalEntry) and (which := kind.about(subject)):
            await connection.execute(delete(kind.model).where(*which))
    await connection.execute(delete(m.Deadline).where(*_theirs(m.Deadline, "gm_id", subject)))
    await _forget_entries(connection, _entries_of(user_id, guild_id))
    await _forget_characters(connection, _characters_of(user_id, guild_id))
    return tables


def _theirs(model: Any, column: str, subject: Subject) -> list[ColumnElement[bool]]:
    return [getattr(model, column) == subject.user_id, model.guild_id == subject.guild_id]


async def _leave_to_the_table(connection: AsyncConnection, subject: Subject, now: int) -> None:
    """What a member made for the table stays with it, under no name."""
    tenures, countdown = _theirs(m.Tenure, "gm_id", subject), m.CountdownRow
    ran = select(col(m.Tenure.channel_id)).where(*tenures)
    threads = select(col(m.JournalEntry.channel_id)).where(
        col(m.JournalEntry.guild_id) == subject.guild_id, col(m.JournalEntry.parent_id).in_(ran)
    )
    handed_on = ran.where(col(m.Tenure.user_id).not_in([subject.user_id, 0])).exists()
    as_gm = col(countdown.channel_id).in_(union(ran, threads)) & (
        ~col(countdown.hidden) | handed_on
    )
    await connection.execute(
        update(m.Tenure).where(*tenures, col(m.Tenure.until).is_(None)).values(until=now)
    )
    for model, column, which in (
        (countdown, "owner_id", as_gm | col(countdown.character_id).is_not(None)),
        # Others' sheets may rest on it.
        (m.HomebrewRow, "author_id", ~col(m.HomebrewRow.hidden)),
        (m.Note, "user_id", col(m.Note.award).is_(True)),
        (m.GameSession, "gm_id", true()),
        (m.Tenure, "gm_id", true()),
        (m.Tenure, "user_id", true()),
    ):
        await connection.execute(
            update(model).where(*_theirs(model, column, subject), which).values({column: 0})
        )


async def forget_channel(connection: AsyncConnection, guild_id: int, channel_id: int) -> None:
    """Its fights would otherwise hold their characters for ever. Its journal ages out as usual."""

    def here(model: Any) -> ColumnElement[bool]:
        return (col(model.guild_id) == guild_id) & (col(model.channel_id) == channel_id)

    for part, whole, key in (
        (m.TimeCombatMember, m.TimeCombatRow, m.TimeCombatMember.fight_id),
        (m.CombatMember, m.CombatRow, m.CombatMember.battle_id),
    ):
        await connection.execute(
            delete(part).where(col(key).in_(select(col(whole.id)).where(here(whole))))
        )
    await forget_sessions(connection, here(m.GameSession))
    for model in (
        m.TimeCombatRow,
        m.CombatRow,
        m.MapRow,
        m.MapFile,
        m.PileRow,
        m.Deadline,
        m.DraftRow,
        m.PendingCheckRow,
        m.Presence,
        m.Seat,
        m.Tenure,
    ):
        await connection.execute(delete(model).where(here(model)))
    # Dying follows the character.
    of_nobody = col(m.CountdownRow.character_id).is_(None)
    await connection.execute(delete(m.CountdownRow).where(here(m.CountdownRow), of_nobody))
    await remove_stand_ins(connection, guild_id)


async def forget_sessions(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    ids = select(col(m.GameSession.id)).where(which)
    for part in (m.Player, m.Note):
        await connection.execute(delete(part).where(col(part.session_id).in_(ids)))
    await connection.execute(delete(m.GameSession).where(which))


async def remove_stand_ins(connection: AsyncConnection, guild_id: int) -> int:
    return await _remove_characters(connection, _characters_of(0, guild_id))


async def _remove_characters(connection: AsyncConnection, which: ColumnElement[bool]) -> int:
    """All but those who are in a fight. Returns how many."""
    which &= ~or_(
        *(
            col(m.Character.id).in_(select(col(each.character_id)))
            for each in (m.TimeCombatMember, m.CombatMember)
        )
    )
    ids = select(col(m.Character.id)).where(which)
    if not await connection.scalar(ids.limit(1)):
        return 0
    portraits = select(literal(m.PORTRAIT) + col(m.Character.id)).where(which)
    await seal(connection, or_(*map(col(m.BeforeImage.record_id).in_, (ids, portraits))))
    for part in (m.ActiveCharacter, m.Presence, m.CountdownRow, m.Macro, m.Snapshot, m.Portrait):
        await connection.execute(delete(part).where(col(part.character_id).in_(ids)))
    return (await connection.execute(delete(m.Character).where(which))).rowcount


def _entries_of(user_id: int, guild_id: int) -> ColumnElement[bool]:
    return (col(m.JournalEntry.user_id) == user_id) & (col(m.JournalEntry.guild_id) == guild_id)


def _characters_of(user_id: int, guild_id: int) -> ColumnElement[bool]:
    return (col(m.Character.owner_id) == user_id) & (col(m.Character.guild_id) == guild_id)


def _names(user_id: int) -> ColumnElement[bool]:
    return col(m.BeforeImage.before).contains(str(user_id))


async def _seal_their_past(connection: AsyncConnection, user_id: int, guild_id: int) -> None:
    """No undo may bring back what was theirs, or reach back past a change that is forgotten."""
    on_server = col(m.JournalEntry.guild_id) == guild_id
    theirs: Select[Any] = (
        select(col(m.BeforeImage.record_id))
        .join(m.JournalEntry)
        .where(on_server, (col(m.JournalEntry.user_id) == user_id) | _names(user_id))
        .correlate(None)
    )
    characters = select(col(m.Character.id)).where(_characters_of(user_id, guild_id))
    await seal(connection, col(m.BeforeImage.record_id).in_(union(theirs, characters)))


async def _forget_entries(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    """Some are only made blank: those on which the log of an open fight hangs, and each channel's
    last change, at which an undo has to stop."""
    open_fights = select(col(m.TimeCombatRow.id)).where(col(m.TimeCombatRow.open_in).is_not(None))
    logged = select(col(m.EventRow.entry_id)).where(col(m.EventRow.fight_id).in_(open_fights))
    stands = (
        ~col(m.JournalEntry.undone),
        ~col(m.JournalEntry.personal),
        col(m.JournalEntry.undoes).is_(None),
    )
    last = (
        select(func.max(m.JournalEntry.id))
        .where(which, col(m.JournalEntry.sealed), *stands, col(m.JournalEntry.guild_id) != 0)
        .group_by(col(m.JournalEntry.channel_id))
        .correlate(None)
    )
    blank = update(m.JournalEntry).values(user_id=0, summary="", public=False)
    entries = select(col(m.JournalEntry.id)).where(which, col(m.JournalEntry.id).not_in(logged))
    await connection.execute(delete(m.EventRow).where(col(m.EventRow.entry_id).in_(entries)))
    await connection.execute(blank.where(which, col(m.JournalEntry.id).in_(union(logged, last))))
    await connection.execute(delete(m.JournalEntry).where(which))


async def _forget_characters(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    """One who is in a fight stays as a stand-in, played by the GM, until the fight has ended."""
    ids = select(col(m.Character.id)).where(which)
    await connection.execute(delete(m.Snapshot).where(col(m.Snapshot.character_id).in_(ids)))
    await _remove_characters(connection, which)
    left = select(col(m.Character.id), col(m.Character.game), col(m.Character.document))
    for key, game, document in await connection.execute(left.where(which)):
        name, sheet = f"Stand-in {key[:6]}", sheet_from(game, document)
        sheet.notes = ""
        stand_in = update(m.Character).values(
            owner_id=0, name=name, name_key=fold(name), document=sheet.model_dump_json()
        )
        await connection.execute(stand_in.where(col(m.Character.id) == key))
