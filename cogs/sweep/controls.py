"""The buttons, menus and forms of Time Combat."""

import discord

from bot.cog import Cog, route
from bot.ui.forms import answers, chosen
from bot.ui.sending import replace
from cogs.sweep.forms import YES, declaration_form, intent_from, oracle_form
from cogs.sweep.steps import Step, take_step
from cogs.sweep.views import my_view
from rules.errors import RuleError
from rules.narcissist.combat import moves
from rules.narcissist.combat.declaring import open_stratagems
from rules.narcissist.combat.state import Direction
from rules.narcissist.combat.stratagems import STRATAGEMS


class SweepControls(Cog):
    @route("view")
    async def view(self, interaction: discord.Interaction, fight: str, skip: str = "0") -> None:
        async with self.bot.look(interaction) as table:
            if not (combat := await table.fights.with_id(fight)):
                raise RuleError("That Time Combat was undone.")
            card = await my_view(table, combat, int(skip))
        await replace(interaction, card)

    @route("join")
    async def join(self, interaction: discord.Interaction, fight: str) -> None:
        async with take_step(self.bot, interaction, "joined", fight) as step:
            await step.join(None)

    @route("begin")
    async def begin(self, interaction: discord.Interaction, fight: str | None) -> None:
        async with take_step(self.bot, interaction, "began the first Sweep", fight) as step:
            step.table.need_gm("begin the first Sweep")
            moves.begin(step.scene)

    @route("declare")
    async def choose_stratagem(
        self, interaction: discord.Interaction, fight: str, who: str
    ) -> None:
        async with self.bot.look(interaction) as table:
            step = Step(table, await table.fights.current(fight))
            fighter, stratagem = step.fighter_with_id(who), STRATAGEMS[chosen(interaction)]
            moves.check_may_declare(step.scene, fighter)
            if stratagem not in open_stratagems(step.scene, fighter):
                raise RuleError(f"{stratagem.name} is not open to you now. Refresh your view.")
            form = declaration_form(step.combat, fighter, stratagem)
        await self.bot.forms.open(interaction, form)

    @route("declared")
    async def declare(
        self, interaction: discord.Interaction, fight: str, who: str, stratagem: str
    ) -> None:
        intent = intent_from(stratagem, answers(interaction))
        async with take_step(self.bot, interaction, "declared", fight) as step:
            moves.declare(step.scene, step.fighter_with_id(who), intent)

    @route("stand")
    async def keep_draft(self, interaction: discord.Interaction, fight: str, prompt: str) -> None:
        async with take_step(self.bot, interaction, "kept a declaration", fight) as step:
            moves.confirm(step.scene, step.prompt(prompt).id)

    @route("pass")
    async def pass_over(self, interaction: discord.Interaction, fight: str, prompt: str) -> None:
        async with take_step(self.bot, interaction, "passed over a turn", fight) as step:
            step.table.need_gm("pass over a turn")
            moves.skip(step.scene, prompt)

    @route("star")
    async def rule(
        self, interaction: discord.Interaction, fight: str, prompt: str, frag: str
    ) -> None:
        async with take_step(self.bot, interaction, "ruled on a *", fight) as step:
            moves.rule_on_star(step.scene, step.prompt(prompt).id, int(frag))

    @route("oracle")
    async def tell_plainly(self, interaction: discord.Interaction, fight: str, prompt: str) -> None:
        async with take_step(self.bot, interaction, "answered an Oracle", fight) as step:
            moves.answer_oracle(step.scene, step.prompt(prompt).id)

    @route("oracle-form")
    async def write_answer(self, interaction: discord.Interaction, fight: str, prompt: str) -> None:
        async with self.bot.look(interaction) as table:
            step = Step(table, await table.fights.current(fight))
            form = oracle_form(step.combat, step.prompt(prompt))
        await self.bot.forms.open(interaction, form)

    @route("answered")
    async def answer(self, interaction: discord.Interaction, fight: str, prompt: str) -> None:
        given = answers(interaction)
        async with take_step(self.bot, interaction, "answered an Oracle", fight) as step:
            identifies = given["identifies"] == YES
            moves.answer_oracle(step.scene, step.prompt(prompt).id, given["answer"], identifies)

    @route("commit")
    async def commit(
        self, interaction: discord.Interaction, fight: str, prompt: str, way: str
    ) -> None:
        async with take_step(self.bot, interaction, "committed to a Direction", fight) as step:
            moves.commit(step.scene, step.prompt(prompt).id, Direction(way))

    @route("ending")
    async def ending(
        self, interaction: discord.Interaction, fight: str, prompt: str, when: str
    ) -> None:
        async with take_step(self.bot, interaction, "ruled on an ending", fight) as step:
            step.prompt(prompt)
            if when == "now":
                moves.end(step.scene)
            else:
                moves.play_on(step.scene, prompt, last_sweep=when == "sweep")
