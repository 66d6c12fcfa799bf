"""What is attacked with: its size, its range and its ammunition."""

import pytest

from rules import RuleError
from rules.now.catalogue.armor import SHIELDS
from rules.now.character.resolver import figure
from rules.now.combat.events import Attacked, NotCarried
from tests.support.encounters import every, last, play
from tests.support.heroes import Always, always, attack, dummy, hero, in_order, shot, step


def weapon_used(juno, mods=""):
    return last(attack(always(4), juno, dummy(), "", mods), Attacked).weapon


@pytest.mark.parametrize(
    ("sheet", "mods", "weapon"),
    [
        ("", "", "Unarmed"),
        ("AGI 6, pistols 3, Gear Knife/dagger + Pistol", "", "Pistol"),
        ("AGI 6, knives 3, Gear Pistol + Knife/dagger", "", "Knife/dagger"),
        ("AGI 6, Gear Pistol + Shotgun", "", "Shotgun"),
        ("AGI 6, boxing 6, Gear Club", "", "Unarmed"),
        ("AGI 6, Gear Frag grenade + Missile Launcher + Club", "", "Club"),
        ("AGI 6, swords 6, Gear Sword, longsword + Pistol", "90 feet", "Pistol"),
        ("AGI 6, pistols 6, Exploits Feint, Gear Pistol + Club", "feint", "Club"),
        ("Size tiny, Gear Trident", "", "Unarmed"),
    ],
)
def test_with_none_named_it_is_the_best_that_can_do_what_is_asked(sheet, mods, weapon):
    assert weapon_used(hero(sheet), mods) == weapon


@pytest.mark.parametrize(
    ("size", "gear", "parts", "damage"),
    [
        ("medium", "Club", {"AGI": 4}, 2),
        ("small", "Club", {"STR": 2}, 2),
        ("small", "Club (undersized)", {"AGI": 4}, 2),
        ("medium", "Club (oversized)", {"STR": 2}, 3),
        ("large", "Club (oversized)", {"AGI": 4}, 3),
        ("tiny", "Rifle", {"AGI": 4}, 2),
    ],
)
def test_a_melee_weapon_a_size_too_big_takes_str(size, gear, parts, damage):
    juno = hero(f"STR 3, AGI 10, Size {size}, Gear {gear}")
    made = shot(juno, juno.sheet.gear[0].name)
    assert (made.parts, made.thrown[1]) == (parts, damage)


@pytest.mark.parametrize(("size", "gear"), [("tiny", "Club"), ("small", "Club (oversized)")])
def test_one_that_is_two_sizes_too_big_cannot_be_used(size, gear):
    with pytest.raises(RuleError, match="too big"):
        shot(hero(f"Size {size}, Gear {gear}"), "Club")


@pytest.mark.parametrize(("weapon", "lost"), [("Club", 0), ("Quarterstaff", 1)])
def test_a_weapon_that_takes_both_hands_leaves_none_for_a_shield(weapon, lost):
    juno = hero(f"Gear {weapon} + {next(iter(SHIELDS))}")
    before = figure(juno.sheet, "DEFENSE")
    shot(juno, weapon)
    assert figure(juno.sheet, "DEFENSE") == before - lost


@pytest.mark.parametrize(("unit", "feet"), [("10 feet", 10), ("squares", 5)])
@pytest.mark.parametrize(
    ("gear", "units"),
    [
        ("mastercraft Bow, longbow", 30),
        ("artisan Rifle", 40),
        ("superior Shotgun", 5),
        ("Rifle (Scope)", 30),
        ("Rifle (Silencer)", 10),
    ],
)
def test_range_increments(gear, units, unit, feet):
    juno = hero(f"Gear {gear}")
    edge = units * feet
    shots = [shot(juno, "", f"{each} feet", range_unit=unit) for each in (edge, edge + 1)]
    assert [each.parts.get("Range", 0) for each in shots] == [0, -1]


