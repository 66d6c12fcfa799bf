"""What a N.O.W. character is and has."""

from functools import lru_cache
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import BaseModel, Field

from rules.core.house_rules import BY_THE_BOOK, HouseRules
from rules.core.names import LONGEST_NAME, fold
from rules.engine.catalogue import Catalogue, derived
from rules.engine.countdown.pool import MOST_DICE, Countdown
from rules.engine.sheet.limits import (
    PLENTY,
    CappedCount,
    Count,
    HandedIn,
    Name,
    at_most,
    between,
    capped,
    each_of,
    line,
    one_of,
    such_that,
)
from rules.engine.sheet.spelling import key_of
from rules.engine.sheet.values import MOST_SKILLS
from rules.now.catalogue import BOOK
from rules.now.catalogue.chi import DIFFICULTIES, STANCES
from rules.now.catalogue.combat import CONDITIONS
from rules.now.catalogue.gear import QUALITIES
from rules.now.catalogue.hazards import ENVIRONMENTS, Disease
from rules.now.catalogue.heritages import HERITAGES
from rules.now.catalogue.homebrew.printed import LONGEST_BLOCK
from rules.now.catalogue.objects import SIZES
from rules.now.character.organization import HIGHEST_LEVEL, Agency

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
DERIVED = (
    "HEALTH",
    "DEFENSE",
    "MENTAL DEFENSE",
    "SPEED",
    "CLIMB",
    "JUMP",
    "JUMP up",
    "CARRY",
    "SOAK",
)
POOLS = {"LUCK": "LUC", "REP": "REP", "TECH": "INT"}
DYING, SUFFOCATION, POISON = "Dying", "Suffocation", "Poison"
# Creation goes through this many career grades. Its last stage is `BUILT`.
GRADES, BUILT = 5, -1
# In rounds.
WHOLE_FIGHT = 10**7
# The part of a running effect that stands for what comes with its user's next attack.
RIDERS = -1
# The part that changes nothing, and only records that the entry has been used.
TRACE = 100
# After an entry's name in `uses`: how many it has made ready.
STOCKED = "@stocked"
# Among a melee weapon's upgrades.
OVERSIZED, UNDERSIZED = "oversized", "undersized"
# Among an item's upgrades: it stores a point of chi for each level of its quality.
HOLISTIC = "holistic"
# Among an implant's: it costs no CHI, as it came with a heritage or a career, or is inside another.
GRANTED = "granted"
PASTED = "Stat block"
# How many kinds of thing can be bought. Grades and exploits bring more.
MOST_LISTED = 60
MOST_HELD = 3 * MOST_LISTED
MOST_PICKS, MOST_UPGRADES = 10, 60
HIGHEST_SCORE, HIGHEST_FIGURE = 200, 100_000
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
Score = Annotated[int, capped(HIGHEST_SCORE)]
Wealth = Annotated[int, capped(MOST_WEALTH)]
Pool = Annotated[int, between(0, HIGHEST_SCORE)]
Figure = Annotated[int, between(0, HIGHEST_FIGURE)]
Rounds = Annotated[int, between(0, WHOLE_FIGHT)]
Cost = Annotated[int, between(0, len(DIFFICULTIES) - 1)]
Key = Annotated[str, line(100)]
T = TypeVar("T")
K = TypeVar("K")
Held = Annotated[list[T], at_most(MOST_HELD)]
# What play writes down and may never rub out.
Record = Annotated[dict[K, T], at_most(1000)]

# The book spells these skills in two ways, or leaves it to the player to name the weapon.
SPELLINGS = {
    **{each: f"{each}s" for each in ("axe", "club", "hammer", "spear", "sword", "whip")},
    **dict.fromkeys(("staff", "staffs"), "staves"),
    **dict.fromkeys(("bow", "bows", "crossbow", "crossbows"), "archery"),
    **dict.fromkeys(("knife", "dagger", "daggers"), "knives"),
    "intimidate": "intimidation",
    "nunchakus": "nunchaku",
    "pistol": "pistols",
    "rifle": "rifles",
}


@lru_cache(maxsize=1024)
def skill_key(name: str) -> str:
    return SPELLINGS.get(key := key_of(name), key)


class InventoryItem(BaseModel):
    name: Name
    quality: Annotated[str, one_of(*QUALITIES)] = "standard"
    upgrades: Annotated[list[str], at_most(MOST_UPGRADES)] = []
    count: Annotated[int, capped(PLENTY, 1)] = 1
    # SOAK that ablative armor has lost, or shots fired since loading.
    worn: CappedCount = 0
    # Shots are counted only if this is set.
    capacity: Annotated[int, between(0, 999)] = 0
    lent_chi: Annotated[int, between(0, max(each.dice for each in QUALITIES.values()))] = 0

    def __str__(self) -> str:
        notes = [*([self.quality] if self.quality != "standard" else []), *self.upgrades]
        name = f"{self.name} ({', '.join(notes)})" if notes else self.name
        return f"{name} ×{self.count}" if self.count > 1 else name


