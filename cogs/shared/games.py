"""Which game is meant, when a command names none."""

from bot.store.unit_of_work import UnitOfWork


async def game_here(table: UnitOfWork) -> str:
    """The game session's, or else the server's."""
    session = await table.sessions.open_one()
    return (await table.sessions.party(session)).game if session else table.settings.default_game
