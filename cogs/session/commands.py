"""The /session subcommands and their buttons."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cog import Cog, route, server_group
from bot.store.models import GameSession
from bot.store.session_log import session_log_of
from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card, paged
from bot.ui.options import Passage, Phrase, Short
from bot.ui.sending import replace, reply, revise
from bot.ui.text import bold, mention, plain
from cogs.gm import as_the_gm, reply_with_all
from cogs.session.awards import awardable, give_award
from cogs.session.log import write_log
from cogs.session.names import fetch_missing, known_names
from cogs.session.recap import list_line, recap_card
from cogs.session.summary import gm_briefing, opening_card
from cogs.shared.autocomplete import GAME_CHOICES, character_names
from rules.core.errors import RuleError
from rules.core.names import one_line


def _some_text(text: str, what: str, longest: int) -> str:
    if not (line := one_line(text, what, longest)):
        raise RuleError(f"{what} needs some text.")
    return line


async def _usual_game(table: UnitOfWork) -> str:
    """The last session's, or else the one that most of the party are from."""
    games = [each.game for each in (await table.sessions.held_here())[:1]]
    games = games or [each.game for each in await table.characters.party()]
    default = table.settings.default_game
    return max([default, *games], key=games.count)


class SessionCommands(Cog):
    session = server_group("session", "Game sessions: where you left off, notes, awards and recaps")

    @session.command(description="Begin a game session here, and see where the table left off")
    @app_commands.describe(
        title="A name for it", game="Which game (default: this table's usual one)"
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def start(
        self, interaction: discord.Interaction, title: Short = "", game: str | None = None
    ) -> None:
        title = one_line(title, "A title", 100)
        async with as_the_gm(self.bot, interaction, "start a game session", []) as table:
            row = await table.sessions.start(title, game or await _usual_game(table), not game)
            cards = await opening_card(table, row), await gm_briefing(table)
            table.record("started a game session", public=True)
        await reply_with_all(interaction, filter(None, cards))

    @session.command(description="Say that you are playing, and bring your active character")
    async def join(self, interaction: discord.Interaction) -> None:
        await self.press_join(interaction, "")

    @route("play")
    async def press_join(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.change(interaction) as table:
            await table.sessions.join(await table.sessions.current(key))
            character = await table.characters.active()
            table.record("joined the game session", public=True)
        playing = f" as {bold(character.name)}" if character else ""
        await reply(interaction, Card(f"{mention(interaction.user.id)} is playing{playing}."))

    @session.command(description="Take back your Join")
    async def leave(self, interaction: discord.Interaction) -> None:
        async with self.bot.change(interaction) as table:
            await table.sessions.leave(await table.sessions.current())
            table.record("left the game session")
        await reply(interaction, Card("You are no longer down as playing.", private=True))

    @session.command(description="Write something down for the recap")
    @app_commands.describe(text="What happened", secret="Only for the GM's full recap")
    async def note(
        self, interaction: discord.Interaction, text: Passage, secret: bool = False
    ) -> None:
        text = _some_text(text, "A note", 1000)
        async with self.bot.change(interaction) as table:
            await table.sessions.note(await table.sessions.current(), text, secret)
            table.record("wrote a note", public=not secret)
        whose = "Only the GM's full recap will have it" if secret else mention(interaction.user.id)
        card = Card(f"-# {whose}", body=f"📝 {plain(text)}", private=secret)
        await reply(interaction, card)

    @session.command(
        description="GM: give XP, cash, gear or anything else, and note it for the recap"
    )
    @app_commands.describe(
        what="Such as 100 XP, $50, Shotgun or +Brass key. What no sheet holds is only noted",
        amount="How much, if `what` does not say",
        character="Who gets it (default: those who are playing)",
    )
    @app_commands.autocomplete(what=awardable, character=character_names)
    async def award(
        self,
        interaction: discord.Interaction,
        what: Phrase,
        amount: Range[int, -999_999, 999_999] | None = None,
        character: Short | None = None,
    ) -> None:
        what = _some_text(what, "An award", 200)
        await self.bot.history.flush()
        async with self.bot.change(interaction) as table:
            table.need_gm("give an award")
            row = await table.sessions.current()
            award = await give_award(table, row, what, amount, character)
            await table.sessions.note(row, award.text, award.secret, award=True)
            table.record("gave an award", public=not award.secret)
        await reply(interaction, award.card)

    @session.command(description="GM: end the game session, and post its recap and log")
    async def end(self, interaction: discord.Interaction) -> None:
        await self.bot.history.flush()
        async with self.bot.change(interaction) as table:
            table.need_gm("end a game session")
            row = await table.sessions.current()
            await table.sessions.end(row)
            table.record("ended the game session", public=True)
        await self._show(interaction, row, share=True)

    @session.command(description="Fetch a session's recap and log")
    @app_commands.describe(
        number="Which (default: the latest)",
        full="For the GM: with its secrets",
        share="Show it to the channel",
    )
    async def show(
        self,
        interaction: discord.Interaction,
        number: Range[int, 1, 1_000_000] | None = None,
        full: bool = False,
        share: bool = False,
    ) -> None:
        if full and share:
            raise RuleError(
                "The full recap is only ever shown in private. Leave out one of the two."
            )
        await self._show(interaction, number, full=full, share=share)

    @route("recap")
    async def press_full(self, interaction: discord.Interaction, number: str) -> None:
        await self._show(interaction, int(number), full=True)

    async def _show(
        self,
        interaction: discord.Interaction,
        which: GameSession | int | None,
        full: bool = False,
        share: bool = False,
    ) -> None:
        await self.bot.history.flush()
        async with self.bot.look(interaction) as table:
            row = which if isinstance(which, GameSession) else await table.sessions.numbered(which)
            if full and not table.sessions.shows_secrets(row):
                raise RuleError("Only the GM can have the full recap.")
            session_log = await session_log_of(table, row)
        if not full:
            session_log = await asyncio.to_thread(session_log.for_the_table)
        names = known_names(self.bot, interaction.guild_id, session_log)

        def draw() -> Card:
            card = recap_card(session_log, write_log(session_log, names))
            card.private = not share
            return card

        sent = await reply(interaction, await asyncio.to_thread(draw))
        if sent and await fetch_missing(self.bot, interaction.guild, names):
            await revise(interaction, sent, await asyncio.to_thread(draw))

    @session.command(name="list", description="List the game sessions of this channel")
    async def list_all(self, interaction: discord.Interaction) -> None:
        await self.turn_page(interaction, "0")

    @route("sessions")
    async def turn_page(self, interaction: discord.Interaction, page: str) -> None:
        async with self.bot.look(interaction) as table:
            lines = list(map(list_line, await table.sessions.held_here()))
        lines = lines or ["None yet. The GM begins one with `/session start`."]
        await replace(interaction, paged("Game sessions", lines, int(page), "sessions"))
