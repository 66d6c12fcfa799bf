"""The characters in a file."""

from bot.sheet_files.formats import is_json, is_workbook, text_of
from bot.sheet_files.grids import Grid, read_delimited
from bot.sheet_files.json_files import read_json
from bot.sheet_files.limits import check_count
from bot.sheet_files.roster import Existing, Roster
from bot.sheet_files.rows import TableReader
from bot.sheet_files.typed import is_typed_sheet, read_typed_sheet
from bot.sheet_files.xlsx import read_workbook
from rules.core.errors import RuleError
from rules.engine.catalogue import Catalogue
from rules.engine.sheet.spelling import quoted
from rules.registry import BOOKS, GAMES

FIRST_GAME = next(iter(GAMES))


def read_roster(
    content: bytes,
    game: str | None = None,
    usual: str = FIRST_GAME,
    existing: Existing | None = None,
    catalogue: Catalogue = BOOKS,
) -> Roster:
    """The sheets as they would be after the import. Those in `existing` are not changed.

    `game` is the one that the member named. `usual` is for a roster that shows none.
    """
    existing = existing or {}
    if is_workbook(content):
        roster = _read_grids(read_workbook(content), game, usual, existing, catalogue)
    elif is_json(text := text_of(content)):
        roster = read_json(text, game, existing, catalogue)
    elif not (grid := read_delimited(text)).header and is_typed_sheet(text):
        roster = read_typed_sheet(text, game, usual, existing, catalogue)
    else:
        roster = _read_grids([grid], game, usual, existing, catalogue)
    if not roster.members:
        raise RuleError("That file has no characters in it.")
    return roster


def _read_grids(
    grids: list[Grid], game: str | None, usual: str, existing: Existing, catalogue: Catalogue
) -> Roster:
    roster, readers = Roster(), []
    grids = [grid for grid in grids if any(map(any, grid.rows))]
    if len(grids) == 1:
        grids[0].tab = ""
    for grid in grids:
        if grid.header:
            grid.check_limits()
            readers.append(TableReader(grid.upright(), game, usual, existing, catalogue))
        else:
            roster.remarks.append(f"Tab {quoted(grid.tab)} is left out: it has no Name column.")
    if not readers:
        raise RuleError(
            "I found no header row with a Name column. /character template gives a file to fill in."
        )
    check_count(sum(len(reader.rows) for reader in readers))
    for reader in readers:
        reader.read_into(roster)
    return roster
