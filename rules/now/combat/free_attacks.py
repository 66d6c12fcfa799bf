"""Attacks that take no action: which one a shot uses up, and the follow-up to a last action."""

from collections.abc import Sequence

from rules.core.errors import RuleError
from rules.engine.context import Context
from rules.now.catalogue.effects import Activated, Passive
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.outcomes import FreeAttacks
from rules.now.catalogue.words.predicates import attack_in_words, joined
from rules.now.character.in_force import effects_of, entries_of, exploits_of
from rules.now.character.resolver import why_not
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Situation
from rules.now.combat.shot import Shot
from rules.now.effects import limits
from rules.now.effects.fight import Fight, NowActor, Terms, situation

NowContext = Context[NowActor, Fight]


def use_one(
    context: NowContext, shot: Shot, targets: Sequence[NowActor], is_watching: bool
) -> bool:
    """Whether they had one that this attack can be. One with terms goes first."""
    fight, actor = context.encounter, context.actors[shot.attacker]
    held = fight.free_terms.get(actor.id, [])
    fitting = [each for each in held if _fits(each, shot, shot.at(context, None), targets)]
    # The entry that a late follow-up is made with brings a free attack of its own.
    for terms in [e for e in fitting if e.late] + [e for e in fitting if not e.late][:1]:
        fight.take_free_attack(actor.id, terms)
        if terms.source and terms.source not in shot.using:
            shot.using.append(terms.source)
    if fitting:
        return True
    if is_left := fight.free_attacks.get(actor.id, 0) > len(held):
        fight.take_free_attack(actor.id)
    elif held and fight.out_of_turn(context, actor) and not is_watching:
        raise RuleError(_refusal(context, actor, held[0]))
    return is_left


def _can_follow(source: str, shot: Shot, at: Situation) -> bool:
    """A follow-up that was used by itself holds its attack to the same terms."""
    others = [e for e in shot.using if e != source and e in at.sheet.catalogue[Exploit]]
    return not any(
        why_not(each.when, at, source, is_meant=True) or (each.alone and (others or shot.traded))
        for each in effects_of(at.sheet, source)
        if isinstance(each, Activated) and each.when.follows
    )


def _fits(terms: Terms, shot: Shot, at: Situation, targets: Sequence[NowActor]) -> bool:
    if not _can_follow(terms.source, shot, at):
        return False
    roll = at.roll
    words = {*roll.attack, *roll.weapon}
    lists = (terms.attack, words), (terms.weapon, words), (terms.late, set(roll.using))
    is_at_them = not terms.target or all(each.id == terms.target for each in targets)
    return is_at_them and all(found.intersection(wanted) for wanted, found in lists if wanted)


def _refusal(context: NowContext, actor: NowActor, terms: Terms) -> str:
    if terms.late:
        return f"It is not {actor.name}'s turn. Only {joined(terms.late)} can still follow."
    whom = context.actors.get(terms.target)
    at = f" on {whom.name}" if whom and not whom.state.hidden else ""
    return f"{terms.source} gives only {attack_in_words(terms.attack, terms.weapon)}{at}."


def follow_ups(context: NowContext, actor: NowActor) -> list[str]:
    """The exploits that could add an attack to the one that they have just made."""
    sheet = actor.sheet
    return [
        name
        for name in exploits_of(sheet)
        for effect in effects_of(sheet, name)
        if isinstance(effect, Activated) and effect.when.follows
        if limits.uses_left(sheet, name, effect) != 0
        if not why_not(effect.when, situation(context, actor), name, is_meant=True, ahead=True)
    ]


def follows_a_move(sheet: NowSheet) -> bool:
    """Whether the move that they have made allows something more that takes no action."""
    names = entries_of(sheet) if sheet.squares_moved else ()
    for effect in (each for name in names for each in effects_of(sheet, name)):
        if isinstance(effect, Activated) and effect.when.moved_feet:
            return True
        if isinstance(effect, Passive) and any(each.when.moved_feet for each in effect.modifiers):
            return True
    return False


def by_reaction(sheet: NowSheet) -> list[str]:
    """The exploits that give an attack out of turn, once they have been used."""
    return [
        name
        for name in exploits_of(sheet)
        for effect in effects_of(sheet, name)
        if isinstance(effect, Activated) and effect.cost.reaction
        if any(isinstance(each, FreeAttacks) for each in effect.do)
    ]
