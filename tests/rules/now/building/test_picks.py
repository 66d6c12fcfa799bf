"""Exploits that go with a skill, a weapon or a terrain of the player's choosing."""

import json
from copy import deepcopy

import pytest
from pydantic import ValidationError

from rules import RuleError
from rules.engine.game import CheckRequest
from rules.now.building import creation, life_path
from rules.now.catalogue import BOOK
from rules.now.catalogue.chi import Technique
from rules.now.character.sheet import NowSheet
from rules.now.character.stats import load
from rules.now.checks import check
from rules.now.downtime import organizations
from rules.now.downtime.organizations import Charter
from rules.registry import sheet_from_file
from tests.support.encounters import play
from tests.support.heroes import checked, hero, pool_of, shot


def picking(exploit, *picks, sheet=""):
    juno = hero(sheet)
    juno.sheet.stage = creation.BUILT
    life_path.gain_exploit(juno.sheet, exploit)
    for pick in picks:
        assert pick in juno.sheet.owed[0].options
        creation.settle(play(), juno.sheet, pick)
    assert not juno.sheet.owed
    return juno


def damage_dice(juno, weapon, mods=""):
    return shot(juno, weapon, mods).thrown[1]


def test_weapon_mastery_adds_a_damage_die_with_the_two_chosen_weapons():
    ninja = picking("Ninjutsu IV: Weapon Mastery", "Spear", "Club")
    assert [damage_dice(ninja, each) for each in ("Spear", "Club", "Trident")] == [4, 3, 3]
    assert "Ninjutsu IV: Weapon Mastery (Spear; Club)" in ninja.sheet.sections()[4].lines
    with pytest.raises(RuleError, match="does nothing for this roll"):
        damage_dice(ninja, "Trident", "Ninjutsu IV: Weapon Mastery")


def test_a_heavy_gunners_weapon_weighs_nothing_and_later_hits_harder():
    gunner = picking(
        "Heavy Gunner III: This Ain't Heavy", "Gatling Gun", sheet="Gear Gatling Gun + Flamethrower"
    )
    assert load(gunner.sheet) == 20
    life_path.gain_exploit(gunner.sheet, "Heavy Gunner V: Heavy Specialty")
    assert [damage_dice(gunner, each) for each in ("Gatling Gun", "Flamethrower")] == [5, 3]


def test_a_designed_talent_explodes_only_its_two_skills():
    juno = picking("Designed Talent", "stealth", "tactics")
    with pytest.raises(RuleError, match="does nothing for this roll"):
        check.check(play(), deepcopy(juno), CheckRequest("AGI running", mods="designed talent"))
    assert checked(play(5, 4), juno, "AGI stealth", mods="designed talent").total == 9


def test_a_survivor_picks_a_terrain_with_each_grade_and_names_it_for_a_die():
    juno = hero()
    for _ in range(2):
        life_path.take_grade(play(1), juno.sheet, "Survivor")
    juno.sheet.stage, juno.sheet.owed = (
        creation.BUILT,
        [o for o in juno.sheet.owed if o.kind == "pick"],
    )
    creation.settle(play(), juno.sheet, "jungle")
    assert "jungle" not in juno.sheet.owed[0].options
    creation.settle(play(), juno.sheet, "urban")
    assert [pool_of(juno, "STR", mods).dice for mods in ("", "jungle", "urban")] == [1, 2, 2]


def test_picks_and_organizations_pass_an_import_only_if_they_are_sound():
    sheet = picking("Designed Talent", "stealth", "tactics").sheet
    life_path.gain_exploit(sheet, "Realized II")
    sheet.agency = organizations.found("Crimson Sparrows", Charter()).agency
    stored = sheet.model_dump()
    assert sheet_from_file("now", json.dumps(stored)) == sheet
    with pytest.raises(RuleError, match="chosen"):
        sheet_from_file("now", json.dumps(stored | {"chosen": {"Juggling": ["balls"]}}))
    with pytest.raises(ValidationError, match="the book's"):
        NowSheet.model_validate(stored | {"agency": {"type": "Knitting circle"}})


def test_a_second_menu_of_techniques_leaves_out_the_one_just_taken():
    robot = hero()
    robot.sheet.stage = creation.BUILT
    life_path.gain_exploit(robot.sheet, "Advanced Robot IV")
    creation.settle(play(), robot.sheet, "Granite Back")
    assert "Granite Back" not in robot.sheet.owed[0].options


def test_a_menu_of_benefits_says_what_each_is_for():
    jock = hero()
    life_path.gain_exploit(jock.sheet, "Jock I")
    assert "thrown" in jock.sheet.owed[0].options[1]


@pytest.mark.parametrize(("chi", "count"), [(3, 1), (2, 2), (1, 3)])
def test_a_vigilante_masters_more_techniques_the_cheaper_they_are(chi, count):
    sheet = hero().sheet
    sheet.stage = creation.BUILT
    life_path.gain_exploit(sheet, "Vigilante V: Superior Techniques")
    while sheet.owed:
        costs = {name: BOOK[Technique][name].cost for name in sheet.owed[0].options}
        assert max(costs.values()) == (chi if sheet.techniques else 3)
        creation.settle(play(), sheet, next(name for name in costs if costs[name] == chi))
    assert (list(sheet.techniques.values()), sheet.automatic) == ([0] * count, [])


def test_a_typed_technique_can_have_the_cost_that_an_exploit_gave_it():
    sheet = hero("Techniques Dragon Sprint (0 chi) + Rock Fist").sheet
    sheet.set("Techniques", "+granite soul (1 CHI)")
    assert sheet.techniques == {"Dragon Sprint": 0, "Rock Fist": 3, "Granite Soul": 1}


def test_realized_ii_is_for_a_skill_that_already_explodes():
    sheet = hero("Exploits Designed Talent").sheet
    sheet.chosen["Designed Talent"] = ["stealth", "pistols"]
    life_path.gain_exploit(sheet, "Realized II")
    assert sheet.owed[0].options == ["stealth", "pistols"]


def test_grades_can_be_typed_as_the_book_writes_them():
    assert hero("Careers Vigilante IV + Jock I").sheet.careers == [*["Vigilante"] * 4, "Jock"]


def test_the_weapon_picked_for_woh_wee_ah_is_in_the_gear():
    assert [each.name for each in picking("Woh-wee-ah I", "Shotgun").sheet.gear] == ["Shotgun"]


def test_what_would_add_nothing_is_not_offered_again():
    juno = hero("Techniques Granite Back (0 chi), Gear Digiclaws + Artificial Hand")
    for exploit in ("Non-Standard II", "Light Modification I"):
        life_path.gain_exploit(juno.sheet, exploit)
    offered = {name for each in juno.sheet.owed for name in each.options}
    assert offered & {"Granite Back", "Digiclaws", "Artificial Hand"} == {"Artificial Hand"}


def test_a_choice_between_alternatives_survives_an_export():
    juno = hero("Heritage Robot")
    life_path.gain_exploit(juno.sheet, "Non-Standard V")
    read = sheet_from_file("now", juno.sheet.model_dump_json(), BOOK)
    assert read.owed[0].options == ["Techniques", "Industrial Laser"]
