"""The bot as a child process, always started through the launcher."""

import asyncio
import secrets
import signal
import sys
from asyncio.subprocess import PIPE, STDOUT
from pathlib import Path

from tests.standin.waiting import PATIENCE, until

ROOT = Path(__file__).parents[2]
UNLIMITED = {"USER_COMMANDS_PER_MINUTE": 0, "SERVER_COMMANDS_PER_MINUTE": 0}


class Bot:
    """It runs in `folder` with only the settings given, so nobody's real token can reach it."""

    def __init__(self, discord, folder, command="run", **settings):
        self.discord, self.folder = discord, Path(folder)
        self.database = self.folder / "sweepdice.db"
        self.token = f"stand.in.{secrets.token_hex(12)}"
        self.settings = {"DISCORD_TOKEN": self.token, "DICE_EMOJIS": 0, **settings}
        self.process = None
        self._command = command
        self._output = bytearray()

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def log(self):
        """All that it has written, in all its lives."""
        return self._output.decode(errors="replace")

    @property
    def environment(self):
        return {name: str(value) for name, value in self.settings.items()}

    @property
    def is_running(self):
        return self.process is not None and self.process.returncode is None

    async def launch(self):
        """Start it, without waiting for a login."""
        self.process = await self._spawn(*self._command.split())
        self._reading = asyncio.create_task(self._read_output())

    async def start(self):
        sessions = self.discord.gateway.sessions
        earlier = set(sessions.values())

        def has_identified():
            return any(each.token == self.token for each in set(sessions.values()) - earlier)

        await self.launch()
        await until(lambda: has_identified() or self._reading.done())
        assert has_identified(), f"the bot did not start:\n{self.log}"

    async def exit_code(self):
        async with asyncio.timeout(PATIENCE):
            await self._reading
            return await self.process.wait()

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await self.exit_code()

    async def kill(self):
        if self.is_running:
            await self.stop(signal.SIGKILL)

    async def cli(self, *arguments):
        """Run another subcommand with the same settings. Returns its exit code and its output."""
        process = await self._spawn(*map(str, arguments))
        async with asyncio.timeout(PATIENCE):
            output = await process.stdout.read()
            return await process.wait(), output.decode()

    async def _spawn(self, *arguments):
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.standin.launch", str(self.discord.port), *arguments),
            env={"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", **self.environment},
            cwd=self.folder,
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
        )

    async def _read_output(self):
        while chunk := await self.process.stdout.read(1 << 16):
            self._output += chunk
