"""How far off an attack's targets are, as it was typed or as the map has it."""

from collections.abc import Iterator, Sequence
from math import ceil

from rules.core.errors import RuleError
from rules.engine.context import Context
from rules.engine.encounter.tokens import feet_between, is_within, map_of, on_the_map
from rules.engine.encounter.walking import Walker
from rules.engine.grid.battlemap import Battlemap
from rules.engine.grid.paths import straight_path
from rules.engine.grid.sight import can_see
from rules.engine.grid.squares import FEET_IN_A_SQUARE, Space, Square, rectangle
from rules.now.catalogue.combat import MODIFIERS
from rules.now.catalogue.effects import Activated, Usable
from rules.now.catalogue.modifiers import Adjustment
from rules.now.catalogue.outcomes import Step
from rules.now.character.resolver import resolve, value_of
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Claim
from rules.now.combat import closeness, positions, weapons
from rules.now.combat.positions import RANGE
from rules.now.combat.shot import COVER, Shot
from rules.now.combat.weapons import MADE_UP, MOST_INCREMENTS
from rules.now.effects import distances, harm, ways
from rules.now.effects.fight import NowActor
from rules.now.effects.mods import Mods

NowContext = Context[NowActor]
# What entries ask of the table, and a map can answer.
WITH_THE_PACK, PROTECTED = "with an ally next to the target", "next to their protector"
PROTECTOR = "Protector"


def _named(sheet: NowSheet, mods: Mods) -> Iterator[Usable]:
    """The effects that are named for the attack, though they have yet to be used."""
    found = (way.effect for each in mods.own for way in ways.ways_of(sheet, each.name))
    return filter(None, found)


def _reach(context: NowContext, shot: Shot, mods: Mods) -> int:
    at = shot.at(context, None)
    parts = (
        part
        for effect in _named(context.actors[shot.attacker].sheet, mods)
        for part in effect.modifiers
    )
    least = (e.at_least for e in parts if isinstance(e, Adjustment) and e.stat == "reach")
    own = resolve("reach", shot.arm.reach_feet, at).total
    return max([own, *(value_of(each, at) for each in least if each)])


def _is_melee(shot: Shot) -> bool:
    return not (shot.arm.ranged or shot.is_thrown or shot.is_mental)


def _increments_past_the_first(context: NowContext, shot: Shot, feet: int) -> int:
    arm = shot.arm
    step = weapons.increment(shot.at(context, None), arm) if feet and arm.ranged else 0
    furthest = arm.most_feet
    if furthest:
        at = shot.at(context, None)
        furthest = resolve("range", furthest, at, keep=lambda held: bool(held.running)).total
    for most in (furthest, MOST_INCREMENTS * step):
        if 0 < most < feet:
            raise RuleError(f"{arm.name} reaches {most:,} feet at most, and that is {feet:,}.")
    return step and ceil(feet / step) - 1


def measure(context: NowContext, shot: Shot, mods: Mods, targets: Sequence[NowActor]) -> None:
    if shot.feet and _is_melee(shot):
        reach = _reach(context, shot, mods)
        shot.is_thrown = shot.feet > reach
        if shot.is_thrown and not (shot.arm.range or shot.arm.range_feet):
            raise RuleError(
                f"{shot.arm.name} reaches {reach} feet. "
                "For more that the GM allows, leave the feet out."
            )
    if shot.is_thrown:
        shot.arm = shot.arm._replace(ranged=True)
    if further := _increments_past_the_first(context, shot, shot.feet):
        shot.positions[RANGE] = further
    spaces = on_the_map(context)
    if context.actors[shot.attacker] in spaces and all(each in spaces for each in targets):
        _locate(context, shot, mods, {each: spaces[each] for each in targets})
    shot.is_adjacent |= 0 < shot.feet <= FEET_IN_A_SQUARE
    named = shot.mapped.get(targets[0].id, {}) | shot.positions
    if shot.feet or RANGE in named:
        shot.increments = named.get(RANGE, 0) + 1


def _locate(context: NowContext, shot: Shot, mods: Mods, targets: dict[NowActor, Space]) -> None:
    attacker, first = context.actors[shot.attacker], next(iter(targets))
    _check_may_overrule(context, shot)
    if shot.arm.radius_feet and len(targets) > 1 and not context.is_gm:
        raise RuleError("Name one target, and the map finds who else is in the blast.")
    is_overruled, here = bool(shot.feet or RANGE in shot.positions), on_the_map(context)[attacker]
    if not is_overruled and (approach := _charge(context, shot, mods, first, targets[first])):
        shot.approach, here = approach, here.at(approach[-1])
    for target, space in targets.items():
        there = Space(shot.square) if shot.square else space
        name = str(shot.square or target.name)
        if not (
            can_see(map_of(context), here, there)
            or _needs_no_sight(context, shot, mods, here, there)
        ):
            _check_sight_is_overruled(context, shot, name)
        feet = here.distance_to(there) * FEET_IN_A_SQUARE
        further = 0 if is_overruled else _checked_range(context, shot, mods, name, feet)
        if target is first and not is_overruled:
            shot.feet = feet
        of = positions.of_a_shot if shot.arm.ranged else positions.of_a_blow
        is_plain = shot.is_mental or shot.roll(attacker, {}).is_grenade
        found = {} if is_plain else of(context, attacker, here, target, there)
        shot.mapped[target.id] = {each: n for each, n in {RANGE: further, **found}.items() if n}
    if positions.allies_beside(context, attacker, first, targets[first]):
        shot.claims[WITH_THE_PACK] = Claim()
    guards = (context.actors.get(e.by) for e in first.sheet.boons if e.source == PROTECTOR)
    if any(e and feet_between(context, e, first) == FEET_IN_A_SQUARE for e in guards):
        shot.claims[PROTECTED] = Claim()


