from bot.pictures.dice import FACES
from tests.process.settings import ON_ONE_LOOP
from tests.standin.forking import ForkedBot

pytestmark = ON_ONE_LOOP


async def test_a_bot_uploads_its_faces_by_itself_and_answers_meanwhile(own_discord, tmp_path):
    settings = {"DICE_EMOJIS": 1, "USER_COMMANDS_PER_MINUTE": 0, "SERVER_COMMANDS_PER_MINUTE": 0}
    async with ForkedBot(own_discord, tmp_path, **settings):
        member = own_discord.member(own_discord.add_table())
        # The last to be uploaded is a dropped 10.
        for _ in range(2000):
            if f":{FACES[-1].name}:" in await member("/roll", dice="20d10kh0"):
                return
    raise AssertionError("The faces never came.")
