"""Skills: each rests on an attribute, and its title adds to that."""

import re

from pydantic import BaseModel

from rules.errors import RuleError
from rules.names import fold

SKILLS = {
    "Body": ("Athletics", "Melee Weapon", "Thrown Weapon", "Toughness", "Unarmed Combat"),
    "Mind": (
        "Anthropology",
        "Bureaucracy",
        "Computer",
        "Etiquette",
        "Finance",
        "Firearms",
        "History",
        "Investigation",
        "Language",
        "Law",
        "Locality Knowledge",
        "Medicine",
        "Observation",
        "Projectile Weapon",
        "Science",
        "Security",
        "Survival",
        "Teaching",
    ),
    "Quick": ("Art", "Dreaming", "Drive", "Hypnosis", "Stealth", "Swindle"),
}
TITLES = {"Novice": 0, "Apprentice": 1, "Journeyman": 2, "Master": 3, "Grandmaster": 4}
UNTRAINED = -2
_BY_INITIAL = {title[0].lower(): title for title in TITLES}


class Skill(BaseModel):
    """A rating that was typed in stands; otherwise it follows the attribute and the title."""

    title: str = ""
    rating: int | None = None


def attribute_for(skill: str) -> str:
    """`Art (painting)` is an Art. A skill that the book does not list rests on Mind."""
    name = fold(re.split(r"[(:]", skill)[0])
    return next((each for each, skills in SKILLS.items() if name in map(fold, skills)), "Mind")


def read_skill(name: str, value: str, attribute: int) -> Skill:
    """Read `6`, `Journeyman`, `J` or the book's `J6`."""
    found = re.fullmatch(r"([a-z]*) ?(\d{0,2})", fold(value))
    title = _BY_INITIAL.get(found[1][:1], "") if found else ""
    if not found or not found[0] or not title.lower().startswith(found[1]):
        raise RuleError(f"{name} takes a rating or a title, such as 6, Journeyman or J6.")
    follows = not found[2] or (title and int(found[2]) == attribute + TITLES[title])
    return Skill(title=title, rating=None if follows else int(found[2]))
