"""Which fights show a record, so that their trackers can follow it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from sqlalchemy import literal, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import col

from bot.store.db.statements import Change, Columns
from bot.store.models import (
    Character,
    CombatMember,
    CombatRow,
    DraftRow,
    MapRow,
    Row,
    Seat,
    TimeCombatMember,
    TimeCombatRow,
)
from bot.store.rows import Rows

TIME_COMBAT, COMBAT = str(TimeCombatRow.__tablename__), str(CombatRow.__tablename__)
_MEMBERS = (TimeCombatRow, TimeCombatMember, "fight_id"), (CombatRow, CombatMember, "battle_id")


class Tracked(NamedTuple):
    kind: str
    id: str
    guild_id: int
    channel_id: int

    @classmethod
    def of(cls, row: TimeCombatRow | CombatRow) -> Self:
        return cls(str(row.__tablename__), row.id, row.guild_id, row.channel_id)


async def showing(rows: Rows, changes: Sequence[Change]) -> list[Tracked]:
    found = [(e.kind, e.columns) for e in changes if e.kind in (TimeCombatRow, CombatRow)]
    if drafted := {each.columns["fight_id"] for each in changes if each.kind is DraftRow}:
        found += [(TimeCombatRow, each) for each in await rows.columns(TimeCombatRow, id=drafted)]
    if mapped := {each.columns["channel_id"] for each in changes if each.kind is MapRow}:
        found += [(CombatRow, each) for each in await rows.columns(CombatRow, channel_id=mapped)]
    if any(map(_is_new_gm, changes)):
        found += [(TimeCombatRow, e) for e in await rows.columns(TimeCombatRow) if e["open_in"]]
        found += [(CombatRow, each) for each in await rows.columns(CombatRow)]
    elif ids := {each.key for each in changes if each.kind is Character}:
        for kind, members, column in _MEMBERS:
            fights = {each[column] for each in await rows.columns(members, character_id=ids)}
            found += [(kind, each) for each in await rows.columns(kind, id=fights)]
    return list(dict.fromkeys(_tracked(*each) for each in found))


def _is_new_gm(change: Change) -> bool:
    before, after = change.before or {}, change.after or {}
    return change.kind is Seat and before.get("user_id") != after.get("user_id")


def _tracked(kind: type[Row], row: Columns) -> Tracked:
    return Tracked(str(kind.__tablename__), row["id"], row["guild_id"], row["channel_id"])


async def open_on(connection: AsyncConnection, guild_id: int | None) -> list[Tracked]:
    """With None, those of every server."""
    fights, combats = (
        select(literal(kind), col(model.id), col(model.guild_id), col(model.channel_id)).where(
            *([] if guild_id is None else [col(model.guild_id) == guild_id])
        )
        for kind, model in ((TIME_COMBAT, TimeCombatRow), (COMBAT, CombatRow))
    )
    query = union_all(fights.where(col(TimeCombatRow.open_in).is_not(None)), combats)
    return [Tracked(*row) for row in await connection.execute(query)]
