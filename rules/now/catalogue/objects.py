"""Sizes and what things are made of, for building objects and monsters."""

from rules.now.catalogue.base import Facts, Thing, d6, read
from rules.now.catalogue.vocabulary import Attribute, DamageType, SizeName


class Size(Thing):
    kind = "size"

    # Times a material's toughness, it is an object's HEALTH.
    structure: int
    # The rest is for monsters. A character's figures are on the sheet.
    typical: dict[Attribute, int]
    speed: int
    defense: int = 0
    soak: int = 0
    carry_percent: int = 100
    # On a map. The book gives no figure.
    squares_across: int = 1
    aura_feet: int
    cone_feet: int
    # Exploits that anything of this size has.
    grants: tuple[str, ...] = ()

    def facts(self) -> Facts:
        return {
            "Object HEALTH": f"toughness × {self.structure}",
            "Typical monster": self.typical,
            "Monster figures": f"base SPEED {self.speed}, DEFENSE {self.defense:+}, "
            f"SOAK {self.soak}, CARRY {self.carry_percent}%",
            "Has": self.grants,
            "Aura or roar": f"{self.aura_feet} feet",
            "Breath cone": f"{self.cone_feet} feet",
        }


class Classification(Thing):
    kind = "creature type"


class Solid(Thing):
    soak: int = 0
    # On top of `soak`.
    resistances: dict[DamageType, int] = {}
    # In extra damage dice.
    vulnerabilities: dict[DamageType, int] = {}

    def facts(self) -> Facts:
        return {
            "SOAK": str(self.soak),
            "Extra SOAK": self.resistances,
            "Vulnerable to": {harm: d6(dice) for harm, dice in self.vulnerabilities.items()},
        }


class Material(Solid):
    kind = "material"

    toughness: int

    def health(self, size: SizeName) -> int:
        return self.toughness * SIZES[size].structure

    def facts(self) -> Facts:
        return {"Toughness": self.toughness, **super().facts()}


class Treatment(Thing):
    kind = "material treatment"

    toughness: int = 0
    resistances: dict[DamageType, int] = {}

    def facts(self) -> Facts:
        return {"Extra toughness": self.toughness, "Extra SOAK": self.resistances}


class Object(Solid):
    kind = "object"

    size: SizeName
    health: int

    def facts(self) -> Facts:
        health = f"{self.health}, broken at {self.health // 2}"
        return {"Size": self.size, "HEALTH": health, **super().facts()}


SIZES = read("sizes", Size)
CLASSIFICATIONS = read("classifications", Classification)
MATERIALS = read("materials", Material)
TREATMENTS = read("treatments", Treatment)
OBJECTS = read("objects", Object)
# Such as "large steel object", whose HEALTH is the material's toughness by the size's multiplier.
MADE_TO_MEASURE = {
    f"{size} {material} object": (size, material) for size in SIZES for material in MATERIALS
}
