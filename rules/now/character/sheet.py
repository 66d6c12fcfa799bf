"""A N.O.W. character as fields to set and sections to read."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import ClassVar, get_args

from rules.core.house_rules import HouseRules
from rules.core.names import find, tidy_name
from rules.dice.mechanics.benchmarks import dice_for
from rules.engine.catalogue import Catalogue, derived
from rules.engine.sheet import Reading, References, Section, Sheet, Standing
from rules.engine.sheet.draft import Draft
from rules.engine.sheet.facts import Gauge
from rules.engine.sheet.limits import PLENTY
from rules.engine.sheet.lists import Item, ListField, changed
from rules.engine.sheet.naming import FOR_GEAR
from rules.engine.sheet.parcels import Parcel
from rules.engine.sheet.phrases import as_typed
from rules.engine.sheet.spelling import Choices
from rules.engine.sheet.values import erases, number_from, switch_from, write_score
from rules.now.catalogue import foes_in, sources_in
from rules.now.catalogue.aliases import names_for
from rules.now.catalogue.backgrounds import SKILL_CATEGORIES
from rules.now.catalogue.careers import Career
from rules.now.catalogue.chi import Technique
from rules.now.catalogue.combat import CONDITIONS
from rules.now.catalogue.creatures import StatBlock
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.heritages import HERITAGES
from rules.now.catalogue.homebrew.printed import is_a_stat_block
from rules.now.catalogue.objects import SIZES
from rules.now.character import card_reader
from rules.now.character.exploit_choices import with_picks
from rules.now.character.gear import (
    change_gear,
    gear_choices,
    gear_from,
    loot_from,
    move_parcel,
    parcel_from,
    upgrades_in,
)
from rules.now.character.model import (
    ATTRIBUTES,
    DERIVED,
    DYING,
    HIGHEST_FIGURE,
    HIGHEST_SCORE,
    MOST_HELD,
    MOST_WEALTH,
    PASTED,
    POOLS,
    Body,
    NowCharacter,
    afflictions_in,
    in_time,
)
from rules.now.character.organization import HIGHEST_LEVEL, luck_of_commander
from rules.now.character.outfitting import paste_block
from rules.now.character.resolver import figure, natural_damage, score
from rules.now.character.stats import (
    health_left,
    load,
    other_speeds,
    pool_left,
    pool_size,
    shown,
)
from rules.now.character.warnings import TO_CHECK, warnings_for

COUNTS = {
    "Cash": ("money", MOST_WEALTH),
    "XP": ("xp", MOST_WEALTH),
    "Age": ("years", PLENTY),
    "Attack dice": ("pool", HIGHEST_SCORE),
    "Damage dice": ("damage_dice", HIGHEST_SCORE),
    "XP value": ("worth", PLENTY),
    "Commander level": ("commander", HIGHEST_LEVEL),
}
_CONDITIONS = {
    name: each.name for each in CONDITIONS.values() for name in (each.name, *each.aliases)
}
_GRADES = {"I": "1", "II": "2", "III": "3", "IV": "4", "V": "5"}
_ROMAN = re.compile(rf"(?<= )({'|'.join(_GRADES)})$")
_CHI_COST = re.compile(r" ?\(([0-5]) chi\)$", re.IGNORECASE)
_BODIES: dict[str, Body] = {each: each for each in get_args(Body)}
SYNONYMS = {
    "AGI": ("agl", "dex", "dexterity"),
    "END": ("constitution", "stamina"),
    "WIL": ("will", "wp"),
    "CHA": ("chr",),
    "LUC": ("lck",),
    "CHI": ("ki", "qi"),
    "$$": ("wealth",),
    "HEALTH": ("hit points", "hits"),
    "DEFENSE": (
        *("def", "ac", "melee def", "ranged def", "physical defense", "physical defence"),
        *("melee defense", "melee defence", "ranged defense", "ranged defence"),
    ),
    "MENTAL DEFENSE": ("mental def", "mdef", "md"),
    "SPEED": ("spd", "move", "movement"),
    "CARRY": ("carry capacity", "carrying capacity"),
    "Cash": ("money", "gold", "gp", "dollars", "$", "credits", "coins", "funds", "bucks"),
    "XP": ("exp", "experience"),
    "Heritage": ("race", "species"),
    "Careers": ("career",),
    "Exploits": ("exploit",),
    "Techniques": ("technique",),
    "Conditions": ("condition",),
    "Gear": (*FOR_GEAR[1:], "weapons"),
}
NOT_FIELDS = {
    ("initiative", "init"): "Initiative is not on the sheet: it is rolled for each fight.",
    ("intelligence", "wisdom", "wis", "iq"): "Did you mean LOG (logic) or INT (intuition)?",
    ("con",): "Did you mean END?",
    ("armor", "armour", "weapon"): "That goes in Gear. Did you mean SOAK or Damage dice?",
    ("damage", "dmg", "wounds"): "Did you mean HEALTH left, or Damage dice?",
    ("attack",): "Did you mean Attack dice?",
    ("tech",): "The TECH pool follows from INT. Did you mean TECH left?",
    ("vital defense", "vital defence"): "Did you mean DEFENSE or MENTAL DEFENSE?",
}


@derived
def _list_fields(catalogue: Catalogue) -> dict[str, ListField]:
    return {
        "Careers": ListField(MOST_HELD, Choices("career", catalogue[Career])),
        "Exploits": ListField(MOST_HELD, Choices("exploit", catalogue[Exploit], names_for)),
        "Techniques": ListField(MOST_HELD, Choices("technique", catalogue[Technique])),
        "Gear": ListField(MOST_HELD, gear_choices(catalogue), is_open=True),
        "Conditions": ListField(MOST_HELD, Choices("condition", _CONDITIONS)),
        "Addictions": ListField(MOST_HELD, is_open=True),
        "Body": ListField(MOST_HELD, Choices("body", get_args(Body))),
    }


def condition_named(text: str) -> str:
    return _CONDITIONS[find(text, _CONDITIONS, "condition")]


class NowSheet(NowCharacter, Sheet):
    game = "now"
    title = "N.O.W."
    example = "STR 4, AGI 6, pistols 3"
    synonyms = {word: field for field, words in SYNONYMS.items() for word in words}
    not_fields = {word: reason for words, reason in NOT_FIELDS.items() for word in words}
    worked_out = ("naturaldamage",)
    countable_skills = (
        *("pistols", "rifles", "axes", "clubs", "hammers", "knives", "nunchaku", "spears"),
        *("staves", "swords", "whips", "darts"),
    )
    aside = r"(?:now \d+: )?\d+d6"
    pairs: ClassVar[dict[str, str]] = {"JUMP": "JUMP up"}
    headings = ("Derived", "Life", "State", "Organization", TO_CHECK)
    tabs: ClassVar[dict[str, tuple[str, ...]]] = {
        "Skills": ("Skills",),
        "Gear": ("Gear",),
        "Powers": ("Exploits",),
        "Story": ("Life", "Notes"),
    }
    personal_fields = ("Notes", "Gear")
    suggested_skills = tuple(
        dict.fromkeys(s for each in SKILL_CATEGORIES.values() for s in each.skills)
    )
    gear_field, money_field = "Gear", "Cash"
    following_fields = (*DERIVED, *(f"{name} left" for name in ("HEALTH", *POOLS, "chi")))
    aliases: ClassVar[dict[str, str]] = {
        **{word: short for short, word in ATTRIBUTES.items()},
        "hp": "HEALTH",
        "defence": "DEFENSE",
        "mental defence": "MENTAL DEFENSE",
    }

    def play_by(self, house: HouseRules, catalogue: Catalogue) -> None:
        self.house, self.catalogue = house, catalogue

    @property
    def list_fields(self) -> Mapping[str, ListField]:
        return _list_fields(self.catalogue)

    def read(self, text: str) -> Reading:
        return paste_block(self, text) if is_a_stat_block(text) else super().read(text)

    def parcels(self) -> list[Parcel]:
        return list(map(parcel_from, self.gear))

    def parcel_of(self, typed: str) -> Parcel:
        return loot_from(self.catalogue, typed)

    def change_by(self, parcel: Parcel) -> None:
        self.check_room("Gear", parcel.count > 0 and not any(map(parcel.is_like, self.parcels())))
        move_parcel(self.gear, parcel)

    def references(self) -> Iterable[References]:
        """Gear that the catalogue lacks is a label, like any other that was typed."""
        catalogue = self.catalogue
        upgrades = (name for item in self.gear for name in item.upgrades)
        return [
            References("careers", self.careers, catalogue[Career]),
            References("exploits", self.exploits, catalogue[Exploit]),
            References("techniques", self.techniques, catalogue[Technique]),
            References("the upgrades of gear", upgrades, upgrades_in(catalogue)),
            References("boons", (each.source for each in self.boons), sources_in(catalogue)),
            References("clocks", self.clocks, (DYING, *afflictions_in(catalogue))),
            References("block", {self.block} - {"", PASTED}, foes_in(catalogue)),
            References(
                "printed_attacks", {self.printed_attacks} - {"", PASTED}, catalogue[StatBlock]
            ),
        ]

    @property
    def derived(self) -> dict[str, int]:
        return {name: shown(self, name) for name in DERIVED}

    def skill_names(self) -> Collection[str]:
        return self.skills

    def lists(self) -> dict[str, list[str]]:
        lists: tuple[Iterable[object], ...] = (
            self.careers,
            self.exploits,
            self.techniques,
            self.gear,
            self.conditions,
            self.addictions,
            self.body,
        )
        return {
            name: list(map(str, each)) for name, each in zip(self.list_fields, lists, strict=True)
        }

    def values(self) -> dict[str, str]:
        left = {f"{name} left": pool_left(self, name) for name in (*POOLS, "chi")}
        counts = {name: getattr(self, key) for name, (key, _) in COUNTS.items()}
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
        lists = {name: " + ".join(each) for name, each in self.lists().items()}
        return {name: str(value) for name, value in numbers.items()} | texts | lists

    def cells(self) -> dict[str, str]:
        gone = {"HEALTH": self.damage, **self.spent}
        used = [f"{name} left" for name, amount in gone.items() if amount]
        blanks = {name: "" for name in self.following_fields if name not in used}
        return super().cells() | blanks | {name: str(n) for name, n in self.overrides.items()}

    def write(self, field: str, value: str) -> None:
        if field in ATTRIBUTES:
            self.attributes[field] = number_from(
                value, field, self.attributes[field], HIGHEST_SCORE
            )
        elif field in COUNTS:
            key, highest = COUNTS[field]
            setattr(self, key, number_from(value, field, getattr(self, key), highest))
            if key == "commander" and self.commander:
                self.attributes["LUC"] = luck_of_commander(self.commander)[0]
        elif field in DERIVED and erases(value):
            self.overrides.pop(field, None)
        elif field in DERIVED:
            self.overrides[field] = number_from(value, field, shown(self, field), HIGHEST_FIGURE)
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
            self.dead = switch_from(value, field)
        else:
            write_score(self.skills, field, value, HIGHEST_SCORE)

    def put_if_different(self, field: str, value: str, as_shown: bool) -> None:
        if value == str(self._following(field)):
            return
        self.put(field, value)
        if as_shown:
            # An override is the figure before conditions and the like, which add to it or halve it.
            wanted, now = self.overrides[field], shown(self, field)
            for override in (wanted, 2 * wanted - now, wanted**2 // max(now, 1), 2 * wanted):
                self.overrides[field] = min(max(override, 0), HIGHEST_FIGURE)
                if shown(self, field) == wanted:
                    return
            self.overrides[field] = wanted

    def _following(self, field: str) -> int:
        if field in DERIVED:
            return shown(self, field)
        pool = field.removesuffix(" left")
        return health_left(self) if pool == "HEALTH" else pool_left(self, pool)

    def write_list(self, field: str, names: list[str]) -> None:
        known = self._as_listed(field, names)
        match field:
            case "Careers":
                self.careers = known
            case "Exploits":
                self.exploits = list(dict.fromkeys(known))
            case "Techniques":
                held, listed = self.techniques, self.catalogue[Technique]
                self.techniques = {n: held[n] if n in held else listed[n].cost for n in known}
                self._write_costs(names)
            case "Gear":
                self.gear = gear_from(self.catalogue, names, self.gear)
            case "Conditions":
                self.conditions = {name: self.conditions.get(name, 0) for name in known}
            case "Body":
                self.body = [_BODIES[name] for name in dict.fromkeys(known)]
            case _:
                self.addictions = list(map(tidy_name, names))

    def _as_listed(self, field: str, names: list[str]) -> list[str]:
        """In the book's spelling, with `Jock 2` as two grades."""
        pick = partial(self.listed_name, field)
        if field == "Careers":
            names = [_ROMAN.sub(lambda found: _GRADES[found[0]], name) for name in names]
            graded = (re.fullmatch(r"(.*?)(?: [×x]?([1-9][0-9]?))?", n, re.DOTALL) for n in names)
            return [pick(each[1]) for each in graded if each for _ in range(int(each[2] or 1))]
        if field == "Conditions":
            return [_CONDITIONS[pick(name)] for name in names]
        if field == "Techniques":
            return [pick(_CHI_COST.sub("", name)) for name in names]
        return names if self.list_fields[field].is_open else list(map(pick, names))

    def change_list(self, field: str, changes: list[Item]) -> None:
        if field == "Gear":
            change_gear(self.catalogue, self.gear, changes)
            return
        spelt = [Item(n, sign) for text, sign in changes for n in self._as_listed(field, [text])]
        self.write_list(field, changed(field, self.lists()[field], spelt))
        if field == "Techniques":
            self._write_costs([text for text, sign in changes if sign > 0])

    def _write_costs(self, techniques: list[str]) -> None:
        """`Dragon Sprint (0 chi)` is for one that an exploit has made cheaper."""
        for typed, name in zip(techniques, self._as_listed("Techniques", techniques), strict=True):
            if cost := _CHI_COST.search(typed):
                self.techniques[name] = int(cost[1])

    def read_section(self, draft: Draft, title: str, lines: list[str]) -> list[str]:
        return card_reader.read_section(self, draft, title, lines)

    def sections(self) -> list[Section]:
        if self.agency:
            return [Section("Organization", self.agency.describe())]
        derived = self.derived
        health, full = health_left(self), derived.pop("HEALTH")
        statistics: list[str] = [Gauge(f"HEALTH {health} of {full}", health, full)]
        for name in POOLS:
            left, size = pool_left(self, name), pool_size(self, name)
            statistics += [Gauge(f"{name} {left} of {size}d6", left, size)] * bool(size)
        if self.techniques:
            left, size = pool_left(self, "chi"), pool_size(self, "chi")
            statistics.append(Gauge(f"Chi {left} of {size} {self.stance}".strip(), left, size))
        statistics += [f"{name} {value}" for name, value in (derived | other_speeds(self)).items()]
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
            Section("Attributes", list(map(self._as_rolled, self.attributes))),
            Section("Derived", [*statistics, f"Natural damage {natural_damage(self)}d6"]),
            Section(
                "Skills", _with_dice({as_typed(NowSheet, n): s for n, s in self.skills.items()})
            ),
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
            Section(TO_CHECK, warnings_for(self), private=True),
            self.missing(),
        ]

    def _as_rolled(self, name: str) -> str:
        own, now = self.attributes[name], score(self, name)
        return f"{name} {own} ({f'now {now}: ' * (now != own)}{dice_for(now)}d6)"

    @property
    def squares_across(self) -> int:
        """A large hero is only tall or broad, and has to fit through doors."""
        return 1 if self.heritage and self.size == "large" else SIZES[self.size].squares_across

    @property
    def is_dead(self) -> bool:
        return self.dead

    def standing(self) -> Standing:
        health = f"HEALTH {health_left(self)} of {figure(self, 'HEALTH')}"
        luck = f"LUCK {pool_left(self, 'LUCK')} of {pool_size(self, 'LUCK')}"
        if self.damage:
            return Standing([luck], [health, *self.troubles()])
        return Standing([health, luck], self.troubles())

    def troubles(self, with_dice: bool = True) -> list[str]:
        conditions = [
            f"{name} ({in_time(rounds)})" if rounds else name
            for name, rounds in self.conditions.items()
        ]
        clocks = [
            f"{name}: {clock.pool.dice}d6" if with_dice else name
            for name, clock in self.clocks.items()
        ]
        boons = list(dict.fromkeys(running.source for running in self.boons))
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
    return [f"{name} {ranks} ({dice_for(ranks)}d6)" for name, ranks in scores.items()]
