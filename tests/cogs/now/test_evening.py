"""A whole N.O.W. evening: characters, a chase, four thugs, a bomb, a dying friend, next week."""

from rules.now.building.creation import BUILT
from rules.now.character.stats import health_left
from rules.now.checks.events import Checked, ContestEnded
from rules.now.combat.events import Attacked, DamageRolled, InitiativeRolled, XpShared
from tests.support.club import numbers_in, routes_of, title_of
from tests.support.heroes import Always


async def test_an_evening(club):
    gm, ana, ben = club.gm, club.ana, club.ben
    lady, mack = "Lady Anarchy", "Mack Marlowe"
    await gm("/gm claim")
    assert mack in await gm("/character ready", name="All for N.O.W.")
    for person, name in ((ana, lady), (ben, mack)):
        await gm("/character give", name=name, to=person)
        await person("/character use", name=name)

    # The GM calls for a check, and each answers once.
    call = await gm("/check", what="INT perception", vs="Routine", everyone=True)
    club.bot.dice = Always(5)
    await ana.follow(call, "respond")
    assert (await club.rolls())[-1].success
    assert (await ana.follow(call, "respond")).refuses("already rolled")
    form = await ben.form_of(call, "adjust")
    assert (await ben.submit(form, luck="9")).refuses("9 LUCK dice")
    await ben.submit(await ben.form_of(call, "adjust"), luck="1")
    assert (club.bot.dice.thrown[-2:], (await club.sheet(mack)).spent) == ([2, 1], {"LUCK": 1})

    # The van is 60 feet off, which is two dice each by road.
    club.bot.dice = club.dice
    chase = await gm("/now chase", kind="Ground vehicle", one="Our car 2", other="Van 1", size=60)
    assert numbers_in(chase, "Our car") == [2, 6, 2, 6]
    club.will_roll(3, 4)
    assert "Straight" in await gm.follow(chase, "obstacle")
    club.will_roll(1, 2, 6, 3, 4, 4, 5)
    end = await gm.follow(chase, "round")
    assert (await club.last(ContestEnded)).winner == "Our car"
    assert (routes_of(end), "Our car" in title_of(end.message)) == ([], True)
    assert "Van" not in title_of(end.message)

    # Four thugs, and a bomb.
    tracker = await gm("/combat start")
    await ana.follow(tracker, "enlist")
    await ben.follow(tracker, "enlist")
    await gm("/combat add", name="Thug", sheet="HEALTH 6, DEFENSE 9, attack dice 3", count=4)
    await gm("/combat do", action="ambush", target=lady)
    bomb = await gm("/countdown bomb", dice=2)
    club.bot.dice = Always(4)
    await gm.follow(tracker, "engage")
    combat = await club.combat()
    assert (combat.combatants[combat.current].label, combat.actions_left) == (lady, 1)
    club.bot.dice = Always(4)
    await ana("/character set", field="Gear", value="+Pistol")
    first = await ana("/combat attack", target="Thug", weapon="Pistol", mods="higher ground")
    # Three dice for her AGI, and one for the higher ground. Then comes initiative.
    shot, damage = await club.last(Attacked), await club.last(DamageRolled)
    assert (club.bot.dice.thrown[:2], shot.roll.dice, damage.roll.dice) == ([4, 2], 4, 2)
    assert len((await club.last(InitiativeRolled)).order) == 6
    assert health_left((await club.foes())["Thug"]) == 0
    assert "HEALTH" not in first
    assert "HEALTH 6" not in ana.sees()
    for thug in ("Thug 2", "Thug 3"):
        await gm("/combat attack", character=mack, target=thug, weapon="Pistol")
    await gm.follow(bomb, "tick")
    await gm("/countdown stabilise")
    assert (await club.countdowns())["Bomb"].stabilised

    # Mack goes down, and it is a week before the table meets again.
    await gm("/combat damage", target=mack, amount=999)
    await gm("/undo")
    await gm("/character set", name=mack, field="HEALTH left", value="3")
    down = await gm("/combat damage", target=mack, amount=4)
    assert (await club.combat()).prompt.question.cue == "dropped"
    await ben.press(down, "No")
    dying = await club.sheet(mack)
    assert dying.clocks["Dying"].difficulty == 4
    assert not (await gm("/combat heal", target=mack, amount=5)).refuses("")
    assert await club.sheet(mack) == dying
    await club.restart()
    await club.env.advance_time(7 * 86_400)
    club.bot.dice = Always(4)
    assert "Dying" in await gm("/combat status")
    await gm("/combat do", action="stabilise", character=lady, target=mack)
    saved = await club.sheet(mack)
    assert (saved.clocks, "Stabilized" in saved.conditions) == ({}, True)
    await gm("/combat damage", target="Thug 4", amount=6)

    # Three attack dice stand for a score of 6, so each thug is worth (6 + 2 + 2) squared.
    await gm("/combat end")
    assert (await club.last(XpShared)).each == 200
    await gm("/now newday", care="Basic")
    sheet = await club.sheet(mack)
    assert (health_left(sheet), sheet.xp, (await club.sheet(lady)).xp) == (11, 200, 200)
    assert ("Stabilized" in sheet.conditions, sheet.clocks) == (False, {})


