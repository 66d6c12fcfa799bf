"""One whole fight, worked by hand from the book's rules, played through the real cogs."""

from tests.support.club import text_of


async def view(person):
    return await person.press(person.latest("My view"), "My view")


async def declare(person, stratagem, **answers):
    form = await person.choose(await view(person), stratagem)
    return await person.submit(form, **answers)


async def test_mara_and_theo_against_vance(club):
    gm, mara, theo, onlooker = club.gm, club.ana, club.ben, club.onlooker
    await mara("/character create", name="Mara", game="narcissist", sheet="Quick 5, History 6")
    await theo("/character create", name="Theo", game="narcissist", sheet="Quick 4, Span 0.8")
    tracker = await gm("/sweep start", when="1999/03/10 12:00")
    await mara.press(tracker, "Join")
    await theo("/sweep join", corner=True)
    added = await gm("/sweep add", name="Vance", sheet="Span 2", when="1999/03/01 09:00")
    begun = await gm.press(added, "Begin Sweep 1")
    assert "Declaring order: Vance; then Theo, Mara." in begun
    assert "Waiting for the GM" in onlooker.latest("Time Combat: Sweep 1")

    # Sweep 1. Vance is earliest, so his attack lands before the players declare.
    club.will_roll(5)
    star = await declare(gm, "Hit and Run", target="Mara", description="He posts her letter early.")
    assert "d10 (5) − 1 Span difference = 4 on the Span 2 table" in star
    assert "He posts her letter early." in star
    await gm.press(await gm.press(star, "1 Frag"), "Span Level")
    assert "You take 1 Frag. Your Frag is 1." in await view(mara)
    assert "take 1 Frag" not in await view(theo)
    assert "Theo is to declare" in theo.latest("your view")
    assert "to declare" not in onlooker.sees()

    await declare(theo, "Hide")
    form = await mara.choose(await view(mara), "Oracle")
    offered = [option["label"] for option in form.questions["target"]["options"]]
    assert offered == ["Whoever fragged me", "Theo"]
    club.will_roll(4)
    await mara.submit(form, duration="12d")
    assert "Vance" not in mara.sees()
    oracle = await view(gm)
    assert "History 6 + 1 Duration: d10 (4) against 7. Success." in oracle

    # The bot restarts and the table breaks for an hour; the old buttons still work.
    await club.restart()
    await club.env.advance_time(3600)
    await gm.press(oracle, "Tell them that")
    seen = await view(mara)
    assert "You learn: Vance is at 1999/03/01 09:01." in seen
    assert "Now 1999/03/22 12:00" in seen
    assert "Now 1999/03/17 12:00" in await view(theo)

    # Sweep 2. Vance's attack on Theo turns on him, and Theo never hears of it.
    club.will_roll(9)
    backlash = await declare(gm, "Hit and Run", target="Theo")
    assert "d10 (9) − 1 Span difference + 1 Frag dealt + 1 Hide = 10" in backlash
    assert "Vance takes 1 Frag (backlash) and has Frag 1." in backlash
    assert "Now 1999/03/24 12:00" in await declare(theo, "Hide")
    club.will_roll(2)
    await declare(mara, "Hit and Run", direction="Down", to="1999/02/28 12:00", target="Vance")
    star = await view(gm)
    assert "d10 (2) + 1 Span difference = 3 on the Span 1 table" in star
    assert "Vance takes 1 Frag (attack) and has Frag 2." in await gm.press(star, "1 Frag")
    committed = await mara.press(await view(mara), "Down")
    assert "343d left" in committed
    assert "Frag 1, crash points 1" in committed

    # Sweep 3. Mara is now the earliest, and her second hit may end the fight.
    club.will_roll(1)
    await declare(mara, "The Fix", to="1d", target="Vance")
    star = await view(gm)
    assert "d10 (1) + 1 Span difference + 1 Frag dealt = 3" in star
    ending = await gm.press(star, "1 Frag")
    assert "Mara has hit Vance twice." in ending
    await gm.press(ending, "End it now")
    await mara.press(await view(mara), "Span Level")
    assert "Time Combat: over" in onlooker.latest("🌀")

    sheet = await mara("/character show")
    for line in ("Span left: 342d", "Now: 1999/02/27 12:02", "Frag: 0", "Crash points: 2"):
        assert line in sheet
    assert "Frag: 3" in await gm("/character show", name="Vance")
    assert "Frag: 0" in await theo("/character show")

    assert "Crash" not in await theo("/character show", name="Mara")
    await view(theo)
    await view(onlooker)
    for secret in ("Vance", "letter", "d10", "You learn", "The Fix on", "backlash"):
        assert secret not in theo.sees()
        assert secret not in onlooker.sees()
    for secret in ("letter", "d10", "backlash", "Your Hide"):
        assert secret not in mara.sees()
    public = "\n".join(text_of(m) for m in onlooker.history() if not m.flags.ephemeral)
    for secret in ("Frag", "Hide", "crash", "1999"):
        assert secret not in public
