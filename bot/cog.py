"""What every cog is built on."""

import inspect
from collections.abc import Callable, Coroutine
from contextlib import AbstractAsyncContextManager
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Handler, Sweepdice
from bot.store.unit_of_work import UnitOfWork
from bot.ui.autocomplete import Choices
from rules.core.errors import RuleError

H = TypeVar("H", bound=Handler)
C = TypeVar("C")
Complete = Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]


def route(name: str) -> Callable[[H], H]:
    """Send the buttons, menus and forms whose address starts with `name` to this method."""

    def mark(handler: H) -> H:
        vars(handler)["route"] = name
        return handler

    return mark


def server_group(name: str, description: str) -> app_commands.Group:
    """A command with subcommands that needs a server's tables."""
    installs = app_commands.AppInstallationType(guild=True, user=False)
    contexts = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
    return app_commands.Group(
        name=name, description=description, allowed_contexts=contexts, allowed_installs=installs
    )


def server_only(command: C) -> C:
    """The same for a command without subcommands."""
    app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(command)
    return app_commands.allowed_installs(guilds=True, users=False)(command)


def look(interaction: discord.Interaction) -> AbstractAsyncContextManager[UnitOfWork]:
    """The table, for autocomplete functions, which have no cog to ask."""
    assert isinstance(interaction.client, Sweepdice)
    return interaction.client.look(interaction, anywhere=True)


def or_nothing(complete: Complete) -> Complete:
    """For autocomplete that uses `look`. It has no way to show a refusal, so it offers nothing."""

    @wraps(complete)
    async def guarded(interaction: discord.Interaction, typed: str) -> Choices:
        try:
            return await complete(interaction, typed)
        except RuleError:
            return []

    return guarded


class Cog(commands.Cog):
    def __init__(self, bot: Sweepdice) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        for _, method in inspect.getmembers(self, inspect.ismethod):
            if name := getattr(method, "route", None):
                self.bot.routes[name] = method
