"""The loot that lies in a channel."""

from bot.store.models import PileRow
from bot.store.transaction import Transaction
from rules.core.errors import RuleError
from rules.engine.loot import Goods, Pile


class Piles:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._origin = transaction.origin

    async def _row(self) -> PileRow | None:
        return await self._transaction.rows.first(PileRow, channel_id=self._origin.channel_id)

    async def find(self) -> Pile | None:
        return self._transaction.open(row, Pile) if (row := await self._row()) else None

    async def current(self) -> Pile:
        if (pile := await self.find()) is None:
            raise RuleError("There is no loot here now.")
        return pile

    async def add(self, game: str, goods: Goods) -> Pile:
        if (pile := await self.find()) is None:
            row = PileRow(guild_id=self._origin.guild_id, channel_id=self._origin.channel_id)
            self._transaction.add(row, pile := Pile(game=game))
        if pile.game != game:
            raise RuleError("Another game's loot lies here. /loot clear takes it away.")
        pile.add(goods)
        pile.check_fits_a_pile()
        return pile

    async def take(self, goods: Goods) -> Pile:
        """A pile that is empty is gone."""
        pile, row = await self.current(), await self._row()
        pile.add(goods, -1)
        if row and not pile:
            self._transaction.remove(row)
        return pile
