"""One command's transaction: who is asking, where, and what they have opened."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter

from bot.store.models import DocumentRecord, Row
from bot.store.parsed import ParsedDocuments
from bot.store.rows import Rows
from rules.core.documents import Document
from rules.core.errors import RuleError

T = TypeVar("T")


class Origin(NamedTuple):
    # 0 in a DM, or on a server that has not added the bot.
    guild_id: int
    channel_id: int
    # The channel whose GM counts here: a thread's parent, and otherwise the channel itself.
    table_id: int
    user_id: int
    interaction_id: int
    # Of a public thread: the channel whose game session it counts in.
    parent_id: int | None = None
    # What was pressed or sent, if that is to work only once.
    control: str | None = None

    @property
    def place(self) -> int:
        """Whose queue it joins. Outside a server, nobody shares a member's records."""
        return self.guild_id or self.user_id


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@dataclass
class Caller:
    """A member at a table, and who its GM is."""

    origin: Origin
    gm_id: int | None

    @property
    def is_gm(self) -> bool:
        return self.origin.user_id == self.gm_id


@dataclass
class Transaction(Caller):
    rows: Rows
    # A look has none, as it would give none back.
    parsed: ParsedDocuments | None = None

    def __post_init__(self) -> None:
        self._open: dict[str, tuple[DocumentRecord, Any]] = {}
        self._handed_on: set[str] = set()

    @property
    def stamp(self) -> str:
        """Unique to this command."""
        return f"{self.origin.interaction_id:x}"

    def need_gm(self, to: str) -> None:
        if not self.is_gm:
            hint = "" if self.gm_id else " This table has none: take the seat with /gm claim."
            raise RuleError(f"Only the GM can {to}.{hint}")

    def open(self, row: DocumentRecord, kind: type[T]) -> T:
        """The row's document as an object. Changes to it are saved when the command ends."""
        if row.id not in self._open:
            kept = self.parsed and self.parsed.take(row)
            self._open[row.id] = row, kept or _from_json(kind, row.document)
        document: T = self._open[row.id][1]
        return document

    def add(self, row: DocumentRecord, document: object) -> None:
        self._open[row.id] = row, document
        row.document = _as_json(document)
        self.rows.add(row)

    def remove(self, row: DocumentRecord) -> None:
        self._open.pop(row.id, None)
        self.rows.delete(row)

    def save_only(self, kind: type[Row]) -> None:
        """Other documents were only read. One of an older version would change by being saved."""
        self._open = {key: each for key, each in self._open.items() if isinstance(each[0], kind)}

    def hand_on(self, row: DocumentRecord) -> None:
        """Once it is saved, its object is the next command's. This one must not read it again."""
        self._handed_on.add(row.id)

    def save_documents(self) -> None:
        for row, document in self._open.values():
            row.document = _as_json(document)
            if self.parsed and row.id in self._handed_on:
                self.parsed.keep(row, document)


def _from_json(kind: type, text: str) -> Any:
    return _adapter(kind).validate_json(text)


def _as_json(document: object) -> str:
    kind: type = type(document)
    is_sparse = isinstance(document, Document) and document.is_sparse
    return _adapter(kind).dump_json(document, exclude_defaults=is_sparse).decode()
