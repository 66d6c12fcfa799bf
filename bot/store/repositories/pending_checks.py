"""Rolls that wait on a button: a contest, a chase, or the GM's call to the whole table."""

from typing import TypeVar

from pydantic import BaseModel

from bot.store.models import StoredCall
from bot.store.transaction import Visit
from rules.core.errors import RuleError
from rules.engine.game import Order

T = TypeVar("T")


class Call(BaseModel):
    version: int = 1
    order: Order
    # For a contest: the two characters, and what the second is to roll.
    caller: str = ""
    called: str = ""
    reply: str = ""
    # For the whole table: the characters who have rolled.
    answered: list[str] = []


async def open_call(visit: Visit, document: object) -> StoredCall:
    where = visit.where
    row = StoredCall(
        guild_id=where.guild_id,
        channel_id=where.channel_id,
        user_id=where.user_id,
        interaction_id=where.interaction_id,
    )
    await visit.add(row, document)
    return row


async def find_stored(visit: Visit, call_id: str, kind: type[T]) -> tuple[StoredCall, T]:
    row = await visit.session.get(StoredCall, call_id)
    if row is None or row.channel_id != visit.where.channel_id:
        raise RuleError("That is over.")
    return row, visit.open(row, kind)


async def find_call(visit: Visit, call_id: str) -> tuple[StoredCall, Call]:
    return await find_stored(visit, call_id, Call)
