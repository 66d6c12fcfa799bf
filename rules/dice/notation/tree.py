"""A roll once it has been read. The roller, the chat line and the odds all walk this tree.

Trees are cached and shared, so only the parser may change one. They are not frozen because a frozen
dataclass takes three times as long to build.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.dice.countdown import Speed
from rules.dice.notation.limits import LARGEST

NO_FACES, D20 = range(0), range(1, 21)
# The faces of a set, whose dice are its totals.
ANY_TOTAL = range(-LARGEST, LARGEST)
# The last divides exactly, as it does inside a function that rounds.
Scaling = Literal["*", "/", "÷"]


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
    # Each of these takes one from the count of hits.
    misses: range = NO_FACES
    # Of a die with faces of one's own. `faces` then runs from its lowest to its highest.
    own: tuple[int, ...] = ()
    # Luck, reputation or tech dice.
    is_bonus: bool = field(default=False, compare=False)

    def score(self, value: int) -> int:
        """What a die that is kept adds to the total."""
        value = self.clamp(value)
        return value if self.hits is None else (value in self.hits) - (value in self.misses)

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
    rest: tuple[tuple["Scaling", "Expression"], ...]


@dataclass(slots=True, unsafe_hash=True)
class Brackets:
    inner: "Expression"


@dataclass(slots=True, unsafe_hash=True)
class Noted:
    """A part with a name, as in `2d6[fire]` or `1d8 + 3 slashing`."""

    inner: "Expression"
    note: str


@dataclass(slots=True, unsafe_hash=True)
class Counted:
    """Dice whose number is itself rolled, as in `(1d4)d6`."""

    count: "Expression"
    pool: Pool


@dataclass(slots=True, unsafe_hash=True)
class Group:
    """A set such as `{1d6, 1d8}kh1`, or `min` or `max`. Its totals are the dice of `rule`."""

    items: tuple["Expression", ...]
    rule: Pool
    function: str = ""


@dataclass(slots=True, unsafe_hash=True)
class Call:
    """Of `floor`, `ceil`, `round` or `abs`."""

    function: str
    inner: "Expression"


Expression = int | Pool | Sum | Product | Brackets | Noted | Counted | Group | Call


def pools_in(node: Expression) -> Iterator[Pool]:
    match node:
        case Pool():
            yield node
        case Brackets(inner) | Noted(inner) | Call(_, inner):
            yield from pools_in(inner)
        case Sum(terms):
            yield from (pool for _, term in terms for pool in pools_in(term))
        case Product(first, rest):
            yield from (pool for _, term in ((1, first), *rest) for pool in pools_in(term))
        case Group(items):
            yield from (pool for item in items for pool in pools_in(item))
        case Counted(count, pool):
            yield from (*pools_in(count), pool)


def constant_of(node: Expression) -> int | None:
    """What whole numbers add up to, if it is no more than that."""
    match node:
        case int():
            return node
        case Brackets(inner) | Noted(inner):
            return constant_of(inner)
        case Sum(terms):
            values = [(sign, constant_of(term)) for sign, term in terms]
            known = [sign * value for sign, value in values if value is not None]
            return sum(known) if len(known) == len(terms) else None
    return None


@dataclass(slots=True, unsafe_hash=True)
class Check:
    """A sum, with the target it is compared to if it has one."""

    expression: Expression
    comparison: str = ""
    target: Expression | None = None
    benchmark: str = ""
    # It is a sum with several names in it, each of which gets a subtotal.
    has_parts: bool = False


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


class Caution(NamedTuple):
    """Text that has a second fair reading."""

    reason: str
    # The roll that reads in the other way, if there is one.
    other: str = ""

    def __str__(self) -> str:
        return f"{self.reason}{self.other and f' Did you mean {self.other}?'}"


@dataclass(slots=True, unsafe_hash=True)
class Line:
    """One roll of those that `;` separates. `text` is its notation, without the label."""

    form: Form
    repeats: int
    label: str
    dice_asked: int
    text: str
    caution: Caution | None = None
    # Of a roll inside a sentence: the words before it, and for the last one those after it.
    around: tuple[str, str] | None = None
