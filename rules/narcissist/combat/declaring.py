"""From what a player typed to a Declaration that the rules allow."""

from dataclasses import dataclass

from rules.errors import RuleError
from rules.names import find, one_line
from rules.narcissist.combat.scene import Fighter, Scene
from rules.narcissist.combat.state import Declaration, Direction
from rules.narcissist.combat.stratagems import POCKET, STRATAGEMS, Element, Stratagem
from rules.narcissist.spacetime import (
    DAY,
    looks_like_moment,
    read_duration,
    read_moment,
    write_duration,
    write_moment,
)

CULPRIT = "Whoever fragged me"


@dataclass(frozen=True)
class Intent:
    """A declaration as it was typed. Whatever is blank takes its natural value."""

    stratagem: str
    direction: str = ""
    to: str = ""
    place: str = ""
    corner: bool | None = None
    duration: str = ""
    target: str = ""
    description: str = ""


def targets(scene: Scene, actor: Fighter, stratagem: Stratagem) -> dict[str, Fighter]:
    """Whom the actor can name, foes first. Nothing here gives away a hidden foe."""
    others = [f for f in scene.fighters.values() if f is not actor and f.state.in_the_fight]
    others.sort(key=lambda other: other.state.side == actor.state.side)
    known = {other.name: other for other in others if actor.knows(other)}
    culprit = scene.fighters.get(actor.state.fragged_by)
    return {CULPRIT: culprit, **known} if culprit and stratagem.searches else known


def open_stratagems(scene: Scene, actor: Fighter) -> list[Stratagem]:
    if actor.state.must_pocket:
        return [POCKET]
    return [
        each for each in STRATAGEMS.values() if not each.has_target or targets(scene, actor, each)
    ]


def read_intent(scene: Scene, actor: Fighter, intent: Intent) -> Declaration:
    stratagem = STRATAGEMS[find(intent.stratagem, STRATAGEMS, "Stratagem")]
    direction, shift = _read_travel(actor, intent)
    stays_home = actor.state.in_corner and direction is Direction.STAY_LEVEL
    return Declaration(
        stratagem=stratagem.name,
        direction=direction,
        shift=shift,
        place=one_line(intent.place, "A place", 80),
        corner=stays_home if intent.corner is None else intent.corner,
        duration=read_duration(intent.duration) if intent.duration.strip() else stratagem.shortest,
        target=_read_target(scene, actor, stratagem, intent.target),
        description=one_line(intent.description, "A description", 300),
    )


def _read_travel(actor: Fighter, intent: Intent) -> tuple[Direction, int]:
    direction = find(intent.direction, Direction, "Direction") if intent.direction else None
    direction = direction or actor.state.locked
    to = intent.to.strip()
    if direction is Direction.UP and actor.state.must_pocket:
        return direction, 0  # The span fails, and costs nothing.
    if looks_like_moment(to):
        shift = read_moment(to, actor.now % DAY) - actor.now
    elif to and direction not in (Direction.DOWN, Direction.UP):
        raise RuleError("To span in time, choose Down or Up as your Direction.")
    else:
        shift = (read_duration(to) if to else 0) * (-1 if direction is Direction.DOWN else 1)
    level = Direction.SPAN_LEVEL if intent.place.strip() else Direction.STAY_LEVEL
    implied = Direction.DOWN if shift < 0 else Direction.UP if shift > 0 else level
    direction = direction or implied
    if shift and direction is not implied:
        raise RuleError(f"That is {implied} from your Now, {write_moment(actor.now)}.")
    if not shift and direction in (Direction.DOWN, Direction.UP):
        raise RuleError(f"How far {direction}? Give a date, or a length of time such as 22d.")
    return direction, shift


def _read_target(scene: Scene, actor: Fighter, stratagem: Stratagem, typed: str) -> str:
    if not stratagem.has_target:
        return ""
    choices = targets(scene, actor, stratagem)
    if not choices:
        raise RuleError(f"You know of nobody to use {stratagem.name} on yet.")
    if not typed:
        raise RuleError(f"{stratagem.name} needs a target: {', '.join(choices)}.")
    return choices[find(typed, choices, "target you know of")].id


def objections(scene: Scene, actor: Fighter, declared: Declaration) -> list[str]:
    """Every rule that the declaration breaks. The GM may waive them."""
    stratagem, state, sheet = STRATAGEMS[declared.stratagem], actor.state, actor.sheet
    found = []
    if state.locked and declared.direction is not state.locked:
        found.append(f"After your hit you committed to {state.locked}.")
    if state.must_pocket and stratagem is not POCKET:
        found.append("After your hit, your Stratagem must be Pocket.")
    if not sheet.span and declared.direction is not Direction.STAY_LEVEL:
        found.append("A leveller can only Stay Level.")
    if abs(declared.shift) > sheet.span_left:
        cost, left = write_duration(abs(declared.shift)), write_duration(sheet.span_left)
        found.append(f"That span is {cost}, and you have {left} of Span left.")
    if declared.duration < stratagem.shortest:
        found.append(f"{stratagem.name} takes at least {write_duration(stratagem.shortest)}.")
    if declared.duration > stratagem.longest:
        found.append(f"{stratagem.name} takes at most {write_duration(stratagem.longest, 'y')}.")
    if objection := stratagem.objection(Element(scene, actor, declared)):
        found.append(objection)
    return found


def describe(scene: Scene, actor: Fighter, declared: Declaration, for_gm: bool = False) -> str:
    travel = str(declared.direction)
    if declared.shift:
        arrival = write_moment(actor.now + declared.shift)
        travel += f" {write_duration(abs(declared.shift))} to {arrival}"
    deed = declared.stratagem
    if target := scene.fighters.get(declared.target):
        deed += f" on {target.name if for_gm else actor.name_for(target)}"
    where = "in the corner" if declared.corner else declared.place
    lasts = f"for {write_duration(declared.duration)}" if declared.duration else ""
    text = ", ".join(filter(None, (travel, where, f"{deed} {lasts}".strip())))
    return f"{text}: “{declared.description}”" if declared.description else f"{text}."
