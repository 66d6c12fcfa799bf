"""Every command, option and button of an earlier release can still be sent."""

import json
from pathlib import Path

import pytest

from tests.support.interface import breaks, interface_of

FROZEN = sorted(Path(__file__).with_name("fixtures").glob("interface-*.json"))
GONE = object()
ROLL, COUNT = "commands|/roll", "commands|/combat add|options|count"
DICE, VISIBILITY = f"{ROLL}|options|dice", f"{ROLL}|options|visibility"


def release_1(path="", value=None):
    """Its interface, with one change if a path is given."""
    interface = inner = json.loads(FROZEN[0].read_bytes())
    *outer, key = path.split("|")
    for each in outer:
        inner = inner[each]
    if value is GONE:
        del inner[key]
    elif key:
        inner[key] = value
    return interface


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.stem)
async def test_nothing_of_an_earlier_release_is_taken_away(club, frozen):
    assert list(breaks(json.loads(frozen.read_bytes()), interface_of(club.bot))) == []


async def test_all_free_text_has_a_longest_length(club):
    unlimited = [
        f"{command} {name}"
        for command, facts in interface_of(club.bot)["commands"].items()
        for name, option in facts["options"].items()
        if option["type"] == "string" and not option.keys() & {"choices", "max_length"}
    ]
    assert unlimited == []


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (ROLL, GONE),
        (f"{ROLL}|contexts", [0]),
        (f"{ROLL}|integration_types", [0]),
        (f"{ROLL}|default_member_permissions", 32),
        (f"{ROLL}|options|label", {"type": "string", "required": True}),
        (VISIBILITY, GONE),
        (f"{VISIBILITY}|required", True),
        (f"{VISIBILITY}|choices|only me", GONE),
        (f"{VISIBILITY}|choices|only me", "another value"),
        (f"{DICE}|type", "integer"),
        (f"{DICE}|choices", {"d6": "d6"}),
        (f"{DICE}|min_length", 3),
        (f"{COUNT}|min_value", 2),
        (f"{COUNT}|max_value", 2),
        ("commands|/lookup|options|name|autocomplete", GONE),
        ("commands|/sweep screen|options|channel|channel_types", [5]),
        ("routes|tick", GONE),
        ("routes|tick", [3, 3]),
        ("routes|tick", [1, 1]),
    ],
)
def test_what_is_taken_away_or_narrowed_is_caught(path, value):
    assert len(list(breaks(release_1(), release_1(path, value)))) == 1


def test_a_new_order_of_required_options_is_caught():
    options = release_1()["commands"]["/macro save"]["options"]
    swapped = release_1("commands|/macro save|options", {"dice": None} | options)
    assert len(list(breaks(release_1(), swapped))) == 1


def test_a_length_cannot_shrink_once_it_is_released():
    longer, shorter = (release_1(f"{DICE}|max_length", length) for length in (200, 100))
    assert len(list(breaks(longer, shorter))) == 1


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("commands|/new", {}),
        (f"{ROLL}|options|label", {"type": "string", "required": False}),
        (f"{VISIBILITY}|choices|nobody", "nobody"),
        (f"{DICE}|required", False),
        (f"{DICE}|max_length", 1000),
        (f"{COUNT}|min_value", 0),
        (f"{COUNT}|max_value", GONE),
        ("routes|new", [0, 0]),
        ("routes|tick", [1, 3]),
    ],
)
def test_what_is_added_or_widened_passes(path, value):
    assert list(breaks(release_1(), release_1(path, value))) == []
