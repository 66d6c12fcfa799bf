"""A NycosRPG persona: six Bases, skills with values of their own, Stuff and wounds."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from rules.core.errors import RuleError
from rules.core.house_rules import HouseRules
from rules.core.names import find, tidy_name
from rules.engine.catalogue import Catalogue, derived
from rules.engine.sheet import References, Section, Sheet, Standing
from rules.engine.sheet.draft import Draft
from rules.engine.sheet.facts import Gauge
from rules.engine.sheet.limits import (
    PLENTY,
    CappedCount,
    HandedIn,
    Name,
    at_most,
    between,
    each_of,
    one_of,
)
from rules.engine.sheet.lists import ListField, typed_list
from rules.engine.sheet.naming import FOR_GEAR
from rules.engine.sheet.parcels import Parcel
from rules.engine.sheet.phrases import as_typed
from rules.engine.sheet.spelling import Choices
from rules.engine.sheet.values import MOST_SKILLS, erases, number_from, write_score
from rules.nycos import card_reader
from rules.nycos.catalogue import BOOK, DAMAGE_TYPES, Armour, Weapon
from rules.nycos.parts import MOST_STUFF, MOST_WOUNDS, SOURCES, Stuff, Wound

BASES = ("Brilliance", "Cognizance", "Grace", "Presence", "Resilience", "Resolve")
HIGHEST_VALUE = 999
MOST_LISTED = 50
Value = Annotated[int, between(0, HIGHEST_VALUE)]
Damage = Annotated[
    dict[Annotated[str, one_of(*DAMAGE_TYPES)], Annotated[int, between(0, 99)]],
    at_most(len(DAMAGE_TYPES), lambda kinds: not kinds and "needs a kind of damage"),
]
NOT_FIELDS = {
    (*FOR_GEAR, "stuff"): "Did you mean Weapons or Armour? /character build adds Stuff.",
    ("cash", "money", "gold", "dollars"): "A NycosRPG sheet has no money. Put it after “Notes:”.",
    ("hp", "health", "hit points", "wounds"): "Did you mean Damage or Fatigue?",
    ("initiative", "init"): "Initiative is not on the sheet: it is rolled for each fight.",
}


def nearest(dividend: int, divisor: int) -> int:
    """Divide, with halves going up."""
    return (2 * dividend + divisor) // (2 * divisor)


def core_of(base: int) -> int:
    return nearest(base, 5)


@derived
def _list_fields(catalogue: Catalogue) -> dict[str, ListField]:
    return {
        "Weapons": ListField(MOST_LISTED, Choices("weapon", catalogue[Weapon])),
        "Conditions": ListField(MOST_LISTED, is_open=True),
    }


class NycosSheet(Sheet):
    game = "nycos"
    title = "NycosRPG"
    example = "Grace 35, Resolve 20, Tracking 30"
    synonyms: ClassVar[dict[str, str]] = {"condition": "Conditions", "dmg": "Damage"}
    not_fields = {word: reason for words, reason in NOT_FIELDS.items() for word in words}
    worked_out = ("foundation",)
    aside = r"Core \d+"
    headings = ("Bases", *SOURCES, "Arms", "Stuff", "Harm")
    tabs: ClassVar[dict[str, tuple[str, ...]]] = {
        "Skills": tuple(SOURCES),
        "Gear": ("Arms", "Stuff"),
        "Story": ("Notes",),
    }
    gear_field = "Weapons"
    aliases: ClassVar[dict[str, str]] = {
        "armor": "Armour",
        "weapon": "Weapons",
        "cognisance": "Cognizance",
    }

    catalogue: HandedIn[Catalogue] = BOOK
    # How many boxes of harm put them down, by the house rule. 0 leaves it to the GM.
    track: HandedIn[int] = 0
    bases: Annotated[dict[str, Value], each_of(*BASES)] = Field(
        default_factory=lambda: dict.fromkeys(BASES, 25)
    )
    skills: Annotated[dict[Name, Value], at_most(MOST_SKILLS)] = {}
    # Where each skill came from; one that is not here is a Way. It stays if the skill is removed.
    sources: Annotated[dict[Name, Annotated[str, one_of(*SOURCES)]], at_most(1000)] = {}
    stuff: Annotated[list[Stuff], at_most(MOST_STUFF)] = []
    weapons: Annotated[dict[Name, Damage], at_most(MOST_LISTED)] = {}
    armour: str = ""
    damage: CappedCount = 0
    fatigue: CappedCount = 0
    wounds: Annotated[list[Wound], at_most(MOST_WOUNDS)] = []
    conditions: Annotated[list[Name], at_most(MOST_LISTED)] = []

    def play_by(self, house: HouseRules, catalogue: Catalogue) -> None:
        self.track, self.catalogue = int(house.nycos_track), catalogue

    @property
    def foundation(self) -> int:
        return nearest(sum(self.bases.values()), len(BASES))

    @property
    def suits(self) -> list[str]:
        """The armour that can be named: the catalogue's, and what is worn even if it is missing."""
        return [*self.catalogue[Armour], *filter(None, [self.armour])]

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

    @property
    def list_fields(self) -> Mapping[str, ListField]:
        return _list_fields(self.catalogue)

    def references(self) -> Iterable[References]:
        """A weapon's damage is written on the sheet, so it needs the catalogue no more."""
        return [References("armour", filter(None, [self.armour]), self.catalogue[Armour])]

    def parcels(self) -> list[Parcel]:
        return [
            *(_parcel(name, weapon=damage) for name, damage in self.weapons.items()),
            *(_parcel(name, armour=name) for name in filter(None, [self.armour])),
            *(_parcel(each.name, stuff=each.model_dump()) for each in self.stuff),
        ]

    def parcel_of(self, typed: str) -> Parcel:
        if name := Choices("armour", self.catalogue[Armour]).get(typed):
            return _parcel(name, armour=name)
        if name := self.list_fields["Weapons"].known.get(typed):
            return _parcel(name, weapon=self.weapon(name)[1])
        stuff = Stuff(name=tidy_name(typed), category="Useful")
        return _parcel(stuff.name, stuff=stuff.model_dump())

    def change_by(self, parcel: Parcel) -> None:
        details, is_gained = json.loads(parcel.details), parcel.count > 0
        if "stuff" in details:
            if len(self.stuff) + parcel.count > MOST_STUFF:
                raise RuleError(f"A sheet holds at most {MOST_STUFF} pieces of Stuff.")
            self.stuff += [Stuff(**details["stuff"]) for _ in range(parcel.count)]
            for _ in range(-parcel.count):
                self.stuff.remove(Stuff(**details["stuff"]))
        elif "armour" in details:
            if parcel.count + bool(self.armour) > 1:
                raise RuleError("A sheet has room for one suit of armour.")
            self.armour = parcel.name * is_gained
        elif parcel.count + (parcel.name in self.weapons) > 1:
            raise RuleError(f"A sheet has room for one {parcel.name}.")
        elif is_gained:
            self.carry(parcel.name, details["weapon"])
        else:
            del self.weapons[parcel.name]

    def skill_names(self) -> Collection[str]:
        return self.skills

    def lists(self) -> dict[str, list[str]]:
        return {"Weapons": list(self.weapons), "Conditions": self.conditions}

    def values(self) -> dict[str, str]:
        numbers = self.bases | self.skills | {"Damage": self.damage, "Fatigue": self.fatigue}
        texts = {name: " + ".join(each) for name, each in self.lists().items()}
        texts["Armour"] = self.armour
        return {name: str(value) for name, value in numbers.items()} | texts

    def cells(self) -> dict[str, str]:
        listed = self.catalogue[Weapon]
        arms = [
            name
            if name in listed and listed[name].damage == damage
            else "{} {} {}".format(name, *max(damage.items(), key=lambda pair: pair[1]))
            for name, damage in self.weapons.items()
        ]
        return super().cells() | {
            "Weapons": typed_list(arms, "Weapons", self.list_fields["Weapons"])
        }

    def write(self, field: str, value: str) -> None:
        if field in BASES:
            self.bases[field] = number_from(value, field, self.bases[field], HIGHEST_VALUE)
        elif field in ("Damage", "Fatigue"):
            key = field.lower()
            setattr(self, key, number_from(value, field, getattr(self, key), PLENTY))
            self.wounds = self.wounds if self.damage else []
        elif field == "Armour":
            self.armour = "" if erases(value) else find(value, self.suits, "armour")
        elif field.lower() == "foundation":
            raise RuleError("Foundation is the mean of the six Bases.")
        else:
            write_score(self.skills, field, value, HIGHEST_VALUE)

    def write_list(self, field: str, names: list[str]) -> None:
        if field == "Weapons":
            self.weapons = dict(map(self.weapon, names))
        else:
            self.conditions = list(dict.fromkeys(map(tidy_name, names)))

    def read_section(self, draft: Draft, title: str, lines: list[str]) -> list[str]:
        return card_reader.read_section(self, draft, title, lines)

    def carry(self, name: str, damage: dict[str, int]) -> None:
        self.check_room("Weapons", name not in self.weapons)
        self.weapons[name] = damage

    def weapon(self, text: str) -> tuple[str, dict[str, int]]:
        """One that is carried or listed, or a new one written as `Torch Scorching 2`."""
        if text in self.weapons:
            return text, self.weapons[text]
        if made_up := re.fullmatch(r"(.{1,100}?):? (\w+) ([0-9]{1,2})", text.strip()):
            return tidy_name(made_up[1]), {
                find(made_up[2], DAMAGE_TYPES, "damage type"): int(made_up[3])
            }
        known = {name: each.damage for name, each in self.catalogue[Weapon].items()} | self.weapons
        name = Choices("weapon", known).pick(text)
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
        marked, text = self.damage + self.fatigue, f"Damage {self.damage}, fatigue {self.fatigue}"
        harm = [Gauge(text, self.track - marked, self.track) if self.track else text] * bool(marked)
        harm += map(str, self.wounds)
        return [
            Section("Bases", _with_cores(self.bases | {"Foundation": self.foundation})),
            *(Section(source, _with_cores(self._as_typed(source))) for source in SOURCES),
            Section("Arms", arms + ([f"{self.armour} armour"] if self.armour else [])),
            Section("Stuff", list(map(str, self.stuff))),
            Section("Harm", harm + self.conditions),
            self.missing(),
        ]

    def _as_typed(self, source: str) -> dict[str, int]:
        return {as_typed(NycosSheet, n): value for n, value in self.skills_from(source).items()}


def _with_cores(values: dict[str, int]) -> list[str]:
    return [f"{name} {value} (Core {core_of(value)})" for name, value in values.items()]


def _parcel(name: str, **details: object) -> Parcel:
    return Parcel(name=name, details=json.dumps(details))
