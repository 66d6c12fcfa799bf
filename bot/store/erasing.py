"""Deleting all that is stored of a member, a channel or a server. None of it can be undone."""

from typing import Any

from sqlalchemy import ColumnElement, Select, or_, select, union
from sqlmodel import SQLModel, col, delete, update
from sqlmodel.ext.asyncio.session import AsyncSession

from bot.store import models as m
from bot.store.holdings import HOLDINGS, Subject
from bot.store.journal import seal
from rules.names import fold

ON_A_SERVER = [each for each in SQLModel.metadata.sorted_tables if "guild_id" in each.c]
# What a member made for the table stays with it, under no name.
_SHARED = (m.GameSession, m.Character, m.Entry)


async def forget_server(session: AsyncSession, guild_id: int) -> None:
    for table in reversed(ON_A_SERVER):
        await session.exec(delete(table).where(table.c.guild_id == guild_id))


async def servers_knowing(session: AsyncSession, user_id: int) -> list[int]:
    """With 0 for what they did outside any server."""
    queries = [
        select(each.column("guild_id")).where(*which)
        for each in HOLDINGS
        if (which := each.about(Subject(user_id, None)))
    ]
    queries.append(select(col(m.Entry.guild_id)).join(m.Image).where(_names(user_id)))
    return list(await (await session.connection()).scalars(union(*queries)))


async def forget_member(session: AsyncSession, user_id: int, guild_id: int) -> None:
    subject = Subject(user_id, guild_id)
    await _seal_their_past(session, user_id, guild_id)
    for holding in HOLDINGS:
        if holding.model not in _SHARED and (which := holding.about(subject)):
            await session.exec(delete(holding.model).where(*which))
    ran = col(m.GameSession.gm_id) == user_id, col(m.GameSession.guild_id) == guild_id
    await session.exec(update(m.GameSession).where(*ran).values(gm_id=0))
    waits = col(m.Deadline.gm_id) == user_id, col(m.Deadline.guild_id) == guild_id
    await session.exec(delete(m.Deadline).where(*waits))
    await _forget_entries(session, _entries_of(user_id, guild_id))
    await _forget_characters(session, _characters_of(user_id, guild_id))


async def channels_with_fights(session: AsyncSession) -> list[tuple[int, int]]:
    """Each with its server's id first."""
    fights, battles = (
        select(col(each.guild_id), col(each.channel_id)) for each in (m.StoredFight, m.StoredBattle)
    )
    query = union(fights.where(col(m.StoredFight.open_in).is_not(None)), battles)
    return [
        (guild, channel) for guild, channel in await (await session.connection()).execute(query)
    ]


async def forget_channel(session: AsyncSession, guild_id: int, channel_id: int) -> None:
    """Its fights would otherwise hold their characters for ever. Its journal ages out as usual."""

    def here(model: Any) -> ColumnElement[bool]:
        return (col(model.guild_id) == guild_id) & (col(model.channel_id) == channel_id)

    for part, whole, key in (
        (m.Engagement, m.StoredFight, m.Engagement.fight_id),
        (m.Enlistment, m.StoredBattle, m.Enlistment.battle_id),
    ):
        await session.exec(
            delete(part).where(col(key).in_(select(col(whole.id)).where(here(whole))))
        )
    await forget_sessions(session, here(m.GameSession))
    for model in (m.StoredFight, m.StoredBattle, m.Deadline, m.StoredCall, m.Presence, m.Seat):
        await session.exec(delete(model).where(here(model)))
    # Dying follows the character.
    of_nobody = col(m.StoredCountdown.character_id).is_(None)
    await session.exec(delete(m.StoredCountdown).where(here(m.StoredCountdown), of_nobody))


async def forget_sessions(session: AsyncSession, which: ColumnElement[bool]) -> None:
    ids = select(col(m.GameSession.id)).where(which)
    for part in (m.Player, m.Note):
        await session.exec(delete(part).where(col(part.session_id).in_(ids)))
    await session.exec(delete(m.GameSession).where(which))


async def remove_characters(session: AsyncSession, which: ColumnElement[bool]) -> None:
    """All but those who are in a fight."""
    which &= ~or_(
        *(
            col(m.Character.id).in_(select(col(each.character_id)))
            for each in (m.Engagement, m.Enlistment)
        )
    )
    ids = select(col(m.Character.id)).where(which)
    await seal(session, col(m.Image.record_id).in_(ids))
    for part in (m.ActiveCharacter, m.Presence, m.StoredCountdown, m.Macro):
        await session.exec(delete(part).where(col(part.character_id).in_(ids)))
    await session.exec(delete(m.Character).where(which))


def _entries_of(user_id: int, guild_id: int) -> ColumnElement[bool]:
    return (col(m.Entry.user_id) == user_id) & (col(m.Entry.guild_id) == guild_id)


def _characters_of(user_id: int, guild_id: int) -> ColumnElement[bool]:
    return (col(m.Character.owner_id) == user_id) & (col(m.Character.guild_id) == guild_id)


def _names(user_id: int) -> ColumnElement[bool]:
    return col(m.Image.before).contains(str(user_id))


async def _seal_their_past(session: AsyncSession, user_id: int, guild_id: int) -> None:
    """No undo may bring back what was theirs, or reach back past a change that is forgotten."""
    on_server = col(m.Entry.guild_id) == guild_id
    theirs: Select[Any] = (
        select(col(m.Image.record_id))
        .join(m.Entry)
        .where(on_server, (col(m.Entry.user_id) == user_id) | _names(user_id))
        .correlate(None)
    )
    characters = select(col(m.Character.id)).where(_characters_of(user_id, guild_id))
    await seal(session, col(m.Image.record_id).in_(union(theirs, characters)))


async def _forget_entries(session: AsyncSession, which: ColumnElement[bool]) -> None:
    """The log of a fight that is still on hangs on its entries, so those are only made blank."""
    open_fights = select(col(m.StoredFight.id)).where(col(m.StoredFight.open_in).is_not(None))
    logged = select(col(m.Event.entry_id)).where(col(m.Event.fight_id).in_(open_fights))
    blank = update(m.Entry).values(user_id=0, summary="", story="", undoable=False)
    await session.exec(blank.where(which, col(m.Entry.id).in_(logged)))
    await session.exec(delete(m.Entry).where(which))


async def _forget_characters(session: AsyncSession, which: ColumnElement[bool]) -> None:
    """One who is in a fight stays as a stand-in, played by the GM, until the fight has ended."""
    ids = select(col(m.Character.id)).where(which)
    await session.exec(delete(m.Snapshot).where(col(m.Snapshot.character_id).in_(ids)))
    await remove_characters(session, which)
    for key in list(await (await session.connection()).scalars(ids)):
        name = f"Stand-in {key[:6]}"
        stand_in = update(m.Character).values(owner_id=0, name=name, name_key=fold(name))
        await session.exec(stand_in.where(col(m.Character.id) == key))
