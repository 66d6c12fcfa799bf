"""Weapons, and what goes in and on them."""

from typing import Literal

from rules.now.catalogue.base import Facts, d6, dollars, read
from rules.now.catalogue.gear import Goods
from rules.now.catalogue.vocabulary import Attribute, DamageType, SizeName, Trait


class Weapon(Goods):
    kind = "weapon"

    attack: Literal["melee", "ranged"]
    # Any one of these.
    attributes: tuple[Attribute, ...]
    # Any one of these, the usual one first.
    skills: tuple[str, ...]
    damage: int = 0
    # Unset where the dart, net or grenade decides.
    damage_type: DamageType | None = None
    # The increment in tens of feet. A melee weapon that has one can be thrown.
    range: int = 0
    # Where the book says how many.
    grenades_held: int = 0
    radius_feet: int = 0
    reload_actions: int | None = None
    size: SizeName
    # For a wielder of its own size too.
    two_handed: bool = False
    traits: tuple[Trait, ...] = ()

    def facts(self) -> Facts:
        return {
            "Attack": f"{self.attack}, {' or '.join(self.attributes)} with {self.skills[0]}",
            "Damage": d6(self.damage, self.damage_type or "by grenade"),
            "Range": self.range and f"{10 * self.range} feet an increment",
            "Radius": self.radius_feet and f"{self.radius_feet} feet",
            "Actions to reload": "none" if self.reload_actions == 0 else self.reload_actions,
            "Size": self.size + ", two-handed" * self.two_handed,
            "For a medium wielder": (self.attack, self.size) == ("melee", "large")
            and "it takes both hands, and so STR",
            "Traits": self.traits,
            **super().facts(),
        }


class Grenade(Goods):
    kind = "grenade"

    damage: int = 0
    damage_type: DamageType | None = None
    traits: tuple[Trait, ...] = ()
    range_feet: int = 15
    radius_feet: int = 5
    square_defense: int = 5
    # On a map, it fills its blast with smoke for so long, in place of its effects.
    smoke_rounds: int = 0

    def facts(self) -> Facts:
        return {
            "Damage": d6(self.damage, self.damage_type or ""),
            "Traits": self.traits,
            "Throw": f"{self.range_feet} feet an increment, at DEFENSE {self.square_defense}",
            "Radius": f"{self.radius_feet} feet",
            **super().facts(),
        }


class Ammunition(Goods):
    kind = "ammunition"

    rounds: int = 20
    not_for: Trait | None = None
    traits: tuple[Trait, ...] = ()

    @property
    def how_to_use(self) -> str:
        return f"To fire them: /combat attack mods: {self.name}."

    def facts(self) -> Facts:
        return {
            "Cost": f"{dollars(self.cost)} for {self.rounds}",
            "Traits": self.traits,
            "Not for": self.not_for and f"{self.not_for} weapons",
        }


class WeaponUpgrade(Goods):
    kind = "weapon upgrade"

    # Where the price hangs on that of a clip.
    clips: int = 0
    # What the weapon must be, or have.
    fits: DamageType | Trait | Literal["ranged"] | None = None

    def facts(self) -> Facts:
        extra = f", plus {dollars(self.cost)}" if self.cost else ""
        cost = f"{self.clips} × a clip's price{extra}" if self.clips else dollars(self.cost)
        return {"Cost": cost, "Fits": self.fits and f"{self.fits} weapons"}


WEAPONS = read("weapons", Weapon)
GRENADES = read("grenades", Grenade)
AMMUNITION = read("ammunition", Ammunition)
WEAPON_UPGRADES = read("weapon_upgrades", WeaponUpgrade)
