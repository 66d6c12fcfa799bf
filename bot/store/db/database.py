"""The connection to the database, and its transactions."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlmodel.ext.asyncio.session import AsyncSession

from bot import StartupError
from bot.store.db.backends import backend_for
from bot.store.db.locks import KeyedLock
from bot.store.models import KeyValue
from rules.core.errors import RuleError

log = logging.getLogger(__name__)

FAULTS = (DBAPIError, PoolTimeout, OSError)
READERS_PER_SERVER = 2


class Unavailable(RuleError):
    """The disk is full, or the database is away."""


class Database:
    def __init__(self, url: str) -> None:
        self.backend = backend_for(url)
        # A member queues with their own changes, then with their server's, and only then with
        # everyone's. So a flood holds one place in each queue, and others get their turn.
        self._members = KeyedLock(1)
        self._servers = KeyedLock(1)
        self._writers = asyncio.Semaphore(self.backend.writers)
        self._readers = KeyedLock(READERS_PER_SERVER)

    async def open(self) -> None:
        """Create the database, or bring it up to this version."""
        try:
            await self.backend.migrate()
        except FAULTS as error:
            raise StartupError(f"Cannot open {self.backend.name}: {cause_of(error)}.") from None

    async def close(self) -> None:
        async with self._writers:
            await self.backend.aclose()

    @asynccontextmanager
    async def reading(self, guild_id: int = 0) -> AsyncIterator[AsyncSession]:
        """The whole block sees the database as it was at one moment."""
        with _when_unavailable("Nothing was changed."):
            session = AsyncSession(self.backend.reader, autoflush=False)
            async with self._readers.of(guild_id), session:
                yield session

    @asynccontextmanager
    async def writing(self, guild_id: int = 0, user_id: int = 0) -> AsyncIterator[AsyncSession]:
        """All of the block's changes are on disk when it ends, or none if it raises."""
        # Outside a server, nobody shares a member's records.
        place = guild_id or user_id
        session = AsyncSession(self.backend.writer, expire_on_commit=False)
        async with self._members.of(user_id), self._servers.of(place), self._writers:
            try:
                with _when_unavailable("Nothing was changed."):
                    await self.backend.lock(session, place)
                    yield session
                    if session.new or session.dirty or session.deleted:
                        await session.flush()
                with _when_unavailable(self.backend.after_failed_commit):
                    await session.commit()
            except BaseException:
                await session.close()
                raise

    async def recall(self, key: str) -> str | None:
        async with self.reading() as session:
            memo = await session.get(KeyValue, key)
            return memo.value if memo else None

    async def remember(self, key: str, value: str) -> None:
        async with self.writing() as session:
            await session.merge(KeyValue(key=key, value=value))


def cause_of(error: BaseException) -> str:
    """The first line only, since PostgreSQL goes on to quote the row."""
    cause = getattr(error, "orig", None) or error
    return str(cause).partition("\n")[0].rstrip(".") or type(cause).__name__


@contextmanager
def _when_unavailable(outcome: str) -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise
    except FAULTS as error:
        log.warning("The database failed: %s", cause_of(error))
        advice = "Try again in a minute, and tell my host if it lasts."
        raise Unavailable(f"I can't use my database just now. {outcome} {advice}") from None
