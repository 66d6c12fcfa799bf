"""How much a file can hold. A character is about 0.3 kB of CSV, or a few kB of JSON."""

from rules.core.errors import RuleError

MEGABYTE = 1024 * 1024
MOST_BYTES = 2 * MEGABYTE
MOST_UNZIPPED = 8 * MEGABYTE
MOST_CHARACTERS = 200
# Empty ones count, in all of a workbook's tabs together.
MOST_ROWS = 10_000
MOST_CELLS = 500_000
MOST_COLUMNS = 500
# Room for the longest list that a sheet can hold.
LONGEST_CELL = 65_000
DEEPEST = 20
# These bound the work of parsing, and are far above what 200 characters need.
MOST_OBJECTS = 60_000
MOST_ELEMENTS, MOST_STYLE_ELEMENTS = 200_000, 30_000
# What one import can store: sheets as JSON, and macros.
MOST_STORED = 6 * MEGABYTE
MOST_MACROS = 1000
# Homebrew entries, or random tables.
MOST_PACKED = 500


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise RuleError(f"A file can be at most {MOST_BYTES // MEGABYTE} MB.")


def check_count(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise RuleError(f"A file can hold at most {MOST_CHARACTERS} characters.")


def check_totals(stored: int, macros: int) -> None:
    if stored > MOST_STORED:
        raise RuleError("Those sheets are too large to import at once. Send a few at a time.")
    if macros > MOST_MACROS:
        raise RuleError(f"A file can hold at most {MOST_MACROS:,} macros.")


def check_cells(cells: int) -> None:
    if cells > MOST_CELLS:
        raise RuleError(f"A file can have at most {MOST_CELLS:,} cells.")


def check_rows(rows: int) -> None:
    if rows > MOST_ROWS:
        raise RuleError(f"A file can have at most {MOST_ROWS:,} rows, empty ones included.")
