"""An event loop that notes how long each of its turns keeps others waiting."""

import asyncio
import contextvars
import ctypes
import re
import selectors
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

# The loop wakes this often, so that a thread which keeps Python's lock shows as a long turn.
PULSE = 0.002


@dataclass
class Holds:
    """The longest turn of the loop in seconds, by three clocks."""

    # The lesser of wall time and the whole process's CPU time, which other programs cannot stretch.
    held: float = 0
    loop_cpu: float = 0
    wall: float = 0


def _clocks():
    return time.perf_counter(), time.thread_time(), time.process_time()


class Watch(selectors.DefaultSelector):
    def __init__(self):
        super().__init__()
        self.profile = None
        self.restart()

    def restart(self):
        self.holds, self._began = Holds(), _clocks()

    def select(self, timeout=None):
        self.end_turn()
        return super().select(PULSE if timeout is None else min(timeout, PULSE))

    def end_turn(self):
        now, holds = _clocks(), self.holds
        wall, loop_cpu, all_cpu = (end - began for end, began in zip(now, self._began, strict=True))
        holds.held = max(holds.held, min(wall, all_cpu))
        holds.loop_cpu = max(holds.loop_cpu, loop_cpu)
        holds.wall = max(holds.wall, wall)
        self._began = now

    @contextmanager
    def leaving_out(self):
        if self.profile:
            self.profile.disable()
        began, turn = time.thread_time(), self._began
        try:
            yield
        finally:
            # Only this thread's own work, since another may have kept it waiting meanwhile.
            spent, restarted = time.thread_time() - began, self._began is not turn
            self._began = _clocks() if restarted else tuple(each + spent for each in turn)
            if self.profile:
                self.profile.enable()


class WatchedLoop(asyncio.SelectorEventLoop):
    """What runs in the context `driver` plays the members and Discord, and is left out."""

    def __init__(self):
        self.watch, self.driver = Watch(), contextvars.copy_context()
        super().__init__(self.watch)

    def call_soon(self, callback, *arguments, context=None):
        if context is self.driver:
            callback = self.watch.leaving_out()(callback)
        return super().call_soon(callback, *arguments, context=context)


def megabytes(kind):
    """VmRSS is what the process holds now, and VmHWM the most since `forget_peak`."""
    return (
        int(re.search(rf"{kind}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6
    )


def forget_peak():
    # Or a case could grow unseen, into what earlier ones have freed.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
