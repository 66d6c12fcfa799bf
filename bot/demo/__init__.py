"""The practice table: the real bot on a simulated Discord, played in a browser."""

from importlib.util import find_spec

from bot import StartupError


async def run(port: int) -> None:
    if not find_spec("simcord"):
        raise StartupError("The practice table needs the demo extra: install sweepdice[demo].")
    from bot.demo.table import serve

    await serve(port)
