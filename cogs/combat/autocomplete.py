"""Autocomplete for /combat."""

from collections.abc import Awaitable, Callable, Iterable

import discord
from discord import app_commands

from bot.cog import look, or_nothing
from bot.ui.autocomplete import Choices, offer
from bot.ui.text import clip
from cogs.combat.moves import Hands
from rules.core.names import fold, matching

Names = Callable[[Hands, app_commands.Namespace], Awaitable[Iterable[str]]]


async def _offer(interaction: discord.Interaction, typed: str, names: Names) -> Choices:
    async with look(interaction) as table:
        hands = Hands(table, await table.battles.current())
        return offer(typed, await names(hands, interaction.namespace))


@or_nothing
async def combatants(interaction: discord.Interaction, typed: str) -> Choices:
    async def names(hands: Hands, _: app_commands.Namespace) -> list[str]:
        return [actor.name for actor in hands.fray.arena.actors.values()]

    return await _offer(interaction, typed, names)


@or_nothing
async def targets(interaction: discord.Interaction, typed: str) -> Choices:
    async def names(hands: Hands, _: app_commands.Namespace) -> list[str]:
        known = [actor.name for actor in hands.fray.arena.actors.values()]
        # What is typed before a comma is a list only if it is not the start of one name.
        return matching(typed, known) or extended(typed, known)

    return await _offer(interaction, typed, names)


@or_nothing
async def weapons(interaction: discord.Interaction, typed: str) -> Choices:
    async def names(hands: Hands, options: app_commands.Namespace) -> Iterable[str]:
        return hands.fray.battle.weapons(hands.mine(options.character))

    return await _offer(interaction, typed, names)


@or_nothing
async def attack_mods(interaction: discord.Interaction, typed: str) -> Choices:
    async def names(hands: Hands, options: app_commands.Namespace) -> Iterable[str]:
        return extended(typed, hands.fray.battle.modifiers(hands.mine(options.character)))

    return await _offer(interaction, typed, names)


def extended(typed: str, words: Iterable[str]) -> list[str]:
    """Complete the last item of a list with commas, keeping those before it."""
    before, comma, _ = typed.rpartition(",")
    return [each for word in words if len(each := f"{before}{comma} {word}".strip()) <= 100]


@or_nothing
async def foes(interaction: discord.Interaction, typed: str) -> Choices:
    async def names(hands: Hands, _: app_commands.Namespace) -> list[str]:
        own = await hands.table.characters.holding(typed, 25)
        return [
            *(each.name for each in own if each.game == hands.fray.row.game),
            *hands.fray.battle.foes(),
        ]

    return await _offer(interaction, typed, names)


@or_nothing
async def deeds(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        fray = await table.battles.find()
        known = fray.battle.deeds().items() if fray else ()
    labels = {
        name: clip(f"{name}: {deed.meaning}", 100)
        for name, deed in known
        if table.is_gm or not deed.gm_only
    }
    found = [
        app_commands.Choice(name=label, value=name)
        for name, label in labels.items()
        if fold(typed) in fold(label)
    ]
    return found[:25]
