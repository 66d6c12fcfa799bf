"""JSON, read within limits and written without holding up the bot."""

import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import count

from bot.sheet_files.limits import DEEPEST, MOST_CHARACTERS, MOST_OBJECTS
from rules.core.errors import RuleError
from rules.engine.sheet.spelling import quoted

TOO_FULL = f"That JSON holds far more than an export of {MOST_CHARACTERS} characters does."
TOO_DEEP = f"JSON can be nested at most {DEEPEST} deep."


def encoded(file: object, encoder: json.JSONEncoder) -> bytes:
    # Piece by piece, since one long call would keep Python's lock from the event loop.
    text = io.StringIO()
    text.writelines(piece for piece in encoder.iterencode(file))
    return f"{text.getvalue()}\n".encode()


def parse_json(text: str) -> object:
    if text.count("[") > 2 * MOST_OBJECTS:
        raise RuleError(TOO_FULL)
    try:
        data = json.loads(
            text,
            object_pairs_hook=partial(_object, count()),
            parse_int=_number,
            parse_float=_number,
            parse_constant=_number,
        )
    except json.JSONDecodeError as error:
        place = f"Line {error.lineno}, column {error.colno}"
        raise RuleError(f"{place} is not valid JSON: {error.msg.removesuffix(' at')}.") from None
    except RecursionError:
        raise RuleError(TOO_DEEP) from None
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(DEEPEST):
        objects = (each.values() if isinstance(each, dict) else each for each in level)
        level = [inner for each in objects for inner in each if isinstance(inner, dict | list)]
    if level:
        raise RuleError(TOO_DEEP)
    return data


def _object(numbers: Iterator[int], pairs: list[tuple[str, object]]) -> dict[str, object]:
    if next(numbers) > MOST_OBJECTS:
        raise RuleError(TOO_FULL)
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise RuleError(f"The key {quoted(key)} is given twice in one place. Keep one.")
        found[key] = value
    return found


def _number(text: str) -> float:
    """Other tools write 4 as 4.0."""
    number = float(text)
    if not abs(number) < 2**53:
        raise RuleError(f"{quoted(text)} is not a number that a sheet can hold.")
    return int(number) if number.is_integer() else number
