"""What a combat wants now, and the buttons and menus that answer it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from discord import ButtonStyle

from bot.store.repositories.encounters import LoadedEncounter
from bot.ui.cards import Card, Control, Menu, Option, address, button
from bot.ui.growing import CALL
from bot.ui.text import bold, plain
from cogs.shared.tracker import answer_buttons, heading, question
from rules.core.copies import changed
from rules.engine.actions import Action
from rules.engine.actors import Actor
from rules.engine.encounter.crowds import AIM, crowd_of, likely_targets
from rules.engine.encounter.tokens import space_of
from rules.engine.encounter.turns import ATTACK, END_TURN, Combat
from rules.engine.encounter.walking import GO
from rules.engine.secrecy import Viewer

LoadedCombat = LoadedEncounter[Actor[Any], Combat[Any]]
# In an address: whoever's turn it is. A foe's id could say how many there are of its kind.
CURRENT = "now"
# For what the GM does to others.
ANYONE = "any"
# Not every game has it.
MOVE = "move"
# What a crowd can be told to do, by the word in a button's address.
ORDERS = {
    "attack": (ATTACK,),
    "charge": (MOVE, ATTACK),
    "close": (GO, ATTACK),
    "wait": (END_TURN,),
}


def is_hidden_wait(fight: LoadedCombat) -> bool:
    prompt = fight.encounter.prompt
    key = prompt.audience if prompt else fight.encounter.current
    is_private = prompt is not None and prompt.is_private
    return is_private or bool(key and fight.context.actors[key].state.hidden)


def call_card(fight: LoadedCombat, viewer: Viewer) -> Card:
    when, crowd = heading(fight, viewer), crowd_of(fight.context)
    if is_hidden_wait(fight) and not viewer.is_gm:
        view = button("GM view", address("figures", fight.row.id))
        return Card(f"{CALL}{when}: waiting for the GM.", controls=[view])
    if fight.encounter.prompt:
        return Card(f"{CALL}{question(fight, viewer)}", controls=answer_buttons(fight, "decide"))
    if crowd[1:]:
        card = _crowds_turn(fight, when, crowd)
    elif crowd:
        card = Card(f"{CALL}{when}: {bold(crowd[0].name)}'s turn.", controls=_turn(fight, crowd[0]))
    else:
        card = Card(f"{CALL}{when}: nobody can act.", controls=[_end_turn(fight)])
    if fight.encounter.is_decided(fight.context):
        card.text += f"\n{CALL}Only one side is left standing. The GM can end it."
        to = address("finish", fight.row.id)
        card.controls.insert(0, button("End the combat", to, ButtonStyle.success))
    return card


def _open_to(fight: LoadedCombat, actor: Actor[Any]) -> dict[str, Action]:
    """The same whoever has just moved. For one of the GM's, it says nothing of their sheet."""
    context, gm_run = changed(fight.context, is_gm=False), actor.gm_run
    return {
        each.id: each
        for each in fight.encounter.actions_in_play(context, actor)
        if gm_run or (not each.unavailable and each.is_of_use())
    }


def _end_turn(fight: LoadedCombat) -> Control:
    return button("End turn", address("turn", fight.row.id, fight.encounter.moves))


def _turn(fight: LoadedCombat, actor: Actor[Any]) -> list[Control]:
    actions, key, moves = _open_to(fight, actor), fight.row.id, fight.encounter.moves
    controls = []
    if ATTACK in actions and (label := _attack_label(fight, actor)):
        controls.append(button(label, address("strike", key, moves), ButtonStyle.danger))
    if moving := actions.pop(_way_to_move(actions), None):
        # On a map, only someone who is prone is left with the plain move.
        label = "Stand up" if moving.id == MOVE and space_of(fight.context, actor) else "Move"
        controls.append(button(label, address("option", key, CURRENT, moves, moving.id)))
    if actions.pop(END_TURN, None):
        controls.append(_end_turn(fight))
    if actions.pop(ATTACK, None):
        controls.append(button("Other attack…", address("option", key, CURRENT, moves, ATTACK)))
    if fight.context.map:
        # The GM's view can hold this beside its own, and no two addresses may be the same.
        controls.append(button("Map", address("overview", CURRENT)))
    return [*controls, *action_menu(fight, "Something else…", CURRENT, actions.values())]


def _way_to_move(actions: Mapping[str, Action]) -> str:
    return GO if GO in actions and not actions[GO].unavailable else MOVE


def _attack_label(fight: LoadedCombat, actor: Actor[Any]) -> str:
    combat, intent = fight.encounter, fight.encounter.likely_attack(fight.context, actor)
    if not intent or not (weapon := combat.weapon_for(fight.context, intent)):
        return ""
    # The table learns what a foe carries when it is used.
    shown = combat.last_weapon(actor) if actor.gm_run else weapon
    target = fight.context.actors[intent.targets[0]]
    parts = dict.fromkeys((f"Attack {target.name}", shown, intent.values["mods"]))
    return " · ".join(filter(None, parts))


def _crowds_turn(fight: LoadedCombat, when: str, crowd: Sequence[Actor[Any]]) -> Card:
    actions, key, moves = _open_to(fight, crowd[0]), fight.row.id, fight.encounter.moves
    card = Card(f"{CALL}{when}: {bold(crowd[0].name)}'s turn, with {len(crowd) - 1} more.")
    by_target: dict[str, list[str]] = {}
    for one, target in likely_targets(fight.context, crowd).items():
        actor = fight.context.actors[one]
        mods = fight.encounter.mods_against(fight.context, actor, target)
        by_target.setdefault(target.name, []).append(actor.name + f" ({mods})" * bool(mods))
    if by_target:
        pairs = (f"{', '.join(names)} → {target}" for target, names in by_target.items())
        card.text += f"\n-# {plain(' · '.join(pairs))}"
        attack = address("crowd", key, moves, "attack")
        card.controls.append(button(f"Attack with all {len(crowd)}", attack, ButtonStyle.danger))
        if (moving := _way_to_move(actions)) in actions:
            order = address("crowd", key, moves, "close" if moving == GO else "charge")
            card.controls.append(button("All move, then attack", order))
        card.controls.append(button("Targets…", address("option", key, CURRENT, moves, AIM)))
    card.controls.append(button("End their turn", address("crowd", key, moves, "wait")))
    card.controls += action_menu(fight, f"{crowd[0].name} alone…", CURRENT, actions.values())
    return card


def action_menu(
    fight: LoadedCombat, placeholder: str, who: str, actions: Iterable[Action]
) -> list[Control]:
    options = {each.id: Option(each.name, each.meaning) for each in actions}
    to = address("option", fight.row.id, who, fight.encounter.moves)
    return [Menu(placeholder, to, options)] if options else []


def own_menu(fight: LoadedCombat, actor: Actor[Any]) -> list[Control]:
    """For a private card. It has what can be done out of turn too."""
    actions = fight.encounter.actions(fight.context, actor)
    open_now = (each for each in actions if not (each.gm_only or each.unavailable))
    return action_menu(
        fight, f"{actor.name} in the fight…", actor.id, (e for e in open_now if e.is_of_use())
    )


def gm_menu(fight: LoadedCombat) -> list[Control]:
    actors = fight.context.actors
    if not (one := actors.get(fight.encounter.current or "") or next(iter(actors.values()), None)):
        return []
    actions = fight.encounter.actions(fight.context, one)
    own = (each for each in actions if (each.gm_only or each.is_for_each) and not each.unavailable)
    return action_menu(
        fight, "Damage, conditions, notes, order…", ANYONE, (e for e in own if e.is_of_use())
    )
