"""Making a roll: the same steps for /roll, /macro run and Roll again."""

from collections.abc import Mapping, Sequence

import discord
from discord.app_commands import Choice

from bot.client import Sweepdice
from bot.interactions.errors import SAVED
from bot.store.db.database import Unavailable
from bot.store.repositories.roll_history import OtherReading, Roll, RollRecord, Visibility
from bot.store.transaction import Caller
from bot.ui.cards import Card, Control
from bot.ui.sending import reply
from bot.ui.text import clip
from cogs.roll.cards import (
    buttons_under,
    caution_lines,
    roll_card,
    secret_notice,
    write_brief,
    write_roll,
)
from cogs.roll.faces import faces_for
from rules.core.errors import RuleError
from rules.core.house_rules import HouseRules
from rules.core.randomness import RecordedDice, ScriptedDice
from rules.dice.fairness import Aim, TallyingDice, aim_of
from rules.dice.notation.macros import NotedMacros
from rules.dice.notation.parser import parse, parse_with
from rules.dice.notation.tree import Line
from rules.dice.odds.query import small_print
from rules.dice.rolling.roller import roll_lines

WHO_SEES = "Who sees it (default: everyone)"
VISIBILITIES = [
    Choice(name="everyone", value=Visibility.EVERYONE.value),
    Choice(name="only me", value=Visibility.ME.value),
    Choice(name="me and the GM", value=Visibility.GM.value),
    Choice(name="blind: only the GM", value=Visibility.BLIND.value),
]
MOST_CAUTIONS = 3
REREAD = "-# Read again, with the same dice as far as they go."
FOR_THE_GM = (Visibility.GM, Visibility.BLIND)


async def make_roll(
    bot: Sweepdice,
    interaction: discord.Interaction,
    text: str,
    visibility: Visibility,
    macros: Mapping[str, str] | None = None,
    *,
    character_id: str = "",
    faces: Mapping[int, Sequence[int]] | None = None,
    signed: str = "",
) -> None:
    """A roll that is read again has the `faces` of the first, and is `signed` as that was."""
    async with bot.look(interaction, anywhere=True) as table:
        if character_id:
            await table.macros.play_as(character_id)
        character = await table.macros.character()
        if macros is None or faces is not None:
            macros = await table.macros.for_roll(text) | dict(macros or {})
    check_audience(table, visibility)
    noted, tallying, settings = NotedMacros(macros), TallyingDice(bot.dice), table.settings
    lines = parse_with(text, noted) if macros else parse(text)
    cautions = list(dict.fromkeys(each.caution for each in lines if each.caution))
    recorded = RecordedDice(tallying, faces or {}) if cautions or faces else None
    results = roll_lines(lines, recorded or tallying, settings.house)
    shows_chance = settings.show_chance and len(lines) == 1
    record = RollRecord(
        text=text,
        macros=noted.used,
        character=signed or (character.name if character else ""),
        lines=write_roll(results, faces_for(bot, settings)) + [REREAD] * (faces is not None),
        brief=write_brief(results),
        chance=small_print(lines[0].form, settings.house) if shows_chance else "",
        caution="\n".join(clip(str(each), 200) for each in cautions[:MOST_CAUTIONS]),
        other_readings=_other_readings(lines, recorded, settings.house) if recorded else [],
        tallies=tallying.merged(),
        success=results[0].success,
        aim=aim_of(lines[0].form) if len(results) == 1 else Aim.NEITHER,
    )
    await publish(bot, interaction, table, record, visibility)


def _other_readings(
    lines: Sequence[Line], dice: RecordedDice, house: HouseRules
) -> list[OtherReading]:
    """The message is rolled over with the same dice, to learn which were each line's."""
    again, found = RecordedDice(ScriptedDice(), dice.faces), []
    for line in lines:
        roll_lines([line], own := RecordedDice(again), house)
        if line.caution and line.caution.other:
            found.append(OtherReading(line.caution.other, own.faces))
    return found[:MOST_CAUTIONS]


def check_audience(table: Caller, visibility: Visibility) -> None:
    if visibility in FOR_THE_GM and not table.gm_id:
        raise RuleError("That roll is for the GM, and this table has none. See /gm claim.")


async def publish(
    bot: Sweepdice,
    interaction: discord.Interaction,
    table: Caller,
    record: RollRecord,
    visibility: Visibility,
    controls: Sequence[Control] = (),
) -> None:
    """Show a roll to those who may see it, and keep it for the history."""
    origin, gm_id = table.origin, table.gm_id
    row = Roll(
        origin.interaction_id,
        origin.guild_id,
        origin.channel_id,
        origin.user_id,
        visibility,
        record.to_json(),
        origin.parent_id,
    )
    if visibility is Visibility.EVERYONE:
        bot.history.add(row)
    else:
        # The channel has no copy of it, and its buttons promise the same dice later.
        await _keep(bot, interaction, row)
    if visibility is Visibility.BLIND and not table.is_gm:
        text = "\n".join(["🔒 Rolled blind: only the GM can see it.", *caution_lines(record)])
        card = Card(text, controls=buttons_under(row, record, visibility), private=True)
    else:
        card = roll_card(row, record, visibility)
        card.controls += controls
    # Discord shows a command's options to all who see its answer, so the notice goes apart.
    await reply(interaction, card)
    if gm_id and visibility in FOR_THE_GM:
        await bot.announcer.announce(interaction, secret_notice(row, record, gm_id))


async def _keep(bot: Sweepdice, interaction: discord.Interaction, row: Roll) -> None:
    try:
        await bot.history.keep(row)
    except Unavailable:
        if SAVED not in interaction.extras:
            raise
        # A check has spent its luck by now, so its result is shown and written later.
        bot.history.add(row)
