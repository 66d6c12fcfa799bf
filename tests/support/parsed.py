"""A fight that is handed on must be what its JSON would give, and share nothing that can change."""

import re
from collections import Counter
from dataclasses import fields, is_dataclass
from functools import cache

from pydantic import BaseModel

from bot.store.parsed import ParsedDocuments
from bot.store.transaction import _from_json
from rules.engine.events import Fact
from rules.registry import GAMES


def changeable_parts(value):
    """The ids of the lists, dicts and objects in it, once for each way of reaching them."""
    if isinstance(value, BaseModel):
        parts = [getattr(value, k) for k, e in type(value).model_fields.items() if not e.exclude]
    elif is_dataclass(value) and not isinstance(value, Fact | type):
        parts = [getattr(value, each.name) for each in fields(value)]
    elif isinstance(value, dict | list | tuple | set):
        parts = value.values() if isinstance(value, dict) else value
    else:
        return
    yield from [] if isinstance(value, tuple) else [id(value)]
    for each in parts:
        yield from changeable_parts(each)


@cache
def parts_of_the_books():
    return set(changeable_parts(tuple(each for game in GAMES.values() for each in game.book)))


def check_is_as_stored(fight, text):
    def written(document):
        # Only an `Npc` that has been read has a type argument.
        return re.sub(r"(?<=Npc)\[\w+\]", "", repr(document)).split(" ")

    pairs = zip(written(fight), written(_from_json(type(fight), text)), strict=False)
    assert not (unlike := [each for each in pairs if each[0] != each[1]]), unlike[:3]
    parts = Counter(changeable_parts(fight))
    assert max(parts.values()) == 1, "two parts of the fight are one object"
    assert parts_of_the_books().isdisjoint(parts), "the fight holds a part of a catalogue"


class CheckedDocuments(ParsedDocuments):
    def keep(self, row, document):
        check_is_as_stored(document, row.document)
        super().keep(row, document)
