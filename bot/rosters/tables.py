"""Reading a roster that has a row for each character."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.rosters.cells import check_date, is_number, number_for, read_switch
from bot.rosters.columns import (
    GAME,
    HIDDEN,
    NAME,
    OWN_COLUMNS,
    SKILLS,
    Column,
    Kind,
    blank_fields,
    classify,
    field_named,
    games_with,
    skill_named,
    with_doubt,
)
from bot.rosters.grids import LONGEST_HEADING, Grid, letters
from bot.rosters.limits import MOST_COLUMNS
from bot.rosters.roster import Existing, Member, Roster, check_same_game, game_named, key_of, quoted
from rules.errors import RuleError
from rules.games import GAMES
from rules.names import fold, tidy_name
from rules.sheet import MOST_SKILLS, Sheet, erases

# The rows that spreadsheets add under a table.
SUMS = ("total", "totals", "grandtotal", "subtotal", "sum", "average")


class Cell(NamedTuple):
    column: int
    field: str
    text: str


class TableReader:
    """One grid that has a header. `game` is the one asked for, and `usual` the last resort."""

    def __init__(self, grid: Grid, game: str | None, usual: str, existing: Existing) -> None:
        assert grid.header_at is not None
        self._grid, self._top = grid, grid.header_at
        self._asked, self._usual, self._existing = game, usual, existing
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
            sheet = old.model_copy(deep=True) if old else GAMES[games[row]].sheet()
            self._fill(sheet, row, columns[games[row]])
            with self._at(row, self._own.get(HIDDEN)):
                hidden = read_switch(self._own_text(row, HIDDEN) or "no")
            roster.add(Member(name, sheet, hidden, self._grid.place(row)))

    @contextmanager
    def _at(self, row: int, column: int | None) -> Iterator[None]:
        try:
            yield
        except RuleError as error:
            # A cell holds one value, so advice on typing changes or several fields would mislead.
            reason = re.sub(
                r", or a change such as \+1| Put a comma between fields\.", "", str(error)
            )
            raise RuleError(f"{self._grid.place(row, column)}: {reason}") from None

    def _text(self, row: int, column: int) -> str:
        return "".join(self._grid.rows[row][column : column + 1])

    def _own_text(self, row: int, name: str) -> str:
        return self._text(row, self._own[name]) if name in self._own else ""

    def _check_once(self, names: dict[int, str]) -> None:
        first: dict[str, int] = {}
        for column, name in names.items():
            if (other := first.setdefault(name, column)) != column:
                where = self._grid.place(self._top, column)
                raise RuleError(f"{where}: column {letters(other)} is {name} too. Keep one.")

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
        most = max(self._clues[game] for game in GAMES)
        likeliest = [game for game in GAMES if self._clues[game] == most]
        # A roster can share a word or two with another game, but not all of its attributes.
        for game in filter(None, (self._asked, old.game if old else None)):
            if most - self._clues[game] < 3:
                return game
        if len(likeliest) == len(GAMES):
            return self._usual
        if likeliest[1:]:
            titles = " or ".join(GAMES[game].sheet.title for game in likeliest)
            raise RuleError(f"Is this {titles}? Give the game option, or add a Game column.")
        return likeliest[0]

    def _columns(self, game: str, names: dict[int, str]) -> list[Column]:
        olds = filter(None, (self._existing.get(fold(name)) for name in names.values()))
        held = {fold(f) for old in olds for f in old.fields() if f not in blank_fields(game)}
        present = {field_named(heading, game) for heading in self._header}
        columns = []
        for at, heading in enumerate(self._header):
            with self._at(self._top, at):
                values = [self._text(row, at) for row in names]
                columns.append(classify(heading, game, values, present, held))
        for kinds, key in (([Kind.FIELD], str), ([Kind.SKILL, Kind.GUESSED], fold)):
            self._check_once({at: key(c.name) for at, c in enumerate(columns) if c.kind in kinds})
        return columns

    def _remarks(
        self, game: str, columns: list[Column], rows: list[int], label: str
    ) -> Iterator[str]:
        label += f" in tab {quoted(self._grid.tab)}" if self._grid.tab else ""
        if guessed := [with_doubt(c.name, game) for c in columns if c.kind is Kind.GUESSED]:
            yield f"Columns taken as new skills{label}: {', '.join(guessed)}."
        left_out = [
            quoted(each.name) if each.name else f"{letters(at)} (no heading)"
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

    def _fill(self, sheet: Sheet, row: int, columns: list[Column]) -> None:
        """Attributes come before the skills that rest on them, and those before what follows."""
        for at, column in enumerate(columns):
            if (row, at) in self._grid.broken and column.kind is not Kind.LEFT_OUT:
                where = self._grid.place(row, at)
                raise RuleError(f"{where}: the formula has no result. Type the value in its place.")
        cells = [Cell(at, each.name, self._text(row, at)) for at, each in enumerate(columns)]
        cells = [cell for cell in cells if cell.text]
        fields = {c.field: c for c in cells if columns[c.column].kind is Kind.FIELD}
        skills = [c for c in cells if columns[c.column].kind in (Kind.SKILL, Kind.GUESSED)]
        leading = [name for name in blank_fields(sheet.game) if name not in sheet.following_fields]
        self._write(sheet, row, [fields[name] for name in leading if name in fields])
        self._write(sheet, row, self._spelt_as_on(sheet, row, skills + self._listed(sheet, row)))
        for name in sheet.following_fields:
            self._write(sheet, row, [fields[name]] if name in fields else [])

    def _listed(self, sheet: Sheet, row: int) -> list[Cell]:
        """The skills in a cell such as `pistols 3, running 2`."""
        text, cells = self._own_text(row, SKILLS), []
        entries = [] if erases(text) else re.split(r"[,;\n]| \+ ", text)
        with self._at(row, self._own.get(SKILLS)):
            if len(entries) > 2 * MOST_SKILLS:
                raise RuleError(f"A sheet holds at most {MOST_SKILLS} skills.")
            for entry in filter(None, map(str.strip, entries)):
                name, _, rating = re.sub("[:=]", " ", entry).strip().rpartition(" ")
                if not name or field_named(name, sheet.game):
                    raise RuleError(f"{quoted(entry)} is not a skill followed by its rating.")
                cells.append(Cell(self._own[SKILLS], skill_named(name, sheet.game), rating))
        return cells

    def _spelt_as_on(self, sheet: Sheet, row: int, skills: list[Cell]) -> list[Cell]:
        fields = sheet.fields() if skills else {}
        held = {fold(name): name for name in fields if name not in blank_fields(sheet.game)}
        cells: dict[str, Cell] = {}
        for cell in skills:
            key = fold(cell.field)
            if key in cells:
                where = self._grid.place(row, cell.column)
                raise RuleError(f"{where}: the row gives {cell.field} twice. Keep one.")
            if key in held or not erases(cell.text):
                cells[key] = cell._replace(field=held.get(key, cell.field))
        return list(cells.values())

    def _write(self, sheet: Sheet, row: int, cells: list[Cell]) -> None:
        now = sheet.fields() if cells else {}
        for column, field, text in cells:
            blank = blank_fields(sheet.game).get(field)
            with self._at(row, column):
                if blank is None or is_number(blank):
                    others = (self._text(each, column) for each in self.rows)
                    text = number_for(sheet, field, text, self._grid.decimal_point, others)
                elif field in sheet.date_fields:
                    check_date(text)
                elif blank == "no":
                    text = "yes" if read_switch(text) else "no"
                # Writing a value again would pin one that follows, or wipe a skill's clocks.
                if text != now.get(field):
                    sheet.put(field, text)
