"""Letting go of a combatant who has left, so that their character can go elsewhere."""

from rules.errors import RuleError
from rules.narcissist.combat.scene import Fighter, Scene
from rules.narcissist.combat.state import Parted, Status

# Rubber Man's best and worst fortunes are promises, which are kept at the end.
FATED = 5


def let_go(scene: Scene, fighter: Fighter) -> None:
    """The fight keeps a copy, for its hits and its picture, and never writes to the sheet again."""
    sheet, state = fighter.sheet, fighter.state
    if _has_business(scene, fighter):
        raise RuleError(
            f"{fighter.name} has left a Time Combat that can still change their sheet. "
            "That has to be settled, or the fight has to end."
        )
    sheet.harbingers = sheet.fortune = 0
    state.hiding, state.locked, state.declaration = 0, None, None
    fighter.sheet = sheet.model_copy(update={"notes": ""}, deep=True)
    state.parted = Parted(name=fighter.name, sheet=fighter.sheet)


def _has_business(scene: Scene, fighter: Fighter) -> bool:
    """An open question, an elder, an Isolate's healing, or a fate that Rubber Man told."""
    fight = scene.fight
    return (
        any(fighter.id in (each.actor, each.target) for each in fight.prompts)
        or any(
            each.elder and each.elder.junior == fighter.id and each.status is not Status.DEPARTED
            for each in fight.combatants.values()
        )
        or any(side == fighter.state.side for side, _ in fight.healing)
        or abs(fighter.sheet.fortune) == FATED
    )


def check_present(fighter: Fighter) -> None:
    if fighter.state.parted:
        raise RuleError(f"{fighter.name} has left this fight for good.")
