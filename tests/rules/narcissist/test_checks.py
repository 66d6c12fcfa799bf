"""Checks and contests."""

import pytest

from rules import RuleError
from rules.dice.mechanics.action_roll import Outcome
from rules.engine.actors import Actor
from rules.engine.game import CheckRequest
from rules.engine.secrecy import THE_TABLE, seen_by
from rules.narcissist import checks
from rules.narcissist.building import advancement, events
from rules.narcissist.character.ratings import Figures
from rules.narcissist.character.sheet import NarcissistSheet
from tests.support.encounters import every, last, play

made = NarcissistSheet.made_from


def crasher(text, name="Mara"):
    return Actor.alone(name, name, made(text))


def rolled(actor, *order, faces=(9,), **more):
    checks.check(context := play(*faces), actor, CheckRequest(*order, **more))
    return last(context, checks.Checked).roll


@pytest.mark.parametrize(
    ("difficulty", "rating"),
    [("Apprentice", 7), ("Journeyman", 6), ("Master", 5), ("Grandmaster 2", 3)],
)
def test_difficulty_titles(difficulty, rating):
    assert rolled(crasher("Law J"), "law", difficulty, faces=[2]).figures.total == rating


def test_a_task_two_titles_easier_needs_no_roll_unless_hurt():
    context = play()
    assert checks.check(context, crasher("Law J"), CheckRequest("Law", "Novice")).success
    assert last(context, checks.Outclassed).skill == "Law"
    assert not checks.check(play(9), crasher("Law J, IP 1"), CheckRequest("Law", "Novice")).success


def test_every_modifier_is_named():
    actor = crasher("Quick 7, Drive (car) J, IP 1, Frag 4, Benefits Sense of Direction")
    roll = rolled(actor, "Drive (truck)", mods="+1, sense of direction")
    modifiers = {"IP": -1, "Frag": -2, "modifier": 1, "Sense of Direction": 2}
    assert (roll.die, roll.figures) == (9, Figures(7, modifiers, total=7, margin=-2))
    assert "specialty" in roll.skill
    untrained = rolled(crasher(""), "Law", "N").figures
    assert (untrained.base, untrained.modifiers) == (4, {"untrained": -2, "Novice task": -1})


@pytest.mark.parametrize(
    ("one", "other", "faces", "winner"),
    [
        ("Law J", "Law J", [2, 3], "A"),
        ("Law J", "Law J", [9, 8], "B"),
        ("Law J", "Law J", [2, 2], None),
        ("Law J", "Mind 5, Law A", [2, 2], "A"),
        ("Law M", "Law A", [9, 2], "A"),
        ("Law M, IP 1", "Law A", [9, 2], "B"),
        ("Law M", "Law A", [10, 10, 9], "B"),
        ("Law J, Home Thrust 10000", "Law M", [9, 2], "A"),
    ],
)
def test_contests(one, other, faces, winner):
    order = CheckRequest("Law")
    context = play(*faces)
    verdict = checks.contest(context, crasher(one, "A"), order, crasher(other, "B"), order)
    contest = last(context, checks.ContestSettled)
    assert (contest.winner and contest.winner.id) == winner
    assert verdict.success == (winner and winner == "A")
    assert [each.roll.die for each in contest.sides] == [faces[0], faces[-1]]


def test_lucky_keeps_the_better_roll_once():
    actor = crasher("Benefits Lucky")
    _, token = checks.check(play(9), actor, CheckRequest("Body")).second_chance
    context = play(2)
    assert checks.lucky_reroll(context, actor, token).success
    lucky = last(context, checks.LuckyRerolled)
    assert ([each.die for each in lucky.rolls], lucky.kept) == ([9, 2], 1)
    with pytest.raises(RuleError, match="no Lucky re-roll left"):
        checks.lucky_reroll(play(2), actor, token)


def test_lucky_spent_beforehand_can_keep_the_first_roll():
    context = play(2, 9)
    assert checks.check(context, crasher("Benefits Lucky"), CheckRequest("Body", luck=1)).success
    assert last(context, checks.LuckyRerolled).kept == 0


def test_successes_mark_clocks_and_a_victory_marks_two():
    actor, context = crasher("Law N"), play(*[2] * 10, 1, 1)
    for _ in range(11):
        assert not every(context, events.SkillRose)
        checks.check(context, actor, CheckRequest("Law"))
    assert every(context, events.SkillRose) == [events.SkillRose(actor.who, "Law", 1)]
    assert (actor.sheet.attribute_clocks, actor.sheet.skills["Law"].clocks) == ({"Mind": 12}, 0)
    needed = [advancement.clocks_needed(play().house, title) for title in range(4)]
    assert needed == [12, 24, 36, 48]


@pytest.mark.parametrize(("gm_run", "score", "title"), [(False, 5, 1), (True, None, None)])
def test_the_table_is_not_told_what_a_foe_rises_to(gm_run, score, title):
    actor, context = Actor.alone("a", "A", made("Law N"), gm_run), play()
    actor.sheet.skills["Law"].clocks = 11
    actor.sheet.attribute_clocks["Mind"] = int(context.house.attribute_clocks) - 1
    advancement.mark_success(context, actor, "Law", Outcome.SUCCESS)
    attribute, skill = seen_by(THE_TABLE, context.events)
    assert (attribute.score, skill.title, actor.sheet.attributes["Mind"]) == (score, title, 5)


@pytest.mark.parametrize(("weapon", "rating"), [("Derringer", 2), ("Shotgun", 8)])
def test_a_concealed_weapon_changes_the_roll_to_notice_it(weapon, rating):
    roll = rolled(crasher("Observation 6"), "Observation", mods=f"concealed {weapon}")
    assert roll.figures.total == rating


def test_a_longbow_cannot_be_concealed():
    with pytest.raises(RuleError, match="cannot be concealed"):
        rolled(crasher("Observation 6"), "Observation", mods="concealed longbow")


@pytest.mark.parametrize(
    ("home", "what", "rating"),
    [(100, "Body", 40), (100, "Mind", 4), (1, "Quick", 0), (99, "Body", 4)],
)
def test_a_visitors_body_and_quick_are_scaled_by_thrust(home, what, rating):
    assert rolled(crasher(f"Home Thrust {home}"), what).figures.total == rating


def test_a_contest_of_body_between_two_worlds():
    order, context = CheckRequest("Body"), play(9, 2)
    checks.contest(context, crasher("Home Thrust 100", "A"), order, crasher("Body 7", "B"), order)
    sides = last(context, checks.ContestSettled).sides
    assert [each.roll.figures.total for each in sides] == [40, 7]


def test_a_difficulty_is_not_dropped_from_a_contest():
    one, other, order = crasher("Body 7", "A"), crasher("Body 7", "B"), CheckRequest("Body", "Hard")
    with pytest.raises(RuleError, match="no difficulty"):
        checks.contest(play(), one, order, other, order)
