"""JSON that has been edited by hand, or by another tool."""

import contextlib
import copy
import json
import random

import pytest

from bot.sheet_files.roster import Member
from bot.sheet_files.writing import export
from bot.store.models import Character
from bot.ui.paging import messages_of
from cogs.character.sheet_card import sheet_to_read
from cogs.span.cards import cards_card
from cogs.wording import lines_for
from rules import RuleError
from rules.core.house_rules import HouseRules
from rules.core.randomness import RandomDice
from rules.engine.actions import Intent
from rules.engine.actors import Actor
from rules.engine.context import Context
from rules.engine.game import CheckRequest
from rules.engine.secrecy import THE_GM
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.spanning import crash_points, ledgers
from rules.now.effects import clocks, using
from rules.registry import GAMES
from tests.bot.sheet_files.files import exported, only, read
from tests.support.cards import texts_in
from tests.support.encounters import play, take

CHARACTER = Character(guild_id=1, owner_id=1, name="Mara", name_key="mara", game="narcissist")


def edited(game, path, value):
    data = place = exported(game)
    *way, last = (
        ["characters", "0", *path.split(".")] if path.startswith("sheet") else path.split(".")
    )
    for key in way:
        place = place[int(key) if isinstance(place, list) else key]
    place[int(last) if isinstance(place, list) else last] = value
    return json.dumps(data)


@pytest.mark.parametrize(
    ("game", "path", "value", "reason"),
    [
        ("now", "version", 4, "newer Sweepdice"),
        ("now", "version", 0, "version must be from 1 to 3"),
        ("now", "format", "other", "not from /character export"),
        ("now", "characters", [], "no characters"),
        ("now", "characters.0.game", "chess", "no game called “chess”"),
        ("now", "characters.0.name", "x" * 51, "at most 50"),
        ("now", "characters.1.name", "zoe o'hara", "in the file twice"),
        ("now", "sheet.version", 2, "newer Sweepdice"),
        ("now", "sheet.house", {}, "house is not part of an export"),
        ("now", "sheet.attributes.STR", 10**9, "attributes.STR can be from 0 to 200"),
        ("now", "sheet.attributes.STR", -1, "attributes.STR can be from 0 to 200"),
        ("now", "sheet.attributes.STR", "4", "attributes.STR should be a valid integer"),
        ("now", "sheet.attributes.STR", True, "attributes.STR should be a valid integer"),
        ("now", "sheet.attributes", {"STR": 1}, "attributes lacks AGI"),
        ("now", "sheet.exploits", ["Ambitous"], "Did you mean Ambitious"),
        ("now", "sheet.gear.0.colour", "red", "gear.0.colour is not part of an export"),
        ("now", "sheet.money", 10**400, "not a number that a sheet can hold"),
        ("now", "sheet.notes", "x" * 501, "at most 500"),
        ("now", "sheet.notes", "\ud800", "cannot be read"),
        ("narcissist", "sheet.span", 1.5, "span is a tenth"),
        ("narcissist", "sheet.home_thrust", float("nan"), "not a number"),
        ("narcissist", "sheet.crash_points.0.junior", "{", "junior: The sheet .* cannot be read"),
        ("narcissist", "sheet.crash_points.0.junior", '{"span": 7}', "junior: span is"),
        ("now", "characters", [{}] * 201, "at most 200 characters"),
        ("now", "characters", [{}] * 70_000, "far more than an export"),
        ("now", "sheet.gear", [{}] * 2000, "more than a sheet can hold"),
        ("narcissist", "sheet.crash_points.0.junior", "{}" * 2000, "more than a sheet can hold"),
        ("now", "characters.0.macros", {"two words": "d6"}, "one word"),
        ("now", "characters.0.macros", {"a": "d6", "A": "d8"}, "same name"),
        ("now", "characters.0.macros", {f"m{n}": "d6" for n in range(101)}, "at most 100"),
        ("narcissist", "sheet.crash_points.0.junior", '{"version": 2}', "junior: .* newer"),
        ("narcissist", "sheet.crash_points.0.junior", '{"fortune": 1}', "cannot have fortune"),
        ("narcissist", "sheet.yet", [{"id": "yet1", "task": "a"}] * 2, "yet has “yet1” twice"),
        ("now", "sheet.version", 0, "version must be a whole number from 1"),
        ("now", "sheet.size", "mediun", "size cannot be “mediun”. Did you mean medium[?]$"),
        ("now", "sheet.conditions", {"Prome": 0}, "A name in conditions cannot be “Prome”"),
        ("now", "sheet.attributes.PSI", 2, "attributes has a name that cannot be “PSI”"),
        ("now", "sheet.skills", {"HEALTH": 2}, "HEALTH is a field"),
        ("now", "sheet.skills", {" ": 2}, "A name in skills needs at least one letter"),
        ("now", "sheet.addictions", ["tea"] * 181, "addictions can list at most 180 things"),
        ("now", "sheet.gear.0.count", 0, "gear.0.count can be from 1 to 1,000,000"),
        ("nycos", "sheet.weapons", {"Stick": {}}, "needs a kind of damage"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named(game, path, value, reason):
    with pytest.raises(RuleError, match=reason):
        read(edited(game, path, value))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"format": "sweepdice",\n  "version": }', "Line 2, column 14 is not valid JSON"),
        ('// Mara\n{"format": "sweepdice"}', "Line 1, column 1 is not valid JSON"),
        ('{"version": 1, "version": 1}', "“version” is given twice"),
        ('{"a":' * 21 + "1" + "}" * 21, "at most 20 deep"),
        ("[" * 100_000, "at most 20 deep"),
        ('[{"Name": "Mara"}]', "not from /character export"),
    ],
    ids=["syntax", "comment", "twice", "deep", "endless", "foreign"],
)
def test_text_that_is_no_export(text, reason):
    with pytest.raises(RuleError, match=reason):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_json_as_other_tools_save_it(encoding):
    data = exported("narcissist")
    floats = json.loads(json.dumps(data), parse_int=float)
    text = json.dumps(floats, sort_keys=True, indent="\t", ensure_ascii=False)
    saved, clean = read(text.replace("\n", "\r\n").encode(encoding)), read(json.dumps(data))
    assert saved == clean
    assert list(saved.members[0].sheet.attributes) == ["Body", "Mind", "Quick"]


