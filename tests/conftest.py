import logging

import pytest
import simcord
from hypothesis import settings

from tests.club import Club

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path}/sweepdice.db"


@pytest.fixture
async def club(database_url, caplog):
    """Any test that uses it fails if the bot logs an error, could ping at large, or leaves dice."""
    club = Club(database_url)
    env = simcord.Env(club.bot, shard_count=1, settle_timeout=30)
    await env.start()
    club.open(env)
    yield club
    sent = list(club.messages_sent())
    await env.shutdown()
    await club.bot.close_store()
    assert all(body["allowed_mentions"]["parse"] == [] for body in sent)
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))
    assert not club.dice.faces, "scripted dice were left unrolled"