@pytest.mark.parametrize(
    ("unit", "weapon", "feet", "extra"),
    [
        ("10 feet", "Pistol", 5, {"sidearm": 1}),
        ("10 feet", "Pistol", 100, {}),
        ("10 feet", "Pistol", 101, {"Range": -1}),
        ("10 feet", "Pistol", 500, {"Range": -4}),
        ("10 feet", "Spear", 60, {"Range": -1}),
        ("squares", "Pistol", 5, {"sidearm": 1}),
        ("squares", "Pistol", 50, {}),
        ("squares", "Pistol", 51, {"Range": -1}),
        ("squares", "Pistol", 250, {"Range": -4}),
        ("squares", "Spear", 30, {"Range": -1}),
    ],
)
def test_each_increment_after_the_first_costs_a_die(unit, weapon, feet, extra):
    parts = shot(hero("STR 21, AGI 21"), weapon, f"{feet} feet", range_unit=unit).parts
    # A spear is large, and so takes STR.
    assert parts == {"STR" if weapon == "Spear" else "AGI": 6} | extra


@pytest.mark.parametrize(
    ("unit", "weapon", "most"),
    [
        ("10 feet", "Pistol", 500),
        ("squares", "Pistol", 250),
        ("10 feet", "Club", 5),
        ("10 feet", "Whip", 10),
        # A distance that is printed with its unit stands.
        ("10 feet", "Frag grenade", 75),
        ("squares", "Frag grenade", 75),
    ],
)
def test_out_of_reach(unit, weapon, most):
    assert shot(hero("AGI 55"), weapon, f"{most} feet", range_unit=unit).thrown
    with pytest.raises(RuleError, match=f"reaches {most} feet"):
        shot(hero("AGI 55"), weapon, f"{most + 1} feet", range_unit=unit)


@pytest.mark.parametrize(
    ("weapon", "mods", "lacking"),
    [
        ("Rifle", "", "Rifle"),
        ("Frag grenade", "", "Frag grenade"),
        ("Spear", "thrown", "Spear"),
        ("Pistol", "Hollow point rounds", "Hollow point rounds"),
    ],
)
def test_firing_what_is_not_carried_is_refused_a_player_and_the_gm_is_warned(weapon, mods, lacking):
    juno = hero("AGI 10, STR 10, Gear Pistol")
    with pytest.raises(RuleError, match=f"has no {lacking}"):
        attack(play(), juno, dummy(), weapon, mods)
    context = attack(always(4), juno, dummy(), weapon, mods)
    assert (last(context, NotCarried).name, last(context, Attacked).is_hit) == (lacking, True)


def test_a_club_can_be_picked_up_anywhere_and_what_is_carried_needs_no_warning():
    for gear, warnings in ("none", 1), ("Club", 0):
        context = attack(play(1, 1, 1), hero(f"Gear {gear}"), dummy(), "Club")
        assert len(every(context, NotCarried)) == warnings


def test_ammunition_counts_only_when_it_is_named():
    loaded = "AGI 10, Gear Hollow point rounds"
    assert shot(hero(loaded), "Pistol").thrown == [4, 2]
    assert shot(hero(loaded), "Pistol", "hollow point rounds").thrown == [3, 3]


def test_shots_are_counted_once_a_capacity_is_entered():
    juno = hero("Gear Pistol")
    step(juno.sheet, "fit", name="Pistol", upgrade="1 shot")
    shot(juno)
    with pytest.raises(RuleError, match="is empty"):
        shot(juno)


def test_the_last_weapon_is_forgotten_once_it_has_left_the_sheet():
    fight = in_order(["Thug"], Ann="Gear Pistol + Club", Thug="HEALTH 90")
    fight.context.dice, fight.roll = Always(4), lambda *_: None
    fight.attack("Ann", "Thug", "Pistol")
    fight["Ann"].sheet.use_up("Pistol")
    assert fight.encounter.last_weapon(fight["Ann"]) == ""
