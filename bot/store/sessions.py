"""A channel's game sessions: who is playing, their notes, and how each sheet stood at the start."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel
from sqlmodel import col, func, select

from bot.store.characters import Characters
from bot.store.journal import Original
from bot.store.models import Character, GameSession, Note, Player, Presence, Snapshot
from bot.store.visit import Visit
from rules.changes import Changes, changes_between
from rules.errors import RuleError
from rules.games import GAMES
from rules.house_rules import HouseRules
from rules.sheet import Sheet

MOST_NOTES = 500


class Found(BaseModel):
    """A character as a game session found it."""

    name: str
    game: str
    hidden: bool
    document: str

    def sheet(self, house: HouseRules) -> Sheet:
        sheet: Sheet = GAMES[self.game].sheet.model_validate_json(self.document)
        sheet.play_by(house)
        return sheet


class Outcome(BaseModel):
    """What became of a character."""

    version: int = 1
    name: str
    hidden: bool
    changes: list[str]
    secrets: list[str] = []


class GameSessions:
    def __init__(
        self, visit: Visit, characters: Characters, house: HouseRules, open_id: str | None
    ) -> None:
        self._visit = visit
        self._session = visit.session
        self._characters = characters
        self._house = house
        self._open_id = open_id

    async def current(self, session_id: str | None = None) -> GameSession:
        """The open one. A button gives the id of its own, so as not to reach a later one."""
        if session_id and session_id != self._open_id:
            raise RuleError("That game session is over.")
        if not self._open_id:
            raise RuleError("No game session is under way here. The GM can /session start one.")
        return await self._session.get_one(GameSession, self._open_id)

    async def held_here(self) -> Sequence[GameSession]:
        """Latest first."""
        query = select(GameSession).where(GameSession.channel_id == self._visit.where.channel_id)
        return (await self._session.exec(query.order_by(col(GameSession.number).desc()))).all()

    async def numbered(self, number: int | None) -> GameSession:
        """With no number, the latest."""
        held = await self.held_here()
        for each in held:
            if number in (None, each.number):
                return each
        raise RuleError(
            f"This channel has no session {number}. See /session list."
            if held
            else "No game session has been held here. The GM can /session start one."
        )

    async def start(self, title: str, game: str) -> GameSession:
        if self._open_id:
            raise RuleError("A game session is already under way here. End it with /session end.")
        where, held = self._visit.where, await self.held_here()
        row = GameSession(
            guild_id=where.guild_id,
            channel_id=where.channel_id,
            number=held[0].number + 1 if held else 1,
            title=title,
            game=game,
            gm_id=where.user_id,
            opened=where.interaction_id,
        )
        self._session.add(row)
        await self._session.flush()
        self._open_id = row.id
        await self.catch_sight_of(await self._characters.party())
        return row

    async def end(self, row: GameSession) -> None:
        for snapshot in await self._snapshots(row):
            if outcome := await self._outcome(snapshot):
                snapshot.outcome = outcome.model_dump_json()
            else:
                await self._session.delete(snapshot)
        where, self._open_id = self._visit.where, None
        row.closed, row.gm_id = where.interaction_id, where.user_id

    def shows_secrets(self, row: GameSession) -> bool:
        """To the GM, and once it has ended to the one who ran it."""
        return self._visit.is_gm or bool(row.closed and row.gm_id == self._visit.where.user_id)

    async def players(self, row: GameSession) -> Sequence[Player]:
        query = select(Player).where(Player.session_id == row.id).order_by(col(Player.user_id))
        return (await self._session.exec(query)).all()

    async def join(self, row: GameSession) -> None:
        user_id = self._visit.where.user_id
        if user_id in [each.user_id for each in await self.players(row)]:
            raise RuleError("You have already joined this game session.")
        self._session.add(Player(guild_id=row.guild_id, session_id=row.id, user_id=user_id))

    async def leave(self, row: GameSession) -> None:
        for player in await self.players(row):
            if player.user_id == self._visit.where.user_id:
                return await self._session.delete(player)
        raise RuleError("You have not joined this game session.")

    async def note(self, row: GameSession, text: str, secret: bool, award: bool = False) -> None:
        count = select(func.count()).where(Note.session_id == row.id)
        if (await self._session.exec(count)).one() >= MOST_NOTES:
            raise RuleError(f"A game session holds at most {MOST_NOTES} notes and awards.")
        where = self._visit.where
        self._session.add(
            Note(
                guild_id=where.guild_id,
                session_id=row.id,
                user_id=where.user_id,
                interaction_id=where.interaction_id,
                text=text,
                secret=secret,
                award=award,
            )
        )

    async def catch_sight_of(self, characters: Sequence[Character]) -> None:
        """From now on, what is done to them in other channels is in the recap too."""
        await self.remember([Original(each, each.model_dump()) for each in characters])

    async def remember(self, originals: Sequence[Original]) -> None:
        """Keep the first sight of each character of this table, while a session is open."""
        if not (self._open_id and originals):
            return
        taken = select(Snapshot.character_id).where(Snapshot.session_id == self._open_id)
        query = self._characters.brought_here().where(col(Presence.character_id).not_in(taken))
        unseen = set(await self._session.exec(query))
        for row, before in originals:
            if isinstance(row, Character) and row.id in unseen:
                self._session.add(
                    Snapshot(
                        session_id=self._open_id,
                        character_id=row.id,
                        guild_id=row.guild_id,
                        owner_id=row.owner_id,
                        before=_as_found(before) if before else "",
                    )
                )

    async def outcomes(self, row: GameSession) -> list[Outcome]:
        """For a session that is still open, those so far."""
        found = [
            Outcome.model_validate_json(each.outcome) if row.closed else await self._outcome(each)
            for each in await self._snapshots(row)
        ]
        return sorted(filter(None, found), key=lambda each: (each.hidden, each.name))

    async def _snapshots(self, row: GameSession) -> Sequence[Snapshot]:
        query = select(Snapshot).where(Snapshot.session_id == row.id)
        return (await self._session.exec(query)).all()

    async def _outcome(self, snapshot: Snapshot) -> Outcome | None:
        now = await self._session.get(Character, snapshot.character_id)
        found = Found.model_validate_json(snapshot.before) if snapshot.before else None
        if now is None:
            return (
                Outcome(name=found.name, hidden=found.hidden, changes=["deleted"])
                if found
                else None
            )
        if found is None or found.game != now.game:
            changes = Changes(["new at the table"], [])
        else:
            changes = changes_between(found.sheet(self._house), self._characters.sheet(now))
            # The name that a character had while hidden may be a secret still.
            if found.name != now.name and not found.hidden:
                changes.seen.insert(0, f"was called {found.name}")
        if not await self._characters.is_here(now):
            changes.secret.clear()
        if not any(changes):
            return None
        return Outcome(
            name=now.name, hidden=now.hidden, changes=changes.seen, secrets=changes.secret
        )


def _as_found(columns: Mapping[str, Any]) -> str:
    return Found.model_validate(columns).model_dump_json()
