"""What an effect changes for as long as it is in force."""

from functools import cached_property
from typing import Literal, Self

from pydantic import model_validator

from rules.engine.catalogue import Part
from rules.now.catalogue.amounts import NOTHING, Amount, Lasts
from rules.now.catalogue.predicates import ALWAYS, When
from rules.now.catalogue.vocabulary import Attribute, DamageType, Moment, Recipient, Stat

OPERATIONS = ("add", "percent", "set", "at_least")


class BaseModifier(Part):
    when: When = ALWAYS
    # Whose roll or figure it changes: its carrier's, their foe's, or their allies'.
    of: Literal["self", "foe", "allies"] = "self"
    # The rest is for an effect that is used. Unset, it lasts as the effect does.
    to: Recipient = "self"
    on: Moment = "use"
    lasts: Lasts | None = None
    # It ends sooner if it has counted in so many rolls.
    times: Amount = NOTHING


class Adjustment(BaseModifier):
    """Changes a number. It has one of the four operations, which are made in this order."""

    stat: Stat
    add: Amount | None = None
    # Of the figure so far, so 150 adds half.
    percent: Amount | None = None
    set: Amount | None = None
    at_least: Amount | None = None
    # Only the best bonus and the worst penalty of a group count.
    group: str = ""
    # Each further use adds to it, up to this.
    builds_to: Amount = NOTHING

    @model_validator(mode="after")
    def _has_one_operation(self) -> Self:
        if sum(getattr(self, each) is not None for each in OPERATIONS) != 1:
            raise ValueError(f"a change to {self.stat} needs one of {', '.join(OPERATIONS)}")
        return self

    @cached_property
    def operation(self) -> str:
        return next(each for each in OPERATIONS if getattr(self, each) is not None)

    @cached_property
    def amount(self) -> Amount:
        amount: Amount = getattr(self, self.operation)
        return amount


class Immunity(BaseModifier):
    immune: tuple[str, ...]


class Substitution(BaseModifier):
    """Another attribute is rolled. One that is always on is taken only if it is better."""

    roll: Attribute


class OtherSkill(BaseModifier):
    """An attack is made with this skill, if it is better than the weapon's own."""

    or_skill: str


class DamageChange(BaseModifier):
    deals: DamageType | Literal["stun"]


class Success(BaseModifier):
    """No roll is needed."""

    succeeds: Literal[True]


class Ban(BaseModifier):
    """An attack is refused, a technique's focus roll fails, and a check is left to the GM."""

    forbids: Literal["attacks", "techniques", "checks"]


class Relief(BaseModifier):
    """The worst condition short of an extreme one counts as the next milder, or as none."""

    eases: Literal[True]


AnyModifier = (
    Adjustment | Immunity | Substitution | OtherSkill | DamageChange | Success | Ban | Relief
)
