"""The plain words that /lookup gives for an entry's effects."""

import re

import pytest

from rules.now.catalogue import BOOK
from rules.now.catalogue.base import Thing
from rules.now.catalogue.words import in_words

WORDS = {
    each.name: " ".join(in_words(each.short_name, each.effects, each.how_to_use))
    for each in BOOK
    if isinstance(each, Thing)
}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Hot", "Each hour: You roll END against 16"),
        ("Hot", "you are Sick, unless you are Sick or Nauseated"),
        ("Taunt", "the target can make no attacks against anyone but you."),
        ("Negate Stance", "any technique of the stance that you name fails for the target."),
        ("Self Destruct", "Not if two are fitted. For everyone up to 5 × TOUGHNESS feet from"),
        ("Self Destruct", "You are destroyed if you are a vehicle."),
        ("Tent, 2-man", "you and the target are unaffected by Hot"),
        ("Pilot V", "the target is unaffected by any ranged attack."),
        ("Scientist IV", "the target's damage is heat in place of cold"),
        ("Cement Blaster", "On a hit against a vehicle, the target is Blinded."),
        ("Achilles Heel", "Your target's SOAK is 0."),
        ("Ejector Seat", "/now use what: Ejector Seat."),
    ],
)
def test_an_entry_reads_as_a_sentence(name, words):
    assert words in WORDS[name]


@pytest.mark.parametrize(
    "garble",
    [
        r"for the target (for|on anyone)",
        r"if that is|except if|the one that you name",
        r"works if you roll",
        r"instead, (but )?not when rolling",
        r"[A-Z]d6|−[a-z]",
        r",[.,;]| ,|  ",
    ],
)
def test_no_entry_is_garbled(garble):
    assert [name for name, words in WORDS.items() if re.search(garble, words)] == []
