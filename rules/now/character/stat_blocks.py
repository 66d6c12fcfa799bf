"""Sheets made from the book's stat blocks, objects and vehicles."""

from rules.core.names import fold
from rules.engine.catalogue import Catalogue
from rules.now.catalogue import foes_in
from rules.now.catalogue.creatures import READY_MADE, Creature
from rules.now.catalogue.effects import Activated
from rules.now.catalogue.gear import QUALITIES
from rules.now.catalogue.objects import MADE_TO_MEASURE, MATERIALS, OBJECTS, SIZES
from rules.now.catalogue.tables import CHARTS
from rules.now.catalogue.vehicles import Vehicle
from rules.now.character.in_force import effect_of, is_for_a_vehicle
from rules.now.character.model import ATTRIBUTES, ActiveEffect, InventoryItem
from rules.now.character.outfitting import become, keep_printed_figures, outfit
from rules.now.character.sheet import NowSheet
from rules.now.character.sorts import creature_of

STILL_DEFENSE = 10


def ready_made(name: str) -> NowSheet:
    block = READY_MADE[name]
    sheet = NowSheet.made_from(block.sheet)
    outfit(sheet, block)
    sheet.heritage, sheet.years, sheet.stage = block.heritage, block.age, -1
    sheet.careers = [career for career, grade in block.careers.items() for _ in range(grade)]
    sheet.build = f"{block.inches // 12}′{block.inches % 12}″, {block.pounds} lb"
    sheet.printed_attacks = name
    keep_printed_figures(sheet, block)
    return sheet


def _thing(name: str, health: int, soak: int, defense: int, speed: int = 0) -> NowSheet:
    overrides = {"HEALTH": health, "SOAK": soak, "DEFENSE": defense, "SPEED": speed}
    return NowSheet(
        block=name,
        npc=True,
        overrides=overrides,
        scale="vehicle" if speed else "",
        attributes=dict.fromkeys(ATTRIBUTES, 0),
        stage=-1,
    )


def spawn(catalogue: Catalogue, typed: str) -> NowSheet | None:
    wanted = fold(typed)
    if not (name := next((each for each in foes_in(catalogue) if fold(each) == wanted), "")):
        return None
    if block := catalogue[Creature].get(name):
        become(sheet := NowSheet(), block)
    else:
        sheet = _thing_named(catalogue, name)
    sheet.catalogue = catalogue
    return sheet


def vehicle_of(driver: NowSheet, item: InventoryItem) -> NowSheet:
    """With what is fitted to it, and what its driver does for it."""
    vehicle = _thing_named(driver.catalogue, item.name)
    vehicle.catalogue, vehicle.gear = driver.catalogue, [item]
    vehicle.boons = [
        each
        for each in driver.boons
        if each.source in item.upgrades or _is_meant_for_it(driver, each)
    ]
    return vehicle


def _is_meant_for_it(driver: NowSheet, running: ActiveEffect) -> bool:
    effect, place = effect_of(driver, running), running.part or 0
    parts = effect.modifiers[place : place + 1] if isinstance(effect, Activated) else ()
    return is_for_a_vehicle(effect) or any("vehicle" in each.when.sort for each in parts)


def _thing_named(catalogue: Catalogue, name: str) -> NowSheet:
    if vehicle := catalogue[Vehicle].get(name):
        sheet = _thing(name, vehicle.health, vehicle.soak, vehicle.moving_defense, vehicle.speed)
        sheet.size = vehicle.size
    elif thing := OBJECTS.get(name):
        sheet = _thing(name, thing.health, thing.soak, STILL_DEFENSE)
        sheet.size = thing.size
    else:
        size, material = MADE_TO_MEASURE[name]
        health = MATERIALS[material].toughness * SIZES[size].structure
        sheet = _thing(name, health, MATERIALS[material].soak, STILL_DEFENSE)
        sheet.size = size
    return sheet


def xp_value(sheet: NowSheet) -> int:
    if block := creature_of(sheet):
        return block.xp
    if sheet.worth:
        return sheet.worth
    # A made-up foe's attack dice stand for the one score that would give them.
    scores = [*sheet.attributes.values(), sheet.pool * (sheet.pool + 1) // 2]
    best = sum(sorted(scores)[-3:]) + max(sheet.skills.values(), default=0)
    return (best + max((QUALITIES[each.quality].xp_bonus for each in sheet.gear), default=0)) ** 2


def level_of(xp: int) -> int:
    return int(CHARTS["Level"].reached(xp) or 0)
