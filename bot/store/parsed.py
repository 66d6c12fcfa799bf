"""Documents as the last command left them, so that the next need not read their JSON."""

from typing import Any

from cachetools import LRUCache

from bot.store.models import DocumentRecord

# Of their JSON. As objects they take ten to twenty times as much.
MOST_CHARACTERS = 300_000
# Even a short one holds on to its server's catalogue.
MOST_KEPT = 50


class ParsedDocuments:
    """Each belongs to one command at a time, and a command that is refused gives none back."""

    def __init__(self) -> None:
        self._kept: LRUCache[str, tuple[str, Any]] = LRUCache(MOST_CHARACTERS, _size_of)

    def keep(self, row: DocumentRecord, document: object) -> None:
        if len(row.document) <= MOST_CHARACTERS:
            self._kept[row.id] = row.document, document

    def take(self, row: DocumentRecord) -> Any:
        """None if the row now holds anything else, as after an undo or a failed write."""
        text, document = self._kept.pop(row.id, (None, None))
        return document if text == row.document else None

    def clear(self) -> None:
        self._kept.clear()


def _size_of(kept: tuple[str, Any]) -> int:
    return max(len(kept[0]), MOST_CHARACTERS // MOST_KEPT)
