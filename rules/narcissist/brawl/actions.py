"""What a brawler can do besides attack."""

import re
from math import ceil

from rules.core.errors import RuleError
from rules.core.names import fold
from rules.dice.mechanics.action_roll import Outcome, roll_action
from rules.engine.actions import ONE, Action, Input, Move
from rules.engine.context import Context
from rules.narcissist.brawl import events, wounds
from rules.narcissist.brawl.state import STAGES, Brawler
from rules.narcissist.brawl.turns import Bouts
from rules.narcissist.catalogue import Weapon, weapon_named
from rules.narcissist.character.calendar import DAY
from rules.narcissist.character.ratings import RatedRoll, rating_of

Turn = Move[Brawler, Bouts]
HAZARD_RATING = 10
BOUTS_OF_CARE = 2


def actions_of(context: Context[Brawler, Bouts], actor: Brawler) -> list[Action]:
    brawl, sheet = context.encounter, actor.sheet
    cannot_act, later = brawl.why_not_act(context, actor), _later_stages(brawl)
    cannot_span = f"{actor.name} cannot span." * bool(not sheet.span or sheet.exhausted)
    can_dream = sheet.coma and not brawl.stances[actor.id].dreamed
    return [
        Action(
            "hold",
            "Keep this action, to use before anyone until your next one",
            _hold,
            unavailable="" if brawl.current == actor.id else f"It is not {actor.name}'s turn.",
        ),
        Action(
            "dodge",
            "Use this action against shots for the rest of the stage",
            _dodge,
            unavailable="" if _is_early(brawl, actor) else cannot_act,
        ),
        Action(
            "wield",
            "Take up a weapon to defend with; no action",
            _wield,
            inputs=(
                Input(
                    "value",
                    "Weapon",
                    required=True,
                    suggestions=lambda: actor.sheet.catalogue[Weapon],
                ),
            ),
        ),
        Action(
            "reload",
            "Use this action to reload or clear a jam",
            _reload,
            unavailable=cannot_act,
            is_of_use=lambda: brawl.wielded(actor).ranged,
        ),
        Action(
            "first aid",
            "Spend two bouts on the target's bleeding, then roll Medicine",
            _tend,
            ONE,
            is_of_use=lambda: any(
                wound.bleeds_every
                for each in context.actors.values()
                if not each.state.hidden
                for wound in each.sheet.wounds
            ),
            unavailable=cannot_act,
        ),
        Action(
            "span",
            "Span Up to a stage of this bout, on a Quick roll",
            _span,
            inputs=(Input("value", "Stage", suggestions=lambda: later),),
            unavailable=cannot_act or cannot_span,
        ),
        Action(
            "dream",
            "In a coma, roll Dreaming once to shorten it, or lengthen it",
            _dream,
            unavailable="" if can_dream else "That is one roll, for someone in a coma.",
        ),
    ]


def gm_actions() -> list[Action]:
    return [
        Action(
            "surprise",
            "The target cannot defend the next attack",
            _surprise,
            ONE,
            gm_only=True,
            is_for_each=True,
        ),
        Action(
            "hazard",
            "A hazard strikes the target, with damage such as 2 3 4 5 bruise",
            _hazard,
            ONE,
            (Input("value", "Damage and its kind", required=True),),
            gm_only=True,
            is_for_each=True,
        ),
    ]


def _hold(move: Turn) -> None:
    brawl = move.context.encounter
    move.context.emit(events.Held(move.actor.who))
    brawl.stances[move.actor.id].holding = True
    brawl.next_turn(move.context)


def _is_early(brawl: Bouts, actor: Brawler) -> bool:
    """The slow declare first, so a dodge can be taken before its turn in the stage."""
    return actor.id in brawl.queue[1:] and brawl.current != actor.id and not brawl.hindrance(actor)


def _dodge(move: Turn) -> None:
    brawl, actor = move.context.encounter, move.actor
    move.context.emit(events.DodgeTaken(actor.who))
    brawl.stances[actor.id].dodging = True
    if _is_early(brawl, actor):
        brawl.queue.remove(actor.id)
    else:
        brawl.spend_action(move.context, actor)


