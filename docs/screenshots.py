"""Retakes the manual's pictures: `.venv/bin/python -m docs.screenshots`. It needs Chromium."""

import asyncio
import random
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

import simcord
from playwright.async_api import async_playwright

from bot.demo.table import STARTS, WAREHOUSE, show_dice_faces
from rules.core.randomness import RandomDice
from tests.support.browser import CHROMIUM, QUIET
from tests.support.club import Club, Person, Posted, options_of, routes_of
from tests.support.heroes import Always

HERE = Path(__file__).parent
PHONE = 390


async def shoot(club: Club, person: Person, name: str, height: int, width: int = 720) -> None:
    preview = club.env.preview(club.channel, viewers=[person.actor], layout="channel")
    async with preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())
        page = await browser.new_page(viewport={"width": width, "height": height})
        await page.goto(preview.url)
        await page.wait_for_timeout(1500)
        await page.locator("#channel-timeline").evaluate("list => list.scrollTo(0, 1e6)")
        await page.wait_for_timeout(500)
        await page.locator("#channel-timeline").screenshot(path=HERE / f"{name}.png")


async def first_page(club: Club) -> None:
    sheet = await club.ana.choose(await club.ana("/play"), "Lady Anarchy")
    await club.ana("/character set", field="HEALTH left", value="14")
    await club.ana.press(sheet, "Skills")
    await club.ana("/play")
    await shoot(club, club.ana, "play-sheet", 1060, PHONE)
    panel = await club.ana.pick(await club.ana("/play"), "what.skill", "stealth")
    await club.ana.pick(await club.ana.pick(panel, "vs", "Difficult [16]"), "luck", "1")
    await shoot(club, club.ana, "play-check", 800, PHONE)


async def time_combat(club: Club) -> None:
    gm, mara, theo = club.gm, club.ana, club.ben
    await mara("/character create", name="Mara", game="narcissist", sheet="Quick 5, History 6")
    await theo("/character create", name="Theo", game="narcissist", sheet="Quick 4, Span 0.8")
    await gm("/sweep start", when="1999/03/10")
    await mara("/sweep join")
    await theo("/sweep join", corner=True)
    await gm("/sweep add", name="Vance", sheet="Span 2", when="1999/03/01 09:00")
    await gm("/sweep begin")
    club.will_roll(5, 4, 9, 2, 1)
    deed = "I post her letter a week early."
    star = await gm("/sweep declare", stratagem="Hit and Run", target="Mara", description=deed)
    await shoot(club, gm, "sweep-gm", 900)
    await gm.press(await gm.press(star, "1 Frag"), "Span Level")
    await theo("/sweep declare", stratagem="Hide")
    await mara("/sweep declare", stratagem="Oracle", target="Whoever fragged me", duration="12d")
    await gm.press(await gm("/sweep view"), "Tell them that")
    await mara("/sweep view")
    await shoot(club, mara, "sweep-player", 660)
    await gm("/sweep declare", stratagem="Hit and Run", target="Theo")
    await theo("/sweep declare", stratagem="Hide")
    for stratagem, to in (("Hit and Run", "1999/02/28"), ("The Fix", "1999/02/27")):
        await mara("/sweep declare", stratagem=stratagem, to=to, target="Vance")
        view = await gm.press(await gm("/sweep view"), "1 Frag")
        view = await gm.press(view, "End it now" if "End it now" in view else "Down")
    picture = await gm.press(await gm.press(view, "Span Level"), "Picture")
    await asyncio.to_thread(
        (HERE / "sweep-picture.png").write_bytes, await picture.message.attachments[0].read()
    )


async def firefight(club: Club) -> None:
    club.bot.dice = RandomDice(random.Random(5).randbytes)
    gm, ana = club.gm, club.ana
    await ana("/character ready", name="Mack Marlowe")
    await gm("/combat start")
    await ana("/combat join")
    await gm("/combat add", name="Wolf", count=3)
    await gm("/combat begin")
    while "strike" not in routes_of(turn := Posted(ana.history()[-1])):
        await gm.tap(turn, "End their turn")
    turn = await ana.tap(turn, "Attack")
    await shoot(club, ana, "play-turn", 760, PHONE)
    panel = await ana.pick(await ana.press(turn, "Other attack…"), "luck", "1")
    await ana.pick(panel, "mods.position", "Cover")
    await shoot(club, ana, "play-attack", 900, PHONE)
    await ana.press(turn, "Move")
    await gm.press(await gm("/play"), "GM view")
    await shoot(club, gm, "play-gm", 1000, PHONE)


async def battlemap(club: Club) -> None:
    club.bot.dice = Always(4)
    gm, ana = club.gm, club.ana
    await gm("/map new", width=14, height=10)
    for what, squares in WAREHOUSE.items():
        await gm("/map draw", what=what, squares=squares)
    await gm("/combat start")
    for player, name in ((club.ben, "Lady Anarchy"), (ana, "Mack Marlowe")):
        await player("/character ready", name=name)
        await player("/combat join")
    await gm("/combat add", name="Street Thug", count=3)
    for who, square in STARTS.items():
        await gm("/map place", who=who, square=square)
    turn = await gm("/combat begin")
    while "**Mack" not in turn:
        turn = await gm("/combat next")
    await gm("/combat status")
    await shoot(club, ana, "map-tracker", 1000, PHONE)
    panel = await ana.press(turn, "Move")
    await ana.pick(panel, "to", options_of(panel, "to")[0])
    await shoot(club, ana, "map-move", 760, PHONE)


async def recap(club: Club) -> None:
    gm, ana, ben = club.gm, club.ana, club.ben
    await ana("/character ready", name="Lady Anarchy")
    await ben("/character ready", name="Mack Marlowe")
    await gm("/session start", title="The vault job")
    club.will_roll(6, 5, 6, 4, 1, 2, 1, 6)
    await ana("/roll", dice="4d6 vs 16 crack the safe")
    await ben("/roll", dice="3d6 vs 10 keep quiet")
    await gm("/countdown start", name="The alarm", dice=1, ending="Guards pour in.")
    await gm("/countdown tick")
    await gm("/character set", name="Mack Marlowe", field="HEALTH left", value="-9")
    await ana("/session note", text="The ledger names the mayor.")
    await gm("/session award", what="XP", amount=250)
    await club.env.advance_time(3 * 3600 + 600)
    await gm("/session end")
    await shoot(club, ana, "recap", 1085)


async def dice(club: Club) -> None:
    await show_dice_faces(club.env, club.bot)
    club.will_roll(4, 2, 5, 1, 3, 6, 2, 1, 5, 4, 6, 7, 3, 5, 2, 6, 1, 4, 6)
    for text in ("5d6 with 1 luck vs difficult", "4d6 drop lowest", "action 6", "3d6 stealth +2"):
        await club.ana("/r", dice=text)
    await shoot(club, club.ana, "dice-faces", 900, PHONE)
    await club.ana("/odds", dice="5d6 vs 16")
    await shoot(club, club.ana, "dice-odds", 900, PHONE)


async def stage(scene: Callable[[Club], Awaitable[None]]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        club = Club(f"sqlite:///{folder}/scene.db")
        async with simcord.run(club.bot, shard_count=1, settle_timeout=30) as env:
            club.open(env)
            club.backend.name_the_bot()
            await scene(club)
        await club.bot.close_store()


if __name__ == "__main__":
    for each in (first_page, dice, time_combat, firefight, battlemap, recap):
        asyncio.run(stage(each))
