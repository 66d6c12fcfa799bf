"""A game that the bot has no rules for."""

import pytest

from rules import RuleError
from rules.other.events import FreeRoll
from rules.other.sheet import OtherSheet
from tests.support.club import numbers_in

WREN = "HP 12, DEX 3, STR -1, Stealth +5, Ki 2/3, Long bow 1d8 + 3, Gear Rope, Arrow x20"


def test_a_sheet_reads_numbers_counters_and_rolls():
    sheet = OtherSheet.made_from(WREN)
    wanted = {"DEX": "3", "STR": "-1", "Stealth": "5", "Ki": "2/3", "Long bow": "1d8 + 3"}
    assert (sheet.skills, sheet.gear) == (wanted, {"Rope": 1, "Arrow": 20})
    assert [sheet.set(*each).after for each in (("ki", "-2"), ("HP", "-5"))] == ["0/3", "7/12"]
    assert [sheet.set("DEX", each).after for each in ("+1", "=-2", "5")] == ["4", "-2", "5"]
    with pytest.raises(RuleError):
        sheet.set("Ki", "-1")


@pytest.mark.parametrize(
    ("game", "sheet", "text", "faces", "total"),
    [
        ("other", WREN, "1d20 + @Stealth + @str", [10], 14),
        ("other", WREN, "@long_bow * 2", [4], 14),
        ("other", WREN, "1d20 + @Ki", [10], 12),
        ("now", "AGI 6, stealth 3", "1d20 + @Stealth + @agility", [10], 19),
        ("narcissist", "Quick 6", "1d10 + @Quick", [2], 8),
        ("nycos", "Long Blade 40", "1d100 + @LongBlade", [2], 42),
    ],
)
async def test_a_roll_takes_a_field_in_every_game(club, game, sheet, text, faces, total):
    await club.ana("/character create", name="Wren", game=game, sheet=sheet)
    await club.ana("/macro save", name="it", dice=text)
    for each in (text, "$it"):
        club.will_roll(*faces)
        assert numbers_in(await club.ana("/roll", dice=each))[0] == total
    assert (await club.ben("/roll", dice=text)).refuses("")


async def test_the_tracker_goes_by_the_tables_initiative_and_keeps_hit_points(club):
    await club.ana("/character create", name="Wren", game="other", sheet=WREN)
    await club.gm("/combat start", game="other", initiative="1d20 + @DEX")
    club.will_roll(12, 10, 11)
    await club.gm("/combat add", name="Goblin", sheet="HP 7", count=2)
    await club.ana("/combat join")
    await club.gm("/combat add", name="Wolf", sheet="HP 9, DEX 1")
    await club.gm("/combat begin")
    combat = await club.combat()
    order = [combat.combatants[key].label for key in combat.queue]
    assert order == ["Wren", "Goblin", "Goblin 2", "Wolf"]
    club.will_roll(6)
    await club.ana("/combat attack", target="Goblin", weapon="Long bow")
    assert (await club.last(FreeRoll)).headline == "9"
    await club.gm("/combat damage", target="Goblin, Wren", amount=9)
    await club.ana("/combat next")
    combat = await club.combat()
    assert combat.combatants[combat.current].label == "Goblin 2"
    assert (await club.sheet("Wren")).hit_points == 3


@pytest.mark.parametrize(
    ("initiative", "order"),
    [
        (18, ["Bat", "Cat", "Ant", "Dog"]),
        (12, ["Bat", "Elk", "Cat", "Ant", "Dog"]),
        (7, ["Bat", "Cat", "Ant", "Elk", "Dog"]),
        (2, ["Bat", "Cat", "Ant", "Dog", "Elk"]),
    ],
)
async def test_a_late_arrival_leaves_a_delayed_turn_where_it_is(club, initiative, order):
    await club.gm("/combat start", game="other", initiative="1d20")
    club.will_roll(20, 15, 10, 5, initiative)
    for name in ("Ant", "Bat", "Cat", "Dog"):
        await club.gm("/combat add", name=name, sheet="HP 7")
    await club.gm("/combat begin")
    await club.gm("/combat do", action="delay", value="Cat")
    await club.gm("/combat add", name="Elk", sheet="HP 7")
    combat = await club.combat()
    assert [combat.combatants[key].label for key in combat.queue] == order