class ActiveEffect(BaseModel):
    """Part of an effect that has been used, on whoever carries it."""

    source: Name
    # Its id among the source's effects.
    effect: int
    # The place of its modifier, `RIDERS` or `TRACE`. Unset, it is all that are for its `role`.
    part: Annotated[int, between(RIDERS, 100)] | None = None
    # Its carrier is the user, or an ally or a target that it was used on.
    role: Name = "self"
    # With none, it lasts for one roll.
    rounds: Rounds = 0
    # Rounds count down as the turns of `by` start, or else as they end.
    ends_at_start: bool = False
    # The user. Unset, it is the carrier.
    by: Key = ""
    # For an amount that is not a plain number: what it came to.
    amount: Annotated[int, between(-HIGHEST_FIGURE, HIGHEST_FIGURE)] | None = None
    # Whom it was used against, and the damage type or attribute that was named.
    marked: Key = ""
    named: Key = ""
    # How many more rolls it can count in, if there is a limit besides its rounds.
    times: Count = 0
    # Those that a ward has turned aside, or the uses since it was built up to its most.
    hits: Count = 0
    # It has had its roll, and goes when that is over.
    is_spent: bool = False


def _pool_fault(pool: Countdown) -> str:
    if not (1 <= pool.dice <= MOST_DICE and 0 <= pool.ticks <= PLENTY):
        return f"can have 1 to {MOST_DICE:,} dice, and 0 to {PLENTY:,} ticks"
    is_plain = not (pool.stages or pool.ending or pool.stabilised)
    return "" if is_plain else "cannot have stages or an ending, or be stabilised"


class Clock(BaseModel):
    """A countdown that a character carries: dying, an illness, suffocation."""

    pool: Annotated[Countdown, such_that(_pool_fault)]
    interval: Literal["turn", "hour", "day", "week"]
    start: Count
    # To stabilise or to treat it.
    difficulty: Count = 0
    ends_in: str = ""
    good_intervals: Count = 0
    lent: Count = 0
    treated: bool = False


def _options_fault(options: list[str]) -> str:
    is_sound = 0 < len(set(options)) == len(options)
    return "" if is_sound else "needs at least one option, and none of them twice"


class PendingChoice(BaseModel):
    """A choice that the player has still to make."""

    kind: Name
    prompt: Annotated[str, line(100)]
    options: Annotated[list[Name], at_most(500, _options_fault)]
    about: Annotated[str, line(100)] = ""
    amount: Annotated[int, between(-10, 10)] = 1


class Scores(BaseModel):
    """What everything has, down to a door."""

    attributes: Annotated[dict[str, Score], each_of(*ATTRIBUTES)] = Field(
        default_factory=lambda: dict.fromkeys(ATTRIBUTES, 2)
    )
    skills: Annotated[dict[Name, Score], at_most(MOST_SKILLS)] = {}
    size: Annotated[str, one_of(*SIZES)] = "medium"
    body: Annotated[list[Body], at_most(len(get_args(Body)))] = []
    overrides: Record[Annotated[str, one_of(*DERIVED)], Figure] = {}

    def rank(self, skill: str) -> int:
        if not self.skills:
            return 0
        key = skill_key(skill)
        return max((n for name, n in self.skills.items() if skill_key(name) == key), default=0)


class Holdings(BaseModel):
    """What someone can do, and what they carry."""

    exploits: Held[str] = []
    # For exploits that offer alternatives: the id of the effect that was picked.
    picks: Record[str, int] = {}
    # For exploits that go with a skill, a weapon, a terrain or a heritage: the ones picked.
    chosen: Record[str, Annotated[list[Name], at_most(MOST_PICKS)]] = {}
    # What each technique costs this character.
    techniques: Record[str, Cost] = {}
    automatic: Held[str] = []
    stance: Annotated[str, one_of("", *STANCES)] = ""
    # The weapon to attack with when none is named, if they still carry it.
    in_hand: Annotated[str, line(LONGEST_NAME)] = ""
    # The reactions that their player is not asked about.
    reactions: Record[Key, Literal["always", "never"]] = {}
    gear: Held[InventoryItem] = []
    money: Wealth = 0

    def use_up(self, name: str) -> None:
        """One fewer is carried, if any was."""
        if held := self.belonging(name):
            held.count -= 1
            self.gear = [each for each in self.gear if each.count]

    def fittings(self, name: str) -> int:
        """How many there are of an item, or of an upgrade."""
        return sum((each.name, *each.upgrades).count(name) * each.count for each in self.gear)

    def belonging(self, name: str) -> InventoryItem | None:
        for each in self.gear:
            if fold(each.name) == fold(name):
                return each
        return None


