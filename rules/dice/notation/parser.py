"""Reading a whole message: rolls parted by `;`, each with its repeats and its label."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from rules.core.errors import NotationError, RuleError
from rules.dice.notation import limits, words
from rules.dice.notation.advice import advice_on_start, habit_in
from rules.dice.notation.cautions import SUSPECT, Written, caution_on
from rules.dice.notation.checks import (
    COMPARISON,
    NO_D20,
    CheckReader,
    give_advantage,
    pools_of,
    without_advantage,
)
from rules.dice.notation.macros import MACRO, Macros
from rules.dice.notation.scanner import Scanner, token
from rules.dice.notation.shorthands import read_shorthand
from rules.dice.notation.sums import NOTE, SIGNS, TIMES
from rules.dice.notation.tree import Caution, Line, WholeCountdown

END = token(r";|\Z")
_ROLL = rf"(?:{words.DICE}|qdr|[$@]|(?:action|frag|countdown) \d)"
# Another bot's command, a name and a colon, and then the repeats. `6#4d6` and `6 4d6` repeat,
# while `6 # stealth` is a number with a label.
LINE_START = re.compile(
    r"[ ;]*+(?!\Z)(?:(?:[/!.]r(?:oll)?|roll) +(?:an? +(?=d\d))?)?"
    rf"(?:(?!{_ROLL}|[a-z ]*\b(?:dis)?adv(?:antage)?:)"
    rf"(?P<label>[a-z][a-z0-9 ']{{0,40}}): *(?={_ROLL}))?"
    rf"(?:(?P<repeats>\d+)(?:#| +#(?= *{_ROLL})| +(?=\d+d[\d%f])))?",
    re.ASCII,
)
HASH_LABEL = token(r"#([^;]*)")
WORD_LABEL = re.compile(r"(?:[,:]? +|(?<=[\])]))([^;]+)")
LOOKS_LIKE_NOTATION = token(
    r"[a-z]{1,3}[<>=]*\d|\d*d[\d%]|\d+df\b|[<>=≥≤+*/)$-]|[\d()d+*/.,%!-]*\d[\d()+*/.,%!-]*(?![^ ;])"
)
JOINERS = (
    SIGNS,
    TIMES,
    NOTE,
    COMPARISON,
    words.SIGN,
    words.SCALING,
    words.COMPARISON,
    token(r"d\d"),
)
INLINE = re.compile(r"\[\[((?:[^\[\]]|\[\[[^\[\]]*\]\]|\[[^\[\]]*\])*+)\]\]")
# Double brackets are only brackets in a sum, and only text in a label.
NO_SENTENCE = re.compile(rf"^[-+ (]*(?:\d+ *[-+*/#]|{_ROLL})|\]\](?:d\d| *[-+*/] *(?:\d|\[\[))")


@lru_cache(maxsize=1024)
def parse(text: str) -> tuple[Line, ...]:
    return parse_with(text, {})


def parse_with(text: str, macros: Mapping[str, str]) -> tuple[Line, ...]:
    if len(text) > limits.CHARACTERS:
        raise RuleError(f"A roll can be at most {limits.CHARACTERS:,} characters long.")
    return tuple(_read_lines(text, Macros(macros, _read_lines)))


def _read_lines(text: str, macros: Macros) -> list[Line]:
    scanner, lines = Scanner(text), []
    if "[[" in text and not NO_SENTENCE.search(INLINE.sub("[[]]", scanner.text)):
        return _checked(_read_sentence(scanner, macros))
    while start := scanner.position < len(text) and scanner.take(LINE_START):
        if not (repeats := scanner.number(start["repeats"]) if start["repeats"] else 1):
            raise scanner.error("A roll is repeated at least once.", start.start("repeats"))
        if ("$" in text or "@" in text) and _is_lone_macro(scanner):
            read = _read_lone_macro(scanner, macros, repeats)
        else:
            read = [_read_line(scanner, macros, repeats)]
        if start["label"]:
            read[0].label = f"{scanner.as_typed(start, 'label')} {read[0].label}".strip()
        lines += read
    return _checked(lines)


def _read_line(scanner: Scanner, macros: Macros, repeats: int) -> Line:
    start, reader = scanner.position, CheckReader(scanner, macros)
    try:
        form = read_shorthand(reader) or reader.check()
    except NotationError as error:
        advice = advice_on_start(scanner.text[start:]) if scanner.position == start else None
        raise scanner.error(advice) if advice else error from None
    end = scanner.position
    dice_asked = form.dice if isinstance(form, WholeCountdown) else reader.dice_asked
    line = Line(form, repeats, "", dice_asked, scanner.text[start:end].strip())
    has_ending = end < len(scanner.text) or reader.advantage
    said, label = _read_ending(scanner, [line], reader.advantage) if has_ending else ("", "")
    if label or SUSPECT.search(scanner.text):
        middle, typed = reader.end_of_sum or end, scanner.typed
        written = Written(typed[start:middle], typed[middle:end] + said, label)
        line.caution = _caution(line, written, macros)
    if reader.lent_caution:
        line.caution = line.caution or Caution(f"In a macro, {reader.lent_caution}")
    if reader.lent_label:
        is_lent_by_a_macro = "$" in line.text and line.label
        line.label = (
            line.label if is_lent_by_a_macro else f"{reader.lent_label} {line.label}".strip()
        )
    return line


def _is_lone_macro(scanner: Scanner) -> bool:
    if not (found := MACRO.match(scanner.text, scanner.position)):
        return False
    joiners = (*JOINERS, words.NAME, words.ADVANTAGE)
    return not any(each.match(scanner.text, found.end()) for each in joiners)


def _read_lone_macro(scanner: Scanner, macros: Macros, repeats: int) -> list[Line]:
    """On its own, a macro can hold anything that a message can."""
    start = scanner.position
    lines = [replace(e, repeats=e.repeats * repeats) for e in macros.take(scanner) or []]
    name = scanner.typed[start : scanner.position]
    said, label = _read_ending(scanner, lines, "")
    if label and (caution := _caution(lines[0], Written(name, said, label), macros)):
        lines[0].caution = caution
    return lines


def _read_ending(scanner: Scanner, lines: list[Line], advantage: str) -> tuple[str, str]:
    """Give the rolls their label.

    Returns any word for advantage that was in it, and the rest unless `#` has marked that.
    """
    start, first, said = scanner.position, lines[0], ""
    if found := scanner.take(words.REPEATS):
        for each in lines:
            each.repeats *= words.number_in(found[1] or "2")
    label, is_marked = _read_label(scanner)
    word, rest = ("", label) if is_marked else without_advantage(label)
    if advantage and (word or not give_advantage(first.form, advantage)):
        raise scanner.error(NO_D20, start)
    if word and not without_advantage(rest)[0] and give_advantage(first.form, word):
        said, label = f" {word}", rest
    elif word and _asks_for_advantage(first, label, word, rest):
        raise scanner.error(NO_D20, start)
    for each in lines:
        each.label = label or each.label
    return said, "" if is_marked else label


def _asks_for_advantage(line: Line, label: str, word: str, rest: str) -> bool:
    """After `2d20kh1` the word only says what has been done, and in `dis guy` it is no word."""
    is_meant = not rest or without_advantage(rest)[0] or label.lower().endswith(f"with {word}")
    return bool(is_meant) and not any(each.keep for each in pools_of(line.form))


def _read_label(scanner: Scanner) -> tuple[str, bool]:
    if scanner.sees(END):
        return "", False
    marked = found = scanner.take(HASH_LABEL)
    if not found and (
        advice := habit_in(scanner.text[scanner.position :].partition(";")[0].strip())
    ):
        raise scanner.error(advice)
    if not found and not scanner.sees(LOOKS_LIKE_NOTATION):
        found = scanner.take(WORD_LABEL)
    if not found:
        raise scanner.error(
            "I can't read this part. If it is a label, put # before it. /help roll shows the forms."
        )
    label = scanner.as_typed(found)
    # A roll pasted from a code span brings its closing backtick along.
    return label.rstrip("` ") if scanner.typed.startswith("`") else label, bool(marked)


def _caution(line: Line, written: Written, macros: Macros) -> Caution | None:
    """The other reading is offered only if it can be read, is another, and leaves no doubt."""
    if not (found := caution_on(written)) or macros.is_a_trial:
        return found
    other = f"{line.repeats}#" * (line.repeats > 1) + found.other
    try:
        read = _read_lines(other, macros.for_a_trial())
    except RuleError:
        return Caution(found.reason)
    is_the_same = [(each.form, each.repeats) for each in read] == [(line.form, line.repeats)]
    is_clear = not (is_the_same or any(each.caution for each in read))
    return Caution(found.reason, other * is_clear)


def _read_sentence(scanner: Scanner, macros: Macros) -> list[Line]:
    typed, lines = scanner.typed, list[Line]()
    if macros.depth >= limits.BRACKETS or "[[" in INLINE.sub("", typed):
        raise scanner.error("A roll in a sentence goes between [[ and ]].", typed.rindex("[["))
    macros.depth += 1
    for found in INLINE.finditer(typed):
        line, *more = _read_lines(found[1], macros)
        if more or line.repeats > 1:
            raise scanner.error("Each [[ ]] holds one roll.", found.start())
        line.around = typed[scanner.position : found.start()], ""
        lines.append(line)
        scanner.position = found.end()
    macros.depth -= 1
    assert lines[-1].around is not None
    lines[-1].around = lines[-1].around[0], typed[scanner.position :]
    if found_dice := re.search(r"\b\d+d\d+", INLINE.sub(" ", scanner.text)):
        lines[0].caution = Caution(f"{found_dice[0][:40]} is not between [[ ]], and is not rolled.")
    return lines


def _checked(lines: list[Line]) -> list[Line]:
    if not lines:
        raise RuleError("There is nothing to roll. Try 5d6 vs 16.")
    rolls = dice = 0
    for line in lines:
        if not line.repeats:
            raise RuleError("A roll is repeated at least once.")
        rolls += line.repeats
        dice += line.repeats * line.dice_asked
    if rolls > limits.ROLLS:
        raise RuleError(f"One message can hold at most {limits.ROLLS} rolls.")
    if dice > limits.DICE_ASKED:
        raise RuleError(f"A roll can ask for at most {limits.DICE_ASKED:,} dice.")
    return lines
