"""The practice table: the real bot on a simulated Discord, played in a browser."""

from importlib.util import find_spec
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot import StartupError


async def run(port: int) -> None:
    if not find_spec("simcord"):
        raise StartupError("The practice table needs the demo extra: install sweepdice[demo].")
    # Windows has no time zones of its own, and the simulator's page asks for one.
    try:
        ZoneInfo("UTC")
    except ZoneInfoNotFoundError:
        raise StartupError("The practice table needs time zones: install tzdata.") from None
    from bot.demo.table import serve

    await serve(port)
