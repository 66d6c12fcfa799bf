"""Writing one cell on a sheet, with numbers and ticks as spreadsheets spell them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from rules.core.errors import RuleError
from rules.engine.sheet import Sheet
from rules.engine.sheet.spelling import quoted

_PLAIN = re.compile(r"(\d{1,20}([.,]\d{0,20})?|[.,]\d{1,20})(e[+-]?\d{1,2})?", re.ASCII | re.I)
# The mark between thousands is the same throughout, and is not the one before the decimals.
_GROUPED = re.compile(
    r"([1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3}){0,5})(?:(?!\2)[.,](\d{1,20}))?", re.ASCII
)


def is_number(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text))


def readings(text: str, decimal_point: bool) -> list[str]:
    """The numbers that a cell could mean, written plainly; or the cell, if it is no number."""
    bare = (
        unicodedata.normalize("NFKC", text[:100]).strip("$€£ ").removeprefix("'").removeprefix("+")
    )
    # In a command a sign changes the value that is there. A roster states the value itself.
    if re.match(r"[-−–+] *\$?\d", bare):
        raise RuleError("It cannot be negative." if bare[0] != "+" else "It has two signs.")
    found = [bare.replace(",", ".")] if is_number(bare) else []
    if grouped := _GROUPED.fullmatch(bare):
        thousands = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
        if decimal_point and grouped[2] == ",":
            found = [thousands]
        elif not (decimal_point and found) or bare.endswith("000"):
            found.append(thousands)
    return [f"{Decimal(each).normalize():f}" for each in found] or [text]


def check_date(text: str) -> None:
    if re.fullmatch(r"[1-9][0-9]{4}([.,][0-9]+)?", text):
        raise RuleError(
            f"Is {quoted(text)} a year, or a spreadsheet's count of days? "
            "Format the cell as a date, or put AD after the year."
        )


def number_for(
    sheet: Sheet, field: str, text: str, decimal_point: bool, column: Iterable[str]
) -> str:
    """Of two readings, such as those of `1.200`, the one that the field and its column allow."""
    if (
        sheet.is_free_form
        and re.fullmatch(r"[-−+][0-9]+", text)
        and field not in type(sheet)().fields()
    ):
        return text
    possible = readings(text, decimal_point)
    if possible[1:]:
        fitting = [each for each in possible if takes(type(sheet)(), field, each)]
        # A whole number is only shown as 15.000 in a column where all have three decimals.
        is_whole = not takes(type(sheet)(), field, "1.5")
        if fitting[1:] and is_whole and any(each and each[-4:] != text[-4:] for each in column):
            return fitting[1]
        if fitting[1:]:
            raise RuleError(f"Is {quoted(text)} {' or '.join(fitting)}? Write it as one of those.")
        possible = fitting or possible
    return possible[0]


def is_rating(scratch: Sheet, skill: str, text: str) -> bool:
    try:
        return any(takes(scratch, skill, each) for each in readings(text, decimal_point=False))
    except RuleError:
        return False


def takes(scratch: Sheet, field: str, value: str) -> bool:
    try:
        scratch.put(field, value)
    except RuleError:
        return False
    return True
