import pytest

from rules import RuleError
from rules.narcissist.character.ratings import rating_of
from rules.narcissist.character.sheet import NarcissistSheet
from rules.now.character.sheet import NowSheet
from rules.now.character.stats import health_left, pool_left
from rules.nycos.sheet import NycosSheet


def made(kind, text):
    sheet = kind()
    sheet.paste(text)
    return sheet


def test_now_derived_statistics():
    sheet = made(NowSheet, "STR 6, agility: 7\nEND=5; WIL 4, LOG 3, Hardy 2, running 1, size small")
    assert sheet.derived == {
        "HEALTH": 2 * (5 + 2 + 4),
        "DEFENSE": 6 + 7 + 2 + 2,
        "MENTAL DEFENSE": 4 + 3,
        "SPEED": 4 + 1 + 2,
        "CLIMB": 3,
        "JUMP": 7,
        "JUMP up": 3,
        "CARRY": 110,
        "SOAK": 0,
    }
    assert NowSheet().derived["HEALTH"] == 10


def test_an_override_stands_until_it_is_erased():
    sheet = made(NowSheet, "mental defence 14, WIL 9")
    assert sheet.derived["MENTAL DEFENSE"] == 14
    sheet.set("MENTAL DEFENSE", "auto")
    assert sheet.derived["MENTAL DEFENSE"] == 11


def test_pools_follow_their_scores_and_keep_what_is_spent():
    sheet = made(NowSheet, "LUC 6, LUCK left -1, HEALTH left -4, LUC 10, END 8")
    assert (pool_left(sheet, "LUCK"), health_left(sheet)) == (3, 16)


def test_nycos_foundation_and_cores():
    sheet = made(NycosSheet, "Brilliance 20, Cognizance 20, Grace 20, Animal Ken 33")
    assert sheet.foundation == 23
    assert sheet.sections()[4].lines == ["Animal Ken 33 (Core 7)"]


def test_narcissist_skills_follow_their_attribute_unless_a_rating_is_given():
    sheet = made(NarcissistSheet, "Mind 4, history J6, Law 6, Stealth master, Mind 5")
    assert [rating_of(sheet, each).total for each in ("History", "Law", "Stealth", "Finance")] == [
        7,
        6,
        7,
        3,
    ]


@pytest.mark.parametrize(("frag", "ratings"), [(3, [3, 3, 3]), (4, [3, 3, 1]), (6, [3, 1, -1])])
def test_frag_and_ip_lower_ratings(frag, ratings):
    sheet = made(NarcissistSheet, f"Frag {frag}, IP 1")
    assert [rating_of(sheet, each).total for each in ("Body", "Mind", "Quick")] == ratings


@pytest.mark.parametrize("kind", [NowSheet, NarcissistSheet, NycosSheet])
def test_every_sheet_takes_its_own_example(kind):
    assert len(kind().paste(kind.example)) == kind.example.count(",") + 1


def test_fields_of_several_words():
    sheet = made(
        NarcissistSheet,
        "Now 1999/03/10 14:30, Span left 20d 3h, Place Old Town, Crash points 2\nNotes tall, quiet",
    )
    wanted = {"Now": "1999/03/10 14:30", "Span left": "20d 3h", "Place": "Old Town"}
    assert wanted.items() <= sheet.fields().items()
    assert (len(sheet.crash_points), sheet.notes, sheet.skills) == (2, "tall, quiet", {})


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    [
        (NowSheet, "STR four", "whole number"),
        (NowSheet, "STR -3", "from 0 to 200"),
        (NowSheet, "pistols", "field and a value"),
        (NowSheet, "Sise large", "Did you mean Size"),
        (NowSheet, "pistols none", "no skill"),
        (NowSheet, ",".join(f"skill{n} 1" for n in range(61)), "60 skills"),
        (NarcissistSheet, "Span 1.5", "Span is"),
        (NarcissistSheet, "Span left 2y", "at most 365d"),
        (NarcissistSheet, "History expert", "rating or a title"),
        (NycosSheet, "Grace 1e9", "whole number"),
    ],
)
def test_bad_fields_are_refused(kind, text, reason):
    with pytest.raises(RuleError, match=reason):
        made(kind, text)
