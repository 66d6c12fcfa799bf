"""Playing a combat by touch: a turn's buttons and menu, and the panel that builds any action."""

from collections.abc import Mapping, Sequence
from typing import Any

import discord

from bot.cog import Cog, route
from bot.ui.cards import Card, Tone, address
from bot.ui.forms import chosen
from bot.ui.growing import pressed_one
from bot.ui.panels import Panel
from bot.ui.sending import replace
from cogs.combat.calls import ANYONE, CURRENT, MOVE, ORDERS, own_menu
from cogs.combat.moves import CombatCommand
from cogs.shared.encounter import intent_of
from cogs.shared.map_picture import drawing_of, with_map
from cogs.wording import lines_for
from rules.core.errors import RuleError
from rules.engine.actions import NOBODY, Action, Input, Pick, picks_for
from rules.engine.actors import Actor
from rules.engine.encounter.crowds import AIM, crowd_of, give_orders, likely_targets
from rules.engine.encounter.map_view import with_reach
from rules.engine.encounter.tokens import feet_between
from rules.engine.encounter.turns import ATTACK, END_TURN
from rules.engine.encounter.walking import GO, TO, Walker
from rules.engine.grid.squares import square_named
from rules.engine.secrecy import seen_by

TARGETS = "targets"
MOST_PICKED = 20
# The nearest foes, against whom the pool is worked out for the menu.
MOST_WEIGHED = 12
DID = {GO: "moved", ATTACK: "attacked", END_TURN: "ended a turn"}


def _action(command: CombatCommand, actor: Actor[Any], key: str) -> Action:
    if not (action := command.actions(actor).get(key)):
        raise RuleError("That can no longer be done.")
    if reason := action.why_not(command.context):
        raise RuleError(reason)
    return action


def _targets_pick(command: CombatCommand, actor: Actor[Any], action: Action, weapon: str) -> Pick:
    """Foes who are standing come first. Each is described as the member's tracker has them."""
    context, combat = command.context, command.encounter
    people = command.within_reach() if action.is_for_each else command.known()
    if action.id == ATTACK:
        people = [each for each in people if each is not actor and not each.sheet.is_dead]
        people.sort(key=lambda e: (combat.has_fallen(context, e), e.state.side == actor.state.side))
    rows = {each.who.id: each for each in seen_by(command.viewer, combat.rows(context))}
    options = {each.name: " ".join(lines_for(command.viewer, [rows[each.id]])) for each in people}
    if action.id == ATTACK and context.map:
        foes = [each for each in people if each.state.side != actor.state.side]
        for each in sorted(foes, key=lambda e: feet_between(context, actor, e))[:MOST_WEIGHED]:
            prospect = combat.prospect(
                context, intent_of(ATTACK, actor, [each], {"weapon": weapon})
            )
            options[each.name] = " · ".join(filter(None, (prospect, options[each.name])))
    first = list(likely_targets(context, [actor]).values()) if action.id == ATTACK else []
    first = crowd_of(context) if action.id == AIM else people if len(people) == 1 else first
    # A menu of several would keep the old target beside the new one. A blast's others have a menu.
    is_several = action.is_for_each or (action.id != ATTACK and action.targets.stop > 2)
    label = "Who" if action.is_for_each else "Target"
    return Pick(TARGETS, label, options, MOST_PICKED if is_several else 1, [e.name for e in first])


def _panel(
    interaction: discord.Interaction, command: CombatCommand, actor: Actor[Any], action: Action
) -> Panel:
    has_targets = action.is_for_each or action.targets != NOBODY

    def picks(values: Mapping[str, str]) -> Sequence[Pick]:
        targets = [_targets_pick(command, actor, action, values.get("weapon", ""))] * has_targets
        if targets and not values.get(TARGETS):
            values = {**values, TARGETS: ", ".join(targets[0].first)}
        own = action.picks(values) if action.picks else picks_for(action.inputs)
        return [*targets, *own]

    is_needed = action.is_for_each or action.id == ATTACK or action.targets.start > 0
    asked = Input(TARGETS, "Whom", "Several with commas between", required=is_needed, longest=1000)
    to = address("plan", command.loaded.row.id, actor.id, action.id)
    return Panel(interaction, to, [*[asked] * has_targets, *action.inputs], picks)


