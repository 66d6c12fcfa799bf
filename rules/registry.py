"""The games that Sweepdice knows, by the name that commands use."""

from typing import Any

from rules.engine.game import Game
from rules.narcissist.game import NARCISSIST
from rules.now.game import NOW
from rules.nycos.game import NYCOS

GAMES: dict[str, Game[Any]] = {game.sheet.game: game for game in (NOW, NARCISSIST, NYCOS)}
