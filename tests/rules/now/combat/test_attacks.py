"""One attack: its pool, what is paid from it, and what it does."""

import pytest

from rules import RuleError
from rules.now.catalogue import BOOK
from rules.now.character import stat_blocks
from rules.now.character.resolver import figure
from rules.now.character.situation import Situation
from rules.now.character.stats import soak, vulnerability
from rules.now.combat.encounter import NowCombat
from rules.now.combat.events import Attacked, DamageRolled
from tests.support.encounters import Skirmish, last, play
from tests.support.heroes import always, attack, chance, creature, dummy, hero, pool_of, shot, use


@pytest.mark.parametrize(
    ("sheet", "weapon", "mods", "dice"),
    [
        ("AGI 55", "Shotgun", "trade 1", (8, 4)),
        ("AGI 55", "Shotgun", "trade 3", (4, 6)),
        ("AGI 21, Exploits Deadly Strike", "Pistol", "trade 2", (3, 4)),
        # Quality adds to the attack alone.
        ("AGI 1, INT 1, archery 3", "Bow, longbow", "mastercraft", (5, 2)),
        ("AGI 1, INT 1, rifles 4, Gear artisan Rifle", "Rifle", "", (6, 2)),
    ],
)
def test_attack_and_damage_dice(sheet, weapon, mods, dice):
    assert tuple(shot(hero(sheet), weapon, mods).thrown) == dice


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [
        (
            "Rifle",
            {
                "range 1": -1,
                "prone target": -1,
                "cover": -2,
                "obscured target": -2,
                "crossfire": 1,
                "pinned down": 1,
                "aim": 1,
                "firing into melee": -2,
                "higher ground": 1,
            },
        ),
        ("Club", {"flanking": 1, "prone target": 2, "higher ground": 1, "target unaware": 2}),
    ],
)
def test_attack_modifiers(weapon, dice):
    pools = {mods: shot(hero("AGI 15, Exploits Aim"), weapon, mods).thrown[0] for mods in dice}
    assert {mods: count - 5 for mods, count in pools.items()} == dice


def test_cover_aim_and_a_luck_die():
    parts, thrown = shot(hero("AGI 6, Exploits Aim"), "Pistol", "cover, aim, 1 luck")
    assert (parts, thrown[:2]) == ({"AGI": 3, "Cover": -2, "Aim": 1, "LUCK": 1}, [2, 1])


def test_three_exploits_in_one_manoeuvre():
    juno = hero("AGI 15, Exploits Reckless Act + Aim + Disarm")
    parts, thrown = shot(juno, "Pistol", "reckless act, aim, disarm")
    assert (parts, thrown[0]) == ({"AGI": 5, "Reckless Act": 1, "Aim": 1, "for Disarm": -3}, 4)


def test_crossfire_stops_at_three_dice_and_a_sidearm_likes_close_quarters():
    assert shot(hero("AGI 6"), "Pistol", "crossfire 9").parts == {"AGI": 3, "Crossfire": 3}
    assert shot(hero("AGI 6"), "Pistol", "adjacent").parts == {"AGI": 3, "sidearm": 1}


@pytest.mark.parametrize(
    ("exploits", "rule", "left"),
    [("none", "once", 2), ("Deadly Strike", "once", 3), ("Deadly Strike", "unlimited", 4)],
)
def test_trading_attack_dice_for_damage(exploits, rule, left):
    shooter = hero(f"AGI 6, pistols 6, Exploits {exploits}")
    assert shot(shooter, "Pistol", "trade 2", deadly_strike=rule).thrown == [left, 2 + 2]
    with pytest.raises(RuleError, match="must be left"):
        shot(shooter, "Pistol", "trade 4")


def test_an_exploit_is_paid_for_in_dice_and_applies_on_a_hit():
    target = dummy()
    thrown = shot(hero("AGI 10, Exploits Trip"), "", "trip", target).thrown
    assert (thrown[0], "Prone" in target.sheet.conditions) == (4 - 2, True)
    parts, thrown = shot(hero("AGI 10"), "Pistol", "cover", target)
    assert (parts, thrown[0]) == ({"AGI": 4, "Cover": -2, "Prone target": -1}, 1)


