"""Waiting for a condition, so that no test depends on how fast the machine is."""

import asyncio
import inspect
import time

# Only a test that is failing waits this long.
PATIENCE = 60


async def until(condition, seconds=PATIENCE):
    """Returns the condition's first true result. It may be a coroutine function."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        result = condition()
        if result := await result if inspect.isawaitable(result) else result:
            return result
        await asyncio.sleep(0.02)
    raise AssertionError(f"this never came true: {inspect.getsource(condition).strip()}")
