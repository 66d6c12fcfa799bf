"""The statistics that follow from attributes, skills, size, exploits, gear and conditions."""

from math import ceil

from rules.now.catalogue import GOODS
from rules.now.catalogue.armor import ARMOR, SHIELDS
from rules.now.catalogue.gear import CYBERNETICS, QUALITIES
from rules.now.catalogue.objects import SIZES
from rules.now.character import Hero
from rules.now.effects import adjusted, changes_to
from rules.now.pools import dice_for

DERIVED = ("HEALTH", "DEFENSE", "MENTAL DEFENSE", "SPEED", "CLIMB", "JUMP", "CARRY", "SOAK")
# Characters have a table of their own; monsters use the catalogue's.
CARRY_PERCENT = {"tiny": 100, "small": 100, "medium": 100, "large": 150, "enormous": 200}
POOLS = {"LUCK": "LUC", "REP": "REP", "TECH": "INT"}


def score(hero: Hero, name: str) -> int:
    if name == "CHI":
        implants = sum(
            CYBERNETICS[e.name].chi_lost * e.count for e in hero.gear if e.name in CYBERNETICS
        )
        lost = ceil(implants) if not hero.block else 0
    else:
        lost = 0
    base = hero.attributes[name] - lost - hero.drained.get(name, 0)
    return max(adjusted(base, changes_to(hero, [name], printed=bool(hero.block))), 0)


def _best_two(hero: Hero, *names: str) -> int:
    return sum(sorted(hero.attributes[name] for name in names)[1:])


def _speed(hero: Hero, skill: str) -> int:
    scores = hero.attributes["STR"], hero.attributes["AGI"] + hero.rank(skill)
    return SIZES[hero.size].speed + sum(max(0, (each - 4) // 2) for each in scores)


def _formula(hero: Hero, name: str, acrobatics_only: bool) -> int:
    scores, rank, size = hero.attributes, hero.rank, SIZES[hero.size]
    match name:
        case "HEALTH":
            will = scores["END"] if hero.heritage == "Robot" or not scores["WIL"] else scores["WIL"]
            return max(10, 2 * (scores["END"] + rank("hardy") + will))
        case "DEFENSE":
            skills = ("acrobatics",) if acrobatics_only else ("acrobatics", "perception", "hardy")
            shield = max(
                (SHIELDS[e.name].defense for e in hero.gear if e.name in SHIELDS), default=0
            )
            return (
                _best_two(hero, "STR", "AGI", "END")
                + size.defense
                + max(map(rank, skills))
                + shield
            )
        case "MENTAL DEFENSE":
            return _best_two(hero, "INT", "LOG", "WIL") + max(
                rank("concentration"), rank("resistance")
            )
        case "SPEED":
            return _speed(hero, "running")
        case "CLIMB":
            return (_speed(hero, "climbing") + 1) // 2
        case "JUMP":
            return (2 * scores["AGI"] + rank("jumping")) // (
                2 if hero.size in ("tiny", "small") else 1
            )
    percent = size.carry_percent if hero.npc else CARRY_PERCENT.get(hero.size, size.carry_percent)
    return (scores["STR"] + rank("carrying") + scores["END"]) * 10 * percent // 100


def figure(hero: Hero, name: str, tags: tuple[str, ...] = (), acrobatics_only: bool = False) -> int:
    if name == "SOAK":
        return sum(soak_parts(hero, ""))
    printed = name in hero.overrides
    base = hero.overrides[name] if printed else _formula(hero, name, acrobatics_only)
    return max(adjusted(base, changes_to(hero, [name], tags, printed=printed)), 0)


def soak_parts(hero: Hero, kind: str) -> tuple[int, int]:
    """Natural SOAK and armor's, against a kind of damage."""
    printed = "SOAK" in hero.overrides
    changes = changes_to(hero, ["SOAK"], [kind], printed=printed)
    extra = {
        name: sum(c.amount for c in changes if c.change.name == name)
        for name in ("", "armor", "unarmored")
    }
    if printed:
        return hero.overrides["SOAK"] + sum(extra.values()), 0
    suits = [
        each
        for each in hero.gear
        if each.name in ARMOR and kind not in ARMOR[each.name].no_soak_against
    ]
    armor = max((ARMOR[e.name].soak + QUALITIES[e.quality].armor_soak for e in suits), default=0)
    armor += extra["armor"] if armor else 0
    return SIZES[hero.size].soak + extra[""] + max(extra["unarmored"] - armor, 0), armor


def health_left(hero: Hero) -> int:
    return max(figure(hero, "HEALTH") - hero.damage, 0)


def natural_damage(hero: Hero) -> int:
    return max(ceil(hero.attributes["STR"] / 5), 1)


def load(hero: Hero) -> float:
    return sum(GOODS[each.name].pounds * each.count for each in hero.gear if each.name in GOODS)


def overload(hero: Hero) -> int:
    """A die for each further CARRY increment begun. Stat blocks are as printed."""
    return 0 if hero.block else max(ceil(load(hero) / max(figure(hero, "CARRY"), 1)) - 1, 0)


def pool_size(hero: Hero, name: str) -> int:
    """Of LUCK, REP or TECH dice, or of chi points."""
    if name == "chi":
        return adjusted(score(hero, "CHI"), changes_to(hero, ["chi points"]))
    granted = any(each.change.name == name for each in changes_to(hero, ["pool"]))
    barred = (
        hero.npc
        or (name == "LUCK" and hero.heritage == "Robot")
        or (name == "TECH" and not granted)
    )
    return 0 if barred else dice_for(score(hero, POOLS[name]))


def pool_left(hero: Hero, name: str) -> int:
    return max(pool_size(hero, name) - hero.spent.get(name, 0), 0)
