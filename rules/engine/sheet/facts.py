"""What a sheet says of itself, and of what was written on it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class References(NamedTuple):
    """The names under one key of a sheet, and those that the catalogue has for them."""

    key: str
    names: Iterable[str]
    known: Collection[str]


class Gauge(str):
    """A line of a sheet that says how much is left of something. A card draws a bar beside it."""

    share: float

    def __new__(cls, text: str, left: float, full: float) -> "Gauge":
        gauge = super().__new__(cls, text)
        gauge.share = min(max(left / full, 0), 1) if full else 0
        return gauge


# A bar's marks, which the reader of a copied card passes over.
FULL, EMPTY = "▰", "▱"


class Section(NamedTuple):
    title: str
    lines: list[str]
    # Only for the owner and the GM.
    private: bool = False


class Standing(NamedTuple):
    """A character at a glance."""

    vitals: list[str]
    troubles: list[str]
    # Only for the owner and the GM.
    secrets: Sequence[str] = ()
    # What the table can tell of the secrets, once no fight hangs on them.
    signs: Sequence[str] = ()


class Edit(NamedTuple):
    field: str
    before: str | None
    after: str | None
    # The name as it was typed, if the field had to be guessed from it.
    guessed_from: str = ""
    # For a new skill: the book's, if that is spelt nearly the same.
    resembles: str = ""

    @property
    def is_new_skill(self) -> bool:
        return self.before is None and self.after is not None


@dataclass
class Reading:
    """What came of a typed sheet. All but the edits can quote private text."""

    edits: list[Edit] = field(default_factory=list)
    # The character's name, if the text gave one. A sheet does not hold it.
    name: str = ""
    # Text that looked like a skill, and the field that it went into.
    kept: list[tuple[str, str]] = field(default_factory=list)
    # Text that was understood, and that typing cannot put on a sheet.
    left_out: list[str] = field(default_factory=list)
    # The fields that hold notes or a list.
    worded: Collection[str] = ()
    # What the sheet calls the fields that its owner names.
    own_fields: str = "skills"

    @property
    def new_skills(self) -> list[Edit]:
        return list({edit.field: edit for edit in self.edits if edit.is_new_skill}.values())

    @property
    def replaced(self) -> list[Edit]:
        """Where words, and not just a number, have been written over."""
        return [
            edit
            for edit in self.edits
            if edit.field in self.worded and edit.before and edit.before not in (edit.after or "")
        ]

    @property
    def guesses(self) -> dict[str, str]:
        """The field that each doubtful name was read as."""
        return {edit.guessed_from: edit.field for edit in self.edits if edit.guessed_from}
