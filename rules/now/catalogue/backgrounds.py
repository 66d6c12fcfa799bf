"""What heritages and careers share: attribute gains, and skills to choose from."""

from rules.engine.catalogue import Part
from rules.now.catalogue.base import Facts, Thing, read
from rules.now.catalogue.vocabulary import Attribute


class SkillCategory(Thing):
    """Examples only: anything can be a skill."""

    kind = "skill category"

    skills: tuple[str, ...]

    def facts(self) -> Facts:
        return {"Examples": self.skills}


SKILL_CATEGORIES = read("skills", SkillCategory)


class Boost(Part):
    among: tuple[Attribute, ...]
    by: int = 1

    def __str__(self) -> str:
        return f"{'/'.join(self.among)} {self.by:+}"


class Background(Thing):
    gains: dict[Attribute, int] = {}
    # Each goes to a different attribute.
    boosts: tuple[Boost, ...] = ()
    skills: tuple[str, ...] = ()
    skill_categories: tuple[str, ...] = ()
    exploits: tuple[str, ...] = ()

    @property
    def skill_choices(self) -> list[str]:
        """The skills named outright, then the examples of each category."""
        examples = (s for name in self.skill_categories for s in SKILL_CATEGORIES[name].skills)
        return list(dict.fromkeys((*self.skills, *examples)))

    def facts(self) -> Facts:
        return {
            "Attributes": [*(f"{name} {by:+}" for name, by in self.gains.items()), *self.boosts],
            "Skills": [*self.skills, *(f"any {name} skill" for name in self.skill_categories)],
        }
