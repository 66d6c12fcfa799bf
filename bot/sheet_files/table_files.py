"""A random table from a file: lines of text, or a spreadsheet of numbers and results."""

import re
from functools import cached_property

from bot.sheet_files.formats import is_json, is_workbook, text_of
from bot.sheet_files.grids import HEADER_WITHIN, Grid, read_delimited
from bot.sheet_files.xlsx import read_workbook
from rules.core.errors import RuleError
from rules.engine.random_tables import RandomTable, read_entries

_NUMBERS = r"[0-9]{1,4}( ?[-–—] ?[0-9]{1,4}|\+)?"
_HEADING = re.compile(r"[1-9]?d[0-9%]+|roll|die|dice|range|#|(weight|chance)", re.IGNORECASE)
_DATE = re.compile(r"[0-9]{4}/[0-9]{2}/[0-9]{2}|[0-9]{1,2}-[A-Z][a-z]{2}")
_FIRST = re.compile(f"{_NUMBERS}|{_HEADING.pattern}|{_DATE.pattern}", re.IGNORECASE)


class _Grid(Grid):
    @cached_property
    def header_at(self) -> int | None:
        """The first row that starts with numbers or with their heading."""
        rows = enumerate(self.rows[:HEADER_WITHIN])
        starts = ((at, [cell for cell in row if cell]) for at, row in rows)
        return next((at for at, cells in starts if cells[1:] and _FIRST.fullmatch(cells[0])), None)


def read_table_file(content: bytes) -> RandomTable:
    if is_workbook(content):
        grids = [each for each in read_workbook(content, _Grid) if any(map(any, each.rows))]
        if len(grids) != 1:
            raise RuleError("Send a workbook that has one tab, with the table on it.")
        grid = grids[0]
    elif is_json(text := text_of(content)) and not text.lstrip().startswith("[["):
        raise RuleError("A pack goes to /homebrew import.")
    elif not (grid := read_delimited(text, _Grid)).header:
        _check_numbers_come_first(grid)
        return read_entries(text.splitlines(), "Row")
    grid.tab = ""
    _check_numbers_come_first(grid)
    if grid.broken:
        raise RuleError(f"{grid.place(*min(grid.broken))}: that formula has no result.")
    return read_entries(_lines(grid), "Row")


def _check_numbers_come_first(grid: Grid) -> None:
    """Or they would be taken for a part of each entry."""
    rows = [row for row in grid.rows if any(row)]
    if not grid.header and all(any(map(_FIRST.fullmatch, row)) for row in rows[1:] or [[]]):
        raise RuleError("Put the numbers in the first column, and each result after them.")


def _lines(grid: Grid) -> list[str]:
    """What is above the header is a title."""
    heading = _HEADING.fullmatch(next(filter(None, grid.header), ""))
    lines = []
    for at, row in enumerate(grid.rows):
        first, *rest = [cell for cell in row if cell] or [""]
        if rest and _DATE.fullmatch(first):
            raise RuleError(
                f"{grid.place(at)}: the range has been turned into a date. Make it text."
            )
        if at < (grid.header_at or 0) or not first:
            lines.append("")
        elif heading and at == grid.header_at:
            lines.append(first * (first[-1] in "0123456789%"))
        else:
            lines.append(f"{first}{'x' * bool(heading and heading[1] and rest)} {', '.join(rest)}")
    return lines
