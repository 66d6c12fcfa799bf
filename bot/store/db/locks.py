"""Queues, one for each member or server, that last only while someone is in them."""

import asyncio
from weakref import WeakValueDictionary


class KeyedLock:
    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._queues: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, key: object) -> asyncio.Semaphore:
        if (queue := self._queues.get(key)) is None:
            queue = self._queues[key] = asyncio.Semaphore(self._at_once)
        return queue
