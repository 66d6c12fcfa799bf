"""What every move in a fight has in common: the transaction, and telling people afterwards."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import discord
from discord.utils import utcnow

from bot.client import Sweepdice
from bot.store.repositories.encounters import LoadedEncounter
from bot.store.unit_of_work import UnitOfWork
from bot.ui.sending import replace
from cogs.sweep import fights
from cogs.sweep.fights import LoadedTimeCombat
from cogs.sweep.notifications import call_people, write_on_screen
from cogs.sweep.views import my_view
from rules.core.errors import RuleError
from rules.core.names import find, tidy_name
from rules.engine.context import Actor
from rules.narcissist.character.calendar import read_moment
from rules.narcissist.time_combat import actions, gm_actions
from rules.narcissist.time_combat.context import Fighter, TimeCombatContext
from rules.narcissist.time_combat.state import Combatant, Kind, Phase, Prompt, Status


@dataclass
class TimeCombatCommand:
    """One member's command to a Time Combat: whom they may play, and what they do."""

    table: UnitOfWork
    combat: LoadedTimeCombat
    restart_clock: bool = False
    # For the mover alone, above their view.
    remarks: Sequence[str] = ()

    @property
    def context(self) -> TimeCombatContext:
        return self.combat.context

    def within_reach(self) -> list[Fighter]:
        """Those whom the member may speak for: their own, or all for the GM."""
        if self.table.is_gm:
            return list(self.context.fighters.values())
        return self.combat.played_by(self.table.origin.user_id)

    def fighter(self, name: str | None) -> Fighter:
        """The fighter of that name. With none, the one being waited for, or the only one."""
        fighters, prompt = self.within_reach(), self.context.fight.prompt
        if not fighters:
            raise RuleError("You have no character in this fight. Use /sweep join.")
        if name:
            return find(name, fighters, "combatant of yours", attrgetter("name"))
        mine = self.combat.played_by(self.table.origin.user_id)
        found = [each for each in mine if prompt and each.id == prompt.actor] or mine
        if len(found) != 1:
            raise RuleError(f"Say which character: {', '.join(each.name for each in fighters)}.")
        return found[0]

    def fighter_with_id(self, key: str) -> Fighter:
        for fighter in self.within_reach():
            if fighter.id == key:
                return fighter
        raise RuleError("That character is not yours to declare for.")

    def prompt(self, prompt_id: str) -> Prompt:
        """The open prompt, if it is this member's to answer."""
        prompt = actions.open_prompt(self.context, prompt_id)
        if self.combat.asked(prompt) != self.table.origin.user_id:
            self.table.need_gm("answer that")
        return prompt

    async def join(
        self, name: str | None, when: str = "", corner: bool = False, side: str = "crashers"
    ) -> None:
        characters = self.table.characters
        character = await characters.to_change(await characters.get(name))
        if character.hidden:
            raise RuleError("A hidden character comes in with /sweep add.")
        if (
            back := self.context.fighters.get(character.id)
        ) and back.state.status is Status.DEPARTED:
            gm_actions.mark(self.context, back, "active")
            return
        state = Combatant(
            id=character.id, kind=Kind.CRASHER, side=tidy_name(side), in_corner=corner
        )
        await fights.join(
            self.table, self.combat, character, state, read_moment(when) if when else None
        )

    async def mark(self, fighter: Fighter, mark: str) -> None:
        gm_actions.mark(self.context, fighter, mark)
        if mark == "revealed" and not fighter.state.elder:
            (await self.table.characters.anyone(fighter.id)).hidden = False

    async def enlist(self, loaded: LoadedEncounter, fighter: Fighter) -> Actor[Any]:
        """Bring a fighter into a brawl. An elder has no character, so a copy goes."""
        if fighter.state.elder:
            return self.table.encounters.invite(
                loaded, fighter.name, fighter.sheet.model_copy(deep=True), fighter.id
            )
        character = await self.table.characters.anyone(fighter.id)
        return await self.table.encounters.enlist(loaded, character, fighter.state.gm_run)


def _headline(combat: LoadedTimeCombat) -> str:
    known = [each.name for each in combat.context.fighters.values() if not each.state.hidden]
    return f"Time Combat: {', '.join(known)}" if combat.context.fight.sweep else ""


@asynccontextmanager
async def take_step(
    bot: Sweepdice, interaction: discord.Interaction, did: str, fight_id: str | None = None
) -> AsyncIterator[TimeCombatCommand]:
    """Make a move, then show the mover their view and call whoever is needed next."""
    bot.private_messages.note(interaction)
    async with bot.change(interaction) as table:
        combat = await fights.current(table, fight_id)
        fight, command = combat.context.fight, TimeCombatCommand(table, combat)
        prompt, sweep = fight.prompt, fight.sweep
        yield command
        await fights.settle(table, combat)
        moved_on = fight.prompt != prompt
        deadline = await fights.update_deadline(
            table, combat, utcnow().timestamp(), moved_on or command.restart_clock
        )
        headline = _headline(combat) if fight.phase is Phase.ENDED else ""
        table.record(f"{did} in Time Combat", reveals=moved_on, headline=headline)
    if deadline:
        bot.deadlines.set(deadline)
    async with bot.look(interaction) as table:
        view = await my_view(table, combat)
    view.text = "\n".join(command.remarks)
    await replace(interaction, view)
    asked = combat.asked(fight.prompt) if moved_on else None
    await call_people(bot, interaction, combat, asked, new_sweep=fight.sweep != sweep)
    if table.screen_id:
        await write_on_screen(bot, interaction, combat, table.screen_id, asked)
