import pytest

from tests.process.settings import ON_ONE_LOOP

pytestmark = ON_ONE_LOOP

PLACES = {
    "a server without the bot": lambda discord: discord.add_foreign_table(),
    "a DM with the bot": lambda discord: discord.add_dm(has_bot=True),
    "a DM between members": lambda discord: discord.add_dm(has_bot=False),
}


@pytest.fixture(params=PLACES)
def member(request, discord):
    return discord.member(PLACES[request.param](discord))


async def test_roll_and_odds_need_no_server(member):
    roll = await member("/roll", dice="2d1 + 3")
    assert ("**5**" in roll, roll.private) == (True, False)
    assert "**5**" in await member.press(roll, "Roll again")
    secret = await member("/roll", dice="7d1", visibility="me")
    assert secret.private
    assert "**7**" in await member.press(secret, "Reveal")
    assert "50" in await member("/odds", dice="d6 vs 4")


async def test_other_commands_say_that_they_need_one(member):
    assert (await member("/countdown start", name="Bomb")).refuses("needs a server")
    assert (await member("/character create", name="Mara")).refuses("needs a server")
    assert await member.offered("/character show", "name") == []


async def test_discord_is_told_where_each_command_works(discord):
    def reach(name):
        command = discord.commands[name]
        return sorted(command["integration_types"]), sorted(command["contexts"])

    assert reach("roll") == reach("odds") == ([0, 1], [0, 1, 2])
    assert reach("sweep") == ([0], [0])


async def test_a_button_on_a_server_without_the_bot_is_outside_it_for_anyone(discord):
    table = discord.add_foreign_table()
    roller, presser = discord.member(table), discord.member(table)
    await presser.press(await roller("/roll", dice="d6"), "Roll again")
    outside = await presser.at(discord.add_dm(has_bot=True))("/privacy show")
    assert ("Rolls: **1**" in outside, "elsewhere" in outside) == (True, False)
