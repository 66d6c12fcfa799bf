"""Preparing an encounter. What is typed is tried at once, so that a slip is found before play."""

from collections.abc import Mapping

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cog import Cog, look, or_nothing, route, server_group
from bot.store.models import PlanRow
from bot.store.tracked import Tracked
from bot.store.unit_of_work import UnitOfWork
from bot.ui.autocomplete import Choices, offer
from bot.ui.cards import Card, paged
from bot.ui.forms import answers, chosen
from bot.ui.options import Phrase, SheetText, Short
from bot.ui.readings import reading_lines
from bot.ui.sending import replace, reply
from bot.ui.text import bold, plain
from cogs.combat.adding import combat_of
from cogs.encounter import starting
from cogs.encounter.cards import COUNTDOWN, FOES, parts_of, plan_card, plan_form
from cogs.gm import as_the_gm, reply_with_all
from cogs.map.commands import saved_maps
from cogs.shared.autocomplete import GAME_CHOICES
from cogs.shared.games import game_here
from rules.core.errors import RuleError
from rules.core.names import one_line, tidy_name
from rules.engine.encounter import timers
from rules.engine.encounter.plans import EncounterPlan, PlannedCountdown, PlannedFoes
from rules.engine.encounter.turns import MOST_COMBATANTS
from rules.engine.loot import new_goods
from rules.engine.sheet import number_from
from rules.registry import GAMES

# Its menu has room for 25 lines.
MOST_GROUPS = 15
WHICH = "Which encounter"


