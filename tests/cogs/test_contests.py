"""/check against someone: whose the mark is, and what the table learns of the GM's side."""

import re

import pytest

from cogs.roll.cards import MARKS
from rules.engine.calls import CalledOn
from tests.support.club import controls_of, routes_of, text_of

# What is rolled; Juno's score; two for her rival; and her dice and theirs, for a win and a loss.
GAMES = {
    "now": ("STR", 3, (4, 5), {True: ([5, 5], [1, 2]), False: ([1, 2], [5, 5])}),
    "narcissist": ("Body", 5, (6, 7), {True: ([2], [9]), False: ([9], [2])}),
    "nycos": ("Grace", 50, (57, 58), {True: ([31], [91]), False: ([91], [31])}),
}
WOLF_DICE = 2
in_every_game = pytest.mark.parametrize("game", GAMES)
win_or_lose = pytest.mark.parametrize("wins", [True, False])


@pytest.fixture(autouse=True)
async def gm(club):
    await club.gm("/gm claim")


async def juno(club, game):
    what, score, _, _ = GAMES[game]
    await club.ana("/character create", name="Juno", game=game, sheet=f"{what} {score}")
    return what


def load_dice(club, game, wins, goes_first=True):
    hers, theirs = GAMES[game][3][wins]
    club.will_roll(*(hers + theirs if goes_first else theirs + hers))


def marks_in(text):
    return [wins for wins in (True, False) if MARKS[wins] in text]


def news_for(person, start):
    """All that they have been shown since, less the ids."""
    shown = [(text_of(each), controls_of(each)) for each in person.history()[start:]]
    return re.sub(r"[0-9a-f]{8,}", "", str(shown))


@in_every_game
@win_or_lose
async def test_the_mark_is_that_of_the_side_that_answers(club, game, wins):
    what = await juno(club, game)
    await club.ben("/character create", name="Rook", game=game, sheet=f"{what} {GAMES[game][2][0]}")
    call = await club.ben("/check", what=what, against="Juno")
    load_dice(club, game, wins, goes_first=False)
    assert marks_in((await club.ana.follow(call, "respond")).text) == [wins]
    assert [(each.character, each.success) for each in await club.rolls()] == [("Juno", wins)]


@win_or_lose
async def test_a_creature_from_the_book_rolls_at_once(club, wins):
    await juno(club, "now")
    club.will_roll(*[5 if wins else 1] * 2, *[1 if wins else 5] * WOLF_DICE)
    answer = await club.ana("/check", what="STR", against="wolf")
    assert (answer.private, marks_in(answer.text), "Wolf" in answer) == (False, [wins], True)
    assert [(each.character, each.success) for each in await club.rolls()] == [("Juno", wins)]
    assert ("respond" in routes_of(answer), await club.names()) == (False, ["Juno"])


@pytest.mark.parametrize("game", ["narcissist", "nycos"])
async def test_a_creature_of_another_game_is_no_rival(club, game):
    assert (await club.ana("/check", what=await juno(club, game), against="Wolf")).refuses("Wolf")


@in_every_game
@win_or_lose
async def test_a_made_up_foe_rolls_at_once_and_keeps_its_score(club, game, wins):
    what, seen = await juno(club, game), []
    await club.gm("/combat start", game=game)
    for name, score in zip(("Ogre", "Troll"), GAMES[game][2], strict=True):
        await club.gm("/combat add", name=name, sheet=f"{what} {score}")
        start = len(club.ana.history())
        load_dice(club, game, wins)
        answer = await club.ana("/check", what=what, against=name)
        assert (answer.private, marks_in(answer.text), name in answer) == (False, [wins], True)
        kept = (await club.rolls())[-1]
        seen.append(f"{news_for(club.ana, start)} {kept}".replace(name, ""))
    assert seen[0] == seen[1]


