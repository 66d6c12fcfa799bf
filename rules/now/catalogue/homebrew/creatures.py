"""A table's own creatures. Their fields are written as a stat block writes them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from rules.core.errors import RuleError
from rules.engine.homebrew import fields as f
from rules.engine.homebrew.fields import Data, Field
from rules.engine.homebrew.kinds import Kind, Recipe
from rules.engine.sheet.spelling import Choices, quoted
from rules.now.catalogue import BOOK, things_in
from rules.now.catalogue.aliases import names_for
from rules.now.catalogue.armor import Armor
from rules.now.catalogue.base import Kit
from rules.now.catalogue.chi import Technique
from rules.now.catalogue.creatures import Attack, Creature
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.gear import QUALITIES
from rules.now.catalogue.homebrew import effects
from rules.now.catalogue.homebrew import shared as s
from rules.now.catalogue.objects import CLASSIFICATIONS
from rules.now.catalogue.tables import CHARTS

MOST_ATTACKS, HIGHEST_FIGURE = 10, 100_000
SCORES = (*effects.ATTRIBUTES, "TECH")
ATTACK = re.compile(
    r"(?:(?P<before>[2-9]) )?(?P<name>[^\W\d][^()\d]{0,48}?)(?: [x×] ?(?P<count>[1-9]))?"
    r" (?P<dice>[0-9]{1,2})d6(?: ?\((?P<terms>[^()]*)\))?"
)
BOOK_TECHNIQUES = Choices("technique", BOOK[Technique])
GOODS = Choices("thing", things_in(BOOK), names_for)
_TRAITS = {"grabbed": "grab", "restrained": "restrains"}
_ALL_TRAITS = (
    "auto",
    "beam",
    "double",
    "heavy",
    "reach",
    "restrains",
    "sidearm",
    "stun",
    "grab",
    "crush",
)
_QUALITIES = {"hq": "high", "sq": "superior", **{each: each for each in QUALITIES}}


def read_attack(found: re.Match[str]) -> tuple[Attack, list[str]]:
    """The attack, and whatever in its brackets was not understood."""
    name = found["name"].strip()
    data: Data = {"name": name.capitalize() if name.isupper() else name, "traits": []}
    data |= {"dice": f.whole_in(found["dice"], 50, 1), "count": found["count"] or 1}
    unread = [found["before"]] if found["before"] else []
    for term in f.parts_of(found["terms"] or ""):
        words = term.lower()
        harm = re.fullmatch(r"([0-9]{1,3})(d6)? ?([a-z/ ]*?) ?(?:damage(.*))?", words)
        if reach := re.fullmatch(r"(?:range )?([0-9]{1,4}) ?(['’′]|ft\.?|feet)?", words):
            data["range_feet" if reach[2] else "range"] = int(reach[1])
        elif _TRAITS.get(words, words) in _ALL_TRAITS:
            data["traits"].append(_TRAITS.get(words, words))
        elif harm and not ("damage" in data or "flat_damage" in data):
            data["damage" if harm[2] else "flat_damage"] = min(int(harm[1]), 50 if harm[2] else 999)
            kinds = [effects.OTHER_DAMAGE_NAMES.get(e, e) for e in s.alternatives(harm[3])]
            data["damage_types"] = [each for each in kinds if each in effects.DAMAGE_TYPES]
            unread += [each for each in kinds if each not in effects.DAMAGE_TYPES]
            unread += [harm[4].strip()] if harm[4] else []
        else:
            unread.append(term)
    return Attack(**data), unread


def _attacks(text: str) -> Data:
    attacks = []
    for part in f.parts_of(text):
        if not (found := ATTACK.fullmatch(part)):
            raise RuleError(
                f"cannot read {quoted(part)}. Write Bite 4d6 (2d6 stabbing; range 20')."
            )
        attack, unread = read_attack(found)
        if unread:
            raise RuleError(f"cannot read {quoted(unread[0])} in {attack.name}.")
        attacks.append(attack)
    if len(attacks) > MOST_ATTACKS:
        raise RuleError(f"can list {MOST_ATTACKS} at most.")
    return {"attacks": attacks}


def _attributes(text: str) -> Data:
    scores = s.scores_in(text, 200)
    return {"given_scores": {f.word_in(name, SCORES): each for name, each in scores.items()}}


def _scores(found: Mapping[str, int], unit: str = "") -> str:
    return ", ".join(f"{name} {each}{unit}" for name, each in found.items())


def _by_damage(heading: str, key: str, most: int, unit: str = "") -> Field:
    def read(text: str) -> Data:
        scores = s.scores_in(text.replace(unit, "") if unit else text, most)
        return {key: {s.damage_type(name): each for name, each in scores.items()}}

    return Field(heading, read, lambda creature: _scores(getattr(creature, key), unit))


def _jump(text: str) -> Data:
    across, _, up = text.partition("/")
    figures = tuple(f.whole_in(each, 1000, units="′") for each in (across, up))
    return {"jump": None if f.is_blank(text) else figures}


def _techniques(text: str) -> Data:
    """Read `Focused Strike 2, Granite Back automatic`. With no cost, it is the book's."""
    costs, automatic = {}, []
    for part in f.parts_of(text):
        typed = re.sub(r" (?:[0-9]|automatic)$", "", part)
        name, how = (
            BOOK_TECHNIQUES.get(typed) or f.line_in(typed, 50),
            part.removeprefix(typed).strip(),
        )
        usual = BOOK[Technique][name].cost if name in BOOK[Technique] else 1
        costs[name] = f.whole_in(how, 5) if how.isdecimal() else 0 if how else usual
        automatic += [name] * (how == "automatic")
    return {"techniques": costs, "automatic_techniques": automatic}


