"""Putting a stat block on a sheet."""

from rules.engine.sheet import Reading
from rules.engine.sheet.spelling import Choices
from rules.now.catalogue.aliases import names_for
from rules.now.catalogue.careers import Career
from rules.now.catalogue.creatures import Creature, StatBlock
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.heritages import HERITAGES
from rules.now.catalogue.homebrew.creatures import creature_from
from rules.now.catalogue.homebrew.printed import OF_A_HERO, read_block
from rules.now.character.model import ATTRIBUTES, BUILT, PASTED, InventoryItem, NowCharacter
from rules.now.character.stats import shown

_GRADES = ("I", "II", "III", "IV", "V")


def outfit(sheet: NowCharacter, block: StatBlock) -> None:
    sheet.exploits, sheet.techniques = list(block.exploits), dict(block.techniques)
    sheet.money = block.money
    sheet.gear = [
        InventoryItem(name=k.item or k.label, quality=k.quality, upgrades=list(k.upgrades))
        for k in block.gear
    ]


def _figures(block: StatBlock) -> dict[str, int]:
    across, up = block.jump or (None, None)
    printed = {
        "HEALTH": block.health,
        "DEFENSE": block.defense,
        "MENTAL DEFENSE": block.mental_defense or 0,
        "SOAK": block.soak,
        "SPEED": block.speed,
        "CLIMB": block.climb,
        "JUMP": across,
        "JUMP up": up,
    }
    return {name: figure for name, figure in printed.items() if figure is not None}


def keep_printed_figures(sheet: NowCharacter, block: StatBlock) -> None:
    """For a hero. No block follows the formulas throughout, and the printed figures stand."""
    figures = _figures(block).items()
    sheet.overrides |= {name: value for name, value in figures if shown(sheet, name) != value}


def _take_scores(sheet: NowCharacter, block: StatBlock) -> None:
    sheet.size, sheet.skills, sheet.stage = block.size, block.skills | block.senses, BUILT
    scores: dict[str, int] = dict(block.attributes.items())
    sheet.attributes = {each: scores.get(each, 0) for each in ATTRIBUTES}
    outfit(sheet, block)


def become(sheet: NowCharacter, block: Creature) -> None:
    _take_scores(sheet, block)
    sheet.block, sheet.printed_attacks, sheet.npc = block.name, "", True
    sheet.overrides = _figures(block) | {"CARRY": block.carry}


def paste_block(sheet: NowCharacter, text: str) -> Reading:
    """One that gives a heritage is a hero's, and any other a creature's."""
    fields, name, left_out = read_block(
        text, Choices("exploit", sheet.catalogue[Exploit], names_for)
    )
    hero = {key: fields.pop(key) for key in OF_A_HERO.values() if key in fields}
    block, reading = creature_from(PASTED, fields), Reading(name=name, left_out=list(left_out))
    sheet.pasted = fields
    if "Heritage" not in hero:
        become(sheet, block)
        reading.left_out += [f"{key} {value}" for key, value in hero.items()]
        return reading
    _take_scores(sheet, block)
    sheet.block, sheet.printed_attacks, sheet.npc, sheet.overrides = "", PASTED, False, {}
    age = hero.get("Age", "")
    sheet.years = int(age[:4]) if age.isdecimal() else 0
    sheet.heritage = Choices("heritage", HERITAGES).get(hero["Heritage"]) or ""
    reading.left_out += [f"Heritage {hero['Heritage']}"] * (not sheet.heritage)
    sheet.careers, careers = [], Choices("career", sheet.catalogue[Career])
    for part in filter(None, map(str.strip, hero.get("Careers", "").split(",")[:20])):
        bare, _, grade = part.rpartition(" ")
        if career := careers.get(bare if grade in _GRADES else part):
            sheet.careers += [career] * (_GRADES.index(grade) + 1 if grade in _GRADES else 1)
        else:
            reading.left_out.append(f"Career {part}")
    keep_printed_figures(sheet, block)
    return reading
