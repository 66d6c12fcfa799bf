"""Random tables, read and rolled."""

import pytest

from rules import RuleError
from rules.engine.random_tables import DEEPEST, read_table
from tests.support.club import numbers_in


@pytest.mark.parametrize(
    ("text", "die", "highs"),
    [
        ("1-5 rain; 6 [[2d6]] wolves", "d6", [5, 6]),
        ("6. wolves\n1–5: rain; hail", "d6", [5, 6]),
        ("01-60 rain; 61-00 sun", "d100", [60, 100]),
        ("2-6 rain; 7-12 sun", "2d6", [6, 12]),
        ("11-36 rain; 41-66 sun", "d66", [36, 66]),
        ("d8 Weather; 1-3 rain; 4+ sun", "d8", [3, 8]),
        ("3x rain; sun; 2× 2 wolves", "d6", [3, 4, 6]),
        ("Road\nRoll Result\n1 rain\n2-3 sun", "d3", [1, 3]),
        ("d2\nrain\nsun", "d2", [1, 2]),
        ("| d4 | Result |\n|---|---|\n| 1-3 | rain |\n| 4 | sun |", "d4", [3, 4]),
        ("60x rain; 6x sun", "1d66", [60, 66]),
        ("70% rain; 30% sun", "d100", [70, 100]),
        ("rain; 2 wolves", "d2", [1, 2]),
    ],
)
def test_entries_are_read_and_written_back(text, die, highs):
    table = read_table(text)
    assert (table.die, [each.high for each in table.rows]) == (die, highs)
    assert read_table(table.written) == table


@pytest.mark.parametrize(
    "text",
    ["1 a; 3 b", "1-3 a; 3 b", "1-3 a; b", "1 a; 3-2 b", "a; [[2d]] b", "a; [[b", "a; 0x b", "a"],
)
def test_bad_entries_are_refused(text):
    with pytest.raises(RuleError):
        read_table(text)


async def test_a_roll_follows_calls_and_rolls_the_dice_in_the_text(club):
    await club.ana("/table add", name="Road", entries="1-5 rain; 6 [[2d6]] *[[beasts]]*")
    await club.ana("/table add", name="Beasts", entries="2x wolves; bears")
    club.will_roll(6, 4, 5, 3)
    answer = await club.ben("/table roll", name="road")
    assert r"9 \*bears\*" in answer and not answer.private
    assert numbers_in(answer, "Road") == [6, 6, 2, 6, 9, 3, 3]
    club.will_roll(5)
    assert "rain" in await club.ben.follow(answer, "draw")


async def test_a_table_that_calls_itself_stops_at_the_limit(club):
    await club.ana("/table add", name="Loop", entries="[[Loop]]; end")
    club.will_roll(*[1] * (DEEPEST - 1), 2)
    assert "end" in await club.ana("/table roll", name="Loop")
    club.will_roll(*[1] * DEEPEST)
    assert (await club.ana("/table roll", name="Loop")).refuses(str(DEEPEST))


async def test_nobody_reads_a_hidden_table_by_calling_it(club):
    await club.gm("/table add", name="Omens", entries="doom; gloom", hidden=True)
    await club.ana("/table add", name="Peek", entries="[[Omens]]; [[Omens]]")
    club.will_roll(1, 1, 1)
    assert (await club.ana("/table roll", name="Peek")).refuses("")
    assert (await club.gm("/table roll", name="Peek")).refuses("")
    assert (await club.gm("/table roll", name="Omens")).private
