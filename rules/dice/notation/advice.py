"""What to say to someone who writes a roll as another bot would take it."""

import re

# What follows the part that could be read, and the form that Sweepdice takes.
HABITS = {
    r"(i?e|k|kh|kl|dh|dl)( *[+-] *\d.*)?$|![a-z]*$": (
        "Put the operator on its dice, as in 3d6! or 4d6kh3."
    ),
    r"(v|versus) *\d|=>|=<|= *\d": "A target is written vs 16, >= 16 or <= 16.",
    r"([%^]|\*\*) *\d": "The arithmetic is + - * / and brackets.",
    r"\.\d": "Numbers are whole. For one and a half times, write * 3 / 2.",
    r"ir\d": "Write rr1 to reroll until it stops.",
    r"(cf|df|f|b)[<>=]*\d": "Count successes less failures as in 5d10t8f1.",
    r"xo?[<>=]+\d": "Dice explode as in 3d6! or 3d6!>=5, and added dice explode too.",
    r"[hl]\d+$": "Keep the highest or lowest as in 2d20kh1 or 2d20kl1.",
    r"<< *\d": "Count the low dice with cs, as in 8d6cs<=3.",
    r"d\d": "Join dice with +, or drop the lowest as in 4d6dl1.",
    r"\d+d\d": "Join dice with +, or part two rolls with ; as in 1d20; 2d6.",
    r"d\b(?!-)": "Dice need their sides, as in 5d6.",
    r"(kh|kl|dh|dl|k)\d": "Only dice or a set can be kept or dropped: 4d6kh3, or {1d6, 1d8}kh1.",
}
# For a roll that cannot be read from its start.
STARTS = {
    r"(adv|dis)\w*( *[+-] *\d+)?$": "Name the die too, as in 1d20+5 adv.",
    r"(repeat|rr|multiroll)\b": "Repeat a roll as in 6#4d6kh3.",
    r".*?\b\d*d\d": "Put the dice first, as in 1d20+5 stealth, or between [[ ]] in a sentence.",
}
_HABITS, _STARTS = ({re.compile(k): text for k, text in each.items()} for each in (HABITS, STARTS))


def habit_in(rest: str) -> str | None:
    """Advice on the rest of a roll, if it would mislead as a label."""
    return next((advice for habit, advice in _HABITS.items() if habit.match(rest)), None)


def advice_on_start(text: str) -> str | None:
    return next((advice for start, advice in _STARTS.items() if start.match(text.strip())), None)
