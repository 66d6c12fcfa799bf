"""Input on which scripts/fuzz once failed, and its near relations."""

import pytest

from rules.narcissist.character.paraverses import read_figure
from tests.fuzzing.runs import READ, REFUSED, outcome_of
from tests.fuzzing.targets import TARGETS


@pytest.mark.parametrize(
    ("name", "case", "outcome"),
    [
        ("now mods of a check", ("exported", "AGI", "Trivial AGI \n [6]", ""), REFUSED),
        ("narcissist mods of an attack", ("exported", "Unarmed", "\ud8003 shot"), READ),
        # Only N.O.W.'s modifiers are dice. The other games once took this as +2.
        ("now mods of a check", ("exported", "AGI", "", "+2d6"), READ),
        ("narcissist mods of a check", ("exported", "Quick", "", "+2d6"), REFUSED),
        ("narcissist mods of a check", ("exported", "Quick", "", "+2"), READ),
        ("nycos mods of a check", ("exported", "Grace", "", "+2d6"), REFUSED),
        ("nycos mods of a check", ("exported", "Grace", "", "+2"), READ),
    ],
)
def test_it_is_read_or_refused(name, case, outcome):
    assert outcome_of(TARGETS[name], case) == outcome


def test_a_figure_between_odd_spaces_is_read():
    assert read_figure("\x1c40\x1c", "Drift") == 40
