"""The forms of Time Combat, and reading what comes back from them."""

from bot.store.fights import Combat
from bot.ui.cards import address
from bot.ui.forms import Form, Question
from rules.narcissist.combat.declaring import Intent, targets
from rules.narcissist.combat.moves import plain_answer
from rules.narcissist.combat.scene import Fighter
from rules.narcissist.combat.state import Direction, Prompt
from rules.narcissist.combat.stratagems import HIDE, Stratagem
from rules.narcissist.spacetime import write_duration, write_moment

YES, NO = "Yes", "No"


def declaration_form(combat: Combat, fighter: Fighter, stratagem: Stratagem) -> Form:
    state = fighter.state
    ways = [state.locked] if state.locked else list(Direction)
    left = write_duration(fighter.sheet.span_left)
    standing = f"Your Now is {write_moment(fighter.now)}, with {left} of Span left."
    how_far = "For Down or Up: a date, or a length such as 22d. A place goes after @."
    questions = [
        Question("direction", "Direction", standing, state.locked or Direction.STAY_LEVEL, ways),
        Question("to", "When and where to", how_far),
    ]
    if stratagem.has_target:
        choices = targets(combat.scene, fighter, stratagem)
        foe = next((name for name, each in choices.items() if each.state.side != state.side), "")
        questions.append(Question("target", "Target", answer=foe, choices=list(choices)))
    if stratagem is HIDE:
        at_home = YES if state.in_corner else NO
        questions.append(Question("corner", "In your own corner?", "", at_home, (YES, NO)))
    shortest = write_duration(stratagem.shortest)
    questions.append(Question("duration", "Duration", f"At least {shortest}.", shortest))
    if stratagem.asks:
        questions.append(Question("description", stratagem.asks, "For the GM.", longest=300))
    to = address("declared", combat.row.id, fighter.id, stratagem.name)
    return Form(f"{stratagem.name}: {fighter.name}", to, questions)


def intent_from(stratagem: str, answers: dict[str, str]) -> Intent:
    to, _, place = (part.strip() for part in answers["to"].partition("@"))
    if to and not place and not to[0].isdigit():
        to, place = "", to
    return Intent(
        stratagem=stratagem,
        direction=answers["direction"],
        to=to,
        place=place,
        corner=answers["corner"] == YES if "corner" in answers else None,
        duration=answers["duration"],
        target=answers.get("target", ""),
        description=answers.get("description", ""),
    )


def oracle_form(combat: Combat, prompt: Prompt) -> Form:
    answer = plain_answer(combat.scene, prompt)
    hint = "If so, they learn the name and can choose it as a target."
    questions = [
        Question("answer", "What do they learn?", answer=answer, required=True, longest=500),
        Question("identifies", "Does this identify the foe?", hint, YES, (YES, NO)),
    ]
    return Form("The Oracle's answer", address("answered", combat.row.id, prompt.id), questions)
