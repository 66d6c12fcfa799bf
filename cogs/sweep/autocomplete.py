"""Autocomplete for /sweep. It offers only what the member could already see."""

import discord

from bot.cog import look, or_nothing
from bot.ui.autocomplete import Choices, offer
from cogs.sweep.steps import Step
from rules.narcissist.time_combat.declaring import nameable, open_stratagems
from rules.narcissist.time_combat.stratagems import stratagems_in
from rules.narcissist.time_combat.stratagems.searches import ORACLE


@or_nothing
async def combatant_names(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        step = Step(table, await table.fights.current())
        return offer(typed, [fighter.name for fighter in step.within_reach()])


@or_nothing
async def target_names(interaction: discord.Interaction, typed: str) -> Choices:
    options = interaction.namespace
    async with look(interaction) as table:
        step = Step(table, await table.fights.current())
        actor = step.fighter(options.character)
        return offer(
            typed,
            nameable(
                step.scene, actor, stratagems_in(step.scene.fight).get(options.stratagem, ORACLE)
            ),
        )


@or_nothing
async def stratagem_names(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        step = Step(table, await table.fights.current())
        if table.is_gm:
            return offer(typed, stratagems_in(step.scene.fight))
        actor = step.fighter(interaction.namespace.character)
        return offer(typed, [each.name for each in open_stratagems(step.scene, actor)])
