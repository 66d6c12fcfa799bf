"""Everything that N.O.W. lists, by name. Each module exports its own shelves."""

from collections.abc import Mapping

from rules.engine.catalogue import Entry
from rules.now.catalogue import (
    armor,
    backgrounds,
    careers,
    chi,
    combat,
    creatures,
    drugs,
    exploits,
    gear,
    hazards,
    heritages,
    objects,
    organizations,
    tables,
    vehicles,
    weapons,
)
from rules.now.catalogue.base import Thing

SHELVES: tuple[Mapping[str, Thing], ...] = (
    heritages.HERITAGES,
    backgrounds.SKILL_CATEGORIES,
    careers.CAREERS,
    exploits.UNIVERSAL_EXPLOITS,
    exploits.ATTRIBUTE_EXPLOITS,
    exploits.AGES,
    exploits.HERITAGE_EXPLOITS,
    exploits.CAREER_EXPLOITS,
    exploits.MONSTER_EXPLOITS,
    creatures.BESTIARY,
    creatures.READY_MADE,
    weapons.WEAPONS,
    weapons.GRENADES,
    weapons.AMMUNITION,
    weapons.WEAPON_UPGRADES,
    armor.ARMOR,
    armor.ARMOR_UPGRADES,
    armor.SHIELDS,
    gear.GEAR,
    gear.GADGETS,
    gear.SERVICES,
    gear.CYBERNETICS,
    gear.QUALITIES,
    drugs.DRUGS,
    drugs.POISONS,
    vehicles.VEHICLES,
    vehicles.VEHICLE_UPGRADES,
    objects.SIZES,
    objects.CLASSIFICATIONS,
    objects.MATERIALS,
    objects.TREATMENTS,
    objects.OBJECTS,
    combat.CONDITIONS,
    combat.MODIFIERS,
    combat.ACTIONS,
    combat.WEAPON_TRAITS,
    combat.DAMAGE_TYPES,
    hazards.DISEASES,
    hazards.ENVIRONMENTS,
    chi.STANCES,
    chi.TECHNIQUES,
    organizations.ORGANIZATION_SIZES,
    organizations.ORGANIZATION_TYPES,
    organizations.ORGANIZATION_EXPLOITS,
    organizations.ORGANIZATIONS,
    tables.TABLES,
    tables.CHASES,
    tables.CHARTS,
)

# Whatever can be bought and carried. No two of these share a name.
GOODS: dict[str, gear.Goods] = {
    **weapons.WEAPONS,
    **weapons.GRENADES,
    **weapons.AMMUNITION,
    **armor.ARMOR,
    **armor.SHIELDS,
    **gear.GEAR,
    **gear.GADGETS,
    **drugs.DRUGS,
    **drugs.POISONS,
    **vehicles.VEHICLES,
}


def entries() -> list[Entry]:
    return [thing.entry for shelf in SHELVES for thing in shelf.values()]
