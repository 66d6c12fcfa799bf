"""A roll once it has been read. The roller, the chat line and the odds all walk this tree.

Trees are cached and shared, so nothing may change one. They are not frozen only because a frozen
dataclass takes three times as long to build.
"""

from dataclasses import dataclass, field
from typing import Literal

from rules.dice.countdown import Speed

NO_FACES = range(0)


@dataclass(slots=True, unsafe_hash=True)
class Keep:
    """Keep or drop so many of the highest or lowest dice."""

    keeps: bool
    highest: bool
    count: int


@dataclass(slots=True, unsafe_hash=True)
class Pool:
    """Dice of one kind. Its operators apply in the order of the fields."""

    text: str = field(compare=False)
    count: int
    faces: range
    reroll: range = NO_FACES
    reroll_once: bool = False
    explode: range = NO_FACES
    compound: bool = False
    minimum: int | None = None
    maximum: int | None = None
    keep: tuple[Keep, ...] = ()
    hits: range | None = None

    def clamp(self, value: int) -> int:
        if self.minimum is not None and value < self.minimum:
            return self.minimum
        return value if self.maximum is None else min(value, self.maximum)

    def kept(self, count: int) -> range:
        """Which of `count` dice stay, by their places from lowest to highest."""
        places = range(count)
        for step in self.keep:
            size = min(step.count, len(places))
            size = size if step.keeps else len(places) - size
            places = places[len(places) - size :] if step.highest == step.keeps else places[:size]
        return places


@dataclass(slots=True, unsafe_hash=True)
class Sum:
    """Terms, each with its sign."""

    terms: tuple[tuple[int, "Expression"], ...]


@dataclass(slots=True, unsafe_hash=True)
class Product:
    first: "Expression"
    rest: tuple[tuple[Literal["*", "/"], "Expression"], ...]


@dataclass(slots=True, unsafe_hash=True)
class Brackets:
    inner: "Expression"


@dataclass(slots=True, unsafe_hash=True)
class Noted:
    """A term with a note, as in `2d6[fire]`."""

    inner: "Expression"
    note: str


Expression = int | Pool | Sum | Product | Brackets | Noted


@dataclass(slots=True, unsafe_hash=True)
class Check:
    """A sum, with the target it is compared to if it has one."""

    expression: Expression
    comparison: str = ""
    target: Expression | None = None
    benchmark: str = ""


@dataclass(slots=True, unsafe_hash=True)
class Qdr:
    value: int
    opponent: int | None = None


@dataclass(slots=True, unsafe_hash=True)
class Action:
    rating: int


@dataclass(slots=True, unsafe_hash=True)
class Frag:
    attacker: float
    target: float
    modifier: int


@dataclass(slots=True, unsafe_hash=True)
class WholeCountdown:
    dice: int
    speed: Speed | None


Shorthand = Qdr | Action | Frag | WholeCountdown
Form = Check | Shorthand


@dataclass(slots=True, unsafe_hash=True)
class Line:
    """One roll of those that `;` separates. `text` is its notation, without the label."""

    form: Form
    repeats: int
    label: str
    dice_asked: int
    text: str
