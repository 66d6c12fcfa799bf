"""/macro: saved rolls."""

import discord
from discord import app_commands

from bot.client import Sweepdice
from bot.cog import Cog, look, or_nothing, route
from bot.interactions.origin import origin_of
from bot.store.repositories.macros import Scope
from bot.store.repositories.roll_history import Visibility
from bot.ui.autocomplete import Choices, offer
from bot.ui.cards import Card, paged
from bot.ui.options import Passage, Short
from bot.ui.sending import replace, reply
from bot.ui.text import bold, clip, plain
from cogs.gm import gm_role_of
from cogs.roll.panels import roll_panel
from cogs.roll.rolling import VISIBILITIES, WHO_SEES, make_roll
from rules.core.errors import RuleError
from rules.dice.notation.macros import macro_name

WHOSE = {"character": "your character's", "me": "yours", "server": "the server's"}


@or_nothing
async def macro_names(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        return offer(typed.removeprefix("$"), sorted(await table.macros.texts()))


async def _check_may_change(bot: Sweepdice, interaction: discord.Interaction, scope: Scope) -> None:
    if scope != "server" or not origin_of(interaction, anywhere=True).guild_id:
        return
    is_manager = interaction.permissions.manage_guild
    if not (is_manager or await gm_role_of(bot, interaction, interaction.user)):
        raise RuleError("The server's macros are for those with Manage Server or the GM role.")


class MacroCommands(Cog):
    macro = app_commands.Group(name="macro", description="Saved rolls, which /roll takes as $name")

    @macro.command(description="Save a roll under a name")
    @app_commands.describe(
        name="One word, such as sneak",
        dice="The roll, such as 4d6 + 1 luck vs 16",
        scope="Whose it is: yours everywhere (the default), your active character's, the server's",
    )
    async def save(
        self, interaction: discord.Interaction, name: Short, dice: Passage, scope: Scope = "me"
    ) -> None:
        name = macro_name(name)
        await _check_may_change(self.bot, interaction, scope)
        async with self.bot.change(interaction, anywhere=True) as table:
            replaced, read = await table.macros.save(name, dice, scope)
            table.record(f"saved the macro ${name}", personal=True)
        lines = [
            f"Saved {bold('$' + name)} as {WHOSE[scope]}: {plain(clip(dice, 400))}",
            f"-# It was {plain(clip(replaced, 400))}" if replaced else "",
            *(f"❓ {plain(clip(str(each.caution), 200))}" for each in read[:3] if each.caution),
            f"-# Roll it with `/macro run`, or in a sum: `/roll ${name} + 2`",
        ]
        await reply(interaction, Card("\n".join(filter(None, lines)), private=True))

    @macro.command(description="Roll a macro")
    @app_commands.describe(
        name="Which macro", extra="More for the roll, such as + 2 or vs 16", visibility=WHO_SEES
    )
    @app_commands.autocomplete(name=macro_names)
    @app_commands.choices(visibility=VISIBILITIES)
    async def run(
        self,
        interaction: discord.Interaction,
        name: Short,
        extra: Passage = "",
        visibility: str = "everyone",
    ) -> None:
        text = f"${macro_name(name)} {extra}".strip()
        await make_roll(self.bot, interaction, text, Visibility(visibility))

    @macro.command(description="Post a message of buttons, one for each macro. It works for good")
    @app_commands.describe(
        scope="The server's for anyone to press, or your character's or yours for you alone",
        names="Which macros, with commas between (default: all of that scope)",
    )
    async def panel(
        self, interaction: discord.Interaction, scope: Scope | None = None, names: Passage = ""
    ) -> None:
        async with self.bot.look(interaction, anywhere=True) as table:
            card = await roll_panel(table, scope, names)
        await reply(interaction, card)

    @route("macro")
    async def press_macro(
        self, interaction: discord.Interaction, scope: str, holder: str, name: str
    ) -> None:
        """It rolls the macro as it is now, for whoever presses."""
        if scope == "me" and holder != str(interaction.user.id):
            raise RuleError("Those are another member's macros. /macro panel makes your own.")
        is_private = bool(interaction.message and interaction.message.flags.ephemeral)
        visibility = Visibility.ME if is_private else Visibility.EVERYONE
        played = holder if scope == "character" else ""
        await make_roll(self.bot, interaction, f"${name}", visibility, character_id=played)

    @macro.command(description="Delete a macro")
    @app_commands.describe(name="Which macro", scope="Whose (default: the one that you would roll)")
    @app_commands.autocomplete(name=macro_names)
    async def delete(
        self, interaction: discord.Interaction, name: Short, scope: Scope | None = None
    ) -> None:
        if scope is None:
            async with self.bot.look(interaction, anywhere=True) as table:
                scope, _ = await table.macros.find(macro_name(name), None)
        await _check_may_change(self.bot, interaction, scope)
        async with self.bot.change(interaction, anywhere=True) as table:
            _, row = await table.macros.find(macro_name(name), scope)
            await table.macros.delete(row)
            table.record(f"deleted the macro ${row.name}", personal=True)
        text = f"Deleted {bold('$' + row.name)} ({WHOSE[scope]}). `/undo` brings it back."
        await reply(interaction, Card(text, private=True))

    @macro.command(name="list", description="List the macros that you can roll here")
    async def list_all(self, interaction: discord.Interaction) -> None:
        await self.turn_page(interaction, "0")

    @route("macros")
    async def turn_page(self, interaction: discord.Interaction, page: str) -> None:
        async with self.bot.look(interaction, anywhere=True) as table:
            lines = [
                f"{bold('$' + row.name)} ({WHOSE[scope]}): {clip(plain(row.text), 1500)}"
                for scope, row in await table.macros.within_reach()
            ]
        lines = lines or ["None yet. Try `/macro save`."]
        await replace(interaction, paged("Macros", lines, int(page), "macros"))
