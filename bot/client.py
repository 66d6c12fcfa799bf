"""The bot: its connection to Discord, and the way from an interaction to a table."""

import os
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot.alarms import Alarms
from bot.config import Config
from bot.registration import register_commands
from bot.store.database import Database
from bot.store.history import History
from bot.store.models import Deadline
from bot.store.table import Table, changing, looking
from bot.store.visit import Where
from bot.trackers import Trackers
from bot.ui.forms import Forms, custom_id
from bot.ui.refusals import REOPEN, refuse
from bot.ui.whispers import Whispers
from rules.dice import Dice, RandomDice
from rules.errors import RuleError

Handler = Callable[..., Awaitable[None]]
PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Tree(app_commands.CommandTree["Sweepdice"]):
    async def interaction_check(self, interaction: discord.Interaction["Sweepdice"]) -> bool:
        return self.client.is_first_delivery(interaction)

    async def on_error(
        self, interaction: discord.Interaction["Sweepdice"], error: app_commands.AppCommandError
    ) -> None:
        await refuse(interaction, error, self.client.forms)


class Sweepdice(commands.AutoShardedBot):
    def __init__(self, config: Config, dice: Dice | None = None) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=config.shard_count,
            shard_ids=config.shard_ids,  # type: ignore[arg-type]
        )
        self.database = Database(config.database_url)
        self.history = History(self.database)
        self.dice = dice or RandomDice(os.urandom)
        self.forms = Forms()
        self.whispers = Whispers()
        self.trackers = Trackers(self.database)
        self.on_deadline: Handler | None = None
        self.alarms = Alarms(self.database, self._ring)
        self.routes: dict[str, Handler] = {REOPEN: self._reopen_form}
        self._seen: LRUCache[int, None] = LRUCache(maxsize=10_000)

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.load_extension("cogs")
        await self.alarms.resume(self._serves)
        # Commands belong to the whole application, so one process registers them.
        if 0 in (self.shard_ids or [0]):
            await register_commands(self.tree, self.database)

    def _serves(self, guild_id: int) -> bool:
        return not self.shard_ids or (guild_id >> 22) % (self.shard_count or 1) in self.shard_ids

    async def _ring(self, deadline: Deadline) -> None:
        if self.on_deadline:
            await self.on_deadline(deadline)

    async def close(self) -> None:
        self.alarms.stop()
        await super().close()
        await self.history.flush()
        await self.database.close()

    def look(
        self, interaction: discord.Interaction, *, anywhere: bool = False
    ) -> AbstractAsyncContextManager[Table]:
        """The table, to read."""
        return looking(self.database, where_of(interaction, anywhere), self.dice)

    def change(
        self, interaction: discord.Interaction, *, anywhere: bool = False
    ) -> AbstractAsyncContextManager[Table]:
        """The table, to change. Others queue behind the block, so never await Discord in it."""
        return changing(self.database, where_of(interaction, anywhere), self.dice)

    def is_first_delivery(self, interaction: discord.Interaction) -> bool:
        """A resumed connection can repeat an event. The journal catches those across a restart."""
        seen = interaction.id in self._seen
        self._seen[interaction.id] = None
        return not seen

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in PRESSES or not self.is_first_delivery(interaction):
            return
        route, *arguments = custom_id(interaction).split(":")
        try:
            if route not in self.routes:
                raise RuleError("That button belongs to another version of me. Use the command.")
            await self.routes[route](interaction, *arguments)
        except Exception as error:
            await refuse(interaction, error, self.forms)

    async def _reopen_form(self, interaction: discord.Interaction) -> None:
        if not (form := self.forms.last(interaction)):
            raise RuleError("I no longer have that form. Open it again from where you began.")
        await self.forms.open(interaction, form)


def where_of(interaction: discord.Interaction, anywhere: bool = False) -> Where:
    """Unless `anywhere` is set, the interaction must come from a server that has the bot."""
    only_as_users_app = interaction.is_user_integration() and not interaction.is_guild_integration()
    guild_id = 0 if only_as_users_app else interaction.guild_id or 0
    if not (guild_id or anywhere):
        raise RuleError("That needs a server that has added Sweepdice. /roll and /odds work here.")
    channel, channel_id = interaction.channel, interaction.channel_id or 0
    # Each post in a forum is a table of its own.
    parent = channel.parent if isinstance(channel, discord.Thread) else None
    table_id = parent.id if isinstance(parent, discord.TextChannel) else channel_id
    return Where(guild_id, channel_id, table_id, interaction.user.id, interaction.id)
