"""Homebrew, random tables, prepared encounters and piles of loot."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _create(table: str, unique: list[str], *columns: sa.Column[Any]) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
        sa.UniqueConstraint(*unique, name="_".join(["uq", table, *unique])),
    )
    op.create_index(f"ix_{table}_guild_id", table, ["guild_id"])


def _create_authored(table: str, unique: list[str], *texts: str) -> None:
    _create(
        table,
        ["guild_id", *unique],
        sa.Column("author_id", sa.BigInteger(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        *(sa.Column(each, sa.String(), nullable=False) for each in ("name", "name_key", *texts)),
    )
    op.create_index(f"ix_{table}_author_id", table, ["author_id"])


def upgrade() -> None:
    _create_authored("homebrew", ["game", "kind", "name_key"], "game", "kind")
    _create_authored("randomtable", ["name_key", "author_id"])
    _create_authored("encounterplan", ["name_key", "author_id"])
    _create("pile", ["channel_id"], sa.Column("channel_id", sa.BigInteger(), nullable=False))
