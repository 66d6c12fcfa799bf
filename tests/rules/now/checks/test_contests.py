"""Chases, tailing and interrogation."""

import pytest

from rules import RuleError
from rules.dice.mechanics.benchmarks import dice_for
from rules.engine.game import CheckRequest
from rules.now.catalogue import BOOK
from rules.now.catalogue.creatures import BESTIARY
from rules.now.checks.contest_setup import Entrant, entrant, open_contest
from rules.now.checks.contests import chase_pool
from rules.now.checks.events import ContestEnded, ContestRound, Effort
from rules.now.effects import using
from tests.support.encounters import last, play
from tests.support.heroes import hero, use


def opened(kind, one, other, size=None, faces=(), vehicles=("", "")):
    sides = zip("AB", (one, other), vehicles, strict=True)
    entrants = [Entrant(name, hero(sheet, name), vehicle) for name, sheet, vehicle in sides]
    return open_contest(play(*faces), kind, entrants, size)


def pools(contest):
    return [side.pool.dice for side in contest.sides]


def dice(contest):
    return [side.dice for side in contest.sides]


def test_sixty_feet_on_foot_is_twelve_dice():
    assert chase_pool("Foot, urban", 60) == 12


@pytest.mark.parametrize(
    ("kind", "size"), [("Ground vehicle", 10), ("Water vehicle", 6), ("Air vehicle", 3)]
)
def test_a_vehicles_chase_has_a_larger_scale(kind, size):
    assert chase_pool(kind, 300) == size


def test_on_foot_speed_is_rolled_like_an_attribute_and_a_skill_adds_to_it():
    contest = opened("Foot, urban", "SPEED 6, running 3", "SPEED 10", 20)
    assert (pools(contest), dice(contest)) == ([4, 4], [3 + 2, 4])


def test_a_driver_rolls_the_vehicles_speed_and_their_own_skill():
    """The motorcycle's SPEED is 11, and the van's is 3."""
    contest = opened(
        "Ground vehicle", "driving 10", "SPEED 30", 90, vehicles=("Motorcycle, sports", "Van")
    )
    assert (pools(contest), dice(contest)) == ([3, 3], [4 + 4, 2])


def test_an_engineer_can_tune_the_vehicle_of_another_driver():
    engineer, driver = hero("Exploits Engineer III, Gear Van", "E"), hero("Gear Van", "A")
    use(play(), engineer, "Engineer III", driver)
    entrants = [Entrant("A", driver, "Van"), Entrant("E", engineer, "Van")]
    contest = open_contest(play(), "Ground vehicle", entrants, 300)
    assert [side.vehicle_speed for side in contest.sides] == [3 + 2, 3]


def driving(kind, sheet, vehicle):
    driver = hero(sheet, "A")
    entrants = [Entrant("A", driver, vehicle), Entrant("B", 3)]
    return driver, open_contest(play(), kind, entrants, 300)


@pytest.mark.parametrize(
    ("sheet", "name", "faces"),
    [
        ("Gear Motorcycle (Additional Propulsion System)", "Additional Propulsion System", [3]),
        ("Gear Motorcycle, Exploits Burst of Speed", "Burst of Speed", []),
    ],
)
def test_a_boost_in_the_middle_of_a_chase_is_the_vehicles(sheet, name, faces):
    driver, contest = driving("Ground vehicle", sheet, "Motorcycle")
    assert contest.speed_of_vehicle(0, driver) == 8
    using.use(play(*faces), driver, [], name)
    assert contest.speed_of_vehicle(0, driver) == 10


@pytest.mark.parametrize(("kind", "speed"), [("Ground vehicle", 8), ("Water vehicle", 4)])
def test_a_converted_vehicle_has_half_its_speed_in_its_second_terrain(kind, speed):
    _, contest = driving(kind, "Gear Motorcycle (Conversion Vehicle)", "Motorcycle")
    assert contest.sides[0].vehicle_speed == speed


