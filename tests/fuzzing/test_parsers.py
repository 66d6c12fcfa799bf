"""The quick part of scripts/fuzz."""

import pytest

from rules.core.errors import RuleError
from tests.fuzzing.runs import READ, REFUSED, case_of, outcome_of, shortened
from tests.fuzzing.targets import TARGETS, Target, surely, typed

SEED, COUNT = 1, 100


@pytest.mark.parametrize("name", TARGETS)
def test_mangled_input_is_read_or_refused(name):
    """Both must happen: cases that are all refused at the door try nothing behind it."""
    target = TARGETS[name]
    numbers = {outcome_of(target, case_of(target, SEED, n)): n for n in range(COUNT)}
    assert numbers.keys() == {READ, REFUSED}, f"scripts/fuzz '{name}' --seed {SEED} --case N"


def test_a_careless_parser_is_caught_and_its_input_cut_down():
    def total(text):
        return sum(int(word) for word in text.split() if word.isdigit() and len(word) < 9)

    target = Target(typed(["add 12 and 30"]), total)
    cases = [case_of(target, SEED, number) for number in range(COUNT)]
    failing = [case for case in cases if outcome_of(target, case).startswith("ValueError")]
    assert {shortened(target, case) for case in failing} == {("²",), ("①",)}


def test_a_refusal_of_what_was_accepted_is_a_fault():
    def refuse(_):
        raise RuleError("No.")

    assert outcome_of(Target(None, refuse), ("x",)) == REFUSED
    assert outcome_of(Target(None, surely), (refuse, "x")).startswith("AssertionError")
