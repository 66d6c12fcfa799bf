"""One attack: the pool, the trade for damage, DEFENSE, damage and SOAK."""

import re
from typing import NamedTuple

from rules.errors import RuleError
from rules.names import find, fold
from rules.now import harm, outcomes
from rules.now.blocks import BLOCKS, STILL_DEFENSE, is_a_thing
from rules.now.catalogue.combat import MODIFIERS, WEAPON_TRAITS
from rules.now.catalogue.gear import QUALITIES
from rules.now.catalogue.weapons import AMMUNITION, GRENADES, WEAPONS
from rules.now.character import Boon
from rules.now.derived import figure, natural_damage, score
from rules.now.effects import THINGS, Source, changes_to, holds, is_immune
from rules.now.harm import Hero
from rules.now.rolling import (
    Mods,
    Pool,
    base_pool,
    best_skill,
    call_on,
    modify,
    spend,
    use_up_boons,
)
from rules.now.sheet import NowSheet
from rules.play import Play

UNARMED, MADE_UP = "Unarmed", "Attack"
UNARMED_SKILLS = ("brawling", "martial arts", "boxing", "wrestling")
DEADLY_STRIKE = "Deadly Strike"
HOLDS = {"grab": "Grabbed", "restrains": "Immobilized"}
WORDS = ("trade 1", "trade 2", "mental", "adjacent", "stationary", "damage luck 1", *MODIFIERS)


class Arm(NamedTuple):
    name: str
    damage: int
    kind: str = ""
    ranged: bool = False
    attributes: tuple[str, ...] = ("STR", "AGI")
    skills: tuple[str, ...] = UNARMED_SKILLS
    traits: tuple[str, ...] = ()
    # A stat block's whole pool, with its exploits and gear counted in.
    printed: int = 0
    flat: int = 0
    # Attacks for one action.
    strikes: int = 1


def arms_of(sheet: NowSheet) -> dict[str, Arm]:
    """What they have to hand first, then the rest of the book's weapons."""
    book = {
        name: Arm(
            name,
            w.damage,
            w.damage_type or "",
            w.attack == "ranged",
            w.attributes,
            w.skills,
            w.traits,
        )
        for name, w in WEAPONS.items()
    }
    book |= {
        n: Arm(n, g.damage, g.damage_type or "", True, skills=("throwing",), traits=g.traits)
        for n, g in GRENADES.items()
    }
    own = [Arm(MADE_UP, sheet.damage_dice or 2, printed=sheet.pool)] if sheet.pool else []
    own += [
        Arm(
            a.name,
            a.damage,
            next(iter(a.damage_types), ""),
            bool(a.range),
            traits=a.traits,
            printed=a.dice,
            flat=a.flat_damage,
            strikes=a.count,
        )
        for a in (BLOCKS[sheet.block].attacks if sheet.block in BLOCKS else ())
    ]
    own += [book[each.name] for each in sheet.gear if each.name in book and not sheet.block]
    own += [
        Arm(
            f"{a.name}, as printed",
            a.damage,
            next(iter(a.damage_types), ""),
            bool(a.range),
            printed=a.dice,
        )
        for a in (BLOCKS[sheet.printed_attacks].attacks if sheet.printed_attacks else ())
    ]
    arms = {arm.name: arm for arm in (*own, Arm(UNARMED, natural_damage(sheet), "blunt"))}
    return arms | {name: arm for name, arm in book.items() if name not in arms}


class Aim(NamedTuple):
    situation: dict[str, int]
    traded: int
    damage_luck: int
    mental: bool
    helpless: bool
    adjacent: bool
    stationary: bool


def read_aim(play: Play, words: list[str], ranged: bool) -> Aim:
    """Read `trade 2`, `mental`, `damage luck 1`, and modifiers such as `cover` or `range 2`."""
    situation, counts, helpless = (
        {},
        {"trade": 0, "damage luck": 0, "mental": 0, "adjacent": 0, "stationary": 0},
        False,
    )
    for word in words:
        found = re.fullmatch(r"(.+?)(?: ([0-9]{1,2}))?", word)
        assert found is not None
        times = int(found[2] or 1)
        if found[1] in counts:
            counts[found[1]] = times
            continue
        modifier = MODIFIERS[find(found[1], MODIFIERS, "modifier, exploit or gear of yours")]
        limit = (
            int(play.house.pin_limit)
            if modifier.name == "Pinned down" and play.house.pin_limit != "none"
            else modifier.most
        )
        times = min(times, limit or times) if modifier.each else 1
        situation[modifier.name] = (modifier.ranged if ranged else modifier.melee) * times
        helpless |= modifier.automatic_melee_hit and not ranged
    return Aim(
        situation,
        counts["trade"],
        counts["damage luck"],
        bool(counts["mental"]),
        helpless,
        bool(counts["adjacent"]),
        bool(counts["stationary"]),
    )


