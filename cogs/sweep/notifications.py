"""Telling people that the fight has moved, without telling the channel whose turn it is."""

import discord

from bot.client import Sweepdice
from bot.ui.announcing import lacking
from bot.ui.cards import Card, Tone
from bot.ui.private_messages import send_privately
from bot.ui.sending import post
from bot.ui.text import mention, plain
from cogs.sweep import fights
from cogs.sweep.fights import LoadedTimeCombat
from cogs.sweep.views import my_view, view_button
from rules.core.errors import RuleError
from rules.engine.audience import GM, TABLE
from rules.narcissist.time_combat.state import Wait


async def call_people(
    bot: Sweepdice,
    interaction: discord.Interaction,
    combat: LoadedTimeCombat,
    asked: int | None,
    new_sweep: bool,
) -> None:
    """`asked` is whoever has a new question to answer."""
    context, mover = combat.context, interaction.user.id
    told = [context.fighters[n.audience] for n in context.notices if n.audience in context.fighters]
    concerned = {asked, *(combat.player_of(each) for each in told if not each.state.gm_run)}
    reached = {mover}
    for user_id in filter(None, concerned - reached):
        if line := bot.private_messages.last_interaction(interaction.channel_id, user_id):
            async with bot.look(line) as table:
                view = await my_view(table, await fights.with_id(table, combat.row.id) or combat)
            view.text, view.pings = (mention(user_id), [user_id]) if user_id == asked else ("", [])
            # A private message sets off no notification, and by post nobody is watching.
            if await send_privately(line, view) and not context.fight.by_post:
                reached.add(user_id)
    if card := _public_call(combat, None if asked in reached else asked, new_sweep):
        await bot.announcer.announce(interaction, card)


def _public_call(combat: LoadedTimeCombat, unreached: int | None, new_sweep: bool) -> Card | None:
    """A ping must not tell the channel whose turn it is."""
    fight = combat.context.fight
    lines = [plain(each.text) for each in combat.context.notices if each.audience == TABLE]
    everyone, pings = " ".join(map(mention, combat.players)), list[int]()
    is_declaring = fight.prompt and fight.prompt.wait is Wait.DECLARE
    if new_sweep:
        lines.append(f"**Sweep {fight.sweep}** begins. {everyone}")
        pings += combat.players
    elif unreached and unreached != combat.gm_id:
        # The tracker shows who has yet to declare, so to call just them gives nothing away.
        pings += (
            _undeclared(combat)
            if unreached in _undeclared(combat) and is_declaring
            else combat.players
        )
        called = " ".join(map(mention, pings))
        lines.append(
            f"{called} The Sweep is waiting for one of you. **My view** says if it is you."
        )
    if unreached and unreached == combat.gm_id:
        lines.append(f"{mention(unreached)}, the Sweep is waiting for the GM.")
        pings.append(unreached)
    return (
        Card("\n".join(lines), controls=[view_button(combat.row.id)], pings=pings)
        if lines
        else None
    )


def _undeclared(combat: LoadedTimeCombat) -> list[int]:
    return [
        user_id
        for user_id in combat.players
        if any(each.is_active and not each.state.declaration for each in combat.played_by(user_id))
    ]


def is_private(channel: object) -> bool:
    if not isinstance(channel, discord.TextChannel):
        return False
    return not channel.permissions_for(channel.guild.default_role).view_channel


def _lacking_on(screen: discord.TextChannel) -> list[str]:
    me = screen.guild.me
    mine = screen.permissions_for(me) if me else discord.Permissions.none()
    return lacking(mine, "view_channel", "send_messages", "embed_links")


def check_screen(channel: discord.TextChannel, gm: discord.User | discord.Member) -> None:
    may_write = isinstance(gm, discord.Member) and channel.permissions_for(gm).send_messages
    if not (is_private(channel) and may_write):
        raise RuleError("A screen is a channel that @everyone cannot see, and you can write in.")
    if missing := _lacking_on(channel):
        raise RuleError(f"To keep your log there I need {', '.join(missing)} in that channel.")


async def write_on_screen(
    bot: Sweepdice,
    interaction: discord.Interaction,
    combat: LoadedTimeCombat,
    screen_id: int,
    asked: int | None,
) -> None:
    """The GM's screen keeps the log, which an ephemeral message cannot."""
    lines = [
        f"- {plain(each.text)}" for each in combat.context.notices if each.audience in (GM, TABLE)
    ]
    if asked == combat.gm_id and (prompt := combat.context.fight.prompt):
        lines.append(f"**Waiting for you:** {plain(prompt.text)}")
    # It may have been opened up, or closed to the bot, since it was chosen.
    screen = bot.get_channel(screen_id)
    if not (lines and isinstance(screen, discord.TextChannel) and is_private(screen)):
        return
    if not (missing := _lacking_on(screen)):
        text = f"Sweep {combat.context.fight.sweep} in <#{combat.row.channel_id}>"
        await post(bot, screen_id, Card(text, body="\n".join(lines), tone=Tone.SECRET))
    elif interaction.user.id == combat.gm_id:
        text = f"🔇 I can't keep your log in {screen.mention} without {', '.join(missing)}."
        await bot.announcer.tell_once(interaction, screen_id, missing, text)
