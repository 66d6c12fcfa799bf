"""/say. It is an ordinary answer and no webhook's message, so it needs no permission."""

import discord
from discord import app_commands

from bot.cog import Cog, server_only
from bot.store.models import Character
from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card, Tone
from bot.ui.options import Passage, Short
from bot.ui.sending import reply
from bot.ui.text import plain
from cogs.character.sheet_card import PORTRAIT
from cogs.shared.autocomplete import character_names
from rules.core.errors import RuleError
from rules.core.names import one_line, tidy_name
from rules.engine.speech import Said


async def _speaker(table: UnitOfWork, name: str) -> Character | None:
    """A GM can speak as anyone but a player's character, and a player only as their own."""
    named = await table.characters.named(name)
    if named and named[0].owner_id == table.origin.user_id:
        return named[0]
    table.need_gm("speak as someone who is not their own character")
    for each in named:
        if each.hidden:
            return each
        if await table.characters.is_here(each):
            raise RuleError(f"{each.name} is a player's, who speaks for them.")
    return None


class SayCommand(Cog):
    @app_commands.command(description="Speak as an NPC, with their name and portrait")
    @app_commands.describe(
        name="Who; a character of yours brings their portrait", words="What they say"
    )
    @app_commands.autocomplete(name=character_names)
    @server_only
    async def say(self, interaction: discord.Interaction, name: Short, words: Passage) -> None:
        name = tidy_name(name)
        if not (words := one_line(words, "A speech", 2000)):
            raise RuleError("What do they say?")
        async with self.bot.change(interaction) as table:
            speaker = await _speaker(table, name)
            name = speaker.name if speaker else name
            portrait = await table.portraits.of(speaker) if speaker else b""
            table.context.emit(Said(name, words))
            table.record(f"spoke as {name}", public=True)
        card = Card(title=plain(name), body=plain(words))
        card.tone = Tone.of(speaker.game) if speaker else Tone.PLAIN
        if portrait:
            card.files, card.thumbnail = {PORTRAIT: portrait}, PORTRAIT
        await reply(interaction, card)
