"""What the GM hands out in a game session."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.cog import look, or_nothing
from bot.pacing import paced
from bot.store.models import Character, GameSession
from bot.store.unit_of_work import UnitOfWork
from bot.ui.autocomplete import Choices, offer
from bot.ui.cards import Card
from bot.ui.text import bold, clip, plain
from cogs.character.cards import edit_line
from rules.core.errors import RuleError
from rules.core.names import meant_by
from rules.engine.awards import Gift, Prize, give, numbers_on, read_prizes
from rules.engine.sheet import Sheet
from rules.registry import GAMES

# Sheets that are asked whether they have a field, and characters named in the recap.
MOST_CONSULTED = MOST_NAMED = 10
NOTED = " (only noted)"


class Award(NamedTuple):
    text: str
    secret: bool
    card: Card


@or_nothing
async def awardable(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        sheets = [
            table.characters.sheet(each)
            for each in (await table.characters.party())[:MOST_CONSULTED]
        ]
    return offer(typed, [field for sheet in sheets for field in numbers_on(sheet)])


async def give_award(
    table: UnitOfWork, session: GameSession, what: str, amount: int | None, name: str | None
) -> Award:
    winners = await _winners(table, session, name)
    sheets = [table.characters.sheet(each) for each in winners[:MOST_CONSULTED]]
    secret, texts, lines = any(each.hidden for each in winners), [], []
    for prize in read_prizes(what, amount, sheets):
        word, _, rest = prize.reason.partition(" ")
        if not name and word in ("for", "to") and meant_by(rest, [each.name for each in winners]):
            raise RuleError("That would go to the whole party. Name one with the character option.")
        gifts = [(each.name, _give(table, each, prize)) async for each in paced(winners)]
        texts += _told(prize, gifts)
        lines += [f"{bold(name)}: {_line(gift)}" for name, gift in gifts if gift]
        secret |= any(gift.is_private for _, gift in gifts if gift)
    if any(each.endswith(NOTED) for each in texts):
        advice = " To put a thing in the gear, write + before it." * _has_open_gear(sheets)
        lines.append(f"-# What is only noted is in the recap, and on no sheet.{advice}")
    text = clip("; ".join(texts), 1000)
    return Award(text, secret, Card("\n".join([f"🏅 {plain(text)}", *lines]), private=secret))


def _give(table: UnitOfWork, character: Character, prize: Prize) -> Gift | None:
    try:
        return give(table.characters.sheet(character), prize)
    except RuleError as error:
        raise RuleError(f"{character.name}: {error}") from None


def _told(prize: Prize, gifts: list[tuple[str, Gift | None]]) -> list[str]:
    """Who got what, since a sheet can have less than is taken from it, or no place for it."""
    promised = f"{prize.amount:,} {prize.name}" if prize.amount else prize.name
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, gift in gifts:
        names[(_in_words(gift), "") if gift else (promised, NOTED)].append(name)
    reason = f" {prize.reason}" if prize.reason else ""
    return [f"{got}{reason} to {_some(those)}{mark}" for (got, mark), those in names.items()]


def _has_open_gear(sheets: list[Sheet]) -> bool:
    return all(each.gear_field and each.list_fields[each.gear_field].is_open for each in sheets)


def _in_words(gift: Gift) -> str:
    return gift.name if gift.is_thing and gift.amount == 1 else f"{gift.amount:,} {gift.name}"


def _line(gift: Gift) -> str:
    if not gift.is_thing:
        return edit_line(gift.edit)
    if not gift.amount:
        return f"already has {plain(gift.name)}"
    thing = bold(_in_words(gift._replace(amount=abs(gift.amount))))
    return f"{thing} {'added to' if gift.amount > 0 else 'taken from'} {gift.edit.field}"


def _some(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if names[MOST_NAMED:] else ""
    return ", ".join(names[:MOST_NAMED]) + more


async def _winners(
    table: UnitOfWork, session: GameSession, name: str | None
) -> Sequence[Character]:
    if name:
        return [await table.characters.to_change(await table.characters.get(name))]
    game, party = await table.sessions.party(session)
    if not (living := [c async for c in paced(party) if not table.characters.sheet(c).is_dead]):
        raise RuleError(
            f"No living {GAMES[game].sheet.title} character is at this table. See /party."
        )
    return living
