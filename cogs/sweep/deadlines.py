"""What a fight's clock does when it rings."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord.utils import utcnow

from bot.cog import Cog
from bot.store.models import Deadline
from bot.ui.cards import Card
from bot.ui.private_messages import send_privately
from bot.ui.sending import post
from bot.ui.text import mention
from cogs.shared.screen import screen_card, write_on_screen
from cogs.sweep.clock import due
from cogs.sweep.moves import SweepCommand
from cogs.sweep.notifications import Calls
from cogs.sweep.tracker import view_button
from rules.narcissist.time_combat import defaults


class SweepDeadlines(Cog):
    async def cog_load(self) -> None:
        self.bot.on_deadline = self.ring

    async def ring(self, deadline: Deadline) -> None:
        if deadline.ends:
            await self._remind(deadline)
        elif deadline.reminded_of:
            await self._time_out(deadline)
        else:
            await self._tell_the_gm(deadline)

    async def _tell_the_gm(self, deadline: Deadline) -> None:
        """In a live fight, the GM decides what becomes of a late declaration."""
        text = f"⏰ {mention(deadline.gm_id)}, the time for a declaration has run out."
        card = Card(text, controls=[view_button(deadline.fight_id)], pings=[deadline.gm_id])
        line = self.bot.private_messages.last_interaction(deadline.channel_id, deadline.gm_id)
        if not (line and await send_privately(line, card)):
            nonce = f"{deadline.fight_id}{deadline.due:x}"
            await post(self.bot, deadline.channel_id, card, nonce)

    @asynccontextmanager
    async def _fight_of(self, deadline: Deadline) -> AsyncIterator[SweepCommand | None]:
        """None if it has moved on in the meantime."""
        place = deadline.guild_id, deadline.channel_id, deadline.gm_id
        async with self.bot.change_unasked(*place) as table:
            fight = await table.time_combats.with_id(deadline.fight_id)
            stored = fight and await table.time_combats.deadline(fight.row)
            yield (
                SweepCommand(table, fight)
                if fight and stored and stored.due == deadline.due
                else None
            )

    async def _remind(self, deadline: Deadline) -> None:
        async with self._fight_of(deadline) as command:
            if not (command and (prompt := command.encounter.prompt)):
                return
            fight, table = command.loaded, command.table
            table.save_only(Deadline)
            # One that is late, as after an outage, still leaves the time that it promises.
            ends = (
                max(int(utcnow().timestamp()), deadline.due) + (deadline.ends or 0) - deadline.due
            )
            last = await table.time_combats.set_deadline(fight.row, deadline.gm_id, ends)
            last.reminded_of = prompt.id
            calls = await Calls.at(self.bot, table, fight)
        self.bot.deadlines.set(last)
        await calls.remind(f"⏰ Sweep {fight.encounter.sweep}: {due(last)}")
        await calls.send(None)

    async def _time_out(self, deadline: Deadline) -> None:
        async with self._fight_of(deadline) as command:
            if not command:
                return
            fight, table, context = command.loaded, command.table, command.context
            late = fight.players_of(defaults.silent(context))
            context.is_gm = False
            defaults.time_out(context, deadline.reminded_of or "")
            if has_acted := bool(context.events):
                await table.time_combats.free_leavers(fight)
            else:
                table.save_only(Deadline)
            # The clock runs again only for a player who has yet to have their full time.
            waits_for_gm = (
                fight.awaited == fight.gm_id
                or fight.encounter.defaults.silent == defaults.TELL_THE_GM
            )
            await command.run_clock(restart=True, stop=waits_for_gm and not command.is_new_sweep)
            if has_acted:
                table.record(
                    "let the deadline pass in Time Combat", reveals=True, fight_id=fight.row.id
                )
            calls = await Calls.at(self.bot, table, fight)
        if fight.encounter.defaults.silent == defaults.TELL_THE_GM and fight.awaited != fight.gm_id:
            await calls.call_gm("the Sweep's deadline has passed")
        elif late and has_acted:
            await calls.openly("⏰ The deadline has passed, and a default was chosen for", late)
        await command.tell_the_others(self.bot, None, calls)
        if table.screen_id and has_acted and (card := screen_card(fight, command.moved_on)):
            await write_on_screen(self.bot, None, fight, table.screen_id, card)
