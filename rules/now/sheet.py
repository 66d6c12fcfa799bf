"""A N.O.W. character as fields to set and sections to read."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import ClassVar, get_args

from rules.house_rules import HouseRules
from rules.names import find, fold, tidy_name
from rules.now.catalogue.backgrounds import SKILL_CATEGORIES
from rules.now.catalogue.careers import CAREERS
from rules.now.catalogue.chi import TECHNIQUES
from rules.now.catalogue.combat import CONDITIONS
from rules.now.catalogue.exploits import EXPLOITS
from rules.now.catalogue.gear import QUALITIES
from rules.now.catalogue.heritages import HERITAGES
from rules.now.catalogue.objects import SIZES
from rules.now.catalogue.vehicles import VEHICLE_UPGRADES
from rules.now.catalogue.weapons import WEAPON_UPGRADES
from rules.now.character import ATTRIBUTES, GRANTED, HOLISTIC, Belonging, Body, Hero, in_time
from rules.now.derived import (
    DERIVED,
    POOLS,
    figure,
    health_left,
    load,
    natural_damage,
    pool_left,
    pool_size,
)
from rules.now.effects import THINGS
from rules.now.picks import with_picks
from rules.now.pools import dice_for
from rules.sheet import Section, Sheet, Standing, erases, list_from, number_from, write_score

HIGHEST_SCORE = 200
MOST_LISTED = 60
COUNTS = {
    "Cash": "money",
    "XP": "xp",
    "Age": "years",
    "Attack dice": "pool",
    "Damage dice": "damage_dice",
    "XP value": "worth",
}
LISTS = ("Careers", "Exploits", "Techniques", "Gear", "Conditions", "Addictions", "Body")
LISTED: dict[str, Iterable[str]] = {
    "Careers": CAREERS,
    "Exploits": EXPLOITS,
    "Techniques": TECHNIQUES,
    "Gear": THINGS,
    "Conditions": CONDITIONS,
}
UPGRADES = (*THINGS, *WEAPON_UPGRADES, *VEHICLE_UPGRADES, GRANTED, HOLISTIC)
_THINGS = {fold(each): each for each in THINGS}
_NOTES = {fold(each): each for each in (*UPGRADES, *QUALITIES)}


def belonging_from(text: str) -> Belonging:
    """Read `Pistol`, `high Pistol` or `Pistol (high) ×2`. What the book lacks is a label."""
    name, item = text.strip(), Belonging(name="")
    if several := re.fullmatch(r"(.+) ×([1-9][0-9]{0,4})", name):
        name, item.count = several[1], int(several[2])
    if fold(name) not in _THINGS:
        name = _without_notes(name, item)
    item.name = _THINGS.get(fold(name)) or tidy_name(name)
    return item


def _without_notes(text: str, item: Belonging) -> str:
    """Move a quality and upgrades from the text to the item."""
    for bracket in re.finditer(r" \(", text if text.endswith(")") else ""):
        if notes := _notes_in(text[bracket.end() : -1]):
            item.quality = next((each for each in notes if each in QUALITIES), item.quality)
            item.upgrades = [each for each in notes if each not in QUALITIES]
            return text[: bracket.start()]
    first, _, rest = text.partition(" ")
    if fold(first) in QUALITIES and rest:
        item.quality = fold(first)
        return rest
    return text


def _notes_in(text: str) -> list[str]:
    """Nothing unless each is known. Some hold commas, so the longest is tried first."""
    parts, notes = text.split(","), list[str]()
    while parts and len(notes) < MOST_LISTED:
        size = next((n for n in (3, 2, 1) if fold(",".join(parts[:n])) in _NOTES), 0)
        if not size:
            break
        notes.append(_NOTES[fold(",".join(parts[:size]))])
        del parts[:size]
    return [] if parts else notes


def condition_named(text: str) -> str:
    names = {
        alias: each.name for each in CONDITIONS.values() for alias in (each.name, *each.aliases)
    }
    return names[find(text, names, "condition")]


class NowSheet(Hero, Sheet):
    game = "now"
    title = "N.O.W."
    example = "STR 4, AGI 6, pistols 3"
    text_fields = ("notes", *map(fold, LISTS))
    suggested_skills = tuple(
        dict.fromkeys(s for each in SKILL_CATEGORIES.values() for s in each.skills)
    )
    gear_field = "Gear"
    following_fields = (*DERIVED, *(f"{name} left" for name in ("HEALTH", *POOLS, "chi")))
    aliases: ClassVar[dict[str, str]] = {
        **{word: short for short, word in ATTRIBUTES.items()},
        "hp": "HEALTH",
        "defence": "DEFENSE",
        "mental defence": "MENTAL DEFENSE",
    }

    def play_by(self, house: HouseRules) -> None:
        self.house = house

    @property
    def derived(self) -> dict[str, int]:
        return {name: figure(self, name) for name in DERIVED}

    def _lists(self) -> dict[str, list[str]]:
        lists: tuple[Iterable[object], ...] = (
            self.careers,
            self.exploits,
            self.techniques,
            self.gear,
            self.conditions,
            self.addictions,
            self.body,
        )
        return {name: list(map(str, each)) for name, each in zip(LISTS, lists, strict=True)}

    def values(self) -> dict[str, str]:
        left = {f"{name} left": pool_left(self, name) for name in (*POOLS, "chi")}
        counts = {name: getattr(self, key) for name, key in COUNTS.items()}
        numbers = (
            self.attributes
            | {"HEALTH left": health_left(self)}
            | left
            | self.skills
            | self.derived
            | counts
        )
        texts = {
            "Size": self.size,
            "Scale": self.scale or "creature",
            "Heritage": self.heritage,
            "Dead": "yes" if self.dead else "no",
        }
        lists = {name: " + ".join(each) for name, each in self._lists().items()}
        return {name: str(value) for name, value in numbers.items()} | texts | lists

    def cells(self) -> dict[str, str]:
        gone = {"HEALTH": self.damage, **self.spent}
        used = [f"{name} left" for name, amount in gone.items() if amount]
        blanks = {name: "" for name in self.following_fields if name not in used}
        return self.fields() | blanks | {name: str(n) for name, n in self.overrides.items()}

    def write(self, field: str, value: str) -> None:
        if field in ATTRIBUTES:
            self.attributes[field] = number_from(
                value, field, self.attributes[field], HIGHEST_SCORE
            )
        elif field in COUNTS:
            highest = HIGHEST_SCORE if field in ("Attack dice", "Damage dice") else 999_999
            setattr(
                self,
                COUNTS[field],
                number_from(value, field, getattr(self, COUNTS[field]), highest),
            )
        elif field in DERIVED and erases(value):
            self.overrides.pop(field, None)
        elif field in DERIVED:
            self.overrides[field] = number_from(value, field, figure(self, field), 100_000)
        elif field in LISTS:
            self._write_list(field, list_from(value, field, MOST_LISTED, LISTED.get(field, ())))
        elif field == "HEALTH left":
            full = figure(self, "HEALTH")
            self.damage = full - number_from(value, field, health_left(self), full)
        elif (pool := field.removesuffix(" left")) != field and pool in (*POOLS, "chi"):
            full = pool_size(self, pool)
            self.spent[pool] = full - number_from(value, field, pool_left(self, pool), full)
        elif field == "Size":
            self.size = find(value, SIZES, "size")
        elif field == "Scale":
            self.scale = find(value, ("creature", "vehicle", "warmachine"), "scale").removeprefix(
                "creature"
            )
        elif field == "Heritage":
            self.heritage = "" if erases(value) else find(value, HERITAGES, "heritage")
        elif field == "Dead":
            self.dead = find(value, ("yes", "no"), "choice") == "yes"
        else:
            write_score(self.skills, field, value, HIGHEST_SCORE)

    def _write_list(self, field: str, names: list[str]) -> None:
        match field:
            case "Careers":
                self.careers = [find(each, CAREERS, "career") for each in names]
            case "Exploits":
                # Searching hundreds of names for each of a roster's exploits takes seconds.
                found = (e if e in EXPLOITS else find(e, EXPLOITS, "exploit") for e in names)
                self.exploits = list(dict.fromkeys(found))
            case "Techniques":
                known = (find(each, TECHNIQUES, "technique") for each in names)
                self.techniques = {
                    name: self.techniques.get(name, TECHNIQUES[name].cost) for name in known
                }
            case "Gear":
                held = {str(each): each for each in self.gear}
                self.gear = [held.get(each.strip()) or belonging_from(each) for each in names]
            case "Conditions":
                self.conditions = {
                    name: self.conditions.get(name, 0) for name in map(condition_named, names)
                }
            case "Body":
                self.body = list(dict.fromkeys(find(e, get_args(Body), "body") for e in names))
            case _:
                self.addictions = list(map(tidy_name, names))

    def sections(self) -> list[Section]:
        if self.agency:
            return [Section("Organization", self.agency.describe())]
        derived = self.derived
        pools = [
            f"{n} {pool_left(self, n)} of {size}d6" for n in POOLS if (size := pool_size(self, n))
        ]
        statistics = [f"HEALTH {health_left(self)} of {derived.pop('HEALTH')}", *pools]
        statistics += (
            [f"Chi {pool_left(self, 'chi')} of {pool_size(self, 'chi')} {self.stance}".strip()]
            if self.techniques
            else []
        )
        statistics += [f"{name} {value}" for name, value in derived.items()]
        life = [
            self.heritage,
            f"age {self.years}" * bool(self.years),
            self.size,
            self.build,
            *self.body,
            self.scale and f"{self.scale} scale",
        ]
        careers = [f"{name} {grade}" for name, grade in Counter(self.careers).items()]
        purse = [f"${self.money:,}", f"{self.xp:,} XP", f"{load(self):g} lb carried"]
        return [
            Section("Attributes", _with_dice(self.attributes)),
            Section("Derived", [*statistics, f"Natural damage {natural_damage(self)}d6"]),
            Section("Skills", _with_dice(self.skills)),
            Section("Life", [", ".join(filter(None, life)), *careers]),
            Section(
                "Exploits",
                [
                    *(with_picks(self, name) for name in self.exploits),
                    *(f"{n} ({cost} chi)" for n, cost in self.techniques.items()),
                ],
            ),
            Section("Gear", [*map(str, self.gear), ", ".join(purse)]),
            Section("State", self.troubles() + [f"addicted to {each}" for each in self.addictions]),
        ]

    def standing(self) -> Standing:
        health = f"HEALTH {health_left(self)} of {figure(self, 'HEALTH')}"
        luck = f"LUCK {pool_left(self, 'LUCK')} of {pool_size(self, 'LUCK')}"
        if self.damage:
            return Standing([luck], [health, *self.troubles()])
        return Standing([health, luck], self.troubles())

    def troubles(self) -> list[str]:
        conditions = [
            f"{name} ({in_time(rounds)})" if rounds else name
            for name, rounds in self.conditions.items()
        ]
        clocks = [f"{name}: {clock.pool.dice}d6" for name, clock in self.clocks.items()]
        boons = list(dict.fromkeys(boon.source for boon in self.boons))
        return (
            ["dead"]
            if self.dead
            else [
                *clocks,
                *conditions,
                *(each for each in self.environments if each not in self.clocks),
                *boons,
            ]
        )


def _with_dice(scores: dict[str, int]) -> list[str]:
    return [f"{name} {score} ({dice_for(score)}d6)" for name, score in scores.items()]