def _attack_pool(
    play: Play, attacker: Hero, arm: Arm, mods: Mods, called: list[Source]
) -> tuple[Pool, list[str]]:
    sheet, skill = attacker.sheet, best_skill(attacker.sheet, *arm.skills)
    tags = [
        skill,
        arm.kind,
        "ranged" if arm.ranged else "melee",
        *(["unarmed"] if arm.name == UNARMED else []),
        *mods.named,
    ]
    swaps = changes_to(sheet, ["substitute"], [*tags, *arm.attributes], called)
    forced = [each.change.name for each in swaps if each.source in mods.named]
    attribute = max(
        forced or [*arm.attributes, *(each.change.name for each in swaps)],
        key=lambda a: score(sheet, a),
    )
    mods.quality = mods.quality or (held.quality if (held := sheet.belonging(arm.name)) else "")
    pool = (
        Pool({arm.name: arm.printed})
        if arm.printed
        else base_pool(play, sheet, attribute, skill, mods)
    )
    needs = max(
        (WEAPON_TRAITS[t].least_strength for t in arm.traits if t in WEAPON_TRAITS), default=0
    )
    pool.add("too heavy", 0 if arm.printed else min(score(sheet, "STR") - needs, 0))
    return pool, [attribute, *tags]


def _pay(
    play: Play, sheet: NowSheet, pool: Pool, aim: Aim, called: list[Source], tags: list[str]
) -> None:
    """Exploits and extra damage are paid for in attack dice, of which one must be left."""
    cheap = DEADLY_STRIKE in sheet.exploits and not any(
        each.name == DEADLY_STRIKE for each in called
    )
    at_one = (aim.traded if play.house.deadly_strike == "unlimited" else min(aim.traded, 1)) * cheap
    costs = {"traded": 2 * aim.traded - at_one}
    for name, effect, *_ in called:
        offers = changes_to(sheet, ["exchange"], [name, *tags])
        # Naming an exploit does not claim its own special cases.
        discount = sum(c.amount for c in offers if c.source != name or not c.change.situation)
        costs[f"for {name}"] = max(effect.cost.dice + discount, 0) if effect.cost.dice else 0
    if any(costs.values()) and sum(costs.values()) >= sum(pool.parts.values()):
        raise RuleError(
            f"That costs {sum(costs.values())} dice, and one of your {pool.dice} must be left."
        )
    for reason, cost in costs.items():
        pool.add(reason, -cost)


def _fire(sheet: NowSheet, arm: Arm) -> None:
    if (held := sheet.belonging(arm.name)) and held.capacity:
        if held.worn >= held.capacity:
            raise RuleError(f"The {arm.name} is empty. Use /combat do action: reload.")
        held.worn += 1


def attack(
    play: Play, attacker: Hero, target: Hero, weapon: str, text: str, luck: int
) -> tuple[list[str], int]:
    """Returns what happened, and how many actions it took."""
    harm.check_can_act(attacker)
    sheet, arms = attacker.sheet, arms_of(attacker.sheet)
    arm = arms[find(weapon, arms, "weapon")] if weapon else next(iter(arms.values()))
    mods = Mods.read(sheet, text, luck)
    if "REP" in mods.bonus:
        raise RuleError("REP dice never work in combat.")
    aim = read_aim(
        play, mods.rest + ["prone target"] * ("Prone" in target.sheet.conditions), arm.ranged
    )
    called = call_on(sheet, mods, target.id)
    for rounds in (AMMUNITION[name] for name in mods.named if name in AMMUNITION):
        called += [Source(rounds.name, effect) for effect in rounds.effects]
        arm = arm._replace(traits=(*arm.traits, *rounds.traits))
    _fire(sheet, arm)
    lines = [
        line
        for n in range(arm.strikes)
        for line in _strike(play, attacker, target, arm, aim, mods if not n else Mods(), called)
    ]
    for name, effect, *_ in called:
        exposures = [c for c in effect.changes if c.who == "attacker" or c.what == "free attack"]
        lines += (
            outcomes.apply(play, attacker, target, name, effect, exposures) if exposures else []
        )
    free = any(c.what == "free attack" for each in called for c in each.effect.changes)
    lines += (
        ["GM: they cannot see, so the target is obscured."] if "Blinded" in sheet.conditions else []
    )
    return lines, (not free) + sum(each.effect.cost.actions for each in called)


