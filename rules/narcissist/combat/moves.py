"""What players and the GM can do to a fight. Each move ends by letting the Sweep run on."""

from rules.errors import RuleError
from rules.names import fold, one_line
from rules.narcissist.combat import fragging
from rules.narcissist.combat.declaring import Intent, objections, read_intent
from rules.narcissist.combat.scene import Fighter, Scene
from rules.narcissist.combat.state import Direction, Phase, Prompt, Status, Wait
from rules.narcissist.combat.sweep import advance, finish
from rules.narcissist.sheet import FRAGGED_OUT
from rules.narcissist.spacetime import write_moment

# A select menu holds 25, and a target menu may need one for "whoever fragged me".
MOST_COMBATANTS = 24


def join(scene: Scene, fighter: Fighter, now: int | None = None) -> None:
    """A newcomer to a running fight acts from the next Sweep."""
    fight, sheet = scene.fight, fighter.sheet
    if len(fight.combatants) >= MOST_COMBATANTS:
        raise RuleError(f"A fight holds at most {MOST_COMBATANTS} combatants.")
    if sheet.frag >= FRAGGED_OUT:
        raise RuleError(f"At Frag {sheet.frag}, {fighter.name} is too fragmented to fight.")
    if now is not None or sheet.now is None or fight.time_stated:
        sheet.now = fight.opens_at if now is None else now
    sides = {fold(each.side): each.side for each in fight.combatants.values()}
    fighter.state.side = sides.get(fold(fighter.state.side), fighter.state.side)
    fight.combatants[fighter.id] = fighter.state
    scene.fighters[fighter.id] = fighter
    scene.tell_gm(f"{fighter.name} joins at {write_moment(fighter.now)}.")


def begin(scene: Scene) -> None:
    if scene.fight.phase is not Phase.MUSTER:
        raise RuleError("The first Sweep has already begun.")
    if len(scene.fighters) < 2:
        raise RuleError("Time Combat takes two. Players use /sweep join, and the GM /sweep add.")
    scene.fight.phase = Phase.SWEEPING
    advance(scene)


def may_declare(scene: Scene, fighter: Fighter) -> bool:
    """Whether the fighter's turn to declare in this Sweep is here or still to come."""
    fight = scene.fight
    waiting = any(fighter.id in level for level in (fight.to_declare, *fight.levels))
    return waiting and fight.phase is Phase.SWEEPING and fighter.state.status is Status.ACTIVE


def has_declared(scene: Scene, fighter: Fighter) -> bool:
    """Whether the fighter has a declaration that is still to be carried out."""
    fight = scene.fight
    queues = (fight.to_execute, fight.declared, fight.deferred, fight.to_declare, *fight.levels)
    return bool(fighter.state.declaration) and any(fighter.id in queue for queue in queues)


def declare(scene: Scene, fighter: Fighter, intent: Intent, waive: bool = False) -> None:
    """Declare in turn, or early as a draft that can be replaced until the turn comes."""
    check_may_declare(scene, fighter)
    declared = read_intent(scene, fighter, intent)
    if broken := objections(scene, fighter, declared):
        if not waive:
            raise RuleError(" ".join(broken))
        declared.waived = True
        scene.tell_gm(f"Waived for {fighter.name}: {' '.join(broken)}")
    fighter.state.declaration = declared
    _stand_by(scene, fighter)


def confirm(scene: Scene, prompt_id: str) -> None:
    """Keep a draft in spite of the news that came after it."""
    fighter = scene.fighters[open_prompt(scene, prompt_id, Wait.DECLARE).actor]
    declared = fighter.state.declaration
    if declared is None:
        raise RuleError("There is no draft to keep.")
    if not declared.waived and (broken := objections(scene, fighter, declared)):
        raise RuleError(" ".join(broken))
    _stand_by(scene, fighter)


def check_may_declare(scene: Scene, fighter: Fighter) -> None:
    if scene.fight.phase is Phase.MUSTER:
        raise RuleError("The GM has not begun the first Sweep yet.")
    if fighter.state.status is not Status.ACTIVE:
        raise RuleError(f"{fighter.name} is {fighter.state.status} and cannot declare.")
    if not may_declare(scene, fighter):
        raise RuleError(f"{fighter.name} can declare when the next Sweep opens.")


def _stand_by(scene: Scene, fighter: Fighter) -> None:
    fighter.state.has_news = False
    _withdraw_call(scene, fighter)
    advance(scene)


