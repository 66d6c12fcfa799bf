"""Runs a command that was typed out whole and sent without picking it from the list."""

import re
from collections.abc import Mapping
from typing import Any

import discord
import simcord
from discord import AppCommandOptionType, app_commands

from bot.client import Sweepdice


class Typist:
    def __init__(
        self, bot: Sweepdice, channel: simcord.ChannelHandle, members: list[simcord.MemberActor]
    ) -> None:
        self._channel = channel
        self._members = {member.id: member for member in members}
        self._commands = {
            each.qualified_name: each
            for each in bot.tree.walk_commands()
            if isinstance(each, app_commands.Command)
        }
        self._last_run = 0

    async def catch_up(self) -> bool:
        """Run the last message if it is a new command. Returns whether it was."""
        message = self._channel.history()[-1]
        member = self._members.get(message.author.id)
        if not member or not message.content.startswith("/") or message.id == self._last_run:
            return False
        self._last_run = message.id
        await self._run(member, message)
        return True

    async def _run(self, member: simcord.MemberActor, message: discord.Message) -> None:
        typed = message.content[1:] + " "
        name = next((name for name in self._commands if typed.startswith(f"{name} ")), None)
        try:
            if name is None:
                raise ValueError("there is no such command")
            mentions = {f"@{each.name}": each for each in self._members.values()}
            options = read_options(self._commands[name], typed.removeprefix(name), mentions)
            await member.slash(self._channel, name, **options)
        except (ValueError, simcord.SetupError):
            advice = "I can't run that as typed. Type / and pick the command from the list."
            await message.channel.send(advice, allowed_mentions=discord.AllowedMentions.none())


def read_options(
    command: app_commands.Command[Any, ..., Any], text: str, things: Mapping[str, object]
) -> dict[str, Any]:
    """Read `Bomb dice: 3 hidden: yes`. What comes before any name is the first option.

    `things` are the members, channels and files that the text can name.
    """
    known = {each.display_name: each for each in command.parameters}
    first, *rest = re.split(rf" ({'|'.join(known)}):", text) if known else [""]
    options = {next(iter(known)): first} if first.strip() else {}
    options |= dict(zip(rest[::2], rest[1::2], strict=True))
    return {name: _convert(value.strip(), known[name], things) for name, value in options.items()}


def _convert(value: str, option: app_commands.Parameter, things: Mapping[str, object]) -> object:
    match option.type:
        case AppCommandOptionType.boolean:
            return value.lower() in ("true", "yes")
        case AppCommandOptionType.integer:
            return int(value)
        case AppCommandOptionType.number:
            return float(value)
        case AppCommandOptionType.string:
            return next((each.value for each in option.choices if each.name == value), value)
    return things.get(value, value)
