"""Making the bot wait for its SQLite database."""

import sqlite3
from contextlib import closing, contextmanager


@contextmanager
def locked(bot):
    """Another program is writing, and takes its time."""
    with closing(sqlite3.connect(bot.database, timeout=30, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield
