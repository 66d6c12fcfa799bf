"""The JSON export, which holds everything on a sheet, and the way back from it."""

import json
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, ValidationError

from bot.encoding import UNSTORABLE
from bot.sheet_files.json_text import TOO_FULL, encoded, parse_json
from bot.sheet_files.limits import MOST_BYTES, check_count
from bot.sheet_files.packs import FORMAT as PACK
from bot.sheet_files.packs import PackedEntry, check_counts, entries_from, packed
from bot.sheet_files.roster import Existing, Member, Roster, check_same_game, game_named
from rules.core.documents import NEWER
from rules.core.errors import RuleError
from rules.core.names import fold, tidy_name
from rules.dice.notation.limits import CHARACTERS, MACROS_PER_HOLDER
from rules.dice.notation.macros import macro_name
from rules.engine.catalogue import Catalogue
from rules.engine.sheet.limits import at_most
from rules.engine.sheet.spelling import quoted
from rules.engine.validation import refusal_of
from rules.homebrew import OwnEntry, check_entries
from rules.registry import sheet_from_file

# Version 1 had no macros, and 2 has no homebrew. A file that needs none is still written as 2.
FORMAT, VERSION = "sweepdice", 3


class _Entry(BaseModel):
    name: str
    game: str
    hidden: bool = False
    sheet: dict[str, Any]
    macros: Annotated[dict[str, str], at_most(MACROS_PER_HOLDER)] = {}


class _File(BaseModel):
    format: str
    version: int
    characters: list[_Entry]
    homebrew: list[PackedEntry] = []


def write_json(members: Iterable[Member], homebrew: Sequence[OwnEntry] = ()) -> bytes | None:
    """Indented if there is room. None if several characters are too many for one file."""
    entries, size = list[dict[str, object]](), 0
    for name, sheet, hidden, _, macros in members:
        data = sheet.model_dump(mode="json")
        entry = _Entry(name=name, game=sheet.game, hidden=hidden, sheet=data, macros=dict(macros))
        size += len(entry.model_dump_json())
        if size > MOST_BYTES and entries:
            return None
        entries.append(dict(entry))
    file: dict[str, object] = {"format": FORMAT, "version": 2, "characters": entries}
    file |= {"version": VERSION, "homebrew": list(map(packed, homebrew))} if homebrew else {}
    content = encoded(file, json.JSONEncoder(ensure_ascii=False, indent=2))
    if len(content) > MOST_BYTES:
        return encoded(file, json.JSONEncoder(ensure_ascii=False, separators=(",", ":")))
    return content


def read_json(text: str, game: str | None, existing: Existing, catalogue: Catalogue) -> Roster:
    data, roster = parse_json(text), Roster()
    if isinstance(data, dict) and data.get("format") == PACK:
        raise RuleError("That is a pack. Send it to /homebrew import.")
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise RuleError("That JSON is not from /character export. For a roster, use CSV or xlsx.")
    # Before anything else, since a newer format may differ in any way.
    if type(data.get("version")) is int and data["version"] > VERSION:
        raise RuleError(f"That file {NEWER}")
    _check_counts(data)
    check_counts(data, "homebrew")
    try:
        file = _File.model_validate(data, strict=True, extra="forbid")
    except ValidationError as error:
        raise refusal_of(error) from None
    if file.version < 1:
        raise RuleError(f"version must be from 1 to {VERSION}.")
    if file.homebrew:
        roster.homebrew = entries_from(file.homebrew)
        catalogue = check_entries(roster.homebrew, catalogue)
    for number, entry in enumerate(file.characters, 1):
        try:
            name, document = tidy_name(entry.name), encoded(entry.sheet, json.JSONEncoder())
            sheet = sheet_from_file(game_named(entry.game), document.decode(), catalogue)
            macros = _macros(entry.macros)
            old = existing.get(fold(name))
            check_same_game(name, sheet.game, game, old)
        except RuleError as error:
            raise RuleError(f"Character {number}, {quoted(entry.name)}: {error}") from None
        if old:
            sheet.keep_secrets_of(old)
        roster.add(Member(name, sheet, entry.hidden, f"Character {number}", macros))
    return roster


def _check_counts(data: dict[str, Any]) -> None:
    """Before validation, which takes time and memory for every fault that it finds."""
    entries = data["characters"] if isinstance(data.get("characters"), list) else []
    check_count(len(entries))
    for each in (data, *entries):
        if isinstance(each, dict) and len(each) > len(_Entry.model_fields) + 10:
            raise RuleError(TOO_FULL)


def _macros(saved: dict[str, str]) -> dict[str, str]:
    """They are not parsed, since they can use macros that the file does not have."""
    for name, text in saved.items():
        if not 0 < len(text) <= CHARACTERS:
            raise RuleError(f"The macro {quoted(name)} is not a roll that can be saved.")
    macros = {macro_name(name): UNSTORABLE.sub(" ", text) for name, text in saved.items()}
    if len(macros) < len(saved):
        raise RuleError("Two macros have the same name. Keep one.")
    return macros
