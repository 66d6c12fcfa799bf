"""The one place that decides what a reader may know of what happened."""

from collections.abc import Collection, Iterable
from dataclasses import fields
from functools import cache
from typing import Any, NamedTuple, TypeVar

from rules.core.copies import changed
from rules.engine.events import FIGURES, GM, TABLE, Event, Fact, Who

E = TypeVar("E", bound=Event)

UNKNOWN = Who("", "someone unknown")
_BARE = {str, int, bool, float, type(None)}


class Viewer(NamedTuple):
    is_gm: bool = False
    # Their audiences besides the table: the combatants whom they play, and perhaps OWN.
    audiences: Collection[str] = ()

    def hears(self, audience: str) -> bool:
        return self.is_gm or audience == TABLE or audience in self.audiences

    def knows(self, who: Who) -> bool:
        return not who.hidden or any(map(self.hears, (who.id, *who.known_to)))

    def sees_figures_of(self, who: Who) -> bool:
        return not who.gm_run or self.hears(who.id)


THE_TABLE, THE_GM = Viewer(), Viewer(is_gm=True)


def seen_by(viewer: Viewer, events: Iterable[E]) -> list[E]:
    """The events that are meant for the viewer, less the names and fields that are not."""
    if viewer.is_gm:
        return list(events)
    return [
        _masked(viewer, each)
        for each in events
        if viewer.hears(each.audience) and (each.audience != TABLE or is_known(viewer, each))
    ]


def is_known(viewer: Viewer, value: object) -> bool:
    who = getattr(value, "who", value)
    return not isinstance(who, Who) or viewer.knows(who)


def _masked(viewer: Viewer, value: Any) -> Any:
    """A value that hides nothing is given back as it is."""
    if isinstance(value, Who):
        if not value.hidden:
            return value
        return Who(value.id, value.label, value.gm_run) if viewer.knows(value) else UNKNOWN
    if isinstance(value, (tuple, list)):
        # Even the length of a list would give a hidden one away.
        return tuple([_masked(viewer, each) for each in value if is_known(viewer, each)])
    if not isinstance(value, Fact) or value.is_plain:
        return value
    fact: Any = value
    changes: dict[str, object] = {}
    for name, secrecy in _fields_of(fact.__class__):
        held = getattr(fact, name)
        if GM in secrecy or (FIGURES in secrecy and not viewer.sees_figures_of(fact.who)):
            changes[name] = None
        elif type(held) not in _BARE and (masked := _masked(viewer, held)) is not held:
            changes[name] = masked
    return changed(fact, **changes) if changes else fact


@cache
def _fields_of(kind: Any) -> list[tuple[str, tuple[str, ...]]]:
    return [(each.name, getattr(each.type, "__metadata__", ())) for each in fields(kind)]
