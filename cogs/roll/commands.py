"""/roll, and the buttons under a roll."""

import discord
from discord import app_commands

from bot.cog import Cog, route
from bot.store.repositories.roll_history import Roll, Visibility
from bot.ui.options import Passage
from bot.ui.sending import reply
from bot.ui.text import mention
from cogs.roll.cards import roll_card
from cogs.roll.rolling import VISIBILITIES, WHO_SEES, make_roll
from rules.core.errors import RuleError

DICE = "Such as 5d6 vs 16, 3d6 + 2 luck, 4d6 drop lowest, 1d20+5 adv, qdr 35 or action 6"


class RollCommands(Cog):
    @app_commands.command(description="Roll dice")
    @app_commands.describe(dice=DICE, visibility=WHO_SEES)
    @app_commands.choices(visibility=VISIBILITIES)
    async def roll(
        self, interaction: discord.Interaction, dice: Passage, visibility: str = "everyone"
    ) -> None:
        await make_roll(self.bot, interaction, dice, Visibility(visibility))

    @app_commands.command(description="Short for /roll")
    @app_commands.describe(dice=DICE, visibility=WHO_SEES)
    @app_commands.choices(visibility=VISIBILITIES)
    async def r(
        self, interaction: discord.Interaction, dice: Passage, visibility: str = "everyone"
    ) -> None:
        await make_roll(self.bot, interaction, dice, Visibility(visibility))

    @route("reread")
    async def read_the_other_way(self, interaction: discord.Interaction, key: str, at: str) -> None:
        row = await self._roll(interaction, key, or_mine=True)
        if row.user_id != interaction.user.id:
            raise RuleError("Only whoever rolled it can say what they meant.")
        # Dice that were lacking would be thrown afresh at each press.
        async with self.bot.change(interaction, anywhere=True) as table:
            table.record("had a roll read in another way", personal=True)
        record = row.record
        text, faces = record.other_readings[int(at)]
        visibility = Visibility(row.visibility)
        await make_roll(
            self.bot,
            interaction,
            text,
            visibility,
            record.macros,
            faces=faces,
            signed=record.character,
        )

    @route("again")
    async def roll_again(self, interaction: discord.Interaction, key: str, visibility: str) -> None:
        record = (await self._roll(interaction, key, or_mine=True)).record
        await make_roll(self.bot, interaction, record.text, Visibility(visibility), record.macros)

    @route("see")
    async def see(self, interaction: discord.Interaction, key: str) -> None:
        row = await self._roll(interaction, key)
        card = roll_card(row, row.record, Visibility(row.visibility))
        card.private = True
        await reply(interaction, card)

    @route("reveal")
    async def reveal(self, interaction: discord.Interaction, key: str) -> None:
        row = await self._roll(interaction, key)
        await self.bot.history.reveal(row)
        note = f"rolled in secret, revealed by {mention(interaction.user.id)}"
        await reply(interaction, roll_card(row, row.record, Visibility.EVERYONE, note))

    async def _roll(
        self, interaction: discord.Interaction, key: str, or_mine: bool = False
    ) -> Roll:
        """A roll that the member may read, or with `or_mine` one that they made blind."""
        async with self.bot.look(interaction, anywhere=True) as table:
            row = await self.bot.history.get(table, int(key))
            is_open = row.is_open_to(table, await table.seats.clearance())
        if not (is_open or (or_mine and row.user_id == interaction.user.id)):
            raise RuleError("That roll is not for your eyes.")
        return row
