"""N.O.W. on a map. The dice that are expected are those of the book's tables of modifiers."""

import pytest

from rules.core.errors import RuleError
from rules.engine.actions import Intent
from rules.engine.encounter.events import InTheWay, Revealed, Went
from rules.engine.encounter.walking import GO
from rules.engine.grid import terrain
from rules.engine.grid.squares import read_square
from rules.now.combat.events import Attacked, GrenadeThrown, MayFire, MayReact, OffTheMap
from rules.now.effects.events import Attempted, Pushed
from tests.support.encounters import every, last
from tests.support.heroes import Always, creature
from tests.support.maps import mark
from tests.support.now_maps import (
    FOES,
    attacked,
    fight_on,
    go,
    positions,
    until,
    where,
)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["A....T"], {}),
        (["A...xT"], {"Cover": -2}),
        (["A.~..T"], {"Obscured target": -2}),
        # A pistol's increment is 100 feet.
        (["A" + "." * 19 + "T"], {}),
        (["A" + "." * 20 + "T"], {"Range": -1}),
        (["A" + "." * 40 + "T"], {"Range": -2}),
        (["A...T...B"], {"Crossfire": 1}),
        (["A...T", ".....", "....B"], {"Crossfire": 1}),
        (["A...T", ".....", "...B."], {}),
        (["A...T.#.B"], {}),
        (["..C..", ".....", "A.T.B", ".....", "..D.."], {"Crossfire": 3}),
        (["....C", "A.T..", "....B"], {"Crossfire": 1}),
        (["A..BT"], {"Firing into melee": -2}),
        (["A..UT"], {}),
    ],
)
def test_positions_of_a_shot(rows, expected):
    assert positions(fight_on(*rows)) == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["AT."], {}),
        (["ATB"], {"Flanking": 1}),
        (["AT.", "..B"], {}),
        (["A..", ".T.", "..B"], {"Flanking": 1}),
        (["AT.B"], {}),
    ],
)
def test_positions_of_a_blow(rows, expected):
    assert positions(fight_on(*rows), "Unarmed") == expected


@pytest.mark.parametrize(
    ("mine", "theirs", "weapon", "dice"),
    [
        (terrain.HIGH, 0, "Pistol", 1),
        (terrain.RAISED, 0, "Pistol", 0),
        (terrain.RAISED, 0, "Unarmed", 1),
        (terrain.HIGH, terrain.RAISED, "Pistol", 0),
        (0, terrain.HIGH, "Unarmed", 0),
    ],
)
def test_higher_ground(mine, theirs, weapon, dice):
    fight = fight_on("AT")
    mark(fight, mine, "A1")
    mark(fight, theirs, "B1")
    assert positions(fight, weapon).get("Higher ground", 0) == dice


@pytest.mark.parametrize("bob", ["Conditions Stunned", "Gear Sword", "HEALTH left 0"])
def test_an_ally_who_could_not_fire_makes_no_crossfire(bob):
    fight = fight_on("A...T...B")
    fight["Bob"].sheet.read(bob)
    assert positions(fight) == {}


def test_someone_hidden_gives_no_bonus():
    fight = fight_on("T...A...H")
    assert positions(fight, by="Thug", at="Ann") == {}
    fight["Hidden"].state.hidden = False
    assert positions(fight, by="Thug", at="Ann") == {"Crossfire": 1}


def test_pinning_counts_turns_until_a_move_of_ten_feet_and_resumes_on_coming_back():
    fight, counts = fight_on("A.......T...."), []
    for to in (None, "J1", "L1", "I1", None):
        until(fight, "Thug")
        if to:
            go(fight, "Thug", to)
        fight.next()
        counts.append(positions(fight).get("Pinned down", 0))
    assert counts == [1, 2, 0, 2, 3]


def test_a_blocked_shot_is_refused_until_the_gm_overrules_it():
    fight = fight_on("A.#.T")
    for mods in ("", "open", "cover"):
        with pytest.raises(RuleError):
            positions(fight, mods=mods)
    fight.context.is_gm = True
    with pytest.raises(RuleError, match="blocked"):
        positions(fight)
    assert (positions(fight, mods="open"), positions(fight, mods="cover")) == ({}, {"Cover": -2})


