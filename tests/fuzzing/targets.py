"""Each parser: how to make a case for it, and what to do with one.

A case is the arguments of `read`, with the mangled input last. `read` goes on to use what it has
read, because input that is let in and breaks a later command is as bad as a crash.
"""
# ruff: noqa: SIM905

import csv
import io
import json
import random
import re
import zipfile
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from bot.pictures.map_files import read_map
from bot.pictures.uploads import FORMATS
from bot.sheet_files import writing
from bot.sheet_files.book_tables import read_homebrew
from bot.sheet_files.reading import read_roster
from bot.sheet_files.table_files import read_table_file
from cogs.help.manual import EXAMPLES
from cogs.wording import lines_for
from rules.core.errors import RuleError
from rules.core.house_rules import BY_THE_BOOK
from rules.core.names import one_line
from rules.core.randomness import RandomDice
from rules.dice.countdown import Speed
from rules.dice.notation.parser import parse, parse_with
from rules.dice.odds.costs import CHEAP
from rules.dice.odds.query import ask, small_print
from rules.dice.rolling.results import chat_line
from rules.dice.rolling.roller import roll_lines
from rules.engine import awards
from rules.engine.actions import Intent
from rules.engine.actors import Actor
from rules.engine.context import Context
from rules.engine.countdown.pool import Countdown
from rules.engine.game import CheckRequest
from rules.engine.grid.drawing import squares_in
from rules.engine.grid.terrain import Terrain
from rules.engine.homebrew.kinds import Recipe
from rules.engine.loot import change, new_goods, part_of
from rules.engine.random_tables import TableRoller, read_table
from rules.engine.secrecy import THE_GM, THE_TABLE
from rules.homebrew import check_entries
from rules.narcissist.character import calendar
from rules.narcissist.character.paraverses import read_figure
from rules.narcissist.character.span import read_span
from rules.narcissist.spanning import measures
from rules.registry import BOOKS, GAMES, sheet_from_file
from tests.bot.sheet_files.files import EXPORTS, exported, workbook
from tests.cogs.homebrew.test_entries import GHOUL
from tests.fuzzing.mangling import mangle, mangle_bytes, mangle_json
from tests.support.maps import two_rooms
from tests.support.pictures import picture

LONGEST_OPTION = 6000
ROOM = Terrain.blank(9, 9)
ROLLS = [
    *(each.partition("dice: ")[2] for each in EXAMPLES if each.startswith("/roll dice: ")),
    *("10d10cs>=7 vs 4", "8d6ro<3!!mi2ma5dl1", "4dF + d% [fire] # bolt", "(2d6 + 3) * 2 / 3 <= 9"),
    *("5d6e5rr1kh3 + 1 rep dc 20; 2#d20", "frag 1 vs 2", "countdown 5 fast", "$one + $two - 1"),
    *("4d6 drop lowest plus 2 against 16", "{1d6, (1d4)d8}kh1 fire", "3d6 stealth +2; 1d6x6"),
    *("floor(1d6/2 + max(1d[2,4], 3)/3)", "5d10t8f1 twice", "Hit: 6 2d6 exploding on 5+"),
]
AWARDS = ["100 XP each", "$1,500 and 2 Shotguns", "+Brass key", "XP -50", "-Knife", "Quick"]
DICE_WORDS = (
    "d|d6|dF|d%|!|!!|kh|kl|dl|dh|e|ro|rr|mi|ma|cs|t|>=|<=|>>|x|vs|dc|luck|rep|qdr|action|frag|"
    "countdown|fast|difficult|$one|$two|$loop|(|)|#|;|{|}|[[|]]|,|min(|ceil(|abs(|f1| adv| keep 2"
).split("|")
MACROS = {"one": "2d6 + 1", "two": "$one * 2", "loop": "$loop"}
DATES = [
    "1999/03/10 14:30",
    "10th of March, 1999 at 2:05:09 p.m.",
    "44 BC",
    "3/25/1999",
    "May 2001",
]
LENGTHS = ["12d", "1h 30m", "267D/21h/52m", "18,000 years and 2 weeks ago", "0"]
TIME_WORDS = "BC|AD|b.c.|am|pm|T|at|Feb|29|dec|of|th|y|w|d|h|m|s|mo|and|ago|24:00|:".split("|")
DISTANCES = ["300 ft", "2.5 mi", "1,000 km", "12 inches"]
STAGES = ["4: smoke; 2: flames", "4: smoke, 2: flames", "5: a, b; 3: at 10:30; 1: c"]
MODS = ["+2", "-1d6", "1 luck", "2 rep", "3 shots", "range 2", "Master", "Throw 2", "indirect"]

