"""/roll."""

import discord
from discord import app_commands

from bot.cog import Cog
from bot.ui.cards import Card
from bot.ui.sending import reply
from bot.ui.text import plain
from rules.notation.results import chat_line
from rules.notation.roller import roll_text
from rules.notation.working import Style


class RollCommands(Cog):
    @app_commands.command(description="Roll dice")
    @app_commands.describe(dice="Such as 5d6 vs 16")
    async def roll(self, interaction: discord.Interaction, dice: str) -> None:
        results = roll_text(dice, self.bot.dice)
        await reply(interaction, Card("\n".join(chat_line(r, Style(plain)) for r in results)))
