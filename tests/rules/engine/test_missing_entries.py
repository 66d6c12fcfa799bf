"""Sheets that name what the catalogue no longer has."""

import contextlib
import random

import pytest

from rules import RuleError
from rules.engine.actors import Actor
from rules.engine.catalogue import Catalogue
from rules.now.building import creation, life_path
from rules.now.catalogue.careers import Career
from rules.now.character.sheet import NowSheet
from rules.registry import BOOKS, GAMES
from tests.bot.sheet_files.samples import sample
from tests.bot.sheet_files.test_cards_pasted_back import copied
from tests.bot.sheet_files.test_json_files import uses_of
from tests.support.heroes import chance


def thinned(seed):
    """A layer takes nothing away, so no rule need do without the few that it names itself."""
    coin = random.Random(seed)
    kept = ("Unarmed", "Prison", "Frag grenade")
    return Catalogue(item for item in BOOKS if item.name in kept or coin.random() < 0.4)


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if list(game.book)])
def test_a_sheet_that_has_lost_entries_is_shown_pasted_back_and_played(game):
    play, lost = chance(), 0
    for seed in range(15):
        sheet = sample(game, seed)
        sheet.play_by(play.house, thinned(seed))
        lost += len(sheet.missing().lines)
        assert sheet.missing() == sheet.sections()[-1]
        pasted = sheet.model_copy(deep=True)
        pasted.read(copied(sheet, with_marks=True))
        assert pasted.fields() == sheet.fields()
        for use in uses_of(GAMES[game], sheet, play):
            with contextlib.suppress(RuleError):
                use(Actor.alone("a", "Mara", sheet.model_copy(deep=True)))
    assert lost >= 5


def test_building_goes_on_when_what_was_offered_goes_missing():
    corsair = BOOKS[Career]["Burglar"].model_copy(update={"name": "Corsair", "exploits": ("Yo",)})
    play, sheet = chance(), NowSheet(catalogue=BOOKS.with_layer([corsair]), heritage="Human")
    life_path.take_grade(play, sheet, "Corsair")
    assert sheet.missing().lines == ["Yo"]
    life_path.owe(sheet, "career", "Next", ["Corsair"])
    sheet.play_by(play.house, BOOKS)
    while sheet.owed:
        creation.settle(play, sheet, None)
    assert (sheet.stage, sheet.grade_in("Corsair")) == (creation.BUILT, 1)
    assert sheet.missing().lines == ["Corsair", "Yo"]
