"""An aiosqlite connection on which a statement is one trip to its thread, where it would be four.

Every change queues for the one writer, so those trips set the pace of the whole bot. Rows are
fetched all at once, which rules it out for the readers, who stream exports.
"""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite


class OneTripConnection(aiosqlite.Connection):
    def __init__(self, path: Path) -> None:
        super().__init__(partial(sqlite3.connect, path, check_same_thread=False), 64)
        # As SQLAlchemy has it, so that a connection left open cannot hold up the exit.
        self._thread.daemon = True

    def cursor(self) -> "OneTripCursor":  # type: ignore[override]
        return OneTripCursor(self)

    async def with_cursor(self, work: Callable[[sqlite3.Cursor], None]) -> None:
        def in_thread() -> None:
            with closing(self._conn.cursor()) as cursor:
                work(cursor)

        await self._execute(in_thread)  # type: ignore[no-untyped-call]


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
