"""Values on their way to a sheet. They are written in the order that the sheet needs."""

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rules.core.errors import RuleError
from rules.engine.sheet.facts import Edit, Reading
from rules.engine.sheet.lists import Item, check_length, items_from
from rules.engine.sheet.naming import Meaning, Naming
from rules.engine.sheet.spelling import quoted
from rules.engine.sheet.values import MOST_SKILLS, erases

if TYPE_CHECKING:
    from rules.engine.sheet.base import Sheet

MOST_MENTIONS = 5
MOST_REMARKS = 200


class Entry(NamedTuple):
    meaning: Meaning
    value: str | list[Item]
    # Where it came from, to go before a refusal.
    place: str = ""
    # The figure is the one on the card, with conditions and the like counted in.
    as_shown: bool = False


class Draft:
    def __init__(self, sheet: "Sheet") -> None:
        self.sheet = sheet
        self.naming = Naming(type(sheet), sheet.skill_names())
        self.reading = Reading(worded=("Notes", *sheet.list_fields))
        self.reading.own_fields = "fields" if sheet.is_free_form else "skills"
        # Goes with each value that is added.
        self.place = ""
        self.entries: list[Entry] = []
        self._latest: dict[str, int] = {}
        self._mentions = Counter[str]()
        self._skills = 0

    @cached_property
    def printed(self) -> dict[str, list[str]]:
        """The sheet's own card. Ask before anything is written."""
        return {section.title: section.lines for section in self.sheet.sections()}

    def add(self, meaning: Meaning | str, value: str, as_shown: bool = False) -> None:
        """A plain string is a field's exact name."""
        meaning = Meaning(meaning) if isinstance(meaning, str) else meaning
        name, value = meaning.name, value.strip()
        if kind := self.sheet.list_fields.get(name):
            self.add_items(meaning, items_from(value, name, kind))
            return
        earlier = self.entries[self._latest[name]] if name in self._latest else None
        if earlier and name == "Notes":
            self.entries[self._latest[name]] = earlier._replace(value=f"{earlier.value} {value}")
        elif earlier and earlier.value != value and earlier.meaning != meaning:
            one, other = (quoted(each.guessed_from or name) for each in (earlier.meaning, meaning))
            raise RuleError(f"{one} and {other} both mean {name}. Keep one.")
        elif not (earlier and earlier.value == value and not value.startswith(("+", "-", "−"))):
            self._append(Entry(meaning, value, self.place, as_shown))

    def add_items(self, meaning: Meaning | str, items: list[Item]) -> None:
        """A list that is given twice has the items of both."""
        meaning = Meaning(meaning) if isinstance(meaning, str) else meaning
        if meaning.name not in self._latest:
            self._append(Entry(meaning, [], self.place))
        listed = self.entries[self._latest[meaning.name]].value
        assert isinstance(listed, list)
        # After `+Shotgun`, a plain item must not turn the change into the whole list.
        adds = int(bool(listed) and all(item.sign for item in listed))
        listed += [Item(text, sign or adds) for text, sign in items]
        check_length(meaning.name, self.sheet.list_fields[meaning.name], len(listed))

    def has(self, field: str) -> bool:
        return field in self._latest

    def leave_out(self, text: str) -> None:
        self.reading.left_out.append(text)
        if len(self.reading.left_out) > MOST_REMARKS:
            raise RuleError("Too little of that is a field and a value.")

    def _append(self, entry: Entry) -> None:
        name = entry.meaning.name
        self._mentions[name] += 1
        if self._mentions[name] > MOST_MENTIONS:
            raise RuleError(f"{name} is given more than {MOST_MENTIONS} times. Give it once.")
        if entry.meaning.is_skill:
            self.naming.hold(name)
            self._skills += name not in self._latest
            # All that the sheet has may go, to make room for as many.
            if self._skills > 2 * MOST_SKILLS:
                raise RuleError(f"A sheet holds at most {MOST_SKILLS} skills.")
        self._latest[name] = len(self.entries)
        self.entries.append(entry)

    def write(self) -> None:
        """Attributes come before the skills that rest on them, and those before what follows."""
        sheet, fields, seen = self.sheet, list(self.naming.words.blank), Counter[str]()

        def turn(entry: Entry) -> tuple[int, int, int]:
            name = entry.meaning.name
            seen[name] += 1
            if name in sheet.following_fields:
                return MOST_MENTIONS + 1, sheet.following_fields.index(name), seen[name]
            if name in sheet.last_fields:
                return MOST_MENTIONS + 2, 0, seen[name]
            if entry.meaning.is_skill:
                return seen[name], 1, not erases(str(entry.value))
            return seen[name], 0, fields.index(name)

        for entry in sorted(self.entries, key=turn):
            try:
                self._write(entry)
            except RuleError as error:
                place = f"{entry.place}: " if entry.place else ""
                raise RuleError(f"{place}{error}{self.naming.hint(entry.meaning)}") from None

    def _write(self, entry: Entry) -> None:
        field, value = entry.meaning.name, entry.value
        if isinstance(value, list):
            self.sheet.put_items(field, value)
        elif field in self.sheet.following_fields:
            self.sheet.put_if_different(field, value, entry.as_shown)
        else:
            self.sheet.put(field, value)

    def report(self, before: dict[str, str]) -> Reading:
        """What has been written, given the fields as they were."""
        after, reading = self.sheet.fields(), self.reading
        reading.edits = [edit_of(e.meaning, self.naming, before, after) for e in self.entries]
        if reading.left_out:
            shown = {line for section in self.sheet.sections() for line in section.lines}
            reading.left_out = [each for each in reading.left_out if each not in shown]
        return reading


def edit_of(meaning: Meaning, naming: Naming, old: dict[str, str], new: dict[str, str]) -> Edit:
    name = meaning.name
    like = "" if name in old else naming.words.book_skill_like(name)
    return Edit(name, old.get(name), new.get(name), meaning.guessed_from, like)
