"""A server's own entries, made through /homebrew and then played with."""

import json

import pytest

from bot.store.models import HomebrewRow
from bot.store.repositories.authored import Homebrew, entry_of
from rules.now.building import creation, life_path
from rules.now.character.sheet import NowSheet
from rules.now.character.stats import pool_left
from rules.registry import BOOKS
from tests.support.club import forget, numbers_in
from tests.support.heroes import Always, chance

JUNO = "STR 6, AGI 10, INT 10, HEALTH 50, Cash 900"
# In the book's form, with figures of our own.
GHOUL = """### GHOUL
Large semi-sentient reptile; level 4 (400 XP)
**STR** 10 (4d6) **AGI** 6 (3d6) **END** 8 (3d6) **INT** 3 (2d6)
**INITIATIVE** 2d6
**PERCEPTION** 3d6
**SPEED** 7
**HEALTH** 33
**DEFENSE** 11 (SOAK 2)
**MENTAL DEFENSE** 9
**NATURAL DAMAGE** 2d6
**Bite** 4d6 (3d6 stabbing damage)
**EXPLOITS** knockback, moon-howl
"""


@pytest.fixture(autouse=True)
async def seated(club):
    club.bot.dice = Always(4)
    await club.gm("/gm claim")


async def add(club, kind, name, fields="", **options):
    answer = await club.gm("/homebrew add", kind=kind, name=name, fields=fields, **options)
    assert not answer.refuses(""), answer
    return answer


async def fight(club, sheet):
    await club.ana("/character create", name="Juno", sheet=f"{JUNO}, {sheet}")
    await club.gm("/combat start")
    await club.ana("/combat join")
    await club.gm("/combat add", name="Dummy", sheet="HEALTH 500, DEFENSE 1, INT 1")
    await club.gm("/combat begin")


async def harm_of(club, **options):
    before = (await club.foes())["Dummy"].fields()["HEALTH left"]
    answer = await club.gm("/combat attack", character="Juno", target="Dummy", **options)
    assert not answer.refuses(""), answer
    return int(before) - int((await club.foes())["Dummy"].fields()["HEALTH left"])


async def test_a_weapon_is_looked_up_carried_and_fought_with(club):
    await add(club, "weapon", "Sunblade", "Damage: 5d6; Type: heat; Cost: $120")
    assert 120 in numbers_in(await club.ana("/lookup", name="sunblade"))
    await fight(club, "Gear Sunblade")
    assert await harm_of(club, weapon="Sunblade") == 20
    await club.gm("/homebrew edit", name="Sunblade", fields="Damage: 2d6")
    assert await harm_of(club, weapon="Sunblade") == 8
    assert (await club.elsewhere(club.ana)("/lookup", name="Sunblade")).refuses("")


async def test_an_exploit_is_put_together_from_menus_and_works_once_a_day(club):
    card = await add(club, "exploit", "Duelist", "Notes: Old school")
    panel = await club.gm.follow(card, "effect")
    for menu, value in {
        "start": "+2",
        "what": "damage",
        "with": "with blades",
        "limit": "once a day",
    }.items():
        panel = await club.gm.pick(panel, f"effect.{menu}", value)
    await club.gm.press(panel, "Add")
    await add(club, "weapon", "Edge", "Damage: 3d6; Type: cutting")
    await fight(club, "Exploits Duelist, Gear Edge")
    assert await harm_of(club, weapon="Edge", mods="Duelist") == 14
    again = await club.gm("/combat attack", character="Juno", target="Dummy", mods="Duelist")
    assert again.refuses("")


async def test_a_form_makes_one_and_a_slip_in_it_loses_nothing(club):
    form = await club.gm("/homebrew add", kind="weapon", name="Pike")
    refused = await club.gm.submit(form, Damage="lots", Type="stabbing")
    assert refused.refuses("Damage") and not await club.rows(HomebrewRow)
    await club.gm.submit(await club.gm.follow(refused, "reopen"), Damage="3d6")
    (row,) = await club.rows(HomebrewRow)
    assert json.loads(row.document)["fields"] == {"Damage": "3d6", "Type": "stabbing"}


