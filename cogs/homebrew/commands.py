"""Making and changing entries. Each change is its author's own to undo."""

from collections.abc import Mapping

import discord
from discord import app_commands

from bot.cog import look, or_nothing, route
from bot.store.models import HomebrewRow
from bot.store.repositories.authored import entry_of
from bot.store.unit_of_work import UnitOfWork
from bot.ui.autocomplete import Choices, offer
from bot.ui.cards import Card, address, paged
from bot.ui.forms import answers
from bot.ui.options import SheetText, Short
from bot.ui.panels import Panel
from bot.ui.sending import replace
from bot.ui.text import bold, plain
from cogs.gm import as_the_gm, reply_with_all
from cogs.homebrew.cards import NAME, REST, entry_card, entry_form, left_out_lines
from cogs.homebrew.files import HomebrewFiles
from cogs.shared.autocomplete import GAME_CHOICES
from cogs.shared.games import game_here
from rules.core.errors import RuleError
from rules.core.names import find, tidy_name
from rules.engine.actions import Input
from rules.engine.homebrew.fields import is_blank
from rules.engine.homebrew.kinds import EFFECTS, Kind, Pasted, Recipe
from rules.homebrew import OwnEntry, check_entries, kind_in
from rules.registry import GAMES

TO_ADD = "add homebrew"
FIELDS = "Such as Damage: 3d6; Type: heat. For a creature, a pasted stat block will do"
EFFECT = Input("effect", "Effect", "+2 damage with blades, once a day", required=True, longest=300)


async def _game(table: UnitOfWork, interaction: discord.Interaction) -> str:
    game: str = interaction.namespace.game
    return game if game in GAMES else await game_here(table)


