"""The connection to the database, and its transactions."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import create_async_engine
from sqlmodel.ext.asyncio.session import AsyncSession

from bot.config import StartupError
from bot.store.models import Memo

MIGRATIONS = Path(__file__).parent / "migrations"
# With `synchronous` at FULL, a commit returns only when the change would survive a power cut.
PRAGMAS = ("busy_timeout = 10000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")


class Database:
    def __init__(self, url: str) -> None:
        self._url = _read_url(url)
        self._engine = create_async_engine(self._url)
        self._writer = self._engine.execution_options(begin="BEGIN IMMEDIATE")
        # SQLite lets writers retry at random; this queues them in order instead.
        self._turn_to_write = asyncio.Lock()
        event.listen(self._engine.sync_engine, "connect", _set_up_connection)
        event.listen(self._engine.sync_engine, "begin", _begin)

    async def open(self) -> None:
        """Create the database, or bring it up to this version."""
        try:
            async with self._writer.begin() as connection:
                await connection.run_sync(_migrate)
        except DBAPIError as error:
            raise StartupError(f"Cannot open {self._url.database}: {error.orig}.") from None
        except CommandError:
            newer = "was written by a newer Sweepdice, or by another program"
            raise StartupError(f"{self._url.database} {newer}.") from None

    async def close(self) -> None:
        async with self._turn_to_write:
            await self._engine.dispose()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncSession]:
        async with AsyncSession(self._engine, autoflush=False) as session:
            yield session

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncSession]:
        """All of the block's changes are on disk when it ends, or none if it raises."""
        session = AsyncSession(self._writer, expire_on_commit=False)
        async with self._turn_to_write, session, session.begin():
            yield session

    async def recall(self, key: str) -> str | None:
        async with self.reading() as session:
            memo = await session.get(Memo, key)
            return memo.value if memo else None

    async def remember(self, key: str, value: str) -> None:
        async with self.writing() as session:
            await session.merge(Memo(key=key, value=value))


def _read_url(text: str) -> URL:
    advice = "DATABASE_URL must name a file, as in sqlite+aiosqlite:///sweepdice.db."
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise StartupError(advice) from None
    if url.get_backend_name() != "sqlite" or url.host or url.database in (None, "", ":memory:"):
        raise StartupError(advice)
    return url.set(drivername="sqlite+aiosqlite")


def _set_up_connection(connection: Any, _: object) -> None:
    # Left to itself the driver begins a transaction at the first write, after the reads.
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql(connection.get_execution_options().get("begin", "BEGIN"))


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
