"""The rows that one command reads and changes, whether they are cached or in the database.

A command gets objects of its own. Nothing that it does to them is seen by others until they are
handed to the writer as `changes`, so a refusal leaves no trace.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import Executable, Result, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.db.database import Database
from bot.store.db.statements import (
    Change,
    Columns,
    Statement,
    key_names,
    key_of,
    statements_for,
    table_of,
)
from bot.store.db.writer import Writer, run
from bot.store.models import Row
from bot.store.state import CACHED, PARTLY, State

R = TypeVar("R", bound=Row)


@dataclass(slots=True)
class _Held:
    before: Columns | None
    # None once it is deleted.
    row: Any


@cache
def _names(kind: type[Row]) -> list[str]:
    return list(kind.model_fields)


def columns_of(row: Row) -> dict[str, Any]:
    values = vars(row)
    return {name: values[name] for name in _names(type(row))}


def made_from(kind: type[R], columns: Mapping[Any, Any]) -> R:
    return kind.model_construct(**columns)


class Rows:
    """Conditions name columns. A list or a set stands for any of its values."""

    def __init__(
        self, state: State, database: Database, place: int, writer: Writer | None = None
    ) -> None:
        """With a `writer`, queries wait for its queue, so that they agree with the state."""
        self.state = state
        self._database = database
        self.statements: list[Statement] = []
        self._place, self._writer = place, writer
        self._held: dict[type[Row], dict[Any, _Held]] = defaultdict(dict)
        self._reading: tuple[AsyncConnection, AsyncExitStack] | None = None

    async def get(self, kind: type[R], key: Any) -> R | None:
        if held := self._held[kind].get(key):
            row: R | None = held.row
            return row
        if columns := self.state.of(kind).rows.get(key):
            return self.hold(kind, columns)
        if kind in CACHED and kind not in PARTLY:
            return None
        parts = zip(key_names(kind), key if isinstance(key, tuple) else [key], strict=True)
        found = await self._select(kind, {name: [value] for name, value in parts})
        return self.hold(kind, found[0]) if found else None

    async def one(self, kind: type[R], key: Any) -> R:
        """A row that must exist."""
        if not (row := await self.get(kind, key)):
            raise LookupError(f"There is no {kind.__name__} {key}.")
        return row

    async def where(self, kind: type[R], **equal: object) -> list[R]:
        """In no order. Put first the condition that leaves the fewest."""
        return [self.hold(kind, each) for each in await self.columns(kind, **equal)]

    async def first(self, kind: type[R], **equal: object) -> R | None:
        found = await self.columns(kind, **equal)
        return self.hold(kind, found[0]) if found else None

    async def columns(self, kind: type[Row], **equal: object) -> list[Columns]:
        """The same rows to read only, which is quicker where there are many."""
        wanted = {k: v if isinstance(v, list | set) else (v,) for k, v in equal.items()}
        found = self._cached(kind, wanted) if kind in CACHED else await self._select(kind, wanted)
        if held := self._held.get(kind):
            key = key_of(kind)
            found = [each for each in found if key(each) not in held]
            found += [vars(each.row) for each in held.values() if each.row]
        for name, values in wanted.items():
            found = [each for each in found if each[name] in values]
        return found

    def hold(self, kind: type[R], columns: Columns) -> R:
        """The command's own object for a row that `columns` has found."""
        held, key = self._held[kind], key_of(kind)(columns)
        if key not in held:
            held[key] = _Held(columns, made_from(kind, columns))
        row: R = held[key].row
        return row

    def count(self, kind: type[Row]) -> int:
        """Of a kind that is cached whole."""
        held = self._held[kind].values()
        return len(self.state.of(kind).rows) + sum(bool(e.row) - bool(e.before) for e in held)

    def add(self, row: Row) -> None:
        """A row that has the key of one that has been read takes its place."""
        held, key = self._held[type(row)], key_of(type(row))(vars(row))
        held.setdefault(key, _Held(None, row)).row = row

    def add_if_absent(self, kind: type[Row], columns: Columns) -> None:
        """It spares a query, but the command cannot read the row back."""
        self.also(self._database.backend.insert_new(kind), columns)

    async def put(self, row: Row) -> None:
        """Add a row in place of any that has its key."""
        await self.get(type(row), key_of(type(row))(vars(row)))
        self.add(row)

    def delete(self, *rows: Row) -> None:
        for row in rows:
            self._held[type(row)][key_of(type(row))(vars(row))].row = None

    def also(self, sql: Executable, values: Columns | None = None) -> None:
        """Have a statement run with the changes. It may touch no table that is cached."""
        self.statements.append(Statement(sql, [values or {}]))

    def changes(self) -> list[Change]:
        return [
            Change(kind, key, each.before, after)
            for kind, held in self._held.items()
            for key, each in held.items()
            if (after := each.row and columns_of(each.row)) != each.before
        ]

    async def check_constraints(self) -> None:
        """Raises IntegrityError if the database would refuse the changes so far."""
        if changes := [each for each in self.changes() if not each.is_of_document_only]:
            await self._catch_up()
            async with self._database.writing() as connection:
                await run(connection, statements_for(changes))
                await connection.rollback()

    async def query(self, sql: Executable) -> Result[*tuple[Any, ...]]:
        """Ask the database, which does not yet have this command's own changes."""
        return await (await self.connection()).execute(sql)

    async def connection(self) -> AsyncConnection:
        if not self._reading:
            await self._catch_up()
            stack = AsyncExitStack()
            connection = await stack.enter_async_context(self._database.reading(self._place))
            self._reading = connection, stack
        return self._reading[0]

    async def __aenter__(self) -> "Rows":
        return self

    async def release(self) -> None:
        """Give the connection back before a long wait. A later query takes another."""
        await self.__aexit__(None, None, None)

    async def __aexit__(self, *raised: Any) -> None:
        if self._reading:
            (_, stack), self._reading = self._reading, None
            await stack.__aexit__(*raised)

    async def _catch_up(self) -> None:
        if self._writer:
            await self._writer.drain()

    def _cached(self, kind: type[Row], wanted: Mapping[str, Iterable[Any]]) -> list[Columns]:
        indexed = self.state.of(kind)
        for name, values in wanted.items():
            return indexed.having(name, *dict.fromkeys(values))
        return list(indexed.rows.values())

    async def _select(
        self, kind: type[Row], wanted: Mapping[str, Collection[Any]]
    ) -> list[Columns]:
        if not all(wanted.values()):
            return []
        table = table_of(kind)
        query = select(table).where(*(table.c[name].in_(each) for name, each in wanted.items()))
        return [row._asdict() for row in await self.query(query)]
