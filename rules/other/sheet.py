"""A sheet of free fields. Each holds a number, a counter such as 2/3, a roll, or words."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, ClassVar

from rules.core.errors import RuleError
from rules.core.names import fold, tidy_name
from rules.engine.sheet import Edit, Section, Sheet, Standing
from rules.engine.sheet.draft import Draft
from rules.engine.sheet.facts import Gauge
from rules.engine.sheet.limits import PLENTY, Count, Name, at_most, between, line
from rules.engine.sheet.lists import ListField
from rules.engine.sheet.naming import FOR_GEAR
from rules.engine.sheet.parcels import Parcel
from rules.engine.sheet.phrases import as_typed
from rules.engine.sheet.spelling import key_of
from rules.engine.sheet.values import (
    MOST_SKILLS,
    erases,
    number_from,
    put_skill,
    remove_skill,
    text_from,
)

MOST_GEAR, LONGEST_FIELD, MOST_MONEY = 60, 100, 10**12
_NUMBER = re.compile(r"([-+]?) ?([0-9]{1,9})")
_COUNTER = re.compile(r"([0-9]{1,6}) ?/ ?([0-9]{1,6})")
_ROLL = re.compile(r"[0-9]{0,4}d[0-9%f].*", re.IGNORECASE)
_COUNTED = re.compile(r"(.+?) ?(?:×| x) ?([1-9][0-9]{0,5})")


class OtherSheet(Sheet):
    game = "other"
    title = "Any other game"
    example = "HP 12, AC 15, Stealth 5, Ki 3/3, Sword 1d8+3"
    aliases: ClassVar[dict[str, str]] = {"hit points": "HP", "max hp": "HP"}
    synonyms: ClassVar[dict[str, str]] = {
        **dict.fromkeys(FOR_GEAR[1:], "Gear"),
        **dict.fromkeys(("cash", "gold", "gp"), "Money"),
    }
    is_free_form = True
    rating = r"[0-9]*d[0-9%f]\S*(?: ?[-+] ?[0-9@]\S*)*"
    headings = ("Fields", "Gear")
    personal_fields = ("Notes", "Gear")
    gear_field, money_field = "Gear", "Money"

    hit_points: Count = 0
    most_hit_points: Count = 0
    money: Annotated[int, between(0, MOST_MONEY)] = 0
    # The free fields, which the reader of typed sheets knows as skills.
    skills: Annotated[dict[Name, Annotated[str, line(LONGEST_FIELD)]], at_most(MOST_SKILLS)] = {}
    gear: Annotated[dict[Name, Annotated[int, between(1, PLENTY)]], at_most(MOST_GEAR)] = {}

    @property
    def is_down(self) -> bool:
        return bool(self.most_hit_points and not self.hit_points)

    @property
    def list_fields(self) -> Mapping[str, ListField]:
        return {"Gear": ListField(MOST_GEAR, is_open=True)}

    def skill_names(self) -> Collection[str]:
        return self.skills

    def lists(self) -> dict[str, list[str]]:
        return {"Gear": list(map(str, self.parcels()))}

    def values(self) -> dict[str, str]:
        hit_points = f"{self.hit_points}/{self.most_hit_points}"
        gear = " + ".join(self.lists()["Gear"])
        return {"HP": hit_points, "Money": str(self.money), "Gear": gear} | self.skills

    def write(self, field: str, value: str) -> None:
        if field == "Money":
            self.money = number_from(value, field, self.money, MOST_MONEY)
        elif field == "HP":
            self._write_hit_points(value)
        elif erases(value):
            remove_skill(self.skills, field)
        else:
            put_skill(self.skills, field, _changed(field, self.skills.get(field, "0"), value))

    def set(self, typed: str, value: str) -> Edit:
        """Here a sign changes a number, as in the other games. `=-1` sets one below 0."""
        held = self.skills.get(self.field_named(typed) or "", "")
        change = _NUMBER.fullmatch(value.strip().replace("−", "-"))
        if change and change[1] and _NUMBER.fullmatch(held):
            value = str(int(held) + int(change[1] + change[2]))
        return super().set(typed, value.removeprefix("="))

    def _write_hit_points(self, value: str) -> None:
        """The first number that they are given is their most too."""
        text = _changed("HP", self.values()["HP"], value) if self.most_hit_points else value
        if not (found := _COUNTER.fullmatch(text if "/" in text else f"{text}/{text}")):
            raise RuleError("HP takes a number such as 12, or 7/12, or a change such as -3.")
        self.hit_points, self.most_hit_points = _counter("HP", int(found[1]), int(found[2]))

    def write_list(self, field: str, names: list[str]) -> None:
        self.gear = {}
        for name in names:
            self.change_by(self.parcel_of(name))

    def parcels(self) -> list[Parcel]:
        return [Parcel(name=name, count=count) for name, count in self.gear.items()]

    def parcel_of(self, typed: str) -> Parcel:
        found = _COUNTED.fullmatch(typed)
        name, count = (found[1], int(found[2])) if found else (typed, 1)
        return Parcel(name=tidy_name(name), count=count)

    def change_by(self, parcel: Parcel) -> None:
        name = next((each for each in self.gear if fold(each) == fold(parcel.name)), parcel.name)
        self.check_room("Gear", name not in self.gear)
        if (count := self.gear.get(name, 0) + parcel.count) > PLENTY:
            raise RuleError(f"A sheet can hold {PLENTY:,} of a thing at most.")
        self.gear = {key: n for key, n in (self.gear | {name: count}).items() if n}

    def for_rolls(self, typed: str) -> str | None:
        """A counter gives what is left of it, and a roll is rolled."""
        fields = {key_of(name): text for name, text in self.values().items() if name != "Gear"}
        text = fields.get(key_of(self.field_named(typed) or typed), "")
        if counter := _COUNTER.fullmatch(text):
            return counter[1]
        return text if _NUMBER.fullmatch(text) or _ROLL.fullmatch(text) else None

    @property
    def rollable(self) -> list[str]:
        return [
            name for name in self.skills if self.for_rolls(name) and "/" not in self.skills[name]
        ]

    def read_section(self, draft: Draft, title: str, lines: list[str]) -> list[str]:
        return lines

    def standing(self) -> Standing:
        vitals = f"HP {self.values()['HP']}" if self.most_hit_points else "no HP"
        return Standing([vitals], ["down"] * self.is_down)

    def sections(self) -> list[Section]:
        shown = {"HP": self.values()["HP"]} if self.most_hit_points else {}
        # As a card has them: the bars come first.
        in_order = sorted(self.skills.items(), key=lambda each: not _COUNTER.fullmatch(each[1]))
        shown |= {as_typed(OtherSheet, name): text for name, text in in_order}
        shown |= {"Money": f"{self.money:,}"} if self.money else {}
        fields = [_line(name, text) for name, text in shown.items()]
        return [Section("Fields", fields), Section("Gear", self.lists()["Gear"])]


def _line(name: str, text: str) -> str:
    if counter := _COUNTER.fullmatch(text):
        return Gauge(f"{name} {text}", int(counter[1]), int(counter[2]))
    is_words = not (_NUMBER.fullmatch(text.replace(",", "")) or _ROLL.fullmatch(text))
    return f"{name}{':' * is_words} {text}"


def _changed(field: str, held: str, value: str) -> str:
    """A signed number changes a counter. Elsewhere it is a modifier, such as `DEX +3`."""
    value = text_from(value.replace("−", "-"), field, LONGEST_FIELD)
    counter, number = (
        _COUNTER.fullmatch(value) or _COUNTER.fullmatch(held),
        _NUMBER.fullmatch(value),
    )
    if counter and (number or counter[0] == value):
        left = int(counter[1])
        if number:
            left = int(number[1] + number[2]) + (left if number[1] else 0)
        return "{}/{}".format(*_counter(field, left, int(counter[2])))
    if number:
        return str(int(number[1] + number[2]))
    if not value:
        raise RuleError(f"Give {field} a value, or none to remove it.")
    return value


def _counter(field: str, left: int, most: int) -> tuple[int, int]:
    if not 0 <= left <= most:
        raise RuleError(f"{field} can be from 0 to {most:,}. To change its most, write both: 5/20.")
    return left, most
