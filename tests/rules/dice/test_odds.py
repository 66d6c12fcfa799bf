"""Odds against two oracles: every way that the roller can go, and icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import d6, d10, d20

from rules import RuleError, odds
from rules.dice.notation.parser import parse
from rules.dice.odds.plans import plan
from rules.dice.rolling.roller import roll_lines


class NeedsDice(Exception):
    pass


class Prefix:
    def __init__(self, faces):
        self.faces = list(faces)

    def throw(self, count, sides, lowest=1):
        if count > len(self.faces):
            raise NeedsDice(count, range(lowest, lowest + sides))
        return [self.faces.pop(0) for _ in range(count)]


def every_way(text, rarest=0):
    """Each result of the real roller with its chance, leaving out paths rarer than `rarest`."""
    paths = [((), Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        try:
            yield roll_lines(parse(text), Prefix(faces))[0], chance
        except NeedsDice as need:
            count, die = need.args
            if (each := chance / len(die) ** count) >= rarest:
                paths += [(faces + more, each) for more in product(die, repeat=count)]


def spread_of(text):
    spread = plan(parse(text)[0].form.expression).solve()
    out_of = sum(spread.values())
    return {total: Fraction(ways, out_of) for total, ways in spread.items() if ways}


FINITE = (
    "7; 0d6; d1; 3d1; d2; 3d2; 2d3; 3d6; 4dF; d%; 2d4-d6+3; -2d4; d6*d4; d6*100+d6; (2d6-7)/2; "
    "d8/d3; d4/-2; 4d4kh3; 4d4kl2; 5d3dh1dl1; 5d3kh4kl1; 3d4kh0; 3d4dl5; 4dFkh2; 3d4ro1; "
    "3d4ro<3kh2; 2d4ro<9; 3d4mi2; 3d6mi2ma4kl2; 2d4mi9; 2d4ma-1; 4d4t3; 4d4cs2; 4d4kh2cs<3; "
    "3d4t9; 3d4mi3cs3; 2d4e9; 3d4[fire]+3d4"
)


@pytest.mark.parametrize("text", FINITE.split("; "))
def test_finite_rolls_match_brute_force_exactly(text):
    expected = Counter()
    for result, chance in every_way(text):
        expected[result.total] += chance
    assert spread_of(text) == expected


ENDLESS = (
    "2d3!; 2d3!!; 2d3!kh1; 2d3!kh3; 2d3!kl2; 2d3!dl1; 2d3!dh1dl1; 2d3!!kh1; 2d3e1kh2; 2d3e2kh2; "
    "2d3e2kl3; 2d3!t2; 2d3!!t4; 2d3!mi2; 2d3!!ma5; 2d3!ma2kh2; 2dF!; 2dFe0; 2dFe-1kh1; d3rr1; "
    "2d3rr1kh1; d3!-d3!; d3!*2; 2d3!cs1; 2d3!kh2t3"
)


@pytest.mark.parametrize("text", ENDLESS.split("; "))
def test_endless_rolls_match_brute_force_as_far_as_it_goes(text):
    expected = Counter()
    for result, chance in every_way(text, rarest=1e-13):
        expected[result.total] += chance
    unexplored, spread = 1 - sum(expected.values()), spread_of(text)
    assert unexplored < 1e-10
    for total in expected | Counter(spread):
        assert abs(spread.get(total, 0) - expected[total]) <= unexplored + 1e-15


@pytest.mark.parametrize("text", ["d6!5kh2", "d6!5kl2", "d6!5dl1", "d6!5t6", "d6ro1!kh2"])
def test_rolls_with_many_ways_to_go_on_match_brute_force_roughly(text):
    expected = Counter()
    for result, chance in every_way(text, rarest=1e-8):
        expected[result.total] += chance
    unexplored, spread = 1 - sum(expected.values()), spread_of(text)
    assert unexplored < 1e-4
    assert all(-1e-15 <= spread.get(t, 0) - expected[t] <= unexplored + 1e-15 for t in expected)


@pytest.mark.parametrize(
    "text",
    [
        *(f"2d6 {sign} 7" for sign in ("vs", ">", "<", "<=")),
        *("2d6 vs d12", "2d4 < 2d4", "d6 vs 0", "d6 vs 7", "qdr 25", "qdr 60", "qdr 35 vs 40"),
        *(f"action {rating}" for rating in (-2, 1, 6, 10, 12)),
        *("frag 1 vs 2", "frag 5 vs 0.5 -1"),
    ],
)
def test_chance_mean_and_outcomes_match_brute_force(text):
    ways, answer = list(every_way(text)), odds(text)
    assert answer.chance == float(sum(chance for each, chance in ways if each.success))
    assert answer.mean == float(sum(chance * each.total for each, chance in ways))
    assert {each.outcome for each, _ in ways} - {None} <= answer.outcomes.keys()
    for outcome, chance in answer.outcomes.items():
        assert chance == float(sum(share for each, share in ways if each.outcome == outcome))


LUCK = d6.explode(depth=24)


@pytest.mark.parametrize(
    ("text", "die", "target"),
    [
        ("5d6", lambda: 5 @ d6, 16),
        ("40d6", lambda: 40 @ d6, 150),
        ("20d6 + 20d10", lambda: 20 @ d6 + 20 @ d10, 170),
        ("5d6 + 3 luck", lambda: 5 @ d6 + 3 @ LUCK, 29),
        ("3d10!8", lambda: 3 @ d10.explode([8, 9, 10], depth=34), 25),
        ("4d6!!kh3", lambda: LUCK.pool(4).highest(3).sum(), 17),
        ("20d6kh10", lambda: d6.pool(20).highest(10).sum(), 50),
        ("9d20dh2dl3", lambda: d20.pool(9)[3:-2].sum(), 40),
        ("12d6rr<3", lambda: 12 @ d6.reroll([1, 2], depth="inf"), 55),
        ("30d10t7", lambda: 30 @ (d10 >= 7), 14),
    ],
)
def test_large_rolls_match_icepool(text, die, target):
    expected, answer = die(), odds(f"{text} vs {target}")
    assert answer.chance == pytest.approx(expected.probability(">=", target), abs=1e-12)
    assert answer.mean == pytest.approx(expected.mean(), abs=1e-12)


def test_a_thousand_exploding_dice_keep_their_mean():
    assert odds("1000d6!").mean == pytest.approx(1000 * 4.2, rel=1e-12)


def test_a_countdown_lasts_as_long_as_its_slowest_die():
    # One slow die lasts 6 turns on average; the first of two to go lasts 36/11.
    assert odds("countdown 1").mean == pytest.approx(6, abs=1e-12)
    assert odds("countdown 2").mean == pytest.approx(12 - 36 / 11, abs=1e-12)
    assert "Likely to run out by turn 4" in str(odds("countdown 1"))


def test_a_long_shot_is_never_shown_as_impossible_or_certain():
    assert odds("30d6 vs 180").chance == 1 / 6**30
    assert str(odds("30d6 vs 180")).startswith("under 0.1%")
    assert str(odds("30d6 vs 31")).startswith("over 99.9%")
    assert str(odds("d6! vs 500")).startswith("under 0.1%")
    assert str(odds("d6 vs 7")).startswith("0.0%")


def test_the_chart_marks_the_target_and_the_luck_ladder_matches_icepool():
    shown = str(odds("3d6 vs 16")).splitlines()
    assert [line.split()[0] for line in shown if line.endswith("◀")] == ["16–17"]
    for extra in (1, 2):
        chance = float((3 @ d6 + extra @ LUCK).probability(">=", 16))
        assert any(line.startswith(f"With +{extra} luck: {chance:.1%}") for line in shown)
    assert "luck" not in str(odds("d20 vs 16"))


@pytest.mark.parametrize("text", ["1000d1000000", "500d100kh250", "d100!>1", "d1000*d1000*d1000"])
def test_too_much_work_is_refused_before_it_starts(text):
    with pytest.raises(RuleError, match="limit on work"):
        odds(text)


def test_odds_that_can_divide_by_zero_are_refused():
    with pytest.raises(RuleError, match="divide by zero"):
        odds("d6/(d2-1)")
