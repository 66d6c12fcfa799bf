"""A Narcissist character, with the Span, Frag and Crash Cards."""

from typing import ClassVar, Literal

from pydantic import BaseModel, Field

from rules.errors import RuleError
from rules.names import fold
from rules.narcissist.skills import SKILLS, TITLES, UNTRAINED, Skill, attribute_for, read_skill
from rules.narcissist.spacetime import read_duration, read_moment, write_duration, write_moment
from rules.narcissist.span import ALLOWANCE, read_span, span_class
from rules.sheet import Section, Sheet, erases, number_from, put_skill, remove_skill, text_from

MOST_FRAG = 10
FRAGGED_OUT = 8
# From this much Frag: the penalty to rolls on each attribute.
FRAG_PENALTIES = {6: {"Quick": -4, "Mind": -2}, 4: {"Quick": -2}, 0: {}}

FragSource = Literal["attack", "backlash", "pocket", "other"]


class FragPoint(BaseModel):
    source: FragSource
    by: str = ""


class CrashPoint(BaseModel):
    when: int | None = None
    where: str = ""
    event: str = ""
    spent: bool = False


class NarcissistSheet(Sheet):
    game = "narcissist"
    title = "Narcissist"
    example = "Quick 5, Span 1, History J6, Now 1999/03/10"
    text_fields = ("notes", "place")
    suggested_skills = tuple(skill for listed in SKILLS.values() for skill in listed)
    aliases: ClassVar[dict[str, str]] = {fold(skill): skill for skill in suggested_skills}

    attributes: dict[str, int] = Field(default_factory=lambda: dict.fromkeys(SKILLS, 4))
    skills: dict[str, Skill] = {}
    span: float = 1.0
    span_spent: int = 0
    now: int | None = None
    place: str = ""
    age: int | None = None
    ip: int = 0
    frag_points: list[FragPoint] = []
    crash_points: list[CrashPoint] = []

    @property
    def span_left(self) -> int:
        return max(ALLOWANCE[self.span] - self.span_spent, 0)

    @property
    def frag(self) -> int:
        return len(self.frag_points)

    @property
    def quick(self) -> int:
        """Quick as it counts for turn order."""
        return self.attributes["Quick"] - self.ip

    @property
    def unspent_crash_points(self) -> list[CrashPoint]:
        return [point for point in self.crash_points if not point.spent]

    def rating(self, name: str) -> int:
        """An attribute or a skill as it is rolled, after IP and Frag."""
        attribute = name if name in self.attributes else attribute_for(name)
        penalties = next(each for frag, each in FRAG_PENALTIES.items() if self.frag >= frag)
        return self._unhurt_rating(name) - self.ip + penalties.get(attribute, 0)

    def take_frag(self, amount: int, source: FragSource, by: str = "") -> None:
        amount = min(amount, MOST_FRAG - self.frag)
        self.frag_points += [FragPoint(source=source, by=by) for _ in range(amount)]

    def shed_frag(self) -> None:
        """Lose one point, a pocket's first."""
        sources = [point.source for point in self.frag_points]
        del self.frag_points[sources.index("pocket") if "pocket" in sources else 0]

    def _unhurt_rating(self, name: str) -> int:
        if name in self.attributes:
            return self.attributes[name]
        skill, attribute = self.skills.get(name), self.attributes[attribute_for(name)]
        if skill is None:
            return attribute + UNTRAINED
        return attribute + TITLES[skill.title] if skill.rating is None else skill.rating

    def _skill_labels(self) -> dict[str, str]:
        return {
            name: f"{s.title[:1]}{self._unhurt_rating(name)}" for name, s in self.skills.items()
        }

    def _cards(self) -> dict[str, str]:
        return {
            "Span left": write_duration(self.span_left),
            "Now": "" if self.now is None else write_moment(self.now),
            "Place": self.place,
            "Age": "" if self.age is None else write_duration(self.age, "y"),
            "Frag": str(self.frag),
            "IP": str(self.ip),
            "Crash points": str(len(self.unspent_crash_points)),
        }

    def values(self) -> dict[str, str]:
        attributes = {name: str(score) for name, score in self.attributes.items()}
        return attributes | {"Span": f"{self.span:g}"} | self._cards() | self._skill_labels()

    def write(self, field: str, value: str) -> None:
        match field:
            case "Body" | "Mind" | "Quick":
                self.attributes[field] = number_from(value, field, self.attributes[field], 30)
            case "Span":
                self.span = read_span(value)
            case "Span left":
                self._write_span_left(value)
            case "Now":
                self.now = None if erases(value) else read_moment(value)
            case "Place":
                self.place = text_from(value, field, 80)
            case "Age":
                self.age = read_duration(f"{value}y" if value.isdecimal() else value)
            case "IP":
                self.ip = number_from(value, field, self.ip, 99)
            case "Frag":
                self._write_frag(number_from(value, field, self.frag, MOST_FRAG))
            case "Crash points":
                held = len(self.unspent_crash_points)
                self._write_crash_points(number_from(value, field, held, 50))
            case _ if erases(value):
                remove_skill(self.skills, field)
            case _:
                skill = read_skill(field, value, self.attributes[attribute_for(field)])
                put_skill(self.skills, field, skill)

    def _write_span_left(self, value: str) -> None:
        full = ALLOWANCE[self.span]
        left = full if fold(value) == "full" else read_duration(value)
        if left > full:
            raise RuleError(f"Span {self.span:g} allows at most {write_duration(full)}.")
        self.span_spent = full - left

    def _write_frag(self, frag: int) -> None:
        del self.frag_points[frag:]
        self.take_frag(frag - self.frag, "other")

    def _write_crash_points(self, count: int) -> None:
        held = self.unspent_crash_points
        for point in held[count:]:
            point.spent = True
        self.crash_points += [CrashPoint() for _ in range(count - len(held))]

    def sections(self) -> list[Section]:
        span = f"Span {self.span:g}" + (f" ({span_class(self.span)})" if self.span < 1 else "")
        attributes = [f"{name} {score}" for name, score in self.attributes.items()]
        cards = [f"{name}: {value}" for name, value in self._cards().items() if value]
        return [
            Section("Attributes", [*attributes, span]),
            Section("Skills", [f"{name} {label}" for name, label in self._skill_labels().items()]),
            Section("Span and Frag Cards", cards, private=True),
            Section("Crash Card", list(map(_crash_line, self.unspent_crash_points)), private=True),
        ]


def _crash_line(point: CrashPoint) -> str:
    when = "" if point.when is None else write_moment(point.when)
    return ", ".join(filter(None, (when, point.where, point.event))) or "An unrecorded crash point"
