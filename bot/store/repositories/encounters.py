"""A channel's /combat, and the characters in it."""

from dataclasses import dataclass
from typing import Any

from sqlmodel import select

from bot.store.models import Character, EncounterMember, EncounterRow
from bot.store.repositories.characters import Characters
from bot.store.transaction import Transaction
from rules.core.errors import RuleError
from rules.core.names import fold, unused_name
from rules.engine.context import Actor, Context
from rules.engine.encounter import Encounter, EncounterContext, Npc
from rules.engine.sheet import Sheet
from rules.registry import GAMES

MOST_ACTORS = 30


@dataclass
class LoadedEncounter:
    """An encounter, and which member speaks for whom in it."""

    row: EncounterRow
    encounter: Encounter[Any]
    context: EncounterContext[Any]
    owners: dict[str, int]
    gm_id: int | None

    def player_of(self, key: str | None) -> int | None:
        owner_id = self.owners.get(key or "")
        return self.gm_id if key in self.encounter.gm_run or not owner_id else owner_id

    def seat(self, key: str, name: str, sheet: Sheet) -> Actor[Any]:
        labels = self.encounter.labels
        label = labels[key] = labels.get(key) or unused_name(name, labels.values())
        self.context.actors[key] = Actor(key, label, sheet, key in self.encounter.gm_run)
        return self.context.actors[key]


class Encounters:
    def __init__(self, transaction: Transaction, characters: Characters, context: Context) -> None:
        self._transaction = transaction
        self._session = transaction.session
        self._characters = characters
        self._context = context

    async def find(self) -> LoadedEncounter | None:
        query = select(EncounterRow).where(
            EncounterRow.channel_id == self._transaction.origin.channel_id
        )
        row = (await self._session.exec(query)).first()
        return await self._load(row) if row else None

    async def current(self, battle_id: str | None = None) -> LoadedEncounter:
        loaded = await self.find()
        if battle_id and (loaded is None or loaded.row.id != battle_id):
            raise RuleError("That combat is over.")
        if loaded is None:
            raise RuleError("There is no combat here. The GM opens one with /combat start.")
        return loaded

    async def start(self, game: str) -> LoadedEncounter:
        if await self.find():
            raise RuleError("A combat is already under way here. See /combat status.")
        origin = self._transaction.origin
        row = EncounterRow(guild_id=origin.guild_id, channel_id=origin.channel_id, game=game)
        await self._transaction.add(row, GAMES[game].encounter())
        return await self._load(row)

    async def _load(self, row: EncounterRow) -> LoadedEncounter:
        encounter = self._transaction.open(row, GAMES[row.game].encounter)
        characters = await self._characters.with_ids(encounter.ids)
        context: EncounterContext[Any] = EncounterContext(
            self._context.dice,
            self._context.house,
            self._transaction.is_gm,
            {},
            self._transaction.stamp,
        )
        owners = {key: each.owner_id for key, each in characters.items()}
        loaded = LoadedEncounter(row, encounter, context, owners, self._transaction.gm_id)
        for key in encounter.ids:
            if guest := encounter.guests.get(key):
                loaded.seat(key, guest.name, guest.sheet)
            else:
                if not owners[key]:  # A stand-in no longer goes by the name that it had.
                    encounter.labels.pop(key, None)
                loaded.seat(key, characters[key].name, self._characters.sheet(characters[key]))
        return loaded

    async def enlist(
        self, loaded: LoadedEncounter, character: Character, gm_run: bool
    ) -> Actor[Any]:
        sheet = self._characters.sheet_as(character, GAMES[loaded.row.game].sheet)
        query = select(EncounterMember).where(EncounterMember.character_id == character.id)
        if enlisted := (await self._session.exec(query)).first():
            place = "this combat" if enlisted.battle_id == loaded.row.id else "a combat elsewhere"
            raise RuleError(f"{character.name} is already in {place}.")
        self._session.add(
            EncounterMember(
                guild_id=character.guild_id, character_id=character.id, battle_id=loaded.row.id
            )
        )
        await self._characters.bring(character)
        loaded.owners[character.id] = character.owner_id
        return self._enter(loaded, character.id, character.name, sheet, gm_run)

    def invite(self, loaded: LoadedEncounter, name: str, sheet: Sheet, key: str = "") -> Actor[Any]:
        key = key or f"{loaded.context.stamp}.{len(loaded.encounter.ids)}"
        actor = self._enter(loaded, key, name, sheet, gm_run=True)
        loaded.encounter.guests[key] = Npc(name=actor.name, sheet=sheet)
        return actor

    def _enter(
        self, loaded: LoadedEncounter, key: str, name: str, sheet: Sheet, gm_run: bool
    ) -> Actor[Any]:
        encounter = loaded.encounter
        if len(encounter.ids) >= MOST_ACTORS:
            raise RuleError(f"A combat holds at most {MOST_ACTORS} combatants.")
        encounter.ids.append(key)
        encounter.gm_run = [each for each in encounter.gm_run if each != key] + [key] * gm_run
        actor = loaded.seat(key, name, sheet)
        encounter.enter(loaded.context, actor)
        return actor

    async def relabel(self, character: Character, name: str) -> str | None:
        """Call them by a new name, unless another has it. Returns their label, if they fight."""
        query = (
            select(EncounterRow)
            .join(EncounterMember)
            .where(EncounterMember.character_id == character.id)
        )
        if not (row := (await self._session.exec(query)).first()):
            return None
        labels = (await self._load(row)).encounter.labels
        if fold(name) not in [fold(each) for key, each in labels.items() if key != character.id]:
            labels[character.id] = name
        return labels[character.id]

    async def settle(self, loaded: LoadedEncounter) -> None:
        """Free those who have left, and clear the encounter away if it has ended."""
        query = select(EncounterMember).where(EncounterMember.battle_id == loaded.row.id)
        for row in await self._session.exec(query):
            if loaded.encounter.ended or row.character_id not in loaded.encounter.ids:
                await self._session.delete(row)
        if loaded.encounter.ended:
            await self._session.flush()
            await self._transaction.remove(loaded.row)
