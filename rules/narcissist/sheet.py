"""A Narcissist character as fields to set and sections to read."""

from typing import ClassVar, Self, TypeVar

from rules.errors import RuleError
from rules.names import find, fold
from rules.narcissist.cards import CrashPoint, Universe, Wound, when
from rules.narcissist.catalogue import BENEFITS
from rules.narcissist.character import MOST_CARD_LINES, MOST_FRAG, Crasher
from rules.narcissist.paraverses import read_figure
from rules.narcissist.ratings import condition, unhurt_rating
from rules.narcissist.skills import SKILLS, attribute_for, read_skill, title_name
from rules.narcissist.spacetime import read_duration, read_moment, write_duration
from rules.narcissist.span import ALLOWANCE, read_span, span_class
from rules.sheet import (
    Section,
    Sheet,
    Standing,
    erases,
    list_from,
    number_from,
    put_skill,
    remove_skill,
    text_from,
)

T = TypeVar("T")

MOST_TRAITS, LONGEST_TRAIT = 30, 300
SWITCHES = {"Lotus-Dancer": "lotus_dancer", "Lucky used": "lucky_used", "Dead": "dead"}


class NarcissistSheet(Crasher, Sheet):
    game = "narcissist"
    title = "Narcissist"
    example = "Quick 5, Span 1, History J6, Now 1999/03/10"
    text_fields = ("notes", "place", "corner", "now", "benefits", "aptitude", "traits")
    suggested_skills = tuple(skill for listed in SKILLS.values() for skill in listed)
    private_fields = (
        *("Notes", "Span left", "Now", "Place", "Corner", "Age", "Frag", "Crash points"),
        *("Aptitude", "Traits", "Home Thrust", "Lucky used"),
    )
    following_fields = ("Span left",)
    date_fields = ("Now",)
    aliases: ClassVar[dict[str, str]] = {
        **{fold(skill): skill for skill in suggested_skills},
        "area knowledge": "Locality Knowledge",
    }

    def _skill_labels(self) -> dict[str, str]:
        return {
            name: f"{title_name(skill.title)[0]}{unhurt_rating(self, name).base}"
            for name, skill in self.skills.items()
        }

    def _cards(self) -> dict[str, str]:
        return {
            "Span left": write_duration(self.span_left),
            "Now": when(self.now),
            "Place": self.place,
            "Corner": self.corner,
            "Age": "" if self.age is None else write_duration(self.age, "y"),
            "Frag": str(self.frag),
            "IP": str(self.ip),
            "Crash points": str(self.crash_value),
        }

    def values(self) -> dict[str, str]:
        attributes = {name: str(score) for name, score in self.attributes.items()}
        rest = {
            "Benefits": " + ".join(self.benefits),
            "Aptitude": self.aptitude,
            "Traits": " + ".join(self.traits),
            "Home Thrust": f"{self.home_thrust:g}",
            **{name: "yes" if getattr(self, key) else "no" for name, key in SWITCHES.items()},
        }
        return attributes | {"Span": f"{self.span:g}"} | self._cards() | self._skill_labels() | rest

    def cells(self) -> dict[str, str]:
        return self.fields() | ({} if self.span_spent or self.exhausted else {"Span left": ""})

    def for_owner(self) -> Self:
        sheet = self.model_copy(deep=True)
        sheet.frag_points = [point.for_victim() for point in sheet.frag_points]
        sheet.crash_points = list(map(self._for_maker, sheet.crash_points))
        return sheet

    def _for_maker(self, point: CrashPoint) -> CrashPoint:
        """A crash point remembers its maker's Frag too."""
        junior = point.junior and self.model_validate_json(point.junior).for_owner().as_junior()
        return point.model_copy(update={"junior": junior})

    def keep_secrets_of(self, old: Self) -> None:
        seen = old.for_owner()
        self.frag_points = _restored(self.frag_points, seen.frag_points, old.frag_points)
        self.crash_points = _restored(self.crash_points, seen.crash_points, old.crash_points)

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
            case "Place" | "Corner" | "Aptitude":
                setattr(self, field.lower(), text_from(value, field, 80))
            case "Age":
                self.age = read_duration(f"{value}y" if value.isdecimal() else value)
            case "IP":
                self.set_ip(number_from(value, field, self.ip, 99))
            case "Frag":
                self._write_frag(number_from(value, field, self.frag, MOST_FRAG))
            case "Crash points":
                self._write_crash_points(
                    number_from(value, field, self.crash_value, MOST_CARD_LINES)
                )
            case "Benefits":
                listed = list_from(value, field, len(BENEFITS), BENEFITS)
                self.benefits = list(
                    dict.fromkeys(find(each, BENEFITS, "benefit") for each in listed)
                )
            case "Traits":
                listed = list_from(value, field, MOST_TRAITS)
                self.traits = [text_from(each, "A trait", LONGEST_TRAIT) for each in listed]
            case "Home Thrust":
                self.home_thrust = read_figure(value, field, positive=True)
            case _ if field in SWITCHES:
                setattr(self, SWITCHES[field], find(value, ("yes", "no"), "choice") == "yes")
            case _:
                self._write_skill(field, value)

    def _write_skill(self, name: str, value: str) -> None:
        if erases(value):
            remove_skill(self.skills, name)
        else:
            put_skill(
                self.skills, name, read_skill(name, value, self.attributes[attribute_for(name)])
            )

    def set_ip(self, ip: int) -> None:
        """More is a new bruise. Less heals the bruises first."""
        if ip > self.ip:
            self.wounds.append(Wound(ip=ip - self.ip))
        for wound in sorted(self.wounds, key=lambda each: each.lethal):
            wound.ip -= min(wound.ip, self.ip - ip)
        self.wounds = [wound for wound in self.wounds if wound.ip]
        self.coma = self.coma if ip else 0

    def _write_span_left(self, value: str) -> None:
        full = ALLOWANCE[self.span]
        left = full if fold(value) == "full" else read_duration(value)
        if left > full:
            raise RuleError(f"Span {self.span:g} allows at most {write_duration(full)}.")
        self.span_spent, self.exhausted = full - left, 0

    def _write_frag(self, frag: int) -> None:
        while self.frag > frag:
            self.shed_frag()
        self.take_frag(frag - self.frag, "other")

    def _write_crash_points(self, value: int) -> None:
        self.spend_crash_points(self.crash_value - value)
        while self.crash_value < value:
            self.gain_crash_point("")

    def standing(self) -> Standing:
        cards = [f"{write_duration(self.span_left)} left", when(self.now)]
        counts = {"Frag": self.frag, "crash points": self.crash_value, "Yet": len(self.yet)}
        return Standing(
            [f"Span {self.span:g}"],
            list(filter(None, [f"{self.ip} IP" if self.ip else "", condition(self)])),
            [*filter(None, cards), *(f"{name} {n}" for name, n in counts.items() if n)],
            ["fragged"] if self.frag else [],
        )

    def sections(self) -> list[Section]:
        span = f"Span {self.span:g}" + (f" ({span_class(self.span)})" if self.span < 1 else "")
        attributes = [f"{name} {score}" for name, score in self.attributes.items()]
        cards = [f"{name}: {value}" for name, value in self._cards().items() if value]
        cards += [f"Universe: {self.universe}"] if self.universe != Universe() else []
        gifts = [*self.benefits, *(["Lotus-Dancer"] if self.lotus_dancer else [])]
        return [
            Section("Attributes", [*attributes, span]),
            Section("Skills", [f"{name} {label}" for name, label in self._skill_labels().items()]),
            Section("Benefits", gifts),
            Section("Wounds", list(filter(None, [condition(self), *map(str, self.wounds)]))),
            Section("Span and Frag Cards", cards, private=True),
            Section("Traits", self.traits, private=True),
            Section("Yet", list(map(str, self.yet)), private=True),
            Section("Crash Card", list(map(str, self.unspent_crash_points)), private=True),
        ]


def _restored(lines: list[T], seen: list[T], whole: list[T]) -> list[T]:
    """The lines, with each that is as its owner saw it put back as it really was."""
    unclaimed, restored = list(zip(seen, whole, strict=True)), []
    for line in lines:
        at = next((at for at, (known, _) in enumerate(unclaimed) if known == line), None)
        restored.append(line if at is None else unclaimed.pop(at)[1])
    return restored
