"""The table: all that one command can see and change."""

from functools import cached_property
from typing import Any

from bot.store.catalogues import Catalogues
from bot.store.models import Character, CombatMember, Seat, Server
from bot.store.parsed import ParsedDocuments
from bot.store.repositories.authored import Homebrew, Plans, RandomTables
from bot.store.repositories.characters import Characters
from bot.store.repositories.countdowns import Countdowns
from bot.store.repositories.encounters import Combats
from bot.store.repositories.events import Events, rows_of
from bot.store.repositories.macros import SavedMacros
from bot.store.repositories.maps import Maps
from bot.store.repositories.piles import Piles
from bot.store.repositories.portraits import Portraits
from bot.store.repositories.seats import Seats
from bot.store.repositories.sessions import GameSessions
from bot.store.repositories.time_combats import TimeCombats
from bot.store.rows import Rows
from bot.store.settings import Settings, read_settings
from bot.store.tracked import Tracked
from bot.store.transaction import Origin, Transaction
from rules.core.randomness import Dice
from rules.dice.fairness import TallyingDice
from rules.engine.actors import Actor
from rules.engine.context import Context


class UnitOfWork(Transaction):
    def __init__(
        self,
        origin: Origin,
        rows: Rows,
        dice: Dice,
        catalogues: Catalogues,
        parsed: ParsedDocuments | None = None,
    ) -> None:
        seat = rows.state.of(Seat).rows.get(origin.table_id, {})
        server = rows.state.of(Server).rows.get(str(origin.guild_id), {})
        super().__init__(origin, seat.get("user_id"), rows, parsed)
        self.screen_id: int | None = seat.get("screen_id")
        self.settings = read_settings(server.get("document"))
        self.entry: dict[str, object] | None = None
        self.event_rows: list[dict[str, object]] = []
        # Once it is saved: the fights whose trackers may be out of date.
        self.stale: list[Tracked] = []
        self.dice = TallyingDice(dice)
        known = catalogues.of_member(rows.state, origin.user_id)
        self.context: Context = Context(
            self.dice, self.settings.house, self.is_gm, self.stamp, catalogue=known
        )
        self._whole_catalogue = catalogues.whole

    # A repository refers to its transaction. Were it kept here too, a command's documents would
    # stay in memory until the next collection of cycles, and slow down the commands that follow.

    @property
    def seats(self) -> Seats:
        return Seats(self)

    @property
    def events(self) -> Events:
        return Events(self)

    @property
    def characters(self) -> Characters:
        return Characters(self, self.context, self.seats, self._whole_catalogue)

    @property
    def countdowns(self) -> Countdowns:
        return Countdowns(self, self.characters, self.seats)

    @property
    def portraits(self) -> Portraits:
        return Portraits(self)

    @property
    def maps(self) -> Maps:
        return Maps(self)

    @cached_property
    def macros(self) -> SavedMacros:
        """It remembers which character the roll is for."""
        return SavedMacros(self, self.characters)

    @property
    def time_combats(self) -> TimeCombats:
        return TimeCombats(self, self.characters, self.context)

    @property
    def combats(self) -> Combats:
        return Combats(self, self.characters, self.context)

    @property
    def sessions(self) -> GameSessions:
        return GameSessions(self, self.characters)

    @property
    def homebrew(self) -> Homebrew:
        return Homebrew(self)

    @property
    def random_tables(self) -> RandomTables:
        return RandomTables(self)

    @property
    def plans(self) -> Plans:
        return Plans(self)

    @property
    def piles(self) -> Piles:
        return Piles(self)

    def enter(self, character: Character) -> Actor[Any]:
        """Outside a fight: make a character one of the context's actors."""
        actor = self.context.actors[character.id] = self.characters.actor(character)
        members = self.rows.state.of(CombatMember)
        actor.is_fighting = bool(members.having("character_id", character.id))
        return actor

    def record(
        self,
        summary: str,
        *,
        public: bool = False,
        reveals: bool = False,
        personal: bool = False,
        fight_id: str | None = None,
        keep_events: bool = True,
        undoes: int | None = None,
        redoes: int | None = None,
    ) -> None:
        """Name the change for the journal. `public` says that the whole table saw it.

        The events so far are kept with it. In a fight, the table hears those that are meant for
        it, even if it may not know whose move it was.
        """
        events, rolled = self.context.events if keep_events else [], bool(self.dice.tallies)
        self.event_rows = rows_of(events, fight_id, not (public or fight_id), rolled)
        self.entry = {
            "interaction_id": self.origin.interaction_id,
            "guild_id": self.origin.guild_id,
            "channel_id": self.origin.channel_id,
            "user_id": self.origin.user_id,
            "summary": summary,
            "public": public,
            "needs_gm": reveals or rolled or (self.is_gm and not personal),
            "personal": personal,
            "undoes": undoes,
            "redoes": redoes,
            "control": self.origin.control,
            "parent_id": self.origin.parent_id,
        }

    async def save_settings(self, settings: Settings) -> None:
        self.settings, guild_id = settings, self.origin.guild_id
        document = settings.model_dump_json()
        await self.rows.put(Server(id=str(guild_id), guild_id=guild_id, document=document))
