"""The rolls that have been made. A roll is answered first and written afterwards, in batches."""

from collections.abc import Sequence
from enum import StrEnum

from pydantic import BaseModel
from sqlalchemy import ColumnElement, or_
from sqlmodel import col, insert, select, update

from bot.store.database import Database
from bot.store.models import LoggedRoll
from bot.store.visit import Visit
from rules.errors import RuleError
from rules.fairness import Tally


class Visibility(StrEnum):
    EVERYONE = "everyone"
    ME = "me"
    GM = "gm"
    BLIND = "blind"


class RollRecord(BaseModel):
    version: int = 1
    # Empty for a roll that cannot simply be rolled again, such as a check.
    text: str = ""
    # The macros as they were, so that Roll again throws the same dice for anyone.
    macros: dict[str, str] = {}
    character: str = ""
    # The answer as it was written, in markdown, and the same in one line for /history.
    lines: list[str]
    brief: str
    chance: str = ""
    caution: str = ""
    tallies: list[Tally]


def record_of(row: LoggedRoll) -> RollRecord:
    return RollRecord.model_validate_json(row.document)


def may_read(visit: Visit, row: LoggedRoll) -> bool:
    is_roller = row.user_id == visit.where.user_id
    return {
        Visibility.EVERYONE: True,
        Visibility.ME: is_roller,
        Visibility.GM: is_roller or visit.is_gm,
        Visibility.BLIND: visit.is_gm,
    }[Visibility(row.visibility)]


class History:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._unwritten: dict[int, LoggedRoll] = {}

    def add(self, row: LoggedRoll) -> None:
        self._unwritten[row.id] = row

    async def flush(self) -> None:
        """Whoever gets to write first takes along all the rolls that are waiting."""
        if not self._unwritten:
            return
        async with self._database.writing() as session:
            batch = dict(self._unwritten)
            # Discord can deliver a roll again after a restart.
            known = select(LoggedRoll.id).where(col(LoggedRoll.id).in_(batch))
            new = batch.keys() - set(await session.exec(known)) if batch else ()
            if new:
                await session.exec(
                    insert(LoggedRoll), params=[batch[key].model_dump() for key in new]
                )
        for key in batch:
            self._unwritten.pop(key, None)

    async def get(self, visit: Visit, roll_id: int) -> LoggedRoll:
        row = self._unwritten.get(roll_id) or await visit.session.get(LoggedRoll, roll_id)
        if row is None or row.channel_id != visit.where.channel_id:
            raise RuleError("I no longer have that roll.")
        return row

    async def reveal(self, row: LoggedRoll) -> None:
        await self.flush()
        secret = col(LoggedRoll.id) == row.id, col(LoggedRoll.visibility) != Visibility.EVERYONE
        async with self._database.writing() as session:
            change = update(LoggedRoll).where(*secret).values(visibility=Visibility.EVERYONE)
            if not (await session.exec(change)).rowcount:
                raise RuleError("That roll has already been revealed.")


async def latest_rolls(
    visit: Visit, user_id: int, limit: int, skip: int = 0
) -> Sequence[LoggedRoll]:
    """The channel's rolls that the member knows took place; with a `user_id`, only that user's."""
    known_of: ColumnElement[bool] = or_(
        col(LoggedRoll.visibility) != Visibility.ME, col(LoggedRoll.user_id) == visit.where.user_id
    )
    query = select(LoggedRoll).where(LoggedRoll.channel_id == visit.where.channel_id, known_of)
    if user_id:
        query = query.where(LoggedRoll.user_id == user_id)
    query = query.order_by(col(LoggedRoll.id).desc()).offset(skip).limit(limit)
    return (await visit.session.exec(query)).all()
