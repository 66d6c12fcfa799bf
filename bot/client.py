"""The bot: its connection to Discord, and the way from an interaction to a table."""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot.background.deadlines import Deadlines
from bot.background.trackers import Trackers
from bot.config import Config
from bot.interactions.admission import Admission
from bot.interactions.command_sync import register_commands
from bot.interactions.errors import SAVED, refuse
from bot.interactions.origin import Origins, origin_of
from bot.interactions.servers import Servers
from bot.store.db.database import Database
from bot.store.models import Deadline
from bot.store.repositories.roll_history import History
from bot.store.store import Store
from bot.store.tracked import Tracked
from bot.store.transaction import Origin
from bot.store.unit_of_work import UnitOfWork
from bot.ui.announcing import Announcer
from bot.ui.cards import Card, read_address
from bot.ui.dice_emojis import DiceEmojis
from bot.ui.forms import PRESSES, REOPEN, Forms, custom_id
from bot.ui.growing import GrowingMessages
from bot.ui.private_messages import PrivateMessages
from rules.core.errors import RuleError
from rules.core.randomness import Dice, RandomDice

Handler = Callable[..., Awaitable[None]]
Draw = Callable[[UnitOfWork, str], Awaitable[Card]]


class Tree(app_commands.CommandTree["Sweepdice"]):
    async def interaction_check(self, interaction: discord.Interaction["Sweepdice"]) -> bool:
        try:
            return await self.client.admit(interaction)
        except RuleError as error:
            await refuse(interaction, error, self.client.forms)
            return False

    async def on_error(
        self, interaction: discord.Interaction["Sweepdice"], error: app_commands.AppCommandError
    ) -> None:
        await refuse(interaction, error, self.client.forms)


class Sweepdice(commands.AutoShardedBot):
    def __init__(self, config: Config, dice: Dice | None = None, **options: Any) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            # Interactions need none, and `guilds` would cost more memory than all the rest.
            intents=discord.Intents.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=config.shard_count,
            shard_ids=config.shard_ids,  # type: ignore[arg-type]
            **options,
        )
        self.admission = Admission(config)
        self.database = Database(config.database_url)
        self.store = Store(self.database)
        self.servers = Servers(self, self.serves)
        self.origins = Origins(self, self.servers, self.database)
        self.history = History(self.database, self.store.writer)
        self.dice = dice or RandomDice(os.urandom)
        self.dice_emojis, self.wants_dice_emojis = DiceEmojis(), config.dice_emojis
        self.forms = Forms()
        self.private_messages = PrivateMessages()
        self.growing = GrowingMessages()
        self.announcer = Announcer(self)
        self.trackers = Trackers(self.database, self.announcer, self._draw, self.admission.wait_for)
        # How to draw the tracker of each kind of fight.
        self.drawers: dict[str, Draw] = {}
        # By server and member, of those who have used the bot lately. They are never stored.
        self.names: LRUCache[tuple[int | None, int], str] = LRUCache(maxsize=10_000)
        self.on_deadline: Handler | None = None
        self.deadlines = Deadlines(self.store, self._ring, self.admission.wait_for)
        self.routes: dict[str, Handler] = {REOPEN: self.forms.reopen}

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.load_extension("cogs")
        await self.deadlines.resume(self.serves)
        if self.is_first_process:
            await register_commands(self.tree, self.database)

    @property
    def is_first_process(self) -> bool:
        """What concerns the whole application is done by the process that has shard 0."""
        return self.serves(0)

    def serves(self, guild_id: int) -> bool:
        return not self.shard_ids or (guild_id >> 22) % (self.shard_count or 1) in self.shard_ids

    async def admit(self, interaction: discord.Interaction) -> bool:
        if not self.admission.admit(interaction):
            return False
        self.names[interaction.guild_id, interaction.user.id] = interaction.user.display_name
        guild_id = (await self.origins.find(interaction)).guild_id
        if guild_id and guild_id not in self.servers.ids:
            self.dispatch("use_of_unlisted_server", guild_id)
        return True

    async def on_shard_connect(self, shard_id: int) -> None:
        self.servers.note_login(shard_id)

    async def _draw(self, tracked: Tracked) -> Card:
        _, key, guild_id, channel_id = tracked
        table_id = await self.origins.table_of(channel_id)
        origin = Origin(guild_id, channel_id, table_id, user_id=0, interaction_id=0)
        async with self.store.looking(origin, self.dice) as table:
            return await self.drawers[tracked.kind](table, key)

    async def _ring(self, deadline: Deadline) -> None:
        if self.on_deadline:
            await self.on_deadline(deadline)

    async def close(self) -> None:
        await self.admission.close()
        await super().close()
        await self.close_store()

    async def close_store(self) -> None:
        self.deadlines.stop()
        await self.history.close()
        await self.store.writer.drain()
        await self.database.close()

    def look(
        self, interaction: discord.Interaction, *, anywhere: bool = False
    ) -> AbstractAsyncContextManager[UnitOfWork]:
        """The table, to read."""
        return self.store.looking(origin_of(interaction, anywhere), self.dice)

    @asynccontextmanager
    async def change(
        self, interaction: discord.Interaction, *, anywhere: bool = False
    ) -> AsyncIterator[UnitOfWork]:
        """The table, to change. Others queue behind the block, so never await Discord in it."""
        origin = origin_of(interaction, anywhere)
        async with self.store.changing(origin, self.dice) as table:
            try:
                yield table
            except RuleError:
                self.dispatch("change_refused", interaction, origin, asyncio.current_task())
                raise
        interaction.extras[SAVED] = True
        for tracked in table.stale:
            self.trackers.refresh(interaction, tracked)

    @asynccontextmanager
    async def change_unasked(
        self, guild_id: int, channel_id: int, user_id: int
    ) -> AsyncIterator[UnitOfWork]:
        """The same in a member's name, for what they arranged to happen later."""
        table_id = await self.origins.table_of(channel_id)
        now = discord.utils.time_snowflake(discord.utils.utcnow()) + secrets.randbits(22)
        origin = Origin(guild_id, channel_id, table_id, user_id, now)
        async with self.store.changing(origin, self.dice) as table:
            yield table
        for tracked in table.stale:
            self.trackers.refresh(None, tracked)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in PRESSES:
            return
        (route, *arguments), _ = read_address(custom_id(interaction))
        try:
            if not await self.admit(interaction):
                return
            if route not in self.routes:
                raise RuleError("That button belongs to another version of me. Use the command.")
            await self.routes[route](interaction, *arguments)
        except Exception as error:
            await refuse(interaction, error, self.forms)
