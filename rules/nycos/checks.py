"""Checks, Challenges, Contests and Conflicts."""

from itertools import groupby
from typing import NamedTuple

from rules.core.errors import RuleError
from rules.core.house_rules import HouseRules
from rules.core.names import find
from rules.dice.mechanics.quantum_roll import Tier, tier_of
from rules.engine.context import Actor, Context, read_mods
from rules.engine.game import CheckRequest, CheckResult
from rules.nycos.sheet import NycosSheet, core_of

Persona = Actor[NycosSheet]
KINDS = ("Check", "Challenge", "Contest", "Conflict")


class Throw(NamedTuple):
    name: str
    target: int
    die: int

    @property
    def tier(self) -> Tier:
        return tier_of(self.die, self.target)

    def __str__(self) -> str:
        return f"d100 ({self.die}) against {self.name} {self.target}: {self.tier.title}"


def is_downed(house: HouseRules, sheet: NycosSheet) -> bool:
    return 0 < int(house.nycos_track) <= sheet.damage + sheet.fatigue


def throw(context: Context, actor: Persona, what: str, mods: str = "", core: bool = False) -> Throw:
    amount, words = read_mods(mods)
    if words:
        raise RuleError("A modifier here is a number to add to the target, such as +10.")
    name = find(what, actor.sheet.rollable, f"Base or skill of {actor.name}")
    value = actor.sheet.rollable[name]
    label = f"{name}{' Core' if core else ''}{f' {amount:+} =' if amount else ''}"
    return Throw(label, (core_of(value) if core else value) + amount, context.dice.throw(1, 100)[0])


def lead(house: HouseRules, one: Throw, other: Throw) -> int:
    """By how many ranks the first is ahead. A house rule gives a tie to the lower roll."""
    if one.tier != other.tier or house.nycos_ties == "draw":
        return one.tier - other.tier
    return (one.die < other.die) - (one.die > other.die)


def bands(target: int) -> str:
    runs = [
        (tier, list(dice))
        for tier, dice in groupby(range(1, 101), lambda die: tier_of(die, target))
    ]
    return ", ".join(
        f"{tier.name.title()} {dice[0]}{f'–{dice[-1]}' if dice[1:] else ''}" for tier, dice in runs
    )


def _kind(context: Context, actor: Persona, order: CheckRequest, kinds: tuple[str, ...]) -> str:
    if is_downed(context.house, actor.sheet):
        raise RuleError(f"{actor.name} is Downed.")
    if order.luck:
        raise RuleError("NycosRPG has no luck to spend.")
    if order.vs and order.vs.title() not in kinds:
        raise RuleError(
            f"Here vs can be {' or '.join(kinds)}. A Contest or Conflict needs against."
        )
    return order.vs.title() or kinds[0]


def check(context: Context, actor: Persona, order: CheckRequest) -> CheckResult:
    core = _kind(context, actor, order, KINDS[:2]) == "Challenge"
    result = throw(context, actor, order.what, order.mods, core)
    working = f"d100 ({result.die}) against {result.name} {result.target}"
    return CheckResult(result.tier.title, result.tier.success, [working, bands(result.target)])


def contest(
    context: Context, one: Persona, order: CheckRequest, other: Persona, reply: CheckRequest
) -> CheckResult:
    conflict = _kind(context, one, order, KINDS[2:]) == "Conflict"
    _kind(context, other, reply, KINDS[2:])
    mine, theirs = (
        throw(context, one, order.what, order.mods),
        throw(context, other, reply.what, reply.mods),
    )
    lines = [f"{one.name}: {mine}", f"{other.name}: {theirs}"]
    if conflict and mine.tier.success == theirs.tier.success:
        return CheckResult("The Conflict goes on", None, lines, goes_on=True)
    if not (ahead := lead(context.house, mine, theirs)):
        return CheckResult("A draw", None, lines)
    return CheckResult(f"{(one if ahead > 0 else other).name} wins", ahead > 0, lines)
