"""What the catalogue's files may say."""

import pytest
from pydantic import TypeAdapter, ValidationError

from rules.now.catalogue.amounts import Amount
from rules.now.catalogue.effects import Effect
from rules.now.catalogue.tables import Table
from rules.now.character.resolver import value_of
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Situation
from tests.support.encounters import play


@pytest.mark.parametrize(
    ("written", "base", "value", "shown"),
    [
        (-2, 9, -2, "−2"),
        ("WIL/2", 5, 2, "WIL/2"),
        ("WIL/2 up", 5, 3, "WIL/2 (rounded up)"),
        ("AGI/2", 1, 1, "AGI/2"),
        ("-2*CHI", 7, -14, "−2 × CHI"),
        ("CHI dice", 3, 3, "CHI dice"),
        ("grade-1", 3, 2, "career grade − 1"),
    ],
)
def test_amounts_follow_scores(written, base, value, shown):
    amount = Amount.model_validate(written)
    assert (amount.given(base), str(amount)) == (value, shown)


@pytest.mark.parametrize(("written", "value"), [("WIL/2", 2), ("CHI dice", 3), ("grade-1", 2)])
def test_an_amount_reads_its_figure_from_the_sheet(written, value):
    at = Situation.of(NowSheet.made_from("WIL 5, CHI 7, Careers Jock 3"))
    assert value_of(Amount.model_validate(written), at, "Jock I") == value


def test_a_rolled_amount_has_no_fixed_value():
    amount, at = Amount.model_validate("50*3d6"), Situation.of(NowSheet())
    at.dice = play(1, 1, 1, 6, 5, 4).dice
    assert [value_of(amount, at) for _ in range(2)] == [150, 750]


@pytest.mark.parametrize(
    ("model", "data"),
    [
        (Amount, "WIS/2"),
        (Amount, "2d8"),
        (Effect, {}),
        (Effect, {"kind": "activated"}),
        (Effect, {"kind": "passive", "limit": {"count": 1}}),
        (Effect, {"kind": "passive", "modifiers": [{"stat": "mood", "add": 1}]}),
        (Effect, {"kind": "passive", "modifiers": [{"stat": "SPEED", "add": 1, "set": 1}]}),
        (Effect, {"kind": "trigger", "on": "sneeze", "do": [{"condition": "Prone"}]}),
        (Effect, {"kind": "activated", "do": [{"condition": "Grumpy"}]}),
        (Table, {"name": "Short", "rows": [{"upto": 5, "text": "Five"}]}),
    ],
)
def test_bad_data_is_refused(model, data):
    with pytest.raises(ValidationError):
        TypeAdapter(model).validate_python(data)
