"""/check, /span, /combat, /lookup and the guides, with a Narcissist character."""

import pytest


@pytest.fixture
async def table(club):
    await club.gm("/gm claim")
    sheet = "Quick 5, Law J, Firearms J, Benefits Lucky, Now 1999/03/10"
    await club.ana("/character create", name="Mara", game="narcissist", sheet=sheet)
    return club


async def test_a_check_shows_its_modifiers_and_offers_a_lucky_reroll(table):
    assert "Law" in await table.ana.offered("/check", "what", "la")
    table.will_roll(9, 2)
    failed = await table.ana("/check", what="law", vs="Master")
    assert "Law 6 − 1 Master task: d10 (9) against 5" in failed
    assert (await table.ben.press(failed, "Lucky re-roll")).refuses("only by its owner")
    assert "Success, margin 3" in await table.ana.press(failed, "Lucky re-roll")
    assert (await table.ana.press(failed, "Lucky re-roll")).refuses("no Lucky")
    assert "Failure, margin −4" in await table.ben("/history")
    await table.gm.press(await table.gm("/character advance", name="Mara"), "Reset Lucky")
    assert (await table.ana("/check", what="Lw")).refuses("Did you mean Law")


async def test_the_other_player_rolls_their_side_of_a_contest(table):
    await table.ben("/character create", name="Theo", game="narcissist")
    call = await table.ana("/check", what="Law", against="Theo", their="Mind")
    assert (await table.onlooker.press(call, "Roll")).refuses("only by its owner")
    table.will_roll(5, 2)
    assert "Theo wins" in await table.ben.press(call, "Roll")
    assert (await table.ben.press(call, "Roll")).refuses("is over")


async def test_the_span_card(table):
    assert "Span left: 362d" in await table.ana("/span travel", direction="down", distance="3 days")
    assert (await table.ana("/span travel", direction="up", distance="03/04/1999")).refuses(
        "Is that"
    )
    assert (await table.ana("/span travel", direction="down", distance="44 BC")).refuses("risk")
    await table.ana("/span travel", direction="level", distance="half a mile", place="Soho")
    await table.ana("/span travel", direction="level", distance="900 ft", place="Soho")
    await table.ana("/span rest")
    await table.ana("/span slipshank", what="a key")
    await table.ana("/span crash", changed="the train is late")
    await table.ana("/span yet", task="post the letter", frag=1)
    cards = await table.ana("/span card")
    for line in (
        "Span left: 365d",
        "Down 3d, 1999/03/07",
        "Frag 1",
        "2) post the letter",
        "train is late",
    ):
        assert line in cards
    assert "Frag is 0" in await table.ana("/span done", line=1)
    assert "Frag is 1, and crash points 0" in await table.ana("/span pocket")
    assert "Each day here costs 2 IP" in await table.ana(
        "/span universe", name="Far", thrust=5000.0
    )
    assert "5y 175d passes" in await table.ana("/span drift", duration="1d", route="40, 50")
    assert (await table.ben("/span card", character="Mara")).refuses("only by its owner")
    assert (await table.ana("/span burnout")).refuses("Only the GM")


async def test_a_gemini_request_is_rolled_for_the_gm_alone(table):
    table.will_roll(10)
    await table.ana("/span gemini")
    assert "Echo" not in table.ana.sees()
    assert "Echo" in await table.gm.press(table.gm.latest("See the roll"), "See the roll")


async def test_building_keeps_a_running_budget(table):
    made = await table.ben("/character create", name="Theo", game="narcissist")
    panel = await table.ben.press(made, "Build step by step")
    assert "4 of 30 points left" in panel
    panel = await table.ben.submit(await table.ben.press(panel, "Attributes and Span"), Span="0.3")
    assert "a Blinker acts only once" in panel
    panel = await table.ben.submit(
        await table.ben.choose(panel, "Art"), title="Master: 3", specialty="song"
    )
    assert "8 of 30 points left" in await table.ben.choose(panel, "Tough")
    table.will_roll(3)
    assert "A crasher for 90 days" in await table.ben.press(panel, "Finish")
    sheet = await table.ben("/character show")
    assert ("Art (song) M7" in sheet, "Internal Clock" in sheet) == (True, True)


async def test_a_brawl_from_start_to_end(table):
    tracker = await table.gm("/combat start", game="narcissist")
    await table.ana.press(tracker, "Join")
    await table.gm("/combat add", name="Guard", sheet="Body 6, Quick 4, Span 0")
    assert f"**Mara**'s turn. {table.ana.mention}" in await table.gm.press(tracker, "Begin")
    assert (await table.ben("/combat next")).refuses("not your turn")
    table.will_roll(5)
    shot = await table.ana("/combat attack", target="guard", weapon="revolver")
    assert "Guard takes 1 IP lethal" in shot
    assert "**Guard** · hurt" in table.ana.latest("⚔️")
    await table.restart()
    turn = await table.gm.press(shot, "End turn")
    assert (await table.gm.press(shot, "End turn")).refuses("moved on")
    table.will_roll(9)
    assert "fires the Revolver at Guard" in await table.ana.press(turn, "Attack Guard again")
    await table.gm("/undo")
    assert "1 IP" in await table.gm.press(tracker, "GM view")
    assert (await table.ana.press(tracker, "GM view")).refuses("Only the GM")
    await table.gm("/combat remove", character="Mara")
    await table.gm("/combat end")
    assert "This combat is over" in table.ana.sees()


async def test_lookup(table):
    assert "+1 for each 12d, up to +5" in await table.ana("/lookup", name="oracle")
    assert "Hit and Run (Stratagem)" in await table.ana.offered("/lookup", "name", "hit a")
    assert "Narcissist weapon" in await table.ana("/lookup", name="Revolver (weapon)")
    assert (await table.ana("/lookup", name="Orakle")).refuses("Did you mean Oracle")
