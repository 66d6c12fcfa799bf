"""Making an attack: what it costs and uses up, and whom it is to strike."""

from collections.abc import Sequence

from rules.core.errors import RuleError
from rules.engine.catalogue import Catalogue, derived
from rules.engine.context import Context
from rules.engine.encounter.tokens import on_the_map
from rules.now.catalogue.armor import Shield
from rules.now.catalogue.combat import MODIFIERS
from rules.now.catalogue.drugs import Drug, Poison
from rules.now.catalogue.effects import Activated, Usable
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.modifiers import Ban, DamageChange
from rules.now.catalogue.outcomes import FreeAttacks
from rules.now.catalogue.weapons import Ammunition, Grenade, Weapon
from rules.now.character.dice_pools import settle_attribute
from rules.now.character.in_force import exploits_of, running_on
from rules.now.character.model import RIDERS, ActiveEffect
from rules.now.character.resolver import fault_of, in_force, resolve
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Situation
from rules.now.combat import events, free_attacks, grenades, positions
from rules.now.combat.declaration import Declaration, grenade_of
from rules.now.combat.shot import Rider, Shot, Strike
from rules.now.combat.turns import Rounds, Walk
from rules.now.combat.weapons import AttackProfile, to_hand
from rules.now.effects import distances, harm, running
from rules.now.effects.events import LeftToTheGm, Reloaded
from rules.now.effects.fight import NowActor, add_to
from rules.now.effects.mods import call_on

NowContext = Context[NowActor, Rounds]
CHARMS = "Charmed", "Dominated"


def launch(context: NowContext, declared: Declaration, targets: Sequence[NowActor]) -> None:
    """Pay for it and set it going. `Rounds` takes it on from there."""
    fight, (shot, mods, at, used, waiting) = context.encounter, declared
    attacker = context.actors[shot.attacker]
    sheet = attacker.sheet
    _draw(context, attacker, shot)
    _check_allowed(context, attacker, targets[0], at)
    for target in targets[1:]:
        _check_allowed(context, attacker, target, shot.at(context, target))
    is_exploit = any(naming.name in sheet.catalogue[Exploit] for naming, _ in used)
    if is_exploit and fight.current == attacker.id:
        context.emit(*[events.SecondExploit(attacker.who)] * fight.exploited)
        fight.exploited = True
    costs = [effect.cost for _, effect in used]
    fight.pay(context, attacker, sum(each.actions for each in costs))
    worked = call_on(context, attacker, at, mods, used, targets)
    if any(
        _is_the_attack(effect) and (naming.name, effect) not in worked for naming, effect in used
    ):
        return
    failed = [effect for naming, effect in used if (naming.name, effect) not in worked]
    if any(isinstance(each, Activated) and (each.area or each.targets) for each in failed):
        targets = targets if shot.arm.radius_feet else targets[:1]
    if failed and _is_out_of_reach(context, shot):
        return
    _note_what_does_not_count(context, attacker, shot)
    if context.map and not shot.mapped:
        context.emit(events.OffTheMap(attacker.who))
    is_paid = any(each.includes_attack for each in costs)
    if not (is_paid or free_attacks.use_one(context, shot, targets, attacker.id in fight.watching)):
        fight.pay_for_attack(context, attacker)
    counts = {naming.name: naming.number for naming, _ in used}
    shot.riders = [*waiting, *(Rider(name, effect.id, counts[name]) for name, effect in worked)]
    taken = {each.name for each in shot.riders}
    sheet.boons = [e for e in sheet.boons if not (e.part == RIDERS and e.source in taken)]
    # What has only been looked at so far, such as a ban on techniques, must not be spent.
    if shot.using or at.counted:
        at = shot.at(context, targets[0])
    at = settle(shot, at)
    if grenade := grenade_of(sheet, shot):
        targets = grenades.lands(context, shot, grenade, targets)
    elif shot.mapped and not targets[1:]:
        targets = [*targets, *_also_caught(context, shot, targets[0], [e for _, e in worked])]
    aim(context, shot, targets, at)
    for _ in range(_shots_fired(sheet, shot) - 1):
        _fire(context, attacker, shot)
    if shot.approach:
        fight.shot, start = None, fight.squares[attacker.id]
        fight.walk = Walk(mover=attacker.id, at=start, path=shot.approach, then=shot)


def _is_out_of_reach(context: NowContext, shot: Shot) -> bool:
    """Now that what would have lengthened it has failed."""
    reach = resolve("reach", shot.arm.reach_feet, shot.at(context, None)).total
    return not (shot.arm.ranged or shot.is_mental) and shot.feet > reach


