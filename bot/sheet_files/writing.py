"""The files that members take away: exports and templates."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from bot.sheet_files.columns import GAME, HIDDEN, NAME, SKILLS, blank_fields, skill_heading
from bot.sheet_files.grids import guard
from bot.sheet_files.json_files import write_json
from bot.sheet_files.limits import MOST_BYTES, MOST_COLUMNS, MOST_MACROS
from bot.sheet_files.roster import Member
from rules.core.errors import RuleError
from rules.core.names import fold
from rules.homebrew import OwnEntry
from rules.registry import GAMES

TOO_MUCH = "That is more than one file could bring back. Export them one at a time."


def export(members: Sequence[Member], extension: str, homebrew: Sequence[OwnEntry] = ()) -> bytes:
    """A CSV file holds the characters of one game."""
    content = write_csv(members) if extension == "csv" else write_json(members, homebrew)
    macros = sum(len(member.macros) for member in members) if extension == "json" else 0
    if content is None or (members[1:] and (len(content) > MOST_BYTES or macros > MOST_MACROS)):
        raise RuleError(TOO_MUCH)
    return content


def file_name(title: str, extension: str) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", fold(title)))
    return f"{stem or 'character'}.{extension}"


def write_csv(members: Sequence[Member]) -> bytes:
    game = members[0].sheet.game
    fields, rows = blank_fields(game), []
    # Skills that differ only in case share a column, since they would be read as one.
    skills: dict[str, str] = {}
    for name, sheet, hidden, *_ in members:
        row = {NAME: name, GAME: game, HIDDEN: "yes" if hidden else "no"}
        for field, text in sheet.cells().items():
            is_skill = field not in fields
            heading = (
                skills.setdefault(fold(field), skill_heading(field, game)) if is_skill else field
            )
            row[heading] = text
        rows.append(row)
    hidden_column = [HIDDEN] if any(member.hidden for member in members) else []
    header = [NAME, GAME, *hidden_column, *fields, *skills.values()]
    if len(header) > MOST_COLUMNS:
        raise RuleError(TOO_MUCH)
    return _csv([header, *([row.get(heading, "") for heading in header] for row in rows)])


def template(game: str) -> bytes:
    """The header, and one row to type over."""
    sheet = GAMES[game].sheet.made_from(GAMES[game].sheet.example)
    cells, fields = sheet.cells(), blank_fields(game)
    wanted = [name for name in fields if name not in sheet.following_fields]
    skills = ", ".join(f"{name} {text}" for name, text in cells.items() if name not in fields)
    row = {NAME: "Example", GAME: game, **{name: cells[name] for name in wanted}, SKILLS: skills}
    return _csv([row.keys(), row.values()])


def _csv(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(guard, row) for row in rows)
    # Without the mark, Excel takes UTF-8 for the local code page.
    return text.getvalue().encode("utf-8-sig")
