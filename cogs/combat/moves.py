"""What every move in a combat has in common: the transaction, and telling the table."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import discord

from bot.client import Sweepdice
from bot.store.repositories.encounters import Fray
from bot.store.unit_of_work import Table
from bot.ui.sending import reply
from cogs.combat.cards import move_card
from rules.core.errors import RuleError
from rules.core.names import find, split_names
from rules.engine.context import Actor
from rules.engine.encounter import Attack


@dataclass
class Hands:
    """One member's hands on the combat."""

    table: Table
    fray: Fray

    def anyone(self, name: str) -> Actor[Any]:
        return find(name, self.fray.arena.actors.values(), "combatant", attrgetter("name"))

    def several(self, names: str) -> list[Actor[Any]]:
        """Those in a list with commas, once each."""
        known = (actor.name for actor in self.fray.arena.actors.values())
        return list(dict.fromkeys(map(self.anyone, split_names(names, known))))

    def may_play(self, key: str | None) -> bool:
        return self.table.is_gm or self.fray.player_of(key) == self.table.where.user_id

    def mine(self, name: str | None) -> Actor[Any]:
        """The combatant of that name. With none, the one whose turn it is, or the only one."""
        actors, current = self.fray.arena.actors, self.fray.battle.current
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
        battle = self.fray.battle
        if not battle.begun:
            raise RuleError("The GM has not begun this combat yet.")
        if battle.choice:
            raise RuleError(f"A question is waiting: {battle.choice.text} /combat status shows it.")
        if moves is not None and int(moves) != battle.moves:
            raise RuleError("The combat has moved on since that message.")

    def attack(self, attacker: Actor[Any], target: str | None, attack: Attack) -> None:
        battle, arena = self.fray.battle, self.fray.arena
        weapon, last_target = battle.habits.get(attacker.id, ("", ""))
        victim, *others = self.several(target) if target else [arena.actors.get(last_target)]
        if victim is None or victim is attacker:
            raise RuleError("Whom do you attack? Name someone else as the target.")
        if others and not battle.areas:
            raise RuleError("In this game an attack has one target.")
        attack = attack._replace(weapon=attack.weapon or weapon, others=list(filter(None, others)))
        # An attack on several is not one that a button could repeat.
        if not others:
            battle.habits[attacker.id] = attack.weapon, victim.id
        battle.attack(arena, attacker, victim, attack)

    def end_turn(self) -> None:
        if not self.may_play(self.fray.battle.current):
            raise RuleError("It is not your turn.")
        self.fray.battle.next_turn(self.fray.arena)

    async def join(self, name: str | None) -> None:
        characters = self.table.characters
        character = await characters.to_change(await characters.get(name))
        actor = await self.table.battles.enlist(self.fray, character, gm_run=character.hidden)
        self.fray.arena.say(f"{actor.name} joins the combat.")


@asynccontextmanager
async def make_move(
    bot: Sweepdice, interaction: discord.Interaction, did: str, battle_id: str | None = None
) -> AsyncIterator[Hands]:
    async with bot.change(interaction) as table:
        fray = await table.battles.current(battle_id)
        battle, current = fray.battle, fray.battle.current
        yield Hands(table, fray)
        battle.moves += 1
        fray.arena.said += await table.countdowns.give_way(fray.arena.actors.values())
        await table.fights.carry_back(battle.guests)
        await table.battles.settle(fray)
        names = ", ".join(actor.name for actor in fray.arena.actors.values())
        headline = f"Combat: {names}" if battle.ended and battle.begun else ""
        table.record(f"{did} in combat", public=True, story=fray.arena.said, headline=headline)
    await reply(interaction, move_card(fray, interaction.user.id, battle.current != current))
