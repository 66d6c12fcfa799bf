"""Commands typed out whole on the practice table."""

from bot.demo.typist import read_line
from rules import RuleError

THINGS = {"@Player One": 1}
READINGS = {
    "/macro save sneak 5d6 vs 16": {"name": "sneak", "dice": "5d6 vs 16"},
    "/macro save 5d6 vs 16 name: sneak": {"name": "sneak", "dice": "5d6 vs 16"},
    "/macro save sneak dice: 5d6": {"name": "sneak", "dice": "5d6"},
    "  /Macro  Save sneak\n5d6": {"name": "sneak", "dice": "5d6"},
    "/character set END 6": {"field": "END", "value": "6"},
    "/character set “HEALTH left” 8": {"field": "HEALTH left", "value": "8"},
    "/character give @Player One Old Tom": {"to": 1, "name": "Old Tom"},
    "/combat damage Guard 2 5": {"target": "Guard 2", "amount": 5},
    "/combat damage Guard 2 5 heat": {"target": "Guard 2", "amount": 5, "kind": "heat"},
    "/span travel Down 3 days": {"direction": "down", "distance": "3 days"},
    "/countdown bomb 4 fast hidden: yes": {"dice": 4, "speed": "fast", "hidden": True},
    "/countdown start The 3 bells": {"name": "The 3 bells"},
    '/roll 3d6 "the leap"': {"dice": '3d6 "the leap"'},
    "/undo": {},
}
# Each with a word of its refusal.
REFUSALS = {
    "/session note text: x secret: ture": "secret",
    "/session note text: x text: y": "twice",
    "/macro save sneak": "dice",
    "/combat damage Guard lots": "amount",
    "/countdown bomb many": "dice",
    "/span travel sideways": "down",
    "/character give @Nobody": "to",
    "/gm claim for good": "no option",
    "/roll": "dice",
    "/rolling d6": "no such",
    "/sweep": "no such",
}


def options_or_refusal(club, line):
    try:
        return read_line(club.bot.tree, line, THINGS)[1]
    except RuleError as error:
        return str(error)


async def test_options_without_names_are_taken_in_order(club):
    assert {line: options_or_refusal(club, line) for line in READINGS} == READINGS


async def test_nothing_typed_is_dropped_or_guessed_at(club):
    for line, word in REFUSALS.items():
        refusal = options_or_refusal(club, line)
        assert isinstance(refusal, str) and word in refusal, (line, refusal)