async def test_a_character_is_built_by_menu_and_finished_at_random(club):
    club.bot.dice = Always(1)
    made = await club.ana("/character create", name="Kit")
    panel = await club.ana.choose(await club.ana.press(made, "Build step by step"), "Human")
    assert (await club.sheet("Kit")).heritage == "Human"
    await club.ana.press(panel, "Random for all the rest")
    built = await club.sheet("Kit")
    assert (built.stage, built.attributes["$$"], built.attributes["LUC"]) == (BUILT, 5, 5)
    assert built.money == 3 * 5 * 20 + 10 * 5
    shop = await club.ana("/character advance")
    await club.ana.submit(await club.ana.press(shop, "Buy something else"), name="knife/dagger")
    bought = await club.sheet("Kit")
    assert (bought.gear[-1].name, bought.money) == ("Knife/dagger", 348)
    form = await club.ana.press(await club.ana.press(shop, "Spend XP"), "Type it…")
    refusal = await club.ana.submit(form, choice="Attribute", name="strength")
    assert refusal.refuses("XP") and await club.sheet("Kit") == bought


async def test_the_gms_shelf(club):
    await club.gm("/gm claim")
    ogre = await club.gm("/now monster", name="Ogre", size="large", sheet="brawling 3")
    # Its XP, and its level.
    assert numbers_in(ogre)[:2] == [729, 6]
    assert "Ogre" not in await club.ana("/character list")
    club.bot.dice = Always(2)
    assert numbers_in(await club.gm("/now table", name="technobabble")).count(36) == 3
    assert club.bot.dice.thrown == [1, 1, 1]
    # The minutes until reinforcements come.
    assert numbers_in(await club.gm("/now organization", size="Cadre"))[-1] == 4
    assert 576 in numbers_in(await club.ana("/lookup", name="wolf"))


async def test_a_scan_for_someone_is_against_its_difficulty_and_their_drug_counts(club):
    await club.gm("/gm claim")
    await club.gm(
        "/character create", name="Mole", sheet="WIL 40, Gear Metabolic depressor", hidden=True
    )
    await club.gm("/now use", what="Metabolic depressor", character="Mole")
    await club.gm("/character create", name="Guard", sheet="INT 15")
    club.will_roll(4, 4, 5)
    scan = await club.gm(
        "/check", what="INT", vs="13", mods="Metabolic depressor", against="Mole", character="Guard"
    )
    (checked,) = await club.events(Checked)
    assert (checked.roll.dice, checked.needed, checked.success) == (3, 13, True), scan
