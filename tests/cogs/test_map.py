"""The map through the real commands: its picture, its secrets and its storage."""

import io

import pytest
from PIL import Image, ImageDraw

from bot.store.models import MapFile, MapRow, SavedMap
from bot.store.repositories import maps
from rules.engine.encounter.events import InTheWay, Placed, Revealed, Went
from rules.now.combat.events import Attacked
from tests.support.club import forget, menus_of, numbers_in, options_of
from tests.support.heroes import Always
from tests.support.maps import two_rooms
from tests.support.pictures import picture

JUNO = "AGI 10, INT 10, SPEED 5, HEALTH 50, DEFENSE 5, Gear Pistol"
THUG = "HEALTH 90, DEFENSE 2, INT 1, SPEED 4, attack dice 3, damage dice 1"


async def fight(club, file=None, thug="D4", **options):
    """It is Juno's turn, at A2."""
    club.bot.dice = Always(4)
    await club.ana("/character create", name="Juno", sheet=JUNO)
    await club.gm("/combat start")
    if file:
        await club.gm("/map import", file=("rooms.dd2vtt", file), **options)
    else:
        await club.gm("/map new", **{"width": 12, "height": 8} | options)
    await club.ana("/combat join")
    await club.gm("/combat add", name="Thug", sheet=THUG)
    await club.gm("/map place", who="Juno", square="A2")
    await club.gm("/map place", who="Thug", square=thug)
    return await club.gm("/combat begin")


async def picture_in(shown):
    (attachment,) = shown.message.attachments
    return await attachment.read()


async def seen_by(person):
    return await picture_in(await person("/map show"))


async def tracker_picture(club):
    return await picture_in(club.ana.latest("Combat:"))


async def squares(club):
    combat = await club.combat()
    return {combat.combatants[key].label: str(each) for key, each in combat.squares.items()}


async def test_a_move_by_touch_redraws_the_tracker_and_undo_puts_it_back(club):
    turn = await fight(club)
    before = await tracker_picture(club)
    panel = await club.ana.press(turn, "Move")
    assert await picture_in(panel) != before
    panel = await club.ana.pick(panel, "column", "F")
    assert options_of(panel, "to") == [f"F{row}" for row in range(1, 8)]
    await club.ana.press(await club.ana.pick(panel, "to", "F1"), "Move")
    assert await squares(club) == {"Juno": "F1", "Thug": "D4"}
    assert await tracker_picture(club) != before
    await club.ana("/undo")
    assert await tracker_picture(club) == before


async def test_the_list_of_targets_has_the_pool_against_each(club):
    turn = await fight(club, thug="F2")
    await club.gm("/map draw", what="cover", squares="E2")
    (thug,) = menus_of(await club.ana.press(turn, "Other attack…"))["targets"]["options"]
    await club.ana.tap(turn, "Attack")
    roll = (await club.last(Attacked)).roll
    assert (numbers_in(thug["description"])[0], roll.dice, roll.parts["Cover"]) == (2, 2, -2)


async def test_a_crowd_closes_in_with_one_press(club):
    await fight(club, thug="L8")
    await club.gm("/combat remove", character="Thug")
    await club.gm("/combat add", name="Dog", sheet=THUG, count=2)
    await club.gm("/map place", who="Dog", square="F2")
    await club.gm("/map place", who="Dog 2", square="L2")
    await club.gm.tap(await club.ana("/combat next"), "All move")
    assert [each.who.label for each in await club.events(Attacked)] == ["Dog"]
    assert [each.squares for each in await club.events(Went)] == [4, 4, 4]


