"""What happens once, when an effect is used or set off."""

from typing import Literal

from rules.engine.catalogue import Part
from rules.now.catalogue.amounts import NOTHING, Amount, Duration, Lasts
from rules.now.catalogue.predicates import ALWAYS, When
from rules.now.catalogue.vocabulary import (
    AttackKind,
    Attribute,
    ConditionName,
    DamageType,
    Moment,
    Recipient,
)


class Check(Part):
    """Of several attributes or skills, the best is rolled. With no mark to meet, it is a total."""

    roll: tuple[Attribute | Literal["INITIATIVE"], ...]
    skills: tuple[str, ...] = ()
    # More dice.
    plus: Amount = NOTHING
    difficulty: Amount = NOTHING
    # The other party's best. "attack" is the total of the attack that is under way.
    against: tuple[Attribute | Literal["DEFENSE", "MENTAL DEFENSE", "attack"], ...] = ()
    # Benchmarks harder for each earlier use in the effect's period.
    steps_per_use: int = 0
    points_per_use: int = 0
    # The target rolls it, and escapes by passing.
    resisted: bool = False
    # The user rolls it, and escapes the outcome by passing.
    averts: bool = False
    # With no number given, the mark is the row of this chart before the one named, or `row`.
    chart: str = ""
    row: str = ""


class BaseOutcome(Part):
    to: Recipient = "self"
    on: Moment = "use"
    when: When = ALWAYS
    # It comes only if this goes the user's way.
    check: Check | None = None


class Heal(BaseOutcome):
    heal: Amount
    # It works on the dying, or on the dead.
    revives: Literal["dying", "dead"] | None = None
    # It takes the place of reaching 0 HEALTH, so there is no roll for an injury.
    instead: bool = False


class Harm(BaseOutcome):
    damage: Amount
    # The amount is a number of dice.
    d6: bool = False
    type: DamageType | None = None
    soaked: bool = True
    soak_times: int = 1
    # For an amount that is no dice.
    at_most: int = 0


class Kill(BaseOutcome):
    kill: Literal[True]


class GiveCondition(BaseOutcome):
    condition: ConditionName
    # Unset, it lasts as the effect does, or else until it is removed.
    lasts: Lasts | None = None
    ends_if_attacked: bool = False
    # An attack so near any of its victims ends it for them all, and ends the technique.
    ends_within_feet: int = 0
    # Dice of damage as each of the victim's turns starts, while they have it.
    damage_each_turn: int = 0
    # It ends when the victim is no longer Grabbed.
    ends_with_hold: bool = False
    # Someone who is immune to poison is spared.
    of_poison: bool = False
    # To keep the hold takes one of the user's attacks each round.
    takes_an_attack: bool = False
    # It lasts a round for each so many feet that the effect has pushed them.
    round_per_feet: int = 0


class Cure(BaseOutcome):
    """With "any", the one that the user names, or else the worst."""

    cure: tuple[ConditionName, ...] | Literal["any"]
    # It becomes the next milder of its family.
    eases: bool = False


class Push(BaseOutcome):
    """In feet, away from the user."""

    push: Amount


class Step(BaseOutcome):
    """A move of up to so many feet, for no action."""

    move: Amount
    # A charge goes straight at the attack's target, and comes before the attack. What it leaves of
    # the move can go onward, through the target.
    how: Literal["walk", "straight", "charge", "onward", "teleport"] = "walk"


class Disarm(BaseOutcome):
    disarm: Literal[True]


class TakeWeapon(BaseOutcome):
    """The recipient's goes to the user."""

    take_weapon: Literal[True]


class FreeAttacks(BaseOutcome):
    """They take no action, can be made out of turn, and are lost when the turn ends."""

    attacks: Amount
    # What they must be: as in `When`, and on the other party to the effect.
    attack: tuple[AttackKind, ...] = ()
    weapon: tuple[str, ...] = ()
    at_them: bool = False


class ExtraActions(BaseOutcome):
    """Likewise. Below 0, they come off the next turn."""

    actions: Amount


class Gain(BaseOutcome):
    gain: Literal["money", "XP", "chi", "LUCK", "REP"]
    amount: Amount
    # Chi that pays only for the techniques of this attribute's stances.
    only_for: Attribute | None = None


class DrawChi(BaseOutcome):
    """It goes to the user. Each point that the recipient lacks is damage, unless they have none."""

    draw_chi: int
    damage_each: int


class AddToCountdown(BaseOutcome):
    countdown: Literal["poison", "disease"]
    dice: int
    # They go again after its next roll.
    lent: bool = False


class Reload(BaseOutcome):
    reload: Literal[True]


class Reveal(BaseOutcome):
    """The user learns these of the recipient."""

    reveal: tuple[Literal["HEALTH", "defenses", "weaknesses", "chi", "stances", "techniques"], ...]
    # Of the techniques.
    most: Amount = NOTHING


class Stock(BaseOutcome):
    """One more is made ready; or the entry's uses come back; or the item is gone."""

    stock: Literal["add", "renew", "discard"]
    # One that is added spoils after this.
    keeps: Duration | None = None
    # It is made of two from this entry's stock.
    from_two_of: str = ""


class ActFirst(BaseOutcome):
    first: Literal[True]


class Intercept(BaseOutcome):
    """For a trigger: the attack misses, is rolled again, or strikes the user or its maker."""

    intercept: Literal["negate", "reroll", "take", "reflect"]


class WearWard(BaseOutcome):
    """A hit wears down the recipient's `ward`."""

    wears_ward: Literal[True]


class Judgement(BaseOutcome):
    """What the table has to carry out. `{}` stands for the amount."""

    judge: str
    # A map settles it.
    only_off_map: bool = False
    amount: Amount = NOTHING


Outcome = (
    Heal
    | Harm
    | Kill
    | GiveCondition
    | Cure
    | Push
    | Step
    | Disarm
    | TakeWeapon
    | FreeAttacks
    | ExtraActions
    | Gain
    | DrawChi
    | AddToCountdown
    | Reload
    | Reveal
    | Stock
    | ActFirst
    | Intercept
    | WearWard
    | Judgement
)
