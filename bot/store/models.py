"""The database's tables. A change here needs a migration in `db/migrations/versions`.

A table's name is stored in the journal too, so it stays when its class is renamed.
"""

import secrets
from typing import Annotated, Any, ClassVar

from sqlalchemy import BigInteger, Index, Integer, UniqueConstraint
from sqlalchemy.orm import configure_mappers
from sqlmodel import Field, SQLModel

# Constraints need names for a migration to be able to alter them.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}

# SQLite counts up by itself only in a column that is declared INTEGER.
SERIAL = BigInteger().with_variant(Integer(), "sqlite")
# How the key of a `Memo` begins, if it holds the message that tracks a fight.
TRACKER = "tracker:"
PORTRAIT, MAP_FILE = "portrait:", "mapfile:"
# Later than any interaction.
NEVER = 2**63 - 1
GIVEN = {"autoincrement": False}
Snowflake = Annotated[int, Field(sa_type=BigInteger)]


def new_id() -> str:
    """Random, so that an old button can never reach a newer record."""
    return secrets.token_hex(8)


def new_number() -> int:
    return secrets.randbits(62)


class Row(SQLModel):
    """A row as a plain object. No ORM session watches it: `Rows` finds out what has changed."""

    def __setattr__(self, name: str, value: Any) -> None:
        self.__dict__[name] = value


class Record(Row):
    """A row whose every change goes into the journal, and can be undone."""

    id: str = Field(default_factory=new_id, primary_key=True)
    guild_id: int = Field(sa_type=BigInteger, index=True)


class DocumentRecord(Record):
    """A record whose game state is one JSON document."""

    document: str = ""


class Server(DocumentRecord, table=True):
    """A server's settings. Its id is the guild's."""


class Seat(Row, table=True):
    """The GM of a table. It is no Record: a new GM's /undo must reach past their own arrival."""

    channel_id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs=GIVEN)
    guild_id: int = Field(sa_type=BigInteger, index=True)
    user_id: Snowflake
    # A private channel that gets the GM's log of Time Combat.
    screen_id: int | None = Field(default=None, sa_type=BigInteger)


class Tenure(Row, table=True):
    """A time in which one member was a table's GM, between two interactions.

    There is a row for each member who may read its secrets: that GM, and those to whom the seat
    was then handed on. An id is 0 once its member is forgotten.
    """

    id: int = Field(default_factory=new_number, sa_type=SERIAL, primary_key=True)
    guild_id: int = Field(sa_type=BigInteger, index=True)
    channel_id: int = Field(sa_type=BigInteger, index=True)
    user_id: Snowflake
    gm_id: Snowflake
    since: Snowflake
    until: int | None = Field(default=None, sa_type=BigInteger)


class Character(DocumentRecord, table=True):
    __table_args__ = (UniqueConstraint("guild_id", "name_key", "owner_id"),)

    # 0 for a stand-in: its owner asked to be forgotten in the middle of a fight.
    owner_id: int = Field(sa_type=BigInteger, index=True)
    name: str
    name_key: str
    game: str
    hidden: bool = False


class Portrait(Record, table=True):
    """Its id is `PORTRAIT` and then its character's."""

    character_id: str = Field(foreign_key="character.id", unique=True)
    # A small JPEG, in base 64, since the journal holds text.
    picture: str


class Presence(Record, table=True):
    """A character has been brought to a table, whose GM may now change it."""

    __table_args__ = (UniqueConstraint("channel_id", "character_id"),)

    channel_id: Snowflake
    character_id: str = Field(foreign_key="character.id", index=True)


class ActiveCharacter(Record, table=True):
    """Whom a member plays in a channel, or anywhere on the server if `place_id` is the guild's."""

    __table_args__ = (UniqueConstraint("user_id", "place_id"),)

    user_id: Snowflake
    place_id: Snowflake
    character_id: str = Field(foreign_key="character.id", index=True)


class CountdownRow(DocumentRecord, table=True):
    __tablename__ = "storedcountdown"
    __table_args__ = (UniqueConstraint("channel_id", "name_key", "hidden"),)

    channel_id: Snowflake
    owner_id: Snowflake
    name: str
    name_key: str
    hidden: bool = False
    # Whose life it counts, if it is a dying countdown.
    character_id: str | None = Field(default=None, foreign_key="character.id", unique=True)


class TimeCombatRow(DocumentRecord, table=True):
    __tablename__ = "storedfight"
    game: ClassVar[str] = "narcissist"

    channel_id: Snowflake
    # The channel again until the fight ends, so that a channel has one open fight at most.
    open_in: int | None = Field(default=None, sa_type=BigInteger, unique=True)