async def test_deleting_one_breaks_neither_the_sheet_nor_the_fight_and_can_be_undone(club):
    await add(club, "weapon", "Sunblade", "Damage: 5d6")
    await add(club, "creature", "Ghoul", GHOUL)
    await fight(club, "Gear Sunblade")
    await club.gm("/combat add", name="Ghoul")
    await club.gm("/homebrew delete", name="Ghoul")
    await club.gm("/homebrew delete", name="Sunblade")
    assert "Sunblade" in await club.ana("/character show")
    assert not (await club.gm("/combat status")).refuses("")
    await club.gm("/undo")
    assert await harm_of(club, weapon="Sunblade") == 20
    assert not (await club.gm("/combat attack", character="Juno", target="Ghoul")).refuses("")


@pytest.mark.parametrize("way", ["homebrew", "combat", "character"])
async def test_a_pasted_block_fights_as_printed_and_what_is_unknown_is_listed(club, way):
    await fight(club, "DEFENSE 2")
    block = " ".join(GHOUL.split())
    if way == "combat":
        answer = await club.gm("/combat add", name="Ghoul", sheet=block)
    else:
        answer = await (
            add(club, "creature", "Ghoul", block)
            if way == "homebrew"
            else club.gm("/character create", name="Ghoul", sheet=block, hidden=True)
        )
        await club.gm("/combat add", name="Ghoul")
    assert "moon-howl" in answer
    await club.gm("/combat attack", character="Ghoul", target="Juno", weapon="Bite")
    assert (await club.sheet("Juno")).fields()["HEALTH left"] == str(50 - 12)


async def test_a_hidden_entry_is_known_only_once_a_player_has_it(club):
    await add(club, "weapon", "Doomfang", "Damage: 6d6", hidden=True)
    await add(club, "creature", "Ghoul", GHOUL, hidden=True)
    await fight(club, "DEFENSE 2")
    await club.gm("/combat add", name="Ghoul")
    assert not await club.ana.offered("/lookup", "name", "Doom")
    # Her move is worked out with its true figures all the same.
    await club.ana("/combat attack", target="Ghoul")
    assert (await club.gm("/lookup", name="Ghoul")).private
    assert (await club.ana("/lookup", name="Ghoul")).refuses("")
    await club.gm("/loot drop", what="Doomfang")
    await club.ana("/loot take", what="Doomfang")
    assert not (await club.ana("/lookup", name="Doomfang")).refuses("")
    assert (await club.ben("/lookup", name="Doomfang")).refuses("")
    assert await harm_of(club, weapon="Doomfang") == 24


async def test_another_tables_gm_may_change_it_only_once_handed_the_seat(club):
    await add(club, "gear", "Lamp", "Cost: 5")
    rival = club.ben.at(club.guild.create_text_channel("other"))
    await rival("/gm claim")
    assert (await rival("/homebrew edit", name="Lamp", fields="Cost: 1")).refuses("")
    await club.gm("/gm give", to=club.ben)
    assert not (await rival("/homebrew edit", name="Lamp", fields="Cost: 1")).refuses("")


async def test_past_the_limit_it_is_refused(club, monkeypatch):
    monkeypatch.setattr(Homebrew, "most", 2)
    file = "w.csv", b"Item,Cost\nAa,1\nBb,2\nCc,3\n"
    assert (await club.gm("/homebrew import", file=file)).refuses("2")
    assert not await club.rows(HomebrewRow)


async def test_a_pack_brings_entries_and_tables_to_another_server(club):
    await add(club, "exploit", "Duelist", "Effects: +2 damage", hidden=True)
    await add(club, "weapon", "=Frost *axe*", copy="Axe, battleaxe")
    await add(club, "armour", "Scale", "Slash: Half", game="nycos")
    await club.gm("/table add", name="Road", entries="2-11 rain; 12 [[2d6]] wolves")
    (file,) = (await (await club.gm("/homebrew export")).files()).items()
    abroad = club.elsewhere(club.gm)
    await abroad("/homebrew import", file=file)
    assert [*(await (await abroad("/homebrew export")).files()).items()] == [file]
    (seen,) = (await (await club.ana("/homebrew export")).files()).values()
    assert [each["name"] for each in json.loads(seen)["entries"]] == ["=Frost *axe*", "Scale"]


async def test_a_characters_export_carries_what_it_needs_and_no_more(club):
    await add(club, "exploit", "Duelist", "Effects: +2 DEFENSE")
    await add(club, "gear", "Lamp", "Cost: 5")
    await club.ana("/character create", name="Juno", sheet="Exploits Duelist")
    (file,) = (await (await club.ana("/character export")).files()).items()
    assert [each["name"] for each in json.loads(file[1])["homebrew"]] == ["Duelist"]
    abroad = club.elsewhere(club.ana)
    assert not (await abroad("/character import", file=file)).refuses("")
    assert not (await abroad("/lookup", name="Duelist")).refuses("")
    await club.gm("/homebrew delete", name="Duelist")
    assert (await club.ben("/character import", file=file)).refuses("Duelist")


