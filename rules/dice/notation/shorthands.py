"""Reading the games' own rolls: `qdr 35`, `action 6`, `frag 1 vs 2` and `countdown 5`."""

import re

from rules.dice.countdown import Speed
from rules.dice.notation.scanner import Scanner, token
from rules.dice.notation.sums import SumReader
from rules.dice.notation.tree import Action, Form, Frag, Qdr, WholeCountdown, constant_of

SHORTHAND = token(r"(qdr|action|frag|countdown)(?![a-z])")
INTEGER = token(r"([+-]?) *(\d+)(?:%|d6\b)?")
MODIFIER = token(r"([+-]|plus|minus) *(\d+)")
SPAN = token(r"(\d{1,3}(?:\.\d)?|\.\d)(?!\d)")
VERSUS = token(r"vs\.?(?![a-z])|(?:versus|against) +(?=[\d@])")
FIELD = token("@")
ANOTHER_RATING = token(r"vs\.? *\d")
SPEED = token(r"(?:, *|\()?(slow|medium|fast)\)?(?=$|[ ;#])")

EXAMPLES = {
    "qdr": "qdr 35, or qdr 35 vs 40 for a contest",
    "action": "action 6, with the rating to roll at or under",
    "frag": "frag 1 vs 2, with the attacker's Span and then the target's",
    "countdown": "countdown 5, or countdown 5 fast",
}


def read_shorthand(reader: SumReader) -> Form | None:
    scanner = reader.scanner
    if not (found := scanner.take(SHORTHAND)):
        return None
    word = found[1]

    def need(pattern: re.Pattern[str]) -> re.Match[str]:
        if not (part := scanner.take(pattern)):
            raise scanner.error(f"Write it as {EXAMPLES[word]}.")
        return part

    def value() -> int:
        if scanner.sees(FIELD) and (number := constant_of(reader.term())) is not None:
            return number + _modifiers(scanner)
        return scanner.number("".join(need(INTEGER).groups())) + _modifiers(scanner)

    if word == "qdr":
        return Qdr(value(), value() if scanner.take(VERSUS) else None)
    if word == "action":
        rating = value()
        if scanner.sees(ANOTHER_RATING):
            raise scanner.error("For a contest use /check, or roll both: action 6; action 5.")
        return Action(rating)
    if word == "frag":
        attacker = float(need(SPAN)[1])
        need(VERSUS)
        return Frag(attacker, float(need(SPAN)[1]), _modifiers(scanner))
    if (dice := value()) < 1:
        raise scanner.error("A countdown needs at least one die.", found.end())
    speed = scanner.take(SPEED)
    return WholeCountdown(dice, Speed(speed[1]) if speed else None)


def _modifiers(scanner: Scanner) -> int:
    total = 0
    while found := scanner.take(MODIFIER):
        total += scanner.number(found[2]) * (-1 if found[1] in ("-", "minus") else 1)
    return total
