"""What a combatant can attack with."""

from typing import NamedTuple

from rules.core.errors import RuleError
from rules.core.names import find, fold
from rules.dice.mechanics.benchmarks import dice_for
from rules.engine.catalogue import Catalogue, derived
from rules.engine.grid.squares import FEET_IN_A_SQUARE
from rules.now.catalogue.aliases import names_for
from rules.now.catalogue.armor import Shield
from rules.now.catalogue.combat import WEAPON_TRAITS
from rules.now.catalogue.creatures import Attack
from rules.now.catalogue.effects import OwnWeapon
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.gear import QUALITIES
from rules.now.catalogue.objects import SIZES
from rules.now.catalogue.weapons import Grenade, Weapon
from rules.now.character.model import OVERSIZED, UNDERSIZED
from rules.now.character.resolver import natural_damage, resolve, score, value_of
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Situation
from rules.now.character.sorts import creature_of, printed_of

UNARMED, MADE_UP, SPIKES = "Unarmed", "Attack", "Spikes"
# The last two are the book's names for the category, which its own example sheet has as a skill.
UNARMED_SKILLS = (
    *("brawling", "martial arts", "boxing", "wrestling"),
    *("unarmed combat", "unarmed fighting"),
)
MOST_INCREMENTS = 5


class AttackProfile(NamedTuple):
    name: str
    damage: int
    # As the book prints it, so a bite is stabbing/crushing.
    kind: str = ""
    ranged: bool = False
    attributes: tuple[str, ...] = ("STR", "AGI")
    skills: tuple[str, ...] = UNARMED_SKILLS
    traits: tuple[str, ...] = ()
    # The increment as the weapon table gives it, or in feet. A melee weapon that has one is thrown.
    range: int = 0
    range_feet: int = 0
    reach_feet: int = FEET_IN_A_SQUARE
    # For an effect that works only so far, where a weapon would go on at a penalty.
    most_feet: int = 0
    radius_feet: int = 0
    # A stat block's whole pool, with its exploits and gear counted in.
    printed: int = 0
    flat: int = 0
    # Attacks for one action.
    strikes: int = 1
    is_unarmed: bool = False
    is_two_handed: bool = False
    # The weapon that a printed attack is made with, where the catalogue has it.
    item: str = ""
    # A skill can also be named for the very weapon, as `longsword` or `sniper rifles` is.
    own_skills: tuple[str, ...] = ()

    def loaded_with(self, grenade: Grenade) -> "AttackProfile":
        return self._replace(
            damage=grenade.damage,
            kind=grenade.damage_type or "",
            traits=grenade.traits,
            radius_feet=grenade.radius_feet,
        )


def _weapon(weapon: Weapon) -> AttackProfile:
    names = (fold(each) for each in (*names_for(weapon.name), weapon.name.rpartition(", ")[2]))
    return AttackProfile(
        weapon.name,
        weapon.damage,
        weapon.damage_type or "",
        weapon.attack == "ranged",
        weapon.attributes,
        weapon.skills,
        weapon.traits,
        weapon.range,
        radius_feet=weapon.radius_feet,
        own_skills=tuple(
            dict.fromkeys(each + s for each in names if "," not in each for s in ("", "s"))
        ),
    )


def _thrown(grenade: Grenade) -> AttackProfile:
    arm = AttackProfile(grenade.name, 0, "", True, ("AGI", "INT"), ("throwing",))
    return arm._replace(range_feet=grenade.range_feet).loaded_with(grenade)


def _swung(shield: Shield) -> AttackProfile:
    return AttackProfile(shield.name, shield.damage, "blunt", skills=("shields", "melee weapon"))


@derived
def _arms_in(catalogue: Catalogue) -> dict[str, AttackProfile]:
    arms = (
        *map(_weapon, catalogue[Weapon].values()),
        *map(_thrown, catalogue[Grenade].values()),
        *map(_swung, catalogue[Shield].values()),
    )
    return {arm.name: arm for arm in arms}


@derived
def _weapons_by_any_name(catalogue: Catalogue) -> dict[str, Weapon]:
    weapons = catalogue[Weapon].values()
    others = {fold(name): each for each in weapons for name in names_for(each.name)}
    return others | {fold(each.name): each for each in weapons}


def _printed(catalogue: Catalogue, attack: Attack, name: str) -> AttackProfile:
    known, words = _weapons_by_any_name(catalogue), fold(attack.name)
    weapon = known.get(words) or known.get(words.split()[-1].removesuffix("s"))
    is_ranged = bool(attack.range or attack.range_feet)
    return AttackProfile(
        name,
        attack.damage,
        "/".join(attack.damage_types),
        is_ranged,
        attributes=("AGI", "INT") if is_ranged else ("STR", "AGI"),
        skills=weapon.skills if weapon else () if is_ranged else UNARMED_SKILLS,
        traits=attack.traits,
        range=attack.range,
        range_feet=attack.range_feet,
        printed=attack.dice,
        flat=attack.flat_damage,
        strikes=attack.count,
        is_unarmed=not (weapon or is_ranged),
        item=weapon.name if weapon else "",
    )


