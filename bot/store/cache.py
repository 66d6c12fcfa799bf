"""The rows of the servers that are in use, kept in memory and in step with the database."""

import asyncio
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import bindparam, select
from sqlmodel import col

from bot.store.db.database import Database, Unavailable
from bot.store.db.statements import Change, Statement
from bot.store.db.writer import Advance, Write, Writer
from bot.store.models import NEVER, Revision
from bot.store.state import State, load

MOST_BYTES = 6_000_000
# After this long, the next command asks whether a restore or another process has been at work.
SECONDS_TRUSTED = 2.0
# It does not wait long for the answer, so that rolls go on while the database is away.
SECONDS_TO_ASK = 0.25

_REVISION = select(col(Revision.number)).where(col(Revision.guild_id) == bindparam("guild_id"))


@dataclass(eq=False)
class WorkingSet:
    guild_id: int
    # What is on disk, and so may be shown.
    confirmed: State
    # The same with the writes that are still queued. Changes build on this.
    head: State
    last_write: Write | None = None
    checked_at: float = -math.inf
    check: asyncio.Task[None] | None = None
    is_loaded: bool = False


class Cache:
    def __init__(self, database: Database, writer: Writer) -> None:
        self._database, self._writer = database, writer
        # A set lives for as long as a command or a write has it, or it is among the recent.
        self._sets: WeakValueDictionary[int, WorkingSet] = WeakValueDictionary()
        self._recent: LRUCache[int, WorkingSet] = LRUCache(MOST_BYTES, getsizeof=_size_of)
        # Every process stores what is done outside servers, so none of that is cached.
        nothing = State(last_interactions=(NEVER,))
        self._outside = WorkingSet(0, nothing, nothing)
        self.hits = self.misses = 0

    @property
    def size(self) -> float:
        return self._recent.currsize

    async def of(self, guild_id: int) -> WorkingSet:
        if not guild_id:
            return self._outside
        is_hit = True
        while True:
            working = self._recent.get(guild_id) or self._sets.get(guild_id)
            working = working or self._sets.setdefault(guild_id, _empty(guild_id))
            is_hit &= working.is_loaded
            if not working.check and time.monotonic() - working.checked_at >= SECONDS_TRUSTED:
                working.checked_at = time.monotonic()
                working.check = asyncio.create_task(self._check(working))
            if working.check and not working.is_loaded:
                await asyncio.shield(working.check)
            elif working.check:
                left = working.checked_at + SECONDS_TO_ASK - time.monotonic()
                await asyncio.wait([working.check], timeout=max(left, 0))
            if self._is_current(working):
                self.hits, self.misses = self.hits + is_hit, self.misses + (not is_hit)
                return working

    def evict(self, guild_id: int) -> None:
        """Commands that still have the set go on, and the writer refuses them if it is outdated."""
        self._sets.pop(guild_id, None)
        self._recent.pop(guild_id, None)

    def submit(
        self,
        working: WorkingSet,
        interaction_id: int,
        changes: Sequence[Change],
        statements: Sequence[Statement],
        appends: Sequence[Statement],
    ) -> Write:
        write = Write(changes, statements, appends)
        if working.guild_id:
            old, new = working.head, working.head.after(changes, interaction_id)
            assert new.revision is not None
            write.advance = Advance(working.guild_id, old.revision, new.revision)
            write.on_end = partial(self._on_end, working, new)
            working.head, working.last_write = new, write
        return self._writer.submit(write)

    def _on_end(self, working: WorkingSet, state: State, is_stored: bool) -> None:
        guild_id = working.guild_id
        if is_stored:
            working.confirmed = state
            if state is working.head:
                working.last_write = None
        if not self._is_current(working):
            if is_stored and (successor := self._sets.get(guild_id)):
                successor.checked_at = -math.inf
        elif is_stored:
            self._recent[guild_id] = working
        else:
            # What was built on the failed write keeps the old set, and fails with it. A commit
            # that reports a failure may have gone through, so the new set is checked first.
            kept = WorkingSet(guild_id, working.confirmed, working.confirmed, is_loaded=True)
            self._sets[guild_id] = self._recent[guild_id] = kept

    def _is_current(self, working: WorkingSet) -> bool:
        return self._sets.get(working.guild_id) is working

    async def _check(self, working: WorkingSet) -> None:
        try:
            if not working.is_loaded:
                await self._load(working)
            # The writer checks the revision of a server that has writes queued.
            elif not working.last_write:
                with suppress(Unavailable):
                    await self._compare(working)
        finally:
            working.check = None
            if not working.is_loaded:
                working.checked_at = -math.inf

    async def _load(self, working: WorkingSet) -> None:
        async with self._database.reading(working.guild_id) as connection:
            working.confirmed = working.head = await load(connection, working.guild_id)
        working.is_loaded = True
        if self._is_current(working):
            self._recent[working.guild_id] = working

    async def _compare(self, working: WorkingSet) -> None:
        state = working.head
        async with self._database.reading(working.guild_id) as connection:
            found = await connection.scalar(_REVISION, {"guild_id": working.guild_id})
        if found != state.revision and working.head is state and self._is_current(working):
            self.evict(working.guild_id)


def _empty(guild_id: int) -> WorkingSet:
    return WorkingSet(guild_id, State(), State())


def _size_of(working: WorkingSet) -> int:
    """A server that is larger than the cache is kept too, or each command would load it."""
    return min(working.confirmed.size, MOST_BYTES // 2)