@or_nothing
async def plan_names(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        return offer(typed, [each.name for each in await table.plans.listed()])


@or_nothing
async def foe_names(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        game = table.plans.plan(await table.plans.named(interaction.namespace.name or "")).game
        listed = combat_of(game).foes(table.context.catalogue)
        return offer(typed, [*listed, *GAMES[game].stock_foes])


async def _check_squares(table: UnitOfWork, plan: EncounterPlan) -> None:
    squares = [each for each in (plan.entrance, *(foes.square for foes in plan.foes)) if each]
    if squares and not plan.map:
        raise RuleError("A square needs a map. Choose one of your saved maps first.")
    if plan.map:
        plan.map, terrain = await table.maps.saved_terrain(plan.map)
        for each in squares:
            terrain.square(each)


async def _add_foes(table: UnitOfWork, plan: EncounterPlan, foes: PlannedFoes) -> list[str]:
    plan.foes.append(foes)
    if len(plan.foes) > MOST_GROUPS or sum(e.count for e in plan.foes) > MOST_COMBATANTS:
        raise RuleError(f"An encounter holds {MOST_COMBATANTS} foes, of {MOST_GROUPS} sorts.")
    await _check_squares(table, plan)
    return reading_lines((await starting.sheet_for(table, plan.game, foes))[1], foes.name)


async def _set_place(table: UnitOfWork, plan: EncounterPlan, given: Mapping[str, str]) -> None:
    plan.map, plan.entrance, plan.loot = (
        one_line(given.get(each, ""), "That", 1000) for each in ("map", "entrance", "loot")
    )
    await _check_squares(table, plan)
    if plan.loot:
        new_goods(table.characters.blank(plan.game), plan.loot)


def _add_countdown(plan: EncounterPlan, given: Mapping[str, str]) -> None:
    name, damage = tidy_name(given.get("name", "")), one_line(given.get("damage", ""), "That", 50)
    if damage:
        timers.read_damage(damage)
    dice = _count(given.get("dice", "").lower().removesuffix("d6"), "The dice", 1000)
    others = [each for each in plan.countdowns if each.name.casefold() != name.casefold()]
    plan.countdowns = [*others, PlannedCountdown(name=name, dice=dice, damage=damage)]
    if len(plan.countdowns) > timers.MOST_TIMERS:
        raise RuleError(f"An encounter holds {timers.MOST_TIMERS} countdowns at most.")


def _count(text: str, what: str, most: int) -> int:
    if not (number := number_from(text.strip(), what, 0, most)):
        raise RuleError(f"{what} can be from 1 to {most:,}.")
    return number


async def _saved(table: UnitOfWork, row: PlanRow, remarks: list[str]) -> Card:
    table.record("prepared an encounter", personal=True)
    return await plan_card(table, row, remarks)


class EncounterCommands(Cog):
    encounter = server_group("encounter", "Fights that you prepare in private")

    @encounter.command(description="GM: prepare a fight, with its foes, map, countdowns and loot")
    @app_commands.describe(
        name="What to call it",
        map="One of your saved maps",
        entrance="The square at which the party comes in",
        loot="Such as 2 Medkits, $300",
        game="Which game (default: the game session's, or the server's)",
    )
    @app_commands.autocomplete(map=saved_maps)
    @app_commands.choices(game=GAME_CHOICES)
    async def new(
        self,
        interaction: discord.Interaction,
        name: Short,
        map: Short = "",
        entrance: Short = "",
        loot: Phrase = "",
        game: str | None = None,
    ) -> None:
        seated: list[Card] = []
        async with as_the_gm(self.bot, interaction, "prepare an encounter", seated) as table:
            row = await table.plans.start(name, game or await game_here(table))
            given = {"map": map, "entrance": entrance, "loot": loot}
            await _set_place(table, table.plans.plan(row), given)
            card = await _saved(table, row, [])
        await reply_with_all(interaction, [card, *seated])

    @encounter.command(description="Add foes to an encounter of yours")
    @app_commands.describe(
        name=WHICH,
        foe="A creature, a character of yours, or a name for one that you make up",
        count="How many (default: 1)",
        sheet="Fields or a pasted stat block, for one that you make up",
        square="Where on the map; several go round it",
        hidden="The table does not know of them at the start",
    )
    @app_commands.autocomplete(name=plan_names, foe=foe_names)
    async def add(
        self,
        interaction: discord.Interaction,
        name: Short,
        foe: Short,
        count: Range[int, 1, 20] = 1,
        sheet: SheetText = "",
        square: Short = "",
        hidden: bool = False,
    ) -> None:
        foes = PlannedFoes(
            name=tidy_name(foe), count=count, sheet=sheet, square=square, hidden=hidden
        )
        async with self.bot.change(interaction) as table:
            row = await table.plans.named(name)
            card = await _saved(table, row, await _add_foes(table, table.plans.plan(row), foes))
        await reply(interaction, card)

    @route("planning")
    async def open_form(self, interaction: discord.Interaction, key: str, part: str) -> None:
        async with self.bot.look(interaction) as table:
            plan = table.plans.plan(await table.plans.with_id(key))
        await self.bot.forms.open(interaction, plan_form(key, plan, part))

    @route("planned")
    async def take_form(self, interaction: discord.Interaction, key: str, part: str) -> None:
        given, remarks = answers(interaction), []
        async with self.bot.change(interaction) as table:
            plan = table.plans.plan(row := await table.plans.with_id(key))
            if part == FOES:
                foes = PlannedFoes(
                    name=tidy_name(given.get("name", "")),
                    count=_count(given.get("count", ""), "How many", 20),
                    sheet=given.get("sheet", "").strip(),
                    square=given.get("square", "").strip(),
                    hidden=given.get("hidden") == "yes",
                )
                remarks = await _add_foes(table, plan, foes)
            elif part == COUNTDOWN:
                _add_countdown(plan, given)
            else:
                await _set_place(table, plan, given)
            card = await _saved(table, row, remarks)
        await replace(interaction, card)

    @route("unplan")
    async def remove_part(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.change(interaction) as table:
            plan = table.plans.plan(row := await table.plans.with_id(key))
            if not (part := parts_of(plan).get(chosen(interaction))):
                raise RuleError("The encounter has changed since. /encounter show opens it.")
            plan.foes = [each for each in plan.foes if each is not part]
            plan.countdowns = [each for each in plan.countdowns if each is not part]
            card = await _saved(table, row, [])
        await replace(interaction, card)

    @encounter.command(description="Open an encounter of yours, to see its XP or change it")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=plan_names)
    async def show(self, interaction: discord.Interaction, name: Short) -> None:
        async with self.bot.look(interaction) as table:
            card = await plan_card(table, await table.plans.named(name))
        await reply(interaction, card)

    @encounter.command(description="GM: start an encounter here, with the party in it")
    @app_commands.describe(name=WHICH, begin="Start the first turn too (default: yes)")
    @app_commands.autocomplete(name=plan_names)
    async def start(
        self, interaction: discord.Interaction, name: Short, begin: bool = True
    ) -> None:
        async with self.bot.look(interaction) as table:
            row = await table.plans.named(name)
        await self.press_start(interaction, row.id, str(int(begin)))

    @route("launch")
    async def press_start(self, interaction: discord.Interaction, key: str, begins: str) -> None:
        seated: list[Card] = []
        self.bot.private_messages.note(interaction)
        async with as_the_gm(self.bot, interaction, "start a combat", seated) as table:
            command = await starting.start(table, await table.plans.with_id(key), begins == "1")
            await command.record("started an encounter")
        # The first answer is private, since a public one would show the encounter's name.
        await reply(interaction, Card("The encounter has started.", private=True))
        await self.bot.trackers.post(interaction, Tracked.of(command.loaded.row))
        await command.tell(self.bot, interaction)
        await reply_with_all(interaction, seated)

    @encounter.command(description="Delete an encounter of yours")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=plan_names)
    async def delete(self, interaction: discord.Interaction, name: Short) -> None:
        async with self.bot.change(interaction) as table:
            table.plans.delete(row := await table.plans.named(name))
            table.record("deleted an encounter", personal=True)
        text = f"{bold(row.name)} is deleted. `/undo` brings it back."
        await reply(interaction, Card(text, private=True))

    @encounter.command(name="list", description="List your encounters")
    async def list_all(self, interaction: discord.Interaction) -> None:
        await self.turn_page(interaction, "0")

    @route("plans")
    async def turn_page(self, interaction: discord.Interaction, page: str) -> None:
        async with self.bot.look(interaction) as table:
            lines = [plain(each.name) for each in await table.plans.listed()]
        lines = lines or ["None yet. Try `/encounter new`."]
        await replace(interaction, paged("Your encounters", lines, int(page), "plans"))
