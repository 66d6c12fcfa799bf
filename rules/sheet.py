"""What the three games' character sheets have in common."""

import re
from abc import abstractmethod
from collections.abc import Iterable, MutableMapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import BaseModel

from rules.errors import RuleError
from rules.house_rules import HouseRules
from rules.names import fold, one_line, suggestion, tidy_name

T = TypeVar("T")

MOST_SKILLS = 60
LONGEST_NOTES = 500
ERASERS = ("none", "-", "remove", "auto")
_NUMBER = re.compile(r"([+-]?) *(\d{1,6})")
# Commas part the entries, except in the notes, which run to the end of their line.
_ENTRY = re.compile(r"[ \t]*notes\b[^\n]*|[^,;\n]+", re.IGNORECASE)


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


class Sheet(BaseModel):
    game: ClassVar[str]
    title: ClassVar[str]
    example: ClassVar[str]
    aliases: ClassVar[dict[str, str]] = {}
    text_fields: ClassVar[tuple[str, ...]] = ("notes",)
    suggested_skills: ClassVar[tuple[str, ...]] = ()
    # Only for the owner and the GM.
    private_fields: ClassVar[tuple[str, ...]] = ("Notes",)
    # Worked out from the other fields unless they are set. Each can depend on those before it.
    following_fields: ClassVar[tuple[str, ...]] = ()
    date_fields: ClassVar[tuple[str, ...]] = ()
    # The list that a thing which is given goes into.
    gear_field: ClassVar[str | None] = None

    version: int = 1
    notes: str = ""

    @abstractmethod
    def values(self) -> dict[str, str]:
        """Every field that can be set, skills included, with what it holds now."""

    @abstractmethod
    def sections(self) -> list[Section]:
        """The sheet laid out for reading, derived values included."""

    @abstractmethod
    def standing(self) -> Standing: ...

    @abstractmethod
    def write(self, field: str, value: str) -> None:
        """Store a value under a name from `values`, or under the name of a new skill."""

    @classmethod
    def made_from(cls, text: str) -> Self:
        sheet = cls()
        sheet.paste(text)
        return sheet

    def play_by(self, house: HouseRules) -> None:
        """For a sheet whose derived values depend on the server's house rules."""

    def fields(self) -> dict[str, str]:
        return {**self.values(), "Notes": self.notes}

    def cells(self) -> dict[str, str]:
        """The fields as they would be typed on a new sheet: blank where they follow the others."""
        return self.fields()

    def for_owner(self) -> Self:
        """The sheet without the facts that only the GM may know."""
        return self

    def keep_secrets_of(self, old: Self) -> None:
        """Take back what `for_owner` left out, from the sheet that this one replaces."""

    def field_named(self, typed: str) -> str | None:
        """The key of `fields` that a typed name means, if the sheet has one."""
        fields = self.fields()
        field = self._known(typed, fields)
        return field if field in fields else None

    def set(self, typed: str, value: str) -> Edit:
        before = self.fields()
        field = self._known(typed, before) or tidy_name(typed)
        try:
            self.put(field, value)
        except RuleError as error:
            hint = "" if field in before else suggestion(field, before)
            raise RuleError(f"{error}{hint}") from None
        return Edit(field, before.get(field), self.fields().get(field))

    def put(self, field: str, value: str) -> None:
        """Like `set`, for a field whose exact name is known."""
        if field == "Notes":
            self.notes = text_from(value, field, LONGEST_NOTES)
        else:
            self.write(field, value.strip())

    def paste(self, text: str) -> list[Edit]:
        """Set many fields from text such as `STR 4, AGI 6, pistols 3`."""
        entries = filter(None, map(str.strip, _ENTRY.findall(text)))
        return [self.set(*self._split(entry)) for entry in entries]

    def _known(self, typed: str, fields: Iterable[str]) -> str | None:
        names = {fold(name): name for name in fields}
        return names.get(fold(typed)) or self.aliases.get(fold(typed))

    def _split(self, entry: str) -> tuple[str, str]:
        words = entry.split()
        # A value that is text can hold a colon or a number of its own.
        if words[1:] and fold(words[0]) in self.text_fields:
            return words[0], " ".join(words[1:]).lstrip(":= ")
        if marked := re.fullmatch(r"([^\d:=]+)[:=](.+)", entry, re.DOTALL):
            return marked[1], marked[2]
        if len(words) < 2:
            raise RuleError(f"“{entry[:50]}” needs a field and a value, as in {self.example}.")
        # Names and values can both be several words: a value starts at a number, or is the last.
        numbers = (at for at, word in enumerate(words) if at and _NUMBER.match(word))
        cut = next(numbers, len(words) - 1)
        return " ".join(words[:cut]), " ".join(words[cut:])


def number_from(value: str, field: str, current: int, highest: int) -> int:
    """A number, or with a sign before it a change to the current one."""
    if not (found := _NUMBER.fullmatch(value.replace("−", "-"))):
        hint = " Put a comma between fields." if " " in value else ""
        raise RuleError(f"{field} takes a whole number, or a change such as +1.{hint}")
    number = int(found[1] + found[2]) + (current if found[1] else 0)
    if not 0 <= number <= highest:
        raise RuleError(f"{field} can be from 0 to {highest:,}.")
    return number


def text_from(value: str, field: str, longest: int) -> str:
    return "" if erases(value) else one_line(value, field, longest)


def list_from(value: str, field: str, most: int, known: Iterable[str] = ()) -> list[str]:
    """Items parted by ` + ` or new lines. Names can hold commas, so those part only known ones."""
    names = set(map(fold, known)) if re.search("[,;]", value) else set()
    items: list[str] = []
    for item in [] if erases(value) else re.split(r" \+ |\n", value):
        parts = re.split("[,;]", item)
        is_several = fold(item) not in names and all(fold(each) in names for each in parts)
        items += filter(None, map(str.strip, parts if is_several else [item]))
    if len(items) > most:
        raise RuleError(f"{field} can list at most {most} things.")
    return items


def erases(value: str) -> bool:
    return fold(value) in ERASERS


def put_skill(skills: MutableMapping[str, T], name: str, skill: T) -> None:
    if name not in skills and len(skills) >= MOST_SKILLS:
        raise RuleError(f"A sheet holds at most {MOST_SKILLS} skills. Set one to none first.")
    skills[name] = skill


def remove_skill(skills: MutableMapping[str, Any], name: str) -> None:
    if skills.pop(name, None) is None:
        raise RuleError(f"There is no skill called “{name}” to remove.")


def write_score(skills: dict[str, int], name: str, value: str, highest: int) -> None:
    """Set or remove a skill that is a plain number."""
    if erases(value):
        remove_skill(skills, name)
    else:
        put_skill(skills, name, number_from(value, name, skills.get(name, 0), highest))
