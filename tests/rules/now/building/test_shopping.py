"""Buying, selling and improving gear."""

import pytest

from rules import RuleError
from rules.now.building.events import Bought
from rules.now.catalogue import BOOK
from rules.now.character.fitting import misfit_in
from rules.now.character.in_force import effects_of
from rules.now.character.model import BUILT, InventoryItem
from rules.now.character.resolver import score
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Situation
from rules.now.character.stats import load, pool_left, pool_size, shown
from rules.now.effects import clocks, harm, limits
from tests.support.encounters import last, play
from tests.support.heroes import hero, shot, step


def test_the_heavy_assault_carbine_costs_9105():
    sheet, parts = NowSheet(money=10_000), "Military combination carbine + Shotgun + Flamethrower"
    step(sheet, "buy", name=parts)
    assert sheet.money == 10_000 - 9105
    assert [each.upgrades for each in sheet.gear] == [["Combined weapon"]] * 3


@pytest.mark.parametrize(
    ("parts", "why"), [("Rifle + Van", "not Van"), ("Rifle +", "at least one")]
)
def test_what_cannot_be_combined(parts, why):
    with pytest.raises(RuleError, match=why):
        step(NowSheet(money=99_000), "buy", name=parts)


@pytest.mark.parametrize(
    ("item", "upgrades", "one_more"),
    [
        ("superior Rifle", ["Scope", "Silencer", "Double clip"], "ID-matched"),
        (
            "mastercraft Military body armor",
            ["Thermal", "Ablative", "Camouflage", "Reinforced", "Spikes"],
            "Weighted",
        ),
    ],
)
def test_upgrade_slots(item, upgrades, one_more):
    sheet = NowSheet.made_from(f"Cash 90000, Gear {item}")
    for upgrade in upgrades:
        step(sheet, "fit", name=sheet.gear[0].name, upgrade=upgrade, price="1")
    with pytest.raises(RuleError, match="no slot free"):
        step(sheet, "fit", name=sheet.gear[0].name, upgrade=one_more)


def test_an_upgrade_is_fitted_once():
    sheet = NowSheet.made_from("Cash 9000, Gear superior Rifle")
    step(sheet, "fit", name=sheet.gear[0].name, upgrade="Scope")
    with pytest.raises(RuleError):
        step(sheet, "fit", name=sheet.gear[0].name, upgrade="Scope")
    assert sheet.gear[0].upgrades == ["Scope"]


def test_a_vent_is_for_a_heavy_weapon_and_saves_a_point_of_str():
    juno = hero("STR 5, AGI 21, Cash 600, Gear Gatling Gun + Rifle")
    with pytest.raises(RuleError, match="no upgrade for a Rifle"):
        step(juno.sheet, "fit", name="Rifle", upgrade="Vented")
    step(juno.sheet, "fit", name="Gatling Gun", upgrade="Vented")
    assert shot(juno).thrown[0] == 6 - 1


def test_a_vehicles_upgrades_go_by_its_structure():
    sheet = NowSheet(money=99_000, gear=[InventoryItem(name="Motorcycle")])
    for upgrade, price in ("Armored Chassis", 15_000), ("Ramming Attachment", 12_000):
        before = sheet.money
        step(sheet, "fit", name="Motorcycle", upgrade=upgrade)
        assert before - sheet.money == price
    with pytest.raises(RuleError, match="4 space, and the Motorcycle has 3"):
        step(sheet, "fit", name="Motorcycle", upgrade="Mines")


def test_chi_lent_to_an_item_costs_double_and_leaks():
    monk = hero("CHI 8, Gear artisan Club")
    step(monk.sheet, "imbue", **{"name": "club", "with": "4"})
    assert (pool_size(monk.sheet, "chi"), pool_left(monk.sheet, "chi")) == (12, 4)
    clocks.new_day(play(), monk)
    assert pool_size(monk.sheet, "chi") == 11


def test_implants_cost_chi_can_be_rejected_and_end_in_a_machine():
    sheet, implant = (
        NowSheet.made_from("END 2, CHI 4"),
        {"name": "Artificial Hand", "price": "0"},
    )
    step(sheet, "buy", 6, rejection="Yes", **implant)
    assert (sheet.gear, score(sheet, "CHI")) == ([], 4)
    step(sheet, "buy", **implant)
    assert (score(sheet, "CHI"), harm.has_no_mind(Situation.of(sheet))) == (3, False)
    step(sheet, "buy", **implant)
    assert (score(sheet, "CHI"), harm.has_no_mind(Situation.of(sheet))) == (3, True)
    with pytest.raises(RuleError, match="as many implants"):
        step(sheet, "buy", **implant)


def test_kevlar_at_a_typed_price_offers_the_books_items():
    sheet = NowSheet(money=100)
    with pytest.raises(RuleError) as refusal:
        step(sheet, "buy", name="Kevlar", price="80")
    assert all(name in str(refusal.value) for name in ("Kevlar vest", "Kevlar coat, long"))
    assert (sheet.money, sheet.gear) == (100, [])


@pytest.mark.parametrize(
    ("typed", "name", "soaks"),
    [("kevlar vest", "Kevlar vest", 5), ('"Kevlar"', "Kevlar", 0), ("Teapot", "Teapot", 0)],
)
def test_a_typed_price_buys_the_books_item_or_a_thing_of_ones_own(typed, name, soaks):
    sheet = NowSheet(money=100)
    step(sheet, "buy", name=typed, price="80")
    assert (sheet.money, sheet.gear[0].name, shown(sheet, "SOAK")) == (20, name, soaks)


