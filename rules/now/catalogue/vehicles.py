"""Vehicles and their upgrades. A vehicle's SPEED is on its own, larger scale."""

from typing import Literal

from rules.now.catalogue.base import Facts, dollars, read
from rules.now.catalogue.gear import Goods
from rules.now.catalogue.objects import MATERIALS, SIZES
from rules.now.catalogue.vocabulary import SizeName

PARKED_DEFENSE = 10


class Vehicle(Goods):
    kind = "vehicle"

    size: SizeName
    speed: int
    travels: Literal["land", "water", "air"]
    material: str = "Steel"

    @property
    def structure(self) -> int:
        return SIZES[self.size].structure

    @property
    def upgrade_space(self) -> int:
        return self.structure // 2

    @property
    def health(self) -> int:
        return MATERIALS[self.material].health(self.size)

    @property
    def soak(self) -> int:
        return MATERIALS[self.material].soak

    @property
    def moving_defense(self) -> int:
        return PARKED_DEFENSE + 2 * self.speed

    def facts(self) -> Facts:
        return {
            **super().facts(),
            "Type": f"{self.size}, {self.travels}",
            "SPEED": self.speed,
            "DEFENSE": f"{self.moving_defense} moving, {PARKED_DEFENSE} parked",
            "HEALTH": self.health,
            "SOAK": self.soak,
            "Space for upgrades": self.upgrade_space,
        }


class VehicleUpgrade(Goods):
    kind = "vehicle upgrade"

    # What the cost is multiplied by.
    cost_per: Literal["STRUCTURE", "SPEED", "dollar of the weapon's price"] | None = None
    # Of a second one on the same vehicle, if that differs.
    second_cost: int | None = None
    space: float
    advancement: float | None = None
    place: Literal["general", "front", "rear"] = "general"
    land_only: bool = False
    requires: str = ""
    # The vehicle can join a chase of another kind, with the upgrade's effect in force.
    converts: bool = False
    # The ballistic damage that it stops in all.
    stops: int = 0
    # Another only adds to the first, and takes no more room.
    is_extended: bool = False
    # A second one's modifiers add to the first's.
    stacks: bool = False
    # The vehicle's toughness, as a part of what it was.
    toughness_percent: int = 100
    # The upgrades that take half the space beside it.
    halves: tuple[str, ...] = ()

    def facts(self) -> Facts:
        return {
            "Cost": dollars(self.cost) + (f" per {self.cost_per}" if self.cost_per else ""),
            "Cost of a second": self.second_cost and dollars(self.second_cost),
            "Space": self.space or "none",
            "Place": self.place,
            "Advancement level": self.advancement,
            "Land vehicles only": self.land_only,
            "Requires": self.requires,
        }


VEHICLES = read("vehicles", Vehicle)
VEHICLE_UPGRADES = read("vehicle_upgrades", VehicleUpgrade)
