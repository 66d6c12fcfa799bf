"""Figures that may hang on a score or a roll: 3, 2d6, WIL/2, 5*WIL, CHI dice."""

import re
from collections.abc import Mapping
from typing import get_args

from pydantic import model_validator

from rules.dice.mechanics.benchmarks import dice_for
from rules.engine.catalogue import Part
from rules.now.catalogue.vocabulary import Attribute, Unit

_WRITTEN = re.compile(r"(-?)(?:(\d+)\*)?(\d+d6|[A-Za-z$][^/-]*)(?:/(\d+)( up)?)?(-\d+)?")
_BASES = {
    *(name + form for name in get_args(Attribute) for form in ("", " dice", " check")),
    *("HEALTH", "DEFENSE", "MENTAL DEFENSE", "SPEED"),
    # In the exploit's own career, in all careers, and in the skill being rolled.
    *("grade", "grades", "ranks"),
}


class Amount(Part):
    """`times` × (`dice` d6, or the score in `of`) ÷ `over` + `plus`.

    With neither dice nor a score it is the plain number `times`.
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

    @property
    def rolled(self) -> bool:
        """Whether it takes a roll, of its own dice or of a check."""
        return bool(self.dice) or self.of.endswith(" check")

    def value(self, scores: Mapping[str, int]) -> int:
        """The figure for someone with these scores. Part of a score is never less than 1."""
        if self.rolled:
            raise ValueError(f"{self} has to be rolled")
        if not self.of:
            return self.times
        name = self.of.removesuffix(" dice")
        base = scores[name] if name == self.of else dice_for(scores[name])
        whole = abs(self.times) * base
        part = -(-whole // self.over) if self.rounds_up else whole // self.over
        return max(part, min(whole, 1)) * (-1 if self.times < 0 else 1) + self.plus

    def __bool__(self) -> bool:
        return self.times != 0

    def __str__(self) -> str:
        sign, times = "−" if self.times < 0 else "", abs(self.times)
        if self.plain:
            return f"{sign}{times:,}"
        base = self.of or f"{self.dice}d6"
        product = base if times == 1 else f"{times:,} × {base}"
        over = f"/{self.over}" if self.over > 1 else ""
        over += ", rounded up" * self.rounds_up
        return sign + product + over + (f" − {-self.plus}" if self.plus else "")


NOTHING = Amount(times=0)


class Duration(Part):
    count: Amount
    unit: Unit

    def __str__(self) -> str:
        return f"{self.count} {self.unit[:-1] if str(self.count) == '1' else self.unit}"
