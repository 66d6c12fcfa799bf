"""Awards: a number to add to a field, a thing for the gear, or something that no sheet holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.errors import RuleError
from rules.sheet import Edit, Sheet
from rules.sheet.lists import Item

_NUMBER = r"(?P<number>[-−+]? ?\d[\d,]{0,11})"
_COUNTED = [
    re.compile(each)
    for each in (
        rf"{_NUMBER} ?(?:[x×] )?(?P<name>\D.*)",
        rf"(?P<name>.*?[^\d\s,]):? ?[x×]??{_NUMBER}",
    )
]
_DOLLARS = re.compile(r"([-−+]?)\$ ?(\d[\d,]*)(?: cash)?", re.IGNORECASE)
MOST_THINGS = 1000


class Prize(NamedTuple):
    name: str
    amount: int | None
    # It is for the gear, whether the book has it or not.
    is_thing: bool = False


class Gift(NamedTuple):
    """What one sheet really got."""

    name: str
    amount: int
    edit: Edit
    is_thing: bool = False


def numbers_on(sheet: Sheet) -> list[str]:
    return [field for field, value in sheet.values().items() if value.isdecimal()]


def read_prize(what: str, amount: int | None, sheets: Sequence[Sheet]) -> Prize:
    """Read `XP` with an amount, `100 XP`, `XP +100`, `$50`, `2 Grenades` or `+Brass key`."""
    if dollars := _DOLLARS.fullmatch(what):
        what = f"{dollars[1]}{dollars[2]} Cash"
    if what[1:].strip()[:1].isalpha() and what[0] in "+-−":
        return Prize(what[1:].strip(), abs(amount or 1) * (1 if what[0] == "+" else -1), True)
    if not _is_held(what, sheets):
        for found in filter(None, (each.fullmatch(what) for each in _COUNTED)):
            if _is_held(name := found["name"].strip(), sheets):
                if amount is not None:
                    raise RuleError("That has a number and an amount. Give one of the two.")
                return Prize(name, int(re.sub("[ ,]", "", found["number"]).replace("−", "-")))
    return Prize(what, amount)


def _is_held(name: str, sheets: Sequence[Sheet]) -> bool:
    return any(each.field_named(name) or _thing(each, name) for each in sheets)


def _thing(sheet: Sheet, typed: str) -> str | None:
    if not sheet.gear_field:
        return None
    known = sheet.list_fields[sheet.gear_field].known
    return known.get(typed) or known.get(typed.removesuffix("s"))


def give(sheet: Sheet, prize: Prize) -> Gift | None:
    """None if the sheet has no place for it."""
    field, thing = sheet.field_named(prize.name), _thing(sheet, prize.name)
    # Pistols are a skill too, but one that is not given without saying how much.
    if prize.is_thing or (thing and not (field and prize.amount is not None)):
        return _give_things(sheet, thing or prize.name, 1 if prize.amount is None else prize.amount)
    if not field:
        return None
    if field not in numbers_on(sheet):
        raise RuleError(f"{field} is not a whole number. Change it with /character set.")
    if prize.amount is None:
        raise RuleError(f"How much {field}? Write it as 100 {field}, or give an amount.")
    had = int(sheet.fields()[field])
    edit = sheet.set(field, str(max(had + prize.amount, 0)))
    return Gift(field, int(edit.after or 0) - had, edit)


def _give_things(sheet: Sheet, name: str, count: int) -> Gift | None:
    if not (field := sheet.gear_field):
        return None
    if not 0 < abs(count) <= MOST_THINGS:
        raise RuleError(f"Give or take from 1 to {MOST_THINGS:,} of a thing at a time.")
    before, is_counted = sheet.fields()[field], sheet.list_fields[field].is_open
    count = count if is_counted else max(min(count, 1), -1)
    text = f"{name} ×{abs(count)}" if abs(count) > 1 else name
    sheet.put_items(field, [Item(text, 1 if count > 0 else -1)])
    after = sheet.fields()[field]
    return Gift(name, count if after != before else 0, Edit(field, before, after), True)
