"""Figures that may hang on a score or a roll: 3, 2d6, WIL/2, 5*WIL, CHI dice."""

import re
from typing import Literal, get_args

from pydantic import model_validator

from rules.engine.catalogue import Part
from rules.now.catalogue.vocabulary import Attribute, Derived, Unit

THEIR = "their "
_WRITTEN = re.compile(r"(-?)(?:(\d+)\*)?(\d+d6|[A-Za-z$][^/+-]*)(?:/(\d+)( up)?)?([+-]\d+)?")
_SCORES = {
    *(name + form for name in get_args(Attribute) for form in ("", " dice")),
    *get_args(Derived),
    *("SOAK", "STRUCTURE", "TOUGHNESS", "natural damage", "grade", "grades", "shield"),
    "squares moved",
}
# These are known only when the roll that they change is made.
OF_THE_ROLL = {"ranks", "quality", "earlier unarmed attacks", *(THEIR + each for each in _SCORES)}
_BASES = {
    *_SCORES,
    *OF_THE_ROLL,
    *(f"{name} check" for name in get_args(Attribute)),
    *("count", "total", "blow", "benchmarks"),
}
_IN_WORDS = {
    "count": "N",
    "total": "the roll",
    "blow": "the damage",
    "benchmarks": "the benchmarks reached",
    "ranks": "your ranks in the skill",
    "quality": "its quality",
    "squares moved": "the squares that you have moved",
    "grade": "career grade",
    "grades": "your career grades",
    "shield": "your shield's DEFENSE",
}


class Amount(Part):
    """`times` × (`dice` d6, or the figure named in `of`) ÷ `over` + `plus`.

    With neither dice nor a figure it is the plain number `times`.
    """

    times: int
    dice: int = 0
    of: str = ""
    over: int = 1
    rounds_up: bool = False
    plus: int = 0

    @model_validator(mode="before")
    @classmethod
    def _read(cls, written: object) -> object:
        if isinstance(written, int):
            return {"times": written}
        if not isinstance(written, str):
            return written
        if not (found := _WRITTEN.fullmatch(written)):
            raise ValueError(f"{written} is not an amount")
        minus, times, of, over, up, plus = found.groups()
        if not of[0].isdigit() and of not in _BASES:
            raise ValueError(f"{of} is not a score")
        base = {"of": of} if of in _BASES else {"dice": of.removesuffix("d6")}
        rest = {"over": over or 1, "rounds_up": bool(up), "plus": plus or 0}
        return {"times": minus + (times or "1"), **base, **rest}

    @property
    def plain(self) -> bool:
        return not self.dice and not self.of

    def given(self, base: int) -> int:
        """What it comes to. Part of a score is never less than 1, but part of a count can be."""
        if self.plain:
            return self.times
        whole = abs(self.times) * base
        part = -(-whole // self.over) if self.rounds_up else whole // self.over
        least = 0 if self.of == "count" else min(whole, 1)
        return max(part, least) * (-1 if self.times < 0 else 1) + self.plus

    def __bool__(self) -> bool:
        return self.times != 0

    def __str__(self) -> str:
        sign, times = "−" if self.times < 0 else "", abs(self.times)
        if self.plain:
            return f"{sign}{times:,}"
        base = _IN_WORDS.get(self.of, self.of) or f"{self.dice}d6"
        product = base if times == 1 else f"{times:,} × {base}"
        over = f"/{self.over}" if self.over > 1 else ""
        over += " (rounded up)" * self.rounds_up
        plus = f" {'+' if self.plus > 0 else '−'} {abs(self.plus)}" if self.plus else ""
        return sign + product + over + plus


NOTHING = Amount(times=0)


class Duration(Part):
    count: Amount
    unit: Unit

    def __str__(self) -> str:
        return f"{self.count} {self.unit[:-1] if str(self.count) == '1' else self.unit}"


# "roll" is the next roll that it applies to. "next turn" ends as the user's next turn starts.
Lasts = (
    Duration
    | Literal["roll", "turn", "round", "next turn", "end of next turn", "fight", "until ended"]
)
