import asyncio

from sqlmodel import insert, select

from bot.background.deadlines import Deadlines
from bot.store.db.database import Database
from bot.store.models import Deadline
from bot.store.store import Store
from tests.standin.waiting import until

DUE = insert(Deadline).values(fight_id="f", guild_id=1, channel_id=2, gm_id=3, due=0)


async def waiting(database):
    async with database.reading() as connection:
        return len((await connection.execute(select(Deadline))).all())


async def test_a_deadline_outlives_a_crash_before_it_has_rung_and_then_rings_once(database_url):
    database, begun, rung, watched = Database(database_url), asyncio.Event(), [], []
    await database.open()
    async with database.writing() as connection:
        await connection.execute(DUE)

    async def hang(_):
        begun.set()
        await asyncio.Future()

    async def ring(deadline):
        rung.append(deadline.fight_id)

    async def is_cleared():
        return not await waiting(database)

    crashing = Deadlines(Store(database), hang, watched.append)
    await crashing.resume(bool)
    await asyncio.wait_for(begun.wait(), 10)
    crashing.stop()
    assert await waiting(database) == 1
    for _ in range(2):
        await Deadlines(Store(database), ring, watched.append).resume(bool)
        await until(is_cleared)
    assert rung == ["f"]
    await database.close()


async def test_a_stop_lets_a_deadline_that_is_ringing_finish(club):
    bot, begun = club.bot, asyncio.Event()

    async def ring_until_the_stop(_):
        begun.set()
        await until(lambda: bot.admission.is_closed)

    bot.on_deadline = ring_until_the_stop
    async with bot.database.writing() as connection:
        await connection.execute(DUE)
    await bot.deadlines.resume(bool)
    await asyncio.wait_for(begun.wait(), 10)
    await bot.admission.close()
    bot.deadlines.stop()
    assert await waiting(bot.database) == 0
