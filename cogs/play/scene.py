"""What is going on at a table, as far as one member may know."""

import json
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from bot.store.models import Character, CountdownRow, GameSession, PendingCheckRow
from bot.store.repositories.encounters import LoadedEncounter
from bot.store.repositories.pending_checks import find_call
from bot.store.unit_of_work import UnitOfWork
from cogs.check.answers import roll_as_called
from cogs.combat.calls import LoadedCombat
from rules.core.errors import RuleError
from rules.engine.actions import rehearse
from rules.engine.calls import Call
from rules.engine.game import CheckRequest
from rules.now.checks.contests import Contest


class Scene(NamedTuple):
    table: UnitOfWork
    # The member's active one, and the others that they could switch to.
    character: Character | None
    others: Sequence[str]
    party: Sequence[Character]
    combat: LoadedCombat | None
    time_combat: LoadedEncounter[Any, Any] | None
    countdowns: Sequence[CountdownRow]
    session: GameSession | None
    has_map: bool
    # On the panel that is being drawn, by the command's options.
    picked: Mapping[str, str] = MappingProxyType({})

    @classmethod
    async def at(cls, table: UnitOfWork) -> Self:
        character, me = await table.characters.active(), table.origin.user_id
        own = (e for e in await table.characters.listed() if e.owner_id == me and not e.hidden)
        return cls(
            table,
            character,
            [each.name for each in own if not character or each.id != character.id],
            await table.characters.party(),
            await table.combats.find(),
            await table.time_combats.find(),
            await table.countdowns.visible(),
            await table.sessions.open_one(),
            await table.maps.find() is not None,
        )

    @property
    def game(self) -> str:
        """The open fight's or the session's, or else the one that most of the party are from."""
        if self.combat:
            return self.combat.row.game
        if self.session and not self.session.is_game_guessed:
            return self.session.game
        games = [each.game for each in self.party]
        return max([self.table.settings.default_game, *dict.fromkeys(games)], key=games.count)

    async def _last_call(self, is_a_chase: bool) -> PendingCheckRow | None:
        """Chases and calls for a roll are kept in one table."""
        rows = await self.table.rows.where(PendingCheckRow, channel_id=self.table.origin.channel_id)
        fitting = (each for each in rows if ("sides" in json.loads(each.document)) == is_a_chase)
        return max(fitting, key=lambda each: each.interaction_id, default=None)

    async def call(self) -> tuple[str, Call] | None:
        """The channel's last call for a roll and its id, if the member's character can answer."""
        if not (self.character and (row := await self._last_call(is_a_chase=False))):
            return None
        (_, call), key = await find_call(self.table, row.id), self.table.enter(self.character).id
        if call.audience != key if call.is_contest else key in call.answered:
            return None
        order = CheckRequest(call.asks_for)
        try:
            rehearse(self.table.context, lambda on: roll_as_called(call, on, on.actors[key], order))
        except RuleError:
            return None
        return row.id, call

    async def chase(self) -> tuple[str, Contest] | None:
        if not (row := await self._last_call(is_a_chase=True)):
            return None
        contest = self.table.open(row, Contest)
        return None if contest.is_over else (row.id, contest)
