"""Reading a bot's health endpoint."""

import aiohttp


async def get(bot, path):
    """The status and the text."""
    url = f"http://127.0.0.1:{bot.settings['HEALTH_PORT']}{path}"
    async with aiohttp.request("GET", url) as response:
        return response.status, await response.text()


async def is_healthy(bot):
    status, _ = await get(bot, "/health")
    assert status in (200, 503)
    return status == 200
