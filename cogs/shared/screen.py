"""The GM's screen: a private channel that keeps their log, as an ephemeral message cannot."""

import discord
from discord import app_commands

from bot.client import Sweepdice
from bot.interactions.servers import NoAnswer, ask
from bot.ui.announcing import lacking
from bot.ui.cards import Card, Tone
from bot.ui.sending import post
from bot.ui.text import plain
from cogs.shared.tracker import Fight, heading, question
from cogs.wording import lines_for
from rules.core.errors import RuleError
from rules.engine.secrecy import THE_GM

NEEDED = ("view_channel", "send_messages", "embed_links")


class TextChannelOption(app_commands.Transformer[Sweepdice]):
    """The channel as Discord sends it. discord.py's own would look for it in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(
        self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /
    ) -> app_commands.AppCommandChannel:
        return value


Screen = app_commands.Transform[app_commands.AppCommandChannel, TextChannelOption]


async def _fetch(bot: discord.Client, guild_id: int, screen_id: int) -> discord.TextChannel | None:
    """As it is now, with its server's roles. None if the bot is shut out."""
    guild = await ask(bot.fetch_guild(guild_id, with_counts=False))
    screen = await ask(guild.fetch_channel(screen_id)) if guild else None
    return screen if isinstance(screen, discord.TextChannel) else None


def _is_private(screen: discord.TextChannel) -> bool:
    return not screen.permissions_for(screen.guild.default_role).view_channel


async def _permissions(screen: discord.TextChannel | None, user_id: int) -> discord.Permissions:
    if screen and (member := await ask(screen.guild.fetch_member(user_id))):
        return screen.permissions_for(member)
    return discord.Permissions.none()


async def _lacking_on(bot: discord.Client, screen: discord.TextChannel | None) -> list[str]:
    assert bot.user is not None
    return lacking(await _permissions(screen, bot.user.id), *NEEDED)


async def check_screen(interaction: discord.Interaction, screen_id: int) -> None:
    if screen := await _fetch(interaction.client, interaction.guild_id or 0, screen_id):
        may_write = (await _permissions(screen, interaction.user.id)).send_messages
        if not (_is_private(screen) and may_write):
            raise RuleError(
                "A screen is a channel that @everyone cannot see, and you can write in."
            )
    if missing := await _lacking_on(interaction.client, screen):
        raise RuleError(f"To keep your log there I need {', '.join(missing)} in that channel.")


def screen_card(fight: Fight, moved_on: bool) -> Card | None:
    """None if the GM's log has nothing new."""
    lines = [f"- {plain(each)}" for each in lines_for(THE_GM, fight.context.events)]
    if moved_on and fight.encounter.prompt and fight.awaited == fight.gm_id:
        lines.append(f"**Waiting for you:** {question(fight, THE_GM)}")
    if not lines:
        return None
    text = f"{heading(fight, THE_GM).capitalize()} in <#{fight.row.channel_id}>"
    return Card(text, body="\n".join(lines), tone=Tone.SECRET)


async def write_on_screen(
    bot: Sweepdice,
    interaction: discord.Interaction | None,
    fight: Fight,
    screen_id: int,
    card: Card,
) -> None:
    # It may have been opened up, or closed to the bot, since it was chosen.
    try:
        screen = await _fetch(bot, fight.row.guild_id, screen_id)
        missing = await _lacking_on(bot, screen)
    except NoAnswer:
        return
    if screen and not _is_private(screen):
        return
    if not missing:
        await post(bot, screen_id, card)
    elif interaction and interaction.user.id == fight.gm_id:
        text = f"🔇 I can't keep your log in <#{screen_id}> without {', '.join(missing)}."
        await bot.announcer.tell_once(interaction, screen_id, missing, text)
