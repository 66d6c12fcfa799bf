"""The JSON export, which holds everything on a sheet, and the way back from it."""

import io
import json
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.encoding import UNSTORABLE
from bot.sheet_files.limits import DEEPEST, MOST_BYTES, MOST_CHARACTERS, MOST_OBJECTS, check_count
from bot.sheet_files.roster import Existing, Member, Roster, check_same_game, game_named
from rules.core.errors import RuleError
from rules.core.names import fold, one_line, tidy_name
from rules.dice.notation.limits import CHARACTERS, MACROS_PER_HOLDER
from rules.dice.notation.macros import macro_name
from rules.engine import validation
from rules.engine.sheet import Sheet
from rules.engine.sheet.limits import FROM_FILE
from rules.engine.sheet.spelling import quoted
from rules.registry import GAMES

# Version 1 had no macros.
FORMAT, VERSION = "sweepdice", 2
TOO_FULL = f"That JSON holds far more than an export of {MOST_CHARACTERS} characters does."
TOO_DEEP = f"JSON can be nested at most {DEEPEST} deep."
NEWER = "was made by a newer Sweepdice than this one. Ask whoever hosts me to update."


class _Entry(BaseModel):
    name: str
    game: str
    hidden: bool = False
    sheet: dict[str, Any]
    macros: dict[str, str] = {}


class _File(BaseModel):
    format: str
    version: int
    characters: list[_Entry]


def write_json(members: Iterable[Member]) -> bytes | None:
    """Indented if there is room. None if several characters are too many for one file."""
    entries, size = list[dict[str, object]](), 0
    for name, sheet, hidden, _, macros in members:
        data = sheet.model_dump(mode="json")
        entry = _Entry(name=name, game=sheet.game, hidden=hidden, sheet=data, macros=dict(macros))
        size += len(entry.model_dump_json())
        if size > MOST_BYTES and entries:
            return None
        entries.append(dict(entry))
    file = {"format": FORMAT, "version": VERSION, "characters": entries}
    content = _encoded(file, json.JSONEncoder(ensure_ascii=False, indent=2))
    if len(content) > MOST_BYTES:
        return _encoded(file, json.JSONEncoder(ensure_ascii=False, separators=(",", ":")))
    return content


def _encoded(file: object, encoder: json.JSONEncoder) -> bytes:
    # Piece by piece, since one long call would keep Python's lock from the event loop.
    text = io.StringIO()
    text.writelines(piece for piece in encoder.iterencode(file))
    return f"{text.getvalue()}\n".encode()


def read_json(text: str, game: str | None, existing: Existing) -> Roster:
    data, roster = _parse(text), Roster()
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise RuleError("That JSON is not from /character export. For a roster, use CSV or xlsx.")
    # Before anything else, since a newer format may differ in any way.
    if type(data.get("version")) is int and data["version"] > VERSION:
        raise RuleError(f"That file {NEWER}")
    _check_counts(data)
    try:
        file = _File.model_validate(data, strict=True, extra="forbid")
    except ValidationError as error:
        raise RuleError(_fault(error)) from None
    if file.version < 1:
        raise RuleError(f"version must be 1 or {VERSION}.")
    for number, entry in enumerate(file.characters, 1):
        try:
            name, sheet = tidy_name(entry.name), _sheet(game_named(entry.game), entry.sheet)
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
        if isinstance(each, dict) and isinstance(macros := each.get("macros"), dict):
            validation.few("macros", macros, MACROS_PER_HOLDER)


def _macros(saved: dict[str, str]) -> dict[str, str]:
    """They are not parsed, since they can use macros that the file does not have."""
    for name, text in saved.items():
        if not 0 < len(text) <= CHARACTERS:
            raise RuleError(f"The macro {quoted(name)} is not a roll that can be saved.")
    macros = {macro_name(name): UNSTORABLE.sub(" ", text) for name, text in saved.items()}
    if len(macros) < len(saved):
        raise RuleError("Two macros have the same name. Keep one.")
    return macros


def _sheet(game: str, data: dict[str, Any]) -> Sheet:
    kind: type[Sheet] = GAMES[game].sheet
    blank = kind().model_dump()
    if type(data.get("version")) is int and data["version"] > blank["version"]:
        raise RuleError(f"The sheet {NEWER}")
    # The model also has fields that are not stored, and that no file may set.
    if unknown := [key for key in data if key not in blank]:
        raise RuleError(f"A {kind.title} sheet has no {quoted(unknown[0])}.")
    for key, usual in blank.items():
        # A tool that sorts keys must not reorder the attributes.
        if isinstance(usual, dict) and isinstance(given := data.get(key), dict):
            data[key] = {name: given[name] for name in (*usual, *given) if name in given}
    document = _encoded(data, json.JSONEncoder()).decode()
    validation.small(document)
    try:
        sheet = kind.model_validate_json(document, strict=True, extra="forbid", context=FROM_FILE)
    except ValidationError as error:
        raise RuleError(_fault(error)) from None
    GAMES[game].audit(sheet)
    return sheet


def _fault(error: ValidationError) -> str:
    fault = error.errors(include_url=False, include_context=False, include_input=False)[0]
    where = one_line(".".join(map(str, fault["loc"]))[:100], "A key", 100) or "The sheet"
    reasons = {
        "missing": "is missing",
        "extra_forbidden": "is not part of an export",
        "unexpected_keyword_argument": "is not part of an export",
        "json_invalid": "holds text or a number that cannot be read",
        "model_type": "should be an object",
    }
    return f"{where} {reasons.get(fault['type']) or fault['msg'].removeprefix('Input ')}."


def _parse(text: str) -> object:
    if text.count("[") > 2 * MOST_OBJECTS:
        raise RuleError(TOO_FULL)
    try:
        data = json.loads(
            text,
            object_pairs_hook=partial(_object, count()),
            parse_int=_number,
            parse_float=_number,
            parse_constant=_number,
        )
    except json.JSONDecodeError as error:
        place = f"Line {error.lineno}, column {error.colno}"
        raise RuleError(f"{place} is not valid JSON: {error.msg.removesuffix(' at')}.") from None
    except RecursionError:
        raise RuleError(TOO_DEEP) from None
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(DEEPEST):
        objects = (each.values() if isinstance(each, dict) else each for each in level)
        level = [inner for each in objects for inner in each if isinstance(inner, dict | list)]
    if level:
        raise RuleError(TOO_DEEP)
    return data


def _object(numbers: Iterator[int], pairs: list[tuple[str, object]]) -> dict[str, object]:
    if next(numbers) > MOST_OBJECTS:
        raise RuleError(TOO_FULL)
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise RuleError(f"The key {quoted(key)} is given twice in one place. Keep one.")
        found[key] = value
    return found


def _number(text: str) -> float:
    """Other tools write 4 as 4.0."""
    number = float(text)
    if not abs(number) < 2**53:
        raise RuleError(f"{quoted(text)} is not a number that a sheet can hold.")
    return int(number) if number.is_integer() else number
