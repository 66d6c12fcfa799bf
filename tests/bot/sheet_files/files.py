"""Files for the tests of imports."""

import io
import json
from pathlib import Path

import openpyxl

from bot.sheet_files.reading import read_roster

EXPORTS = Path(__file__).parents[2] / "fixtures" / "exports"


def read(content, **options):
    return read_roster(content.encode() if isinstance(content, str) else content, **options)


def only(content, **options):
    (member,) = read(content, **options).members
    return member.sheet


def exported(game):
    return json.loads((EXPORTS / f"{game}-1.json").read_bytes())


def workbook(*tabs, change=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(tabs):
        tab = book.create_sheet(f"Tab {number + 1}") if number else book.active
        for row in rows:
            tab.append(row)
    change(book)
    book.save(file)
    return file.getvalue()
