"""Each is one change to all the sheets in it, so nothing is doubled or lost."""

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cog import Cog, look, or_nothing, route, server_group, server_only
from bot.store.models import Character
from bot.store.unit_of_work import UnitOfWork
from bot.ui.autocomplete import Choices, extended, offer
from bot.ui.cards import Card
from bot.ui.forms import chosen
from bot.ui.options import Phrase, Short
from bot.ui.sending import reply, rewrite_pressed
from bot.ui.text import plain
from cogs.gm import as_the_gm, reply_with_all
from cogs.loot.cards import key_of, pile_card
from cogs.shared.autocomplete import GAME_CHOICES, character_names
from cogs.shared.games import game_here
from cogs.wording import lines_for
from rules.core.errors import RuleError
from rules.engine import loot
from rules.engine.loot import Gave, Goods, LootDropped, Pile
from rules.engine.secrecy import THE_GM
from rules.registry import GAMES

WHOSE = "From whom (default: your active character)"
Amount = Range[int, 1, loot.MOST_MONEY]


@or_nothing
async def belongings(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        sheet = table.characters.sheet(await _mine(table, interaction.namespace.character))
        return offer(typed, extended(typed, (each.name for each in sheet.parcels())))


@or_nothing
async def in_the_pile(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        pile = await table.piles.current()
        return offer(typed, extended(typed, (each.name for each in pile.parcels)))


async def _mine(table: UnitOfWork, name: str | None) -> Character:
    return await table.characters.to_change(await table.characters.get(name))


async def _receiver(table: UnitOfWork, name: str, giver: Character) -> Character:
    characters = table.characters
    receiver = await characters.get(name)
    if receiver.id == giver.id:
        raise RuleError(f"{giver.name} has it already. Name someone else.")
    if not (await characters.is_here(receiver) or await characters.may_change(receiver)):
        raise RuleError(f"{receiver.name} is not at this table. See /party.")
    return receiver


def _move(
    table: UnitOfWork, game: str, goods: Goods, giver: Character | None, receiver: Character | None
) -> None:
    for character, sign in ((giver, -1), (receiver, 1)):
        if character:
            sheet = table.characters.sheet_as(character, GAMES[game].sheet)
            try:
                loot.change(sheet, goods, sign)
            except RuleError as error:
                raise RuleError(f"{character.name}: {error}") from None
    one, other = (each and table.characters.actor(each).who for each in (giver, receiver))
    table.context.emit(Gave(one or None, other or None, goods.told))


def _told(table: UnitOfWork, did: str, *those: Character | None) -> Card:
    """What a hidden character does is for the GM alone."""
    is_secret = any(each and each.hidden for each in those)
    table.record(did, public=not is_secret)
    lines = lines_for(THE_GM, table.context.events)
    return Card("\n".join(map(plain, lines)), private=is_secret)


async def _shares(table: UnitOfWork, game: str, money: int) -> tuple[Sequence[Character], Goods]:
    """Those who are played here and alive, and what each gets."""
    played = (each for each in await table.characters.played_here() if each.game == game)
    party = [
        each
        for each in played
        if each.owner_id != table.gm_id and not table.characters.sheet(each).is_dead
    ]
    if not party:
        raise RuleError("No player has a character at this table. See /party.")
    if money < len(party):
        raise RuleError(f"There is too little to split {len(party)} ways.")
    return party, Goods(money=money // len(party))


class LootCommands(Cog):
    loot = server_group("loot", "A pile that the GM drops, and players take from")

    @app_commands.command(description="Give things or money to another character")
    @app_commands.describe(what="Such as Pistol, or 2 Medkits, $50", to="To whom", character=WHOSE)
    @app_commands.autocomplete(what=belongings, to=character_names, character=character_names)
    @server_only
    async def give(
        self, interaction: discord.Interaction, what: Phrase, to: Short, character: Short = ""
    ) -> None:
        await self._give(interaction, what, to, character)

    @app_commands.command(description="Spend money, or pay it to another character")
    @app_commands.describe(amount="How much", to="To whom (default: it is spent)", character=WHOSE)
    @app_commands.autocomplete(to=character_names, character=character_names)
    @server_only
    async def pay(
        self,
        interaction: discord.Interaction,
        amount: Amount,
        to: Short = "",
        character: Short = "",
    ) -> None:
        await self._give(interaction, f"${amount}", to, character)

    async def _give(self, interaction: discord.Interaction, what: str, to: str, name: str) -> None:
        async with self.bot.change(interaction) as table:
            giver = await _mine(table, name)
            receiver = await _receiver(table, to, giver) if to else None
            goods = loot.part_of(table.characters.sheet(giver), what, giver.name)
            _move(table, giver.game, goods, giver, receiver)
            card = _told(table, "handed something over", giver, receiver)
        await reply(interaction, card)

    @app_commands.command(description="Share your money equally among the party, yourself included")
    @app_commands.describe(amount="How much in all; you keep what is left over", character=WHOSE)
    @app_commands.autocomplete(character=character_names)
    @server_only
    async def split(
        self, interaction: discord.Interaction, amount: Amount, character: Short = ""
    ) -> None:
        async with self.bot.change(interaction) as table:
            giver = await _mine(table, character)
            loot.part_of(table.characters.sheet(giver), f"${amount}", giver.name)
            party, share = await _shares(table, giver.game, amount)
            if not (others := [each for each in party if each.id != giver.id]):
                raise RuleError("Nobody else is at this table. See /party.")
            for each in others:
                _move(table, giver.game, share, giver, each)
            card = _told(table, "split some money", giver)
        await reply(interaction, card)

    @loot.command(description="GM: drop things and money for the party to take")
    @app_commands.describe(
        what="Such as 2 Medkits, Shotgun, $300",
        game="Which game (default: the game session's, or the server's)",
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def drop(
        self, interaction: discord.Interaction, what: Phrase, game: str | None = None
    ) -> None:
        seated: list[Card] = []
        async with as_the_gm(self.bot, interaction, "drop loot", seated) as table:
            lying = await table.piles.find()
            cards = await _drop(
                table, game or (lying.game if lying else await game_here(table)), what
            )
        await reply_with_all(interaction, [*cards, *seated])

    @route("spoils")
    async def drop_prepared(self, interaction: discord.Interaction, key: str) -> None:
        async with self.bot.change(interaction) as table:
            table.need_gm("drop loot")
            plan = table.plans.plan(await table.plans.with_id(key))
            cards = await _drop(table, plan.game, plan.loot)
        await reply_with_all(interaction, cards)

    @loot.command(description="Take from the pile")
    @app_commands.describe(
        what="Such as Shotgun, all Medkits, or $50", character="For whom (default: your active one)"
    )
    @app_commands.autocomplete(what=in_the_pile, character=character_names)
    async def take(
        self, interaction: discord.Interaction, what: Phrase, character: Short = ""
    ) -> None:
        async with self.bot.change(interaction) as table:
            goods = (await table.piles.current()).pick(what, "The pile")
            _, card = await _take(table, goods, await _mine(table, character))
        await reply(interaction, card)

    @route("take")
    async def press_take(self, interaction: discord.Interaction) -> None:
        async with self.bot.change(interaction) as table:
            lying = (await table.piles.current()).parcels
            if not (found := [e.times(1) for e in lying if key_of(e) == chosen(interaction)]):
                raise RuleError("That has been taken. /loot show has what is left.")
            pile, card = await _take(table, Goods(parcels=found[:1]), await _mine(table, None))
        await _tell_and_redraw(interaction, pile, card)

    @route("split")
    async def press_split(self, interaction: discord.Interaction) -> None:
        async with self.bot.change(interaction) as table:
            pile = await table.piles.current()
            party, share = await _shares(table, pile.game, pile.money)
            if not (table.is_gm or any(each.owner_id == interaction.user.id for each in party)):
                raise RuleError("That is for the party or the GM to split.")
            for each in party:
                _move(table, pile.game, share, None, each)
            await table.piles.take(Goods(money=share.money * len(party)))
            card = _told(table, "split the loot's money")
        await _tell_and_redraw(interaction, pile, card)

    @loot.command(description="Show what is left of the pile")
    async def show(self, interaction: discord.Interaction) -> None:
        async with self.bot.look(interaction) as table:
            card = pile_card(await table.piles.current())
        await reply(interaction, card)

    @loot.command(description="GM: take away what is left of the pile")
    async def clear(self, interaction: discord.Interaction) -> None:
        async with self.bot.change(interaction) as table:
            table.need_gm("clear the loot")
            await table.piles.take((await table.piles.current()).model_copy(deep=True))
            table.record("cleared the loot", public=True)
        await reply(interaction, Card("The loot is gone."))


async def _drop(table: UnitOfWork, game: str, what: str) -> list[Card]:
    goods = loot.new_goods(blank := table.characters.blank(game), what)
    pile = await table.piles.add(game, goods)
    table.context.emit(LootDropped(goods.told))
    table.record("dropped loot", public=True)
    labels = ", ".join(loot.labels_in(goods, blank))
    remark = Card(f"Not in the catalogue, and so only a name: {plain(labels)}.", private=True)
    return [pile_card(pile), *[remark] * bool(labels)]


async def _take(table: UnitOfWork, goods: Goods, taker: Character) -> tuple[Pile, Card]:
    pile = await table.piles.take(goods)
    _move(table, pile.game, goods, None, taker)
    return pile, _told(table, "took loot", taker)


async def _tell_and_redraw(interaction: discord.Interaction, pile: Pile, card: Card) -> None:
    if interaction.message:
        await rewrite_pressed(interaction, pile_card(pile))
    await reply(interaction, card)
