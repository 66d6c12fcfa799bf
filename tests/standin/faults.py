"""Discord's errors, and the ones that a test orders."""

import asyncio
import math
from dataclasses import dataclass


class Refused(Exception):
    """An error response, with Discord's own code for it."""

    def __init__(self, status, code=0, message="An ordered fault", body=None):
        self.status = status
        self.body = {"code": code, "message": message}
        if status == 429:
            self.body["retry_after"] = 0.05
        if body is not None:
            self.body = body


@dataclass
class Fault:
    target: str
    # The request is carried out first, and only its response goes wrong.
    afterwards: bool
    status: int = 0
    code: int = 0
    times: float = math.inf
    hold: asyncio.Event | None = None
    hits: int = 0
    body: object = None


class Faults:
    def __init__(self):
        self._ordered = []

    def fail(self, target, status, code=0, *, times=math.inf, afterwards=False):
        """Refuse the requests about a channel, a message or an interaction."""
        self._ordered.append(Fault(str(target.id), afterwards, status, code, times))
        return self._ordered[-1]

    def answer(self, path, status, body):
        """Give this to the requests whose path holds some text. A string is sent as a web page."""
        self._ordered.append(Fault(path, False, status, body=body))
        return self._ordered[-1]

    def delay(self, target, *, afterwards=False):
        """Keep such requests waiting until the fault's `hold` is set."""
        self._ordered.append(Fault(str(target.id), afterwards, hold=asyncio.Event()))
        return self._ordered[-1]

    def clear(self):
        for fault in self._ordered:
            if fault.hold:
                fault.hold.set()
        self._ordered.clear()

    async def strike(self, path, afterwards):
        for fault in list(self._ordered):
            if (
                fault.target not in path
                or fault.afterwards != afterwards
                or fault.hits >= fault.times
            ):
                continue
            fault.hits += 1
            if fault.hold:
                await fault.hold.wait()
            else:
                raise Refused(fault.status, fault.code, body=fault.body)