@pytest.mark.parametrize(
    ("exploit", "typed", "faces", "paid"),
    [
        ("Persuasive", "", (2, 3, 5), 90),
        # A sum alone is what was agreed at the table.
        ("Persuasive", "80", (), 80),
        ("Smuggler III", "", (), 100),
        ("Smuggler III", "Smuggler III", (6, 6, 6), 82),
        ("Smuggler III", "$200, Smuggler III", (2, 3, 5), 180),
        ("Air Jockey V", "", (), 100),
        ("Air Jockey V", "Air Jockey V", (), 75),
    ],
)
def test_an_exploit_lowers_the_price_of_a_100_dollar_rifle(exploit, typed, faces, paid):
    sheet = NowSheet.made_from(f"Cash 500, Exploits {exploit}")
    context = step(sheet, "buy", *faces, name="Rifle", price=typed)
    assert (last(context, Bought).paid, sheet.money) == (paid, 500 - paid)
    context.dice.check_used_up()


def test_a_rebel_gets_half_off_once_a_day():
    sheet = NowSheet.made_from("Cash 100, Exploits Rebel I")
    step(sheet, "buy", name="Sword, rapier", price="Rebel I")
    assert sheet.money == 100 - 10
    with pytest.raises(RuleError, match="no uses left"):
        step(sheet, "buy", name="Sword, rapier", price="Rebel I")


@pytest.mark.parametrize("typed", ["Smuggler III", "-5", "1 luck"])
def test_what_is_no_price_and_no_exploit_of_theirs_is_refused(typed):
    sheet = NowSheet(money=500)
    with pytest.raises(RuleError):
        step(sheet, "buy", name="Rifle", price=typed)
    assert (sheet.money, sheet.gear) == (500, [])


@pytest.mark.parametrize(("typed", "got"), [("", 0), ("half", 50), ("Smuggler IV", 75), ("60", 60)])
def test_goods_sell_for_half_and_a_smugglers_for_three_quarters(typed, got):
    sheet = NowSheet.made_from("Exploits Smuggler IV, Gear Rifle")
    step(sheet, "sell", name="Rifle", price=typed)
    assert (sheet.money, sheet.gear) == (got, [])


@pytest.mark.parametrize(("size", "price", "pounds"), [("oversized", 45, 8), ("undersized", 15, 2)])
def test_a_longsword_of_another_size(size, price, pounds):
    sheet = NowSheet(money=price)
    step(sheet, "buy", name=f"Sword, longsword ({size})")
    assert (sheet.money, load(sheet)) == (0, pounds)


def test_only_a_melee_weapon_comes_in_another_size():
    with pytest.raises(RuleError, match="Only a melee weapon"):
        step(NowSheet(money=999), "buy", name="Pistol (oversized)")


@pytest.mark.parametrize(("days", "bargains"), [(0, 3), (1, 1)])
def test_a_rebel_has_two_more_bargains_when_newly_built(days, bargains):
    sheet = NowSheet(money=500, exploits=["Rebel I"], stage=BUILT, days=days)
    for _ in range(bargains):
        step(sheet, "buy", name="Binoculars", price="Rebel I")
    with pytest.raises(RuleError):
        step(sheet, "buy", name="Binoculars", price="Rebel I")
    assert sheet.money == 500 - 20 * bargains


def test_more_room_for_mines_costs_2000_and_holds_3():
    sheet = NowSheet(money=9000, gear=[InventoryItem(name="Van")])
    for _ in range(3):
        step(sheet, "fit", name="Van", upgrade="Mines")
    (dropping,) = effects_of(sheet, "Mines")
    assert (sheet.money, limits.uses_left(sheet, "Mines", dropping)) == (0, 12)


def test_nobody_has_a_third_artificial_leg():
    sheet = NowSheet.made_from("END 9, Gear Artificial Leg + Artificial Leg")
    with pytest.raises(RuleError, match="twice"):
        step(sheet, "buy", name="Artificial Leg", price="0")


@pytest.mark.parametrize("typed", ["high quality Pistol", "Pistol (High-Quality)", "high Pistol"])
def test_a_quality_can_be_typed_in_the_books_words(typed):
    assert NowSheet.made_from(f"Gear {typed}").gear == [
        InventoryItem(name="Pistol", quality="high")
    ]


def test_a_targeting_matrix_halves_the_space_of_an_imaging_matrix():
    van = "Van (Targeting Matrix, Imaging Matrix, Rockets, Mines, Wideband Receivers)"
    assert not misfit_in(BOOK, NowSheet.made_from(f"Gear {van}").gear[0])
    other = van.replace("Targeting Matrix", "Hidden Compartments")
    assert "5.5 space" in misfit_in(BOOK, NowSheet.made_from(f"Gear {other}").gear[0])


def test_one_use_of_a_discount_is_for_one_thing():
    with pytest.raises(RuleError, match="for one thing"):
        step(
            NowSheet.made_from("Cash 500, Exploits Rebel I"),
            "buy",
            name="Clothing",
            count="4",
            price="Rebel I",
        )