@in_every_game
@pytest.mark.parametrize("made_by", ["/character create", "/combat add"])
async def test_a_player_cannot_find_a_hidden_one_by_challenging_them(club, game, made_by):
    what = await juno(club, game)
    await club.gm("/combat start", game=game)
    more = {"game": game} if made_by == "/character create" else {}
    await club.gm(made_by, name="Vance", hidden=True, **more)
    right, wrong = [await club.ana("/check", what=what, against=n) for n in ("Vance", "Vince")]
    assert right.refuses("") and right.text.replace("Vance", "Vince") == wrong.text


@in_every_game
@win_or_lose
@pytest.mark.parametrize("how", ["is challenged", "is challenged in a fight", "challenges"])
async def test_the_table_learns_only_the_outcome_against_a_hidden_one(club, game, wins, how):
    what, seen = await juno(club, game), []
    await club.gm("/session start")
    await club.gm("/combat start", game=game)
    for name, score in zip(("Vance", "Quillon"), GAMES[game][2], strict=True):
        made = {"name": name, "sheet": f"{what} {score}", "hidden": True}
        if how.endswith("fight"):
            await club.gm("/combat add", **made)
        else:
            await club.gm("/character create", game=game, **made)
        start = len(club.ana.history())
        if how == "challenges":
            assert (await club.gm("/check", what=what, character=name, against="Juno")).private
            assert (await club.last(CalledOn)).who.label == "Juno"
            load_dice(club, game, wins, goes_first=False)
            await club.ana.follow(club.ana.latest_with("respond"), "respond")
        else:
            load_dice(club, game, wins)
            told = await club.gm("/check", what=what, character="Juno", against=name)
            assert (told.private, name in told) == (True, True)
        seen.append(news_for(club.ana, start))
    assert (seen[0], marks_in(seen[0])) == (seen[1], [wins])
    await club.ana("/history")
    await club.gm("/combat end")
    (log,) = (await (await club.gm("/session end")).files()).values()
    assert not re.search("Vance|Quillon", club.ana.sees() + log.decode())


@in_every_game
async def test_a_contest_between_the_hidden_is_the_gms_alone(club, game):
    what, score, (other, _), _ = GAMES[game]
    for name, each in (("Vance", score), ("Quillon", other)):
        await club.gm(
            "/character create", name=name, game=game, sheet=f"{what} {each}", hidden=True
        )
    before = club.ana.sees()
    load_dice(club, game, True)
    told = await club.gm("/check", what=what, character="Vance", against="Quillon")
    assert ("Vance" in told, "Quillon" in told, club.ana.sees()) == (True, True, before)


@in_every_game
async def test_a_hidden_challenger_is_not_named_by_quitting_or_by_a_refusal(club, game):
    what = await juno(club, game)
    await club.gm("/character create", name="Vance", game=game, hidden=True)
    await club.gm("/check", what=what, character="Vance", against="Juno")
    call = club.ana.latest_with("respond")
    assert (await club.ana.submit(await club.ana.form_of(call, "adjust"), what="Zzyzx")).refuses("")
    assert not (await club.gm.follow(call, "quit")).refuses("")
    assert (await club.ana.follow(call, "respond")).refuses("")
    assert "Vance" not in club.ana.sees()


@in_every_game
async def test_when_a_hidden_one_challenges_each_side_can_read_its_own_dice(club, game):
    what, dice = await juno(club, game), GAMES[game][3][True]
    sheet = f"{what} {GAMES[game][2][0]}"
    await club.gm("/character create", name="Vance", game=game, sheet=sheet, hidden=True)
    await club.gm("/check", what=what, character="Vance", against="Juno")
    load_dice(club, game, True, goes_first=False)
    answer = await club.ana.follow(club.ana.latest_with("respond"), "respond")
    await club.gm("/history")
    hers, theirs = (f"({', '.join(map(str, each))})" for each in dice)
    assert (hers in answer, theirs in answer, theirs in club.gm.sees()) == (True, False, True)


