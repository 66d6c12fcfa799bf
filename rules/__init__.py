"""The rules of the games. The names in `__all__` are Sweepdice's public Python API."""

import os
from collections.abc import Iterable

from rules.core.errors import RuleError
from rules.core.randomness import RandomDice, ScriptedDice
from rules.dice.notation.parser import parse
from rules.dice.odds.query import ask
from rules.dice.odds.report import Odds
from rules.dice.rolling.results import Roll
from rules.dice.rolling.roller import roll_lines

__all__ = ["Odds", "Roll", "RuleError", "odds", "roll"]

_dice = RandomDice(os.urandom)
if hasattr(os, "register_at_fork"):
    # A forked worker would otherwise repeat its parent's next rolls.
    os.register_at_fork(after_in_child=_dice.forget)


def roll(text: str, faces: Iterable[int] | None = None) -> Roll:
    """Roll `text` at random, or with exactly the `faces` given. Bad input raises RuleError."""
    _check_is_text(text)
    if faces is None:
        return Roll(roll_lines(parse(text), _dice))
    if not isinstance(faces, Iterable):
        raise RuleError("Faces are a list of whole numbers, such as [3, 4, 6].")
    script = ScriptedDice(faces)
    results = roll_lines(parse(text), script)
    script.check_used_up()
    return Roll(results)


def odds(text: str) -> Odds:
    """The odds of the first roll in `text`. Bad input, or too much work, raises RuleError."""
    _check_is_text(text)
    return ask(parse(text)[0].form).answer()


def _check_is_text(text: object) -> None:
    if not isinstance(text, str):
        raise RuleError("A roll is text, such as '5d6 vs 16'.")
