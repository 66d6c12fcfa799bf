"""Autocomplete for /sweep. It offers only what the member could already see."""

import discord

from bot.cog import look
from bot.ui.completion import Choices, offer
from cogs.sweep.steps import Step
from rules.errors import RuleError
from rules.narcissist.combat.declaring import targets
from rules.narcissist.combat.stratagems import ORACLE, STRATAGEMS


async def combatant_names(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        try:
            step = Step(table, await table.fights.current())
        except RuleError:
            return []
        return offer(typed, [fighter.name for fighter in step.within_reach()])


async def target_names(interaction: discord.Interaction, typed: str) -> Choices:
    options = interaction.namespace
    async with look(interaction) as table:
        try:
            step = Step(table, await table.fights.current())
            actor = step.fighter(options.character)
        except RuleError:
            return []
        return offer(typed, targets(step.scene, actor, STRATAGEMS.get(options.stratagem, ORACLE)))
