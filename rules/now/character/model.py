"""What a N.O.W. character is and has."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rules.core.house_rules import BY_THE_BOOK, HouseRules
from rules.core.names import LONGEST_NAME, fold
from rules.dice.countdown import Countdown
from rules.engine.sheet.limits import PLENTY, capped
from rules.engine.sheet.spelling import key_of
from rules.now.character.organization import Agency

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
DYING = "Dying"
# Among an item's upgrades: it stores a point of chi for each level of its quality.
HOLISTIC = "holistic"
# Among an implant's: it came with a heritage or a career, and costs no CHI of its own.
GRANTED = "granted"
MOST_PICKS = 10
HIGHEST_SCORE = 200
MOST_WEALTH = 10**12
# The book's kinds of creature, and the three things that change a monster's formulas.
Body = Literal[
    "animal",
    "four-legged",
    "agile",
    "Mammal",
    "Insectoid",
    "Aquatic",
    "Avian",
    "Reptile",
    "Mechanoid",
    "Crystalline",
]
Name = Annotated[str, Field(max_length=LONGEST_NAME)]
Score = Annotated[int, capped(HIGHEST_SCORE)]
Wealth = Annotated[int, capped(MOST_WEALTH)]
Count = Annotated[int, capped(PLENTY)]


class InventoryItem(BaseModel):
    name: str
    quality: str = "standard"
    upgrades: list[str] = []
    count: Count = 1
    # SOAK that ablative armor has lost, or shots fired since loading.
    worn: Count = 0
    # Shots are counted only if this is set.
    capacity: int = 0
    lent_chi: int = 0

    def __str__(self) -> str:
        notes = [*([self.quality] if self.quality != "standard" else []), *self.upgrades]
        name = f"{self.name} ({', '.join(notes)})" if notes else self.name
        return f"{name} ×{self.count}" if self.count > 1 else name


class ActiveEffect(BaseModel):
    """One effect of an exploit, a technique or a drug, while it lasts. No rounds means one roll."""

    source: str
    # Its id among the source's effects.
    effect: int
    rounds: int = 0
    # Whom its changes are for: the user, or the ally or target that it was used on.
    role: str = "self"
    # For a change that is not a plain number: what it came to.
    amount: int | None = None


class Clock(BaseModel):
    """A countdown that a character carries: dying, an illness, suffocation."""

    pool: Countdown
    interval: Literal["turn", "hour", "day", "week"]
    start: int
    # To stabilise or to treat it.
    difficulty: int = 0
    ends_in: str = ""
    good_intervals: int = 0
    lent: int = 0
    treated: bool = False


class PendingChoice(BaseModel):
    """A choice that the player has still to make."""

    kind: str
    prompt: str
    options: list[str]
    about: str = ""
    amount: int = 1


class NowCharacter(BaseModel):
    # The server's, which are not stored with the character.
    house: HouseRules = Field(default=BY_THE_BOOK, exclude=True)
    attributes: dict[str, Score] = Field(default_factory=lambda: dict.fromkeys(ATTRIBUTES, 2))
    skills: dict[str, Score] = {}
    size: str = "medium"
    overrides: dict[str, int] = {}
    heritage: str = ""
    # One entry for each grade, in the order taken.
    careers: list[str] = []
    years: Count = 0
    build: str = ""
    body: list[Body] = Field(default=[], max_length=10)
    exploits: list[str] = []
    # For exploits that offer alternatives: the id of the effect that was picked.
    picks: dict[str, int] = {}
    # For exploits that go with a skill, a weapon, a terrain or a heritage: the ones picked.
    chosen: dict[Name, Annotated[list[Name], Field(max_length=MOST_PICKS)]] = Field(
        default={}, max_length=60
    )
    # What each technique costs this character.
    techniques: dict[str, int] = {}
    automatic: list[str] = []
    stance: str = ""
    gear: list[InventoryItem] = []
    money: Wealth = 0
    xp: Wealth = 0
    owed: list[PendingChoice] = []
    last_boost: str = ""
    # How far creation has gone.
    stage: int = 0

    # The stat block whose printed attacks it has, or the thing that it is.
    block: str = ""
    # For a ready-made character, who can also attack as the book prints them.
    printed_attacks: str = ""
    # The attack and damage dice of a foe made up on the spot.
    pool: int = 0
    damage_dice: int = 0
    worth: Count = 0
    scale: str = ""
    npc: bool = False
    # Set if the sheet stands for an organization.
    agency: Agency | None = None

    # Kept as what is gone, so that raising a score raises what is left.
    damage: Count = 0
    spent: dict[str, int] = {}
    uses: dict[str, int] = {}
    # Rounds left, or 0 until it is removed.
    conditions: dict[str, int] = {}
    boons: list[ActiveEffect] = []
    environments: list[str] = []
    clocks: dict[str, Clock] = {}
    drained: dict[str, int] = {}
    doses: dict[str, int] = {}
    addictions: list[str] = []
    dosed_today: list[str] = []
    had_first_aid: bool = False
    days: Count = 0
    dead: bool = False

    def rank(self, skill: str) -> int:
        key = key_of(skill)
        return next((rank for name, rank in self.skills.items() if key_of(name) == key), 0)

    def grade_in(self, career: str) -> int:
        return self.careers.count(career)

    def use_up(self, name: str) -> None:
        """One fewer is carried, if any was."""
        if held := self.belonging(name):
            held.count -= 1
            self.gear = [each for each in self.gear if each.count]

    def belonging(self, name: str) -> InventoryItem | None:
        return next((each for each in self.gear if fold(each.name) == fold(name)), None)


def in_time(rounds: int) -> str:
    """A round is ten seconds."""
    if rounds >= 720:
        return f"{rounds // 360:,} hours"
    return f"{rounds // 6:,} minutes" if rounds >= 12 else f"{rounds} round{'s' * (rounds > 1)}"
