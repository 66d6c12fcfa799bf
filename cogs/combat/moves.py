"""What every move in a combat has in common: the transaction, and telling the table."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import discord

from bot.client import Sweepdice
from bot.store.repositories.encounters import LoadedEncounter
from bot.store.unit_of_work import UnitOfWork
from bot.ui.sending import reply
from cogs.combat.cards import move_card
from cogs.shared.dying import end_dying_countdowns
from cogs.sweep import fights
from rules.core.errors import RuleError
from rules.core.names import find, split_names
from rules.engine.context import Actor
from rules.engine.encounter import Attack


@dataclass
class EncounterCommand:
    """One member's command to an encounter: whom they may play, and what they do."""

    table: UnitOfWork
    loaded: LoadedEncounter

    def anyone(self, name: str) -> Actor[Any]:
        return find(name, self.loaded.context.actors.values(), "combatant", attrgetter("name"))

    def several(self, names: str) -> list[Actor[Any]]:
        """Those in a list with commas, once each."""
        known = (actor.name for actor in self.loaded.context.actors.values())
        return list(dict.fromkeys(map(self.anyone, split_names(names, known))))

    def may_play(self, key: str | None) -> bool:
        return self.table.is_gm or self.loaded.player_of(key) == self.table.origin.user_id

    def mine(self, name: str | None) -> Actor[Any]:
        """The combatant of that name. With none, the one whose turn it is, or the only one."""
        actors, current = self.loaded.context.actors, self.loaded.encounter.current
        if name:
            found = [self.anyone(name)]
        elif current and self.may_play(current):
            found = [actors[current]]
        else:
            found = [actor for key, actor in actors.items() if self.may_play(key)]
        if len(found) != 1:
            raise RuleError("Say which character." if found else "You have nobody in this combat.")
        if not self.may_play(found[0].id):
            raise RuleError(f"{found[0].name} is not yours to play.")
        return found[0]

    def check_ready(self, moves: str | None = None) -> None:
        """A button gives the count of moves that it was made at, so that it works once."""
        encounter = self.loaded.encounter
        if not encounter.begun:
            raise RuleError("The GM has not begun this combat yet.")
        if encounter.choice:
            raise RuleError(
                f"A question is waiting: {encounter.choice.text} /combat status shows it."
            )
        if moves is not None and int(moves) != encounter.moves:
            raise RuleError("The combat has moved on since that message.")

    def attack(self, attacker: Actor[Any], target: str | None, attack: Attack) -> None:
        encounter, context = self.loaded.encounter, self.loaded.context
        weapon, last_target = encounter.habits.get(attacker.id, ("", ""))
        victim, *others = self.several(target) if target else [context.actors.get(last_target)]
        if victim is None or victim is attacker:
            raise RuleError("Whom do you attack? Name someone else as the target.")
        if others and not encounter.areas:
            raise RuleError("In this game an attack has one target.")
        attack = attack._replace(weapon=attack.weapon or weapon, others=list(filter(None, others)))
        # An attack on several is not one that a button could repeat.
        if not others:
            encounter.habits[attacker.id] = attack.weapon, victim.id
        encounter.attack(context, attacker, victim, attack)

    def end_turn(self) -> None:
        if not self.may_play(self.loaded.encounter.current):
            raise RuleError("It is not your turn.")
        self.loaded.encounter.next_turn(self.loaded.context)

    async def join(self, name: str | None) -> None:
        characters = self.table.characters
        character = await characters.to_change(await characters.get(name))
        actor = await self.table.encounters.enlist(self.loaded, character, gm_run=character.hidden)
        self.loaded.context.say(f"{actor.name} joins the combat.")


@asynccontextmanager
async def make_move(
    bot: Sweepdice, interaction: discord.Interaction, did: str, battle_id: str | None = None
) -> AsyncIterator[EncounterCommand]:
    async with bot.change(interaction) as table:
        loaded = await table.encounters.current(battle_id)
        encounter, current = loaded.encounter, loaded.encounter.current
        yield EncounterCommand(table, loaded)
        encounter.moves += 1
        loaded.context.said += await end_dying_countdowns(table, loaded.context.actors.values())
        await fights.carry_back(table, encounter.guests)
        await table.encounters.settle(loaded)
        names = ", ".join(actor.name for actor in loaded.context.actors.values())
        headline = f"Combat: {names}" if encounter.ended and encounter.begun else ""
        table.record(f"{did} in combat", public=True, story=loaded.context.said, headline=headline)
    await reply(interaction, move_card(loaded, interaction.user.id, encounter.current != current))
