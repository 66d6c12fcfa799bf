"""Deadlines. Each is a row until it has rung, so that no restart or crash loses one."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import TypeVar

import discord
from sqlmodel import col, delete, select
from sqlmodel.ext.asyncio.session import AsyncSession

from bot.store.db.database import Database, Unavailable
from bot.store.models import Deadline

T = TypeVar("T")

SECONDS_BEFORE_RETRYING = 5


class Deadlines:
    def __init__(self, database: Database, ring: Callable[[Deadline], Awaitable[None]]) -> None:
        self._database = database
        self._ring = ring
        self._waiting: dict[str, asyncio.Task[None]] = {}

    async def resume(self, is_ours: Callable[[int], bool]) -> None:
        async with self._database.reading() as session:
            for deadline in await session.exec(select(Deadline)):
                if is_ours(deadline.guild_id):
                    self.set(deadline)

    def set(self, deadline: Deadline) -> None:
        if earlier := self._waiting.get(deadline.fight_id):
            earlier.cancel()
        self._waiting[deadline.fight_id] = asyncio.create_task(self._wait(deadline))

    def stop(self) -> None:
        for task in self._waiting.values():
            task.cancel()

    async def _wait(self, deadline: Deadline) -> None:
        await discord.utils.sleep_until(datetime.fromtimestamp(deadline.due, UTC))
        # If the fight has moved on, its row is gone or has another time.
        same = col(Deadline.fight_id) == deadline.fight_id, col(Deadline.due) == deadline.due
        query = select(Deadline.fight_id).where(*same)
        if await self._patiently(deadline, lambda session: session.scalar(query)):
            # A crash here rings it again at the next start, which is better than never.
            await self._ring(deadline)
            await self._patiently(
                deadline, lambda session: session.exec(delete(Deadline).where(*same))
            )
        del self._waiting[deadline.fight_id]

    async def _patiently(
        self, deadline: Deadline, run: Callable[[AsyncSession], Awaitable[T]]
    ) -> T:
        while True:
            try:
                async with self._database.writing(deadline.guild_id) as session:
                    return await run(session)
            except Unavailable:
                await asyncio.sleep(SECONDS_BEFORE_RETRYING)
