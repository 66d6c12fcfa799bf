"""Declaring an attack: what its `mods` say, and what it uses up before any die is rolled."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.core.errors import RuleError
from rules.core.names import find, fold, meant_by, split_names
from rules.engine.context import Context
from rules.engine.grid.squares import Square
from rules.now.catalogue.combat import MODIFIERS
from rules.now.catalogue.drugs import Drug, Poison
from rules.now.catalogue.effects import Activated, Usable
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.modifiers import Adjustment
from rules.now.catalogue.weapons import Ammunition, Grenade
from rules.now.character.in_force import effect_of, entries_of, key_of, running_on
from rules.now.character.model import ATTRIBUTES, RIDERS, NowCharacter
from rules.now.character.resolver import fault_of, value_of, why_not
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Claim, Situation
from rules.now.character.sorts import host_of
from rules.now.character.stat_blocks import vehicle_of
from rules.now.character.stats import pool_left
from rules.now.combat import positions, ranges, weapons
from rules.now.combat.shot import COVER, Rider, Shot
from rules.now.combat.weapons import MADE_UP, AttackProfile
from rules.now.effects import harm, ways
from rules.now.effects.fight import NowActor, fight_of
from rules.now.effects.mods import Mods, check_is_theirs, claim, suggestions
from rules.now.effects.naming import read_naming
from rules.now.effects.use import Naming

SWITCHES = ("mental", "adjacent", "stationary", "area", "thrown")
WORDS = ("trade 1", "trade 2", *SWITCHES, "damage luck 1", "60 feet", *MODIFIERS)
DARK = "dark", "darkness"
OTHER_WORDS = {
    **dict.fromkeys(("sneak", "sneak attack", "surprise", "surprised"), "Target unaware"),
    **dict.fromkeys((*DARK, "smoke", "fog"), "Obscured target"),
}
USUAL_GRENADE, DARTGUN = "Frag grenade", "Dartgun"
_SPENDING = "damage luck", "damage tech"
OPEN, RANGED = "open", "ranged"
_FEET = re.compile(r"([0-9]{1,5}) ?(?:feet|ft)")
_RESERVED = ("trade", OPEN, RANGED, *_SPENDING, *SWITCHES, *MODIFIERS)


class Declaration(NamedTuple):
    shot: Shot
    mods: Mods
    # Against the first target, before anything has been used.
    at: Situation
    # What is to be used for it, and what was used beforehand and waits for it.
    used: list[tuple[Naming, Usable]]
    waiting: list[Rider]


def declare(
    context: Context[NowActor],
    attacker: NowActor,
    targets: Sequence[NowActor],
    weapon: str,
    text: str,
    luck: int,
    square: Square | None = None,
) -> Declaration:
    """It changes nothing. With no weapon named, it is the best that can do what `text` asks.

    An attack on a square has the attacker stand in as its target.
    """
    harm.check_can_act(attacker)
    sheet = attacker.sheet
    if all(each.sheet.dead for each in targets):
        raise RuleError(f"{targets[0].name} is dead. Name someone else as the target.")
    if weapon and _is_an_effect(sheet, weapon):
        weapon, text = "", f"{weapon}, {text}"
    named = weapons.arm_named(sheet, weapon) if weapon else readied_weapon(sheet)
    arms = [named] if named else weapons.by_merit(sheet)
    for arm in arms if arms[1:] else ():
        with suppress(RuleError):
            return _declare(context, attacker, targets, arm, text, luck, square)
    return _declare(context, attacker, targets, arms[0], text, luck, square)


def _is_an_effect(sheet: NowSheet, typed: str) -> bool:
    """As a laser watch or a breath weapon is."""
    naming = read_naming(typed, entries_of(sheet))
    return bool(naming and _own_weapon(sheet, naming))


def _own_weapon(sheet: NowSheet, naming: Naming) -> Activated | None:
    listed = ways.ways_of(sheet, naming.name)
    way = ways.picked(naming, listed)[0] or next(iter(listed), None)
    return way.effect if way and isinstance(way.effect, Activated) and way.effect.weapon else None


def _declare(
    context: Context[NowActor],
    attacker: NowActor,
    targets: Sequence[NowActor],
    arm: AttackProfile,
    text: str,
    luck: int,
    square: Square | None,
) -> Declaration:
    sheet, fight = attacker.sheet, fight_of(context)
    loads, text = _take_loads(sheet, text)
    mods = Mods.read(sheet, text, luck, targets[0].sheet, _RESERVED)
    if "REP" in mods.extras.bonus:
        raise RuleError("REP dice never work in combat.")
    arm = _effects_weapon(sheet, mods) or weapons.as_wielded(sheet, arm)
    held = sheet.belonging(arm.name)
    quality = mods.extras.quality or (held.quality if held else "")
    shot = Shot(
        attacker=attacker.id,
        arm=arm,
        square=square,
        extras=mods.extras._replace(quality=quality),
        is_thrown=arm.ranged and "throwing" in arm.skills,
        is_first_attack=not (fight and fight.attacked.get(attacker.id)),
        has_not_fired=not (fight and attacker.id in fight.have_fired),
    )
    for word in mods.rest:
        _read(context, sheet, shot, word)
    _load(sheet, shot, loads)
    mods.repeatable = [each for each in mods.repeatable if not fold(each).startswith(_SPENDING)]
    mods.repeatable += [each for each in loads if each in sheet.catalogue[Ammunition]]
    if square and not grenade_of(sheet, shot):
        raise RuleError("Only a grenade is aimed at a square. Name someone as the target.")
    ranges.measure(context, shot, mods, targets)
    if shot.mapped:
        mods.repeatable = [each for each in mods.repeatable if not _is_a_position(each)]
    # Refusing it only after a hit would throw away a roll that had been made.
    for pool in {**shot.damage_bonus, **shot.extras.bonus}:
        wanted = shot.damage_bonus.get(pool, 0) + shot.extras.bonus.get(pool, 0)
        if wanted > (left := pool_left(sheet, pool)):
            raise RuleError(f"That takes {wanted} {pool} dice, and there are {left} left.")
    at, used = claim(shot.at(context, targets[0]), mods)
    waiting = _waiting(at)
    shot.using = [*at.roll.using, *(each.name for each in waiting)]
    shot.claims = dict(at.roll.claims)
    _check_fit(at, shot, targets, [effect for _, effect in used], waiting)
    return Declaration(shot, mods, at.rolling(using=shot.using) if waiting else at, used, waiting)


def _is_a_position(typed: str) -> bool:
    """On a map, one that was typed holds for that attack alone."""
    word = fold(typed).removeprefix("no ").rstrip("0123456789 ")
    names = (*positions.WORKED_OUT, *OTHER_WORDS, OPEN, "adjacent")
    return bool(_FEET.fullmatch(fold(typed)) or meant_by(word, names))


def readied_weapon(sheet: NowSheet) -> AttackProfile | None:
    """That of an effect which has been used, and waits for its attack."""
    waiting = (each for each in sheet.boons if each.part == RIDERS)
    return _weapon_of(sheet, ((each.source, effect_of(sheet, each)) for each in waiting))


def _effects_weapon(sheet: NowSheet, mods: Mods) -> AttackProfile | None:
    return _weapon_of(sheet, ((each.name, _own_weapon(sheet, each)) for each in mods.own))


def _weapon_of(sheet: NowSheet, effects: Iterable[tuple[str, object]]) -> AttackProfile | None:
    for name, effect in effects:
        if isinstance(effect, Activated) and effect.weapon:
            at = Situation.of(_fitted_to(sheet, name))
            arm = weapons.of_effect(name, effect.weapon, at)
            return arm._replace(most_feet=value_of(effect.within_feet, at, name))
    return None


def _fitted_to(sheet: NowSheet, name: str) -> NowSheet:
    """A ram's SPEED is that of the vehicle, and not of its driver."""
    item = host_of(sheet, name)
    return vehicle_of(sheet, item) if item else sheet


