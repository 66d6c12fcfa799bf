"""/character export, import and template."""

from collections.abc import Sequence
from typing import Literal

import discord
from discord import app_commands

from bot.cog import Cog, route, server_group
from bot.pacing import off_the_loop
from bot.sheet_files import writing
from bot.sheet_files.limits import check_size
from bot.sheet_files.roster import Member
from bot.store.models import Character
from bot.store.repositories.uploads import Uploads
from bot.store.unit_of_work import UnitOfWork
from bot.ui.attachments import content_of
from bot.ui.cards import Card
from bot.ui.options import Short
from bot.ui.sending import replace, reply
from bot.ui.text import bold, counted
from cogs.character.file_cards import done_card, question_card
from cogs.character.importing import Plan, carry_out, check_plan, make_plan, sheets_of
from cogs.shared.autocomplete import GAME_CHOICES, character_names
from rules.core.errors import RuleError
from rules.core.names import one_line
from rules.homebrew import OwnEntry
from rules.registry import GAMES

ABOUT = {
    "json": "`/character import` brings it back on any server.",
    "csv": "It has the fields and skills, to edit and import. Only JSON keeps everything.",
}


async def _to_export(table: UnitOfWork, name: str | None, game: str | None) -> Sequence[Character]:
    characters = table.characters
    if name and game:
        raise RuleError("Give either name, for one character, or all, for every one of a game.")
    if game:
        mine = [c for c in await characters.in_my_care() if c.owner_id == table.origin.user_id]
        if not (found := [each for each in mine if each.game == game]):
            raise RuleError(f"You have no {GAMES[game].sheet.title} characters on this server.")
        return found
    character = await characters.get(name)
    if not await characters.may_change(character):
        who = "its owner, or by the GM of a table where its owner has used it"
        raise RuleError(f"{character.name} can be exported only by {who}.")
    return [character]


async def _with_secrecy(table: UnitOfWork, found: Sequence[Character]) -> list[tuple[Member, bool]]:
    """Each whole, and whether the member may see what is for the GM."""
    macros = await table.macros.of_characters([each.id for each in found])
    return [
        (
            Member(row.name, sheet, row.hidden, macros=macros.get(row.id, {})),
            table.characters.shows_secrets(row),
        )
        for row, sheet in await sheets_of(table, found)
    ]


def _file_of(members: list[tuple[Member, bool]], extension: str, homebrew: list[OwnEntry]) -> bytes:
    seen = [m if for_gm else m._replace(sheet=m.sheet.for_owner()) for m, for_gm in members]
    return writing.export(seen, extension, homebrew)


async def _question(plan: Plan, upload_id: int, interaction: discord.Interaction) -> Card:
    return await off_the_loop(lambda: question_card(plan, upload_id, interaction.user.id))


class CharacterFiles(Cog):
    character = server_group("character", "Your characters on this server")

    @character.command(description="Save a character, or all of yours, as a file")
    @app_commands.describe(
        name="Which character (default: your active one)",
        extension="json keeps everything (the default); csv is for a spreadsheet",
        game="Export all your characters of this game",
    )
    @app_commands.rename(extension="format", game="all")
    @app_commands.autocomplete(name=character_names)
    @app_commands.choices(game=GAME_CHOICES)
    async def export(
        self,
        interaction: discord.Interaction,
        name: Short | None = None,
        extension: Literal["json", "csv"] = "json",
        game: str | None = None,
    ) -> None:
        async with self.bot.look(interaction) as table:
            found = await _to_export(table, name, game)
            members = await _with_secrecy(table, found)
            documents = [each.document for each in found]
            homebrew = await table.homebrew.needed_by(documents, found[0].game)
        content = await off_the_loop(lambda: _file_of(members, extension, homebrew))
        what = counted(len(found), "character") if game else bold(found[0].name)
        filename = writing.file_name(f"{game} roster" if game else found[0].name, extension)
        text = f"Exported {what}. {ABOUT[extension]}"
        await reply(interaction, Card(text, files={filename: content}, private=True))

    @character.command(description="Get a spreadsheet to fill in, with a row for each character")
    @app_commands.describe(game="Which game (default: the server's)")
    @app_commands.choices(game=GAME_CHOICES)
    async def template(self, interaction: discord.Interaction, game: str | None = None) -> None:
        async with self.bot.look(interaction) as table:
            game = game or table.settings.default_game
        text = (
            f"A roster for {GAMES[game].sheet.title}: type over the example, add a row for each "
            "character, and send it to `/character import`. Only Name has to be filled in."
        )
        files = {writing.file_name(f"{game} template", "csv"): writing.template(game)}
        await reply(interaction, Card(text, files=files, private=True))

    @character.command(name="import", description="Bring in characters from a file")
    @app_commands.describe(
        file="A JSON export, or a CSV, TSV or xlsx roster with a row for each character",
        game="Which game, if the file does not show it",
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def import_file(
        self, interaction: discord.Interaction, file: discord.Attachment, game: str | None = None
    ) -> None:
        check_size(file.size)
        content = await content_of(file)
        plan = await make_plan(self.bot, interaction, content, game)
        async with self.bot.change(interaction) as table:
            if plan.targets:
                await check_plan(table, plan)
                await Uploads(table).keep(
                    one_line(file.filename[:200], "A name", 200), game, content
                )
            else:
                await carry_out(table, plan)
        if plan.targets:
            await reply(interaction, await _question(plan, interaction.id, interaction))
        else:
            await reply(interaction, done_card(plan))

    @route("import")
    async def overwrite(self, interaction: discord.Interaction, key: str, seal: str) -> None:
        async with self.bot.look(interaction) as table:
            upload = await Uploads(table).waiting(int(key))
            content, game = upload.content, upload.game or None
        plan = await make_plan(self.bot, interaction, content, game)
        if not plan.targets:
            raise RuleError("The characters that I asked about are gone. Import the file again.")
        if await off_the_loop(lambda: plan.seal) != seal:
            card = await _question(plan, int(key), interaction)
            card.text = f"The sheets have changed since I asked. {card.text}"
            await replace(interaction, card)
            return
        async with self.bot.change(interaction) as table:
            await Uploads(table).drop(int(key))
            await carry_out(table, plan)
        await replace(interaction, done_card(plan))

    @route("noimport")
    async def cancel_import(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.change(interaction) as table:
            await Uploads(table).drop(int(key))
        await replace(interaction, Card("Nothing was imported.", private=True))