def test_an_owner_is_not_told_who_fragged_them_and_does_not_erase_it():
    sheet = NarcissistSheet.made_from("Now 1999/03/10")
    sheet.take_frag(1, "Isolate", "Vance", 987654321, "the-hit")
    sheet.gain_crash_point("A train is missed")
    ledgers.slipshank(play(), Actor.alone("a", "Mara", sheet), "a key", elder=False, swarm=False)
    before, content = (
        sheet.model_copy(deep=True),
        export([Member("Mara", sheet.for_owner())], "json"),
    )
    assert sheet == before
    for secret in ("Isolate", "Vance", "987654321", "the-hit"):
        assert secret in sheet.crash_points[0].junior
        assert secret not in content.decode()
    assert only(content, existing={"mara": sheet}) == sheet
    elsewhere = only(content)
    assert elsewhere.sections() == sheet.sections()
    ledgers.tick_off(play(), Actor.alone("a", "Mara", elsewhere), 1, failed=False)
    assert elsewhere.frag == 1


NUMBERS = [0, 1, -1, 2, 5, 6, 7, 8, 13, 30, 99, 200, 999, 1000, 10**6, 10**9, 10**14, -(10**9), 0.5]
ODDITIES = [
    None,
    True,
    "",
    " ",
    "x" * 45,
    "x" * 5000,
    "\x00",
    "@everyone",
    "{}",
    [],
    {},
    [[]],
    1e300,
]


def places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


@pytest.mark.parametrize("letter", ["\x00", "\ud800"])
@pytest.mark.parametrize("game", GAMES)
def test_a_letter_that_cannot_be_stored_is_refused_or_dropped_wherever_it_is(game, letter):
    original = exported(game)
    original["characters"][0]["macros"] = {"sneak": "5d6"}
    for at, (node, key) in enumerate(places(original)):
        for in_key in [False] * isinstance(node[key], str) + [True] * isinstance(key, str):
            data = copy.deepcopy(original)
            place = list(places(data))[at][0]
            if in_key:
                place[key + letter] = place.pop(key)
            else:
                place[key] += letter
            try:
                said = export(read(json.dumps(data)).members, "json").decode()
            except RuleError as error:
                said = str(error)
            assert letter not in said and "\\u0000" not in said


def mutate(sheet, words, chance):
    node, key = chance.choice(list(places(sheet)))
    value, word, number = node[key], chance.choice(words), chance.choice(NUMBERS)
    way = chance.random()
    if way < 0.1:
        del node[key]
    elif way < 0.2:
        node[key] = copy.deepcopy(chance.choice(ODDITIES))
    elif way < 0.3 and isinstance(node, dict):
        node[word] = node.pop(key)
    elif isinstance(value, dict):
        value[word] = copy.deepcopy(chance.choice([number, *value.values()]))
    elif isinstance(value, list):
        value += copy.deepcopy(value) * chance.choice([1, 30]) or [word]
    elif isinstance(value, bool):
        node[key] = not value
    else:
        node[key] = word if isinstance(value, str) else number


