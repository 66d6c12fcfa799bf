"""Time on the practice table. The simulator's clock moves only when it is told to."""

import asyncio
import time
from collections.abc import Mapping
from typing import Any

import simcord
from simcord.preview import Preview

from bot.demo.typist import Typist


class Clock:
    """The simulator does one thing at a time, and would drop a click that came during a tick.

    It has no public hook for that, so this wraps `Preview._action`; simcord's version is pinned.
    """

    def __init__(self, env: simcord.Env, preview: Preview, typist: Typist) -> None:
        self._env = env
        self._preview = preview
        self._typist = typist
        self._turn = asyncio.Lock()
        self._act = preview._action
        preview._action = self._act_in_turn  # type: ignore[method-assign]

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            receipt = await self._act(context_id, body)
            if await self._typist.catch_up():
                await self._preview.refresh()
            return receipt

    async def run(self) -> None:
        while True:
            # The simulator takes over time.monotonic.
            before = time.time()
            await asyncio.sleep(1)
            async with self._turn:
                requests = len(self._env.http_requests)
                await self._env.advance_time(min(max(time.time() - before, 0), 10))
                # What the bot sends by itself reaches the page only with a refresh.
                if len(self._env.http_requests) > requests:
                    await self._preview.refresh()
