"""What a member is told when something cannot be done."""

import logging
import secrets

import discord
from discord import app_commands

from bot.store.db.database import Unavailable
from bot.ui.cards import Card, address, button
from bot.ui.forms import REOPEN, Forms, answers
from bot.ui.sending import reply
from bot.ui.text import clip, code_block, plain
from rules.core.errors import NotationError, RuleError

log = logging.getLogger(__name__)

# In `Interaction.extras` once its change is on disk, when it is too late to say that nothing is.
SAVED = "saved"


async def refuse(interaction: discord.Interaction, error: BaseException, forms: Forms) -> None:
    if interaction.type is discord.InteractionType.autocomplete:
        await interaction.response.autocomplete([])
        return
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Unavailable) and SAVED in interaction.extras:
        text = "⚠️ That is saved, so don't repeat it. My database failed before I could show it all."
        await reply(interaction, Card(text, private=True))
        return
    card = Card(text=f"⚠️ {_explain(error)}", private=True)
    if interaction.type is discord.InteractionType.modal_submit:
        if forms.keep_answers(interaction):
            card.controls = [button("Edit and try again", address(REOPEN))]
        else:
            card.body = code_block(clip("\n".join(answers(interaction).values()), 4080))
    await reply(interaction, card)


def _explain(error: BaseException) -> str:
    match error:
        case NotationError():
            return f"{plain(error.reason)}\n{code_block(error.pointer)}"
        case RuleError():
            return plain(str(error))
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return "That command has changed. Reload Discord and try it again."
        case app_commands.TransformerError():
            return (
                "I couldn't read one of those options. Pick it from the list that Discord offers."
            )
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    # Discord is only spoken to after the transaction, so its errors leave the change standing.
    if isinstance(error, discord.HTTPException):
        return f"Discord refused my answer, but any change was saved. Reference: {reference}"
    return f"Something went wrong on my side. Whoever hosts me can look up {reference} in my log."
