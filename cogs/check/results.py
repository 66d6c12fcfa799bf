"""A check that has been rolled: its entry in the journal, and its message."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.client import Sweepdice
from bot.store.models import Character
from bot.store.repositories.roll_history import RollRecord, Visibility
from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Control, address, button
from bot.ui.text import SmallPrint, bold, clip, plain
from cogs.check import rivals
from cogs.check.panel import checks_of
from cogs.roll.cards import MARKS
from cogs.roll.faces import faces_for, faces_of_events
from cogs.roll.rolling import publish
from cogs.wording import lines_for
from rules.dice.fairness import Aim
from rules.engine.actors import Actor
from rules.engine.game import CheckResult
from rules.engine.secrecy import THE_TABLE, Viewer, seen_by


def record_check(table: UnitOfWork, did: str, visibility: Visibility = Visibility.EVERYONE) -> None:
    # The roll history keeps it, for those who may see it. As an event it would reach the GM's log.
    # It has no place for a hidden rival's dice, though.
    is_masked = any(each.state.hidden for each in table.context.actors.values())
    table.record(did, public=visibility is Visibility.EVERYONE, keep_events=is_masked)


def result_lines(told: list[str], what: str, verdict: CheckResult) -> list[str]:
    outcome, *working = told
    return [
        f"{MARKS[verdict.success]} {bold(outcome)} · {plain(what)}",
        *(plain(SmallPrint(each)) for each in working[:1]),
        *map(plain, working[1:]),
    ]


async def publish_check(
    bot: Sweepdice,
    interaction: discord.Interaction,
    table: UnitOfWork,
    roller: Character | Actor[Any],
    what: str,
    verdict: CheckResult,
    visibility: Visibility = Visibility.EVERYONE,
    controls: Sequence[Control] = (),
    is_contest: bool = False,
) -> None:
    viewer = THE_TABLE if visibility is Visibility.EVERYONE else Viewer(audiences=[roller.id])
    context = table.context
    is_masked = any(each.state.hidden for each in context.actors.values())
    told = (
        rivals.told_to_the_table(context, context.actors[roller.id], verdict.success)
        if is_masked
        else lines_for(viewer, context.events)
    )
    lines = result_lines(told, what, verdict)
    faces = [] if is_masked else faces_of_events(seen_by(viewer, context.events))
    lines[1:1] = filter(None, [faces_for(bot, table.settings)(faces)])
    record = RollRecord(
        character=roller.name,
        lines=lines,
        brief=clip(lines[0].partition(" ")[2], 150),
        tallies=[] if is_masked else table.dice.merged(),
        success=verdict.success,
        # A contest's tally holds both sides' dice.
        aim=Aim.NEITHER if is_contest else checks_of(context.actors[roller.id].sheet).aim,
    )
    if verdict.second_chance and isinstance(roller, Character):
        label, token = verdict.second_chance
        controls = [*controls, button(label, address("retry", roller.id, visibility, token))]
    await publish(bot, interaction, table, record, visibility, controls)
