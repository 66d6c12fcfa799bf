"""The question that a fight puts to a member, with the controls that answer it."""

from discord import ButtonStyle

from bot.store.fights import Combat
from bot.ui.cards import Control, address, button, menu
from bot.ui.text import bold, plain
from rules.narcissist.combat.declaring import open_stratagems
from rules.narcissist.combat.fragging import can_commit, consequence
from rules.narcissist.combat.moves import may_declare, plain_answer
from rules.narcissist.combat.scene import Fighter
from rules.narcissist.combat.state import Direction, Phase, Prompt, Wait

Question = tuple[str, list[Control]]
# A message has five rows of controls.
MOST_MENUS = 3


def next_step(combat: Combat, user_id: int) -> Question:
    fight, is_gm = combat.scene.fight, user_id == combat.gm_id
    if fight.phase is Phase.ENDED:
        return "", []
    if fight.phase is Phase.MUSTER and is_gm:
        begin = button("Begin Sweep 1", address("begin", combat.row.id), ButtonStyle.success)
        return "Add foes with `/sweep add`, and begin when the players have joined.", [begin]
    if fight.prompt and (is_gm or combat.asked(fight.prompt) == user_id):
        return _ask(combat, fight.prompt, user_id)
    if not (mine := combat.played_by(user_id)):
        return "You are not in this fight. `/sweep join` brings your character in.", []
    if fight.phase is Phase.MUSTER:
        return "You are in. The GM will begin the first Sweep.", []
    early = [each for each in mine if may_declare(combat.scene, each)][:MOST_MENUS]
    if not early:
        return "Nothing to do for now. I'll call you when there is.", []
    text = "You can declare ahead of your turn, and change your mind until it comes."
    return text, [_stratagem_menu(combat, fighter) for fighter in early]


def _ask(combat: Combat, prompt: Prompt, user_id: int) -> Question:
    asks = {
        Wait.DECLARE: _ask_declaration,
        Wait.STAR: _ask_star,
        Wait.ORACLE: _ask_oracle,
        Wait.COMMIT: _ask_direction,
        Wait.ENDING: _ask_ending,
    }
    text, controls = asks[prompt.wait](combat, prompt)
    if combat.asked(prompt) != user_id:
        text += "\nTheir player has been called, but you can answer for them."
    if prompt.wait is Wait.DECLARE and user_id == combat.gm_id:
        controls.append(button("Pass over", _to("pass", combat, prompt)))
    return text, controls


def _to(route: str, combat: Combat, prompt: Prompt, *arguments: object) -> str:
    return address(route, combat.row.id, prompt.id, *arguments)


def _stratagem_menu(combat: Combat, fighter: Fighter) -> Control:
    choices = {each.name: each.summary for each in open_stratagems(combat.scene, fighter)}
    to = address("declare", combat.row.id, fighter.id)
    return menu(f"Choose a Stratagem for {fighter.name}", to, choices)


def _ask_declaration(combat: Combat, prompt: Prompt) -> Question:
    fighter = combat.scene.fighters[prompt.actor]
    controls = [_stratagem_menu(combat, fighter)]
    if not fighter.state.declaration:
        return f"{bold(fighter.name)} is to declare.", controls
    controls.append(
        button("Keep my declaration", _to("stand", combat, prompt), ButtonStyle.success)
    )
    return (
        f"Things have changed since {bold(fighter.name)} declared. Keep it, or change it?",
        controls,
    )


def _ask_star(combat: Combat, prompt: Prompt) -> Question:
    attacker, target = (combat.scene.fighters[each] for each in (prompt.actor, prompt.target))
    deed = attacker.state.declaration.description if attacker.state.declaration else ""
    text = f"{bold(attacker.name)} rolled a \\* against {bold(target.name)}. Does it earn a Frag?"
    return text + (f"\n> {plain(deed)}" if deed else ""), [
        button("1 Frag", _to("star", combat, prompt, 1), ButtonStyle.danger),
        button("No Frag", _to("star", combat, prompt, 0)),
    ]


def _ask_oracle(combat: Combat, prompt: Prompt) -> Question:
    seeker = combat.scene.fighters[prompt.actor]
    lines = [
        f"{bold(seeker.name)}'s Oracle succeeds.",
        f"> {plain(prompt.text)}" if prompt.text else "",
        f"The plain answer: {plain(plain_answer(combat.scene, prompt))}",
    ]
    return "\n".join(filter(None, lines)), [
        button("Tell them that", _to("oracle", combat, prompt), ButtonStyle.success),
        button("Write my own answer", _to("oracle-form", combat, prompt)),
    ]


def _ask_direction(combat: Combat, prompt: Prompt) -> Question:
    fighter = combat.scene.fighters[prompt.actor]
    ways = [each for each in Direction if can_commit(fighter, each)]
    lines = [f"{bold(fighter.name)} hit, and must commit to a Direction for the next Sweep."]
    lines += [f"- **{way}**: {then}" for way in ways if (then := consequence(fighter, way))]
    return "\n".join(lines), [button(way, _to("commit", combat, prompt, way)) for way in ways]


def _ask_ending(combat: Combat, prompt: Prompt) -> Question:
    return f"{plain(prompt.text)} Is the fight over?", [
        button("End it now", _to("ending", combat, prompt, "now"), ButtonStyle.danger),
        button("Finish this Sweep", _to("ending", combat, prompt, "sweep")),
        button("Play on", _to("ending", combat, prompt, "no")),
    ]
