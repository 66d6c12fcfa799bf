import asyncio
import random
from contextlib import AsyncExitStack

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlmodel import SQLModel

from bot import StartupError
from bot.store import cache
from bot.store.db import migrate
from bot.store.db.backends import postgres
from bot.store.db.database import Database
from bot.store.db.writer import WRITES_AT_ONCE, Write
from bot.store.journal import AlreadyDone
from bot.store.store import Store
from rules import RuleError
from rules.engine.countdown.pool import Countdown
from tests.standin.waiting import until
from tests.support.stores import ELSEWHERE, HERE, add_a_die, change, dice_left, look, start_a_bomb


async def test_the_migrations_build_the_tables_that_the_models_describe(database):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), SQLModel.metadata)

    async with database.backend.reader.connect() as connection:
        assert await connection.run_sync(differences) == []


async def test_changes_made_at_once_all_count_and_share_commits(store):
    before = store.writer.batches
    await asyncio.gather(*(add_a_die(store) for _ in range(40)))
    assert await dice_left(Store(store.database)) == 41
    assert store.writer.batches - before <= 2


async def test_writes_that_are_a_few_turns_apart_share_one_commit(store):
    before = store.writer.batches
    for _ in range(5):
        store.writer.submit(Write())
        for _ in range(4):
            await asyncio.sleep(0)
    await store.writer.drain()
    assert store.writer.batches - before == 1


async def test_the_first_of_a_batch_is_answered_before_the_last_has_been_told(store):
    writes = [store.writer.submit(Write()) for _ in range(35)]
    await writes[0].confirmed()
    assert not writes[-1].ended.is_set()
    await store.writer.drain()
    assert [each.ended.is_set() and not each.error for each in writes] == [True] * 35


async def test_a_stream_of_writes_does_not_put_the_first_off(store):
    first, longest = store.writer.submit(Write()), 0
    while store.writer.waiting > longest < WRITES_AT_ONCE:
        longest = store.writer.waiting
        store.writer.submit(Write())
        await asyncio.sleep(0)
    await first.confirmed()
    assert longest < 50


async def test_changes_that_a_later_one_has_overtaken_still_share_commits(store):
    await add_a_die(store, HERE, 10**9 + 99, member=1)
    before = store.writer.batches
    await asyncio.gather(*(add_a_die(store, HERE, 10**9 + each) for each in range(40)))
    assert await dice_left(store) == 42
    assert store.writer.batches - before < 40 / 3


@pytest.mark.parametrize("has_restarted", [False, True])
async def test_events_in_any_order_each_count_once(store, has_restarted):
    ids = random.Random(1).sample(range(10**9, 10**9 + 60), 60)
    for each in ids[:30]:
        await add_a_die(store, HERE, each)
    store = Store(store.database) if has_restarted else store
    for at, each in enumerate(ids[30:]):
        await add_a_die(store, HERE, each)
        for repeated in each, ids[at]:
            with pytest.raises(AlreadyDone):
                await add_a_die(store, HERE, repeated)
    assert await dice_left(store) == 61


@pytest.mark.parametrize("has_restarted", [False, True])
async def test_a_repeated_event_counts_once(store, has_restarted):
    await add_a_die(store, HERE, 10**9)
    with pytest.raises(AlreadyDone):
        await add_a_die(Store(store.database) if has_restarted else store, HERE, 10**9)
    assert await dice_left(store) == 2


async def test_an_event_that_arrives_late_is_no_repeat(store):
    for interaction_id in (10**9, 10**9 - 1):
        await add_a_die(store, HERE, interaction_id)
    assert await dice_left(store) == 3


async def test_a_refusal_half_way_leaves_nothing_behind(store):
    with pytest.raises(RuleError):
        async with change(store) as table:
            table.countdowns.pool(await table.countdowns.get(None)).add(1)
            await table.countdowns.start("A second", Countdown(dice=9), hidden=False)
            await table.countdowns.start("A second", Countdown(dice=9), hidden=False)
    assert await dice_left(store) == 1


