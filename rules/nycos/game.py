"""NycosRPG, as the shared commands see it."""

from functools import partial

from rules.dice.fairness import Aim
from rules.engine.game import Checks, Game
from rules.nycos import catalogue, checks, creation, homebrew
from rules.nycos.combat import NycosCombat
from rules.nycos.sheet import NycosSheet

READY_MADE = {
    "Ilse the Tracker": (
        "Brilliance 25, Cognizance 40, Grace 35, Presence 15, Resilience 25, Resolve 20, "
        "Tracking 40, Short Spear 35, Defence 25, Weapons Short Spear + Short Blade, Armour Padded"
    ),
    "Orrin the Warden": (
        "Brilliance 15, Cognizance 20, Grace 25, Presence 30, Resilience 45, Resolve 35, "
        "Riding 30, Long Blade 40, Defence 30, Weapons Long Blade + Mid Cudgel, Armour Mail"
    ),
}
STOCK_FOES = {
    "Generic bandit": (
        "Brilliance 15, Cognizance 20, Grace 25, Presence 15, Resilience 25, Resolve 15, "
        "Short Blade 25, Defence 20, Weapons Short Blade"
    ),
    "Generic soldier": (
        "Brilliance 15, Cognizance 20, Grace 25, Presence 20, Resilience 35, Resolve 25, "
        "Short Spear 35, Defence 25, Weapons Short Spear, Armour Padded"
    ),
}

NYCOS = Game(
    sheet=NycosSheet,
    combat=NycosCombat,
    book=catalogue.BOOK,
    entries=catalogue.entries,
    homebrew=homebrew.KINDS,
    build=creation.page,
    advance=creation.advance_page,
    upkeep=creation.upkeep_page,
    checks=Checks(
        check=checks.check,
        contest=checks.contest,
        checkable=lambda sheet: sheet.rollable,
        difficulties=checks.KINDS,
        aim=Aim.LOW,
        modifiers=lambda sheet: ("+10", "-10"),
        picks=checks.picks,
    ),
    ready_made={name: partial(NycosSheet.made_from, text) for name, text in READY_MADE.items()},
    stock_foes={name: partial(NycosSheet.made_from, text) for name, text in STOCK_FOES.items()},
)