def _waiting(at: Situation) -> list[Rider]:
    return [
        Rider(each.source, each.effect, each.amount)
        for each in at.sheet.boons
        if each.part == RIDERS and isinstance(effect := effect_of(at.sheet, each), Usable)
        if not why_not(effect.when, at, each.source, is_meant=True)
        if not getattr(effect, "weapon", None) or each.source in at.roll.weapon
    ]


def _take_loads(sheet: NowSheet, text: str) -> tuple[list[str], str]:
    """The grenades, darts and ammunition that are named, and the rest of the text."""
    if not text.strip():
        return [], text
    kinds = Grenade, Ammunition, Poison
    known = {fold(name): name for kind in kinds for name in sheet.catalogue[kind]}
    known |= {fold(name): name for name, each in sheet.catalogue[Drug].items() if each.size}
    parts = split_names(text, known.values())
    loads = [known[fold(each)] for each in parts if fold(each) in known]
    return loads, ",".join(each for each in parts if fold(each) not in known) if loads else text


def _load(sheet: NowSheet, shot: Shot, loads: list[str]) -> None:
    arm, catalogue = shot.arm, sheet.catalogue
    # One with a damage type of its own is a gun first.
    if not loads and "grenades" in arm.traits and not arm.kind:
        carried = (each.name for each in sheet.gear if each.name in catalogue[Grenade])
        loads = [next(carried, USUAL_GRENADE)]
    if not loads and arm.name == DARTGUN:
        loads = [each.name for each in sheet.gear if each.name in catalogue[Poison]]
        if len(loads) != 1:
            raise RuleError(f"Name the dart in mods, such as {next(iter(catalogue[Poison]))}.")
    if loads[1:]:
        raise RuleError(f"A shot is {loads[0]} or {loads[1]}, and not both.")
    for name in loads:
        if grenade := catalogue[Grenade].get(name):
            fits, shot.arm = "grenades" in arm.traits, arm.loaded_with(grenade)
        elif rounds := catalogue[Ammunition].get(name):
            fits = arm.ranged and arm.kind == "ballistic" and rounds.not_for not in arm.traits
            shot.arm = arm._replace(traits=(*arm.traits, *rounds.traits))
        else:
            fits = arm.name == DARTGUN
        if not fits:
            raise RuleError(f"{name} cannot be fired with {arm.name}.")
    shot.loads = loads


