"""The plain words that a roll can have. Each must be followed by something that leaves no doubt:
`4d6 drop lowest` drops a die, and `3d6 drop kick` has a label."""

import re

from rules.dice.mechanics.benchmarks import BENCHMARKS
from rules.dice.notation.scanner import token

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"(?:\d+|{'|'.join(NUMBERS)})"
_FACE = rf"{_COUNT}(?:'?e?s)?"
_HIGH, _LOW = "highest|higher|high|best|top|largest", "lowest|lower|low|worst|bottom|smallest"
DICE = r"\d*d(?:[\d%\[{(]|f\b)"
BENCHMARK_NAMES = "|".join(BENCHMARKS).lower()
FUNCTIONS = "min|max|floor|ceil|round|abs"
_TERM = rf"(?:[\d($@{{]|{DICE}|(?:{FUNCTIONS})\()"
# In `against 2 goblins` and `over 10 rounds` the number counts something else.
_COUNTS_THINGS = r"(?:\d +(?!adv|dis|with|plus|minus|or\b)[a-z]|\d+ +(?:[a-z]+[a-rt-z]s|feet|ft)\b)"
_VALUE = rf"(?!{_COUNTS_THINGS})(?:{_TERM}|\[ *\d|(?:{BENCHMARK_NAMES})(?= *(?:$|[;#\[])))"
_TARGET_NAME = r"(?:(?:an? )?(?:ac|dc|tn|defen[cs]e|difficulty|target)(?: of)? *(?=\d))"

_MEETING = (
    rf"vs\.? *(?=\d\d)|"
    r"(?:vs\.?|versus|v\.?|against|needing|needs?|diff(?:iculty)?|target number|target(?= *\d\d))"
    rf":? *{_TARGET_NAME}?(?={_VALUE})|(?:tn|dc):? *(?=\d)|(?=(?:{BENCHMARK_NAMES}) *\[ *\d)"
)
COMPARING = {
    "at least": ">=",
    "at most": "<=",
    **dict.fromkeys(("over", "above"), ">"),
    **dict.fromkeys(("under", "below"), "<"),
}
_COMPARISON = rf"(?:{_MEETING}|({'|'.join(COMPARING)}) +(?=\d)(?={_VALUE}))"
COMPARISON = re.compile(rf",? +{_COMPARISON}", re.ASCII)
TARGET_NAME = token(_TARGET_NAME)

_BONUS = rf"(?:{_COUNT}|an?)(?:d6)? +(?:luck|rep|reputation|tech)\b"
_SIGN = rf"(?:(?:plus|(minus)) +(?={_TERM})|(?:with|and|using|spend|spending|w/) +(?={_BONUS}))"
SIGN = re.compile(rf",? +{_SIGN}|, *(?={_BONUS})", re.ASCII)
SCALING = re.compile(rf" +(?:times|multiplied by|(divided by)) +(?={_TERM})", re.ASCII)
REPEATS = re.compile(rf",? +(?:({_COUNT}) times|twice)(?= *(?:$|[;#]))", re.ASCII)

_ADVANTAGE = r"(?:with |at |w/ ?)?(adv|advantage|dis|disadv|disadvantage)"
ADVANTAGE = token(rf"{_ADVANTAGE}(?::(?= *{DICE})|(?= *(?:[-+]|{DICE})|,? +{_COMPARISON}))")
# At the end of other words it needs a `with`, a comma or a bracket, unless it is `adv`.
_AT_THE_END = r"(?:, +| +(?=with |at |w/|\()|(?<!\bno)(?<!not)(?<!out)(?<!n't) +(?=adv\b|disadv\b))"
ADVANTAGE_IN_LABEL = re.compile(
    rf"^\(?{_ADVANTAGE}\)?(?:,? +(?!of\b)|[.!]*$)|{_AT_THE_END}\(?{_ADVANTAGE}\)?[.!]*$",
    re.IGNORECASE,
)

_KEEP = (
    r"(keep|take|pick|choose|drop|discard|remove|ignore|minus(?= +(?:the +)?[a-z]+est))(?:p?ing)?"
    rf"[ -]+(?:the +)?(?:(?:({_COUNT}) +)?(?:({_HIGH})|({_LOW}))(?: +({_COUNT}))?|({_COUNT}))"
    r"(?: +(?:dice|die))?"
)
KEEPING = ("keep", "take", "pick", "choose")
_BEST = rf"(?:({_HIGH})|{_LOW}) +(\d+)"
_EXPLODING = rf"explod(?:ing|es?)(?: +(?:on +)?({_FACE})(\+(?! *\d))?)?"
_REROLLING = rf"re-?roll(?:ing)? +(?:any +|all +)?({_FACE})(?: +(once|until|forever))?"
_ANOTHER = r"(?:and +)?(?:drop|keep|re-?roll|explod)"
_NEXT = rf"(?:x ?\d|[.!]+$|[-+*/)\]}},;#<>≥≤]|$|{_ANOTHER}|{_SIGN}|{_COMPARISON})"


def _after_dice(pattern: str, can_lead_a_label: str = "(?!)") -> re.Pattern[str]:
    ending = rf"\b(?:(?= *{_NEXT})|(?= +{_ADVANTAGE})|{can_lead_a_label})"
    return re.compile(rf",? +(?:and +)?(?:{pattern})(?:(?<=\+)|{ending})(?:[.!]+$)?", re.ASCII)


# `drop lowest strength` leaves no doubt, as `keep 3 goblins` and `take the high road` do.
KEEP = _after_dice(_KEEP, r"(?<=lowest)(?= )|(?<=highest)(?= )")
BEST, EXPLODING, REROLLING = map(_after_dice, (_BEST, _EXPLODING, _REROLLING))

_WORDS = r"[^\W\d][^\d+;#<>=≥≤()\[\]{}*/$@]{0,60}?"
_NOT_A_NAME = rf"(?:i?e|k|kh|kl|dh|dl|d|x|r|vs|dc)\b|{DICE}|{_SIGN}|{_COMPARISON}"
_PLUS = r"(?: *\+ *| +- *|-(?=\d)| +(?:plus|minus) +)"
_AIMED = rf"(?: *[<>≥≤]=? *\d|,? +(?:{_MEETING}))"
_MORE_DICE = rf"{_PLUS}\(*(?:{DICE}|{_BONUS})| *\+ *[$@]\w|(?:,| +with| +using) +{_BONUS}"
_GOES_ON = rf"(?:{_PLUS}\d+(?: +[a-z]+)*?)*?(?:{_MORE_DICE}|{_AIMED})"
# Words name a part if dice or a target come after them. Once one has, the last words do too.
NAME = re.compile(rf" +(?!{_NOT_A_NAME})(?P<name>{_WORDS})(?={_GOES_ON})")
LAST_NAME = re.compile(rf" +(?!{_NOT_A_NAME})(?P<name>{_WORDS})(?= *(?:$|[;#])|{_PLUS}\d|{_AIMED})")


def number_in(text: str) -> int:
    """Such as `3`, `three`, `6s` or `sixes`."""
    if digits := re.match(r"\d+", text):
        return int(digits[0])
    return next(at for at, each in enumerate(NUMBERS) if text.startswith(each))
