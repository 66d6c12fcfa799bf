"""Every interaction comes in here: once, not in a flood, and with an eye on Discord's clock."""

import asyncio
import time
from collections import Counter
from functools import partial
from typing import Any

import discord

from bot.config import Config
from bot.encoding import UNSTORABLE
from bot.interactions.rate_limits import RateLimiter
from bot.ui.deferring import defer
from rules.core.errors import RuleError

# Half of what Discord allows, which leaves the other half for the network.
SECONDS_BEFORE_DEFERRING = 1.5
# Docker waits ten seconds before it kills.
SECONDS_TO_FINISH = 8
MOST_REMEMBERED = 20_000
# The ways down to what was typed, in a command and in a form.
_TYPED = ("options", "components", "component", "value")


class Admission:
    def __init__(self, config: Config) -> None:
        self.patience = SECONDS_BEFORE_DEFERRING
        self.counts: Counter[str] = Counter()
        self.seconds_spent = 0.0
        self.under_way: set[asyncio.Task[object]] = set()
        self.is_closed = False
        self._users = RateLimiter(config.user_commands_per_minute)
        self._servers = RateLimiter(config.server_commands_per_minute)
        # Each keystroke asks for suggestions, which must not use up a member's commands.
        self._typists = RateLimiter(2 * config.user_commands_per_minute)
        self._seen: set[int] = set()
        self._seen_before: set[int] = set()

    def admit(self, interaction: discord.Interaction) -> bool:
        """False for what gets no answer at all. Raises for what gets a refusal."""
        if self._is_repeat(interaction.id):
            self.counts["repeated"] += 1
            return False
        if interaction.type is discord.InteractionType.autocomplete:
            is_wanted = not self.is_closed and self._typists.spend(interaction.user.id)
            if is_wanted:
                _check_text(interaction)
            return is_wanted
        if self.is_closed:
            raise RuleError("I am restarting, and changed nothing. Try again in a minute.")
        self._ration(interaction)
        self._watch(interaction)
        _check_text(interaction)
        return True

    def wait_for(self, task: asyncio.Task[Any]) -> None:
        """Count a task that carries on a command's work as under way."""
        self.under_way.add(task)
        task.add_done_callback(self.under_way.discard)

    async def close(self) -> None:
        """Let nothing more in, and wait for what is under way."""
        self.is_closed = True
        due = time.monotonic() + SECONDS_TO_FINISH
        while self.under_way and (left := due - time.monotonic()) > 0:
            await asyncio.wait(self.under_way, timeout=left)

    def _is_repeat(self, interaction_id: int) -> bool:
        """A resumed connection can repeat an event. The journal catches those across a restart."""
        if interaction_id in self._seen or interaction_id in self._seen_before:
            return True
        if len(self._seen) >= MOST_REMEMBERED:
            self._seen, self._seen_before = set(), self._seen
        self._seen.add(interaction_id)
        return False

    def _ration(self, interaction: discord.Interaction) -> None:
        # The member's comes first, so that one member's flood leaves the server's for the rest.
        if not self._users.spend(interaction.user.id):
            who, limit = "one member", self._users.per_minute
        elif interaction.guild_id and not self._servers.spend(interaction.guild_id):
            who, limit = "one server", self._servers.per_minute
        else:
            return
        self.counts["over_limit"] += 1
        advice = "Nothing was changed. Please try again in a few seconds."
        raise RuleError(f"I take {limit:,} commands a minute from {who}. {advice}")

    def _watch(self, interaction: discord.Interaction) -> None:
        task = asyncio.current_task()
        assert task is not None
        timer = task.get_loop().call_later(self.patience, self._defer, interaction)
        self.under_way.add(task)
        task.add_done_callback(partial(self._see_out, timer, time.perf_counter()))

    def _defer(self, interaction: discord.Interaction) -> None:
        self.counts["deferred"] += defer(interaction)

    def _see_out(self, timer: asyncio.Handle, began: float, task: asyncio.Task[object]) -> None:
        timer.cancel()
        self.under_way.discard(task)
        self.counts["served"] += 1
        self.seconds_spent += time.perf_counter() - began


def _check_text(interaction: discord.Interaction) -> None:
    if _is_unstorable(interaction.data):
        raise RuleError(
            "That holds an invisible or broken character, which I cannot keep. Pasted text can "
            "bring one along: please type that part again."
        )


def _is_unstorable(data: object) -> bool:
    if isinstance(data, str):
        return bool(UNSTORABLE.search(data))
    if isinstance(data, dict):
        return any(_is_unstorable(data[key]) for key in _TYPED if key in data)
    return isinstance(data, list) and any(map(_is_unstorable, data))
