"""A N.O.W. fight laid out from a sketch."""

from rules.engine.actions import Intent
from rules.engine.encounter.walking import GO
from rules.now.catalogue.combat import MODIFIERS
from rules.now.combat.events import Attacked
from tests.support.encounters import every
from tests.support.heroes import Always, in_order
from tests.support.maps import lay_out

HERO = "AGI 10, INT 3, END 8, SPEED 5, HEALTH 90, DEFENSE 1, Gear Pistol + Frag grenade"
FOE = "AGI 10, SPEED 5, HEALTH 90, DEFENSE 1, Gear Pistol"
PARTY = {"A": "Ann", "B": "Bob", "C": "Cal", "D": "Dee"}
FOES = {"T": "Thug", "U": "Ugo", "H": "Hidden"}


def fight_on(*rows, house=None, **sheets):
    """They act in the order of the two lists, and every die shows 4."""
    there = [name for sign, name in (PARTY | FOES).items() if sign in "".join(rows)]
    usual = {name: HERO if name in PARTY.values() else FOE for name in there}
    more = {k: f"{usual[k]}, {v}" if isinstance(v, str) else v for k, v in sheets.items()}
    fight = in_order(FOES.values(), house, **usual | more)
    fight.context.dice = Always(4)
    fight.roll = lambda *_: None
    if "Hidden" in there:
        fight["Hidden"].state.hidden = True
    return lay_out(fight, *rows)


def positions(fight, weapon="Pistol", mods="", by="Ann", at="Thug"):
    preview = fight.preview(by, at, weapon, mods=mods)
    return {name: dice for name, dice in preview.parts.items() if name in MODIFIERS}


def go(fight, who, to):
    fight.encounter.perform(fight.context, Intent(GO, who, values={"to": to}))


def where(fight, who):
    return str(fight.encounter.squares[who])


def attacked(fight):
    return [each.target.label for each in every(fight.context, Attacked)]


def until(fight, who):
    fight.next()
    while fight.encounter.current != who:
        fight.next()
