"""Characters' pictures. They are read when a sheet is shown, and are not cached."""

from base64 import b64decode, b64encode
from collections.abc import Iterable

from bot.store.models import PORTRAIT, Character, Portrait
from bot.store.transaction import Transaction
from rules.core.errors import RuleError


class Portraits:
    def __init__(self, transaction: Transaction) -> None:
        self._rows = transaction.rows

    async def of(self, character: Character) -> bytes:
        row = await self._rows.get(Portrait, PORTRAIT + character.id)
        return b64decode(row.picture) if row else b""

    async def of_all(self, ids: Iterable[str]) -> dict[str, bytes]:
        """By the ids of the characters who have one."""
        rows = await self._rows.columns(Portrait, character_id=list(ids))
        return {each["character_id"]: b64decode(each["picture"]) for each in rows}

    async def put(self, character: Character, picture: bytes) -> None:
        """With no picture, theirs is taken off."""
        key, text = PORTRAIT + character.id, b64encode(picture).decode()
        row = await self._rows.get(Portrait, key)
        if picture:
            row = row or Portrait(
                id=key, guild_id=character.guild_id, character_id=character.id, picture=""
            )
            row.picture = text
            self._rows.add(row)
        elif row:
            self._rows.delete(row)
        else:
            raise RuleError(f"{character.name} has no portrait. Attach a picture as the file.")
