"""The pages of /help. Each is one column of short lines, for a phone."""

from collections.abc import Iterable, Mapping

from discord import ButtonStyle, app_commands

from bot.ui.cards import Card, Control, Part, address, button, menu
from bot.ui.text import plain
from cogs.help.manual import (
    WALKS,
    WELCOME,
    Command,
    Entry,
    examples_of,
    is_use_of,
    name_of,
    needs_server,
    subcommands,
    terms_of,
)
from rules.registry import GAMES

ROUTE = "help"
MOST_FOUND = 15


def welcome_page(entries: Mapping[str, Entry]) -> Card:
    games = [
        button(g.sheet.title, address(ROUTE, k), ButtonStyle.primary) for k, g in GAMES.items()
    ]
    tops = [entry for entry in entries.values() if not entry.parent]
    return Card(
        title="Sweepdice",
        body="I roll the dice, keep the sheets and the secrets, and run the fights.",
        parts=[Part(step.about, _typed(step.typed)) for step in WALKS[WELCOME]],
        footer="Pick a game for a walk through an evening, or a command for its examples.",
        controls=[*games, *_menus_of_all(tops)],
        private=True,
    )


def game_page(game: str, entries: Mapping[str, Entry]) -> Card:
    steps = WALKS[game]
    lines = [
        line
        for number, step in enumerate(steps, 1)
        for line in (
            f"\n**{number} · {'GM' if step.gm else 'Player'}** {plain(step.about)}",
            *_typed(step.typed),
        )
    ]
    used = [
        entry
        for entry in entries.values()
        if not entry.parent and any(is_use_of(entry, each) for s in steps for each in s.typed)
    ]
    return Card(
        title=f"An evening of {GAMES[game].sheet.title}",
        body="\n".join(["`/play` does all this by touch. Typed, it goes:", *lines]),
        footer="/lookup has the game's lists and tables.",
        controls=[_menu("More about a command", used), _home()],
        private=True,
    )


def command_page(entry: Entry) -> Card:
    card = Card(
        title=name_of(entry),
        body=plain(entry.description),
        footer="Needs a server that has added me." if needs_server(entry) else "Works in DMs too.",
        private=True,
    )
    if isinstance(entry, app_commands.Group):
        card.parts = [
            Part(each.name, [plain(each.description), *_typed([*examples_of(each)][:1])])
            for each in subcommands(entry)
        ]
        card.controls.append(_menu("Options and more examples", subcommands(entry)))
    else:
        card.parts = [Part("Examples", _examples(entry)), Part("Options", _options(entry))]
    if entry.parent:
        group = name_of(entry.parent)
        card.controls.append(button(f"All of {group}", address(ROUTE, group)))
    card.controls.append(_home())
    return card


def search_page(topic: str, found: Mapping[str, str], entries: Mapping[str, Entry]) -> Card:
    shown = list(found)[:MOST_FOUND]
    more = len(found) - len(shown)
    return Card(
        title=f"Commands for “{plain(topic[:50])}”",
        body="\n".join(f"**{name}** {plain(found[name])}" for name in shown),
        footer=f"And {more} more. Add a word to see fewer." if more else "",
        controls=[_menu("Options and examples", [entries[name] for name in shown]), _home()],
        private=True,
    )


def _typed(examples: Iterable[str]) -> list[str]:
    return [f"`{typed}`" for typed in examples]


def _examples(command: Command) -> list[str]:
    return [f"`{typed}`\n{plain(remark)}".strip() for typed, remark in examples_of(command).items()]


def _options(command: Command) -> list[str]:
    return [
        f"**{option.display_name}** {plain(option.description)}"
        + (f" · *{plain(terms)}*" if (terms := terms_of(option)) else "")
        for option in command.parameters
    ]


def _menu(placeholder: str, entries: Iterable[Entry]) -> Control:
    return menu(placeholder, address(ROUTE), {name_of(each): each.description for each in entries})


def _menus_of_all(entries: list[Entry]) -> list[Control]:
    """They are too many for one."""
    entries = sorted(entries, key=name_of)
    halves = entries[: len(entries) // 2], entries[len(entries) // 2 :]
    return [
        _menu(f"Commands {name_of(half[0])} to {name_of(half[-1])}", half)._replace(
            to=address(ROUTE, "", at)
        )
        for at, half in enumerate(halves)
    ]


def _home() -> Control:
    return button("Help", address(ROUTE, ""))
