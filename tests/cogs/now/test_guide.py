"""The examples in docs/now.md, typed as they are written."""

import pytest

from tests.cogs.now.test_evening import Always


@pytest.fixture
async def table(club):
    """Ana plays Juno, and every die shows 4."""
    await club.gm("/gm claim")
    sheet = "AGI 6, END 6, LUC 6, stealth 3, pistols 3, Gear Pistol + Hollow point rounds"
    await club.ana("/character create", name="Juno", sheet=sheet)
    club.bot.dice = Always(4)
    return club


async def fight(club, *foes):
    await club.gm("/combat start")
    await club.ana("/combat join")
    for foe in foes:
        await club.gm("/combat add", **foe)
    return await club.gm("/combat begin")


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"vs": "Difficult", "luck": 1}, r"Success: 24 vs Difficult \[16]"),
        ({"vs": "Difficult +1"}, r"Failure: 20 vs Demanding \[21]"),
        ({"vs": "Recognition: Town", "what": "REP"}, r"4 vs Town \[10]"),
        ({"vs": "Jumping across: 30"}, r"vs 30 feet \[33]"),
        ({"what": "LUCK"}, "3 LUCK = 3d6"),
        ({"what": "SPEED"}, "3 SPEED = 3d6"),
        ({"what": "initiative"}, "1 INT = 1d6"),
        ({"mods": "+1, indirect, 1 rep, high"}, "1 stealth + 1 high gear + 1 modifier = 6d6"),
        ({"mods": "wireless, scan range, stone, metal, weather"}, "− 6 modifier"),
        ({"mods": "1 tech"}, "1 TECH dice, and there are 0 left"),
    ],
)
async def test_checks(table, options, told):
    assert told in await table.ana("/check", **{"what": "AGI stealth"} | options)


async def test_a_sports_car_chases_a_van(table):
    chase = await table.gm(
        "/now chase", kind="Ground vehicle", one="Automobile, sports", other="Van 3", size=120
    )
    assert "Automobile, sports 4d6 · Van 4d6" in chase
    assert "Automobile, sports 12 on 3d6 against Van 12 on 3d6: a tie" in await table.gm.press(
        chase, "Next round"
    )
    assert "Obstacle (4, 4): Straight" in await table.gm.press(chase, "Obstacle")
    for kind, pools in (("Tailing", "Assassin 12d6"), ("Interrogation", "Assassin 5d6")):
        assert pools in await table.gm("/now chase", kind=kind, one="Juno", other="Assassin")


async def test_foes_objects_and_vehicles(table):
    made_up = "HEALTH 14, DEFENSE 10, attack dice 4, damage dice 2"
    begun = await fight(
        table,
        {"name": "Street Thug", "count": 4},
        {"name": "Boss", "sheet": made_up},
        {"name": "large steel object"},
        {"name": "Automobile, sports"},
    )
    assert "Initiative: Boss (16), Street Thug (12), Street Thug 2 (12)," in begun
    figures = await table.gm.press(table.gm.latest("⚔️ Combat: Round"), "GM view")
    assert "**large steel object** · HEALTH 72 of 72" in figures
    assert "4 Attack = 4d6" in await table.gm("/combat attack", target="Juno", mods="trade 0")
    for mods, told in (
        ("trade 2", "2 Pistol + 2 traded"),
        ("damage luck 1", "1 LUCK (4)"),
        ("mental", "misses"),
        ("adjacent", "1 sidearm"),
        ("cover, range 2", "− 2 Cover − 2 Range"),
        ("120 feet", "− 2 Range"),
        ("hollow point rounds", "+ 1 Hollow"),
    ):
        shot = {"character": "Juno", "target": "large steel object", "mods": f"{mods}, +2"}
        assert told in await table.gm("/combat attack", **shot)
    for mods, told in (("", "misses"), ("stationary", "hits")):
        shot = {"character": "Juno", "target": "Automobile, sports", "mods": mods}
        assert f"Juno {told} Automobile, sports" in await table.gm("/combat attack", **shot)


async def test_one_grenade_for_several_targets(table):
    gm = table.gm
    await fight(table, {"name": "Street Thug", "count": 2}, {"name": "Automobile, sports"})
    offered = await gm.offered("/combat attack", "target", "Street Thug, Str")
    assert "Street Thug, Street Thug 2" in offered
    everyone = {"character": "Juno", "target": "Street Thug, Automobile, sports, Street Thug 2"}
    thrown = await gm("/combat attack", weapon="Frag grenade", **everyone)
    assert (thrown.text.count("Juno hits Street Thug"), "misses Automobile, sports" in thrown) == (
        2,
        True,
    )
    assert (await gm("/combat attack", **everyone)).refuses("Pistol has one target")
    assert (await gm("/combat do", action="stabilise", **everyone)).refuses("takes one target")
    assert (await gm("/combat attack", target="Juno, Nobody")).refuses("“Nobody”")

    table.bot.dice = Always(1)
    assert "action: blast" in await gm(
        "/combat do", action="grenade", value="Frag grenade", **everyone
    )
    await table.restart()
    table.bot.dice = Always(4)
    assert "Juno hits Street Thug 2" in await table.ana(
        "/combat do", action="blast", target="Street Thug 2"
    )


