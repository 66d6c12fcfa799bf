"""Keeping the fog up to date, after anything that may have moved someone or opened a door."""

from typing import Any

from bot.pacing import paced
from rules.engine.context import Context
from rules.engine.encounter import fog


async def lift_fog(context: Context[Any, Any]) -> bool:
    """Returns whether the party has seen something new."""
    is_new = False
    async for lookout in paced(fog.new_lookouts(context)):
        is_new |= fog.look_from(context, lookout)
    fog.hide_and_reveal(context)
    return is_new
