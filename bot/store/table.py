"""The table: all that one command can see and change, inside one transaction."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from sqlmodel import col, select
from sqlmodel.ext.asyncio.session import AsyncSession

from bot.store import journal
from bot.store.characters import Characters
from bot.store.countdowns import Countdowns
from bot.store.database import Database
from bot.store.fights import Fights
from bot.store.macros import SavedMacros
from bot.store.models import Entry, Seat, Server, StoredFight
from bot.store.settings import Settings
from bot.store.visit import Visit, Where
from rules.dice import Dice
from rules.errors import RuleError


class WatchedDice:
    """Notes that dice were thrown, since undoing that would be a free reroll."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.thrown = False

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        self.thrown = True
        return self._dice.throw(count, sides, lowest)


class Undone(NamedTuple):
    entry: Entry
    fight_id: str | None


class Table(Visit):
    def __init__(
        self,
        session: AsyncSession,
        where: Where,
        seat: Seat | None,
        server: Server | None,
        dice: Dice,
    ) -> None:
        gm_id, table_id = (seat.user_id, int(seat.id)) if seat else (None, where.channel_id)
        super().__init__(session, where, gm_id, table_id)
        self._server = server
        self.entry: Entry | None = None
        self.settings = Settings.model_validate_json(server.document) if server else Settings()
        self.dice = WatchedDice(dice)
        self.characters = Characters(self)
        self.countdowns = Countdowns(self, self.characters)
        self.macros = SavedMacros(self, self.characters)
        self.fights = Fights(self, self.characters, self.dice, self.settings.house)

    def record(
        self, summary: str, *, public: bool = False, reveals: bool = False, personal: bool = False
    ) -> None:
        """Name the change for the journal. `public` says that the whole table saw it."""
        self.entry = Entry(
            interaction_id=self.where.interaction_id,
            guild_id=self.where.guild_id,
            channel_id=self.where.channel_id,
            user_id=self.where.user_id,
            summary=summary,
            public=public,
            needs_gm=reveals or self.dice.thrown,
            personal=personal,
            undoable=True,
        )

    async def seat(self, user_id: int | None) -> None:
        """Make a member the GM of this table, or with None leave the seat empty."""
        seat = await self.session.get(Seat, str(self.table_id))
        if seat and user_id:
            seat.user_id = user_id
        elif seat:
            await self.session.delete(seat)
        elif user_id:
            guild_id = self.where.guild_id
            self.session.add(Seat(id=str(self.table_id), guild_id=guild_id, user_id=user_id))
        self.gm_id = user_id

    def save_settings(self, settings: Settings) -> None:
        self.settings, guild_id = settings, self.where.guild_id
        self._server = self._server or Server(id=str(guild_id), guild_id=guild_id)
        self._server.document = self.settings.model_dump_json()
        self.session.add(self._server)

    async def undo(self) -> Undone:
        session, where = self.session, self.where
        if not (entry := await journal.last_entry(session, where, self.is_gm)):
            of_yours = "" if self.is_gm else " of yours"
            raise RuleError(f"There is no change{of_yours} left to undo in this channel.")
        if entry.needs_gm:
            self.need_gm(f"undo that ({entry.summary}): it rolled dice or revealed something")
        images = await journal.images_of(session, entry)
        if later := await journal.built_on(session, entry, images):
            what = f" ({later.summary})" if later.public or later.user_id == where.user_id else ""
            here = "" if later.channel_id == where.channel_id else " in another channel"
            reason = f"a later change{here}{what} touched the same record"
            raise RuleError(f"That ({entry.summary}) can't be undone: {reason}. Undo that first.")
        await journal.restore(session, entry, images)
        self.record(f"undid: {entry.summary}")
        fights = (image.record_id for image in images if image.kind == StoredFight.__tablename__)
        return Undone(entry, next(fights, None))


async def _lay(session: AsyncSession, where: Where, dice: Dice) -> Table:
    places = [str(where.channel_id), str(where.parent_id)]
    seats = {s.id: s for s in await session.exec(select(Seat).where(col(Seat.id).in_(places)))}
    seat = seats.get(places[0]) or seats.get(places[1])
    return Table(session, where, seat, await session.get(Server, str(where.guild_id)), dice)


@asynccontextmanager
async def looking(database: Database, where: Where, dice: Dice) -> AsyncIterator[Table]:
    async with database.reading() as session:
        yield await _lay(session, where, dice)


@asynccontextmanager
async def changing(database: Database, where: Where, dice: Dice) -> AsyncIterator[Table]:
    async with database.writing() as session:
        log = journal.Journal(session)
        await log.check_is_new(where.interaction_id)
        table = await _lay(session, where, dice)
        yield table
        table.save_documents()
        await log.write(table.entry, table.events)
