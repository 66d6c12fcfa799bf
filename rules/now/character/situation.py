"""All that an effect can hang on: who is involved, and the roll that is being made."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from rules.core.randomness import Dice
from rules.now.character.model import ActiveEffect, NowCharacter

# Among the words for a weapon.
TWO_HANDED = "two-handed"


@dataclass(slots=True)
class Party:
    sheet: NowCharacter
    id: str = ""
    # The entries that count only in this attack: a weapon, its traits, upgrades and ammunition.
    wields: tuple[str, ...] = ()
    # Whom they have attacked in this fight, and with what they have attacked in this turn.
    attacked: Collection[str] = ()
    earlier_attacks: Sequence[str] = ()
    # The kinds of their last attack in the fight, and the words for its weapon.
    last_attack: Collection[str] = ()
    # Who has grabbed them and with which entry, if that is known.
    held_by: str = ""
    held_with: str = ""
    # The resolver's note of their modifiers, for as long as nothing passing is on them.
    lasting: Mapping[object, Sequence[Any]] | None = None


class Claim(NamedTuple):
    """What the table has said of an entry, by naming it."""

    ask: str = ""
    number: int | None = None


class Roll(NamedTuple):
    purposes: Collection[str] = ()
    attack: Collection[str] = ()
    # Several, until it is settled which is rolled.
    attributes: Collection[str] = ()
    skill: str = ""
    ranks: int = 0
    # What is rolled for SPEED by someone who is driving.
    vehicle_speed: int = 0
    # The weapon's name, traits and skills.
    weapon: Collection[str] = ()
    damage: Collection[str] = ()
    # How many times each of the book's modifiers applies.
    positions: Mapping[str, int] = {}
    using: Collection[str] = ()
    # The book's penalties that were named, and the pools that are spent from, as `REP dice`.
    mods: Collection[str] = ()
    # While an exploit's cost is worked out, it alone counts as being used.
    is_pricing: bool = False
    feet: int = 0
    increments: int = 0
    price: int = 0
    is_adjacent: bool = False
    is_grenade: bool = False
    is_first_attack: bool = False
    is_first_shot: bool = False
    # By the entry, or by the words of a circumstance that holds for any entry.
    claims: Mapping[str, Claim] = {}


NO_ROLL = Roll()


@dataclass(slots=True)
class Situation:
    me: Party
    foe: Party | None = None
    roll: Roll = NO_ROLL
    in_fight: bool = False
    # Of the fight, once it has begun. Round 0 is the ambush turn.
    round: int | None = None
    # Without them, an amount that would be rolled counts as its mean.
    dice: Dice | None = None
    # The resolver notes here each running effect that has counted.
    counted: list[ActiveEffect] = field(default_factory=list)

    @classmethod
    def of(cls, sheet: NowCharacter) -> Self:
        return cls(Party(sheet))

    @property
    def sheet(self) -> NowCharacter:
        return self.me.sheet

    def reversed(self) -> "Situation":
        """As the foe sees it."""
        assert self.foe is not None
        return self._with(self.foe, self.me, self.roll)

    def rolling(self, **facts: Any) -> "Situation":
        return self._with(self.me, self.foe, self.roll._replace(**facts))

    def _with(self, me: Party, foe: Party | None, roll: Roll) -> "Situation":
        return Situation(me, foe, roll, self.in_fight, self.round, self.dice, self.counted)
