"""How often an entry may be used. Its effects share one count."""

from rules.core.errors import RuleError
from rules.now.catalogue import things_in
from rules.now.catalogue.effects import Usable
from rules.now.catalogue.vehicles import VehicleUpgrade
from rules.now.character.model import STOCKED, NowCharacter
from rules.now.character.resolver import value_of
from rules.now.character.situation import Situation

_THIS_TURN = "@this turn"


def _key(name: str, effect: Usable, target: str) -> str:
    return f"{name}@{target}" if effect.limit and effect.limit.each_target else name


def uses_made(sheet: NowCharacter, name: str, effect: Usable, target: str = "") -> int:
    return sheet.uses.get(_key(name, effect, target), 0)


def uses_left(sheet: NowCharacter, name: str, effect: Usable, target: str = "") -> int | None:
    """None if there is no limit. Several of an item, or of a fitting, have the uses of each."""
    if not (limit := effect.limit):
        return None
    most = max(value_of(limit.count, Situation.of(sheet), name), 1)
    if sheet.stage and not sheet.days:
        most += limit.at_creation
    copies = max(sheet.fittings(name), 1)
    if limit.if_fitted_twice and copies > 1:
        most = limit.if_fitted_twice
    elif limit.each_further:
        most += limit.each_further * (copies - 1)
    elif limit.per == "ever" or name in sheet.catalogue[VehicleUpgrade]:
        most *= copies
    return max(most - uses_made(sheet, name, effect, target), 0)


def _is_paid_for(sheet: NowCharacter, name: str, effect: Usable) -> bool:
    return bool(effect.limit and effect.limit.counts_turns and sheet.uses.get(name + _THIS_TURN))


def check_left(
    sheet: NowCharacter, name: str, effect: Usable, target: str = "", takes: int = 1
) -> None:
    if _is_paid_for(sheet, name, effect):
        return
    if (limit := effect.limit) and (left := uses_left(sheet, name, effect, target) or 0) < takes:
        whom = " on them" * limit.each_target
        when = {"ever": "", "day": " today"}.get(limit.per, f" this {limit.per}")
        raise RuleError(f"{name} has {f'only {left}' if left else 'no uses'} left{whom}{when}.")


def count_use(
    sheet: NowCharacter, name: str, effect: Usable, target: str = "", takes: int = 1
) -> None:
    check_left(sheet, name, effect, target, takes)
    if _is_paid_for(sheet, name, effect):
        return
    limit = effect.limit
    if limit and (limit.once_a_turn or limit.counts_turns):
        if sheet.uses.get(name + _THIS_TURN):
            raise RuleError(f"{name} has no uses left this turn.")
        sheet.uses[name + _THIS_TURN] = 1
    if limit or any(each.steps_per_use or each.points_per_use for each in effect.checks):
        key = _key(name, effect, target)
        sheet.uses[key] = sheet.uses.get(key, 0) + takes


def forget_uses(sheet: NowCharacter, *periods: str) -> None:
    sheet.uses = {key: n for key, n in sheet.uses.items() if _period_of(sheet, key) not in periods}


def _period_of(sheet: NowCharacter, key: str) -> str:
    if key.endswith(_THIS_TURN):
        return "turn"
    name = key.partition("@")[0]
    if key.endswith(STOCKED):
        return "ever" if name in sheet.exploits else "day"
    thing = things_in(sheet.catalogue).get(name)
    usable = (each for each in (thing.effects if thing else ()) if isinstance(each, Usable))
    period = next((each.limit.per for each in usable if each.limit), "day")
    # An item that has gone takes its wear with it.
    is_held = name in sheet.exploits or any(name in (e.name, *e.upgrades) for e in sheet.gear)
    return period if is_held or period != "ever" else "turn"