def _also_caught(
    context: NowContext, shot: Shot, target: NowActor, effects: Sequence[Usable]
) -> list[NowActor]:
    """Whom the map finds in its blast or its area."""
    attacker, spaces = context.actors[shot.attacker], on_the_map(context)
    if shot.arm.radius_feet:
        found = distances.near(context, spaces[target], shot.arm.radius_feet)
    else:
        areas = (each for each in effects if isinstance(each, Activated))
        found = [
            one for each in areas for one in distances.in_area(context, attacker, each, target)
        ]
    others = [each for each in dict.fromkeys(found) if each is not target]
    of = positions.of_a_shot if shot.arm.ranged else positions.of_a_blow
    for each in () if shot.arm.radius_feet else others:
        shot.mapped[each.id] = of(context, attacker, spaces[attacker], each, spaces[each])
    return others


def _shots_fired(sheet: NowSheet, shot: Shot) -> int:
    """One shot covers an area, but an exploit that takes several targets fires at each."""
    effects = (each.of(sheet) for each in shot.riders)
    is_at_each = any(isinstance(each, Activated) and each.targets for each in effects)
    aimed = [each.target for each in shot.strikes if not each.is_in_blast]
    return len(aimed) if is_at_each or not aimed else aimed.count(aimed[0])


def _note_what_does_not_count(context: NowContext, attacker: NowActor, shot: Shot) -> None:
    kind = "ranged" if shot.arm.ranged else "melee"
    for name in (name for name, times in shot.positions.items() if times):
        modifier = MODIFIERS[name]
        if not getattr(modifier, kind) and (modifier.ranged or modifier.melee):
            context.emit(events.DoesNotCount(attacker.who, name, kind))


def _check_allowed(
    context: NowContext, attacker: NowActor, target: NowActor, at: Situation
) -> None:
    bans = [held.source for held, ban in in_force(Ban, at) if ban.forbids == "attacks"]
    given = context.encounter.inflicted_on(attacker)
    bans += [name for name in CHARMS if name in given and given[name].by == target.id]
    if bans and not context.is_gm:
        raise RuleError(f"{bans[0]} keeps {attacker.name} from that attack.")
    context.emit(*(events.Forbidden(attacker.who, name) for name in bans[:1]))


def _is_the_attack(effect: Usable) -> bool:
    """Whether there is no attack if it fails."""
    gives_one = any(isinstance(each, FreeAttacks) and each.on == "use" for each in effect.do)
    return gives_one or (isinstance(effect, Activated) and effect.weapon is not None)


def aim(context: NowContext, shot: Shot, targets: Sequence[NowActor], settled: Situation) -> None:
    attacker = context.actors[shot.attacker]
    # A missile is aimed at one, and its blast takes the rest with no further roll.
    is_missile = shot.arm.radius_feet and not grenade_of(attacker.sheet, shot)
    # A stat block's ×4 is for its plain attack.
    has_exploit = any(
        each.name in attacker.sheet.catalogue[Exploit]
        or (isinstance(effect := each.of(attacker.sheet), Usable) and effect.cost.includes_attack)
        for each in shot.riders
    )
    for place, target in enumerate(targets):
        if is_missile and place:
            shot.strikes.append(Strike(target=target.id, stage="land", is_in_blast=True))
            continue
        at = settled if settled.foe and settled.foe.id == target.id else shot.at(context, target)
        count = resolve("strikes", 1 if has_exploit else shot.arm.strikes, at).total
        shot.strikes += [Strike(target=target.id) for _ in range(count)]
    context.encounter.shot = shot


def settle(shot: Shot, at: Situation) -> Situation:
    """The attribute and the damage type, now that all that was named is in force."""
    at = settle_attribute(at)
    (shot.attribute,) = at.roll.attributes
    for _, change in in_force(DamageChange, at):
        arm = shot.arm
        is_stun = change.deals == "stun"
        shot.arm = (
            arm._replace(traits=(*arm.traits, "stun"))
            if is_stun
            else arm._replace(kind=change.deals)
        )
    for held in running_on(at.sheet):
        if held.running and held.modifier.when.one_weapon and not fault_of(held, at):
            held.running.named = shot.arm.item or shot.arm.name
    running.note_use(at)
    return at


