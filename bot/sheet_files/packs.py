"""A pack: a server's homebrew and random tables as JSON."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ValidationError

from bot.encoding import UNSTORABLE
from bot.sheet_files.json_text import encoded, parse_json
from bot.sheet_files.limits import MOST_BYTES, MOST_PACKED
from bot.sheet_files.roster import game_named
from rules.core.documents import NEWER
from rules.core.errors import RuleError
from rules.core.names import fold, tidy_name
from rules.engine.homebrew.kinds import Recipe
from rules.engine.random_tables import RandomTable, read_entries
from rules.engine.sheet.limits import at_most
from rules.engine.sheet.spelling import quoted
from rules.engine.validation import refusal_of
from rules.homebrew import OwnEntry, kind_in

FORMAT, VERSION = "sweepdice-pack", 1


class OwnTable(NamedTuple):
    name: str
    table: RandomTable
    hidden: bool = False


@dataclass
class Pack:
    entries: list[OwnEntry] = field(default_factory=list)
    tables: list[OwnTable] = field(default_factory=list)
    # What a spreadsheet has that was not taken.
    remarks: list[str] = field(default_factory=list)


class PackedEntry(BaseModel):
    game: str
    kind: str
    name: str
    based_on: str = ""
    hidden: bool = False
    fields: Annotated[dict[str, str | int], at_most(50)] = {}


class _PackedTable(BaseModel):
    name: str
    hidden: bool = False
    entries: list[str]


class _File(BaseModel):
    format: str
    version: int
    entries: list[PackedEntry] = []
    tables: list[_PackedTable] = []


def packed(entry: OwnEntry) -> dict[str, Any]:
    game, kind, name, recipe, hidden, _ = entry
    about = {"game": game, "kind": kind, "name": name, "hidden": hidden}
    return about | {"based_on": recipe.based_on, "fields": recipe.fields}


def write_pack(pack: Pack) -> bytes:
    tables = [
        {"name": name, "hidden": hidden, "entries": table.written.splitlines()}
        for name, table, hidden in pack.tables
    ]
    file = {"format": FORMAT, "version": VERSION, "entries": list(map(packed, pack.entries))}
    content = encoded(file | {"tables": tables}, json.JSONEncoder(ensure_ascii=False, indent=2))
    if len(content) > MOST_BYTES:
        raise RuleError("That is more than one file could bring back. Export one kind at a time.")
    return content


def check_counts(data: dict[str, Any], *keys: str) -> None:
    """Before validation, which takes time and memory for every fault that it finds."""
    for listed in (data[key] for key in keys if isinstance(data.get(key), list)):
        if len(listed) > MOST_PACKED:
            raise RuleError(f"A file can hold at most {MOST_PACKED} entries.")
        for each in (data, *(each for each in listed if isinstance(each, dict))):
            if len(each) > 20 or any(isinstance(e, list) and e[1001:] for e in each.values()):
                raise RuleError("That JSON holds far more than a pack does.")


def entries_from(listed: Iterable[PackedEntry]) -> list[OwnEntry]:
    entries = []
    for number, each in enumerate(listed, 1):
        place = f"Entry {number}, {quoted(each.name)}"
        try:
            kind = kind_in(game := game_named(each.game), each.kind)
            fields = {key: UNSTORABLE.sub(" ", str(text)) for key, text in each.fields.items()}
            recipe = Recipe(based_on=tidy_name(each.based_on) if each.based_on else "")
            recipe.fields = kind.by_heading(fields)
            entries.append(
                OwnEntry(game, kind.id, tidy_name(each.name), recipe, each.hidden, place)
            )
        except RuleError as error:
            raise RuleError(f"{place}: {error}") from None
    return entries


def read_pack(text: str) -> Pack:
    data = parse_json(text)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise RuleError("That JSON is no pack. A character's export goes to /character import.")
    if type(data.get("version")) is int and data["version"] > VERSION:
        raise RuleError(f"That pack {NEWER}")
    check_counts(data, "entries", "tables")
    try:
        file = _File.model_validate(data, strict=True, extra="forbid")
    except ValidationError as error:
        raise refusal_of(error) from None
    if file.version < 1:
        raise RuleError(f"version must be {VERSION}.")
    tables: dict[str, OwnTable] = {}
    for number, each in enumerate(file.tables, 1):
        try:
            if fold(name := tidy_name(each.name)) in tables:
                raise RuleError("Two tables have that name. Keep one.")
            tables[fold(name)] = OwnTable(name, read_entries(each.entries, "Row"), each.hidden)
        except RuleError as error:
            raise RuleError(f"Table {number}, {quoted(each.name)}: {error}") from None
    return Pack(entries_from(file.entries), list(tables.values()))
