"""/check, typed or put together on a panel."""

from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cog import Cog, route, server_only
from bot.store.models import Character
from bot.store.repositories.pending_checks import open_call
from bot.store.repositories.roll_history import Visibility
from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card, address
from bot.ui.options import Phrase, Short
from bot.ui.sending import replace as replace_card
from bot.ui.sending import reply
from bot.ui.text import mention, plain
from cogs.check import autocomplete, rivals
from cogs.check.answers import answer_buttons
from cogs.check.panel import CheckPanel, checks_of, order_from
from cogs.check.results import publish_check, record_check, result_lines
from cogs.roll.rolling import VISIBILITIES, WHO_SEES, check_audience
from cogs.shared.autocomplete import character_names
from cogs.wording import lines_for
from rules.core.errors import RuleError
from rules.core.names import one_line
from rules.engine.actions import rehearse
from rules.engine.actors import Actor
from rules.engine.calls import Call, CalledOn
from rules.engine.context import Context
from rules.engine.game import CheckRequest, CheckResult, Checks
from rules.engine.secrecy import THE_GM, THE_TABLE
from rules.registry import GAMES

MOST_TRIED = 12


async def _roller(table: UnitOfWork, typed: str | None) -> rivals.Side:
    """The GM can also roll for a foe in the fight, or for a creature from the book."""
    if typed and table.is_gm and not await table.characters.named(typed):
        for game in GAMES:
            if foe := await rivals.foe_named(table, typed, game):
                return foe
    return await table.characters.to_change(await table.characters.get(typed))


def _roll(
    table: UnitOfWork, roller: rivals.Side, order: CheckRequest, wanted: Visibility
) -> tuple[CheckResult, Visibility]:
    if isinstance(roller, Actor):
        actor = Actor.alone(roller.id, roller.name, roller.sheet, gm_run=True)
        table.context.actors[actor.id], is_hidden = actor, roller.state.hidden
    else:
        actor, is_hidden = table.enter(roller), roller.hidden
    seen_by = Visibility.ME if is_hidden else wanted
    check_audience(table, seen_by)
    verdict = checks_of(actor.sheet).check(table.context, actor, order)
    record_check(table, "made a check", seen_by)
    return verdict, seen_by


async def _ask(table: UnitOfWork, call: Call, did: str) -> Card:
    row = open_call(table, call)
    table.context.emit(call.question)
    table.record(did, public=True)
    question = plain(" ".join(lines_for(THE_TABLE, [call.question])))
    mark = "⚔️" if call.is_contest else "📣"
    return Card(f"{mark} {question}", controls=answer_buttons(row.id, call))


async def _call_to_contest(
    table: UnitOfWork, one: Actor[Any], order: CheckRequest, other: Actor[Any], answer: CheckRequest
) -> Card:
    # This finds a fault now, while the one who can mend it is here. A rehearsal stops at the
    # first die, so each side gets a turn at going first.
    rehearse(table.context, partial(rivals.contest, one.id, order, other.id, answer))
    rehearse(table.context, partial(rivals.contest, other.id, answer, one.id, order))
    call = Call.to_contest(one.who, order, other.who, answer.what)
    if one.state.hidden:
        call.question = CalledOn(other.who, answer.what)
    return await _ask(table, call, "called for a contest")


async def _check_it_can_be_rolled(table: UnitOfWork, order: CheckRequest) -> None:
    """By anyone: it is not yet known who will answer, or with a character of which game."""
    characters, faults = table.characters, []
    listed = await characters.with_ids(each.id for each in (await characters.listed())[:MOST_TRIED])
    known = [*await characters.played_here(), *listed.values()][:MOST_TRIED]
    games = dict.fromkeys([table.settings.default_game, *GAMES])
    for sheet in chain(map(characters.sheet, known), map(characters.blank, games)):
        if checks := GAMES[sheet.game].checks:
            context = replace(table.context, actors={"": Actor.alone("", "They", sheet)})
            try:
                rehearse(context, partial(_check_alone, checks, order._replace(luck=0)))
            except RuleError as fault:
                faults.append(fault)
            else:
                return
    raise faults[0]


def _check_alone(checks: Checks[Any], order: CheckRequest, context: Context) -> None:
    checks.check(context, context.actors[""], order)


