"""Autocomplete for characters and their fields."""

from collections import Counter

import discord

from bot.cog import look
from bot.store.characters import tagged
from bot.ui.cards import MOST_CHOICES
from bot.ui.completion import Choices, offer
from rules.errors import RuleError


async def character_names(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        found = await table.characters.visible(typed, MOST_CHOICES)
        namesakes = Counter(each.name_key for each in found)
        return offer(typed, [tagged(c) if namesakes[c.name_key] > 1 else c.name for c in found])


async def field_names(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        try:
            character = await table.characters.get(interaction.namespace.name)
        except RuleError:
            return []
        sheet = table.characters.sheet(character)
        return offer(typed, [*sheet.fields(), *sheet.suggested_skills])
