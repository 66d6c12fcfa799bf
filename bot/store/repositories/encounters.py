"""A channel's fights, and the characters in them. /combat and Time Combat each have two tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from bot.store.models import Character, CombatMember, CombatRow, TimeCombatMember, TimeCombatRow
from bot.store.repositories.characters import Characters
from bot.store.repositories.maps import Maps
from bot.store.transaction import Transaction
from rules.core.copies import changed
from rules.core.errors import RuleError
from rules.engine.context import A, Context, E
from rules.engine.encounter.base import Encounter
from rules.engine.grid.battlemap import Battlemap
from rules.engine.secrecy import Viewer
from rules.registry import GAMES

Row = CombatRow | TimeCombatRow


@dataclass
class LoadedEncounter(Generic[A, E]):
    """A fight, and which member speaks for whom in it."""

    row: Row
    context: Context[A, E]
    owners: dict[str, int]
    gm_id: int | None

    @property
    def encounter(self) -> E:
        return self.context.encounter

    def player_of(self, key: str) -> int | None:
        """Of a combatant or an audience. The GM stands in wherever there is no player."""
        actor = self.context.actors.get(key)
        return self._player(actor) if actor else self.gm_id

    def _player(self, actor: A) -> int | None:
        if actor.state.gm_run:
            return self.gm_id
        return self.owners.get(self.encounter.owner_of(actor.id)) or self.gm_id

    def played_by(self, user_id: int) -> list[A]:
        return [each for each in self.context.actors.values() if self._player(each) == user_id]

    def players_of(self, actors: Iterable[A]) -> list[int]:
        everyone = dict.fromkeys(self.player_of(each.id) for each in actors)
        return [each for each in everyone if each and each != self.gm_id]

    def viewer(self, user_id: int) -> Viewer:
        return Viewer(user_id == self.gm_id, [each.id for each in self.played_by(user_id)])

    @property
    def awaited(self) -> int | None:
        """The member who is to answer the prompt, or else to take their turn."""
        prompt = self.encounter.prompt
        key = prompt.audience if prompt else self.encounter.current
        return self.player_of(key) if key else None


class Encounters:
    noun: ClassVar[str]
    command: ClassVar[str]
    rows: ClassVar[type[Row]]
    members: ClassVar[type[CombatMember | TimeCombatMember]]
    # Columns: the channel of a fight that is open, and the fight of a member.
    open_in: ClassVar[str]
    member_of: ClassVar[str]

    def __init__(self, transaction: Transaction, characters: Characters, context: Context) -> None:
        self._transaction = transaction
        self._rows = transaction.rows
        self._origin = transaction.origin
        self._characters = characters
        self._context = context

    def _kind_of(self, row: Any) -> type[Encounter[Any]]:
        raise NotImplementedError

    def _close(self, row: Any) -> None:
        raise NotImplementedError

    async def _map_of(self, row: Any) -> Battlemap | None:
        return None

    async def _open_row(self) -> Any:
        return await self._rows.first(self.rows, **{self.open_in: self._origin.channel_id})

    async def find(self) -> LoadedEncounter[Any, Any] | None:
        row = await self._open_row()
        return await self._load(row) if row else None

    async def current(self, key: str | None = None) -> LoadedEncounter[Any, Any]:
        """The open fight. A button gives the id of its own, so as not to reach a later one."""
        row = await self._open_row()
        if key and (row is None or row.id != key):
            raise RuleError(f"That {self.noun} is over.")
        if row is None:
            how = f"The GM opens one with {self.command} start."
            raise RuleError(f"There is no {self.noun} here. {how}")
        return await self._load(row)

    async def with_id(self, key: str) -> LoadedEncounter[Any, Any] | None:
        """A fight of this channel, even one that has ended, if it is still stored."""
        row: Any = await self._rows.get(self.rows, key)
        return await self._load(row) if row and row.channel_id == self._origin.channel_id else None

    async def start(self, encounter: Encounter[Any], **columns: str) -> LoadedEncounter[Any, Any]:
        if await self._open_row():
            raise RuleError(f"A {self.noun} is already under way here. See {self.command} status.")
        here = self._origin.channel_id
        place: Any = {"guild_id": self._origin.guild_id, "channel_id": here, self.open_in: here}
        row = self.rows(**(place | columns))
        self._transaction.add(row, encounter)
        return await self._load(row)

    async def _load(self, row: Row) -> LoadedEncounter[Any, Any]:
        encounter = self._transaction.open(row, self._kind_of(row))
        characters = await self._characters.with_ids(encounter.combatants)
        for key, each in characters.items():
            if not each.owner_id:  # A stand-in no longer goes by the name that it had.
                encounter.combatants[key].label = ""
        names = {key: each.name for key, each in characters.items()}
        actors = encounter.actors(names, lambda key: self._characters.sheet(characters[key]))
        for key, actor in actors.items():
            if key not in characters:  # Its sheet is kept in the fight itself.
                self._characters.at_table(actor.sheet, is_anothers=True)
        context = changed(
            self._context,
            encounter=encounter,
            actors=actors,
            map=await self._map_of(row),
            catalogue=self._characters.whole_catalogue,
        )
        owners = {key: each.owner_id for key, each in characters.items()}
        return LoadedEncounter(row, context, owners, self._transaction.gm_id)

    async def _member(self, character: Character) -> Any:
        return await self._rows.first(self.members, character_id=character.id)

    async def _fight_of(self, member: Any) -> LoadedEncounter[Any, Any]:
        row: Any = await self._rows.one(self.rows, getattr(member, self.member_of))
        return await self._load(row)

    async def is_engaged(self, character: Character) -> bool:
        return await self._member(character) is not None

    async def enlist(self, loaded: LoadedEncounter[Any, Any], character: Character) -> None:
        """Make them this fight's, and no other's. The rules have yet to take them in."""
        member = await self._member(character)
        if member and getattr(member, self.member_of) == loaded.row.id:
            raise RuleError(f"{character.name} is already in this {self.noun}.")
        if member and not await self._let_go(member):
            raise RuleError(f"{character.name} is already in a {self.noun} elsewhere.")
        # A row is moved and not replaced, or an undo would have two for one character.
        columns: Any = {"guild_id": character.guild_id, "character_id": character.id}
        member = member or self.members(**columns)
        setattr(member, self.member_of, loaded.row.id)
        self._rows.add(member)
        await self._characters.bring(character)
        loaded.owners[character.id] = character.owner_id

    async def _let_go(self, member: Any) -> bool:
        loaded = await self._fight_of(member)
        context, encounter = loaded.context, loaded.encounter
        return bool(encounter.let_go(context, context.actors[member.character_id]))

    async def release(self, character: Character) -> None:
        """Free a character from a fight that they have left, so that they can be deleted."""
        if (member := await self._member(character)) and await self._let_go(member):
            self._rows.delete(member)

    async def relabel(self, character: Character, name: str) -> str | None:
        """Returns their label, if they are in a fight."""
        if not (member := await self._member(character)):
            return None
        return str((await self._fight_of(member)).encounter.relabel(character.id, name))

    async def free_leavers(self, loaded: LoadedEncounter[Any, Any]) -> None:
        """Or everyone, if the fight is over."""
        encounter = loaded.encounter
        staying = [] if encounter.is_over else encounter.characters()
        members: list[Any] = await self._rows.where(self.members, **{self.member_of: loaded.row.id})
        self._rows.delete(*(each for each in members if each.character_id not in staying))
        if encounter.is_over:
            self._close(loaded.row)


class Combats(Encounters):
    noun, command = "combat", "/combat"
    rows, members, open_in, member_of = CombatRow, CombatMember, "channel_id", "battle_id"

    def _kind_of(self, row: CombatRow) -> type[Encounter[Any]]:
        game = GAMES[row.game]
        return game.need(game.combat, "combat")

    def _close(self, row: CombatRow) -> None:
        self._transaction.remove(row)

    async def _map_of(self, row: CombatRow) -> Battlemap | None:
        return await Maps(self._transaction).find(row.channel_id)
