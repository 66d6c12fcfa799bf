"""Building a pool from a sheet, with the source of every die, and rolling it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.house_rules import HouseRules
from rules.core.names import find, fold
from rules.core.randomness import Dice
from rules.dice.mechanics.benchmarks import BENCHMARKS, dice_for
from rules.dice.odds.query import cheap_chance
from rules.engine.events import Fact
from rules.now.catalogue.gear import QUALITIES, Gear
from rules.now.catalogue.modifiers import Substitution, Success
from rules.now.character.in_force import Held
from rules.now.character.model import NowCharacter
from rules.now.character.resolver import (
    figure,
    in_force,
    is_immune,
    may_change,
    resolve,
    score,
    surroundings_of,
)
from rules.now.character.situation import Situation
from rules.now.character.stats import overload, pool_left, pool_size

PHYSICAL = {"STR", "AGI", "END"}
LEAST_CAP = 3
MOST_DICE = 200
NEVER = 7
# Given a number of rerolls, a player would keep a die that is above the mean.
LOW = 3
# A die, and those that it exploded into.
Chain = tuple[int, ...]
# The stats that say what a die's face does, and the fields of a pool that hold them.
_FACES = {
    "explodes from": "explodes_from",
    "explodes once from": "explodes_once_from",
    "exploding sixes": "sixes_again",
    "rerolls up to": "rerolls_up_to",
    "rerolls": "most_rerolls",
}


class PoolRoll(Fact):
    is_plain = True

    # Where each die came from. The first is the attribute, or a printed pool.
    parts: Mapping[str, int]
    faces: tuple[Chain, ...]
    total: int
    # LUCK, REP and TECH dice.
    bonus: Mapping[str, tuple[Chain, ...]] = field(default_factory=dict)
    # What effects did to the sum.
    points: Mapping[str, int] = field(default_factory=dict)

    @property
    def dice(self) -> int:
        return len(self.faces)


class Extras(NamedTuple):
    """What a player adds to a roll, apart from effects."""

    dice: int = 0
    bonus: Mapping[str, int] = {}
    quality: str = ""
    is_indirect: bool = False


@dataclass
class Pool:
    parts: dict[str, int] = field(default_factory=dict)
    bonus: Mapping[str, int] = field(default_factory=dict)
    least: int = 1
    flat: int = 0
    explodes_from: int = NEVER
    explodes_once_from: int = NEVER
    sixes_again: int = 0
    rerolls_up_to: int = 0
    # 0 is no limit.
    most_rerolls: int = 0
    # For the dice of a REP check, and then for those that are spent from the REP pool.
    rep_rerolls: int = 0
    # The stats that change its sum, and the situation in which they do.
    totals: tuple[tuple[str, ...], Situation, bool] | None = None
    # What makes it succeed with no roll.
    certain_by: str = ""

    @property
    def dice(self) -> int:
        return min(max(sum(self.parts.values()), self.least), MOST_DICE)

    @property
    def all_parts(self) -> dict[str, int]:
        """They add up to all the dice that would be thrown."""
        short = self.dice - sum(self.parts.values())
        return {**self.parts, **({"minimum": short} if short > 0 else {}), **self.bonus}

    def add(self, reason: str, dice: int) -> None:
        if dice:
            self.parts[reason] = self.parts.get(reason, 0) + dice

    def cap_at(self, cap: int) -> None:
        self.add(f"cap {cap}", min(cap - sum(self.parts.values()), 0))

    def change_by(self, stats: tuple[str, ...], at: Situation, printed: bool = False) -> None:
        """Apply the effects on its dice, on their faces, and on its sum."""
        for source, dice in resolve(stats, sum(self.parts.values()), at, printed).steps:
            self.add(source, dice)
        self.totals = tuple(f"{each} total" for each in stats), at, printed

        def is_for_this(held: Held) -> bool:
            return ("damage" in held.modifier.when.purpose) == ("damage" in stats)

        for stat, name in _FACES.items() if may_change(tuple(_FACES), at) else ():
            setattr(self, name, resolve(stat, getattr(self, name), at, keep=is_for_this).total)

    def _points(self, total: int) -> dict[str, int]:
        points = {"": self.flat} if self.flat else {}
        if self.totals:
            stats, at, printed = self.totals
            for source, change in resolve(stats, total + self.flat, at, printed).steps:
                points[source] = points.get(source, 0) + change
        return points

    def chance(self, target: int) -> float | None:
        """Of reaching the target. None if the dice language cannot say it, or it is much work."""
        has_a_count = self.sixes_again or self.most_rerolls or self.rep_rerolls
        if has_a_count or self.explodes_once_from != NEVER:
            return None
        rerolled = f"ro<{self.rerolls_up_to + 1}" * bool(self.rerolls_up_to)
        exploding = f"!>={max(self.explodes_from, 2)}" * (self.explodes_from != NEVER)
        luck = f" + {count} luck" if (count := sum(self.bonus.values())) else ""
        needed = max(target - sum(self._points(0).values()), 0)
        return cheap_chance(f"{self.dice}d6{rerolled}{exploding}{luck} >= {needed}")

    def roll(self, dice: Dice) -> PoolRoll:
        faces, spare = dice.throw(self.dice, 6), self.rep_rerolls
        if self.most_rerolls:
            _reroll(dice, faces, self.most_rerolls, min(self.rerolls_up_to or LOW, LOW))
        else:
            _reroll(dice, faces, len(faces), self.rerolls_up_to)
        spare -= _reroll(dice, faces, spare, among=self.parts.get("REP", 0))
        chains = [_chain(dice, face, self.explodes_from, self.explodes_once_from) for face in faces]
        for at in [at for at, each in enumerate(chains) if each == (6,)][: self.sixes_again]:
            chains[at] += tuple(dice.throw(1, 6))
        bonus = {}
        for name in filter(self.bonus.get, self.bonus):
            faces = dice.throw(self.bonus[name], 6)
            _reroll(dice, faces, spare * (name == "REP"))
            bonus[name] = tuple(_chain(dice, face, 6) for face in faces)
        total = sum(sum(chain) for group in (chains, *bonus.values()) for chain in group)
        points = self._points(total)
        total = max(total + sum(points.values()), 0)
        return PoolRoll(dict(self.parts), tuple(chains), total, bonus, points)


def _reroll(
    dice: Dice, faces: list[int], most: int, up_to: int = LOW, among: int | None = None
) -> int:
    """The lowest go first, `among` the first so many. Returns how many were rolled again."""
    if not (most and up_to):
        return 0
    low = (at for at, face in enumerate(faces[:among]) if face <= up_to)
    chosen = sorted(sorted(low, key=faces.__getitem__)[:most])
    for at in chosen:
        (faces[at],) = dice.throw(1, 6)
    return len(chosen)


def _chain(dice: Dice, face: int, explodes_from: int, once_from: int = NEVER) -> Chain:
    faces = [face]
    while faces[-1] >= max(explodes_from, 2) or (len(faces) == 1 and face >= once_from):
        faces += dice.throw(1, 6)
    return tuple(faces)


def settle_attribute(at: Situation) -> Situation:
    """The best of those allowed, unless an effect that was used puts another in their place."""
    swaps = in_force(Substitution, at)
    meant: list[str] = [
        each.roll for held, each in swaps if held.running or held.source in at.roll.claims
    ]
    allowed: Sequence[str] = meant or [*at.roll.attributes, *(each.roll for _, each in swaps)]
    scores = {name: _score(at, name) for name in allowed}
    best = max(scores, key=lambda name: (_dice(at, name, scores[name]), scores[name]))
    return at.rolling(attributes=[best])


def _score(at: Situation, name: str) -> int:
    if name == "SPEED":
        return at.roll.vehicle_speed or figure(at.sheet, name, at)
    return score(at.sheet, name, at)


def _dice(at: Situation, name: str, its_score: int) -> int:
    """A LUC check is made with what is left of the pool, by anyone who has one."""
    if name == "LUC" and "attack" not in at.roll.purposes and pool_size(at.sheet, "LUCK"):
        return pool_left(at.sheet, "LUCK")
    return dice_for(its_score)


def base_pool(house: HouseRules, at: Situation, extras: Extras) -> Pool:
    """Attribute, skill and gear, under the cap."""
    (attribute,), skill = at.roll.attributes, at.roll.skill
    own, ranks = _dice(at, attribute, _score(at, attribute)), at.roll.ranks
    ranks = resolve("skill ranks", ranks, at).total if skill else 0
    pool = Pool({attribute: own}, least=int(house.min_pool) * bool(own or attribute != "LUC"))
    if ranks > 0:
        pool.add(skill, 1 if extras.is_indirect else min(dice_for(ranks), own))
        pool.add(f"{extras.quality} gear", min(QUALITIES[extras.quality or "standard"].dice, ranks))
    if house.cap == "base" and (cap := cap_of(at.sheet)):
        pool.cap_at(cap)
    return pool


def cap_of(sheet: NowCharacter) -> int:
    """NPCs, and sheets with no careers, have none."""
    return 0 if sheet.npc or not sheet.careers else max(len(sheet.careers), LEAST_CAP)


def modify(
    house: HouseRules, pool: Pool, at: Situation, extras: Extras, printed: bool = False
) -> Pool:
    """Add modifiers, effects and bonus dice to a check, an attack or initiative."""
    sheet, before = at.sheet, set(pool.parts)
    pool.add("modifier", extras.dice)
    pool.add("overloaded", -overload(sheet) if PHYSICAL & set(at.roll.attributes) else 0)
    kinds = (each for each in ("attack", "initiative") if each in at.roll.purposes)
    pool.change_by(("check", *kinds), at, printed)
    if is_immune(at, "penalties"):
        pool.parts = {why: n for why, n in pool.parts.items() if n > 0 or why in before}
    if is_immune(at, "penalties for species"):
        kept = {*before, *sheet.conditions, *(e.name for e in surroundings_of(sheet))}
        waived = (n for why, n in pool.parts.items() if n < 0 and why not in kept)
        pool.add("no penalty for species", -sum(waived))
    pool.certain_by = next((held.source for held, _ in in_force(Success, at)), "")
    if cap := cap_of(sheet):
        if house.cap == "base" and not printed:
            _cap_toolkits(pool, sheet, before, cap)
        if house.cap == "everything":
            pool.cap_at(cap)
        if house.luck_in_cap == "yes" and house.cap != "off" and extras.bonus:
            pool.cap_at(cap - sum(extras.bonus.values()))
    pool.bonus, pool.rep_rerolls = extras.bonus, resolve("REP rerolls", 0, at).total
    return pool


def _cap_toolkits(pool: Pool, sheet: NowCharacter, base: Collection[str], cap: int) -> None:
    """A toolkit's dice come as an effect, but they are gear's."""
    gear = sheet.catalogue[Gear]
    kit = sum(dice for why, dice in pool.parts.items() if why in gear and gear[why].needs_skill)
    over = sum(dice for why, dice in pool.parts.items() if why in base) + kit - cap
    pool.add(f"cap {cap}", -max(min(over, kit), 0))


def best_skill(sheet: NowCharacter, *skills: str) -> str:
    return max(skills, key=sheet.rank) if sheet.skills and skills else next(iter(skills), "")


def harder(difficulty: int, steps: int) -> int:
    """So many benchmarks up the ladder, or down."""
    ladder = sorted(BENCHMARKS.values())
    rung = sum(each < difficulty for each in ladder) + steps
    return ladder[min(max(rung, 0), len(ladder) - 1)] if steps else difficulty


def read_difficulty(text: str) -> tuple[int, str]:
    """Read `16`, `Difficult`, `Difficult [16]`, or `Difficult +1` for a step up the ladder."""
    if number := re.fullmatch(r"(?:[a-z]* ?\[)?([0-9]{1,3})\]?", fold(text)):
        return int(number[1]), number[1]
    found = re.fullmatch(r"(.*?) ?([+-][0-9])?", text.strip(), re.DOTALL)
    assert found is not None
    ladder = list(BENCHMARKS)
    rung = ladder.index(find(found[1], ladder, "benchmark")) + int(found[2] or 0)
    name = ladder[min(max(rung, 0), len(ladder) - 1)]
    return BENCHMARKS[name], f"{name} [{BENCHMARKS[name]}]"
