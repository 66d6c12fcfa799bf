"""When a part of an effect applies. All that is given must hold, and a list means any one of it."""

from functools import cached_property
from typing import Any, Literal

from rules.engine.catalogue import Part
from rules.now.catalogue.vocabulary import (
    AttackKind,
    Attribute,
    ConditionName,
    DamageType,
    Position,
    Purpose,
    SizeName,
    Sort,
)


class When(Part):
    """It is read as whoever carries the effect would read it. The foe is the other party."""

    # The roll, whichever of the two makes it.
    purpose: tuple[Purpose, ...] = ()
    attack: tuple[AttackKind, ...] = ()
    attribute: tuple[Attribute, ...] = ()
    skill: tuple[str, ...] = ()
    # The roller has a rank in the skill.
    trained: bool = False
    # Weapons' names, traits, or the skills that they take.
    weapon: tuple[str, ...] = ()
    damage: tuple[DamageType, ...] = ()
    position: tuple[Position, ...] = ()
    # Exploits and the like that are used on the same roll.
    using: tuple[str, ...] = ()
    # As `using`, but not if only what lasts of it is left.
    just_used: tuple[str, ...] = ()
    # Any other exploit is used on it.
    with_an_exploit: bool = False
    # What anyone can put in `mods`, and this roll has there.
    mods: tuple[Literal["wireless", "REP dice"], ...] = ()
    # These two hold if no distance was given.
    within_feet: int = 0
    within_increments: int = 0
    # Only if the attack was said to be from the next square.
    adjacent: bool = False
    # The skill, weapon, heritage or terrain was picked for this exploit.
    picked: bool = False
    # The damage type or attribute was named when the effect was used.
    named: bool = False
    # It is the weapon that the effect first counted with.
    one_weapon: bool = False
    # It is the weapon that hurt the carrier last before this fight.
    hurt_by_it: bool = False

    price_at_most: int = 0
    # The shots that the weapon holds, where they are counted.
    capacity_at_least: int = 0

    # The carrier.
    sort: tuple[Sort, ...] = ()
    has: tuple[str, ...] = ()
    # One that has air.
    in_environment: bool = False
    condition: tuple[ConditionName, ...] = ()
    size: tuple[SizeName, ...] = ()
    grades_at_least: int = 0
    # What they carry, as a part of their CARRY.
    load_percent_over: int = 0
    # The entry: is fitted more than once; has had a use; has something made ready.
    fitted_twice: bool = False
    used: bool = False
    stocked: bool = False
    health_percent_at_most: int | None = None

    # The foe.
    foe: tuple[Sort, ...] = ()
    foe_condition: tuple[ConditionName, ...] = ()
    # Gear of theirs, or an upgrade to it.
    foe_wears: tuple[str, ...] = ()
    foe_size: tuple[SizeName, ...] = ()
    foe_int_at_least: int = 0
    # By how many sizes. Below 0 is smaller.
    foe_bigger_at_least: int | None = None
    foe_bigger_at_most: int | None = None
    # Nobody but the carrier is known to have hold of the foe.
    holds_foe: bool = False
    # The entries that they were grabbed with.
    foe_held_with: tuple[str, ...] = ()
    # The foe is whom the effect was used against.
    marked: bool = False

    # The fight.
    in_fight: bool = False
    ambush_turn: bool = False
    # The carrier has gone so far in this turn. It holds outside a fight.
    moved_feet: int = 0
    # No round has ended since initiative was rolled.
    first_round: bool = False
    # The attacker has made no attack in this fight.
    first_attack: bool = False
    # They have fired no shot in it, except at someone adjacent.
    first_shot: bool = False
    # The carrier's last attack of this turn was of such a kind, or with such a weapon.
    follows: tuple[str, ...] = ()
    # It is with another weapon than that one was, or with a double one.
    off_hand: bool = False
    # As `weapon`, of the carrier's last attack in this fight.
    armed_with: tuple[str, ...] = ()
    # The carrier has attacked the foe in this fight.
    has_attacked_foe: bool = False

    # What only the table can tell. It holds if the entry is named in `mods`.
    ask: str = ""
    either: tuple["When", ...] = ()
    unless: "When | None" = None

    @cached_property
    def terms(self) -> list[tuple[str, Any]]:
        """The keys that are given, with their values."""
        fields = type(self).model_fields.items()
        return [
            (key, value) for key, each in fields if (value := getattr(self, key)) != each.default
        ]

    @cached_property
    def asks(self) -> list[str]:
        nested = (*self.either, *filter(None, [self.unless]))
        return [*filter(None, [self.ask]), *(ask for each in nested for ask in each.asks)]


ALWAYS = When()
