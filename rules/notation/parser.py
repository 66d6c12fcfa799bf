"""Reading a whole message: rolls parted by `;`, each with its repeats and its label."""

import re
from functools import lru_cache

from rules.errors import RuleError
from rules.notation import limits
from rules.notation.scanner import Scanner, token
from rules.notation.shorthands import read_shorthand
from rules.notation.sums import SumReader
from rules.notation.tree import Line, WholeCountdown

SEPARATORS = re.compile(r"[ ;]*")
END = token(r";|\Z")
# `6#4d6` repeats, while `6 # stealth` is a number with a label.
REPEATS = token(r"(\d+)(?:#| +#(?= *(?:\d*d[\d%f]|qdr|action \d|frag \d|countdown \d)))")
HASH_LABEL = token(r"#([^;]*)")
WORD_LABEL = re.compile(r"(?: +|(?<=[\])]))([^;]+)")
LOOKS_LIKE_NOTATION = token(
    r"[a-z]{1,3}[<>=]*\d|\d*d[\d%]|\d+df\b|[<>=≥≤+*/)$-]|[\d()d+*/.,%!-]*\d[\d()+*/.,%!-]*(?![^ ;])"
)


@lru_cache(maxsize=1024)
def parse(text: str) -> tuple[Line, ...]:
    if len(text) > limits.CHARACTERS:
        raise RuleError(f"A roll can be at most {limits.CHARACTERS:,} characters long.")
    scanner = Scanner(text)
    lines = []
    while scanner.take(SEPARATORS) and scanner.position < len(text):
        lines.append(_read_line(scanner))
    _check_size(lines)
    return tuple(lines)


def _read_line(scanner: Scanner) -> Line:
    repeats = 1
    if found := scanner.take(REPEATS):
        repeats = scanner.number(found[1])
        if not repeats:
            raise scanner.error("A roll is repeated at least once.", found.start())
    start, reader = scanner.position, SumReader(scanner)
    form = read_shorthand(scanner) or reader.check()
    text = " ".join(scanner.typed[start : scanner.position].replace("`", " ").split())
    dice_asked = form.dice if isinstance(form, WholeCountdown) else reader.dice_asked
    return Line(form, repeats, _read_label(scanner), dice_asked, text)


def _read_label(scanner: Scanner) -> str:
    if scanner.sees(END):
        return ""
    found = scanner.take(HASH_LABEL)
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
    if sum(line.repeats for line in lines) > limits.ROLLS:
        raise RuleError(f"One message can hold at most {limits.ROLLS} rolls.")
    if sum(line.repeats * line.dice_asked for line in lines) > limits.DICE_ASKED:
        raise RuleError(f"A roll can ask for at most {limits.DICE_ASKED:,} dice.")