async def test_a_blast_on_a_crowd_is_told_in_full(table):
    await fight(table, {"name": "Street Thug", "count": 20})
    crowd = ", ".join(["Street Thug", *(f"Street Thug {n}" for n in range(2, 21))])
    told = await table.gm("/combat attack", character="Juno", weapon="Frag grenade", target=crowd)
    assert told.text.count("is hurt") == 20


async def test_in_another_game_an_attack_has_one_target(table):
    await table.gm("/combat start", game="nycos")
    await table.gm("/combat add", name="Guard", count=3)
    await table.gm("/combat begin")
    shot = await table.gm("/combat attack", character="Guard", target="Guard 2, Guard 3")
    assert shot.refuses("one target")


async def test_a_character_never_has_two_death_pools(table):
    gm = table.gm
    await gm("/countdown dying", character="Juno")
    await fight(table, {"name": "Wolf"})
    assert "their /countdown has ended" in await gm("/combat damage", target="Juno", amount=99)
    assert "None yet" in await gm("/countdown list")
    assert (await gm("/countdown dying", character="Juno")).refuses("death pool of 3d6")
    await gm("/undo")
    assert "Juno dying" in await gm("/countdown list")
    await gm("/combat end")
    assert "their /countdown has ended" in await table.ana("/now fall", feet=100)
    assert "Juno, Dying: (4, 4, 4) leaves 3d6" in await table.ana("/now tick")


async def test_the_small_commands(table):
    gm, ana = table.gm, table.ana
    await ana("/character set", field="Techniques", value="Shining Mantra + Dragon Sprint")
    await ana("/character set", field="CHI", value="21")
    await table.ben("/character create", name="Kit", sheet="HEALTH left 1")
    assert "AGI is 3 lower" in await ana("/now use", what="Dragon Sprint, unpaid")
    assert "ways to use it" in await ana("/now use", what="Dragon Sprint, 2")
    assert "Juno's chi" not in await ana("/now tick", interval="hour")
    healed = await ana("/now use", what="Shining Mantra", target="Juno, Kit")
    assert "Kit heals 9. HEALTH 10" in healed
    assert "has 17 chi" in await ana("/now tick", interval="minute")
    assert "countdown of 6d6 for Influenza" in await gm(
        "/now afflict", what="Influenza", character="Juno"
    )
    assert "Influenza needs 10" in await table.ben(
        "/now care", how="treat a disease", target="Juno"
    )
    assert "Kit has 50 XP" in await gm("/now award", xp=50)
    assert "A windfall goes to Juno" in await gm("/now luck")
    beast = await gm("/now monster", name="Hound", sheet="END 5, Body animal + four-legged")
    assert ("HEALTH 20 of 20" in beast, "SPEED 7" in beast) == (True, True)


async def test_picks_are_made_on_the_advance_panel_and_shown_on_the_sheet(table):
    ana = table.ana
    await ana("/character set", field="Exploits", value="Survivor I: One with Surroundings")
    panel = await ana.choose(await ana("/character advance"), "Survivor I: One with Surroundings")
    await ana.choose(panel, "jungle")
    assert "One with Surroundings (jungle)" in await ana("/character show")
    assert "+ 1 Survivor I" in await ana("/check", what="AGI", mods="jungle")


async def test_an_organization_is_kept_in_secret_and_opposes_once_a_day(table):
    gm, ana, name = table.gm, table.ana, "The Firm"
    made = await gm(
        "/now organization", name=name, agents=40, kind="Corporation", exploits="Fierce Reputation"
    )
    assert (made.private, "REP 9, $$ 6" in made) == (True, True)
    await table.restart()
    table.bot.dice = Always(4)
    assert await gm.offered("/now organization", "name") == [name, "Crimson Sparrows"]
    assert await ana.offered("/now organization", "name") == ["Crimson Sparrows"]
    assert (await ana("/now organization", name=name)).refuses("Only the GM")
    assert name not in await ana("/character list")

    assert "Bad intelligence" in await gm("/now organization", name=name, against=9)
    assert (await gm("/now organization", name=name, against=9)).refuses("with REP today")
    assert "1 lower for a month" in await gm("/now organization", name=name, check="$$", against=12)
    assert name not in await gm("/now newday")
    assert "what they want" in await gm("/now organization", name=name, check="REP", against=13)
    assert "Regiment of 100" in await gm("/now organization", name=name, size="Regiment")
    assert "REP 12, $$ 7" in await gm("/character show", name=name)
    assert "REP 15" in await gm("/now organization", name="Crimson Sparrows")

    for options, why in (
        ({"name": "Juno", "size": "Cadre"}, "not an organization"),
        ({"name": "Nobody"}, "needs a size"),
        ({}, "needs a size"),
        ({"name": name, "exploits": "Fierce Reputashun"}, "Did you mean Fierce Reputation"),
        ({"size": "Cadre", "agents": 500}, "make a Battalion"),
    ):
        assert (await gm("/now organization", **options)).refuses(why)
