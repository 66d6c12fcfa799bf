"""A channel's /combat, and the characters in it."""

from dataclasses import dataclass
from typing import Any

from sqlmodel import col, select

from bot.store.models import Character, Enlistment, StoredBattle
from bot.store.repositories.characters import Characters
from bot.store.transaction import Visit
from rules.core.errors import RuleError
from rules.core.names import fold, unused_name
from rules.engine.context import Actor, Play
from rules.engine.encounter import Arena, Battle, Guest
from rules.engine.sheet import Sheet
from rules.registry import GAMES

MOST_ACTORS = 30


@dataclass
class Fray:
    """A battle, and which member speaks for whom in it."""

    row: StoredBattle
    battle: Battle[Any]
    arena: Arena[Any]
    owners: dict[str, int]
    gm_id: int | None

    def player_of(self, key: str | None) -> int | None:
        owner_id = self.owners.get(key or "")
        return self.gm_id if key in self.battle.gm_run or not owner_id else owner_id

    def seat(self, key: str, name: str, sheet: Sheet) -> Actor[Any]:
        labels = self.battle.labels
        label = labels[key] = labels.get(key) or unused_name(name, labels.values())
        self.arena.actors[key] = Actor(key, label, sheet, key in self.battle.gm_run)
        return self.arena.actors[key]


class Battles:
    def __init__(self, visit: Visit, characters: Characters, play: Play) -> None:
        self._visit = visit
        self._session = visit.session
        self._characters = characters
        self._play = play

    async def find(self) -> Fray | None:
        query = select(StoredBattle).where(StoredBattle.channel_id == self._visit.where.channel_id)
        row = (await self._session.exec(query)).first()
        return await self._load(row) if row else None

    async def current(self, battle_id: str | None = None) -> Fray:
        fray = await self.find()
        if battle_id and (fray is None or fray.row.id != battle_id):
            raise RuleError("That combat is over.")
        if fray is None:
            raise RuleError("There is no combat here. The GM opens one with /combat start.")
        return fray

    async def start(self, game: str) -> Fray:
        if await self.find():
            raise RuleError("A combat is already under way here. See /combat status.")
        where = self._visit.where
        row = StoredBattle(guild_id=where.guild_id, channel_id=where.channel_id, game=game)
        await self._visit.add(row, GAMES[game].battle())
        return await self._load(row)

    async def _load(self, row: StoredBattle) -> Fray:
        battle, play = self._visit.open(row, GAMES[row.game].battle), self._play
        query = select(Character).where(col(Character.id).in_(battle.ids))
        characters = {each.id: each for each in await self._session.exec(query)}
        arena: Arena[Any] = Arena(play.dice, play.house, self._visit.is_gm, {}, self._visit.stamp)
        owners = {key: each.owner_id for key, each in characters.items()}
        fray = Fray(row, battle, arena, owners, self._visit.gm_id)
        for key in battle.ids:
            if guest := battle.guests.get(key):
                fray.seat(key, guest.name, guest.sheet)
            else:
                if not owners[key]:  # A stand-in no longer goes by the name that it had.
                    battle.labels.pop(key, None)
                fray.seat(key, characters[key].name, self._characters.sheet(characters[key]))
        return fray

    async def enlist(self, fray: Fray, character: Character, gm_run: bool) -> Actor[Any]:
        sheet = self._characters.sheet_as(character, GAMES[fray.row.game].sheet)
        query = select(Enlistment).where(Enlistment.character_id == character.id)
        if enlisted := (await self._session.exec(query)).first():
            where = "this combat" if enlisted.battle_id == fray.row.id else "a combat elsewhere"
            raise RuleError(f"{character.name} is already in {where}.")
        self._session.add(
            Enlistment(
                guild_id=character.guild_id, character_id=character.id, battle_id=fray.row.id
            )
        )
        await self._characters.bring(character)
        fray.owners[character.id] = character.owner_id
        return self._enter(fray, character.id, character.name, sheet, gm_run)

    def invite(self, fray: Fray, name: str, sheet: Sheet, key: str = "") -> Actor[Any]:
        key = key or f"{fray.arena.stamp}.{len(fray.battle.ids)}"
        actor = self._enter(fray, key, name, sheet, gm_run=True)
        fray.battle.guests[key] = Guest(name=actor.name, sheet=sheet)
        return actor

    def _enter(self, fray: Fray, key: str, name: str, sheet: Sheet, gm_run: bool) -> Actor[Any]:
        battle = fray.battle
        if len(battle.ids) >= MOST_ACTORS:
            raise RuleError(f"A combat holds at most {MOST_ACTORS} combatants.")
        battle.ids.append(key)
        battle.gm_run = [each for each in battle.gm_run if each != key] + [key] * gm_run
        actor = fray.seat(key, name, sheet)
        battle.enter(fray.arena, actor)
        return actor

    async def relabel(self, character: Character, name: str) -> str | None:
        """Call them by a new name, unless another has it. Returns their label, if they fight."""
        query = select(StoredBattle).join(Enlistment).where(Enlistment.character_id == character.id)
        if not (row := (await self._session.exec(query)).first()):
            return None
        labels = (await self._load(row)).battle.labels
        if fold(name) not in [fold(each) for key, each in labels.items() if key != character.id]:
            labels[character.id] = name
        return labels[character.id]

    async def settle(self, fray: Fray) -> None:
        """Free those who have left, and clear the battle away if it has ended."""
        query = select(Enlistment).where(Enlistment.battle_id == fray.row.id)
        for row in await self._session.exec(query):
            if fray.battle.ended or row.character_id not in fray.battle.ids:
                await self._session.delete(row)
        if fray.battle.ended:
            await self._session.flush()
            await self._visit.remove(fray.row)
