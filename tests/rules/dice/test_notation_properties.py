"""What must hold for any roll at all."""

import random
import re
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from rules import RuleError, odds
from rules.core.randomness import RandomDice
from rules.dice.notation import limits
from rules.dice.notation.parser import parse
from rules.dice.odds.query import ask
from rules.dice.rolling.results import chat_line
from rules.dice.rolling.roller import roll_lines

PIECES = (
    "d d6 dF d% 0 1 2 5 20 999 1000000 + - * / x ( ) ! !! kh kl dl e ro rr mi ma cs t >> > < >= = "
    "vs dc luck L # ; [ ] $ qdr action frag countdown fast difficult . ` − ６ ² İ \\"
)
soup = st.lists(st.sampled_from([*PIECES.split(), " ", " "]), max_size=14).map("".join)
pools = st.builds(
    "{}d{}{}{}{}{}".format,
    st.integers(0, 6),
    st.sampled_from(["4", "6", "20"]),
    st.sampled_from(["", "ro1", "rr<3"]),
    st.sampled_from(["", "!", "!!", "e3"]),
    st.sampled_from(["", "mi2", "ma3"]),
    st.sampled_from(["", "kh2", "dl1", "dh1dl1"]),
)
terms = pools | st.sampled_from(["3", "12", "4dF", "d%", "2 luck", "1 rep"])
sums = st.recursive(
    terms,
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("({})/2".format, inner)
    ),
    max_leaves=5,
)
forms = sums | st.sampled_from(["3d6 vs 9", "qdr 35", "action 6", "frag 1 vs 2", "countdown 3"])


def rolled(text, seed=0):
    return roll_lines(parse(text), RandomDice(random.Random(seed).randbytes))


@settings(max_examples=1500)
@given(soup | st.text(max_size=40))
def test_any_text_gives_a_result_or_a_rule_error_within_the_limits(text):
    try:
        results = rolled(text)
    except RuleError as error:
        assert str(error)
        return
    assert all(f"**{result.headline}**" in chat_line(result) for result in results)
    faces = sum(len(pool.faces) for each in results for pool in getattr(each, "thrown", []))
    assert faces <= limits.DICE_THROWN


def add_up_as_a_reader_would(working):
    def pool_total(found):
        dice = [die for die in found[1].split(", ") if die and not die.startswith("~~")]
        parts = [part for die in dice for part in die.split("→")[-1].split("+")]
        return f"({sum(int(part.split('↻')[-1].rstrip('!')) for part in parts)})"

    text = working.replace("−", "-").replace("×", "*").replace("÷", "//")
    return eval(re.sub(r"(?:\d+ (?:luck|rep)|\d*d[^ ]+) \(([^)]*)\)", pool_total, text))


@settings(max_examples=400)
@given(sums, st.integers())
def test_the_total_equals_the_parts_shown(text, seed):
    (result,) = rolled(text, seed)
    assert add_up_as_a_reader_would(chat_line(result).split(" · ")[1]) == result.total


@settings(max_examples=300)
@given(forms, st.text(st.characters(exclude_characters=";；"), max_size=20), st.integers())
def test_a_label_changes_nothing(text, label, seed):
    def verdict(text):
        return [(each.total, each.success, each.outcome) for each in rolled(text, seed)]

    assert verdict(f"{text} # the {label}") == verdict(f"{text} with {label}") == verdict(text)


@settings(max_examples=300)
@given(soup | forms)
def test_any_text_has_odds_or_a_rule_error(text):
    try:
        if ask(parse(text)[0].form).work > 50_000:
            return
        answer = odds(text)
    except RuleError as error:
        assert str(error)
        return
    assert "%" in str(answer)
    assert answer.chance is None or 0 <= answer.chance <= 1


def test_no_face_is_favoured_by_the_bytes_left_over():
    every_byte_in_turn = RandomDice(lambda size: bytes(range(256)))
    for sides in (6, 10, 100, 255):
        counts = Counter(every_byte_in_turn.throw(256 // sides * sides * 3, sides))
        assert counts == dict.fromkeys(range(1, sides + 1), 256 // sides * 3)


def test_a_large_die_skips_the_numbers_that_would_bias_it():
    numbers = iter([b"\xff\xff\xff\xff", (1999).to_bytes(4)])
    assert RandomDice(lambda size: next(numbers)).throw(1, 1000) == [1000]
