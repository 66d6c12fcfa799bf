"""Opening a combat, and the GM's additions to it."""

from collections.abc import Callable
from typing import Any

from bot.pacing import paced
from bot.store.models import Character
from bot.store.unit_of_work import UnitOfWork
from bot.ui.readings import reading_lines
from bot.ui.text import plain
from cogs.combat.calls import LoadedCombat
from cogs.combat.moves import CombatCommand
from rules.core.errors import RuleError
from rules.core.names import fold
from rules.engine.actors import FOES, PARTY, Combatant, Controller
from rules.engine.encounter.turns import Combat
from rules.engine.sheet import Sheet
from rules.registry import GAMES

# The macro that stands in for an initiative roll that is not given.
INITIATIVE = "initiative"


def combat_of(game: str) -> type[Combat[Any]]:
    return GAMES[game].need(GAMES[game].combat, "combat")


async def open_combat(table: UnitOfWork, game: str, initiative: str = "") -> LoadedCombat:
    combat = combat_of(game)()
    if combat.has_own_initiative:
        initiative = initiative or (await table.macros.texts()).get(INITIATIVE, "")
    if initiative:
        combat.roll_initiative_with(initiative)
    return await table.combats.start(combat, game=game)


async def _character_called(table: UnitOfWork, game: str, name: str) -> Character | None:
    named = [each for each in await table.characters.named(name) if each.game == game]
    return named[0] if named and await table.characters.may_change(named[0]) else None


def _ready_made(game: str) -> dict[str, Callable[[], Sheet]]:
    listed = {**GAMES[game].ready_made, **GAMES[game].stock_foes}
    return {fold(name): make for name, make in listed.items()}


async def is_a_known_foe(table: UnitOfWork, game: str, name: str) -> bool:
    listed = (*_ready_made(game), *map(fold, combat_of(game).foes(table.context.catalogue)))
    return fold(name) in listed or bool(await _character_called(table, game, name))


async def pattern_of(table: UnitOfWork, game: str, name: str) -> Sheet:
    """A copy of the character, creature or ready-made sheet of that name, or else a blank."""
    if character := await _character_called(table, game, name):
        return table.characters.sheet(character).model_copy(deep=True)
    make = _ready_made(game).get(fold(name), GAMES[game].sheet)
    return table.characters.at_table(combat_of(game).spawn(table.context.catalogue, name) or make())


async def add_foes(
    command: CombatCommand, state: Combatant, fields: str, count: int, together: bool = True
) -> list[str]:
    """Returns remarks for the GM."""
    table, game = command.table, command.loaded.row.game
    character = await _character_called(table, game, state.label)
    # Several of one character, or one with changes, are copies that leave the sheet alone.
    itself = character if count == 1 and not fields else None
    if not itself or itself.owner_id == command.table.gm_id:
        state.controller = Controller.GM
    elif state.hidden:
        raise RuleError(f"{itself.name} is a player's, and only your own can be hidden.")
    state.side = state.side or (FOES if state.gm_run else PARTY)
    if itself:
        await command.bring_in(itself, state)
        is_listed = state.hidden and not itself.hidden
        warning = "sheet is not hidden, so anyone can see it and its wounds with `/party`."
        return [f"{plain(itself.name)}'s {warning}"] * is_listed
    sheet = await pattern_of(table, game, state.label)
    reading = sheet.read(fields)
    keys = [command.context.new_id() for _ in range(count)]
    if together and keys[1:]:
        command.encounter.groups |= dict.fromkeys(keys, keys[0])
    async for key in paced(keys):
        command.make_up(sheet, state, key)
    return reading_lines(reading, state.label)
