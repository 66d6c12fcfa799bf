"""Reading one dice term, such as `4d6kh3` or `2 luck`."""

import re
from typing import Any

from rules.notation import limits
from rules.notation.scanner import Scanner, token
from rules.notation.tree import NO_FACES, Keep, Pool

_SIGN = r"[<>]=?|[=≥≤]"
_CONDITION = rf"(?:{_SIGN})?-?\d+"
_OPERATORS = (
    r"(kh|kl|dh|dl)(\d*)",
    r"(ph|pl|k|d|t)(\d+)",
    r"(>>) *(\d+)",
    # Without a sign of its own, the minus in `3d6!-2` subtracts.
    rf"(!!?)((?:{_SIGN})-?\d+|\d*)",
    rf"(ie|e|ro|rr|r|cs)({_CONDITION})",
    r"(mi|ma)(-?\d+)",
)
_WORD_END = r"(?=$|[ ;+*/()<>=≥≤#\[]|-(?![a-ce-z]|d[a-eg-z]))"

DICE = token(r"(\d*)d(\d+|%|f)")
BONUS_DICE = token(rf"(\d+)(?:(?:d6)? *(luck|rep|tech)|l){_WORD_END}")
OPERATOR = re.compile("|".join(_OPERATORS), re.ASCII)
# `4d6 kh3` reads as `4d6kh3`, but in `3d6 d20` someone has forgotten a plus.
GAP_BEFORE_OPERATORS = re.compile(rf" +(?!d\d)(?=(?:{OPERATOR.pattern})++{_WORD_END})", re.ASCII)

_KEEPS = {  # keeps, highest
    "k": (True, True),
    "kh": (True, True),
    "kl": (True, False),
    "dh": (False, True),
    "ph": (False, True),
    "d": (False, False),
    "dl": (False, False),
    "pl": (False, False),
}
_FAR = limits.LARGEST * 10


def read_bonus_dice(scanner: Scanner) -> Pool | None:
    """Luck, reputation and tech dice are d6s whose sixes chain."""
    if not (found := scanner.take(BONUS_DICE)):
        return None
    count = scanner.number(found[1])
    text = f"{count} {found[2] or 'luck'}"
    return Pool(text, count, range(1, 7), explode=range(6, 7), compound=True)


def read_pool(scanner: Scanner) -> Pool | None:
    if not (found := scanner.take(DICE)):
        return None
    count = scanner.number(found[1] or "1")
    faces = _faces(scanner, found)
    operators: dict[str, Any] = {}
    scanner.take(GAP_BEFORE_OPERATORS)
    while operator := scanner.take(OPERATOR):
        _add_operator(scanner, operator, faces, operators)
        scanner.take(GAP_BEFORE_OPERATORS)
    text = scanner.text[found.start() : scanner.position].replace(" ", "").replace("df", "dF")
    pool = Pool(text, count, faces, **operators)
    if operators and (fault := _fault(pool)):
        raise scanner.error(fault, found.start())
    return pool


def _faces(scanner: Scanner, found: re.Match[str]) -> range:
    if found[2] == "f":
        return range(-1, 2)
    sides = 100 if found[2] == "%" else scanner.number(found[2])
    if not 1 <= sides <= limits.SIDES:
        raise scanner.error(f"A die has from 1 to {limits.SIDES:,} sides.", found.start())
    return range(1, sides + 1)


def _add_operator(
    scanner: Scanner, found: re.Match[str], faces: range, operators: dict[str, Any]
) -> None:
    name, argument = (group for group in found.groups() if group is not None)
    if name in _KEEPS:
        step = Keep(*_KEEPS[name], scanner.number(argument or "1"))
        operators["keep"] = (*operators.get("keep", ()), step)
        return
    if name == "r":
        reason = f"Write ro{argument} to reroll once, or rr{argument} to reroll until it stops."
        raise scanner.error(reason, found.start())
    fields = _operator_fields(scanner, name, argument, faces)
    if fields.keys() & operators.keys():
        raise scanner.error("These dice already have an operator of that kind.", found.start())
    operators.update(fields)


def _operator_fields(scanner: Scanner, name: str, argument: str, faces: range) -> dict[str, Any]:
    if name in ("mi", "ma"):
        return {"minimum" if name == "mi" else "maximum": scanner.number(argument)}
    bare_sign = ">=" if name in ("!", "!!", "t", ">>") else "="
    values = _condition(scanner, argument or str(faces[-1]), bare_sign)
    if name in ("cs", "t", ">>"):
        return {"hits": values}
    if name in ("ro", "rr"):
        return {"reroll": overlap(values, faces), "reroll_once": name == "ro"}
    return {"explode": overlap(values, faces), "compound": name == "!!"}


def _condition(scanner: Scanner, text: str, bare_sign: str) -> range:
    digits = text.lstrip("<>=≥≤")
    sign, number = text.removesuffix(digits) or bare_sign, scanner.number(digits)
    low = {">": number + 1, ">=": number, "≥": number, "=": number}.get(sign, -_FAR)
    high = {"<": number - 1, "<=": number, "≤": number, "=": number}.get(sign, _FAR)
    return range(low, high + 1)


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def _fault(pool: Pool) -> str | None:
    barred = NO_FACES if pool.reroll_once else pool.reroll
    if len(barred) == len(pool.faces):
        return "Every face would be rerolled, so the roll would never end."
    if len(barred) + len(pool.explode) - len(overlap(barred, pool.explode)) == len(pool.faces):
        return "Every face that can stand would explode, so the roll would never end."
    if pool.minimum is not None and pool.maximum is not None and pool.minimum > pool.maximum:
        return "The minimum is above the maximum."
    return None
