"""Files to import: honest rosters of two sizes, and the worst that fit the limit on bytes."""

import io
import json
import zipfile
from functools import partial

from benchmarks.stalls.texts import SKILLS, WORDS, repeated
from bot.rosters import limits, writing
from bot.rosters.roster import Member
from rules.games import GAMES
from tests.fuzzing.targets import cast_of, workbook_parts, zipped
from tests.rosters.files import exported, workbook

USUAL = limits.MOST_CHARACTERS // 10
ROOM = limits.MOST_BYTES - 1000


def roster(game, count, extension):
    sheets = [*cast_of(game).values()]
    members = [Member(f"Hero {n}", sheets[n % len(sheets)]) for n in range(count)]
    if extension != "xlsx":
        return writing.export(members, extension)
    rows = [{"Name": each.name, "Game": game} | each.sheet.cells() for each in members]
    header = [*dict.fromkeys(key for row in rows for key in row)]
    return workbook([header, *([row.get(key) for key in header] for row in rows)])


def json_of(unit, where="characters"):
    document = exported("now")
    (document if where == "characters" else document["characters"][0]["sheet"])[where] = "HERE"
    before, _, after = json.dumps(document).partition('"HERE"')
    return repeated(f",{unit}", ROOM - len(after), f"{before}[{unit}") + f"]{after}"


def rows_of(header, cell, count=limits.MOST_CHARACTERS):
    return "\n".join([header, *(f"Hero {number},{cell}" for number in range(count))])[:ROOM]


def workbook_of(unit, before="<sheetData>"):
    """It unzips to nearly the most that is allowed."""
    parts, name = workbook_parts(), "xl/worksheets/sheet1.xml"
    filling = repeated(unit, limits.MOST_UNZIPPED - 20_000)
    return zipped(parts | {name: parts[name].replace(before, filling + before)})


def many_parts():
    file = io.BytesIO(zipped(workbook_parts()))
    with zipfile.ZipFile(file, "a") as book:
        for number in range(ROOM // 100):
            book.writestr(str(number), "")
    return file.getvalue()


WIDE = WORDS[: limits.MOST_COLUMNS - 1]
# Each is made only when it is wanted.
FILES = {
    **{
        f"{count} {game} characters.{extension}": partial(roster, game, count, extension)
        for game in GAMES
        for extension in ("json", "csv", "xlsx")
        for count in (USUAL, 10 * USUAL)
    },
    "empty characters.json": partial(json_of, "{}"),
    "empty gear.json": partial(json_of, "{}", "gear"),
    "named gear.json": partial(json_of, '{"name":"a"}', "gear"),
    "nested lists.json": partial(json_of, "[[[[]]]]", "gear"),
    "open brackets.json": partial(repeated, "[", ROOM),
    "one long number.json": partial(repeated, "9", ROOM, '{"version": '),
    "commas.csv": partial(repeated, ",", ROOM, "Name"),
    "blank lines.csv": partial(repeated, "\n", ROOM, "Name"),
    "quotes.csv": partial(repeated, '"', ROOM, "Name\n"),
    "short rows.csv": partial(repeated, "a,1\n", ROOM, "Name,STR\n"),
    "U+FDFA.csv": partial(repeated, "ﷺ" * 3000 + ",", ROOM // 3, "Name,"),
    "every column.csv": partial(rows_of, ",".join(["Name", *WIDE]), ",".join("1" * len(WIDE))),
    "most skills.csv": partial(rows_of, "Name,Skills", f'"{SKILLS}"'),
    "open brackets.csv": partial(rows_of, "Name,Gear", repeated("a (", limits.LONGEST_CELL)),
    "empty rows.xlsx": partial(workbook_of, "<row/>", "</sheetData>"),
    "one long row.xlsx": partial(workbook_of, "<c/>", "</row></sheetData>"),
    "unknown elements.xlsx": partial(workbook_of, "<a/>"),
    "many parts.xlsx": many_parts,
}
