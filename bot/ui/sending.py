"""The only ways in which a card reaches Discord."""

import logging

import discord

from bot.ui.cards import Card

log = logging.getLogger(__name__)


async def reply(interaction: discord.Interaction, card: Card) -> int | None:
    """Answer an interaction, or follow its answer up. Returns the message's id."""
    if interaction.response.is_done():
        sent = await interaction.followup.send(**card.payload(), ephemeral=card.private, wait=True)
        return sent.id
    answer = await interaction.response.send_message(**card.payload(), ephemeral=card.private)
    return answer.message_id


async def replace(interaction: discord.Interaction, card: Card) -> None:
    """Put a private card in place of the private one that was pressed; otherwise reply."""
    pressed = interaction.message
    if card.private and pressed and pressed.flags.ephemeral:
        await interaction.response.edit_message(**card.payload())
    else:
        await reply(interaction, card)


async def announce(interaction: discord.Interaction, card: Card) -> int | None:
    """Tell the channel, with no sign of whose command or press led to it."""
    try:
        return (await _channel(interaction).send(**card.payload())).id
    except (discord.Forbidden, discord.NotFound):
        # A follow-up needs no permission in the channel.
        return await reply(interaction, card)


async def post(client: discord.Client, channel_id: int, card: Card) -> None:
    """Write to a channel that no interaction came from, if it can still be written to."""
    try:
        await client.get_partial_messageable(channel_id).send(**card.payload())
    except (discord.Forbidden, discord.NotFound) as error:
        log.warning("Cannot post in channel %s: %s", channel_id, error)


async def edit(interaction: discord.Interaction, message_id: int, card: Card) -> bool:
    """Rewrite one of the bot's messages in this channel. False if it is gone or out of reach."""
    try:
        await _channel(interaction).get_partial_message(message_id).edit(**card.payload())
    except (discord.Forbidden, discord.NotFound):
        return False
    return True


def _channel(interaction: discord.Interaction) -> discord.PartialMessageable:
    channel_id, guild_id = interaction.channel_id or 0, interaction.guild_id
    return interaction.client.get_partial_messageable(channel_id, guild_id=guild_id)
