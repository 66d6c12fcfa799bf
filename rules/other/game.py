"""Any other game, as the shared commands see it."""

from rules.dice.fairness import Aim
from rules.engine.game import Checks, Game
from rules.other import rolls
from rules.other.combat import OtherCombat
from rules.other.sheet import OtherSheet

OTHER = Game(
    sheet=OtherSheet,
    combat=OtherCombat,
    checks=Checks(
        check=rolls.check, aim=Aim.HIGH, checkable=lambda sheet: sheet.rollable, picks=rolls.picks
    ),
)
