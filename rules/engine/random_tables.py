"""A table's own random tables: reading their entries, and rolling on them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from rules.core.documents import Document
from rules.core.errors import NotationError, RuleError
from rules.core.names import one_line
from rules.core.randomness import Dice
from rules.dice.notation.parser import parse
from rules.dice.notation.tree import Check
from rules.dice.rolling.roller import roll_lines

MOST_ENTRIES, LONGEST_ENTRY, MOST_CHARACTERS = 1000, 500, 50_000
DEEPEST, MOST_ROLLS, LONGEST_RESULT = 10, 100, 1500
_RANGE = re.compile(r"([0-9]{1,4})(?: ?(?:[-–—]|to) ?([0-9]{1,4})|(\+))?(?:[.:)|]? +|[:|])(.*)")
_WEIGHT = re.compile(r"([0-9]{1,4})(?:[x×]| ?%):? +(.*)", re.IGNORECASE)
_DIE = re.compile(r"([1-9]?)d([0-9]{1,4}|%)(?:[ :|].*)?", re.IGNORECASE)
_RULE = re.compile(r"[|: -]*---[|: -]*")
_INNER = re.compile(r"\[\[(.+?)\]\]")
_IS_DICE = re.compile(r"[ (]*([0-9]+ ?d\b|[0-9]* ?d([0-9%\[]|f\b))|[ (0-9]+[-+*/]", re.IGNORECASE)
D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


class Row(NamedTuple):
    low: int
    high: int
    text: str


class RandomTable(Document):
    die: str
    rows: list[Row]

    @property
    def written(self) -> str:
        """It reads back as the same table."""
        ranges = (f"{low}-{high}" if low < high else low for low, high, _ in self.rows)
        lines = (f"{at}: {row.text}" for at, row in zip(ranges, self.rows, strict=True))
        return "\n".join([self.die, *lines])

    def calls(self) -> list[str]:
        inner = (each for row in self.rows for each in _INNER.findall(row.text))
        return list(dict.fromkeys(each.strip() for each in inner if not _IS_DICE.match(each)))

    def throw(self, dice: Dice) -> int:
        if self.die == "d66":
            tens, units = dice.throw(2, 6)
            return 10 * tens + units
        count, _, sides = self.die.partition("d")
        return sum(dice.throw(int(count or 1), int(sides)))


class _Given(NamedTuple):
    place: str
    text: str


def read_table(text: str) -> RandomTable:
    """Entries are parted by lines, or on one line by semicolons."""
    is_one_line = "\n" not in text.strip()
    parts = re.split(r";(?![^\[]*\]\])", text) if is_one_line else text.splitlines()
    return read_entries(parts, "Entry" if is_one_line else "Row")


def read_entries(lines: Sequence[str], unit: str) -> RandomTable:
    if sum(map(len, lines)) > MOST_CHARACTERS:
        raise RuleError(f"A table can be at most {MOST_CHARACTERS:,} characters long.")
    given = [
        _Given(place, one_line(line, place, LONGEST_ENTRY + 12))
        for place, line in ((f"{unit} {at}", line) for at, line in enumerate(lines, 1))
    ]
    given = [each for each in given if each.text and not _RULE.fullmatch(each.text)]
    given = [each._replace(text=text) for each in given if (text := _without_bars(each.text))]
    die, given = _below_the_headings(given)
    if not 2 <= len(given) <= MOST_ENTRIES:
        raise RuleError(
            f"A table has from 2 to {MOST_ENTRIES:,} entries, such as 1-5 rain; 6 [[2d6]] wolves."
        )
    for each in given:
        _check_inner_rolls(each)
    ranges = [_RANGE.fullmatch(each.text) for each in given]
    if die and not any(ranges):
        first = int(die[1] or 1)
        given = [e._replace(text=f"{at} {e.text}") for at, e in enumerate(given, first)]
    if die or all(ranges) or any(each and each[2] for each in ranges):
        return _by_ranges(given, die)
    return _by_weights(given)


def _without_bars(text: str) -> str:
    """Of a table in Markdown."""
    return " ".join(text.replace("|", " ").split()) if text.startswith("|") else text


def _below_the_headings(given: list[_Given]) -> tuple[re.Match[str] | None, list[_Given]]:
    """Above numbered rows, a row or two without a number are a title and the headings."""
    top = next((at for at, each in enumerate(given[:3]) if _RANGE.fullmatch(each.text)), 0)
    dice = [found for each in given[:top] if (found := _DIE.fullmatch(each.text))]
    is_numbered = bool(given[top + 1 :]) and all(_RANGE.fullmatch(e.text) for e in given[top:])
    if top and (dice or (is_numbered and given[0].place.startswith("Row"))):
        return next(iter(dice), None), given[top:]
    lone = _DIE.fullmatch(given[0].text) if given and " " not in given[0].text else None
    return lone, given[bool(lone) :]


def _check_inner_rolls(given: _Given) -> None:
    if "[[" in _INNER.sub("", given.text):
        raise RuleError(f"{given.place} has [[ with no ]] after it.")
    for inner in filter(_IS_DICE.match, _INNER.findall(given.text)):
        try:
            first, *more = parse(inner)
        except RuleError as error:
            reason = error.reason if isinstance(error, NotationError) else error
            raise RuleError(f"{given.place}, in [[{inner[:50]}]]: {reason}") from None
        if more or first.repeats > 1 or first.label or not isinstance(first.form, Check):
            raise RuleError(f"{given.place}: [[{inner[:50]}]] is not one sum of dice.")


def _by_weights(given: Sequence[_Given]) -> RandomTable:
    rows, total = [], 0
    for place, text in given:
        weighted = _WEIGHT.fullmatch(text)
        weight, text = (int(weighted[1]), weighted[2]) if weighted else (1, text)
        if not weight or total + weight > 9999:
            raise RuleError(f"{place}: weights start at 1, and can come to 9,999 in all.")
        rows.append(Row(total + 1, total := total + weight, text))
    return RandomTable(die=_die_of(1, total), rows=rows)


def _by_ranges(given: Sequence[_Given], die: re.Match[str] | None) -> RandomTable:
    named = (int(die[1] or 1), int(die[2].replace("%", "100"))) if die else None
    placed = []
    for place, text in given:
        if not ((found := _RANGE.fullmatch(text)) and found[4].strip()):
            raise RuleError(f"{place} needs a number or a range, as others have, and then text.")
        low, high = (_face(each) for each in (found[1], found[2] or found[1]))
        high = max(named[0] * named[1], low) if named and found[3] else high
        if low > high:
            raise RuleError(f"{place} has a range that runs backwards.")
        placed.append((Row(low, high, found[4].strip()), place))
    placed.sort()
    rows, low, high = [row for row, _ in placed], placed[0][0].low, placed[-1][0].high
    is_d66 = (low, high) == (11, 66) and named in (None, (1, 66))
    for (one, _), (other, place) in pairwise(placed):
        following = next((n for n in D66 if n > one.high), 0) if is_d66 else one.high + 1
        if not one.high < other.low <= following:
            fault = f"{other.low} is taken" if other.low <= one.high else f"{following} is left out"
            hint = "If the number is part of the text, write 1x before it."
            raise RuleError(f"{place}: {fault}. {hint}")
    if is_d66:
        return RandomTable(die="d66", rows=rows)
    count, sides = named or (low, high // max(low, 1))
    if (low, high) != (count, count * sides) or not (0 < count < 10 and sides > 1):
        raise RuleError(
            f"The entries run from {low} to {high}, which {die[0][:20] if die else 'no roll'} "
            f"{'does not give' if die else 'gives'}. Number them from 1, or 2 to 12 for 2d6."
        )
    return RandomTable(die=_die_of(count, sides), rows=rows)


def _die_of(count: int, sides: int) -> str:
    """A plain die of 66 sides must not be taken for two d6s."""
    return f"{count if count > 1 or sides == 66 else ''}d{sides}"


def _face(digits: str) -> int:
    """Books print 100 as 00."""
    return 10 ** len(digits) if digits in ("00", "000") else int(digits)


class Step(NamedTuple):
    """A roll that went into a result. Dice in the text have no table."""

    table: str
    dice: str
    total: int


@dataclass
class TableRoller:
    dice: Dice
    # Gives a table's name as it is spelt, and the table.
    find: Callable[[str], tuple[str, RandomTable]]
    steps: list[Step] = field(default_factory=list)

    def roll(self, typed: str, depth: int = 1) -> str:
        if depth > DEEPEST:
            raise RuleError(f"Tables can call tables {DEEPEST} deep at most. “{typed}” is deeper.")
        name, table = self.find(typed)
        self._note(Step(name, table.die, total := table.throw(self.dice)))
        text = next(row.text for row in table.rows if total <= row.high)
        text = _INNER.sub(lambda found: self._inner(found[1].strip(), depth), text)
        if len(text) > LONGEST_RESULT:
            raise RuleError(f"A table's result can be {LONGEST_RESULT:,} characters long at most.")
        return text

    def _inner(self, text: str, depth: int) -> str:
        if not _IS_DICE.match(text):
            return self.roll(text, depth + 1)
        self._note(Step("", text, total := roll_lines(parse(text), self.dice)[0].total))
        return str(total)

    def _note(self, step: Step) -> None:
        self.steps.append(step)
        if len(self.steps) > MOST_ROLLS:
            raise RuleError(f"One roll on a table can lead to {MOST_ROLLS} rolls at most.")
