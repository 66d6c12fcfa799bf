"""The roll to hit: its pool, what is paid out of it, and the DEFENSE that it has to meet."""

from rules.core.errors import RuleError
from rules.engine.actions import Chance, Preview
from rules.engine.context import Context
from rules.now.catalogue.combat import MODIFIERS
from rules.now.catalogue.effects import Usable
from rules.now.catalogue.modifiers import Adjustment
from rules.now.character.dice_pools import Pool, base_pool, modify
from rules.now.character.in_force import Held
from rules.now.character.resolver import figure, is_immune, resolve, score
from rules.now.character.situation import Situation
from rules.now.character.sorts import is_a_thing
from rules.now.character.stat_blocks import STILL_DEFENSE
from rules.now.combat import events
from rules.now.combat.shot import Shot
from rules.now.combat.weapons import strength_needed
from rules.now.effects import harm, rolls
from rules.now.effects.events import Mark, WasImmune
from rules.now.effects.fight import NowActor

DEADLY_STRIKE = "Deadly Strike"


def attack_pool(context: Context[NowActor], shot: Shot, at: Situation) -> Pool:
    """Before anything is paid from it."""
    arm = shot.arm
    if arm.printed:
        pool = Pool({arm.name: arm.printed})
    else:
        pool = base_pool(context.house, at, shot.extras)
        # A vehicle has no STR unless the GM has given it its gunner's.
        if (needed := strength_needed(at, arm)) and not _is_unmanned(at):
            pool.add("too heavy", min(score(at.sheet, "STR") - needed, 0))
    for name, times in at.roll.positions.items():
        dice = (MODIFIERS[name].ranged if arm.ranged else MODIFIERS[name].melee) * times
        # A penalty is the attacker's to ignore, and a bonus the target's.
        if dice and not is_immune(at if dice < 0 or not at.foe else at.reversed(), name):
            pool.add(name, 0 if dice < 0 and is_immune(at, "penalties") else dice)
    return modify(context.house, pool, at, shot.extras, bool(arm.printed))


def _is_unmanned(at: Situation) -> bool:
    return is_a_thing(at.sheet) and not at.sheet.attributes["STR"]


def _prices(shot: Shot, at: Situation) -> dict[str, int]:
    """What each exploit costs in attack dice. An offer that names none is for the dearest."""

    def price(name: str, listed: int, is_named: bool) -> int:
        def is_this_kind(held: Held) -> bool:
            return bool(held.modifier.when.using) == is_named

        pricing = at.rolling(using=[name], is_pricing=True)
        return max(resolve("exchange", listed, pricing, keep=is_this_kind).total, 0)

    prices = {
        rider.name: price(rider.name, effect.cost.dice, True)
        for rider in shot.riders
        if isinstance(effect := rider.of(at.sheet), Usable) and effect.cost.dice
    }
    free = resolve("free exploits", 0, at).total
    prices |= dict.fromkeys(sorted(prices, key=prices.__getitem__, reverse=True)[:free], 0)
    if any(prices.values()):
        dearest = max(prices, key=prices.__getitem__)
        prices[dearest] = price(dearest, prices[dearest], False)
    return prices


def _pay(context: Context[NowActor], pool: Pool, shot: Shot, at: Situation) -> None:
    """Exploits and extra damage are paid for in attack dice, of which one must be left."""
    is_cheap = DEADLY_STRIKE in at.sheet.exploits and DEADLY_STRIKE not in shot.using
    at_one = shot.traded if context.house.deadly_strike == "unlimited" else min(shot.traded, 1)
    costs = {"traded": 2 * shot.traded - at_one * is_cheap}
    prices = _prices(shot, at)
    costs |= {f"for {name}": dice for name, dice in prices.items()}
    owed = sum(prices.values())
    for source, dice in resolve("exploit dice", 0, at).steps:
        costs[source], owed = -min(dice, owed), max(owed - dice, 0)
    if (cost := sum(costs.values())) and cost >= sum(pool.parts.values()):
        raise RuleError(f"That costs {cost}d6, and one die of your {pool.dice}d6 must be left.")
    for reason, dice in costs.items():
        pool.add(reason, -dice)


def pool_to_roll(context: Context[NowActor], shot: Shot, at: Situation) -> Pool:
    pool = attack_pool(context, shot, at)
    _pay(context, pool, shot, at)
    if not (shot.arm.ranged or shot.is_mental or pool.certain_by):
        certain = (name for name in at.roll.positions if MODIFIERS[name].automatic_melee_hit)
        pool.certain_by = next(certain, "")
    return pool


def _defense(shot: Shot, target: NowActor, theirs: Situation) -> Mark:
    name = "MENTAL DEFENSE" if shot.is_mental else "DEFENSE"
    if not (shot.is_stationary and is_a_thing(target.sheet)):
        return Mark(target.who, name, figure(target.sheet, name, theirs))
    return Mark(
        target.who, name, resolve(name, STILL_DEFENSE, theirs, keep=_counts_when_still).total
    )


def _counts_when_still(held: Held) -> bool:
    """What sets the figure, and what its pilot does for it."""
    is_set = isinstance(held.modifier, Adjustment) and held.modifier.set is not None
    return is_set or bool(held.running)


def _immunity(shot: Shot, theirs: Situation) -> str:
    if shot.is_mental and harm.has_no_mind(theirs):
        return "mental attacks"
    return "all attacks" if is_immune(theirs, "all attacks") else ""


def preview(
    context: Context[NowActor], shot: Shot, target: NowActor, at: Situation, actions: int
) -> Preview:
    pool, theirs = pool_to_roll(context, shot, at), at.reversed()
    needed = _defense(shot, target, theirs).value or 0
    chance = 0 if _immunity(shot, theirs) else 1 if pool.certain_by else pool.chance(needed)
    who, parts = context.actors[shot.attacker].who, pool.all_parts
    return Preview(who, parts, "d6", actions, Chance(target.who, chance), pool.certain_by)


def roll_to_hit(
    context: Context[NowActor], shot: Shot, target: NowActor, at: Situation
) -> tuple[bool, int]:
    """Returns whether it hits, and the total. Any LUCK goes to the first roll that is made."""
    who, theirs, weapon = context.actors[shot.attacker].who, at.reversed(), shot.arm.name
    pool = pool_to_roll(context, shot, at)
    if pool.certain_by and not _immunity(shot, theirs):
        context.emit(events.Attacked(who, target.who, weapon, True, certain_by=pool.certain_by))
        return True, 0
    defense, roll = _defense(shot, target, theirs), rolls.roll_pool(context, pool, at)
    shot.extras = shot.extras._replace(bonus={})
    is_hit = bool(pool.certain_by) or roll.total >= (defense.value or 0)
    # It is looked at last, since some immunities are used up.
    immunity = _immunity(shot, theirs) if is_hit else ""
    is_hit &= not immunity
    context.emit(events.Attacked(who, target.who, weapon, is_hit, roll, defense))
    if immunity:
        context.emit(WasImmune(target.who, immunity))
    return is_hit, roll.total