class LifePath(BaseModel):
    """Only a hero has one."""

    heritage: Annotated[str, one_of("", *HERITAGES)] = ""
    # One entry for each grade, in the order taken.
    careers: Held[str] = []
    years: CappedCount = 0
    build: Annotated[str, line(50)] = ""
    xp: Wealth = 0
    owed: Held[PendingChoice] = []
    last_boost: Annotated[str, one_of("", *ATTRIBUTES)] = ""
    # END as it was before any XP was spent, or 0 until then.
    starting_end: Score = 0
    # How far creation has gone.
    stage: Annotated[int, between(BUILT, GRADES + 2)] = 0

    def grade_in(self, career: str) -> int:
        return self.careers.count(career)


class Printed(BaseModel):
    """What stands in for a life path: a stat block, a foe's typed figures, or an organization."""

    npc: bool = False
    # The stat block whose printed attacks it has, or the thing that it is.
    block: str = ""
    # For a ready-made character, who can also attack as the book prints them.
    printed_attacks: str = ""
    # A pasted stat block, as a creature's fields. One of the two names above is then `PASTED`.
    pasted: Annotated[dict[Name, Annotated[str, line(LONGEST_BLOCK)]], at_most(40)] = {}
    # The attack and damage dice of a foe made up on the spot.
    pool: Pool = 0
    damage_dice: Pool = 0
    worth: CappedCount = 0
    # The level of an agent who commands an operation, and so has LUCK.
    commander: Annotated[int, between(0, HIGHEST_LEVEL)] = 0
    scale: Annotated[str, one_of("", "vehicle", "warmachine")] = ""
    # Set if the sheet stands for an organization.
    agency: Agency | None = None


class State(BaseModel):
    """What play has done to them."""

    # Kept as what is gone, so that raising a score raises what is left.
    damage: CappedCount = 0
    spent: Record[Annotated[str, one_of(*POOLS, "chi")], Count] = {}
    uses: Record[Annotated[str, line(150)], Count] = {}
    # Rounds left, or 0 until it is removed.
    conditions: Record[Annotated[str, one_of(*CONDITIONS)], Rounds] = {}
    # Those that a disease or a place keeps up, with the rounds of any other cause of them.
    imposed: Record[Annotated[str, one_of(*CONDITIONS)], Rounds | None] = {}
    # The effects that are running. Stored sheets and exports have this key.
    boons: Held[ActiveEffect] = []
    environments: Held[Annotated[str, one_of(*ENVIRONMENTS)]] = []
    clocks: Record[str, Clock] = {}
    drained: Record[Annotated[str, one_of(*ATTRIBUTES)], Count] = {}
    # Addiction negators can take a count below nothing.
    doses: Record[str, Annotated[int, between(-PLENTY, PLENTY)]] = {}
    addictions: Held[Name] = []
    dosed_today: Annotated[list[str], at_most(1000)] = []
    # By drug: the conditions that have come of waking without it.
    withdrawal: Record[Name, Held[Annotated[str, one_of(*CONDITIONS)]]] = {}
    # Chi that pays only for the stances of one attribute.
    tied_chi: Record[Annotated[str, one_of(*ATTRIBUTES)], Count] = {}
    # They have reached 0 HEALTH, and the injury roll waits on an exploit that would spare it.
    owes_injury: bool = False
    # The weapon that has hurt them last in this fight, and the last to do so before it.
    hurt_by: Key = ""
    hurt_before_by: Key = ""
    last_blow: CappedCount = 0
    # In a fight, since their turn began.
    squares_moved: CappedCount = 0
    had_first_aid: bool = False
    days: CappedCount = 0
    dead: bool = False


class NowCharacter(State, Printed, LifePath, Holdings, Scores):
    """It is stored as one flat document."""

    house: HandedIn[HouseRules] = BY_THE_BOOK
    catalogue: HandedIn[Catalogue] = BOOK


@derived
def afflictions_in(catalogue: Catalogue) -> tuple[str, ...]:
    return (*catalogue[Disease], SUFFOCATION, POISON, *ENVIRONMENTS)


def in_time(rounds: int) -> str:
    """A round is ten seconds."""
    if rounds > WHOLE_FIGHT // 2:
        return "this fight"
    if rounds >= 720:
        return f"{rounds // 360:,} hours"
    if rounds >= 60 or (rounds >= 12 and not rounds % 6):
        return f"{rounds // 6:,} minutes"
    return f"{rounds} round{'s' * (rounds > 1)}"
