"""What /combat and /sweep know of any fight: who is in it, what they can do, and who is awaited."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from rules.core.documents import ChangingDocument
from rules.core.names import fold, unused_name
from rules.engine.actions import Action, Intent, Move, perform, rehearse
from rules.engine.actors import Actor, Combatant
from rules.engine.context import Context
from rules.engine.events import About, Event
from rules.engine.prompts import ANSWER, Prompt

C = TypeVar("C", bound=Combatant)


class Encounter(ChangingDocument, Generic[C]):
    # One who has left stays here, so that their label never means another.
    combatants: dict[str, C] = {}
    # Only the first can be answered.
    prompts: list[Prompt] = []

    @property
    def prompt(self) -> Prompt | None:
        return self.prompts[0] if self.prompts else None

    @property
    def current(self) -> str | None:
        """Whose turn it is, in a fight where that is no secret."""
        return None

    @property
    @abstractmethod
    def round_number(self) -> int:
        """0 until it has begun."""

    @property
    @abstractmethod
    def has_begun(self) -> bool: ...

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def characters(self) -> Collection[str]:
        """The ids of the stored characters whose sheets it can change."""

    @abstractmethod
    def actors(self, names: Mapping[str, str], sheet_of: Callable[[str], Any]) -> dict[str, Any]:
        """Everyone in it. `names` are those of the stored characters that still exist."""

    @abstractmethod
    def begin(self, context: Context[Any, Any]) -> None: ...

    @abstractmethod
    def end(self, context: Context[Any, Any]) -> None: ...

    @abstractmethod
    def actions(self, context: Context[Any, Any], actor: Any) -> Iterable[Action]:
        """All that can be done by or to a combatant, with the reason if it cannot be done now."""

    @abstractmethod
    def resume(self, move: Move[Any, Any]) -> None:
        """Go on from a prompt that has been answered."""

    @abstractmethod
    def heading(self, context: Context[Any, Any]) -> list[Event]:
        """How things stand is told in events too, to be filtered and worded as the others are."""

    @abstractmethod
    def rows(self, context: Context[Any, Any]) -> Sequence[About]:
        """One for each combatant."""

    def perform(self, context: Context[Any, Any], intent: Intent) -> None:
        perform(context, self.actions(context, context.actors[intent.actor]), intent)

    def preview(self, context: Context[Any, Any], intent: Intent) -> list[Event]:
        """It spends nothing and rolls nothing."""
        return rehearse(context, lambda copy: copy.encounter.perform(copy, intent))

    def answer(self, context: Context[Any, Any], answer: str, **more: str) -> None:
        intent = self.prompts.pop(0).resume
        self.resume(
            Move(context, replace(intent, values={**intent.values, ANSWER: answer, **more}))
        )

    def owner_of(self, key: str) -> str:
        """The character whose owner plays a combatant."""
        return key

    def let_go(self, context: Context[Any, Any], actor: Any) -> bool:
        """Give up a character who is wanted elsewhere, if they have left."""
        return False

    def admit(self, context: Context[Any, Any], actor: Actor[Any]) -> None:
        """Their label is the name that they would like."""
        state: Any = actor.state
        sides = {fold(each.side): each.side for each in self.combatants.values()}
        state.side = sides.get(fold(state.side), state.side)
        self.combatants[actor.id], context.actors[actor.id] = state, actor
        self.give_labels({})

    def relabel(self, key: str, name: str) -> str:
        """Call them by a new name, unless another has it. Returns their label."""
        state = self.combatants[key]
        others = (each for each in self.combatants.values() if each is not state)
        if fold(name) not in [
            fold(each.label) for each in others if state.hidden or not each.hidden
        ]:
            state.label = name
            self.give_labels({})
        return state.label

    def give_labels(self, names: Mapping[str, str]) -> None:
        """A label stays, except that the hidden give theirs up: a "Mara 2" would give one away."""
        taken: set[str] = set()
        for hidden in (False, True):
            unlabelled = []
            for key, state in self.combatants.items():
                if state.hidden != hidden:
                    continue
                if state.label and fold(state.label) not in taken:
                    taken.add(fold(state.label))
                else:
                    unlabelled.append((state, names.get(key, state.label)))
            for state, name in unlabelled:
                state.label = unused_name(name, taken)
                taken.add(fold(state.label))
