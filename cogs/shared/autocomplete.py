"""Autocomplete for characters and their fields."""

from collections import Counter

import discord
from discord.app_commands import Choice

from bot.cog import look, or_nothing
from bot.store.repositories.characters import tagged
from bot.ui.autocomplete import Choices, offer
from bot.ui.cards import MOST_CHOICES
from rules.registry import GAMES

GAME_CHOICES = [Choice(name=game.sheet.title, value=key) for key, game in GAMES.items()]
# "All of N.O.W.'s" and the like make a whole party at once.
READY_MADE = {
    **{name: [(name, make)] for game in GAMES.values() for name, make in game.ready_made.items()},
    **{
        f"All for {game.sheet.title}": list(game.ready_made.items())
        for game in GAMES.values()
        if game.ready_made
    },
}


async def ready_made_names(interaction: discord.Interaction, typed: str) -> Choices:
    return offer(typed, READY_MADE)


@or_nothing
async def character_names(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        found = await table.characters.holding(typed, MOST_CHOICES)
        namesakes = Counter(each.name_key for each in found)
        return offer(typed, [tagged(c) if namesakes[c.name_key] > 1 else c.name for c in found])


@or_nothing
async def field_names(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        character = await table.characters.get(interaction.namespace.name)
        sheet = table.characters.sheet(character)
        return offer(typed, [*sheet.fields(), *sheet.suggested_skills])
