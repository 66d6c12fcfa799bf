"""How much a file can hold. A character is about 0.3 kB of CSV, or a few kB of JSON."""

from rules.errors import RuleError

MEGABYTE = 1024 * 1024
MOST_BYTES = 2 * MEGABYTE
MOST_UNZIPPED = 8 * MEGABYTE
MOST_CHARACTERS = 200
# Empty ones count, in all of a workbook's tabs together.
MOST_ROWS = 10_000
MOST_CELLS = 500_000
MOST_COLUMNS = 500
LONGEST_CELL = 10_000
DEEPEST = 20


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise RuleError(f"A file can be at most {MOST_BYTES // MEGABYTE} MB.")


def check_count(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise RuleError(f"A file can hold at most {MOST_CHARACTERS} characters.")


def check_rows(rows: int) -> None:
    if rows > MOST_ROWS:
        raise RuleError(f"A file can have at most {MOST_ROWS:,} rows, empty ones included.")
