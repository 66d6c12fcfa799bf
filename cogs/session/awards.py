"""What the GM hands out in a game session."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.cog import look, or_nothing
from bot.store.models import Character, GameSession
from bot.store.table import Table
from bot.ui.cards import Card
from bot.ui.completion import Choices, offer
from bot.ui.text import bold, clip, plain
from cogs.character.cards import edit_line
from rules.changes import add_to, numbers_on
from rules.errors import RuleError
from rules.games import GAMES


class Award(NamedTuple):
    text: str
    secret: bool
    card: Card


@or_nothing
async def awardable(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        sheets = [table.characters.sheet(each) for each in (await table.characters.party())[:10]]
    return offer(typed, [field for sheet in sheets for field in numbers_on(sheet)])


async def give_award(
    table: Table, session: GameSession, what: str, amount: int | None, name: str | None
) -> Award:
    winners = await _winners(table, session, name)
    secret, lines = any(each.hidden for each in winners), []
    for character in winners if amount else ():
        sheet = table.characters.sheet(character)
        if edit := add_to(sheet, what, amount or 0):
            secret |= edit.field in sheet.private_fields
            lines.append(f"{bold(character.name)}: {edit_line(edit)}")
        else:
            lines.append(
                f"-# {plain(character.name)}'s sheet has no such field, so it is only noted."
            )
    text = f"{amount:,} {what}" if amount else what
    text += f" to {clip(', '.join(each.name for each in winners), 300)}"
    return Award(text, secret, Card("\n".join([f"🏅 {plain(text)}", *lines]), private=secret))


async def _winners(table: Table, session: GameSession, name: str | None) -> Sequence[Character]:
    if name:
        return [await table.characters.to_change(await table.characters.get(name))]
    if party := [each for each in await table.characters.party() if each.game == session.game]:
        return party
    raise RuleError(f"No {GAMES[session.game].sheet.title} character is at this table. See /party.")
