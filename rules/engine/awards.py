"""Awards: a number to add to a field, a thing for the gear, or something that no sheet holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.errors import RuleError
from rules.engine.sheet import Edit, Sheet
from rules.engine.sheet.lists import Item

_NUMBER = r"(?P<number>[-−+]? ?\d[\d,]{0,11})"
_NUMBER_FIRST = re.compile(rf"{_NUMBER} ?(?:[x×] )?(?P<name>\D.*)")
_NUMBER_LAST = re.compile(rf"(?P<name>.*?[^\d\s,]):? ?[x×]??{_NUMBER}")
_DOLLARS = re.compile(r"^([-−+]?)\$ ?(\d[\d,]*)(?: cash\b)?", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:an?|one) ", re.IGNORECASE)
_BETWEEN = re.compile(r",? (?:and|&|\+) |[,;] ", re.IGNORECASE)
# Only such a word makes the rest a reason: 3 health potions are not 3 HEALTH.
_REASON = re.compile(
    r"(?<=\S) (?=(?:each|apiece|for|per|because|bonus|as|from|to)\b|[(–—]|- )", re.IGNORECASE
)
_SIGNS = ("+", "-", "−")
MOST_THINGS, MOST_PRIZES = 1000, 5


class Prize(NamedTuple):
    name: str
    amount: int | None = None
    # For the gear, for a field, or with neither for no sheet.
    is_thing: bool = False
    is_field: bool = False
    # What followed it, such as `for saving the mayor`.
    reason: str = ""


class Gift(NamedTuple):
    """What one sheet really got."""

    name: str
    amount: int
    edit: Edit
    is_thing: bool = False
    is_private: bool = False


def numbers_on(sheet: Sheet) -> list[str]:
    return [field for field, value in sheet.values().items() if value.isdecimal()]


def read_prizes(what: str, amount: int | None, sheets: Sequence[Sheet]) -> list[Prize]:
    """Read `XP` with an amount, `100 XP each`, `$50 and a Shotgun` or `+Brass key`."""
    head, *reason = _REASON.split(what, maxsplit=1)
    prizes = _read_all(head, amount, sheets)
    last = prizes[-1]
    # What is not the book's can have those words in its name, as a Key to the city does.
    if reason and not (last.is_field or any(_thing(each, last.name) for each in sheets)):
        return _read_all(what, amount, sheets)
    for part in _BETWEEN.split("".join(reason))[1:]:
        other = _read(part, None, sheets)
        if other.is_thing or other.amount:
            raise RuleError(
                f"Is “{part}” to be given too? Put all that is given before the reason."
            )
    return [*prizes[:-1], last._replace(reason="".join(reason))]


def _read_all(what: str, amount: int | None, sheets: Sequence[Sheet]) -> list[Prize]:
    parts = _BETWEEN.split(what)
    # A book's name can hold a comma.
    if 1 < len(parts) <= MOST_PRIZES and not any(_thing(each, _bare(what)) for each in sheets):
        prizes = [_read(part, None, sheets) for part in parts if part]
        if any(each.is_thing or each.is_field for each in prizes):
            if amount is not None:
                raise RuleError("That is several things. Put each one's amount before it.")
            return prizes
    return [_read(what, amount, sheets)]


def _bare(text: str) -> str:
    counted = _NUMBER_FIRST.fullmatch(text)
    return _ARTICLE.sub("", counted["name"] if counted else text.lstrip("".join(_SIGNS))).strip()


def _read(text: str, amount: int | None, sheets: Sequence[Sheet]) -> Prize:
    def is_field(name: str) -> bool:
        return any(each.field_named(name) for each in sheets)

    def is_thing(name: str) -> bool:
        return any(_thing(each, name) for each in sheets)

    text = _DOLLARS.sub(r"\1\2 Cash", text)
    is_signed, name = text.startswith(_SIGNS), _ARTICLE.sub("", text)
    # Pistols are a skill too, but one that is not given without saying how much.
    if not is_signed and is_thing(name) and (amount is None or not is_field(name)):
        return Prize(name, amount, is_thing=True)
    if not is_signed and is_field(name):
        return Prize(name, amount, is_field=True)
    for found in filter(None, (each.fullmatch(text) for each in (_NUMBER_FIRST, _NUMBER_LAST))):
        name = found["name"].strip()
        count = int(re.sub("[ ,]", "", found["number"]).replace("−", "-"))
        if is_thing(name) and is_field(name) and not is_signed:
            how = f"For the gear write +{count} {name}, and for the skill use amount."
            raise RuleError(f"“{name}” is both a thing and a skill. {how}")
        if is_field(name) or is_thing(name) or is_signed:
            if amount is not None:
                raise RuleError("That has a number and an amount. Give one of the two.")
            for_field = is_field(name) and not is_thing(name)
            return Prize(name, count, is_thing=not for_field, is_field=for_field)
    if not (is_signed and text[1:].strip()):
        return Prize(text, amount)
    if text[0] == "+" and (amount or 0) < 0:
        raise RuleError("That adds with + and takes away with its amount. Give one of the two.")
    name, sign = text[1:].strip(), 1 if text[0] == "+" else -1
    if is_field(name) and not is_thing(name):
        return Prize(name, amount and sign * abs(amount), is_field=True)
    return Prize(name, sign * abs(amount or 1), is_thing=True)


def _thing(sheet: Sheet, typed: str) -> str | None:
    if not sheet.gear_field:
        return None
    known = sheet.list_fields[sheet.gear_field].known
    return known.get(typed) or known.get(typed.removesuffix("s"))


def give(sheet: Sheet, prize: Prize) -> Gift | None:
    """None if the sheet has no place for it."""
    if prize.is_thing:
        return _give_things(sheet, prize.name, 1 if prize.amount is None else prize.amount)
    if not (field := sheet.field_named(prize.name) if prize.is_field else None):
        return None
    if field not in numbers_on(sheet):
        raise RuleError(f"{field} is not a whole number. Change it with /character set.")
    if prize.amount is None:
        raise RuleError(f"How much {field}? Write it as 100 {field}, or give an amount.")
    had = int(sheet.fields()[field])
    edit = sheet.set(field, str(max(had + prize.amount, 0)))
    return Gift(field, int(edit.after or 0) - had, edit, is_private=field in sheet.private_fields)


def _give_things(sheet: Sheet, typed: str, count: int) -> Gift | None:
    field, name = sheet.gear_field, _thing(sheet, typed) or typed
    if not (field and (sheet.list_fields[field].is_open or _thing(sheet, typed))):
        return None
    if not 0 < abs(count) <= MOST_THINGS:
        raise RuleError(f"Give or take from 1 to {MOST_THINGS:,} of a thing at a time.")
    before, is_counted = sheet.fields()[field], sheet.list_fields[field].is_open
    count = count if is_counted else max(min(count, 1), -1)
    text = f"{name} ×{abs(count)}" if abs(count) > 1 else name
    sheet.put_items(field, [Item(text, 1 if count > 0 else -1)])
    after = sheet.fields()[field]
    return Gift(name, count if after != before else 0, Edit(field, before, after), True)