def test_a_pilots_craft_is_faster_without_being_asked():
    _, contest = driving("Air vehicle", "Exploits Pilot III", "Hang glider")
    assert contest.sides[0].vehicle_speed == 2 + 2


def test_an_adults_own_pool_has_a_die_more():
    assert pools(opened("Interrogation", "CHA 6", "WIL 10, Exploits Adult")) == [10, 11]


def test_with_none_named_they_drive_the_fastest_of_their_own_that_suits():
    garage = "Gear Van + Motorcycle + Plane, private 2-man"
    contest = opened("Ground vehicle", garage, "Gear Van", 90)
    assert [side.vehicle_speed for side in contest.sides] == [8, 3]


@pytest.mark.parametrize(("vehicle", "why"), [("", "What does A drive"), ("Canoe", "of no use")])
def test_a_road_chase_needs_something_with_wheels(vehicle, why):
    with pytest.raises(RuleError, match=why):
        opened("Ground vehicle", "", "Gear Van", 90, vehicles=(vehicle, ""))


def test_a_side_can_be_a_vehicle_a_creature_or_only_its_dice():
    for typed, count in ("Motorcycle", 3), ("Wolf", dice_for(BESTIARY["Wolf"].speed)), ("Cab 7", 7):
        sides = [entrant(BOOK, each, None) for each in (typed, "Bus 1")]
        assert dice(open_contest(play(), "Ground vehicle", sides, 30)) == [count, 1]


def test_each_round_drops_the_sixes_and_then_a_die_of_the_slower():
    contest = opened("Foot, urban", "SPEED 1", "SPEED 1", 15)
    contest.play_round(play(*(6, 1, 1), *(1, 1, 1), 5, 4))
    assert pools(contest) == [2, 2]
    contest.play_round(context := play(*(1, 1), *(6, 1), 5, 4))
    assert (pools(contest), last(context, ContestEnded).winner) == ([2, 0], "A")
    for more in (contest.play_round, contest.obstacle):
        with pytest.raises(RuleError, match="is over"):
            more(play())


def test_a_player_can_roll_something_else_for_one_round():
    contest, climber = (
        opened("Foot, urban", "SPEED 1", "SPEED 1", 10),
        hero("AGI 3, climbing 1", "A"),
    )
    contest.roll_side(play(1, 1, 1), 0, climber, CheckRequest("AGI climbing"))
    with pytest.raises(RuleError, match="has rolled"):
        contest.roll_side(play(), 0, climber, CheckRequest("AGI"))
    contest.play_round(context := play(*[1] * 4, 2))
    assert last(context, ContestRound).efforts == (Effort("A", 3, 3), Effort("B", 2, 1))
    assert (pools(contest), contest.sides[0].rolled) == ([2, 1], None)


def test_tailing_pools_are_the_tailers_int_check_and_it_is_stealth_against_perception():
    contest = opened("Tailing", "INT 3, AGI 6, stealth 1", "INT 10, perception 3", faces=(3, 4))
    assert (pools(contest), dice(contest)) == ([7, 7], [3 + 1, 4 + 2])


def test_interrogation_pools_are_the_suspects_wil_and_a_tie_costs_nothing():
    contest = opened("Interrogation", "WIL 1", "WIL 2, MENTAL DEFENSE 4")
    contest.play_round(context := play(*[1] * 4, 4))
    assert (pools(contest), last(context, ContestRound).loser) == ([2, 2], "")


@pytest.mark.parametrize(("face", "left"), [(3, [1, 2]), (5, [2, 1])])
def test_a_questioner_rolls_against_the_suspects_mental_defense(face, left):
    contest = opened("Interrogation", "", "WIL 2, MENTAL DEFENSE 4")
    contest.play_round(play(*[1] * 4, face))
    assert pools(contest) == left


def test_the_questioners_kit_counts_unasked():
    dice = [
        opened("Interrogation", f"CHA 6, intimidation 3{gear}", "WIL 2").sides[0].dice
        for gear in ("", ", Gear Interrogation Kit")
    ]
    assert dice == [5, 6]
