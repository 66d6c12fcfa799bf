"""What happens in a N.O.W. combat, and how it stands."""

from collections.abc import Mapping
from dataclasses import field

from rules.engine.events import About, Event, Fact, Rolled, Secret, Who
from rules.now.character.dice_pools import PoolRoll
from rules.now.effects.events import Mark


class Initiative(Fact):
    who: Who
    total: int


class InitiativeRolled(Event):
    has_dice = True

    order: tuple[Initiative, ...]


class AmbushSettled(About):
    has_the_turn: bool


class Attacked(Rolled):
    target: Who
    weapon: str
    is_hit: bool
    # Neither is there if it needed no roll, and then `certain_by` says why.
    roll: PoolRoll | None = None
    defense: Mark | None = None
    certain_by: str = ""


class DamageRolled(Rolled):
    target: Who
    roll: PoolRoll
    damage_type: str


class CaughtInBlast(About):
    pass


class GrenadeThrown(Rolled):
    grenade: str
    target: Who
    roll: PoolRoll
    needed: int
    # The way that it went wide, if it did.
    direction: str = ""
    # On a map, where it came down. It may then have had no target but its thrower.
    square: str = ""


class OffTheMap(About):
    """They or their target have no square, so no positions are worked out."""


class MayFire(About):
    target: Who


class HeldFire(About):
    pass


class DoesNotCount(About):
    position: str
    # Melee or ranged.
    attack: str


class BlastAwaited(About):
    radius_feet: int


class NotCarried(About):
    """They attack with something that is not on their sheet."""

    name: str


class Forbidden(About):
    by: str


class SecondExploit(About):
    """The book allows one combination of exploits a turn."""


class CannotSee(About):
    pass


class ShieldLowered(About):
    shield: str


class MayReact(About):
    cue: str
    other: Who | None
    names: tuple[str, ...]


class LetItPass(About):
    pass


class ReactionSet(About):
    name: str
    # always, never or ask.
    choice: str


class TurnLost(About):
    conditions: tuple[str, ...]


class StoodUp(About):
    pass


class Walked(About):
    squares: Secret[int]


class Acted(About):
    what: str


class Watching(About):
    how: str
    whom: tuple[Who, ...]


class Rammed(Rolled):
    target: Who
    roll: PoolRoll


class XpShared(Event):
    each: int
    among: tuple[Who, ...]


class LeftDying(About):
    pass


class AmbushTurn(Event):
    pass


class ActionsLeft(About):
    count: int
    free_attacks: int = 0


class Figures(Fact):
    health: int
    full_health: int
    defense: int
    # The dice left in each of their countdowns.
    pools: Mapping[str, int] = field(default_factory=dict)


class TrackerRow(About):
    figures: Secret[Figures]
    # What anyone can see of their HEALTH: hurt, badly hurt or broken.
    harm: str
    scale: str
    troubles: tuple[str, ...]
    # Overwatch or suppressing, and for whom.
    watch: str
    watched: tuple[Who, ...]
