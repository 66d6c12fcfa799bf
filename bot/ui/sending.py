"""The only ways in which a card reaches Discord.

They come after a change has been saved, so a failure to deliver is logged and not raised: what
else the table is to be told still goes out.
"""

import logging
from dataclasses import replace as changed

import discord

from bot.ui.cards import Card
from bot.ui.deferring import DELIVERY_FAULTS, begin_answer
from bot.ui.text import mention

log = logging.getLogger(__name__)

ALREADY_ANSWERED, MALFORMED = 40060, 50035


async def reply(interaction: discord.Interaction, card: Card) -> int | None:
    """Answer an interaction, or follow its answer up. Returns the message's id, if it arrived."""
    try:
        return await _answer(interaction, card)
    except DELIVERY_FAULTS as error:
        _note("An answer", error)
        if card.private or _code(error) == ALREADY_ANSWERED:
            return None
    late = f"-# My answer to {mention(interaction.user.id)} did not get through, so here it is."
    card = changed(card, text=f"{card.text}\n{late}".strip())
    return await post(interaction.client, interaction.channel_id or 0, card)


async def replace(interaction: discord.Interaction, card: Card) -> None:
    """Put a private card in place of the private one that was pressed; otherwise reply."""
    pressed = interaction.message
    if not (card.private and pressed and pressed.flags.ephemeral):
        await reply(interaction, card)
        return
    payload = card.payload()
    payload["attachments"] = payload.pop("files", [])
    try:
        if await begin_answer(interaction):
            await interaction.edit_original_response(**payload)
        else:
            await interaction.response.edit_message(**payload)
    except DELIVERY_FAULTS as error:
        _note("An answer", error)


async def announce(interaction: discord.Interaction, card: Card) -> int | None:
    """Tell the channel, with no sign of whose command or press led to it."""
    if posted := await post(interaction.client, interaction.channel_id or 0, card):
        return posted
    try:
        # A follow-up needs no permission in the channel.
        return await _answer(interaction, card)
    except DELIVERY_FAULTS as error:
        _note("A follow-up", error)
        return None


async def post(client: discord.Client, channel_id: int, card: Card) -> int | None:
    """Write to a channel, if it can still be written to."""
    try:
        return (await client.get_partial_messageable(channel_id).send(**card.payload())).id
    except DELIVERY_FAULTS as error:
        log.warning("Cannot post in channel %s: %s", channel_id, error)
        return None


async def edit(interaction: discord.Interaction, message_id: int, card: Card) -> bool:
    """Rewrite one of the bot's messages in this channel. False if it is gone or out of reach."""
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    try:
        await channel.get_partial_message(message_id).edit(**card.payload())
    except DELIVERY_FAULTS as error:
        _note("An edit", error)
        return False
    return True


async def _answer(interaction: discord.Interaction, card: Card) -> int | None:
    if await begin_answer(interaction) and interaction.message is None and not card.private:
        # The follow-up would take the place of "thinking", and be as private as that is.
        await interaction.delete_original_response()
    if interaction.response.is_done():
        sent = await interaction.followup.send(**card.payload(), ephemeral=card.private, wait=True)
        return sent.id
    answer = await interaction.response.send_message(**card.payload(), ephemeral=card.private)
    return answer.message_id


def _code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def _note(what: str, error: BaseException) -> None:
    # A malformed message is a fault of ours, which gets a reference and a traceback.
    if _code(error) == MALFORMED:
        raise error
    log.warning("%s could not be delivered: %s", what, error)
