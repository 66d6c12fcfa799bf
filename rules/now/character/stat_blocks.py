"""Sheets made from the book's stat blocks, objects and vehicles."""

from rules.core.names import fold
from rules.now.catalogue.creatures import BESTIARY, READY_MADE, StatBlock
from rules.now.catalogue.gear import QUALITIES
from rules.now.catalogue.objects import MATERIALS, OBJECTS, SIZES, Solid
from rules.now.catalogue.tables import CHARTS
from rules.now.catalogue.vehicles import VEHICLES
from rules.now.character.model import ATTRIBUTES, InventoryItem
from rules.now.character.sheet import NowSheet

BLOCKS: dict[str, StatBlock] = {**BESTIARY, **READY_MADE}
THINGS_TO_HIT = {**OBJECTS, **VEHICLES}
# Such as "large steel object", whose HEALTH is the material's toughness by the size's multiplier.
MADE_TO_MEASURE = {
    f"{size} {material} object": (size, material) for size in SIZES for material in MATERIALS
}
STILL_DEFENSE = 10


def _outfit(sheet: NowSheet, block: StatBlock) -> NowSheet:
    sheet.exploits, sheet.techniques, sheet.money = (
        list(block.exploits),
        dict(block.techniques),
        block.money,
    )
    sheet.gear = [
        InventoryItem(name=k.item or k.label, quality=k.quality, upgrades=list(k.upgrades))
        for k in block.gear
    ]
    return sheet


def _movement(block: StatBlock) -> dict[str, int]:
    across, up = block.jump or (None, None)
    printed = {"CLIMB": block.climb, "JUMP": across, "JUMP up": up}
    return {name: figure for name, figure in printed.items() if figure is not None}


def ready_made(name: str) -> NowSheet:
    block = READY_MADE[name]
    sheet = _outfit(NowSheet.made_from(block.sheet), block)
    sheet.heritage, sheet.years, sheet.stage = block.heritage, block.age, -1
    sheet.careers = [career for career, grade in block.careers.items() for _ in range(grade)]
    sheet.build = f"{block.inches // 12}′{block.inches % 12}″, {block.pounds} lb"
    # No block follows the formulas throughout, and the printed figures stand.
    printed = {
        "HEALTH": block.health,
        "DEFENSE": block.defense,
        "SPEED": block.speed,
        "SOAK": block.soak,
    } | _movement(block)
    printed["MENTAL DEFENSE"] = block.mental_defense or 0
    sheet.printed_attacks = name
    sheet.overrides |= {key: value for key, value in printed.items() if sheet.derived[key] != value}
    return sheet


def creature(name: str) -> NowSheet:
    block = BESTIARY[name]
    scores = {each: score for each, score in block.attributes.items() if each in ATTRIBUTES}
    sheet = NowSheet(block=name, npc=True, size=block.size, skills=dict(block.skills), stage=-1)
    sheet.attributes = dict.fromkeys(ATTRIBUTES, 0) | dict(scores.items())
    sheet.overrides = {
        "HEALTH": block.health,
        "DEFENSE": block.defense,
        "MENTAL DEFENSE": block.mental_defense or 0,
        "SOAK": block.soak,
        "SPEED": block.speed,
        "CARRY": block.carry,
    } | _movement(block)
    return _outfit(sheet, block)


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


def spawn(typed: str) -> NowSheet | None:
    name = next(
        (
            each
            for each in (*BESTIARY, *THINGS_TO_HIT, *MADE_TO_MEASURE)
            if fold(each) == fold(typed)
        ),
        "",
    )
    if name in BESTIARY:
        return creature(name)
    if vehicle := VEHICLES.get(name):
        return _thing(
            name, vehicle.health, vehicle.soak, STILL_DEFENSE + 2 * vehicle.speed, vehicle.speed
        )
    if thing := OBJECTS.get(name):
        return _thing(name, thing.health, thing.soak, STILL_DEFENSE)
    if not name:
        return None
    size, material = MADE_TO_MEASURE[name]
    return _thing(
        name,
        MATERIALS[material].toughness * SIZES[size].structure,
        MATERIALS[material].soak,
        STILL_DEFENSE,
    )


def is_a_thing(sheet: NowSheet) -> bool:
    return sheet.block in THINGS_TO_HIT or sheet.block in MADE_TO_MEASURE


def solid_of(sheet: NowSheet) -> Solid | None:
    """The object, or the material, that says what a thing resists and is vulnerable to."""
    if vehicle := VEHICLES.get(sheet.block):
        return MATERIALS[vehicle.material]
    made = MADE_TO_MEASURE.get(sheet.block)
    return MATERIALS[made[1]] if made else OBJECTS.get(sheet.block)


def xp_value(sheet: NowSheet) -> int:
    if block := BESTIARY.get(sheet.block):
        return block.xp
    if sheet.worth:
        return sheet.worth
    # A made-up foe's attack dice stand for the one score that would give them.
    scores = [*sheet.attributes.values(), sheet.pool * (sheet.pool + 1) // 2]
    best = sum(sorted(scores)[-3:]) + max(sheet.skills.values(), default=0)
    return (best + max((QUALITIES[each.quality].xp_bonus for each in sheet.gear), default=0)) ** 2


def level_of(xp: int) -> int:
    return int(CHARTS["Level"].reached(xp) or 0)
