"""A table's own weapons, armor and gear, under the headings of the book's tables."""

import re
from typing import Any, get_args

from rules.engine.homebrew import fields as f
from rules.engine.homebrew.fields import Data, Field
from rules.engine.homebrew.kinds import Kind
from rules.now.catalogue.armor import Armor, Bulk, Shield
from rules.now.catalogue.gear import Gadget, Gear
from rules.now.catalogue.homebrew import effects
from rules.now.catalogue.homebrew import shared as s
from rules.now.catalogue.homebrew.shared import COST, NOTES, SIZE, WEIGHT
from rules.now.catalogue.vehicles import Vehicle
from rules.now.catalogue.vocabulary import Trait
from rules.now.catalogue.weapons import Grenade, Weapon

EFFECTS = effects.effects_field()
USUAL_BLAST = 15
# The skill that a word in a weapon's name suggests.
SKILLS = {
    "bow": "archery",
    "pistol|revolver": "pistols",
    "sword|blade|sabre|saber|katana|rapier": "swords",
    "axe": "axes",
    "kni[fv]e|dagger": "knives",
    "hammer|maul": "hammers",
    "club|baton|mace": "clubs",
    "spear|lance|pike": "spears",
    "staff": "staves",
    "whip": "whips",
}


def _attributes(text: str) -> Data:
    named = [f.word_in(each, effects.ATTRIBUTES) for each in s.alternatives(text)]
    return {"attributes": list(dict.fromkeys(named))}


def _type(text: str) -> Data:
    is_open = f.is_blank(text) or text.lower() == "varies"
    return {"damage_type": None if is_open else s.damage_type(text)}


def _range(text: str) -> Data:
    """In tens of feet, as the book's table has it, unless it says feet."""
    is_in_feet = re.search(r"'|’|′|ft|feet", text)
    number = f.whole_in(text, 10_000 if is_in_feet else 1000, units=r"′|ft\.?|feet")
    number = max(round(number / 10), bool(number)) if is_in_feet else number
    return {"range": number, "attack": "ranged" if number else "melee"}


def _special(text: str) -> Data:
    """What the rules do not know is kept as a note for the GM."""
    data: Data = {"traits": [], "radius_feet": 0, "two_handed": False, "remarks": []}
    for part in f.parts_of(text):
        words = part.lower()
        if thrown := re.fullmatch(r"(?:range|thrown) ([0-9]{1,3})", words):
            data["range"] = int(thrown[1])
        elif blast := re.fullmatch(
            r"(?:area damage|radius)(?: ([0-9]{1,2})\W*(?:feet|ft)?)?", words
        ):
            data["radius_feet"] = int(blast[1] or USUAL_BLAST)
        elif re.fullmatch("two.handed", words):
            data["two_handed"] = True
        elif (trait := re.sub(r" 10\W*$", "", words)) in get_args(Trait):
            data["traits"].append(trait)
        else:
            data["remarks"].append(f.line_in(part, 100))
    return data


def _specials_of(weapon: Any) -> str:
    thrown = [f"range {weapon.range}"] * bool(weapon.range and weapon.attack == "melee")
    blast = [f"radius {weapon.radius_feet} feet"] * bool(weapon.radius_feet)
    return ", ".join([*weapon.traits, *thrown, *blast, *["two-handed"] * weapon.two_handed])


def _finish_weapon(data: Data) -> None:
    is_ranged, traits = data["attack"] == "ranged", data.get("traits", ())
    data["attributes"] = data.get("attributes") or (("AGI", "INT") if is_ranged else ("STR", "AGI"))
    if not data.get("skills"):
        hinted = [skill for word, skill in SKILLS.items() if re.search(word, data["name"].lower())]
        gun = (
            "pistols" if "sidearm" in traits else "heavy weapons" if "heavy" in traits else "rifles"
        )
        hinted = [each for each in hinted if (each in ("archery", "pistols")) == is_ranged]
        data["skills"] = (hinted[:1] or [gun]) if is_ranged else [*hinted[:1], "melee weapon"]
    data["note"] = ". ".join(filter(None, (*data.get("remarks", ()), data.get("note"))))


def _damage(text: str) -> Data:
    return {"damage": s.dice_in(re.sub(r" or grenades?$", "", text))}


def _goods(name: str, model: Any, *fields: Field, **more: Any) -> Kind:
    every = (*fields, COST, WEIGHT, EFFECTS, NOTES)
    more["defaults"] = {"cost": 0} | more.get("defaults", {})
    return Kind(name, (model,), every, check=s.check_name, effect_picks=effects.picks, **more)


KINDS = (
    _goods(
        "weapon",
        Weapon,
        Field("Damage", _damage, lambda weapon: f"{weapon.damage}d6", ["Dmg"]),
        Field("Type", _type, lambda weapon: weapon.damage_type or "", ["Damage type"]),
        Field("Range", _range, lambda w: str(w.range) if w.attack == "ranged" else ""),
        # These two follow from the rest unless they are given.
        Field("Attribute", _attributes, lambda w: " or ".join(w.attributes) * bool(w.name)),
        Field(
            "Skill",
            lambda text: {"skills": [f.line_in(each, 50).lower() for each in s.alternatives(text)]},
            lambda weapon: ", ".join(weapon.skills) * bool(weapon.name),
            ["Skills"],
        ),
        SIZE,
        Field("Special", _special, _specials_of, ["Traits", "Properties"]),
        defaults={"attack": "melee", "damage": 2, "damage_type": "blunt", "size": "medium"},
        titles=("Weapon",),
        marks=("Damage",),
        finish=_finish_weapon,
    ),
    _goods(
        "armor",
        Armor,
        f.number("SOAK", "soak", 1000),
        f.word("Type", "bulk", get_args(Bulk)),
        f.plain_field(
            "Vulnerable", "no_soak_against", lambda t: list(map(s.damage_type, s.alternatives(t)))
        ),
        defaults={"soak": 3, "bulk": "light"},
        titles=("Armor", "Armour"),
        marks=("SOAK",),
    ),
    _goods(
        "shield",
        Shield,
        f.number("DEFENSE", "defense", 100, "Defence"),
        s.dice("Damage", "damage"),
        defaults={"defense": 1, "damage": 1},
        titles=("Shield",),
        marks=("DEFENSE",),
    ),
    _goods("gear", Gear, titles=("General Items", "Item", "Gear"), marks=("Cost", "Weight")),
    _goods(
        "gadget",
        Gadget,
        f.plain_field("Advancement", "advancement", lambda text: f.amount_in(text, 20) or None),
        titles=("Gadget", "Item"),
        marks=("Advancement",),
    ),
    _goods(
        "grenade",
        Grenade,
        s.dice("Damage", "damage"),
        Field("Type", _type, lambda grenade: grenade.damage_type or ""),
        f.number("Radius", "radius_feet", 50, least=5),
        defaults={"damage": 2, "damage_type": "heat"},
        titles=("Grenade",),
        marks=("Radius",),
    ),
    _goods(
        "vehicle",
        Vehicle,
        SIZE,
        f.number("Speed", "speed", 200, least=1),
        f.word("Travels", "travels", ("land", "water", "air")),
        defaults={"size": "enormous", "speed": 6, "travels": "land"},
        titles=("Vehicle",),
        marks=("Speed",),
    ),
)
