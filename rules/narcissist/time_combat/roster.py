"""Who is in a fight: each combatant with their sheet, and the label that they go by."""

from collections.abc import Mapping

from rules.core.names import fold, unused_name
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.time_combat import actions, leaving
from rules.narcissist.time_combat.context import Fighter, TimeCombatContext
from rules.narcissist.time_combat.state import TimeCombat


def sheets_needed(fight: TimeCombat) -> list[str]:
    return [key for key, state in fight.combatants.items() if not (state.elder or state.parted)]


def fighters_of(
    fight: TimeCombat, names: Mapping[str, str], sheets: Mapping[str, NarcissistSheet]
) -> dict[str, Fighter]:
    """Both are by character, and lack those who have been deleted since."""
    fighters = {}
    for key, state in fight.combatants.items():
        if state.elder:
            fighters[key] = Fighter(state.elder.name, state.elder.sheet, state)
        elif state.parted:
            name = names.get(key, leaving.DELETED)
            fighters[key] = Fighter(name, leaving.trace_of(state.parted), state)
        elif key in sheets:
            fighters[key] = Fighter(names[key], sheets[key], state)
    _give_labels(list(fighters.values()))
    return fighters


def enter(context: TimeCombatContext, fighter: Fighter, now: int | None) -> None:
    _give_labels([*context.fighters.values(), fighter])
    actions.join(context, fighter, now)


def relabel(context: TimeCombatContext, key: str, name: str) -> str:
    """Call them by a new name, unless another has it. Returns their label."""
    state = context.fighters[key].state
    rivals = [
        each.name
        for each in context.fighters.values()
        if each.id != key and (state.hidden or not each.state.hidden)
    ]
    if fold(name) not in map(fold, rivals):
        state.label = name
    return state.label


def carry_back(fight: TimeCombat, copies: Mapping[str, NarcissistSheet]) -> None:
    """Elders go into a brawl as copies. This gives their wounds back to them."""
    for key, state in fight.combatants.items():
        if state.elder and key in copies:
            state.elder.sheet.wounds, state.elder.sheet.coma = copies[key].wounds, copies[key].coma


def _give_labels(fighters: list[Fighter]) -> None:
    """A label stays, except that the hidden give theirs up: a "Mara 2" would give one away."""
    taken: set[str] = set()
    for hidden in (False, True):
        unlabelled = []
        for fighter in (each for each in fighters if each.state.hidden == hidden):
            if (label := fighter.state.label) and fold(label) not in taken:
                fighter.name = label
                taken.add(fold(label))
            else:
                unlabelled.append(fighter)
        for fighter in unlabelled:
            fighter.name = fighter.state.label = unused_name(fighter.name, taken)
            taken.add(fold(fighter.name))
