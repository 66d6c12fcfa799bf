"""/homebrew export and import."""

import discord
from discord import app_commands

from bot.cog import Cog, server_group
from bot.pacing import off_the_loop, paced
from bot.sheet_files.book_tables import read_homebrew
from bot.sheet_files.limits import check_size
from bot.sheet_files.packs import OwnTable, Pack, write_pack
from bot.store.repositories.authored import entry_of
from bot.ui.attachments import content_of
from bot.ui.cards import Card
from bot.ui.options import Short
from bot.ui.sending import reply
from bot.ui.text import counted
from cogs.gm import as_the_gm, reply_with_all
from cogs.homebrew.cards import imported_card
from rules.core.errors import RuleError
from rules.core.names import fold
from rules.engine.random_tables import RandomTable
from rules.homebrew import check_entries

TO_IMPORT = "import homebrew"


class HomebrewFiles(Cog):
    homebrew = server_group("homebrew", "This server's own weapons, creatures, exploits and more")

    @homebrew.command(description="Save the homebrew and tables that you can see, as a pack")
    @app_commands.describe(kind="Only those of one kind, such as weapon or table")
    async def export(self, interaction: discord.Interaction, kind: Short = "") -> None:
        wanted, pack = fold(kind).removesuffix("s"), Pack()
        async with self.bot.look(interaction) as table:
            rows, tables = await table.homebrew.listed(), table.random_tables
            pack.entries = [entry_of(e) async for e in paced(rows) if wanted in ("", e.kind)]
            needed = await table.homebrew.needed_by(
                e.recipe.model_dump_json() for e in pack.entries
            )
            held = {each.key for each in pack.entries}
            pack.entries += [each for each in needed if each.key not in held]
            # Of two that have one name, the member's own.
            named = {each.name_key: each for each in reversed(await tables.listed())}
            for each in reversed(named.values()) if wanted in ("", "table") else ():
                document = (await tables.with_id(each.id)).document
                read = RandomTable.model_validate_json(document)
                pack.tables.append(OwnTable(each.name, read, each.hidden))
        if not (count := len(pack.entries) + len(pack.tables)):
            raise RuleError("There is nothing of that kind to export. /homebrew add makes some.")
        files = {"homebrew.json": await off_the_loop(lambda: write_pack(pack))}
        text = f"Exported {counted(count, 'thing')}. `/homebrew import` takes it on any server."
        await reply(interaction, Card(text, files=files, private=True))

    @homebrew.command(name="import", description="GM: bring in a pack or a spreadsheet")
    @app_commands.describe(
        file="A pack, or CSV, TSV or xlsx with the headings of one of the book's tables",
        hidden="Hide it all from players (default: as a pack says, or else no)",
    )
    async def import_file(
        self, interaction: discord.Interaction, file: discord.Attachment, hidden: bool = False
    ) -> None:
        async with self.bot.look(interaction) as table:
            if table.gm_id:
                table.need_gm(TO_IMPORT)
        check_size(file.size)
        content, catalogue = await content_of(file), table.context.catalogue
        pack = await off_the_loop(lambda: read_homebrew(content))
        if not (pack.entries or pack.tables):
            raise RuleError("That pack has nothing in it.")
        await off_the_loop(lambda: check_entries(pack.entries, catalogue))
        seated, replaced = list[Card](), []
        async with as_the_gm(self.bot, interaction, TO_IMPORT, seated) as table:
            homebrew, tables = table.homebrew, table.random_tables
            async for entry in paced(pack.entries):
                earlier = await homebrew.like(entry)
                replaced += [entry.name] * bool(earlier)
                # A spreadsheet cannot say, and must not give away what is hidden.
                is_hidden = hidden or entry.hidden or bool(earlier and earlier.hidden)
                await homebrew.put(entry._replace(hidden=is_hidden))
            async for name, read, is_hidden in paced(pack.tables):
                replaced += [name] * bool(await tables.own(name))
                await tables.put(name, read, hidden or is_hidden)
            table.record("imported homebrew", personal=True)
        await reply_with_all(interaction, [imported_card(pack, replaced), *seated])
