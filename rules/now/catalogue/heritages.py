"""Heritages, with their builds and the ages at which they grow old."""

from rules.engine.catalogue import Part
from rules.now.catalogue.backgrounds import Background
from rules.now.catalogue.base import Facts, read
from rules.now.catalogue.exploits import AGES
from rules.now.catalogue.vocabulary import Attribute, SizeName


class Build(Part):
    inches: int | None = None
    pounds: int | None = None
    gains: dict[Attribute, int] = {}


class Heritage(Background):
    kind = "heritage"

    # The usual size comes first.
    sizes: dict[SizeName, Build]
    skill_picks: int = 3
    # Counted among the picks.
    required_skills: tuple[str, ...] = ()
    # Exploits to pick a `modification` from.
    modifications: tuple[str, ...] = ()
    # The first year of each age.
    ages: dict[str, int] = {}
    optional: bool = False

    def age_at(self, years: int) -> str | None:
        """Anyone too young for the first age is counted in it. Some heritages never age."""
        reached = [age for age, first in self.ages.items() if years >= first]
        return (reached or [next(iter(AGES))])[-1] if self.ages else None

    def facts(self) -> Facts:
        return {
            "Size": list(self.sizes),
            **super().facts(),
            "Skills to pick": self.skill_picks,
            "Must pick": self.required_skills,
            "Exploits": self.exploits,
            "Modifications": self.modifications,
            "Ages start at": self.ages,
        }


HERITAGES = read("heritages", Heritage)
