"""Planning the count of one pool, by the cheapest method that its operators allow."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import log2, sqrt

from rules.dice.notation.pools import overlap
from rules.dice.notation.tree import Pool
from rules.dice.odds import costs, distributions
from rules.dice.odds.costs import Plan
from rules.dice.odds.distributions import PRECISION, Spread
from rules.dice.odds.keep import kept_after_exploding, kept_total


class PoolPlanner:
    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.sides = len(pool.own or pool.faces)
        # A die rerolled once is two throws: each face counts for every first throw that led to it.
        once = pool.reroll_once
        self.rerolled_ways = len(pool.reroll) if once else 0
        self.other_ways = self.sides + len(pool.reroll) if once else 1
        self.out_of = len(pool.own) or self._ways(pool.faces)
        self.chance_to_explode = self._ways(pool.explode) / self.out_of

    def plan(self) -> Plan:
        pool = self.pool
        if not pool.count:
            return Plan(lambda: {0: 1}, 0, 0, 1, 0, 0)
        if not self.chance_to_explode:
            return self._keeping() if pool.keep else self._summing()
        return self._keeping_as_it_grows() if pool.keep and not pool.compound else self._exploding()

    def _ways(self, faces: range) -> int:
        rerolled = len(overlap(faces, self.pool.reroll))
        return rerolled * self.rerolled_ways + (len(faces) - rerolled) * self.other_ways

    def _die(self) -> Spread:
        """One die after its rerolls."""
        if self.pool.own:
            return dict(Counter(self.pool.own))
        die = dict.fromkeys(self.pool.faces, self.other_ways)
        die |= dict.fromkeys(self.pool.reroll, self.rerolled_ways)
        return {face: ways for face, ways in die.items() if ways}

    def _scores(self, low: int, high: int) -> tuple[int, int]:
        """The lowest and highest that a die with values in that range can score."""
        if self.pool.hits is None:
            return self.pool.score(low), self.pool.score(high)
        return -bool(self.pool.misses), 1

    def _summing(self) -> Plan:
        pool, count = self.pool, self.pool.count
        low, high = self._scores(pool.faces[0], pool.faces[-1])
        slots, bits = count * (high - low) + 1, count * log2(self.out_of)
        work = costs.looping(2 * slots, bits)
        is_changed = pool.own or pool.reroll or pool.hits is not None
        if is_changed or (low, high) != (pool.faces[0], pool.faces[-1]):
            work += costs.looping(3 * self.sides)
            work += costs.looping(slots * (high - low + 4), 2 * bits) if count > 1 else 0
            return Plan(self._sum_of_dice, count * low, count * high, slots, bits, work)
        solve = partial(distributions.fair_dice, count, pool.faces)
        return Plan(solve, count * low, count * high, slots, bits, work)

    def _sum_of_dice(self) -> Spread:
        return distributions.repeated(
            distributions.mapped(self._die(), self.pool.score), self.pool.count
        )

    def _keeping(self) -> Plan:
        pool, kept, bits = self.pool, self.pool.kept(self.pool.count), log2(self.out_of)
        low, high = self._scores(pool.faces[0], pool.faces[-1])
        work = costs.looping(self.sides) + costs.keeping(
            self.sides, high - low, pool.count, kept, bits
        )
        low, high = len(kept) * low, len(kept) * high
        return Plan(
            lambda: self._kept(self._die()), low, high, high - low + 1, pool.count * bits, work
        )

    def _kept(self, die: Spread) -> Spread:
        return kept_total(die, self.pool.count, self.pool.kept(self.pool.count), self.pool.score)

    def _most_explosions(self, count: int) -> int:
        """More explosions than this, from `count` dice, are too rare to survive rounding."""
        chance = self.chance_to_explode
        usual = (count - 1) * chance / (1 - chance)
        return int(PRECISION / -log2(chance) + usual + 10 * sqrt(usual / (1 - chance))) + 1

    def _split_die(self) -> tuple[Spread, Spread]:
        """The faces that end a chain, and those that explode."""
        stops = self._die()
        return stops, {face: stops.pop(face) for face in self.pool.explode if face in stops}

    def _chain(self) -> Spread:
        """The value of one die whose explosions compound."""
        return distributions.exploded(*self._split_die(), 1)

    def _exploding(self) -> Plan:
        pool, count = self.pool, self.pool.count
        depth, bursts = self._most_explosions(1), len(pool.explode)
        low, high = pool.faces[0], pool.faces[-1]
        low, high = (low, high) if pool.compound else self._scores(low, high)
        low, high = min(low, 0), max(high, 0)
        values = (depth + 1) * (high - low) + 1
        work = costs.looping(
            3 * self.sides + 4 * values + depth * bursts * (depth * (bursts - 1) + 4)
        )
        work += costs.multiplying(values * 2 * PRECISION, min(self.sides, values) * 2 * PRECISION)
        if pool.keep:
            kept, reach = pool.kept(count), 2 if pool.hits is not None else values
            work += costs.keeping(values, reach, count, kept, PRECISION)
            return self._open_ended(lambda: distributions.rounded(self._kept(self._chain())), work)
        # Rounding trims both tails, so the spread widens with the root of the count.
        work += costs.doubling(values * (1 + sqrt(count) / 5), count)
        return self._open_ended(self._sum_of_chains, work)

    def _sum_of_chains(self) -> Spread:
        pool = self.pool
        if pool.compound and (pool.minimum, pool.maximum, pool.hits) != (None, None, None):
            return distributions.repeated_rounded(
                distributions.mapped(self._chain(), self.pool.score), pool.count
            )
        stops, explodes = (
            distributions.mapped(part, self.pool.score) for part in self._split_die()
        )
        return distributions.exploded(stops, explodes, pool.count)

    def _keeping_as_it_grows(self) -> Plan:
        pool, count, bits = self.pool, self.pool.count, log2(self.out_of)
        low, high = self._scores(pool.faces[0], pool.faces[-1])
        extra, bursts = self._most_explosions(count), len(pool.explode)
        on_both_sides = pool.faces[0] not in pool.explode and pool.faces[-1] not in pool.explode
        splits = count + 1 if on_both_sides else 1
        kept = len(pool.kept(count + extra))
        # At worst, every place down to the last kept one has to be dealt.
        depth = kept if len(pool.keep) == 1 else count + extra
        most = range(min(depth, extra))
        enders = costs.keeping(self.sides, high - low, count, range(min(depth, count)), bits)
        exploded = costs.keeping(bursts, bursts - 1, extra, most, bits)
        mixing = costs.doubling(min(kept, count) * (high - low) + len(most) * (bursts - 1) + 10, 2)
        work = splits * min(kept + 1, count + 1) * enders + extra * (splits * mixing + exploded)
        work += costs.looping(4 * self.sides)
        return self._open_ended(
            lambda: kept_after_exploding(pool, self._die(), self.pool.score), work
        )

    def _open_ended(self, solve: Callable[[], Spread], work: float) -> Plan:
        pool = self.pool
        dice = pool.count + self._most_explosions(pool.count)
        low, high = self._scores(pool.faces[0], pool.faces[-1])
        low, high = min(low, 0) * dice, max(high, 1) * dice
        return Plan(solve, low, high, high - low + 1, PRECISION, work, exact=False)
