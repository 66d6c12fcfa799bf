"""A N.O.W. character: attributes and skills, and the statistics that follow from them."""

from typing import ClassVar, NamedTuple

from pydantic import Field

from rules.names import find, fold
from rules.now.pools import dice_for
from rules.sheet import Section, Sheet, erases, number_from, write_score

ATTRIBUTES = {
    "STR": "strength",
    "AGI": "agility",
    "END": "endurance",
    "LOG": "logic",
    "INT": "intuition",
    "WIL": "willpower",
    "CHA": "charisma",
    "LUC": "luck",
    "REP": "reputation",
    "$$": "money",
    "CHI": "chi",
}
HIGHEST_SCORE = 200


class Size(NamedTuple):
    speed: int
    defense: int
    carry_percent: int
    soak: int


SIZES = {
    "tiny": Size(4, +4, 100, 0),
    "small": Size(4, +2, 100, 0),
    "medium": Size(5, 0, 100, 0),
    "large": Size(5, -2, 150, 5),
    "enormous": Size(6, -4, 200, 10),
}


class NowSheet(Sheet):
    game = "now"
    title = "N.O.W."
    example = "STR 4, AGI 6, pistols 3"
    aliases: ClassVar[dict[str, str]] = {
        **{word: short for short, word in ATTRIBUTES.items()},
        "defence": "DEFENSE",
        "mental defence": "MENTAL DEFENSE",
    }

    attributes: dict[str, int] = Field(default_factory=lambda: dict.fromkeys(ATTRIBUTES, 2))
    skills: dict[str, int] = {}
    size: str = "medium"
    overrides: dict[str, int] = {}
    # Kept as what is gone, so that raising END or LUC raises what is left.
    damage: int = 0
    luck_spent: int = 0

    def skill(self, name: str) -> int:
        return next((rank for skill, rank in self.skills.items() if fold(skill) == name), 0)

    @property
    def derived(self) -> dict[str, int]:
        score, skill, size = self.attributes, self.skill, SIZES[self.size]
        guard = max(map(skill, ("acrobatics", "perception", "hardy")))
        composure = max(map(skill, ("concentration", "resistance")))
        load = (score["STR"] + skill("carrying") + score["END"]) * 10
        return {
            "HEALTH": max(10, 2 * (score["END"] + skill("hardy") + score["WIL"])),
            "DEFENSE": self._best_two("STR", "AGI", "END") + size.defense + guard,
            "MENTAL DEFENSE": self._best_two("INT", "LOG", "WIL") + composure,
            "SPEED": self._speed("running"),
            "CLIMB": (self._speed("climbing") + 1) // 2,
            "CARRY": load * size.carry_percent // 100,
            "SOAK": size.soak,
        } | self.overrides

    @property
    def health_left(self) -> int:
        return max(self.derived["HEALTH"] - self.damage, 0)

    @property
    def luck_pool(self) -> int:
        return dice_for(self.attributes["LUC"])

    @property
    def luck_left(self) -> int:
        return max(self.luck_pool - self.luck_spent, 0)

    def dying_pool(self, counted_in: str) -> int:
        end = self.attributes["END"]
        return max(dice_for(end) if counted_in == "dice" else end, 1)

    def _best_two(self, *names: str) -> int:
        return sum(sorted(self.attributes[name] for name in names)[1:])

    def _speed(self, skill: str) -> int:
        scores = self.attributes["STR"], self.attributes["AGI"] + self.skill(skill)
        return SIZES[self.size].speed + sum(max(0, (score - 4) // 2) for score in scores)

    def values(self) -> dict[str, str]:
        pools = {"HEALTH left": self.health_left, "LUCK left": self.luck_left}
        fields = self.attributes | pools | self.skills | self.derived
        return {name: str(value) for name, value in fields.items()} | {"Size": self.size}

    def write(self, field: str, value: str) -> None:
        derived = self.derived
        if field in ATTRIBUTES:
            score = self.attributes[field]
            self.attributes[field] = number_from(value, field, score, HIGHEST_SCORE)
        elif field == "Size":
            self.size = find(value, SIZES, "size")
        elif field == "HEALTH left":
            full = derived["HEALTH"]
            self.damage = full - number_from(value, field, self.health_left, full)
        elif field == "LUCK left":
            full = self.luck_pool
            self.luck_spent = full - number_from(value, field, self.luck_left, full)
        elif field in derived and erases(value):
            self.overrides.pop(field, None)
        elif field in derived:
            self.overrides[field] = number_from(value, field, derived[field], 100_000)
        else:
            write_score(self.skills, field, value, HIGHEST_SCORE)

    def sections(self) -> list[Section]:
        derived = self.derived
        health = f"HEALTH {self.health_left} of {derived.pop('HEALTH')}"
        luck = f"LUCK {self.luck_left} of {self.luck_pool}d6"
        statistics = [health, luck, *(f"{name} {value}" for name, value in derived.items())]
        return [
            Section("Attributes", _with_dice(self.attributes)),
            Section("Derived", [*statistics, f"Size {self.size}"]),
            Section("Skills", _with_dice(self.skills)),
        ]


def _with_dice(scores: dict[str, int]) -> list[str]:
    return [f"{name} {score} ({dice_for(score)}d6)" for name, score in scores.items()]
