"""What is different about a sheet, in a few words for each difference."""

from collections import Counter
from typing import NamedTuple

from rules.engine.sheet import Sheet


class Changes(NamedTuple):
    seen: list[str]
    # Only for the owner and the GM.
    secret: list[str]


def changes_between(before: Sheet, after: Sheet) -> Changes:
    changes, old, new = Changes([], []), before.fields(), after.fields()
    for field in old | new:
        if old.get(field, "") != new.get(field, ""):
            side = changes.secret if field in after.private_fields else changes.seen
            reword = _of_list if field in after.list_fields else _of_value
            side.append(reword(field, old.get(field), new.get(field)))
    return changes


def _of_value(field: str, old: str | None, new: str | None) -> str:
    return f"{field} {old or 'none'} → {new or 'none'}"


def _of_list(field: str, old: str | None, new: str | None) -> str:
    had, has = (Counter(text.split(" + ") if text else ()) for text in (old, new))
    moves = [
        f"{verb} {' and '.join(items.elements())}"
        for verb, items in (("gained", has - had), ("lost", had - has))
        if items
    ]
    return f"{field}: {', '.join(moves) or 'rearranged'}"
