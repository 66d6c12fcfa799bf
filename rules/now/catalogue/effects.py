"""What an exploit, technique, condition or item does. docs/effects.md is its manual."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.catalogue import Part
from rules.now.catalogue.amounts import NOTHING, Amount, Lasts
from rules.now.catalogue.modifiers import AnyModifier
from rules.now.catalogue.outcomes import Check, Outcome
from rules.now.catalogue.predicates import ALWAYS, When
from rules.now.catalogue.vocabulary import Attribute, DamageType, Period, Trait

Cue = Literal[
    "attacked",
    "hit",
    "damaged",
    "wounded",
    "missed",
    "dropped",
    "ally hit",
    "foe moves",
    "foe's turn starts",
    "turn starts",
    "fight starts",
    "hour passes",
]


class BaseEffect(Part):
    # Among its entry's effects. Sheets store it, so it is never changed or given to another.
    id: int = 0


class Manual(BaseEffect):
    """Only a person can judge it."""

    kind: Literal["manual"]
    note: str
    # The rules carry it out after all, and the note only describes it.
    built_in: bool = False


class Passive(BaseEffect):
    """It comes of having the entry. A weapon's outcomes come with each attack that it makes."""

    kind: Literal["passive"]
    modifiers: tuple[AnyModifier, ...] = ()
    do: tuple[Outcome, ...] = ()
    lasts: Lasts | None = None


class Cost(Part):
    # Attack dice, paid before the roll.
    dice: int = 0
    actions: int = 0
    # The actions pay for an attack too.
    includes_attack: bool = False
    chi: Amount = NOTHING
    money: Amount = NOTHING
    # Dice from the REP pool.
    rep: Amount = NOTHING
    reaction: bool = False
    # It can be used out of turn, though it is no reaction.
    any_time: bool = False
    # One of what the entry has made ready.
    stock: bool = False


class Limit(Part):
    count: Amount
    per: Period = "day"
    # It is counted for each target apart.
    each_target: bool = False
    once_a_turn: bool = False
    # It counts the turns in which it is used, however often.
    counts_turns: bool = False
    # Of a pool that can be shared out: how much this use takes.
    takes: Amount = NOTHING
    # Of a vehicle upgrade: the count when it is fitted twice, if that is not double.
    if_fitted_twice: int = 0
    # Or else what each fitting after the first adds.
    each_further: int = 0
    # More uses for a newly built character, until their first day is over.
    at_creation: int = 0


class OwnWeapon(Part):
    """What an effect attacks with, in place of any weapon."""

    attack: Literal["melee", "ranged"]
    attributes: tuple[Attribute, ...]
    skills: tuple[str, ...] = ()
    damage: Amount = NOTHING
    type: DamageType | None = None
    # The increment of a ranged one, or the reach of a melee one.
    feet: Amount = NOTHING
    radius_feet: int = 0
    traits: tuple[Trait, ...] = ()


class Usable(BaseEffect):
    # A word or two that tells it from the entry's other uses.
    label: str = ""
    cost: Cost = Cost()
    limit: Limit | None = None
    # It cannot be used otherwise.
    when: When = ALWAYS
    # Each must go the user's way.
    checks: tuple[Check, ...] = ()
    # Sheets store a modifier's place in this list, so add only to its end.
    modifiers: tuple[AnyModifier, ...] = ()
    do: tuple[Outcome, ...] = ()
    lasts: Lasts | None = None
    # While it lasts, the technique can be used again with no chi and no focus roll.
    kept_up: bool = False

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        others = (getattr(self, each, None) for each in ("weapon", "targets", "delivers", "copies"))
        if not (self.modifiers or self.do or any(others)):
            raise ValueError("an effect that is used needs a modifier, an outcome or a weapon")
        return self


class Activated(Usable):
    """It is used by choice: by itself, or named in the `mods` of a roll."""

    kind: Literal["activated"]
    # The most that it can have. Nothing means one.
    targets: Amount = NOTHING
    # It takes in everyone in a cone or a circle.
    area: bool = False
    within_feet: Amount = NOTHING
    # The area, for a map to find who is in it. A circle or a burst is `within_feet` round the user,
    # and the others go by the user's size.
    shape: Literal["circle", "burst", "aura", "cone", "half cone"] | None = None
    # On a map, it takes in everyone so near its one target, or else so near the user.
    blast_feet: Amount = NOTHING
    # On a map, its attack can be made at someone out of sight.
    unsighted: Literal["from behind cover", "by a bounce", "by a curve"] | None = None
    # On a map: how near its targets have to be to each other.
    together_feet: Amount = NOTHING
    # On a map, its ban is on whoever is `within_feet` of the user at the time.
    follows_user: bool = False
    # On a map, the number is that of the foes who stand next to the user.
    counts_foes: bool = False
    # On a map, allies who are further off get nothing.
    allies_within_feet: int = 0
    # The user says which, and `named` predicates then hold for it.
    names: Literal["damage type", "attribute", "technique", "stance"] | None = None
    # What the number that the user gives counts, for amounts of `count`.
    counts: str = ""
    # The highest and the lowest that number can be.
    most: Amount = NOTHING
    least: int = 0
    needs_number: bool = False
    # With no number given, it is the turns running that the entry has worked on this target.
    keeps_on: bool = False
    # The number is the damage of so many hits, taken while the entry was in force.
    after_blows: int = 0
    # It runs beside the entry's other uses, and beside itself on other targets.
    beside: bool = False
    # It gives its target the drug or poison that the user names.
    delivers: bool = False
    # It lends the user the one that they name: a technique, or else the last that was used; or an
    # exploit, for one use.
    copies: Literal["technique", "exploit"] | None = None
    # The effect that comes instead, if the target does not know the technique that is named.
    if_unknown: int | None = None
    # In a chase of such a kind, it counts for the user's vehicle without being used.
    while_driving: tuple[Literal["land", "water", "air"], ...] = ()
    # The user cannot be its target.
    for_others: bool = False
    # The attack can have no other exploit, and no traded dice.
    alone: bool = False
    # It is lost if the user moves, gives care or makes another attack before it has had its roll.
    before_moving: bool = False
    weapon: OwnWeapon | None = None


class Trigger(Usable):
    """Something sets it off. Its target is the attacker, if there is one."""

    kind: Literal["trigger"]
    on: Cue
    # Its owner is asked first.
    optional: bool = True
    # On a map: of the ally who is hit, or the foe who moves or starts a turn.
    within_feet: int = 0
    # Or else, as far as an aura of its owner's size reaches.
    in_aura: bool = False


Effect = Annotated[Manual | Passive | Activated | Trigger, Field(discriminator="kind")]


def notes_for_the_gm(effects: Iterable[Effect]) -> list[str]:
    """Of those effects that the rules do not carry out."""
    return [each.note for each in effects if isinstance(each, Manual) and not each.built_in]
