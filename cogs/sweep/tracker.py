"""The fight as the whole channel sees it: one message, edited in place."""

import asyncio
from weakref import WeakValueDictionary

import discord
from discord import ButtonStyle

from bot.client import Sweepdice
from bot.store.fights import Combat
from bot.ui.cards import Card, Tone, address, button
from bot.ui.sending import announce, edit, reply
from bot.ui.text import bold, mention
from cogs.sweep.views import heading, view_button
from rules.narcissist.combat.scene import Fighter
from rules.narcissist.combat.state import Phase, Status

_editing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


def tracker_card(combat: Combat) -> Card:
    fight = combat.scene.fight
    known = [each for each in combat.scene.fighters.values() if not each.state.hidden]
    lines = [_roster_line(combat, fighter) for fighter in known] or ["Nobody has joined yet."]
    card = Card(
        title=f"🌀 {heading(fight)}",
        text=_waiting_for(combat),
        body="\n".join(lines),
        tone=Tone.OVER if fight.phase is Phase.ENDED else Tone.PLAIN,
        controls=[view_button(combat.row.id)],
    )
    if fight.phase is Phase.MUSTER:
        card.controls.append(button("Join", address("join", combat.row.id), ButtonStyle.success))
    return card


def _roster_line(combat: Combat, fighter: Fighter) -> str:
    state, owner_id = fighter.state, combat.owners[fighter.id]
    line = bold(fighter.name)
    if state.status is not Status.ACTIVE:
        return f"{line} · {state.status}"
    return f"{line} · ✅ ready" if state.declaration and owner_id != combat.gm_id else line


def _waiting_for(combat: Combat) -> str:
    fight = combat.scene.fight
    if fight.phase is Phase.ENDED:
        return "**My view** has what you saw of it."
    if not combat.gm_id:
        return "The fight has no GM. Someone must take the seat with `/gm claim`."
    if fight.phase is Phase.MUSTER:
        return f"Join with your active character. {mention(combat.gm_id)} is the GM."
    # A hidden foe's turn and a ruling look alike from here.
    asked = combat.asked(fight.prompt) or combat.gm_id
    return f"Waiting for {'the GM' if asked == combat.gm_id else mention(asked)}."


def _memo_key(fight_id: str) -> str:
    return f"tracker:{fight_id}"


async def post_tracker(bot: Sweepdice, interaction: discord.Interaction, combat: Combat) -> None:
    """Answer with the tracker. From now on this is the copy that is kept up to date."""
    key = _memo_key(combat.row.id)
    message_id = await reply(interaction, tracker_card(combat))
    previous = await bot.database.recall(key)
    await bot.database.remember(key, str(message_id or ""))
    if previous:
        moved = Card("-# The tracker has moved down.", controls=[view_button(combat.row.id)])
        await edit(interaction, int(previous), moved)


async def refresh_tracker(bot: Sweepdice, interaction: discord.Interaction, fight_id: str) -> None:
    # Reading under the lock means that the last edit to be sent is of the latest state.
    async with _editing.setdefault(fight_id, asyncio.Lock()):
        async with bot.look(interaction) as table:
            combat = await table.fights.with_id(fight_id)
            card = tracker_card(combat) if combat else Card("-# This Time Combat was undone.")
        message_id = await bot.database.recall(_memo_key(fight_id))
        if message_id and await edit(interaction, int(message_id), card):
            return
        if combat:
            posted = await announce(interaction, card)
            await bot.database.remember(_memo_key(fight_id), str(posted or ""))
