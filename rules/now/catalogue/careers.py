"""Careers. The gains, the years and a skill come again with every grade."""

from typing import Literal

from rules.engine.catalogue import Catalogue, Part
from rules.now.catalogue.backgrounds import Background
from rules.now.catalogue.base import Facts, d6, read
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.prerequisites import Ways, ways_in_words
from rules.now.catalogue.vocabulary import Attribute, CareerGroup

# Reaching one of these in any career is worth a point of REP.
REP_GRADES = (3, 5)


class Years(Part):
    dice: int = 0
    plus: int = 0

    def __str__(self) -> str:
        return "+".join(filter(None, (d6(self.dice), str(self.plus or ""))))


class Career(Background):
    kind = "career"

    group: CareerGroup
    years: Years
    # For a grade that takes another time.
    years_at: dict[int, Years] = {}
    requires: Ways = ()
    grades: int | Literal["starting END"]
    # May be come back to after another career.
    repeatable: bool = False
    # After its last grade it can be taken again from the first.
    restarts: bool = False
    # Prison is next on a d6 up to this, or up to the figure for the boost that was taken.
    prison: int = 0
    prison_by_boost: dict[Attribute, int] = {}
    # The random table that picks the next career of someone who stays in the service.
    posting: str = ""
    # Moves by 1d6: up if a second d6 is even, down if it is odd.
    gambles: Attribute | None = None
    boosts_alternate: bool = False
    skills_repeat: bool = False

    def grade_after(self, taken: int) -> int:
        return taken % len(self.exploits) + 1 if self.restarts else taken + 1

    def exploit_at(self, grade: int) -> str:
        """A career taken more often than it has exploits gives its last one again."""
        return self.exploits[min(grade, len(self.exploits)) - 1] if self.exploits else ""

    def facts(self) -> Facts:
        return {
            "Group": self.group,
            "Years": self.years,
            **{f"Years for grade {grade}": years for grade, years in self.years_at.items()},
            "Requires": ways_in_words(self.requires),
            "Grades": self.grades,
            "Repeatable": self.repeatable,
            **super().facts(),
            "Prison on a d6 up to": self.prison,
            "Or, having raised": self.prison_by_boost,
            "Next posting": self.posting,
        }

    def related(self, catalogue: Catalogue) -> list[str]:
        return [f"{name}: {_summary(catalogue[Exploit].get(name))}" for name in self.exploits]


def _summary(exploit: Exploit | None) -> str:
    lines = exploit.describe() if exploit else ["Missing from the catalogue"]
    return " ".join(line.removesuffix(".") + "." for line in lines)


CAREERS = read("careers", Career)
