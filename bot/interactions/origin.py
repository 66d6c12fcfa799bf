"""Where an interaction comes from, in the terms in which things are stored."""

import discord

from bot.store.transaction import Origin
from bot.ui.forms import PRESSES, use_of_control
from rules.core.errors import RuleError


def origin_of(interaction: discord.Interaction, anywhere: bool = False) -> Origin:
    """Unless `anywhere` is set, the interaction must come from a server that has added the app."""
    guild_id = server_of(interaction)
    if not (guild_id or anywhere):
        raise RuleError("That needs a server that has added Sweepdice. /roll and /odds work here.")
    channel, channel_id = interaction.channel, interaction.channel_id or 0
    table_id = table_of(channel) or channel_id
    is_public = isinstance(channel, discord.Thread) and not channel.is_private()
    parent_id = table_id if is_public and table_id != channel_id else None
    control = use_of_control(interaction)
    return Origin(
        guild_id, channel_id, table_id, interaction.user.id, interaction.id, parent_id, control
    )


def server_of(interaction: discord.Interaction) -> int:
    """0 outside a server, and on one where the app is only some member's own."""
    guild_id = interaction.guild_id or 0
    if interaction.is_guild_integration():
        return guild_id
    if interaction.is_user_integration():
        return 0
    # A button can be pressed by someone other than the member whose app made it.
    is_borrowed = interaction.type in PRESSES and not interaction.client.get_guild(guild_id)
    return 0 if is_borrowed else guild_id


def table_of(channel: object) -> int | None:
    """A thread's channel. Each post in a forum is a table of its own."""
    parent = channel.parent if isinstance(channel, discord.Thread) else None
    return parent.id if isinstance(parent, discord.TextChannel) else None
