"""What there is to say about each command: the tree's own words, the examples and the walks."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from discord import AppCommandOptionType, app_commands

from rules.core.names import fold

Command = app_commands.Command[Any, ..., Any]
Entry = Command | app_commands.Group
WELCOME = "welcome"
MOST_WORDS = 20
_ALIKE = dict.fromkeys(
    ("secret", "hidden", "private", "visibility", "whisper"),
    ("secret", "hidden", "visibility", "private"),
)


class Step(NamedTuple):
    """A step of a walk, with what the GM or else a player types."""

    about: str
    gm: Sequence[str] = ()
    player: Sequence[str] = ()

    @property
    def typed(self) -> Sequence[str]:
        return self.gm or self.player


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files("cogs.help").joinpath(name).read_text(encoding="utf-8"))


EXAMPLES: dict[str, str] = _read("examples.toml")
WALKS = {key: [Step(**step) for step in steps] for key, steps in _read("walks.toml").items()}


def name_of(entry: Entry) -> str:
    return f"/{entry.qualified_name}"


def index(tops: Iterable[object]) -> dict[str, Entry]:
    """Every command and subcommand by name, in alphabetical order."""
    entries = [each for each in tops if isinstance(each, app_commands.Command | app_commands.Group)]
    entries += [command for entry in entries for command in subcommands(entry)]
    return {name_of(entry): entry for entry in sorted(entries, key=name_of)}


def subcommands(entry: Entry) -> list[Entry]:
    return sorted(entry.commands, key=name_of) if isinstance(entry, app_commands.Group) else []


def is_use_of(entry: Entry, typed: str) -> bool:
    return f"{typed} ".startswith(f"{name_of(entry)} ")


def examples_of(entry: Entry) -> dict[str, str]:
    return {typed: remark for typed, remark in EXAMPLES.items() if is_use_of(entry, typed)}


def mentioning(topic: str, entries: Mapping[str, Entry]) -> dict[str, str]:
    """The commands whose help has all of the topic's words, each with its line that has them."""
    words = [each.removesuffix("s") or each for each in re.findall(r"\w+", topic)[:MOST_WORDS]]
    patterns = [
        re.compile(rf"\b(?:{'|'.join(map(re.escape, _ALIKE.get(word, [word])))})") for word in words
    ]

    def has_all(*texts: str) -> bool:
        text = fold(" ".join(texts))
        return bool(patterns) and all(each.search(text) for each in patterns)

    found = []
    for name, entry in entries.items():
        if isinstance(entry, app_commands.Command):
            options = [f"{each.display_name}: {each.description}" for each in entry.parameters]
            if lines := [each for each in (entry.description, *options) if has_all(name, each)]:
                names = [name, *(each.display_name for each in entry.parameters)]
                # First the plain commands, then those that have it in a name.
                found.append((entry.parent is not None, not has_all(*names), name, lines[0]))
    return {name: line for *_, name, line in sorted(found)}


def needs_server(entry: Entry) -> bool:
    installs = (entry.root_parent or entry).allowed_installs
    return installs is not None and not installs.user


def terms_of(option: app_commands.Parameter) -> str:
    """Whether an option must be given, and what it takes if that is not free text."""
    # A choice's label can go on to explain it.
    takes = " / ".join(choice.name.partition(":")[0] for choice in option.choices)
    if option.type is AppCommandOptionType.boolean:
        takes = "True / False"
    elif option.type is AppCommandOptionType.integer and option.max_value is not None:
        takes = f"{option.min_value:,} to {option.max_value:,}"
    return "; ".join(filter(None, ("required" if option.required else "", takes)))
