"""Who is acting, and with what, for the length of one command."""

import re
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.core.house_rules import HouseRules
from rules.core.names import one_line
from rules.core.randomness import Dice
from rules.engine.sheet import Sheet

S = TypeVar("S", bound=Sheet)


@dataclass
class Context:
    dice: Dice
    house: HouseRules
    is_gm: bool


@dataclass(eq=False)
class Actor(Generic[S]):
    id: str
    name: str
    sheet: S
    # The table is not shown a GM-run actor's figures.
    gm_run: bool = False


def read_mods(text: str, unit: str = "") -> tuple[int, list[str]]:
    """Split `+2, off hand, -1` into the sum of its numbers and its words.

    In a game whose modifiers are dice, a number may end with their `unit`, as in `+2d6`.
    """
    total, words = 0, []
    for part in filter(None, map(str.strip, one_line(text, "Modifiers", 300).split(","))):
        number = part.replace("−", "-").removesuffix(unit)
        if found := re.fullmatch(r"([+-]?) ?([0-9]{1,3})", number):
            total += int(found[1] + found[2])
        else:
            words.append(part)
    return total, words
