"""Saved rolls. A character's come before the member's own, and those before the server's."""

import re
from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter, itemgetter
from typing import Literal

from bot.store.models import Character, Macro
from bot.store.repositories.characters import Characters
from bot.store.transaction import Transaction
from rules.core.errors import RuleError
from rules.core.names import suggestion
from rules.dice.notation.limits import MACROS_PER_HOLDER
from rules.dice.notation.macros import fields_in
from rules.dice.notation.parser import parse_with
from rules.dice.notation.tree import Line

Scope = Literal["character", "me", "server"]


class SavedMacros:
    def __init__(self, transaction: Transaction, characters: Characters) -> None:
        self._transaction = transaction
        self._characters = characters
        self._played: Character | None = None

    async def play_as(self, character_id: str) -> None:
        """For this command, one in the member's care takes the place of their active character."""
        self._played = await self._characters.to_change(
            await self._characters.with_id(character_id)
        )

    async def character(self) -> Character | None:
        return self._played or await self._characters.active()

    async def _holders(self) -> dict[Scope, str]:
        origin, active = self._transaction.origin, await self.character()
        holders: dict[Scope, str] = {"character": active.id} if active else {}
        holders["me"] = str(origin.user_id)
        return holders | {"server": str(origin.guild_id)} if origin.guild_id else holders

    async def within_reach(self) -> list[tuple[Scope, Macro]]:
        """Nearest scope first."""
        holders = await self._holders()
        found = await self._transaction.rows.where(Macro, holder=list(holders.values()))
        rows = sorted(found, key=attrgetter("name"))
        return [(scope, row) for scope, key in holders.items() for row in rows if row.holder == key]

    async def texts(self) -> dict[str, str]:
        return {row.name: row.text for _, row in reversed(await self.within_reach())}

    async def for_roll(self, text: str) -> dict[str, str]:
        """The macros, and each field of the active character that they or the text name."""
        # Most rolls name neither, and so need no database.
        macros = await self.texts() if "$" in text else {}
        named = " ".join([text, *macros.values()])
        active = await self.character() if "@" in named else None
        if not active:
            return macros
        value_of = self._characters.sheet(active).for_rolls
        for first, second in re.findall(r"@(\w{1,32}) (\w{1,32})", text):
            if value_of(first + second):
                raise RuleError(f"Write a field of two words as @{first}_{second}.")
        return fields_in(named, value_of) | macros

    async def find(self, name: str, scope: Scope | None) -> tuple[Scope, Macro]:
        macros = [each for each in await self.within_reach() if scope in (None, each[0])]
        for found in macros:
            if found[1].name == name:
                return found
        hint = suggestion(name, [row.name for _, row in macros])
        raise RuleError(f"There is no macro ${name}.{hint}")

    async def save(self, name: str, text: str, scope: Scope) -> tuple[str, Sequence[Line]]:
        """Returns any text that was replaced, and how the new one reads."""
        if not (holder := (await self._holders()).get(scope)):
            needs = "an active character" if scope == "character" else "a server that has Sweepdice"
            raise RuleError(f"A {scope} macro needs {needs}.")
        reach = await self.within_reach()
        # The server's macros must work for everyone, so they cannot lean on a member's.
        usable = {row.name: row.text for at, row in reach[::-1] if scope != "server" or at == scope}
        # Whoever rolls it brings their own fields.
        usable |= fields_in(" ".join([text, *usable.values()]), lambda _: "1")
        read = parse_with(text, usable | {name: text})
        held = {row.name: row for _, row in reach if row.holder == holder}
        if row := held.get(name):
            replaced, row.text = row.text, text
            return replaced, read
        if len(held) >= MACROS_PER_HOLDER:
            raise RuleError(f"There is room for {MACROS_PER_HOLDER} such macros. Delete one first.")
        # A member's own macros go with them to every server.
        guild_id = 0 if scope == "me" else self._transaction.origin.guild_id
        character_id = holder if scope == "character" else None
        self._transaction.rows.add(
            Macro(guild_id=guild_id, holder=holder, name=name, text=text, character_id=character_id)
        )
        return "", read

    async def of_characters(self, ids: Collection[str]) -> dict[str, dict[str, str]]:
        """The texts by name, for each of the characters that has any."""
        macros = await self._transaction.rows.columns(Macro, holder=set(ids))
        found: dict[str, dict[str, str]] = {}
        for each in sorted(macros, key=itemgetter("name")):
            found.setdefault(each["holder"], {})[each["name"]] = each["text"]
        return found

    async def restore(self, character: Character, texts: Mapping[str, str]) -> None:
        """Give a character these macros. It keeps those that it has under other names."""
        if not texts:
            return
        rows, key = self._transaction.rows, character.id
        held = {row.name: row for row in await rows.where(Macro, holder=key)}
        if len(held.keys() | texts.keys()) > MACROS_PER_HOLDER:
            raise RuleError(
                f"{character.name} has room for {MACROS_PER_HOLDER} macros. Delete some first."
            )
        for name, text in texts.items():
            row = held.get(name) or Macro(
                guild_id=character.guild_id, holder=key, name=name, text=text, character_id=key
            )
            row.text = text
            rows.add(row)

    async def delete(self, row: Macro) -> None:
        self._transaction.rows.delete(row)
