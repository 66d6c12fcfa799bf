"""Dice as pictures, the button under a caution, and panels of macros."""

import re

import pytest

from bot.pictures.dice import FACES, draw_face
from tests.support.club import numbers_in, routes_of


def faces_in(answer):
    return re.findall(r"<:(\w+):\d+>", answer.text)


@pytest.fixture
async def uploaded(club):
    await club.bot.dice_emojis.fetch(club.bot, uploads=True)


async def test_each_face_is_its_own_picture_and_is_uploaded_once(club, uploaded):
    assert len(set(map(draw_face, FACES))) == len(FACES)
    await club.restart()
    await club.bot.dice_emojis.fetch(club.bot, uploads=True)
    assert len(await club.bot.fetch_application_emojis()) == len(FACES)
    assert club.bot.dice_emojis.is_complete


async def test_a_roll_a_check_and_a_countdown_show_their_dice(club, uploaded):
    club.will_roll(1, 4, 5, 6, 2)
    shown = faces_in(await club.ana("/r", dice="3d6dl1 + 1 luck"))
    assert shown == ["d6_1_dropped", "d6_4", "d6_5", "d6_6_luck", "d6_2_luck"]
    await club.ana("/character create", name="Juno", sheet="AGI 3, LUC 3")
    club.will_roll(2, 3, 4)
    shown = faces_in(await club.ana("/check", what="AGI", luck=1))
    assert (sorted(shown[:2]), shown[2:]) == (["d6_2", "d6_3"], ["d6_4_luck"])
    await club.ana("/countdown start", name="Bomb", dice=2)
    club.will_roll(6, 1)
    assert sorted(faces_in(await club.ana("/countdown tick"))) == ["d6_1", "d6_6_burnt"]
    club.will_roll(7)
    assert faces_in(await club.ana("/roll", dice="action 6")) == ["d10_7"]


async def test_numbers_remain_for_other_dice_large_pools_and_by_choice(club, uploaded):
    club.will_roll(*[1] * 28)
    assert not faces_in(await club.ana("/roll", dice="25d6"))
    assert not faces_in(await club.ana("/roll", dice="1d6 + 1d8"))
    await club.manager("/settings", name="dice_faces", value="no")
    assert not faces_in(await club.ana("/roll", dice="1d6"))


async def test_numbers_remain_if_the_upload_fails(club, monkeypatch):
    async def refuse(**_):
        raise OSError

    monkeypatch.setattr(club.bot, "create_application_emoji", refuse)
    await club.bot.dice_emojis.fetch(club.bot, uploads=True)
    club.will_roll(3, 4)
    assert numbers_in(await club.ana("/roll", dice="2d6")) == [7, 2, 6, 3, 4]


@pytest.mark.parametrize(
    ("text", "faces", "is_marked"),
    [
        ("1d20+5", [20], True),
        ("d20 adv", [1, 1], True),
        ("d20 adv", [1, 2], False),
        ("2d20", [20, 3], False),
    ],
)
async def test_a_lone_d20_is_marked_at_either_end(club, text, faces, is_marked):
    club.will_roll(*faces)
    assert ("natural" in await club.ana("/roll", dice=text)) == is_marked


async def test_the_other_reading_has_the_same_dice_and_is_the_rollers_to_ask_for(club):
    club.will_roll(1, 4, 5, 3)
    first = await club.ana("/roll", dice="1d6; 2d6 stealth +2; 1d6")
    assert (await club.ben.follow(first, "reread")).refuses("")
    second = await club.ana.follow(first, "reread")
    assert numbers_in(second)[0] == 11 and routes_of(second) == ["again"]
    await club.ana.follow(first, "reread")
    assert [bool(each.tallies) for each in await club.rolls()] == [True, False]


async def test_a_blind_roll_stays_blind_when_it_is_read_again(club):
    await club.gm("/gm claim")
    club.will_roll(77)
    first = await club.ana("/roll", dice="1d100 notice +2", visibility="blind")
    await club.ana.follow(first, "reread")
    assert not {77, 79} & set(numbers_in(club.ana.sees()))


async def test_a_panel_rolls_the_macro_as_it_is_now_for_its_own_character(club):
    await club.ana("/character create", name="Wren", game="other", sheet="DEX 3")
    await club.ana("/macro save", name="long_bow", dice="1d20 + @DEX", scope="character")
    panel = await club.ana("/macro panel")
    await club.ana("/macro save", name="long_bow", dice="1d8 + @DEX", scope="character")
    await club.ana("/character create", name="Other", game="other", sheet="DEX 9")
    await club.restart()
    club.will_roll(8)
    answer = await club.ana.press(panel, "Long bow")
    assert numbers_in(answer)[0] == 11 and "Wren" in answer
    assert (await club.ben.press(panel, "Long bow")).refuses("")
