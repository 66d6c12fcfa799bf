"""The life path, and the choices that it leaves to the player."""

import pytest

from rules.engine.actors import Actor
from rules.now.building import creation, life_path
from rules.now.character.model import PendingChoice
from rules.now.character.sheet import NowSheet
from rules.now.character.warnings import warnings_for
from tests.support.encounters import play
from tests.support.heroes import chance, hero

sheet_of = NowSheet.made_from


@pytest.mark.parametrize("seed", range(20))
def test_a_random_character_is_complete(seed):
    sheet, dice = NowSheet(), chance(seed)
    creation.settle(dice, sheet, None)
    while sheet.owed:
        steps = creation.page(dice, Actor.alone("me", "Me", sheet)).actions
        assert sum(bool(each.menu) for each in steps) <= 4
        creation.settle(dice, sheet, None)
    assert (len(sheet.careers), sum(sheet.skills.values())) == (5, 10)
    assert sheet.money >= 60 * sheet.attributes["$$"]
    assert {"Aim", "Feint"} & set(sheet.exploits)
    assert warnings_for(sheet) == []


@pytest.mark.parametrize(
    ("size", "face", "becomes"),
    [
        ("medium", 1, "small"),
        ("small", 1, "small"),
        ("large", 1, "medium"),
        ("medium", 6, "large"),
        ("large", 6, "large"),
    ],
)
def test_an_extreme_build_moves_size_one_step_and_never_further_from_medium_than_that(
    size, face, becomes
):
    sheet = sheet_of("Heritage Mutant")
    life_path.SETTLE["size"](
        play(*[face] * 16), sheet, PendingChoice(kind="size", prompt="", options=[]), size
    )
    assert sheet.size == becomes


def test_a_cyborg_gets_an_implant_with_each_grade():
    sheet = NowSheet()
    for _ in range(2):
        life_path.take_grade(play(1), sheet, "Cyborg")
    assert [each.kind for each in sheet.owed].count("implant") == 2


@pytest.mark.parametrize(("first", "second"), [("WIL", "END"), ("END", "WIL")])
def test_college_raises_will_and_endurance_by_turns(first, second):
    sheet, offered = hero("LOG 3").sheet, []
    for pick in (first, second, first):
        sheet.owed.clear()
        life_path.take_grade(play(), sheet, "College")
        boost = sheet.owed.pop(0)
        offered.append(boost.options)
        life_path.SETTLE["boost"](play(), sheet, boost, pick)
    assert offered == [["WIL", "END"], [second], [first]]


def test_money_4_starts_with_at_least_240_dollars():
    sheet = sheet_of("$$ 4, LUC 0, Heritage Human")
    sheet.stage, sheet.owed = (
        creation.GRADES + 2,
        [PendingChoice(kind="exploit", prompt="", options=["Aim"])],
    )
    creation.settle(play(1, 1), sheet, "Aim")
    assert sheet.money == 240
