import re
import time
from contextlib import aclosing
from pathlib import Path

import discord
import pytest

from bot.runtime.logins import LAST_LOGIN, RESERVE, seconds_to_wait, take_turn
from bot.store.db.database import Database

ROOT = Path(__file__).parents[3]
DAY = 86_400


def limits(remaining, seconds):
    return discord.SessionStartLimits(
        total=1000, remaining=remaining, reset_after=seconds * 1000, max_concurrency=1
    )


@pytest.mark.parametrize("shards", [1, 4, 16, 100])
@pytest.mark.parametrize("seconds_a_life", [1, 60, 120])
def test_a_day_of_crashes_leaves_logins_over(shards, seconds_a_life):
    now, remaining = 0, 1000
    while (now := now + seconds_to_wait(limits(remaining, DAY - now), shards)) < DAY - 1:
        remaining -= shards
        now = min(now + seconds_a_life, DAY)
    assert RESERVE <= remaining < 500


def test_a_host_who_has_mended_the_fault_waits_minutes_at_most():
    assert seconds_to_wait(limits(600, DAY), 4) == 0
    assert 0 < seconds_to_wait(limits(450, DAY), 1) < 300


async def test_a_login_from_a_wrong_clock_holds_nobody_up(database_url):
    database = Database(database_url)
    async with aclosing(database.backend):
        await database.open()
        await database.remember(LAST_LOGIN, str(time.time() + DAY))
        await take_turn(database)
        assert float(await database.recall(LAST_LOGIN)) <= time.time()


@pytest.mark.parametrize(
    "file", ["compose.yaml", "deploy/compose.postgres.yaml", "deploy/sweepdice.service"]
)
def test_restarts_alone_cannot_reach_the_days_logins(file):
    text = (ROOT / file).read_text()
    seconds = int(re.search(r'(?:"--pause-on-failure", "|RestartSec=)(\d+)', text)[1])
    shards = int(found[1]) if (found := re.search(r"SHARD_COUNT: (\d+)", text)) else 1
    assert DAY / seconds * shards < 1000
