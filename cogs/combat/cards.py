"""How a combat looks: the tracker, the GM's view, and what a move has done."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card, Part, Tone, address, button
from bot.ui.growing import under
from bot.ui.text import counted, mention, plain
from cogs.combat.calls import LoadedCombat, call_card, gm_menu, is_hidden_wait
from cogs.shared.map_picture import drawing_of, with_map
from cogs.shared.tracker import heading, log_lines, log_of, roster
from cogs.wording import lines_for
from rules.engine.actors import FOES, PARTY
from rules.engine.encounter.notes import rounds_left
from rules.engine.secrecy import THE_GM, THE_TABLE, Viewer, is_known


def tracker(fight: LoadedCombat, viewer: Viewer = THE_TABLE, page: int = 0) -> Card:
    key, combat = fight.row.id, fight.encounter
    card = Card(
        title=f"⚔️ Combat: {heading(fight, viewer)}",
        body=roster(fight, viewer, _remarks(fight)),
        controls=[button("Refresh" if viewer.is_gm else "GM view", address("figures", key))],
        tone=Tone.SECRET if viewer.is_gm else Tone.of(fight.row.game),
        private=viewer.is_gm,
        turn=address("figures" if viewer.is_gm else "roster", key),
        page=page,
    )
    begin = [button("Begin", address("engage", key), ButtonStyle.primary)] * (not combat.begun)
    if viewer.is_gm and not combat.ended:
        add = button("Add foes", address("setup", "combat add"))
        timer = button("Countdown", address("setup", "combat countdown"))
        end = button("End", address("setup", "combat end"))
        card.controls = [*gm_menu(fight), *begin, add, timer, end, *card.controls]
    elif not combat.begun:
        join = button("Join", address("enlist", key), ButtonStyle.success)
        card.controls += [join, button("Add foes", address("setup", "combat add")), *begin]
    if fight.context.map:
        known = (key for key, each in fight.context.actors.items() if viewer.knows(each.who))
        if any(each not in combat.squares for each in known):
            card.controls.append(button("Place everyone", address("deploy", key)))
        card.controls.append(button("Whole map", address("overview")))
    return card


def _remarks(fight: LoadedCombat) -> dict[str, str]:
    """Their square, an unusual side, and the GM's notes."""
    combat, found = fight.encounter, {}
    for key, one in fight.context.actors.items():
        side = [one.state.side] * (one.state.side != (FOES if one.gm_run else PARTY))
        notes = [
            f"{each.text} ({counted(rounds_left(combat, each), 'round')})"
            if each.last_round
            else each.text
            for each in combat.notes
            if each.on == key
        ]
        square = [str(combat.squares.get(key, "off the map"))] * bool(fight.context.map)
        found[key] = " · ".join([*square, *side, *notes])
    return found


async def draw_tracker(table: UnitOfWork, key: str) -> Card:
    if not (fight := await table.combats.with_id(key)):
        return Card("-# This combat is over.")
    return await _with_close_up(table, fight, THE_TABLE, tracker(fight))


async def _with_close_up(
    table: UnitOfWork, fight: LoadedCombat, viewer: Viewer, card: Card
) -> Card:
    drawing = await drawing_of(table, fight, viewer)
    await table.rows.release()
    return await with_map(card, drawing)


async def gm_view(table: UnitOfWork, fight: LoadedCombat, page: int) -> Card:
    card, log = tracker(fight, THE_GM, page), await log_of(table, fight)
    unseen = [each for each in log if not is_known(THE_TABLE, each.event)]
    card.parts = [Part("Unseen by the table", [line for e in unseen for line in log_lines(e)])]
    return await _with_close_up(table, fight, THE_GM, _with_hidden_turn(fight, card))


def secrets_card(fight: LoadedCombat, remarks: Sequence[str] = ()) -> Card:
    """The GM's view, under all that has just happened."""
    card = tracker(fight, THE_GM)
    card.text = "\n".join([*remarks, *map(plain, lines_for(THE_GM, fight.context.events))])
    return _with_hidden_turn(fight, card)


def _with_hidden_turn(fight: LoadedCombat, card: Card) -> Card:
    """The channel has the buttons for any other."""
    if is_hidden_wait(fight):
        call = call_card(fight, THE_GM)
        card.question, card.answers = call.text, call.controls
    return card


def told_of(fight: LoadedCombat) -> str:
    return "\n".join(map(plain, lines_for(THE_TABLE, fight.context.events)))


def next_call(fight: LoadedCombat, mover_id: int, is_new_wait: bool) -> Card:
    """Who is next. They are pinged once, and not for their own move."""
    if not fight.encounter.begun or fight.encounter.ended:
        return Card()
    card = call_card(fight, THE_TABLE)
    if called := fight.awaited:
        first, _, rest = card.text.partition("\n")
        card.text = f"{first} {mention(called)}\n{rest}".strip()
        card.pings = [called] if called != mover_id and is_new_wait else []
    return card


def move_card(fight: LoadedCombat, mover_id: int, is_new_wait: bool) -> Card:
    """What the table saw happen, and under it who is next."""
    return under(told_of(fight), next_call(fight, mover_id, is_new_wait))
