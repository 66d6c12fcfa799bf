"""Narcissist, as the shared commands see it."""

from collections.abc import Iterator

from rules.catalogue import Entry
from rules.fairness import Aim
from rules.game import Game
from rules.narcissist import advancement, catalogue, checks, creation
from rules.narcissist.audit import audit
from rules.narcissist.brawl.battle import Brawl
from rules.narcissist.combat.stratagems import STRATAGEMS
from rules.narcissist.sheet import NarcissistSheet
from rules.narcissist.skills import TITLES


def _entries() -> Iterator[Entry]:
    for stratagem in STRATAGEMS.values():
        yield Entry(stratagem.name, "Stratagem", [stratagem.summary, stratagem.terms])
    yield from catalogue.entries()


NARCISSIST = Game(
    sheet=NarcissistSheet,
    battle=Brawl,
    entries=_entries,
    audit=audit,
    build=creation.page,
    advance=advancement.page,
    check=checks.check,
    contest=checks.contest,
    checkable=checks.checkable,
    difficulties=TITLES,
    aim=Aim.LOW,
    modifiers=checks.situations,
    second_chance=checks.lucky_reroll,
)
