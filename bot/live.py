"""Running against Discord until the host stops the process."""

import asyncio
import contextlib
import gc
import signal
import sys

import aiohttp
import discord

from bot import StartupError
from bot.client import Sweepdice
from bot.config import Config
from bot.logs import start_log
from bot.registration import invite_link

NO_TOKEN = "DISCORD_TOKEN is not set. Put it in .env, or try `sweepdice demo`, which needs none."
REFUSED = "Discord refused DISCORD_TOKEN. Reset the token in the Developer Portal and copy it anew."
# At Python's default, it keeps going over the commands under way, which soon end by themselves.
OBJECTS_BETWEEN_COLLECTIONS = 10_000


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def stop_on_sigterm() -> None:
    """Let a service manager's stop request unwind the current task as Ctrl-C does."""
    task = asyncio.current_task()
    assert task is not None
    with contextlib.suppress(NotImplementedError):  # Windows has no such handlers.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


async def run(config: Config) -> None:
    if not config.token:
        raise StartupError(NO_TOKEN)
    if not (config.token.isascii() and config.token.isprintable()):
        raise StartupError(REFUSED)
    stop_on_sigterm()
    async with contextlib.AsyncExitStack() as stack:
        bot = Sweepdice(config)
        if config.health_port:
            from bot.health import watched

            await stack.enter_async_context(watched(bot, config.health_host, config.health_port))
        await stack.enter_async_context(bot)
        await _log_in(bot, config.token)
        start_log(config)
        # The catalogues and the libraries stay for good, so the collector need not go over them.
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        link = invite_link(bot.application_id or 0)
        print(f"To add Sweepdice to a server, open {link}", flush=True)
        await bot.connect()


async def _log_in(bot: Sweepdice, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise StartupError(REFUSED) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise StartupError(f"Cannot log in to Discord: {' '.join(str(error).split())}") from None
