"""The /combat subcommands, and the buttons that do the same."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cog import Cog, route, server_group
from bot.store.tracked import COMBAT, Tracked
from bot.ui.cards import Card
from bot.ui.options import Passage, Phrase, SheetText, Short
from bot.ui.sending import replace, reply
from bot.ui.text import plain
from cogs.combat import autocomplete
from cogs.combat.adding import add_foes, open_combat
from cogs.combat.cards import draw_tracker, gm_view, move_card, tracker
from cogs.combat.moves import CombatCommand
from cogs.countdown.commands import countdown_names, named_or_new
from cogs.gm import as_the_gm, reply_with_all
from cogs.loot.cards import offer_to_drop
from cogs.shared.autocomplete import GAME_CHOICES, character_names
from cogs.shared.encounter import intent_of
from cogs.shared.games import game_here
from cogs.wording import lines_for
from rules.core.errors import RuleError
from rules.core.names import fold, one_line, tidy_name
from rules.engine.actors import PARTY, Actor, Combatant
from rules.engine.encounter import timers
from rules.engine.encounter.events import Joined
from rules.engine.encounter.tokens import map_of
from rules.engine.encounter.turns import ATTACK, DAMAGE, END_TURN, HEAL, LEAVE, SQUARE
from rules.engine.encounter.walking import GO
from rules.engine.grid.squares import square_named

WHO = "Who acts (default: yours, or whoever's turn it is)"
WHOM = "Whom; several with commas between"


class CombatCommands(Cog):
    combat = server_group("combat", "Turn-by-turn fighting")

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.drawers[COMBAT] = draw_tracker

    @combat.command(description="Open a combat in this channel, with you as the GM")
    @app_commands.describe(
        game="Which game (default: the game session's, or the server's)",
        initiative="For any other game: such as 1d20 + @DEX (default: $initiative, or 1d20)",
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def start(
        self, interaction: discord.Interaction, game: str | None = None, initiative: Short = ""
    ) -> None:
        seated: list[Card] = []
        async with as_the_gm(self.bot, interaction, "start a combat", seated) as table:
            loaded = await open_combat(table, game or await game_here(table), initiative)
            table.record("started a combat", public=True)
        await self.bot.trackers.post(interaction, Tracked.of(loaded.row))
        await reply_with_all(interaction, seated)

    @combat.command(description="Bring your character into the combat")
    @app_commands.describe(
        character="Who (default: your active one)", side="Their side (default: party)"
    )
    @app_commands.autocomplete(character=character_names, side=autocomplete.sides)
    async def join(
        self, interaction: discord.Interaction, character: Short | None = None, side: Short = PARTY
    ) -> None:
        async with CombatCommand.move(self.bot, interaction, "joined") as command:
            await command.join(character, side)

    @route("enlist")
    async def press_join(self, interaction: discord.Interaction, encounter: str) -> None:
        async with CombatCommand.move(self.bot, interaction, "joined", encounter) as command:
            await command.join(None)

    @combat.command(
        description="GM: add a character of yours, a creature, or foes made up on the spot"
    )
    @app_commands.describe(
        name="Who or what; the table sees this name unless they are hidden",
        sheet="Fields for a made-up foe, such as HEALTH 14, DEFENSE 10, attack dice 4",
        count="How many (default: 1)",
        hidden="The table does not know of them until they act on it, or you reveal them",
        side="Their side: party for an ally (default: foes, or party for a player's character)",
        together="Several share one place in the order, and attack with one press (default: yes)",
    )
    @app_commands.autocomplete(name=autocomplete.foes, side=autocomplete.sides)
    async def add(
        self,
        interaction: discord.Interaction,
        name: Short,
        sheet: SheetText = "",
        count: Range[int, 1, 20] = 1,
        hidden: bool = False,
        side: Short = "",
        together: bool = True,
    ) -> None:
        async with CombatCommand.move(self.bot, interaction, "added a combatant") as command:
            command.table.need_gm("add a combatant")
            state = Combatant(label=tidy_name(name), side=side and tidy_name(side), hidden=hidden)
            command.remarks = await add_foes(command, state, sheet, count, together)
            # The options hold the foe's figures.
            joined = (each.who for each in command.context.events if isinstance(each, Joined))
            command.answers_privately, command.is_secret = True, all(e.hidden for e in joined)
            if command.is_secret and not hidden:
                command.remarks.append("The fog hides them until they are placed in sight.")

    @combat.command(description="GM: settle the order and start the first turn")
    async def begin(self, interaction: discord.Interaction) -> None:
        await self.press_begin(interaction, None)

    @route("engage")
    async def press_begin(self, interaction: discord.Interaction, encounter: str | None) -> None:
        async with CombatCommand.move(
            self.bot, interaction, "began the first turn", encounter
        ) as command:
            command.table.need_gm("begin the combat")
            command.encounter.begin(command.context)

    @combat.command(description="Attack. The last weapon and target are remembered")
    @app_commands.describe(
        target="Whom; for a blast, several with commas, or a square (default: your last target)",
        weapon="With what (default: your last weapon)",
        mods="Numbers and situations with commas between, such as +1, cover",
        luck="Luck dice to spend",
        character=WHO,
        preview="Show you the dice and the chance, and roll nothing",
    )
    @app_commands.autocomplete(
        target=autocomplete.targets,
        weapon=autocomplete.weapons,
        mods=autocomplete.attack_mods,
        character=autocomplete.combatants,
    )
    async def attack(
        self,
        interaction: discord.Interaction,
        target: Passage | None = None,
        weapon: Short = "",
        mods: Phrase = "",
        luck: Range[int, 0, 50] = 0,
        character: Short | None = None,
        preview: bool = False,
    ) -> None:
        values = {"weapon": weapon, "mods": mods, "luck": str(luck or "")}
        if not preview:
            async with CombatCommand.move(self.bot, interaction, "attacked") as command:
                named, values[SQUARE] = _aimed_at(command, target)
                command.perform(ATTACK, command.attacker(character, named), named, **values)
            return
        async with self.bot.look(interaction) as table:
            command = await CombatCommand.load(table)
        named, values[SQUARE] = _aimed_at(command, target)
        intent = intent_of(ATTACK, command.mine(character), named, values)
        command.context.is_planning = True
        lines = lines_for(command.viewer, command.encounter.preview(command.context, intent))
        text = "\n".join(lines) or "Another roll comes first, so there is no telling."
        await reply(interaction, Card(plain(text), private=True))

    @combat.command(description="Move on the map. The way is found for you")
    @app_commands.describe(to="A square such as F7, or someone to go up to", character=WHO)
    @app_commands.autocomplete(to=autocomplete.destinations, character=autocomplete.combatants)
    async def move(
        self, interaction: discord.Interaction, to: Short, character: Short | None = None
    ) -> None:
        async with CombatCommand.move(self.bot, interaction, "moved") as command:
            map_of(command.context)
            # Discord sometimes sends the whole label that was offered.
            square = to.partition(":")[0]
            command.perform(GO, command.mine(character), to=square if square_named(square) else to)

    @combat.command(description="Do something other than attack")
    @app_commands.describe(
        action="What; the list says what each needs",
        target="To whom",
        value="With what, or how much",
        character=WHO,
        rounds="For a note or a condition: how long it lasts",
    )
    @app_commands.autocomplete(
        action=autocomplete.other_actions,
        value=autocomplete.values,
        target=autocomplete.targets,
        character=autocomplete.combatants,
    )
    async def do(
        self,
        interaction: discord.Interaction,
        action: Short,
        target: Passage | None = None,
        value: Short = "",
        character: Short | None = None,
        rounds: Range[int, 1, 999] | None = None,
    ) -> None:
        async with CombatCommand.move(self.bot, interaction, "acted") as command:
            chosen, named = command.action_named(action, command.someone()), command.several(target)
            if chosen.gm_only:
                command.table.need_gm(f"use {chosen.id}")
            key = chosen.inputs[0].key if chosen.inputs else "value"
            values = {key: one_line(value, "A value", 100), "rounds": str(rounds or "")}
            if chosen.is_for_each and named:
                command.perform_on_each(chosen, named, **values)
            else:
                is_theirs = chosen.gm_only and named and not character
                actor = named[0] if is_theirs else command.mine(character)
                command.perform(chosen.id, actor, named, **values)

    @combat.command(description="GM: tick a countdown each round, with damage when it runs out")
    @app_commands.describe(
        name="A countdown of this channel, or a name for a new one",
        dice="For a new one: how many d6 it starts with (default: 5)",
        damage="What it does when it runs out, such as 3d6 heat",
        target="Whom it strikes, with commas between (default: everyone)",
    )
    @app_commands.autocomplete(name=countdown_names, target=autocomplete.targets)
    async def countdown(
        self,
        interaction: discord.Interaction,
        name: Short,
        dice: Range[int, 1, 1000] | None = None,
        damage: Short = "",
        target: Passage | None = None,
    ) -> None:
        async with CombatCommand.move(self.bot, interaction, "set a countdown") as command:
            command.table.need_gm("tie a countdown to the rounds")
            row, named = await named_or_new(command.table, name, dice), command.several(target)
            harm = one_line(damage, "The damage", 50)
            timers.tie(command.context, row.id, row.name, row.hidden, harm, named)
            command.is_secret = row.hidden
            command.answers_privately = row.hidden or any(each.state.hidden for each in named)

    @combat.command(name="next", description="End the current turn")
    async def next_turn(self, interaction: discord.Interaction) -> None:
        await self.press_next(interaction, None, None)

    @route("turn")
    async def press_next(
        self, interaction: discord.Interaction, encounter: str | None, moves: str | None
    ) -> None:
        async with CombatCommand.move(self.bot, interaction, "ended a turn", encounter) as command:
            command.perform(END_TURN, command.current(moves))

    @route("decide")
    async def decide(
        self, interaction: discord.Interaction, key: str, choice_id: str, option: str
    ) -> None:
        async with CombatCommand.move(self.bot, interaction, "made a choice", key) as command:
            command.choose(choice_id, option)

    @combat.command(description="Hurt combatants by a number")
    @app_commands.describe(target=WHOM, amount="How much", kind="The kind of wound or damage")
    @app_commands.autocomplete(target=autocomplete.targets)
    async def damage(
        self,
        interaction: discord.Interaction,
        target: Passage,
        amount: Range[int, 1, 9999],
        kind: Short = "",
    ) -> None:
        async with CombatCommand.move(self.bot, interaction, "dealt damage") as command:
            _to_each(command, DAMAGE, target, amount=str(amount), kind=kind)

    @combat.command(description="Heal combatants by a number")
    @app_commands.describe(target=WHOM, amount="How much")
    @app_commands.autocomplete(target=autocomplete.targets)
    async def heal(
        self, interaction: discord.Interaction, target: Passage, amount: Range[int, 1, 9999]
    ) -> None:
        async with CombatCommand.move(self.bot, interaction, "healed someone") as command:
            _to_each(command, HEAL, target, amount=str(amount))

    @combat.command(description="Take a combatant out of the combat")
    @app_commands.describe(character="Whom")
    @app_commands.autocomplete(character=autocomplete.combatants)
    async def remove(self, interaction: discord.Interaction, character: Short) -> None:
        async with CombatCommand.move(self.bot, interaction, "removed someone") as command:
            command.perform(LEAVE, command.mine(character))

    @combat.command(description="Show the tracker, and whose turn it is, again")
    async def status(self, interaction: discord.Interaction) -> None:
        async with self.bot.look(interaction) as table:
            loaded = await table.combats.current()
        await self.bot.trackers.post(interaction, Tracked.of(loaded.row))
        if loaded.encounter.begun:
            await reply(interaction, move_card(loaded, interaction.user.id, is_new_wait=False))

    @route("figures")
    async def show_gm_view(
        self, interaction: discord.Interaction, encounter: str, page: str = "0"
    ) -> None:
        async with self.bot.look(interaction) as table:
            table.need_gm("see the foes' figures")
            card = await gm_view(table, await table.combats.current(encounter), int(page))
        await replace(interaction, card)

    @route("roster")
    async def turn_page(self, interaction: discord.Interaction, encounter: str, page: str) -> None:
        async with self.bot.look(interaction) as table:
            card = tracker(await table.combats.current(encounter), page=int(page))
        card.private = True
        await replace(interaction, card)

    @combat.command(description="GM: end the combat")
    async def end(self, interaction: discord.Interaction) -> None:
        await self.press_end(interaction, None)

    @route("finish")
    async def press_end(self, interaction: discord.Interaction, encounter: str | None) -> None:
        async with CombatCommand.move(
            self.bot, interaction, "called the end", encounter
        ) as command:
            command.table.need_gm("end the combat")
            if encounter and not command.encounter.is_decided(command.context):
                raise RuleError("The fight has gone on since then. /combat end still ends it.")
            command.encounter.end(command.context)
            plan_id = command.encounter.loot_from
        if plan_id:
            await reply(interaction, offer_to_drop(plan_id))


def _aimed_at(command: CombatCommand, target: str | None) -> tuple[list[Actor[Any]], str]:
    """The targets, or else a square. Here a name comes first."""
    is_a_square = target and command.context.map and square_named(target)
    if target and is_a_square and all(fold(e.name) != fold(target) for e in command.known()):
        return [], target
    return command.several(target), ""


def _to_each(command: CombatCommand, action: str, names: str, **values: str) -> None:
    named = [command.mine(each.name) for each in command.several(names)] or [command.mine(None)]
    command.perform_on_each(command.actions(named[0])[action], named, **values)