def test_what_the_gm_names_takes_the_place_of_the_maps_and_is_not_repeated():
    fight = fight_on("A..xT...B")
    with pytest.raises(RuleError, match="map works out"):
        positions(fight, mods="crossfire")
    fight.context.is_gm = True
    assert positions(fight, mods="cover, crossfire 2") == {"Cover": -2, "Crossfire": 2}
    assert positions(fight, mods="no cover, no crossfire, 150 feet") == {"Range": -1}
    fight.attack("Ann", "Thug", "Pistol", mods="open, trade 1, 150 feet")
    assert fight.encounter.last_mods["Ann"] == "trade 1"


def test_melee_needs_reach_and_a_large_foe_is_reached_at_its_edge():
    with pytest.raises(RuleError, match="10 feet away"):
        positions(fight_on("A.T"), "Unarmed")
    fight = fight_on("T...", "..A.", Thug="Size large")
    assert positions(fight, "Unarmed") == {}


def test_someone_off_the_map_is_attacked_as_if_there_were_none():
    fight = fight_on("A#T")
    del fight.encounter.squares["Thug"]
    fight.attack("Ann", "Thug", "Pistol", mods="range 1")
    assert last(fight.context, Attacked).roll.parts["Range"] == -1
    assert last(fight.context, OffTheMap).who.label == "Ann"


def test_a_move_goes_round_walls_and_foes_and_through_allies():
    fight = fight_on("AB.T..", "###.##")
    for to in ("B1", "D1", "A2", "G1", "A1"):
        with pytest.raises(RuleError):
            go(fight, "Ann", to)
    go(fight, "Ann", "F1")
    assert (last(fight.context, Went).squares, fight.encounter.actions_left) == (5, 1)
    fight = fight_on("A.T...", "######")
    with pytest.raises(RuleError):
        go(fight, "Ann", "D1")


def test_a_move_is_held_to_speed_and_can_be_towards_someone():
    fight = fight_on("A.......T")
    with pytest.raises(RuleError, match="6 squares"):
        go(fight, "Ann", "G1")
    go(fight, "Ann", "Thug")
    assert where(fight, "Ann") == "F1"
    go(fight, "Ann", "Thug")
    assert (where(fight, "Ann"), fight.encounter.current) == ("H1", "Thug")


def test_a_door_stops_a_move_until_it_is_opened():
    fight = fight_on("A+.T")
    with pytest.raises(RuleError):
        go(fight, "Ann", "C1")
    fight.do("Ann", "door")
    go(fight, "Ann", "C1")
    assert (where(fight, "Ann"), fight.encounter.actions_left) == ("C1", 1)


def test_walking_into_someone_hidden_stops_the_move():
    fight = fight_on("A..H..T")
    go(fight, "Ann", "E1")
    assert (where(fight, "Ann"), last(fight.context, InTheWay).square) == ("C1", "D1")
    assert fight["Hidden"].state.hidden


WATCHED = "A.......", "####.###", "T......."


def on_watch(*rows, **sheets):
    fight = fight_on(*rows, **sheets)
    fight.do("Ann", "overwatch")
    return fight


@pytest.mark.parametrize(("answer", "shots"), [("Fire", ["Thug"]), ("Hold", [])])
def test_overwatch_stops_a_move_where_the_mover_is_first_in_the_open(answer, shots):
    fight = on_watch("....A...", *WATCHED[1:])
    go(fight, "Thug", "F3")
    assert isinstance(fight.encounter.prompt.question, MayFire)
    assert where(fight, "Thug") == "E3"
    fight.choose(answer)
    assert (attacked(fight), where(fight, "Thug"), fight.encounter.prompt) == (shots, "F3", None)
    go(fight, "Thug", "D3")
    assert bool(fight.encounter.prompt) == (answer == "Hold")


def test_one_who_is_shot_down_goes_no_further():
    fight = on_watch("....A...", *WATCHED[1:], Thug="HEALTH left 1")
    go(fight, "Thug", "F3")
    fight.choose("Fire")
    assert where(fight, "Thug") == "E3"


