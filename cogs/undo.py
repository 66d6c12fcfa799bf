"""/undo: take a change back, and tell those who saw it."""

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.cog import Cog
from bot.ui.cards import Card
from bot.ui.sending import announce, reply
from bot.ui.text import mention, plain
from cogs.combat.moves import refresh_battle
from cogs.sweep.tracker import refresh_tracker
from cogs.sweep.views import view_button


class UndoCommand(Cog):
    @app_commands.command(description="Take back your last change here; the GM takes back anyone's")
    async def undo(self, interaction: discord.Interaction) -> None:
        async with self.bot.change(interaction, anywhere=True) as table:
            entry, fight_id, battle_id = await table.undo()
            fight_id = fight_id and await table.fights.as_seen_here(fight_id)
            combat = await table.fights.with_id(fight_id) if fight_id else None
            deadline = combat and await table.fights.wind_clock(
                combat, utcnow().timestamp(), restart=True
            )
        if deadline:
            self.bot.alarms.set(deadline)
        author = mention(entry.user_id)
        text = f"↩️ Undone: {author} {plain(entry.summary)}."
        await reply(interaction, Card(text, private=not entry.public))
        someone_else = entry.user_id if entry.user_id != interaction.user.id else None
        if fight_id:
            await refresh_tracker(self.bot, interaction, fight_id)
        if battle_id:
            await refresh_battle(self.bot, interaction, battle_id)
        if entry.public:
            return
        if fight_id and (entry.needs_gm or someone_else):
            text = "↩️ The GM took back a step of Time Combat. **My view** shows where you stand."
            await announce(interaction, Card(text, controls=[view_button(fight_id)]))
        elif someone_else:
            text = f"↩️ {author}, the GM took back your last change."
            await announce(interaction, Card(text, pings=[someone_else]))
