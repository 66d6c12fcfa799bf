"""A prepared encounter, and the GM's voice."""

from bot.store.models import CombatRow, MapRow, PileRow
from rules.engine.speech import Said
from rules.now.catalogue.creatures import BESTIARY
from tests.support.club import numbers_in
from tests.support.heroes import Always
from tests.support.pictures import picture


async def prepare(club):
    club.bot.dice = Always(4)
    gm = club.gm
    await gm("/map new", width=12, height=8)
    await gm("/map save", name="Cellar")
    await gm("/map remove")
    await club.ana("/character create", name="Juno", sheet="INT 20")
    await gm("/character create", name="Barman")
    card = await gm("/encounter new", name="Heist", map="cellar", entrance="B2", loot="$300")
    form = await gm.press(card, "Countdown…")
    await gm.submit(form, name="Fuse", dice="3d6", damage="2d6 heat")
    await gm(
        "/encounter add", name="Heist", foe="Sniper", sheet="HEALTH 9", square="L8", hidden=True
    )
    return await gm("/encounter add", name="Heist", foe="Street Thug", count=2, square="H4")


async def test_one_press_starts_all_of_it_and_one_undo_takes_it_back(club):
    card = await prepare(club)
    assert 2 * BESTIARY["Street Thug"].xp in numbers_in(card, "Street Thug")
    await club.gm.press(card, "Start")
    combat = await club.combat()
    places = {combat.combatants[key].label: str(at) for key, at in combat.squares.items()}
    assert [places[each] for each in ("Juno", "Sniper", "Street Thug")] == ["B2", "L8", "H4"]
    assert (len(places), combat.begun, len(combat.timers)) == (4, True, 1)
    assert await club.dice_left() == {"Fuse": 3}
    assert "Street Thug 2" in club.ana.sees()
    assert not any(each in club.ana.sees() for each in ("Sniper", "Heist", "300"))
    await club.gm("/undo")
    assert not (await club.rows(CombatRow) or await club.rows(MapRow) or await club.dice_left())


async def test_the_loot_is_dropped_once_when_the_gm_says(club):
    await prepare(club)
    await club.gm("/encounter start", name="Heist")
    await club.gm("/combat end")
    assert not await club.rows(PileRow)
    offer = club.gm.latest_with("spoils")
    await club.gm.follow(offer, "spoils")
    await club.gm.follow(offer, "spoils")
    assert numbers_in(await club.ana("/loot show")) == [300]


async def test_a_slip_is_found_while_it_is_prepared(club):
    await prepare(club)
    for slip in ({"foe": "Stret Thug"}, {"square": "Z99"}, {"sheet": "HEALTH lots"}):
        options = {"name": "Heist", "foe": "Street Thug"} | slip
        assert (await club.gm("/encounter add", **options)).refuses(""), slip


async def test_the_gm_speaks_with_a_portrait_and_shows_nothing_else_of_the_sheet(club):
    await club.gm("/gm claim")
    await club.gm("/character create", name="Baron", sheet="Notes a vampire", hidden=True)
    await club.gm("/character portrait", name="Baron", file=("b.png", picture()))
    answer = await club.gm("/say", name="baron", words="# Come in, <@1>")
    assert not answer.private and len(await answer.files()) == 1
    assert r"\# Come in, \<@1>" in answer and "vampire" not in answer
    assert (await club.last(Said)).name == "Baron"


async def test_a_players_character_is_voiced_by_that_player_alone(club):
    await club.gm("/gm claim")
    await club.ana("/character create", name="Juno")
    answers = [
        await each("/say", name="Juno", words="Hi") for each in (club.ana, club.ben, club.gm)
    ]
    assert [each.refuses("") for each in answers] == [False, True, True]