def _withdraw_call(scene: Scene, fighter: Fighter) -> None:
    fight = scene.fight
    fight.prompts = [p for p in fight.prompts if (p.wait, p.actor) != (Wait.DECLARE, fighter.id)]


def skip(scene: Scene, prompt_id: str) -> None:
    """Pass over someone who is not answering. A locked Direction waits for their next turn."""
    fighter = scene.fighters[_take_prompt(scene, prompt_id, Wait.DECLARE).actor]
    scene.fight.to_declare.remove(fighter.id)
    fighter.state.declaration = None
    scene.tell(fighter, "The GM passes over your turn this Sweep.")
    scene.tell_gm(f"{fighter.name} is passed over.")
    advance(scene)


def rule_on_star(scene: Scene, prompt_id: str, frag: int) -> None:
    prompt = _take_prompt(scene, prompt_id, Wait.STAR)
    scene.tell_gm(f"The * is ruled as {frag}.")
    fragging.land(scene, scene.fighters[prompt.actor], scene.fighters[prompt.target], frag)
    advance(scene)


def plain_answer(scene: Scene, prompt: Prompt) -> str:
    """The facts about an Oracle's subject, for the GM to pass on or reword."""
    target = scene.fighters[prompt.target]
    place = f", {target.sheet.place}" if target.sheet.place else ""
    return f"{target.name} is at {write_moment(target.now)}{place}."


def answer_oracle(scene: Scene, prompt_id: str, answer: str = "", identifies: bool = True) -> None:
    prompt = _take_prompt(scene, prompt_id, Wait.ORACLE)
    seeker = scene.fighters[prompt.actor]
    answer = one_line(answer, "An answer", 500) or plain_answer(scene, prompt)
    if identifies and prompt.target not in seeker.state.knows:
        seeker.state.knows.append(prompt.target)
    seeker.state.has_news = True
    scene.tell(seeker, f"The Oracle answers: {answer}")
    scene.tell_gm(f"{seeker.name} is told: {answer}")
    advance(scene)


def commit(scene: Scene, prompt_id: str, direction: Direction) -> None:
    prompt = _take_prompt(scene, prompt_id, Wait.COMMIT)
    fragging.commit(scene, scene.fighters[prompt.actor], scene.fighters[prompt.target], direction)
    advance(scene)


def play_on(scene: Scene, prompt_id: str, last_sweep: bool = False) -> None:
    _take_prompt(scene, prompt_id, Wait.ENDING)
    scene.fight.last_sweep |= last_sweep
    advance(scene)


def end(scene: Scene) -> None:
    """End at once, unless an attacker has still to commit: that decides a crash point."""
    fight = scene.fight
    fight.prompts = [prompt for prompt in fight.prompts if prompt.wait is Wait.COMMIT]
    # A second order to end does not wait again.
    if not fight.prompts or fight.closing:
        finish(scene)
        return
    fight.to_execute, fight.to_declare, fight.declared = [], [], []
    fight.levels, fight.deferred = [], []
    fight.last_sweep = fight.closing = True
    advance(scene)


def set_status(scene: Scene, fighter: Fighter, status: Status) -> None:
    if fighter.state.status is status:
        raise RuleError(f"{fighter.name} is already {status}.")
    fighter.state.status = status
    scene.tell(fighter, f"You are {status}.")
    scene.tell_gm(f"{fighter.name} is {status}.")
    advance(scene)


def mark_escape(scene: Scene, fighter: Fighter) -> None:
    """The fighter was found, and got away."""
    fighter.state.escapes += 1
    scene.tell(fighter, "You slip away from those who found you.")
    scene.tell_gm(f"{fighter.name} escapes ({fighter.state.escapes} so far).")
    if fighter.state.escapes == 2 and scene.fight.phase is Phase.SWEEPING:
        scene.raise_ending(f"escapes {fighter.id}", f"{fighter.name} has escaped twice.")


def reveal(scene: Scene, fighter: Fighter) -> None:
    if not fighter.state.hidden:
        raise RuleError(f"{fighter.name} is not hidden.")
    fighter.state.hidden = False
    scene.tell_table(f"{fighter.name} is revealed.")


def open_prompt(scene: Scene, prompt_id: str, wait: Wait | None = None) -> Prompt:
    prompt = scene.fight.prompt
    if prompt is None or prompt.id != prompt_id or wait not in (None, prompt.wait):
        raise RuleError("The fight has moved on since that question. Open My view to catch up.")
    return prompt


def _take_prompt(scene: Scene, prompt_id: str, wait: Wait) -> Prompt:
    open_prompt(scene, prompt_id, wait)
    return scene.fight.prompts.pop(0)
