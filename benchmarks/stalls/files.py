"""Files to import: honest rosters of two sizes, and the worst that fit the limit on bytes."""

import io
import json
import zipfile
from functools import partial

from benchmarks.stalls.texts import SKILLS, WORDS, repeated
from bot.sheet_files import limits, writing
from bot.sheet_files.roster import Member
from rules.registry import GAMES
from tests.bot.sheet_files.files import exported, workbook
from tests.fuzzing.targets import cast_of, workbook_parts, zipped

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


def json_of(unit, where, room):
    document = exported("now")
    (document if where == "characters" else document["characters"][0]["sheet"])[where] = "HERE"
    before, _, after = json.dumps(document).partition('"HERE"')
    return repeated(f",{unit}", room - len(after), f"{before}[{unit}") + f"]{after}"


def text_of(start, unit, room):
    return start + unit * ((room - len(start)) // len(unit.encode()))


def rows_of(header, cell, room):
    count = min(limits.MOST_CHARACTERS, room // (len(cell) + 10))
    return "\n".join([header, *(f"Hero {number},{cell}" for number in range(count))])


def workbook_of(unit, before, room):
    """With all the room, it unzips to nearly the most that is allowed."""
    parts, name = workbook_parts(), "xl/worksheets/sheet1.xml"
    filling = repeated(unit, (limits.MOST_UNZIPPED - 20_000) * room // ROOM)
    return zipped(parts | {name: parts[name].replace(before, filling + before)})


def many_parts(room):
    file = io.BytesIO(zipped(workbook_parts()))
    with zipfile.ZipFile(file, "a") as book:
        for number in range(room // 100):
            book.writestr(str(number), "")
    return file.getvalue()


ROSTERS = {
    f"{count} {game} characters.{extension}": partial(roster, game, count, extension)
    for game in GAMES
    for extension in ("json", "csv", "xlsx")
    for count in (USUAL, 10 * USUAL)
}
WIDE = WORDS[: limits.MOST_COLUMNS - 1]
# Each takes the number of bytes that it may fill.
WORST = {
    "empty characters.json": partial(json_of, "{}", "characters"),
    "empty gear.json": partial(json_of, "{}", "gear"),
    "named gear.json": partial(json_of, '{"name":"a"}', "gear"),
    "nested lists.json": partial(json_of, "[[[[]]]]", "gear"),
    "numbers.json": partial(json_of, "1.5", "gear"),
    "open brackets.json": partial(text_of, "", "["),
    "one long number.json": partial(text_of, '{"version": ', "9"),
    "commas.csv": partial(text_of, "Name", ","),
    "blank lines.csv": partial(text_of, "Name", "\n"),
    "quotes.csv": partial(text_of, "Name\n", '"'),
    "short rows.csv": partial(text_of, "Name,STR\n", "a,1\n"),
    "U+FDFA.csv": partial(text_of, "Name,", "ﷺ" * 3000 + ","),
    "every column.csv": partial(rows_of, ",".join(["Name", *WIDE]), ",".join("1" * len(WIDE))),
    "most skills.csv": partial(rows_of, "Name,Skills", f'"{SKILLS}"'),
    "open brackets.csv": partial(rows_of, "Name,Gear", repeated("a (", limits.LONGEST_CELL)),
    "empty rows.xlsx": partial(workbook_of, "<row/>", "</sheetData>"),
    "one long row.xlsx": partial(workbook_of, "<c/>", "</row></sheetData>"),
    "unknown elements.xlsx": partial(workbook_of, "<a/>", "<sheetData>"),
    "many parts.xlsx": many_parts,
}
