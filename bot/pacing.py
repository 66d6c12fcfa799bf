"""Long work that lets other servers' commands through."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# One file at a time: each thread that is busy takes a turn with Python's lock from the event loop.
_WORKER = ThreadPoolExecutor(1, "files")


async def off_the_loop(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_WORKER, work)


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """For items that each cost a millisecond or so, as a sheet does."""
    for item in items:
        yield item
        await asyncio.sleep(0)


async def next_step() -> None:
    """Let other servers' commands catch up, so that a busy bot takes them through it together.

    That is quicker than each command in one go, as the step's code stays in the processor's cache.
    """
    await asyncio.sleep(0)
