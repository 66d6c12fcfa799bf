"""The one writer. Whatever has queued up during a commit shares the next."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Executable, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import col

from bot.store.db.database import Database, Unavailable
from bot.store.db.statements import Change, Columns, Statement, documents_of, statements_for
from bot.store.models import Revision

WRITES_AT_ONCE = 200
# Preparing a statement holds the event loop for as long as it has rows.
ROWS_AT_ONCE = 500
# The first answers of a batch are on their way while the rest are still being made.
ANSWERS_AT_ONCE = 10
# Turns of the event loop, which take no time when it is idle. A move in a fight needs four.
TURNS_TO_JOIN = 6
# In all, about as many turns as the commit itself takes.
MOST_WAITS = 6

# A row that another process has locked is as good as changed, and must not hold up the batch.
_REVISIONS = (
    select(col(Revision.guild_id), col(Revision.number))
    .where(col(Revision.guild_id).in_(bindparam("servers", expanding=True)))
    .with_for_update(skip_locked=True)
)


class Outdated(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            "That crossed with another change to this server's records. Nothing was changed. "
            "Please try again."
        )


class Advance(NamedTuple):
    """From the revision of a server that a write was built on, to the one that it makes."""

    guild_id: int
    old: int | None
    new: int


@dataclass
class Write:
    """All that one command stores."""

    changes: Sequence[Change] = ()
    # These are run after its changes, and before the next write's.
    statements: Sequence[Statement] = ()
    # Nothing depends on these, so those of a whole batch go together, at its end.
    appends: Sequence[Statement] = ()
    advance: Advance | None = None
    # Told whether it is on disk, before any who wait for it.
    on_end: Callable[[bool], None] | None = None
    error: Exception | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self, error: Exception | None) -> None:
        self.error = error
        if self.on_end:
            self.on_end(error is None)
        self.ended.set()

    async def confirmed(self) -> None:
        await self.ended.wait()
        if self.error:
            raise self.error


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: deque[Write] = deque()
        self._last: Write | None = None
        self._task: asyncio.Task[None] | None = None
        self.batches = self.writes = 0

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def submit(self, write: Write) -> Write:
        self._queue.append(write)
        self._last = write
        self._task = self._task or asyncio.create_task(self._run())
        return write

    async def drain(self) -> None:
        """Return when all that has been submitted so far is on disk, or has failed."""
        if self._last:
            await self._last.ended.wait()

    async def _run(self) -> None:
        try:
            while queue := self._queue:
                await self._let_others_join()
                await self._write([queue.popleft() for _ in range(min(len(queue), WRITES_AT_ONCE))])
        finally:
            self._task = self._last = None

    async def _let_others_join(self) -> None:
        """A commit costs much the same whatever it holds, so it waits while the queue grows."""
        for _ in range(MOST_WAITS):
            before = self.waiting
            for _ in range(TURNS_TO_JOIN):
                await asyncio.sleep(0)
            if self.waiting == before:
                return

    async def _write(self, batch: list[Write]) -> None:
        may_be_one_writes_fault = False
        try:
            async with self._database.writing() as connection:
                accepted, revisions = await _check_revisions(connection, batch)
                may_be_one_writes_fault = True
                await run(connection, [*statements_for(revisions), *merged(accepted)])
                may_be_one_writes_fault = False
        except Exception as error:
            if may_be_one_writes_fault and (half := len(batch) // 2):
                await self._write(batch[:half])
                await self._write(batch[half:])
            else:
                for write in batch:
                    write.end(error)
            return
        self.batches, self.writes = self.batches + 1, self.writes + len(accepted)
        stored = set(map(id, accepted))
        for place, write in enumerate(batch, 1):
            write.end(None if id(write) in stored else Outdated())
            if not place % ANSWERS_AT_ONCE:
                await asyncio.sleep(0)


async def _check_revisions(
    connection: AsyncConnection, batch: list[Write]
) -> tuple[list[Write], list[Change]]:
    """Leaves out the writes that were built on what is not in the database, or no longer."""
    if not (servers := list({each.advance.guild_id for each in batch if each.advance})):
        return batch, []
    found = dict((await connection.execute(_REVISIONS, {"servers": servers})).all())
    accepted, reached = [], dict(found)
    for write in batch:
        if advance := write.advance:
            if reached.get(advance.guild_id) != advance.old:
                continue
            reached[advance.guild_id] = advance.new
        accepted.append(write)
    rows = {key: {"guild_id": key, "number": number} for key, number in found.items()}
    return accepted, [
        Change(Revision, key, rows.get(key), {"guild_id": key, "number": number})
        for key, number in reached.items()
        if number != found.get(key)
    ]


def merged(batch: Iterable[Write]) -> Iterator[Statement]:
    """Few statements that do all that the writes would do in turn."""
    in_order: list[Statement] = []
    # Most changes are to a document alone, and only the last to each has to be stored.
    documents: dict[object, Change] = {}
    appends: dict[Executable, list[Columns]] = defaultdict(list)
    for write in batch:
        others = []
        for change in write.changes:
            documents.pop((change.kind, change.key), None)
            if change.is_of_document_only:
                documents[change.kind, change.key] = change
            else:
                others.append(change)
        in_order += *statements_for(others), *write.statements
        for sql, values in write.appends:
            appends[sql] += values
    for sql, alike in groupby(in_order, attrgetter("sql")):
        yield Statement(sql, [values for each in alike for values in each.values])
    yield from documents_of(documents.values())
    yield from map(Statement._make, appends.items())


async def run(connection: AsyncConnection, statements: Iterable[Statement]) -> None:
    for sql, values in statements:
        for start in range(0, len(values), ROWS_AT_ONCE):
            await connection.execute(sql, values[start : start + ROWS_AT_ONCE])
