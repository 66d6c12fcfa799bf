"""A server's characters: who can see each, who can change it, and who is playing it."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, TypeVar

from bot.store.db.statements import Columns
from bot.store.models import (
    ActiveCharacter,
    Character,
    CombatMember,
    CountdownRow,
    Macro,
    Portrait,
    Presence,
    Row,
    TimeCombatMember,
)
from bot.store.repositories.seats import Seats
from bot.store.transaction import Transaction
from rules.core.errors import RuleError
from rules.core.names import LONGEST_NAME, fold, matching, meant_by, suggestion, tidy_name, which_of
from rules.engine.actors import Actor
from rules.engine.catalogue import Catalogue
from rules.engine.context import Context
from rules.engine.sheet import Sheet
from rules.registry import GAMES

S = TypeVar("S", bound=Sheet)

MOST_PER_MEMBER = 200
MOST_PER_SERVER = 5000


class Listed(NamedTuple):
    id: str
    name: str
    name_key: str
    game: str
    owner_id: int
    hidden: bool


_LISTED = itemgetter(*Listed._fields)
_BY_NAME = attrgetter("name_key", "id")


def tagged(character: Character | Listed) -> str:
    """A name that tells apart namesakes with different owners."""
    return f"{character.name} #{character.id[:4]}"


def in_public(character: Character) -> str:
    return "a hidden character" if character.hidden else character.name


class Characters:
    def __init__(
        self, transaction: Transaction, context: Context, seats: Seats, whole: Catalogue
    ) -> None:
        # With the entries that are hidden from this member, which others' sheets may need.
        self.whole_catalogue = whole
        self._context = context
        self._transaction = transaction
        self._seats = seats
        self._rows = transaction.rows
        self._origin = transaction.origin

    def sheet(self, character: Character) -> Sheet:
        kind: type[Sheet] = GAMES[character.game].sheet
        return self.sheet_as(character, kind)

    def sheet_as(self, character: Character, kind: type[S]) -> S:
        if character.game != kind.game:
            game = GAMES[character.game].sheet.title
            raise RuleError(f"That needs a {kind.title} character, and {character.name} is {game}.")
        is_anothers = character.owner_id != self._origin.user_id
        return self.at_table(self._transaction.open(character, kind), is_anothers)

    def at_table(self, sheet: S, is_anothers: bool = False) -> S:
        """The sheet, handed this server's house rules and catalogue."""
        catalogue = self.whole_catalogue if is_anothers else self._context.catalogue
        sheet.play_by(self._context.house, catalogue)
        return sheet

    def blank(self, game: str) -> Sheet:
        sheet: Sheet = GAMES[game].sheet()
        return self.at_table(sheet)

    def actor(self, character: Character) -> Actor[Any]:
        sheet = self.sheet(character)
        return Actor.alone(character.id, character.name, sheet, gm_run=character.hidden)

    async def brought_here(self) -> set[str]:
        present = await self._rows.columns(Presence, channel_id=self._origin.table_id)
        return {each["character_id"] for each in present}

    async def _at_this_table(self) -> Callable[[Columns], bool]:
        """For the GM. What an earlier one hid stays hidden."""
        here, closed = await self.brought_here(), await self._seats.uncleared_gms()
        return lambda row: row["id"] in here and not (row["hidden"] and row["owner_id"] in closed)

    async def _is_in_my_care(self) -> Callable[[Columns], bool]:
        user_id = self._origin.user_id
        as_gm = await self._at_this_table() if self._transaction.is_gm else lambda _: False
        return lambda row: row["owner_id"] == user_id or as_gm(row)

    async def _visible(self, **equal: object) -> list[Columns]:
        """My own first, then those at this table, then the rest."""
        here, is_in_my_care = await self.brought_here(), await self._is_in_my_care()
        user_id, found = self._origin.user_id, await self._rows.columns(Character, **equal)
        return sorted(
            (each for each in found if not each["hidden"] or is_in_my_care(each)),
            key=lambda e: (e["owner_id"] != user_id, e["id"] not in here, e["name_key"], e["id"]),
        )

    def _held(self, found: Iterable[Columns]) -> list[Character]:
        return [self._rows.hold(Character, each) for each in found]

    async def listed(self) -> Sequence[Listed]:
        """All that the member can see, without their sheets."""
        return [Listed._make(_LISTED(each)) for each in await self._visible()]

    async def holding(self, typed: str, limit: int) -> list[Listed]:
        """Those whose names hold what has been typed so far."""
        listed = await self.listed()
        names = await asyncio.to_thread(matching, typed, [each.name for each in listed])
        offered = set(names[:limit])
        return [each for each in listed if each.name in offered][:limit]

    async def in_my_care(self) -> Sequence[Character]:
        """Those that the member may change, their own first."""
        return self._held(filter(await self._is_in_my_care(), await self._visible()))

    async def with_id(self, character_id: str) -> Character:
        if not (found := await self._visible(id=character_id)):
            raise RuleError("That character is no longer here.")
        return self._held(found)[0]

    async def anyone(self, character_id: str) -> Character:
        """Even a hidden one, for when the GM has already put it before the table."""
        if not (character := await self._rows.get(Character, character_id)):
            raise RuleError("That character is no longer here.")
        return character

    async def with_ids(self, ids: Iterable[str]) -> dict[str, Character]:
        """Likewise, and without any that are gone."""
        return {each.id: each for each in await self._rows.where(Character, id=list(ids))}

    async def named(self, name: str) -> Sequence[Character]:
        return self._held(await self._visible(name_key=fold(name)))

    async def get(self, name: str | None) -> Character:
        """The character of that name, or with no name the active one."""
        if not name:
            if not (active := await self.active()):
                raise RuleError("You have no active character. /play gets you one.")
            return active
        found = await self.named(name) or [
            each for each in await self.named(name.rpartition("#")[0]) if tagged(each) == name
        ]
        found = found or await self.named(await self._in_full(name))
        if len(found) > 1 and found[0].owner_id != self._origin.user_id:
            here = await self.brought_here()
            if (found[0].id in here) == (found[1].id in here):
                raise RuleError(f"Which one? {', '.join(map(tagged, found[:10]))}.")
        return found[0]

    async def _in_full(self, typed: str) -> str:
        """The one name that a part of it means: among those near at hand, or else the server's."""
        here = await self.brought_here()
        listed, user_id = await self.listed(), self._origin.user_id
        near = [each for each in listed if each.owner_id == user_id or each.id in here]
        for among in (near, listed):
            found = await asyncio.to_thread(meant_by, typed, [each.name for each in among])
            if len(set(map(fold, found))) == 1:
                return found[0]
            if found:
                break
        hint = which_of(found) if found else suggestion(typed, [each.name for each in listed[:500]])
        raise RuleError(f"There is no character called “{typed[:LONGEST_NAME]}”.{hint}")

    async def is_here(self, character: Character) -> bool:
        return await self._presence(character) is not None

    async def _presence(self, character: Character) -> Presence | None:
        table_id = self._origin.table_id
        return await self._rows.first(Presence, character_id=character.id, channel_id=table_id)

    async def party(self) -> Sequence[Character]:
        """The characters who have been brought to this table, less the hidden."""
        party = await self._rows.where(Character, id=await self.brought_here(), hidden=False)
        return sorted(party, key=_BY_NAME)

    async def played_here(self) -> list[Character]:
        """Those of the party who are their owners' active ones."""
        party = await self.party()
        return [each for each in party if await self.chosen_by(each.owner_id) == each.id]

    async def backstage(self, game: str) -> Sequence[Character]:
        """A game's hidden characters who have been brought to this table."""
        hidden = await self._rows.columns(Character, hidden=True, game=game)
        return sorted(self._held(filter(await self._at_this_table(), hidden)), key=_BY_NAME)

    async def may_change(self, character: Character) -> bool:
        return (await self._is_in_my_care())(vars(character))

    def shows_secrets(self, character: Character) -> bool:
        """A GM's seat elsewhere must not show a player the secrets of their own character."""
        is_own = character.owner_id == self._origin.user_id and not character.hidden
        return self._transaction.is_gm and not is_own

    async def to_change(self, character: Character) -> Character:
        if not await self.may_change(character):
            who = "its owner, or by the GM of a table where its owner has used it"
            raise RuleError(f"{character.name} can be changed only by {who}.")
        return character

    async def active(self) -> Character | None:
        key = await self.chosen_by(self._origin.user_id)
        return await self._rows.get(Character, key) if key else None

    async def chosen_by(self, user_id: int) -> str | None:
        """The id of the character that a member plays here."""
        if not (choices := await self._rows.columns(ActiveCharacter, user_id=user_id)):
            return None
        chosen: dict[int, str] = {each["place_id"]: each["character_id"] for each in choices}
        origin = self._origin
        key = chosen.get(origin.channel_id) or chosen.get(origin.table_id)
        key = key or chosen.get(origin.guild_id)
        # An undo can take a character back from someone who had begun to play it.
        return key if await self._rows.columns(Character, id=key, owner_id=user_id) else None

    async def use(self, character: Character) -> None:
        """Its owner plays it in this channel, and wherever they have chosen no other."""
        origin, user_id = self._origin, character.owner_id
        for place_id in {origin.channel_id, origin.guild_id}:
            choice = await self._rows.first(ActiveCharacter, user_id=user_id, place_id=place_id)
            choice = choice or ActiveCharacter(
                guild_id=origin.guild_id, user_id=user_id, place_id=place_id, character_id=""
            )
            choice.character_id = character.id
            self._rows.add(choice)
        await self.bring(character)

    async def bring(self, character: Character) -> None:
        if not await self.is_here(character):
            guild_id, table_id = self._origin.guild_id, self._origin.table_id
            self._rows.add(
                Presence(guild_id=guild_id, channel_id=table_id, character_id=character.id)
            )

    async def create(self, name: str, sheet: Sheet, hidden: bool = False) -> Character:
        name, owner_id = tidy_name(name), self._origin.user_id
        await self._check_room(owner_id, name)
        if self._rows.count(Character) >= MOST_PER_SERVER:
            raise RuleError(f"A server can keep at most {MOST_PER_SERVER:,} characters.")
        character = Character(
            guild_id=self._origin.guild_id,
            owner_id=owner_id,
            name=name,
            name_key=fold(name),
            game=sheet.game,
            hidden=hidden,
        )
        self._transaction.add(character, self.at_table(sheet))
        return character

    async def rename(self, character: Character, name: str) -> None:
        name = tidy_name(name)
        if fold(name) != character.name_key:
            await self._check_name_is_free(character.owner_id, name)
        character.name, character.name_key = name, fold(name)

    async def give(self, character: Character, owner_id: int) -> bool:
        """Returns whether it is now their active one, as it is if they had none."""
        await self._check_room(owner_id, character.name)
        await self._remove_all(ActiveCharacter, character)
        character.owner_id = owner_id
        is_playing = await self.chosen_by(owner_id)
        if becomes_active := not (is_playing or character.hidden):
            await self.use(character)
        return becomes_active

    async def take_away(self, character: Character) -> None:
        """The opposite of `bring`."""
        await self.check_not_fighting(character)
        if not (presence := await self._presence(character)):
            raise RuleError(f"{character.name} is not at this table.")
        self._rows.delete(presence)

    async def overwrite(self, character: Character, sheet: Sheet) -> None:
        await self.check_not_fighting(character)
        self._transaction.add(character, self.at_table(sheet))

    async def check_not_fighting(self, character: Character) -> None:
        for fight in (TimeCombatMember, CombatMember):
            if await self._rows.columns(fight, character_id=character.id):
                raise RuleError(f"{character.name} is in a fight, which has to end first.")

    async def delete(self, character: Character) -> None:
        await self.check_not_fighting(character)
        for kind in (ActiveCharacter, Presence, CountdownRow, Macro, Portrait):
            await self._remove_all(kind, character)
        self._transaction.remove(character)

    async def _remove_all(self, kind: type[Row], character: Character) -> None:
        self._rows.delete(*await self._rows.where(kind, character_id=character.id))

    async def _check_room(self, owner_id: int, name: str) -> None:
        await self._check_name_is_free(owner_id, name)
        if len(await self._rows.columns(Character, owner_id=owner_id)) >= MOST_PER_MEMBER:
            raise RuleError(f"A member can keep at most {MOST_PER_MEMBER} characters on a server.")

    async def _check_name_is_free(self, owner_id: int, name: str) -> None:
        if await self._rows.columns(Character, name_key=fold(name), owner_id=owner_id):
            who = "You" if owner_id == self._origin.user_id else "They"
            raise RuleError(f"{who} already have a character called {name}.")