@or_nothing
async def kinds(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        return offer(typed, [each.id for each in GAMES[await _game(table, interaction)].homebrew])


@or_nothing
async def originals(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        kind = kind_in(await _game(table, interaction), interaction.namespace.kind or "")
        return offer(typed, kind.among(table.context.catalogue))


@or_nothing
async def own_entries(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        homebrew = table.homebrew
        return offer(typed, map(homebrew.label, await homebrew.listed()))


async def _recipe_like(table: UnitOfWork, game: str, kind: Kind, typed: str) -> Recipe:
    name = find(typed, kind.among(table.context.catalogue), kind.id)
    own = await table.homebrew.like(OwnEntry(game, kind.id, name, Recipe()))
    return entry_of(own).recipe if own else Recipe(based_on=name)


def _with_fields(entry: OwnEntry, fields: Mapping[str, str]) -> OwnEntry:
    kind = kind_in(entry.game, entry.kind)
    return entry._replace(recipe=kind.changed(GAMES[entry.game].book, entry.recipe, fields))


def _from_form(kind: Kind, interaction: discord.Interaction) -> Pasted:
    """A stat block that is pasted into the last box goes before the others."""
    given = {key: text for key, text in answers(interaction).items() if key != NAME}
    pasted = kind.read(given.pop(REST, ""))
    return pasted._replace(fields=given | pasted.fields)


async def _save(table: UnitOfWork, entry: OwnEntry, given: Pasted) -> Card:
    entry = _with_fields(entry, given.fields)
    check_entries([entry], table.context.catalogue)
    row = await table.homebrew.put(entry)
    table.record("changed a homebrew entry", personal=True)
    instead = " On this server it takes the place of the book's." * entry.replaces_the_books
    return entry_card(row, True, [f"Saved.{instead}", *left_out_lines(given.left_out)])


async def _check_is_new(table: UnitOfWork, entry: OwnEntry) -> None:
    if await table.homebrew.like(entry):
        raise RuleError(f"This server has a {entry.kind} of that name. See /homebrew edit.")


def _with_effect(row: HomebrewRow, phrase: str) -> Pasted:
    kind = kind_in(row.game, row.kind)
    held = kind.written(GAMES[row.game].book, entry_of(row).recipe)[EFFECTS]
    return Pasted({EFFECTS: phrase if is_blank(held) else f"{held}; {phrase}"})


async def _mine(table: UnitOfWork, key: str) -> HomebrewRow:
    return table.homebrew.to_change(await table.homebrew.with_id(key))


class HomebrewCommands(HomebrewFiles):
    # A group belongs to one cog, so this one inherits the subcommands that deal in files.
    homebrew = HomebrewFiles.homebrew

    @homebrew.command(description="GM: make an entry, from a form, a copy or typed fields")
    @app_commands.describe(
        kind="Such as weapon, armor, gear, exploit or creature",
        name="What to call it",
        copy="The entry to start from",
        fields=FIELDS,
        hidden="Keep it out of players' lists and shops until one has it",
        game="Which game (default: the game session's, or the server's)",
    )
    @app_commands.autocomplete(kind=kinds, copy=originals)
    @app_commands.choices(game=[each for each in GAME_CHOICES if GAMES[each.value].homebrew])
    async def add(
        self,
        interaction: discord.Interaction,
        kind: Short,
        name: Short,
        copy: Short = "",
        fields: SheetText = "",
        hidden: bool = False,
        game: str | None = None,
    ) -> None:
        async with self.bot.look(interaction) as table:
            if table.gm_id:
                table.need_gm(TO_ADD)
            made = kind_in(game := game or await game_here(table), kind)
            recipe = await _recipe_like(table, game, made, copy) if copy else Recipe()
            entry = OwnEntry(game, made.id, tidy_name(name), recipe, hidden)
            await _check_is_new(table, entry)
        if copy or fields:
            await self._add(interaction, entry, made.read(fields))
        else:
            to = address("brew", game, made.id, int(hidden))
            await self.bot.forms.open(interaction, entry_form(game, made, recipe, to, entry.name))

    @route("brew")
    async def add_from_form(
        self, interaction: discord.Interaction, game: str, kind: str, hidden: str
    ) -> None:
        name = tidy_name(answers(interaction).get(NAME, ""))
        entry = OwnEntry(game, kind, name, Recipe(), hidden == "1")
        await self._add(interaction, entry, _from_form(kind_in(game, kind), interaction))

    async def _add(self, interaction: discord.Interaction, entry: OwnEntry, given: Pasted) -> None:
        seated: list[Card] = []
        async with as_the_gm(self.bot, interaction, TO_ADD, seated) as table:
            await _check_is_new(table, entry)
            card = await _save(table, entry, given)
        await reply_with_all(interaction, [card, *seated])

    @homebrew.command(description="Open one of your entries, to change, hide or delete it")
    @app_commands.describe(name="Which", fields=FIELDS)
    @app_commands.autocomplete(name=own_entries)
    async def edit(
        self, interaction: discord.Interaction, name: Short, fields: SheetText = ""
    ) -> None:
        async with self.bot.change(interaction) as table:
            row = table.homebrew.to_change(await table.homebrew.named(name))
            given = kind_in(row.game, row.kind).read(fields)
            card = await _save(table, entry_of(row), given) if fields else entry_card(row, True)
        await replace(interaction, card)

    @route("rebrew")
    async def open_form(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.look(interaction) as table:
            row = await _mine(table, key)
        kind, to = kind_in(row.game, row.kind), address("rebrewed", key)
        await self.bot.forms.open(interaction, entry_form(row.game, kind, entry_of(row).recipe, to))

    @route("rebrewed")
    async def edit_from_form(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.change(interaction) as table:
            row = await _mine(table, key)
            given = _from_form(kind_in(row.game, row.kind), interaction)
            card = await _save(table, entry_of(row), given)
        await replace(interaction, card)

    def _panel(self, interaction: discord.Interaction, row: HomebrewRow) -> Panel:
        picks = kind_in(row.game, row.kind).effect_picks or (lambda _: ())
        return Panel(interaction, address("effect", row.id), [EFFECT], picks)

    @route("effect")
    async def put_effect_together(
        self, interaction: discord.Interaction, key: str, *_: str
    ) -> None:
        async with self.bot.look(interaction) as table:
            row = await _mine(table, key)
        panel, go = self._panel(interaction, row), address("effected", key)

        def preview() -> list[str]:
            given = _with_effect(row, panel.values[EFFECT.key])
            return _with_fields(entry_of(row), given.fields).item.entry.lines

        if panel.wants_form:
            await self.bot.forms.open(interaction, panel.form("An effect", go))
        else:
            await replace(interaction, panel.card(f"An effect for {row.name}", "Add", go, preview))

    @route("effected")
    async def add_effect(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.change(interaction) as table:
            row = await _mine(table, key)
            phrase = self._panel(interaction, row).given().get(EFFECT.key, "")
            card = await _save(table, entry_of(row), _with_effect(row, phrase))
        await replace(interaction, card)

    @route("brewhide")
    async def set_hidden(self, interaction: discord.Interaction, key: str, hidden: str) -> None:
        async with self.bot.change(interaction) as table:
            entry = entry_of(await _mine(table, key))
            row = await table.homebrew.put(entry._replace(hidden=hidden == "1"))
            table.record("hid or showed a homebrew entry", personal=True)
        await replace(interaction, entry_card(row, True))

    @homebrew.command(description="Delete one of your entries. Sheets keep its name")
    @app_commands.describe(name="Which")
    @app_commands.autocomplete(name=own_entries)
    async def delete(self, interaction: discord.Interaction, name: Short) -> None:
        async with self.bot.look(interaction) as table:
            row = await table.homebrew.named(name)
        await self.press_delete(interaction, row.id)

    @route("unbrew")
    async def press_delete(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.change(interaction) as table:
            row, manages = await table.homebrew.with_id(key), interaction.permissions.manage_guild
            table.homebrew.delete(table.homebrew.to_change(row, manages))
            table.record("deleted a homebrew entry", personal=True)
        text = f"{bold(row.name)} is deleted. `/undo` brings it back."
        await replace(interaction, Card(text, private=True))

    @homebrew.command(name="list", description="List this server's homebrew")
    async def list_all(self, interaction: discord.Interaction) -> None:
        await self.turn_page(interaction, "0")

    @route("brews")
    async def turn_page(self, interaction: discord.Interaction, page: str) -> None:
        async with self.bot.look(interaction) as table:
            rows = await table.homebrew.listed()
        lines = [
            f"{plain(e.name)} · {GAMES[e.game].sheet.title} {e.kind}{' · hidden' * e.hidden}"
            for e in sorted(rows, key=lambda each: (each.game, each.kind, each.name_key))
        ]
        lines = lines or ["None yet. A GM makes some with `/homebrew add`."]
        await replace(interaction, paged("Homebrew", lines, int(page), "brews"))
