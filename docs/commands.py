"""Writes commands.md from the command tree and /help's examples: `python -m docs.commands`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from discord import app_commands

from bot.client import Sweepdice
from bot.config import Config
from cogs import COGS
from cogs.help.manual import Entry, examples_of, index, name_of, needs_server, terms_of

PAGE = Path(__file__).with_suffix(".md")
OPENING = """\
# Commands

<!-- Written by `python -m docs.commands`. Change the cogs or cogs/help/examples.toml instead. -->

`/help` shows the same in Discord. Type `/` and pick a command, and Discord offers its options.
Those marked "anywhere" also work in DMs, and on any server if you add Sweepdice to your account.

| Command | What it does | Works |
|---|---|---|"""


def reference(tops: Iterable[object]) -> str:
    entries = index(tops).values()
    contents = [
        f"| [`{name_of(each)}`](#{each.name}) | {each.description} "
        f"| {'on a server' if needs_server(each) else 'anywhere'} |"
        for each in entries
        if not each.parent
    ]
    blocks = [block for entry in entries for block in _section(entry)]
    return "\n\n".join(["\n".join([OPENING, *contents]), *blocks]) + "\n"


def _section(entry: Entry) -> Iterator[str]:
    yield f"{'###' if entry.parent else '##'} {name_of(entry)}"
    yield entry.description.removesuffix(".") + "."
    if isinstance(entry, app_commands.Group):
        return
    if entry.parameters:
        yield "\n".join(
            f"- **{option.display_name}**: {option.description}"
            + (f" · *{terms}*" if (terms := terms_of(option)) else "")
            for option in entry.parameters
        )
    lines = [
        f"`{typed}`" + (f" · {remark}" if remark else "")
        for typed, remark in examples_of(entry).items()
    ]
    yield "\n>\n".join(f"> {line}" for line in lines)


def main() -> None:
    # The bot is never started, so it reads no settings and opens no database.
    bot = Sweepdice(Config.model_construct())
    tops = [command for cog in COGS for command in cog(bot).get_app_commands()]
    PAGE.write_text(reference(tops), encoding="utf-8")


if __name__ == "__main__":
    main()
