"""/settings: a server's choices, and its house rules."""

from collections.abc import Callable
from typing import NamedTuple

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.client import Sweepdice
from bot.cog import Cog, route, server_only
from bot.interactions.servers import ask
from bot.store.settings import Settings
from bot.ui.autocomplete import Choices, offer
from bot.ui.cards import Card, paged
from bot.ui.options import Short
from bot.ui.sending import replace, reply
from bot.ui.text import bold, clip, plain
from rules.core.errors import RuleError
from rules.core.house_rules import HOUSE_RULES
from rules.core.names import find, fold
from rules.registry import GAMES

GM_ROLE, NO_ROLE = "gm_role", "none"

Roles = dict[str, int]


class Setting(NamedTuple):
    """`choices` maps what a member types to what is stored."""

    meaning: str
    default: str
    choices: dict[str, object]
    get: Callable[[Settings], object]
    put: Callable[[Settings, object], Settings]

    def current(self, settings: Settings) -> str:
        value = self.get(settings)
        return next(
            (name for name, each in self.choices.items() if each == value), "a deleted role"
        )

    def line(self, name: str, settings: Settings) -> str:
        now = f"`{name}` is {bold(self.current(settings))}"
        return f"{now}\n-# {plain(self.meaning)}. Default: {self.default}."


def _own(field: str, meaning: str, default: str, choices: dict[str, object]) -> Setting:
    def put(settings: Settings, value: object) -> Settings:
        return settings.model_copy(update={field: value})

    return Setting(meaning, default, choices, lambda settings: getattr(settings, field), put)


def _house(name: str) -> Setting:
    def put(settings: Settings, value: object) -> Settings:
        return settings.model_copy(update={"house": settings.house.with_rule(name, str(value))})

    rule = HOUSE_RULES[name]
    choices: dict[str, object] = {choice: choice for choice in rule.choices}
    return Setting(rule.meaning, rule.default, choices, lambda s: getattr(s.house, name), put)


async def _roles_of(guild: discord.Guild | None) -> Roles:
    """Lowest first."""
    roles = await ask(guild.fetch_roles()) if guild else None
    return {role.name: role.id for role in sorted(roles or ()) if not role.is_default()}


def settings_with(roles: Roles) -> dict[str, Setting]:
    return {
        GM_ROLE: _own(
            "gm_role_id", "The role that a GM must have", NO_ROLE, {**roles, NO_ROLE: None}
        ),
        "default_game": _own(
            "default_game", "The game of a new character", "now", {game: game for game in GAMES}
        ),
        "show_chance": _own(
            "show_chance", "Whether a roll shows its chance", "yes", {"yes": True, "no": False}
        ),
        "dice_faces": _own(
            "dice_faces", "Whether dice are shown as pictures", "yes", {"yes": True, "no": False}
        ),
        **{name: _house(name) for name in HOUSE_RULES},
    }


def _name_in(typed: str) -> str:
    """A label from autocomplete, which goes on to explain the setting, is valid too."""
    return find(typed.partition(":")[0].strip().replace(" ", "_"), settings_with({}), "setting")


async def setting_names(interaction: discord.Interaction, typed: str) -> Choices:
    labels = {
        name: clip(f"{name}: {each.meaning} (default: {each.default})", 100)
        for name, each in settings_with({}).items()
    }
    found = [(name, label) for name, label in labels.items() if fold(typed) in fold(label)]
    return [app_commands.Choice(name=label, value=name) for name, label in found[:25]]


class SettingsCommand(Cog):
    def __init__(self, bot: Sweepdice) -> None:
        super().__init__(bot)
        # By server, or each keystroke would be a request.
        self._roles_offered: TTLCache[int | None, Roles] = TTLCache(maxsize=20, ttl=15)

    @server_only
    @app_commands.command(description="See or change this server's settings and house rules")
    @app_commands.describe(
        name="Which one (default: list them all)", value="Its new value; needs Manage Server"
    )
    @app_commands.autocomplete(name=setting_names)
    async def settings(
        self, interaction: discord.Interaction, name: Short = "", value: Short = ""
    ) -> None:
        if not (name or value):
            await self.turn_page(interaction, "0")
            return
        if not name:
            raise RuleError("Say which setting that value is for.")
        name = _name_in(name)
        settings = settings_with(await _roles_of(interaction.guild) if name == GM_ROLE else {})
        if value:
            await self._change(interaction, name, settings[name], value)
            return
        async with self.bot.look(interaction) as table:
            text = settings[name].line(name, table.settings)
        choices = plain(clip(", ".join(settings[name].choices), 500))
        await reply(interaction, Card(f"{text}\n-# Choices: {choices}", private=True))

    @settings.autocomplete("value")
    async def setting_values(self, interaction: discord.Interaction, typed: str) -> Choices:
        try:
            name = _name_in(interaction.namespace.name or "")
            roles = self._roles_offered.get(interaction.guild_id) if name == GM_ROLE else {}
            if roles is None:
                roles = await _roles_of(interaction.guild)
                self._roles_offered[interaction.guild_id] = roles
        except RuleError:
            return []
        return offer(typed, settings_with(roles)[name].choices)

    async def _change(
        self, interaction: discord.Interaction, name: str, setting: Setting, typed: str
    ) -> None:
        async with self.bot.change(interaction) as table:
            if not interaction.permissions.manage_guild:
                raise RuleError("Changing a setting needs the Manage Server permission.")
            await table.save_settings(setting.put(table.settings, _value(name, setting, typed)))
            table.record(f"changed the setting {name}", public=True, personal=True)
        await reply(interaction, Card(setting.line(name, table.settings)))

    @route("settings")
    async def turn_page(self, interaction: discord.Interaction, page: str) -> None:
        async with self.bot.look(interaction) as table:
            chosen = table.settings
        settings = settings_with(await _roles_of(interaction.guild) if chosen.gm_role_id else {})
        lines = [setting.line(name, chosen) for name, setting in settings.items()]
        await replace(interaction, paged("Settings", lines, int(page), "settings"))


def _value(name: str, setting: Setting, typed: str) -> object:
    for choice, value in setting.choices.items():
        # A role can come as @name, or as the mention that Discord makes of that.
        if fold(typed) in (fold(choice), f"@{fold(choice)}", f"<@&{value}>"):
            return value
    raise RuleError(f"{name} can be one of: {clip(', '.join(setting.choices), 500)}.")
