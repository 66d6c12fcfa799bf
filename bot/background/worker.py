"""Heavy work is done in processes of their own: a thread would still hold Python's lock."""

import asyncio
import atexit
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

from rules.core.errors import RuleError

P = ParamSpec("P")
T = TypeVar("T")
Process = subprocess.Popen[bytes]
# A process holds tens of megabytes, and takes about half a second to start again.
SECONDS_IDLE = 300


class Worker:
    """A job that runs out of time, or kills its process, is refused with `too_heavy`."""

    def __init__(self, processes: int, seconds_allowed: float, too_heavy: str) -> None:
        self._threads = ThreadPoolExecutor(processes, "worker")
        self._seconds_allowed, self._too_heavy = seconds_allowed, too_heavy
        # Whoever takes a process out of this owns it.
        self._idle: dict[Process, threading.Timer] = {}
        atexit.register(self.close)

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The job's module is imported there, so it should not be one that needs Discord."""
        loop = asyncio.get_running_loop()
        answer: T = await loop.run_in_executor(self._threads, self._call, (job, args, kwargs))
        return answer

    def close(self) -> None:
        for process in list(self._idle):
            self._retire(process)

    def _call(self, job: object) -> Any:
        process = self._take()
        deadline = _after(self._seconds_allowed, process.kill)
        deadline.start()
        assert process.stdin and process.stdout
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            _end(process)
            raise RuleError(self._too_heavy) from None
        finally:
            deadline.cancel()
        self._idle[process] = timer = _after(SECONDS_IDLE, lambda: self._retire(process))
        timer.start()
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _take(self) -> Process:
        with suppress(KeyError):
            while True:
                process, timer = self._idle.popitem()
                timer.cancel()
                if process.poll() is None:
                    return process
                _end(process)
        # With -P the folder that the bot runs in cannot shadow the package.
        command = [sys.executable, "-P", "-m", __name__]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        # It reads what members upload, and has no use for these.
        for secret in ("DISCORD_TOKEN", "DATABASE_URL"):
            environment.pop(secret, None)
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment)

    def _retire(self, process: Process) -> None:
        if timer := self._idle.pop(process, None):
            timer.cancel()
            _end(process)


def _after(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    return timer


def _end(process: Process) -> None:
    with suppress(OSError), process:
        process.kill()


def _work() -> None:
    """It ends when the bot does, however that happens, since its input then closes."""
    with suppress(EOFError, KeyboardInterrupt, BrokenPipeError):
        while True:
            job, args, kwargs = pickle.load(sys.stdin.buffer)
            try:
                answer = job(*args, **kwargs)
            except RuleError as error:
                answer = error
            except Exception:
                answer = RuntimeError(traceback.format_exc())
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
            del job, args, kwargs, answer


if __name__ == "__main__":
    _work()