_XML_VALUE = re.compile(r'(?<==")[^"]+|(?<=>)[^<]+')


class Target(NamedTuple):
    make: Callable[[random.Random], tuple]
    read: Callable[..., object]


def typed(seeds, words=()):
    return lambda chance: (mangle(chance, chance.choice(seeds), words)[:LONGEST_OPTION],)


def fixed_dice():
    return RandomDice(random.Random(0).randbytes)


def roll(text):
    lines = parse_with(text, MACROS)
    for result in roll_lines(lines, fixed_dice()):
        chat_line(result)
    small_print(lines[0].form, BY_THE_BOOK)


def odds(text):
    question = ask(parse(text)[0].form)
    # Heavier ones take seconds each, by design.
    if question.work <= 10 * CHEAP:
        answer = question.answer()
        assert str(answer)
        assert answer.chance is None or 0 <= answer.chance <= 1, answer


def date(text):
    calendar.looks_like_moment(text)
    moment = calendar.read_moment(text)
    assert surely(calendar.read_moment, calendar.write_moment(moment)) == moment


def duration(text):
    seconds = calendar.read_duration(text)
    assert surely(calendar.read_duration, calendar.write_duration(seconds)) == seconds


def stages(text):
    countdown = Countdown.start(6, Speed.SLOW, text)
    assert countdown.remove(6).reached == tuple(countdown.stages.values())


def award(text):
    sheets = [game.sheet() for game in GAMES.values()]
    # The command refuses an award with no text.
    if what := one_line(text, "An award", 200):
        for prize in awards.read_prizes(what, None, sheets):
            for sheet in sheets:
                awards.give(sheet, prize)


def surely(do, *arguments):
    """For a step that has no reason to refuse."""
    try:
        return do(*arguments)
    except RuleError as error:
        raise AssertionError(f"{do.__name__} refused what had been accepted: {error}") from error


@cache
def cast_of(game):
    """Good sheets by name."""
    (first, *_) = read_roster((EXPORTS / f"{game}-1.json").read_bytes()).members
    made = {name: make() for name, make in GAMES[game].ready_made.items()}
    return {"exported": first.sheet, **made}


def use(sheet):
    """Show it and store it, as every command does."""
    surely(sheet.sections)
    surely(sheet.standing)
    stored = type(sheet).model_validate_json(sheet.model_dump_json())
    assert stored.fields() == sheet.fields()
    surely(sheet_from_file, sheet.game, stored.model_dump_json())


