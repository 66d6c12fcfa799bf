"""The Stratagems. To add one, write what it does and give it a row in STRATAGEMS."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.dice import d10
from rules.narcissist.action import Outcome, roll_action
from rules.narcissist.combat.fragging import THE_FIX, give_frag, roll_to_frag
from rules.narcissist.combat.scene import Fighter, Scene
from rules.narcissist.combat.state import Declaration, Direction, Kind, Wait
from rules.narcissist.spacetime import DAY, MINUTE, YEAR
from rules.narcissist.span import BLINKER, DARTER

ORACLE_SKILLS = ("History", "Anthropology", "Dreaming")
LEVEL_DIRECTIONS = (Direction.STAY_LEVEL, Direction.SPAN_LEVEL)


@dataclass(frozen=True)
class Element:
    """One combatant's turn. When a Stratagem runs, the actor has already spanned."""

    scene: Scene
    actor: Fighter
    declared: Declaration

    @property
    def target(self) -> Fighter:
        return self.scene.fighters[self.declared.target]


@dataclass(frozen=True)
class Stratagem:
    name: str
    summary: str
    run: Callable[[Element], None]
    shortest: int = 0
    longest: int = 100 * YEAR
    # Why the actor may not use it, if there is a reason.
    objection: Callable[[Element], str | None] = lambda element: None
    has_target: bool = False
    # Whether its target may be someone not yet identified.
    searches: bool = False
    # Whether its Duration passes on the Level, or only ages the actor.
    passes_on_level: bool = True
    asks: str = ""


def attack(element: Element) -> None:
    roll_to_frag(element.scene, element.actor, element.target)


def fix_objection(element: Element) -> str | None:
    if element.target.state.frag_taken:
        return None
    return "The Fix needs a target who has already taken Frag in this combat."


def pocket(element: Element) -> None:
    scene, actor = element.scene, element.actor
    if not actor.state.must_pocket and (points := actor.sheet.unspent_crash_points):
        points[0].spent = True
    actor.state.must_pocket = False
    scene.tell(actor, "You crash into a pocket universe, and return to the instant you left.")
    give_frag(scene, actor, 1, "pocket")
    scene.tell_gm("The Swarm is alerted by the crash.")


def pocket_objection(element: Element) -> str | None:
    actor = element.actor
    if actor.state.kind is not Kind.CRASHER:
        return "Only a crasher can Pocket."
    if actor.state.must_pocket or actor.sheet.unspent_crash_points:
        return None
    return "Pocket needs a crash point. Hit someone, then go Down or Span Level to gain one."


def hide(element: Element) -> None:
    scene, actor = element.scene, element.actor
    if actor.state.in_corner or actor.sheet.span <= BLINKER:
        actor.state.hiding, working = 1, "no roll is needed"
    elif actor.sheet.span <= DARTER:
        die = d10(scene.dice)
        actor.state.hiding, working = int(die != 10), f"d10 ({die}), and a Darter fails only on 10"
    else:
        roll = roll_action(actor.sheet.rating("Quick"), scene.dice)
        botched = roll.outcome in (Outcome.BLUNDER, Outcome.JINX)
        actor.state.hiding, working = -1 if botched else int(roll.outcome.success), f"Quick {roll}"
    result = {1: "holds", 0: "fails", -1: "is botched"}[actor.state.hiding]
    scene.tell_gm(f"The Hide {result}: {working}.")
    scene.tell(actor, f"Your Hide {result}.")


def hide_objection(element: Element) -> str | None:
    declared = element.declared
    if declared.corner or element.actor.state.kind is Kind.SWARM:
        return None
    if declared.direction in LEVEL_DIRECTIONS:
        return None
    return "Outside your corner, Hide needs Stay Level or Span Level."


def oracle(element: Element) -> None:
    scene, actor, target = element.scene, element.actor, element.target
    skill = max(ORACLE_SKILLS, key=actor.sheet.rating)
    bonus = oracle_bonus(element)
    roll = roll_action(actor.sheet.rating(skill) + bonus, scene.dice)
    covered = target.state.hiding > 0 or target.state.in_corner
    found = roll.outcome is Outcome.VICTORY if covered else roll.outcome.success
    needs = ", where only a Victory finds the target" if covered else ""
    scene.tell_gm(f"{skill} +{bonus}: {roll}. {roll.outcome.title()}{needs}.")
    if found:
        scene.ask(Wait.ORACLE, actor, target, element.declared.description)
    else:
        scene.tell(actor, "The Oracle tells you nothing.")


def oracle_bonus(element: Element) -> int:
    actor, declared = element.actor, element.declared
    bonus = min((declared.duration + element.target.state.on_level) // (12 * DAY), 5)
    if declared.direction is not Direction.UP:
        return bonus
    allies = [f for f in element.scene.fighters.values() if f.state.side == actor.state.side]
    latest = all(ally.now < actor.now for ally in allies if ally is not actor)
    return bonus + (2 if latest else 1)


def do_nothing(element: Element) -> None:
    element.scene.tell(element.actor, "You bide your time.")


HIT_AND_RUN = Stratagem(
    "Hit and Run",
    "Meddle with a foe's history to Frag them.",
    attack,
    shortest=MINUTE,
    has_target=True,
    asks="How do you Frag them?",
)
FIX = Stratagem(
    THE_FIX,
    "Frag a foe who is already Fragged, and shed 1 Frag.",
    attack,
    shortest=MINUTE,
    objection=fix_objection,
    has_target=True,
    asks="How do you Frag them?",
)
POCKET = Stratagem(
    "Pocket",
    "Spend a crash point and take 1 Frag for time apart.",
    pocket,
    shortest=1,
    objection=pocket_objection,
    passes_on_level=False,
    asks="What do you do in the pocket?",
)
HIDE = Stratagem(
    "Hide",
    "Lie low: harder to find and to Frag.",
    hide,
    shortest=7 * DAY,
    longest=128 * DAY,
    objection=hide_objection,
)
ORACLE = Stratagem(
    "Oracle",
    "Research a foe: who, where and when, or how.",
    oracle,
    shortest=7 * DAY,
    has_target=True,
    searches=True,
    asks="What do you want to know?",
)
DO_NOTHING = Stratagem("Do nothing", "Only span, or let time pass.", do_nothing)

STRATAGEMS = {each.name: each for each in (HIT_AND_RUN, FIX, POCKET, HIDE, ORACLE, DO_NOTHING)}