def _strike(
    play: Play, attacker: Hero, target: Hero, arm: Arm, aim: Aim, mods: Mods, called: list[Source]
) -> list[str]:
    sheet, reach = attacker.sheet, ("ranged" if arm.ranged else "melee",)
    pool, tags = _attack_pool(play, attacker, arm, mods, called)
    tags += map(fold, aim.situation)
    pool.add("sidearm", int(aim.adjacent and "sidearm" in arm.traits))
    for name, dice in aim.situation.items():
        pool.add(name, 0 if dice < 0 and is_immune(sheet, name) else dice)
    for source, _, dice in changes_to(target.sheet, ["attack"], reach, who="attacker"):
        pool.add(f"their {source}", dice)
    modify(play, sheet, pool, "attack", tags, mods, called, printed=bool(arm.printed))
    _pay(play, sheet, pool, aim, called, tags)
    which = "MENTAL DEFENSE" if aim.mental else "DEFENSE"
    defense = figure(target.sheet, which, reach)
    defense = STILL_DEFENSE if aim.stationary and is_a_thing(target.sheet) else defense
    total, working = pool.roll(play.dice)
    hit = (total >= defense or aim.helpless) and not (aim.mental and harm.has_no_mind(target.sheet))
    mark, verb = ("💥", "hits") if hit else ("💨", "misses")
    against = "" if target.gm_run else f" vs {which} {defense}"
    lines = [
        f"{mark} {attacker.name} {verb} {target.name} ({arm.name}).",
        f"Attack {total}{against}: {working}.",
    ]
    lines += _damage(play, attacker, target, arm, aim, mods, tags, called) if hit else []
    use_up_boons(sheet)
    return lines


def _damage(
    play: Play,
    attacker: Hero,
    target: Hero,
    arm: Arm,
    aim: Aim,
    mods: Mods,
    tags: list[str],
    called: list[Source],
) -> list[str]:
    sheet = attacker.sheet
    pool = Pool({arm.name: arm.damage, "traded": aim.traded}, flat=arm.flat, least=0)
    pool.add("vulnerable", harm.vulnerability(target.sheet, arm.kind))
    if play.house.quality_damage == "yes" and mods.quality and not arm.printed:
        pool.add("quality", min(QUALITIES[mods.quality].dice, sheet.rank(tags[1])))
    for source, change, amount in changes_to(
        sheet, ["damage", "damage total"], [*tags, "damage"], called, bool(arm.printed)
    ):
        pool.add(
            source,
            0 if change.what != "damage" else amount - pool.dice if change.how == "set" else amount,
        )
        pool.flat += amount if change.what == "damage total" else 0
    pool.bonus = {"LUCK": aim.damage_luck} if aim.damage_luck else {}
    spend(sheet, pool.bonus)
    for _, change, amount in changes_to(
        sheet, ["explode", "exploding dice"], [*tags, "damage"], called
    ):
        if "damage" in change.only:
            pool.explode_by(change, amount)
    total, working = pool.roll(play.dice)
    cuts = changes_to(sheet, ["SOAK"], tags, called, who="target")
    lines = [f"Damage {total}: {working}."] if total else []
    lines += (
        harm.hurt(play, target, total, arm.kind, not aim.mental, "stun" in arm.traits, cuts)
        if total
        else []
    )
    target.sheet.boons = [boon for boon in target.sheet.boons if boon.rounds or not _guards(boon)]
    lines += [
        line
        for trait, held in HOLDS.items()
        if trait in arm.traits
        for line in harm.give_condition(target, held)
    ]
    own = THINGS[arm.name].effects if arm.name in THINGS else ()
    for name, effect, *_ in (*called, *(Source(arm.name, each) for each in own)):
        riders = [
            c
            for c in effect.changes
            if c.who == "target" and c.what != "SOAK" and holds(c, name, set(map(fold, tags)))
        ]
        lines += (
            outcomes.apply(play, attacker, target, name, effect, riders)
            if riders or effect.story
            else []
        )
    return lines


def _guards(boon: Boon) -> bool:
    return any(change.what == "SOAK" for change in THINGS[boon.source].effects[boon.effect].changes)
