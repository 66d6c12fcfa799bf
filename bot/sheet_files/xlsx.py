"""Reading an xlsx workbook into rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, timedelta
from typing import Any

from bot.sheet_files.grids import Grid
from bot.sheet_files.limits import (
    MEGABYTE,
    MOST_ELEMENTS,
    MOST_ROWS,
    MOST_STYLE_ELEMENTS,
    MOST_UNZIPPED,
    check_cells,
    check_rows,
)
from rules.core.errors import RuleError

TOO_FULL = "That workbook has too many cells or styles. Save the roster as CSV."
# These are about styles and extensions that an import has no use for.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def read_workbook(content: bytes, kind: type[Grid] = Grid) -> list[Grid]:
    """A grid for each tab that is not hidden."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile never gives more of a member than the size that it declares.
            if sum(each.file_size for each in archive.infolist()) > MOST_UNZIPPED:
                raise RuleError(f"A workbook can unzip to at most {MOST_UNZIPPED // MEGABYTE} MB.")
            _check_elements(archive)
        return list(_grids(content, kind))
    except RuleError:
        raise
    except Exception:
        # A damaged workbook can make openpyxl raise nearly anything.
        raise RuleError("That is not an xlsx workbook, or it is damaged. Save it as CSV.") from None


def _check_elements(archive: zipfile.ZipFile) -> None:
    """Each becomes an object in memory, and those outside the tabs become large ones."""
    cells = others = 0
    for member in archive.infolist():
        if not member.filename.startswith("xl/media/"):
            text = archive.read(member)
            count = text.count(b"<") - text.count(b"</")
            row = max(each.count(b"<") for each in text.split(b"</row>", MOST_ROWS))
            if row > MOST_STYLE_ELEMENTS and member.filename.startswith("xl/worksheets/"):
                raise RuleError(TOO_FULL)
            is_data = member.filename.startswith(("xl/worksheets/", "xl/sharedStrings", "xl/calc"))
            cells, others = cells + count * is_data, others + count * (not is_data)
    if cells > MOST_ELEMENTS or others > MOST_STYLE_ELEMENTS:
        raise RuleError(TOO_FULL)


def _grids(content: bytes, kind: type[Grid]) -> Iterator[Grid]:
    # It is large and slow to load, and few hosts ever need it.
    from openpyxl import load_workbook

    def opened(data_only: bool) -> closing[Any]:
        file = io.BytesIO(content)
        return closing(load_workbook(file, read_only=True, data_only=data_only, keep_links=False))

    rows = cells = 0
    # Only the second shows the formulas, and so those that were saved without a result.
    with opened(data_only=True) as results, opened(data_only=False) as formulas:
        for tab in (each for each in results.worksheets if each.sheet_state == "visible"):
            texts, unknown = [], []
            for at, pairs in enumerate(_rows(tab, formulas[tab.title])):
                rows, cells = rows + 1, cells + len(pairs)
                check_rows(rows)
                check_cells(cells)
                texts.append([_text(result) for result, _ in pairs])
                unknown += [(at, n) for n, pair in enumerate(pairs) if _has_no_result(*pair)]
            yield kind(texts, tab.title, broken=frozenset(unknown))


def _rows(results: Any, formulas: Any) -> Iterator[list[tuple[Any, Any]]]:
    # Some programs declare the wrong size for a tab.
    results.reset_dimensions()
    formulas.reset_dimensions()
    for one, other in zip(results.iter_rows(), formulas.iter_rows(), strict=True):
        yield list(zip(one, other, strict=True))


def _has_no_result(result: Any, formula: Any) -> bool:
    # A formula whose result is empty text keeps the type of text.
    unsaved = formula.data_type == "f" and result.value is None and result.data_type == "n"
    return bool(unsaved or result.data_type == "e")


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int() | float():
            # Excel shows 15 digits, which hides the error in a sum such as 0.1 + 0.7.
            return f"{value:.15g}"
        case datetime() if value.time() != datetime.min.time() or "h" in cell.number_format.lower():
            return f"{value:%Y/%m/%d %H:%M:%S}"
        case date():
            return f"{value:%Y/%m/%d}"
        case timedelta():
            return f"{round(value.total_seconds())}s"
    return str(value)
