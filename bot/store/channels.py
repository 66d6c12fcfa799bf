"""What the stored records tell of a server's channels."""

from typing import Any

from sqlalchemy import select, union
from sqlmodel import col

from bot.store import models as m
from bot.store.db.database import Database

# What is kept until someone deletes it.
_LASTING: tuple[Any, ...] = (
    *(m.CombatRow, m.TimeCombatRow, m.MapRow, m.PileRow),
    *(m.GameSession, m.Presence, m.Tenure),
)


async def channels_in_use(database: Database, guild_id: int) -> set[int]:
    """Those in which `forget_channel` would find something."""
    lasting = (select(each.channel_id).where(each.guild_id == guild_id) for each in _LASTING)
    countdowns = select(col(m.CountdownRow.channel_id)).where(
        col(m.CountdownRow.guild_id) == guild_id, col(m.CountdownRow.character_id).is_(None)
    )
    async with database.reading(guild_id) as connection:
        return set(await connection.scalars(union(*lasting, countdowns)))


async def with_a_gm_ever(database: Database, *channel_ids: int) -> set[int]:
    query = select(col(m.Tenure.channel_id)).where(col(m.Tenure.channel_id).in_(channel_ids))
    async with database.reading() as connection:
        return set(await connection.scalars(query))
