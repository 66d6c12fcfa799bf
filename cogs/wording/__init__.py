"""Events in words. Each module has a table for the events of one part of the rules."""

from collections.abc import Iterable
from types import ModuleType

from bot.ui.text import SmallPrint
from cogs.wording import (
    brawl,
    building,
    countdown,
    engine,
    loot,
    now,
    nycos,
    other,
    ratings,
    spanning,
    time_combat,
)
from cogs.wording.lines import WORKING, Addressed, Wording
from rules.engine.events import GM, OWN, TABLE, Event, Sentence
from rules.engine.secrecy import UNKNOWN, Viewer, seen_by

_MODULES: tuple[ModuleType, ...] = (
    countdown,
    engine,
    now,
    ratings,
    building,
    spanning,
    brawl,
    time_combat,
    nycos,
)
_MODULES += (loot, other)
LINES: Wording = {kind: line for each in _MODULES for kind, line in each.LINES.items()}
# What a game session's recap says of an event. It says nothing of most.
HEADLINES: Wording = {
    kind: line for each in _MODULES for kind, line in getattr(each, "HEADLINES", {}).items()
}


def lines_for(viewer: Viewer, events: Iterable[Event], wording: Wording = LINES) -> list[str]:
    """What the viewer is told of the events, as plain text."""
    texts = (_word(viewer, each, wording) for each in seen_by(viewer, events))
    lines = (line for text in texts for line in text.splitlines() if line.strip())
    return list(map(_finished, lines))


def _finished(line: str) -> str:
    text = line.removeprefix(WORKING)
    text = f"S{text[1:]}" if text.startswith(UNKNOWN.label) else text
    return SmallPrint(text) if line.startswith(WORKING) else text


def _word(viewer: Viewer, event: Event, wording: Wording) -> str:
    line = wording.get(type(event), "")
    if isinstance(line, Addressed):
        line = line.to_gm if viewer.is_gm else line.to_them
    # Each of these was stored beside a line of the GM's own.
    if isinstance(event, Sentence) and viewer.is_gm and event.audience not in (TABLE, OWN, GM):
        return ""
    return line.format_map(vars(event)) if isinstance(line, str) else line(event)
