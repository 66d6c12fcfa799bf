"""What members make for a server: homebrew, random tables and prepared encounters.

Anyone can claim an empty seat, so being a GM gives no say over another's. That comes with a seat
that its author has handed on.
"""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, ClassVar, Generic, TypeVar

from sqlalchemy import select
from sqlmodel import col

from bot.store.catalogues import authors_open_to, named_in
from bot.store.models import Authored, HomebrewRow, PlanRow, TableRow
from bot.store.rows import made_from
from bot.store.state import CACHED
from bot.store.transaction import Transaction
from rules.core.errors import RuleError
from rules.core.names import find, fold, tidy_name
from rules.engine.encounter.plans import EncounterPlan
from rules.engine.homebrew.kinds import Recipe
from rules.engine.random_tables import RandomTable
from rules.homebrew import OwnEntry

R = TypeVar("R", bound=Authored)


class AuthoredRecords(Generic[R]):
    kind: type[R]
    noun: ClassVar[str]
    # For each server.
    most: ClassVar[int]

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._rows, self._origin = transaction.rows, transaction.origin
        self._authors = authors_open_to(self._rows.state, self._origin.user_id)
        self._read: list[R] | None = None

    async def _all(self) -> list[R]:
        """To read only. Those that are not cached come without their documents."""
        if self._read is None:
            if self.kind in CACHED:
                found: Iterable[Any] = await self._rows.columns(self.kind)
            else:
                columns = (name for name in self.kind.model_fields if name != "document")
                query = select(*(getattr(self.kind, name) for name in columns))
                here = col(self.kind.guild_id) == self._origin.guild_id
                found = (await self._rows.query(query.where(here))).mappings()
            self._read = [made_from(self.kind, each) for each in found]
        return self._read

    def may_change(self, row: R) -> bool:
        return row.author_id in self._authors or (not row.author_id and self._transaction.is_gm)

    def label(self, row: R) -> str:
        return row.name

    async def listed(self, also_by: int | None = None) -> list[R]:
        """Those that the member may know of, their own first."""
        found = (
            row
            for row in await self._all()
            if not row.hidden or self.may_change(row) or row.author_id == also_by
        )
        return sorted(found, key=lambda row: (not self.may_change(row), row.name_key, row.id))

    async def named(self, typed: str) -> R:
        listed = await self.listed()
        same = [row for row in listed if row.name_key == fold(typed)]
        is_plain = len(set(map(self.label, same))) == 1
        return await self.with_id(
            (same[0] if is_plain else find(typed, listed, self.noun, self.label)).id
        )

    async def with_id(self, key: str) -> R:
        row = await self._rows.get(self.kind, key)
        is_here = row and row.guild_id == self._origin.guild_id
        if not (row and is_here) or (row.hidden and not self.may_change(row)):
            raise RuleError(f"That {self.noun} is no longer here.")
        return row

    def to_change(self, row: R, manages_server: bool = False) -> R:
        if not (manages_server or self.may_change(row)):
            who = "its author, or by a GM to whom they hand their seat"
            raise RuleError(f"{row.name} can be changed only by {who}.")
        return row

    def delete(self, row: R) -> None:
        self._transaction.remove(row)

    async def _put(
        self, earlier: R | None, name: str, document: object, hidden: bool, **columns: str
    ) -> R:
        if earlier:
            row = self.to_change(await self._rows.one(self.kind, earlier.id))
        elif len(await self._all()) >= self.most:
            raise RuleError(f"A server can keep {self.most} of those. Delete one first.")
        else:
            origin, name = self._origin, tidy_name(name)
            columns |= {"name": name, "name_key": fold(name)}
            row = self.kind(guild_id=origin.guild_id, author_id=origin.user_id, **columns)  # type: ignore[arg-type]
            (await self._all()).append(row)
        row.hidden = hidden
        self._transaction.add(row, document)
        return row

    async def own(self, name: str) -> R | None:
        """The one that a new one of that name would replace."""
        key = fold(tidy_name(name))
        return next(
            (e for e in await self._all() if e.name_key == key and self.may_change(e)), None
        )


def entry_of(row: HomebrewRow) -> OwnEntry:
    recipe = Recipe.model_validate_json(row.document)
    return OwnEntry(row.game, row.kind, row.name, recipe, row.hidden)


class Homebrew(AuthoredRecords[HomebrewRow]):
    kind, noun, most = HomebrewRow, "homebrew entry", 500

    def label(self, row: HomebrewRow) -> str:
        return f"{row.name} ({row.kind}, {row.game})"

    async def like(self, entry: OwnEntry) -> HomebrewRow | None:
        key = attrgetter("game", "kind", "name_key")
        return next((row for row in await self._all() if key(row) == entry.key), None)

    async def put(self, entry: OwnEntry) -> HomebrewRow:
        """It must have passed `check_entries`."""
        game, kind, name, recipe, hidden, _ = entry
        if hidden and entry.replaces_the_books:
            raise RuleError(f"The book's {name} is no secret. To hide yours, give it another name.")
        return await self._put(await self.like(entry), name, recipe, hidden, game=game, kind=kind)

    async def needed_by(self, documents: Iterable[str], game: str = "") -> list[OwnEntry]:
        rows = [e for e in await self._rows.columns(HomebrewRow) if game in ("", e["game"])]
        return [entry_of(made_from(HomebrewRow, each)) for each in named_in(documents, rows)]


class RandomTables(AuthoredRecords[TableRow]):
    kind, noun, most = TableRow, "table", 200
    # Or one player could use up the server's room.
    MOST_FOR_A_PLAYER = 20

    async def put(self, name: str, table: RandomTable, hidden: bool) -> TableRow:
        mine = [row for row in await self._all() if row.author_id == self._origin.user_id]
        earlier, key = await self.own(name), fold(tidy_name(name))
        open_ones = (row for row in await self._all() if not row.hidden and row is not earlier)
        if not hidden and any(row.name_key == key for row in open_ones):
            raise RuleError("Someone else has a table of that name. Give yours another.")
        if not (earlier or self._transaction.is_gm) and len(mine) >= self.MOST_FOR_A_PLAYER:
            raise RuleError(f"Only a GM can keep more than {self.MOST_FOR_A_PLAYER} tables.")
        return await self._put(earlier, name, table, hidden)

    async def within_reach_of(self, first: TableRow) -> dict[str, tuple[str, RandomTable]]:
        """By folded name: all that a roll on it could call. Its author's own come first."""
        listed = await self.listed(also_by=first.author_id)
        listed = [row for row in listed if not row.hidden or row.author_id == first.author_id]
        listed.sort(key=lambda row: row.author_id == first.author_id)
        known, found = {row.name_key: row for row in (*listed, first)}, {}
        waiting = [first.name_key]
        for key in waiting:
            if key in known and key not in found:
                row = await self._rows.one(TableRow, known[key].id)
                found[key] = row.name, (table := RandomTable.model_validate_json(row.document))
                waiting += map(fold, table.calls())
        return found


class Plans(AuthoredRecords[PlanRow]):
    kind, noun, most = PlanRow, "encounter of yours", 100

    async def start(self, name: str, game: str) -> PlanRow:
        if await self.own(name):
            raise RuleError("You have an encounter of that name. /encounter show opens it.")
        return await self._put(None, name, EncounterPlan(game=game), hidden=True)

    def plan(self, row: PlanRow) -> EncounterPlan:
        return self._transaction.open(row, EncounterPlan)
