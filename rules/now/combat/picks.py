"""The menus of an attack's panel. They offer only what would count for it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from rules.core.errors import RuleError
from rules.core.names import fold, split_names
from rules.engine.actions import Pick, unexplained
from rules.engine.context import Context
from rules.engine.encounter.crowds import foes_of
from rules.engine.encounter.tokens import feet_between, map_of, on_the_map
from rules.engine.grid.sight import can_see
from rules.now.catalogue.combat import MODIFIERS
from rules.now.catalogue.drugs import Poison
from rules.now.catalogue.weapons import Ammunition
from rules.now.character.dice_pools import settle_attribute
from rules.now.character.resolver import resolve
from rules.now.character.sheet import NowSheet
from rules.now.checks.picks import bonuses, luck_pick
from rules.now.combat.attack_roll import attack_pool
from rules.now.combat.declaration import declare
from rules.now.combat.positions import WORKED_OUT
from rules.now.combat.shot import COVER, HEAVY_COVER, Shot
from rules.now.combat.weapons import MADE_UP, MOST_INCREMENTS, AttackProfile, by_merit, to_hand
from rules.now.effects.fight import NowActor

NowContext = Context[NowActor]
MOST_TRADED, MOST_TIMES, MOST_CAUGHT = 4, 3, 20
# The bot sees these for itself, and Range has a menu of its own.
NOT_OFFERED = ("Range", "Prone target", "Helpless target", "Overwatch", HEAVY_COVER)


def _shot(
    context: NowContext, actor: NowActor, targets: Sequence[NowActor], weapon: str, mods: str
) -> Shot | None:
    with suppress(RuleError):
        return declare(context, actor, targets, weapon, mods, 0).shot
    return None


def weapon_if_ready(
    context: NowContext, actor: NowActor, targets: Sequence[NowActor], weapon: str, mods: str
) -> str:
    if not (shot := _shot(context, actor, targets, weapon, mods)):
        return ""
    held = actor.sheet.belonging(shot.arm.name)
    holds = held and held.capacity and resolve("capacity", held.capacity, shot.at(context, None))
    return "" if held and holds and held.worn >= holds.total else shot.arm.name


def prospect(context: NowContext, actor: NowActor, target: NowActor, weapon: str) -> str:
    """The pool, and the positions that go into it."""
    spaces = on_the_map(context)
    if not (actor in spaces and target in spaces):
        return ""
    feet = f"{feet_between(context, actor, target)} feet"
    if not (shot := _shot(context, actor, [target], weapon, "")):
        is_seen = can_see(map_of(context), spaces[actor], spaces[target])
        return f"{'Out of reach' if is_seen else 'Blocked'}, {feet}"
    at = settle_attribute(shot.at(context, target, context.encounter.cover_of(context, target)))
    pool = attack_pool(context, shot, at)
    return ", ".join([f"{pool.dice}d6", feet, *(e for e in at.roll.positions if pool.parts.get(e))])


def for_an_attack(context: NowContext, actor: NowActor, values: Mapping[str, str]) -> list[Pick]:
    sheet, fight, arms = actor.sheet, context.encounter, to_hand(actor.sheet)
    usual = (
        fight.last_weapon(actor) if fight.last_weapon(actor) in arms else by_merit(sheet)[0].name
    )
    weapon = values.get("weapon") or usual
    picks = [Pick("weapon", "Weapon", {n: _about(each) for n, each in arms.items()}, 1, [usual])]
    known = {each.name: each for each in context.actors.values() if actor.knows(each)}
    named = [known[e] for e in split_names(values.get("targets", ""), known) if e in known]
    targets = named[:1] or foes_of(context, actor)[:1]
    # A target who is out of reach on the map may be in reach of a charge or a throw.
    is_mapped = bool(targets and feet_between(context, actor, targets[0]))
    context = replace(context, map=None)
    if not targets or not (shot := _shot(context, actor, targets, weapon, "")):
        return picks
    loads = {
        name: "Load it" for name in _loads(sheet) if _shot(context, actor, targets, weapon, name)
    }
    own = bonuses(shot.at(context, targets[0])) | loads
    trades = {f"Trade {n}": f"Attack dice for +{n}d6 damage" for n in range(1, MOST_TRADED + 1)}
    last = list(map(fold, fight.mods_against(context, actor, targets[0]).split(",")))
    # Under other ids, so that the last target's cover and range are not kept for a new one.
    again = "-again" * any(last)
    arm = shot.arm
    positions = _off_the_map(context, arm) if is_mapped else _positions(arm)
    picks += [
        Pick("mods.own", "Exploits and gear", own, 5),
        Pick("mods.trade", "Dice traded", trades),
        luck_pick(sheet),
        Pick(f"mods.position{again}", "Cover and position", positions, 5),
        Pick(f"mods.range{again}", "Range", {} if is_mapped and arm.ranged else _ranges(arm)),
    ]
    declared = _shot(context, actor, targets, weapon, values.get("mods", ""))
    if declared and declared.is_area and not (is_mapped and arm.radius_feet):
        others = (name for name, each in known.items() if each not in (actor, targets[0]))
        picks.append(Pick("targets.more", "Who else it catches", unexplained(others), MOST_CAUGHT))
    return [
        each._replace(first=each.first or [name for name in each.options if fold(name) in last])
        for each in picks
    ]


def _about(arm: AttackProfile) -> str:
    damage = f"{arm.damage}d6 {arm.kind}".strip() if arm.damage else "No damage"
    return f"{damage}, {'ranged' if arm.ranged else 'melee'}"


def _loads(sheet: NowSheet) -> list[str]:
    kinds = sheet.catalogue[Ammunition], sheet.catalogue[Poison]
    return [each.name for each in sheet.gear if any(each.name in kind for kind in kinds)]


def _positions(arm: AttackProfile) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in sorted(MODIFIERS.keys() - NOT_OFFERED, key=lambda each: (each != COVER, each)):
        modifier = MODIFIERS[name]
        if dice := modifier.ranged if arm.ranged else modifier.melee:
            times = range(1, min(modifier.most or MOST_TIMES, MOST_TIMES) + 1)
            counted = {f"{name} {n}": n for n in times} if modifier.each else {name: 1}
            found |= {label: f"{dice * n:+}d6" for label, n in counted.items()}
    return found


def _off_the_map(context: NowContext, arm: AttackProfile) -> dict[str, str]:
    """What a map cannot know, and the GM's ways to overrule it."""
    typed = _positions(arm)
    found = {name: dice for name, dice in typed.items() if not name.startswith(WORKED_OUT)}
    if context.is_gm and arm.ranged:
        return {"Open": "Whatever the map says", COVER: "Whatever the map says", **found}
    return found


def _ranges(arm: AttackProfile) -> dict[str, str]:
    if not arm.ranged:
        thrown = ["Thrown"] if arm.range or arm.range_feet else []
        return unexplained(["Ranged"] if arm.name == MADE_UP else thrown)
    further = range(1, MOST_INCREMENTS)
    return {f"Range {n}": f"In its range increment number {n + 1}: {-n}d6" for n in further}
