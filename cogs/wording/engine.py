"""The events that every game has."""

from bot.ui.text import counted
from cogs.wording.lines import WORKING, Wording, listed, signed_parts, with_and
from rules.core.percent import percent
from rules.engine.actions import Preview, Price
from rules.engine.calls import CalledOn, CheckCalled, ContestCalled
from rules.engine.encounter import events
from rules.engine.events import Sentence
from rules.engine.speech import Said


def _preview(e: Preview) -> str:
    lines, odds = [], e.chance.value if e.chance else None
    if e.task:
        return f"First, a roll to {e.task}{'' if odds is None else f': {percent(odds)}'}."
    if e.certain_by:
        lines.append(f"No roll is needed: {e.certain_by}.")
    elif e.chance and odds is not None:
        of = "of success" if e.chance.who.id == e.who.id else f"to hit {e.chance.who}"
        lines.append(f"Chance {of}: {percent(odds)}.")
    if e.parts and not e.certain_by:
        (first, amount), *rest = e.parts.items()
        total = max(sum(e.parts.values()), 1) if e.unit else sum(e.parts.values())
        working = f"{amount}{e.unit} {first}{signed_parts(dict(rest), e.unit)}"
        lines.append(f"{working} = {total}{e.unit}" if any(n for _, n in rest) else working)
    if e.actions:
        lines.append(f"{WORKING}It would take {counted(e.actions, 'action')}.")
    return "\n".join(lines)


def _price(e: Price) -> str:
    def write(amount: int) -> str:
        return f"${amount:,}" if e.unit == "$" else f"{amount:,} {e.unit}"

    if e.amount < 0:
        return f"It brings in {write(-e.amount)}, which makes {write(e.has - e.amount)}."
    return f"It costs {write(e.amount)}, which leaves {write(e.has - e.amount)}."


def _noted(e: events.Noted) -> str:
    return f"{e.who}: {e.text}" + (f", for {counted(e.rounds, 'round')}." if e.rounds else ".")


def _struck(e: events.CountdownStruck) -> str:
    working = f"\n{WORKING}{e.damage} ({listed(*e.faces)})" if e.faces else ""
    return f"💥 {e.name} strikes for {e.total}.{working}"


def _went(e: events.Went) -> str:
    where = f"{counted(e.squares, 'square')} to {e.to}" if e.to else "away"
    return f"{e.who} moves {where}."


def _outcome(e: events.CombatEnded) -> str:
    sides = {"Standing": e.standing, "Down": e.fallen}
    return "".join(f" {state}: {with_and(those)}." for state, those in sides.items() if those)


LINES: Wording = {
    Sentence: lambda e: "" if e.is_headline else e.text,
    Preview: _preview,
    Price: _price,
    Said: "{name}: “{words}”",
    events.Delayed: "{who} waits until {until_after} has acted.",
    events.Reordered: lambda e: f"{e.who} now acts {f'after {e.after}' if e.after else 'first'}.",
    events.TurnedOn: "{who} turns on {target}.",
    events.Noted: _noted,
    events.NoteEnded: "{who}: {text} is over.",
    events.CountdownTied: lambda e: (
        f"{e.name} ticks as each round ends{e.damage and f', and will strike for {e.damage}'}."
    ),
    events.CountdownStruck: _struck,
    CheckCalled: lambda e: f"Everyone, roll {e.what}{f' against {e.vs}' if e.vs else ''}.",
    ContestCalled: "{who}'s {what} against {rival}'s {their}.",
    CalledOn: "{who}, roll {what} against someone unknown.",
    events.Joined: lambda e: f"{e.who} joins the combat{e.side and f' on the side “{e.side}”'}.",
    events.Left: "{who} leaves the combat.",
    events.Revealed: "{who} is revealed.",
    events.Hid: "{who} is lost from sight.",
    events.Placed: lambda e: f"{e.who} is at {e.square}." if e.square else "",
    events.Went: _went,
    events.StoppedShort: "{who} stops short. The GM will say why.",
    events.InTheWay: "{walker} has run into {who}, who is still hidden at {square}.",
    events.DoorUsed: lambda e: (
        f"{e.who} {'opens' if e.is_open else 'shuts'} the door at {e.square}."
    ),
    events.DoorStuck: "The door at {square} will not shut for {who}: something is in the way.",
    events.Round: "Round {number}",
    events.CombatEnded: lambda e: f"The combat is over.{_outcome(e) if e.rounds else ''}",
}
HEADLINES: Wording = {
    Sentence: lambda e: e.text if e.is_headline else "",
    events.CombatEnded: lambda e: (
        f"Combat, {counted(e.rounds, 'round')}.{_outcome(e)}" if e.rounds else ""
    ),
}
