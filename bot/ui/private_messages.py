"""Reaching a member in private without being asked.

A bot cannot start an ephemeral message, but for 15 minutes it can follow one of theirs up.
"""

import discord
from cachetools import LRUCache

from bot.ui.cards import Card
from bot.ui.sending import reply


class PrivateMessages:
    def __init__(self) -> None:
        self._last: LRUCache[tuple[int | None, int], discord.Interaction] = LRUCache(maxsize=2000)

    def note(self, interaction: discord.Interaction) -> None:
        self._last[interaction.channel_id, interaction.user.id] = interaction

    def last_interaction(self, channel_id: int | None, user_id: int) -> discord.Interaction | None:
        interaction = self._last.get((channel_id, user_id))
        usable = interaction and interaction.response.is_done() and not interaction.is_expired()
        return interaction if usable else None


async def send_privately(line: discord.Interaction, card: Card) -> bool:
    card.private = True
    return await reply(line, card) is not None
