"""The /character subcommands, and the form that fills in a whole sheet."""

import asyncio

import discord
from discord import ButtonStyle, app_commands

from bot.background.jobs import UPLOADS
from bot.cog import route
from bot.pictures.uploads import PORTRAIT_LIMITS, portrait_from
from bot.store.models import Character
from bot.store.repositories.characters import in_public
from bot.store.unit_of_work import UnitOfWork
from bot.ui.attachments import content_of
from bot.ui.cards import Card, address, button
from bot.ui.forms import answers
from bot.ui.options import SheetText, Short
from bot.ui.readings import reading_lines
from bot.ui.sending import replace, reply
from bot.ui.text import bold, counted, mention, plain
from cogs.character.cards import edit_line, knock_on_lines, list_card, sheet_form
from cogs.character.files import CharacterFiles
from cogs.character.guides import panel
from cogs.character.sheet_card import ALL, MAIN, draw_sheet, sheet_card
from cogs.shared.autocomplete import (
    GAME_CHOICES,
    READY_MADE,
    character_names,
    field_names,
    ready_made_names,
)
from rules.core.errors import RuleError
from rules.core.names import find, tidy_name

WHICH = "Which character (default: your active one)"


async def _to_change(table: UnitOfWork, name: str | None) -> Character:
    return await table.characters.to_change(await table.characters.get(name))


def _check_owner(table: UnitOfWork, character: Character, to: str) -> None:
    if character.owner_id != table.origin.user_id:
        raise RuleError(f"Only {character.name}'s owner can {to}.")


def _check_may_part_with(
    table: UnitOfWork, character: Character, interaction: discord.Interaction
) -> None:
    # Anyone can take an empty seat, so being the GM is not enough to lose someone their character.
    if not interaction.permissions.manage_guild:
        _check_owner(table, character, "give or delete them, or a GM with Manage Server")


async def take_ready_made(table: UnitOfWork, name: str) -> list[Character]:
    wanted = READY_MADE[find(name, READY_MADE, "ready-made character")]
    made = [await table.characters.create(each, make()) for each, make in wanted]
    for character in made:
        await (table.characters.bring if made[1:] else table.characters.use)(character)
    table.record("took ready-made characters")
    return made


