"""Setting up N.O.W. characters for tests of the rules alone."""

import random

from rules.dice import RandomDice
from rules.game import Order
from rules.house_rules import HouseRules
from rules.now import checks
from rules.now.sheet import NowSheet
from rules.play import Actor, Play


def hero(text="", name="Juno", **more):
    return Actor(name, name, NowSheet.made_from(text), **more)


def chance(seed=0, **house):
    return Play(RandomDice(random.Random(seed).randbytes), HouseRules(**house), True)


def pool_of(actor, what, mods="", luck=0, **house):
    return (
        checks.check(chance(**house), actor, Order(what, "", luck, mods))
        .lines[0]
        .partition(" (")[0]
    )
