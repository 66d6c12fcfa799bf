"""Reading one dice term, such as `4d6kh3` or `2 luck`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from rules.core.errors import RuleError
from rules.dice.notation import limits, words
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
    ("(?:ie|e|ro|rr|r|cs|f)", _CONDITION),
    ("(?:min|max|mi|ma)", r"-?\d+"),
)
_WORD_END = r"(?=$|[ ;+*/()<>=≥≤#\[\]},]|-(?![a-ce-z]|d[a-eg-z]))"

_BONUS_WORD = r"luck?|rep(?:utation)?|tech"
_BONUS_DICE = (
    rf"(\d+|(?=d6)|(?:an?|{'|'.join(words.NUMBERS)})(?= +(?:luck|rep|tech)))"
    rf"(?:(?:d6)? *({_BONUS_WORD})(?: dice| die)?| ?l)(?:[.!?]+(?= |$)|(?=[,:] )|{_WORD_END})"
)
_SIDES = r"d(\d+|%|f|[\[{][^\[\]{}]*[\]}])"
# With a space after its count, a die must not be the start of a word.
_DICE = rf"(\d*)(?:(?<=\d) +(?=d\d|d%|df\b))?{_SIDES}"
_ANY_OPERATOR = "|".join(f"{name}{argument}" for name, argument in _OPERATORS)
# `4d6 kh3` reads as `4d6kh3`, but in `3d6 d20` someone has forgotten a plus.
_GAP = rf" +(?!d\d)(?=(?:{_ANY_OPERATOR})++{_WORD_END})"
_NAMED_OPERATOR = "|".join(f"({name})({argument})" for name, argument in _OPERATORS)

TERM = token(rf"{_BONUS_DICE}|{_DICE}|(\d++)(?!d[($@])")
# After a count in brackets.
SIDES = token(rf"(?!df[a-z]){_SIDES}")
TIGHT_DICE = re.compile(r"[0-9]*d[0-9][a-z0-9!<>=≥≤]*+(?<=[0-9!])")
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
_OWN_FACES = re.compile(r" *-?[0-9]{1,6} *(, *-?[0-9]{1,6} *)+")
_FIELDS = attrgetter(*(each.name for each in fields(Pool)))
_FAR = limits.LARGEST * 10


def read_term(scanner: Scanner) -> Pool | int | None:
    """Dice or a plain number, if either comes next."""
    found = None if " " in scanner.text else TIGHT_DICE.match(scanner.text, scanner.position)
    if found and (known := _fields_of(found[0])):
        scanner.position = found.end()
        return Pool(*known)
    return _read_term(scanner)


# The same few dice are rolled again and again, with other modifiers.
@lru_cache(maxsize=256)
def _fields_of(text: str) -> tuple[Any, ...]:
    """Empty unless all of the text is one pool."""
    with suppress(RuleError):
        pool = _read_term(scanner := Scanner(text))
        if isinstance(pool, Pool) and scanner.position == len(text):
            return tuple(_FIELDS(pool))
    return ()


def _read_term(scanner: Scanner) -> Pool | int | None:
    if not (found := scanner.take(TERM)):
        return None
    bonus_dice, bonus, count, sides, number = found.groups()
    if number:
        return scanner.number(number)
    if count and scanner.text[found.end(3)] == " " and _has_tight_dice(scanner, found):
        # In `1d20+5 d4` someone has forgotten a plus.
        scanner.position = found.end(3)
        return scanner.number(count)
    if sides:
        return read_pool(scanner, found.start(), scanner.number(count or "1"), sides)
    # Luck, reputation and tech dice are d6s whose sixes chain.
    dice = scanner.number(bonus_dice) if bonus_dice.isdecimal() else _count_of(bonus_dice)
    text = f"{dice} {bonus if bonus and bonus != 'luc' else 'luck'}"
    return Pool(text, dice, range(1, 7), explode=range(6, 7), compound=True, is_bonus=True)


def _count_of(word: str) -> int:
    return words.number_in(word) if word in words.NUMBERS else 1


def _has_tight_dice(scanner: Scanner, before: re.Match[str]) -> bool:
    return bool(re.search(r"(?<![0-9] )d[0-9]", scanner.text[: before.start()].rpartition(";")[2]))


def read_pool(scanner: Scanner, start: int, count: int, sides: str) -> Pool:
    own = _own_faces(scanner, start, sides) if sides[0] in "[{" else ()
    faces = range(min(own), max(own) + 1) if own else _faces(scanner, start, sides)
    text = scanner.text[start : scanner.position].replace(" ", "").replace("df", "dF")
    operators, written = read_operators(scanner, faces, count)
    text += written
    pool = Pool(text, count, faces, own=own, **operators)
    if operators and (fault := fault_of(pool)):
        raise scanner.error(fault, start)
    return pool


class _Operator(NamedTuple):
    name: str
    argument: str
    position: int


def read_operators(scanner: Scanner, faces: range, count: int) -> tuple[dict[str, Any], str]:
    """As the fields of a `Pool`, and in notation."""
    operators, text = dict[str, Any](), ""
    while found := scanner.take(OPERATOR):
        last = found.lastindex or 0
        written = _Operator(found[last - 1], found[last].strip(), found.start())
        _add_operator(scanner, written, faces, operators)
        text += written.name + written.argument
    for written in _operators_in_words(scanner) if scanner.has_words else ():
        if count == 1 and written.name in _KEEPS:
            reason = "That is one die. To choose among several terms, write {1d6, 1d4}kh1."
            raise scanner.error(reason, written.position)
        _add_operator(scanner, written, faces, operators)
        text += written.name + written.argument
    return operators, text


def _operators_in_words(scanner: Scanner) -> Iterator[_Operator]:
    while True:
        start = scanner.position
        if found := scanner.take(words.KEEP):
            verb, before, high, low, after, bare = found.groups()[:6]
            if before and after:
                raise scanner.error("Say once how many dice, as in 4d6 keep highest 3.", start)
            keeps, count = verb in words.KEEPING, before or after or bare or "1"
            end = "h" if high or (keeps and not low) else "l"
            yield _Operator(("k" if keeps else "d") + end, str(words.number_in(count)), start)
        elif found := scanner.take(words.BEST):
            yield _Operator("kh" if found[1] else "kl", found[2], start)
        elif found := scanner.take(words.EXPLODING):
            face = str(words.number_in(found[1])) if found[1] else ""
            yield _Operator("e" if face and not found[2] else "!", face, start)
        elif found := scanner.take(words.REROLLING):
            name = {None: "r", "once": "ro"}.get(found[2], "rr")
            yield _Operator(name, str(words.number_in(found[1])), start)
        else:
            return


def _own_faces(scanner: Scanner, start: int, written: str) -> tuple[int, ...]:
    if not _OWN_FACES.fullmatch(written[1:-1]):
        reason = "A die's own faces are whole numbers, as in 1d[2,4,6]. For words, use /table."
        raise scanner.error(reason, start)
    return tuple(map(int, written[1:-1].split(",")))


def _faces(scanner: Scanner, start: int, written: str) -> range:
    if written == "f":
        return range(-1, 2)
    sides = 100 if written == "%" else scanner.number(written)
    if not 1 <= sides <= limits.SIDES:
        raise scanner.error(f"A die has from 1 to {limits.SIDES:,} sides.", start)
    return range(1, sides + 1)


def _add_operator(
    scanner: Scanner, written: _Operator, faces: range, operators: dict[str, Any]
) -> None:
    name, argument, position = written
    if name in _KEEPS:
        step = Keep(*_KEEPS[name], scanner.number(argument or "1"))
        operators["keep"] = (*operators.get("keep", ()), step)
        return
    if name == "r":
        reason = f"Write ro{argument} to reroll once, or rr{argument} to reroll until it stops."
        raise scanner.error(reason, position)
    given = _operator_fields(scanner, name, argument, faces)
    if given.keys() & operators.keys():
        raise scanner.error("These dice already have an operator of that kind.", position)
    operators.update(given)


def _operator_fields(scanner: Scanner, name: str, argument: str, faces: range) -> dict[str, Any]:
    if name[0] == "m":
        return {"minimum" if name[1] == "i" else "maximum": scanner.number(argument)}
    if name == "f":
        return {"misses": _condition(scanner, argument, "<=")}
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


def fault_of(pool: Pool) -> str | None:
    if pool.misses and (pool.hits is None or overlap(pool.hits, pool.misses)):
        return "Failures go with successes, on other faces, as in 5d10t8f1."
    if pool.own and (pool.reroll or pool.explode):
        return "A die with faces of its own cannot be rerolled or explode."
    barred = NO_FACES if pool.reroll_once else pool.reroll
    standing = len(pool.faces) - len(barred)
    if not standing:
        return "Every face would be rerolled, so the roll would never end."
    if pool.explode and len(pool.explode) - len(overlap(barred, pool.explode)) == standing:
        return "Every face that can stand would explode, so the roll would never end."
    if pool.minimum is not None and pool.maximum is not None and pool.minimum > pool.maximum:
        return "The minimum is above the maximum."
    return None
