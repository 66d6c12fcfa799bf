"""Whether a `When` holds, and if not, which part of it fails."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from rules.core.names import fold
from rules.engine.grid.squares import FEET_IN_A_SQUARE
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.objects import SIZES
from rules.now.catalogue.predicates import When
from rules.now.character.exploit_choices import SEEN, picks_for
from rules.now.character.model import STOCKED, ActiveEffect, NowCharacter, skill_key
from rules.now.character.situation import TWO_HANDED, Party, Situation
from rules.now.character.sorts import sorts_of

_SIZES = list(SIZES)
VACUUM = "Vacuum"


class Case(NamedTuple):
    """A situation, as the carrier of one effect sees it."""

    at: Situation
    source: str
    health_percent: Callable[[NowCharacter], float]
    load_percent: Callable[[NowCharacter], float]
    running: ActiveEffect | None = None
    # It is being used on purpose, which says that its circumstance holds.
    is_meant: bool = False


def _any(wanted: Iterable[str], found: Collection[str]) -> bool:
    return any(each in found for each in wanted)


def _any_name(wanted: Iterable[str], found: Iterable[str]) -> bool:
    return _any(map(str.lower, wanted), set(map(str.lower, found)))


def _is_using(wanted: Iterable[str], case: Case) -> bool:
    roll = case.at.roll
    running = [] if roll.is_pricing else [each.source for each in case.at.sheet.boons]
    return _any(wanted, [*roll.using, *running])


def _is_with_an_exploit(_: bool, case: Case) -> bool:
    sheet = case.at.sheet
    readied = (each.source for each in sheet.boons if each.role == "self" and not each.rounds)
    return any(
        e != case.source and e in sheet.catalogue[Exploit] for e in (*case.at.roll.using, *readied)
    )


def _is_picked(_: bool, case: Case) -> bool:
    """Until the picks have been made, the table's word is taken."""
    at, is_claimed = case.at, case.is_meant or case.source in case.at.roll.claims
    if not (picks := picks_for(at.sheet, case.source)):
        return is_claimed
    seen = [at.roll.skill, *at.roll.weapon, *(sorts_of(at.foe.sheet) if at.foe else ())]
    if set(map(fold, picks)) & set(map(fold, seen)):
        return True
    return is_claimed and not picks_for(at.sheet, case.source, SEEN)


def _is_asked(ask: str, case: Case) -> bool:
    claim = case.at.roll.claims.get(case.source)
    is_claimed = claim is not None and claim.ask in ("", ask)
    return case.is_meant or is_claimed or ask in case.at.roll.claims


def _is_off_hand(_: bool, case: Case) -> bool:
    roll, earlier = case.at.roll, case.at.me.earlier_attacks
    if not earlier or ("double" in roll.weapon and earlier[-1] in roll.weapon):
        return bool(earlier)
    if TWO_HANDED in (*roll.weapon, *case.at.me.last_attack):
        return False
    if earlier[-1] not in roll.weapon:
        return True
    return sum(each.count for each in case.at.sheet.gear if each.name == earlier[-1]) > 1


def _bigger_by(case: Case, foe: Party) -> int:
    return _SIZES.index(foe.sheet.size) - _SIZES.index(case.at.sheet.size)


