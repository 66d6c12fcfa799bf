"""A move leaves its fight, as an object, to the next. Nobody must be able to tell."""

import asyncio
import random

import pytest

from bot.store import transaction
from bot.store.transaction import _as_json, _from_json
from rules import RuleError
from rules.engine.actions import Intent
from rules.engine.actors import Actor, Combatant
from rules.now.catalogue import BOOK
from rules.now.catalogue.chi import Technique
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.weapons import Weapon
from rules.now.character.model import InventoryItem
from rules.now.character.sheet import NowSheet
from rules.now.combat.encounter import NowCombat
from tests.support.heroes import chance
from tests.support.parsed import check_is_as_stored


@pytest.fixture
async def gm(club):
    await club.gm("/combat start")
    for name in "Red", "Blue":
        await club.gm("/combat add", name=name, sheet="HEALTH 50")
    return club.gm


async def damage_to(club, name):
    return (await club.foes())[name].damage


async def test_moves_in_a_row_do_not_read_the_json(club, gm, monkeypatch):
    async def no_tracker(*_):
        await asyncio.sleep(0)

    read = []
    monkeypatch.setattr(club.bot.trackers, "_update", no_tracker)
    monkeypatch.setattr(
        transaction, "_from_json", lambda *given: read.append(given) or _from_json(*given)
    )
    for amount in 1, 2, 4:
        await gm("/combat damage", target="Red", amount=amount)
    assert (await damage_to(club, "Red"), read) == (7, [])


async def test_a_move_that_is_refused_halfway_leaves_no_trace(club, gm):
    club.bot.dice = chance().dice
    await gm("/combat begin")
    # It has made the attack a habit by the time that it comes to the mods.
    assert (await gm("/combat attack", character="Red", target="Blue", mods="zzz")).refuses("zzz")
    await gm("/combat damage", target="Blue", amount=1)
    assert (await club.combat()).habits == {}


async def test_an_undo_is_not_overwritten_by_the_fight_that_was_kept(club, gm):
    await gm("/combat damage", target="Red", amount=10)
    await gm("/undo")
    await gm("/combat damage", target="Red", amount=1)
    assert await damage_to(club, "Red") == 1


def fighter(rng):
    sheet = NowSheet.made_from("STR 10, AGI 10, END 15, CHI 20, HEALTH 200, DEFENSE 10")
    sheet.exploits = rng.sample(sorted(BOOK[Exploit]), 12)
    sheet.techniques = dict.fromkeys(rng.sample(sorted(BOOK[Technique]), 6), 1)
    sheet.gear = [InventoryItem(name=rng.choice(sorted(BOOK[Weapon])))]
    return sheet


def any_move(rng, context):
    fight = context.encounter
    if fight.prompt:
        return fight.answer(context, rng.choice(fight.prompt.options))
    me, target = rng.sample(fight.ids, 2)
    sheet = context.actors[me].sheet
    own = rng.choice([*sheet.exploits, *sheet.techniques])
    moves = [
        Intent("use", me, (target,) * rng.randrange(2), {"value": own}),
        Intent("attack", me, (target,), {"mods": rng.choice(["", own])}),
    ]
    return fight.perform(context, rng.choice(moves))


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_used_the_fight_stays_as_its_json_would_give_it(seed):
    rng, context, made = random.Random(seed), chance(seed), 0
    fight = context.encounter = NowCombat()
    for key in "abcd":
        state = Combatant(label=key, side="ab" if key in "ab" else "cd")
        fight.join(context, Actor(key, fighter(rng), state), is_npc=True)
    fight.begin(context)
    for _ in range(40):
        text = _as_json(fight)
        check_is_as_stored(fight, text)
        try:
            any_move(rng, context)
            made += 1
        except RuleError:
            fight = context.encounter = _from_json(NowCombat, text)
            context.actors = fight.actors({}, None)
    assert made >= 5
