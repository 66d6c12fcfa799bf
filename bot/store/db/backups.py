"""`sweepdice backup` and `restore`. A backup is a SQLite file, whichever database it came from."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import StartupError
from bot.store.db.backends import backend_for
from bot.store.db.backends.base import Backend
from bot.store.db.backends.sqlite import Sqlite, is_sound, revision_of
from bot.store.db.database import FAULTS, cause_of


async def back_up(url: str, file: Path) -> None:
    async with _backend(url, file, "back up to") as backend:
        _check_is_no_other_file(file)
        await backend.copy_to(file)


async def restore(url: str, file: Path) -> Path | None:
    """Returns where the data that it replaced was put, if there was any."""
    async with _backend(url, file, "restore") as backend:
        if not (revision_of(file) and is_sound(file)):
            raise StartupError(f"{file} is missing, empty or damaged. Nothing was restored.")
        # An older backup is upgraded as a copy, and stays as it is.
        with TemporaryDirectory() as folder:
            path = Path(folder) / "upgraded.db"
            async with aclosing(Sqlite(file)) as backup, aclosing(Sqlite(path)) as upgraded:
                await backup.copy_to(path)
                await upgraded.migrate()
            return await backend.copy_from(path)


def _check_is_no_other_file(file: Path) -> None:
    try:
        revision_of(file)
    except StartupError:
        raise StartupError(f"{file} is not an earlier backup, so I won't overwrite it.") from None


@asynccontextmanager
async def _backend(url: str, file: Path, task: str) -> AsyncIterator[Backend]:
    try:
        async with aclosing(backend_for(url)) as backend:
            if isinstance(backend, Sqlite) and _is_same(backend.path, file):
                raise StartupError(f"{file} is the database itself.")
            yield backend
    except (*FAULTS, sqlite3.Error) as error:
        raise StartupError(f"Cannot {task} {file}: {cause_of(error)}.") from None


def _is_same(one: Path, other: Path) -> bool:
    return one.resolve() == other.resolve()
