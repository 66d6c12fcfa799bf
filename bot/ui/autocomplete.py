"""Autocomplete. Every label that is offered is also valid when typed."""

from collections.abc import Iterable

from discord import app_commands

from bot.ui.cards import MOST_CHOICES
from rules.core.names import matching

Choices = list[app_commands.Choice[str]]


def offer(typed: str, names: Iterable[str]) -> Choices:
    found = matching(typed, names)[:MOST_CHOICES]
    return [app_commands.Choice(name=name, value=name) for name in found]
