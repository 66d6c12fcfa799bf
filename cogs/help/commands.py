"""/help, and the buttons and menus that turn its pages."""

from collections.abc import Mapping

import discord
from discord import app_commands

from bot.client import Sweepdice
from bot.cog import Cog, route
from bot.ui.autocomplete import Choices, offer
from bot.ui.cards import Card
from bot.ui.forms import chosen
from bot.ui.options import Phrase
from bot.ui.sending import replace
from cogs.help.manual import Entry, index, is_use_of, mentioning
from cogs.help.pages import ROUTE, command_page, game_page, search_page, welcome_page
from rules.core.errors import RuleError
from rules.core.names import LONGEST_NAME, fold, suggestion
from rules.registry import GAMES

TITLES = {game.sheet.title: key for key, game in GAMES.items()}


async def topics(interaction: discord.Interaction[Sweepdice], typed: str) -> Choices:
    entries = index(interaction.client.tree.get_commands())
    # Only 25 are shown, so subcommands come last.
    return offer(typed, [*TITLES, *sorted(entries, key=lambda name: " " in name)])


def page_about(topic: str, entries: Mapping[str, Entry]) -> Card:
    """`now` is the game and `/now` the command. Any other command can go without its slash."""
    if not (wanted := fold(topic)):
        return welcome_page(entries)
    for title, game in TITLES.items():
        if wanted in (fold(title), game):
            return game_page(game, entries)
    typed = f"/{wanted.removeprefix('/')}"
    found = [entry for entry in entries.values() if is_use_of(entry, typed)]
    # Options can follow a command, but what follows a group is a subcommand misspelt.
    if found and (isinstance(found[-1], app_commands.Command) or typed in entries):
        return command_page(found[-1])
    if not found and (hits := mentioning(wanted, entries)):
        return search_page(topic, hits, entries)
    near = [name for name in entries if name.startswith(f"/{found[0].name} ")] if found else []
    hint = suggestion(topic, near or [*TITLES, *entries])
    hint = hint or " /help lists the commands, and /lookup has the games' own lists."
    raise RuleError(f"I have no help on “{topic[:LONGEST_NAME]}”.{hint}")


class HelpCommand(Cog):
    @app_commands.command(description="How to begin, an evening of each game, and every command")
    @app_commands.describe(topic="A game or a command (default: where to begin)")
    @app_commands.autocomplete(topic=topics)
    async def help(self, interaction: discord.Interaction, topic: Phrase = "") -> None:
        await replace(interaction, page_about(topic, index(self.bot.tree.get_commands())))

    @route(ROUTE)
    async def turn_to(self, interaction: discord.Interaction, topic: str = "", *_: str) -> None:
        entries = index(self.bot.tree.get_commands())
        await replace(interaction, page_about(topic or chosen(interaction), entries))
