"""Things and money change hands, and their sum stays the same."""

import pytest

from bot.store.models import PileRow
from rules.engine.loot import Gave


@pytest.fixture(autouse=True)
async def party(club):
    await club.gm("/gm claim")
    gear = "Gear Pistol ×3 + high Pistol, ion + Salt and pepper"
    await club.ana("/character create", name="Juno", sheet=f"Cash 1500, {gear}")
    await club.ben("/character create", name="Rook", sheet="Cash 0")


async def has(club, name):
    sheet = await club.sheet(name)
    return sheet.money, {each.name: each.count for each in sheet.parcels()}


@pytest.mark.parametrize(
    ("what", "money", "things"),
    [
        ("pistol", 0, {"Pistol": 1}),
        ("2 Pistols and $1,200", 1200, {"Pistol": 2}),
        ("all Pistol, 5 dollars", 5, {"Pistol": 3}),
        ("Pistol, ion", 0, {"Pistol, ion (high)": 1}),
        ("Pistol x2, Pistol, ion (high)", 0, {"Pistol": 2, "Pistol, ion (high)": 1}),
        ("salt and pepper", 0, {"Salt and pepper": 1}),
    ],
)
async def test_what_is_given_arrives_and_can_be_given_back(club, what, money, things):
    before = await has(club, "Juno")
    await club.ana("/give", what=what, to="Rook")
    assert await has(club, "Rook") == (money, things)
    assert (await has(club, "Juno"))[0] == 1500 - money
    await club.ben("/give", what=what, to="Juno")
    assert (await has(club, "Juno"), await has(club, "Rook")) == (before, (0, {}))


@pytest.mark.parametrize(
    "what",
    ["4 Pistols", "2 Pistols, 2 Pistols", "$1501", "-$5", "$0", "0 Pistols", "$5, Lamp", "$2.50"],
)
async def test_a_slip_moves_nothing(club, what):
    assert (await club.ana("/give", what=what, to="Rook")).refuses("")
    assert await has(club, "Rook") == (0, {})


async def test_paying_and_splitting_leave_the_odd_coin_with_the_payer(club):
    await club.ana("/pay", amount=400)
    await club.ana("/split", amount=101)
    assert [(await has(club, each))[0] for each in ("Juno", "Rook")] == [1050, 50]
    await club.ana("/undo")
    assert [(await has(club, each))[0] for each in ("Juno", "Rook")] == [1100, 0]


async def test_two_who_press_one_message_get_the_last_one_once(club):
    pile = await club.gm("/loot drop", what="Shotgun, $101")
    stale = await club.gm("/loot show")
    await club.ana.choose(pile, "Shotgun")
    await club.ana.follow(pile, "split")
    assert (await club.ben.choose(stale, "Shotgun")).refuses("")
    assert (await club.ben.follow(stale, "split")).refuses("")
    juno, rook = await has(club, "Juno"), await has(club, "Rook")
    assert juno[1].get("Shotgun", 0) + rook[1].get("Shotgun", 0) == 1
    assert (juno[0], rook[0], len(await club.events(Gave))) == (1550, 50, 3)
    await club.ben("/loot take", what="$1")
    assert not await club.rows(PileRow) and (await has(club, "Rook"))[0] == 51


async def test_a_nycos_persona_takes_arms_and_keeps_one_suit(club):
    await club.ana("/character ready", name="Ilse the Tracker")
    await club.gm("/loot drop", what="Mail, Long Blade, Map", game="nycos")
    assert (await club.ben("/loot take", what="Map")).refuses("")
    assert (await club.ana("/loot take", what="Long Blade, Mail")).refuses("")
    await club.ana("/loot take", what="Long Blade, Map")
    ilse = await club.sheet("Ilse the Tracker")
    assert "Long Blade" in ilse.weapons and [each.name for each in ilse.stuff] == ["Map"]


async def test_loot_is_read_as_a_gm_says_it(club):
    await club.gm("/loot drop", what="2 Longswords, three Knives, 50 ft rope, $5")
    await club.ben("/loot take", what="all")
    assert await has(club, "Rook") == (
        5,
        {"Sword, longsword": 2, "Knife/dagger": 3, "50 ft rope": 1},
    )


async def test_a_thing_is_given_by_touch(club):
    home = await club.ana("/play")
    panel = await club.ana.pick(await club.ana.choose(home, "give"), "what", "Pistol")
    await club.ana.follow(await club.ana.pick(panel, "to", "Rook"), "run")
    assert await has(club, "Rook") == (0, {"Pistol": 1})
