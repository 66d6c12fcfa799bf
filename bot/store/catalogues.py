"""A server's catalogues: the books with its homebrew on top, less what a member may not know."""

import asyncio
import json
import logging
import re
from collections.abc import Collection, Iterable

from cachetools import LRUCache

from bot.store.db.statements import Columns
from bot.store.models import Character, HomebrewRow, Tenure
from bot.store.state import Indexed, State
from rules.core.errors import RuleError
from rules.engine.catalogue import Catalogue, Item
from rules.homebrew import build
from rules.registry import BOOKS

log = logging.getLogger(__name__)


def authors_open_to(state: State, user_id: int) -> set[int]:
    """The member, and the GMs who have handed them a seat."""
    tenures = state.of(Tenure).having("user_id", user_id)
    return {user_id, *(each["gm_id"] for each in tenures)}


def named_in(documents: Iterable[str], rows: Iterable[Columns]) -> list[Columns]:
    """The entries that the documents name, and those that these name in turn."""
    texts, waiting, found = list(documents), list(rows), []
    spelt = {row["id"]: json.dumps(row["name"], ensure_ascii=False)[1:-1] for row in waiting}
    while texts:
        text = texts.pop()
        named = [row for row in waiting if _holds(text, spelt[row["id"]])]
        waiting = [row for row in waiting if row not in named]
        found += named
        texts += [row["document"] for row in named]
    return found


def _holds(document: str, name: str) -> bool:
    """As a whole string, or as an item of a list that is one."""
    return name in document and bool(re.search(rf'("|[;,] ){re.escape(name)}[";, ]', document))


class Catalogues:
    def __init__(self, rows: Collection[Columns] = ()) -> None:
        self._items: dict[str, Item] = {}
        for row in rows:
            try:
                self._items[row["id"]] = build(
                    row["game"], row["kind"], row["name"], row["document"]
                )
            except RuleError as error:
                log.warning("Homebrew entry %s is passed over: %s", row["id"], error)
        hidden = [row for row in rows if row["hidden"]]
        # A career that all can read gives its exploits away.
        named = named_in((row["document"] for row in rows if not row["hidden"]), hidden)
        self._hidden = [row for row in hidden if row not in named]
        self.whole = BOOKS.with_layer(self._items.values()) if rows else BOOKS
        self._without: LRUCache[frozenset[str], Catalogue] = LRUCache(maxsize=8)

    def of_member(self, state: State, user_id: int) -> Catalogue:
        """A hidden entry is known to whoever has it on a sheet."""
        if not self._hidden:
            return self.whole
        authors = authors_open_to(state, user_id)
        closed = [row for row in self._hidden if row["author_id"] not in authors]
        sheets = (each["document"] for each in state.of(Character).having("owner_id", user_id))
        known = {row["id"] for row in named_in(sheets, closed)}
        if not (unknown := frozenset(row["id"] for row in closed) - known):
            return self.whole
        if unknown not in self._without:
            items = (item for key, item in self._items.items() if key not in unknown)
            self._without[unknown] = BOOKS.with_layer(items)
        return self._without[unknown]


_NO_HOMEBREW = Catalogues()
# A state has the same `Indexed` as the one before it, unless an entry has changed.
_KEPT: LRUCache[Indexed, Catalogues] = LRUCache(maxsize=50)


async def catalogues_of(state: State) -> Catalogues:
    if not (indexed := state.of(HomebrewRow)).rows:
        return _NO_HOMEBREW
    if not (found := _KEPT.get(indexed)):
        found = _KEPT[indexed] = await asyncio.to_thread(Catalogues, indexed.rows.values())
    return found
