"""A start takes seconds, so most tests share one process, each on a server of its own."""

import pytest_asyncio

from tests.process.settings import SERVER_LIMIT
from tests.standin.processes import Bot
from tests.standin.server import standing_in
from tests.support.postgres import free_port


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def shared_bot(tmp_path_factory):
    settings = {"HEALTH_PORT": free_port(), "SERVER_COMMANDS_PER_MINUTE": SERVER_LIMIT}
    folder = tmp_path_factory.mktemp("shared")
    async with standing_in() as discord, Bot(discord, folder, **settings) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="session")
async def bot(shared_bot):
    """Any test that uses it fails if the bot logs a traceback or its token."""
    if not shared_bot.is_running:
        await shared_bot.start()
    earlier = len(shared_bot.log)
    yield shared_bot
    shared_bot.discord.faults.clear()
    log = shared_bot.log[earlier:]
    assert "Traceback" not in log, log
    assert shared_bot.token not in shared_bot.log


@pytest_asyncio.fixture(loop_scope="session")
async def discord(bot):
    return bot.discord


@pytest_asyncio.fixture(loop_scope="session")
async def table(discord):
    return discord.add_table()


@pytest_asyncio.fixture(loop_scope="session")
async def gm(discord, table):
    member = discord.member(table)
    await member("/gm claim")
    return member


@pytest_asyncio.fixture(loop_scope="session")
async def own_discord():
    """For a test that starts its own processes."""
    async with standing_in() as discord:
        yield discord
