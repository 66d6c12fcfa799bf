"""Autocomplete for /combat. It offers only what the member could already see."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.cog import look, or_nothing
from bot.ui.autocomplete import Choices, extended, offer
from bot.ui.cards import MOST_CHOICES
from bot.ui.text import clip
from cogs.combat.moves import CombatCommand
from rules.core.errors import RuleError
from rules.core.names import fold, matching
from rules.engine.actions import Action
from rules.engine.actors import FOES, PARTY, Actor
from rules.engine.encounter.tokens import PLACE
from rules.engine.encounter.turns import ATTACK, DAMAGE, END_TURN, HEAL, LEAVE
from rules.engine.encounter.walking import GO

WITH_COMMANDS_OF_THEIR_OWN = (ATTACK, END_TURN, DAMAGE, HEAL, LEAVE, GO, PLACE)


async def _offer(
    interaction: discord.Interaction, typed: str, names: Callable[[CombatCommand], Iterable[str]]
) -> Choices:
    async with look(interaction) as table:
        return offer(typed, names(await CombatCommand.load(table)))


def _actor(command: CombatCommand, interaction: discord.Interaction) -> Actor[Any]:
    with suppress(RuleError):
        return command.mine(interaction.namespace.character)
    return command.someone()


def _needs(action: Action) -> str:
    needed = {"target": action.targets.start, "value": any(e.required for e in action.inputs)}
    return f" ({names})" if (names := ", ".join(k for k in needed if needed[k])) else ""


def _suggestions(action: Action, key: str) -> Iterable[str]:
    return next((each.suggestions() for each in action.inputs if each.key == key), ())


@or_nothing
async def combatants(interaction: discord.Interaction, typed: str) -> Choices:
    return await _offer(interaction, typed, lambda command: (a.name for a in command.known()))


@or_nothing
async def targets(interaction: discord.Interaction, typed: str) -> Choices:
    def names(command: CombatCommand) -> list[str]:
        known = [actor.name for actor in command.known()]
        # What is typed before a comma is a list only if it is not the start of one name.
        return matching(typed, known) or extended(typed, known)

    return await _offer(interaction, typed, names)


@or_nothing
async def destinations(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        command = await CombatCommand.load(table)
    action = command.actions(command.mine(interaction.namespace.character)).get(GO)
    useful = action.picks({})[0].options if action and action.picks else {}
    labels = {square: clip(f"{square}: {why}", 100) for square, why in useful.items()}
    found = [(square, label) for square, label in labels.items() if fold(typed) in fold(label)]
    return [app_commands.Choice(name=label, value=each) for each, label in found[:MOST_CHOICES]]


@or_nothing
async def sides(interaction: discord.Interaction, typed: str) -> Choices:
    def names(command: CombatCommand) -> list[str]:
        return [PARTY, FOES, *(each.state.side for each in command.known())]

    return await _offer(interaction, typed, names)


@or_nothing
async def weapons(interaction: discord.Interaction, typed: str) -> Choices:
    def names(command: CombatCommand) -> Iterable[str]:
        return _suggestions(command.actions(_actor(command, interaction))[ATTACK], "weapon")

    return await _offer(interaction, typed, names)


@or_nothing
async def attack_mods(interaction: discord.Interaction, typed: str) -> Choices:
    def names(command: CombatCommand) -> Iterable[str]:
        attack = command.actions(_actor(command, interaction))[ATTACK]
        return extended(typed, _suggestions(attack, "mods"))

    return await _offer(interaction, typed, names)


@or_nothing
async def values(interaction: discord.Interaction, typed: str) -> Choices:
    def names(command: CombatCommand) -> Iterable[str]:
        actor = _actor(command, interaction)
        return _suggestions(
            command.action_named(interaction.namespace.action or "", actor), "value"
        )

    return await _offer(interaction, typed, names)


@or_nothing
async def foes(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        fight, own = await table.combats.current(), await table.characters.holding(typed, 25)
        names = [each.name for each in own if each.game == fight.row.game]
        return offer(typed, [*names, *fight.encounter.foes(table.context.catalogue)])


@or_nothing
async def other_actions(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        command = await CombatCommand.load(table)
        actions = command.actions(_actor(command, interaction)).values()
    labels = {
        each.id: clip(f"{each.id}: {each.meaning}", 100 - len(_needs(each))) + _needs(each)
        for each in actions
        if each.id not in WITH_COMMANDS_OF_THEIR_OWN and not each.why_not(command.context)
    }
    found = [(name, label) for name, label in labels.items() if fold(typed) in fold(label)]
    return [app_commands.Choice(name=label, value=name) for name, label in found[:MOST_CHOICES]]
