"""Reading one dice term, such as `4d6kh3` or `2 luck`."""

import re
from typing import Any

from rules.dice.notation import limits
from rules.dice.notation.scanner import Scanner, token
from rules.dice.notation.tree import NO_FACES, Keep, Pool

_SIGN = r"[<>]=?|[=≥≤]"
_CONDITION = rf"(?:{_SIGN})?-?\d+"
_OPERATORS = (  # name, argument
    ("(?:kh|kl|dh|dl)", r"\d*"),
    ("(?:ph|pl|k|d|t)", r"\d+"),
    (">>", r" *\d+"),
    # Without a sign of its own, the minus in `3d6!-2` subtracts.
    ("!!?", rf"(?:(?:{_SIGN})-?\d+|\d*)"),
    ("(?:ie|e|ro|rr|r|cs)", _CONDITION),
    ("m[ia]", r"-?\d+"),
)
_WORD_END = r"(?=$|[ ;+*/()<>=≥≤#\[]|-(?![a-ce-z]|d[a-eg-z]))"

_BONUS_WORD = r"luck?|rep(?:utation)?|tech"
_BONUS_DICE = (
    rf"(\d+|(?=d6))(?:(?:d6)? *({_BONUS_WORD})| ?l)(?:[.!?]+(?= |$)|(?=[,:] )|{_WORD_END})"
)
_DICE = r"(\d*)d(\d+|%|f)"
_ANY_OPERATOR = "|".join(f"{name}{argument}" for name, argument in _OPERATORS)
# `4d6 kh3` reads as `4d6kh3`, but in `3d6 d20` someone has forgotten a plus.
_GAP = rf" +(?!d\d)(?=(?:{_ANY_OPERATOR})++{_WORD_END})"
_NAMED_OPERATOR = "|".join(f"({name})({argument})" for name, argument in _OPERATORS)

TERM = token(rf"{_BONUS_DICE}|{_DICE}|(\d+)")
OPERATOR = re.compile(rf"(?:{_GAP})?(?:{_NAMED_OPERATOR})", re.ASCII)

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


def read_term(scanner: Scanner) -> Pool | int | None:
    """Dice or a plain number, if either comes next."""
    if not (found := scanner.take(TERM)):
        return None
    bonus_dice, bonus, count, sides, number = found.groups()
    if number:
        return scanner.number(number)
    if sides:
        return _read_pool(scanner, found.start(), scanner.number(count or "1"), sides)
    # Luck, reputation and tech dice are d6s whose sixes chain.
    dice = scanner.number(bonus_dice or "1")
    text = f"{dice} {bonus if bonus and bonus != 'luc' else 'luck'}"
    return Pool(text, dice, range(1, 7), explode=range(6, 7), compound=True)


def _read_pool(scanner: Scanner, start: int, count: int, sides: str) -> Pool:
    faces = _faces(scanner, start, sides)
    operators: dict[str, Any] = {}
    while operator := scanner.take(OPERATOR):
        _add_operator(scanner, operator, faces, operators)
    text = scanner.text[start : scanner.position].replace(" ", "").replace("df", "dF")
    pool = Pool(text, count, faces, **operators)
    if operators and (fault := _fault(pool)):
        raise scanner.error(fault, start)
    return pool


def _faces(scanner: Scanner, start: int, written: str) -> range:
    if written == "f":
        return range(-1, 2)
    sides = 100 if written == "%" else scanner.number(written)
    if not 1 <= sides <= limits.SIDES:
        raise scanner.error(f"A die has from 1 to {limits.SIDES:,} sides.", start)
    return range(1, sides + 1)


def _add_operator(
    scanner: Scanner, found: re.Match[str], faces: range, operators: dict[str, Any]
) -> None:
    last = found.lastindex or 0
    name, argument = found[last - 1], found[last].strip()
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
    match sign:
        case ">" | ">=" | "≥":
            return range(number + (sign == ">"), _FAR)
        case "<" | "<=" | "≤":
            return range(-_FAR, number + (sign != "<"))
    return range(number, number + 1)


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def _fault(pool: Pool) -> str | None:
    barred = NO_FACES if pool.reroll_once else pool.reroll
    standing = len(pool.faces) - len(barred)
    if not standing:
        return "Every face would be rerolled, so the roll would never end."
    if pool.explode and len(pool.explode) - len(overlap(barred, pool.explode)) == standing:
        return "Every face that can stand would explode, so the roll would never end."
    if pool.minimum is not None and pool.maximum is not None and pool.minimum > pool.maximum:
        return "The minimum is above the maximum."
    return None
