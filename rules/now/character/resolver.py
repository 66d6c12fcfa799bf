"""The only reader of modifiers: what a number comes to in a situation, and why."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from rules.dice.mechanics.benchmarks import dice_for
from rules.now.catalogue import goods_in
from rules.now.catalogue.amounts import NOTHING, THEIR, Amount
from rules.now.catalogue.armor import Armor, ArmorUpgrade, Shield
from rules.now.catalogue.exploits import CareerExploit, Exploit
from rules.now.catalogue.gear import QUALITIES, Cybernetic
from rules.now.catalogue.hazards import ENVIRONMENTS, Environment
from rules.now.catalogue.modifiers import OPERATIONS, Adjustment, AnyModifier, Immunity
from rules.now.catalogue.objects import MATERIALS, SIZES
from rules.now.catalogue.predicates import When
from rules.now.catalogue.vehicles import Vehicle, VehicleUpgrade
from rules.now.character.formulas import formula, natural_dice
from rules.now.character.in_force import (
    Held,
    Index,
    index_of,
    key_of,
    passives,
    running_on,
    wielded_index,
)
from rules.now.character.model import (
    ATTRIBUTES,
    GRANTED,
    MOST_UPGRADES,
    OVERSIZED,
    UNDERSIZED,
    ActiveEffect,
    NowCharacter,
)
from rules.now.character.predicates import Case, unmet
from rules.now.character.situation import Party, Situation
from rules.now.character.sorts import attribute_for, creature_of, host_of, is_a_vehicle

M = TypeVar("M", bound=AnyModifier)

# A stat block's attack already has what hangs on nothing more than these.
_STEADY = {"purpose", "attack", "attribute", "skill", "trained", "weapon", "picked", "damage"}
_IN_FORMULAS = "score in formulas"
_PRINTED_WITH_A_WEAPON = {"check", "attack", "damage", "attack total", "damage total", "range"}


class Step(NamedTuple):
    source: str
    change: int


class Breakdown(NamedTuple):
    total: int
    steps: Sequence[Step] = ()


def resolve(
    stats: str | tuple[str, ...],
    base: int,
    at: Situation,
    printed: bool = False,
    keep: Callable[[Held], bool] | None = None,
) -> Breakdown:
    """`printed` says that the base already has all that is part of the character."""
    stats, found = (stats,) if isinstance(stats, str) else stats, []
    if not may_change(stats, at):
        return Breakdown(base)
    for stat in stats:
        for held, seen in _applying(stat, at):
            is_wanted = not (printed and _is_counted_in(held, stat)) and (not keep or keep(held))
            if is_wanted and isinstance(held.modifier, Adjustment):
                found.append((held, held.modifier, _amount(held, held.modifier, seen)))
    total, steps = base, []
    # Of several that set it, the lowest comes last and so stands.
    found.sort(
        key=lambda each: (OPERATIONS.index(each[1].operation), -each[2] * (each[1].set is not None))
    )
    for held, modifier, amount in _without_stacking(found):
        after = {
            "add": total + amount,
            "percent": total * amount // 100,
            "set": amount,
            "at_least": max(total, amount),
        }[modifier.operation]
        steps.append(Step(held.source, after - total))
        total = after
    return Breakdown(total, steps)


def may_change(stats: tuple[str, ...], at: Situation) -> bool:
    """A quick first look, since one roll asks about dozens that nobody has a modifier for."""
    for party in (at.me, at.foe) if at.foe else (at.me,):
        sheet = party.sheet
        if sheet.boons or sheet.conditions or sheet.environments:
            return True
        if party.lasting is None:
            party.lasting = _with_what_is_wielded(party)
        if not party.lasting.keys().isdisjoint(stats):
            return True
    return False


def _without_stacking(
    found: list[tuple[Held, Adjustment, int]],
) -> list[tuple[Held, Adjustment, int]]:
    best: dict[tuple[str, bool], tuple[Held, Adjustment, int]] = {}
    for each in (each for each in found if each[1].group):
        key = each[1].group, each[2] > 0
        best[key] = max(best.get(key, each), each, key=lambda one: abs(one[2]))
    return [e for e in found if not e[1].group or best[e[1].group, e[2] > 0] is e]


def _is_counted_in(held: Held, stat: str) -> bool:
    steady = _STEADY if stat in _PRINTED_WITH_A_WEAPON else ()
    is_own = held.is_lasting and held.modifier.of == "self"
    return is_own and all(name in steady for name, _ in held.modifier.when.terms)


def in_force(kind: type[M], at: Situation) -> list[tuple[Held, M]]:
    """The modifiers of a kind that is no number."""
    return [(e, e.modifier) for e, _ in _applying(kind, at) if isinstance(e.modifier, kind)]


def is_immune(at: Situation, *names: str) -> bool:
    """To any of them."""
    wanted = set(names)
    immunities = (
        held for held, _ in _applying(Immunity, at, counts=False) if _covers(held, wanted)
    )
    if (held := next(immunities, None)) and held.running:
        at.counted.append(held.running)
    return held is not None


def _covers(held: Held, wanted: set[str]) -> bool:
    return isinstance(held.modifier, Immunity) and any(
        each in wanted for each in held.modifier.immune
    )


def _applying(key: object, at: Situation, counts: bool = True) -> Sequence[tuple[Held, Situation]]:
    """Each with the situation as its carrier sees it."""
    mine, theirs = _carried(key, at.me), _carried(key, at.foe) if at.foe else ()
    if not (mine or theirs):
        return ()
    found = [(each, at) for each in mine if each.modifier.of != "foe"]
    found += [(each, at.reversed()) for each in theirs if each.modifier.of == "foe"]
    if at.roll.is_grenade:
        found = [each for each in found if not _is_a_ranged_exploit(each[0], at.sheet)]
    found = [(held, seen) for held, seen in found if not fault_of(held, seen)]
    if counts:
        at.counted += [held.running for held, _ in found if held.running]
    return found


def _is_a_ranged_exploit(held: Held, sheet: NowCharacter) -> bool:
    exploit = sheet.catalogue[Exploit].get(held.source)
    return bool(held.running and held.modifier.of == "self" and exploit and exploit.is_ranged)


def _carried(key: object, party: Party) -> Sequence[Held]:
    sheet = party.sheet
    # One roll asks dozens of times, and only these come and go in the middle of it.
    if not (sheet.boons or sheet.conditions or sheet.environments):
        if party.lasting is None:
            party.lasting = _with_what_is_wielded(party)
        return party.lasting.get(key, ())
    found = _with_what_is_wielded(party).get(key, ())
    return [*found, *(each for each in _for_now(sheet, key) if key_of(each.modifier) == key)]


def _with_what_is_wielded(party: Party) -> Index:
    own = index_of(party.sheet)
    if not (party.wields and (wielded := wielded_index(party.sheet.catalogue, party.wields))):
        return own
    return {**own, **{key: [*own.get(key, ()), *held] for key, held in wielded.items()}}


def _for_now(sheet: NowCharacter, key: object) -> Iterator[Held]:
    yield from running_on(sheet)
    # Which surroundings count hangs on immunities.
    for place in surroundings_of(sheet) if sheet.environments and key is not Immunity else ():
        yield from passives(place.name, place.effects)


def surroundings_of(sheet: NowCharacter) -> list[Environment]:
    """Those that they are in and are not proof against, with the mild forms of the extreme."""
    listed, at = {**ENVIRONMENTS, **sheet.catalogue[Environment]}, Situation.of(sheet)
    names = [name for each in sheet.environments for name in (each, listed[each].includes) if name]
    return [
        place
        for place in map(listed.__getitem__, dict.fromkeys(names))
        if not is_immune(at, place.name, "" if place.extreme else "mild environments")
    ]


def fault_of(held: Held, at: Situation) -> tuple[When, str] | None:
    """What keeps a modifier from counting, if anything does."""
    running = held.running
    is_meant = bool(running and not running.rounds)
    for when in (held.modifier.when, held.gate):
        if when.terms and (name := why_not(when, at, held.source, running, is_meant)):
            return when, name
    return None


def why_not(
    when: When,
    at: Situation,
    source: str,
    running: ActiveEffect | None = None,
    is_meant: bool = False,
    ahead: bool = False,
) -> str | None:
    return unmet(when, Case(at, source, _health_percent, _load_percent, running, is_meant), ahead)


def _health_percent(sheet: NowCharacter) -> float:
    full = max(figure(sheet, "HEALTH"), 1)
    return 100 * (full - sheet.damage) / full


def _load_percent(sheet: NowCharacter) -> float:
    return 100 * load(sheet) / max(figure(sheet, "CARRY"), 1)


def load(sheet: NowCharacter) -> float:
    pounds, goods, suits = 0.0, goods_in(sheet.catalogue), sheet.catalogue[Armor]
    for item in (each for each in sheet.gear if each.name in goods):
        percent = 100 - QUALITIES[item.quality].armor_lighter_percent * (item.name in suits)
        times = 2 if OVERSIZED in item.upgrades else 0.5 if UNDERSIZED in item.upgrades else 1
        each = goods[item.name].pounds * times * percent / 100
        fitted = filter(None, map(sheet.catalogue[ArmorUpgrade].get, item.upgrades))
        each = max(each - item.worn * sum(one.pounds_lost_per_hit for one in fitted), 0)
        # What lightens a weapon lightens one of them.
        at = Situation.of(sheet).rolling(weapon=[item.name])
        pounds += each * item.count + resolve("weight", ceil(each), at).total - ceil(each)
    return pounds


def _amount(held: Held, modifier: Adjustment, at: Situation) -> int:
    if modifier.amount.plain:
        return modifier.amount.times
    if held.running and held.running.amount is not None:
        return held.running.amount
    return value_of(modifier.amount, at, held.source)


def value_of(amount: Amount, at: Situation, source: str = "") -> int:
    if amount.plain:
        return amount.times
    if amount.dice:
        return amount.given(sum(at.dice.throw(amount.dice, 6)) if at.dice else amount.dice * 7 // 2)
    claim = at.roll.claims.get(source)
    of_the_roll = {
        "ranks": at.roll.ranks,
        "earlier unarmed attacks": at.me.earlier_attacks.count("Unarmed"),
        # With no number, it is claimed once.
        "count": amount.over if claim is None or claim.number is None else claim.number,
        "total": 0,
        "blow": at.foe.sheet.last_blow if at.foe else at.sheet.last_blow,
    }
    if amount.of == "quality":
        qualities = (QUALITIES[e.quality].dice for e in at.sheet.gear if e.name == source)
        return amount.given(max(min(max(qualities, default=0), at.roll.ranks), 1))
    if amount.of in of_the_roll:
        return amount.given(of_the_roll[amount.of])
    whose = at.foe.sheet if at.foe and amount.of.startswith(THEIR) else at.sheet
    return amount.given(_figure_named(whose, amount.of.removeprefix(THEIR), source))


def _figure_named(sheet: NowCharacter, name: str, source: str) -> int:
    attribute, _, form = name.partition(" ")
    if attribute in ATTRIBUTES:
        own = score(sheet, attribute_for(sheet, source, attribute))
        return {"": own, "dice": dice_for(own), "check": dice_for(own) * 7 // 2}[form]
    match name:
        case "grades":
            return len(sheet.careers)
        case "grade":
            exploit = sheet.catalogue[CareerExploit].get(source)
            return max(sheet.grade_in(exploit.career), exploit.grade) if exploit else 0
        case "STRUCTURE":
            host = host_of(sheet, source)
            return SIZES[sheet.catalogue[Vehicle][host.name].size if host else sheet.size].structure
        case "TOUGHNESS":
            return _toughness(sheet, source)
        case "squares moved":
            return sheet.squares_moved
        case "natural damage":
            return natural_damage(sheet)
        case "shield":
            shields = filter(None, map(sheet.catalogue[Shield].get, (e.name for e in sheet.gear)))
            return max((each.defense for each in shields), default=0)
        case "SOAK":
            at = Situation.of(sheet)
            return sheet.overrides.get(name, resolve("natural SOAK", 0, at).total)
    # A place may make one figure from another that follows from the first.
    is_a_place = source in sheet.environments
    return figure(sheet.model_copy(update={"environments": []}) if is_a_place else sheet, name)


def _toughness(sheet: NowCharacter, upgrade: str) -> int:
    host = host_of(sheet, upgrade)
    vehicle = sheet.catalogue[Vehicle].get(host.name if host else sheet.block)
    toughness = MATERIALS[vehicle.material].toughness if vehicle else 0
    for name, each in sheet.catalogue[VehicleUpgrade].items():
        fitted = host.upgrades.count(name) if host else sheet.fittings(name)
        for _ in range(min(fitted, MOST_UPGRADES)):
            toughness = toughness * each.toughness_percent // 100
    return toughness


def score(sheet: NowCharacter, name: str, at: Situation | None = None) -> int:
    """An attribute as it is rolled."""
    base = sheet.attributes[name] - sheet.drained.get(name, 0)
    base -= _lost_to_implants(sheet, name) if name in ("CHI", "WIL") else 0
    return max(resolve(name, base, at or Situation.of(sheet), bool(sheet.block)).total, 0)


def _lost_to_implants(sheet: NowCharacter, name: str) -> int:
    """The Augmented's first costs no CHI, and a career's is paid for by the career."""
    listed = sheet.catalogue[Cybernetic]
    implants = [] if sheet.block else [each for each in sheet.gear if each.name in listed]
    if name == "WIL":
        return sum(each.count for each in implants if listed[each.name].is_a_chip) // 2
    return ceil(
        sum(listed[e.name].chi_lost * e.count for e in implants if GRANTED not in e.upgrades)
    )


def natural_damage(sheet: NowCharacter) -> int:
    """In dice."""
    block = creature_of(sheet)
    dice = block.natural_damage if block else natural_dice(sheet, _lasting_scores(sheet))
    return max(resolve("natural damage", dice, Situation.of(sheet), bool(block)).total, 0)


def figure(sheet: NowCharacter, name: str, at: Situation | None = None) -> int:
    """A derived score other than SOAK."""
    at, printed = at or Situation.of(sheet), name in sheet.overrides
    base = sheet.overrides[name] if printed else _formula(sheet, name)
    if name == "DEFENSE" and "SPEED" in sheet.overrides and is_a_vehicle(sheet):
        base += 2 * (figure(sheet, "SPEED") - sheet.overrides["SPEED"])
    return max(resolve("JUMP" if name == "JUMP up" else name, base, at, printed).total, 0)


def _formula(sheet: NowCharacter, name: str) -> int:
    changes = (each.modifier for each in index_of(sheet).get("skill ranks", ()))
    is_unskilled = sheet.conditions and any(
        isinstance(each, Adjustment) and each.set == NOTHING for each in changes
    )
    skills = {} if is_unskilled else _with_implanted_skills(sheet)
    whose = sheet if skills is sheet.skills else sheet.model_copy(update={"skills": skills})
    faster = 0
    if name == "CLIMB" and "SPEED" in index_of(sheet):
        faster = resolve("SPEED", 0, Situation.of(sheet), keep=_is_always_added).total
    return formula(whose, _lasting_scores(sheet), name, faster)


def _with_implanted_skills(sheet: NowCharacter) -> dict[str, int]:
    chips = (name for name in sheet.chosen if name in sheet.catalogue[Cybernetic])
    held = (skill for name in chips for skill in sheet.chosen[name][: sheet.fittings(name)])
    new = {skill: 1 for skill in held if not sheet.rank(skill)}
    return new | {k: v for k, v in sheet.skills.items() if k not in new} if new else sheet.skills


def _is_always_added(held: Held) -> bool:
    """And to a climb, where wheels are no help."""
    each = held.modifier
    is_added = isinstance(each, Adjustment) and each.operation == "add" and each.group != "wheels"
    return is_added and held.is_lasting and not held.modifier.when.terms


def _lasting_scores(sheet: NowCharacter) -> dict[str, int]:
    """Implants and exploits count towards derived scores; a drug or a drain does not."""
    index, at = index_of(sheet), Situation.of(sheet)
    scores = dict(sheet.attributes)
    for name in filter(index.__contains__, sheet.attributes):
        scores[name] = resolve(name, scores[name], at, keep=lambda held: not held.running).total
    scores["WIL"] -= _lost_to_implants(sheet, "WIL") if sheet.gear else 0
    if _carried(_IN_FORMULAS, at.me):
        for name, own in scores.items():
            scores[name] = resolve(_IN_FORMULAS, own, at.rolling(attributes=[name])).total
    return scores