async def test_a_forgotten_author_leaves_what_is_open_to_the_next_gm(club):
    await add(club, "gear", "Lamp", "Cost: 5")
    await add(club, "gear", "Key", "Cost: 5", hidden=True)
    await forget(club.gm, "here")
    assert [(each.name, each.author_id) for each in await club.rows(HomebrewRow)] == [("Lamp", 0)]
    await club.ben("/gm claim")
    assert not (await club.ben("/homebrew delete", name="Lamp")).refuses("")


async def test_a_limit_counts_after_a_circumstance_and_a_potion_is_used_up(club):
    await add(club, "exploit", "Rage", "Effects: +2 damage when raging, once a day")
    await add(club, "gear", "Tonic", "Effects: heals 2d6, once")
    await fight(club, "Exploits Rage, Gear Tonic, HEALTH left 10")
    await club.ana("/now use", what="Tonic")
    juno = await club.sheet("Juno")
    assert (juno.fields()["HEALTH left"], juno.gear) == ("18", [])
    await harm_of(club, mods="Rage")
    again = await club.gm("/combat attack", character="Juno", target="Dummy", mods="Rage")
    assert again.refuses("")


async def test_a_copy_keeps_the_attributes_that_are_not_named(club):
    await add(club, "creature", "Brute", "Attributes: STR 20", copy="Street Thug")
    await club.gm("/combat start")
    for name in ("Brute", "Street Thug"):
        await club.gm("/combat add", name=name)
    brute, thug = (await club.foes()).values()
    assert brute.attributes == thug.attributes | {"STR": 20}


@pytest.mark.parametrize("is_stored", [True, False])
async def test_a_foes_hidden_armor_counts_against_a_player_who_knows_nothing_of_it(club, is_stored):
    await add(club, "armor", "Voidplate", "SOAK: 7", hidden=True)
    await add(club, "weapon", "Maul", "Damage: 5d6")
    await fight(club, "Gear Maul")
    knight = "HEALTH 90, DEFENSE 1, INT 1, STR 20, Gear Voidplate"
    if is_stored:
        await club.gm("/character create", name="Knight", sheet=knight, hidden=True)
    await club.gm("/combat add", name="Knight", sheet="" if is_stored else knight)
    await club.ana("/combat attack", target="Knight")
    sheet = await club.sheet("Knight") if is_stored else (await club.foes())["Knight"]
    assert sheet.damage == 20 - 7


async def test_only_a_gm_imports_a_character_who_would_change_the_book(club):
    await add(club, "weapon", "Pistol", "Damage: 9d6", copy="Pistol")
    await club.ana("/character create", name="Juno", sheet="Gear Pistol")
    (file,) = (await (await club.ana("/character export")).files()).items()
    abroad = club.elsewhere(club.ana)
    assert (await abroad("/character import", file=file)).refuses("Pistol")
    await abroad("/gm claim")
    assert not (await abroad("/character import", file=file)).refuses("")


async def test_a_technique_is_focused_paid_for_and_strikes_its_target(club):
    await add(club, "technique", "Spark", "Chi: 1; Effects: deals 2d6 heat")
    await fight(club, "CHI 21, WIL 21, Techniques Spark")
    before = pool_left(await club.sheet("Juno"), "chi")
    await club.ana("/now use", what="Spark", target="Dummy")
    assert (await club.foes())["Dummy"].damage == 8
    assert pool_left(await club.sheet("Juno"), "chi") == before - 1


async def test_a_builder_offers_a_career_and_it_gives_what_it_says(club):
    await add(club, "exploit", "Sea Legs", "Effects: +2 DEFENSE; Career: Pirate")
    await add(
        club,
        "career",
        "Pirate",
        "Attributes: AGI +2; Skills: sailing; Exploits: Sea Legs; Group: starter",
    )
    catalogue = BOOKS.with_layer(entry_of(row).item for row in await club.rows(HomebrewRow))
    sheet, play = NowSheet(), chance()
    sheet.play_by(play.house, catalogue)
    agility = sheet.attributes["AGI"]
    assert "Pirate" in creation.open_careers(sheet)
    life_path.take_grade(play, sheet, "Pirate")
    assert (sheet.attributes["AGI"] - agility, sheet.careers) == (2, ["Pirate"])
    assert "Sea Legs" in sheet.exploits
