"""/lookup: the games' catalogues."""

from functools import cache

import discord
from discord import app_commands

from bot.cog import Cog, look, or_nothing
from bot.ui.cards import Card
from bot.ui.completion import Choices, offer
from bot.ui.options import Short
from bot.ui.sending import reply
from bot.ui.text import plain
from cogs.character.completion import GAME_CHOICES
from rules.catalogue import Entry
from rules.errors import RuleError
from rules.games import GAMES
from rules.names import fold, suggestion


@cache
def shelf(game: str) -> dict[str, Entry]:
    return {f"{entry.name} ({entry.kind})": entry for entry in GAMES[game].entries()}


async def _games_in_order(interaction: discord.Interaction, game: str | None) -> list[str]:
    """With none named: the active character's, then the server's, then the rest."""
    if game in GAMES:
        return [game]
    async with look(interaction) as table:
        active = await table.characters.active()
        return list(
            dict.fromkeys([*([active.game] if active else []), table.settings.default_game, *GAMES])
        )


@or_nothing
async def entry_names(interaction: discord.Interaction, typed: str) -> Choices:
    games = await _games_in_order(interaction, interaction.namespace.game)
    return offer(typed, [label for game in games for label in shelf(game)])


class LookupCommand(Cog):
    @app_commands.command(
        description="Look up a Stratagem, skill, weapon, creature, table and more"
    )
    @app_commands.describe(
        name="What to look up", game="Which game (default: any)", share="Show it to the channel"
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(name=entry_names)
    async def lookup(
        self,
        interaction: discord.Interaction,
        name: Short,
        game: str | None = None,
        share: bool = False,
    ) -> None:
        games, wanted = await _games_in_order(interaction, game), fold(name)
        entries = [(each, label, entry) for each in games for label, entry in shelf(each).items()]
        found = [each for each in entries if wanted in (fold(each[1]), fold(each[2].name))]
        if not found:
            near = ", ".join(
                [label for _, label, _ in entries if all(w in fold(label) for w in wanted.split())][
                    :8
                ]
            )
            hint = (
                f" Try: {near}." if near else suggestion(name, [each[2].name for each in entries])
            )
            raise RuleError(f"There is nothing called “{name[:50]}”.{hint}")
        (game, _, entry), *others = found
        also = ", ".join(f"{label} in {GAMES[each].sheet.title}" for each, label, _ in others)
        card = Card(
            title=plain(entry.name),
            body="\n".join(map(plain, entry.lines)),
            footer=f"{GAMES[game].sheet.title} {entry.kind}"
            + (f". See also {also}" if also else ""),
            private=not share,
        )
        await reply(interaction, card)
