"""Entries whose words in the book are about squares, sight and who stands next to whom."""

import pytest

from rules.core.errors import RuleError
from rules.engine.actions import Intent
from rules.engine.encounter.events import Went
from rules.now.combat.events import Attacked
from rules.now.effects.events import Attempted, LeftToTheGm, StoppedBy
from tests.support.encounters import every, last
from tests.support.heroes import creature
from tests.support.now_maps import attacked, fight_on, go, positions, until, where


def use(fight, who, what, *targets):
    fight.encounter.perform(fight.context, Intent("use", who, targets, {"value": what}))


def conditions(fight, who):
    return dict(fight[who].sheet.conditions)


@pytest.mark.parametrize(
    ("rows", "exploit", "is_allowed"),
    [
        (["A...#...T"], "Ricochet", True),
        (["A#......T"], "Blind Shot", True),
        (["A...#...T"], "Blind Shot", False),
        (["A#..#...T"], "Blind Shot", False),
        (["A......#T"], "Firearm Aficionado V: Curving Trajectories", True),
        (["A#......T"], "Trip", False),
    ],
)
def test_a_shot_at_someone_out_of_sight(rows, exploit, is_allowed):
    fight = fight_on(*rows, Ann=f"AGI 28, LUC 10, CHI 3, Exploits {exploit}")
    if is_allowed:
        fight.attack("Ann", "Thug", "Pistol", mods=exploit)
        assert attacked(fight) == ["Thug"]
    else:
        with pytest.raises(RuleError, match="blocked"):
            fight.attack("Ann", "Thug", "Pistol", mods=exploit)


def test_a_bomb_catches_friend_and_foe_within_its_radius():
    fight = fight_on("A...B.T..U")
    fight["Ann"].sheet.set("Gear", "+Exploding Cigarette")
    use(fight, "Ann", "Exploding Cigarette", "Thug")
    hurt = {name: fight[name].sheet.damage for name in ("Ann", "Bob", "Thug", "Ugo")}
    assert hurt == {"Ann": 0, "Bob": 8, "Thug": 8, "Ugo": 0}


@pytest.mark.parametrize(("row", "rounds"), [("AT.....", 2), ("AT...#.", 1), ("AT.#...", None)])
def test_god_fist_winds_for_the_distance_really_gone(row, rounds):
    fight = fight_on(row, Ann="AGI 21, Exploits Southern Shaolin III: God Fist")
    fight.attack("Ann", "Thug", "Unarmed", mods="Knockback 2")
    assert conditions(fight, "Thug").get("Dazed") == rounds


def test_a_sliding_fusillade_cannot_turn_a_corner():
    fight = fight_on(
        "A.#..", "..#..", ".....", "....T", Ann="Exploits Gun Fu II: Sliding Fusillade"
    )
    use(fight, "Ann", "Sliding Fusillade")
    with pytest.raises(RuleError, match="straight line"):
        go(fight, "Ann", "D1")
    go(fight, "Ann", "A4")
    assert where(fight, "Ann") == "A4"


def test_a_flowing_attacker_has_an_attack_for_each_square():
    fight = fight_on("A....T", Ann="AGI 28, Exploits Southern Shaolin IV: Flowing Attacker")
    go(fight, "Ann", "C1")
    for _ in range(2):
        use(fight, "Ann", "Flowing Attacker")
    with pytest.raises(RuleError, match="no uses left"):
        use(fight, "Ann", "Flowing Attacker")


@pytest.mark.parametrize(("row", "end"), [("A...T.......", "I1"), ("A...T....#..", "G1")])
def test_a_trample_goes_on_through_its_victim(row, end):
    rows = [row, *[row.replace("A", ".").replace("T", ".")] * 2]
    fight = fight_on(*rows, Ann="STR 28, SPEED 8, Size enormous, Exploits Trample")
    fight.attack("Ann", "Thug", "Unarmed", mods="Trample")
    assert (where(fight, "Ann"), "Prone" in conditions(fight, "Thug")) == (end, True)


def test_a_hold_ends_when_the_holder_walks_off():
    fight = fight_on("...", ".AT", Ann="STR 21, Exploits Grab")
    fight.attack("Ann", "Thug", "Unarmed", mods="Grab")
    go(fight, "Ann", "B1")
    assert "Grabbed" in conditions(fight, "Thug")
    until(fight, "Ann")
    go(fight, "Ann", "A1")
    assert "Grabbed" not in conditions(fight, "Thug")


def test_four_of_a_pack_overwhelm_for_as_long_as_they_stay():
    pack = dict.fromkeys(("Ann", "Bob", "Cal", "Dee"), "Exploits Pack Attack")
    fight = fight_on("A.B.", "..TC", "..D.", **pack)
    go(fight, "Ann", "B1")
    assert list(conditions(fight, "Thug")) == ["Sick"]
    go(fight, "Ann", "A1")
    assert not conditions(fight, "Thug")


