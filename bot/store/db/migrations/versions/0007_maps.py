"""Battlemaps."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "battlemap",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_battlemap"),
        sa.UniqueConstraint("channel_id", name="uq_battlemap_channel_id"),
    )
    op.create_table(
        "savedmap",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.Column("owner_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_savedmap"),
        sa.UniqueConstraint(
            "guild_id", "owner_id", "name_key", name="uq_savedmap_guild_id_owner_id_name_key"
        ),
    )
    op.create_table(
        "mapfile",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("owner_id", sa.BigInteger(), nullable=True),
        sa.Column("picture", sa.String(), nullable=False),
        sa.Column("walls", sa.String(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_mapfile"),
    )
    for table in ("battlemap", "savedmap", "mapfile"):
        op.create_index(f"ix_{table}_guild_id", table, ["guild_id"])
    op.create_index("ix_savedmap_owner_id", "savedmap", ["owner_id"])
