"""An aiosqlite connection on which a statement is one trip to its thread, where it would be four.

Every change queues for the one writer, so those trips set the pace of the whole bot. Rows are
fetched all at once, which rules it out for the readers, who stream exports.
"""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, Self

import aiosqlite


class OneTripConnection(aiosqlite.Connection):
    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, 64)
        # As SQLAlchemy has it, so that a connection left open cannot hold up the exit.
        self._thread.daemon = True
        self._may_be_open = False

    def cursor(self) -> "OneTripCursor":  # type: ignore[override]
        return OneTripCursor(self)

    async def with_cursor(self, work: Callable[[sqlite3.Cursor], None]) -> None:
        def in_thread() -> None:
            with closing(self._conn.cursor()) as cursor:
                # A transaction begins on its first statement's trip, even if that only reads.
                if not self._conn.in_transaction:
                    cursor.execute("BEGIN IMMEDIATE")
                work(cursor)

        self._may_be_open = True
        await self._execute(in_thread)  # type: ignore[no-untyped-call]

    async def rollback(self) -> None:
        # The pool asks for one after every commit too.
        if self._may_be_open:
            await super().rollback()
            self._may_be_open = False

    async def commit(self) -> None:
        await super().commit()
        self._may_be_open = False


class OneTripCursor:
    def __init__(self, connection: OneTripConnection) -> None:
        self._connection = connection
        self._rows: list[Any] = []
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Sequence[Any] = ()) -> None:
        await self._connection.with_cursor(lambda each: self._keep(each.execute(sql, parameters)))

    async def executemany(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        await self._connection.with_cursor(lambda each: self._keep(each.executemany(sql, rows)))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """The real cursor was closed in its thread."""

    def _keep(self, cursor: sqlite3.Cursor) -> None:
        self._rows, self.description = cursor.fetchall(), cursor.description
        self.rowcount, self.lastrowid = cursor.rowcount, cursor.lastrowid
