"""N.O.W., as the shared commands see it."""

from dataclasses import replace
from functools import partial

from rules.dice.fairness import Aim
from rules.engine.game import Checks, Game
from rules.now.building import advancement, creation
from rules.now.catalogue import BOOK
from rules.now.catalogue.base import Thing
from rules.now.catalogue.creatures import READY_MADE
from rules.now.catalogue.homebrew import abilities, goods
from rules.now.catalogue.homebrew.creatures import CREATURE
from rules.now.catalogue.homebrew.printed import as_a_creature
from rules.now.character import stat_blocks
from rules.now.character.sheet import NowSheet
from rules.now.checks import check, picks
from rules.now.combat.encounter import NowCombat
from rules.now.downtime import upkeep
from rules.now.effects.mods import suggestions
from rules.now.validation import audit

NOW = Game(
    sheet=NowSheet,
    combat=NowCombat,
    book=BOOK,
    entries=lambda catalogue: catalogue.entries(Thing),
    audit=audit,
    homebrew=(*goods.KINDS, *abilities.KINDS, replace(CREATURE, paste=as_a_creature)),
    build=creation.page,
    advance=advancement.page,
    advance_label="Advance and shop",
    upkeep=upkeep.page,
    checks=Checks(
        check=check.check,
        contest=check.contest,
        checkable=picks.checkable,
        difficulties=check.DIFFICULTIES,
        aim=Aim.HIGH,
        modifiers=suggestions,
        picks=picks.for_a_check,
        second_chance=check.add_luck,
    ),
    ready_made={name: partial(stat_blocks.ready_made, name) for name in READY_MADE},
)
