"""What to say to someone who writes a roll as another bot would take it."""

import re

from rules.dice.notation.tree import Line

# What follows the part that could be read, and the form that Sweepdice takes.
HABITS = {
    r"(adv|dis)(advantage|antage)?( *[+-] *\d.*)?$": (
        "For advantage write 2d20kh1, and for disadvantage 2d20kl1."
    ),
    r"(i?e|k|kh|kl|dh|dl)( *[+-] *\d.*)?$|![a-z]*$": (
        "Put the operator on its dice, as in 3d6! or 4d6kh3."
    ),
    r"(v|versus) *\d|=>|=<|= *\d": "A target is written vs 16, >= 16 or <= 16.",
    r"[%^] *\d": "The arithmetic is + - * / and brackets.",
    r"ir\d": "Write rr1 to reroll until it stops.",
    r"f\d": "Failures are not counted against successes. Count them apart, as in 10d10cs1.",
    r"<< *\d": "Count the low dice with cs<=3.",
    r"d\d": "Join dice with +, or drop the lowest as in 4d6dl1.",
    r"\d+d\d": "Join dice with +, or repeat a roll as in 6#4d6kh3.",
    r"d\b(?!-)": "Dice need their sides, as in 5d6.",
    r"(kh|kl|dh|dl|k)\d": "Only dice can be kept or dropped, as in 4d6kh3.",
}
_HABITS = {re.compile(pattern): advice for pattern, advice in HABITS.items()}
_ROLL_IN_LABEL = re.compile(r"\b(vs\.?|dc) *\d|[+-] *\d*d\d", re.IGNORECASE)


def habit_in(rest: str) -> str | None:
    """Advice on the rest of a roll, if it would mislead as a label."""
    return next((advice for habit, advice in _HABITS.items() if habit.match(rest)), None)


def caution(line: Line) -> str:
    """A label runs to the end, so a target or dice after one are only text."""
    return (
        "the end of the label was not rolled: put labels last"
        if _ROLL_IN_LABEL.search(line.label)
        else ""
    )
