"""A NycosRPG persona: six Bases, skills with values of their own, Stuff and wounds."""

import re
from typing import ClassVar

from pydantic import BaseModel, Field

from rules.errors import RuleError
from rules.names import find, tidy_name
from rules.nycos.catalogue import ARMOUR, DAMAGE_TYPES, WEAPONS
from rules.sheet import Section, Sheet, Standing, erases, list_from, number_from, write_score

BASES = ("Brilliance", "Cognizance", "Grace", "Presence", "Resilience", "Resolve")
SOURCES = ("Marks", "Place", "Estates", "Ways")
HIGHEST_VALUE = 999
MOST_LISTED = 30


def nearest(dividend: int, divisor: int) -> int:
    """Divide, with halves going up."""
    return (2 * dividend + divisor) // (2 * divisor)


def core_of(base: int) -> int:
    return nearest(base, 5)


class Stuff(BaseModel):
    name: str
    category: str
    quality: int | None = None

    def __str__(self) -> str:
        return f"{self.name} ({self.category}{f', quality {self.quality}' if self.quality else ''})"


class Wound(BaseModel):
    damage: int
    kind: str
    # Marked again each round until the wound is tended.
    fatigue: int
    # Taken this round, so its fatigue is already marked.
    fresh: bool = False


class NycosSheet(Sheet):
    game = "nycos"
    title = "NycosRPG"
    example = "Grace 35, Resolve 20, Tracking 30"
    text_fields = ("notes", "weapons", "conditions")
    gear_field = "Weapons"
    aliases: ClassVar[dict[str, str]] = {"armor": "Armour", "weapon": "Weapons"}

    bases: dict[str, int] = Field(default_factory=lambda: dict.fromkeys(BASES, 25))
    skills: dict[str, int] = {}
    # Where each skill came from; one that is not here is a Way.
    sources: dict[str, str] = {}
    stuff: list[Stuff] = []
    weapons: dict[str, dict[str, int]] = {}
    armour: str = ""
    damage: int = 0
    fatigue: int = 0
    wounds: list[Wound] = []
    conditions: list[str] = []

    @property
    def foundation(self) -> int:
        return nearest(sum(self.bases.values()), len(BASES))

    @property
    def rollable(self) -> dict[str, int]:
        return self.skills | self.bases | {"Foundation": self.foundation}

    def allowance(self, source: str) -> int | None:
        return {"Marks": None, "Ways": self.foundation}.get(source, core_of(self.foundation))

    def skills_from(self, source: str) -> dict[str, int]:
        return {
            name: value
            for name, value in self.skills.items()
            if self.sources.get(name, "Ways") == source
        }

    def values(self) -> dict[str, str]:
        numbers = self.bases | self.skills | {"Damage": self.damage, "Fatigue": self.fatigue}
        lists = {"Weapons": self.weapons, "Conditions": self.conditions}
        texts = {name: " + ".join(each) for name, each in lists.items()} | {"Armour": self.armour}
        return {name: str(value) for name, value in numbers.items()} | texts

    def cells(self) -> dict[str, str]:
        arms = [
            name
            if name in WEAPONS and WEAPONS[name].damage == damage
            else "{} {} {}".format(name, *max(damage.items(), key=lambda pair: pair[1]))
            for name, damage in self.weapons.items()
        ]
        return self.fields() | {"Weapons": " + ".join(arms)}

    def write(self, field: str, value: str) -> None:
        if field in BASES:
            self.bases[field] = number_from(value, field, self.bases[field], HIGHEST_VALUE)
        elif field in ("Damage", "Fatigue"):
            setattr(
                self,
                field.lower(),
                number_from(value, field, getattr(self, field.lower()), HIGHEST_VALUE),
            )
            self.wounds = self.wounds if self.damage else []
        elif field == "Armour":
            self.armour = "" if erases(value) else find(value, ARMOUR, "armour")
        elif field == "Weapons":
            self.weapons = dict(map(self.weapon, list_from(value, field, MOST_LISTED, WEAPONS)))
        elif field == "Conditions":
            self.conditions = list(map(tidy_name, list_from(value, field, MOST_LISTED)))
        elif field.lower() == "foundation":
            raise RuleError("Foundation is the mean of the six Bases.")
        else:
            write_score(self.skills, field, value, HIGHEST_VALUE)

    def weapon(self, text: str) -> tuple[str, dict[str, int]]:
        """One that is carried or listed, or a new one written as `Torch Scorching 2`."""
        if made_up := re.fullmatch(r"(.+) (\w+) ([0-9]{1,2})", text.strip()):
            return tidy_name(made_up[1]), {
                find(made_up[2], DAMAGE_TYPES, "damage type"): int(made_up[3])
            }
        known = {name: weapon.damage for name, weapon in WEAPONS.items()} | self.weapons
        name = find(text, known, "weapon")
        return name, known[name]

    def standing(self) -> Standing:
        harm = {"damage": self.damage, "fatigue": self.fatigue}
        troubles = [f"{amount} {name}" for name, amount in harm.items() if amount]
        return Standing([f"Foundation {self.foundation}"], troubles + self.conditions)

    def sections(self) -> list[Section]:
        arms = [
            f"{name}: {', '.join(f'{k} {n}' for k, n in damage.items())}"
            for name, damage in self.weapons.items()
        ]
        harm = (
            [f"Damage {self.damage}, fatigue {self.fatigue}"] if self.damage or self.fatigue else []
        )
        harm += [
            f"{w.kind} wound {w.damage}{f', {w.fatigue} fatigue a round' if w.fatigue else ''}"
            for w in self.wounds
        ]
        return [
            Section("Bases", _with_cores(self.bases | {"Foundation": self.foundation})),
            *(Section(source, _with_cores(self.skills_from(source))) for source in SOURCES),
            Section("Arms", arms + ([f"{self.armour} armour"] if self.armour else [])),
            Section("Stuff", list(map(str, self.stuff))),
            Section("Harm", harm + self.conditions),
        ]


def _with_cores(values: dict[str, int]) -> list[str]:
    return [f"{name} {value} (Core {core_of(value)})" for name, value in values.items()]
