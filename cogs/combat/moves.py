"""A move in a combat. It is public, unless all whom it names are hidden."""

from collections.abc import Iterable, Sequence
from typing import Any

import discord

from bot.client import Sweepdice
from bot.pacing import paced
from bot.pictures.battlemap import Drawing
from bot.store.models import Character, CountdownRow
from bot.store.repositories.encounters import Encounters
from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card, address, button
from bot.ui.growing import under
from bot.ui.private_messages import send_privately
from bot.ui.sending import replace, reply
from bot.ui.text import mention, plain
from cogs.combat.calls import LoadedCombat, is_hidden_wait
from cogs.combat.cards import next_call, secrets_card
from cogs.combat.turn_message import Report, tell_the_table
from cogs.shared.dying import end_dying_countdowns
from cogs.shared.encounter import EncounterCommand
from cogs.shared.fog import lift_fog
from cogs.shared.map_picture import drawing_of, with_map
from cogs.wording import lines_for
from rules.core.copies import changed
from rules.core.errors import RuleError
from rules.core.names import find, tidy_name
from rules.engine.actions import NOBODY, Action
from rules.engine.actors import PARTY, Actor, Combatant, Controller
from rules.engine.encounter import notes, timers
from rules.engine.encounter.events import InTheWay
from rules.engine.encounter.turns import Combat
from rules.engine.secrecy import THE_GM, THE_TABLE
from rules.engine.sheet import Sheet
from rules.narcissist.brawl.encounter import Brawl
from rules.registry import GAMES