def test_the_frightened_cannot_go_nearer():
    fight = fight_on(
        "A...T.", "......", Ann="REP 28, Exploits Crusading Antihero V: Legendary Killer"
    )
    use(fight, "Ann", "Legendary Killer", "Thug")
    until(fight, "Thug")
    with pytest.raises(RuleError, match="nearer"):
        go(fight, "Thug", "D1")
    go(fight, "Thug", "F1")
    assert where(fight, "Thug") == "F1"


@pytest.mark.parametrize(("gap", "rolls"), [(3, ["Ann"]), (4, [])])
def test_an_aura_is_rolled_by_whoever_starts_a_turn_in_it(gap, rolls):
    row = "A" + "." * gap + "T.."
    fight = fight_on(row, *["." * len(row)] * 2, Thug=creature("Freak Monster").sheet)
    until(fight, "Ann")
    assert [each.who.label for each in every(fight.context, Attempted)] == rolls


@pytest.mark.parametrize(("gap", "is_stunned"), [(7, False), (8, True)])
def test_an_attack_within_forty_feet_ends_an_instant_icon(gap, is_stunned):
    row = "BA.U" + "." * gap + "T"
    fight = fight_on(row, Ann="CHI 28, WIL 28, CHA 28, Techniques Instant Icon")
    use(fight, "Ann", "Instant Icon", "Thug")
    assert "Stunned" in conditions(fight, "Thug")
    fight.attack("Ann", "Ugo", "Pistol")
    assert ("Stunned" in conditions(fight, "Thug")) is is_stunned


def test_a_teleport_tells_how_far_it_went():
    fight = fight_on("A.#..T", Ann="CHI 28, WIL 28, Techniques Step Beyond")
    use(fight, "Ann", "Step Beyond")
    go(fight, "Ann", "E1")
    assert last(fight.context, Went).squares == 4


@pytest.mark.parametrize(("row", "dice"), [("A..#...T", {}), ("A..#..xT", {"Cover": -2})])
def test_a_ricochet_leaves_the_target_their_cover(row, dice):
    assert positions(fight_on(row, Ann="AGI 45, Exploits Ricochet"), mods="Ricochet") == dice


@pytest.mark.parametrize(
    ("rows", "dice"), [(["BTC", ".D."], 5), (["BTC", "..D"], 5), (["BTC.D"], 0)]
)
def test_the_map_counts_the_foes_for_an_asymmetric_advantage(rows, dice):
    fight = fight_on(*rows, Thug="Exploits Badass I: Asymmetric Advantage")
    until(fight, "Thug")
    if dice:
        fight.attack("Thug", "Bob", "Unarmed", mods="Asymmetric Advantage x9")
        assert last(fight.context, Attacked).roll.dice == dice
    else:
        with pytest.raises(RuleError, match="the map has 2"):
            fight.attack("Thug", "Bob", "Unarmed", mods="Asymmetric Advantage x9")


def test_a_knockout_needs_the_foe_within_reach():
    with pytest.raises(RuleError, match="5 feet"):
        use(fight_on("A.T", Ann="Exploits Boxing V: K.O."), "Ann", "K.O.", "Thug")


@pytest.mark.parametrize(("gap", "is_stopped"), [(9, True), (10, False)])
def test_a_negated_stance_is_for_whoever_is_near_at_the_time(gap, is_stopped):
    scores = "CHI 10, WIL 28, STR 28, LOG 28, INT 28, CHA 28, END 28, Techniques"
    fight = fight_on(
        "A" + "." * gap + "T", Ann=f"{scores} Negate Stance", Thug=f"{scores} Skin as Granite"
    )
    use(fight, "Ann", "Negate Stance, Toka")
    use(fight, "Thug", "Skin as Granite")
    assert bool(every(fight.context, StoppedBy)) is is_stopped


def test_the_targets_of_inspire_awe_have_to_be_near_each_other():
    fight = fight_on("B...A...C..T", Ann="CHI 10, WIL 6, Techniques Inspire Awe")
    with pytest.raises(RuleError, match="each other"):
        use(fight, "Ann", "Inspire Awe", "Bob", "Cal")


def test_a_hit_and_run_that_begins_with_the_shot_leaves_one_move():
    fight = fight_on("A....T", Ann="Exploits Military Grunt I")
    fight.attack("Ann", "Thug", "Pistol", mods="Military Grunt I")
    assert len(fight.encounter.free_moves["Ann"]) == 1


def test_an_emp_reaches_friends_too():
    fight = fight_on("B.A..T.U")
    fight["Ann"].sheet.set("Gear", "+EMP")
    fight.attack("Ann", "Thug", "", mods="EMP")
    assert attacked(fight) == ["Thug", "Bob"]


@pytest.mark.parametrize(("row", "notes"), [("AT", 1), ("A.T", 0)])
def test_the_gm_is_reminded_of_an_aura(row, notes):
    fight = fight_on(row, Thug="Exploits Aura")
    until(fight, "Ann")
    assert len(every(fight.context, LeftToTheGm)) == notes
