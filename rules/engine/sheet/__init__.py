"""What the games' character sheets have in common, and the one reader of typed sheets."""

from rules.engine.sheet.base import Sheet
from rules.engine.sheet.facts import Edit, Reading, References, Section, Standing
from rules.engine.sheet.values import MOST_SKILLS, erases, number_from, put_skill

__all__ = [
    "MOST_SKILLS",
    "Edit",
    "Reading",
    "References",
    "Section",
    "Sheet",
    "Standing",
    "erases",
    "number_from",
    "put_skill",
]
