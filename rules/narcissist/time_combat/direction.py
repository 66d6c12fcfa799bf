"""After a hit, the attacker says at once which way they go next. It decides a crash point."""

from rules.narcissist.character.calendar import write_moment
from rules.narcissist.time_combat.context import Fighter, TimeCombatContext
from rules.narcissist.time_combat.order import acts_once
from rules.narcissist.time_combat.state import Direction, Kind, Prompt, Wait

CONSEQUENCES = {
    Direction.DOWN: "gain a crash point",
    Direction.STAY_LEVEL: "fall into a Pocket (1 Frag)",
    Direction.SPAN_LEVEL: "gain a crash point",
    Direction.UP: "the span fails, and you fall into a Pocket (1 Frag)",
}


def ask_direction(
    context: TimeCombatContext,
    fighter: Fighter,
    why: str,
    crash: str = "",
    onlooker: Fighter | None = None,
) -> None:
    """`crash` names the change that was made. Without one, only the Direction is at stake."""
    if fighter.state.kind is Kind.LEVELLER or acts_once(context, fighter):
        return
    crash = crash if fighter.state.kind is Kind.CRASHER else ""
    # Nobody is locked into a span that they have no Span left for.
    ways = [
        way
        for way in Direction
        if fighter.sheet.span_left or "Level" in way or (crash and way is Direction.UP)
    ]
    ways = [way for way in ways if not onlooker or way is not Direction.STAY_LEVEL]
    lines = [f"{why}, and must commit to a Direction for the next Sweep."]
    lines += [f"{way}: {CONSEQUENCES[way]}" for way in ways if crash]
    context.ask(Wait.COMMIT, "\n".join(lines), ways, fighter, onlooker, crash)


def commit(context: TimeCombatContext, prompt: Prompt, choice: str) -> None:
    fighter, direction = context.fighters[prompt.actor], Direction(choice)
    fighter.state.locked = direction
    news = f"Next Direction: {direction}."
    if prompt.note and direction in (Direction.DOWN, Direction.SPAN_LEVEL):
        fighter.sheet.gain_crash_point(prompt.note)
        held = fighter.sheet.crash_value
        news += f" A crash point is gained at {write_moment(fighter.now)} ({held} in hand)."
    elif prompt.note:
        fighter.state.must_pocket = True
        news += " No crash point is gained, and the next Stratagem is Pocket."
    context.tell(fighter, news)
    context.tell_gm(f"{fighter.name} commits. {news}")
    if onlooker := context.fighters.get(prompt.target):
        context.tell_news(onlooker, f"You see {onlooker.name_for(fighter)} leave: {direction}.")