async def test_a_hidden_foe_changes_nothing_that_a_player_gets_until_it_is_walked_into(club):
    await fight(club)
    await club.gm("/map draw", what="wall", squares="A1-F1, A3-C3")

    async def all_of_it():
        panel = await club.ana.press(club.ana.latest_with("strike"), "Move")
        column = await club.ana.pick(panel, "column", "C")
        column = await club.ana.pick(column, "to", "C2")
        refusal = await club.ana("/map measure", start="Juno", end="Lurker")
        pictures = await seen_by(club.ana), await tracker_picture(club), await picture_in(column)
        return pictures, panel.text, column.text, refusal.text

    before, gms = await all_of_it(), await seen_by(club.gm)
    await club.gm("/combat add", name="Lurker", sheet=THUG, hidden=True)
    await club.gm("/map place", who="Lurker", square="C2")
    assert await all_of_it() == before
    assert await seen_by(club.gm) != gms
    await club.ana("/combat move", to="E2")
    assert (await squares(club))["Juno"] == "B2"
    assert (await club.last(InTheWay)).who.label == "Lurker"
    assert "run into Lurker" in club.gm.sees() and club.pinged()[-1] == club.gm.mention
    assert "Lurker is" not in club.ana.sees() and "into Lurker" not in club.ana.sees()
    assert (await club.ana("/undo")).refuses("GM")


def rooms_with(colour):
    image, file = Image.new("RGB", (512, 256), "tan"), io.BytesIO()
    ImageDraw.Draw(image).rectangle((290, 0, 512, 256), colour)
    image.save(file, "PNG")
    return two_rooms(image=file.getvalue())


async def test_an_unseen_room_changes_no_pixel_and_no_refusal(club):
    await fight(club, rooms_with("red"), thug="G2", fog=True)

    async def all_of_it():
        refusals = [(await club.ana("/combat move", to=each)).text for each in ("F1", "F3")]
        measured = await club.ana("/map measure", start="F1", end="H1")
        return await seen_by(club.ana), await tracker_picture(club), refusals, measured.text

    before = await all_of_it()
    await club.gm("/map import", file=("rooms.dd2vtt", rooms_with("blue")), fog=True)
    await club.gm("/map place", who="Juno", square="A2")
    await club.gm("/map place", who="Thug", square="F3")
    await club.gm("/map draw", what="wall", squares="F1, G1")
    await club.gm("/map draw", what="smoke", squares="E1-E4")
    assert await all_of_it() == before


async def test_opening_a_door_shows_the_room_and_who_is_in_it_but_not_one_who_hides(club):
    await fight(club, two_rooms(), thug="G2", fog=True)
    await club.gm("/combat add", name="Lurker", sheet=THUG, hidden=True)
    await club.gm("/map place", who="Lurker", square="H2")
    await club.ana("/combat move", to="D2")
    assert "Thug" not in (await club.ana("/history")).text + club.onlooker.sees()
    assert (await club.ana("/combat attack", target="Thug")).refuses("no combatant")
    await club.ana("/combat do", action="door")
    assert [each.who.label for each in await club.events(Revealed)] == ["Thug"]
    await club.ana("/combat move", to="F2")
    assert (await squares(club))["Juno"] == "F2"


async def test_an_overwatch_question_outlives_a_restart(club):
    await fight(club, two_rooms(), thug="D4")
    await club.ana("/combat do", action="overwatch")
    asked = await club.gm("/combat move", to="A4")
    maps._SOURCES.clear()
    await club.restart()
    club.bot.dice = Always(4)
    assert (await club.ben.press(asked, "Fire")).refuses("not yours")
    await club.ana.press(asked, "Fire")
    assert (await club.last(Attacked)).who.label == "Juno"
    assert (await squares(club))["Thug"] == "A4"
    assert (await club.gm("/combat move", to="E4")).refuses("E4")


async def test_another_game_has_tokens_moves_and_measuring(club):
    await club.gm("/combat start", game="nycos")
    await club.gm("/combat add", name="Guard", count=2)
    await club.gm.press(await club.gm("/map new", width=12, height=5), "Place everyone")
    await club.gm("/combat begin")
    await club.gm("/combat move", to="A1")
    await club.gm("/map place", who="Guard 2", square="D5")
    assert numbers_in(await club.ana("/map measure", start="Guard", end="Guard 2"), ":") == [4, 20]