def _check_may_overrule(context: NowContext, shot: Shot) -> None:
    """Anyone may take a penalty that the map does not know of."""
    typed = ["the distance"] * bool(shot.feet or shot.is_adjacent) + [
        name
        for name, times in shot.positions.items()
        if name in positions.WORKED_OUT
        if not times or name == RANGE or max(MODIFIERS[name].ranged, MODIFIERS[name].melee) > 0
    ]
    if typed and not context.is_gm:
        raise RuleError(f"The map works out {typed[0]}, so leave it out. The GM can overrule it.")


def _needs_no_sight(context: NowContext, shot: Shot, mods: Mods, here: Space, there: Space) -> bool:
    """To be behind cover is to be one step from sight of the target, or right behind the wall."""
    named = _named(context.actors[shot.attacker].sheet, mods)
    allowed, grid = (
        {each.unsighted for each in named if isinstance(each, Activated)},
        map_of(context),
    )
    if allowed - {None} != {"from behind cover"}:
        return any(allowed)
    steps = (each for each in here.corner.neighbours() if grid.can_step(here, each))
    return _is_behind_a_wall(grid, here, there) or any(
        can_see(grid, here.at(e), there) for e in steps
    )


def _is_behind_a_wall(grid: Battlemap, here: Space, there: Space) -> bool:
    across, down = here.side_of(there)
    beyond = (here.at(here.corner.moved(across * n, down * n)) for n in (1, 2))
    return any(grid.fits(each) and can_see(grid, each, there) for each in beyond)


def _check_sight_is_overruled(context: NowContext, shot: Shot, name: str) -> None:
    if not (context.is_gm and COVER in shot.positions):
        raise RuleError(
            f"The line of sight from {context.actors[shot.attacker].name} to {name} is blocked. "
            "Move first. The GM can overrule it with open or cover in mods."
        )


def _checked_range(context: NowContext, shot: Shot, mods: Mods, name: str, feet: int) -> int:
    attacker, arm = context.actors[shot.attacker], shot.arm
    areas = [e for e in _named(attacker.sheet, mods) if isinstance(e, Activated) and e.shape]
    if not (areas or _is_melee(shot)):
        return _increments_past_the_first(context, shot, feet)
    reach = distances.extent(attacker, areas[0]) if areas else _reach(context, shot, mods)
    if feet > reach:
        word = "ranged" if arm.name == MADE_UP else "thrown" * bool(arm.range or arm.range_feet)
        other = f", or add {word} to mods" * bool(word and not areas)
        raise RuleError(
            f"{name} is {feet} feet away, and {arm.name} reaches {reach}. Move first{other}."
        )
    return 0


def _charge(
    context: NowContext, shot: Shot, mods: Mods, target: NowActor, there: Space
) -> list[Square]:
    """The shortest straight way to a square next to the target, if the attack comes with one."""
    attacker = context.actors[shot.attacker]
    outcomes = (each for effect in _named(attacker.sheet, mods) for each in effect.do)
    steps = [each for each in outcomes if isinstance(each, Step) and each.how == "charge"]
    if not (steps and _is_melee(shot)):
        return []
    walker, feet = Walker(context, attacker), value_of(steps[0].move, shot.at(context, None))
    here, grid = walker.space, walker.grid
    if is_within(grid, here, there, 1):
        return []
    if harm.PRONE in attacker.sheet.conditions:
        raise RuleError(f"{attacker.name} is prone, and has to stand up before a charge.")
    around = rectangle(*(there.corner.moved(n, n) for n in (-here.span, there.span)))
    for end in sorted(around, key=lambda e: sum(n * n for n in here.offset_to(here.at(e)))):
        path = straight_path(grid, here, end, walker.can_pass)
        is_open = path[-1:] == [end] and len(path) * FEET_IN_A_SQUARE <= feet
        if is_open and walker.can_stop(end) and is_within(grid, here.at(end), there, 1):
            if (fear := closeness.feared_at(context, attacker, end)) and not context.is_gm:
                raise RuleError(f"{attacker.name} is {fear}, and cannot go nearer to its cause.")
            return path
    raise RuleError(f"No clear straight line of {feet} feet or less leads to {target.name}.")
