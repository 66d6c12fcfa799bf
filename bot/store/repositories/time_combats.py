"""The rows of a channel's Time Combat: the fight, its members, its log and its deadline."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlmodel import col, func, select

from bot.store.models import (
    Character,
    Deadline,
    Event,
    JournalEntry,
    TimeCombatMember,
    TimeCombatRow,
)
from bot.store.repositories.seats import Seats
from bot.store.transaction import Transaction
from rules.core.errors import RuleError
from rules.engine.audience import GM

LOG_LINES = 16


class LogLine(NamedTuple):
    audience: str
    sweep: int
    text: str
    undone: bool


class TimeCombats:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._session = transaction.session
        self._origin = transaction.origin

    async def open_row(self) -> TimeCombatRow | None:
        query = select(TimeCombatRow).where(TimeCombatRow.open_in == self._origin.channel_id)
        return (await self._session.exec(query)).first()

    async def row_with_id(self, fight_id: str) -> TimeCombatRow | None:
        """A fight of this channel, even one that has ended."""
        row = await self._session.get(TimeCombatRow, fight_id)
        return row if row and row.channel_id == self._origin.channel_id else None

    async def row_of(self, character: Character) -> TimeCombatRow | None:
        """The open fight that they are in, in whichever channel."""
        member = await self._member(character)
        return await self._session.get_one(TimeCombatRow, member.fight_id) if member else None

    async def is_engaged(self, character: Character) -> bool:
        return await self._member(character) is not None

    async def _member(self, character: Character) -> TimeCombatMember | None:
        query = select(TimeCombatMember).where(TimeCombatMember.character_id == character.id)
        return (await self._session.exec(query)).first()

    async def add(self, document: object) -> TimeCombatRow:
        if await self.open_row():
            raise RuleError("Time Combat is already under way here. See /sweep status.")
        guild_id, here = self._origin.guild_id, self._origin.channel_id
        row = TimeCombatRow(guild_id=guild_id, channel_id=here, open_in=here)
        await self._transaction.add(row, document)
        return row

    async def add_member(self, row: TimeCombatRow, character: Character) -> None:
        # A row is moved and not replaced, or an undo would have two for one character.
        member = await self._member(character) or TimeCombatMember(
            guild_id=character.guild_id, character_id=character.id, fight_id=""
        )
        member.fight_id = row.id
        self._session.add(member)

    async def remove_member(self, character: Character) -> None:
        await self._session.delete(await self._member(character))

    async def close(self, row: TimeCombatRow) -> None:
        row.open_in = None
        query = select(TimeCombatMember).where(TimeCombatMember.fight_id == row.id)
        for member in await self._session.exec(query):
            await self._session.delete(member)

    async def deadline(self, row: TimeCombatRow) -> Deadline | None:
        return await self._session.get(Deadline, row.id)

    async def set_deadline(self, row: TimeCombatRow, gm_id: int, due: int) -> Deadline:
        place = {"guild_id": row.guild_id, "channel_id": row.channel_id}
        deadline = Deadline(fight_id=row.id, gm_id=gm_id, due=due, **place)
        await self._session.merge(deadline)
        return deadline

    async def clear_deadline(self, row: TimeCombatRow) -> None:
        if deadline := await self.deadline(row):
            await self._session.delete(deadline)

    def write_log(self, row: TimeCombatRow, lines: Iterable[tuple[str, int, str]]) -> None:
        self._transaction.events += [
            {"fight_id": row.id, "audience": audience, "sweep": sweep, "text": text}
            for audience, sweep, text in lines
        ]

    async def log(self, row: TimeCombatRow, audiences: list[str], skip: int = 0) -> list[LogLine]:
        """The end of the log, less its last `skip` lines."""
        closed = await self._closed_entries(row) if GM in audiences else []
        query = (
            select(Event.audience, Event.sweep, Event.text, JournalEntry.undone)
            .join(JournalEntry)
            .where(Event.fight_id == row.id, col(Event.audience).in_(audiences))
            .where((col(Event.audience) != GM) | col(Event.entry_id).not_in(closed))
            .order_by(col(Event.entry_id).desc(), col(Event.position).desc())
        )
        rows = await self._session.exec(query.offset(skip).limit(LOG_LINES))
        return [LogLine(*row) for row in rows][::-1]

    async def said_in(self, entry: JournalEntry, audiences: list[str]) -> list[str]:
        query = select(Event.text).where(
            Event.entry_id == entry.id, col(Event.audience).in_(audiences)
        )
        return list(await self._session.exec(query.order_by(col(Event.position))))

    async def ended_in_secret(self, row: TimeCombatRow) -> bool:
        """Whether it ended in the time of a GM whose secrets the member does not have."""
        last = select(func.max(Event.entry_id)).where(Event.fight_id == row.id)
        return not row.open_in and (
            await self._session.exec(last)
        ).one() in await self._closed_entries(row)

    async def _closed_entries(self, row: TimeCombatRow) -> list[int | None]:
        """The fight's steps from the time of a GM whose secrets the member does not have."""
        clearance = await Seats(self._transaction).clearance()
        if clearance.covers_all:
            return []
        query = (
            select(JournalEntry.id, JournalEntry.interaction_id)
            .join(Event)
            .where(Event.fight_id == row.id)
        )
        steps = await self._session.exec(query.distinct())
        return [key for key, when in steps if not clearance.covers(when)]
