"""Homebrew from a spreadsheet that has the headings of one of a book's tables."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from bot.sheet_files.formats import is_json, is_workbook, text_of
from bot.sheet_files.grids import HEADER_WITHIN, LONGEST_HEADING, Grid, read_delimited
from bot.sheet_files.limits import MOST_PACKED
from bot.sheet_files.packs import Pack, read_pack
from bot.sheet_files.rows import SUMS
from bot.sheet_files.xlsx import read_workbook
from rules.core.errors import RuleError
from rules.core.names import fold, tidy_name
from rules.engine.homebrew.fields import is_blank, word_key
from rules.engine.homebrew.kinds import Kind, Recipe
from rules.engine.sheet.spelling import key_of, quoted
from rules.homebrew import OwnEntry
from rules.registry import GAMES

MOST_HEADINGS, MOST_REMARKS = 40, 20


class Header(NamedTuple):
    game: str
    kind: Kind
    names_at: int
    # The headings of the kind's fields, by their columns.
    fields: dict[int, str]


@lru_cache(maxsize=1)
def _words() -> list[tuple[str, Kind, set[str], dict[str, str]]]:
    """For each kind, by their keys: what heads its names, and its fields."""
    return [
        (
            game,
            kind,
            {word_key(each + plural) for each in kind.titles for plural in ("", "s", " name")},
            {word_key(n): e.heading for e in kind.fields for n in (e.heading, *e.aliases)},
        )
        for game in GAMES
        for kind in GAMES[game].homebrew
    ]


def _header_in(row: Sequence[str], below: Sequence[str] = ()) -> Header | None:
    """The kind that its title names goes first, and then the one that has most of its columns.

    NycosRPG's two tables have the same headings, and differ only in what is `below` them.
    """
    keys = [word_key(cell[:LONGEST_HEADING]) for cell in row[:MOST_HEADINGS]]
    fits = []
    for game, kind, titles, headings in _words():
        names_at = next((at for at, key in enumerate(keys) if key in titles or key == "name"), None)
        fields = {at: headings[key] for at, key in enumerate(keys) if key in headings}
        fields.pop(names_at, None)  # type: ignore[arg-type]
        marks = len(set(kind.marks) & set(fields.values()))
        if names_at is not None and fields and (marks or keys[names_at] in titles):
            header = Header(game, kind, names_at, fields)
            rank = (
                keys[names_at] in titles,
                len(fields),
                _can_read(header, below),
                -len(kind.fields),
            )
            fits.append((rank, header))
    return max(fits, key=lambda each: each[0])[1] if fits else None


def _can_read(header: Header, row: Sequence[str]) -> bool:
    try:
        return bool(row and _entry(header, row).item)
    except RuleError:
        return False


class _Grid(Grid):
    @cached_property
    def header_at(self) -> int | None:
        filled = [at for at, row in enumerate(self.rows) if any(row)][:HEADER_WITHIN]
        found = next((at for at in filled if _header_in(self.rows[at])), None)
        # One that has yet to be turned needs a header too, for its delimiter to be found.
        return filled[0] if found is None and self._is_on_its_side else found

    @property
    def _is_on_its_side(self) -> bool:
        return bool(_header_in([row[0] for row in self.rows[:MOST_HEADINGS] if any(row)]))

    def upright(self) -> "_Grid":
        """NycosRPG prints its armour with a column for each suit."""
        if not self.header or _header_in(self.header):
            return self
        rows = self.rows[:MOST_HEADINGS]
        if any(map(any, self.rows[MOST_HEADINGS:])):
            raise RuleError(f"With its fields down the page, a table can have {len(rows)} rows.")
        turned = [["".join(r[at : at + 1]) for r in rows] for at in range(max(map(len, rows)))]
        broken = frozenset((column, row) for row, column in self.broken)
        return _Grid(turned, self.tab, broken=broken, is_turned=True)


def _entries(grid: Grid, remarks: list[str]) -> Iterator[OwnEntry]:
    """A later header starts another table."""
    header = None
    for at, row in enumerate(grid.rows):
        if at < (grid.header_at or 0) or not any(row):
            continue
        if _header_in(row):
            found = _header_in(row, next(filter(any, grid.rows[at + 1 : at + 5]), []))
            assert found is not None
            header, headings = found, row
            if twice := [e for e in found.fields.values() if [*found.fields.values()].count(e) > 1]:
                raise RuleError(f"{grid.place(at)}: two columns are for {twice[0]}. Keep one.")
            continue
        assert header is not None
        if sum(map(bool, row)) == 1 and len(header.fields) > 1:
            remarks.append(f"{grid.place(at)} has only {quoted(''.join(row))}, and is left out.")
            continue
        if key_of("".join(row[header.names_at : header.names_at + 1])) in SUMS:
            remarks.append(f"{grid.place(at)} is a sum, and is left out.")
            continue
        for column, cell in enumerate(row):
            if (at, column) in grid.broken:
                raise RuleError(f"{grid.place(at, column)}: that formula has no result.")
            if not is_blank(cell) and column not in (header.names_at, *header.fields):
                name = quoted("".join(headings[column : column + 1]))
                remarks.append(f"{grid.column_name(column).capitalize()} {name} is left out.")
        try:
            yield _entry(header, row)._replace(place=grid.place(at))
        except RuleError as error:
            raise RuleError(f"{grid.place(at)}: {error}") from None


def _entry(header: Header, row: Sequence[str]) -> OwnEntry:
    """A row that has the name of one of the book's changes only what its cells say."""
    game, kind, names_at, columns = header
    name, book = tidy_name("".join(row[names_at : names_at + 1])), GAMES[game].book
    base = next((each for each in kind.among(book) if fold(each) == fold(name)), "")
    cells = {heading: row[at] for at, heading in columns.items() if "".join(row[at : at + 1])}
    return OwnEntry(game, kind.id, name, kind.changed(book, Recipe(based_on=base), cells))


def read_homebrew(content: bytes) -> Pack:
    """A pack or a spreadsheet. Its entries have yet to be checked."""
    if is_workbook(content):
        grids = [each for each in read_workbook(content, _Grid) if any(map(any, each.rows))]
    elif is_json(text := text_of(content)):
        return read_pack(text)
    else:
        grids = [read_delimited(text, _Grid)]
    pack = Pack()
    for each in grids:
        each.tab *= len(grids) > 1
        each.check_limits()
        if not (grid := each.upright()).header:
            pack.remarks.append(f"Tab {quoted(grid.tab)} is left out: I don't know its headings.")
        for entry in _entries(grid, pack.remarks) if grid.header else ():
            pack.entries.append(entry)
            if len(pack.entries) > MOST_PACKED:
                raise RuleError(f"A file can hold at most {MOST_PACKED} entries.")
    if not pack.entries:
        raise RuleError(
            "I found no rows under the headings of one of the book's tables, such as "
            "Weapon, Damage, Type, Range, Cost, Size, Weight, Special."
        )
    remarks = list(dict.fromkeys(pack.remarks))
    more = [f"And {len(remarks) - MOST_REMARKS} more like those."] * bool(remarks[MOST_REMARKS:])
    pack.remarks = remarks[:MOST_REMARKS] + more
    return pack
