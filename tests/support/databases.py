"""Empty databases on a PostgreSQL server, one for each test."""

import asyncio
import secrets
from contextlib import contextmanager

import asyncpg
from sqlalchemy import make_url


@contextmanager
def fresh_database(server_url):
    name = f"test_{secrets.token_hex(8)}"
    _execute(server_url, f"CREATE DATABASE {name}")
    try:
        yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
    finally:
        _execute(server_url, f"DROP DATABASE {name} WITH (FORCE)")


def _execute(url, statement):
    async def execute():
        connection = await asyncpg.connect(url)
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    # With a factory, the runner leaves the test's own event loop in place.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(execute())
