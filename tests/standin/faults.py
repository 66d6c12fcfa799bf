"""Discord's errors, and the ones that a test orders."""

import asyncio
from dataclasses import dataclass


class Refused(Exception):
    """An error response, with Discord's own code for it."""

    def __init__(self, status, code=0, message="An ordered fault"):
        self.status = status
        self.body = {"code": code, "message": message}
        if status == 429:
            self.body["retry_after"] = 0.05


@dataclass
class Fault:
    target: str
    status: int | None
    code: int
    method: str | None
    times: float
    hold: asyncio.Event | None
    hits: int = 0

    def applies_to(self, request):
        is_aimed = self.target in request.path and self.method in (None, request.method)
        return is_aimed and self.hits < self.times


class Faults:
    def __init__(self):
        self._ordered = []

    def fail(self, target, status, code=0, *, method=None, times=float("inf")):
        """Refuse the requests about a channel, a message or an interaction."""
        self._ordered.append(Fault(str(target.id), status, code, method, times, None))
        return self._ordered[-1]

    def delay(self, target):
        """Keep such requests waiting until the fault's `hold` is set."""
        self._ordered.append(Fault(str(target.id), None, 0, None, float("inf"), asyncio.Event()))
        return self._ordered[-1]

    def clear(self):
        for fault in self._ordered:
            if fault.hold:
                fault.hold.set()
        self._ordered.clear()

    async def strike(self, request):
        for fault in [each for each in self._ordered if each.applies_to(request)]:
            fault.hits += 1
            if fault.hold:
                await fault.hold.wait()
            else:
                raise Refused(fault.status, fault.code)