def actions_to_reload(context: NowContext, actor: NowActor, arm: AttackProfile) -> int:
    weapon = actor.sheet.catalogue[Weapon].get(arm.item or arm.name)
    usual = harm.ACTIONS if not weapon or weapon.reload_actions is None else weapon.reload_actions
    return max(
        resolve("reload", usual, Shot(attacker=actor.id, arm=arm).at(context, None)).total, 0
    )


def _switch_ammunition(context: NowContext, attacker: NowActor, shot: Shot) -> None:
    """That counts as reloading. A gun holds whatever it is first fired with in a fight."""
    arm, fight = shot.arm, context.encounter
    if not (arm.ranged and arm.kind == "ballistic"):
        return
    wanted = next((each for each in shot.loads if each in attacker.sheet.catalogue[Ammunition]), "")
    guns = fight.loaded.setdefault(attacker.id, {})
    held, guns[arm.name] = guns.get(arm.name, wanted), wanted
    if held != wanted and (actions := actions_to_reload(context, attacker, arm)):
        if not context.is_gm:
            how = "Name them in mods" if held else "Fire those"
            raise RuleError(
                f"The {arm.name} holds {held or 'the usual rounds'}. {how}, or switch with "
                f"/combat do action: reload value: {arm.name}."
            )
        fight.pay(context, attacker, actions)
        context.emit(Reloaded(attacker.who, arm.name))


def _fire(context: NowContext, attacker: NowActor, shot: Shot) -> None:
    sheet, arm = attacker.sheet, shot.arm
    if (held := sheet.belonging(arm.name)) and held.capacity:
        if held.worn >= resolve("capacity", held.capacity, shot.at(context, None)).total:
            state = "has too few shots left" if shot.strikes else "is empty"
            raise RuleError(f"The {arm.name} {state}. Use /combat do action: reload.")
        held.worn += 1
    weapon, fired = sheet.catalogue[Weapon].get(arm.name), context.encounter.grenades_fired
    if weapon and weapon.grenades_held and grenade_of(sheet, shot):
        if fired.get(attacker.id, 0) >= weapon.grenades_held:
            how = f"Use /combat do action: reload value: {shot.loads[0]}."
            raise RuleError(f"The {arm.name} has no grenade in it. {how}")
        add_to(fired, attacker.id, 1)
    for name in (arm.name, *shot.loads):
        if any(name in sheet.catalogue[kind] for kind in (Grenade, Poison, Drug)):
            sheet.use_up(name)


def _draw(context: NowContext, attacker: NowActor, shot: Shot) -> None:
    sheet, arm = attacker.sheet, shot.arm
    for name in _not_carried(sheet, shot):
        if arm.ranged and not context.is_gm:
            how = f"If they should have, add it with /character set Gear +{name}."
            raise RuleError(f"{attacker.name} has no {name}. {how}")
        context.emit(events.NotCarried(attacker.who, name))
    if attacker.id in context.encounter.disarmed and not (arm.is_unarmed or shot.is_mental):
        note = "They were disarmed, and have spent no action on getting their weapon back"
        context.emit(LeftToTheGm(attacker.who, arm.name, note))
    if shot.is_thrown and not (arm.range or arm.range_feet):
        note = "It has no range, so the book does not let it be thrown"
        context.emit(LeftToTheGm(attacker.who, arm.name, note))
    _switch_ammunition(context, attacker, shot)
    _fire(context, attacker, shot)
    shields = (each.name for each in sheet.gear if each.name in sheet.catalogue[Shield])
    for name in [each for each in shields if arm.is_two_handed or each == arm.name]:
        if all(each.source != name for each in sheet.boons):
            context.emit(events.ShieldLowered(attacker.who, name))
        running.begin(sheet, ActiveEffect(source=name, effect=0, rounds=1, ends_at_start=True))


@derived
def _to_be_carried(catalogue: Catalogue) -> set[str]:
    kinds = Weapon, Grenade, Shield, Ammunition, Poison, Drug
    return {name for kind in kinds for name in catalogue[kind]}


def _not_carried(sheet: NowSheet, shot: Shot) -> list[str]:
    """A stat block's gun comes with whatever it fires."""
    listed = _to_be_carried(sheet.catalogue)
    missing = [e for e in (shot.arm.name, *shot.loads) if e in listed and not sheet.belonging(e)]
    if not missing:
        return []
    exploits = (sheet.catalogue[Exploit][name] for name in exploits_of(sheet))
    own = {*to_hand(sheet), *(name for each in exploits for name in each.at_hand)}
    return [name for name in missing if name not in own]
