"""What follows from a character's scores and gear: SOAK, their load, and their pools."""

from collections.abc import Mapping
from math import ceil
from typing import get_args

from rules.core.errors import RuleError
from rules.dice.mechanics.benchmarks import dice_for
from rules.now.catalogue.armor import Armor
from rules.now.catalogue.combat import DAMAGE_TYPES
from rules.now.catalogue.gear import QUALITIES
from rules.now.catalogue.objects import SIZES
from rules.now.catalogue.vocabulary import OtherSpeed
from rules.now.character.model import HOLISTIC, POOLS, NowCharacter
from rules.now.character.organization import luck_of_commander
from rules.now.character.resolver import figure, is_immune, resolve, score
from rules.now.character.resolver import load as load
from rules.now.character.situation import Situation
from rules.now.character.sorts import creature_of, solid_of

_DOWN = "Unconscious", "Stabilized", "Asleep"


def shown(sheet: NowCharacter, name: str) -> int:
    """Any derived score, as the sheet has it."""
    return soak(Situation.of(sheet), "") or 0 if name == "SOAK" else figure(sheet, name)


def other_speeds(sheet: NowCharacter) -> dict[str, int]:
    """FLY and SWIM, for a body that has them."""
    found = {name: resolve(name, 0, Situation.of(sheet)) for name in get_args(OtherSpeed)}
    return {name: speed.total for name, speed in found.items() if speed.steps}


def soak(at: Situation, kind: str) -> int | None:
    """None for immunity. Of stabbing/crushing, only what resists every type counts."""
    soaks = (_soak(at.rolling(damage=[each]), each) for each in kind.split("/"))
    return min((each for each in soaks if each is not None), default=None)


def _soak(at: Situation, kind: str) -> int | None:
    sheet, printed = at.sheet, "SOAK" in at.sheet.overrides
    block = creature_of(sheet)
    if kind and ((block and kind in block.immunities) or is_immune(at, kind)):
        return None
    if printed:
        armor = min(block.armor_soak, sheet.overrides["SOAK"]) if block else 0
        natural, suits = sheet.overrides["SOAK"] - armor, [armor] * bool(armor)
    else:
        natural, suits = SIZES[sheet.size].soak, _armor_worn(sheet, kind)
    armor = max(resolve("armor SOAK", max(suits), at, printed).total, 0) if suits else 0
    natural = max(resolve("natural SOAK", natural, at, printed).total, 0)
    natural += max(resolve("unarmored SOAK", 0, at, printed).total - armor, 0)
    if solid := block or solid_of(sheet):
        natural += sum(more for each, more in solid.resistances.items() if each == kind)
    soaked_by = DAMAGE_TYPES[kind].soaked_by if kind else ("armor", "natural SOAK")
    whole = natural * ("natural SOAK" in soaked_by) + armor * ("armor" in soaked_by)
    return max(resolve("SOAK", whole, at, printed).total, 0)


def _armor_worn(sheet: NowCharacter, kind: str) -> list[int]:
    listed = sheet.catalogue[Armor]
    suits = (
        e for e in sheet.gear if e.name in listed and kind not in listed[e.name].no_soak_against
    )
    rated = ((listed[e.name].soak + QUALITIES[e.quality].armor_soak, e.worn) for e in suits)
    return [soak - worn for soak, worn in rated if soak]


def vulnerability(at: Situation, kind: str) -> int:
    """In damage dice. Of stabbing/crushing, any one type is enough."""
    block = creature_of(at.sheet) or solid_of(at.sheet)
    printed: dict[str, int] = dict(block.vulnerabilities.items()) if block else {}
    return max(
        printed.get(each) or resolve("vulnerability", 0, at.rolling(damage=[each])).total
        for each in kind.split("/")
    )


def health_left(sheet: NowCharacter) -> int:
    left = max(figure(sheet, "HEALTH") - sheet.damage, 0)
    if left or not sheet.boons or is_down(sheet):
        return left
    # An effect that lowers the maximum for a while is no wound, and so drops nobody.
    return int(figure(sheet.model_copy(update={"boons": []}), "HEALTH") > sheet.damage)


def is_down(sheet: NowCharacter) -> bool:
    return sheet.dead or not sheet.conditions.keys().isdisjoint(_DOWN)


def overload(sheet: NowCharacter) -> int:
    """A die for each further CARRY increment begun. Stat blocks are as printed."""
    if sheet.block or not sheet.gear:
        return 0
    return max(ceil(load(sheet) / max(figure(sheet, "CARRY"), 1)) - 1, 0)


def pool_size(sheet: NowCharacter, name: str) -> int:
    """Of LUCK, REP or TECH dice, or of chi points."""
    at = Situation.of(sheet)
    if name == "chi":
        held = sum(
            QUALITIES[e.quality].dice if HOLISTIC in e.upgrades else e.lent_chi for e in sheet.gear
        )
        return max(resolve("chi points", score(sheet, "CHI"), at).total, 0) + held
    if name == "LUCK" and sheet.commander:
        return luck_of_commander(sheet.commander)[1]
    if sheet.npc:
        # They have no pools but the TECH that a stat block prints, though they can be lent dice.
        block = creature_of(sheet)
        own = dice_for(block.attributes.get("TECH", 0)) if block and name == "TECH" else 0
        return resolve(f"{name} dice", own, at, keep=lambda held: bool(held.running)).total
    is_barred = (name == "LUCK" and sheet.heritage == "Robot") or (
        name == "TECH" and not resolve("TECH pool", 0, at).total
    )
    return (
        0 if is_barred else resolve(f"{name} dice", dice_for(score(sheet, POOLS[name])), at).total
    )


def pool_left(sheet: NowCharacter, name: str) -> int:
    return max(pool_size(sheet, name) - sheet.spent.get(name, 0), 0)


def spend(sheet: NowCharacter, amounts: Mapping[str, int]) -> None:
    for name, count in amounts.items():
        if count > (left := pool_left(sheet, name)):
            unit = "dice" if name in POOLS else "points"
            raise RuleError(f"That takes {count} {name} {unit}, and there are {left} left.")
    for name, count in amounts.items():
        # Dice that have been lent for a while go first.
        resolve(f"{name} dice", 0, at := Situation.of(sheet))
        owed = count
        for lent in at.counted:
            held = lent.amount or 1
            if owed >= held:
                sheet.boons = [each for each in sheet.boons if each is not lent]
            elif owed:
                lent.amount = held - owed
            owed = max(owed - held, 0)
        sheet.spent[name] = sheet.spent.get(name, 0) + owed