def test_suppression_protects_a_move():
    fight = on_watch("A......", ".......", "T.....U")
    fight.do("Thug", "suppress", "Ugo")
    go(fight, "Ugo", "D3")
    assert (where(fight, "Ugo"), fight.encounter.prompt) == ("D3", None)


def test_a_grenade_finds_friend_foe_and_the_hidden_but_not_through_a_wall():
    fight = fight_on("A..TH", "...B.", ".....", ".U...")
    fight.attack("Ann", "Thug", "Frag grenade")
    assert sorted(attacked(fight)) == ["Bob", "Hidden", "Thug"]
    assert last(fight.context, Revealed).who.label == "Hidden"
    fight = fight_on("A.T#", "..#U")
    fight.attack("Ann", "Thug", "Frag grenade")
    assert attacked(fight) == ["Thug"]


def test_a_grenade_that_misses_scatters():
    fight = fight_on("...U.", ".....", "A..T.", "...B.")
    fight.context.dice = Always(1)
    fight.attack("Ann", "Thug", "Frag grenade")
    assert last(fight.context, GrenadeThrown).square == "D2"
    assert sorted(attacked(fight)) == ["Thug", "Ugo"]


def test_smoke_thrown_at_a_square_lasts_two_rounds():
    fight, obscured = fight_on("A......T", Ann="Gear Pistol + Smoke grenade"), []
    values = {"weapon": "Smoke grenade", "square": "D1"}
    fight.encounter.perform(fight.context, Intent("attack", "Ann", values=values))
    for _ in range(3):
        obscured.append("Obscured target" in positions(fight))
        until(fight, "Ann")
    assert obscured == [True, True, False]


def test_a_missile_takes_in_all_within_fifteen_feet():
    fight = fight_on("A.......T..U.H", Ann="STR 12, Gear Missile Launcher")
    fight.attack("Ann", "Thug", "Missile Launcher")
    assert [bool(fight[each].sheet.damage) for each in FOES.values()] == [True, True, False]


@pytest.mark.parametrize(("row", "feet", "to"), [("AT...", 10, "D1"), ("AT.#.", 5, "C1")])
def test_a_push_stops_at_a_wall(row, feet, to):
    fight = fight_on(row, Ann="Exploits Knockback")
    fight.attack("Ann", "Thug", "Unarmed", mods="Knockback 2")
    assert (last(fight.context, Pushed).feet, where(fight, "Thug")) == (feet, to)


def test_a_charge_moves_in_a_straight_line_and_then_strikes():
    for row in ("A......T", "A.#.T"):
        with pytest.raises(RuleError, match="straight"):
            fight_on(row, Ann="Exploits Charge").attack("Ann", "Thug", "Unarmed", mods="Charge")
    fight = fight_on("A.....TB", Ann="Exploits Charge")
    fight.attack("Ann", "Thug", "Unarmed", mods="Charge")
    assert last(fight.context, Attacked).roll.parts["Flanking"] == 1
    assert (where(fight, "Ann"), fight.encounter.actions_left) == ("F1", 1)


def test_a_free_move_can_be_made_out_of_turn():
    fight = fight_on("A.......T", Ann="SPEED 6, DEFENSE 90, Exploits Dive for Cover")
    fight.next()
    fight.attack("Thug", "Ann", "Pistol")
    fight.choose("Dive for Cover, cover")
    with pytest.raises(RuleError):
        go(fight, "Ann", "E1")
    go(fight, "Ann", "D1")
    with pytest.raises(RuleError, match="turn"):
        go(fight, "Ann", "C1")


def test_a_whirlwind_finds_every_foe_next_to_its_maker():
    fight = fight_on("TAB.U", ".H...", Ann="AGI 21, Exploits Whirlwind Frenzy")
    fight.attack("Ann", "Thug", "Unarmed", mods="Whirlwind Frenzy")
    assert attacked(fight) == ["Thug", "Hidden"]


def test_a_cone_goes_towards_its_target_and_an_aura_all_round():
    rows = "C....", ".T.A.", "...B.", ".....", ".D..."
    more = "Size large, END 10, Exploits Breath Weapon + Roar"
    fight = fight_on(*rows, Thug=more)
    until(fight, "Thug")
    fight.attack("Thug", "Ann", "", mods="Breath Weapon")
    assert sorted(attacked(fight)) == ["Ann", "Bob"]
    until(fight, "Thug")
    fight.do("Thug", "use", None, "Roar")
    assert len(every(fight.context, Attempted)) == 4


