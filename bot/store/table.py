"""The table: all that one command can see and change, inside one transaction."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from sqlmodel.ext.asyncio.session import AsyncSession

from bot.store import journal
from bot.store.battles import Battles
from bot.store.characters import Characters
from bot.store.countdowns import Countdowns
from bot.store.database import Database
from bot.store.fights import Fights
from bot.store.macros import SavedMacros
from bot.store.models import Entry, Seat, Server, StoredBattle, StoredFight
from bot.store.settings import Settings
from bot.store.visit import Visit, Where
from rules.dice import Dice, RandomDice
from rules.errors import RuleError
from rules.fairness import TallyingDice
from rules.play import Play


class Undone(NamedTuple):
    entry: Entry
    fight_id: str | None
    battle_id: str | None


class Table(Visit):
    def __init__(
        self,
        session: AsyncSession,
        where: Where,
        seat: Seat | None,
        server: Server | None,
        dice: Dice,
    ) -> None:
        super().__init__(session, where, seat.user_id if seat else None)
        self.gm_seat = seat
        self._server = server
        self.entry: Entry | None = None
        self.settings = Settings.model_validate_json(server.document) if server else Settings()
        self.dice = TallyingDice(dice)
        self.play = Play(self.dice, self.settings.house, self.is_gm)
        # For trying a rule out: its dice do not count as rolled.
        self.rehearsal = Play(RandomDice(os.urandom), self.settings.house, self.is_gm)
        self.characters = Characters(self, self.settings.house)
        self.countdowns = Countdowns(self, self.characters)
        self.macros = SavedMacros(self, self.characters)
        self.fights = Fights(self, self.characters, self.play)
        self.battles = Battles(self, self.characters, self.play)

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
            needs_gm=reveals or bool(self.dice.tallies) or (self.is_gm and not personal),
            personal=personal,
            undoable=True,
        )

    async def seat(self, user_id: int | None) -> None:
        """Make a member the GM of this table, or with None leave the seat empty."""
        seat, where = self.gm_seat, self.where
        if seat and user_id:
            seat.user_id, seat.screen_id = user_id, None
        elif seat:
            await self.session.delete(seat)
        elif user_id:
            self.session.add(
                Seat(channel_id=where.table_id, guild_id=where.guild_id, user_id=user_id)
            )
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
            self.need_gm(
                f"undo that ({entry.summary}): it rolled dice, revealed something or was the GM's"
            )
        images = await journal.images_of(session, entry)
        if later := await journal.built_on(session, entry, images):
            what = f" ({later.summary})" if later.public or later.user_id == where.user_id else ""
            here = "" if later.channel_id == where.channel_id else " in another channel"
            reason = f"a later change{here}{what} touched the same record"
            raise RuleError(f"That ({entry.summary}) can't be undone: {reason}. Undo that first.")
        await journal.restore(session, entry, images)
        self.record(f"undid: {entry.summary}")
        ids = {image.kind: image.record_id for image in images}
        return Undone(
            entry, *(ids.get(str(kind.__tablename__)) for kind in (StoredFight, StoredBattle))
        )


async def _lay(session: AsyncSession, where: Where, dice: Dice) -> Table:
    seat = await session.get(Seat, where.table_id)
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
