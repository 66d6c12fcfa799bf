"""Sheets of each game, with random contents."""

import contextlib
import random
from functools import cache

from rules import RuleError
from rules.core.house_rules import HouseRules
from rules.core.randomness import RandomDice
from rules.engine.actors import Actor
from rules.engine.context import Context
from rules.narcissist.catalogue import BENEFITS
from rules.narcissist.character.calendar import YEAR
from rules.narcissist.character.cards import Universe, Wound
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.character.span import ALLOWANCE
from rules.narcissist.spanning import ledgers
from rules.now.building import creation
from rules.now.catalogue import BOOK, things_in
from rules.now.catalogue.chi import STANCES, TECHNIQUES
from rules.now.catalogue.combat import CONDITIONS
from rules.now.catalogue.exploits import EXPLOITS
from rules.now.character.model import DERIVED
from rules.now.character.sheet import NowSheet
from rules.now.effects import afflictions
from rules.nycos import parts
from rules.nycos.catalogue import ARMOUR, WEAPONS
from rules.nycos.sheet import BASES, NycosSheet
from rules.other.sheet import OtherSheet

AWKWARD = [
    *("Gold", "Strenght", "Area 51 lore", "Dead reckoning", "hat, green", "Owes Bob 50", "s_20*"),
    *("Art (oil, ink)", "Søren’s trick", "Gear repair", "Quik", "Name dropping", "柔道", "Life"),
    *("Dungeon Master", "Lore: elves", "#1 fan", "luck", "Notes on birds"),
]


def _common(sheet, chance, value):
    for name in chance.sample([*AWKWARD, *sheet.suggested_skills[:9]], chance.randint(0, 8)):
        sheet.set(f"Skill: {name}", value())
    sheet.notes = chance.choice(["", "Owes Bob 50, STR 4; *really*", "Life", "Gear: none · Body 9"])


def now(chance, play):
    sheet = NowSheet()
    while chance.random() < 0.97 and (sheet.stage != creation.BUILT or sheet.owed):
        creation.settle(play, sheet, None)
    _common(sheet, chance, lambda: str(chance.randint(0, 30)))
    gear = [
        f"{chance.choice(['', 'high '])}{name}"
        for name in chance.sample(list(things_in(BOOK))[:300], 4)
    ]
    changes = {
        "Gear": "".join(f"+“{name}”\n" for name in (*gear, *chance.sample(AWKWARD, 2))),
        "Exploits": f"+{chance.choice(list(EXPLOITS))}",
        "Techniques": f"+{chance.choice(list(TECHNIQUES))}",
        "Conditions": " + ".join(chance.sample(list(CONDITIONS), 2)),
        "Addictions": "coffee",
        "Body": "Mammal, four-legged",
        "Scale": "vehicle",
        "Cash": str(chance.randrange(10**7)),
        "XP": str(chance.randrange(10**7)),
        chance.choice(DERIVED): str(chance.randint(11, 40)),
        "HEALTH left": "-3",
        "LUCK left": "0",
    }
    for field in [each for each in changes if chance.random() < 0.6]:
        with contextlib.suppress(RuleError):
            sheet.set(field, changes[field])
    sheet.conditions = {name: chance.choice([0, 3, 60]) for name in sheet.conditions}
    sheet.stance = chance.choice(["", *STANCES]) if sheet.techniques else ""
    if chance.random() < 0.2:
        afflictions.afflict(play, Actor.alone("a", "Mara", sheet), "Influenza")
    return sheet


def narcissist(chance, play):
    sheet = NarcissistSheet(span=chance.choice(list(ALLOWANCE)), lotus_dancer=chance.random() < 0.3)
    sheet.attributes = {name: chance.randint(1, 12) for name in sheet.attributes}
    _common(sheet, chance, lambda: chance.choice(["J", "A9", "7", "Grandmaster 2"]))
    sheet.benefits = chance.sample(list(BENEFITS), chance.randint(0, 3))
    sheet.now = chance.choice([None, 2000 * YEAR, chance.randint(-200_000 * YEAR, 200_000 * YEAR)])
    sheet.age = chance.choice([None, chance.randrange(90 * YEAR), 123_456 * YEAR + 5])
    sheet.span_spent = chance.randint(0, ALLOWANCE[sheet.span])
    sheet.place, sheet.corner = chance.choice(["", "Paris, France", "Pier 4, Body 2"]), "The 1990s"
    sheet.wounds = [
        Wound(ip=chance.randint(1, 6), lethal=n > 0) for n in range(chance.randint(0, 3))
    ]
    sheet.take_frag(chance.randint(0, 5), "other")
    if chance.random() < 0.5:
        sheet.universe = Universe(name="Far, far", proximity=12, thrust=0.00001, drift=-2.5)
        sheet.traits = chance.sample(AWKWARD[:9], 2)
        sheet.add_to_yet("Place the key, Body 9", "1999")
        sheet.gain_crash_point("Owes Bob 50")
    if not sheet.lotus_dancer and chance.random() < 0.5:
        ledgers.burn_out(play, Actor.alone("a", "Mara", sheet))
    return sheet


def nycos(chance, play):
    sheet = NycosSheet(bases={name: chance.randint(5, 95) for name in BASES})
    _common(sheet, chance, lambda: str(chance.randint(0, 120)))
    sheet.sources = {name: chance.choice(parts.SOURCES) for name in sheet.skills}
    weapons = chance.sample([*WEAPONS, "Torch Scorching 2"], chance.randint(0, 3))
    sheet.set("Weapons", " + ".join(weapons))
    sheet.armour = chance.choice(["", *ARMOUR])
    sheet.conditions = chance.sample(AWKWARD[:9], chance.randint(0, 2))
    if chance.random() < 0.5:
        sheet.damage, sheet.fatigue = chance.randint(1, 2000), chance.randint(0, 9)
        sheet.wounds = [parts.Wound(damage=1, kind="Slash", fatigue=chance.randint(0, 2))]
        sheet.stuff = [parts.Stuff(name=chance.choice(AWKWARD), category="Useful", quality=40)]
    return sheet


def other(chance, play):
    sheet = OtherSheet.made_from(f"HP {chance.randint(1, 9)}/9, Money {chance.randrange(10**5)}")
    _common(sheet, chance, lambda: chance.choice(["3", "-1", "2/3", "1d8 + 3", "d20"]))
    sheet.set("Gear", "".join(f"+“{name}”\n" for name in (*chance.sample(AWKWARD, 2), "Arrow ×9")))
    return sheet


def sample(game, seed):
    return _made(game, seed).model_copy(deep=True)


@cache
def _made(game, seed):
    chance = random.Random(seed)
    play = Context(RandomDice(chance.randbytes), HouseRules(), True)
    return {"now": now, "narcissist": narcissist, "nycos": nycos, "other": other}[game](
        chance, play
    )
