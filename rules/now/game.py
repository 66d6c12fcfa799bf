"""N.O.W., as the shared commands see it."""

from functools import partial

from rules.fairness import Aim
from rules.game import Game
from rules.now import advancement, blocks, catalogue, checks, creation
from rules.now.audit import audit
from rules.now.battle import Firefight
from rules.now.catalogue.creatures import READY_MADE
from rules.now.sheet import NowSheet

NOW = Game(
    sheet=NowSheet,
    battle=Firefight,
    entries=catalogue.entries,
    audit=audit,
    build=creation.page,
    advance=advancement.page,
    check=checks.check,
    contest=checks.contest,
    checkable=checks.checkable,
    difficulties=checks.DIFFICULTIES,
    aim=Aim.HIGH,
    modifiers=checks.modifiers,
    second_chance=checks.add_luck,
    ready_made={name: partial(blocks.ready_made, name) for name in READY_MADE},
)
