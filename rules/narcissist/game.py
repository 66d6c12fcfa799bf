"""Narcissist, as the shared commands see it."""

from collections.abc import Iterator
from functools import partial

from rules.dice.fairness import Aim
from rules.engine.actions import Action, Input
from rules.engine.catalogue import Catalogue, Entry
from rules.engine.context import Context
from rules.engine.game import Checks, Game, Page
from rules.narcissist import checks, homebrew
from rules.narcissist.brawl.encounter import Brawl
from rules.narcissist.building import advancement, creation
from rules.narcissist.building.advancement import Crasher
from rules.narcissist.catalogue import BOOK, STRATAGEM_NOTES, Benefit, SkillInfo, Table, Weapon
from rules.narcissist.character.calendar import read_duration
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.character.skills import TITLES
from rules.narcissist.spanning import travel
from rules.narcissist.time_combat.stratagems import STRATAGEMS
from rules.narcissist.validation import audit

STAYS = ("1 hour", "1 day", "7 days", "30 days")
READY_MADE = {
    "Tamsin the Courier": (
        "Body 3, Mind 4, Quick 5, Span 1, "
        "Firearms Novice, Unarmed Combat Novice, Stealth Journeyman"
    ),
    "Ansel the Archivist": (
        "Body 4, Mind 5, Quick 4, Span 1, "
        "History Journeyman, Medicine Novice, Unarmed Combat Novice"
    ),
}
STOCK_FOES = {
    "Generic tough": "Body 5, Mind 3, Quick 4, Unarmed Combat Apprentice",
    "Generic agent": "Body 4, Mind 5, Quick 5, Firearms Apprentice, Unarmed Combat Novice",
}


def _upkeep(context: Context, actor: Crasher) -> Page:
    rest = Action(
        "rest",
        "Rest until your Span is back",
        lambda move: travel.rest(move.context, move.actor, care=False),
    )
    stay = Action(
        "stay",
        "Live through some time, in which wounds mend",
        lambda move: travel.live(move.context, move.actor, read_duration(move["time"])),
        inputs=(Input("time", "How long", required=True, suggestions=lambda: STAYS),),
    )
    return Page([], [rest, stay])


def _entries(catalogue: Catalogue) -> Iterator[Entry]:
    for stratagem in STRATAGEMS.values():
        notes, duration = STRATAGEM_NOTES[stratagem.name], f"Duration: {stratagem.terms}"
        yield Entry(notes.name, notes.kind, [stratagem.summary, duration, *notes.describe()])
    yield from catalogue.entries(SkillInfo, Benefit, Weapon, Table)


NARCISSIST = Game(
    sheet=NarcissistSheet,
    combat=Brawl,
    book=BOOK,
    entries=_entries,
    homebrew=homebrew.KINDS,
    audit=audit,
    build=creation.page,
    advance=advancement.page,
    checks=Checks(
        check=checks.check,
        contest=checks.contest,
        checkable=checks.checkable,
        difficulties=TITLES,
        aim=Aim.LOW,
        modifiers=checks.modifiers,
        picks=checks.picks,
        second_chance=checks.lucky_reroll,
    ),
    upkeep=_upkeep,
    ready_made={name: partial(NarcissistSheet.made_from, t) for name, t in READY_MADE.items()},
    stock_foes={name: partial(NarcissistSheet.made_from, t) for name, t in STOCK_FOES.items()},
)
