"""What the card says of a sheet that departs from the book."""

import pytest

from rules.now.catalogue import BOOK
from rules.now.catalogue.creatures import READY_MADE, Creature
from rules.now.catalogue.heritages import HERITAGES
from rules.now.catalogue.weapons import Weapon
from rules.now.character import stat_blocks
from rules.now.character.sheet import NowSheet
from rules.now.character.warnings import MOST_SHOWN, TO_CHECK


def lines_of(sheet, title=TO_CHECK):
    return next(each.lines for each in sheet.sections() if each.title == title)


def card_of(sheet):
    return "\n".join(
        f"{title}\n{(chr(10) if private else ' · ').join(lines)}"
        for title, lines, private in sheet.sections()
        if lines
    )


@pytest.mark.parametrize(
    ("gear", "why"),
    [
        ("longsword", "Sword, longsword"),
        ("scimitar", "Sword, scimitar"),
        ("Club (Scope)", "does not take Scope"),
        ("Club (Double clip)", "does not take Double clip"),
        ("Pistol (Ablative)", "does not take Ablative"),
        ("Van (Scope)", "does not take Scope"),
        ("Backpack (Rockets)", "does not take Rockets"),
        ("Pistol (oversized)", "Only a melee weapon"),
        ("Rifle (Scope, Scope)", "already"),
        ("Pistol (Scope, Silencer, ID-matched, Stealthy)", "no slot free"),
        ("Van (Remote Control)", "needs Wideband Receivers"),
        ("Motorcycle (Cable Launcher, Cable Launcher)", "4 space"),
    ],
)
def test_an_upgrade_that_does_not_fit_is_kept_with_a_warning(gear, why):
    sheet = NowSheet.made_from(f"Gear {gear}")
    (warning,) = lines_of(sheet)
    assert (why in warning, list(map(str, sheet.gear))) == (True, [gear])


@pytest.mark.parametrize(
    "gear",
    [
        "Rifle (Scope)",
        "Club (oversized)",
        "Club (high, holistic, Dragon Sprint)",
        "Rifle (Combined weapon) + Spear (Combined weapon)",
        "Van (Remote Control, Wideband Receivers)",
        "Grandfather's musket (Scope)",
    ],
)
def test_what_the_shop_would_sell_gets_no_warning(gear):
    assert lines_of(NowSheet.made_from(f"Gear {gear}")) == []


@pytest.mark.parametrize("heritage", HERITAGES)
def test_a_typed_heritage_lists_its_exploits_in_a_form_that_can_be_typed(heritage):
    sheet = NowSheet.made_from(f"Heritage {heritage}")
    (warning,) = lines_of(sheet)
    assert sheet.exploits == []
    sheet.set("Exploits", warning.partition(": ")[2])
    assert (sheet.exploits, lines_of(sheet)) == (list(HERITAGES[heritage].exploits), [])


@pytest.mark.parametrize(
    ("text", "lacking"),
    [
        ("Careers Burglar 3, Exploits Burglar II", ["Burglar I + Burglar III"]),
        ("Careers Prison 3", ["Prison I"]),
        ("Careers Assassin 2, Exploits Assassin II", []),
    ],
)
def test_a_typed_career_lists_the_exploits_of_its_grades(text, lacking):
    assert [each.partition(": ")[2] for each in lines_of(NowSheet.made_from(text))] == lacking


def test_the_books_own_sheets_get_no_warning():
    sheets = [
        *map(stat_blocks.ready_made, READY_MADE),
        *(stat_blocks.spawn(BOOK, name) for name in BOOK[Creature]),
    ]
    assert [line for each in sheets for line in lines_of(each)] == []


def test_a_long_list_is_cut_short():
    gear = " + ".join(f"{name} (Rockets)" for name in list(BOOK[Weapon])[: MOST_SHOWN + 3])
    assert lines_of(NowSheet.made_from(f"Gear {gear}"))[MOST_SHOWN:] == ["And 3 more."]


@pytest.mark.parametrize(("body", "speed"), [("Avian", "FLY 5"), ("Aquatic", "SWIM 5")])
def test_a_card_with_warnings_and_another_speed_reads_back_the_same(body, speed):
    sheet = NowSheet.made_from(
        f"Heritage Human, Careers Burglar 2, Body {body}, Gear Club (Scope) + Pistol (oversized)"
    )
    assert (speed in lines_of(sheet, "Derived"), len(lines_of(sheet))) == (True, 4)
    copy = NowSheet()
    reading = copy.read(card_of(sheet))
    assert (copy, reading.left_out, reading.kept) == (sheet, [], [])
