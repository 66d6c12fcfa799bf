"""The rolls that have been made. A roll is answered first and written afterwards, in batches."""

import asyncio
import logging
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, or_, select
from sqlmodel import col, update

from bot.store.db.database import Database, Unavailable
from bot.store.db.statements import Statement
from bot.store.db.writer import Write, Writer
from bot.store.models import LoggedRoll
from bot.store.repositories.seats import Clearance
from bot.store.transaction import Caller, Transaction
from rules.core.errors import RuleError
from rules.dice.fairness import Aim, Tally

log = logging.getLogger(__name__)

SECONDS_BETWEEN_BATCHES = 1
BATCH = 2000
# While the database is away, rolls go on and the oldest of those waiting are let go.
MOST_WAITING = 20_000


class Visibility(StrEnum):
    EVERYONE = "everyone"
    ME = "me"
    GM = "gm"
    BLIND = "blind"


class OtherReading(NamedTuple):
    text: str
    # The dice that fell for the first reading, by their sides.
    faces: dict[int, list[int]]


@dataclass(kw_only=True)
class RollRecord:
    """Checked when it is read. Checking each new one too would slow every roll."""

    version: int = 1
    # Empty for a roll that cannot simply be rolled again, such as a check.
    text: str = ""
    # The macros as they were, so that Roll again throws the same dice for anyone.
    macros: dict[str, str] = field(default_factory=dict)
    character: str = ""
    # The answer as it was written, in markdown, and the same in one line for /history.
    lines: list[str]
    brief: str
    chance: str = ""
    # A line for each.
    caution: str = ""
    other_readings: list[OtherReading] = field(default_factory=list)
    tallies: list[Tally]
    # For a recap's best and worst rolls.
    success: bool | None = None
    aim: Aim = Aim.NEITHER

    def to_json(self) -> str:
        return _RECORD.dump_json(self).decode()


_RECORD = TypeAdapter(RollRecord)


class Roll(NamedTuple):
    """A row of `LoggedRoll`. Making the model's object would cost more than rolling the dice."""

    id: int
    guild_id: int
    channel_id: int
    user_id: int
    visibility: str
    document: str
    parent_id: int | None = None

    @property
    def record(self) -> RollRecord:
        return _RECORD.validate_json(self.document)

    def is_open_to(self, member: Caller, clearance: Clearance) -> bool:
        is_roller = self.user_id == member.origin.user_id
        as_gm = member.is_gm and clearance.covers(self.id)
        return {
            Visibility.EVERYONE: True,
            Visibility.ME: is_roller,
            Visibility.GM: is_roller or as_gm,
            Visibility.BLIND: as_gm,
        }[Visibility(self.visibility)]


class History:
    def __init__(self, database: Database, writer: Writer) -> None:
        self._database, self._writer = database, writer
        self._insert = database.backend.insert_new(LoggedRoll)
        self._unwritten: dict[int, Roll] = {}
        self._flushing = asyncio.Lock()
        self._timer: asyncio.Task[None] | None = None

    @property
    def waiting(self) -> int:
        return len(self._unwritten)

    def add(self, roll: Roll) -> None:
        self._unwritten[roll.id] = roll
        if len(self._unwritten) > MOST_WAITING:
            del self._unwritten[next(iter(self._unwritten))]
        if self._timer is None or self._timer.done():
            self._timer = asyncio.create_task(self._write_soon())

    async def keep(self, roll: Roll) -> None:
        """Write a roll at once."""
        await self._write([roll])

    async def _write(self, rolls: list[Roll]) -> None:
        rows = Statement(self._insert, [roll._asdict() for roll in rolls])
        await self._writer.submit(Write(appends=[rows])).confirmed()

    async def flush(self) -> None:
        # One at a time, or a roll could be written again after its member's erasure.
        async with self._flushing:
            for _ in range(0, len(self._unwritten), BATCH):
                batch = list(islice(self._unwritten.values(), BATCH))
                await self._write(batch)
                for roll in batch:
                    self._unwritten.pop(roll.id, None)

    async def close(self) -> None:
        try:
            await self.flush()
        except Unavailable:
            log.warning("%s rolls are lost to the history.", self.waiting)
        if self._timer:
            self._timer.cancel()

    async def _write_soon(self) -> None:
        pause = SECONDS_BETWEEN_BATCHES
        while self._unwritten:
            await asyncio.sleep(pause)
            try:
                await self.flush()
                pause = SECONDS_BETWEEN_BATCHES
            except Unavailable:
                pause = min(2 * pause, 60)

    async def get(self, transaction: Transaction, roll_id: int) -> Roll:
        waiting = self._unwritten.get(roll_id)
        found = (
            [waiting]
            if waiting
            else await rolls(transaction, col(LoggedRoll.id) == roll_id, limit=1)
        )
        if not found or found[0].channel_id != transaction.origin.channel_id:
            raise RuleError("I no longer have that roll.")
        return found[0]

    async def reveal(self, roll: Roll) -> None:
        await self.flush()
        secret = col(LoggedRoll.id) == roll.id, col(LoggedRoll.visibility) != Visibility.EVERYONE
        async with self._database.writing() as connection:
            change = update(LoggedRoll).where(*secret).values(visibility=Visibility.EVERYONE)
            if not (await connection.execute(change)).rowcount:
                raise RuleError("That roll has already been revealed.")


async def rolls(
    transaction: Transaction,
    *which: ColumnElement[bool],
    limit: int,
    place: ColumnElement[bool] | None = None,
) -> list[Roll]:
    """The rolls that the member knows took place, latest first: by default the channel's."""
    origin = transaction.origin
    known_of = or_(
        col(LoggedRoll.visibility) != Visibility.ME, col(LoggedRoll.user_id) == origin.user_id
    )
    query = (
        select(*(getattr(LoggedRoll, name) for name in Roll._fields))
        .where(col(LoggedRoll.channel_id) == origin.channel_id if place is None else place)
        .where(known_of, *which)
        .order_by(col(LoggedRoll.id).desc())
    )
    found = await transaction.rows.query(query.limit(limit))
    return [Roll(*row) for row in found]
