"""A N.O.W. character has one count of their dying at a time, and their sheet's comes first."""

from collections.abc import Iterable
from typing import Any

from bot.store.unit_of_work import UnitOfWork
from rules.engine.context import Actor
from rules.now.character.model import DYING
from rules.now.character.sheet import NowSheet


async def end_dying_countdowns(table: UnitOfWork, actors: Iterable[Actor[Any]]) -> list[str]:
    """Of anyone whose sheet now has a death pool. Returns what the table is told."""
    dying = [a for a in actors if isinstance(a.sheet, NowSheet) and DYING in a.sheet.clocks]
    ended = await table.countdowns.end_dying([each.id for each in dying])
    return [
        f"The death pool on {each.name}'s sheet takes over, and their /countdown has ended."
        for each in dying
        if each.id in ended
    ]
