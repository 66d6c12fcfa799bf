"""What every move in a fight has in common: the transaction, and telling people afterwards."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from operator import attrgetter

import discord

from bot.client import Sweepdice
from bot.store.fights import Combat
from bot.store.table import Table
from bot.ui.cards import Card
from bot.ui.sending import announce, replace
from bot.ui.text import mention, plain
from cogs.sweep.tracker import refresh_tracker
from cogs.sweep.views import my_view, view_button
from rules.errors import RuleError
from rules.names import find
from rules.narcissist.combat import moves
from rules.narcissist.combat.scene import TABLE, Fighter, Scene
from rules.narcissist.combat.state import Combatant, Kind, Prompt
from rules.narcissist.spacetime import read_moment


@dataclass
class Step:
    """One member's hands on the fight."""

    table: Table
    combat: Combat

    @property
    def scene(self) -> Scene:
        return self.combat.scene

    def within_reach(self) -> list[Fighter]:
        """Those whom the member may speak for: their own, or all for the GM."""
        if self.table.is_gm:
            return list(self.scene.fighters.values())
        return self.combat.played_by(self.table.where.user_id)

    def fighter(self, name: str | None) -> Fighter:
        """The fighter of that name. With none, the one being waited for, or the only one."""
        fighters, prompt = self.within_reach(), self.scene.fight.prompt
        if not fighters:
            raise RuleError("You have no character in this fight. Use /sweep join.")
        if name:
            return find(name, fighters, "combatant of yours", attrgetter("name"))
        mine = self.combat.played_by(self.table.where.user_id)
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
        prompt = moves.open_prompt(self.scene, prompt_id)
        if self.combat.asked(prompt) != self.table.where.user_id:
            self.table.need_gm("answer that")
        return prompt

    async def join(self, name: str | None, when: str = "", corner: bool = False) -> None:
        characters = self.table.characters
        character = await characters.to_change(await characters.get(name))
        if character.hidden:
            raise RuleError("A hidden character comes in with /sweep add.")
        state = Combatant(id=character.id, kind=Kind.CRASHER, side="crashers", in_corner=corner)
        now = read_moment(when) if when else None
        await self.table.fights.join(self.combat, character, state, now)


@asynccontextmanager
async def take_step(
    bot: Sweepdice, interaction: discord.Interaction, did: str, fight_id: str | None = None
) -> AsyncIterator[Step]:
    """Make a move, then show the mover their view and call whoever is needed next."""
    async with bot.change(interaction) as table:
        combat = await table.fights.current(fight_id)
        fight, prompt = combat.scene.fight, combat.scene.fight.prompt
        yield Step(table, combat)
        await table.fights.settle(combat)
        moved_on = fight.prompt != prompt
        table.record(f"{did} in Time Combat", reveals=moved_on)
    async with bot.look(interaction) as table:
        view = await my_view(table, combat)
    await replace(interaction, view)
    await refresh_tracker(bot, interaction, combat.row.id)
    asked = combat.asked(fight.prompt) if moved_on else None
    if call := _call(combat, None if asked == interaction.user.id else asked):
        await announce(interaction, call)


def _call(combat: Combat, asked: int | None) -> Card | None:
    """The words are the same whatever the question, so the channel learns nothing from them."""
    lines = [plain(each.text) for each in combat.scene.notices if each.audience == TABLE]
    if asked:
        lines.append(f"{mention(asked)}, Sweep {combat.scene.fight.sweep} is waiting for you.")
    if not lines:
        return None
    return Card("\n".join(lines), controls=[view_button(combat.row.id)], ping=asked)
