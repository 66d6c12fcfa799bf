from bot.store.models import Seat
from tests.support.heroes import Always


async def seated(club):
    return [f"<@{each.user_id}>" for each in await club.rows(Seat)]


async def test_undo_walks_back_through_your_own_changes(club):
    await club.ana("/character create", name="Juno")
    await club.ana("/character set", field="STR", value="5")
    await club.ben("/character create", name="Ilse")
    await club.ana("/character set", field="STR", value="6")
    await club.restart()
    for score in (5, 2):
        assert (await club.ana("/undo")).private
        assert (await club.sheet("Juno")).attributes["STR"] == score
    await club.ana("/undo")
    assert (await club.ana("/undo")).refuses("no change")
    listed = await club.ana("/character list")
    assert ("Juno" in listed, "Ilse" in listed) == (False, True)


async def test_dice_are_undone_only_by_the_gm_and_the_table_is_told(club):
    await club.ana("/countdown bomb", dice=2)
    club.will_roll(6, 6)
    await club.ana("/countdown tick")
    assert (await club.ana("/undo")).refuses("rolled dice")
    await club.gm("/gm claim")
    await club.gm("/undo")
    told = club.ben.latest_with("redo")
    assert (club.ana.mention in told, "Bomb" in told) == (True, True)
    assert await club.dice_left() == {"Bomb": 2}


async def test_a_later_change_to_the_same_record_blocks_an_undo(club):
    await club.gm("/gm claim")
    await club.ana("/character create", name="Juno")
    await club.ana("/character set", field="STR", value="5")
    await club.gm("/character set", name="Juno", field="AGI", value="7")
    assert (await club.ana("/undo")).refuses("same record")
    await club.gm("/undo")
    await club.gm("/undo")
    assert club.ana.mention in club.ana.latest_with("undone")
    assert club.pinged()[-1] == club.ana.mention
    assert "STR" not in club.ben.sees()
    assert (await club.sheet("Juno")).attributes["STR"] == 2


async def test_a_record_that_others_now_depend_on_is_not_undone_away(club):
    await club.ana("/character create", name="Juno")
    await club.ana.at(club.guild.create_text_channel("other"))("/countdown dying")
    assert (await club.ana("/undo")).refuses("depends")
    assert "Juno" in await club.ana("/character show")


async def test_undoing_a_deletion_brings_back_all_that_went_with_it(club):
    await club.ana("/character create", name="Juno", sheet="STR 7")
    await club.ana("/macro save", name="hit", dice="41", scope="character")
    await club.ana("/countdown dying")
    await club.ana.follow(await club.ana("/character delete"), "delete")
    assert await club.dice_left() == {}
    await club.ana("/undo")
    assert "STR 7" in await club.ana("/character show")
    assert "Juno" in await club.ana("/countdown list")
    assert "**41**" in await club.ana("/roll", dice="$hit")


async def test_undoing_a_hidden_change_tells_nobody(club):
    await club.gm("/gm claim")
    before = club.ana.sees()
    await club.gm("/countdown bomb", hidden=True)
    await club.gm("/undo")
    assert club.ana.sees() == before


async def test_a_gift_that_is_undone_is_no_longer_played_by_its_receiver(club):
    await club.ana("/character create", name="Juno")
    await club.ana("/character give", to=club.ben)
    await club.ben("/character use", name="Juno")
    await club.ana("/undo")
    assert "Juno" not in await club.ben("/roll", dice="1")


async def test_a_former_gm_cannot_undo_what_they_did_in_the_seat(club):
    await club.gm("/gm claim")
    await club.gm("/countdown bomb", hidden=True)
    await club.gm("/gm give", to=club.ana)
    assert (await club.gm("/undo")).refuses("Only the GM")


async def test_the_gms_seat(club):
    assert ("/gm claim" in await club.ana("/gm show"), await seated(club)) == (True, [])
    await club.gm("/gm claim")
    for command in ("claim", "leave"):
        assert (await club.ana(f"/gm {command}")).refuses("GM")
    await club.gm("/gm give", to=club.ana)
    assert (await club.gm("/undo")).refuses("no change")
    assert club.ana.mention in await club.manager("/gm claim")
    assert await seated(club) == [club.manager.mention]
    await club.manager("/gm leave")
    assert ("/gm claim" in await club.ana("/gm show"), await seated(club)) == (True, [])


async def test_the_working_of_an_attack_is_struck_out_like_its_other_lines(club):
    club.bot.dice = Always(3)
    await club.gm("/combat start")
    await club.gm("/combat add", name="Street Thug", count=2)
    await club.gm("/combat begin")
    await club.gm("/combat attack", character="Street Thug", target="Street Thug 2")
    undone = await club.gm("/undo")
    struck = [line for line in undone.text.splitlines() if "~~" in line]
    assert any("(3, 3, 3)" in line for line in struck)
    assert not any("-#" in line for line in struck)
