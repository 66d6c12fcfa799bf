"""What a technique costs in chi, and the roll to focus it."""

from rules.core.errors import RuleError
from rules.dice.mechanics.benchmarks import dice_for
from rules.engine.actions import Chance, Preview
from rules.engine.encounter.tokens import feet_between
from rules.now.catalogue import outcomes as do
from rules.now.catalogue.chi import DIFFICULTIES, STANCES, Technique
from rules.now.catalogue.combat import CONDITIONS
from rules.now.catalogue.effects import Activated, Usable
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.gear import Cybernetic
from rules.now.catalogue.hazards import ENVIRONMENTS
from rules.now.catalogue.modifiers import Ban
from rules.now.catalogue.words.predicates import joined
from rules.now.character.dice_pools import Pool, harder
from rules.now.character.in_force import Held, copied_by, effect_of
from rules.now.character.resolver import in_force, resolve, score, value_of
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Situation
from rules.now.character.sorts import attribute_for, creature_of, is_a_robot
from rules.now.character.stats import pool_left, spend
from rules.now.effects import events, harm, rolls, running
from rules.now.effects.fight import add_to, fight_of
from rules.now.effects.use import Naming, Use

DAZED = "Dazed"


def technique_cost(sheet: NowSheet, name: str, for_focus: bool = False) -> int:
    """A career of the stance takes a point off. A stat block's cost is as printed."""
    technique = sheet.catalogue[Technique][name]
    has_career = bool(set(STANCES[technique.stance].discounts) & set(sheet.careers))
    cost = sheet.techniques.get(name, technique.cost)
    # To need no chi, as a robot does, makes a technique no easier.
    cost = technique.cost if for_focus and not (cost or sheet.block) else cost
    if has_career and not sheet.block:
        # A ready-made character's has had the point taken off already.
        cost = cost - 1 if _is_mutated(sheet, technique) else min(cost, technique.cost - 1)
    return max(cost - (name in sheet.techniques and _is_stored(sheet, name)), 0)


def _is_mutated(sheet: NowSheet, technique: Technique) -> bool:
    """A mutant's own discount adds to a career's."""
    exploits = filter(None, map(sheet.catalogue[Exploit].get, sheet.exploits))
    costs = technique.cost, sheet.techniques.get(technique.name)
    return any(p.pays and (p.cost, p.pays) == costs for e in exploits for p in e.techniques)


def _has_lost_chi(sheet: NowSheet, technique: str) -> bool:
    """To implants. A mutant keeps the technique that they were born with."""
    has_implants = any(each.name in sheet.catalogue[Cybernetic] for each in sheet.gear)
    is_spared = sheet.block or is_a_robot(sheet) or technique in sheet.automatic
    return has_implants and not is_spared and not score(sheet, "CHI")


def _is_stored(sheet: NowSheet, technique: str) -> bool:
    """In an Oshieru item, which makes it cheaper if it is known, and else a step harder."""
    return any(technique in each.upgrades for each in sheet.gear)


def _extra_chi(effect: Usable, count: int | None) -> int:
    return effect.cost.chi.given(1 if count is None else count)


def chi_needed(sheet: NowSheet, name: str, effect: Usable, count: int | None = None) -> int:
    """A machine's cost only sets the difficulty."""
    block = creature_of(sheet)
    pays = name in sheet.catalogue[Technique] and (block is None or block.pays_chi)
    pays &= not is_kept_up(sheet, name)
    return _extra_chi(effect, count) + (technique_cost(sheet, name) if pays else 0)


def is_kept_up(sheet: NowSheet, name: str) -> bool:
    own = (effect_of(sheet, e) for e in sheet.boons if (e.source, e.role) == (name, "self"))
    return any(isinstance(each, Usable) and each.kept_up for each in own)


def pay_chi(use: Use, effect: Usable, naming: Naming) -> bool:
    """Returns whether any was spent."""
    sheet, name = use.user.sheet, use.name
    is_technique = name in sheet.catalogue[Technique]
    if naming.is_unpaid and not is_technique:
        raise RuleError("Only a technique can be risked unpaid.")
    if is_technique and _has_lost_chi(sheet, name):
        raise RuleError("Someone whose implants leave them no CHI cannot use techniques.")
    chi = 0 if naming.is_unpaid else chi_needed(sheet, name, effect, use.count)
    if is_technique and chi > (left := pool_left(sheet, "chi")):
        advice = "Add “, unpaid” to risk it without."
        raise RuleError(f"{name} takes {chi} chi, and {left} is left. {advice}")
    gains = (each for each in effect.do if isinstance(each, do.Gain) and each.to == "self")
    given = -sum(use.amount(e.amount) for e in gains if e.gain == "chi" and e.amount.of == "count")
    if chi + given > (left := pool_left(sheet, "chi")) and given > 0:
        raise RuleError(f"{name} takes {chi + given} chi in all, and {left} is left.")
    if chi and sheet.tied_chi:
        _spend_tied_chi(sheet, name, chi)
    spend(sheet, {"chi": chi} if chi else {})
    return bool(chi)