def test_achilles_heel_goes_past_soak_once_for_each_target():
    attacker = hero("AGI 21, Exploits Achilles Heel")
    one, other = (hero("DEFENSE 1, HEALTH 99, SOAK 50", name) for name in "AB")
    for target in (one, other):
        attack(chance(), attacker, target, "", "achilles heel")
        assert target.sheet.damage
    with pytest.raises(RuleError, match="no uses left on them"):
        attack(chance(), attacker, one, "", "achilles heel")


def test_a_reckless_act_counts_once_and_helps_the_next_attacker():
    reckless, foe = hero("AGI 6, HEALTH 99, Exploits Reckless Act"), hero("AGI 6, HEALTH 99", "Foe")
    twice = shot(reckless, "Pistol", "reckless act, reckless act", foe)
    assert twice.parts == {"AGI": 3, "Reckless Act": 1}
    assert shot(foe, "Pistol", "", reckless).thrown[0] == 3 + 2


def test_luck_for_damage_that_is_not_there_is_refused_before_the_roll():
    with pytest.raises(RuleError, match="takes 2 LUCK dice, and there are 1"):
        attack(play(), hero(), dummy(), "", "damage luck 1", luck=1)


@pytest.mark.parametrize(
    ("condition", "mods"),
    [("none", "helpless target"), ("Unconscious", ""), ("Asleep", ""), ("Paralyzed", "")],
)
@pytest.mark.parametrize(("weapon", "is_hit"), [("Club", True), ("Pistol", False)])
def test_a_helpless_target_is_always_hit_in_melee(condition, mods, weapon, is_hit):
    target = dummy(f"DEFENSE 99, HEALTH 99, Conditions {condition}")
    attacked = last(attack(always(4), hero(), target, weapon, mods), Attacked)
    assert (attacked.is_hit, attacked.roll is None, target.sheet.damage) == (
        is_hit,
        is_hit,
        8 * is_hit,
    )


@pytest.mark.parametrize("condition", ["Stunned", "Immobilized", "Grabbed", "Prone"])
def test_someone_who_is_only_hindered_is_not_helpless(condition):
    target = dummy(f"DEFENSE 99, Conditions {condition}")
    assert not last(attack(always(4), hero(), target, "Club"), Attacked).is_hit


def test_a_machine_is_immune_to_mental_attacks():
    android = creature("Killer Android")
    assert (shot(hero("AGI 55"), "", "mental", android).thrown, android.sheet.damage) == ([10], 0)


def test_any_type_finds_a_weakness_and_only_all_of_them_meet_a_resistance():
    bite = last(attack(chance(), creature("Wolf"), dummy(), "Bite"), DamageRolled)
    assert bite.damage_type == "stabbing/crushing"
    curtain = Situation.of(creature("Curtain").sheet)
    assert [soak(curtain, kind) for kind in ("blunt", "blunt/heat")] == [10, 0]
    assert vulnerability(curtain, "blunt/heat") == 1
    coated = Situation.of(hero("Gear Kevlar coat, long").sheet)
    assert [soak(coated, kind) for kind in ("crushing", "crushing/stabbing")] == [6, 0]


def test_a_vehicle_is_harder_to_hit_on_the_move_and_rams_with_its_speed():
    car = stat_blocks.spawn(BOOK, "Automobile, compact")
    assert figure(car, "DEFENSE") == 20
    fight = Skirmish(NowCombat, [3], A="HEALTH 99", Car=car)
    fight.do("Car", "ram", "A", "", 1, 2, 3, 4, 5)
    assert fight["A"].sheet.damage == 15


def test_heart_of_stone_does_nothing_for_an_extreme_condition():
    juno = hero("END 10, WIL 3, CHI 6, Techniques Heart of Stone")
    use(always(4), juno, "Heart of Stone")
    juno.sheet.conditions["Paralyzed"] = 0
    with pytest.raises(RuleError, match="Paralyzed"):
        attack(always(4), juno, dummy())


def test_a_toolkits_dice_are_under_the_cap():
    sheet = "AGI 6, thievery 3, Gear Thieves Tools (superior), Careers Street Thug 3 + Burglar {}"
    assert [pool_of(hero(sheet.format(n)), "AGI thievery").dice for n in (2, 3, 5)] == [5, 6, 7]
