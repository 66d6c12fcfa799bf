import gc
import logging
import os
from contextlib import closing

import pytest
import simcord
from hypothesis import settings

from bot.demo.simulator import settle_after
from bot.runtime.process import OBJECTS_BETWEEN_COLLECTIONS
from bot.store.repositories import roll_history
from cogs.privacy import cleanup
from tests.support.club import Club
from tests.support.databases import ReusedDatabase, fresh_database
from tests.support.parsed import CheckedDocuments
from tests.support.stage import Stage

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="fail unless TEST_POSTGRES_URL is set")


def pytest_configure(config):
    if config.getoption("postgres") and not POSTGRES:
        raise pytest.UsageError("--postgres needs TEST_POSTGRES_URL. Use scripts/with-postgres.")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_collection_finish():
    # As in the bot: the libraries and the catalogues stay for good.
    gc.freeze()


@pytest.fixture
def postgres_url():
    if not POSTGRES:
        pytest.skip("needs PostgreSQL: use scripts/with-postgres")
    with fresh_database(POSTGRES) as url:
        yield url


@pytest.fixture
def database_url(request, tmp_path):
    """An empty database: on PostgreSQL if TEST_POSTGRES_URL is set, and otherwise a SQLite file."""
    if POSTGRES:
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'sweepdice.db'}"


@pytest.fixture(scope="session")
def reused_database(tmp_path_factory):
    return ReusedDatabase(tmp_path_factory.mktemp("club"))


@pytest.fixture
async def club(database_url, reused_database, caplog, monkeypatch):
    """Any test that uses it fails if the bot logs an error, could ping at large, or leaves dice."""
    # The simulator would sit out the wait after every roll, and 50 ms after most commands.
    monkeypatch.setattr(roll_history, "SECONDS_BETWEEN_BATCHES", 0)
    settle_after(0.004)
    monkeypatch.setattr(cleanup, "SECONDS_BETWEEN_REQUESTS", 0)
    is_sqlite = database_url.startswith("sqlite")
    club = Club(reused_database.url if is_sqlite else database_url)
    club.bot.store.parsed = CheckedDocuments()
    if is_sqlite:
        club.bot.database.backend = reused_database.emptied()
    env = simcord.Env(club.bot, shard_count=1, settle_timeout=30)
    await env.start()
    club.open(env)
    yield club
    unguarded = club.could_ping_at_large()
    await env.shutdown()
    await club.bot.close_store()
    assert not unguarded, f"these could ping at large: {unguarded}"
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))
    assert not club.dice.faces, "scripted dice were left unrolled"


@pytest.fixture
async def stage(club):
    with closing(Stage(club)) as stage:
        yield stage