def uses_of(game, sheet, play):
    """Much of what the commands can do to a sheet, each to be tried on a copy of it."""
    for page in filter(None, (game.build, game.advance)):
        for step in page(play, Actor.alone("a", "Mara", sheet)).actions:
            assert len(step.menu) <= 25
            assert all(0 < len(choice) <= 60 for choice in step.menu)
            if not step.inputs and not step.id.endswith(".a"):
                choice = next(iter(step.menu), "")
                yield lambda me, p=page, k=step.id, c=choice: take(p, play, me.sheet, k, choice=c)
        yield lambda me, page=page: lines_for(THE_GM, page(play, me).standing)
    for what in (*list(game.checks.checkable(sheet))[:2], *list(sheet.skills)[:2]):
        yield lambda me, what=what: game.checks.check(play, me, CheckRequest(what))
    yield lambda me: fight(game, me, play)
    if sheet.game == "now":
        yield lambda me: clocks.new_day(play, me)
        yield lambda me: clocks.pass_time(play, me, "hour")
        for name in list(using.usable(sheet))[:3]:
            yield lambda me, name=name: using.use(play, me, [me], name)
    if sheet.game == "narcissist":
        yield lambda me: texts_in(cards_card(CHARACTER, me.sheet, for_gm=True))
        yield lambda me: crash_points.become_junior(play, me, 1)
        yield lambda me: crash_points.arrive(play, me, "There", 1, 20, 0)
        yield lambda me: crash_points.open_gate(play, me, 1, 1, 0)
        yield lambda me: ledgers.slipshank(play, me, "a key", True, False)
        yield lambda me: ledgers.tick_off(play, me, 1, True)


def fight(game, me, play):
    foe, encounter = Actor.alone("b", "Foe", game.sheet()), game.combat()
    context = Context(play.dice, play.house, True, "stamp", encounter)
    for actor in (me, foe):
        encounter.join(context, actor)
    encounter.begin(context)

    def do(action, actor, *targets):
        encounter.prompts.clear()
        encounter.perform(context, Intent(action, actor.id, tuple(each.id for each in targets)))

    moves = [
        lambda: do("attack", me, foe),
        lambda: do("attack", foe, me),
        lambda: encounter.hurt(context, me, 3, ""),
        lambda: encounter.heal(context, me, 1),
        *[lambda: do("end turn", me)] * 3,
        *(
            lambda each=each: do(each.id, foe, *[me] * (1 in each.targets))
            for each in (*encounter.own_actions(context, foe), *encounter.gm_actions(context, foe))
        ),
    ]
    for move in moves:
        with contextlib.suppress(RuleError):
            move()
    assert lines_for(THE_GM, [*context.events, *encounter.rows(context)])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", GAMES)
async def test_a_mutated_export_is_refused_or_can_be_played(name, seed):
    chance, game, original = random.Random(seed), GAMES[name], exported(name)
    play = Context(RandomDice(chance.randbytes), HouseRules(), True)
    own = {str(each) for node, key in places(original) for each in (key, node[key])}
    listed = [entry.name for entry in game.entries(game.book)]
    words = sorted(each for each in own if len(each) < 50) + chance.sample(
        listed, min(30, len(listed))
    )
    character = Character(guild_id=1, owner_id=1, name="Mara", name_key="mara", game=name)
    accepted = refused = 0
    for _ in range(300):
        entry = copy.deepcopy(chance.choice(original["characters"]))
        for _ in range(chance.randint(1, 2)):
            mutate(entry["sheet"], words, chance)
        try:
            sheet = only(json.dumps(original | {"characters": [entry]}))
        except RuleError as error:
            assert len(str(error)) < 300 and "\n" not in str(error)
            refused += 1
            continue
        accepted += 1
        assert only(export([Member("Mara", sheet)], "json")) == sheet
        assert export([Member("Mara", sheet.for_owner())], "csv")
        assert messages_of(card := sheet_to_read(character, sheet, whole=True)) == [card]
        for use in uses_of(game, sheet, play):
            me = Actor.alone("a", "Mara", sheet.model_copy(deep=True))
            with contextlib.suppress(RuleError):
                use(me)
            assert me.sheet.sections() and me.sheet.standing().vitals
    assert min(accepted, refused) >= 30