@cache
def sheet_material(game):
    """Entries as they are typed and as they are printed, and the words in them."""
    sheets = cast_of(game).values()
    fields = [pair for sheet in sheets for pair in sheet.fields().items() if pair[1]]
    printed = [line for sheet in sheets for part in sheet.sections() for line in part.lines]
    entries = [f"{name}{mark}{value}" for name, value in fields for mark in (" ", ": ")]
    names = [name for sheet in sheets for name in sheet.fields()]
    words = [*names, *(entry.name for entry in GAMES[game].entries(GAMES[game].book))]
    return fields, [*entries, *printed], [*words, *names * (len(words) // len(names))]


def sheet_case(game, chance):
    _, entries, words = sheet_material(game)
    text = chance.choice((", ", "\n", "; ")).join(chance.sample(entries, chance.randint(1, 4)))
    return (mangle(chance, text, words)[:LONGEST_OPTION],)


def paste(game, text):
    use(GAMES[game].sheet.made_from(text))


def field_case(game, chance):
    fields, _, words = sheet_material(game)
    name, value = chance.choice(fields)
    if chance.random() < 0.3:
        name = chance.choice((chance.choice(words), mangle(chance, name)[:200]))
    return chance.choice([*cast_of(game)]), name, mangle(chance, value, words)[:LONGEST_OPTION]


def set_field(game, who, field, value):
    sheet = actor(game, who).sheet
    sheet.set(field, value)
    use(sheet)


def actor(game, who, name="A"):
    return Actor.alone(name, name, cast_of(game)[who].model_copy(deep=True))


def some_mods(chance, known):
    words = [*known, *MODS]
    text = ", ".join(chance.choices([*known, "+1", "-2"], k=chance.randint(1, 3)))
    return mangle(chance, text, words)[:LONGEST_OPTION] if chance.random() < 0.7 else text


def check_case(game, chance):
    rules, who = GAMES[game].checks, chance.choice([*cast_of(game)])
    sheet = cast_of(game)[who]
    checkable = [*rules.checkable(sheet)]
    what, vs = (
        mangle(chance, text, checkable)[:200] if chance.random() < 0.2 else text
        for text in (chance.choice(checkable), chance.choice(["", *rules.difficulties]))
    )
    return who, what, vs, some_mods(chance, [*rules.modifiers(sheet)])


def check(game, who, what, vs, mods):
    one, play = actor(game, who), Context(fixed_dice(), BY_THE_BOOK, True)
    GAMES[game].checks.check(play, one, CheckRequest(what, vs, 0, mods))
    use(one.sheet)


def fight(game, who):
    encounter = GAMES[game].combat()
    context = Context(fixed_dice(), BY_THE_BOOK, True, "stamp", encounter)
    for name in "AB":
        encounter.join(context, actor(game, who, name))
    encounter.begin(context)
    return encounter, context


@cache
def attack_material(game, who):
    encounter, context = fight(game, who)
    weapon, mods, *_ = encounter.attack_inputs(context, context.actors["A"])
    return ["", *weapon.suggestions()], [*mods.suggestions()]


def attack_case(game, chance):
    who = chance.choice([*cast_of(game)])
    weapons, modifiers = attack_material(game, who)
    weapon = chance.choice(weapons)
    weapon = mangle(chance, weapon, weapons)[:200] if chance.random() < 0.2 else weapon
    return who, weapon, some_mods(chance, modifiers)


def attack(game, who, weapon, mods):
    encounter, context = fight(game, who)
    intent = Intent("attack", "A", ("B",), {"weapon": weapon, "mods": mods})
    lines_for(THE_GM, encounter.preview(context, intent))
    encounter.perform(context, intent)
    lines_for(THE_TABLE, context.events)
    encounter.model_dump_json()
    for each in context.actors.values():
        use(each.sheet)


def roster(content):
    members = read_roster(content).members
    for member in members:
        use(member.sheet)
    surely(read_roster, writing.export(members, "json"))


def as_file(text, encoding="utf-8"):
    return text.encode(encoding, "surrogatepass" if "utf" in encoding else "replace")


def json_case(chance):
    document = exported(chance.choice([*GAMES]))
    if chance.random() < 0.2:
        return (as_file(mangle(chance, json.dumps(document), ["[", "{", "null", "\\u"])),)
    return (json.dumps(mangle_json(chance, document)).encode(),)


def some_rows(chance):
    game = chance.choice([*GAMES])
    content = chance.choice((writing.template(game), (EXPORTS / f"{game}-1.csv").read_bytes()))
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    row = chance.choice(rows)
    at = chance.randrange(len(row))
    row[at] = mangle(chance, row[at], sheet_material(game)[2])
    return [list(each) for each in zip(*rows, strict=True)] if chance.random() < 0.2 else rows


def csv_case(chance):
    file = io.StringIO()
    csv.writer(file, delimiter=chance.choice(",,,;\t|")).writerows(some_rows(chance))
    text = mangle(chance, file.getvalue()) if chance.random() < 0.4 else file.getvalue()
    content = as_file(text, chance.choice(("utf-8", "utf-8", "utf-16", "utf-16-le", "cp1252")))
    return (mangle_bytes(chance, content) if chance.random() < 0.1 else content,)


@cache
def workbook_parts():
    rows = [["Name", "STR", "AGI", "Gear", "Hidden"], ["Kit", 4, 5.0, "Club", False], ["Jo", 3]]
    with zipfile.ZipFile(io.BytesIO(workbook(rows, [["Name", "Grace"], ["Kes", 40]]))) as book:
        # The properties hold the time of day, and the theme is never read.
        kept = [name for name in book.namelist() if "docProps" not in name and "theme" not in name]
        return {name: book.read(name).decode() for name in kept}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as book:
        for name, text in parts.items():
            book.writestr(zipfile.ZipInfo(name), as_file(text), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def workbook_case(chance):
    parts = workbook_parts()
    name = chance.choice([*parts, *[each for each in parts if "worksheets" in each] * 4])
    words = [
        't="s"',
        't="d"',
        't="e"',
        't="b"',
        's="9"',
        'r="XFD1048576"',
        "<row/>",
        "<c/>",
        "&#0;",
    ]
    # Most changes to the markup are only bad XML, so half go to a value.
    start, end = chance.choice([each.span() for each in _XML_VALUE.finditer(parts[name])])
    if chance.random() < 0.5:
        start, end = 0, len(parts[name])
    text = parts[name]
    return name, text[:start] + mangle(chance, text[start:end], words) + text[end:]


def homebrew(content):
    pack = read_homebrew(content.encode(errors="replace"))
    check_entries(pack.entries, BOOKS)
    assert all(each.item.entry for each in pack.entries)


def homebrew_case(chance):
    game = chance.choice([name for name, each in GAMES.items() if each.homebrew])
    kind, book = chance.choice(GAMES[game].homebrew), GAMES[game].book
    name = chance.choice([*kind.among(book)])
    fields = kind.written(book, Recipe(based_on=name))
    fields |= {"Effects": chance.choice(EFFECTS)} if "Effects" in fields else {}
    heading = chance.choice([*fields])
    text = mangle(chance, fields[heading] or "1", [*fields.values(), *EFFECTS])
    entry = {"game": game, "kind": kind.id, "name": "New", "based_on": name}
    entries = [entry | {"fields": {heading: text}}]
    return (json.dumps({"format": "sweepdice-pack", "version": 1, "entries": entries}),)


def random_table(text):
    table = read_table_file(text.encode(errors="replace"))
    assert surely(read_table, table.written) == table
    TableRoller(fixed_dice(), lambda name: (name, table)).roll("It")


def loot(text):
    giver, receiver = (GAMES["now"].sheet.made_from(each) for each in (BELONGINGS, "Cash 0"))
    new_goods(receiver, text)
    goods = part_of(giver, text, "Juno")
    change(giver, goods, -1)
    change(receiver, goods, 1)
    assert giver.money + receiver.money == 900 and giver.money >= 0
    assert sum(each.count for each in (*giver.gear, *receiver.gear)) == 4


EFFECTS = ["+2 damage with blades, once a day", "heals 2d6, takes an action", "as Knockback"]
BELONGINGS = "Cash 900, Gear Pistol ×3 + Rope"
TABLES = ["1-5 rain\n6 [[2d6]] wolves", "d6,Result\n1-3,a\n4+,[[It]]", "3x a\nb\n20% c"]
SPREADSHEET = "Weapon,Damage,Type,Range,Cost,Weight\nArc,3d6,Heat,8,$900,2 lb.\nPike,2d6,Blunt,,5,1"

TARGETS = {
    "homebrew field": Target(homebrew_case, homebrew),
    "homebrew csv": Target(typed([SPREADSHEET], ["Name", "SOAK", "Slash", ",", "\n"]), homebrew),
    "stat block": Target(typed([GHOUL], GHOUL.split()), partial(paste, "now")),
    "random table": Target(typed(TABLES, ["[[", "]]", "d66", "00", "\n", "|"]), random_table),
    "loot": Target(typed(["2 Pistols, $50", "all Pistol and Rope"], ["all", "x2", "$"]), loot),
    "dice": Target(typed(ROLLS, DICE_WORDS), roll),
    "odds": Target(typed(ROLLS, DICE_WORDS), odds),
    "dates": Target(typed(DATES, TIME_WORDS), date),
    "durations": Target(typed(LENGTHS, TIME_WORDS), duration),
    "distances": Target(typed(DISTANCES, ["ft", "mi", "m", "km", "yards"]), measures.read_inches),
    "spans": Target(typed(["0.8", "2", ".50"]), read_span),
    "figures": Target(typed(["10", "-0.5"]), partial(read_figure, what="Drift")),
    "awards": Target(typed(AWARDS, ["+", "-", "$", " and ", " for ", " x2", "XP"]), award),
    "stages": Target(typed(STAGES, ["; 3: x", ", 1: y"]), stages),
    **{
        f"{game} {name}": Target(partial(make, game), partial(read, game))
        for game in GAMES
        for name, make, read in (
            ("sheet", sheet_case, paste),
            ("sheet field", field_case, set_field),
            ("mods of a check", check_case, check),
            ("mods of an attack", attack_case, attack),
        )
    },
    "squares": Target(typed(["C3-F5, A1"], ["-", ",", "AA", "0"]), partial(squares_in, ROOM)),
    "map json": Target(
        lambda chance: (json.dumps(mangle_json(chance, json.loads(two_rooms()))),),
        lambda text: read_map(text.encode(), "map", None),
    ),
    "map picture": Target(
        lambda chance: (mangle_bytes(chance, picture((40, 30), kind=chance.choice(FORMATS))),),
        lambda content: read_map(content, "map", 4),
    ),
    "roster json": Target(json_case, roster),
    "roster csv": Target(csv_case, roster),
    "roster xlsx": Target(
        workbook_case, lambda name, text: roster(zipped(workbook_parts() | {name: text}))
    ),
    "roster zip": Target(lambda chance: (mangle_bytes(chance, zipped(workbook_parts())),), roster),
}