@pytest.mark.parametrize("is_hidden", [False, True])
async def test_the_gm_rolls_a_plain_check_for_a_foe_in_the_fight(club, is_hidden):
    await club.gm("/combat start", game="now")
    await club.gm("/combat add", name="Lurker", sheet="AGI 6", hidden=is_hidden)
    club.will_roll(6, 6, 5)
    rolled = await club.gm("/check", what="AGI", vs="16", character="Lurker")
    assert (rolled.private, marks_in(rolled.text), "17" in rolled) == (is_hidden, [True], True)
    assert ("Lurker" in club.ana.sees()) != is_hidden


async def test_only_the_gm_rolls_for_a_creature_from_the_book(club):
    assert (await club.ana("/check", what="INT scent", character="Wolf")).private
    club.will_roll(1, 1, 1, 1)
    rolled = await club.gm("/check", what="INT scent", vs="10", character="Wolf")
    assert (rolled.private, marks_in(rolled.text)) == (False, [False])


@win_or_lose
async def test_a_creature_from_the_book_can_challenge_a_character(club, wins):
    await juno(club, "now")
    call = await club.gm("/check", what="STR", character="wolf", against="Juno")
    assert (call.private, "Wolf" in call) == (False, True)
    club.will_roll(*[1 if wins else 5] * WOLF_DICE, *[5 if wins else 1] * 2)
    assert marks_in((await club.ana.follow(call, "respond")).text) == [wins]
    assert [(each.character, each.success) for each in await club.rolls()] == [("Juno", wins)]
    assert await club.names() == ["Juno"]


async def test_a_creature_that_challenges_one_of_the_gms_rolls_at_once_and_wins_a_tie(club):
    await club.gm("/combat start", game="now")
    await club.gm("/combat add", name="Ogre", sheet="STR 3")
    club.will_roll(*[3] * WOLF_DICE, 3, 3)
    answer = await club.gm("/check", what="STR", character="Wolf", against="Ogre")
    assert (marks_in(answer.text), "respond" in routes_of(answer)) == ([True], False)


async def test_only_the_gm_challenges_with_a_creature_or_quits_for_it(club):
    await juno(club, "now")
    challenge = {"what": "STR", "character": "Wolf", "against": "Juno"}
    assert (await club.ben("/check", **challenge)).refuses("Wolf")
    call = await club.gm("/check", **challenge)
    assert (await club.ben.follow(call, "quit")).refuses("not yours")
    assert not (await club.gm.follow(call, "quit")).refuses("")
    assert (await club.ana.follow(call, "respond")).refuses("over")


@in_every_game
@pytest.mark.parametrize("is_hidden", [False, True])
async def test_a_foe_in_the_fight_can_challenge_and_keeps_its_score(club, game, is_hidden):
    what, seen = await juno(club, game), []
    await club.gm("/combat start", game=game)
    for name, score in zip(("Vance", "Quillon"), GAMES[game][2], strict=True):
        await club.gm("/combat add", name=name, sheet=f"{what} {score}", hidden=is_hidden)
        start = len(club.ana.history())
        await club.gm("/check", what=what, character=name, against="Juno")
        load_dice(club, game, True, goes_first=False)
        answer = await club.ana.follow(club.ana.latest_with("respond"), "respond")
        news = news_for(club.ana, start)
        assert (marks_in(answer.text), name in news) == ([True], not is_hidden)
        seen.append(news.replace(name, ""))
    assert seen[0] == seen[1]


async def test_a_contest_cannot_be_answered_once_its_foe_has_gone(club):
    await juno(club, "now")
    await club.gm("/combat start", game="now")
    await club.gm("/combat add", name="Ogre", sheet="STR 3")
    call = await club.gm("/check", what="STR", character="Ogre", against="Juno")
    await club.gm("/combat end")
    assert (await club.ana.follow(call, "respond")).refuses("no longer here")
    assert not (await club.ana.follow(call, "quit")).refuses("")
