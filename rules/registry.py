"""The games that Sweepdice knows, by the name that commands use."""

from typing import Any

from rules.core.house_rules import BY_THE_BOOK, HouseRules
from rules.engine.game import Game
from rules.engine.sheet import Sheet
from rules.narcissist.game import NARCISSIST
from rules.now.game import NOW
from rules.nycos.game import NYCOS

GAMES: dict[str, Game[Any]] = {game.sheet.game: game for game in (NOW, NARCISSIST, NYCOS)}


def sheet_from(game: str, document: str, house: HouseRules = BY_THE_BOOK) -> Sheet:
    """A stored sheet, apart from any transaction: changes to it are not saved."""
    sheet: Sheet = GAMES[game].sheet.model_validate_json(document)
    sheet.play_by(house)
    return sheet
