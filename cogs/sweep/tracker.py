"""The fight as the whole channel sees it."""

from discord import ButtonStyle

from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card, Tone, address, button
from bot.ui.text import bold, mention
from cogs.sweep import fights
from cogs.sweep.fights import LoadedTimeCombat
from cogs.sweep.views import heading, view_button
from rules.narcissist.time_combat.context import Fighter
from rules.narcissist.time_combat.state import Phase, Status


def tracker_card(combat: LoadedTimeCombat) -> Card:
    fight = combat.context.fight
    known = [each for each in combat.context.fighters.values() if not each.state.hidden]
    card = Card(
        text=_waiting_for(combat),
        title=f"🌀 {heading(fight)}",
        body="\n".join(map(_roster_line, known)) or "Nobody has joined yet.",
        footer="By post: no clock"
        if fight.by_post
        else "The clock is paused"
        if fight.paused
        else "",
        tone=Tone.OVER if fight.phase is Phase.ENDED else Tone.PLAIN,
        controls=[view_button(combat.row.id)],
    )
    if fight.phase is Phase.MUSTER:
        card.controls.append(button("Join", address("join", combat.row.id), ButtonStyle.success))
    return card


def _roster_line(fighter: Fighter) -> str:
    state, line = fighter.state, bold(fighter.name)
    if state.status is not Status.ACTIVE:
        return f"{line} · {state.status}"
    return f"{line} · ✅ ready" if state.declaration and not state.gm_run else line


def _waiting_for(combat: LoadedTimeCombat) -> str:
    fight = combat.context.fight
    if fight.phase is Phase.ENDED:
        return "**My view** has what you saw of it."
    if not combat.gm_id:
        return "The fight has no GM. Someone must take the seat with `/gm claim`."
    if fight.phase is Phase.MUSTER:
        return f"Join with your active character. {mention(combat.gm_id)} is the GM."
    # Naming the player would give away the order, or that they have just hit someone.
    return f"Waiting for the {'GM' if combat.asked(fight.prompt) == combat.gm_id else 'players'}."


async def draw_tracker(table: UnitOfWork, fight_id: str) -> Card:
    combat = await fights.with_id(table, fight_id)
    return tracker_card(combat) if combat else Card("-# This Time Combat was undone.")
