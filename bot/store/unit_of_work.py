"""The table: all that one command can see and change, inside one transaction."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from sqlmodel.ext.asyncio.session import AsyncSession

from bot.store.models import Server
from bot.store.repositories.characters import Characters
from bot.store.repositories.countdowns import Countdowns
from bot.store.repositories.encounters import Battles
from bot.store.repositories.macros import SavedMacros
from bot.store.repositories.seats import Seats
from bot.store.repositories.sessions import GameSessions
from bot.store.repositories.time_combats import Fights
from bot.store.settings import Settings
from bot.store.tracked import Tracked
from bot.store.transaction import Visit, Where
from rules.core.randomness import Dice, RandomDice
from rules.dice.fairness import TallyingDice
from rules.engine.context import Play


class Layout(NamedTuple):
    gm_id: int | None
    screen_id: int | None
    settings: Settings
    session_id: str | None
    # The journal already has this interaction, or this use of a control.
    is_repeat: bool


class Table(Visit):
    def __init__(self, session: AsyncSession, where: Where, layout: Layout, dice: Dice) -> None:
        super().__init__(where, layout.gm_id, session)
        self.screen_id = layout.screen_id
        self.settings = layout.settings
        self.entry: dict[str, object] | None = None
        # Once it is saved: the fights whose trackers may be out of date.
        self.stale: list[Tracked] = []
        self.seats = Seats(self)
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
        undoes: int | None = None,
        redoes: int | None = None,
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
            "undoes": undoes,
            "redoes": redoes,
            "control": self.where.control,
            "parent_id": self.where.parent_id,
        }

    async def save_settings(self, settings: Settings) -> None:
        self.settings, guild_id = settings, self.where.guild_id
        document = settings.model_dump_json()
        await self.session.merge(Server(id=str(guild_id), guild_id=guild_id, document=document))
