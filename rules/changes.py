"""What is different about a sheet, in a few words for each difference."""

from typing import NamedTuple

from rules.sheet import Sheet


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
