"""The sheet that each game fills in with its own fields."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, ClassVar, Self

from rules.core.documents import ChangingDocument
from rules.core.errors import RuleError
from rules.core.house_rules import HouseRules
from rules.core.names import one_line
from rules.engine.catalogue import Catalogue
from rules.engine.sheet.draft import Draft, edit_of
from rules.engine.sheet.facts import Edit, Reading, References, Section, Standing
from rules.engine.sheet.limits import HandedIn, line
from rules.engine.sheet.lists import (
    MOST_CHANGES,
    Item,
    ListField,
    changed,
    check_length,
    items_from,
    typed_list,
)
from rules.engine.sheet.naming import Naming
from rules.engine.sheet.parcels import Parcel
from rules.engine.sheet.spelling import key_of
from rules.engine.sheet.text import MISSING, read_text
from rules.engine.sheet.values import text_from

LONGEST_NOTES = 500
LONGEST_VALUE = 300


class Sheet(ChangingDocument):
    game: ClassVar[str]
    title: ClassVar[str]
    example: ClassVar[str]
    # The book's other names for fields and skills.
    aliases: ClassVar[dict[str, str]] = {}
    # What people call the fields. These are read as them, and the reply says so.
    synonyms: ClassVar[Mapping[str, str]] = {}
    # Names that people take for fields, each with what to tell them.
    not_fields: ClassVar[Mapping[str, str]] = {}
    # The keys of figures that the card prints and nobody can set.
    worked_out: ClassVar[Collection[str]] = ()
    suggested_skills: ClassVar[tuple[str, ...]] = ()
    # Skills that are also things to carry.
    countable_skills: ClassVar[Collection[str]] = ()
    # Patterns: a skill's value that is not a number, and what the card puts in brackets after one.
    rating: ClassVar[str] = ""
    aside: ClassVar[str] = ""
    # Any field can hold a counter, such as 2/3. No heading of a roster points to such a game.
    is_free_form: ClassVar[bool] = False
    # Fields that the book prints as one, such as JUMP 8/3.
    pairs: ClassVar[Mapping[str, str]] = {}
    # The titles of the card's sections.
    headings: ClassVar[tuple[str, ...]] = ()
    # The sections that are on a tab of their own, by the tab's name. The rest are on the first.
    tabs: ClassVar[Mapping[str, Collection[str]]] = {}
    # These hold a player's own words, which must not be mistaken for skills.
    personal_fields: ClassVar[tuple[str, ...]] = ("Notes",)
    # Only for the owner and the GM.
    private_fields: ClassVar[tuple[str, ...]] = ("Notes",)
    # Worked out from the other fields unless they are set. Each can depend on those before it.
    following_fields: ClassVar[tuple[str, ...]] = ()
    # Written after all the others, when many are given at once.
    last_fields: ClassVar[tuple[str, ...]] = ()
    date_fields: ClassVar[tuple[str, ...]] = ()
    # The list that a thing which is given goes into.
    gear_field: ClassVar[str | None] = None
    money_field: ClassVar[str | None] = None

    notes: Annotated[str, line(LONGEST_NOTES)] = ""
    # A game's sheets start with its book. `play_by` hands in the table's.
    catalogue: HandedIn[Catalogue] = Catalogue()

    @abstractmethod
    def values(self) -> dict[str, str]:
        """Every field that can be set, skills included, with what it holds now."""

    @abstractmethod
    def skill_names(self) -> Collection[str]: ...

    @abstractmethod
    def lists(self) -> dict[str, list[str]]:
        """The items in each of `list_fields`."""

    @abstractmethod
    def sections(self) -> list[Section]:
        """The sheet laid out for reading, derived values included."""

    @abstractmethod
    def read_section(self, draft: Draft, title: str, lines: list[str]) -> list[str]:
        """The way back from `sections`. Returns the lines that are plain names and values."""

    @abstractmethod
    def standing(self) -> Standing: ...

    @abstractmethod
    def write(self, field: str, value: str) -> None:
        """Store a value under a name from `values`, or under the name of a new skill."""

    @abstractmethod
    def write_list(self, field: str, names: list[str]) -> None: ...

    @classmethod
    def made_from(cls, text: str) -> Self:
        sheet = cls()
        sheet.paste(text)
        return sheet

    @property
    def squares_across(self) -> int:
        """On a map."""
        return 1

    @property
    def is_dead(self) -> bool:
        return False

    @property
    def list_fields(self) -> Mapping[str, ListField]:
        return {}

    def parcels(self) -> list[Parcel]:
        """All that could be given away."""
        return []

    def parcel_of(self, typed: str) -> Parcel:
        """A new thing, which is not put on the sheet."""
        raise RuleError(f"A {self.title} sheet has no list of gear.")

    def change_by(self, parcel: Parcel) -> None:
        """Its count is below 0 to take it away."""
        raise RuleError(f"A {self.title} sheet has no list of gear.")

    def for_rolls(self, typed: str) -> str | None:
        """What `@Name` stands for in a roll."""
        fields = self.for_owner().fields()
        field = self.field_named(typed) or {key_of(e): e for e in fields}.get(key_of(typed))
        return fields[field] if field and fields[field].lstrip("-").isdecimal() else None

    def play_by(self, house: HouseRules, catalogue: Catalogue) -> None:
        """Derived values depend on the server's house rules and catalogue."""
        self.catalogue = catalogue

    def __eq__(self, other: object) -> bool:
        """What was handed in does not count."""
        return type(other) is type(self) and self.model_dump() == other.model_dump()

    def references(self) -> Iterable[References]:
        """What it has from the catalogue. Rules pass over a name that is no longer there."""
        return ()

    def missing(self) -> Section:
        names = (
            name for each in self.references() for name in each.names if name not in each.known
        )
        return Section(MISSING, list(dict.fromkeys(names)))

    def listed_name(self, field: str, typed: str) -> str:
        """As the catalogue spells it. One that is missing can still be kept, or removed."""
        known = self.list_fields[field].known
        if name := known.get(typed):
            return name
        held = {key_of(name): name for name in self.lists()[field]}
        return held.get(key_of(typed)) or known.pick(typed)

    def fields(self) -> dict[str, str]:
        return {**self.values(), "Notes": self.notes}

    def cells(self) -> dict[str, str]:
        """The fields as they would be typed on a new sheet: blank where they follow the others."""
        lists = self.lists().items()
        return self.fields() | {f: typed_list(names, f, self.list_fields[f]) for f, names in lists}

    def for_owner(self) -> Self:
        """The sheet without the facts that only the GM may know."""
        return self

    def keep_secrets_of(self, old: Self) -> None:
        """Take back what `for_owner` left out, from the sheet that this one replaces."""

    def field_named(self, typed: str) -> str | None:
        """The key of `fields` that a typed name means, if the sheet has one."""
        known = Naming(type(self), self.skill_names()).known(typed)
        is_here = known and (not known.is_skill or known.name in self.skill_names())
        return known.name if known and is_here else None

    def set(self, typed: str, value: str) -> Edit:
        naming = Naming(type(self), self.skill_names())
        meaning, before = naming.meaning(typed), self.fields()
        try:
            self.put(meaning.name, value)
        except RuleError as error:
            raise RuleError(f"{error}{naming.hint(meaning)}") from None
        return edit_of(meaning, naming, before, self.fields())

    def read(self, text: str) -> Reading:
        """Set many fields from text such as `STR 4, AGI 6, pistols 3`, or from a card."""
        if not text.strip():
            return Reading()
        draft, before = Draft(self), self.fields()
        read_text(draft, text)
        draft.write()
        return draft.report(before)

    def paste(self, text: str) -> list[Edit]:
        return self.read(text).edits

    def put(self, field: str, value: str) -> None:
        """Like `set`, for a field whose exact name is known."""
        if field == "Notes":
            self.notes = text_from(self._with_notes(value.strip()), field, LONGEST_NOTES)
        elif field in self.list_fields:
            self.put_items(field, items_from(value.strip(), field, self.list_fields[field]))
        else:
            self.write(field, one_line(value, field, LONGEST_VALUE))

    def _with_notes(self, value: str) -> str:
        """`+more` adds to them, as it does to a list."""
        if not (self.notes and value.startswith("+")) or value == self.notes:
            return value
        return f"{self.notes}; {value if value[1:2].isdigit() else value[1:].strip()}"

    def put_if_different(self, field: str, value: str, as_shown: bool) -> None:
        """Writing the value that a field has anyway would stop it from following the others."""
        if value != self.fields()[field]:
            self.put(field, value)

    def put_items(self, field: str, items: list[Item]) -> None:
        changes = [item for item in items if item.sign]
        if len(changes) > MOST_CHANGES:
            raise RuleError(f"Add or remove at most {MOST_CHANGES} things at a time.")
        names, held = [item.text for item in items if not item.sign], self.lists()[field]
        if (names or not changes) and names != held:
            self.write_list(field, names)
        if changes:
            self.change_list(field, changes)
        # A list that is over the limit can still be shortened.
        if (length := len(self.lists()[field])) > len(held):
            check_length(field, self.list_fields[field], length)

    def check_room(self, field: str, more: int = 1) -> None:
        """Before play adds to a list, so that it stays short enough to import."""
        if more:
            check_length(field, self.list_fields[field], len(self.lists()[field]) + more)

    def change_list(self, field: str, changes: list[Item]) -> None:
        self.write_list(field, changed(field, self.lists()[field], changes))
