"""The /sweep subcommands."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.cog import Cog, server_group
from bot.store.models import Character
from bot.store.tracked import TIME_COMBAT, Tracked
from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card
from bot.ui.options import Phrase, SheetText, Short
from bot.ui.readings import reading_lines
from bot.ui.sending import reply
from cogs.gm import as_the_gm
from cogs.shared.autocomplete import character_names
from cogs.shared.screen import Screen, check_screen
from cogs.sweep.autocomplete import combatant_names, stratagem_names, target_names
from cogs.sweep.copies import show
from cogs.sweep.forms import stratagems
from cogs.sweep.moves import SweepCommand
from cogs.sweep.tracker import draw_tracker
from cogs.sweep.views import my_view
from cogs.wording.time_combat import deadline_terms, standing_answers
from rules.core.names import find, tidy_name
from rules.engine.actors import Controller
from rules.narcissist.character.calendar import read_moment
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.time_combat import defaults, gm_actions
from rules.narcissist.time_combat.declaring import NO, YES
from rules.narcissist.time_combat.encounter import TimeCombat
from rules.narcissist.time_combat.events import ClockSet
from rules.narcissist.time_combat.state import (
    Defaults,
    Direction,
    Directions,
    Kind,
    News,
    Oracles,
    Silence,
    Spanner,
    Stars,
    Topic,
)

WHEN = "Their Now, such as 1999/03/10 12:00 (default: the fight's, or the sheet's)"
DEADLINE = "By post: how long each Sweep may take, such as 12h or 2d, or none"
CORNER = "They are in their own corner"
WAYS = {
    "DM": "I'll send you a direct message, or ping you if those are closed.",
    "ping": (
        "I'll ping you in the channel. When it is a secret that you are the one awaited, "
        "the other players are pinged with you."
    ),
    "nothing": "I won't call you. **My view** shows when you are awaited. Deadlines still hold.",
}


async def _foe(table: UnitOfWork, name: str, hidden: bool) -> Character:
    """One of the GM's own characters, or a new one."""
    characters = table.characters
    for character in await characters.named(name):
        if character.owner_id == table.gm_id or character.hidden:
            return character
    return await characters.create(name, NarcissistSheet(), hidden)


