"""Offering a combatant the reactions that a cue allows, and carrying out their answer."""

from rules.core.errors import RuleError
from rules.engine.actions import Intent, Move
from rules.engine.context import Context
from rules.engine.events import GM, TABLE
from rules.engine.grid.squares import FEET_IN_A_SQUARE
from rules.engine.prompts import ANSWER
from rules.now.catalogue import BOOK
from rules.now.catalogue.creatures import Creature
from rules.now.catalogue.objects import SIZES
from rules.now.character.stats import health_left
from rules.now.combat import events, strikes
from rules.now.combat.turns import Cue, Rounds
from rules.now.effects import harm, triggers
from rules.now.effects.fight import NowActor, add_to
from rules.now.effects.naming import read_naming
from rules.now.effects.triggers import Ready
from rules.now.effects.use import NO_CAUSE

NowContext = Context[NowActor, Rounds]
NO, ALWAYS, NEVER, ASK = "No", "Always", "Never", "Ask"


def _open(context: NowContext, cue: Cue) -> list[Ready]:
    owner, fight = context.actors.get(cue.owner), context.encounter
    if not owner or context.is_preview:
        return []
    # An attack that has been turned aside, or a fall that has been undone, needs no more answers.
    if (fight.interception and cue.other) or (cue.cue == "dropped" and health_left(owner.sheet)):
        return []
    other = context.actors.get(cue.other)
    if cue.other and not other:
        return []
    cause = strikes.cause_of(context) if other else NO_CAUSE
    return [
        each
        for each in triggers.ready(context, owner, cue.cue, other, cause)
        if each.name not in cue.settled and not 0 < _reach(owner, each) < cue.feet
        if not (each.effect.optional and owner.sheet.reactions.get(each.name) == "never")
    ]


def _reach(owner: NowActor, trigger: Ready) -> int:
    effect = trigger.effect
    return (
        max(SIZES[owner.sheet.size].aura_feet, FEET_IN_A_SQUARE)
        if effect.in_aura
        else effect.within_feet
    )


def offer(context: NowContext, cue: Cue) -> None:
    """The cue stays at the head of the fight's list until nothing more can come of it."""
    fight = context.encounter
    if not (ready := _open(context, cue)):
        fight.cues.remove(cue)
        if cue.cue == "dropped" and cue.owner in context.actors and not context.is_preview:
            harm.settle_injury(context, context.actors[cue.owner])
        return
    owner, other = context.actors[cue.owner], context.actors.get(cue.other)
    for each in ready:
        if not each.effect.optional or owner.sheet.reactions.get(each.name) == "always":
            _take(context, cue, each)
            return
    titles = tuple(each.title for each in ready)
    standing = [ALWAYS, NEVER] if len({each.name for each in ready}) == 1 else []
    told = "hit" if cue.cue == "wounded" else cue.cue
    question = events.MayReact(owner.who, told, other.who if other else None, titles)
    fight.ask(context, owner, question, [*titles, NO, *standing], Intent("react", owner.id))
    # What a creature of the book can do is no secret.
    fight.prompts[-1].is_private = owner.gm_run and owner.sheet.block not in BOOK[Creature]


def answer(move: Move[NowActor, Rounds]) -> None:
    context, owner, given = move.context, move.actor, move[ANSWER]
    cue = context.encounter.cues[0]
    ready = _open(context, cue)
    if given in (ALWAYS, NEVER):
        for each in ready[:1]:
            _remember(context, owner, each.name, given)
    elif chosen := next((each for each in ready if each.title == given), None):
        _take(context, cue, chosen)
    else:
        cue.settled += [each.name for each in ready]
        context.emit(events.LetItPass(owner.who))


def _take(context: NowContext, cue: Cue, trigger: Ready) -> None:
    fight, owner = context.encounter, context.actors[cue.owner]
    other = context.actors.get(cue.other)
    if owner.state.hidden and other and not other.state.hidden:
        fight.reveal(context, owner)
    cue.settled.append(trigger.name)
    add_to(fight.spare_actions, owner.id, -trigger.effect.cost.actions)
    triggers.set_off(
        context, owner, trigger, other, strikes.cause_of(context) if other else NO_CAUSE
    )


def settings_for(owner: NowActor) -> list[str]:
    return [f"{name}, {how.lower()}" for name in _optional(owner) for how in (ALWAYS, NEVER, ASK)]


def _optional(owner: NowActor) -> list[str]:
    return list(dict.fromkeys(e.name for e in triggers.triggers_of(owner) if e.effect.optional))


def set_standing_answer(move: Move[NowActor, Rounds]) -> None:
    """Read `Roll With It, always`. `never` alone is for all of them."""
    owner, typed = move.actor, move["value"]
    if not (names := _optional(owner)):
        raise RuleError(f"{owner.name} has no reactions.")
    naming = read_naming(typed, names)
    how = (naming.words if naming else typed).strip().capitalize()
    if how not in (ALWAYS, NEVER, ASK):
        raise RuleError(f"Write it as {names[0]}, always. The choices are always, never and ask.")
    for name in [naming.name] if naming else names:
        _remember(move.context, owner, name, how)


def _remember(context: NowContext, owner: NowActor, name: str, how: str) -> None:
    """For one of the GM's creatures, it goes for all of that kind."""
    kind = owner.gm_run and not owner.sheet.pasted and owner.sheet.block
    for each in context.actors.values():
        if each is owner or (each.gm_run and each.sheet.block == kind):
            each.sheet.reactions.pop(name, None)
            if how != ASK:
                each.sheet.reactions[name] = "always" if how == ALWAYS else "never"
    is_secret = owner.gm_run and not kind
    context.emit(
        events.ReactionSet(owner.who, name, how.lower(), audience=GM if is_secret else TABLE)
    )
