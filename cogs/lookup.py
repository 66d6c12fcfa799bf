"""/lookup: the games' catalogues."""

import asyncio
from typing import NamedTuple

import discord
from discord import app_commands

from bot.cog import Cog, look, or_nothing
from bot.ui.autocomplete import Choices, offer
from bot.ui.cards import Card
from bot.ui.options import Short
from bot.ui.sending import reply
from bot.ui.text import plain
from cogs.shared.autocomplete import GAME_CHOICES
from rules.core.errors import RuleError
from rules.core.names import fold, meant_by, search_form, suggestion
from rules.engine.catalogue import Catalogue, Entry, derived
from rules.registry import GAMES

MOST_LISTED = 120


@derived
def _by_label(catalogue: Catalogue) -> dict[str, dict[str, Entry]]:
    return {
        name: {f"{entry.name} ({entry.kind})": entry for entry in game.entries(catalogue)}
        for name, game in GAMES.items()
    }


async def _where_to_look(
    interaction: discord.Interaction, game: str | None
) -> tuple[Catalogue, list[str]]:
    """With no game named: the active character's, then the server's, then the rest."""
    async with look(interaction) as table:
        if game in GAMES:
            return table.context.catalogue, [game]
        active = await table.characters.active()
        games = [*([active.game] if active else []), table.settings.default_game, *GAMES]
        return table.context.catalogue, list(dict.fromkeys(games))


@or_nothing
async def entry_names(interaction: discord.Interaction, typed: str) -> Choices:
    catalogue, games = await _where_to_look(interaction, interaction.namespace.game)
    labels = (label for game in games for label in _by_label(catalogue)[game])
    return await asyncio.to_thread(offer, typed, labels)


class Found(NamedTuple):
    game: str
    label: str
    entry: Entry


def _is_of_kind(entry: Entry, typed: str) -> bool:
    """`exploits` are those of every sort, but `weapons` are not weapon upgrades."""
    kind = fold(entry.kind)
    plurals = kind, f"{kind}s", f"{kind}es", f"{kind[:-1]}ies"
    return any(f" {each}".endswith(f" {typed}") for each in plurals)


def _list_of(typed: str, entries: list[Found]) -> list[Found]:
    """All of a kind, in the first game that has any."""
    found = [each for each in entries if _is_of_kind(each.entry, fold(typed))]
    by_kind: dict[str, list[str]] = {}
    for each in found:
        if each.game == found[0].game:
            by_kind.setdefault(each.entry.kind, []).append(each.entry.name)
    # A career's exploits are shown with it, and would fill several messages.
    lines = [
        f"{kind.capitalize()}: " * (len(by_kind) > 1)
        + ("; ".join(names) if len(names) <= MOST_LISTED else f"{len(names)}, too many to list")
        for kind, names in by_kind.items()
    ]
    return [each._replace(entry=Entry(typed.capitalize(), "list", lines)) for each in found[:1]]


def _find(typed: str, catalogue: Catalogue, games: list[str]) -> list[Found]:
    """By its own name, or else by its kind, by another name, or by a part of its name."""
    entries = [Found(game, *each) for game in games for each in _by_label(catalogue)[game].items()]
    wanted, names = fold(typed), [each.entry.name for each in entries]
    exact = [each for each in entries if wanted in (fold(each.label), fold(each.entry.name))]
    # The game that is being played comes first, whichever of its names is typed.
    own = [e for e in entries if e.game == games[0] and wanted in map(fold, e.entry.other_names)]
    found = exact if any(each.game == games[0] for each in exact) or own[1:] else [*own, *exact]
    kind = _list_of(typed, entries)
    found = [*kind, *found] if wanted.endswith("s") else found or kind
    for form in (wanted, wanted.removesuffix("s")):
        found = found or [
            e for e in entries if form in map(fold, (e.entry.name, *e.entry.other_names))
        ]
    if found:
        return found
    meant = meant_by(typed, names)
    if len(set(map(fold, meant))) == 1:
        return [each for each in entries if each.entry.name in meant]
    words = set(search_form(typed).split())
    near = [e.label for e in entries if all(map(search_form(e.label).__contains__, words))]
    others = (name for each in entries for name in each.entry.other_names)
    hint = f" Try: {', '.join(near[:8])}." if near else suggestion(typed, [*names, *others])
    raise RuleError(f"There is nothing called “{typed[:50]}”.{hint}")


class LookupCommand(Cog):
    @app_commands.command(
        description="Look up a Stratagem, skill, weapon, creature, table and more"
    )
    @app_commands.describe(
        name="What to look up, or a kind such as weapons",
        game="Which game (default: any)",
        share="Show it to the channel",
    )
    @app_commands.choices(game=[each for each in GAME_CHOICES if any(GAMES[each.value].book)])
    @app_commands.autocomplete(name=entry_names)
    async def lookup(
        self,
        interaction: discord.Interaction,
        name: Short,
        game: str | None = None,
        share: bool = False,
    ) -> None:
        catalogue, games = await _where_to_look(interaction, game)
        (game, _, entry), *others = await asyncio.to_thread(_find, name, catalogue, games)
        also = ", ".join(f"{label} in {GAMES[each].sheet.title}" for each, label, _ in others[:10])
        card = Card(
            title=plain(entry.name),
            body="\n".join(map(plain, entry.lines)),
            footer=f"{GAMES[game].sheet.title} {entry.kind}"
            + (f". See also {also}" if also else ""),
            private=not share,
        )
        await reply(interaction, card)
