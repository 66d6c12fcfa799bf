"""Deadlines. Each is a row until it has rung, so that no restart or crash loses one."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

import discord
from sqlmodel import col, delete, select

from bot.store.db.database import Unavailable
from bot.store.models import Deadline
from bot.store.rows import made_from
from bot.store.store import Store

SECONDS_BEFORE_RETRYING = 5


class Deadlines:
    def __init__(
        self,
        store: Store,
        ring: Callable[[Deadline], Awaitable[None]],
        watch: Callable[[asyncio.Task[None]], None],
    ) -> None:
        self._store = store
        self._ring = ring
        self._watch = watch
        self._waiting: dict[str, asyncio.Task[None]] = {}
        self._ringing: set[asyncio.Task[None]] = set()

    async def resume(self, is_ours: Callable[[int], bool]) -> None:
        async with self._store.database.reading() as connection:
            for row in await connection.execute(select(Deadline)):
                if is_ours(row.guild_id):
                    self.set(made_from(Deadline, row._asdict()))

    def set(self, deadline: Deadline) -> None:
        # One that is ringing may set the next.
        earlier = self._waiting.get(deadline.fight_id)
        if earlier and earlier not in self._ringing:
            earlier.cancel()
        self._waiting[deadline.fight_id] = asyncio.create_task(self._wait(deadline))

    def stop(self) -> None:
        for task in (*self._waiting.values(), *self._ringing):
            task.cancel()

    async def _wait(self, deadline: Deadline) -> None:
        await discord.utils.sleep_until(datetime.fromtimestamp(deadline.due, UTC))
        task = asyncio.current_task()
        assert task is not None
        self._ringing.add(task)
        # A stop lets it finish, or it would ring again at the next start.
        self._watch(task)
        try:
            while True:
                try:
                    return await self._ring_if_due(deadline)
                except Unavailable:
                    await asyncio.sleep(SECONDS_BEFORE_RETRYING)
        finally:
            self._ringing.remove(task)
            if self._waiting.get(deadline.fight_id) is task:
                del self._waiting[deadline.fight_id]

    async def _ring_if_due(self, deadline: Deadline) -> None:
        # If the fight has moved on, its row is gone or has another time.
        same = col(Deadline.fight_id) == deadline.fight_id, col(Deadline.due) == deadline.due
        async with self._store.erasing(deadline.guild_id) as connection:
            is_due = await connection.scalar(select(Deadline.fight_id).where(*same))
        if is_due:
            # A crash here rings it again at the next start, which is better than never.
            await self._ring(deadline)
            async with self._store.erasing(deadline.guild_id) as connection:
                await connection.execute(delete(Deadline).where(*same))
