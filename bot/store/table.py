"""The table: all that one command can see and change, inside one transaction."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from sqlmodel import col, delete
from sqlmodel.ext.asyncio.session import AsyncSession

from bot.store import journal
from bot.store.battles import Battles
from bot.store.characters import Characters
from bot.store.countdowns import Countdowns
from bot.store.fights import Fights
from bot.store.macros import SavedMacros
from bot.store.models import Entry, Seat, Server, StoredBattle, StoredFight
from bot.store.sessions import GameSessions
from bot.store.settings import Settings
from bot.store.visit import Visit, Where
from rules.dice import Dice, RandomDice
from rules.errors import RuleError
from rules.fairness import TallyingDice
from rules.play import Play

UNDID = "undid: "


class Layout(NamedTuple):
    gm_id: int | None
    screen_id: int | None
    settings: Settings
    session_id: str | None
    # The journal already has this interaction.
    is_repeat: bool


class Undone(NamedTuple):
    entry: Entry
    fight_id: str | None
    battle_id: str | None


class Table(Visit):
    def __init__(self, session: AsyncSession, where: Where, layout: Layout, dice: Dice) -> None:
        super().__init__(where, layout.gm_id, session)
        self.screen_id = layout.screen_id
        self.settings = layout.settings
        self.entry: dict[str, object] | None = None
        # Set by the changes that go round the journal's watch.
        self.is_rearranged = False
        self.dice = TallyingDice(dice)
        self.play = Play(self.dice, self.settings.house, self.is_gm)
        # For trying a rule out: its dice do not count as rolled.
        self.rehearsal = Play(RandomDice(os.urandom), self.settings.house, self.is_gm)
        self.characters = Characters(self, self.settings.house)
        self.countdowns = Countdowns(self)
        self.macros = SavedMacros(self, self.characters)
        self.fights = Fights(self, self.characters, self.play)
        self.battles = Battles(self, self.characters, self.play)
        self.sessions = GameSessions(self, self.characters, self.settings.house, layout.session_id)

    def record(
        self,
        summary: str,
        *,
        public: bool = False,
        reveals: bool = False,
        personal: bool = False,
        story: Iterable[str] = (),
        headline: str = "",
    ) -> None:
        """Name the change for the journal. `public` says that the whole table saw it.

        A game session's log gets the `story`, and its recap the `headline`.
        """
        self.entry = {
            "interaction_id": self.where.interaction_id,
            "guild_id": self.where.guild_id,
            "channel_id": self.where.channel_id,
            "user_id": self.where.user_id,
            "summary": summary,
            "story": "\n".join(story),
            "headline": headline,
            "public": public,
            "needs_gm": reveals or bool(self.dice.tallies) or (self.is_gm and not personal),
            "personal": personal,
        }

    async def seat(self, user_id: int | None, screen_id: int | None = None) -> None:
        """Make a member the GM of this table, or with None leave the seat empty."""
        table_id, guild_id = self.where.table_id, self.where.guild_id
        if user_id:
            await self.session.merge(
                Seat(channel_id=table_id, guild_id=guild_id, user_id=user_id, screen_id=screen_id)
            )
        else:
            await self.session.exec(delete(Seat).where(col(Seat.channel_id) == table_id))
        self.gm_id, self.screen_id, self.is_rearranged = user_id, screen_id, True

    async def save_settings(self, settings: Settings) -> None:
        self.settings, guild_id = settings, self.where.guild_id
        document = settings.model_dump_json()
        await self.session.merge(Server(id=str(guild_id), guild_id=guild_id, document=document))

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
        self.record(UNDID + entry.summary, personal=entry.personal)
        self.is_rearranged = True
        ids = {image.kind: image.record_id for image in images}
        return Undone(
            entry, *(ids.get(str(kind.__tablename__)) for kind in (StoredFight, StoredBattle))
        )
