import pytest

from tests.support.club import Answer, numbers_in


async def test_a_roll_leads_with_its_verdict_and_shows_its_chance(club):
    await club.ana("/character create", name="Mara")
    club.will_roll(3, 4, 6, 2, 3)
    answer = await club.ana("/roll", dice="5d6 vs 16 dodge")
    assert not answer.private
    verdict, dice, footer = answer.message.content.splitlines()
    assert (numbers_in(verdict), "dodge" in verdict) == ([18, 16], True)
    assert (await club.rolls())[-1].success
    assert numbers_in(dice, "5d6") == [3, 4, 6, 2, 3]
    assert ("Mara" in footer, club.ana.mention in footer, numbers_in(footer)) == (
        True,
        True,
        [69.5],
    )


async def test_a_server_can_turn_the_chance_off_and_dear_odds_are_left_out(club):
    club.will_roll(*[1] * 101)
    assert "%" not in await club.ana("/roll", dice="100d100kh50 vs 3000")
    await club.manager("/settings", name="show_chance", value="no")
    assert "%" not in await club.ana("/roll", dice="d6 vs 3")


async def test_a_bad_roll_is_refused_in_private_with_a_pointer(club):
    assert (await club.ana("/roll", dice="4d6kk3")).refuses("```\n4d6kk3\n   ^\n```")
    assert (await club.ana("/roll", dice="d6 + ``` @everyone")).text.count("```") == 2


async def test_a_target_after_a_word_counts(club):
    club.will_roll(1)
    answer = await club.ana("/roll", dice="d6 dodge vs 16")
    (roll,) = await club.rolls()
    assert (roll.success, roll.caution, "dodge" in answer) == (False, "", True)


async def test_a_link_in_a_label_still_works(club):
    assert "https://example.com/a_b_c" in await club.ana(
        "/roll", dice="1 see https://example.com/a_b_c"
    )


async def test_what_users_write_stays_text(club):
    club.will_roll(1)
    answer = await club.ana("/roll", dice=r"d6[**x**] # run @everyone <@1> ||now|| \ ")
    assert r"[\*\*x\*\*]" in answer
    assert r"run @everyone \<@1> \|\|now\|\| \\" in answer
    assert club.pinged() == []


@pytest.mark.parametrize(
    ("text", "faces", "total", "times"),
    [
        ("10#90d100", [100] * 900, "**9000**", 10),
        ("1000d6 # " + "*" * 990, [6] * 1000, "**6000**", 1),
        ("50#999999999999999 <= 999999999999998 # " + "_" * 900, [], ": 999999999999999,", 50),
        ("50#qdr 1 vs 1", [100] * 100, "Draw", 50),
    ],
    ids=["many dice", "long label", "long totals", "long verdicts"],
)
async def test_huge_rolls_fit_and_keep_every_total(club, text, faces, total, times):
    club.will_roll(*faces)
    await club.ana("/roll", dice=text)
    assert club.ana.sees().count(total) == times
    assert club.ana.mention in await club.ana("/history")


async def test_roll_again_throws_the_same_dice_for_whoever_presses(club):
    await club.ana("/macro save", name="sneak", dice="d6 + 10")
    club.will_roll(1, 5)
    first = await club.ana("/roll", dice="$sneak")
    await club.restart()
    again = await club.ben.follow(first, "again")
    assert "**15**" in again
    assert club.ben.mention in again


async def test_a_private_roll_is_revealed_once_with_the_same_dice(club):
    club.will_roll(17)
    secret = await club.ana("/roll", dice="d20 bluff", visibility="me")
    assert secret.private
    assert "bluff" not in await club.ben("/history")
    assert "bluff" not in club.ben.sees()
    await club.ana.follow(secret, "reveal")
    assert "d20 (17)" in club.ben.latest("bluff")
    assert "bluff" in await club.ben("/history")
    assert (await club.ana.follow(secret, "reveal")).refuses("already")


@pytest.mark.parametrize("visibility", ["gm", "blind"])
async def test_rolls_for_the_gm(club, visibility):
    roll = {"dice": "d20 bluff", "visibility": visibility}
    assert (await club.ana("/roll", **roll)).refuses("has none")
    await club.gm("/gm claim")
    club.will_roll(17)
    await club.ana("/roll", **roll)
    notice = club.ben.latest("🔒")
    assert club.pinged() == [club.gm.mention]
    assert "d20 (17)" in await club.gm.follow(notice, "see")
    assert "bluff" in await club.gm("/history")
    for person in (club.ana, club.ben, club.manager):
        await person.follow(notice, "see")
        await person.follow(await person("/history", player=club.ana), "luck")
        await person("/history")
        may_see = person is club.ana and visibility == "gm"
        for secret in ("bluff", "**17**", "Mean 17"):
            assert (secret in person.sees()) is may_see


async def test_history_pages_and_compares_dice_with_chance(club):
    for number in range(15):
        club.will_roll(6, 6)
        await club.ana("/roll", dice=f"2d6kh1 # try {number}.")
    latest = await club.ben("/history")
    assert ("try 14." in latest, "try 2." in latest) == (True, False)
    assert "try 0." in await club.ben.press(latest, "Older")
    luck = await club.ana.follow(await club.ana("/history"), "luck")
    # The dice and their mean, then the sixes, each beside what chance would give.
    assert numbers_in(luck, "d6")[0] == 30
    assert (numbers_in(luck, "Mean")[:2], "high" in luck) == ([6, 3.5], True)
    assert numbers_in(luck, "×30")[0] == 5
    assert "try" not in await club.ana("/history", player=club.ben)


async def test_rolls_odds_and_macros_work_in_a_dm(club):
    user = club.ana.actor.user
    await club.ana("/macro save", name="hit", dice="d6 vs 4")
    club.will_roll(4)
    assert 4 in numbers_in(Answer(await user.slash("roll", dice="$hit")))
    assert (await club.rolls())[-1].success
    assert "50.0%" in Answer(await user.slash("odds", dice="$hit"))
    assert Answer(await user.slash("roll", dice="d6", visibility="gm")).refuses("has none")


async def test_a_thread_has_its_channels_gm_and_characters(club):
    await club.gm("/gm claim")
    await club.ana("/character create", name="Mara")
    ana = club.ana.at(await club.thread())
    club.will_roll(2)
    assert "Mara" in await ana("/roll", dice="d6", visibility="gm")
    assert club.pinged() == [club.gm.mention]
    assert (await ana("/gm claim")).refuses("has a GM")


async def test_odds(club):
    answer = await club.ana("/odds", dice="5d6 vs 16")
    assert answer.private
    # The chance, the mean, and the chance with one luck die.
    assert {69.5, 17.5, 90.6} <= set(numbers_in(answer))
    assert "◀" in answer
    assert not (await club.ana("/odds", dice="qdr 25", share=True)).private
    assert (await club.ana("/odds", dice="500d100kh250")).refuses("limit")


async def test_heavy_odds_come_back_from_their_own_process(club):
    await club.ana("/odds", dice="1000d6 vs 3501")
    assert "49.6%" in club.ana.sees()
    await club.ana("/odds", dice="999d6/(d2-1)")
    assert "zero" in club.ana.sees()