class TimeCombatMember(Record, table=True):
    """A character is in a fight that has not ended."""

    __tablename__ = "engagement"

    character_id: str = Field(foreign_key="character.id", unique=True)
    fight_id: str = Field(foreign_key="storedfight.id", index=True)


class DraftRow(DocumentRecord, table=True):
    """What a player has declared ahead for one combatant of a Time Combat.

    Only a personal change to it is journalled, so no undo by the GM can reach it.
    """

    __tablename__ = "draft"

    channel_id: Snowflake
    fight_id: str
    combatant: str
    user_id: int = Field(sa_type=BigInteger, index=True)


class Preference(Row, table=True):
    """How a member wants to be called when a Time Combat waits for them."""

    guild_id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs=GIVEN)
    user_id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs=GIVEN)
    notify: str


class CombatRow(DocumentRecord, table=True):
    __tablename__ = "storedbattle"

    channel_id: int = Field(sa_type=BigInteger, unique=True)
    game: str


class CombatMember(Record, table=True):
    """A character is in a /combat."""

    __tablename__ = "enlistment"

    character_id: str = Field(foreign_key="character.id", unique=True)
    battle_id: str = Field(foreign_key="storedbattle.id", index=True)


class MapRow(DocumentRecord, table=True):
    """A channel's map. Its tokens are in the channel's combat."""

    __tablename__ = "battlemap"

    channel_id: int = Field(sa_type=BigInteger, unique=True)


class SavedMap(DocumentRecord, table=True):
    """A map that a member keeps for later. Nobody else knows of it."""

    __table_args__ = (UniqueConstraint("guild_id", "owner_id", "name_key"),)

    owner_id: int = Field(sa_type=BigInteger, index=True)
    name: str
    name_key: str


class MapFile(Record, table=True):
    """What an imported map came with. Its id is `MAP_FILE` and then its map's."""

    # Of a channel's map, or else of a saved one.
    channel_id: int | None = Field(default=None, sa_type=BigInteger)
    owner_id: int | None = Field(default=None, sa_type=BigInteger)
    # A JPEG, in base 64.
    picture: str
    walls: str
    # Of the two together, in bytes.
    size: int


class Authored(DocumentRecord):
    """Something that a member has made for the server. Its author is 0 once they are forgotten."""

    author_id: int = Field(sa_type=BigInteger, index=True)
    name: str
    name_key: str
    hidden: bool = False


class HomebrewRow(Authored, table=True):
    __tablename__ = "homebrew"
    __table_args__ = (UniqueConstraint("guild_id", "game", "kind", "name_key"),)

    game: str
    kind: str


class TableRow(Authored, table=True):
    __tablename__ = "randomtable"
    __table_args__ = (UniqueConstraint("guild_id", "name_key", "author_id"),)


class PlanRow(Authored, table=True):
    """A prepared encounter. It is always hidden."""

    __tablename__ = "encounterplan"
    __table_args__ = (UniqueConstraint("guild_id", "name_key", "author_id"),)


class PileRow(DocumentRecord, table=True):
    """The loot that lies in a channel."""

    __tablename__ = "pile"

    channel_id: int = Field(sa_type=BigInteger, unique=True)


class PendingCheckRow(DocumentRecord, table=True):
    __tablename__ = "storedcall"

    channel_id: Snowflake
    user_id: Snowflake
    interaction_id: Snowflake


class GameSession(Record, table=True):
    """Its log is whatever the channel did between two interactions, whose ids hold their times."""

    __table_args__ = (UniqueConstraint("channel_id", "number"),)

    channel_id: Snowflake
    number: int
    title: str
    game: str
    gm_id: Snowflake
    opened: Snowflake
    closed: int | None = Field(default=None, sa_type=BigInteger)
    # The GM named no game, so it follows the characters of those who join.
    is_game_guessed: bool = False


class Player(Record, table=True):
    """A member has joined a game session."""

    __table_args__ = (UniqueConstraint("session_id", "user_id"),)

    session_id: str = Field(foreign_key="gamesession.id")
    user_id: Snowflake


class Note(Record, table=True):
    """A note or an award, in a game session."""

    session_id: str = Field(foreign_key="gamesession.id", index=True)
    user_id: Snowflake
    interaction_id: Snowflake
    text: str
    secret: bool
    award: bool


class Snapshot(Row, table=True):
    """A sheet as a game session found it, and once that has ended, what became of it."""

    session_id: str = Field(foreign_key="gamesession.id", ondelete="CASCADE", primary_key=True)
    character_id: str = Field(primary_key=True)
    guild_id: int = Field(sa_type=BigInteger, index=True)
    owner_id: Snowflake
    before: str
    outcome: str = ""


class Upload(Row, table=True):
    """A file whose import waits for leave to overwrite. A member has one at most on a server."""

    guild_id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs=GIVEN)
    user_id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs=GIVEN)
    interaction_id: Snowflake
    filename: str
    game: str
    content: bytes


