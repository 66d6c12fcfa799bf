"""What rules report: facts, never sentences. `secrecy` filters them, and the cogs word them.

Events are stored under the names of their classes and fields. Rename neither, and give a new field
a default.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar, dataclass_transform

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

T = TypeVar("T")

# The audiences. OWN is the member who made a private change. Any other is a combatant's id.
# The GM is in all of them.
TABLE, OWN, GM = "table", "own", "gm"
FIGURES = "figures"
# One of the figures of the `who` beside it. If the GM runs them, others get None.
Secret = Annotated[T | None, FIGURES]
# Others get None.
GmOnly = Annotated[T | None, GM]

KINDS: dict[str, type["Event"]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Fact:
    """A frozen dataclass: an event, or a part of one."""

    # It names nobody and holds no secret, so the filter need not look inside.
    is_plain: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Who(Fact):
    """A character as they were when something happened, and who could know of them then."""

    id: str
    label: str
    gm_run: bool = False
    hidden: bool = False
    known_to: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.label


class Event(Fact):
    kind: ClassVar[str]
    # It holds dice, so /history lists it.
    has_dice: ClassVar[bool] = False

    audience: str = field(default=TABLE, kw_only=True)
    # Of a fight. `Context.emit` fills it in.
    round: int = field(default=0, kw_only=True, compare=False)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = f"{cls.__module__.split('.')[1]}.{cls.__name__}"
        if KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"There are two events called {cls.kind}")


class About(Event):
    """The table is not told of it while `who` is hidden."""

    who: Who


class Rolled(About):
    has_dice = True


class Sentence(Event):
    """A line that an earlier release stored already worded. No rule emits one."""

    text: str
    who: Who | None = None
    # It is for a game session's recap, and not for its log.
    is_headline: bool = False


@cache
def _adapter(kind: str) -> TypeAdapter[Event]:
    return TypeAdapter(KINDS[kind])


def as_json(event: Event) -> dict[str, Any]:
    fields = _adapter(event.kind).dump_python(event, mode="json", exclude_defaults=True)
    return {"event": event.kind, **fields}


def from_json(data: Event | dict[str, Any]) -> Event:
    return data if isinstance(data, Event) else _adapter(data["event"]).validate_python(data)


# For a field of a stored model that holds an event of any kind.
AnyEvent = Annotated[Event, PlainValidator(from_json), PlainSerializer(as_json)]