class CheckCommand(Cog):
    @server_only
    @app_commands.command(description="Roll from your character's sheet")
    @app_commands.describe(
        what="An attribute or a skill",
        vs="The difficulty",
        luck="Luck to spend",
        character="Who rolls (default: your active character)",
        mods="Numbers and situations with commas between, such as +1, off hand",
        against="Make it a contest with this character or creature",
        their="What they roll in the contest (default: the same)",
        everyone="GM: call on the whole table to roll it",
        visibility=WHO_SEES,
    )
    @app_commands.choices(visibility=VISIBILITIES)
    @app_commands.autocomplete(
        what=autocomplete.checkable,
        their=autocomplete.checkable,
        vs=autocomplete.difficulties,
        mods=autocomplete.modifiers,
        character=character_names,
        against=autocomplete.rivals,
    )
    async def check(
        self,
        interaction: discord.Interaction,
        what: Short,
        vs: Short = "",
        luck: Range[int, 0, 50] = 0,
        character: Short | None = None,
        mods: Phrase = "",
        against: Short | None = None,
        their: Short = "",
        everyone: bool = False,
        visibility: str = "everyone",
    ) -> None:
        order = CheckRequest(
            one_line(what, "That", 100),
            one_line(vs, "A difficulty", 50),
            luck,
            one_line(mods, "Modifiers", 300),
        )
        if (everyone or against) and visibility != Visibility.EVERYONE:
            raise RuleError("A contest or a call to the table is made in the open.")
        if everyone:
            await self._call_on_everyone(interaction, order)
        elif against:
            await self._challenge(
                interaction, character, order, against, one_line(their, "That", 100) or order.what
            )
        else:
            async with self.bot.change(interaction) as table:
                roller = await _roller(table, character)
                verdict, seen_by = _roll(table, roller, order, Visibility(visibility))
            await publish_check(self.bot, interaction, table, roller, order.what, verdict, seen_by)

    @route("check")
    async def put_together(self, interaction: discord.Interaction, key: str, *_: str) -> None:
        async with self.bot.look(interaction) as table:
            roller = await table.characters.to_change(await table.characters.with_id(key))
            panel = CheckPanel(interaction, table, roller)
        if panel.wants_form:
            await self.bot.forms.open(interaction, panel.form(roller.name, address("checked", key)))
        else:
            await replace_card(interaction, panel.draw())

    @route("checked")
    async def roll_from_panel(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.change(interaction) as table:
            roller = await table.characters.to_change(await table.characters.with_id(key))
            order = order_from(CheckPanel(interaction, table, roller).given())
            verdict, seen_by = _roll(table, roller, order, Visibility.EVERYONE)
        await publish_check(
            self.bot, interaction, table, roller, order.what.replace(", ", " "), verdict, seen_by
        )

    @route("retry")
    async def second_chance(
        self, interaction: discord.Interaction, key: str, seen_by: str, *token: str
    ) -> None:
        async with self.bot.change(interaction) as table:
            roller = await table.characters.to_change(await table.characters.with_id(key))
            again = GAMES[roller.game].need(checks_of(roller).second_chance, "second chances")
            verdict = again(table.context, table.enter(roller), ":".join(token))
            record_check(table, "rolled again", Visibility(seen_by))
        await publish_check(
            self.bot, interaction, table, roller, "second chance", verdict, Visibility(seen_by)
        )

    async def _call_on_everyone(
        self, interaction: discord.Interaction, order: CheckRequest
    ) -> None:
        async with self.bot.change(interaction) as table:
            table.need_gm("call for a check")
            await _check_it_can_be_rolled(table, order)
            card = await _ask(table, Call.to_everyone(order), "called for a check")
        await reply(interaction, card)

    async def _challenge(
        self,
        interaction: discord.Interaction,
        name: str | None,
        order: CheckRequest,
        against: str,
        their: str,
    ) -> None:
        async with self.bot.change(interaction) as table:
            caller = await _roller(table, name)
            game = rivals.game_of(caller)
            rival = await rivals.rival_named(table, against, game)
            one, other = (rivals.enter(table, each, game) for each in (caller, rival))
            answer = CheckRequest(their)
            if isinstance(rival, Actor) or rival.hidden:
                # The GM's side has nothing to decide, so it is rolled at once.
                verdict = rivals.contest(one.id, order, other.id, answer, table.context)
                is_secret = one.state.hidden or other.state.hidden
                table.record("rolled a contest", public=not one.state.hidden, keep_events=is_secret)
            else:
                card = await _call_to_contest(table, one, order, other, answer)
        if isinstance(rival, Character) and not rival.hidden:
            card.text += f" {mention(rival.owner_id)}"
            card.pings = [] if rival.owner_id == interaction.user.id else [rival.owner_id]
            if one.state.hidden:
                await self._announce(interaction, [f"{other.name} is called on to roll."], card)
            else:
                await reply(interaction, card)
        elif is_secret:
            told = rivals.told_to_the_table(table.context, one, verdict.success)
            card = Card("\n".join(result_lines(told, order.what, verdict)))
            lines = lines_for(THE_GM, table.context.events)
            await self._announce(interaction, lines, None if one.state.hidden else card)
        else:
            await publish_check(
                self.bot, interaction, table, caller, order.what, verdict, is_contest=True
            )

    async def _announce(
        self, interaction: discord.Interaction, lines: list[str], card: Card | None
    ) -> None:
        """Discord shows a command's options to all who see its answer, so that is private."""
        await reply(interaction, Card(plain("\n".join(lines)), private=True))
        if card:
            await self.bot.announcer.announce(interaction, card)
