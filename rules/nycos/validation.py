"""What a persona from a file must be for the rules to work with it."""

from rules.core.errors import RuleError
from rules.engine import validation as check
from rules.engine.sheet.limits import PLENTY
from rules.nycos.catalogue import ARMOUR, DAMAGE_TYPES
from rules.nycos.parts import CATEGORIES, MOST_STUFF, MOST_WOUNDS, SOURCES
from rules.nycos.sheet import BASES, HIGHEST_VALUE, MOST_LISTED, NycosSheet


def audit(sheet: NycosSheet) -> None:
    check.common(sheet, sheet.skills)
    check.scores("bases", sheet.bases, BASES, HIGHEST_VALUE)
    check.counts("skills", sheet.skills, sheet.skills, HIGHEST_VALUE)
    # A skill that is removed leaves its source behind.
    check.few("sources", sheet.sources, 1000)
    for skill, source in sheet.sources.items():
        check.name("A name in sources", skill)
        check.known(f"sources.{skill}", source, SOURCES)
    _audit_belongings(sheet)
    _audit_harm(sheet)


def _audit_belongings(sheet: NycosSheet) -> None:
    check.few("stuff", sheet.stuff, MOST_STUFF)
    for at, stuff in enumerate(sheet.stuff):
        check.name(f"stuff.{at}.name", stuff.name)
        check.known(f"stuff.{at}.category", stuff.category, CATEGORIES)
        check.number(f"stuff.{at}.quality", stuff.quality, 100)
    check.few("weapons", sheet.weapons, MOST_LISTED)
    for weapon, damage in sheet.weapons.items():
        check.name("A name in weapons", weapon)
        check.counts(f"weapons.{weapon}", damage, DAMAGE_TYPES, 99)
        if not damage:
            raise RuleError(f"weapons.{weapon} needs a kind of damage.")
    check.known("armour", sheet.armour, ("", *ARMOUR))


def _audit_harm(sheet: NycosSheet) -> None:
    check.number("damage", sheet.damage, PLENTY)
    check.number("fatigue", sheet.fatigue, PLENTY)
    check.few("wounds", sheet.wounds, MOST_WOUNDS)
    for at, wound in enumerate(sheet.wounds):
        check.number(f"wounds.{at}.damage", wound.damage, PLENTY)
        check.number(f"wounds.{at}.fatigue", wound.fatigue, PLENTY)
        check.known(f"wounds.{at}.kind", wound.kind, ("Plain", *DAMAGE_TYPES))
    check.few("conditions", sheet.conditions, MOST_LISTED)
    for condition in sheet.conditions:
        check.name("A name in conditions", condition)
