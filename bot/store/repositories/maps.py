"""A channel's map, and the maps that members keep for later."""

import asyncio
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import func, select
from sqlmodel import col

from bot.store.models import MAP_FILE, BeforeImage, JournalEntry, MapFile, MapRow, SavedMap
from bot.store.transaction import Transaction
from rules.core.errors import RuleError
from rules.core.names import find, fold, tidy_name
from rules.engine.encounter.tokens import NO_MAP
from rules.engine.grid.battlemap import Battlemap
from rules.engine.grid.terrain import Terrain
from rules.engine.grid.walls import NO_WALLS, Walls, unpacked

MEGABYTE = 10**6
# For each server. The last is of pictures that have been replaced, and that undo still keeps.
MOST_SAVED, MOST_MEGABYTES, MOST_MEGABYTES_REPLACED = 50, 25, 250
BYTES_PER_SQUARE_INDEXED = 300


class Source(NamedTuple):
    """What an imported map came with."""

    picture: bytes = b""
    packed_walls: str = ""
    walls: Walls = NO_WALLS

    @property
    def weight(self) -> int:
        """Roughly, in memory."""
        squares = len(self.walls.walls_in) + len(self.walls.doors_in)
        return len(self.picture) + 10 * len(self.packed_walls) + BYTES_PER_SQUARE_INDEXED * squares


# By server and digest. Indexing a map's walls takes too long to do for each command.
_SOURCES: LRUCache[tuple[int, str], Source] = LRUCache(32 * MEGABYTE, lambda each: each.weight)


def _opened(picture: str, walls: str) -> Source:
    return Source(b64decode(picture), walls, Walls(*unpacked(walls)))


class Maps:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._rows, self._origin = transaction.rows, transaction.origin

    async def _row(self, channel_id: int | None = None) -> MapRow | None:
        return await self._rows.first(MapRow, channel_id=channel_id or self._origin.channel_id)

    async def find(self, channel_id: int | None = None) -> Battlemap | None:
        if not (row := await self._row(channel_id)):
            return None
        return Battlemap(self._transaction.open(row, Terrain), (await self._source(row)).walls)

    async def current(self) -> Battlemap:
        if not (found := await self.find()):
            raise RuleError(NO_MAP)
        return found

    async def source(self) -> Source:
        return await self._source(row) if (row := await self._row()) else Source()

    async def _source(self, row: MapRow | SavedMap) -> Source:
        if not (digest := self._transaction.open(row, Terrain).source):
            return Source()
        if not (source := _SOURCES.get(key := (row.guild_id, digest))):
            # The cached map can be a moment behind the database.
            file = await self._rows.get(MapFile, MAP_FILE + row.id)
            source = (
                await asyncio.to_thread(_opened, file.picture, file.walls) if file else Source()
            )
            if _digest(source) != digest:
                raise RuleError("The map has just been changed. Try again.")
            _SOURCES[key] = source
        return source

    async def put(self, terrain: Terrain, picture: bytes = b"", walls: str = "") -> None:
        """In place of the channel's map."""
        guild_id, channel_id = self._origin.guild_id, self._origin.channel_id
        row = await self._row() or MapRow(guild_id=guild_id, channel_id=channel_id)
        await self._keep(row, terrain, Source(picture, walls))

    async def remove(self) -> None:
        if not (row := await self._row()):
            raise RuleError(NO_MAP)
        await self._delete(row)

    async def saved(self) -> list[str]:
        """The names of the member's own."""
        origin = self._origin
        theirs = col(SavedMap.guild_id) == origin.guild_id, col(SavedMap.owner_id) == origin.user_id
        query = select(col(SavedMap.name)).where(*theirs).order_by(col(SavedMap.name_key))
        return list((await self._rows.query(query)).scalars())

    async def _saved_as(self, name: str) -> SavedMap | None:
        guild_id, owner_id = self._origin.guild_id, self._origin.user_id
        return await self._rows.first(
            SavedMap, guild_id=guild_id, owner_id=owner_id, name_key=fold(name)
        )

    async def _saved(self, typed: str) -> SavedMap:
        row = await self._saved_as(find(typed, await self.saved(), "saved map of yours"))
        assert row is not None
        return row

    async def saved_terrain(self, typed: str) -> tuple[str, Terrain]:
        """With its name as it is spelt."""
        row = await self._saved(typed)
        return row.name, Terrain.model_validate_json(row.document)

    async def save(self, typed: str) -> bool:
        """Returns whether it took the place of another."""
        terrain, name, origin = (await self.current()).terrain, tidy_name(typed), self._origin
        if not (earlier := await self._saved_as(name)):
            count = select(func.count()).where(col(SavedMap.guild_id) == origin.guild_id)
            if (await self._rows.query(count)).scalar_one() >= MOST_SAVED:
                raise RuleError(f"A server can keep {MOST_SAVED} saved maps. Use /map delete.")
        row = earlier or SavedMap(
            guild_id=origin.guild_id, owner_id=origin.user_id, name=name, name_key=fold(name)
        )
        await self._keep(row, terrain.model_copy(deep=True), await self.source())
        return earlier is not None

    async def load(self, typed: str) -> None:
        row = await self._saved(typed)
        picture, walls, _ = await self._source(row)
        await self.put(self._transaction.open(row, Terrain).model_copy(deep=True), picture, walls)

    async def delete(self, typed: str) -> str:
        await self._delete(row := await self._saved(typed))
        return row.name

    async def bytes_used(self) -> int:
        total = select(func.sum(MapFile.size)).where(col(MapFile.guild_id) == self._origin.guild_id)
        return int((await self._rows.query(total)).scalar() or 0)

    async def _delete(self, row: MapRow | SavedMap) -> None:
        self._transaction.remove(row)
        if file := await self._rows.get(MapFile, MAP_FILE + row.id):
            self._rows.delete(file)

    async def _keep(self, row: MapRow | SavedMap, terrain: Terrain, source: Source) -> None:
        old = await self._rows.get(MapFile, MAP_FILE + row.id)
        if size := len(source.packed_walls) + len(source.picture):
            await self._check_room(size - (old.size if old else 0))
            file = MapFile(
                id=MAP_FILE + row.id,
                guild_id=row.guild_id,
                channel_id=row.channel_id if isinstance(row, MapRow) else None,
                owner_id=row.owner_id if isinstance(row, SavedMap) else None,
                picture=b64encode(source.picture).decode(),
                walls=source.packed_walls,
                size=size,
            )
            self._rows.add(file)
        elif old:
            self._rows.delete(old)
        terrain.source = _digest(source) if size else ""
        self._transaction.add(row, terrain)

    async def _check_room(self, more: int) -> None:
        if await self.bytes_used() + more > MOST_MEGABYTES * MEGABYTE:
            raise RuleError(
                f"A server can keep {MOST_MEGABYTES} MB of imported maps. "
                "Make room with /map delete, or /map remove in another channel."
            )
        replaced = (
            select(func.sum(func.length(BeforeImage.before)))
            .join(JournalEntry)
            .where(col(JournalEntry.guild_id) == self._origin.guild_id)
            .where(col(BeforeImage.kind) == MapFile.__tablename__)
        )
        if ((await self._rows.query(replaced)).scalar() or 0) > MOST_MEGABYTES_REPLACED * MEGABYTE:
            raise RuleError(
                f"This server has replaced {MOST_MEGABYTES_REPLACED} MB of maps that /undo could "
                "bring back, which is the most. Room comes free as those changes age out."
            )


def _digest(source: Source) -> str:
    return sha256(source.picture + source.packed_walls.encode()).hexdigest()[:32]
