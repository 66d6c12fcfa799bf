from tests.process.health import get, is_healthy, is_idle, metrics
from tests.process.settings import ON_ONE_LOOP
from tests.standin.processes import Bot
from tests.standin.waiting import until
from tests.support.postgres import free_port

pytestmark = ON_ONE_LOOP


async def test_health_follows_the_gateway(bot, discord):
    await until(lambda: is_healthy(bot))
    assert await bot.cli("health") == (0, "ok\n")
    outage = discord.faults.delay(discord.gateway)
    discord.gateway.sessions[0].drop()
    await until(lambda: outage.hits)
    assert await get(bot, "/health") == (503, "not connected to Discord")
    assert await bot.cli("health") == (1, "not connected to Discord\n")
    outage.hold.set()
    await until(lambda: is_healthy(bot))


async def test_the_health_command_fails_when_no_bot_is_there(own_discord, tmp_path):
    code, output = await Bot(own_discord, tmp_path, HEALTH_PORT=free_port()).cli("health")
    assert (code, "does not answer" in output) == (1, True)


async def test_the_metrics_count_commands_and_name_nobody(bot, discord, table, gm):
    await until(lambda: is_idle(bot))
    before = await metrics(bot)
    roll = discord.deliver(gm("/roll", dice="d6"))
    await roll
    await gm("/odds", dice="d6")
    await until(lambda: is_idle(bot))
    after = await metrics(bot)
    counters = [f"sweepdice_commands_total {outcome}" for outcome in ("served", "repeated")]
    assert [after[each] - before[each] for each in counters] == [2, 1]
    assert after["sweepdice_servers"] == len(discord.guilds)
    _, text = await get(bot, "/metrics")
    assert not any(str(key) in text for key in (gm.id, table.id, table.guild_id))
