"""The declaration clock of a live fight. It only ever tells the GM; the GM decides."""

from bot.cog import Cog
from bot.store.models import Deadline
from bot.ui.cards import Card
from bot.ui.private_messages import send_privately
from bot.ui.sending import post
from bot.ui.text import mention
from cogs.sweep.views import view_button


class SweepClock(Cog):
    async def cog_load(self) -> None:
        self.bot.on_deadline = self.ring

    async def ring(self, deadline: Deadline) -> None:
        text = f"⏰ {mention(deadline.gm_id)}, the time for a declaration has run out."
        card = Card(text, controls=[view_button(deadline.fight_id)], pings=[deadline.gm_id])
        line = self.bot.private_messages.last_interaction(deadline.channel_id, deadline.gm_id)
        if not (line and await send_privately(line, card)):
            nonce = f"{deadline.fight_id}{deadline.due:x}"
            await post(self.bot, deadline.channel_id, card, nonce)
