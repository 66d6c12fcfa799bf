"""The file whose import waits for its uploader's leave to overwrite."""

from bot.store.models import Upload
from bot.store.transaction import Visit
from rules.core.errors import RuleError


class Uploads:
    def __init__(self, visit: Visit) -> None:
        self._session = visit.session
        self._where = visit.where

    async def keep(self, filename: str, game: str | None, content: bytes) -> None:
        """It takes the place of the member's last, whose buttons then do nothing."""
        where = self._where
        upload = Upload(
            guild_id=where.guild_id,
            user_id=where.user_id,
            interaction_id=where.interaction_id,
            filename=filename,
            game=game or "",
            content=content,
        )
        await self._session.merge(upload)

    async def waiting(self, interaction_id: int) -> Upload:
        """The member's own file, if it is still the one that that command brought."""
        upload = await self._session.get(Upload, (self._where.guild_id, self._where.user_id))
        if upload is None or upload.interaction_id != interaction_id:
            raise RuleError("That import is no longer waiting for you. Nothing was changed.")
        return upload

    async def drop(self, interaction_id: int) -> None:
        await self._session.delete(await self.waiting(interaction_id))
