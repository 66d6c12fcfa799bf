"""Rate limits, deferring and the log's discretion. tests/process has them in a real process."""

import asyncio
import logging
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from bot.config import Config
from bot.interactions import rate_limits
from bot.interactions.rate_limits import RateLimiter
from bot.runtime.logs import RedactingFormatter
from bot.store.store import Store


def test_an_allowance_is_spent_at_once_and_comes_back_evenly(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(rate_limits, "time", clock)
    each_minute = RateLimiter(120)

    def spendable(key):
        return sum(each_minute.spend(key) for _ in range(500))

    assert [spendable(1), spendable(1), spendable(2)] == [120, 0, 120]
    clock.now = 10
    assert spendable(1) == 20
    clock.now = 3600
    assert spendable(1) == 120
    assert list(each_minute._left) == [1]


@pytest.fixture
def slow(club, monkeypatch):
    """From then on, every command is deferred before it has reached its table."""

    def slow_down():
        club.bot.admission.patience = 0
        for name in ("looking", "changing"):
            monkeypatch.setattr(Store, name, delayed(getattr(Store, name)))

    def delayed(enter):
        @asynccontextmanager
        async def later(*arguments):
            await asyncio.sleep(0.01)
            async with enter(*arguments) as table:
                yield table

        return later

    return slow_down


async def test_a_deferred_answer_keeps_its_audience(club, slow):
    slow()
    await club.ana("/countdown bomb")
    await club.ana("/countdown tick", name="Nonesuch")
    await club.ana("/character create", name="Kit")
    assert club.bot.admission.counts["deferred"] == 3
    assert "Bomb" in club.ben.sees()
    for private in ("Nonesuch", "Kit"):
        assert private in club.ana.sees()
        assert private not in club.ben.sees()


async def test_a_deferred_press_still_replaces_its_message(club, slow):
    await club.ana("/character create", name="Kit")
    question = await club.ana("/character delete")
    slow()
    await club.ana.press(question, "Delete")
    assert club.bot.admission.counts["deferred"] == 1
    assert club.ana.latest("is deleted").message.id == question.message.id


async def test_a_form_that_comes_too_late_is_offered_by_a_button(club, slow):
    await club.ana("/character create", name="Kit")
    slow()
    await club.ana("/character edit")
    club.bot.admission.patience = 600
    form = await club.ana.press(club.ana.latest("Open the form"), "Open the form")
    assert "STR" in await club.ana.submit(form, sheet="STR 5")


@pytest.mark.parametrize(
    "line",
    [
        "Logging in with SECRET.token",
        "Cannot reach postgresql://bot:SECRET-word@db/sweepdice",
        "500, url='https://discord.com/api/v10/interactions/123/SECRET_a-b/callback'",
        "Bad [type=string_type, input_value='blind SECRET', input_type=str]",
        "duplicate key\nDETAIL:  Failing row contains (SECRET).",
    ],
)
def test_the_log_hides_what_a_library_lets_slip(line):
    url = "postgresql://bot:SECRET-word@db/sweepdice"
    formatter = RedactingFormatter(
        Config(_env_file=None, discord_token="SECRET.token", database_url=url)
    )
    error = ValueError(line)
    record = logging.makeLogRecord({"msg": line, "exc_info": (ValueError, error, None)})
    assert formatter.format(record).count("[hidden]") == 2
    assert "SECRET" not in formatter.format(record)
