"""Text with two fair readings. It keeps the one that it has had, and the other is offered."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.dice.notation import words
from rules.dice.notation.scanner import tidy
from rules.dice.notation.tree import Caution

_FIRST_DICE = re.compile(r"\d*d(?:\d+|%|f)[a-z!<>=\d]*")


class Written(NamedTuple):
    """One roll, in its pieces. A label that follows `#` is left out."""

    sum: str
    target: str
    label: str


Rewrite = Callable[[Written, str, str], str]


def _labelled(roll: str, label: str) -> str:
    label = re.sub(r"[ ,:]+(and|with|then)?$|^(and|with|then)$", "", label.strip())
    return " ".join(roll.split()) + f" # {label}" * bool(label)


def _in_the_sum(roll: Written, before: str, rest: str) -> str:
    """What follows the number stays a label."""
    number = re.match(r"(?:\D*[\d.]+(?:d\S+)?(?: luck)?)?(?: ?[-+*] ?\d+(?:d\S+)?)*", rest)
    end = number.end() if number else 0
    return _labelled(f"{roll.sum} {rest[:end]} {roll.target}", f"{before.strip()}{rest[end:]}")


def _on_the_dice(roll: Written, before: str, rest: str) -> str:
    found = (each.match(f" {tidy(rest)};") for each in (words.KEEP, words.BEST, words.EXPLODING))
    end = next((each.end() - 1 for each in found if each), 0) or len(rest)
    how = f"keep {rest}" if rest.lower() in ("highest", "lowest") else rest[:end]
    dice = _FIRST_DICE.sub(lambda e: f"{e[0]} {how} ", tidy(roll.sum), count=1)
    return _labelled(f"{dice} {roll.target}", before + rest[end:])


def _as_a_target(roll: Written, before: str, rest: str) -> str:
    value = re.search(rf"\d+(?:d\d+)?|{words.BENCHMARK_NAMES}", rest, re.IGNORECASE)
    assert value is not None
    return _labelled(f"{roll.sum} vs {value[0]}", f"{before}{rest[value.end() :]}")


def _as_another_roll(roll: Written, before: str, rest: str) -> str:
    if roll.sum.strip().isdecimal():
        return _labelled(f"{roll.sum.strip()}#{rest}", before.strip(" ()"))
    return f"{_labelled(f'{roll.sum} {roll.target}', before)}; {rest}"


def _scaled(by: str) -> Rewrite:
    return lambda roll, before, _: _labelled(f"({roll.sum}){by} {roll.target}", before)


def _at_most(roll: Written, *_: str) -> str:
    return f"{roll.sum} {re.sub('^[a-zA-Z.]+', '<=', roll.target.strip())}"


def _bounded(roll: Written, before: str, rest: str) -> str:
    name, number = "max" if rest[1].lower() == "i" else "min", re.findall(r"\d+", rest)[0]
    return _labelled(f"{name}({roll.sum}, {number}) {roll.target}", before)


def _counting(roll: Written, before: str, rest: str) -> str:
    number = re.findall(r"\d+", rest)[0]
    dice = _FIRST_DICE.sub(rf"\g<0>cs>={number}", tidy(roll.sum), count=1)
    return _labelled(f"{dice} {roll.target}", before)


_ENDS = r"(?:highest|lowest|best|worst)"
# What in a label looks as if it was meant to count, and the roll in which it would.
_IN_A_LABEL: dict[str, Rewrite] = {
    r"(?:(?<![^ (])[-+−*×/]|(?<=[a-z])\+) ?(?:\d|d\d)|\bx ?\d+$": _in_the_sum,
    r"\b(?:plus|minus|times|divided by|with(?= \d+ luck)) \d": _in_the_sum,
    r"\b(?:vs\.?|versus|against|target|tn|dc|ac|beat)[: ]*\d|(?<![-=])[<>≥≤]=? ?\d": _as_a_target,
    rf"^(?:{words.BENCHMARK_NAMES})$|\b(?:{words.BENCHMARK_NAMES}) ?\[\d": _as_a_target,
    rf"\b(?:drop|discard|keep|take)\w* (?:the )?(?:\d|(?:\w+ )?{_ENDS}\b)": _on_the_dice,
    r"\bre-?roll\w* (?:any |all )?(?:\d|ones)": _on_the_dice,
    r"\bexplod(?:ing|es?)(?:$| on \d| \d| sixes| dice)": _on_the_dice,
    r"\b\d+d(?:\d|%|f\b)|(?:^|(?<=, )|(?<=and )|(?<=then ))d\d|\[\[": _as_another_roll,
    rf"\b(?:k[hl]?|d[hl]|r[ro])\d+\b|\b{_ENDS} \d|^(?:highest|lowest)$": _on_the_dice,
    r"\b(?:halved|half)$": _scaled("/2"),
    r"\bdoubled?$": _scaled("*2"),
    r"^or (?:less|lower|under|below)\b": _at_most,
    r"\b(?:min|max)(?:imum)?(?: of)? \d+$": _bounded,
    r"\b(?:count\w*|success\w*|hits?)(?: on| at)? \d+(?:'?s|\+)?$": _counting,
}
_LABELS = {re.compile(pattern, re.IGNORECASE): each for pattern, each in _IN_A_LABEL.items()}
# Notation that another bot reads in another way.
SUSPECT = re.compile(r"\d[x>≥]|d66|d20cs| ! ")
_TIMES = re.compile(r"(\d*d(\d+))x(\d+)(?![\dd])")
_COUNT = re.compile(r"(\d+d(\d+))(?:>=?|≥)(\d+)$")


def caution_on(roll: Written, text: str) -> Caution | None:
    """`text` is all of the roll as it was tidied, less any label that follows `#`."""
    for pattern, rewrite in _LABELS.items() if roll.label else ():
        if found := pattern.search(roll.label):
            before, rest = roll.label[: found.start()], roll.label[found.start() :]
            reason = f"“{rest[:40]}” is read as a label, and changes nothing."
            return Caution(reason, rewrite(roll, before, rest.replace("[[", "").replace("]]", "")))
    notation = " ".join(tidy(f"{roll.sum}{roll.target}").split())
    if (found := _TIMES.search(notation)) and 0 < int(found[3]) <= int(found[2]):
        other = _labelled(_TIMES.sub(r"\1e\3", notation, count=1), roll.label)
        return Caution(f"x{found[3]} multiplies. In Foundry it explodes.", other)
    is_a_pool = not notation.startswith("1d")
    if is_a_pool and (found := _COUNT.match(notation)) and int(found[3]) <= int(found[2]):
        other = _labelled(f"{found[1]}cs>={found[3]}", roll.label)
        return Caution("That compares the total. In Roll20 it counts the dice that pass.", other)
    if re.fullmatch(r"1?d66", notation):
        return Caution("That is one die of 66 sides.", _labelled("1d6*10 + 1d6", roll.label))
    if re.match(r"1?d20cs", notation):
        other = _labelled(re.sub(r"cs[<>=]*\d+", "", notation), roll.label)
        return Caution("cs counts successes. In Roll20 it marks a critical hit.", other)
    if roll.label and " ! " in text and notation.endswith(" !"):
        return Caution("! explodes the dice.", _labelled(notation[:-1], roll.label))
    return None
