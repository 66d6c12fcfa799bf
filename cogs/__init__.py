"""The slash commands, one module or package for each."""

from bot.client import Sweepdice
from cogs.character.commands import CharacterCommands
from cogs.character.guides import Guides
from cogs.check.answers import CheckAnswers
from cogs.check.commands import CheckCommand
from cogs.combat.commands import CombatCommands
from cogs.combat.controls import CombatControls
from cogs.countdown.commands import CountdownCommands
from cogs.encounter.commands import EncounterCommands
from cogs.gm import GmCommands
from cogs.help.commands import HelpCommand
from cogs.homebrew.commands import HomebrewCommands
from cogs.lookup import LookupCommand
from cogs.loot.commands import LootCommands
from cogs.map.commands import MapCommands
from cogs.now.chase import ChaseControls
from cogs.now.commands import NowCommands
from cogs.play.commands import PlayCommand
from cogs.privacy.cleanup import Cleanup
from cogs.privacy.commands import PrivacyCommands
from cogs.roll.commands import RollCommands
from cogs.roll.faces import DiceFaces
from cogs.roll.history import HistoryCommand
from cogs.roll.macros import MacroCommands
from cogs.roll.odds import OddsCommand
from cogs.say import SayCommand
from cogs.session.commands import SessionCommands
from cogs.session.party import PartyCommand
from cogs.settings import SettingsCommand
from cogs.span.commands import SpanCommands
from cogs.sweep.commands import SweepCommands
from cogs.sweep.controls import SweepControls
from cogs.sweep.deadlines import SweepDeadlines
from cogs.tables import TableCommands
from cogs.undo.commands import UndoCommands

COGS = (
    PlayCommand,
    RollCommands,
    DiceFaces,
    OddsCommand,
    MacroCommands,
    HistoryCommand,
    CountdownCommands,
    CharacterCommands,
    Guides,
    SweepCommands,
    SweepControls,
    SweepDeadlines,
    SpanCommands,
    NowCommands,
    ChaseControls,
    CheckCommand,
    CheckAnswers,
    CombatCommands,
    CombatControls,
    MapCommands,
    EncounterCommands,
    LootCommands,
    HomebrewCommands,
    TableCommands,
    SayCommand,
    LookupCommand,
    GmCommands,
    SessionCommands,
    PartyCommand,
    PrivacyCommands,
    Cleanup,
    SettingsCommand,
    UndoCommands,
    HelpCommand,
)


async def setup(bot: Sweepdice) -> None:
    for cog in COGS:
        await bot.add_cog(cog(bot))
