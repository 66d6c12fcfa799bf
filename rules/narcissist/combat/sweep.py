"""The wheel of a Sweep: sort, then Level by Level declare and execute, until someone is needed."""

from rules.narcissist.combat.declaring import describe, objections
from rules.narcissist.combat.order import acts_once, executing_order, sort_into_levels
from rules.narcissist.combat.scene import Fighter, Scene
from rules.narcissist.combat.state import Declaration, Direction, Phase, Status, Wait
from rules.narcissist.combat.stratagems import HIDE, POCKET, STRATAGEMS, Element, pocket
from rules.narcissist.spacetime import write_duration, write_moment


def advance(scene: Scene) -> None:
    fight, fighters = scene.fight, scene.fighters
    while fight.phase is Phase.SWEEPING:
        _drop_idle_prompts(scene)
        _check_sides(scene)
        if fight.prompts:
            return
        if fight.to_execute:
            _execute(scene, fighters[fight.to_execute.pop(0)])
        elif fight.to_declare:
            _call_on(scene, fighters[fight.to_declare[0]])
        elif fight.declared:
            _line_up(scene)
        elif fight.levels:
            fight.to_declare = fight.levels.pop(0)
        elif fight.deferred:
            fight.to_execute, fight.deferred = executing_order(scene, fight.deferred), []
        elif fight.last_sweep:
            finish(scene)
        else:
            _open_sweep(scene)


def _open_sweep(scene: Scene) -> None:
    fight = scene.fight
    active = [f for f in scene.fighters.values() if f.state.status is Status.ACTIVE]
    if not active:
        scene.ask(Wait.ENDING, text="Nobody is left who can act.")
        return
    fight.sweep += 1
    for fighter in scene.fighters.values():
        fighter.state.declaration = None
    levels = sort_into_levels(scene, active)
    fight.levels = [[fighter.id for fighter in level] for level in levels]
    order = "; then ".join(", ".join(fighter.name for fighter in level) for level in levels)
    scene.tell_gm(f"Declaring order: {order}.")


def _call_on(scene: Scene, fighter: Fighter) -> None:
    """Take the fighter's declaration, or wait for one."""
    fight, state = scene.fight, fighter.state
    if state.status is not Status.ACTIVE:
        fight.to_declare.pop(0)
    elif (
        (declared := state.declaration) and not state.has_news and _stands(scene, fighter, declared)
    ):
        fight.declared.append(fight.to_declare.pop(0))
    else:
        scene.ask(Wait.DECLARE, fighter)


def _stands(scene: Scene, fighter: Fighter, declared: Declaration) -> bool:
    return declared.waived or not objections(scene, fighter, declared)


def _line_up(scene: Scene) -> None:
    fight = scene.fight
    for each in executing_order(scene, fight.declared):
        last = acts_once(scene, scene.fighters[each])
        (fight.deferred if last else fight.to_execute).append(each)
    fight.declared = []


def _execute(scene: Scene, actor: Fighter) -> None:
    state, sheet, declared = actor.state, actor.sheet, actor.state.declaration
    if state.status is not Status.ACTIVE or declared is None:
        return
    stratagem, element = STRATAGEMS[declared.stratagem], Element(scene, actor, declared)
    scene.tell_gm(f"{actor.name}: {describe(scene, actor, declared, for_gm=True)}")
    scene.tell(actor, describe(scene, actor, declared))
    _span(actor, declared)
    if stratagem.has_target and not stratagem.searches and not element.target.state.in_the_fight:
        scene.tell(actor, "Your target is already out of the fight.")
    else:
        stratagem.run(element)
    if sheet.age is not None:
        sheet.age += declared.duration
    if stratagem.passes_on_level:
        sheet.now = actor.now + declared.duration
        state.on_level += 0 if stratagem is HIDE else declared.duration
    state.must_pocket = False
    if acts_once(scene, actor) and state.status is Status.ACTIVE:
        state.status = Status.SPENT


def _span(actor: Fighter, declared: Declaration) -> None:
    state, sheet = actor.state, actor.sheet
    sheet.now = actor.now + declared.shift
    sheet.span_spent += abs(declared.shift)
    sheet.place = declared.place or sheet.place
    state.in_corner = declared.corner
    state.on_level = 0 if declared.shift else state.on_level
    state.hiding, state.locked = 0, None


def _drop_idle_prompts(scene: Scene) -> None:
    """Nobody waits on a combatant who has dropped out since they were asked."""
    scene.fight.prompts = [
        prompt
        for prompt in scene.fight.prompts
        if prompt.wait not in (Wait.DECLARE, Wait.COMMIT)
        or scene.fighters[prompt.actor].state.status is Status.ACTIVE
    ]


def _check_sides(scene: Scene) -> None:
    if scene.fight.closing:
        return
    combatants = scene.fight.combatants.values()
    standing = {each.side for each in combatants if each.in_the_fight}
    for side in sorted({each.side for each in combatants} - standing):
        scene.raise_ending(f"side {side}", f"Nobody on the side of {side} is left in the fight.")


def finish(scene: Scene) -> None:
    """End the fight. A Pocket that a hit made unavoidable still happens, and Span stays spent."""
    fight = scene.fight
    for fighter in scene.fighters.values():
        state, sheet = fighter.state, fighter.sheet
        if state.must_pocket and state.in_the_fight:
            fall = Declaration(stratagem=POCKET.name, direction=Direction.STAY_LEVEL)
            pocket(Element(scene, fighter, fall))
        state.hiding, state.locked, state.declaration = 0, None, None
        scene.tell(
            fighter,
            f"You end at {write_moment(fighter.now)} with Frag {sheet.frag} "
            f"and {write_duration(sheet.span_left)} of Span left.",
        )
    fight.phase, fight.prompts = Phase.ENDED, []
    scene.tell_table("Time Combat is over.")
