"""Runs a command that was typed out whole and sent without picking it from the list."""

import re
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
            options = read_options(self._commands[name], typed.removeprefix(name))
            await member.slash(self._channel, name, **options)
        except (ValueError, simcord.SetupError):
            advice = "I can't run that as typed. Type / and pick the command from the list."
            await message.channel.send(advice, allowed_mentions=discord.AllowedMentions.none())


def read_options(command: app_commands.Command[Any, ..., Any], text: str) -> dict[str, Any]:
    """Read `Bomb dice: 3 hidden: yes`. What comes before any name is the first option."""
    kinds = {each.display_name: each.type for each in command.parameters}
    first, *rest = re.split(rf" ({'|'.join(kinds)}):", text) if kinds else [""]
    options = {next(iter(kinds)): first} if first.strip() else {}
    options |= dict(zip(rest[::2], rest[1::2], strict=True))
    return {name: _convert(value.strip(), kinds[name]) for name, value in options.items()}


def _convert(value: str, kind: AppCommandOptionType) -> object:
    if kind is AppCommandOptionType.boolean:
        return value.lower() in ("true", "yes")
    return int(value) if kind is AppCommandOptionType.integer else value
