"""The versions of the tables, and the migrations between them."""

from pathlib import Path

from sqlalchemy import Connection

from bot import StartupError

MIGRATIONS = Path(__file__).parent / "migrations"
VERSIONS = "alembic_version"


def _revisions() -> list[str]:
    """A migration's file name starts with its revision."""
    return sorted(file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def latest() -> str:
    return _revisions()[-1]


def checked(name: str, revision: str | None, has_tables: bool) -> str | None:
    if revision and revision not in _revisions():
        raise StartupError(f"A newer Sweepdice wrote {name}. Upgrade, or restore a backup.")
    if has_tables and not revision:
        raise StartupError(f"The tables in {name} are not Sweepdice's.")
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    # Alembic is slow to import, and most starts have nothing to upgrade.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
