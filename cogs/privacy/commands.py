"""The /privacy subcommands."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client import Sweepdice, where_of
from bot.cog import Cog, route
from bot.store import holdings
from bot.store.departures import DAYS_AFTER_REMOVAL
from bot.store.erasing import forget_member, forget_server, servers_knowing
from bot.store.holdings import Subject
from bot.store.retention import DAYS_OF_HISTORY, DAYS_TO_UNDO
from bot.ui.cards import Card, Part, address
from bot.ui.forms import Form, answers
from bot.ui.sending import reply
from bot.ui.text import mention
from cogs.privacy.archives import archives_of
from rules.errors import RuleError
from rules.game import Ask
from rules.names import fold

ABOUT = {"here": "you here", "everywhere": "you everywhere", "server": "this whole server"}
SCOPES = [
    Choice(name="me, here", value="here"),
    Choice(name="me, everywhere", value="everywhere"),
    Choice(name="this whole server (needs Manage Server)", value="server"),
]
WHOSE = "Whose data (default: yours, here)"
POLICY = [
    "I keep Discord's ids, not names, and I cannot read your messages.",
    f"Rolls and the journal go after {DAYS_OF_HISTORY} days, and the copies that `/undo` uses "
    f"after {DAYS_TO_UNDO}. Sheets, macros and recaps stay until they are deleted.",
    f"A server's data goes {DAYS_AFTER_REMOVAL} days after it removes me.",
]
NO_SECRETS = "Secrets are left out: hidden things, private rolls and the private parts of sheets."
WARNINGS = {
    "member": "Your characters, macros, rolls, notes and journal entries go. There is no undo.",
    "server": "Everyone's characters, fights, sessions and rolls here go. There is no undo.",
}


def _subject(interaction: discord.Interaction, scope: str) -> Subject:
    if scope != "server":
        here = where_of(interaction, anywhere=True).guild_id
        return Subject(interaction.user.id, here if scope == "here" else None)
    guild_id = where_of(interaction).guild_id
    if not interaction.permissions.manage_guild:
        raise RuleError("A whole server's data needs the Manage Server permission.")
    return Subject(None, guild_id)


class PrivacyCommands(Cog):
    privacy = app_commands.Group(name="privacy", description="See, export or delete what I store")

    def __init__(self, bot: Sweepdice) -> None:
        super().__init__(bot)
        # An export is held in memory, and reads for seconds.
        self._exporting = asyncio.Lock()

    @privacy.command(description="See what is stored, and for how long")
    @app_commands.describe(scope=WHOSE)
    @app_commands.choices(scope=SCOPES)
    async def show(self, interaction: discord.Interaction, scope: str = "here") -> None:
        subject = _subject(interaction, scope)
        await self.bot.history.flush()
        async with self.bot.look(interaction, anywhere=True) as table:
            counts = await holdings.counts(table.session, subject)
        lines = [f"{name[0].upper()}{name[1:]}: **{count:,}**" for name, count in counts.items()]
        card = Card(
            title=f"What I store about {ABOUT[scope]}",
            body="\n".join(lines) or "Nothing.",
            parts=[Part("How it is kept", POLICY)],
            footer=NO_SECRETS if scope == "server" else "/privacy export and delete act on this.",
            private=True,
        )
        await reply(interaction, card)

    @privacy.command(description="Get a copy of what is stored")
    @app_commands.describe(scope=WHOSE)
    @app_commands.choices(scope=SCOPES)
    async def export(self, interaction: discord.Interaction, scope: str = "here") -> None:
        subject = _subject(interaction, scope)
        await self.bot.history.flush()
        async with self._exporting, self.bot.look(interaction, anywhere=True) as table:
            archives = await archives_of(holdings.pages(table.session, subject))
        if not archives:
            raise RuleError(f"I store nothing about {ABOUT[scope]}.")
        withheld = NO_SECRETS if scope == "server" else "What only a GM may see is left out."
        for number, archive in enumerate(archives, 1):
            part = f"-{number}-of-{len(archives)}" if archives[1:] else ""
            files = {f"sweepdice-{'server' if scope == 'server' else 'me'}{part}.zip": archive}
            text = f"What I store about {ABOUT[scope]}.\n-# {withheld}"
            await reply(interaction, Card(text, files=files, private=True))

    @privacy.command(description="Delete what is stored, after asking you once more")
    @app_commands.describe(scope=WHOSE)
    @app_commands.choices(scope=SCOPES)
    async def delete(self, interaction: discord.Interaction, scope: str = "here") -> None:
        warning = WARNINGS["member" if _subject(interaction, scope).user_id else "server"]
        ask = Ask("sure", "Type DELETE to go ahead", warning, required=True, longest=20)
        title = f"Delete all data about {ABOUT[scope]}?"
        await self.bot.forms.open(interaction, Form(title, address("forget", scope), [ask]))

    @route("forget")
    async def confirm_delete(self, interaction: discord.Interaction, scope: str) -> None:
        user_id, guild_id = _subject(interaction, scope)
        if fold(answers(interaction).get("sure", "")) != "delete":
            raise RuleError("That was not DELETE, so nothing was deleted.")
        await self.bot.history.flush()
        if user_id:
            await self._forget_member(user_id, guild_id)
            text = f"I have deleted what I stored about {ABOUT[scope]}."
            aside = "A character who is in a fight stays as the GM's stand-in until it ends."
            await reply(interaction, Card(f"{text}\n-# {aside}", private=True))
        elif guild_id:
            async with self.bot.tables.erasing(guild_id) as session:
                await forget_server(session, guild_id)
            text = f"🗑️ {mention(interaction.user.id)} had me delete all of this server's data."
            await reply(interaction, Card(text))

    async def _forget_member(self, user_id: int, guild_id: int | None) -> None:
        async with self.bot.database.reading() as session:
            servers = await servers_knowing(session, user_id) if guild_id is None else [guild_id]
        for each in servers:
            async with self.bot.tables.erasing(each, user_id) as session:
                await forget_member(session, user_id, each)