async def test_no_change_gets_past_the_journal(store):
    with pytest.raises(RuntimeError, match="record"):
        await add_a_die(store, then=lambda table: None)
    assert await dice_left(store) == 1


async def test_a_look_sees_one_moment(store):
    async with look(store) as table:
        await add_a_die(store)
        assert table.countdowns.pool(await table.countdowns.get(None)).dice == 1


async def test_nobody_is_shown_or_refused_for_what_is_not_yet_on_disk(store):
    async with store.database.writing(), AsyncExitStack() as stack:
        # On PostgreSQL the writer has other connections.
        for _ in range(store.database.backend.writers - 1):
            await stack.enter_async_context(store.database.writing())
        adding = asyncio.create_task(add_a_die(store))
        refused = asyncio.create_task(start_a_bomb(store))
        await asyncio.sleep(0.05)
        assert (await dice_left(store), adding.done(), refused.done()) == (1, False, False)
    await adding
    with pytest.raises(RuleError):
        await refused
    assert await dice_left(store) == 2


async def test_a_change_is_stored_even_if_its_command_stops_waiting(store):
    adding = asyncio.create_task(add_a_die(store))
    for _ in range(3):
        await asyncio.sleep(0)
    assert store.writer.waiting == 1
    adding.cancel()
    await add_a_die(store)
    assert await dice_left(Store(store.database)) == await dice_left(store) == 3


async def test_a_flood_takes_one_place_in_the_queue(store):
    finished = []

    async def write(server, member):
        async with change(store, server, member=member):
            await asyncio.sleep(0)
        finished.append((server, member))

    flood = [write(HERE, 0) for _ in range(30)]
    await asyncio.gather(*flood, write(HERE, 1), write(ELSEWHERE, 0))
    assert {(HERE, 1), (ELSEWHERE, 0)} <= set(finished[:10])


async def test_a_cached_server_is_read_and_changed_without_a_query(store, monkeypatch):
    monkeypatch.setattr(cache, "SECONDS_TRUSTED", 1000)
    monkeypatch.delattr(Database, "reading")
    await add_a_die(store)
    assert await dice_left(store) == 2


async def test_the_cache_keeps_to_its_size_and_loses_nothing(database, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 20_000)
    store, servers = Store(database), range(100, 300, 10)
    await asyncio.gather(*(start_a_bomb(store, each) for each in servers))
    await asyncio.gather(*(add_a_die(store, each) for _ in range(3) for each in servers))
    misses = store.cache.misses
    assert [await dice_left(store, each) for each in servers] == [4] * 20
    assert store.cache.size <= 20_000
    assert store.cache.misses - misses >= 17


async def test_a_database_from_a_newer_version_is_refused(database):
    async with database.backend.writer.begin() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StartupError, match="newer"):
        await database.open()


async def test_postgresql_tells_the_host_to_take_a_copy_while_there_is_time(
    postgres_url, capsys, monkeypatch
):
    async def revision():
        async with database.reading() as connection:
            return await connection.run_sync(database.backend.revision)

    database = Database(postgres_url)
    async with database.writing() as connection:
        await connection.run_sync(migrate.upgrade, "0003")
    opening = asyncio.create_task(database.open())
    await until(lambda: "sweepdice backup" in capsys.readouterr().err)
    opening.cancel()
    await asyncio.wait([opening])
    assert await revision() == "0003"
    monkeypatch.setattr(postgres, "SECONDS_TO_STOP", 0)
    await database.open()
    assert await revision() == migrate.latest()
    await database.close()


async def test_a_change_to_a_whole_row_is_not_overwritten_by_an_earlier_one_in_its_batch(store):
    async def add_and_rename():
        async with change(store) as table:
            row = await table.countdowns.get(None)
            table.countdowns.pool(row).add(1)
            row.name = "Renamed"
            table.record("renamed")

    before = store.writer.batches
    await asyncio.gather(add_a_die(store), add_a_die(store), add_and_rename())
    assert store.writer.batches - before < 3
    assert await dice_left(Store(store.database)) == 4
