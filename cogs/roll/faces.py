"""Which faces a roll, a check or a countdown shows, and keeping the pictures of them at hand."""

from collections.abc import Callable, Iterable, Iterator

from discord.ext import tasks

from bot.client import Sweepdice
from bot.cog import Cog
from bot.pictures.dice import Face, Look
from bot.store.settings import Settings
from rules.dice.rolling.pool import Thrown
from rules.dice.rolling.results import Result, SumResult
from rules.engine.countdown.events import CountdownTicked
from rules.engine.events import Event
from rules.narcissist import checks as narcissist
from rules.now.checks import events as now

ShowFaces = Callable[[Iterable[Face]], str]


def faces_for(bot: Sweepdice, settings: Settings) -> ShowFaces:
    return bot.dice_emojis.row if settings.dice_faces else lambda _: ""


def faces_of_roll(result: Result) -> Iterator[Face]:
    """None of an opposed roll, whose two sides would run together."""
    is_opposed = isinstance(result, SumResult) and not isinstance(result.check.target, int | None)
    for each in () if is_opposed else result.thrown:
        yield from _of_pool(each)


def _of_pool(thrown: Thrown) -> Iterator[Face]:
    """An added die follows the one that it was added into."""
    pool = thrown.pool
    sides = len(pool.faces) if pool.faces.start == 1 and not pool.own else 0
    usual = Look.LUCK if pool.is_bonus else Look.PLAIN
    for place in range(pool.count if pool.compound else len(thrown.faces)):
        look = Look.DROPPED if place in thrown.dropped else usual
        for each in (place, *thrown.chains.get(place, ())):
            yield from (Face(sides, face, Look.DROPPED) for face in thrown.rerolled.get(each, ()))
            yield Face(sides, thrown.faces[each], look)


def faces_of_events(events: Iterable[Event]) -> list[Face]:
    """They must have been filtered for their reader."""
    faces: list[Face] = []
    for event in events:
        match event:
            case now.Checked(roll=roll) if roll:
                faces += [Face(6, face) for chain in roll.faces for face in chain]
                bonus = (chain for chains in roll.bonus.values() for chain in chains)
                faces += [Face(6, face, Look.LUCK) for chain in bonus for face in chain]
            case narcissist.Checked(roll=rated):
                faces += [Face(10, face) for face in (rated.die, rated.confirm) if face]
            case CountdownTicked(change=change, speed=speed):
                looks = {True: Look.BURNT, False: Look.PLAIN}
                faces += [Face(6, face, looks[face >= speed.leaves_on]) for face in change.faces]
    return faces


class DiceFaces(Cog):
    async def cog_load(self) -> None:
        if self.bot.wants_dice_emojis:
            self.fetching.start()

    async def cog_unload(self) -> None:
        self.fetching.cancel()

    # Again after a failure, or while another process is uploading.
    @tasks.loop(minutes=10)
    async def fetching(self) -> None:
        await self.bot.dice_emojis.fetch(self.bot, uploads=self.bot.is_first_process)
        if self.bot.dice_emojis.is_complete:
            self.fetching.cancel()
