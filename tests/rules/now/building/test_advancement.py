"""Spending XP, and growing older."""

import pytest

from rules import RuleError
from rules.now.building import advancement
from rules.now.character.sheet import NowSheet
from tests.support.encounters import play, take
from tests.support.heroes import chance, step

sheet_of = NowSheet.made_from


@pytest.mark.parametrize(
    ("kind", "name", "price"),
    [
        ("Skill", "pistols", 1500),
        ("Skill", "rifles", 1000),
        ("Attribute", "STR", 3000),
        ("Universal exploit", "Aim", 500),
    ],
)
def test_the_price_of_advances(kind, name, price):
    sheet = NowSheet.made_from("XP 9000, pistols 2")
    take(advancement.page, play(), sheet, "xp", choice=kind, name=name)
    assert sheet.xp == 9000 - price


@pytest.mark.parametrize(
    ("kind", "name", "prices"),
    [
        ("Skill", "pistols", [1000, 2000]),
        ("Skill", "rifles", [1000, 2000]),
        ("Attribute", "STR", [3000, 6000]),
        ("Technique", "Dragon Sprint", [1500, 3000]),
        ("Universal exploit", "Aim", [500, 1000]),
        ("Career grade", "Medic", [1000, 1000]),
        ("Career grade", "Burglar", [2000, 2000]),
    ],
)
def test_cinematic_and_gritty_prices(kind, name, prices):
    paid = []
    for campaign in ("cinematic", "gritty"):
        sheet = sheet_of("XP 9000, pistols 1, Careers Burglar")
        take(advancement.page, chance(campaign=campaign), sheet, "xp", choice=kind, name=name)
        paid.append(9000 - sheet.xp)
    assert paid == prices


def test_downtime_moves_a_character_to_the_next_age():
    sheet = NowSheet.made_from("Heritage Human, Age 20, Exploits Young")
    step(sheet, "years", years="50")
    assert sheet.exploits == ["Old"]


def advance(sheet, kind, name):
    take(advancement.page, chance(), sheet, "xp", choice=kind, name=name)
    sheet.owed.clear()


def test_a_doctorate_takes_two_years_and_college_can_then_be_begun_again():
    sheet = sheet_of("XP 9000, LOG 4, Age 26, Careers College 2")
    advance(sheet, "Career grade", "College")
    assert (sheet.years, sheet.xp) == (28, 6000)
    advance(sheet, "Career grade", "College")
    assert (sheet.years, sheet.xp, sheet.exploits[-1]) == (32, 5000, "College I: Bachelor")


def test_a_cyborg_has_as_many_grades_as_the_end_that_they_started_with():
    sheet = sheet_of("XP 90000, END 2, Careers Cyborg")
    advance(sheet, "Attribute", "END")
    advance(sheet, "Career grade", "Cyborg")
    with pytest.raises(RuleError, match="no further grade"):
        advance(sheet, "Career grade", "Cyborg")


@pytest.mark.parametrize("attribute", ["CHI", "WIL"])
def test_a_machine_mind_never_gains_chi_or_wil(attribute):
    sheet = sheet_of(f"XP 90000, {attribute} 0, Exploits Machine Mind")
    with pytest.raises(RuleError, match="to raise"):
        advance(sheet, "Attribute", attribute)
    advance(sheet, "Career grade", "Martial Artist")
    assert sheet.attributes[attribute] == 0
