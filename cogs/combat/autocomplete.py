"""Autocomplete for /combat."""

from collections.abc import Awaitable, Callable, Iterable

import discord
from discord import app_commands

from bot.cog import look, or_nothing
from bot.ui.autocomplete import Choices, offer
from bot.ui.text import clip
from cogs.combat.moves import EncounterCommand
from rules.core.names import fold, matching

Names = Callable[[EncounterCommand, app_commands.Namespace], Awaitable[Iterable[str]]]


async def _offer(interaction: discord.Interaction, typed: str, names: Names) -> Choices:
    async with look(interaction) as table:
        command = EncounterCommand(table, await table.encounters.current())
        return offer(typed, await names(command, interaction.namespace))


@or_nothing
async def combatants(interaction: discord.Interaction, typed: str) -> Choices:
    async def names(command: EncounterCommand, _: app_commands.Namespace) -> list[str]:
        return [actor.name for actor in command.loaded.context.actors.values()]

    return await _offer(interaction, typed, names)


@or_nothing
async def targets(interaction: discord.Interaction, typed: str) -> Choices:
    async def names(command: EncounterCommand, _: app_commands.Namespace) -> list[str]:
        known = [actor.name for actor in command.loaded.context.actors.values()]
        # What is typed before a comma is a list only if it is not the start of one name.
        return matching(typed, known) or extended(typed, known)

    return await _offer(interaction, typed, names)


@or_nothing
async def weapons(interaction: discord.Interaction, typed: str) -> Choices:
    async def names(command: EncounterCommand, options: app_commands.Namespace) -> Iterable[str]:
        return command.loaded.encounter.weapons(command.mine(options.character))

    return await _offer(interaction, typed, names)


@or_nothing
async def attack_mods(interaction: discord.Interaction, typed: str) -> Choices:
    async def names(command: EncounterCommand, options: app_commands.Namespace) -> Iterable[str]:
        return extended(typed, command.loaded.encounter.modifiers(command.mine(options.character)))

    return await _offer(interaction, typed, names)


def extended(typed: str, words: Iterable[str]) -> list[str]:
    """Complete the last item of a list with commas, keeping those before it."""
    before, comma, _ = typed.rpartition(",")
    return [each for word in words if len(each := f"{before}{comma} {word}".strip()) <= 100]


@or_nothing
async def foes(interaction: discord.Interaction, typed: str) -> Choices:
    async def names(command: EncounterCommand, _: app_commands.Namespace) -> list[str]:
        own = await command.table.characters.holding(typed, 25)
        return [
            *(each.name for each in own if each.game == command.loaded.row.game),
            *command.loaded.encounter.foes(),
        ]

    return await _offer(interaction, typed, names)


@or_nothing
async def other_actions(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        loaded = await table.encounters.find()
        known = loaded.encounter.other_actions().items() if loaded else ()
    labels = {
        name: clip(f"{name}: {chosen.meaning}", 100)
        for name, chosen in known
        if table.is_gm or not chosen.gm_only
    }
    found = [
        app_commands.Choice(name=label, value=name)
        for name, label in labels.items()
        if fold(typed) in fold(label)
    ]
    return found[:25]
