"""What differs between SQLite and PostgreSQL."""

from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot import StartupError
from bot.store.db.backends.base import Backend
from bot.store.db.backends.postgres import Postgres
from bot.store.db.backends.sqlite import Sqlite

ADVICE = (
    "DATABASE_URL must be like sqlite+aiosqlite:///sweepdice.db "
    "or postgresql://user:password@host/sweepdice."
)


def backend_for(text: str) -> Backend:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise StartupError(ADVICE) from None
    kind = url.get_backend_name()
    if kind in ("postgresql", "postgres"):
        if not find_spec("asyncpg"):
            raise StartupError("PostgreSQL needs the postgres extra: install sweepdice[postgres].")
        try:
            return Postgres(url)
        except ArgumentError as error:
            raise StartupError(f"In DATABASE_URL, host or port is wrong: {error}.") from None
    if kind != "sqlite" or url.host or not url.database or url.database == ":memory:":
        raise StartupError(ADVICE)
    return Sqlite(Path(url.database))