class SweepCommands(Cog):
    sweep = server_group("sweep", "Narcissist's Time Combat")

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.drawers[TIME_COMBAT] = draw_tracker

    @sweep.command(description="Open Time Combat in this channel, with you as the GM")
    @app_commands.describe(
        when="Everyone's Now, such as 1999/03/10 12:00 (default: their sheet's)",
        pace="Live has a clock on each declaration (default: live, or by post with a deadline)",
        deadline=DEADLINE,
        review="Stop for your approval before each Level's declarations are carried out",
    )
    async def start(
        self,
        interaction: discord.Interaction,
        when: Short = "",
        pace: Literal["live", "by post"] = "live",
        review: bool = False,
        deadline: Short = "",
    ) -> None:
        standing = Defaults(deadline=defaults.read_deadline(deadline or "none"))
        opens_at = read_moment(when or f"{interaction.created_at:%Y/%m/%d}")
        async with as_the_gm(self.bot, interaction, "start Time Combat", []) as table:
            state = TimeCombat(
                opens_at=opens_at,
                time_stated=bool(when),
                by_post=pace != "live" or bool(standing.deadline),
                review=review,
                defaults=standing,
            )
            fight = await table.time_combats.start(state)
            table.record("started Time Combat", public=True)
        await self.bot.trackers.post(interaction, Tracked.of(fight.row))
        async with self.bot.look(interaction) as table:
            view = await my_view(table, fight)
        await show(self.bot, interaction, fight, view)

    @sweep.command(description="Bring your character into the fight")
    @app_commands.describe(
        character="Who (default: your active one)",
        when=WHEN,
        corner=CORNER,
        side="Their side (default: crashers)",
    )
    @app_commands.autocomplete(character=character_names)
    async def join(
        self,
        interaction: discord.Interaction,
        character: Short | None = None,
        when: Short = "",
        corner: bool = False,
        side: Short = "crashers",
    ) -> None:
        async with SweepCommand.move(self.bot, interaction, "joined") as command:
            await command.join(character, when, corner, side)

    @sweep.command(description="Take your character out of the fight; /sweep join brings them back")
    @app_commands.describe(character="Who (default: yours)")
    @app_commands.autocomplete(character=combatant_names)
    async def leave(self, interaction: discord.Interaction, character: Short | None = None) -> None:
        async with SweepCommand.move(self.bot, interaction, "left") as command:
            command.perform(gm_actions.LEAVE, command.mine(character))

    @sweep.command(description="GM: add a foe, new or from your characters")
    @app_commands.describe(
        name="One of your characters, or a name for a new one",
        sheet="Fields to set, such as Span 2, Quick 6",
        when=WHEN,
        hidden="Players do not know of them (default: yes)",
        kind="What they are (default: Swarm)",
        side="Whose side they are on (default: the Swarm's)",
        corner=CORNER,
    )
    @app_commands.autocomplete(name=character_names)
    async def add(
        self,
        interaction: discord.Interaction,
        name: Short,
        sheet: SheetText = "",
        when: Short = "",
        hidden: bool = True,
        kind: Literal["Swarm", "crasher", "leveller"] = "Swarm",
        side: Short = "Swarm",
        corner: bool = False,
    ) -> None:
        async with SweepCommand.move(self.bot, interaction, "added a combatant") as command:
            table = command.table
            table.need_gm("add a combatant")
            foe = await _foe(table, name, hidden)
            cards = table.characters.sheet_as(foe, NarcissistSheet)
            if kind == "leveller":
                cards.set("Span", "0")
            reading = cards.read(sheet)
            command.remarks = reading_lines(reading, name)
            now = cards.now if any(edit.field == "Now" for edit in reading.edits) else None
            state = Spanner(
                id=foe.id,
                kind=Kind(kind),
                side=tidy_name(side),
                hidden=hidden,
                controller=Controller.GM,
                in_corner=corner,
            )
            await command.bring_in(foe, state, read_moment(when) if when else now)

    @sweep.command(description="GM: begin the first Sweep")
    async def begin(self, interaction: discord.Interaction) -> None:
        await self.bot.routes["begin"](interaction, None)

    @sweep.command(description="Declare in secret, without the form")
    @app_commands.describe(
        stratagem="What you do",
        direction="Which way you span first (default: as committed, or as `to` implies)",
        to="For Down or Up: a date such as 1999/02/28, or a length such as 22d",
        target="Whom you attack or search for",
        duration="How long you spend on it, such as 12d (default: the least it takes)",
        description="How you do it, or what you ask",
        place="Where you span to",
        corner="You do it in your own corner",
        character="Who declares (default: yours)",
        question="For an Oracle: what you ask",
        skill="For an Oracle: the skill (default: your best)",
        elders="For a Gemini Flush: how many",
        modifier="GM: a bonus or penalty on the roll; plus helps the actor",
        waive="GM: allow it even if it breaks a rule",
    )
    @app_commands.choices(
        question=[Choice(name=topic.value, value=topic.value) for topic in Topic],
        direction=[Choice(name=way.value, value=way.value) for way in Direction],
    )
    @app_commands.autocomplete(
        stratagem=stratagem_names, target=target_names, character=combatant_names
    )
    async def declare(
        self,
        interaction: discord.Interaction,
        stratagem: Short,
        direction: str = "",
        to: Short = "",
        target: Short = "",
        duration: Short = "",
        description: Phrase = "",
        place: Short = "",
        corner: bool | None = None,
        character: Short | None = None,
        question: str = Topic.NOW.value,
        skill: Short = "",
        elders: Range[int, 1, 5] = 1,
        modifier: Range[int, -20, 20] = 0,
        waive: bool = False,
    ) -> None:
        values = {
            "direction": direction,
            "to": to,
            "place": place,
            "corner": "" if corner is None else YES if corner else NO,
            "duration": duration,
            "target": target,
            "description": description,
            "skill": skill,
            "question": question,
            "elders": str(elders),
            "modifier": str(modifier or ""),
            "waive": YES * waive,
        }
        async with SweepCommand.move(self.bot, interaction, "declared") as command:
            if waive or modifier:
                command.table.need_gm("waive a rule or give a modifier")
            fighter = command.mine(character)
            actions = stratagems(command.loaded, fighter)
            action = actions[find(stratagem, actions, "Stratagem")]
            command.declare(action.id, fighter, **values)

    @sweep.command(description="GM: veto, reveal, Frag or otherwise mark a combatant")
    @app_commands.describe(
        character="Who",
        mark="What has become of them",
        by="For fragged: who did it, so that they can be sought",
    )
    @app_commands.rename(mark="as")
    @app_commands.choices(
        mark=[
            Choice(name=f"{each.id}: {each.meaning}", value=each.id)
            for each in gm_actions.ACTIONS
            if each.gm_only
        ]
    )
    @app_commands.autocomplete(character=combatant_names, by=combatant_names)
    async def mark(
        self, interaction: discord.Interaction, character: Short, mark: str, by: Short = ""
    ) -> None:
        async with SweepCommand.move(self.bot, interaction, f"marked someone {mark}") as command:
            command.table.need_gm("mark a combatant")
            culprits = [command.mine(by)] if by and mark == "fragged" else []
            await command.mark(command.mine(character), mark, culprits)

    @sweep.command(description="GM: open a Stratagem of your own to everyone in this fight")
    @app_commands.describe(
        name="Its name",
        summary="What it does, in a line",
        duration="The least Duration (default: 1m)",
        roll="A skill or attribute to roll, or Frag for a Frag roll (default: no roll)",
    )
    async def custom(
        self,
        interaction: discord.Interaction,
        name: Short,
        summary: Phrase = "",
        duration: Short = "1m",
        roll: Short = "",
    ) -> None:
        async with SweepCommand.move(self.bot, interaction, "added a Stratagem") as command:
            command.table.need_gm("add a Stratagem")
            gm_actions.add_custom(command.context, name, summary, duration, roll)

    @sweep.command(name="defaults", description="GM: standing answers, and each Sweep's deadline")
    @app_commands.describe(
        stars="What a * on the Frag table gives",
        oracles="By the book passes on the true answer, or a Cobweb's lie",
        directions="Which way your foes commit after a hit",
        news="What becomes of a foe's draft when something happens to them",
        deadline=DEADLINE,
        silent="What becomes of a player who has not declared by the deadline",
    )
    async def set_defaults(
        self,
        interaction: discord.Interaction,
        stars: Stars | None = None,
        oracles: Oracles | None = None,
        directions: Directions | None = None,
        news: News | None = None,
        deadline: Short = "",
        silent: Silence | None = None,
    ) -> None:
        answers = {"stars": stars, "oracles": oracles, "directions": directions, "news": news}
        seconds = defaults.read_deadline(deadline) if deadline else None
        async with SweepCommand.move(self.bot, interaction, "set the defaults") as command:
            command.table.need_gm("set the defaults")
            defaults.set_defaults(command.context, deadline=seconds, silent=silent, **answers)
            command.restart_clock, now = seconds is not None, command.encounter.defaults
            command.remarks = [standing_answers(now), deadline_terms(now.deadline, now.silent)]

    @sweep.command(description="Choose how you are called when a Time Combat waits for you")
    @app_commands.describe(by="For this server")
    async def notify(
        self, interaction: discord.Interaction, by: Literal["DM", "ping", "nothing"]
    ) -> None:
        async with self.bot.change(interaction) as table:
            await table.time_combats.set_way_to_call(by)
        await reply(interaction, Card(WAYS[by], private=True))

    @sweep.command(description="GM: pause the declaration clock, or start it again")
    async def pause(self, interaction: discord.Interaction) -> None:
        async with SweepCommand.move(
            self.bot, interaction, "paused or resumed the clock"
        ) as command:
            command.table.need_gm("pause the clock")
            command.encounter.paused, command.restart_clock = not command.encounter.paused, True
            command.context.emit(ClockSet(command.encounter.paused))

    @sweep.command(description="GM: keep your log of this table's fights in a private channel")
    @app_commands.describe(channel="A channel that @everyone cannot see (leave it out to stop)")
    async def screen(self, interaction: discord.Interaction, channel: Screen | None = None) -> None:
        if channel:
            await check_screen(interaction, channel.id)
        async with self.bot.change(interaction) as table:
            table.need_gm("have a screen")
            await table.seats.set_screen(channel.id if channel else None)
        text = (
            f"Your log goes to {channel.mention}. Whoever can read it sees every secret."
            if channel
            else "You have no screen."
        )
        await reply(interaction, Card(text, private=True))

    @sweep.command(description="Show the tracker to the channel again")
    async def status(self, interaction: discord.Interaction) -> None:
        async with self.bot.look(interaction) as table:
            fight = await table.time_combats.current()
        await self.bot.trackers.post(interaction, Tracked.of(fight.row))

    @sweep.command(description="See, in private, what you know and what you can do")
    async def view(self, interaction: discord.Interaction) -> None:
        async with self.bot.look(interaction) as table:
            fight = await table.time_combats.current()
            card = await my_view(table, fight)
        await show(self.bot, interaction, fight, card)

    @sweep.command(description="GM: end the fight")
    async def end(self, interaction: discord.Interaction) -> None:
        async with SweepCommand.move(self.bot, interaction, "called the end") as command:
            command.table.need_gm("end the fight")
            command.encounter.end(command.context)
