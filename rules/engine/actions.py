"""What a person can do. One list of actions feeds commands, autocomplete, buttons and menus."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Generic, NamedTuple

from rules.core.errors import RuleError
from rules.engine.context import A, Context, E
from rules.engine.events import About, Event, Fact, Secret, Who

# How many targets an action takes.
NOBODY, ONE, ONE_OR_NONE, SEVERAL, ANY = range(1), range(1, 2), range(2), range(1, 100), range(100)
# The key under which an intent holds what was picked from its action's menu.
CHOICE = "choice"


class Input(NamedTuple):
    """Something that an action asks for: a text box, or a menu if it has choices."""

    key: str
    label: str
    hint: str = ""
    answer: str = ""
    choices: Collection[str] = ()
    required: bool = False
    longest: int = 100
    # For autocomplete. Other text is taken too.
    suggestions: Callable[[], Iterable[str]] = tuple


class Pick(NamedTuple):
    """One menu of a panel. What is picked from it goes into an input, as if it had been typed."""

    # The input's key. Where several menus feed one input, a dot and a word tell them apart.
    id: str
    label: str
    # Each has a line that explains it.
    options: Mapping[str, str]
    most: int = 1
    # What is picked to begin with.
    first: Sequence[str] = ()


# A panel's menus, given what has been picked so far by the keys of the inputs.
Picks = Callable[[Mapping[str, str]], Sequence[Pick]]


def unexplained(options: Iterable[object]) -> dict[str, str]:
    return dict.fromkeys(map(str, options), "")


def picks_for(inputs: Iterable[Input]) -> list[Pick]:
    """A menu for each input that has something to offer."""
    return [
        Pick(
            each.key, each.label, unexplained(each.choices or each.suggestions()), 1, [each.answer]
        )
        for each in inputs
    ]


@dataclass(frozen=True)
class Intent:
    """What someone means to do, whether they typed it or pressed it. It can be stored."""

    action: str
    actor: str = ""
    targets: tuple[str, ...] = ()
    # By the keys of the action's inputs.
    values: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Move(Generic[A, E]):
    """An intent as a rule gets it, with its people looked up."""

    context: Context[A, E]
    intent: Intent

    @property
    def actor(self) -> A:
        return self.context.actors[self.intent.actor]

    @property
    def targets(self) -> list[A]:
        return [self.context.actors[key] for key in self.intent.targets]

    @property
    def target(self) -> A:
        return self.targets[0]

    def __getitem__(self, key: str) -> str:
        return self.intent.values.get(key, "")


# Not frozen, as that is four times as slow to make, and each command makes dozens.
@dataclass(slots=True)
class Action:
    id: str
    meaning: str
    run: Callable[[Move[Any, Any]], None]
    targets: range = NOBODY
    inputs: tuple[Input, ...] = ()
    gm_only: bool = False
    # Why it cannot be done now, in the player's words.
    unavailable: str = ""
    # The keys of values that a command can give, though no form asks for them.
    typed_only: tuple[str, ...] = ()
    # One of these is picked before the inputs are asked for. Each has a line that explains it.
    menu: Mapping[str, str] = field(default_factory=dict)
    # Days pass, so it cannot be done in the middle of a fight.
    takes_time: bool = False
    # The menus of its panel, where one for each input will not do.
    picks: Picks | None = None
    # A menu leaves it out if there is plainly no use for it. It can still be typed.
    is_of_use: Callable[[], object] = lambda: True
    # It is done to someone, not by them. Given several, it is done to each in turn.
    is_for_each: bool = False
    # Outside a fight: the table is told of it.
    is_public: bool = False
    label: str = ""

    @property
    def name(self) -> str:
        """On a button or in a menu."""
        return self.label or self.id.capitalize()

    def offers(self, choice: str) -> bool:
        return not self.menu or choice in self.menu

    def why_not(self, context: Context) -> str:
        if self.gm_only and not context.is_gm:
            return f"Only the GM can use {self.id}."
        return self.unavailable


class Chance(Fact):
    """Of hitting `who`, or of their own check. It would give away their figures."""

    who: Who
    value: Secret[float]


class Preview(About):
    """What an action would roll and cost."""

    # Where each die of a pool, or each point of a rating, comes from.
    parts: Secret[Mapping[str, int]]
    # "d6" for a pool. A rating has none.
    unit: str
    actions: int
    chance: Chance | None
    # What makes a roll needless.
    certain_by: str = ""
    # Of a roll that has to succeed first, such as "focus".
    task: str = ""


class Price(About):
    """What an action would cost, as a preview. A sale's is below 0."""

    amount: int
    has: int
    # "$", or a word such as "XP".
    unit: str


def perform(context: Context[Any, Any], actions: Iterable[Action], intent: Intent) -> None:
    """Whatever does not fit the action is refused, so that nothing typed is dropped."""
    action = next((each for each in actions if each.id == intent.action), None)
    if action is None or not action.offers(intent.values.get(CHOICE, "")):
        raise RuleError("That can no longer be done.")
    if reason := action.why_not(context):
        raise RuleError(reason)
    if len(intent.targets) < action.targets.start:
        raise RuleError("That needs a target.")
    if len(intent.targets) not in action.targets:
        raise RuleError(f"That takes {'no' if action.targets == NOBODY else 'one'} target.")
    asked = [*(each.key for each in action.inputs), *action.typed_only]
    asked += [CHOICE] if action.menu else []
    for key, value in intent.values.items():
        if value and key not in asked:
            raise RuleError(f"In this game, {action.id} takes no {key}.")
    for each in action.inputs:
        if each.required and not intent.values.get(each.key):
            raise RuleError(f"That needs an answer for {each.key} ({each.label}).")
    action.run(Move(context, intent))


class _WouldRoll(Exception):
    pass


class _NoDice:
    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        raise _WouldRoll


def rehearse(context: Context[A, E], rule: Callable[[Context[A, E]], object]) -> list[Event]:
    """Run a rule on a copy, as far as its first die. It refuses what it would refuse in play."""
    encounter, actors = deepcopy((context.encounter, context.actors))
    copy = replace(
        context, dice=_NoDice(), encounter=encounter, actors=actors, events=[], is_preview=True
    )
    copy.stamp, copy.numbers, copy.map = "preview", count(1), deepcopy(context.map)
    with suppress(_WouldRoll):
        rule(copy)
    return [each for each in copy.events if isinstance(each, Preview | Price)]