_OF_THE_ROLL: dict[str, Callable[[Any, Case], bool]] = {
    "purpose": lambda wanted, case: _any(wanted, case.at.roll.purposes),
    "attack": lambda wanted, case: _any(wanted, case.at.roll.attack),
    "attribute": lambda wanted, case: _any(wanted, case.at.roll.attributes),
    "skill": lambda wanted, case: skill_key(case.at.roll.skill) in map(skill_key, wanted),
    "trained": lambda _, case: case.at.roll.ranks > 0,
    "weapon": lambda wanted, case: _any_name(wanted, case.at.roll.weapon),
    "damage": lambda wanted, case: _any(wanted, case.at.roll.damage),
    "position": lambda wanted, case: _any(wanted, case.at.roll.positions),
    "using": _is_using,
    "just_used": lambda wanted, case: _any(
        wanted, [*case.at.roll.using, *(e.source for e in case.at.sheet.boons if not e.rounds)]
    ),
    "with_an_exploit": _is_with_an_exploit,
    "mods": lambda wanted, case: _any(wanted, case.at.roll.mods),
    "within_feet": lambda feet, case: case.at.roll.feet <= feet,
    "within_increments": lambda count, case: case.at.roll.increments <= count,
    "adjacent": lambda _, case: case.at.roll.is_adjacent,
    "first_attack": lambda _, case: case.at.roll.is_first_attack,
    "first_shot": lambda _, case: case.at.roll.is_first_shot,
    "capacity_at_least": lambda least, case: any(
        each.capacity >= least for each in case.at.sheet.gear if each.name in case.at.roll.weapon
    ),
    "off_hand": _is_off_hand,
    "price_at_most": lambda most, case: case.at.roll.price <= most,
    "one_weapon": lambda _, case: (
        not (case.running and case.running.named) or case.running.named in case.at.roll.weapon
    ),
    "hurt_by_it": lambda _, case: case.at.sheet.hurt_before_by in case.at.roll.weapon,
    "picked": _is_picked,
    "named": lambda _, case: (
        case.running.named in (*case.at.roll.damage, *case.at.roll.attributes, *case.at.roll.using)
        if case.running and case.running.named
        else _is_asked("", case)
    ),
}
_OF_THE_FOE: dict[str, Callable[[Any, Case, Party], bool]] = {
    "foe": lambda wanted, _, foe: _any(wanted, sorts_of(foe.sheet)),
    "foe_condition": lambda wanted, _, foe: _any(wanted, foe.sheet.conditions),
    "foe_size": lambda wanted, _, foe: foe.sheet.size in wanted,
    "foe_int_at_least": lambda least, _, foe: foe.sheet.attributes["INT"] >= least,
    "foe_bigger_at_least": lambda least, case, foe: _bigger_by(case, foe) >= least,
    "foe_bigger_at_most": lambda most, case, foe: _bigger_by(case, foe) <= most,
    "marked": lambda _, case, foe: not case.running or case.running.marked in ("", foe.id),
    "holds_foe": lambda _, case, foe: foe.held_by in ("", case.at.me.id),
    "foe_wears": lambda wanted, _, foe: any(map(foe.sheet.fittings, wanted)),
    "foe_held_with": lambda wanted, _, foe: foe.held_with in wanted,
    "has_attacked_foe": lambda _, case, foe: foe.id in case.at.me.attacked,
}
_OF_THE_CARRIER: dict[str, Callable[[Any, Case], bool]] = {
    "condition": lambda wanted, case: _any(wanted, case.at.sheet.conditions),
    "sort": lambda wanted, case: _any(wanted, sorts_of(case.at.sheet)),
    "has": lambda wanted, case: _any(wanted, case.at.sheet.exploits),
    "in_environment": lambda _, case: (
        bool(places := case.at.sheet.environments) and VACUUM not in places
    ),
    "size": lambda wanted, case: case.at.sheet.size in wanted,
    "health_percent_at_most": lambda most, case: case.health_percent(case.at.sheet) <= most,
    "in_fight": lambda _, case: case.at.in_fight,
    "moved_feet": lambda feet, case: (
        not case.at.in_fight or case.at.sheet.squares_moved * FEET_IN_A_SQUARE >= feet
    ),
    "ambush_turn": lambda _, case: case.at.round == 0,
    "first_round": lambda _, case: (case.at.round or 0) <= 1,
    "follows": lambda wanted, case: (
        bool(case.at.me.earlier_attacks) and _any_name(wanted, case.at.me.last_attack)
    ),
    "armed_with": lambda wanted, case: _any_name(wanted, case.at.me.last_attack),
    "grades_at_least": lambda least, case: len(case.at.sheet.careers) >= least,
    "load_percent_over": lambda part, case: case.load_percent(case.at.sheet) > part,
    "fitted_twice": lambda _, case: case.at.sheet.fittings(case.source) > 1,
    "used": lambda _, case: bool(case.at.sheet.uses.get(case.source)),
    "stocked": lambda _, case: bool(case.at.sheet.uses.get(case.source + STOCKED)),
    "ask": _is_asked,
}


def unmet(when: When, case: Case, ahead: bool = False) -> str | None:
    """The first of its keys that fails. `ahead` of a roll, what is not yet known passes."""
    for name, wanted in when.terms:
        if not _passes(name, wanted, case, ahead):
            return name
    return None


def _passes(name: str, wanted: Any, case: Case, ahead: bool) -> bool:
    if name in _OF_THE_CARRIER:
        return _OF_THE_CARRIER[name](wanted, case)
    if name in _OF_THE_ROLL:
        return ahead or _OF_THE_ROLL[name](wanted, case)
    if name in _OF_THE_FOE:
        return _OF_THE_FOE[name](wanted, case, case.at.foe) if case.at.foe else ahead
    if name == "either":
        return any(not unmet(each, case, ahead) for each in wanted)
    # An exception that needs a foe is not known to fail while there is none.
    needs_foe = any(key in _OF_THE_FOE for key, _ in wanted.terms)
    if needs_foe and not case.at.foe and not (ahead or case.at.roll.attributes):
        return False
    return bool(unmet(wanted, case._replace(is_meant=False)))
