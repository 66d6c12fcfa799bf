"""A whole N.O.W. evening: characters, a chase, four thugs, a bomb, a dying friend, next week."""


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
    assert "Success" in await ana.press(call, "Roll")
    assert (await ana.press(call, "Roll")).refuses("already rolled")
    form = await ben.press(call, "Roll with changes")
    assert (await ben.submit(form, luck="9")).refuses("9 LUCK dice")
    assert "1 LUCK (5)" in await ben.submit(await ben.press(call, "Roll with changes"), luck="1")

    # The van is 60 feet off, which is two dice each by road.
    club.bot.dice = club.dice
    chase = await gm("/now chase", kind="Ground vehicle", one="Our car 2", other="Van 1", size=60)
    assert "Our car 2d6 · Van 2d6" in chase
    club.will_roll(3, 4)
    assert "Obstacle (3, 4)" in await gm.press(chase, "Obstacle")
    club.will_roll(1, 2, 6, 3, 4, 4, 5)
    assert "Our car wins" in await gm.press(chase, "Next round")

    # Four thugs, and a bomb.
    tracker = await gm("/combat start")
    await ana.press(tracker, "Join")
    await ben.press(tracker, "Join")
    await gm("/combat add", name="Thug", sheet="HEALTH 6, DEFENSE 9, attack dice 3", count=4)
    await gm("/combat do", action="ambush", target=lady)
    bomb = await gm("/countdown bomb", dice=2)
    club.bot.dice = Always(4)
    assert f"Ambush turn, 1 action left: **{lady}**" in await gm.press(tracker, "Begin")
    first = await ana("/combat attack", target="Thug", weapon="Pistol", mods="higher ground")
    assert "+ 1 Higher ground" in first
    assert "Thug is out" in first
    assert "HEALTH" not in first
    assert "HEALTH 6" not in ana.sees()
    for thug in ("Thug 2", "Thug 3"):
        await gm("/combat attack", character=mack, target=thug, weapon="Pistol")
    await gm.press(bomb, "Tick")
    assert "stabilised" in await gm("/countdown stabilise")

    # Mack goes down, and it is a week before the table meets again.
    await gm("/combat damage", target=mack, amount=999)
    await gm("/undo")
    await gm("/character set", name=mack, field="HEALTH left", value="3")
    assert "takes an INT check against 4" in await gm("/combat damage", target=mack, amount=4)
    assert "does nothing" in await gm("/combat heal", target=mack, amount=5)
    await club.restart()
    await club.env.advance_time(7 * 86_400)
    club.bot.dice = Always(4)
    assert "Dying: " in await gm("/combat status")
    saved = await gm("/combat do", action="stabilise", character=lady, target=mack)
    assert f"{mack} is stabilised" in saved
    await gm("/combat damage", target="Thug 4", amount=6)

    # Three attack dice stand for a score of 6, so each thug is worth (6 + 2 + 2) squared.
    assert "200 XP each" in await gm("/combat end")
    morning = await gm("/now newday", care="Basic")
    assert f"{mack} heals" in morning
    sheet = await ben("/character show")
    assert ("200 XP" in sheet, "Stabilized" in sheet, "Dying" in sheet) == (True, False, False)


class Always:
    """Dice that always show one face, for rolls whose size is not the point."""

    def __init__(self, face):
        self.face = face

    def throw(self, count, sides, lowest=1):
        return [self.face] * count


async def test_a_character_is_built_by_menu_and_finished_at_random(club):
    club.bot.dice = Always(1)
    made = await club.ana("/character create", name="Kit")
    panel = await club.ana.choose(await club.ana.press(made, "Build step by step"), "Human")
    assert "Heritage: Human." in panel
    assert "Finished, with $" in await club.ana.press(panel, "Random for all the rest")
    shop = await club.ana("/character advance")
    assert "Bought Knife/dagger" in await club.ana.submit(
        await club.ana.press(shop, "Buy"), name="knife/dagger"
    )
    refusal = await club.ana.submit(await club.ana.choose(shop, "Attribute"), name="strength")
    assert refusal.refuses("XP, and there is 0")


async def test_the_gms_shelf(club):
    await club.gm("/gm claim")
    assert "worth 729 XP, and is level 6" in await club.gm(
        "/now monster", name="Ogre", size="large", sheet="brawling 3"
    )
    assert "Ogre" not in await club.ana("/character list")
    club.bot.dice = Always(2)
    assert (await club.gm("/now table", name="technobabble")).text.count("1d36: 2") == 3
    assert "Reinforcements come in 4 minutes" in await club.gm("/now organization", size="Cadre")
    assert "N.O.W. creature" in await club.ana("/lookup", name="wolf")
