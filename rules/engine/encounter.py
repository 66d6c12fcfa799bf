"""The frame of /combat. Each game fills it with its own turns, attacks and wounds."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from rules.core.errors import RuleError
from rules.engine.context import Actor, Context
from rules.engine.sheet import Sheet

S = TypeVar("S", bound=Sheet)


@dataclass
class EncounterContext(Context, Generic[S]):
    """An encounter's actors, and what has been said to the table during this command."""

    actors: dict[str, Actor[S]]
    stamp: str
    said: list[str] = field(default_factory=list)

    def say(self, text: str) -> None:
        self.said.append(text)


class Attack(NamedTuple):
    weapon: str = ""
    mods: str = ""
    luck: int = 0
    # Further targets, in a game that has `areas`.
    others: Sequence[Actor[Any]] = ()


@dataclass
class Move(Generic[S]):
    """One use of /combat do."""

    context: EncounterContext[S]
    actor: Actor[S]
    named_target: Actor[S] | None
    value: str
    others: Sequence[Actor[S]] = ()

    @property
    def target(self) -> Actor[S]:
        if self.named_target is None:
            raise RuleError("That needs a target.")
        return self.named_target


class Action(NamedTuple, Generic[S]):
    meaning: str
    run: Callable[[Move[S]], None]
    gm_only: bool = False
    # It can have more than one target.
    several: bool = False


class Choice(BaseModel):
    """A question that the encounter waits on. With no actor it is the GM's."""

    id: str
    text: str
    options: list[str]
    actor: str = ""
    note: list[str] = []


class Npc(BaseModel, Generic[S]):
    """A foe made up for one encounter, with no character of their own."""

    name: str
    sheet: S


class Encounter(BaseModel, Generic[S]):
    # Whether one attack can have several targets.
    areas: ClassVar[bool] = False

    version: int = 1
    ids: list[str] = []
    gm_run: list[str] = []
    guests: dict[str, Npc[S]] = {}
    # What each is called here. One who has left keeps theirs, so that it never means another.
    labels: dict[str, str] = {}
    # The last weapon and target of each actor.
    habits: dict[str, tuple[str, str]] = {}
    begun: bool = False
    ended: bool = False
    moves: int = 0
    # Who is still to act, the current actor first.
    queue: list[str] = []
    choice: Choice | None = None

    @property
    def current(self) -> str | None:
        return self.queue[0] if self.queue else None

    def ask(
        self,
        context: EncounterContext[S],
        actor: Actor[S] | None,
        text: str,
        options: Sequence[str],
        *note: str,
    ) -> None:
        who = actor.id if actor else ""
        self.choice = Choice(
            id=context.stamp, text=text, options=list(options), actor=who, note=list(note)
        )

    def check_turn(self, context: EncounterContext[S], actor: Actor[S]) -> None:
        """The GM can act for anyone at any time."""
        if self.current != actor.id and not context.is_gm:
            raise RuleError(f"It is not {actor.name}'s turn.")

    def begin(self, context: EncounterContext[S]) -> None:
        if self.begun or len(self.ids) < 2:
            raise RuleError("It has already begun." if self.begun else "A combat takes two.")
        self.begun = True
        self.next_turn(context)

    def leave(self, context: EncounterContext[S], actor: Actor[S]) -> None:
        was_acting = self.current == actor.id
        context.say(f"{actor.name} leaves the combat.")
        if self.choice and actor.id in (self.choice.actor, *self.choice.note):
            self.choice = None
        self.ids.remove(actor.id)
        self.guests.pop(actor.id, None)
        del context.actors[actor.id]
        # A leaver who was acting stays at the head of the queue until the turn is passed on.
        self.queue[1:] = [each for each in self.queue[1:] if each != actor.id]
        if was_acting:
            self.next_turn(context)

    @classmethod
    def foes(cls) -> Iterable[str]:
        """The names that `spawn` knows."""
        return ()

    @classmethod
    def spawn(cls, name: str) -> S | None:
        return None

    def modifiers(self, actor: Actor[S]) -> Iterable[str]:
        """The words that an attack's `mods` can hold."""
        return ()

    def choose(self, context: EncounterContext[S], choice: Choice, option: str) -> None:
        """Go on from a question that `ask` put."""

    def finish(self, context: EncounterContext[S]) -> None:
        """Say what is left over at the end."""

    @abstractmethod
    def enter(self, context: EncounterContext[S], actor: Actor[S]) -> None: ...

    @abstractmethod
    def next_turn(self, context: EncounterContext[S]) -> None:
        """End the current turn, if there is one, and find who is next."""

    @abstractmethod
    def attack(
        self, context: EncounterContext[S], attacker: Actor[S], target: Actor[S], attack: Attack
    ) -> None: ...

    @abstractmethod
    def hurt(
        self, context: EncounterContext[S], target: Actor[S], amount: int, kind: str
    ) -> None: ...

    @abstractmethod
    def heal(self, context: EncounterContext[S], target: Actor[S], amount: int) -> None: ...

    @abstractmethod
    def other_actions(self) -> dict[str, Action[S]]: ...

    @abstractmethod
    def weapons(self, actor: Actor[S]) -> Iterable[str]: ...

    @abstractmethod
    def heading(self) -> str: ...

    @abstractmethod
    def standing(self, actor: Actor[S], exact: bool) -> str:
        """An actor's line on the tracker. Without `exact` it gives no figures."""
