"""The JSON export, which holds everything on a sheet, and the way back from it."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.rosters.limits import DEEPEST, check_count
from bot.rosters.roster import Existing, Member, Roster, check_same_game, game_named, quoted
from rules.errors import RuleError
from rules.games import GAMES
from rules.names import fold, one_line, tidy_name
from rules.sheet import Sheet

FORMAT, VERSION = "sweepdice", 1
TOO_DEEP = f"JSON can be nested at most {DEEPEST} deep."
NEWER = "was made by a newer Sweepdice than this one. Ask whoever hosts me to update."


class _Entry(BaseModel):
    name: str
    game: str
    hidden: bool = False
    sheet: dict[str, Any]


class _File(BaseModel):
    format: str
    version: int
    characters: list[_Entry]


def write_json(members: Iterable[Member]) -> bytes:
    entries = [
        _Entry(name=name, game=sheet.game, hidden=hidden, sheet=sheet.model_dump(mode="json"))
        for name, sheet, hidden, _ in members
    ]
    file = _File(format=FORMAT, version=VERSION, characters=entries)
    return f"{file.model_dump_json(indent=2)}\n".encode()


def read_json(text: str, game: str | None, existing: Existing) -> Roster:
    data, roster = _parse(text), Roster()
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise RuleError("That JSON is not from /character export. For a roster, use CSV or xlsx.")
    # Before anything else, since a newer format may differ in any way.
    if type(data.get("version")) is int and data["version"] > VERSION:
        raise RuleError(f"That file {NEWER}")
    try:
        file = _File.model_validate(data, strict=True, extra="forbid")
    except ValidationError as error:
        raise RuleError(_fault(error)) from None
    if file.version != VERSION:
        raise RuleError(f"version must be {VERSION}.")
    check_count(len(file.characters))
    for number, entry in enumerate(file.characters, 1):
        try:
            name, sheet = tidy_name(entry.name), _sheet(game_named(entry.game), entry.sheet)
            old = existing.get(fold(name))
            check_same_game(name, sheet.game, game, old)
        except RuleError as error:
            raise RuleError(f"Character {number}, {quoted(entry.name)}: {error}") from None
        if old:
            sheet.keep_secrets_of(old)
        roster.add(Member(name, sheet, entry.hidden, f"Character {number}"))
    return roster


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
    try:
        sheet = kind.model_validate_json(json.dumps(data), strict=True, extra="forbid")
    except ValidationError as error:
        raise RuleError(_fault(error)) from None
    GAMES[game].audit(sheet)
    return sheet


def _fault(error: ValidationError) -> str:
    fault = error.errors()[0]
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
    try:
        data = json.loads(
            text,
            object_pairs_hook=_object,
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


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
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
