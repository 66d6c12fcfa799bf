"""Files that members attach. They are the only thing that the bot ever fetches."""

import discord

from bot.ui.deferring import DELIVERY_FAULTS
from rules.core.errors import RuleError


async def content_of(file: discord.Attachment) -> bytes:
    """Check its `size` first."""
    try:
        return await file.read()
    except DELIVERY_FAULTS:
        raise RuleError("Discord would not give me that file. Please attach it again.") from None
