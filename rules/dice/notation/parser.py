"""Reading a whole message: rolls parted by `;`, each with its repeats and its label."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from rules.core.errors import RuleError
from rules.dice.notation import limits
from rules.dice.notation.advice import habit_in
from rules.dice.notation.macros import MACRO, Macros
from rules.dice.notation.scanner import Scanner, token
from rules.dice.notation.shorthands import read_shorthand
from rules.dice.notation.sums import COMPARISON, NOTE, SIGNS, TIMES, SumReader
from rules.dice.notation.tree import Line, WholeCountdown

NOTHING_MORE = re.compile(r"[ ;]*\Z")
END = token(r";|\Z")
# `6#4d6` repeats, while `6 # stealth` is a number with a label.
LINE_START = token(
    r"[ ;]*(?:(\d+)(?:#| +#(?= *(?:\d*d[\d%]|\d*df\b|qdr|\$|(?:action|frag|countdown) \d))))?"
)
HASH_LABEL = token(r"#([^;]*)")
WORD_LABEL = re.compile(r"(?:[,:]? +|(?<=[\])]))([^;]+)")
LOOKS_LIKE_NOTATION = token(
    r"[a-z]{1,3}[<>=]*\d|\d*d[\d%]|\d+df\b|[<>=≥≤+*/)$-]|[\d()d+*/.,%!-]*\d[\d()+*/.,%!-]*(?![^ ;])"
)


@lru_cache(maxsize=1024)
def parse(text: str) -> tuple[Line, ...]:
    return parse_with(text, {})


def parse_with(text: str, macros: Mapping[str, str]) -> tuple[Line, ...]:
    if len(text) > limits.CHARACTERS:
        raise RuleError(f"A roll can be at most {limits.CHARACTERS:,} characters long.")
    return tuple(_read_lines(text, Macros(macros, _read_lines)))


def _read_lines(text: str, macros: Macros) -> list[Line]:
    scanner, lines = Scanner(text), []
    while scanner.position < len(text) and not scanner.take(NOTHING_MORE):
        repeats = _read_repeats(scanner)
        if ("$" in text or "@" in text) and _is_lone_macro(scanner):
            lines += _read_lone_macro(scanner, macros, repeats)
        else:
            lines.append(_read_line(scanner, macros, repeats))
    _check_size(lines)
    return lines


def _read_repeats(scanner: Scanner) -> int:
    found = scanner.take(LINE_START)
    assert found is not None
    repeats = scanner.number(found[1]) if found[1] else 1
    if not repeats:
        raise scanner.error("A roll is repeated at least once.", found.start(1))
    return repeats


def _read_line(scanner: Scanner, macros: Macros, repeats: int) -> Line:
    start, reader = scanner.position, SumReader(scanner, macros)
    form = read_shorthand(scanner) or reader.check()
    text = scanner.text[start : scanner.position].strip()
    dice_asked = form.dice if isinstance(form, WholeCountdown) else reader.dice_asked
    return Line(form, repeats, _read_label(scanner) or reader.lent_label, dice_asked, text)


def _is_lone_macro(scanner: Scanner) -> bool:
    found = MACRO.match(scanner.text, scanner.position)
    joiners = (SIGNS, TIMES, NOTE, COMPARISON)
    return found is not None and not any(each.match(scanner.text, found.end()) for each in joiners)


def _read_lone_macro(scanner: Scanner, macros: Macros, repeats: int) -> list[Line]:
    """On its own, a macro can hold anything that a message can."""
    lines, label = macros.take(scanner) or [], _read_label(scanner)
    return [
        replace(each, repeats=each.repeats * repeats, label=label or each.label) for each in lines
    ]


def _read_label(scanner: Scanner) -> str:
    if scanner.sees(END):
        return ""
    found = scanner.take(HASH_LABEL)
    if not found and (
        advice := habit_in(scanner.text[scanner.position :].partition(";")[0].strip())
    ):
        raise scanner.error(advice)
    if not found and not scanner.sees(LOOKS_LIKE_NOTATION):
        found = scanner.take(WORD_LABEL)
    if not found:
        raise scanner.error("I can't read this part. If it is a label, put # before it.")
    label = " ".join(scanner.typed[found.start(1) : found.end(1)].split())
    # A roll pasted from a code span brings its closing backtick along.
    return label.rstrip("` ") if scanner.typed.startswith("`") else label


def _check_size(lines: list[Line]) -> None:
    if not lines:
        raise RuleError("There is nothing to roll. Try 5d6 vs 16.")
    rolls = dice = 0
    for line in lines:
        rolls += line.repeats
        dice += line.repeats * line.dice_asked
    if rolls > limits.ROLLS:
        raise RuleError(f"One message can hold at most {limits.ROLLS} rolls.")
    if dice > limits.DICE_ASKED:
        raise RuleError(f"A roll can ask for at most {limits.DICE_ASKED:,} dice.")
