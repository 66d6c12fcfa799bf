"""Telling a file's format by its content, since names are often wrong."""

import re
from itertools import islice

from bot.encoding import decode
from bot.sheet_files.limits import check_size
from rules.core.errors import RuleError

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A title such as `[Draft] Roster` is no JSON, and an export with a comment above it is bad JSON.
_JSON = re.compile(r'\s*+(\{|\[\s*+[\[\]{"])')
_EXPORT = re.compile('"format": ?"sweepdice')
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)[`~]{0,9}\w{0,20} {0,9}$", re.MULTILINE)


def is_workbook(content: bytes) -> bool:
    check_size(len(content))
    if content.startswith(OLD_OFFICE):
        raise RuleError("That is an old .xls workbook, or has a password. Save it as xlsx or CSV.")
    return content.startswith(ZIP)


def is_json(text: str) -> bool:
    return bool(_JSON.match(text) or _EXPORT.search(text))


def text_of(content: bytes) -> str:
    try:
        text = decode(content)
    except RuleError as error:
        raise RuleError(f"I read JSON, CSV, TSV and xlsx, and cannot read that. {error}") from None
    text = _inside_fence(text)
    if not text.strip():
        raise RuleError("That file is empty.")
    return text


def _inside_fence(text: str) -> str:
    """Chat programs put a file between ``` lines. Empty lines keep the rows' numbers true."""
    fences = list(islice(_FENCE.finditer(text), 3)) if "```" in text or "~~~" in text else []
    # An odd quotation mark before it puts a fence inside a cell.
    if not fences or text.count('"', 0, fences[0].start()) % 2:
        return text
    if fences[2:]:
        raise RuleError("That file has several ``` blocks. Send one at a time.")
    start, end = fences[0].end(), fences[1].start() if fences[1:] else len(text)
    if not text[start:].strip():
        return text[: fences[0].start()]
    return "\n" * text.count("\n", 0, start) + text[start:end]
