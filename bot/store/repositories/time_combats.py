"""Time Combat in a channel: the fight, the characters in it, and its log."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlmodel import col, func, select

from bot.store.models import (
    Character,
    Deadline,
    Event,
    JournalEntry,
    TimeCombatMember,
    TimeCombatRow,
)
from bot.store.repositories.characters import Characters
from bot.store.repositories.seats import Seats
from bot.store.transaction import Transaction
from rules.core.errors import RuleError
from rules.core.names import fold, unused_name
from rules.engine.context import Context
from rules.engine.encounter import Npc
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.time_combat import actions, leaving
from rules.narcissist.time_combat.context import GM, TABLE, Fighter, TimeCombatContext
from rules.narcissist.time_combat.state import Combatant, Phase, Prompt, Status, TimeCombat, Wait
from rules.narcissist.time_combat.stratagems import stratagems_in

LOG_LINES = 16


class LogLine(NamedTuple):
    audience: str
    sweep: int
    text: str
    undone: bool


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


class TimeCombats:
    def __init__(self, transaction: Transaction, characters: Characters, context: Context) -> None:
        self._transaction = transaction
        self._session = transaction.session
        self._characters = characters
        self._context = context

    async def _open_row(self) -> TimeCombatRow | None:
        query = select(TimeCombatRow).where(
            TimeCombatRow.open_in == self._transaction.origin.channel_id
        )
        return (await self._session.exec(query)).first()

    async def start(self, fight: TimeCombat) -> LoadedTimeCombat:
        if await self._open_row():
            raise RuleError("Time Combat is already under way here. See /sweep status.")
        origin = self._transaction.origin
        here = origin.channel_id
        row = TimeCombatRow(guild_id=origin.guild_id, channel_id=here, open_in=here)
        await self._transaction.add(row, fight)
        return await self._load(row)

    async def find(self) -> LoadedTimeCombat | None:
        row = await self._open_row()
        return await self._load(row) if row else None

    async def current(self, fight_id: str | None = None) -> LoadedTimeCombat:
        """The open fight. A button gives the id of its own, so as not to reach a later one."""
        row = await self._open_row()
        if fight_id and (row is None or row.id != fight_id):
            raise RuleError("That Time Combat is over.")
        if row is None:
            raise RuleError("There is no Time Combat here. The GM opens one with /sweep start.")
        return await self._load(row)

    async def with_id(self, fight_id: str) -> LoadedTimeCombat | None:
        """A fight of this channel, even one that has ended."""
        row = await self._session.get(TimeCombatRow, fight_id)
        here = row and row.channel_id == self._transaction.origin.channel_id
        return await self._load(row) if row and here else None

    async def open_or_ended(self, fight_id: str) -> LoadedTimeCombat:
        if not (combat := await self.with_id(fight_id)):
            raise RuleError("That Time Combat was undone.")
        if self._transaction.is_gm and not combat.row.open_in:
            # Only a fight that is still on has to be opened to a GM who has claimed the seat.
            last = select(func.max(Event.entry_id)).where(Event.fight_id == fight_id)
            if (await self._session.exec(last)).one() in await self._closed_entries(combat):
                combat.gm_id = None
        return combat

    async def _load(self, row: TimeCombatRow) -> LoadedTimeCombat:
        fight = self._transaction.open(row, TimeCombat)
        query = select(Character).where(col(Character.id).in_(list(fight.combatants)))
        characters = {each.id: each for each in await self._session.exec(query)}
        fighters = {}
        for key, state in fight.combatants.items():
            if state.elder:
                fighters[key] = Fighter(state.elder.name, state.elder.sheet, state)
            elif state.parted:
                name = characters[key].name if key in characters else leaving.DELETED
                fighters[key] = Fighter(name, leaving.trace_of(state.parted), state)
            elif key in characters:  # Once the fight is over, a character can be deleted.
                fighters[key] = self._fighter(characters[key], state)
            # A stand-in, or one who is deleted, no longer goes by the name that they had.
            if not (state.elder or (key in characters and characters[key].owner_id)):
                state.label = ""
        _give_labels(list(fighters.values()))
        context = TimeCombatContext(
            fight, fighters, self._context.dice, self._context.house, self._transaction.stamp
        )
        owners = {key: character.owner_id for key, character in characters.items()}
        return LoadedTimeCombat(row, context, owners, self._transaction.gm_id)

    async def carry_back(self, guests: Mapping[str, Npc[Any]]) -> None:
        """Elders go into a brawl as copies. This gives their wounds back to them."""
        row = await self._open_row() if guests else None
        for key, state in self._transaction.open(row, TimeCombat).combatants.items() if row else ():
            if state.elder and key in guests:
                sheet, copy = state.elder.sheet, guests[key].sheet
                sheet.wounds, sheet.coma = copy.wounds, copy.coma

    async def relabel(self, character: Character, name: str) -> str | None:
        """Call them by a new name, unless another has it. Returns their label, if they fight."""
        if not (engaged := await self._engagement(character)):
            return None
        row = await self._session.get_one(TimeCombatRow, engaged.fight_id)
        others = (await self._load(row)).context.fighters
        state = others.pop(character.id).state
        rivals = [each for each in others.values() if state.hidden or not each.state.hidden]
        if fold(name) not in [fold(each.name) for each in rivals]:
            state.label = name
        return state.label

    async def is_engaged(self, character: Character) -> bool:
        return await self._engagement(character) is not None

    async def release(self, character: Character) -> None:
        """Free a character from a fight that they have left, so that they can be deleted."""
        if (engaged := await self._engagement(character)) and await self._part(engaged):
            await self._session.delete(engaged)

    async def _engagement(self, character: Character) -> TimeCombatMember | None:
        query = select(TimeCombatMember).where(TimeCombatMember.character_id == character.id)
        return (await self._session.exec(query)).first()

    async def _part(self, engaged: TimeCombatMember) -> bool:
        """Someone who has left can come back, so they are let go only when wanted elsewhere."""
        context = (
            await self._load(await self._session.get_one(TimeCombatRow, engaged.fight_id))
        ).context
        fighter = context.fighters[engaged.character_id]
        if has_left := fighter.state.status is Status.DEPARTED:
            leaving.let_go(context, fighter)
        return has_left

    async def deadline(self, combat: LoadedTimeCombat) -> Deadline | None:
        return await self._session.get(Deadline, combat.row.id)

    async def wind_clock(
        self, combat: LoadedTimeCombat, now: float, restart: bool
    ) -> Deadline | None:
        """Bring the deadline into line with the fight. Returns it if it is new."""
        row, prompt, old = combat.row, combat.context.fight.prompt, await self.deadline(combat)
        if not (combat.is_on_the_clock and prompt and combat.gm_id):
            if old:
                await self._session.delete(old)
            return None
        if not restart:
            return None
        due = int(now) + combat.context.seconds_to_declare(prompt)
        new = Deadline(
            fight_id=row.id,
            guild_id=row.guild_id,
            channel_id=row.channel_id,
            gm_id=combat.gm_id,
            due=due,
        )
        await self._session.merge(new)
        return new

    def _fighter(self, character: Character, state: Combatant) -> Fighter:
        return Fighter(character.name, self._characters.sheet_as(character, NarcissistSheet), state)

    async def join(
        self, combat: LoadedTimeCombat, character: Character, state: Combatant, now: int | None
    ) -> Fighter:
        if earlier := combat.context.fighters.get(character.id):
            leaving.check_present(earlier)
        engaged = await self._engagement(character)
        if engaged and (earlier or not await self._part(engaged)):
            origin = "this fight" if earlier else "a fight elsewhere"
            raise RuleError(f"{character.name} is already in {origin}.")
        fighter = self._fighter(character, state)
        _give_labels([*combat.context.fighters.values(), fighter])
        actions.join(combat.context, fighter, now)
        combat.owners[character.id] = character.owner_id
        # The row is moved and not replaced, or an undo would have two for one character.
        engaged = engaged or TimeCombatMember(
            guild_id=character.guild_id, character_id=character.id, fight_id=""
        )
        engaged.fight_id = combat.row.id
        self._session.add(engaged)
        await self._characters.bring(character)
        return fighter

    async def settle(self, combat: LoadedTimeCombat) -> None:
        """Log what was said, and free the characters if the fight has ended."""
        row = combat.row
        self._transaction.events += [
            Event(fight_id=row.id, **notice._asdict()) for notice in combat.context.notices
        ]
        if combat.context.fight.phase is Phase.ENDED:
            row.open_in = None
            query = select(TimeCombatMember).where(TimeCombatMember.fight_id == row.id)
            for engagement in await self._session.exec(query):
                await self._session.delete(engagement)

    async def log(
        self, combat: LoadedTimeCombat, audiences: list[str], skip: int = 0
    ) -> list[LogLine]:
        """The end of the log, less its last `skip` lines."""
        closed = await self._closed_entries(combat) if GM in audiences else []
        query = (
            select(Event.audience, Event.sweep, Event.text, JournalEntry.undone)
            .join(JournalEntry)
            .where(Event.fight_id == combat.row.id, col(Event.audience).in_(audiences))
            .where((col(Event.audience) != GM) | col(Event.entry_id).not_in(closed))
            .order_by(col(Event.entry_id).desc(), col(Event.position).desc())
        )
        rows = await self._session.exec(query.offset(skip).limit(LOG_LINES))
        return [LogLine(*row) for row in rows][::-1]

    async def said_in(self, entry: JournalEntry, audiences: list[str]) -> list[str]:
        query = select(Event.text).where(
            Event.entry_id == entry.id, col(Event.audience).in_(audiences)
        )
        return list(await self._session.exec(query.order_by(col(Event.position))))

    async def _closed_entries(self, combat: LoadedTimeCombat) -> list[int | None]:
        """The fight's steps from the time of a GM whose secrets the member does not have."""
        clearance = await Seats(self._transaction).clearance()
        if clearance.covers_all:
            return []
        query = (
            select(JournalEntry.id, JournalEntry.interaction_id)
            .join(Event)
            .where(Event.fight_id == combat.row.id)
        )
        steps = await self._session.exec(query.distinct())
        return [key for key, when in steps if not clearance.covers(when)]


def _give_labels(fighters: list[Fighter]) -> None:
    """A label stays, except that the hidden give theirs up: a "Mara 2" would give one away."""
    taken: set[str] = set()
    for hidden in (False, True):
        unlabelled = []
        for fighter in (each for each in fighters if each.state.hidden == hidden):
            if (label := fighter.state.label) and fold(label) not in taken:
                fighter.name = label
                taken.add(fold(label))
            else:
                unlabelled.append(fighter)
        for fighter in unlabelled:
            fighter.name = fighter.state.label = unused_name(fighter.name, taken)
            taken.add(fold(fighter.name))
