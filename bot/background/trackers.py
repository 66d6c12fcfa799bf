"""A fight's tracker: a message that is kept up to date in place.

Edits are made apart from the commands that call for them, so that a slow one holds nobody up, and
those that pile up behind it become one.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import discord
from cachetools import LRUCache

from bot.store.db.database import Database, Unavailable
from bot.store.models import TRACKER
from bot.store.tracked import Tracked
from bot.ui.announcing import Announcer
from bot.ui.cards import Card
from bot.ui.sending import reply

log = logging.getLogger(__name__)

# Once moves have overlapped. Discord takes about five edits in five seconds in one channel.
SECONDS_BETWEEN_EDITS = 1.0


@dataclass
class _Work:
    # The latest command that called for an edit, and the task that answers it.
    cause: tuple[discord.Interaction | None, asyncio.Task[object]] | None = None
    replaced: list[int] = field(default_factory=list)


class Trackers:
    def __init__(
        self,
        database: Database,
        announcer: Announcer,
        draw: Callable[[Tracked], Awaitable[Card]],
        watch: Callable[[asyncio.Task[None]], None],
    ) -> None:
        self._database = database
        self._announcer = announcer
        self._draw = draw
        self._watch = watch
        self._work: dict[str, _Work] = {}
        self._posting: Counter[str] = Counter()
        self._messages: LRUCache[str, int] = LRUCache(maxsize=5000)
        # By message. An edit that changed nothing would still show that a secret move was made.
        self._shown: LRUCache[int, int] = LRUCache(maxsize=5000)

    async def post(self, interaction: discord.Interaction, tracked: Tracked) -> None:
        """Answer with the tracker. From now on this is the copy that is edited."""
        self._posting += Counter([tracked.id])
        try:
            card = await self._draw(tracked)
            message_id = await reply(interaction, card)
            previous = await self._message_of(tracked)
            await self._remember(tracked, message_id, card)
        finally:
            self._posting -= Counter([tracked.id])
        self.refresh(interaction, tracked)
        self._work[tracked.id].replaced += [previous] if previous and message_id else []
        await self._announcer.check(interaction, card)

    def refresh(self, interaction: discord.Interaction | None, tracked: Tracked) -> None:
        """Once the interaction is answered, edit the tracker, or post it again if it is gone."""
        if tracked.id not in self._work:
            self._work[tracked.id] = _Work()
            self._watch(asyncio.create_task(self._catch_up(tracked)))
        answering = asyncio.current_task()
        assert answering is not None
        self._work[tracked.id].cause = interaction, answering

    async def _catch_up(self, tracked: Tracked) -> None:
        work, is_busy = self._work[tracked.id], False
        try:
            while work.cause:
                (interaction, answering), work.cause = work.cause, None
                await asyncio.wait([answering])
                # A post ends with a refresh of its own.
                if not self._posting[tracked.id]:
                    await self._update(interaction, tracked, work)
                if is_busy := is_busy or bool(work.cause):
                    await asyncio.sleep(SECONDS_BETWEEN_EDITS)
        except Unavailable:
            log.warning("A tracker waits for the next move, as the database is away.")
        except Exception:
            log.exception("A tracker could not be drawn")
        finally:
            del self._work[tracked.id]

    async def _update(
        self, interaction: discord.Interaction | None, tracked: Tracked, work: _Work
    ) -> None:
        card, channel_id = await self._draw(tracked), tracked.channel_id
        message_id = await self._message_of(tracked)
        while work.replaced:
            moved = Card("-# The tracker has moved down.", controls=card.controls[:1])
            await self._announcer.edit(interaction, channel_id, work.replaced.pop(), moved)
        if self._shown.get(message_id) == hash(repr(card)):
            return
        edited = bool(message_id) and await self._announcer.edit(
            interaction, channel_id, message_id, card
        )
        if edited:
            self._shown[message_id] = hash(repr(card))
        elif edited is None:
            # It may have been changed all the same.
            self._shown.pop(message_id, None)
        elif card.controls:
            posted = await self._announcer.post(interaction, channel_id, card)
            await self._remember(tracked, posted, card)

    async def _message_of(self, tracked: Tracked) -> int:
        """0 if the tracker has not been posted."""
        if message_id := self._messages.get(tracked.id):
            return message_id
        stored = await self._database.recall(TRACKER + tracked.id)
        return self._messages.setdefault(tracked.id, int(stored)) if stored else 0

    async def _remember(self, tracked: Tracked, message_id: int | None, card: Card) -> None:
        if message_id:
            self._shown[message_id] = hash(repr(card))
            self._messages[tracked.id] = message_id
            await self._database.remember(TRACKER + tracked.id, str(message_id))