def grenade_of(sheet: NowCharacter, shot: Shot) -> Grenade | None:
    found = map(sheet.catalogue[Grenade].get, (shot.arm.name, *shot.loads))
    return next(filter(None, found), None)


def _read(context: Context[NowActor], sheet: NowSheet, shot: Shot, word: str) -> None:
    """Read `trade 2`, `mental`, `120 feet`, or a modifier: `cover`, `range 2`, `no cover`."""
    if distance := _FEET.fullmatch(word):
        shot.feet = max(int(distance[1]), 1)
        return
    found = re.fullmatch(r"(.*?)(?: ([0-9]{1,2}))?", word)
    assert found is not None
    name, times = found[1], int(found[2] or 1)
    if name == OPEN:
        name, times = COVER, 0
    elif name.startswith("no ") and meant_by(name[3:], [*MODIFIERS, *OTHER_WORDS]):
        name, times = name[3:], 0
    if name == RANGED:
        if not (shot.arm.ranged or shot.arm.name == MADE_UP):
            raise RuleError(f"{shot.arm.name} is a melee weapon. To throw it, add thrown.")
        shot.arm = shot.arm._replace(ranged=True, attributes=("AGI", "INT"))
    elif name == "trade":
        shot.traded = times
    elif name == "damage luck":
        shot.damage_luck = times
    elif name == "damage tech":
        shot.damage_tech = times
    elif (attribute := name.upper()) in ATTRIBUTES:
        if attribute not in shot.arm.attributes:
            why = ", as it takes both hands" * (shot.arm.is_two_handed and not shot.arm.ranged)
            rolled = " or ".join(shot.arm.attributes)
            raise RuleError(f"{shot.arm.name} is rolled with {rolled}{why}.")
        shot.attribute = attribute
    elif name in SWITCHES:
        setattr(shot, f"is_{name}", bool(times))
    else:
        check_is_theirs(sheet, name)
        known = [*MODIFIERS, *suggestions(sheet)]
        meant = OTHER_WORDS.get(name) or find(name, known, "modifier, exploit or gear of yours")
        if not (modifier := MODIFIERS.get(meant)):
            raise RuleError(f"Write “{word[:50]}” in full: {meant}.")
        if name in DARK:
            shot.claims["in darkness"] = Claim()
        limited = modifier.name == "Pinned down" and context.house.pin_limit != "none"
        limit = int(context.house.pin_limit) if limited else modifier.most
        shot.positions[modifier.name] = (
            min(times, limit or times) if modifier.each else min(times, 1)
        )


def _check_fit(
    at: Situation,
    shot: Shot,
    targets: Sequence[NowActor],
    used: list[Usable],
    waiting: list[Rider],
) -> None:
    sheet = at.sheet
    effects = [*used, *(each.of(sheet) for each in waiting)]
    for each in (each for each in effects if isinstance(each, Activated)):
        most = value_of(each.targets, Situation.of(sheet))
        if most and len(targets) > most:
            raise RuleError(f"That attack takes {most} target{'s' * (most > 1)} at most.")
        shot.is_area |= each.area or bool(most)
    shot.is_area |= bool(shot.arm.radius_feet)
    if targets[1:] and not shot.is_area:
        raise RuleError(
            f"{shot.arm.name} has one target. If the GM says it reaches several, add area to mods."
        )
    earlier = {
        held.source: effect_of(sheet, held.running)
        for held in running_on(sheet)
        if held.running and not fault_of(held, at)
    }
    alone = [name for name, each in earlier.items() if getattr(each, "alone", False)]
    is_alone = alone or any(isinstance(each, Activated) and each.alone for each in effects)
    if is_alone and (shot.traded or len({*alone, *_exploits_in(at, shot)}) > 1):
        raise RuleError("One of those exploits allows no other, and no traded dice.")
    if shot.traded and not (shot.arm.damage or shot.arm.flat):
        raise RuleError(f"{shot.arm.name} deals no damage, so there is none to trade dice for.")
    changes = (part for each in used for part in each.modifiers if isinstance(part, Adjustment))
    if shot.traded and any(each.stat == "damage" and each.set for each in changes):
        raise RuleError("That exploit fixes the damage, so dice cannot be traded for more.")
    for name in shot.using if grenade_of(sheet, shot) else ():
        if (exploit := sheet.catalogue[Exploit].get(name)) and exploit.is_ranged:
            raise RuleError(f"{name} is a ranged exploit, and those do not work with grenades.")


def _exploits_in(at: Situation, shot: Shot) -> list[str]:
    """Those named for the attack, and those used earlier that would add to it."""
    to_damage = at.rolling(purposes=["attack", "damage"])
    earlier = (
        held.source
        for held in running_on(at.sheet)
        if held.running and held.running.role == "self" and held.modifier.of == "self"
        if key_of(held.modifier) in ("attack", "damage") and not fault_of(held, to_damage)
    )
    return [e for e in dict.fromkeys([*shot.using, *earlier]) if e in at.sheet.catalogue[Exploit]]
