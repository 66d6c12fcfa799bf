"""The buttons, menus and forms of Time Combat."""

import asyncio

import discord

from bot.cog import Cog, route
from bot.store.tracked import Tracked
from bot.ui.cards import Card, address, button
from bot.ui.forms import answers, chosen
from bot.ui.sending import replace, reply
from bot.ui.text import plain
from cogs.sweep import fights
from cogs.sweep.forms import NO, answer_form, declaration_form, intent_from
from cogs.sweep.picture import draw
from cogs.sweep.steps import TimeCombatCommand, take_step
from cogs.sweep.views import my_view
from rules.core.errors import RuleError
from rules.core.names import find
from rules.engine.encounter import Move
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.time_combat import actions, gm_actions
from rules.narcissist.time_combat.declaring import open_stratagems
from rules.narcissist.time_combat.paths import all_tracks, tracks_known_to
from rules.narcissist.time_combat.state import Phase
from rules.narcissist.time_combat.stratagems.attacks import SURPRISE


class SweepControls(Cog):
    @route("view")
    async def view(
        self, interaction: discord.Interaction, fight: str, skip: str = "0", page: str = "0"
    ) -> None:
        self.bot.private_messages.note(interaction)
        async with self.bot.look(interaction) as table:
            card = await my_view(table, await fights.open_or_ended(table, fight), int(skip))
        card.page = int(page)
        await replace(interaction, card)

    @route("focus")
    async def focus(self, interaction: discord.Interaction, fight: str) -> None:
        async with self.bot.look(interaction) as table:
            table.need_gm("do that")
            command = TimeCombatCommand(table, await fights.current(table, fight))
            card = await my_view(table, command.combat, focus=command.fighter(chosen(interaction)))
        await replace(interaction, card)

    @route("join")
    async def join(self, interaction: discord.Interaction, fight: str) -> None:
        async with take_step(self.bot, interaction, "joined", fight) as command:
            await command.join(None)

    @route("begin")
    async def begin(self, interaction: discord.Interaction, fight: str | None) -> None:
        async with take_step(self.bot, interaction, "began the first Sweep", fight) as command:
            command.table.need_gm("begin the first Sweep")
            actions.begin(command.context)

    @route("declare")
    async def choose_stratagem(
        self, interaction: discord.Interaction, fight: str, who: str
    ) -> None:
        async with self.bot.look(interaction) as table:
            command = TimeCombatCommand(table, await fights.current(table, fight))
            fighter = command.fighter_with_id(who)
            if reason := actions.why_not_declare(command.context, fighter, table.is_gm):
                raise RuleError(reason)
            offered = open_stratagems(command.context, fighter)
            stratagem = find(
                chosen(interaction), offered, "Stratagem open to you", lambda s: s.name
            )
            form = declaration_form(command.combat, fighter, stratagem)
        await self.bot.forms.open(interaction, form)

    @route("declared")
    async def declare(
        self, interaction: discord.Interaction, fight: str, who: str, number: str
    ) -> None:
        async with take_step(self.bot, interaction, "declared", fight) as command:
            intent = intent_from(command.combat.stratagem_names[int(number)], answers(interaction))
            actions.declare(
                command.context, command.fighter_with_id(who), intent, command.table.is_gm
            )

    @route("choose")
    async def choose(
        self, interaction: discord.Interaction, fight: str, prompt: str, option: str
    ) -> None:
        async with take_step(self.bot, interaction, "answered a question", fight) as command:
            actions.choose(command.context, command.prompt(prompt).options[int(option)])

    @route("answer")
    async def write_answer(self, interaction: discord.Interaction, fight: str, prompt: str) -> None:
        async with self.bot.look(interaction) as table:
            table.need_gm("answer that")
            command = TimeCombatCommand(table, await fights.current(table, fight))
            form = answer_form(command.combat, command.prompt(prompt))
        await self.bot.forms.open(interaction, form)

    @route("answered")
    async def answer(self, interaction: discord.Interaction, fight: str, prompt: str) -> None:
        given = answers(interaction)
        async with take_step(self.bot, interaction, "answered a question", fight) as command:
            command.table.need_gm("answer that")
            command.prompt(prompt)
            actions.answer_in_own_words(
                command.context, given["answer"], given.get("identifies") != NO
            )

    @route("pass")
    async def pass_over(self, interaction: discord.Interaction, fight: str, prompt: str) -> None:
        async with take_step(self.bot, interaction, "passed over a turn", fight) as command:
            command.table.need_gm("pass over a turn")
            gm_actions.mark(
                command.context,
                command.fighter_with_id(command.prompt(prompt).actor),
                "passed over",
            )

    @route("extend")
    async def more_time(self, interaction: discord.Interaction, fight: str, prompt: str) -> None:
        async with take_step(self.bot, interaction, "gave more time", fight) as command:
            command.table.need_gm("give more time")
            command.prompt(prompt)
            command.restart_clock = True

    @route("mark")
    async def mark(self, interaction: discord.Interaction, fight: str, who: str) -> None:
        async with take_step(self.bot, interaction, "marked someone", fight) as command:
            command.table.need_gm("mark a combatant")
            await command.mark(command.fighter_with_id(who), chosen(interaction))

    @route("brawl")
    async def open_brawl(self, interaction: discord.Interaction, fight: str, prompt: str) -> None:
        async with self.bot.change(interaction) as table:
            table.need_gm("open a brawl")
            command = TimeCombatCommand(table, await fights.current(table, fight))
            asked, loaded = (
                command.prompt(prompt),
                await table.encounters.start(NarcissistSheet.game),
            )
            pair = [command.context.fighters[key] for key in (asked.actor, asked.target)]
            elders = [
                f
                for f in command.context.fighters.values()
                if f.is_active
                and f.state.elder
                and f.state.elder.junior == asked.actor
                and f not in pair
            ]
            actors = [await command.enlist(loaded, fighter) for fighter in (*pair, *elders)]
            if asked.note.endswith(SURPRISE):
                loaded.encounter.other_actions()["surprise"].run(
                    Move(loaded.context, actors[0], actors[1], "")
                )
            table.record("opened a brawl", public=True, reveals=True)
        await self.bot.trackers.post(interaction, Tracked.of(loaded.row))

    @route("picture")
    async def picture(
        self, interaction: discord.Interaction, fight: str, publish: str = ""
    ) -> None:
        async with self.bot.look(interaction) as table:
            combat = await fights.open_or_ended(table, fight)
        context, over = combat.context, combat.context.fight.phase is Phase.ENDED
        is_gm = combat.gm_id == interaction.user.id
        if publish:
            table.need_gm("publish the picture")
            if not is_gm:
                raise RuleError("That fight is a secret of an earlier GM's time.")
            if not over:
                raise RuleError("The picture can be published once the fight is over.")
        mine = combat.played_by(interaction.user.id)
        if not (tracks := all_tracks(context) if is_gm else tracks_known_to(context, mine)):
            raise RuleError("There is nothing to draw for you yet.")
        # The picture's font has only Latin letters, so the names are given here as well.
        key = ", ".join(f"{number} {plain(track.name)}" for number, track in enumerate(tracks, 1))
        files = {"picture.png": await asyncio.to_thread(draw, tracks)}
        card = Card(f"-# {key}", files=files, private=not publish)
        if is_gm and over and not publish:
            card.controls = [button("Publish to the table", address("picture", fight, "publish"))]
        await reply(interaction, card)
