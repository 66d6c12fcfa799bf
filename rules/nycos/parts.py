"""The parts of a persona that are more than a number: Stuff and wounds."""

from pydantic import BaseModel

SOURCES = ("Marks", "Place", "Estates", "Ways")
CATEGORIES = ("Disposable", "Cosmetic", "Useful", "Essential")
MOST_STUFF = 40
MOST_WOUNDS = 30


class Stuff(BaseModel):
    name: str
    category: str
    quality: int | None = None

    def __str__(self) -> str:
        return f"{self.name} ({self.category}{f', quality {self.quality}' if self.quality else ''})"


class Wound(BaseModel):
    damage: int
    kind: str
    # Marked again each round until the wound is tended.
    fatigue: int
    # Taken this round, so its fatigue is already marked.
    fresh: bool = False

    def __str__(self) -> str:
        each_round = f", {self.fatigue} fatigue a round" if self.fatigue else ""
        return f"{self.kind} wound {self.damage}{each_round}"
