"""Keeping the fog up to date, after anything that may have moved someone or opened a door."""

from typing import Any

from bot.pacing import paced
from rules.engine.context import Context
from rules.engine.encounter import fog


async def lift_fog(context: Context[Any, Any]) -> bool:
    """Returns whether the party has seen something new."""
    is_new = any([each async for each in paced(fog.look_around(context))])
    fog.hide_and_reveal(context)
    return is_new
