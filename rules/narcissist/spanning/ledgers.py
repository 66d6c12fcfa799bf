"""The Yet and the Frag ledger, and the slipshanks and Geminis that fill them."""

from collections.abc import Sequence
from typing import TypeVar

from rules.core.errors import RuleError
from rules.core.names import one_line
from rules.core.randomness import d10
from rules.engine.context import Context
from rules.narcissist.catalogue import TABLES
from rules.narcissist.character.cards import when
from rules.narcissist.character.model import FRAGGED_OUT, MOST_CARD_LINES
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.character.span import SLIPSHANK_SPAN
from rules.narcissist.spanning.travel import Report

T = TypeVar("T")


def numbered(lines: Sequence[object]) -> list[str]:
    return [f"{number}) {line}" for number, line in enumerate(lines, 1)]


def entry_at(lines: Sequence[T], number: int, card: str) -> T:
    if not 1 <= number <= len(lines):
        raise RuleError(f"The {card} has no line {number}. /span card shows the numbers.")
    return lines[number - 1]


def _frag_news(sheet: NarcissistSheet) -> str:
    return f"Frag is {sheet.frag}{': out of play' if sheet.frag >= FRAGGED_OUT else ''}."


def note_in_yet(sheet: NarcissistSheet, task: str, window: str, frag: int) -> Report:
    entry = sheet.add_to_yet(
        one_line(task, "A Yet entry", 150), one_line(window, "A window", 60), frag
    )
    return Report([f"In the Yet, line {len(sheet.yet)}: {entry}."])


def tick_off(sheet: NarcissistSheet, number: int, failed: bool) -> Report:
    """Doing it cures the Frag of a slipshank. Failing it brings the Frag that hung on it."""
    entry = entry_at(sheet.yet, number, "Yet")
    sheet.yet.remove(entry)
    owed = [point for point in sheet.frag_points if point.cause == entry.id]
    for point in owed:
        point.cause, point.patched = "", False
    if failed:
        sheet.take_frag(max(entry.frag - len(owed), 0), "other")
    else:
        sheet.frag_points = [
            point for point in sheet.frag_points if all(point is not each for each in owed)
        ]
    return Report([f"{'Failed' if failed else 'Done'}: {entry.task}. {_frag_news(sheet)}"])


def amend_frag(sheet: NarcissistSheet, action: str, number: int) -> Report:
    point = entry_at(sheet.frag_points, number, "Frag ledger")
    if action == "cure":
        del sheet.frag_points[number - 1]
    else:
        point.patched = action == "patch"
    return Report([_frag_news(sheet)])


def slipshank(
    context: Context, sheet: NarcissistSheet, what: str, elder: bool, swarm: bool
) -> Report:
    if sheet.span < SLIPSHANK_SPAN:
        raise RuleError(f"A slipshank needs Span {SLIPSHANK_SPAN}.")
    if swarm and sheet.frag:
        raise RuleError("The Swarm forbids a slipshank to anyone with Frag.")
    free = elder and sheet.lotus_dancer
    entry = sheet.add_to_yet(
        f"Put in place: {one_line(what, 'That', 130)}", when(sheet.now), int(not free)
    )
    sheet.take_frag(entry.frag, "slipshank", at=sheet.now, cause=entry.id)
    lines = [
        (
            f"It is there. {_frag_news(sheet)} Tick off line "
            f"{len(sheet.yet)} of the Yet when you have placed it."
        )
    ]
    if not elder:
        return Report(lines)
    _log_gemini(sheet, "slipshanked an elder")
    die = d10(context.dice)
    return Report(lines, [f"d10 ({die}). The elder is {'an echo' if die == 10 else 'real'}."])


def _log_gemini(sheet: NarcissistSheet, incident: str) -> None:
    line = ", ".join(filter(None, (when(sheet.now), incident)))
    sheet.geminis = [*sheet.geminis, line][-MOST_CARD_LINES:]


def ask_for_elder(context: Context, sheet: NarcissistSheet) -> Report:
    die = d10(context.dice)
    row = TABLES["Gemini Request"].row_for(die)
    _log_gemini(sheet, "asked for an elder")
    return Report(
        ["You call on your elder. The GM knows what comes of it."],
        [f"d10 ({die}). {row.label}: {row.text}"],
    )


def note_gemini(sheet: NarcissistSheet, incident: str) -> Report:
    _log_gemini(sheet, one_line(incident, "An incident", 150))
    return Report([f"Gemini incident {len(sheet.geminis)} is logged."])


def burn_out(context: Context, sheet: NarcissistSheet) -> Report:
    if sheet.lotus_dancer:
        raise RuleError("A Lotus-Dancer does not burn out.")
    sheet.check_room("Traits")
    die = d10(context.dice)
    row = TABLES["Burn Out"].row_for(die)
    sheet.traits.append(f"Burn out, {row.label}: {row.text}")
    sheet.burnt_out = 1 < die < 10
    sheet.span = 0 if die == 1 else sheet.span
    if row.label == "Stroke":
        for name, loss in (("Body", 2), ("Quick", 1)):
            sheet.attributes[name] = max(sheet.attributes[name] - loss, 1)
    return Report([f"d10 ({die}). {row.label}: {row.text}"])