def of_effect(name: str, weapon: OwnWeapon, at: Situation) -> AttackProfile:
    damage = weapon.damage.dice or value_of(weapon.damage, at, name)
    is_ranged, feet = weapon.attack == "ranged", value_of(weapon.feet, at, name)
    return AttackProfile(
        name,
        damage,
        weapon.type or "",
        is_ranged,
        weapon.attributes,
        weapon.skills,
        weapon.traits,
        range_feet=feet * is_ranged,
        reach_feet=feet or FEET_IN_A_SQUARE,
        radius_feet=weapon.radius_feet,
    )


def _built_in(sheet: NowSheet) -> list[str]:
    listed = sheet.catalogue[Exploit]
    exploits = (name for name in sheet.chosen if name in listed and name in sheet.exploits)
    return [pick for name in exploits if listed[name].builds_in_pick for pick in sheet.chosen[name]]


def to_hand(sheet: NowSheet) -> dict[str, AttackProfile]:
    catalogue, listed = sheet.catalogue, _arms_in(sheet.catalogue)
    own = [AttackProfile(MADE_UP, sheet.damage_dice or 2, printed=sheet.pool)] if sheet.pool else []
    if block := creature_of(sheet):
        own += [_printed(catalogue, each, each.name) for each in block.attacks]
    else:
        names = (*(each.name for each in sheet.gear), *_built_in(sheet))
        own += [listed[name] for name in names if name in listed]
    if hero := printed_of(sheet):
        own += [_printed(catalogue, each, f"{each.name}, as printed") for each in hero.attacks]
    unarmed = AttackProfile(UNARMED, natural_damage(sheet), "blunt", is_unarmed=True)
    return {arm.name: arm for arm in (*own, unarmed)}


def arms_of(sheet: NowSheet) -> dict[str, AttackProfile]:
    """What they have to hand first, then the rest of the catalogue's weapons."""
    own = to_hand(sheet)
    return own | {name: arm for name, arm in _arms_in(sheet.catalogue).items() if name not in own}


def arm_named(sheet: NowSheet, typed: str) -> AttackProfile:
    """Their own come first, so that `rifle` is the sniper rifle of someone who has no other."""
    own, wanted = to_hand(sheet), fold(typed)
    for names in (lambda name: [name], names_for):
        found = [arm for name, arm in own.items() if wanted in map(fold, names(name))]
        if len(found) == 1:
            return found[0]
    arms = arms_of(sheet)
    name = find(typed, arms, "weapon")
    return next((arm for arm in own.values() if arm.item == name and sheet.block), arms[name])


def by_merit(sheet: NowSheet) -> list[AttackProfile]:
    """What to attack with when nothing is named. A stat block's order stands."""
    catalogue = sheet.catalogue
    arms = list(to_hand(sheet).values())
    if arms[0].printed:
        return arms

    def merit(arm: AttackProfile) -> tuple[int, ...]:
        own = max(dice_for(score(sheet, each)) for each in arm.attributes)
        skill = min(dice_for(max(map(sheet.rank, (*arm.skills, *arm.own_skills)), default=0)), own)
        # Nobody means to throw a grenade or fire a missile without saying so.
        is_plain = not (arm.radius_feet or arm.printed or arm.name in catalogue[Shield])
        is_usual = is_plain and bool(arm.damage and arm.kind)
        return is_usual, arm.name == sheet.in_hand, own + skill + arm.damage, arm.ranged

    return sorted(arms, key=merit, reverse=True)


def as_wielded(sheet: NowSheet, arm: AttackProfile) -> AttackProfile:
    """A weapon a size bigger than its wielder takes both hands, and in melee STR."""
    item = sheet.belonging(arm.name)
    upgrades = item.upgrades if item else ()
    if arm.name in sheet.catalogue[Shield] and SPIKES in upgrades:
        return arm._replace(kind="stabbing")
    weapon = sheet.catalogue[Weapon].get(arm.name)
    if not weapon or arm.printed:
        return arm
    sizes, grown = list(SIZES), (OVERSIZED in upgrades) - (UNDERSIZED in upgrades)
    bigger_by = sizes.index(weapon.size) + grown - sizes.index(sheet.size)
    if arm.ranged:
        return arm._replace(is_two_handed=bigger_by + weapon.two_handed > 0)
    if bigger_by > 1:
        raise RuleError(f"The {arm.name} is too big for someone who is {sheet.size}.")
    is_two_handed = bigger_by + weapon.two_handed > 0
    arm = arm._replace(damage=arm.damage + (grown > 0), is_two_handed=is_two_handed)
    return arm._replace(attributes=("STR",)) if bigger_by == 1 else arm


def strength_needed(at: Situation, arm: AttackProfile) -> int:
    traits = (WEAPON_TRAITS[each] for each in arm.traits if each in WEAPON_TRAITS)
    least = max((each.least_strength for each in traits), default=0)
    return least and resolve("strength needed", least, at).total


def increment(at: Situation, arm: AttackProfile) -> int:
    """In feet, after quality, scopes and exploits. 0 if it has no range."""
    sheet = at.sheet
    unit = FEET_IN_A_SQUARE if arm.range_feet or sheet.house.range_unit == "squares" else 10
    feet = arm.range_feet or arm.range * unit
    if feet and not arm.printed and (held := sheet.belonging(arm.name)):
        # The book's table of qualities rounds to a whole unit.
        percent = 100 + QUALITIES[held.quality].extra_range_percent
        feet = (feet * percent + 50 * unit) // (100 * unit) * unit
    return feet and max(resolve("range", feet, at, bool(arm.printed)).total, FEET_IN_A_SQUARE)
