"""What an upgrade can be fitted to. The shop refuses by it, and the card warns."""

from math import ceil

from rules.engine.catalogue import Catalogue, derived
from rules.now.catalogue.armor import Armor, ArmorUpgrade, Shield
from rules.now.catalogue.gear import QUALITIES
from rules.now.catalogue.tables import CHARTS
from rules.now.catalogue.vehicles import Vehicle, VehicleUpgrade
from rules.now.catalogue.weapons import Weapon, WeaponUpgrade
from rules.now.character.model import OVERSIZED, UNDERSIZED, InventoryItem

SIZINGS = OVERSIZED, UNDERSIZED
COMBINED_WEAPON = "Combined weapon"


def slots_of(catalogue: Catalogue, name: str) -> tuple[int, dict[str, int | None]]:
    """How many upgrades a standard one takes, and the price of each that fits. Not a vehicle."""
    if weapon := catalogue[Weapon].get(name):
        has = (None, weapon.attack, weapon.damage_type, *weapon.traits)
        # The price of a clip is the GM's to give.
        costs = {
            n: None if u.clips else u.cost
            for n, u in catalogue[WeaponUpgrade].items()
            if u.fits in has
        }
        return CHARTS["Weapon slots"].rows.get(weapon.size, 3), costs
    if armor := catalogue[Armor].get(name):
        costs = {
            n: u.cost for n, u in catalogue[ArmorUpgrade].items() if u.fits in (None, armor.bulk)
        }
        return CHARTS["Armor slots"].rows[armor.bulk], costs
    if name in catalogue[Shield]:
        return 1, {"Spikes": catalogue[ArmorUpgrade]["Spikes"].cost}
    return 0, {}


def why_not_fit(catalogue: Catalogue, item: InventoryItem, name: str, others: list[str]) -> str:
    """Empty if the upgrade can go on the item, beside the `others` that it has."""
    if name in SIZINGS:
        weapon = catalogue[Weapon].get(item.name)
        return "" if weapon and weapon.attack == "melee" else f"Only a melee weapon can be {name}."
    if item.name in catalogue[Vehicle] and name in catalogue[VehicleUpgrade]:
        return _why_not_on_vehicle(catalogue, catalogue[Vehicle][item.name], name, others)
    slots, fitting = slots_of(catalogue, item.name)
    if name not in fitting:
        return f"The {item.name} does not take {name}."
    if sum(each in fitting for each in others) >= slots + QUALITIES[item.quality].extra_slots:
        return f"The {item.name} has no slot free."
    return f"The {item.name} has {name} already." * (name in others)


def _why_not_on_vehicle(
    catalogue: Catalogue, vehicle: Vehicle, name: str, others: list[str]
) -> str:
    upgrades = catalogue[VehicleUpgrade]
    new, names = upgrades[name], [name, *(each for each in others if each in upgrades)]
    fitted = [
        upgrades[e]
        for at, e in enumerate(names)
        if not (upgrades[e].is_extended and e in names[:at])
    ]
    if new.land_only and vehicle.travels != "land":
        return f"{name} is for land vehicles."
    if new.requires not in ("", *others):
        return f"{name} needs {new.requires} first."
    halved = {other for each in fitted for other in each.halves}
    if (
        space := sum(e.space / (2 if e.name in halved else 1) for e in fitted)
    ) > vehicle.upgrade_space:
        return f"That comes to {space:g} space, and the {vehicle.name} has {vehicle.upgrade_space}."
    most = ceil(vehicle.structure / 4)
    if new.place != "general" and sum(each.place == new.place for each in fitted) > most:
        return f"The {new.place} of the {vehicle.name} is full."
    return ""


@derived
def _fittings_in(catalogue: Catalogue) -> set[str]:
    """An item's list also holds marks: a technique that is imbued, or how it was bought."""
    upgrades = {*catalogue[WeaponUpgrade], *catalogue[ArmorUpgrade], *catalogue[VehicleUpgrade]}
    return {*upgrades, *SIZINGS} - {COMBINED_WEAPON}


def misfit_in(catalogue: Catalogue, item: InventoryItem) -> str:
    """Why the shop would refuse one of its upgrades, if that were the last to be fitted."""
    for name in filter(_fittings_in(catalogue).__contains__, dict.fromkeys(item.upgrades[::-1])):
        others = item.upgrades.copy()
        others.remove(name)
        if reason := why_not_fit(catalogue, item, name, others):
            return f"Upgrade {name}, on the {item.name}: {reason}"
    return ""
