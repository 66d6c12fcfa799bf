"""What an exploit, technique, condition or piece of gear does, and what using it costs."""

from typing import Literal, Self

from pydantic import model_validator

from rules.engine.catalogue import Part
from rules.now.catalogue.amounts import NOTHING, Amount, Duration
from rules.now.catalogue.changes import Change
from rules.now.catalogue.vocabulary import Attribute, Period


class Check(Part):
    """A roll that an effect hangs on. A target who passes one escapes the effect."""

    # Any one of these, as are those in `against`.
    attributes: tuple[Attribute | Literal["INITIATIVE"], ...]
    difficulty: int | None = None
    against: tuple[Attribute | Literal["DEFENSE", "MENTAL DEFENSE", "damage"], ...] = ()
    who: Literal["self", "target"] = "self"

    def __str__(self) -> str:
        mark = f" vs {' or '.join(self.against)}" if self.against else f" {self.difficulty or ''}"
        verb = "roll" if self.who == "self" else "resisted by"
        return f"{verb} {' or '.join(self.attributes)}{mark}".strip()


class Cost(Part):
    # Attack dice, paid before the roll.
    dice: int = 0
    actions: int = 0
    chi: int = 0
    reaction: bool = False

    def words(self) -> list[str]:
        said = [
            (self.dice, f"costs {self.dice}d6"),
            (self.actions, f"{self.actions} action{'s' * (self.actions > 1)}"),
            (self.chi, f"{self.chi} chi"),
            (self.reaction, "reaction"),
        ]
        return [text for amount, text in said if amount]


class Effect(Part):
    """Changes that come together for one price. With no changes, it is story."""

    # Among its thing's effects. Sheets store it, so it is never changed or given to another.
    id: int = 0
    changes: tuple[Change, ...] = ()
    # What the changes leave unsaid, for the table to apply.
    note: str = ""
    # Otherwise it is always on.
    chosen: bool = False
    cost: Cost = Cost()
    # Nothing means no limit.
    uses: Amount = NOTHING
    per: Period = "day"
    checks: tuple[Check, ...] = ()
    # Unset, a chosen effect covers one roll and a condition stays until it is removed.
    lasts: Duration | None = None
    within_feet: Amount = NOTHING
    targets: Amount = NOTHING
    # It takes in everyone in a cone or a circle.
    area: bool = False

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if not self.changes and not self.note:
            raise ValueError("an effect needs a change or a note")
        if (self.uses or self.cost.words()) and not self.chosen:
            raise ValueError("an effect with a cost or a limit must be chosen")
        return self

    @property
    def story(self) -> bool:
        return not self.changes

    def __str__(self) -> str:
        period = "in all" if self.per == "ever" else f"per {self.per}"
        terms = [
            *self.cost.words(),
            *map(str, self.checks),
            f"lasts {self.lasts}" if self.lasts else "",
            f"within {self.within_feet} feet" if self.within_feet else "",
            f"targets: {self.targets}" if self.targets else "",
            f"{self.uses} {period}" if self.uses else "",
        ]
        changes = "; ".join(map(str, self.changes))
        parts = (changes, self.note, ", ".join(filter(None, terms)))
        return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)