@pytest.mark.parametrize(("row", "is_asked"), [("BA...T", True), ("B.A..T", False)])
def test_a_protector_has_to_be_next_to_their_ally(row, is_asked):
    fight = fight_on(row, Bob="Exploits Protector")
    until(fight, "Thug")
    fight.attack("Thug", "Ann", "Pistol")
    prompt = fight.encounter.prompt
    assert bool(prompt and isinstance(prompt.question, MayReact)) == is_asked


def test_an_effect_is_held_to_its_range_and_allies_to_theirs():
    fight = fight_on("AB.....C.T", Ann="Exploits Inspiring + Analytics")
    with pytest.raises(RuleError, match="30 feet"):
        fight.do("Ann", "use", "Cal", "Inspiring")
    fight.do("Ann", "use", "Thug", "Analytics")
    assert [bool(fight[each].sheet.boons) for each in ("Bob", "Cal")] == [True, False]


def test_a_pack_needs_no_telling_that_it_is_together():
    wolves = {name: creature("Wolf").sheet for name in ("Thug", "Ugo")}
    fight = fight_on("AT", "U.", **wolves)
    together = fight.preview("Thug", "Ann").parts
    del fight.encounter.squares["Ugo"]
    assert sum(together.values()) - sum(fight.preview("Thug", "Ann").parts.values()) == 1


def test_useful_squares_do_what_they_say():
    rows = "..x......", "A...T....", ".........", "^........", "B........"
    fight = fight_on(*rows)
    offered = fight.actions("Ann")[GO].picks({})[0].options

    def after_going(why):
        (square,) = [each for each, about in offered.items() if why in about]
        fight.encounter.squares["Ann"] = read_square(square)
        return positions(fight), positions(fight, by="Thug", at="Ann")

    assert "Cover" in after_going("Cover from Thug")[1]
    assert "Crossfire" in after_going("Crossfire on Thug")[0]
    assert "Higher ground" in after_going("Higher ground")[0]


def test_removing_the_mover_drops_the_question_and_passes_the_turn():
    fight = on_watch("....A...", *WATCHED[1:])
    go(fight, "Thug", "F3")
    fight.do("Thug", "leave")
    assert (fight.encounter.prompt, fight.encounter.current) == (None, "Ann")


def test_a_charge_at_someone_who_is_no_longer_there_strikes_nobody():
    fight = fight_on("A....T.....", Ann="Exploits Charge")
    fight.next()
    fight.do("Thug", "overwatch")
    fight.attack("Ann", "Thug", "Unarmed", mods="Charge")
    fight.encounter.squares["Thug"] = read_square("K1")
    fight.choose("Hold")
    assert (where(fight, "Ann"), attacked(fight)) == ("E1", [])


def test_only_the_gm_says_whom_a_blast_catches():
    fight = fight_on("A..T", "....", "...U")
    with pytest.raises(RuleError, match="one target"):
        fight.attack("Ann", "Thug", "Frag grenade", others=["Ugo"])
    fight.context.is_gm = True
    fight.attack("Ann", "Thug", "Frag grenade", others=["Ugo"])
    assert attacked(fight) == ["Thug", "Ugo"]


def test_the_gm_is_told_when_someone_hidden_stops_a_push_or_a_door():
    fight = fight_on("ATH", Ann="Exploits Knockback")
    fight.attack("Ann", "Thug", "Unarmed", mods="Knockback 1")
    assert (last(fight.context, InTheWay).walker.label, where(fight, "Thug")) == ("Thug", "B1")
    fight = fight_on("AH.T")
    mark(fight, terrain.OPEN_DOOR, "B1")
    fight.do("Ann", "door")
    assert last(fight.context, InTheWay).square == "B1"


def test_one_who_has_outgrown_their_place_can_still_be_shot_and_move():
    fight = fight_on("A...", "...T")
    fight["Thug"].sheet.size = "enormous"
    assert positions(fight) == {}
    fight.next()
    go(fight, "Thug", "C1")
    assert where(fight, "Thug") == "C1"
