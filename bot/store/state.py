"""A server's cached rows at one revision. A state is never changed: a command makes the next."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Executable,
    bindparam,
    cast,
    func,
    literal_column,
    null,
    select,
    true,
    union_all,
)
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import col

from bot.store import models as m
from bot.store.db.statements import Change, Columns, key_of, table_of

# What everyday commands read. The rest grows with time, and stays in the database.
CACHED: tuple[type[m.Row], ...] = (
    *(m.Server, m.Seat, m.Tenure, m.GameSession, m.CountdownRow),
    *(m.Character, m.Presence, m.ActiveCharacter),
    *(m.CombatRow, m.CombatMember, m.TimeCombatRow, m.TimeCombatMember),
    *(m.Deadline, m.DraftRow, m.MapRow, m.HomebrewRow),
)
# Of these kinds, only some rows are loaded.
PARTLY: dict[type[m.Row], ColumnElement[bool]] = {
    m.TimeCombatRow: col(m.TimeCombatRow.open_in).is_not(None)
}
# Roughly what Python needs for each, apart from documents.
BYTES_PER_STATE, BYTES_PER_ROW = 5000, 800
ROWS_AT_ONCE = 500
# Members overtake each other, and to ask the journal is to wait for a commit.
INTERACTIONS_KEPT = 16


class Indexed:
    """The rows of one kind, by key. An index is made when it is first needed."""

    def __init__(self, rows: dict[Any, Columns]) -> None:
        self.rows = rows
        self._indexes: dict[str, dict[Any, list[Columns]]] = {}

    def having(self, name: str, *values: object) -> list[Columns]:
        if name == "id":
            return [self.rows[each] for each in values if each in self.rows]
        if (index := self._indexes.get(name)) is None:
            index = self._indexes[name] = {}
            for row in self.rows.values():
                index.setdefault(row[name], []).append(row)
        return [row for each in values for row in index.get(each, ())]


_NONE = Indexed({})


@dataclass(frozen=True)
class State:
    revision: int | None = None
    # In order. The server's journal has no interaction later than the first, except these.
    last_interactions: tuple[int, ...] = (0,)
    kinds: Mapping[type[m.Row], Indexed] = field(default_factory=dict)
    size: int = BYTES_PER_STATE

    def of(self, kind: type[m.Row]) -> Indexed:
        return self.kinds.get(kind, _NONE)

    def may_have_seen(self, interaction_id: int) -> bool:
        last = self.last_interactions
        return interaction_id <= last[0] or interaction_id in last

    def after(self, changes: Iterable[Change], interaction_id: int) -> Self:
        kinds, size = dict(self.kinds), self.size
        for kind, key, _, after in changes:
            if kind not in CACHED:
                continue
            if kinds.get(kind) is self.kinds.get(kind):
                kinds[kind] = Indexed(dict(self.of(kind).rows))
            rows = kinds[kind].rows
            size += _size_of(after) - _size_of(rows.get(key))
            if after:
                rows[key] = after
            else:
                rows.pop(key, None)
        last = self.last_interactions
        if not self.may_have_seen(interaction_id):
            last = tuple(sorted((*last, interaction_id))[-INTERACTIONS_KEPT:])
        return type(self)(m.new_number(), last, kinds, size)


def _size_of(row: Columns | None) -> int:
    return BYTES_PER_ROW + len(row.get("document", "")) if row else 0


@cache
def _loader() -> tuple[Executable, list[tuple[type[m.Row], dict[str, int]]]]:
    """One statement for all the tables, and where each kind's columns are in its rows."""
    kinds: list[type[m.Row]] = [m.Revision, *CACHED]
    server = bindparam("guild_id", type_=BigInteger)
    types = {(c.name, repr(c.type)): c.type for kind in kinds for c in table_of(kind).c}
    when = col(m.JournalEntry.interaction_id)
    last = select(func.max(when)).where(col(m.JournalEntry.guild_id) == server).scalar_subquery()
    selects, places = [], []
    for number, kind in enumerate(kinds):
        table = table_of(kind)
        own = {(each.name, repr(each.type)): each for each in table.c}
        padded = (own[key] if key in own else cast(null(), each) for key, each in types.items())
        selects.append(
            select(
                literal_column(str(number)),
                last if kind is m.Revision else cast(null(), BigInteger),
                *padded,
            )
            .where(table.c.guild_id == server)
            .where(PARTLY.get(kind, true()))
        )
        places.append((kind, {key[0]: 2 + list(types).index(key) for key in own}))
    return union_all(*selects), places


async def load(connection: AsyncConnection, guild_id: int) -> State:
    statement, places = _loader()
    found: dict[type[m.Row], dict[Any, Columns]] = defaultdict(dict)
    revision, last_interaction, size = None, 0, BYTES_PER_STATE
    async with connection.stream(statement, {"guild_id": guild_id}) as result:
        async for page in result.partitions(ROWS_AT_ONCE):
            for values in page:
                kind, place_of = places[values[0]]
                row = {name: values[place] for name, place in place_of.items()}
                if kind is m.Revision:
                    revision, last_interaction = row["number"], values[1] or 0
                else:
                    found[kind][key_of(kind)(row)] = row
                    size += _size_of(row)
    kinds = {kind: Indexed(rows) for kind, rows in found.items()}
    return State(revision, (last_interaction,), kinds, size)
