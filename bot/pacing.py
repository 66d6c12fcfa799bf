"""Long loops that let other servers' commands through."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """For items that each cost a millisecond or so, as a sheet does."""
    for item in items:
        yield item
        await asyncio.sleep(0)
