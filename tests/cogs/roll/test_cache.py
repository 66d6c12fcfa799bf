"""A roll reads its table from memory. Each test rolls, changes something, and rolls again."""

import re

import pytest

BLIND = {"dice": "1", "visibility": "blind"}


async def rolls_as(person):
    answer = await person("/roll", dice="1")
    return [name for name in ("Juno", "June", "Kit") if name in answer]


async def shows_chance(person):
    return bool(re.search(r"50(\.0)?%", (await person("/roll", dice="d6 vs 4")).text))


async def test_a_roll_follows_the_active_character(club):
    assert await rolls_as(club.ana) == []
    await club.ana("/character create", name="Juno")
    assert await rolls_as(club.ana) == ["Juno"]
    await club.ana("/character create", name="Kit")
    assert await rolls_as(club.ana) == ["Kit"]
    await club.ana("/character use", name="Juno")
    assert await rolls_as(club.ana) == ["Juno"]
    await club.ana("/character give", to=club.ben)
    assert "Juno" not in await rolls_as(club.ana)


@pytest.mark.parametrize("who", ["ana", "gm"])
async def test_a_roll_follows_a_new_name_and_its_undoing(club, who):
    await club.gm("/gm claim")
    await club.ana("/character create", name="Juno")
    assert await rolls_as(club.ana) == ["Juno"]
    await getattr(club, who)("/character rename", name="Juno", to="June")
    assert await rolls_as(club.ana) == ["June"]
    await getattr(club, who)("/undo")
    assert await rolls_as(club.ana) == ["Juno"]


async def test_a_roll_follows_a_setting_and_its_undoing(club):
    club.will_roll(4, 4, 4)
    assert await shows_chance(club.ana)
    await club.manager("/settings", name="show_chance", value="no")
    assert not await shows_chance(club.ana)
    await club.manager("/undo")
    assert await shows_chance(club.ana)


async def test_a_blind_roll_goes_to_whoever_has_the_seat_now(club):
    assert (await club.ana("/roll", **BLIND)).refuses("")
    await club.gm("/gm claim")
    await club.ana("/roll", **BLIND)
    assert club.gm.mention in club.ana.history()[-1].content
    await club.gm("/gm give", to=club.ben)
    await club.ana("/roll", **BLIND)
    assert club.ben.mention in club.ana.history()[-1].content
    await club.ben("/gm leave")
    assert (await club.ana("/roll", **BLIND)).refuses("")


async def test_a_roll_forgets_a_character_whose_owner_deleted_their_data(club):
    await club.ana("/character create", name="Juno")
    assert await rolls_as(club.ana) == ["Juno"]
    form = await club.ana("/privacy delete")
    await club.ana.submit(form, **dict.fromkeys(form.questions, "DELETE"))
    assert await rolls_as(club.ana) == []


async def test_members_and_channels_do_not_share_what_is_remembered(club):
    next_table = club.ana.at(club.guild.create_text_channel("next-table"))
    await club.ana("/character create", name="Juno")
    await next_table("/character create", name="Kit")
    rolled = [await rolls_as(each) for each in (club.ana, next_table, club.ben)]
    assert rolled == [["Juno"], ["Kit"], []]
