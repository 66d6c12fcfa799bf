"""A fight that the GM has prepared. It holds what they typed, which is read when it starts."""

from pydantic import BaseModel

from rules.core.documents import Document


class PlannedFoes(BaseModel):
    name: str
    count: int = 1
    sheet: str = ""
    square: str = ""
    hidden: bool = False


class PlannedCountdown(BaseModel):
    name: str
    dice: int
    damage: str = ""


class EncounterPlan(Document):
    game: str
    foes: list[PlannedFoes] = []
    countdowns: list[PlannedCountdown] = []
    # One of its author's saved maps, and the square at which the party comes in.
    map: str = ""
    entrance: str = ""
    loot: str = ""