def _spend_tied_chi(sheet: NowSheet, name: str, chi: int) -> None:
    technique, left = sheet.catalogue[Technique].get(name), pool_left(sheet, "chi")
    own = technique.attribute if technique else ""
    others = {each: points for each, points in sheet.tied_chi.items() if each != own}
    if others and chi > (free := max(left - sum(others.values()), 0)):
        stances = f"{joined(others)} stances"
        raise RuleError(f"{name} takes {chi} chi, and all but {free} is only for {stances}.")
    add_to(sheet.tied_chi, own, -min(chi, sheet.tied_chi.get(own, 0)))


def _counts_for_focus(held: Held) -> bool:
    """No bonus to checks helps it, but the state and the surroundings of its maker hinder it."""
    return "focus" in held.modifier.when.purpose or held.source in (*CONDITIONS, *ENVIRONMENTS)


def _bans_nearby(use: Use, stance: str) -> list[str]:
    """Those that go with someone else on the map."""
    return [
        each.source
        for other in use.context.actors.values()
        for each in other.sheet.boons
        if isinstance(effect := effect_of(other.sheet, each), Activated) and effect.follows_user
        if (each.role, each.named) == ("self", stance) and other is not use.user
        if 0
        < feet_between(use.context, other, use.user)
        <= value_of(effect.within_feet, Situation.of(other.sheet))
    ]


def _drain(use: Use, effect: Usable, attribute: str, is_unpaid: bool) -> None:
    """A failure with no chi paid takes the cost from the stance's attribute."""
    sheet = use.user.sheet
    if is_unpaid and (cost := technique_cost(sheet, use.name) + _extra_chi(effect, use.count)):
        sheet.drained[attribute] = sheet.drained.get(attribute, 0) + cost
        use.context.emit(events.Drained(use.user.who, attribute, cost))


def focus(use: Use, effect: Usable, is_paid: bool, is_unpaid: bool) -> bool:
    context, user, sheet, name = use.context, use.user, use.user.sheet, use.name
    technique, block = sheet.catalogue[Technique][name], creature_of(sheet)
    sheet.stance, attribute = technique.stance, attribute_for(sheet, name, technique.attribute)
    at = rolls.checking(context, user, attribute, purposes=["focus"])
    at = at.rolling(using=[name, technique.stance])
    bans = [held.source for held, ban in in_force(Ban, at) if ban.forbids == "techniques"]
    if bans := bans or _bans_nearby(use, technique.stance):
        context.emit(events.StoppedBy(user.who, bans[0]))
        running.note_use(at)
        running.clear_spent(sheet)
        _drain(use, effect, attribute, is_unpaid)
        return False
    if name in (*sheet.automatic, *(block.automatic_techniques if block else ())):
        return True
    cost = technique_cost(sheet, name, for_focus=True)
    full = min(cost + _extra_chi(effect, use.count), len(DIFFICULTIES) - 1)
    # A stance of CHI itself has no second pool, so to go unpaid is two steps harder instead.
    is_of_chi = attribute == "CHI"
    steps = (name not in (*sheet.techniques, *copied_by(sheet))) + 2 * (is_of_chi and is_unpaid)
    needed = harder(DIFFICULTIES[full], resolve("focus steps", steps, at).total)
    pool = Pool({attribute: dice_for(score(sheet, attribute))})
    pool.add("CHI", dice_for(score(sheet, "CHI")) * (is_paid and not is_of_chi))
    for source, dice in resolve("check", 0, at, keep=_counts_for_focus).steps:
        pool.add(source, dice)
    if context.is_preview:
        chance = Chance(user.who, pool.chance(needed))
        context.emit(Preview(user.who, pool.all_parts, "d6", 0, chance, task="focus"))
        return True
    roll = rolls.roll_pool(context, pool, at)
    context.emit(events.Attempted(user.who, "focus", roll, needed, roll.total >= needed))
    if roll.total < needed:
        _drain(use, effect, attribute, is_unpaid)
    if roll.total < needed and is_a_robot(sheet) and harm.rounds_left(sheet, DAZED) != 0:
        # This turn is not one of the rounds if there is nothing left of it.
        fight = fight_of(context)
        is_spent = fight and use.is_turn_of(user) and fight.actions_left <= effect.cost.actions
        harm.give_condition(context, user, DAZED, technique.cost + bool(is_spent))
    return roll.total >= needed
