"""The /combat subcommands and buttons."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cog import Cog, route, server_group
from bot.pacing import paced
from bot.store.tracked import ENCOUNTER, Tracked
from bot.ui.options import Passage, Phrase, SheetText, Short
from bot.ui.readings import reading_lines
from bot.ui.sending import replace, reply
from cogs.combat import autocomplete
from cogs.combat.cards import draw_tracker, encounter_tracker, move_card
from cogs.combat.moves import EncounterCommand, make_move
from cogs.gm import take_seat
from cogs.shared.autocomplete import GAME_CHOICES, character_names
from rules.core.errors import RuleError
from rules.core.names import find, one_line, tidy_name
from rules.engine.encounter import Attack, Move
from rules.engine.sheet import Reading
from rules.registry import GAMES

WHO = "Who acts (default: yours, or whoever's turn it is)"


class CombatCommands(Cog):
    combat = server_group("combat", "Turn-by-turn fighting")

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.drawers[ENCOUNTER] = draw_tracker

    @combat.command(description="Open a combat in this channel, with you as the GM")
    @app_commands.describe(game="Which game (default: the game session's, or the server's)")
    @app_commands.choices(game=GAME_CHOICES)
    async def start(self, interaction: discord.Interaction, game: str | None = None) -> None:
        async with self.bot.change(interaction) as table:
            seated = None if table.gm_id else await take_seat(table, interaction)
            table.need_gm("start a combat")
            if not game and (session := await table.sessions.open_one()):
                game = (await table.sessions.party(session)).game
            loaded = await table.encounters.start(game or table.settings.default_game)
            table.record("started a combat", public=True)
        await self.bot.trackers.post(interaction, Tracked.of(loaded.row))
        if seated:
            await reply(interaction, seated)

    @combat.command(description="Bring your character into the combat")
    @app_commands.describe(character="Who (default: your active one)")
    @app_commands.autocomplete(character=character_names)
    async def join(self, interaction: discord.Interaction, character: Short | None = None) -> None:
        async with make_move(self.bot, interaction, "joined") as command:
            await command.join(character)

    @route("enlist")
    async def press_join(self, interaction: discord.Interaction, encounter: str) -> None:
        async with make_move(self.bot, interaction, "joined", encounter) as command:
            await command.join(None)

    @combat.command(
        description="GM: add a character of yours, a creature, or foes made up on the spot"
    )
    @app_commands.describe(
        name="Who or what; the table sees this name",
        sheet="Fields for a made-up foe, such as HEALTH 14, DEFENSE 10, attack dice 4",
        count="How many (default: 1)",
    )
    @app_commands.autocomplete(name=autocomplete.foes)
    async def add(
        self,
        interaction: discord.Interaction,
        name: Short,
        sheet: SheetText = "",
        count: Range[int, 1, 20] = 1,
    ) -> None:
        async with self.bot.change(interaction) as table:
            table.need_gm("add a combatant")
            loaded = await table.encounters.current()
            reading = await _add(EncounterCommand(table, loaded), tidy_name(name), sheet, count)
            table.record("added a combatant", public=True)
        # The command's options would show the foe's figures to anyone who sees its answer.
        card = encounter_tracker(loaded, exact=True)
        card.text = "\n".join(reading_lines(reading, name))
        await reply(interaction, card)

    @combat.command(description="GM: settle the order and start the first turn")
    async def begin(self, interaction: discord.Interaction) -> None:
        await self.press_begin(interaction, None)

    @route("engage")
    async def press_begin(self, interaction: discord.Interaction, encounter: str | None) -> None:
        async with make_move(self.bot, interaction, "began the first turn", encounter) as command:
            command.table.need_gm("begin the combat")
            command.loaded.encounter.begin(command.loaded.context)

    @combat.command(description="Attack. The last weapon and target are remembered")
    @app_commands.describe(
        target="Whom; for a blast, several with commas between (default: your last target)",
        weapon="With what (default: your last weapon)",
        mods="Numbers and situations with commas between, such as +1, cover",
        luck="Luck dice to spend",
        character=WHO,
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
    ) -> None:
        async with make_move(self.bot, interaction, "attacked") as command:
            command.check_ready()
            command.attack(command.mine(character), target, Attack(weapon, mods, luck))

    @route("strike")
    async def attack_again(
        self, interaction: discord.Interaction, encounter: str, moves: str
    ) -> None:
        async with make_move(self.bot, interaction, "attacked", encounter) as command:
            command.check_ready(moves)
            if not command.may_play(command.loaded.encounter.current):
                raise RuleError("It is not your turn.")
            command.attack(command.mine(None), None, Attack())

    @combat.command(description="Do something other than attack")
    @app_commands.describe(
        action="What; the list says what each needs",
        target="To whom",
        value="With what, or how much",
        character=WHO,
    )
    @app_commands.autocomplete(
        action=autocomplete.other_actions,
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
    ) -> None:
        async with make_move(self.bot, interaction, "acted") as command:
            encounter = command.loaded.encounter
            name = find(action.partition(":")[0], encounter.other_actions(), "action")
            chosen, named = (
                encounter.other_actions()[name],
                command.several(target) if target else [],
            )
            aimed_at, others = next(iter(named), None), named[1:]
            if others and not chosen.several:
                raise RuleError("That takes one target.")
            if chosen.gm_only:
                command.table.need_gm(f"use {name}")
            else:
                command.check_ready()
            actor = (
                aimed_at
                if chosen.gm_only and aimed_at and not character
                else command.mine(character)
            )
            value = one_line(value, "A value", 100)
            chosen.run(Move(command.loaded.context, actor, aimed_at, value, others))

    @combat.command(name="next", description="End the current turn")
    async def next_turn(self, interaction: discord.Interaction) -> None:
        await self.press_next(interaction, None, None)

    @route("turn")
    async def press_next(
        self, interaction: discord.Interaction, encounter: str | None, moves: str | None
    ) -> None:
        async with make_move(self.bot, interaction, "ended a turn", encounter) as command:
            command.check_ready(moves)
            command.end_turn()

    @route("decide")
    async def decide(
        self, interaction: discord.Interaction, key: str, choice_id: str, option: str
    ) -> None:
        async with make_move(self.bot, interaction, "made a choice", key) as command:
            encounter, choice = command.loaded.encounter, command.loaded.encounter.choice
            if choice is None or choice.id != choice_id:
                raise RuleError("The combat has moved on since that question.")
            if not command.may_play(choice.actor):
                raise RuleError("That is not yours to answer.")
            encounter.choice = None
            encounter.choose(command.loaded.context, choice, choice.options[int(option)])

    @combat.command(description="Hurt a combatant by a number")
    @app_commands.describe(target="Whom", amount="How much", kind="The kind of wound or damage")
    @app_commands.autocomplete(target=autocomplete.combatants)
    async def damage(
        self,
        interaction: discord.Interaction,
        target: Short,
        amount: Range[int, 1, 9999],
        kind: Short = "",
    ) -> None:
        async with make_move(self.bot, interaction, "dealt damage") as command:
            command.loaded.encounter.hurt(
                command.loaded.context, command.mine(target), amount, kind
            )

    @combat.command(description="Heal a combatant by a number")
    @app_commands.describe(target="Whom", amount="How much")
    @app_commands.autocomplete(target=autocomplete.combatants)
    async def heal(
        self, interaction: discord.Interaction, target: Short, amount: Range[int, 1, 9999]
    ) -> None:
        async with make_move(self.bot, interaction, "healed someone") as command:
            command.loaded.encounter.heal(command.loaded.context, command.mine(target), amount)

    @combat.command(description="Take a combatant out of the combat")
    @app_commands.describe(character="Whom")
    @app_commands.autocomplete(character=autocomplete.combatants)
    async def remove(self, interaction: discord.Interaction, character: Short) -> None:
        async with make_move(self.bot, interaction, "removed someone") as command:
            command.loaded.encounter.leave(command.loaded.context, command.mine(character))

    @combat.command(description="Show the tracker, and whose turn it is, again")
    async def status(self, interaction: discord.Interaction) -> None:
        async with self.bot.look(interaction) as table:
            loaded = await table.encounters.current()
        await self.bot.trackers.post(interaction, Tracked.of(loaded.row))
        if loaded.encounter.begun:
            await reply(interaction, move_card(loaded, interaction.user.id, turn_changed=False))

    @route("figures")
    async def gm_view(
        self, interaction: discord.Interaction, encounter: str, page: str = "0"
    ) -> None:
        async with self.bot.look(interaction) as table:
            table.need_gm("see the foes' figures")
            loaded = await table.encounters.current(encounter)
        await replace(interaction, encounter_tracker(loaded, exact=True, page=int(page)))

    @route("roster")
    async def turn_page(self, interaction: discord.Interaction, encounter: str, page: str) -> None:
        async with self.bot.look(interaction) as table:
            card = encounter_tracker(await table.encounters.current(encounter), page=int(page))
        card.private = True
        await replace(interaction, card)

    @combat.command(description="GM: end the combat")
    async def end(self, interaction: discord.Interaction) -> None:
        async with make_move(self.bot, interaction, "called the end") as command:
            command.table.need_gm("end the combat")
            command.loaded.context.say("The combat is over.")
            command.loaded.encounter.finish(command.loaded.context)
            command.loaded.encounter.ended = True


async def _add(command: EncounterCommand, name: str, fields: str, count: int) -> Reading:
    table, loaded = command.table, command.loaded
    named = [each for each in await table.characters.named(name) if each.game == loaded.row.game]
    character = named[0] if named and await table.characters.may_change(named[0]) else None
    if character and count == 1 and not fields:
        await table.encounters.enlist(loaded, character, gm_run=character.owner_id == table.gm_id)
        return Reading()
    # Several of one character, or one with changes, are copies that leave the sheet alone.
    pattern = table.characters.sheet(character) if character else loaded.encounter.spawn(name)
    sheet = pattern.model_copy(deep=True) if pattern else GAMES[loaded.row.game].sheet()
    reading = sheet.read(fields)
    async for _ in paced(range(count)):
        table.encounters.invite(loaded, name, sheet.model_copy(deep=True))
    return reading
