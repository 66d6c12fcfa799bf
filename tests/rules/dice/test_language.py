"""Plain words, sets, functions and the rest; and text with two readings."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import RuleError, odds, roll
from rules.dice.notation.parser import parse
from rules.dice.odds.report import report_of
from rules.dice.rolling.roller import roll_lines


@pytest.mark.parametrize(
    ("text", "faces", "total", "success"),
    [
        ("1d20+5 adv", [3, 17], 22, None),
        ("1d20 dis + 5 vs 15", [3, 17], 8, False),
        ("1d20+5 stealth with advantage", [3, 17], 22, None),
        ("1d20 <= 12 adv", [3, 17], 3, True),
        ("Advantage: 1d20", [3, 17], 17, None),
        ("1d20 adv!", [3, 17], 17, None),
        ("1d20 no advantage", [3], 3, None),
        ("1d20 without adv", [3], 3, None),
        ("1d20 City of Dis", [3], 3, None),
        ("1d20 jump over 10 feet", [3], 3, None),
        ("2d20 take the higher", [3, 17], 17, None),
        ("3d6 minus the lowest.", [1, 2, 3], 5, None),
        ("{1d6, 1d8} keep highest", [5, 3], 5, None),
        ("1d6 stealth, 1 luck", [5, 3], 8, None),
        ("2d20kl1 advantage", [3, 17], 3, None),
        ("4d6 drop lowest", [1, 2, 3, 4], 9, None),
        ("4d6 drop the two highest + 1", [1, 2, 3, 4], 4, None),
        ("4d6 keep 3", [1, 2, 3, 4], 9, None),
        ("3d6 reroll ones once, keep lowest", [1, 4, 5, 3], 3, None),
        ("2d6 plus 3 minus 1 times 2", [1, 2], 4, None),
        ("2d6 exploding", [6, 1, 2], 9, None),
        ("2d6 exploding on 5+", [5, 1, 6, 2], 14, None),
        ("2d6 with 2 luck", [1, 1, 6, 2, 3], 13, None),
        ("2d6 versus 7", [3, 4], 7, True),
        ("2d6 need 8 or more", [3, 4], 7, False),
        ("1d6 with two luck dice", [1, 2, 3], 6, None),
        ("2d6 tn 7", [3, 4], 7, True),
        ("2d6 against 8 sneaking", [3, 4], 7, None),
        ("2d6 against 10", [3, 4], 7, False),
        ("3d6 Difficult [16]", [6, 5, 5], 16, True),
        ("1d100 under 45", [45], 45, False),
        ("1d20 vs AC 15", [15], 15, True),
        ("1d8 + 3 slashing - 2d6 fire + 1", [8, 1, 2], 9, None),
        ("3d6 stealth + 2 vs 16", [5, 5, 4], 16, True),
        ("(2+1)d6", [1, 2, 3], 6, None),
        ("(1d4)d6kh1", [2, 3, 5], 5, None),
        ("2d(4+2)", [6, 6], 12, None),
        ("3 d20", [1, 2, 20], 23, None),
        ("2d[2,4,-6]", [4, -6], -2, None),
        ("{1d6, 1d8}kh1", [5, 3], 5, None),
        ("(1d6, 1d8, 4)dl1", [5, 3], 9, None),
        ("5d10t8f1", [8, 10, 1, 7, 9], 2, None),
        ("max(1d6, 3) + min(1d6, 3)", [1, 6], 6, None),
        ("floor(1d6/2 + 1d6/2)", [3, 3], 3, None),
        ("ceil(1d6/2) + 1d6/2", [3, 3], 3, None),
        ("round(1d6/2) + abs(1 - 1d6)", [5, 4], 6, None),
        ("2 2d6", [1, 2, 6, 6], 3, None),
        ("1d6 twice", [1, 2], 1, None),
        ("!r Attack: 1d20", [7], 7, None),
        ("I swing [[1d20+5]] for [[2d6]]", [10, 1, 2], 15, None),
        ("[[1d4]]d6", [1, 6], 6, None),
    ],
)
def test_a_form_means_what_it_says(text, faces, total, success):
    result = roll(text, faces)
    assert (result.total, result.success) == (total, success)


def test_each_named_part_has_its_subtotal_and_a_sentence_has_the_totals():
    (result,) = roll("1d8 + 3 cold + 2d6 fire + 1d4 cold + 5", [8, 1, 2, 4])._results
    assert result.parts == {"cold": 15, "fire": 3, "": 5}
    (result,) = roll("1d12+4 [cold] + 2 [rage]", [7])._results
    assert result.parts == {"cold": 11, "rage": 2}
    assert str(roll("I swing [[1d20+5]] for [[2d6]]!", [10, 1, 2])).startswith(
        "I swing **15** for **3**!\n"
    )


@pytest.mark.parametrize(
    ("text", "faces", "total", "other_faces", "other_total"),
    [
        ("2d6 stealth +2", [1, 2], 3, [1, 2], 5),
        ("2d6 vs 4 stealth -1 at night", [1, 2], 3, [1, 2], 2),
        ("1d6x6", [6], 36, [6, 2], 8),
        ("3 (Stat Roll) 2d6 k1", [], 3, [1, 2, 3, 4, 5, 6], 2),
        ("1d20+5, 2d6", [1], 6, [1, 2, 3], 6),
        ("3d6+2 drop lowest", [1, 2, 3], 8, [1, 2, 3], 7),
        ("3d10>7", [7, 8, 1], 16, [7, 8, 1], 2),
        ("2d6 halved", [3, 4], 7, [3, 4], 3),
        ("1d4-1 minimum 1", [1], 0, [1], 1),
        ("2d6 and add three", [1, 2], 3, [1, 2], 6),
        ("1d20 adv stealth +2", [1, 9], 9, [1, 9], 11),
        ("1d20 stealth advantage", [1], 1, [1, 9], 9),
        ("1d6 attack 2 times", [1], 1, [1, 6], 1),
        ("1d6+5 x2", [1], 11, [1, 2], 6),
        ("1d6/2 round up", [3], 1, [3], 2),
        ("1d8 cold and 1d6 fire", [3], 3, [3, 4], 7),
        ("1d20+1 tech check", [3, 2], 5, [3], 4),
        ("+d20", [3], 3, [3, 9], 9),
        ("2d6++2", [1, 2], 5, [1, 2], 7),
        ("2d10 difficulty 6", [6, 5], 11, [6, 5], 1),
        ("2d6 count sixes", [6, 5], 11, [6, 5], 1),
        ("1d10!>10", [10], 10, [10, 1], 11),
        ("d66", [23], 23, [2, 4], 24),
        ("2d6 ! stats", [6, 1, 2], 9, [6, 1], 7),
    ],
)
def test_two_readings_keep_the_old_and_offer_the_other(
    text, faces, total, other_faces, other_total
):
    result = roll(text, faces)
    (caution,) = result.cautions
    other = roll(parse(text)[0].caution.other, other_faces)
    assert (result.total, other.total, other.cautions) == (total, other_total, ())
    assert caution in str(result)


@pytest.mark.parametrize(
    "label",
    [
        *("drop kick", "keep watch", "exploding barrel", "against the wall", "take the high road"),
        *("room 3-4", "x-ray", "half-orc", "round 2", "advantage of height", "plus ultra"),
        *("drop 10 feet", "against 2 goblins", "hit 2"),
        *("Max", "level 3 fireball", "easy does it", "on the d20 table", "# adv +2 vs 16"),
    ],
)
def test_an_ordinary_label_gets_no_fuss(label):
    result = roll(f"3d6 {label}", [1, 2, 3])
    assert (result.total, result.success, result.cautions) == (6, None, ())


@pytest.mark.parametrize(
    "text",
    [
        *("2d6 adv", "1d20 adv dis", "4d6 reroll 1s", "1d20+5 d4", "(1,000)", "{4d6}kh3", "4d6-L"),
        *("1d20 vs 1d20 adv", "4d6 + 1d4 drop lowest"),
        *("1d[a,b]", "1d[1,2]!", "5d10f1", "5d10t8f9", "max(1d6)", "floor(1, 2)", "(0-1)d6"),
        *("{1d6, 1d6}!", "I hit [[1d6", "a [[2#1d6]]", "floor(1/0)", "(1d4-9)d6", "(999+2)d6"),
    ],
)
def test_what_cannot_be_read_is_refused(text):
    with pytest.raises(RuleError):
        roll(text)


def test_a_die_with_its_own_faces_shows_no_other():
    with pytest.raises(RuleError):
        roll("1d[2,4]", [3])


class OutOfFaces(Exception):
    pass


class Branch:
    """Throws what it is given, and then says which dice were wanted next."""

    def __init__(self, throws):
        self.throws = iter(throws)

    def throw(self, count, sides, lowest=1):
        if (faces := next(self.throws, None)) is None:
            raise OutOfFaces(range(lowest, lowest + sides), count)
        return list(faces)


def every_total(text):
    """The roller's own totals, for every way in which the dice can fall."""
    totals, waiting = Counter(), [((), Fraction(1))]
    for throws, chance in waiting:
        try:
            totals[roll_lines(parse(text), Branch(throws))[0].total] += chance
        except OutOfFaces as wanted:
            faces, count = wanted.args
            each = chance / len(faces) ** count
            waiting += [((*throws, more), each) for more in product(faces, repeat=count)]
    return totals


