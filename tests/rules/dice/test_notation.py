"""The dice language, with scripted faces and totals worked by hand."""

import pytest

from rules import RuleError, roll
from rules.core.errors import NotationError
from rules.core.randomness import ScriptedDice
from rules.dice.notation.parser import parse_with
from rules.dice.rolling.roller import roll_lines

TOTALS = [
    ("5d6", [1, 2, 3, 4, 5], 15),
    ("3D6", [1, 2, 3], 6),
    ("d20", [17], 17),
    ("d%+5", [100], 105),
    ("4dF-2", [-1, 0, 1, 1], -1),
    ("0d6+2", [], 2),
    ("2 + 3 * d4", [4], 14),
    ("(2 + 3) x d4", [4], 20),
    ("d6x2", [4], 8),
    ("d8/2", [7], 3),
    ("-d8/2", [7], -4),
    ("10 - -d4", [3], 13),
    ("4d6kh3", [1, 5, 3, 6], 14),
    ("4d6 kh3", [1, 5, 3, 6], 14),
    ("4d6k3", [1, 5, 3, 6], 14),
    ("4d6kl3", [1, 5, 3, 6], 9),
    ("2d20kh", [4, 19], 19),
    ("4d6d1", [1, 5, 3, 6], 14),
    ("4d6pl1", [1, 5, 3, 6], 14),
    ("4d6ph1", [1, 5, 3, 6], 9),
    ("4d6dh1dl1", [1, 5, 3, 6], 8),
    ("2d6kh5", [1, 5], 6),
    ("2d6dl5", [1, 5], 0),
    ("2d6!", [6, 6, 6, 1, 2], 21),
    ("2d6!-2", [6, 1, 3], 8),
    ("2d6!5", [5, 4, 6, 1], 16),
    ("2d6!>=5", [5, 4, 1], 10),
    ("2d6e5", [5, 6, 5, 1], 17),
    ("2d6e>4", [4, 5, 1], 10),
    ("2d6ie6", [6, 1, 6, 2], 15),
    ("2d6!kh1", [6, 5, 4], 6),
    ("2d6!!kh1", [6, 5, 4], 10),
    ("2d6ro1", [1, 4, 1], 5),
    ("2d6ro<3", [2, 3, 6], 9),
    ("2d6rr1", [1, 1, 1, 2, 5], 7),
    ("2d6!ro1", [6, 1, 2, 1, 3], 11),  # the reroll first, then the added die and its reroll
    ("3d6mi2ma5", [1, 3, 6], 10),
    ("d6!!ma8", [6, 5], 8),
    ("4d10cs>=7", [7, 6, 10, 1], 2),
    ("4d10cs>7", [7, 6, 10, 1], 1),
    ("4d10t7", [7, 6, 10, 1], 2),
    ("4d10>>7", [7, 6, 10, 1], 2),
    ("4d10kl3t7", [7, 6, 10, 1], 1),
    ("2d6 + 1 luck", [3, 4, 6, 2], 15),
    ("4d6 + 1 luck + 2", [1, 1, 1, 1, 6, 6, 1], 19),
    ("d6 + 2d6 luck", [6, 6, 1, 2], 15),
    ("d6+2L", [6, 6, 1, 2], 15),
    ("d6 + 1 luck, dodge", [1, 6, 2], 9),
    ("d6 + d6 LUC!", [1, 6, 2], 9),
    ("d6 + 1 reputation", [1, 6, 2], 9),
    ("d6 \u200e➕ 2", [1], 3),
    ("countdown 1d6", [6], 1),
    ("3d6 luck", [6, 1, 1, 2], 10),
    ("1 rep + 1 tech", [6, 1, 6, 2], 15),
    ("2d6[fire] + 3", [1, 2], 6),
    ("３ｄ６\u00a0−\u00a01 × 2", [1, 2, 3], 4),
    ("`d6 – 1`", [4], 3),
    ("1d20+5; 2d6", [10, 1, 1], 15),
    ("2#d6", [2, 5], 2),
    ("countdown 2", [6, 5, 1, 6], 3),
    ("countdown 2 fast", [4, 5], 1),
]


@pytest.mark.parametrize(("text", "faces", "total"), TOTALS)
def test_totals(text, faces, total):
    assert roll(text, faces).total == total


@pytest.mark.parametrize(
    ("target", "success"),
    [
        ("vs 16", True),
        ("vs. 17", False),
        ("dc16", True),
        (">= 16", True),
        ("≥ 17", False),
        ("> 16", False),
        ("<= 16", True),
        ("< 16", False),
        ("vs difficult", True),
        ("vs demanding", False),
        ("vs Difficult [16]", True),
        ("vs [17]", False),
        ("vs 15 + 2", False),
        ("vs 16 tech support", True),
        ("", None),
    ],
)
def test_targets_against_a_sixteen(target, success):
    assert roll(f"3d6 {target}", [6, 5, 5]).success is success


def test_a_condition_belongs_to_an_operator_only_if_it_touches():
    assert roll("2d6! >= 5", [5, 1]).success is True
    assert roll("2d6!>=5", [5, 1, 1]).success is None


