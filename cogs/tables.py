"""/table: random tables."""

import discord
from discord import app_commands

from bot.cog import Cog, look, or_nothing, route, server_group
from bot.pacing import off_the_loop
from bot.sheet_files.limits import check_size
from bot.sheet_files.table_files import read_table_file
from bot.store.models import TableRow
from bot.store.repositories.roll_history import RollRecord, Visibility
from bot.ui.attachments import content_of
from bot.ui.autocomplete import Choices, offer
from bot.ui.cards import Card, Tone, address, button, paged
from bot.ui.forms import Form, answers
from bot.ui.options import SheetText, Short
from bot.ui.sending import replace, reply
from bot.ui.text import bold, clip, plain
from cogs.roll.rolling import VISIBILITIES, WHO_SEES, check_audience, publish
from rules.core.errors import RuleError
from rules.core.names import fold, tidy_name
from rules.engine.actions import Input
from rules.engine.random_tables import RandomTable, TableRoller, read_table

HOW = "1-5 rain; 6 [[2d6]] wolves. Or with weights: 3x rain; [[Another table]]"
LONGEST_FORM = 4000


@or_nothing
async def table_names(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        return offer(typed, [each.name for each in await table.random_tables.listed()])


def _form(name: str, entries: str, hidden: bool) -> Form:
    boxes = [
        Input("name", "Name", answer=name, required=True, longest=50),
        Input("entries", "Entries, a line each", HOW, entries, required=True, longest=LONGEST_FORM),
    ]
    return Form("A random table", address("tabled", int(hidden)), boxes)


def _card(row: TableRow, may_change: bool, text: str = "") -> Card:
    die, *lines = RandomTable.model_validate_json(row.document).written.splitlines()
    visibility = Visibility.ME if row.hidden else Visibility.EVERYONE
    controls = [
        button("Roll in private" if row.hidden else "Roll", address("draw", row.id, visibility))
    ]
    controls += [button("Edit…", address("retable", row.id))] * may_change
    return Card(
        text,
        f"{plain(row.name)} ({die})",
        "\n".join(map(plain, lines)),
        footer="Hidden from others" * row.hidden,
        tone=Tone.SECRET if row.hidden else Tone.PLAIN,
        controls=controls,
        private=True,
        turn=address("table", row.id),
    )


class TableCommands(Cog):
    table = server_group("table", "Your own random tables")

    @table.command(description="Make a random table, or replace one of yours")
    @app_commands.describe(
        name="What to call it",
        entries=HOW,
        file="The entries as a text file, CSV or xlsx",
        hidden="Only you can read it or roll on it",
    )
    async def add(
        self,
        interaction: discord.Interaction,
        name: Short,
        entries: SheetText = "",
        file: discord.Attachment | None = None,
        hidden: bool | None = None,
    ) -> None:
        if entries and file:
            raise RuleError("Give either entries or a file.")
        if file:
            check_size(file.size)
            content = await content_of(file)
            await self._add(
                interaction, name, await off_the_loop(lambda: read_table_file(content)), hidden
            )
        elif entries:
            await self._add(interaction, name, read_table(entries), hidden)
        else:
            await self.bot.forms.open(interaction, _form(tidy_name(name), "", bool(hidden)))

    @route("tabled")
    async def add_from_form(self, interaction: discord.Interaction, hidden: str) -> None:
        given = answers(interaction)
        read = read_table(given.get("entries", ""))
        await self._add(interaction, given.get("name", ""), read, hidden == "1" or None)

    async def _add(
        self, interaction: discord.Interaction, name: str, read: RandomTable, hidden: bool | None
    ) -> None:
        """One that was hidden stays so, unless they say otherwise."""
        async with self.bot.change(interaction) as table:
            tables = table.random_tables
            earlier = await tables.own(name)
            hidden = bool(earlier and earlier.hidden) if hidden is None else hidden
            row = await tables.put(name, read, hidden)
            table.record("saved a random table", personal=True)
            known = {each.name_key for each in await tables.listed()}
        text = "Saved, in place of the one that had that name." if earlier else "Saved."
        if missing := [each for each in read.calls() if fold(each) not in known]:
            text += (
                f" It calls tables that are yet to be made: {plain(clip(', '.join(missing), 300))}."
            )
        await replace(interaction, _card(row, True, text))

    @route("retable")
    async def open_form(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.look(interaction) as table:
            row = table.random_tables.to_change(await table.random_tables.with_id(key))
        if len(written := RandomTable.model_validate_json(row.document).written) > LONGEST_FORM:
            raise RuleError("That table is too long for a form. Send it to /table add as a file.")
        await self.bot.forms.open(interaction, _form(row.name, written, row.hidden))

    @table.command(description="Roll on a table")
    @app_commands.describe(name="Which", visibility=WHO_SEES)
    @app_commands.autocomplete(name=table_names)
    @app_commands.choices(visibility=VISIBILITIES)
    async def roll(
        self, interaction: discord.Interaction, name: Short, visibility: str | None = None
    ) -> None:
        async with self.bot.look(interaction) as table:
            row = await table.random_tables.named(name)
        usual = Visibility.ME if row.hidden else Visibility.EVERYONE
        await self.press_roll(interaction, row.id, visibility or usual)

    @route("draw")
    async def press_roll(self, interaction: discord.Interaction, key: str, visibility: str) -> None:
        async with self.bot.look(interaction) as table:
            row = await table.random_tables.with_id(key)
            reach = await table.random_tables.within_reach_of(row)
        check_audience(table, Visibility(visibility))

        def called(name: str) -> tuple[str, RandomTable]:
            if fold(name) not in reach:
                raise RuleError(f"The entry calls “{name[:50]}”, and there is no such table.")
            return reach[fold(name)]

        roller = TableRoller(table.dice, called)
        result = roller.roll(row.name)
        # The name of a table that it calls may be a secret.
        steps = ", ".join(f"{each.dice} ({each.total})" for each in roller.steps)
        record = RollRecord(
            lines=[f"🎲 {bold(result)}", plain(clip(f"{row.name}: {steps}", 300))],
            brief=f"{bold(clip(result, 60))} · {plain(row.name)}",
            tallies=table.dice.merged(),
        )
        again = button("Roll again", address("draw", key, visibility))
        await publish(self.bot, interaction, table, record, Visibility(visibility), [again])

    @table.command(description="Read a table")
    @app_commands.describe(name="Which")
    @app_commands.autocomplete(name=table_names)
    async def show(self, interaction: discord.Interaction, name: Short) -> None:
        async with self.bot.look(interaction) as table:
            row = await table.random_tables.named(name)
        await self.turn_table(interaction, row.id, "0")

    @route("table")
    async def turn_table(self, interaction: discord.Interaction, key: str, page: str) -> None:
        async with self.bot.look(interaction) as table:
            row = await table.random_tables.with_id(key)
            card = _card(row, table.random_tables.may_change(row))
        card.page = int(page)
        await replace(interaction, card)

    @table.command(description="Delete one of your tables")
    @app_commands.describe(name="Which")
    @app_commands.autocomplete(name=table_names)
    async def delete(self, interaction: discord.Interaction, name: Short) -> None:
        async with self.bot.change(interaction) as table:
            tables, manages = table.random_tables, interaction.permissions.manage_guild
            tables.delete(row := tables.to_change(await tables.named(name), manages))
            table.record("deleted a random table", personal=True)
        text = f"{bold(row.name)} is deleted. `/undo` brings it back."
        await reply(interaction, Card(text, private=True))

    @table.command(name="list", description="List the tables that you can roll on")
    async def list_all(self, interaction: discord.Interaction) -> None:
        await self.turn_page(interaction, "0")

    @route("tables")
    async def turn_page(self, interaction: discord.Interaction, page: str) -> None:
        async with self.bot.look(interaction) as table:
            rows = await table.random_tables.listed()
        lines = [f"{plain(each.name)}{' · hidden' * each.hidden}" for each in rows]
        lines = lines or ["None yet. Try `/table add`."]
        await replace(interaction, paged("Tables", lines, int(page), "tables"))
