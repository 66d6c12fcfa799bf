"""A message that is kept up to date in place."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

import discord

from bot.store.database import Database
from bot.store.models import TRACKER
from bot.ui.cards import Card
from bot.ui.sending import announce, edit, reply

Draw = Callable[[], Awaitable[Card]]


class Trackers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._editing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def _turn(self, key: str) -> asyncio.Lock:
        """Drawing under this lock means that the last message to be sent is of the latest state."""
        return self._editing.setdefault(key, asyncio.Lock())

    async def post(self, interaction: discord.Interaction, key: str, draw: Draw) -> None:
        """Answer with the tracker. From now on this is the copy that is edited."""
        async with self._turn(key):
            card, previous = await draw(), await self._database.recall(TRACKER + key)
            message_id = await reply(interaction, card)
            await self._database.remember(TRACKER + key, str(message_id or ""))
        if previous:
            moved = Card("-# The tracker has moved down.", controls=card.controls[:1])
            await edit(interaction, int(previous), moved)

    async def refresh(self, interaction: discord.Interaction, key: str, draw: Draw) -> None:
        """Edit the tracker, or post it again if it is gone."""
        async with self._turn(key):
            card, message_id = await draw(), await self._database.recall(TRACKER + key)
            if not (message_id and await edit(interaction, int(message_id), card)):
                posted = await announce(interaction, card)
                await self._database.remember(TRACKER + key, str(posted or ""))
