"""A turn is one public message, which grows as the turn is played by touch.

A typed command has to have an answer of its own, so that takes over as the turn's message.
"""

from typing import NamedTuple

import discord

from bot.client import Sweepdice
from bot.ui.cards import Card, address, button
from bot.ui.growing import Growing, pressed_one, under
from bot.ui.layout import MOST_TEXT
from bot.ui.sending import replace, reply, rewrite_pressed
from bot.ui.text import SmallPrint, length, plain

NOTHING_DONE = "-# The turn passed."


class Report(NamedTuple):
    """What the table is to hear of a move."""

    fight_id: str
    channel_id: int
    gm_id: int | None
    lines: list[str]
    call: Card
    # The fight's count, before the move and after it.
    moves: tuple[int, int]
    is_new_turn: bool
    is_over: bool

    @property
    def told(self) -> str:
        return "\n".join(map(plain, self.lines))


async def tell_the_table(bot: Sweepdice, interaction: discord.Interaction, report: Report) -> None:
    told, call, (before, after) = report.told, report.call, report.moves
    key, pressed = (report.fight_id, after), pressed_one(interaction)
    message = bot.growing.pop((report.fight_id, before), None)
    if interaction.message and interaction.message.flags.ephemeral:
        await replace(interaction, _outcome(report, interaction.user.id))
    else:
        message = pressed
    # An edit pings nobody.
    stays = not (report.is_new_turn or call.pings)
    if message and (card := message.with_more(told, call if stays else Card())):
        card.text = card.text or NOTHING_DONE
        if await (
            rewrite_pressed(interaction, card)
            if pressed
            else bot.announcer.edit(interaction, report.channel_id, message.message_id, card)
        ):
            if stays:
                bot.growing[key] = message._replace(told=f"{message.told}\n{told}".strip())
                return
            told = ""
    card = under(told, call)
    if card.text and (sent := await reply(interaction, card)) and length(card.text) <= MOST_TEXT:
        bot.growing[key] = Growing(sent, told)


def _outcome(report: Report, user_id: int) -> Card:
    """It takes the place of the private panel on which the move was made."""
    outcome = [plain(each) for each in report.lines if not isinstance(each, SmallPrint)]
    card = Card("\n".join(outcome[:8]) or "Done.", private=True)
    if not report.is_over:
        to = address("figures", report.fight_id) if user_id == report.gm_id else address("home")
        card.controls = [button("GM view" if user_id == report.gm_id else "Back to /play", to)]
    return card