def _preview(
    command: CombatCommand, actor: Actor[Any], action: Action, values: Mapping[str, str]
) -> list[str]:
    own = dict(values)
    named = command.several(own.pop(TARGETS, ""))
    if action.is_for_each:
        actor, named = named[0], named[:1] * (action.targets != NOBODY)
    events = command.encounter.preview(command.context, intent_of(action.id, actor, named, own))
    return lines_for(command.viewer, events) or [f"{action.meaning}."]


class CombatControls(Cog):
    @route("strike")
    async def attack(self, interaction: discord.Interaction, fight: str, moves: str) -> None:
        async with CombatCommand.move(self.bot, interaction, "attacked", fight) as command:
            attacker = command.current(moves)
            if not (intent := command.encounter.likely_attack(command.context, attacker)):
                raise RuleError("There is nobody left to attack.")
            targets = map(command.context.actors.__getitem__, intent.targets)
            command.perform(ATTACK, attacker, targets, **intent.values)

    @route("crowd")
    async def order_crowd(
        self, interaction: discord.Interaction, fight: str, moves: str, order: str
    ) -> None:
        async with CombatCommand.move(self.bot, interaction, "moved a crowd", fight) as command:
            command.current(moves)
            command.table.need_gm("give a crowd its orders")
            give_orders(command.context, ORDERS[order], closes_in=GO in ORDERS[order])
            # What is wrong with the first step is the GM's to hear.
            if intent := command.encounter.next_order(command.context):
                actors = command.context.actors
                targets = map(actors.__getitem__, intent.targets)
                command.perform(intent.action, actors[intent.actor], targets, **intent.values)

    @route("fighter")
    async def show_options(self, interaction: discord.Interaction, who: str) -> None:
        async with self.bot.look(interaction) as table:
            command = await CombatCommand.load(table)
            controls = own_menu(command.loaded, command.with_id(who))
        await replace(interaction, Card("What do you do?", controls=controls, private=True))

    @route("option")
    async def choose_action(
        self, interaction: discord.Interaction, fight: str, who: str, moves: str, key: str = ""
    ) -> None:
        """What asks for nothing is done at once. Anything else opens its panel."""
        async with self.bot.look(interaction) as table:
            command = await CombatCommand.load(table, fight)
            if who == ANYONE:
                actor = command.context.actors.get(command.encounter.current or "")
                who = (actor if actor and actor.gm_run else command.someone()).id
            actor = command.current(moves) if who == CURRENT else command.with_id(who)
            action = _action(command, actor, key or chosen(interaction))
        if key == MOVE or not (action.inputs or action.is_for_each or action.targets != NOBODY):
            await self.enact(interaction, fight, actor.id, action.id, moves)
            return
        if message := pressed_one(interaction):
            self.bot.growing[fight, int(moves)] = message
        await self.plan(interaction, fight, actor.id, action.id)

    @route("plan")
    async def plan(
        self, interaction: discord.Interaction, fight: str, who: str, key: str, *_: str
    ) -> None:
        async with self.bot.look(interaction) as table:
            command = await CombatCommand.load(table, fight)
            action = _action(command, actor := command.with_id(who), key)
            drawing = await drawing_of(table, command.loaded, command.viewer) if key == GO else None
        panel, verb = _panel(interaction, command, actor, action), action.name
        title = verb if action.is_for_each else f"{actor.name}: {verb.lower()}"
        go = address("enact", fight, who, key, command.encounter.moves)
        if panel.wants_form:
            await self.bot.forms.open(interaction, panel.form(title, go))
            return
        card = panel.card(title, verb, go, lambda: _preview(command, actor, action, panel.values))
        card.tone = Tone.of(command.loaded.row.game)
        if drawing:
            walker, goal = Walker(command.context, actor), square_named(panel.values.get(TO, ""))
            drawing = drawing._replace(view=with_reach(drawing.view, walker, goal))
        await replace(interaction, await with_map(card, drawing))

    @route("enact")
    async def enact(
        self, interaction: discord.Interaction, fight: str, who: str, key: str, moves: str
    ) -> None:
        did = DID.get(key, "acted")
        async with CombatCommand.move(self.bot, interaction, did, fight) as command:
            actor = command.with_id(who)
            command.check_is_at(moves)
            action = _action(command, actor, key)
            values = _panel(interaction, command, actor, action).given()
            named = command.several(values.pop(TARGETS, ""))
            if action.is_for_each:
                command.perform_on_each(action, named, **values)
            else:
                command.perform(key, actor, named, **values)
