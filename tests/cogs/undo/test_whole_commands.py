"""Some commands write a record twice. An undo goes back to before the first time."""


async def test_undoing_a_foe_made_up_for_time_combat_leaves_no_character(club):
    await club.gm("/sweep start")
    await club.gm("/sweep add", name="The Fox")
    assert await club.gm.offered("/character show", "name") == ["The Fox"]
    await club.gm("/undo")
    assert await club.gm.offered("/character show", "name") == []


async def test_undoing_the_end_of_time_combat_brings_back_a_fight_that_goes_on(club):
    await club.gm("/sweep start")
    for player, name in ((club.ana, "Mara"), (club.ben, "Theo")):
        await player("/character create", name=name, game="narcissist", sheet="Now 1999/03/01")
        await player("/sweep join")
    before = await club.gm("/sweep status")
    await club.gm("/sweep end")
    await club.gm("/undo")
    assert (await club.gm("/sweep status")).text == before.text
