"""The little that a roll needs to know of its table, kept in memory.

A server belongs to one process, which so hears of every change but two: a restore, and a member
who is forgotten everywhere. Expiry covers those.
"""

import time
from dataclasses import dataclass

from cachetools import LRUCache

from bot.store.settings import Settings
from bot.store.transaction import Caller, Origin

SECONDS_KEPT = 300
MOST_KEPT = 2000
# Servers share the counters, so that these take no more room as servers come.
COUNTERS = 8191


@dataclass
class CachedTable(Caller):
    settings: Settings
    character: str


class TableCache:
    def __init__(self) -> None:
        self._changes = [0] * COUNTERS
        self._kept: LRUCache[tuple[int, int], tuple[int, float, CachedTable]] = LRUCache(MOST_KEPT)

    def changes_on(self, guild_id: int) -> int:
        return self._changes[guild_id % COUNTERS]

    def outdate(self, guild_id: int) -> None:
        self._changes[guild_id % COUNTERS] += 1

    def keep(self, cached_table: CachedTable, changes: int) -> None:
        """`changes` is the count from before the reading, which a change may have overtaken."""
        origin = cached_table.origin
        self._kept[origin.channel_id, origin.user_id] = changes, time.monotonic(), cached_table

    def get(self, origin: Origin) -> CachedTable | None:
        if not (kept := self._kept.get((origin.channel_id, origin.user_id))):
            return None
        changes, taken, old = kept
        is_current = (
            changes == self.changes_on(origin.guild_id) and old.origin.guild_id == origin.guild_id
        )
        if is_current and time.monotonic() - taken < SECONDS_KEPT:
            return CachedTable(origin, old.gm_id, old.settings, old.character)
        return None
