"""Writing in a channel apart from any answer, which needs permissions that an answer does not.

A follow-up would need none, but it shows whose command or press it follows, and that can be secret.
"""

import discord
from cachetools import LRUCache

from bot.ui.cards import Card
from bot.ui.deferring import DELIVERY_FAULTS
from bot.ui.layout import as_edit
from bot.ui.paging import messages_of
from bot.ui.sending import note_fault, post, reply, send

# The permissions that the bot asks for, as Discord's settings name them.
PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    # Cards have no embeds, but Discord does not say whether a layout can do without it.
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
UNKNOWN_MESSAGE = 10008


def lacking(granted: discord.Permissions, *needed: str) -> list[str]:
    return [
        PERMISSIONS[each]
        for each in needed
        if not (granted.administrator or getattr(granted, each))
    ]


def _lacking_here(interaction: discord.Interaction, card: Card) -> list[str]:
    if not interaction.guild_id:
        return []
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    needed += ["embed_links"] if card.has_box else []
    needed += ["attach_files"] if card.files else []
    return lacking(interaction.app_permissions, *needed)


class Announcer:
    """The `interaction` is the one that led to a message. A deadline has none."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # What each channel was last told that the bot lacks there.
        self._told: LRUCache[int, list[str]] = LRUCache(maxsize=5000)

    async def announce(self, interaction: discord.Interaction, card: Card) -> int | None:
        """Tell the channel, with no sign of whose command or press led to it."""
        if not await self.check(interaction, card):
            return None
        try:
            return await send(interaction.client, interaction.channel_id or 0, card)
        except DELIVERY_FAULTS as error:
            await self._note(interaction, error)
            return None

    async def post(
        self, interaction: discord.Interaction | None, channel_id: int, card: Card
    ) -> int | None:
        if interaction and interaction.channel_id == channel_id:
            return await self.announce(interaction, card)
        return await post(self._client, channel_id, card)

    async def edit(
        self, interaction: discord.Interaction | None, channel_id: int, message_id: int, card: Card
    ) -> bool | None:
        """Rewrite one of the bot's messages. False if it is gone, and None if out of reach."""
        here = interaction if interaction and interaction.channel_id == channel_id else None
        if here and not here.app_permissions.view_channel:
            await self.check(here, card)
            return None
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await message.edit(**as_edit(messages_of(card)[0]))
        except DELIVERY_FAULTS as error:
            if isinstance(error, discord.NotFound) and error.code == UNKNOWN_MESSAGE:
                return False
            if here:
                await self._note(here, error)
            else:
                note_fault("An edit", error)
            return None
        return True

    async def check(self, interaction: discord.Interaction, card: Card) -> bool:
        """Whether such a card may be posted here. If not, the member is told why."""
        if missing := _lacking_here(interaction, card):
            await self._tell(interaction, missing)
        return not missing

    async def _note(self, interaction: discord.Interaction, error: BaseException) -> None:
        note_fault("A message to the channel", error)
        if isinstance(error, discord.Forbidden):
            await self._tell(interaction, [])

    async def _tell(self, interaction: discord.Interaction, missing: list[str]) -> None:
        cure = (
            f"give me {', '.join(f'**{each}**' for each in missing)} here"
            if missing
            else "add me to this channel or thread, or invite me with the `bot` scope"
        )
        text = (
            "🔇 I can answer you here, but not write on my own: trackers will not keep up, and I "
            f"cannot call anyone. Ask whoever manages this server to {cure}.\n"
            "-# Meanwhile `/combat status`, `/sweep view` and `/history` show how things stand."
        )
        await self.tell_once(interaction, interaction.channel_id or 0, missing, text)

    async def tell_once(
        self, interaction: discord.Interaction, channel_id: int, missing: list[str], text: str
    ) -> None:
        told = self._told.get(channel_id)
        if told is None or set(missing) - set(told):
            self._told[channel_id] = missing
            await reply(interaction, Card(text, private=True))
