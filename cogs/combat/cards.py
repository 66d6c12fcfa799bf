"""How a combat looks: the tracker, and the message that each move leaves."""

from discord import ButtonStyle

from bot.store.repositories.encounters import Fray
from bot.store.unit_of_work import Table
from bot.ui.cards import CONTENT, Card, Tone, address, button
from bot.ui.rows import Control
from bot.ui.text import bold, length, mention, plain


def battle_tracker(fray: Fray, exact: bool = False, page: int = 0) -> Card:
    """`exact` gives the figures of the GM's combatants too."""
    battle, key = fray.battle, fray.row.id
    order = sorted(fray.arena.actors.values(), key=lambda actor: battle.ids.index(actor.id))
    lines = [
        " · ".join(
            filter(
                None,
                (
                    f"{'▶ ' if actor.id == battle.current else ''}{bold(actor.name)}",
                    plain(battle.standing(actor, exact or not actor.gm_run)),
                ),
            )
        )
        for actor in order
    ]
    card = Card(
        title=f"⚔️ Combat: {battle.heading() if battle.begun else 'gathering'}",
        body="\n".join(lines) or "Nobody has joined yet.",
        controls=[button("GM view", address("figures", key))],
        tone=Tone.SECRET if exact else Tone.PLAIN,
        private=exact,
        turn=address("figures" if exact else "roster", key),
        page=page,
    )
    if not battle.begun and not exact:
        card.controls.append(button("Join", address("enlist", key), ButtonStyle.success))
        card.controls.append(button("Begin", address("engage", key), ButtonStyle.primary))
    return card


async def draw_tracker(table: Table, battle_id: str) -> Card:
    fray = await table.battles.find()
    if fray and fray.row.id == battle_id:
        return battle_tracker(fray)
    return Card("-# This combat is over.")


def move_card(fray: Fray, user_id: int, turn_changed: bool) -> Card:
    """What happened, and under it who is next."""
    battle, said = fray.battle, "\n".join(map(plain, fray.arena.said))
    card = _call(fray, user_id, turn_changed) if battle.begun and not battle.ended else Card()
    if length(said + card.text) < CONTENT - 1:
        card.text = f"{said}\n{card.text}".strip()
    else:
        card.body = said
    return card


def _call(fray: Fray, user_id: int, turn_changed: bool) -> Card:
    battle = fray.battle
    choice, current = battle.choice, fray.arena.actors.get(battle.current or "")
    called = fray.player_of(choice.actor if choice else battle.current)
    who = f" {mention(called)}" if called else ""
    pings = [called] if called and called != user_id and (choice or turn_changed) else []
    if not choice:
        turn = f"{bold(current.name)}'s turn" if current else "nobody can act"
        return Card(
            f"> {battle.heading()}: {turn}.{who}", controls=_turn_buttons(fray), pings=pings
        )
    controls = [
        button(option, address("decide", fray.row.id, choice.id, at), ButtonStyle.primary)
        for at, option in enumerate(choice.options)
    ]
    return Card(f"> {plain(choice.text)}{who}", controls=controls, pings=pings)


def _turn_buttons(fray: Fray) -> list[Control]:
    battle, key = fray.battle, fray.row.id
    controls = [button("End turn", address("turn", key, battle.moves))]
    _, last_target = battle.habits.get(battle.current or "", ("", ""))
    if target := fray.arena.actors.get(last_target):
        again = address("strike", key, battle.moves)
        controls.insert(0, button(f"Attack {target.name} again", again, ButtonStyle.danger))
    return controls
