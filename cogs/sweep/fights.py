"""A stored Time Combat put together with its rules, and which member speaks for whom in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.store.models import Character, Deadline, TimeCombatRow
from bot.store.unit_of_work import UnitOfWork
from rules.core.errors import RuleError
from rules.engine.audience import GM, TABLE
from rules.engine.encounter import Npc
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.time_combat import leaving, roster
from rules.narcissist.time_combat.context import Fighter, TimeCombatContext
from rules.narcissist.time_combat.state import Combatant, Phase, Prompt, Status, TimeCombat, Wait
from rules.narcissist.time_combat.stratagems import stratagems_in


@dataclass
class LoadedTimeCombat:
    """A fight, and which member speaks for whom in it."""

    row: TimeCombatRow
    context: TimeCombatContext
    owners: dict[str, int]
    gm_id: int | None

    @property
    def players(self) -> list[int]:
        """Those with a known character who can still act."""
        fighters = [
            each
            for each in self.context.fighters.values()
            if each.is_active and not each.state.hidden
        ]
        return [
            each
            for each in dict.fromkeys(map(self.player_of, fighters))
            if each and each != self.gm_id
        ]

    @property
    def stratagem_names(self) -> list[str]:
        return list(stratagems_in(self.context.fight))

    @property
    def is_on_the_clock(self) -> bool:
        fight, prompt = self.context.fight, self.context.fight.prompt
        runs = not (fight.by_post or fight.paused) and self.context.house.declare_seconds != "0"
        return bool(
            runs and prompt and prompt.wait is Wait.DECLARE and self.asked(prompt) != self.gm_id
        )

    def player_of(self, fighter: Fighter) -> int | None:
        elder = fighter.state.elder
        owner_id = self.owners.get(elder.junior if elder else fighter.id)
        return self.gm_id if fighter.state.gm_run or not owner_id else owner_id

    def played_by(self, user_id: int) -> list[Fighter]:
        return [each for each in self.context.fighters.values() if self.player_of(each) == user_id]

    def asked(self, prompt: Prompt | None) -> int | None:
        """The member who is to answer a prompt."""
        if prompt is None:
            return None
        if not prompt.wait.is_for_gm:
            return self.player_of(self.context.fighters[prompt.actor])
        return self.gm_id

    def audiences(self, user_id: int) -> list[str]:
        """The one place that decides which of the log a member may read."""
        if user_id == self.gm_id:
            return [TABLE, GM]
        return [TABLE, *(fighter.id for fighter in self.played_by(user_id))]


async def start(table: UnitOfWork, fight: TimeCombat) -> LoadedTimeCombat:
    return await _load(table, await table.time_combats.add(fight))


async def find(table: UnitOfWork) -> LoadedTimeCombat | None:
    row = await table.time_combats.open_row()
    return await _load(table, row) if row else None


async def current(table: UnitOfWork, fight_id: str | None = None) -> LoadedTimeCombat:
    """The open fight. A button gives the id of its own, so as not to reach a later one."""
    row = await table.time_combats.open_row()
    if fight_id and (row is None or row.id != fight_id):
        raise RuleError("That Time Combat is over.")
    if row is None:
        raise RuleError("There is no Time Combat here. The GM opens one with /sweep start.")
    return await _load(table, row)


async def with_id(table: UnitOfWork, fight_id: str) -> LoadedTimeCombat | None:
    row = await table.time_combats.row_with_id(fight_id)
    return await _load(table, row) if row else None


async def open_or_ended(table: UnitOfWork, fight_id: str) -> LoadedTimeCombat:
    if not (combat := await with_id(table, fight_id)):
        raise RuleError("That Time Combat was undone.")
    # Only a fight that is still on has to be opened to a GM who has claimed the seat.
    if table.is_gm and await table.time_combats.ended_in_secret(combat.row):
        combat.gm_id = None
    return combat


async def _load(table: UnitOfWork, row: TimeCombatRow) -> LoadedTimeCombat:
    fight = table.open(row, TimeCombat)
    characters = await table.characters.with_ids(fight.combatants)
    owners = {key: each.owner_id for key, each in characters.items()}
    for key, state in fight.combatants.items():
        # A stand-in, or one who is deleted, no longer goes by the name that they had.
        if not (state.elder or owners.get(key)):
            state.label = ""
    sheets = {
        key: table.characters.sheet_as(characters[key], NarcissistSheet)
        for key in roster.sheets_needed(fight)
        if key in characters
    }
    fighters = roster.fighters_of(fight, {key: c.name for key, c in characters.items()}, sheets)
    context = TimeCombatContext(fight, fighters, table.dice, table.settings.house, table.stamp)
    return LoadedTimeCombat(row, context, owners, table.gm_id)


async def join(
    table: UnitOfWork,
    combat: LoadedTimeCombat,
    character: Character,
    state: Combatant,
    now: int | None,
) -> None:
    if earlier := combat.context.fighters.get(character.id):
        leaving.check_present(earlier)
    if await table.time_combats.is_engaged(character) and (
        earlier or not await _let_go(table, character)
    ):
        place = "this fight" if earlier else "a fight elsewhere"
        raise RuleError(f"{character.name} is already in {place}.")
    sheet = table.characters.sheet_as(character, NarcissistSheet)
    roster.enter(combat.context, Fighter(character.name, sheet, state), now)
    combat.owners[character.id] = character.owner_id
    await table.time_combats.add_member(combat.row, character)
    await table.characters.bring(character)


async def release(table: UnitOfWork, character: Character) -> None:
    """Free a character from a fight that they have left, so that they can be deleted."""
    if await _let_go(table, character):
        await table.time_combats.remove_member(character)


async def _let_go(table: UnitOfWork, character: Character) -> bool:
    """Someone who has left can come back, so they are let go only when wanted elsewhere."""
    if not (row := await table.time_combats.row_of(character)):
        return False
    context = (await _load(table, row)).context
    fighter = context.fighters[character.id]
    if has_left := fighter.state.status is Status.DEPARTED:
        leaving.let_go(context, fighter)
    return has_left


async def relabel(table: UnitOfWork, character: Character, name: str) -> str | None:
    """Returns their label, if they are in a fight."""
    row = await table.time_combats.row_of(character)
    return roster.relabel((await _load(table, row)).context, character.id, name) if row else None


async def carry_back(table: UnitOfWork, npcs: Mapping[str, Npc[Any]]) -> None:
    if npcs and (row := await table.time_combats.open_row()):
        roster.carry_back(table.open(row, TimeCombat), {key: n.sheet for key, n in npcs.items()})


async def settle(table: UnitOfWork, combat: LoadedTimeCombat) -> None:
    """Log what was said, and free the characters if the fight has ended."""
    table.time_combats.write_log(combat.row, combat.context.notices)
    if combat.context.fight.phase is Phase.ENDED:
        await table.time_combats.close(combat.row)


async def update_deadline(
    table: UnitOfWork, combat: LoadedTimeCombat, now: float, restart: bool
) -> Deadline | None:
    """Bring the deadline into line with the fight. Returns it if it is new."""
    prompt = combat.context.fight.prompt
    if not (combat.is_on_the_clock and prompt and combat.gm_id):
        await table.time_combats.clear_deadline(combat.row)
    elif restart:
        due = int(now) + combat.context.seconds_to_declare(prompt)
        return await table.time_combats.set_deadline(combat.row, combat.gm_id, due)
    return None
