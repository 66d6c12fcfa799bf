"""Backups, and what a start does to a database file of another version."""

import shutil
import sqlite3
from contextlib import aclosing, closing

import pytest

from bot import StartupError
from bot.store.db import migrate
from bot.store.db.backends import backend_for
from bot.store.db.backups import back_up, restore
from bot.store.db.database import Database

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{latest}"

def upgrade():
    op.create_table("novelty", sa.Column("id", sa.Integer()))
    {then}
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(then="pass"):
        folder = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
        source = NEXT_MIGRATION.format(latest=migrate.latest(), then=then)
        (folder / "versions" / "9000_next.py").write_text(source)
        monkeypatch.setattr(migrate, "MIGRATIONS", folder)

    return install


async def note(url, value=None):
    """What the database held, before it is given the value."""
    database = Database(url)
    try:
        await database.open()
        held = await database.recall("note")
        if value:
            await database.remember("note", value)
        return held
    finally:
        await database.close()


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


async def test_a_restore_brings_back_the_backup_and_keeps_what_it_replaced(database_url, tmp_path):
    await note(database_url, "then")
    await back_up(database_url, tmp_path / "copy.db")
    await note(database_url, "now")
    kept = await restore(database_url, tmp_path / "copy.db")
    assert await note(database_url) == "then"
    assert await note(f"sqlite:///{kept}") == "now"


async def test_a_backup_overwrites_only_an_earlier_backup(database_url, tmp_path):
    await note(database_url, "kept")
    for _ in range(2):
        await back_up(database_url, tmp_path / "copy.db")
    (tmp_path / "novel.txt").write_text("It was a dark night. " * 20)
    with pytest.raises(StartupError, match="won't overwrite"):
        await back_up(database_url, tmp_path / "novel.txt")
    with pytest.raises(StartupError, match="Cannot back up"):
        await back_up(database_url, tmp_path / "no such folder" / "copy.db")
    assert (tmp_path / "novel.txt").read_text().startswith("It was")


@pytest.mark.parametrize("harm", ["missing", "empty", "text", "cut short", "newer"])
async def test_a_bad_backup_changes_nothing(database_url, tmp_path, harm):
    file = tmp_path / "copy.db"
    await note(database_url, "kept")
    await back_up(database_url, file)
    if harm == "newer":
        query(file, "UPDATE alembic_version SET version_num = '9999'")
    elif harm == "missing":
        file.unlink()
    else:
        whole = file.read_bytes()
        file.write_bytes({"empty": b"", "text": b"hello" * 99}.get(harm, whole[: len(whole) // 2]))
    with pytest.raises(StartupError):
        await restore(database_url, file)
    assert await note(database_url) == "kept"


async def test_a_damaged_database_can_be_restored_over(tmp_path):
    await note("sqlite:///live.db", "kept")
    await back_up("sqlite:///live.db", tmp_path / "copy.db")
    (tmp_path / "live.db").write_bytes(b"rubbish" * 999)
    kept = await restore("sqlite:///live.db", tmp_path / "copy.db")
    assert await note("sqlite:///live.db") == "kept"
    assert kept.read_bytes().startswith(b"rubbish")


async def test_an_older_backup_is_upgraded_and_itself_left_alone(
    database_url, tmp_path, next_release
):
    await note("sqlite:///old.db", "then")
    await back_up("sqlite:///old.db", tmp_path / "copy.db")
    before = (tmp_path / "copy.db").read_bytes()
    next_release()
    await restore(database_url, tmp_path / "copy.db")
    assert await note(database_url) == "then"
    assert (tmp_path / "copy.db").read_bytes() == before


async def test_a_file_is_copied_before_it_is_migrated(tmp_path, next_release):
    await note("sqlite:///live.db", "kept")
    old = migrate.latest()
    next_release()
    assert await note("sqlite:///live.db") == "kept"
    assert query("live.db", "SELECT * FROM novelty") == []
    assert query("live.db.before-9000", "SELECT * FROM alembic_version") == [(old,)]
    assert query("live.db.before-9000", "SELECT value FROM memo") == [("kept",)]


async def test_a_migration_that_fails_leaves_no_half_behind(database_url, next_release):
    await note(database_url, "kept")
    next_release(then='op.execute("DROP TABLE nonesuch")')
    with pytest.raises(StartupError, match="nonesuch"):
        await note(database_url)
    async with aclosing(backend_for(database_url)) as backend, backend.reader.connect() as found:
        tables = await found.run_sync(lambda each: each.dialect.get_table_names(each))
    assert "memo" in tables
    assert "novelty" not in tables


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "newer"),
        ("CREATE TABLE recipes (name)", "not Sweepdice's"),
    ],
)
async def test_a_file_that_is_not_ours_to_open_is_left_untouched(tmp_path, sql, reason):
    query("live.db", sql)
    before = (tmp_path / "live.db").read_bytes()
    with pytest.raises(StartupError, match=reason):
        await note("sqlite:///live.db")
    assert (tmp_path / "live.db").read_bytes() == before
