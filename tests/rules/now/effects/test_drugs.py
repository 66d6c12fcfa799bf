"""Doses, side effects and addiction."""

import pytest

from rules.now.catalogue.drugs import ADDICTION, DRUGS
from rules.now.effects import afflictions, clocks
from rules.now.effects.events import Attempted, SideEffectRolled
from tests.support.encounters import last, play
from tests.support.heroes import always, chance, hero, pool_of, use


def test_each_earlier_dose_raises_the_addiction_check():
    drug = next(each for each in DRUGS.values() if each.addiction == "II")
    taker = hero("WIL 200")
    assert [last(use(chance(), taker, drug.name), Attempted).needed for _ in range(2)] == [13, 14]


def test_addiction_by_class_and_after_three_doses():
    assert ADDICTION == {"I": None, "II": 13, "III": 16, "IV": 21}
    taker = hero("WIL 200")
    taker.sheet.doses = {"Mood enhancers": 3}
    assert last(use(chance(), taker, "Mood enhancers"), Attempted).needed == 16


def test_a_side_effect_sickens_for_a_day():
    (juno := hero()).sheet.addictions = ["Mood enhancers"]
    clocks.new_day(context := play(1, 1, 1), juno)
    assert last(context, SideEffectRolled).text == "Paranoia"
    assert juno.sheet.conditions == {"Sick": 24 * 60 * 6}
    juno.sheet.addictions = []
    clocks.new_day(play(), juno)
    assert juno.sheet.conditions == {}


def test_one_dose_does_not_end_the_withdrawal_from_another_drug():
    (juno := hero()).sheet.addictions = ["Mood enhancers", "Pain relief, strong"]
    clocks.new_day(play(*[1] * 6), juno)
    use(play(is_gm=True), juno, "Mood enhancers")
    assert list(juno.sheet.conditions) == ["Sick"]


@pytest.mark.parametrize(
    ("size", "dice", "minutes"), [("medium", 4, 5), ("small", 3, 60), ("tiny", 2, 360)]
)
def test_a_tranquilizer_is_stronger_on_the_small(size, dice, minutes):
    taker = hero(f"END 10, Size {size}")
    taker.sheet.addictions = ["Tranquilizers, medium"]
    use(play(*[1] * dice, is_gm=True), taker, "Tranquilizers, medium")
    assert taker.sheet.conditions == {"Asleep": 6 * minutes}


def test_a_tranquilizer_three_sizes_too_big_lasts_a_day():
    taker = hero("END 10, Size tiny")
    taker.sheet.addictions = ["Tranquilizer, large"]
    use(play(1, is_gm=True), taker, "Tranquilizer, large")
    assert taker.sheet.conditions == {"Asleep": 6 * 1440}


def test_an_antidote_adds_a_die_and_a_booster_helps_when_named():
    juno = hero("END 3, WIL 200")
    afflictions.afflict(play(), juno, "poison")
    for drug in ("Antidote", "Boosters, street"):
        use(chance(), juno, drug)
    assert juno.sheet.clocks["Poison"].pool.dice == 4
    assert pool_of(juno, "STR", "boosters").parts == {"STR": 1, "Boosters, street": 1}


@pytest.mark.parametrize(
    ("drug", "minutes"), [("Boosters, strong", 5), ("Boosters, street", 60), ("Pain relief", 60)]
)
def test_a_drug_wears_off_on_the_minute(drug, minutes):
    juno = hero("WIL 20")
    use(always(5), juno, drug)
    for _ in range(minutes):
        assert juno.sheet.boons
        clocks.pass_time(play(), juno, "minute")
    assert not juno.sheet.boons
