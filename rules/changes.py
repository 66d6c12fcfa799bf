"""What is different about a sheet, in a few words for each difference."""

from typing import NamedTuple

from rules.errors import RuleError
from rules.names import fold
from rules.sheet import Edit, Sheet


class Changes(NamedTuple):
    seen: list[str]
    # Only for the owner and the GM.
    secret: list[str]


def changes_between(before: Sheet, after: Sheet) -> Changes:
    changes, old, new = Changes([], []), before.fields(), after.fields()
    for field in old | new:
        if old.get(field, "") != new.get(field, ""):
            side = changes.secret if field in after.private_fields else changes.seen
            side.append(_reworded(field, old.get(field), new.get(field)))
    return changes


def _reworded(field: str, old: str | None, new: str | None) -> str:
    had, has = (text.split(" + ") if text else [] for text in (old, new))
    if len(had) == len(has) == 1:
        return f"{field} {old} → {new}"
    gained, lost = [x for x in has if x not in had], [x for x in had if x not in has]
    moves = [
        f"{verb} {' and '.join(xs)}" for verb, xs in (("gained", gained), ("lost", lost)) if xs
    ]
    return f"{field}: {', '.join(moves) or 'rearranged'}"


def numbers_on(sheet: Sheet) -> list[str]:
    return [field for field, value in sheet.values().items() if value.isdecimal()]


def add_to(sheet: Sheet, typed: str, amount: int) -> Edit | None:
    """None if the sheet has no such field."""
    fields = sheet.fields()
    if not (
        field := {fold(name): name for name in fields}.get(fold(typed))
        or sheet.aliases.get(fold(typed))
    ):
        return None
    if field not in numbers_on(sheet):
        raise RuleError(f"{field} is not a whole number. Change it with /character set.")
    return sheet.set(field, str(max(int(fields[field]) + amount, 0)))
