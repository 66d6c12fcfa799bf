"""The shell of /combat and /sweep: whom a member may name and play, and how a move is made."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from operator import attrgetter
from typing import Any, Generic, Self

import discord

from bot.client import Sweepdice
from bot.pacing import next_step
from bot.store.models import Character
from bot.store.repositories.encounters import Encounters, LoadedEncounter
from bot.store.unit_of_work import UnitOfWork
from cogs.shared.screen import screen_card, write_on_screen
from rules.core.errors import RuleError
from rules.core.names import find, split_names
from rules.engine.actions import Action, Intent
from rules.engine.context import A, E
from rules.engine.prompts import Prompt


class EncounterCommand(ABC, Generic[A, E]):
    """One member's command to a fight. Each kind says how it is recorded, and who hears of it."""

    def __init__(self, table: UnitOfWork, loaded: LoadedEncounter[A, E]) -> None:
        self.table, self.loaded = table, loaded
        self.context, self.encounter = loaded.context, loaded.encounter
        self.viewer = loaded.viewer(table.origin.user_id)
        self._before = self.encounter.prompt, self.encounter.current
        # For the member alone, above their answer.
        self.remarks: list[str] = []

    @staticmethod
    @abstractmethod
    def fights(table: UnitOfWork) -> Encounters: ...

    @abstractmethod
    async def record(self, did: str) -> None:
        """The last step of the transaction."""

    @abstractmethod
    async def tell(self, bot: Sweepdice, interaction: discord.Interaction) -> None:
        """Answer the member, and call whoever is needed next."""

    @classmethod
    async def load(cls, table: UnitOfWork, key: str | None = None) -> Self:
        return cls(table, await cls.fights(table).current(key))

    @classmethod
    @asynccontextmanager
    async def move(
        cls, bot: Sweepdice, interaction: discord.Interaction, did: str, key: str | None = None
    ) -> AsyncIterator[Self]:
        bot.private_messages.note(interaction)
        async with bot.change(interaction) as table:
            command = await cls.load(table, key)
            await next_step()
            yield command
            await next_step()
            await cls.fights(table).free_leavers(command.loaded)
            await command.record(did)
            log = screen_card(command.loaded, command.moved_on) if table.screen_id else None
            command.hand_on()
        await command.tell(bot, interaction)
        if table.screen_id and log:
            await write_on_screen(bot, interaction, command.loaded, table.screen_id, log)

    def hand_on(self) -> None:
        """For a kind that can `tell` without its fight: leave that to the next command."""

    @property
    def moved_on(self) -> bool:
        """Whether the fight now waits for something else."""
        return (self.encounter.prompt, self.encounter.current) != self._before

    def known(self) -> list[A]:
        return [
            e
            for e in self.context.actors.values()
            if not e.state.hidden or self.viewer.knows(e.who)
        ]

    def may_play(self, key: str) -> bool:
        return self.viewer.hears(key)

    def within_reach(self) -> list[A]:
        """Those whom the member may speak for: their own, or all for the GM."""
        return [each for key, each in self.context.actors.items() if self.may_play(key)]

    def anyone(self, name: str) -> A:
        return find(name, self.known(), "combatant", attrgetter("name"))

    def several(self, names: str | None) -> list[A]:
        """Those in a list with commas, once each."""
        typed = split_names(names, (each.name for each in self.known())) if names else []
        return list(dict.fromkeys(map(self.anyone, typed)))

    def mine(self, name: str | None) -> A:
        """The combatant of that name. With none, the one who is awaited, or the only one."""
        if name:
            if not self.may_play((actor := self.anyone(name)).id):
                raise RuleError(f"{actor.name} is not yours to play.")
            return actor
        if (current := self.encounter.current) and self.may_play(current):
            return self.context.actors[current]
        own, prompt = self.loaded.played_by(self.table.origin.user_id), self.encounter.prompt
        found = [each for each in own if prompt and each.id == prompt.resume.actor] or own
        if len(found) == 1:
            return found[0]
        if names := ", ".join(each.name for each in self.within_reach()):
            raise RuleError(f"Say which character: {names}.")
        fights = self.fights(self.table)
        raise RuleError(f"You have nobody in this {fights.noun}. Use {fights.command} join.")

    def with_id(self, key: str) -> A:
        if key not in self.context.actors or not self.may_play(key):
            raise RuleError("That character is not yours to play.")
        return self.context.actors[key]

    def actions(self, actor: A) -> dict[str, Action]:
        return {each.id: each for each in self.encounter.actions(self.context, actor)}

    def perform(self, action: str, actor: A, targets: Iterable[A] = (), **values: str) -> None:
        self.encounter.perform(self.context, intent_of(action, actor, targets, values))

    def prompt(self, prompt_id: str) -> Prompt:
        """The open prompt, if it is this member's to answer."""
        prompt = self.encounter.prompt
        if prompt is None or prompt.id != prompt_id:
            raise RuleError("The fight has moved on since that question.")
        if not self.may_play(prompt.audience):
            raise RuleError("That is not yours to answer.")
        return prompt

    def choose(self, prompt_id: str, option: str) -> None:
        self.encounter.answer(self.context, self.prompt(prompt_id).options[int(option)])

    async def own_character(self, name: str | None) -> Character:
        return await self.table.characters.to_change(await self.table.characters.get(name))


def intent_of(action: str, actor: Any, targets: Iterable[Any], values: dict[str, str]) -> Intent:
    return Intent(action, actor.id, tuple(each.id for each in targets), values)
