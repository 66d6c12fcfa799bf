"""Redo, GMs' tenures, the bot's memberships, and keys that tell й from и."""

import json

import sqlalchemy as sa
from alembic import op

from rules.core.names import fold

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_columns()
    _add_tables()
    _mark_entries()
    _seed_tenures()
    _cancel_false_departures()
    _renew_name_keys()


def _add_columns() -> None:
    for table, column in (("entry", "sealed"), ("gamesession", "is_game_guessed")):
        op.add_column(
            table, sa.Column(column, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    for column in ("undoes", "redoes", "parent_id"):
        op.add_column("entry", sa.Column(column, sa.BigInteger()))
    op.add_column("entry", sa.Column("control", sa.String()))
    op.create_index("ix_entry_control", "entry", ["control"])
    op.add_column("loggedroll", sa.Column("parent_id", sa.BigInteger()))


def _add_tables() -> None:
    op.create_table(
        "tenure",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("gm_id", sa.BigInteger(), nullable=False),
        sa.Column("since", sa.BigInteger(), nullable=False),
        sa.Column("until", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id", name="pk_tenure"),
    )
    op.create_index("ix_tenure_guild_id", "tenure", ["guild_id"])
    op.create_index("ix_tenure_channel_id", "tenure", ["channel_id"])
    op.create_table(
        "membership",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_membership"),
    )


def _mark_entries() -> None:
    op.execute(
        "UPDATE entry SET sealed = true WHERE NOT undoable AND id IN (SELECT entry_id FROM image)"
    )
    # These undos kept neither what they took back nor the means to give it back.
    op.execute("UPDATE entry SET undoes = 0 WHERE summary LIKE 'undid: %'")


def _seed_tenures() -> None:
    """Everyone keeps the secrets that they could read, and a later claimant gets none."""
    columns = "INSERT INTO tenure (guild_id, channel_id, user_id, gm_id, since, until)"
    op.execute(f"{columns} SELECT guild_id, channel_id, user_id, user_id, 0, NULL FROM seat")
    op.execute(
        f"{columns} SELECT guild_id, channel_id, gm_id, gm_id, opened, closed + 1 "
        "FROM gamesession WHERE closed IS NOT NULL"
    )
    op.execute(
        f"{columns} SELECT past.guild_id, past.channel_id, seat.user_id, gm_id, since, until "
        "FROM tenure AS past JOIN seat ON seat.channel_id = past.channel_id "
        "WHERE past.user_id != seat.user_id"
    )


def _cancel_false_departures() -> None:
    """A server that had only the commands was taken to have removed the bot."""
    # An id holds the milliseconds since 2015, above its lowest 22 bits.
    since = "(departure.since * 1000 - 1420070400000) * 4194304"
    for table, when in (("entry", "interaction_id"), ("loggedroll", "id")):
        op.execute(
            f"DELETE FROM departure WHERE EXISTS (SELECT 1 FROM {table} "
            f"WHERE {table}.guild_id = departure.guild_id AND {table}.{when} > {since})"
        )


def _renew_name_keys() -> None:
    """The new keys only tell more names apart, so none can clash."""
    connection = op.get_bind()
    for kind in ("character", "storedcountdown"):
        table = sa.table(kind, *map(sa.column, ("id", "name", "name_key")))
        for key, name, name_key in connection.execute(sa.select(table)).all():
            if fold(name) != name_key:
                connection.execute(
                    table.update().where(table.c.id == key), {"name_key": fold(name)}
                )
    image = sa.table(
        "image", sa.column("entry_id", sa.BigInteger()), *map(sa.column, ("record_id", "before"))
    )
    # In an image, Cyrillic is escaped.
    cyrillic = image.c.before.contains("\\u04", autoescape=True)
    for entry_id, key, before in connection.execute(sa.select(image).where(cyrillic)).all():
        if "name_key" in (row := json.loads(before)):
            this = image.update().where(image.c.entry_id == entry_id, image.c.record_id == key)
            connection.execute(this, {"before": json.dumps(row | {"name_key": fold(row["name"])})})
