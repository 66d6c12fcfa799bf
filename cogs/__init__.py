"""The slash commands, one module or package for each."""

from bot.client import Sweepdice
from cogs.character.commands import CharacterCommands
from cogs.countdown.commands import CountdownCommands
from cogs.gm import GmCommands
from cogs.roll.commands import RollCommands
from cogs.sweep.commands import SweepCommands
from cogs.sweep.controls import SweepControls
from cogs.undo import UndoCommand

COGS = (
    RollCommands,
    CountdownCommands,
    CharacterCommands,
    SweepCommands,
    SweepControls,
    GmCommands,
    UndoCommand,
)


async def setup(bot: Sweepdice) -> None:
    for cog in COGS:
        await bot.add_cog(cog(bot))
