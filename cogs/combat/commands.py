"""The /combat subcommands and buttons."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cog import Cog, route, server_group
from bot.pacing import paced
from bot.store.tracked import BATTLE, Tracked
from bot.ui.options import Passage, Phrase, SheetText, Short
from bot.ui.readings import reading_lines
from bot.ui.sending import replace, reply
from cogs.combat import autocomplete
from cogs.combat.cards import battle_tracker, draw_tracker, move_card
from cogs.combat.moves import Hands, make_move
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
        self.bot.drawers[BATTLE] = draw_tracker

    @combat.command(description="Open a combat in this channel, with you as the GM")
    @app_commands.describe(game="Which game (default: the game session's, or the server's)")
    @app_commands.choices(game=GAME_CHOICES)
    async def start(self, interaction: discord.Interaction, game: str | None = None) -> None:
        async with self.bot.change(interaction) as table:
            seated = None if table.gm_id else await take_seat(table, interaction)
            table.need_gm("start a combat")
            if not game and (session := await table.sessions.open_one()):
                game = (await table.sessions.party(session)).game
            fray = await table.battles.start(game or table.settings.default_game)
            table.record("started a combat", public=True)
        await self.bot.trackers.post(interaction, Tracked.of(fray.row))
        if seated:
            await reply(interaction, seated)

    @combat.command(description="Bring your character into the combat")
    @app_commands.describe(character="Who (default: your active one)")
    @app_commands.autocomplete(character=character_names)
    async def join(self, interaction: discord.Interaction, character: Short | None = None) -> None:
        async with make_move(self.bot, interaction, "joined") as hands:
            await hands.join(character)

    @route("enlist")
    async def press_join(self, interaction: discord.Interaction, battle: str) -> None:
        async with make_move(self.bot, interaction, "joined", battle) as hands:
            await hands.join(None)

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
            fray = await table.battles.current()
            reading = await _add(Hands(table, fray), tidy_name(name), sheet, count)
            table.record("added a combatant", public=True)
        # The command's options would show the foe's figures to anyone who sees its answer.
        card = battle_tracker(fray, exact=True)
        card.text = "\n".join(reading_lines(reading, name))
        await reply(interaction, card)

    @combat.command(description="GM: settle the order and start the first turn")
    async def begin(self, interaction: discord.Interaction) -> None:
        await self.press_begin(interaction, None)

    @route("engage")
    async def press_begin(self, interaction: discord.Interaction, battle: str | None) -> None:
        async with make_move(self.bot, interaction, "began the first turn", battle) as hands:
            hands.table.need_gm("begin the combat")
            hands.fray.battle.begin(hands.fray.arena)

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
        async with make_move(self.bot, interaction, "attacked") as hands:
            hands.check_ready()
            hands.attack(hands.mine(character), target, Attack(weapon, mods, luck))

    @route("strike")
    async def attack_again(self, interaction: discord.Interaction, battle: str, moves: str) -> None:
        async with make_move(self.bot, interaction, "attacked", battle) as hands:
            hands.check_ready(moves)
            if not hands.may_play(hands.fray.battle.current):
                raise RuleError("It is not your turn.")
            hands.attack(hands.mine(None), None, Attack())

    @combat.command(description="Do something other than attack")
    @app_commands.describe(
        action="What; the list says what each needs",
        target="To whom",
        value="With what, or how much",
        character=WHO,
    )
    @app_commands.autocomplete(
        action=autocomplete.deeds, target=autocomplete.targets, character=autocomplete.combatants
    )
    async def do(
        self,
        interaction: discord.Interaction,
        action: Short,
        target: Passage | None = None,
        value: Short = "",
        character: Short | None = None,
    ) -> None:
        async with make_move(self.bot, interaction, "acted") as hands:
            battle = hands.fray.battle
            name = find(action.partition(":")[0], battle.deeds(), "action")
            deed, named = battle.deeds()[name], hands.several(target) if target else []
            aimed_at, others = next(iter(named), None), named[1:]
            if others and not deed.several:
                raise RuleError("That takes one target.")
            if deed.gm_only:
                hands.table.need_gm(f"use {name}")
            else:
                hands.check_ready()
            actor = (
                aimed_at if deed.gm_only and aimed_at and not character else hands.mine(character)
            )
            value = one_line(value, "A value", 100)
            deed.run(Move(hands.fray.arena, actor, aimed_at, value, others))

    @combat.command(name="next", description="End the current turn")
    async def next_turn(self, interaction: discord.Interaction) -> None:
        await self.press_next(interaction, None, None)

    @route("turn")
    async def press_next(
        self, interaction: discord.Interaction, battle: str | None, moves: str | None
    ) -> None:
        async with make_move(self.bot, interaction, "ended a turn", battle) as hands:
            hands.check_ready(moves)
            hands.end_turn()

    @route("decide")
    async def decide(
        self, interaction: discord.Interaction, key: str, choice_id: str, option: str
    ) -> None:
        async with make_move(self.bot, interaction, "made a choice", key) as hands:
            battle, choice = hands.fray.battle, hands.fray.battle.choice
            if choice is None or choice.id != choice_id:
                raise RuleError("The combat has moved on since that question.")
            if not hands.may_play(choice.actor):
                raise RuleError("That is not yours to answer.")
            battle.choice = None
            battle.choose(hands.fray.arena, choice, choice.options[int(option)])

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
        async with make_move(self.bot, interaction, "dealt damage") as hands:
            hands.fray.battle.hurt(hands.fray.arena, hands.mine(target), amount, kind)

    @combat.command(description="Heal a combatant by a number")
    @app_commands.describe(target="Whom", amount="How much")
    @app_commands.autocomplete(target=autocomplete.combatants)
    async def heal(
        self, interaction: discord.Interaction, target: Short, amount: Range[int, 1, 9999]
    ) -> None:
        async with make_move(self.bot, interaction, "healed someone") as hands:
            hands.fray.battle.heal(hands.fray.arena, hands.mine(target), amount)

    @combat.command(description="Take a combatant out of the combat")
    @app_commands.describe(character="Whom")
    @app_commands.autocomplete(character=autocomplete.combatants)
    async def remove(self, interaction: discord.Interaction, character: Short) -> None:
        async with make_move(self.bot, interaction, "removed someone") as hands:
            hands.fray.battle.leave(hands.fray.arena, hands.mine(character))

    @combat.command(description="Show the tracker, and whose turn it is, again")
    async def status(self, interaction: discord.Interaction) -> None:
        async with self.bot.look(interaction) as table:
            fray = await table.battles.current()
        await self.bot.trackers.post(interaction, Tracked.of(fray.row))
        if fray.battle.begun:
            await reply(interaction, move_card(fray, interaction.user.id, turn_changed=False))

    @route("figures")
    async def gm_view(self, interaction: discord.Interaction, battle: str, page: str = "0") -> None:
        async with self.bot.look(interaction) as table:
            table.need_gm("see the foes' figures")
            fray = await table.battles.current(battle)
        await replace(interaction, battle_tracker(fray, exact=True, page=int(page)))

    @route("roster")
    async def turn_page(self, interaction: discord.Interaction, battle: str, page: str) -> None:
        async with self.bot.look(interaction) as table:
            card = battle_tracker(await table.battles.current(battle), page=int(page))
        card.private = True
        await replace(interaction, card)

    @combat.command(description="GM: end the combat")
    async def end(self, interaction: discord.Interaction) -> None:
        async with make_move(self.bot, interaction, "called the end") as hands:
            hands.table.need_gm("end the combat")
            hands.fray.arena.say("The combat is over.")
            hands.fray.battle.finish(hands.fray.arena)
            hands.fray.battle.ended = True


async def _add(hands: Hands, name: str, fields: str, count: int) -> Reading:
    table, fray = hands.table, hands.fray
    named = [each for each in await table.characters.named(name) if each.game == fray.row.game]
    character = named[0] if named and await table.characters.may_change(named[0]) else None
    if character and count == 1 and not fields:
        await table.battles.enlist(fray, character, gm_run=character.owner_id == table.gm_id)
        return Reading()
    # Several of one character, or one with changes, are copies that leave the sheet alone.
    pattern = table.characters.sheet(character) if character else fray.battle.spawn(name)
    sheet = pattern.model_copy(deep=True) if pattern else GAMES[fray.row.game].sheet()
    reading = sheet.read(fields)
    async for _ in paced(range(count)):
        table.battles.invite(fray, name, sheet.model_copy(deep=True))
    return reading
