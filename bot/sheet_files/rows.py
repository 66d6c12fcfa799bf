"""Reading a roster that has a row for each character."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.sheet_files.cells import check_date, is_number, number_for, readings
from bot.sheet_files.columns import (
    GAME,
    HIDDEN,
    NAME,
    OWN_COLUMNS,
    SKILLS,
    Column,
    Kind,
    blank_fields,
    classify,
    games_with,
    skill_named,
    with_doubt,
)
from bot.sheet_files.grids import LONGEST_HEADING, Grid, letters
from bot.sheet_files.limits import MOST_COLUMNS
from bot.sheet_files.roster import Existing, Member, Roster, check_same_game, game_named, remarks_on
from rules.core.errors import RuleError
from rules.core.names import fold, tidy_name
from rules.engine.catalogue import Catalogue
from rules.engine.sheet import Sheet, erases
from rules.engine.sheet.draft import Draft
from rules.engine.sheet.lists import items_from
from rules.engine.sheet.naming import NOT_A_FIELD, Meaning, Naming
from rules.engine.sheet.spelling import key_of, quoted
from rules.engine.sheet.text import read_text
from rules.engine.sheet.values import switch_from
from rules.registry import GAMES

# The rows that spreadsheets add under a table.
SUMS = ("total", "totals", "grandtotal", "subtotal", "sum", "average")
_FIGURES = re.compile(r"\d[\d.,]* ?(?:(?:/|of) ?\d+(?:d6)?|\([^()]{1,30}\)|lbs?|ft)")


class TableReader:
    """One grid that has a header. `game` is the one asked for, and `usual` the last resort."""

    def __init__(
        self, grid: Grid, game: str | None, usual: str, existing: Existing, catalogue: Catalogue
    ) -> None:
        assert grid.header_at is not None
        self._grid, self._top = grid, grid.header_at
        self._asked, self._usual, self._existing = game, usual, existing
        self._catalogue = catalogue
        width = min(max(map(len, grid.rows[self._top :])), MOST_COLUMNS)
        self._header = [self._text(self._top, at)[:LONGEST_HEADING] for at in range(width)]
        own = [OWN_COLUMNS.get(key_of(heading)) for heading in self._header]
        self._check_once({at: name for at, name in enumerate(own) if name})
        self._own = {name: at for at, name in enumerate(own) if name}
        self._clues = Counter(game for heading in self._header for game in games_with(heading))
        filled = [at for at in range(self._top + 1, len(grid.rows)) if any(grid.rows[at])]
        body = [at for at in filled if grid.rows[at] != grid.header]
        self._sums = [at for at in body if key_of(self._own_text(at, NAME)) in SUMS]
        self._sums = [at for at in self._sums if not self._own_text(at, GAME)]
        self.rows = [at for at in body if at not in self._sums]

    def read_into(self, roster: Roster) -> None:
        names = {row: self._name(row) for row in self.rows}
        games = {row: self._game(row, name) for row, name in names.items()}
        columns = {}
        for game in dict.fromkeys(games.values()):
            theirs = {row: name for row, name in names.items() if games[row] == game}
            columns[game] = self._columns(game, theirs)
            label = f" for {GAMES[game].sheet.title}" if len(set(games.values())) > 1 else ""
            roster.remarks += self._remarks(game, columns[game], list(theirs), label)
        roster.remarks += [f"{self._grid.place(row)} is left out, as a sum." for row in self._sums]
        for row, name in names.items():
            old = self._existing.get(fold(name))
            kind = GAMES[games[row]].sheet
            sheet = old.model_copy(deep=True) if old else kind(catalogue=self._catalogue)
            roster.remarks += self._fill(sheet, row, columns[games[row]])
            with self._at(row, self._own.get(HIDDEN)):
                hidden = switch_from(self._own_text(row, HIDDEN) or "no", HIDDEN)
            roster.add(Member(name, sheet, hidden, self._grid.place(row)))

    @contextmanager
    def _at(self, row: int, column: int | None) -> Iterator[None]:
        try:
            yield
        except RuleError as error:
            raise RuleError(f"{self._grid.place(row, column)}: {_for_a_cell(error)}") from None

    def _text(self, row: int, column: int) -> str:
        return "".join(self._grid.rows[row][column : column + 1])

    def _own_text(self, row: int, name: str) -> str:
        return self._text(row, self._own[name]) if name in self._own else ""

    def _check_once(self, names: dict[int, str]) -> None:
        first: dict[str, int] = {}
        for column, name in names.items():
            if (other := first.setdefault(name, column)) != column:
                where = self._grid.place(self._top, column)
                raise RuleError(
                    f"{where}: {self._grid.column_name(other)} is {name} too. Keep one."
                )

    def _name(self, row: int) -> str:
        with self._at(row, self._own[NAME]):
            if not (name := self._own_text(row, NAME)):
                raise RuleError("The row has values and no name.")
            return tidy_name(name)

    def _game(self, row: int, name: str) -> str:
        old = self._existing.get(fold(name))
        with self._at(row, self._own.get(GAME)):
            typed = self._own_text(row, GAME)
            game = game_named(typed) if typed else self._game_by_header(old)
            check_same_game(name, game, self._asked, old)
        return game

    def _game_by_header(self, old: Sheet | None) -> str:
        games = [name for name, game in GAMES.items() if not game.sheet.is_free_form]
        most = max(self._clues[game] for game in games)
        likeliest = [game for game in games if self._clues[game] == most]
        # A roster can share a word or two with another game, but not all of its attributes.
        for game in filter(None, (self._asked, old.game if old else None)):
            if most - self._clues[game] < 3 or game not in games:
                return game
        if likeliest == games:
            return self._usual
        if likeliest[1:]:
            titles = " or ".join(GAMES[game].sheet.title for game in likeliest)
            raise RuleError(f"Is this {titles}? Give the game option, or add a Game column.")
        return likeliest[0]

    def _pair_maximums(self, columns: list[Column], naming: Naming) -> None:
        """Beside Max HP, plain HP is what is left of it."""
        headed = zip(self._header, columns, strict=True)
        maximums = {column.name for heading, column in headed if "max" in key_of(heading)}
        names = {column.name for column in columns}
        for at, (kind, name) in enumerate(columns):
            left, is_plain = f"{name} left", "max" not in key_of(self._header[at])
            is_field = kind in (Kind.FIELD, Kind.RENAMED) and left in naming.words.blank
            if is_field and is_plain and name in maximums and left not in names:
                columns[at] = Column(Kind.RENAMED, left)

    def _columns(self, game: str, names: dict[int, str]) -> list[Column]:
        olds = filter(None, (self._existing.get(fold(name)) for name in names.values()))
        naming = Naming(GAMES[game].sheet, [name for old in olds for name in old.skill_names()])
        columns = []
        for at, heading in enumerate(self._header):
            with self._at(self._top, at):
                values = [self._text(row, at) for row in names]
                columns.append(classify(heading, game, values, naming))
        self._pair_maximums(columns, naming)
        # Two columns of words can go into one field, and two of numbers cannot.
        taken = {each.name for each in columns if each.kind is Kind.FIELD}
        for at, (kind, name) in enumerate(columns):
            if (
                kind is Kind.RENAMED
                and name != "Notes"
                and name not in GAMES[game].sheet().list_fields
            ):
                columns[at] = (
                    Column(Kind.LEFT_OUT, self._header[at]) if name in taken else columns[at]
                )
                taken.add(name)
        for kinds, key in (([Kind.FIELD], str), ([Kind.SKILL, Kind.GUESSED], fold)):
            self._check_once({at: key(c.name) for at, c in enumerate(columns) if c.kind in kinds})
        return columns

    def _remarks(
        self, game: str, columns: list[Column], rows: list[int], label: str
    ) -> Iterator[str]:
        label += f" in tab {quoted(self._grid.tab)}" if self._grid.tab else ""
        pairs = zip(self._header, columns, strict=True)
        if renamed := [f"{quoted(h)} as {c.name}" for h, c in pairs if c.kind is Kind.RENAMED]:
            yield f"Columns read as fields{label}: {', '.join(renamed)}."
        if guessed := [with_doubt(c.name, game) for c in columns if c.kind is Kind.GUESSED]:
            yield f"Columns taken as new skills{label}: {', '.join(guessed)}."
        left_out = [
            quoted(each.name)
            if each.name
            else f"{at + 1 if self._grid.is_turned else letters(at)} (no heading)"
            for at, each in enumerate(columns)
            if each.kind is Kind.LEFT_OUT
            and (
                any(self._text(row, at) for row in rows)
                or (each.name and not games_with(each.name))
            )
        ]
        if left_out:
            yield (
                f"Columns left out{label}, as no field or skill: {', '.join(left_out)}. "
                "To make one a skill, put “Skill:” before its heading."
            )

    def _fill(self, sheet: Sheet, row: int, columns: list[Column]) -> list[str]:
        """Returns the remarks on its cells."""
        draft, listed = Draft(sheet), self._own_text(row, SKILLS)
        for at, column in enumerate(columns):
            with self._at(row, at):
                if (row, at) in self._grid.broken and column.kind is not Kind.LEFT_OUT:
                    raise RuleError("the formula has no result. Type the value in its place.")
                if column.kind not in (Kind.LEFT_OUT, Kind.OWN) and self._text(row, at):
                    draft.place = self._grid.place(row, at)
                    self._add(draft, column, at, self._text(row, at))
        if listed and not erases(listed):
            draft.place = self._grid.place(row, self._own[SKILLS])
            with self._at(row, self._own[SKILLS]):
                self._add_skills(draft, listed)
        try:
            draft.write()
        except RuleError as error:
            raise RuleError(_for_a_cell(error)) from None
        return remarks_on(draft.reading, self._grid.place(row))

    def _add(self, draft: Draft, column: Column, at: int, text: str) -> None:
        sheet, is_skill = draft.sheet, column.kind in (Kind.SKILL, Kind.GUESSED)
        field = (is_skill and draft.naming.held(column.name)) or column.name
        if listing := sheet.list_fields.get(field):
            # A roster states its values, and -5 a day is no order to remove something.
            is_change = text[1:2].isalpha() and " + " not in text
            draft.add_items(field, items_from(text, field, listing, signed=is_change))
            return
        if not is_skill and field in draft.naming.words.numbers and _FIGURES.fullmatch(text):
            # Such as 8/40 or 14 (SOAK 7).
            read_text(draft, f"{field} {text}")
            return
        if is_skill or is_number(blank_fields(sheet.game)[field]):
            others = (self._text(each, at) for each in self.rows)
            text = number_for(sheet, field, text, self._grid.decimal_point, others)
        elif field in sheet.date_fields:
            check_date(text)
        if not (is_skill and erases(text) and field not in sheet.skill_names()):
            draft.add(Meaning(field, is_skill), text)

    def _add_skills(self, draft: Draft, text: str) -> None:
        """A cell such as `pistols 3, running 2`."""
        listed = Draft(draft.sheet)
        read_text(listed, text.replace(" + ", ", "))
        for meaning, value, *_ in listed.entries:
            if not meaning.is_skill or not isinstance(value, str):
                raise RuleError(f"{meaning.name} is not a skill. Give it a column of its own.")
            name = draft.naming.held(meaning.name) or skill_named(meaning.name, draft.sheet.game)
            if draft.has(name):
                raise RuleError(f"the row gives {name} twice. Keep one.")
            if not erases(value) or name in draft.sheet.skill_names():
                draft.add(Meaning(name, is_skill=True), readings(value, decimal_point=True)[0])
        draft.reading.left_out += listed.reading.left_out


def _for_a_cell(error: RuleError) -> str:
    """A cell holds the value itself, so advice on typing would mislead."""
    return str(error).replace(", or a change such as +1", "").removesuffix(NOT_A_FIELD)
