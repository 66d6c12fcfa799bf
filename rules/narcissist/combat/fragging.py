"""A Frag roll in Time Combat and all that follows from it."""

from rules.dice import d10
from rules.errors import RuleError
from rules.narcissist.combat.order import acts_once
from rules.narcissist.combat.scene import Fighter, Scene
from rules.narcissist.combat.state import Direction, Kind, Status, Wait
from rules.narcissist.frag import MEANINGS, FragResult, frag_attempt
from rules.narcissist.sheet import FRAGGED_OUT, CrashPoint, FragSource
from rules.narcissist.spacetime import write_moment

THE_FIX = "The Fix"
SWARM_FRAG = {3: "abandoned by the Swarm", 5: "hunted by the Swarm"}
GAINS_CRASH_POINT = (Direction.DOWN, Direction.SPAN_LEVEL)


def roll_to_frag(scene: Scene, attacker: Fighter, target: Fighter) -> None:
    state, house = attacker.state, scene.house
    dealt = state.frag_dealt if house.frag_escalation == "points" else sum(state.hits.values())
    modifiers = {"Frag dealt": dealt, "Hide": target.state.hiding}
    attempt = frag_attempt(attacker.sheet.span, target.sheet.span, house, modifiers)
    die = d10(scene.dice)
    result = attempt.result(die)
    scene.tell_gm(f"{attempt.working(die)}. {MEANINGS[result]}.")
    if result is FragResult.BACKLASH:
        scene.tell(attacker, "Your attack turns on you.")
        give_frag(scene, attacker, 1, "backlash")
    elif result is FragResult.GM and house.frag_star == "ask":
        scene.ask(Wait.STAR, attacker, target, attempt.working(die))
    else:
        amounts = {FragResult.TWO: 2, FragResult.ONE: 1, FragResult.GM: int(house.frag_star == "1")}
        land(scene, attacker, target, amounts.get(result, 0))


def land(scene: Scene, attacker: Fighter, target: Fighter, amount: int) -> None:
    """Settle an attack that deals `amount` Frag, which may be none."""
    if not amount:
        scene.tell(attacker, f"Your attack on {attacker.name_for(target)} leaves no Frag.")
        return
    state = attacker.state
    state.frag_dealt += amount
    state.hits[target.id] = state.hits.get(target.id, 0) + 1
    target.state.fragged_by = attacker.id
    scene.tell(attacker, f"You hit: {amount} Frag to {attacker.name_for(target)}.")
    give_frag(scene, target, amount, "attack", attacker.name)
    if state.declaration and state.declaration.stratagem == THE_FIX:
        _fix(scene, attacker, target)
    if state.kind is not Kind.LEVELLER and not acts_once(scene, attacker):
        scene.ask(Wait.COMMIT, attacker, target)
    if state.hits[target.id] == 2:
        reason = f"{attacker.name} has hit {target.name} twice."
        scene.raise_ending(f"hits {attacker.id} {target.id}", reason)


def _fix(scene: Scene, attacker: Fighter, target: Fighter) -> None:
    if attacker.sheet.frag:
        attacker.sheet.shed_frag()
        scene.tell(attacker, f"The Fix holds: your Frag falls to {attacker.sheet.frag}.")
        scene.tell_gm(f"{attacker.name} sheds a point and has Frag {attacker.sheet.frag}.")
    if target.state.kind is Kind.CRASHER:
        scene.tell(target, "You are thrown into a pocket universe, and come back as you left.")


def give_frag(scene: Scene, victim: Fighter, amount: int, source: FragSource, by: str = "") -> None:
    """The victim learns how much, and never from whom."""
    before = victim.sheet.frag
    victim.sheet.take_frag(amount, source, by)
    victim.state.frag_taken += amount
    victim.state.has_news = True
    frag = victim.sheet.frag
    scene.tell(victim, f"You take {amount} Frag. Your Frag is {frag}.")
    scene.tell_gm(f"{victim.name} takes {amount} Frag ({source}) and has Frag {frag}.")
    for threshold, fate in SWARM_FRAG.items():
        if victim.state.kind is Kind.SWARM and before < threshold <= frag:
            scene.tell_gm(f"At Frag {threshold}, {victim.name} is {fate}.")
    if frag >= FRAGGED_OUT:
        victim.state.status = Status.FRAGGED_OUT
        scene.tell(victim, "You are too fragmented to go on.")
        scene.tell_gm(f"{victim.name} is fragged out.")


def consequence(fighter: Fighter, direction: Direction) -> str:
    """What committing to a Direction after a hit would bring."""
    if fighter.state.kind is not Kind.CRASHER:
        return ""
    if direction in GAINS_CRASH_POINT:
        return "gain a crash point"
    fails = "the span fails and " if direction is Direction.UP else ""
    return f"{fails}you fall into a Pocket (1 Frag)"


def can_commit(fighter: Fighter, direction: Direction) -> bool:
    """Nobody is locked into a span that they have no Span left for."""
    fails_free = direction is Direction.UP and fighter.state.kind is Kind.CRASHER
    in_time = direction in (Direction.DOWN, Direction.UP)
    return not in_time or fails_free or fighter.sheet.span_left > 0


def commit(scene: Scene, fighter: Fighter, target: Fighter, direction: Direction) -> None:
    """After a hit the attacker must say at once which way they go next."""
    if not can_commit(fighter, direction):
        raise RuleError(f"There is no Span left to go {direction} with.")
    state, sheet = fighter.state, fighter.sheet
    state.locked = direction
    news = f"Next Direction: {direction}."
    if state.kind is Kind.CRASHER and direction in GAINS_CRASH_POINT:
        event = f"fragged {target.name if fighter.knows(target) else 'an unknown foe'}"
        sheet.crash_points.append(CrashPoint(when=fighter.now, where=sheet.place, event=event))
        held = len(sheet.unspent_crash_points)
        news += f" A crash point is gained at {write_moment(fighter.now)} ({held} in hand)."
    elif state.kind is Kind.CRASHER:
        state.must_pocket = True
        news += " No crash point is gained, and the next Stratagem is Pocket."
    scene.tell(fighter, news)
    scene.tell_gm(f"{fighter.name} commits. {news}")
