"""Servers that have removed the bot. Their data waits a while, in case that was a mistake."""

from datetime import datetime, timedelta

from sqlalchemy import select, union
from sqlmodel import col, delete

from bot.store.database import Database
from bot.store.erasing import ON_A_SERVER
from bot.store.models import Departure

DAYS_AFTER_REMOVAL = 30


async def note_departure(database: Database, guild_id: int, now: datetime) -> None:
    values = {"guild_id": guild_id, "since": int(now.timestamp())}
    async with database.writing(guild_id) as session:
        await session.exec(database.backend.insert_new(Departure).values(values))


async def note_return(database: Database, guild_id: int) -> None:
    async with database.writing(guild_id) as session:
        await session.exec(delete(Departure).where(col(Departure.guild_id) == guild_id))


async def stored_servers(database: Database) -> set[int]:
    async with database.reading() as session:
        query = union(*(select(table.c.guild_id).distinct() for table in ON_A_SERVER))
        return set(await (await session.connection()).scalars(query)) - {0}


async def departed(database: Database, now: datetime) -> dict[int, bool]:
    """Each server that has left, and whether its time is up."""
    due = (now - timedelta(DAYS_AFTER_REMOVAL)).timestamp()
    async with database.reading() as session:
        query = select(col(Departure.guild_id), col(Departure.since))
        rows = await (await session.connection()).execute(query)
        return {guild_id: since <= due for guild_id, since in rows}
