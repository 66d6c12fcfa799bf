"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "character",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.Column("owner_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_character"),
        sa.UniqueConstraint(
            "guild_id", "name_key", "owner_id", name="uq_character_guild_id_name_key_owner_id"
        ),
    )
    op.create_index("ix_character_guild_id", "character", ["guild_id"])
    op.create_index("ix_character_owner_id", "character", ["owner_id"])
    op.create_table(
        "deadline",
        sa.Column("fight_id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("gm_id", sa.BigInteger(), nullable=False),
        sa.Column("due", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("fight_id", name="pk_deadline"),
    )
    op.create_table(
        "departure",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("since", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_departure"),
    )
    op.create_table(
        "entry",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("interaction_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("summary", sa.String(), nullable=False),
        sa.Column("story", sa.String(), nullable=False),
        sa.Column("headline", sa.String(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("needs_gm", sa.Boolean(), nullable=False),
        sa.Column("personal", sa.Boolean(), nullable=False),
        sa.Column("undoable", sa.Boolean(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_entry"),
        sa.UniqueConstraint("interaction_id", name="uq_entry_interaction_id"),
    )
    op.create_index("ix_entry_channel_id_id", "entry", ["channel_id", "id"])
    op.create_index("ix_entry_guild_id_interaction_id", "entry", ["guild_id", "interaction_id"])
    op.create_index("ix_entry_user_id", "entry", ["user_id"])
    op.create_table(
        "gamesession",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("gm_id", sa.BigInteger(), nullable=False),
        sa.Column("opened", sa.BigInteger(), nullable=False),
        sa.Column("closed", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_gamesession"),
        sa.UniqueConstraint("channel_id", "number", name="uq_gamesession_channel_id_number"),
    )
    op.create_index("ix_gamesession_guild_id", "gamesession", ["guild_id"])
    op.create_table(
        "loggedroll",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("visibility", sa.String(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_loggedroll"),
    )
    op.create_index("ix_loggedroll_channel_id_id", "loggedroll", ["channel_id", "id"])
    op.create_index("ix_loggedroll_guild_id_id", "loggedroll", ["guild_id", "id"])
    op.create_index("ix_loggedroll_user_id", "loggedroll", ["user_id"])
    op.create_table(
        "memo",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_memo"),
    )
    op.create_table(
        "seat",
        sa.Column("channel_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("screen_id", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("channel_id", name="pk_seat"),
    )
    op.create_index("ix_seat_guild_id", "seat", ["guild_id"])
    op.create_table(
        "server",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_server"),
    )
    op.create_index("ix_server_guild_id", "server", ["guild_id"])
    op.create_table(
        "storedbattle",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_storedbattle"),
        sa.UniqueConstraint("channel_id", name="uq_storedbattle_channel_id"),
    )
    op.create_index("ix_storedbattle_guild_id", "storedbattle", ["guild_id"])
    op.create_table(
        "storedcall",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("interaction_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_storedcall"),
    )
    op.create_index("ix_storedcall_guild_id", "storedcall", ["guild_id"])
    op.create_table(
        "storedfight",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("open_in", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_storedfight"),
        sa.UniqueConstraint("open_in", name="uq_storedfight_open_in"),
    )
    op.create_index("ix_storedfight_guild_id", "storedfight", ["guild_id"])
    op.create_table(
        "upload",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("interaction_id", sa.BigInteger(), nullable=False),
        sa.Column("filename", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", name="pk_upload"),
    )
    op.create_table(
        "activecharacter",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("place_id", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["character.id"], name="fk_activecharacter_character_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_activecharacter"),
        sa.UniqueConstraint("user_id", "place_id", name="uq_activecharacter_user_id_place_id"),
    )
    op.create_index("ix_activecharacter_character_id", "activecharacter", ["character_id"])
    op.create_index("ix_activecharacter_guild_id", "activecharacter", ["guild_id"])
    op.create_table(
        "engagement",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.String(), nullable=False),
        sa.Column("fight_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["character.id"], name="fk_engagement_character_id"
        ),
        sa.ForeignKeyConstraint(["fight_id"], ["storedfight.id"], name="fk_engagement_fight_id"),
        sa.PrimaryKeyConstraint("id", name="pk_engagement"),
        sa.UniqueConstraint("character_id", name="uq_engagement_character_id"),
    )
    op.create_index("ix_engagement_fight_id", "engagement", ["fight_id"])
    op.create_index("ix_engagement_guild_id", "engagement", ["guild_id"])
    op.create_table(
        "enlistment",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.String(), nullable=False),
        sa.Column("battle_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["battle_id"], ["storedbattle.id"], name="fk_enlistment_battle_id"),
        sa.ForeignKeyConstraint(
            ["character_id"], ["character.id"], name="fk_enlistment_character_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_enlistment"),
        sa.UniqueConstraint("character_id", name="uq_enlistment_character_id"),
    )
    op.create_index("ix_enlistment_battle_id", "enlistment", ["battle_id"])
    op.create_index("ix_enlistment_guild_id", "enlistment", ["guild_id"])
    op.create_table(
        "event",
        sa.Column("entry_id", sa.BigInteger(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("fight_id", sa.String(), nullable=False),
        sa.Column("audience", sa.String(), nullable=False),
        sa.Column("sweep", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["entry_id"], ["entry.id"], name="fk_event_entry_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("entry_id", "position", name="pk_event"),
    )
    op.create_index("ix_event_fight_id", "event", ["fight_id"])
    op.create_table(
        "image",
        sa.Column("entry_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("record_id", sa.String(), nullable=False),
        sa.Column("before", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["entry_id"], ["entry.id"], name="fk_image_entry_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("entry_id", "kind", "record_id", name="pk_image"),
    )
    op.create_index("ix_image_record_id_entry_id", "image", ["record_id", "entry_id"])
    op.create_table(
        "macro",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("holder", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("character_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name="fk_macro_character_id"),
        sa.PrimaryKeyConstraint("id", name="pk_macro"),
        sa.UniqueConstraint("holder", "name", name="uq_macro_holder_name"),
    )
    op.create_index("ix_macro_character_id", "macro", ["character_id"])
    op.create_index("ix_macro_guild_id", "macro", ["guild_id"])
    op.create_table(
        "note",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("interaction_id", sa.BigInteger(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.Column("award", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["gamesession.id"], name="fk_note_session_id"),
        sa.PrimaryKeyConstraint("id", name="pk_note"),
    )
    op.create_index("ix_note_guild_id", "note", ["guild_id"])
    op.create_index("ix_note_session_id", "note", ["session_id"])
    op.create_table(
        "player",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["gamesession.id"], name="fk_player_session_id"),
        sa.PrimaryKeyConstraint("id", name="pk_player"),
        sa.UniqueConstraint("session_id", "user_id", name="uq_player_session_id_user_id"),
    )
    op.create_index("ix_player_guild_id", "player", ["guild_id"])
    op.create_table(
        "presence",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["character.id"], name="fk_presence_character_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_presence"),
        sa.UniqueConstraint(
            "channel_id", "character_id", name="uq_presence_channel_id_character_id"
        ),
    )
    op.create_index("ix_presence_character_id", "presence", ["character_id"])
    op.create_index("ix_presence_guild_id", "presence", ["guild_id"])
    op.create_table(
        "snapshot",
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("character_id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("owner_id", sa.BigInteger(), nullable=False),
        sa.Column("before", sa.String(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session_id"], ["gamesession.id"], name="fk_snapshot_session_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("session_id", "character_id", name="pk_snapshot"),
    )
    op.create_index("ix_snapshot_guild_id", "snapshot", ["guild_id"])
    op.create_table(
        "storedcountdown",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.String(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("owner_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("character_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["character_id"], ["character.id"], name="fk_storedcountdown_character_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_storedcountdown"),
        sa.UniqueConstraint(
            "channel_id", "name_key", "hidden", name="uq_storedcountdown_channel_id_name_key_hidden"
        ),
        sa.UniqueConstraint("character_id", name="uq_storedcountdown_character_id"),
    )
    op.create_index("ix_storedcountdown_guild_id", "storedcountdown", ["guild_id"])
