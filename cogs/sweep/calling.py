"""Telling people that the fight has moved, without telling the channel whose turn it is."""

import discord

from bot.client import Sweepdice
from bot.store.fights import Combat
from bot.ui.cards import BODY, Card, Tone
from bot.ui.sending import announce, post
from bot.ui.text import batches, mention, plain
from bot.ui.whispers import whisper
from cogs.sweep.views import my_view, view_button
from rules.errors import RuleError
from rules.narcissist.combat.scene import GM, TABLE
from rules.narcissist.combat.state import Wait


async def call_people(
    bot: Sweepdice,
    interaction: discord.Interaction,
    combat: Combat,
    asked: int | None,
    new_sweep: bool,
) -> None:
    """`asked` is whoever has a new question to answer."""
    scene, mover = combat.scene, interaction.user.id
    told = [scene.fighters[n.audience] for n in scene.notices if n.audience in scene.fighters]
    concerned = {asked, *(combat.player_of(each) for each in told if not each.state.gm_run)}
    reached = {mover}
    for user_id in filter(None, concerned - reached):
        if line := bot.whispers.line_to(interaction.channel_id, user_id):
            async with bot.look(line) as table:
                view = await my_view(table, await table.fights.with_id(combat.row.id) or combat)
            view.text, view.pings = (mention(user_id), [user_id]) if user_id == asked else ("", [])
            reached |= {user_id} if await whisper(line, view) else set()
    if card := _public_call(combat, None if asked in reached else asked, new_sweep):
        await announce(interaction, card)


def _public_call(combat: Combat, unreached: int | None, new_sweep: bool) -> Card | None:
    """Players are only ever pinged all together."""
    fight, prompt = combat.scene.fight, combat.scene.fight.prompt
    lines = [plain(each.text) for each in combat.scene.notices if each.audience == TABLE]
    everyone, pings = " ".join(map(mention, combat.players)), list[int]()
    # By post, the ping that opened the Sweep stands for every first declaration.
    first_call = (
        prompt
        and prompt.wait is Wait.DECLARE
        and not combat.scene.fighters[prompt.actor].state.declaration
    )
    if new_sweep:
        lines.append(f"**Sweep {fight.sweep}** begins. {everyone}")
        pings += combat.players
    elif unreached and unreached != combat.gm_id and not (fight.by_post and first_call):
        lines.append(
            f"{everyone} The Sweep is waiting for one of you. **My view** says if it is you."
        )
        pings += combat.players
    if unreached and unreached == combat.gm_id:
        lines.append(f"{mention(unreached)}, the Sweep is waiting for the GM.")
        pings.append(unreached)
    return (
        Card("\n".join(lines), controls=[view_button(combat.row.id)], pings=pings)
        if lines
        else None
    )


def is_private(channel: object) -> bool:
    if not isinstance(channel, discord.TextChannel):
        return False
    return not channel.permissions_for(channel.guild.default_role).view_channel


def check_screen(channel: discord.TextChannel, gm: discord.User | discord.Member) -> None:
    writers = (gm, channel.guild.me)
    may_write = (
        isinstance(m, discord.Member) and channel.permissions_for(m).send_messages for m in writers
    )
    if not (is_private(channel) and all(may_write)):
        raise RuleError(
            "A screen is a channel that @everyone cannot see, and you and I can write in."
        )


async def write_on_screen(
    bot: Sweepdice, combat: Combat, screen_id: int, asked: int | None
) -> None:
    """The GM's screen keeps the log, which an ephemeral message cannot."""
    lines = [
        f"- {plain(each.text)}" for each in combat.scene.notices if each.audience in (GM, TABLE)
    ]
    if asked == combat.gm_id and (prompt := combat.scene.fight.prompt):
        lines.append(f"**Waiting for you:** {plain(prompt.text)}")
    # It may have been opened up since it was chosen.
    if is_private(bot.get_channel(screen_id)):
        for batch in batches(lines, BODY):
            text = f"Sweep {combat.scene.fight.sweep} in <#{combat.row.channel_id}>"
            await post(bot, screen_id, Card(text, body="\n".join(batch), tone=Tone.SECRET))
