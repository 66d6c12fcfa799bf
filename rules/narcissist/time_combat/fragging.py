"""A Frag roll in Time Combat and all that follows from it."""

from rules.core.randomness import d10
from rules.dice.mechanics.frag_roll import MEANINGS, FragResult, frag_attempt
from rules.narcissist.character.cards import FragSource
from rules.narcissist.character.model import FRAGGED_OUT
from rules.narcissist.time_combat.context import Fighter, Scene
from rules.narcissist.time_combat.direction import ask_direction
from rules.narcissist.time_combat.state import Hit, Kind, Leg, Prompt, Status, Wait

THE_FIX = "The Fix"
SWARM_FRAG = {3: "abandoned by the Swarm", 5: "hunted by the Swarm"}
ONE_FRAG, NO_FRAG = "1 Frag", "No Frag"
BOUNCES, LANDS = "It bounces back", "It lands"


def measure_bonus(scene: Scene, fighter: Fighter, actor: Fighter) -> int:
    """The best Measure that the fighter has been told of, for where the actor now is."""
    here = [m for m in scene.fight.measurements if scene.is_at(m, actor.now, actor.sheet.place)]
    return max((each.bonus for each in here if fighter.id in each.told), default=0)


def roll_to_frag(scene: Scene, attacker: Fighter, target: Fighter) -> None:
    house, declared = scene.house, attacker.state.declaration
    dealt = [hit.frag for hit in scene.fight.hits if hit.attacker == attacker.id and hit.frag]
    modifiers = {
        "Frag dealt": sum(dealt) if house.frag_escalation == "points" else len(dealt),
        "Hide": target.state.hiding,
        "Measure": -measure_bonus(scene, attacker, attacker),
        "the target's Measure": measure_bonus(scene, target, attacker),
        "GM": -declared.modifier if declared else 0,
    }
    attempt = frag_attempt(attacker.sheet.span, target.sheet.span, house, modifiers)
    die = d10(scene.dice)
    result = attempt.result(die)
    scene.tell_gm(f"{attempt.working(die)}. {MEANINGS[result]}.")
    if result is FragResult.BACKLASH:
        scene.tell(attacker, "Your attack turns on you.")
        give_frag(scene, attacker, 1, "backlash")
    elif result is FragResult.GM and house.frag_star == "ask":
        deed = f"\n“{declared.description}”" if declared and declared.description else ""
        text = f"{attacker.name} rolled a * against {target.name}. Does it earn a Frag?{deed}"
        scene.ask(Wait.STAR, text, (ONE_FRAG, NO_FRAG), attacker, target)
    else:
        amounts = {FragResult.TWO: 2, FragResult.ONE: 1, FragResult.GM: int(house.frag_star == "1")}
        _strike(scene, attacker, target, amounts.get(result, 0))


def rule_on_star(scene: Scene, prompt: Prompt, ruling: str) -> None:
    scene.tell_gm(f"The * is ruled: {ruling}.")
    attacker, target = scene.fighters[prompt.actor], scene.fighters[prompt.target]
    _strike(scene, attacker, target, int(ruling == ONE_FRAG))


def _strike(scene: Scene, attacker: Fighter, target: Fighter, amount: int) -> None:
    if not amount:
        scene.tell(attacker, f"Your attack on {attacker.name_for(target)} leaves no Frag.")
    elif target.sheet.lotus_dancer:
        text = f"{target.name} is a Lotus-Dancer. Is the ritual kept, so that the Frag goes back?"
        scene.ask(Wait.BOUNCE, text, (BOUNCES, LANDS), attacker, target, str(amount))
    else:
        _land(scene, attacker, target, amount)


def rule_on_bounce(scene: Scene, prompt: Prompt, ruling: str) -> None:
    attacker, target = scene.fighters[prompt.actor], scene.fighters[prompt.target]
    if ruling == LANDS:
        _land(scene, attacker, target, int(prompt.note))
        return
    scene.tell(attacker, "Your attack turns on you.")
    give_frag(scene, attacker, int(prompt.note), "backlash")


def _land(scene: Scene, attacker: Fighter, target: Fighter, amount: int) -> None:
    scene.tell(attacker, f"You hit: {amount} Frag to {attacker.name_for(target)}.")
    give_frag(scene, target, amount, "attack", record_hit(scene, attacker, target, amount))
    if attacker.state.declaration and attacker.state.declaration.stratagem == THE_FIX:
        _fix(scene, attacker, target)
    ask_direction(scene, attacker, f"{attacker.name} hit", f"fragged {attacker.name_for(target)}")


def record_hit(scene: Scene, attacker: Fighter, victim: Fighter, frag: int) -> Hit:
    """With no Frag it is a physical hit, which does not count towards the ending."""
    hits, place = scene.fight.hits, attacker.sheet.place
    hit = Hit(
        id=scene.new_id(),
        attacker=attacker.id,
        victim=victim.id,
        at=attacker.state.path[-1].at,
        place=place,
        frag=frag,
    )
    hits.append(hit)
    attacker.learn_of_hits([hit.id])
    if (
        sum(
            bool(each.frag)
            for each in hits
            if (each.attacker, each.victim) == (attacker.id, victim.id)
        )
        == 2
    ):
        reason = f"{attacker.name} has hit {victim.name} twice."
        scene.raise_ending(f"hits {attacker.id} {victim.id}", reason)
    return hit


def _fix(scene: Scene, attacker: Fighter, target: Fighter) -> None:
    if attacker.sheet.frag:
        attacker.sheet.shed_frag()
        scene.tell(attacker, f"The Fix holds: your Frag falls to {attacker.sheet.frag}.")
        scene.tell_gm(f"{attacker.name} sheds a point and has Frag {attacker.sheet.frag}.")
    if target.state.kind is Kind.CRASHER:
        scene.tell(target, "You are thrown into a pocket universe, and come back as you left.")


def give_frag(
    scene: Scene,
    victim: Fighter,
    amount: int,
    source: FragSource,
    hit: Hit | None = None,
    cause: str = "",
) -> None:
    """The victim learns how much, and never from whom."""
    sheet, before = victim.sheet, victim.sheet.frag
    if hit:
        sheet.take_frag(amount, source, scene.fighters[hit.attacker].name, hit.at, hit.id)
    else:
        sheet.take_frag(amount, source, at=victim.now, cause=cause)
    path, sweep = victim.state.path, scene.fight.sweep
    if path[-1].sweep != sweep:
        path.append(Leg(sweep=sweep, at=victim.now, until=victim.now, place=sheet.place))
    path[-1].frag += amount
    scene.tell_news(victim, f"You take {amount} Frag. Your Frag is {sheet.frag}.")
    scene.tell_gm(f"{victim.name} takes {amount} Frag ({source}) and has Frag {sheet.frag}.")
    for threshold, fate in SWARM_FRAG.items():
        if victim.state.kind is Kind.SWARM and before < threshold <= sheet.frag:
            scene.tell_gm(f"At Frag {threshold}, {victim.name} is {fate}.")
    if sheet.frag >= FRAGGED_OUT:
        victim.state.status = Status.FRAGGED_OUT
        scene.tell(victim, "You are too fragmented to go on.")
        scene.tell_gm(f"{victim.name} is fragged out.")
