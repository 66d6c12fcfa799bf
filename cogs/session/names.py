"""Members' names for a session's log. The journal holds none, and a file cannot show a mention."""

import discord

from bot.client import Sweepdice
from bot.store.session_log import SessionLog
from bot.ui.deferring import DELIVERY_FAULTS

MOST_FETCHED = 10

Names = dict[int, str | None]


def known_names(bot: Sweepdice, guild_id: int | None, session_log: SessionLog) -> Names:
    """Everyone in the log, with None for those who have not used the bot lately."""
    involved = [session_log.session.gm_id, *session_log.players]
    involved += [each.user_id for each in session_log.items]
    return {each: bot.names.get((guild_id, each)) for each in dict.fromkeys(involved) if each}


async def fetch_missing(bot: Sweepdice, guild: discord.Guild | None, names: Names) -> bool:
    """Ask Discord for a few of them. Returns whether it gave any."""
    missing = [user_id for user_id, name in names.items() if name is None][:MOST_FETCHED]
    if guild is None:
        return False
    for user_id in missing:
        try:
            member = await guild.fetch_member(user_id)
        except discord.NotFound:
            continue
        except DELIVERY_FAULTS:
            break
        names[user_id] = bot.names[guild.id, user_id] = member.display_name
    return any(names[user_id] for user_id in missing)
