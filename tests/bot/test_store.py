import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine
from sqlmodel import SQLModel

from bot import StartupError
from bot.store.database import Database
from bot.store.journal import AlreadyDone
from bot.store.transactions import Tables
from bot.store.visit import Where
from rules import RuleError
from rules.countdown import Countdown
from rules.dice import ScriptedDice


@pytest.fixture
async def database(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/test.db")
    await database.open()
    async with change(database, 0) as table:
        await table.countdowns.start("Bomb", Countdown(1), hidden=False)
        table.record("started")
    yield database
    await database.close()


def where(interaction_id):
    large = 2**63 - 1
    return Where(large, large - 1, large - 1, large - 2, interaction_id)


def change(database, interaction_id):
    return Tables(database).changing(where(interaction_id), ScriptedDice())


async def add_a_die(database, interaction_id, then=lambda table: table.record("added")):
    async with change(database, interaction_id) as table:
        table.countdowns.pool(await table.countdowns.get(None)).add(1)
        then(table)


async def dice_left(database):
    async with Tables(database).looking(where(0), ScriptedDice()) as table:
        return table.countdowns.pool(await table.countdowns.get(None)).dice


async def test_the_migrations_build_the_tables_that_the_models_describe(database, tmp_path):
    engine = create_engine(f"sqlite:///{tmp_path}/test.db")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    engine.dispose()


async def test_changes_made_at_once_all_count(database):
    await asyncio.gather(*(add_a_die(database, number) for number in range(1, 41)))
    assert await dice_left(database) == 41


async def test_a_repeated_event_counts_once(database):
    await add_a_die(database, 1)
    with pytest.raises(AlreadyDone):
        await add_a_die(database, 1)
    assert await dice_left(database) == 2


async def test_a_refusal_half_way_leaves_nothing_behind(database):
    with pytest.raises(RuleError):
        async with change(database, 1) as table:
            await table.countdowns.start("Second", Countdown(1), hidden=False)
            await table.countdowns.start("Second", Countdown(1), hidden=False)
    assert await dice_left(database) == 1


async def test_no_change_gets_past_the_journal(database):
    with pytest.raises(RuntimeError, match="record"):
        await add_a_die(database, 1, then=lambda table: None)
    assert await dice_left(database) == 1


async def test_a_database_from_a_newer_version_is_left_alone(database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "test.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StartupError, match="newer"):
        await database.open()