async def test_a_portrait_is_on_its_token_and_a_large_map_is_cut_to_the_action(club):
    await fight(club, width=100, height=100)
    plain = await seen_by(club.ana)
    await club.ana("/character portrait", file=("me.png", picture()))
    assert await seen_by(club.ana) != plain
    whole, part = (Image.open(io.BytesIO(each)) for each in (plain, await tracker_picture(club)))
    assert whole.width > 2000 and part.width < 900


async def test_a_saved_map_is_a_copy_and_its_owners_alone(club):
    await club.gm("/map import", file=("rooms.dd2vtt", two_rooms()))
    await club.gm("/map draw", what="cover", squares="B2")
    first = await seen_by(club.gm)
    await club.gm("/map save", name="Rooms")
    await club.gm("/map draw", what="clear", squares="B2")
    await club.gm("/map new", width=5, height=5)
    assert len(await club.rows(MapFile)) == 1
    await club.gm("/undo")
    await club.gm("/undo")
    assert await seen_by(club.gm) == first
    aside = club.guild.create_text_channel("aside")
    assert (await club.ana.at(aside)("/map load", name="Rooms")).refuses("no saved map")
    await club.gm.at(aside)("/map load", name="rooms")
    assert await seen_by(club.gm.at(aside)) == first
    await forget(club.gm, "here")
    assert [len(await club.rows(each)) for each in (SavedMap, MapRow, MapFile)] == [0, 2, 2]
    await forget(club.manager, "server")
    assert [len(await club.rows(each)) for each in (MapRow, MapFile)] == [0, 0]


@pytest.mark.parametrize("limit", ["MOST_SAVED", "MOST_MEGABYTES", "MOST_MEGABYTES_REPLACED"])
async def test_past_a_quota_nothing_is_saved(club, monkeypatch, limit):
    for columns in (3, 4):
        await club.gm("/map import", file=("map.png", picture()), columns=columns)
    monkeypatch.setattr(maps, limit, 0)
    assert (await club.gm("/map save", name="One")).refuses(" 0 ")
    assert not await club.rows(SavedMap)


async def test_slips_change_nothing(club):
    await fight(club)
    before = await seen_by(club.gm)
    for command, options in (
        ("/map draw", {"what": "wall", "squares": "C3, M1"}),
        ("/map draw", {"what": "wall", "squares": "A1-A8"}),
        ("/map place", {"who": "Thug", "square": "A2"}),
        ("/map place", {"who": "Thug", "square": "there"}),
        ("/map new", {"width": 4, "height": 4, "kind": "office"}),
        ("/map import", {"file": ("notes.txt", b"hello")}),
        ("/combat do", {"action": "move", "value": "B2"}),
        ("/combat attack", {"target": "B2"}),
    ):
        assert (await club.gm(command, **options)).refuses(""), options
    assert await seen_by(club.gm) == before


async def test_a_fight_goes_on_when_its_map_is_removed(club):
    await fight(club, thug="L8")
    await club.gm("/map remove")
    await club.ana("/combat attack", target="Thug", weapon="Unarmed")
    assert (await club.last(Attacked)).is_hit
    assert not club.ana.latest("Combat:").message.attachments


async def test_placing_everyone_leaves_no_gap_that_gives_a_hidden_foe_away(club):
    async def places(*names):
        await club.gm("/combat start")
        for name in names:
            await club.gm("/combat add", name=name, sheet=THUG, hidden=name == "Lurker")
        await club.gm.follow(club.gm.latest_with("deploy"), "deploy")
        combat = await club.combat()
        await club.gm("/combat end")
        return {combat.combatants[key].label: at for key, at in combat.squares.items()}

    club.bot.dice = Always(4)
    await club.gm("/map new", width=12, height=8)
    assert (await places("Lurker", "Thug"))["Thug"] == (await places("Thug"))["Thug"]


async def test_the_table_is_not_told_a_square_that_it_has_not_seen(club):
    await fight(club, thug="A3")
    await club.gm("/map draw", what="wall", squares="F1-F8")
    await club.gm("/map fog", on=True)
    await club.gm("/map place", who="Thug", square="K7")
    assert "K7" not in club.ana.sees()
    assert (await club.last(Placed)).square == ""
