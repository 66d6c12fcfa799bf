"""What only the GM can do in a N.O.W. combat."""

from functools import partial
from operator import attrgetter

from rules.core.errors import RuleError
from rules.core.names import find
from rules.engine.actions import (
    ONE,
    Action,
)
from rules.engine.context import Context
from rules.engine.encounter.notes import ROUNDS
from rules.engine.sheet import number_from
from rules.now.catalogue.combat import CONDITIONS
from rules.now.character.dice_pools import Pool, best_skill
from rules.now.character.model import afflictions_in
from rules.now.character.resolver import figure
from rules.now.character.sheet import condition_named
from rules.now.character.situation import Situation
from rules.now.character.sorts import is_a_vehicle
from rules.now.character.stats import shown
from rules.now.combat import events
from rules.now.combat.actions import Turn, value_input
from rules.now.combat.turns import Rounds
from rules.now.effects import afflictions, harm, rolls
from rules.now.effects.events import Attempted
from rules.now.effects.fight import NowActor


def gm_actions_for(context: Context[NowActor, Rounds], actor: NowActor) -> list[Action]:
    fight, sheet = context.encounter, actor.sheet
    by_gm = partial(Action, targets=ONE, gm_only=True, is_for_each=True)
    return [
        Action(
            "ram",
            "The vehicle rams the target: d6s equal to its SPEED",
            _ram,
            ONE,
            gm_only=True,
            is_of_use=lambda: is_a_vehicle(sheet),
        ),
        by_gm(
            "condition",
            "Give the target a condition, or lift it",
            _condition,
            inputs=(*value_input("Condition", lambda: CONDITIONS), ROUNDS),
        ),
        by_gm(
            "afflict",
            "Start or end a disease, Suffocation, Poison or environment",
            _afflict,
            inputs=value_input("Affliction", lambda: afflictions_in(actor.sheet.catalogue)),
        ),
        by_gm(
            "fall",
            "The target falls so many feet",
            _fall,
            inputs=value_input("Feet", lambda: map(str, range(10, 101, 10))),
        ),
        by_gm(
            "ambush",
            "Before Begin: the target gets the ambush turn, or rolls against a number or a name",
            _ambush,
            inputs=value_input("Difficulty, or whom they surprise", required=False),
            unavailable="The ambush turn is settled before the combat begins." * fight.begun,
        ),
    ]


def _ram(move: Turn) -> None:
    vehicle, context = move.actor, move.context
    if not is_a_vehicle(vehicle.sheet) or vehicle is move.target:
        raise RuleError("Name a vehicle as the character, and something else as the target.")
    roll = Pool({"SPEED": figure(vehicle.sheet, "SPEED")}).roll(context.dice)
    context.emit(events.Rammed(vehicle.who, move.target.who, roll))
    harm.hurt(context, move.target, roll.total, "crushing")
    harm.hurt(context, vehicle, max(roll.total - 2 * shown(vehicle.sheet, "SOAK"), 0), soaked=False)


def _ambush(move: Turn) -> None:
    context, actor, typed = move.context, move.target, move["value"]
    has_the_turn = typed in ("", "0") or _wins_ambush(context, actor, typed)
    context.encounter.ambushers += [actor.id] * has_the_turn
    context.emit(events.AmbushSettled(actor.who, has_the_turn))


def _wins_ambush(context: Context[NowActor, Rounds], actor: NowActor, typed: str) -> bool:
    """Against a number, they sneak or keep watch, whichever they are better at."""
    quarry = None
    if not typed.isdecimal():
        quarry = find(typed, context.actors.values(), "combatant", attrgetter("name"))

    def checking(who: NowActor, foe: NowActor | None, attribute: str, *skills: str) -> Situation:
        skill, purposes = best_skill(who.sheet, *skills), ["ambush", *["opposed"] * bool(quarry)]
        return rolls.checking(context, who, attribute, skill=skill, purposes=purposes, foe=foe)

    def dice(at: Situation) -> int:
        return rolls.pool_for(context, at).dice

    others = [
        e
        for e in context.actors.values()
        if e.state.side != actor.state.side and not e.state.hidden
    ]
    # Against a number, it is the hardest of the other side to get the better of who counts.
    foe = quarry or min(others, key=lambda each: dice(checking(actor, each, "AGI")), default=None)
    ways = [checking(actor, foe, "AGI", "stealth")]
    ways += [] if quarry else [checking(actor, foe, "INT", "reactions", "perception")]
    at = max(ways, key=dice)
    if not quarry:
        return rolls.attempt(
            context, actor, "ambush", at, number_from(typed, "The difficulty", 0, 99)
        )
    if rolls.pool_for(context, at).certain_by:
        return rolls.attempt(context, actor, "ambush", at, 0)
    mine = rolls.roll_check(context, at)
    theirs = rolls.roll_check(context, checking(quarry, actor, "INT", "reactions", "perception"))
    context.emit(Attempted(actor.who, "ambush", mine), Attempted(quarry.who, "ambush", theirs))
    return mine.total >= theirs.total


def _condition(move: Turn) -> None:
    typed = move["value"]
    name, _, rounds = typed.rpartition(" ") if typed[-1:].isdigit() else (typed, "", "0")
    if move["rounds"] and rounds not in ("0", move["rounds"]):
        raise RuleError("Give the rounds once.")
    rounds = move["rounds"] or rounds
    name, count = condition_named(name), number_from(rounds, "Rounds", 0, 9999)
    if count or not harm.end_condition(move.context, move.target, name):
        harm.give_condition(move.context, move.target, name, count)


def _afflict(move: Turn) -> None:
    afflictions.afflict(move.context, move.target, move["value"])


def _fall(move: Turn) -> None:
    harm.fall(move.context, move.target, number_from(move["value"], "Feet", 0, 2000))