def _techniques_of(creature: Any) -> str:
    automatic = dict.fromkeys(creature.automatic_techniques, "automatic")
    return _scores(creature.techniques | automatic)


def _kit(text: str) -> Kit:
    """`sq pistol`, `leather armor (high quality)`. What the book lacks is a label."""
    words = re.sub(r"[()]|\bquality\b", " ", text.lower()).split()
    quality = next((_QUALITIES[each] for each in words if each in _QUALITIES), "standard")
    bare = " ".join(each for each in words if each not in _QUALITIES)
    names = (bare, bare.removesuffix(" armor"), re.sub(r" ?\(.*", "", text))
    if item := next(filter(None, map(GOODS.get, names)), None):
        return Kit(item=item, quality=quality)  # type: ignore[arg-type]
    return Kit(label=f.line_in(text, 50))


def _equipment(text: str) -> Data:
    money = re.findall(r"\$ ?([0-9][0-9,]*[0-9]|[0-9])", text)
    things = f.parts_of(re.sub(r"\$ ?[0-9](?:[0-9,]*[0-9])?", "", text))
    return {"gear": list(map(_kit, things)), "money": sum(f.whole_in(e, 10**9) for e in money)}


def _equipment_of(creature: Any) -> str:
    return "; ".join([*map(str, creature.gear), *[f"${creature.money}"] * bool(creature.money)])


def _finish(data: Data) -> None:
    """Attributes that are not named stay as they were."""
    if given := data.get("given_scores"):
        data["attributes"] = {k: n for k, n in (data["attributes"] | given).items() if n}
    best = sum(sorted(data["attributes"].values())[-3:]) + max(data["skills"].values(), default=0)
    data["xp"] = data.get("xp") or best**2
    data["level"] = data.get("level") or int(CHARTS["Level"].reached(data["xp"]) or 0)
    worn = [
        BOOK[Armor][each.item].soak for each in data.get("gear", ()) if each.item in BOOK[Armor]
    ]
    data["armor_soak"] = min(data.get("armor_soak") or max(worn, default=0), data.get("soak", 0))
    data.setdefault("pays_chi", data["classification"] != "Mechanoid")


def _check(creature: Any, catalogue: Any) -> None:
    s.check_known("exploit", creature.exploits, catalogue[Exploit])
    s.check_known("technique", creature.techniques, catalogue[Technique])


FIELDS = (
    s.SIZE,
    f.word("Type", "classification", CLASSIFICATIONS),
    f.word("Sentience", "sentience", ("sentient", "semi-sentient")),
    Field(
        "XP", lambda t: {"xp": f.whole_in(t, 10**6), "level": 0}, lambda c: str(c.xp) * bool(c.name)
    ),
    Field("Attributes", _attributes, lambda creature: _scores(creature.attributes)),
    s.dice("INITIATIVE", "initiative"),
    s.dice("PERCEPTION", "perception"),
    f.number("SPEED", "speed", 1000),
    f.optional_number("CLIMB", "climb", 1000),
    f.optional_number("SWIM", "swim", 1000),
    Field("JUMP", _jump, lambda creature: "/".join(map(str, creature.jump or ()))),
    f.number("CARRY", "carry", HIGHEST_FIGURE),
    f.number("HEALTH", "health", HIGHEST_FIGURE, "HP", least=1),
    f.number("DEFENSE", "defense", 1000, "Defence"),
    f.number("SOAK", "soak", 1000),
    f.optional_number("MENTAL DEFENSE", "mental_defense", 1000),
    _by_damage("Resistances", "resistances", 1000),
    f.plain_field("Immune", "immunities", lambda t: list(map(s.damage_type, f.parts_of(t)))),
    _by_damage("Vulnerabilities", "vulnerabilities", 20, "d6"),
    s.dice("NATURAL DAMAGE", "natural_damage"),
    Field("Attacks", _attacks, lambda creature: "; ".join(map(str, creature.attacks)), ["Attack"]),
    s.exploits_field(),
    Field("Skills", lambda t: {"skills": s.scores_in(t.lower(), 200)}, lambda c: _scores(c.skills)),
    Field("Techniques", _techniques, _techniques_of),
    Field("Equipment", _equipment, _equipment_of, ["Gear"]),
    s.NOTES,
)
DEFAULTS: Data = {
    "size": "medium",
    "classification": "Mammal",
    "sentience": "sentient",
    "attributes": dict.fromkeys(effects.ATTRIBUTES[:7], 4),
    "skills": {},
    **{"initiative": 2, "perception": 2, "natural_damage": 1, "speed": 5, "carry": 80},
    **{"health": 16, "defense": 8, "mental_defense": 8, "attacks": ()},
}
CREATURE = Kind(
    "creature",
    (Creature,),
    FIELDS,
    DEFAULTS,
    titles=("Creature", "Monster"),
    marks=("HEALTH",),
    finish=_finish,
    check=_check,
)


def creature_from(name: str, fields: Mapping[str, str]) -> Creature:
    """For a sheet that holds a stat block of its own."""
    return _built(name, tuple(fields.items()))


@lru_cache(maxsize=256)
def _built(name: str, fields: tuple[tuple[str, str], ...]) -> Creature:
    creature = CREATURE.build(BOOK, name, Recipe(fields=dict(fields)))
    assert isinstance(creature, Creature)
    return creature
