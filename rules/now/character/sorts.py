"""What sort of thing a sheet stands for."""

from rules.now.catalogue.chi import Technique
from rules.now.catalogue.creatures import Creature, StatBlock
from rules.now.catalogue.gear import Cybernetic
from rules.now.catalogue.homebrew.creatures import creature_from
from rules.now.catalogue.objects import MADE_TO_MEASURE, MATERIALS, OBJECTS, Solid
from rules.now.catalogue.vehicles import Vehicle, VehicleUpgrade
from rules.now.character.model import PASTED, InventoryItem, NowCharacter

_FOR_ROBOTS = {"CHI": "INT", "WIL": "LOG"}


def creature_of(sheet: NowCharacter) -> Creature | None:
    """The stat block that it was made from."""
    if sheet.block == PASTED:
        return creature_from(PASTED, sheet.pasted)
    return sheet.catalogue[Creature].get(sheet.block)


def printed_of(sheet: NowCharacter) -> StatBlock | None:
    """A hero's, whose attacks they can make as it prints them."""
    if sheet.printed_attacks == PASTED:
        return creature_from(PASTED, sheet.pasted)
    return sheet.catalogue[StatBlock].get(sheet.printed_attacks)


def is_a_vehicle(sheet: NowCharacter) -> bool:
    return sheet.block in sheet.catalogue[Vehicle]


def host_of(sheet: NowCharacter, name: str) -> InventoryItem | None:
    """The vehicle among a driver's gear that an upgrade is on, or else their first."""
    if name not in sheet.catalogue[VehicleUpgrade] or is_a_vehicle(sheet):
        return None
    vehicles = (each for each in sheet.gear if each.name in sheet.catalogue[Vehicle])
    return max(vehicles, key=lambda each: name in each.upgrades, default=None)


def is_a_thing(sheet: NowCharacter) -> bool:
    return sheet.block in OBJECTS or sheet.block in MADE_TO_MEASURE or is_a_vehicle(sheet)


def takes_turns(sheet: NowCharacter) -> bool:
    """A vehicle does once it has been given upgrades, or its driver's scores."""
    is_driven = is_a_vehicle(sheet) and any((sheet.gear, sheet.skills, *sheet.attributes.values()))
    return is_driven or not is_a_thing(sheet)


def solid_of(sheet: NowCharacter) -> Solid | None:
    """The object, or the material, that says what a thing resists and is vulnerable to."""
    if vehicle := sheet.catalogue[Vehicle].get(sheet.block):
        return MATERIALS[vehicle.material]
    made = MADE_TO_MEASURE.get(sheet.block)
    return MATERIALS[made[1]] if made else OBJECTS.get(sheet.block)


def has_become_a_machine(sheet: NowCharacter) -> bool:
    """As someone does who has as many implants as END."""
    listed = sheet.catalogue[Cybernetic]
    implants = sum(each.count for each in sheet.gear if each.name in listed)
    return not sheet.block and implants >= max(sheet.attributes["END"], 1)


def is_a_robot(sheet: NowCharacter) -> bool:
    block = creature_of(sheet)
    return sheet.heritage == "Robot" or (block is not None and not block.pays_chi)


def attribute_for(sheet: NowCharacter, source: str, attribute: str) -> str:
    """A robot has no CHI or WIL for a technique to call on."""
    is_swapped = attribute in _FOR_ROBOTS and source in sheet.catalogue[Technique]
    return _FOR_ROBOTS[attribute] if is_swapped and is_a_robot(sheet) else attribute


def sorts_of(sheet: NowCharacter) -> set[str]:
    if is_a_thing(sheet):
        return {"object", "vehicle"} if is_a_vehicle(sheet) else {"object"}
    block = creature_of(sheet)
    kinds = {*sheet.body, sheet.heritage, block and block.classification}
    is_machine = bool(kinds & {"Mechanoid", "Robot"}) or has_become_a_machine(sheet)
    is_sentient = block.sentience == "sentient" if block else "animal" not in sheet.body
    heritage = block.heritage if block else sheet.heritage
    facts = {
        "mechanoid": is_machine,
        "book creature": block is not None,
        "sentient": is_sentient,
        "Insectoid": "Insectoid" in kinds,
        "with CHI": sheet.attributes["CHI"] > 0,
        # Nobody who is made up on the spot is given a heritage.
        heritage or "Human": bool(heritage) or (is_sentient and not is_machine),
    }
    return {name for name, holds in facts.items() if holds}
