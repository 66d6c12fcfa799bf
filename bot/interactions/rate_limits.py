"""So many commands a minute for each member or server. They may all be spent at once."""

import time


class RateLimiter:
    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        # What each had left, and when.
        self._left: dict[int, tuple[float, float]] = {}
        self._swept = time.monotonic()

    def spend(self, key: int) -> bool:
        if not self.per_minute:
            return True
        now = time.monotonic()
        if now - self._swept > 60:
            # After a minute an allowance is full again, which needs no record.
            self._left = {each: kept for each, kept in self._left.items() if now - kept[1] < 60}
            self._swept = now
        left, then = self._left.get(key) or (self.per_minute, now)
        left = min(left + max(now - then, 0) * self.per_minute / 60, self.per_minute)
        if left < 1:
            return False
        self._left[key] = left - 1, now
        return True