class CharacterCommands(CharacterFiles):
    # A group belongs to one cog, so this one inherits the subcommands that deal in files.
    character = CharacterFiles.character

    @character.command(description="Make a character, who becomes your active one")
    @app_commands.describe(
        name="The character's name",
        game="Which game (default: the server's)",
        sheet="Fields to fill in now, such as STR 4, AGI 6, pistols 3",
        hidden="For the GM: an NPC whom players cannot see",
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def create(
        self,
        interaction: discord.Interaction,
        name: Short,
        game: str | None = None,
        sheet: SheetText = "",
        hidden: bool = False,
    ) -> None:
        async with self.bot.change(interaction) as table:
            if hidden:
                table.need_gm("make a hidden character")
            new_sheet = table.characters.blank(game or table.settings.default_game)
            reading = new_sheet.read(sheet)
            character = await table.characters.create(name, new_sheet, hidden)
            if not hidden:
                await table.characters.use(character)
            table.record(f"created {in_public(character)}")
        card = sheet_card(table, character, whole=True)
        card.text = f"{bold(character.name)} is {'ready' if hidden else 'your active character'}."
        card.text = "\n".join([card.text, *reading_lines(reading, character.name)])
        await reply(interaction, card)

    @character.command(description="Take a ready-made character, or a whole party to hand out")
    @app_commands.describe(name="Which")
    @app_commands.autocomplete(name=ready_made_names)
    async def ready(self, interaction: discord.Interaction, name: Short) -> None:
        async with self.bot.change(interaction) as table:
            made = await take_ready_made(table, name)
            card = sheet_card(table, made[0], whole=True)
        names = ", ".join(bold(each.name) for each in made)
        party = Card(f"You have {names}. Hand them out with `/character give`.", private=True)
        await reply(interaction, party if made[1:] else card)

    @character.command(description="Build a new character step by step, by the book")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=character_names)
    async def build(self, interaction: discord.Interaction, name: Short | None = None) -> None:
        async with self.bot.look(interaction) as table:
            card = panel(table, "build", await _to_change(table, name))
        await reply(interaction, card)

    @character.command(description="Improve a character: study, experience and belongings")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=character_names)
    async def advance(self, interaction: discord.Interaction, name: Short | None = None) -> None:
        async with self.bot.look(interaction) as table:
            card = panel(table, "advance", await _to_change(table, name))
        await reply(interaction, card)

    @character.command(description="Read a sheet")
    @app_commands.describe(name=WHICH, share="Show it to the channel, without its private parts")
    @app_commands.autocomplete(name=character_names)
    async def show(
        self, interaction: discord.Interaction, name: Short | None = None, share: bool = False
    ) -> None:
        async with self.bot.look(interaction) as table:
            character = await table.characters.get(name)
            if share and character.hidden:
                raise RuleError(f"{character.name} is hidden. Use /character reveal first.")
            whole = not share and await table.characters.may_change(character)
            portrait = await table.portraits.of(character)
            card = sheet_card(table, character, whole=whole, portrait=portrait)
        card.private = not share
        await reply(interaction, card)

    @route("sheets")
    async def turn_sheet(self, interaction: discord.Interaction, key: str, page: str) -> None:
        await self.turn_to_tab(interaction, key, ALL, page)

    @route("tab")
    async def turn_to_tab(
        self, interaction: discord.Interaction, key: str, tab: str, page: str = "0"
    ) -> None:
        async with self.bot.look(interaction) as table:
            card = await draw_sheet(table, await table.characters.with_id(key), tab)
        card.page = int(page)
        await replace(interaction, card)

    @character.command(description="Put a picture on a sheet, or take it off")
    @app_commands.describe(file="A PNG, JPEG, WebP or GIF (default: take it off)", name=WHICH)
    @app_commands.autocomplete(name=character_names)
    async def portrait(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        name: Short | None = None,
    ) -> None:
        async with self.bot.look(interaction) as table:
            await _to_change(table, name)
        PORTRAIT_LIMITS.check_size(file.size if file else 0)
        picture = await UPLOADS.run(portrait_from, await content_of(file)) if file else b""
        async with self.bot.change(interaction) as table:
            character = await _to_change(table, name)
            await table.portraits.put(character, picture)
            table.record(f"changed the portrait of {in_public(character)}")
            card = sheet_card(table, character, whole=True, tab=MAIN, portrait=picture)
        await reply(interaction, card)

    @character.command(name="set", description="Change one field of a sheet, or add a skill")
    @app_commands.describe(
        field="An attribute, a skill or any other field",
        value="The new value; +1 adjusts a number, +Rope or -Rope a list, and none removes a skill",
        name=WHICH,
    )
    @app_commands.autocomplete(field=field_names, name=character_names)
    async def set_field(
        self,
        interaction: discord.Interaction,
        field: Short,
        value: SheetText,
        name: Short | None = None,
    ) -> None:
        async with self.bot.change(interaction) as table:
            character = await _to_change(table, name)
            sheet = table.characters.sheet(character)
            before, standing = sheet.fields(), sheet.standing()
            edit = sheet.set(field, value)
            table.record(f"set {edit.field} on {in_public(character)}")
        lines = [f"{bold(character.name)}: {edit_line(edit)}"]
        lines += knock_on_lines(edit, before, sheet.fields())
        if f"{edit.field} left" in before:
            lines.append(
                f"-# That is the most there can be. To use some up, set {edit.field} left."
            )
        # Setting HEALTH back does not stop someone dying.
        if (now := sheet.standing()) != standing and now.troubles:
            lines.append(f"-# 🩹 {plain(' · '.join(now.troubles))}")
        await reply(interaction, Card("\n".join(lines), private=True))

    @character.command(description="Type or paste a whole sheet into one form")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=character_names)
    async def edit(self, interaction: discord.Interaction, name: Short | None = None) -> None:
        async with self.bot.look(interaction) as table:
            form = sheet_form(await _to_change(table, name))
        await self.bot.forms.open(interaction, form)

    @route("sheet")
    async def open_form(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.look(interaction) as table:
            form = sheet_form(await table.characters.to_change(await table.characters.with_id(key)))
        await self.bot.forms.open(interaction, form)

    @route("pasted")
    async def paste(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.change(interaction) as table:
            character = await table.characters.to_change(await table.characters.with_id(key))
            sheet = table.characters.sheet(character)
            reading = sheet.read(answers(interaction)["sheet"])
            table.record(f"filled in the sheet of {in_public(character)}")
            card = await draw_sheet(table, character, ALL)
        count = f"Set {counted(len(reading.edits), 'field')}."
        card.text = "\n".join([count, *reading_lines(reading, character.name)])
        await replace(interaction, card)

    @character.command(description="Play one of your characters in this channel")
    @app_commands.describe(name="Which character")
    @app_commands.autocomplete(name=character_names)
    async def use(self, interaction: discord.Interaction, name: Short) -> None:
        async with self.bot.change(interaction) as table:
            character = await table.characters.get(name)
            _check_owner(table, character, "play them")
            if character.hidden:
                raise RuleError("Your rolls would show the name. Use /character reveal first.")
            await table.characters.use(character)
            table.record(f"switched to {character.name}")
        await reply(interaction, Card(f"You are playing {bold(character.name)}.", private=True))

    @character.command(description="Give a character a new name")
    @app_commands.describe(to="The new name", name=WHICH)
    @app_commands.autocomplete(name=character_names)
    async def rename(
        self, interaction: discord.Interaction, to: Short, name: Short | None = None
    ) -> None:
        async with self.bot.change(interaction) as table:
            character = await _to_change(table, name)
            before = character.name
            table.record(f"renamed {in_public(character)}")
            # First, so that a fight that has no labels yet takes them from the old names.
            labels = [
                await table.time_combats.relabel(character, tidy_name(to)),
                await table.combats.relabel(character, tidy_name(to)),
            ]
            await table.characters.rename(character, to)
        text = f"{bold(before)} is now {bold(character.name)}."
        for label in {*labels} - {None, character.name}:
            text += f" That name is taken in their fight, where they stay {bold(label or '')}."
        await reply(interaction, Card(text, private=True))

    @character.command(description="Hand a character to another member")
    @app_commands.describe(to="The new owner", name=WHICH)
    @app_commands.autocomplete(name=character_names)
    async def give(
        self, interaction: discord.Interaction, to: discord.Member, name: Short | None = None
    ) -> None:
        async with self.bot.change(interaction) as table:
            character = await _to_change(table, name)
            _check_may_part_with(table, character, interaction)
            if to.bot or to.id == character.owner_id:
                raise RuleError("Pick a person who does not already own the character.")
            is_active = await table.characters.give(character, to.id)
            table.record(f"gave away {in_public(character)}", public=not character.hidden)
        text = f"{bold(character.name)} now belongs to {mention(to.id)}"
        text += ", and is their active character." if is_active else "."
        await reply(interaction, Card(text, private=character.hidden, pings=[to.id]))

    @character.command(description="Let players see a hidden character")
    @app_commands.describe(name="Which character")
    @app_commands.autocomplete(name=character_names)
    async def reveal(self, interaction: discord.Interaction, name: Short) -> None:
        async with self.bot.change(interaction) as table:
            character = await _to_change(table, name)
            if not character.hidden:
                raise RuleError(f"{character.name} is not hidden.")
            if await table.time_combats.is_engaged(character):
                raise RuleError("In Time Combat, reveal them with /sweep mark.")
            character.hidden = False
            table.record(f"revealed {character.name}", public=True, reveals=True)
        await reply(interaction, Card(f"{bold(character.name)} is no longer hidden."))

    @character.command(description="Delete a character, after asking you once more")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=character_names)
    async def delete(self, interaction: discord.Interaction, name: Short | None = None) -> None:
        async with self.bot.look(interaction) as table:
            character = await _to_change(table, name)
            _check_may_part_with(table, character, interaction)
            text, to = f"Delete {bold(character.name)}?", address("delete", character.id)
        controls = [button("Delete", to, ButtonStyle.danger), button("Keep", address("keep"))]
        await reply(interaction, Card(text, controls=controls, private=True))

    @route("delete")
    async def confirm_delete(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.change(interaction) as table:
            character = await table.characters.to_change(await table.characters.with_id(key))
            _check_may_part_with(table, character, interaction)
            await table.time_combats.release(character)
            await table.characters.delete(character)
            table.record(f"deleted {in_public(character)}")
        text = f"{bold(character.name)} is deleted. `/undo` brings them back."
        await replace(interaction, Card(text, private=True))

    @route("keep")
    async def cancel_delete(self, interaction: discord.Interaction) -> None:
        await replace(interaction, Card("Nothing was deleted.", private=True))

    @character.command(name="list", description="List this server's characters, yours first")
    async def list_all(self, interaction: discord.Interaction) -> None:
        await self.turn_page(interaction, "0")

    @route("characters")
    async def turn_page(self, interaction: discord.Interaction, page: str) -> None:
        async with self.bot.look(interaction) as table:
            active, listed = await table.characters.active(), await table.characters.listed()
        # A server can have thousands.
        await replace(interaction, await asyncio.to_thread(list_card, listed, active, int(page)))
