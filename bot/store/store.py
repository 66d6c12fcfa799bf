"""The way to a table: to look at it, to change it, or to erase from it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import col

from bot.pacing import next_step
from bot.store import journal, tracked
from bot.store.cache import Cache, WorkingSet
from bot.store.catalogues import catalogues_of
from bot.store.db.database import Database, Unavailable
from bot.store.db.locks import KeyedLock
from bot.store.db.statements import Change
from bot.store.db.writer import Write, Writer
from bot.store.journal import AlreadyDone
from bot.store.models import (
    BeforeImage,
    Character,
    CombatMember,
    JournalEntry,
    Revision,
    TimeCombatMember,
    new_number,
)
from bot.store.parsed import ParsedDocuments
from bot.store.privacy.erase import remove_stand_ins
from bot.store.rows import Rows
from bot.store.transaction import Origin
from bot.store.unit_of_work import UnitOfWork
from rules.core.randomness import Dice


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.writer = Writer(database)
        self.cache = Cache(database, self.writer)
        self.parsed = ParsedDocuments()
        # A member queues with their own changes first, and so a flood holds one place in the
        # server's queue.
        self._members, self._servers = KeyedLock(1), KeyedLock(1)

    @asynccontextmanager
    async def looking(self, origin: Origin, dice: Dice) -> AsyncIterator[UnitOfWork]:
        """It sees only what is on disk, and waits for no change."""
        working = await self.cache.of(origin.guild_id)
        async with Rows(working.confirmed, self.database, origin.place) as rows:
            yield UnitOfWork(origin, rows, dice, await catalogues_of(rows.state))

    @asynccontextmanager
    async def changing(self, origin: Origin, dice: Dice) -> AsyncIterator[UnitOfWork]:
        """When the block ends its changes are on disk, and so is all that it has seen."""
        awaited: Write | None = None
        try:
            async with self._members.of(origin.user_id), self._servers.of(origin.place):
                working = await self.cache.of(origin.guild_id)
                awaited = working.last_write
                async with Rows(working.head, self.database, origin.place, self.writer) as rows:
                    may_repeat = rows.state.may_have_seen(origin.interaction_id)
                    if (may_repeat or origin.control) and await journal.is_repeat(rows, origin):
                        raise AlreadyDone
                    catalogues = await catalogues_of(rows.state)
                    table = UnitOfWork(origin, rows, dice, catalogues, self.parsed)
                    yield table
                    await next_step()
                    table.save_documents()
                    changes = rows.changes()
                    await table.sessions.notice(changes)
                    table.stale = await tracked.showing(rows, changes)
                    has_stand_ins = await _may_free_stand_ins(rows, changes)
                awaited = self._submit(working, table, changes) or awaited
        finally:
            # The locks are free by now, so that the server's next command can share the commit.
            if awaited:
                await awaited.confirmed()
        if has_stand_ins:
            await self._part_with_stand_ins(origin)

    @asynccontextmanager
    async def erasing(self, guild_id: int, user_id: int = 0) -> AsyncIterator[AsyncConnection]:
        """For deleting, which has to go round the journal and the cache."""
        async with self._members.of(user_id), self._servers.of(guild_id or user_id):
            await self.writer.drain()
            try:
                async with self.database.writing() as connection:
                    revision = update(Revision).where(col(Revision.guild_id) == guild_id)
                    await connection.execute(revision.values(number=new_number()))
                    yield connection
            finally:
                # Even a commit that reports a failure may have gone through.
                self.cache.evict(guild_id)
                self.parsed.clear()

    def _submit(
        self, working: WorkingSet, table: UnitOfWork, changes: list[Change]
    ) -> Write | None:
        appends = journal.appends_for(table.entry, changes, table.event_rows)
        if not (changes or appends or table.rows.statements):
            return None
        when = table.origin.interaction_id
        return self.cache.submit(working, when, changes, table.rows.statements, appends)

    async def _part_with_stand_ins(self, origin: Origin) -> None:
        """If this fails, the next round of pruning removes them."""
        with suppress(Unavailable):
            async with self.erasing(origin.guild_id) as connection:
                if await remove_stand_ins(connection, origin.guild_id):
                    # An undo would put them back in the fight.
                    when = col(JournalEntry.interaction_id) == origin.interaction_id
                    this = select(col(JournalEntry.id)).where(when)
                    await journal.seal(connection, col(BeforeImage.entry_id).in_(this))


async def _may_free_stand_ins(rows: Rows, changes: list[Change]) -> bool:
    has_left = any(each.kind in (TimeCombatMember, CombatMember) for each in changes)
    return has_left and bool(await rows.columns(Character, owner_id=0))