def test_the_left_side_wins_an_opposed_tie():
    assert roll("2d6 vs d6", [1, 2, 3]).success
    assert not roll("2d6 vs d6", [1, 2, 4]).success


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("qdr 35", [17], (17, True, "wild")),
        ("qdr 35", [70], (70, True, "partial")),
        ("qdr 30 + 5", [71], (71, False, "failure")),
        ("qdr 35 vs 40", [18, 41], (18, True, "straight")),
        ("qdr 35 vs 40", [18, 40], (18, False, "straight")),
        ("action 6", [6, 6], (0, False, "jinx")),
        ("action -2", [1, 5], (0, True, "success")),
        ("frag 1 vs 2", [2], (3, None, "gm")),
        ("frag 5 vs 1", [5], (1, True, "two")),
        ("frag 0.8 vs 3 +1", [10], (13, False, "backlash")),
    ],
)
def test_shorthands(text, faces, expected):
    result = roll(text, faces)
    assert (result.total, result.success, result.outcome) == expected


@pytest.mark.parametrize(
    "label",
    ["dodge", "khan", "x-ray", "2nd try", "lucky", "tech-priest", "run @everyone", "sneak\\"],
)
def test_labels_are_kept_as_typed(label):
    assert str(roll(f"3d6 {label}", [1, 2, 3])) == f"**6** · 3d6 (1, 2, 3) · {label}"


def test_the_line_shows_what_became_of_each_die():
    line = str(roll("3d6ro1kh2 + 1 luck vs 16 # d20 Dodge", [1, 2, 5, 4, 6, 1]))
    assert line == "**Success: 16 vs 16** · 3d6ro1kh2 (1 ↻ 4, ~~2~~, 5) + 1 luck (6!+1) · d20 Dodge"


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("4d6kk3", 3),
        ("3d6 + ", 6),
        ("5kh1", 1),
        ("3d6 d20", 4),
        ("(d6", 3),
        ("d6; 2d0", 4),
        ("qdr", 3),
    ],
)
def test_errors_point_at_the_place(text, position):
    with pytest.raises(NotationError) as caught:
        roll(text)
    assert caught.value.pointer == f"{text}\n{' ' * position}^"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "nothing to roll"),
        ("4d6r1", "ro1 .* rr1"),
        ("3d6 ie + 2", "on its dice"),
        ("(2d6)!", "on its dice"),
        ("1d6 % 2", "arithmetic"),
        ("4d6 d1", "4d6dl1"),
        ("8d6 << 3", "cs<=3"),
        ("5d6 vs 16 + 1 luck", "before the target"),
        ("action 6 vs 5", "contest"),
        ("2d1!", "never end"),
        ("1d4rr<4!", "never end"),
        ("d6rr<7", "never end"),
        ("1d6/0", "divides by zero"),
        ("d6 vs dificult", "Did you mean Difficult"),
        ("50000000d6", "1,000 dice"),
        ("2#501d6", "1,000 dice"),
        ("countdown 1001", "1,000 dice"),
        ("1000d100!>1", "10,000 dice"),
        ("d1000001", "1,000,000 sides"),
        ("51#d6", "50 rolls"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1+" * 500 + "1", "1,000 characters"),
        ("9" * 900, "15 digits"),
        ("999999999*999999999", "15 digits"),
        ("$sneak", r"no macro \$sneak"),
        (None, "is text"),
    ],
)
def test_refusals_say_why(text, reason):
    with pytest.raises(RuleError, match=reason):
        roll(text)


@pytest.mark.parametrize("faces", [[1], [1, 2, 3], [1, 7], [0, 1], [1, "2"], [1, 2.0], 5])
def test_faces_must_fit_the_roll_exactly(faces):
    with pytest.raises(RuleError):
        roll("2d6", faces)


MACROS = {
    "sneak": "d6 + 1 vs 5 # Sneak",
    "both": "2#$sneak; qdr 35",
    "ping": "$pong",
    "pong": "1 + $ping",
    "wide": "+".join(["$sneak"] * 100),
    "broken": "d6 +",
}


def roll_with_macros(text, faces=()):
    results = roll_lines(parse_with(text, MACROS), ScriptedDice(faces))
    return [(each.total, each.success, each.line.label) for each in results]


def test_a_macro_is_bracketed_and_lends_its_target_and_label():
    assert roll_with_macros("$Sneak * 2", [2]) == [(6, True, "Sneak")]
    assert roll_with_macros("$sneak vs 3 past the guard", [2]) == [(3, True, "past the guard")]
    assert [total for total, *_ in roll_with_macros("$both", [1, 2, 50])] == [2, 3, 50]


def test_a_macro_in_a_label_is_only_text():
    assert roll_with_macros("d6 # pay $ping", [2]) == [(2, None, "pay $ping")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("$ping", r"\$ping → \$pong → \$ping"),
        ("$wide", "1,000 characters"),
        ("$both + 1", "stand alone"),
        ("$broken", r"In \$broken"),
        ("$snek", r"Did you mean \$sneak"),
        ("20#$both", "50 rolls"),
    ],
)
def test_bad_macros_are_refused(text, reason):
    with pytest.raises(RuleError, match=reason):
        roll_with_macros(text)
