"""Reading back the lines that only a Narcissist card prints."""

import re

from rules.core.names import tidy_name
from rules.engine.sheet.draft import Draft
from rules.narcissist.character.cards import Universe, Wound
from rules.narcissist.character.model import Crasher

_WOUND = re.compile(r"([1-9][0-9]{0,5}) IP (lethal|bruise) \(\w+\)(, bleeding)?")
_FIGURE = r"(-?[0-9]{1,6}(?:\.[0-9]{1,12})?(?:e-[0-9]{2}|e\+(?:0[0-9]|1[01]))?)"
_UNIVERSE = re.compile(
    rf"Universe: (.+) \(Proximity {_FIGURE}, Thrust {_FIGURE}, Drift {_FIGURE}\)"
)
_PLACE = re.compile("(Place|Corner): (.+)")


def read_section(crasher: Crasher, draft: Draft, title: str, lines: list[str]) -> list[str]:
    if title in ("Yet", "Crash Card"):
        for line in lines:
            draft.leave_out(line)
        return []
    if title == "Wounds":
        return _wounds(crasher, draft, lines)
    return [line for line in lines if not _read_line(crasher, draft, title, line)]


def _read_line(crasher: Crasher, draft: Draft, title: str, line: str) -> bool:
    if (title, line) == ("Benefits", "Lotus-Dancer"):
        draft.add(line, "yes")
    elif title != "Span and Frag Cards":
        return False
    elif found := _PLACE.fullmatch(line):
        draft.add(found[1], found[2])
    elif not (found := _UNIVERSE.fullmatch(line)):
        return False
    elif line != f"Universe: {crasher.universe}":
        proximity, thrust, drift = map(float, found.groups()[1:])
        name = tidy_name(found[1])
        crasher.universe = Universe(name=name, proximity=proximity, thrust=thrust, drift=drift)
    return True


def _wounds(crasher: Crasher, draft: Draft, lines: list[str]) -> list[str]:
    if lines == draft.printed["Wounds"]:
        return []
    if wounds := list(filter(None, map(_WOUND.fullmatch, lines))):
        crasher.wounds = [Wound(ip=int(each[1]), lethal=each[2] == "lethal") for each in wounds]
    others = []
    for line in lines:
        if line == "dead":
            draft.add("Dead", "yes")
        elif line in ("unconscious", "in a coma") or _WOUND.fullmatch(line):
            # It is reported only if the new card does not show it.
            draft.leave_out(line)
        else:
            others.append(line)
    return others
