"""/odds."""

import discord
from discord import app_commands

from bot.background.jobs import ODDS
from bot.client import Sweepdice
from bot.cog import Cog
from bot.ui.cards import Card
from bot.ui.options import Passage
from bot.ui.sending import reply
from bot.ui.text import clip, code_block, plain
from rules.core.errors import RuleError
from rules.core.house_rules import HouseRules
from rules.dice.notation.parser import parse_with
from rules.dice.notation.tree import Form
from rules.dice.odds.costs import CHEAP
from rules.dice.odds.query import ask, report_on
from rules.dice.odds.report import Report, report_of

MOST_WAITING = 8


class OddsCommand(Cog):
    def __init__(self, bot: Sweepdice) -> None:
        super().__init__(bot)
        self._asking: set[int] = set()

    async def _report(self, form: Form, house: HouseRules, user_id: int) -> Report:
        question = ask(form, house)
        if question.work <= CHEAP:
            return report_of(question.answer())
        if user_id in self._asking or len(self._asking) >= MOST_WAITING:
            raise RuleError("I am still working out other odds. Ask again in a moment.")
        self._asking.add(user_id)
        try:
            return await ODDS.run(report_on, form, house)
        finally:
            self._asking.discard(user_id)

    @app_commands.command(description="Work out the exact odds of a roll, without rolling it")
    @app_commands.describe(
        dice="Anything that /roll takes, such as 5d6 vs 16", share="Show the answer to the channel"
    )
    async def odds(
        self, interaction: discord.Interaction, dice: Passage, share: bool = False
    ) -> None:
        async with self.bot.look(interaction, anywhere=True) as table:
            macros, house = await table.macros.for_roll(dice), table.settings.house
        first, *others = parse_with(dice, macros)
        headline, chart, notes = await self._report(first.form, house, interaction.user.id)
        caution = [f"❓ {plain(clip(str(first.caution), 300))}"] * bool(first.caution)
        card = Card(
            title=f"Odds of {plain(clip(first.text, 100))}",
            body="\n".join([f"**{headline}**", code_block(chart), *map(plain, notes), *caution]),
            footer="For the first roll only" if others or first.repeats > 1 else "",
            private=not share,
        )
        await reply(interaction, card)
