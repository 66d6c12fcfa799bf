"""Setting the practice table up, and keeping its clock going."""

import asyncio
import contextlib
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

import discord
import simcord
from simcord import Preview

from bot import StartupError
from bot.client import Sweepdice
from bot.config import Config
from bot.demo.clock import keep_time
from bot.demo.simulator import Backend, Page
from bot.pictures.dice import FACES, draw_face
from bot.runtime.process import stop_on_sigterm
from rules.core.randomness import Dice

# Each player's ready-made characters, and their active one, who is a crasher.
CHARACTERS = {
    "Player One": (["Lady Anarchy", "Ilse the Tracker"], "Mara", "Quick 5, Span 1, History J6"),
    "Player Two": (["Mack Marlowe", "Orrin the Warden"], "Theo", "Quick 4, Span 0.8, Stealth J"),
}
# The simulator skips ahead to a timer that is only seconds away, and so would defer everything.
SIMULATED_PATIENCE = 600
FOE = ("Vance", "narcissist", "Quick 6, Span 2, Now 1999/03/01 09:00")
WAREHOUSE = {
    "wall": "A1-N1, A10-N10, G2-G4, G8-G9, K6-L6",
    "door": "G3",
    "cover": "D4, D7-E7, I4, J8, L3",
    "high": "A2-C2",
}
STARTS = {
    "Lady Anarchy": "C7",
    "Mack Marlowe": "C4",
    "Street Thug": "J4",
    "Street Thug 2": "K8",
    "Street Thug 3": "M3",
}
THINGS_TO_TRY = """\
"Viewing as" switches between the GM and the two players. Type / for the commands; if a list
of options opens, the arrow on the right sends the command without them. Try:

  Begin                 as the GM, under the map: a firefight in a warehouse
  /play                 as each of them: all the rest can be tapped from it
  /roll 5d6 vs 16
  /odds 3d6 + 2 luck vs difficult
  /countdown bomb 4     and press Tick
  /check History        as Player One; /character list shows who else they have
  /sweep start          as the GM, and then
  /sweep add Vance      to bring in your hidden foe. Press Join as each player,
                        then Begin Sweep 1 as the GM.
  /session start        as the GM; /session end gives the recap
  /undo                 takes back a slip
  /help                 walks through an evening of each game

Nothing here reaches Discord or your database, and nothing is kept. Ctrl-C stops it."""


@contextlib.asynccontextmanager
async def practice_table(port: int = 0, dice: Dice | None = None) -> AsyncIterator[Preview]:
    with tempfile.TemporaryDirectory(prefix="sweepdice-") as folder:
        # Built without validation, which would read the live bot's settings.
        config = Config.model_construct(
            database_url=f"sqlite:///{Path(folder) / 'practice.db'}", dice_emojis=False
        )
        bot = Sweepdice(config, dice)
        bot.admission.patience = SIMULATED_PATIENCE
        try:
            async with simcord.run(
                bot, shard_count=1, check_errors=False, settle_timeout=30
            ) as env:
                await show_dice_faces(env, bot)
                channel, members = await _seat_everyone(env)
                preview = env.preview(channel, viewers=members, layout="channel", port=port or None)
                async with preview:
                    page = Page(preview, bot, members)
                    clock = asyncio.create_task(keep_time(preview, page.turn))
                    try:
                        yield preview
                    finally:
                        clock.cancel()
        finally:
            await bot.close_store()


async def show_dice_faces(env: simcord.Env, bot: Sweepdice) -> None:
    for face in FACES:
        Backend(env).add_emoji(face.name, draw_face(face))
    await bot.dice_emojis.fetch(bot, uploads=False)


async def _seat_everyone(
    env: simcord.Env,
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    Backend(env).name_the_bot()
    guild = env.create_guild("Practice table")
    channel = guild.create_text_channel("table")
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    gm = guild.add_member(env.create_user("GM"), roles=[managers])
    players = {name: guild.add_member(env.create_user(name)) for name in CHARACTERS}
    name, game, sheet = FOE
    await gm.slash(channel, "gm claim")
    await gm.slash(channel, "character create", name=name, game=game, sheet=sheet, hidden=True)
    for player, (ready_made, name, sheet) in CHARACTERS.items():
        for each in ready_made:
            await players[player].slash(channel, "character ready", name=each)
        sheet += ", Now 1999/03/10"
        await players[player].slash(channel, "character create", name=name, game=game, sheet=sheet)
    messages = Backend(env).messages[channel.id]
    earlier = len(messages)
    await gm.slash(channel, "map new", width=14, height=10)
    for what, squares in WAREHOUSE.items():
        await gm.slash(channel, "map draw", what=what, squares=squares)
    await gm.slash(channel, "combat start")
    await gm.slash(channel, "combat add", name="Street Thug", count=3)
    for player, (ready_made, *_) in CHARACTERS.items():
        await players[player].slash(channel, "combat join", character=ready_made[0])
    for who, square in STARTS.items():
        await gm.slash(channel, "map place", who=who, square=square)
    await gm.slash(channel, "combat status")
    # Of the fight, only its tracker stays.
    for key in list(messages)[earlier:-1]:
        del messages[key]
    return channel, [gm, *players.values()]


async def serve(port: int) -> None:
    stop_on_sigterm()
    async with contextlib.AsyncExitStack() as stack:
        try:
            preview = await stack.enter_async_context(practice_table(port))
        except (OSError, simcord.SetupError) as error:
            raise StartupError(f"Cannot open the practice table: {error}") from None
        print(f"The practice table is at {preview.url}\n\n{THINGS_TO_TRY}", flush=True)
        await preview.wait_closed()
