"""What happens to a N.O.W. character, in a fight or out of one."""

from collections.abc import Mapping

from rules.engine.events import About, Event, Fact, Rolled, Secret, Who
from rules.now.character.dice_pools import PoolRoll


class Mark(Fact):
    """A figure of `who` that a roll had to meet."""

    who: Who
    name: str
    value: Secret[int]


class Attempted(Rolled):
    """A check that a rule called for. With no mark to meet, only its total matters."""

    # The entry, or the task: focus, first aid, stabilising, falling and so on.
    task: str
    # None if it succeeded with no roll.
    roll: PoolRoll | None
    needed: int | Mark | None = None
    success: bool | None = None


class Used(About):
    name: str
    label: str = ""
    uses_left: Secret[int] = None
    chi_left: Secret[int] = None
    # The uses are counted for each target.
    is_per_target: bool = False
    # The terms that the book sets, and that only the table can hold it to.
    note: str = ""


class HadNoEffect(About):
    name: str


class StoppedBy(About):
    name: str


class EffectBegan(About):
    name: str
    # With none, it is for the next roll.
    rounds: int
    # Of the modifiers whose amounts are added and were not plain numbers, by stat.
    amounts: Secret[Mapping[str, int]] = None


class EffectEnded(About):
    name: str


class LeftToTheGm(About):
    """A part of an entry that the bot cannot carry out."""

    name: str
    note: str
    # Whom it falls on, where there could be several.
    about: Who | None = None


class MayUse(About):
    """Entries that could have counted, and that only the table can call on."""

    names: Secret[tuple[str, ...]]
    # They are used by themselves, and not named in a roll.
    is_to_use: bool = False


class Drained(About):
    attribute: str
    points: int


class HarmRolled(Rolled):
    """Damage that is no attack's."""

    name: str
    roll: PoolRoll


class AmountRolled(Rolled):
    """The dice of an entry's own figure, such as how much it heals."""

    name: str
    faces: Secret[tuple[int, ...]]


class WardRolled(Rolled):
    name: str
    faces: Secret[tuple[int, ...]]
    # The lowest face that leaves the pool.
    lost_from: int
    left: Secret[int]


class Harm(Fact):
    damage: int
    taken: int
    soak: int
    health: int


class Hurt(About):
    damage_type: str
    is_felt: bool
    figures: Secret[Harm]


class WasImmune(About):
    to: str


class Healed(About):
    amount: Secret[int]
    health: Secret[int]


class CannotBeHealed(About):
    is_dead: bool


class WentOut(About):
    """One of the GM's has reached 0 HEALTH."""


class KnockedOut(About):
    pass


class BeganDying(About):
    dice: Secret[int]
    difficulty: int


class DeathPoolShrank(About):
    dice: Secret[int]


class CountdownTakenOver(About):
    """Their sheet's death pool has taken the place of a /countdown."""


class Stabilised(About):
    by_cold: bool = False


class StillDying(About):
    pass


class Died(About):
    pass


class Revived(About):
    pass


class InjuryRolled(Rolled):
    die: int
    injury: str = ""
    changes: Mapping[str, int] | None = None


class Fell(Rolled):
    feet: int
    faces: tuple[int, ...]


class ConditionGiven(About):
    name: str
    rounds: int = 0


class ConditionEnded(About):
    name: str


class NothingToCure(About):
    pass


class Pushed(About):
    feet: int
    # On a map.
    to: str = ""


class MayMove(About):
    """On a map, for no action."""

    squares: int


class Moved(About):
    """For no action."""

    feet: int


class Disarmed(About):
    pass


class AttacksGiven(About):
    count: int


class ActionsGiven(About):
    count: int


class Gained(About):
    what: str
    amount: int


class Reloaded(About):
    weapon: str


class Learned(Event):
    """What an effect shows of someone. It is meant to get past their secrecy."""

    about: Who
    facts: Mapping[str, str]


class WentFirst(About):
    pass


class Intercepted(About):
    how: str


class Dosed(About):
    name: str


class DoseTooSmall(About):
    pass


class SideEffectRolled(Rolled):
    text: str
    detail: str


class Addicted(About):
    name: str


class WentWithout(About):
    """Only earlier releases stored it."""

    name: str


class AttributeAwaited(About):
    name: str


class Craved(About):
    name: str


class Spoiled(About):
    name: str
    count: int


class TookWeapon(About):
    weapon: str


class ClockStarted(About):
    name: str
    dice: Secret[int]
    speed: str
    interval: str


class ClockTicked(Rolled):
    name: str
    faces: Secret[tuple[int, ...]]
    dice: Secret[int]


class ClockGrew(About):
    name: str
    dice: Secret[int]


class SymptomShown(About):
    symptom: str


class ClockRanOut(About):
    name: str
    # Empty if it is missing from the catalogue.
    ending: str


class EnteredEnvironment(About):
    name: str


class Relieved(About):
    name: str


class TimePassed(About):
    interval: str


class PoolRefilled(About):
    name: str
    left: Secret[int]
    size: Secret[int]


class DayBegan(Event):
    pass


class Rested(About):
    pass


class CouldNotRest(About):
    is_dead: bool
