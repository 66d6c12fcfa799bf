"""A N.O.W. character has one count of their dying at a time, and their sheet's comes first."""

from collections.abc import Iterable
from typing import Any

from bot.store.unit_of_work import UnitOfWork
from rules.engine.actors import Actor
from rules.now.character.model import DYING
from rules.now.character.sheet import NowSheet
from rules.now.effects.events import CountdownTakenOver


async def end_dying_countdowns(table: UnitOfWork, actors: Iterable[Actor[Any]]) -> None:
    """Of anyone whose sheet now has a death pool."""
    dying = [a for a in actors if isinstance(a.sheet, NowSheet) and DYING in a.sheet.clocks]
    if not dying:
        return
    ended = await table.countdowns.end_dying([each.id for each in dying])
    for each in filter(lambda actor: actor.id in ended, dying):
        table.context.emit(CountdownTakenOver(each.who))
