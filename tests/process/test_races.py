import asyncio

from tests.process.games import Combat, Fuse, Sweep
from tests.process.settings import ON_ONE_LOOP
from tests.standin.waiting import until

pytestmark = ON_ONE_LOOP


async def test_fifty_people_press_join_and_each_is_in_once_or_told_why_not(discord, table, gm):
    crowd = {f"Scout {n:02}": discord.member(table) for n in range(50)}
    await asyncio.gather(
        *(member("/character create", name=name, game="nycos") for name, member in crowd.items())
    )
    tracker = await gm("/combat start", game="nycos")
    answers = await asyncio.gather(*(member.press(tracker, "Join") for member in crowd.values()))
    joined = [name for name, answer in zip(crowd, answers, strict=True) if not answer.refuses()]
    assert sum(answer.refuses("30") for answer in answers) == 20
    await until(lambda: all(name in tracker for name in joined))
    assert tracker.text.count("Scout") == len(joined) == 30
    assert table.public("⚔️") == [tracker]


async def test_fifty_people_press_roll_again_and_each_gets_a_roll(discord, table, gm):
    roll = await gm("/roll", dice="3d6")
    crowd = [discord.member(table) for _ in range(50)]
    answers = await asyncio.gather(*(member.press(roll, "Roll again") for member in crowd))
    assert all(f"<@{member.id}>" in answer for member, answer in zip(crowd, answers, strict=True))
    assert len(table.public("3d6")) == 51


async def test_fifty_presses_of_tick_are_one_tick(table, gm):
    card = await gm("/countdown start", name="Bomb", dice=500)
    answers = await asyncio.gather(*(gm.press(card, "Tick") for _ in range(50)))
    assert sum(answer.private and "out of date" in answer for answer in answers) == 49
    assert len(table.public("Tick 1:")) == 1
    assert "Tick 2:" in await gm("/countdown tick")


async def test_fifty_presses_of_end_turn_end_one_turn(discord, table):
    combat = await Combat(discord, table).begin()
    presses = [combat.gm.press(combat.first_call, "End turn") for _ in range(50)]
    assert sum(answer.refuses("moved on") for answer in await asyncio.gather(*presses)) == 49
    assert await combat.count() == 1


async def test_a_command_a_press_and_a_form_that_come_three_times_count_once(discord, table):
    fuse, sweep = await Fuse(discord, table).begin(), await Sweep(discord, table).begin()
    roll = await fuse.gm("/roll", dice="3d6")
    form = await sweep.gm.choose(await sweep.gm("/sweep view"), "Do nothing")
    sent = [fuse.move(), fuse.gm.press(roll, "Roll again"), sweep.gm.submit(form)]
    for interaction in sent * 2:
        discord.deliver(interaction)
    assert not any(answer.refuses() for answer in await asyncio.gather(*sent))
    assert (await fuse.count(), await sweep.count(), len(table.public("3d6"))) == (2, 1, 2)
    assert [interaction.callbacks for interaction in sent] == [1, 1, 1]


async def test_what_is_sent_while_the_gateway_is_down_is_done_on_resuming(discord, table):
    fuse = await Fuse(discord, table).begin()
    session = discord.gateway.sessions[0]
    resumes = session.resumes
    before = [fuse.move() for _ in range(10)]
    await before[0]
    session.drop()
    missed = [fuse.move() for _ in range(10)]
    await asyncio.gather(*before, *missed)
    assert await fuse.count() == 21
    assert (discord.gateway.sessions[0], session.resumes) == (session, resumes + 1)


async def test_twenty_reach_for_three_pistols_and_three_get_one(discord, table, gm):
    crowd = [discord.member(table) for _ in range(20)]
    await asyncio.gather(*(e("/character create", name=f"Scout {n}") for n, e in enumerate(crowd)))
    await gm("/loot drop", what="3 Pistols, Rope")
    answers = await asyncio.gather(*(each("/loot take", what="Pistol") for each in crowd))
    assert sum(not each.refuses() for each in answers) == 3
    sheets = await asyncio.gather(*(each("/character show") for each in crowd))
    assert sum("Pistol" in each for each in sheets) == 3
