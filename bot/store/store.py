"""The way to a table: one transaction, with the journal watching if it is to change."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import bindparam, select
from sqlmodel import col
from sqlmodel.ext.asyncio.session import AsyncSession

from bot.store import tracked
from bot.store.cache import Glance, Glances
from bot.store.db.database import Database
from bot.store.journal import AlreadyDone, Journal, seal
from bot.store.models import (
    ActiveCharacter,
    Character,
    Engagement,
    Enlistment,
    Entry,
    GameSession,
    Image,
    Record,
    Seat,
    Server,
)
from bot.store.privacy.erase import remove_stand_ins
from bot.store.settings import read_settings
from bot.store.transaction import Where
from bot.store.unit_of_work import Layout, Table
from rules.core.randomness import Dice

_SEAT = col(Seat.channel_id) == bindparam("table_id")
_HERE, _IN_PARENT = (
    col(GameSession.channel_id) == bindparam(each) for each in ("channel_id", "parent_id")
)
_OPEN = select(col(GameSession.id)).where(_HERE | _IN_PARENT, col(GameSession.closed).is_(None))
_SAME_INTERACTION = col(Entry.interaction_id) == bindparam("interaction_id")
_SAME_CONTROL = (col(Entry.control) == bindparam("control")) & ~col(Entry.undone)
# Every command begins with this, so it is one statement and is built once.
_LAYOUT = select(
    select(col(Seat.user_id)).where(_SEAT).scalar_subquery(),
    select(col(Seat.screen_id)).where(_SEAT).scalar_subquery(),
    select(col(Server.document)).where(col(Server.id) == bindparam("server")).scalar_subquery(),
    _OPEN.order_by(_HERE.desc()).limit(1).scalar_subquery(),
    select(col(Entry.id)).where(_SAME_INTERACTION | _SAME_CONTROL).exists(),
)
_IN_A_GLANCE = (ActiveCharacter, Character, Server)


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.glances = Glances()

    @asynccontextmanager
    async def looking(self, where: Where, dice: Dice) -> AsyncIterator[Table]:
        async with self._database.reading(where.guild_id or where.user_id) as session:
            yield Table(session, where, await _layout(session, where), dice)

    @asynccontextmanager
    async def changing(self, where: Where, dice: Dice) -> AsyncIterator[Table]:
        outdates = False
        try:
            async with self._database.writing(where.guild_id, where.user_id) as session:
                journal, layout = Journal(session), await _layout(session, where)
                if layout.is_repeat:
                    raise AlreadyDone
                table = Table(session, where, layout, dice)
                yield table
                table.save_documents()
                await journal.write(table.entry, table.events)
                await table.sessions.remember(journal.originals(Character))
                outdates = table.seats.is_changed or bool(journal.originals(_IN_A_GLANCE))
                table.stale = await tracked.showing(session, journal.originals(Record))
                if table.seats.is_changed:
                    table.stale += await tracked.open_on(session, where.guild_id)
                if journal.originals((Engagement, Enlistment)):
                    await _part_with_stand_ins(session, where)
        finally:
            # Even a commit that reports a failure may have gone through.
            if outdates:
                self.glances.outdate(where.guild_id)

    @asynccontextmanager
    async def erasing(self, guild_id: int, user_id: int = 0) -> AsyncIterator[AsyncSession]:
        """For deleting, which has to go round the journal."""
        try:
            async with self._database.writing(guild_id, user_id) as session:
                yield session
        finally:
            self.glances.outdate(guild_id)

    async def glance(self, where: Where, dice: Dice) -> Glance:
        if glance := self.glances.get(where):
            return glance
        changes = self.glances.changes_on(where.guild_id)
        async with self.looking(where, dice) as table:
            active = await table.characters.active()
            glance = Glance(where, table.gm_id, table.settings, active.name if active else "")
        self.glances.keep(glance, changes)
        return glance


async def _part_with_stand_ins(session: AsyncSession, where: Where) -> None:
    if await remove_stand_ins(session, where.guild_id):
        # An undo would put them back in the fight.
        this = select(col(Entry.id)).where(col(Entry.interaction_id) == where.interaction_id)
        await seal(session, col(Image.entry_id).in_(this))


async def _layout(session: AsyncSession, where: Where) -> Layout:
    values = {**where._asdict(), "server": str(where.guild_id)}
    found = await session.run_sync(lambda each: each.connection().execute(_LAYOUT, values).one())
    gm_id, screen_id, settings, session_id, is_repeat = found
    return Layout(gm_id, screen_id, read_settings(settings), session_id, is_repeat)
