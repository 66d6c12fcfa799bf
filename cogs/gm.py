"""/gm: who runs this table."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

import discord
from discord import app_commands

from bot.client import Sweepdice
from bot.cog import Cog, server_group
from bot.interactions.servers import ask
from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card
from bot.ui.sending import reply
from bot.ui.text import mention
from rules.core.errors import RuleError


async def gm_role_of(
    bot: Sweepdice, interaction: discord.Interaction, member: discord.User | discord.Member
) -> int | None:
    """The server's GM role, if the member has it. Discord is asked, so call it before a change."""
    async with bot.look(interaction) as table:
        role_id = table.settings.gm_role_id
    if not role_id:
        return None
    # discord.py shows a member's roles only on a server whose roles it has fetched.
    guild = await ask(bot.fetch_guild(interaction.guild_id or 0, with_counts=False))
    fetched = await ask(guild.fetch_member(member.id)) if guild else None
    return role_id if fetched and fetched.get_role(role_id) else None


async def role_for_the_seat(bot: Sweepdice, interaction: discord.Interaction) -> int | None:
    """For `take_seat`. Discord is asked only if the role decides."""
    async with bot.look(interaction) as table:
        if interaction.permissions.manage_guild or table.gm_id:
            return None
    return await gm_role_of(bot, interaction, interaction.user)


def check_may_be_gm(
    table: UnitOfWork, member: discord.User | discord.Member, role_id: int | None
) -> None:
    if member.bot:
        raise RuleError("A bot can't be the GM.")
    if table.settings.gm_role_id not in (None, role_id):
        raise RuleError("On this server, only members with the GM role can take the seat.")


async def take_seat(
    table: UnitOfWork, interaction: discord.Interaction, role_id: int | None
) -> Card:
    """Returns what the table is to be told, since the seat opens their sheets."""
    manages_server, previous = interaction.permissions.manage_guild, table.gm_id
    if table.is_gm:
        raise RuleError("You are already the GM here.")
    if previous and not manages_server:
        raise RuleError("This table has a GM, who can hand the seat over with /gm give.")
    if not manages_server:
        check_may_be_gm(table, interaction.user, role_id)
    await table.seats.fill(interaction.user.id)
    taken = f", taking the seat from {mention(previous)}" if previous else ""
    text = f"{mention(interaction.user.id)} is now the GM here{taken}."
    if not (await table.seats.clearance()).covers_all:
        text += (
            "\n-# They can read the party's sheets, and any open fight as it stands. An earlier "
            "GM's secret notes, rolls and hidden things stay shut."
        )
    return Card(text, pings=[previous] if previous else [])


@asynccontextmanager
async def as_the_gm(
    bot: Sweepdice, interaction: discord.Interaction, to: str, seated: list[Card]
) -> AsyncIterator[UnitOfWork]:
    """A change for which the member takes an empty seat. `seated` gets what to tell the table."""
    role_id = await role_for_the_seat(bot, interaction)
    async with bot.change(interaction) as table:
        if not table.gm_id:
            seated.append(await take_seat(table, interaction, role_id))
        table.need_gm(to)
        yield table


async def reply_with_all(interaction: discord.Interaction, cards: Iterable[Card]) -> None:
    for card in cards:
        await reply(interaction, card)


async def _hand_over(table: UnitOfWork, to: discord.Member, role_id: int | None) -> str:
    # One who has lost the seat can still pass their secrets to whoever took it.
    if not table.is_gm and to.id == table.gm_id and await table.seats.share_secrets(to.id):
        table.record("passed their secrets to the GM", public=True)
        return (
            f"{mention(to.id)} now has the secrets of {mention(table.origin.user_id)}'s time here."
        )
    table.need_gm("hand the seat over")
    if to.id == table.gm_id:
        raise RuleError("You are already the GM here.")
    check_may_be_gm(table, to, role_id)
    await table.seats.fill(to.id)
    await table.seats.share_secrets(to.id)
    table.record("handed the GM's seat over", public=True)
    return f"{mention(to.id)} is now the GM here."


class GmCommands(Cog):
    gm = server_group("gm", "The GM's seat at this table")

    @gm.command(description="Become the GM of this channel and its threads")
    async def claim(self, interaction: discord.Interaction) -> None:
        role_id = await role_for_the_seat(self.bot, interaction)
        async with self.bot.change(interaction) as table:
            card = await take_seat(table, interaction, role_id)
            table.record("took the GM's seat", public=True)
        await reply(interaction, card)

    @gm.command(description="Hand the GM's seat, with this table's secrets, to someone else")
    @app_commands.describe(to="The new GM")
    async def give(self, interaction: discord.Interaction, to: discord.Member) -> None:
        role_id = await gm_role_of(self.bot, interaction, to)
        async with self.bot.change(interaction) as table:
            text = await _hand_over(table, to, role_id)
        await reply(interaction, Card(text, pings=[to.id]))

    @gm.command(
        description="Leave the GM's seat empty; whoever claims it gets none of your secrets"
    )
    async def leave(self, interaction: discord.Interaction) -> None:
        async with self.bot.change(interaction) as table:
            table.need_gm("leave the seat")
            await table.seats.fill(None)
            table.record("left the GM's seat", public=True)
        await reply(interaction, Card(f"{mention(interaction.user.id)} is no longer the GM here."))

    @gm.command(description="See who the GM is")
    async def show(self, interaction: discord.Interaction) -> None:
        async with self.bot.look(interaction) as table:
            gm_id = table.gm_id
        text = f"{mention(gm_id)} is the GM here." if gm_id else "No GM yet. Try `/gm claim`."
        await reply(interaction, Card(text, private=True))