class Membership(Row, table=True):
    """The bot has been seen in a server. One that only has its commands cannot remove it."""

    guild_id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs=GIVEN)


class Departure(Row, table=True):
    """When a server was found to have removed the bot, in seconds since 1970."""

    guild_id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs=GIVEN)
    since: int = Field(sa_type=BigInteger)


class Deadline(Row, table=True):
    """When a Time Combat's clock next rings, in seconds since 1970."""

    fight_id: str = Field(primary_key=True)
    guild_id: int = Field(sa_type=BigInteger, index=True)
    channel_id: Snowflake
    gm_id: Snowflake
    due: int = Field(sa_type=BigInteger)
    # While `due` is only the reminder: the end of the Sweep's time.
    ends: int | None = Field(default=None, sa_type=BigInteger)
    # The prompt that was open when the reminder went out.
    reminded_of: str | None = None


class Macro(Record, table=True):
    __table_args__ = (UniqueConstraint("holder", "name"),)

    # The id of the user, character or guild that it belongs to.
    holder: str
    name: str
    text: str
    character_id: str | None = Field(default=None, foreign_key="character.id", index=True)


class LoggedRoll(Row, table=True):
    """One /roll, kept for /history and for the buttons under it. Its id is the interaction's."""

    __table_args__ = (Index(None, "channel_id", "id"), Index(None, "guild_id", "id"))

    id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs=GIVEN)
    guild_id: Snowflake
    channel_id: Snowflake
    user_id: int = Field(sa_type=BigInteger, index=True)
    visibility: str
    document: str
    # Of a public thread: the channel whose game session it counts in.
    parent_id: int | None = Field(default=None, sa_type=BigInteger)


class JournalEntry(Row, table=True):
    """One command's change, in the journal."""

    __tablename__ = "entry"
    __table_args__ = (Index(None, "channel_id", "id"), Index(None, "guild_id", "interaction_id"))

    id: int | None = Field(default=None, sa_type=SERIAL, primary_key=True)
    interaction_id: int = Field(sa_type=BigInteger, unique=True)
    guild_id: Snowflake
    channel_id: Snowflake
    user_id: int = Field(sa_type=BigInteger, index=True)
    summary: str
    public: bool = False
    needs_gm: bool = False
    # Not the table's business, so the GM cannot undo it: a macro, or a server setting.
    personal: bool = False
    undoable: bool = False
    undone: bool = False
    # It changed something, but its images are gone. An undo stops here.
    sealed: bool = False
    # For an undo or a redo: the interaction of the change that it took back, or gave back.
    undoes: int | None = Field(default=None, sa_type=BigInteger)
    redoes: int | None = Field(default=None, sa_type=BigInteger)
    # The control that made it, if that is to work only once.
    control: str | None = Field(default=None, index=True)
    # Of a public thread: the channel whose game session it counts in.
    parent_id: int | None = Field(default=None, sa_type=BigInteger)


class BeforeImage(Row, table=True):
    """A record as it was before an entry: JSON, or null if the entry made it."""

    __tablename__ = "image"
    __table_args__ = (Index(None, "record_id", "entry_id"),)

    entry_id: int = Field(
        sa_type=BigInteger, foreign_key="entry.id", ondelete="CASCADE", primary_key=True
    )
    kind: str = Field(primary_key=True)
    record_id: str = Field(primary_key=True)
    before: str | None
    # In place of a long document: what turns the one that the entry left into the one before.
    patch: bytes | None = None


class EventRow(Row, table=True):
    """One of the events of an entry."""

    __tablename__ = "event"

    entry_id: int = Field(
        sa_type=BigInteger, foreign_key="entry.id", ondelete="CASCADE", primary_key=True
    )
    position: int = Field(primary_key=True)
    # Of a /combat or a Time Combat.
    fight_id: str | None = Field(default=None, index=True)
    audience: str
    has_dice: bool = False
    document: str


class Revision(Row, table=True):
    """A new random number with each change to a server, so that an outdated cache is noticed.

    A count would come round again after a restore. A server that has no row has nothing to cache.
    """

    guild_id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs=GIVEN)
    number: Snowflake


class KeyValue(Row, table=True):
    """The bot's own bookkeeping, which no undo touches."""

    __tablename__ = "memo"

    key: str = Field(primary_key=True)
    value: str


# By the name of their table, which is an image's `kind`.
RECORDS: dict[str, type[Record]] = {
    str(each.__tablename__): each
    for base in (Record, DocumentRecord, Authored)
    for each in base.__subclasses__()
    if each not in (DocumentRecord, Authored)
}

# The first query would do this, but a cached row may be read before there has been one.
configure_mappers()