LEAVES = (
    "2;1d4;2d3kh1;2d3 drop highest;1d3ro1;2dF;2d3t3f1;3d2t2f1kh2;1d[0,2,2,5];2d[-1,3]kl1;"
    "2d[1,2,9]t2;2d3mi2;(1d2)d3;(1d3-1)d2kh1;(1+1)d2"
)
SHAPES = (
    "{} + {};{} - {};({}) * ({});({})/2 + {};{{{}, {}}}kh1;({}, {}, 2)dl1;{{{}, {}, 1}}dh1dl1;"
    "{{{}, {}}};min({}, {});max({}, {});abs({} - {});floor(({})/2 + ({})/3);ceil(({})/3) + {};"
    "round(max(({})/2, {}));round(abs(({})/4) * ({}))"
)
expressions = st.recursive(
    st.sampled_from(LEAVES.split(";")),
    lambda inner: st.builds(str.format, st.sampled_from(SHAPES.split(";")), inner, inner),
    max_leaves=3,
)


@settings(max_examples=200)
@given(expressions | st.sampled_from(["1d20 adv", "1d4 cold + 1d4 fire", "{1d4, 1d6, 3}t3f1"]))
def test_the_odds_are_those_of_the_roller(text):
    totals = every_total(text)
    assert odds(text).mean == pytest.approx(float(sum(t * p for t, p in totals.items())))
    for target in totals:
        chance = sum(p for total, p in totals.items() if total >= target)
        assert odds(f"{text} >= {target}").chance == pytest.approx(float(chance), abs=1e-12)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        # A d6 that explodes is worth 4.2, and throws 1.2 dice.
        ("(1d4)d6!", 2.5 * 4.2),
        ("(1d2!)d4", 3 * 2.5),
        ("{1d6!, 1d6!}", 8.4),
        ("max(1d6!, 0)", 4.2),
        ("3d6!t5f1", 3 * 1.2 / 6),
    ],
)
def test_the_new_forms_have_odds_when_dice_explode(text, mean):
    assert odds(text).mean == pytest.approx(mean, abs=1e-9)


@pytest.mark.parametrize("text", ["5d6 vs 16", "100d6 vs 350", "qdr 35", "action 6", "1d1000-500"])
def test_a_chart_fits_a_phone(text):
    assert max(map(len, report_of(odds(text)).chart.splitlines())) <= 25


@pytest.mark.parametrize("text", ["2d6 reroll 1s and 2s", "3d6 exploding 5s and 6s"])
def test_a_caution_offers_no_reading_that_would_need_another(text):
    assert parse(text)[0].caution.other == ""