def _wield(move: Turn) -> None:
    brawl, actor = move.context.encounter, move.actor
    weapon = weapon_named(actor.sheet.catalogue[Weapon], move["value"])
    brawl.stances[actor.id].weapon = weapon
    brawl.habits[actor.id] = weapon, brawl.habits.get(actor.id, ("", ""))[1]
    move.context.emit(events.Wielded(actor.who, weapon))


def _reload(move: Turn) -> None:
    stance = move.context.encounter.stances[move.actor.id]
    stance.fired[stance.weapon] = 0
    stance.jammed = [each for each in stance.jammed if each != stance.weapon]
    move.context.emit(events.Reloaded(move.actor.who, stance.weapon))
    move.context.encounter.spend_action(move.context, move.actor)


def _tend(move: Turn) -> None:
    if not any(each.bleeds_every for each in move.target.sheet.wounds):
        raise RuleError(f"{move.target.name} is not bleeding.")
    stance = move.context.encounter.stances[move.actor.id]
    stance.tending, stance.tending_bouts = move.target.id, BOUTS_OF_CARE
    move.context.emit(events.CareBegan(move.actor.who, move.target.who))
    move.context.encounter.spend_action(move.context, move.actor)


def _later_stages(brawl: Bouts) -> list[str]:
    return [str(stage) for stage in range(brawl.stage + 1, STAGES + 1)]


def _span(move: Turn) -> None:
    context, brawl, actor = move.context, move.context.encounter, move.actor
    if move["value"] not in _later_stages(brawl):
        raise RuleError("Give a later stage of this bout as the value.")
    rating, stance = rating_of(actor.sheet, "Quick"), brawl.stances[actor.id]
    roll = RatedRoll.of(actor.who, rating, rating.roll(context.dice))
    stage = int(move["value"]) if roll.outcome.success else None
    stages_away = (stage or STAGES + 1) - brawl.stage
    if (seconds := 2 * stages_away) > actor.sheet.span_left:
        raise RuleError(f"{actor.name} has too little Span left.")
    actor.sheet.travel("Up", seconds)
    stance.away_until, stance.spans = brawl.clock + stages_away, stance.spans + 1
    faces_a_spanner = any(
        each.sheet.span and each.state.side != actor.state.side and not each.state.hidden
        for each in context.actors.values()
    )
    context.emit(events.SpannedAhead(actor.who, roll, stage, stance.spans > 1 and faces_a_spanner))
    brawl.spend_action(context, actor)


def _dream(move: Turn) -> None:
    actor, rating = move.actor, rating_of(move.actor.sheet, "Dreaming")
    roll, days = rating.roll(move.context.dice), actor.sheet.coma // DAY
    days = ceil(days / roll.margin) if roll.margin > 0 else days * (-roll.margin or 1)
    actor.sheet.coma, move.context.encounter.stances[actor.id].dreamed = days * DAY, True
    move.context.emit(events.Dreamed(actor.who, RatedRoll.of(actor.who, rating, roll), days))


def _surprise(move: Turn) -> None:
    move.context.encounter.stances[move.target.id].surprised = True
    move.context.emit(events.Surprised(move.target.who))


def _hazard(move: Turn) -> None:
    found = re.fullmatch(r"((?:[0-9]{1,2}[ ,/]*){4})(bruise|lethal|cut)?", fold(move["value"]))
    figures = re.findall(r"\d+", found[1]) if found else []
    if not found or len(figures) != 4:
        raise RuleError(
            "Give the damage from D to A and its kind as the value, such as 2 3 4 5 bruise."
        )
    roll = roll_action(HAZARD_RATING, move.context.dice)
    move.context.emit(events.HazardStruck(move.target.who, roll))
    if roll.outcome.success:
        codes = [int(each) for each in reversed(figures)]
        _, ip = wounds.damage_for(codes, roll.margin, roll.outcome is Outcome.VICTORY)
        wounds.wound_of_kind(move.context, move.target, ip, found[2] or "")
