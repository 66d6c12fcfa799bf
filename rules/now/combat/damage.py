"""What a hit does: damage, SOAK, and whatever comes with it."""

from collections.abc import Collection

from rules.engine.context import Context
from rules.engine.encounter.tokens import feet_between
from rules.now.catalogue.drugs import Drug, Poison
from rules.now.catalogue.effects import Activated, Passive, Usable
from rules.now.catalogue.gear import QUALITIES
from rules.now.catalogue.outcomes import Check
from rules.now.character.dice_pools import Pool
from rules.now.character.in_force import effects_of, exploits_of, index_of, riders_of
from rules.now.character.situation import Situation
from rules.now.character.stats import vulnerability
from rules.now.combat import events
from rules.now.combat.shot import Shot
from rules.now.effects import drugs, harm, rolls
from rules.now.effects.events import LeftToTheGm, MayUse
from rules.now.effects.fight import Inflicted, NowActor, Terms, fight_of
from rules.now.effects.outcomes import EVERYONE, carry_out
from rules.now.effects.use import Cause, Naming, Use


def roll_damage(
    context: Context[NowActor], shot: Shot, target: NowActor, at: Situation
) -> int | None:
    """None for an attack that deals none, as a net's."""
    arm, at = shot.arm, at.rolling(purposes=["attack", "damage"])
    pool = Pool({arm.name: arm.damage}, flat=arm.flat, least=0)
    if context.house.quality_damage == "yes" and shot.extras.quality and not arm.printed:
        pool.add("quality", min(QUALITIES[shot.extras.quality].dice, at.roll.ranks))
    pool.change_by(("damage",), at, bool(arm.printed))
    # No penalty takes a weapon's last die.
    pool.least = int(arm.damage > 0)
    pool.add("traded", shot.traded)
    if not (pool.dice or pool.flat):
        return None
    pool.add("vulnerable", vulnerability(at.reversed(), arm.kind))
    pool.bonus, shot.damage_luck, shot.damage_tech = shot.damage_bonus, 0, 0
    roll = rolls.roll_pool(context, pool, at)
    context.emit(events.DamageRolled(context.actors[shot.attacker].who, target.who, roll, arm.kind))
    return roll.total


def wound(
    context: Context[NowActor], shot: Shot, target: NowActor, at: Situation, cause: Cause
) -> int:
    """Returns what got past SOAK."""
    arm, sheet, taken = shot.arm, at.sheet, 0
    if cause.blow:
        is_stun = "stun" in arm.traits
        taken = harm.hurt(
            context, target, cause.blow, arm.kind, not shot.is_mental, is_stun, at.reversed()
        )
    if taken and not target.sheet.npc:
        target.sheet.hurt_by = arm.item or arm.name
    _count_blow(context, shot, target, taken)
    if "grab" in arm.traits and (fight := fight_of(context)):
        if harm.GRABBED not in target.sheet.conditions:
            harm.give_condition(context, target, harm.GRABBED, at=at.reversed())
            holder, note = context.actors[shot.attacker].who, "Holding on takes an attack a round"
            context.emit(LeftToTheGm(holder, arm.name, note))
        feet = feet_between(context, context.actors[shot.attacker], target)
        hold = Inflicted(by=shot.attacker, takes_an_attack=True, feet=feet)
        fight.inflicted.setdefault(target.id, {})[harm.GRABBED] = hold
    for name in shot.loads:
        if name in sheet.catalogue[Poison] or name in sheet.catalogue[Drug]:
            drugs.dose(context, target, Naming(name))
    carry_out_riders(context, shot, target, cause, ["hit", "wound"] if taken else ["hit"])
    return taken


def _count_blow(context: Context[NowActor], shot: Shot, target: NowActor, taken: int) -> None:
    """After the last that they have chosen to take, their counter can come at once."""
    sheet, fight = target.sheet, fight_of(context)
    for name in dict.fromkeys(each.source for each in sheet.boons if each.is_spent):
        for effect in effects_of(sheet, name):
            if fight and isinstance(effect, Activated) and effect.after_blows:
                blows = fight.blows.setdefault(target.id, [])
                blows[:] = [*blows, taken][-effect.after_blows :]
                fight.blows_from[target.id] = shot.attacker
                is_last = all(each.times < 2 for each in sheet.boons if each.source == name)
                if is_last and len(blows) == effect.after_blows:
                    fight.give_free_attacks(target.id, 1, Terms(target=shot.attacker, late=(name,)))
                    context.emit(MayUse(target.who, (name,), is_to_use=True))


def riders(shot: Shot, attacker: NowActor) -> list[tuple[str, Usable | Passive, int | None]]:
    """What comes with the attack: the effects that were used for it, and those of its weapon."""
    sheet = attacker.sheet
    found: list[tuple[str, Usable | Passive, int | None]] = [
        (rider.name, effect, rider.number)
        for rider in shot.riders
        if isinstance(effect := rider.of(sheet), Usable)
    ]
    exploits = (*exploits_of(sheet), sheet.block) if Passive in index_of(sheet) else ()
    for name in dict.fromkeys([*shot.wields(attacker), *shot.using, *exploits]):
        found += [(name, effect, None) for effect in riders_of(sheet, name)]
    return found


def carry_out_riders(
    context: Context[NowActor],
    shot: Shot,
    target: NowActor,
    cause: Cause,
    moments: Collection[str],
    recipients: Collection[str] = (),
) -> None:
    """With no recipients given, it is for all."""
    attacker = context.actors[shot.attacker]
    verdicts: dict[tuple[Check, str], bool] = {}
    for name, effect, number in riders(shot, attacker):
        use = Use(context, attacker, name, effect, cause, number, verdicts=verdicts)
        carry_out(use, moments, [target], recipients or EVERYONE)
