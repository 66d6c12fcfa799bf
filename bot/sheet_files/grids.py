"""A spreadsheet as rows of text: finding its header, and reading it from CSV or TSV."""

import csv
import io
import re
from dataclasses import dataclass, replace
from functools import cached_property

from bot.sheet_files.columns import NAME, OWN_COLUMNS, games_with, is_known
from bot.sheet_files.limits import LONGEST_CELL, MOST_COLUMNS, check_cells, check_count, check_rows
from rules.core.errors import RuleError
from rules.engine.sheet.spelling import key_of, quoted

DELIMITERS = ",;\t|"
# How far down the header can be, not counting empty rows.
HEADER_WITHIN = 30
# Longer than any that names a field or a skill.
LONGEST_HEADING = 100
_RULE = re.compile(r"[ :]*+---[ :-]*+")
_GUARDED = re.compile(r"'*[=+\-@]")


def guard(text: str) -> str:
    """An apostrophe stops a spreadsheet from taking text for a formula."""
    return f"'{text}" if _GUARDED.match(text) else text


def _unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _GUARDED.match(text) else text


def letters(column: int) -> str:
    """The name of a column, as a spreadsheet shows it."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@dataclass
class Grid:
    rows: list[list[str]]
    # Named only where a workbook has several.
    tab: str = ""
    # Whether the format suggests that a point, and not a comma, marks decimals.
    decimal_point: bool = True
    # The rows and columns of formulas that have no result, or an error for one.
    broken: frozenset[tuple[int, int]] = frozenset()
    # The file has its fields down the page, so `rows` are its columns.
    is_turned: bool = False

    def __post_init__(self) -> None:
        if not self.is_turned:
            self.rows = [[cell and _unguard(cell.strip()) for cell in row] for row in self.rows]

    @cached_property
    def header_at(self) -> int | None:
        """The row with a Name. A title can have one too, so a row that has fields goes first."""
        filled = [at for at, row in enumerate(self.rows) if any(row)][:HEADER_WITHIN]
        words = {
            at: [c[:LONGEST_HEADING] for c in self.rows[at][:MOST_COLUMNS] if c] for at in filled
        }
        named = [at for at in filled if NAME in (OWN_COLUMNS.get(key_of(c)) for c in words[at])]
        with_fields = (at for at in named if any(map(games_with, words[at])))
        return next(with_fields, max(named, key=lambda at: len(words[at]), default=None))

    @property
    def header(self) -> list[str]:
        return [] if self.header_at is None else self.rows[self.header_at]

    def place(self, row: int, column: int | None = None) -> str:
        names = [self.column_name(row, across=True)]
        if column is not None:
            heading = "".join(self.header[column : column + 1])
            names.append(self.column_name(column) + (f" ({quoted(heading)})" if heading else ""))
        place = ", ".join([f"tab {quoted(self.tab)}"] * bool(self.tab) + names)
        return place[0].upper() + place[1:]

    def column_name(self, at: int, across: bool = False) -> str:
        """As the file has it. `across` asks for a row's."""
        return f"row {at + 1}" if across != self.is_turned else f"column {letters(at)}"

    def upright(self) -> "Grid":
        """With a row for each character, even if the file has a column for each."""
        keys = [OWN_COLUMNS.get(key_of(cell)) for cell in self.header[:MOST_COLUMNS]]
        left = keys.index(NAME)
        across = [cell for at, cell in enumerate(self.header[:MOST_COLUMNS]) if cell and at != left]
        down = ["".join(row[left : left + 1]) for row in self.rows[:MOST_COLUMNS]]
        fields = [
            c for c in down if c and key_of(c) not in OWN_COLUMNS and is_known(c[:LONGEST_HEADING])
        ]
        if not across or len(fields) <= 2 * sum(is_known(c[:LONGEST_HEADING]) for c in across):
            return self
        if not fields[1:] and not fields[0].isupper():
            raise RuleError(
                f"Is {quoted(fields[0])} a character or a field? Add a Game column if the "
                "characters are in rows, or another field if each has a column."
            )
        if any(self.header[:left]):
            raise RuleError("With the fields down the page, put their names in the first column.")
        width = max(at + 1 for row in self.rows for at, cell in enumerate(row) if cell)
        check_count(width - left - 1)
        length = max(at + 1 for at, row in enumerate(self.rows) if any(row))
        if length > MOST_COLUMNS:
            raise RuleError(f"With its fields down the page, a file can have {MOST_COLUMNS} rows.")
        rows = [["".join(row[at : at + 1]) for row in self.rows[:length]] for at in range(width)]
        broken = frozenset((column, row) for row, column in self.broken)
        return replace(self, rows=rows, broken=broken, is_turned=True)

    def check_limits(self) -> None:
        for at, row in enumerate(self.rows):
            if any(row[MOST_COLUMNS:]):
                raise RuleError(
                    f"{self.place(at)}: a file can have at most {MOST_COLUMNS} columns."
                )
            if max(map(len, row), default=0) > LONGEST_CELL:
                where = self.place(at, row.index(max(row, key=len)))
                raise RuleError(f"{where}: a cell can hold at most {LONGEST_CELL:,} characters.")


def read_delimited(text: str, kind: type[Grid] = Grid) -> Grid:
    """The delimiter is the one that gives the widest header."""
    check_cells(sum(map(text.count, DELIMITERS)))
    check_rows(text.count("\n"))
    tries = [_split(text, each, kind) for each in DELIMITERS if each == "," or each in text]
    grid, fault = max(tries, key=lambda each: sum(map(bool, each[0].header)))
    if fault and grid.header:
        raise RuleError(fault)
    for at in range(grid.header_at or 0, len(grid.rows)) if grid.header else ():
        # Everything after a stray delimiter has slipped into the wrong column.
        if any(grid.rows[at][len(grid.header) :]):
            raise RuleError(
                f"{grid.place(at, len(grid.header))}: the row has more cells than the header. "
                "Put quotation marks around a value that holds a comma or a semicolon."
            )
    return grid


def _split(text: str, delimiter: str, kind: type[Grid]) -> tuple[Grid, str]:
    """The rows as far as they can be read, and what stopped the reading."""
    rows: list[list[str]] = []
    fault = ""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            # A table in Markdown has a rule under its header.
            is_rule = delimiter == "|" and _RULE.fullmatch("".join(row[:MOST_COLUMNS]))
            rows.append([] if is_rule else row)
    except csv.Error:
        # The reader allows padding before a quoted cell, and not after it.
        if (unpadded := re.sub(f'" ++(?=[{delimiter}\n]|$)', '"', text)) != text:
            return _split(unpadded, delimiter, kind)
        fault = f"Row {len(rows) + 1} has a quotation mark out of place, or a cell far too long."
    return kind(rows, decimal_point=delimiter == ","), fault
