"""What players and the GM can do to a fight. Each move ends by letting the Sweep run on."""

from collections.abc import Callable

from rules.core.errors import RuleError
from rules.core.names import fold, one_line
from rules.narcissist.character.calendar import write_moment
from rules.narcissist.character.model import FRAGGED_OUT
from rules.narcissist.character.ratings import condition
from rules.narcissist.time_combat import direction, fragging
from rules.narcissist.time_combat.context import END_NOW, FINISH_SWEEP, Fighter, Scene
from rules.narcissist.time_combat.declaring import Intent, objections, read_intent
from rules.narcissist.time_combat.ending import finish, wind_up
from rules.narcissist.time_combat.state import Leg, Phase, Prompt, Wait
from rules.narcissist.time_combat.stratagems import attacks, defences, fate, searches
from rules.narcissist.time_combat.sweep import advance, open_sweep


def join(scene: Scene, fighter: Fighter, now: int | None = None) -> None:
    """A newcomer to a running fight acts from the next Sweep."""
    fight, sheet, state = scene.fight, fighter.sheet, fighter.state
    if len(fight.combatants) >= fate.MOST_COMBATANTS:
        raise RuleError("This fight is full.")
    if unfit := "too fragmented to fight" if sheet.frag >= FRAGGED_OUT else condition(sheet):
        raise RuleError(f"{fighter.name} is {unfit}.")
    if now is None:
        now = fight.opens_at if sheet.now is None or fight.time_stated else sheet.now
    sheet.now, sheet.duration = now, sheet.duration if now == sheet.now else 0
    sides = {fold(each.side): each.side for each in fight.combatants.values()}
    state.side = sides.get(fold(state.side), state.side)
    state.path = [Leg(sweep=fight.sweep, at=now, until=now, place=sheet.place)]
    fight.combatants[fighter.id] = state
    scene.fighters[fighter.id] = fighter
    scene.tell_gm(f"{fighter.name} joins at {write_moment(now)}.")


def begin(scene: Scene) -> None:
    if scene.fight.phase is not Phase.MUSTER:
        raise RuleError("The first Sweep has already begun.")
    if len(scene.fighters) < 2:
        raise RuleError("Time Combat takes two. Players use /sweep join, and the GM /sweep add.")
    open_sweep(scene)
    advance(scene)


def has_declared(scene: Scene, fighter: Fighter) -> bool:
    """Whether the fighter has a declaration that is still to be carried out."""
    return bool(fighter.state.declaration) and fighter.id in scene.fight.yet_to_act


def why_not_declare(scene: Scene, fighter: Fighter, as_gm: bool = False) -> str | None:
    """A player can declare until their turn has come; the GM, until it is carried out."""
    fight = scene.fight
    if fight.phase is Phase.MUSTER:
        return "The GM has not begun the first Sweep yet."
    if not fighter.is_active:
        return f"{fighter.name} is {fighter.state.status} and cannot declare."
    if fighter.id not in (fight.yet_to_act if as_gm else fight.undeclared):
        return f"{fighter.name} can declare when the next Sweep opens."
    if fighter.state.must_return and not as_gm:
        return f"{fighter.name} spends this Sweep returning to the Rendezvous."
    return None


def declare(
    scene: Scene, fighter: Fighter, intent: Intent, as_gm: bool = False, waive: bool = False
) -> None:
    """Declare in turn, or early as a draft that can be replaced until the turn comes."""
    if reason := why_not_declare(scene, fighter, as_gm):
        raise RuleError(reason)
    declared = read_intent(scene, fighter, intent)
    if broken := objections(scene, fighter, declared):
        if not waive:
            raise RuleError(" ".join(broken))
        declared.waived = True
        scene.tell_gm(f"Waived for {fighter.name}: {' '.join(broken)}")
    if as_gm and not fighter.state.gm_run:
        scene.tell(fighter, "The GM has declared for you.")
    fighter.state.declaration, fighter.state.has_news = declared, False
    withdraw_call(scene, fighter)
    advance(scene)


def withdraw_call(scene: Scene, fighter: Fighter) -> None:
    fight = scene.fight
    fight.prompts = [p for p in fight.prompts if (p.wait, p.actor) != (Wait.DECLARE, fighter.id)]


def _keep_draft(scene: Scene, prompt: Prompt, choice: str) -> None:
    scene.fighters[prompt.actor].state.has_news = False


def _rule_on_ending(scene: Scene, prompt: Prompt, ruling: str) -> None:
    if ruling == END_NOW:
        wind_up(scene)
    scene.fight.last_sweep |= ruling == FINISH_SWEEP


# What goes on from each kind of question, given the option that was picked.
SEQUELS: dict[Wait, Callable[[Scene, Prompt, str], None]] = {
    Wait.DECLARE: _keep_draft,
    Wait.COMMIT: direction.commit,
    Wait.FOLLOW_UP: searches.follow_up,
    Wait.LUCKY: fate.decide_on_luck,
    Wait.KEEP_ELDER: fate.decide_on_elder,
    Wait.STAR: fragging.rule_on_star,
    Wait.ANSWER: searches.give_answer,
    Wait.PATCH: defences.rule_on_patch,
    Wait.BOUNCE: fragging.rule_on_bounce,
    Wait.BRAWL: attacks.settle_brawl,
    Wait.HARVEST: defences.rule_on_harvest,
    Wait.FATE: fate.rule_on_fate,
    Wait.REVIEW: lambda *_: None,
    Wait.ENDING: _rule_on_ending,
}


def open_prompt(scene: Scene, prompt_id: str) -> Prompt:
    prompt = scene.fight.prompt
    if prompt is None or prompt.id != prompt_id:
        raise RuleError("The fight has moved on since that question. Open My view to catch up.")
    return prompt


def choose(scene: Scene, option: str) -> None:
    """Answer the open question with one of its options."""
    prompt = scene.fight.prompts.pop(0)
    SEQUELS[prompt.wait](scene, prompt, option)
    advance(scene)


def answer_in_own_words(scene: Scene, answer: str, identifies: bool) -> None:
    answer = one_line(answer, "An answer", 500)
    searches.give_answer(scene, scene.fight.prompts.pop(0), answer, identifies)
    advance(scene)


def end(scene: Scene) -> None:
    """A second order to end does not wait for the last questions."""
    if scene.fight.phase is Phase.ENDING:
        finish(scene)
    else:
        wind_up(scene)
        advance(scene)