class CombatCommand(EncounterCommand[Actor[Any], Combat[Any]]):
    # What `record` leaves for `tell`, which may not read the fight.
    _report: Report
    _is_announced: bool
    _obstacles: list[str]

    def __init__(self, table: UnitOfWork, loaded: LoadedCombat) -> None:
        super().__init__(table, loaded)
        # Discord shows a command's options to all who see its answer.
        self.answers_privately = self.is_secret = False
        self._gms_map: Drawing | None = None
        self._secrets: Card | None = None
        self._was_awaited = self._awaited_in_public()
        self._turn, self._moves = self._whose_turn(), self.encounter.moves

    @staticmethod
    def fights(table: UnitOfWork) -> Encounters:
        return table.combats

    def _awaited_in_public(self) -> object:
        """None while the table is told only that the GM is awaited."""
        return (
            None if is_hidden_wait(self.loaded) else (self.encounter.prompt, self.encounter.current)
        )

    def _whose_turn(self) -> tuple[int, str | None]:
        """A crowd's turns count as one."""
        encounter = self.encounter
        return encounter.round_number, encounter.groups.get(
            encounter.current or "", encounter.current
        )

    @property
    def _shows(self) -> bool:
        """Whether the table has anything to hear of it."""
        if not self.answers_privately or self._was_awaited != self._awaited_in_public():
            return True
        return self.encounter.begun and bool(lines_for(THE_TABLE, self.context.events))

    def perform(
        self, action: str, actor: Actor[Any], targets: Iterable[Actor[Any]] = (), **values: str
    ) -> None:
        named = list(targets)
        was_unseen = all(each.state.hidden for each in (actor, *named))
        super().perform(action, actor, named, **values)
        self.answers_privately = any(each.state.hidden for each in (actor, *named))
        self.is_secret = self.answers_privately and was_unseen

    def perform_on_each(self, action: Action, those: Sequence[Actor[Any]], **values: str) -> None:
        if not those:
            raise RuleError("That needs a target.")
        private, secret = [], []
        for one in those:
            self.perform(
                action.id, self.with_id(one.id), [one] * (action.targets != NOBODY), **values
            )
            private.append(self.answers_privately)
            secret.append(self.is_secret)
        self.answers_privately, self.is_secret = any(private), all(secret)

    async def _keep_time(self) -> None:
        notes.end_notes(self.context)
        for key in list(self.encounter.timers):
            # A player's move ticks a hidden one too.
            if row := await self.table.rows.get(CountdownRow, key):
                pool = self.table.countdowns.pool(row)
                timers.keep_time(self.context, key, row.name, row.hidden, pool)
            else:
                del self.encounter.timers[key]

    async def _follow_orders(self) -> None:
        """They are the GM's, even if a player's answer is what lets them go on."""
        context, encounter = changed(self.context, is_gm=True), self.encounter
        async for intent in paced(iter(lambda: encounter.next_order(context), None)):
            try:
                encounter.preview(context, intent)
            except RuleError:
                # The turn stays with that one, for the GM to play.
                encounter.orders = None
            else:
                encounter.perform(context, intent)

    def choose(self, prompt_id: str, option: str) -> None:
        prompt = self.prompt(prompt_id)
        asked = self.context.actors[prompt.audience]
        super().choose(prompt_id, option)
        self.is_secret = asked.state.hidden
        self.answers_privately = self.is_secret or prompt.is_private

    async def record(self, did: str) -> None:
        table, encounter = self.table, self.encounter
        if encounter.orders and not encounter.ended:
            await self._follow_orders()
        if encounter.begun and not encounter.ended:
            await self._keep_time()
        has_seen_more = await lift_fog(self.context)
        # A move that someone hidden can answer has shown where they are watching.
        is_watched = bool(self.context.map and encounter.prompt and is_hidden_wait(self.loaded))
        # A player's button must not go stale for a move that they know nothing of.
        encounter.moves += self._shows or self._was_awaited is None
        await end_dying_countdowns(table, self.context.actors.values())
        may_have_elders = isinstance(encounter, Brawl) and encounter.npcs
        if may_have_elders and (sweep := await table.time_combats.find()):
            sweep.encounter.carry_back({key: npc.sheet for key, npc in encounter.npcs.items()})
        in_the_way = [each for each in self.context.events if isinstance(each, InTheWay)]
        table.record(
            f"{did} in combat",
            public=not self.is_secret,
            reveals=has_seen_more or bool(in_the_way) or is_watched,
            fight_id=self.loaded.row.id,
        )
        self._obstacles = lines_for(THE_GM, in_the_way) if in_the_way else []
        await self._word()

    async def _word(self) -> None:
        table, fight = self.table, self.loaded
        is_new = self._was_awaited != self._awaited_in_public()
        self._report = Report(
            fight.row.id,
            fight.row.channel_id,
            fight.gm_id,
            lines_for(THE_TABLE, self.context.events),
            next_call(fight, table.origin.user_id, is_new),
            (self._moves, self.encounter.moves),
            is_new_turn=self._turn != self._whose_turn(),
            is_over=self.encounter.ended,
        )
        self._is_announced = self.answers_privately and self._shows
        if self.answers_privately:
            self._secrets = secrets_card(fight, self.remarks)
        elif table.is_gm and is_new and is_hidden_wait(fight):
            self._secrets = secrets_card(fight)
        if self._secrets and self.context.map and table.is_gm:
            self._gms_map = await drawing_of(table, fight, THE_GM)

    def hand_on(self) -> None:
        self.table.hand_on(self.loaded.row)
        # To read it now would be to read a later move, which may never be saved.
        del self.context, self.encounter, self.loaded.context

    async def _tell_of_the_stop(self, bot: Sweepdice, interaction: discord.Interaction) -> None:
        """A private message pings nobody, so the channel calls the GM too."""
        gm_id = self.loaded.gm_id or 0
        told = Card("\n".join(map(plain, self._obstacles)))
        if line := bot.private_messages.last_interaction(interaction.channel_id, gm_id):
            await send_privately(line, told)
        if gm_id and not self.table.is_gm:
            view = button("GM view", address("figures", self.loaded.row.id))
            text = f"{mention(gm_id)}, something was in the way of that. Your view says what."
            await reply(interaction, Card(text, controls=[view], pings=[gm_id]))

    async def tell(self, bot: Sweepdice, interaction: discord.Interaction) -> None:
        report, secrets = self._report, self._secrets
        if secrets and self.answers_privately:
            await replace(interaction, await with_map(secrets, self._gms_map))
            if self._is_announced:
                await bot.announcer.announce(interaction, under(report.told, report.call))
            return
        await tell_the_table(bot, interaction, report)
        if secrets:
            await reply(interaction, await with_map(secrets, self._gms_map))
        if self._obstacles:
            await self._tell_of_the_stop(bot, interaction)

    def check_is_at(self, moves: str) -> None:
        if int(moves) != self.encounter.moves:
            raise RuleError(
                "The combat has moved on since that message. /play shows how it stands."
            )

    def current(self, moves: str | None) -> Actor[Any]:
        """Whose turn it is. A button gives the count of moves at which it was made."""
        encounter = self.encounter
        if moves is not None:
            self.check_is_at(moves)
        if not encounter.begun:
            raise RuleError("The GM has not begun this combat yet.")
        if not self.may_play(encounter.current or ""):
            raise RuleError("It is not your turn.")
        # If nobody can act, the GM can still let time pass.
        return self.context.actors.get(encounter.current or "") or self.someone()

    def attacker(self, name: str | None, targets: Sequence[Actor[Any]]) -> Actor[Any]:
        """On a player's turn, the GM could be speaking for them or for one of the GM's own."""
        actor = self.mine(name)
        if name or not targets:
            return actor
        if actor in (own := self.loaded.played_by(self.table.origin.user_id)):
            return actor
        if others := [each for each in own if each.state.side != targets[0].state.side]:
            names = ", ".join(each.name for each in (actor, *others))
            raise RuleError(f"It is {actor.name}'s turn. Say which character attacks: {names}.")
        return actor

    def someone(self) -> Actor[Any]:
        """For what is the same whoever does it. A hidden one would make a secret of it."""
        return min(self.within_reach() or [self.mine(None)], key=lambda each: each.state.hidden)

    def action_named(self, typed: str, actor: Actor[Any]) -> Action:
        """Discord sometimes sends the whole label that was offered."""
        return find(typed.partition(":")[0], self.actions(actor).values(), "action", lambda a: a.id)

    async def join(self, name: str | None, side: str = PARTY) -> None:
        character = await self.own_character(name)
        controller = Controller.GM if character.hidden else Controller.PLAYER
        await self.bring_in(character, Combatant(side=tidy_name(side), controller=controller))

    async def bring_in(self, character: Character, state: Combatant) -> Actor[Any]:
        sheet = self.table.characters.sheet_as(character, GAMES[self.loaded.row.game].sheet)
        await self.table.combats.enlist(self.loaded, character)
        actor = Actor(character.id, sheet, state.model_copy(update={"label": character.name}))
        self.encounter.join(self.context, actor)
        return actor

    def make_up(self, pattern: Sheet, state: Combatant, key: str = "") -> Actor[Any]:
        sheet, state = pattern.model_copy(deep=True), state.model_copy(deep=True)
        actor = Actor(key or self.context.new_id(), sheet, state)
        self.encounter.join(self.context, actor, is_npc=True)
        return actor
