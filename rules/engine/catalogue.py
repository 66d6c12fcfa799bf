"""The games' lists of things, kept as TOML beside their rules and checked as they load."""

import tomllib
from collections import Counter
from importlib.resources import files
from typing import ClassVar, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict

from rules.core.names import fold


class Entry(NamedTuple):
    """What /lookup shows about one thing, in plain text."""

    name: str
    kind: str
    lines: list[str]


class Part(BaseModel):
    """Data from a catalogue file. A key that is misspelt there is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Item(Part):
    kind: ClassVar[str]

    name: str

    def describe(self) -> list[str]:
        raise NotImplementedError

    @property
    def entry(self) -> Entry:
        return Entry(self.name, self.kind, [line for line in self.describe() if line])


T = TypeVar("T", bound=Item)


def load(package: str, file: str, model: type[T]) -> dict[str, T]:
    """The tables of `data/<file>.toml` by name, in the order of the file."""
    text = (files(package) / "data" / f"{file}.toml").read_text(encoding="utf-8")
    items = {name: model(name=name, **row) for name, row in tomllib.loads(text).items()}
    if alike := [name for name, count in Counter(map(fold, items)).items() if count > 1]:
        raise ValueError(f"{file}.toml has more than one {alike[0]}")
    return items
