"""The games that Sweepdice knows, by the name that commands use."""

from typing import Any

from rules.core.house_rules import BY_THE_BOOK, HouseRules
from rules.engine.catalogue import Catalogue
from rules.engine.encounter.base import Encounter
from rules.engine.game import Game
from rules.engine.sheet import Sheet
from rules.engine.validation import read_sheet
from rules.narcissist.game import NARCISSIST
from rules.narcissist.time_combat.encounter import TimeCombat
from rules.now.game import NOW
from rules.nycos.game import NYCOS
from rules.other.game import OTHER

GAMES: dict[str, Game[Any]] = {game.sheet.game: game for game in (NOW, NARCISSIST, NYCOS, OTHER)}
# The fight that /sweep runs.
TIME_COMBAT: type[Encounter[Any]] = TimeCombat
# Each game has classes of its own for its items, so one catalogue holds all the books.
BOOKS = Catalogue(item for game in GAMES.values() for item in game.book)


def sheet_from(
    game: str, document: str, house: HouseRules = BY_THE_BOOK, catalogue: Catalogue = BOOKS
) -> Sheet:
    """A stored sheet, apart from any transaction: changes to it are not saved."""
    sheet: Sheet = GAMES[game].sheet.model_validate_json(document)
    sheet.play_by(house, catalogue)
    return sheet


def sheet_from_file(game: str, document: str, catalogue: Catalogue = BOOKS) -> Sheet:
    """Refused if it is past a limit, or holds what the rules could not work with."""
    sheet: Sheet = read_sheet(GAMES[game].sheet, document, catalogue)
    GAMES[game].audit(sheet)
    return sheet
