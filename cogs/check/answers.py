"""The buttons by which a member answers a contest, or the GM's call for a roll."""

from functools import partial
from typing import Any

import discord
from discord import ButtonStyle

from bot.cog import Cog, route
from bot.store.models import Character
from bot.store.repositories.pending_checks import find_call
from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card, Control, address, button
from bot.ui.forms import answers
from bot.ui.sending import replace as replace_card
from bot.ui.sending import reply
from bot.ui.text import bold
from cogs.check import rivals
from cogs.check.panel import AnswerPanel, checks_of, order_from
from cogs.check.results import publish_check, record_check
from rules.core.errors import RuleError
from rules.engine.actors import Actor
from rules.engine.calls import Call
from rules.engine.context import Context
from rules.engine.game import CheckRequest, CheckResult

FROM_PANEL = "panel"


def answer_buttons(key: str, call: Call) -> list[Control]:
    controls = [
        button("Roll", address("respond", key, call.id), ButtonStyle.primary),
        button("Roll with changes", address("adjust", key, call.id)),
    ]
    return [*controls, button("Quit", address("quit", key))] if call.is_contest else controls


async def _who_answers(table: UnitOfWork, call: Call, moves: str) -> Character:
    if not call.is_contest:
        roller = await table.characters.get(None)
        if roller.id in call.answered:
            raise RuleError(f"{roller.name} has already rolled for that.")
        return roller
    called = await table.characters.to_change(await table.characters.anyone(call.audience))
    if moves != call.id:
        raise RuleError("That round has been rolled.")
    return called


def _answer_panel(
    interaction: discord.Interaction, table: UnitOfWork, roller: Character, key: str, call: Call
) -> AnswerPanel:
    return AnswerPanel(interaction, table, roller, address("adjust", key, call.id), call.asks_for)


def roll_as_called(
    call: Call, context: Context, roller: Actor[Any], order: CheckRequest
) -> CheckResult:
    """A contest's side is rolled alone, which is good only for a preview."""
    if not call.is_contest:
        order = order._replace(vs=call.order.vs, mods=f"{call.order.mods}, {order.mods}")
    return checks_of(roller.sheet).check(context, roller, order)


class CheckAnswers(Cog):
    @route("adjust")
    async def open_changes(
        self, interaction: discord.Interaction, key: str, moves: str, *_: str
    ) -> None:
        async with self.bot.look(interaction) as table:
            call = (await find_call(table, key))[1]
            roller = await _who_answers(table, call, moves)
            panel = _answer_panel(interaction, table, roller, key, call)
        go = address("respond", key, moves, FROM_PANEL)
        if panel.wants_form:
            await self.bot.forms.open(interaction, panel.form("Your roll", go))
        else:
            await replace_card(interaction, panel.draw(go, partial(roll_as_called, call)))

    @route("respond")
    async def respond(
        self, interaction: discord.Interaction, key: str, moves: str, source: str = ""
    ) -> None:
        given, controls = answers(interaction), list[Control]()
        async with self.bot.change(interaction) as table:
            row, call = await find_call(table, key)
            roller = await _who_answers(table, call, moves)
            if source == FROM_PANEL:
                given = _answer_panel(interaction, table, roller, key, call).given()
            order = order_from({**given, "what": given.get("what") or call.asks_for})
            call.note_answer(roller.id)
            if not call.is_contest:
                verdict = roll_as_called(call, table.context, table.enter(roller), order)
            else:
                if not (caller := await rivals.caller_of(table, call.resume.actor, roller.game)):
                    raise RuleError("That character is no longer here.")
                game = rivals.game_of(caller)
                one, other = (rivals.enter(table, each, game) for each in (caller, roller))
                verdict = rivals.contest(one.id, call.order, other.id, order, table.context)
                # The card is the answering side's, and so is its mark.
                if verdict.success is not None:
                    verdict = verdict._replace(success=not verdict.success)
                controls = answer_buttons(key, call) if verdict.goes_on else []
                if not verdict.goes_on:
                    table.remove(row)
            record_check(table, "answered a check")
        await publish_check(
            self.bot,
            interaction,
            table,
            roller,
            order.what,
            verdict,
            controls=controls,
            is_contest=call.is_contest,
        )

    @route("quit")
    async def quit(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.change(interaction) as table:
            row, call = await find_call(table, key)
            called = await table.characters.anyone(call.audience)
            caller = await rivals.caller_of(table, call.resume.actor, called.game)
            sides = [called, caller] if isinstance(caller, Character) else [called]
            mine = [each for each in sides if await table.characters.may_change(each)]
            # A foe or a creature is no character, and is the GM's.
            is_the_gms = table.is_gm and not isinstance(caller, Character)
            if not (mine or is_the_gms):
                raise RuleError("That contest is not yours.")
            table.remove(row)
            table.record("quit a contest", public=True)
        name = "The GM" if is_the_gms or mine[0].hidden else bold(mine[0].name)
        await reply(interaction, Card(f"{name} quits the contest."))
