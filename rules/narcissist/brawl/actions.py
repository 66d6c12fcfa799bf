"""What a brawler can do besides attack."""

import re
from functools import partial
from math import ceil

from rules.core.errors import RuleError
from rules.core.names import find, fold
from rules.dice.mechanics.action_roll import Outcome, roll_action
from rules.engine.encounter import Action, Move
from rules.narcissist.brawl import wounds
from rules.narcissist.brawl.state import STAGES
from rules.narcissist.brawl.turns import Bouts
from rules.narcissist.catalogue import WEAPONS
from rules.narcissist.character.calendar import DAY
from rules.narcissist.character.ratings import rating_of
from rules.narcissist.character.sheet import NarcissistSheet

Turn = Move[NarcissistSheet]
HAZARD_RATING = 10
BOUTS_OF_CARE = 2


def deeds_in(brawl: Bouts) -> dict[str, Action[NarcissistSheet]]:
    return {
        "hold": Action(
            "Keep this action, to use before anyone until your next one", partial(_hold, brawl)
        ),
        "dodge": Action(
            "Use this action against shots for the rest of the stage", partial(_dodge, brawl)
        ),
        "wield": Action(
            "Take up a weapon (value) to defend with; no action", partial(_wield, brawl)
        ),
        "reload": Action("Use this action to reload or clear a jam", partial(_reload, brawl)),
        "first aid": Action(
            "Spend two bouts on the target's bleeding, then roll Medicine", partial(_tend, brawl)
        ),
        "span": Action(
            "Span Up to a stage (value) of this bout, on a Quick roll", partial(_span, brawl)
        ),
        "dream": Action(
            "In a coma, roll Dreaming once to shorten it, or lengthen it", partial(_dream, brawl)
        ),
        "surprise": Action(
            "The target cannot defend the next attack", partial(_surprise, brawl), gm_only=True
        ),
        "hazard": Action(
            "A hazard strikes the target; value is D C B A and the kind",
            partial(_hazard, brawl),
            gm_only=True,
        ),
    }


def _hold(brawl: Bouts, move: Turn) -> None:
    if brawl.current != move.actor.id:
        raise RuleError(f"It is not {move.actor.name}'s turn.")
    move.context.say(f"{move.actor.name} holds their action.")
    brawl.stances[move.actor.id].holding = True
    brawl.next_turn(move.context)


def _dodge(brawl: Bouts, move: Turn) -> None:
    """The slow declare first, so a dodge can be taken before its turn in the stage."""
    actor = move.actor
    early = actor.id in brawl.queue[1:] and brawl.current != actor.id and not brawl.hindrance(actor)
    if not early:
        brawl.check_can_act(move.context, actor)
    move.context.say(f"{actor.name} is dodging.")
    brawl.stances[actor.id].dodging = True
    if early:
        brawl.queue.remove(actor.id)
    else:
        brawl.spend_action(move.context, actor)


def _wield(brawl: Bouts, move: Turn) -> None:
    brawl.stances[move.actor.id].weapon = weapon = find(move.value, WEAPONS, "weapon")
    brawl.habits[move.actor.id] = weapon, brawl.habits.get(move.actor.id, ("", ""))[1]
    move.context.say(f"{move.actor.name} has the {weapon}.")


def _reload(brawl: Bouts, move: Turn) -> None:
    brawl.check_can_act(move.context, move.actor)
    stance = brawl.stances[move.actor.id]
    stance.fired[stance.weapon] = 0
    stance.jammed = [each for each in stance.jammed if each != stance.weapon]
    move.context.say(f"{move.actor.name} readies the {stance.weapon}.")
    brawl.spend_action(move.context, move.actor)


def _tend(brawl: Bouts, move: Turn) -> None:
    brawl.check_can_act(move.context, move.actor)
    if not any(each.bleeds_every for each in move.target.sheet.wounds):
        raise RuleError(f"{move.target.name} is not bleeding.")
    stance = brawl.stances[move.actor.id]
    stance.tending, stance.tending_bouts = move.target.id, BOUTS_OF_CARE
    move.context.say(f"{move.actor.name} starts to tend {move.target.name}.")
    brawl.spend_action(move.context, move.actor)


def _span(brawl: Bouts, move: Turn) -> None:
    ring, actor, stance = move.context, move.actor, brawl.stances[move.actor.id]
    brawl.check_can_act(ring, actor)
    if not actor.sheet.span or actor.sheet.exhausted:
        raise RuleError(f"{actor.name} cannot span.")
    if move.value not in map(str, range(brawl.stage + 1, STAGES + 1)):
        raise RuleError("Give a later stage of this bout as the value.")
    roll = rating_of(actor.sheet, "Quick").roll(ring.dice)
    stage = int(move.value) if roll.outcome.success else STAGES + 1
    if (seconds := 2 * (stage - brawl.stage)) > actor.sheet.span_left:
        raise RuleError(f"{actor.name} has too little Span left.")
    actor.sheet.travel("Up", seconds)
    stance.away_until, stance.spans = brawl.clock - brawl.stage + stage, stance.spans + 1
    ring.say(
        f"{actor.name} spans, Quick: {roll}, "
        f"and returns {f'in stage {stage}' if stage <= STAGES else 'next bout'}."
    )
    if stance.spans > 1 and any(
        a.sheet.span for a in ring.actors.values() if a.gm_run != actor.gm_run
    ):
        ring.say("A second span against a spanner makes this Time Combat. GM: /sweep start.")
    brawl.spend_action(ring, actor)


def _dream(brawl: Bouts, move: Turn) -> None:
    sheet, stance = move.actor.sheet, brawl.stances[move.actor.id]
    if not sheet.coma or stance.dreamed:
        raise RuleError("That is one roll, for someone in a coma.")
    roll, days = rating_of(sheet, "Dreaming").roll(move.context.dice), sheet.coma // DAY
    days = ceil(days / roll.margin) if roll.margin > 0 else days * (-roll.margin or 1)
    sheet.coma, stance.dreamed = days * DAY, True
    move.context.say(f"{move.actor.name}, Dreaming: {roll}. Days of coma: {days}.")


def _surprise(brawl: Bouts, move: Turn) -> None:
    brawl.stances[move.target.id].surprised = True
    move.context.say(f"{move.target.name} is surprised.")


def _hazard(brawl: Bouts, move: Turn) -> None:
    found = re.fullmatch(r"((?:[0-9]{1,2}[ ,/]*){4})(bruise|lethal|cut)?", fold(move.value))
    figures = re.findall(r"\d+", found[1]) if found else []
    if not found or len(figures) != 4:
        raise RuleError(
            "Give the damage from D to A and its kind as the value, such as 2 3 4 5 bruise."
        )
    roll = roll_action(HAZARD_RATING, move.context.dice)
    move.context.say(f"A hazard strikes at {move.target.name}: {roll}. {roll.outcome.title()}.")
    if roll.outcome.success:
        codes = [int(each) for each in reversed(figures)]
        _, ip = wounds.damage_for(codes, roll.margin, roll.outcome is Outcome.VICTORY)
        wounds.wound_of_kind(brawl, move.context, move.target, ip, found[2] or "")
