"""Reading a bot's health endpoint."""

import aiohttp
from prometheus_client.parser import text_string_to_metric_families


async def get(bot, path):
    """The status and the text."""
    url = f"http://127.0.0.1:{bot.settings['HEALTH_PORT']}{path}"
    async with aiohttp.request("GET", url) as response:
        return response.status, await response.text()


async def is_healthy(bot):
    status, _ = await get(bot, "/health")
    assert status in (200, 503)
    return status == 200


async def metrics(bot):
    """Each sample's value, by its name and then the values of its labels."""
    _, text = await get(bot, "/metrics")
    samples = [each for family in text_string_to_metric_families(text) for each in family.samples]
    return {" ".join([each.name, *each.labels.values()]): each.value for each in samples}


async def is_idle(bot):
    """Whether it has said all that it is going to, about the commands that it has taken in."""
    return (await metrics(bot))["sweepdice_under_way"] == 0
