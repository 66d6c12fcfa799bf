"""What a game gives to /character, /check, /combat and /lookup, so that they need know no game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from rules.core.errors import RuleError
from rules.dice.fairness import Aim
from rules.engine.actions import Action, Pick
from rules.engine.actors import Actor
from rules.engine.catalogue import Catalogue, Entry
from rules.engine.context import Context
from rules.engine.encounter.turns import Combat
from rules.engine.events import Event
from rules.engine.homebrew.kinds import Kind
from rules.engine.sheet import Sheet

S = TypeVar("S", bound=Sheet)
T = TypeVar("T")


class CheckRequest(NamedTuple):
    """A check as it was typed."""

    what: str
    vs: str = ""
    luck: int = 0
    mods: str = ""


class CheckResult(NamedTuple):
    """What a command needs besides the events, of which the first leads with the outcome."""

    success: bool | None
    # A button's label, and what `Checks.second_chance` needs to act on it.
    second_chance: tuple[str, str] | None = None
    # A contest that calls for another round.
    goes_on: bool = False


class Page(NamedTuple):
    """Where a character stands in a guided task, and what they can do next."""

    standing: Sequence[Event]
    # Their ids are in the addresses of buttons that have been sent, so they must not change.
    actions: Sequence[Action] = ()


Guide = Callable[[Context, Actor[S]], Page]
Contest = Callable[[Context, Actor[S], CheckRequest, Actor[S], CheckRequest], CheckResult]


@dataclass(frozen=True)
class Checks(Generic[S]):
    check: Callable[[Context, Actor[S], CheckRequest], CheckResult]
    # Which dice a check wants.
    aim: Aim
    # For autocomplete: what can be checked, against what, and with which modifiers.
    checkable: Callable[[S], Iterable[str]]
    difficulties: Sequence[str] = ()
    modifiers: Callable[[S], Iterable[str]] = lambda _: ()
    # The menus of a check's panel, given what has been picked. Those that feed `what` are on the
    # sheet too.
    picks: Callable[[Context, Actor[S], Mapping[str, str]], Sequence[Pick]] = lambda *_: ()
    contest: Contest[S] | None = None
    second_chance: Callable[[Context, Actor[S], str], CheckResult] | None = None


@dataclass(frozen=True)
class Game(Generic[S]):
    """All but the sheet is optional."""

    sheet: type[S]
    checks: Checks[S] | None = None
    combat: type[Combat[S]] | None = None
    # /character build and /character advance
    build: Guide[S] | None = None
    advance: Guide[S] | None = None
    advance_label: str = "Advance"
    # What can be done from the sheet, outside a fight.
    upkeep: Guide[S] | None = None
    book: Catalogue = field(default_factory=Catalogue)
    # For /lookup: the game's own part of a catalogue, and anything else that it explains.
    entries: Callable[[Catalogue], Iterable[Entry]] = lambda _: ()
    # Refuses a sheet from a file for what neither its model nor its `references` can tell.
    audit: Callable[[S], None] = lambda _: None
    # What a table can add to the book.
    homebrew: Sequence[Kind] = ()
    ready_made: Mapping[str, Callable[[], S]] = field(default_factory=dict)
    # For a game whose book has no bestiary.
    stock_foes: Mapping[str, Callable[[], S]] = field(default_factory=dict)

    def need(self, part: T | None, what: str) -> T:
        """One of the game's optional parts, for a command that cannot do without it."""
        if part is None:
            raise RuleError(f"I have no rules for {what} in {self.sheet.title}.")
        return part
