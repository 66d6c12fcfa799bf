"""Text with two fair readings. It keeps the one that it has had, and the other is offered."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.dice.notation import words
from rules.dice.notation.scanner import tidy
from rules.dice.notation.tree import Caution

_FIRST_DICE = re.compile(r"\d*d(?:\d+|%|f)[a-z!<>=\d]*")
_NUMBER = rf"(?:\d+|{'|'.join(words.NUMBERS)})"
_ENDS = r"(?:highest|lowest|higher|lower|best|worst)"
_OPERATIONS = "plus|minus|times|divided by|add|subtract|take away"
_FACES = rf"{_NUMBER}(?:'?e?s|\+)?"
_BONUS = r"(?:luck|rep|tech)"


class Written(NamedTuple):
    """One roll, in its pieces. A label that follows `#` is left out."""

    sum: str
    target: str
    label: str


# Given a roll, and its label before and from the words in doubt, it gives the other reading.
Rewrite = Callable[[Written, str, str], str]


def _labelled(roll: str, label: str) -> str:
    label = re.sub(r"(^|[ ,:]+)(and|with|then|to|using|w/|spend)?$", "", label.strip(" ()."))
    return " ".join(roll.split()) + f" # {label}" * bool(label)


def _in_digits(text: str) -> str:
    return re.sub(rf"\b{_NUMBER}\b", lambda e: str(words.number_in(e[0])), tidy(text), count=1)


def _in_the_sum(roll: Written, before: str, rest: str) -> str:
    """What follows the number stays a label."""
    text = re.sub(r"^(subtract|take away|less)", "minus", _in_digits(rest))
    text = re.sub(r"^(add|and|mod|bonus)|^(?=\d)", "plus ", text).replace(" a d", " d")
    number = re.match(rf"\D*[\d.]+(?:d\S+)?(?: {_BONUS})?(?: ?[-+*] ?\d+(?:d\S+)?)*", text)
    end = number.end() if number else 0
    label = f"{before.strip()}{rest[len(rest) - len(text[end:]) :]}"
    return _labelled(f"{roll.sum} {text[:end]} {roll.target}", label)


def _with_bonus_dice(roll: Written, before: str, rest: str) -> str:
    _, kind, *count = rest.split()
    return _labelled(f"{roll.sum} + {''.join(count) or 1} {kind} {roll.target}", before)


def _on_the_dice(roll: Written, before: str, rest: str) -> str:
    found = (each.match(f" {tidy(rest)};") for each in (words.KEEP, words.BEST, words.EXPLODING))
    end = next((each.end() - 1 for each in found if each), 0) or len(rest)
    how = f"keep {rest}" if rest.lower() in ("highest", "lowest") else rest[:end]
    dice = _FIRST_DICE.sub(lambda e: f"{e[0]} {how} ", tidy(roll.sum), count=1)
    return _labelled(f"{dice} {roll.target}", before + rest[end:])


def _as_a_target(roll: Written, before: str, rest: str) -> str:
    value = re.search(rf"\d+(?:d\d+)?|{words.BENCHMARK_NAMES}", rest, re.IGNORECASE)
    label = f"{before.strip(' (')}{rest[value.end() :]}" if value else ""
    return _labelled(f"{roll.sum} vs {value[0]}", label) if value else ""


def _as_more_dice(roll: Written, before: str, rest: str) -> str:
    rest = rest.replace("[[", "").replace("]]", "")
    if roll.sum.strip().isdecimal():
        return _labelled(f"{roll.sum.strip()}#{rest}", before)
    if (named := re.fullmatch(r"(\w+) and ", before)) and "d20" not in tidy(roll.sum):
        return f"{roll.sum} {named[1]} + {rest} {roll.target}".strip()
    if heading := re.search(r"\w+: $", before):
        before, rest = before[: heading.start()], heading[0] + rest
    return f"{_labelled(f'{roll.sum} {roll.target}', before)}; {rest}"


def _repeated(roll: Written, before: str, rest: str) -> str:
    count = re.sub(r"\D", "", _in_digits(rest)) or "2"
    return _labelled(f"{count}#{roll.sum} {roll.target}", before)


def _around(start: str, end: str) -> Rewrite:
    return lambda roll, before, _: _labelled(f"{start}{roll.sum}{end} {roll.target}", before)


def _at_the_end(roll: Written, before: str, rest: str) -> str:
    return _labelled(f"{roll.sum} {roll.target} {rest}", before)


def _at_most(roll: Written, *_: str) -> str:
    return f"{roll.sum} {re.sub('^[a-zA-Z.]+', '<=', roll.target.strip())}"


def _bounded(roll: Written, before: str, rest: str) -> str:
    name, number = "max" if rest[1].lower() == "i" else "min", re.findall(r"\d+", rest)[0]
    return _labelled(f"{name}({roll.sum}, {number}) {roll.target}", before)


def _counting(roll: Written, before: str, rest: str) -> str:
    number = words.number_in(re.findall(rf"\b{_NUMBER}", tidy(rest))[0])
    dice = _FIRST_DICE.sub(rf"\g<0>cs>={number}", tidy(roll.sum), count=1)
    return _labelled(f"{dice} {roll.target}", before)


def _as_sides(roll: Written, _: str, rest: str) -> str:
    return f"{roll.sum.strip()}d{words.number_in(tidy(rest))}"


# What in a label looks as if it was meant to count. The first that fits is taken.
_IN_A_LABEL: dict[str, Rewrite] = {
    r"(?:(?<![^ (])[-+−*×/]|(?<=[a-z])\+) ?(?:\d|d\d)|\bx ?\d+$": _in_the_sum,
    rf"\b(?:{_NUMBER} times|twice|\d+x)$": _repeated,
    rf"\b(?:{_OPERATIONS}) (?:{_NUMBER}|a?\s?d\d)": _in_the_sum,
    rf"\b{_NUMBER} {_BONUS}\b|^and (?:\d+|a d\d+)$|\b(?:less|mod|bonus) \d+$": _in_the_sum,
    rf"\b(?:plus|with) {_BONUS}(?: \d+)?$": _with_bonus_dice,
    r"\brepeat \d+$|\bfor each of (?:the )?\d+\b": _repeated,
    r"\b(?:vs\.?|versus|against|target|tn|dc|ac|beat)[: ]*(?!\d [a-z]+s\b)\d": _as_a_target,
    rf"(?<![-=])[<>≥≤]=? ?\d|^(?:{words.BENCHMARK_NAMES})$": _as_a_target,
    rf"\b(?:{words.BENCHMARK_NAMES}) ?\[\d|\b(?:at least|under|over) \d+$": _as_a_target,
    rf"\b(?:drop|discard|keep|take|remove)\w* (?:the )?(?:\d+$|(?:\w+ )?{_ENDS}\b)": _on_the_dice,
    rf"\bre-?roll\w* (?:any |all )?(?:\d|ones)|^and (?:the )?{_ENDS}": _on_the_dice,
    r"\bexplod(?:ing|es?)(?:$| on \d| \d| sixes| dice)": _on_the_dice,
    r"\b\d+d(?:\d|%|f\b)|(?:^|(?<=, )|(?<=and )|(?<=then ))d\d|\[\[": _as_more_dice,
    rf"\b(?:k[hl]?|d[hl]|r[ro])\d+\b|\b{_ENDS} \d|^(?:highest|lowest)$": _on_the_dice,
    r"\b(?:halved|half|half damage)$": _around("(", ")/2"),
    r"\bdoubled$|^double$": _around("(", ")*2"),
    r"\bround(?:ed|ing)? up\b": _around("ceil(", ")"),
    r"^or (?:less|lower|under|below)\b": _at_most,
    r"\b(?:min|max)(?:imum)?(?: of)? \d+\)?$": _bounded,
    rf"\b(?:count\w*|success\w*|hits on)(?: on| at)? {_FACES}(?: and up| or \w+)?$": _counting,
    rf"^{_NUMBER}[- ]sided\b": _as_sides,
}
# The same, for a roll that starts or is made in a certain way.
_AFTER_A_ROLL: dict[tuple[str, str], Rewrite] = {
    ("countdown", r"\b(?:slow|medium|fast)$"): _at_the_end,
    (
        r"(?<![2-9])d20(?!k)",
        r"(?<=\w )(?<!no )(?<!not )(?<!out )(?<!of )(?<!an )(?:dis)?advantage$",
    ): (_at_the_end),
    (r"(?<![2-9])d20(?!k)", r"(?<=\w )(?<!no )(?<!of )dis$"): _at_the_end,
    (r"(?<![2-9])d20", r"^ea$"): lambda roll, *_: re.sub("1?d20", "3d20kh1", tidy(roll.sum)),
}
_RULES = [
    (re.compile(roll), re.compile(label, re.IGNORECASE), rewrite)
    for (roll, label), rewrite in (
        {("", k): v for k, v in _IN_A_LABEL.items()} | _AFTER_A_ROLL
    ).items()
]


class _Notation(NamedTuple):
    """Notation that another bot reads in another way."""

    pattern: str
    reason: str
    # What takes the place of the match.
    other: str
    applies: Callable[[re.Match[str]], bool] = lambda _: True


def _is_a_face(found: re.Match[str]) -> bool:
    return 0 < int(found["face"]) <= int(found["sides"])


_POOL = r"^(?P<dice>(?!1d)\d+d(?P<sides>\d+))"
_TOTAL = "That compares the total. In Roll20 it counts the dice that pass."
_NOTATIONS = (
    _Notation(
        r"(?P<dice>\d*d(?P<sides>\d+))x(?P<face>\d+)(?![\dd])",
        "x multiplies. In Foundry it explodes.",
        r"\g<dice>e\g<face>",
        _is_a_face,
    ),
    _Notation(r"^(.*d.*) x([2-9])$", "x multiplies, and does not repeat.", r"\2#\1"),
    _Notation(r"^([2-9])x (?=\d*d)", "x multiplies, and does not repeat.", r"\1#"),
    _Notation(rf"{_POOL}(?:>=?|≥)(?P<face>\d+)$", _TOTAL, r"\g<dice>cs>=\g<face>", _is_a_face),
    _Notation(rf"{_POOL}(?:<=?|≤)(?P<face>\d+)$", _TOTAL, r"\g<dice>cs<=\g<face>", _is_a_face),
    _Notation(
        rf"{_POOL} diff(?:iculty)? (?P<face>\d+)$",
        "That compares the total, and counts no successes.",
        r"\g<dice>cs>=\g<face>",
        _is_a_face,
    ),
    _Notation(r"^\{[^,]*\}[<>].*", _TOTAL, ""),
    _Notation(r"d(\d+)!>\1(?!\d)", "No face is above that, so none explodes.", r"d\1!"),
    _Notation(r"^\+d20", "That is one d20. In Dice Maiden it has advantage.", "2d20kh1"),
    _Notation(r"^-d20$", "That is minus one d20. In Dice Maiden it has disadvantage.", "2d20kl1"),
    _Notation(
        r"^([2-9]|\d\d)(d\d+)([-+])\3(\d+)$",
        "That adds to the total. In Rollem it changes each die.",
        r"\1\2 \3 \1*\4",
    ),
    _Notation(r"^1?d66$", "That is one die of 66 sides.", "1d6*10 + 1d6"),
    _Notation(r"^(1?d20)cs[<>=]*\d+", "cs counts successes. In Roll20 it marks a critical.", r"\1"),
)
# None of those can be in a roll that lacks this.
SUSPECT = re.compile(r"[\d}][x<>≥≤]| x\d|d66|d20cs|!>|[-+]{2}|^[-+]d20| diff")


def caution_on(roll: Written) -> Caution | None:
    notation = " ".join(tidy(f"{roll.sum}{roll.target}").split())
    # In Roll20 a backslash starts a comment.
    label = "" if roll.label.startswith("\\") else roll.label
    for about, pattern, rewrite in _RULES if label else ():
        if (found := pattern.search(label)) and about.search(notation):
            before, rest = label[: found.start()], label[found.start() :]
            reason = f"“{rest[:40]}” is read as a label, and changes nothing."
            return Caution(reason, rewrite(roll, before, rest))
    for each in _NOTATIONS:
        if (found := re.search(each.pattern, notation)) and each.applies(found):
            other = re.sub(each.pattern, each.other, notation, count=1)
            return Caution(each.reason, _labelled(other, label))
    return _on_the_last_word(notation, label) if label else None


def _on_the_last_word(notation: str, label: str) -> Caution | None:
    """It may have been meant as the start of the label."""
    head, _, last = notation.rpartition(" ")
    if last == "!":
        return Caution("! explodes the dice.", _labelled(head, label))
    if not re.fullmatch(_BONUS, last):
        return None
    reason = f"“{last}” makes the dice before it {last} dice."
    if label.isdecimal():
        return Caution(reason, f"{head} + {label} {last}")
    is_a_name = "d20" in head or re.match(r"(of|check|roll|save)\b", label.lower())
    return Caution(reason, _labelled(head, f"{last} {label}")) if is_a_name else None
