"""The odds of the games' own rolls, found by trying every face on the rules themselves."""

from collections import Counter
from collections.abc import Iterable
from itertools import count, pairwise, takewhile
from math import fsum

from rules.core.percent import percent
from rules.dice.countdown import Speed, chance_empty_by
from rules.dice.mechanics.action_roll import ActionRoll, Outcome
from rules.dice.mechanics.frag_roll import FragAttempt, FragResult
from rules.dice.mechanics.quantum_roll import Tier, tier_of
from rules.dice.notation.tree import Qdr
from rules.dice.odds.report import Bar, Odds, Report, bars_of_totals, draw, quantiles

D10, D100 = range(1, 11), range(1, 101)
FRAG_LABELS = {
    FragResult.TWO: "2 Frag",
    FragResult.ONE: "1 Frag",
    FragResult.GM: "GM's call",
    FragResult.NONE: "No Frag",
    FragResult.BACKLASH: "Backlash",
}


def _named(
    bars: dict[str, Bar], chance: float, mean: float, of: str, notes: Iterable[str] = ()
) -> Odds:
    outcomes = {outcome: bar.chance for outcome, bar in bars.items()}
    headline = f"{percent(chance)} chance {of}"
    return Odds(chance, mean, outcomes, lambda: Report(headline, draw(bars.values()), list(notes)))


def qdr_odds(qdr: Qdr) -> Odds:
    mine, mean = Counter(tier_of(die, qdr.value) for die in D100), sum(D100) / 100
    bars = {
        tier.outcome: Bar(tier.name.title(), mine[tier] / 100, tier.success)
        for tier in reversed(Tier)
    }
    if qdr.opponent is None:
        return _named(
            bars, sum(mine[tier] for tier in Tier if tier.success) / 100, mean, "of success"
        )
    theirs = Counter(tier_of(die, qdr.opponent) for die in D100)
    wins = sum(mine[one] * theirs[other] for one in Tier for other in Tier if one > other)
    draws = sum(mine[tier] * theirs[tier] for tier in Tier)
    note = (
        f"A draw: {percent(draws / 10_000)}. A loss: {percent((10_000 - wins - draws) / 10_000)}."
    )
    return _named(bars, wins / 10_000, mean, "of winning", [note])


def action_odds(rating: int) -> Odds:
    # Throwing the second die every time changes nothing, as it is read only when it is called for.
    calls = (1, 10, rating)
    rolls = [
        ActionRoll(rating, die, again if die in calls else None) for die in D10 for again in D10
    ]
    seen = Counter(roll.outcome for roll in rolls)
    bars = {each.value: Bar(each.title(), seen[each] / 100, each.success) for each in Outcome}
    chance, mean = (
        sum(seen[o] for o in Outcome if o.success) / 100,
        sum(r.margin for r in rolls) / 100,
    )
    return _named(bars, chance, mean, "of success", [f"The mean margin is {mean:+.1f}."])


def frag_odds(attempt: FragAttempt) -> Odds:
    seen, hits = Counter(map(attempt.result, D10)), (FragResult.TWO, FragResult.ONE)
    bars = {r.value: Bar(FRAG_LABELS[r], seen[r] / 10, r in hits) for r in FragResult}
    sure, mean = sum(seen[result] for result in hits), sum(map(attempt.total, D10)) / 10
    note = f"{percent((sure + seen[FragResult.GM]) / 10)} if the GM rules every * as a hit."
    return _named(bars, sure / 10, mean, "of a sure hit", [note])


def countdown_odds(dice: int, speed: Speed) -> Odds:
    empty_by = [
        *takewhile(lambda c: c < 1, (chance_empty_by(t, dice, speed) for t in count())),
        1.0,
    ]
    mean = fsum(1 - chance for chance in empty_by)

    def report() -> Report:
        steps = enumerate(pairwise(empty_by), 1)
        turns = {turn: ways for turn, (was, now) in steps if (ways := int((now - was) * 2**53))}
        early, middle, late = quantiles(turns, 0.1, 0.5, 0.9)
        headline = f"Likely to run out by turn {middle} · mean {mean:.1f} turns"
        note = f"At least 80% of such {speed} countdowns end on turns {early} to {late}."
        return Report(headline, draw(bars_of_totals(turns)), [note])

    return Odds(None, mean, {}, report)
