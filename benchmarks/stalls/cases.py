"""All that a member can send, found by walking the commands, their examples and the forms."""

import copy
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from discord import AppCommandOptionType as Kind

from benchmarks.stalls.crowds import CROWDS, crowded
from benchmarks.stalls.files import ROOM, ROSTERS, WORST
from benchmarks.stalls.texts import worst_for, worst_texts
from cogs.help.manual import EXAMPLES
from rules.registry import GAMES
from tests.cogs.test_help import SETTINGS
from tests.permissions.matrix import read_table
from tests.support import scenes
from tests.support.club import controls_of

# What Discord allows where an option sets no limit of its own.
LONGEST_TEXT, LARGEST_NUMBER = 6000, 2**53 - 1


class Case(NamedTuple):
    place: str
    input: str
    scene: Callable
    send: Callable
    # For text and files: how long it is, and the same case at another length.
    length: int = 0
    resized: Callable | None = None


class Call(NamedTuple):
    scene: Callable
    who: str
    typed: str


@scenes.scene(scenes.table)
async def novices(stage):
    for game in GAMES:
        await stage.play(stage.owner, f"/character create name: New {game} game: {game}")


@scenes.scene(scenes.crashers)
async def brawl(stage):
    await stage.play(stage.gm, "/combat start game: Narcissist")
    await stage.play(stage.owner, "/combat join")
    await stage.play(stage.player, "/combat join")
    await stage.play(stage.gm, "/combat begin")


@scenes.scene(scenes.table)
async def duel(stage):
    await stage.play(stage.gm, "/combat start game: NycosRPG")
    await stage.play(stage.owner, "/combat join character: Ilse the Tracker")
    await stage.play(stage.player, "/combat join character: Orrin the Warden")
    await stage.play(stage.gm, "/combat begin")


# Where another game or field has a reader of its own. Only the options that they name are tried.
OTHER_READERS = [
    *(
        Call(scenes.table, "owner", typed)
        for typed in (
            "/character create name: Kit game: Narcissist sheet: Body 4",
            "/character create name: Kit game: NycosRPG sheet: Grace 40",
            "/character set field: Gear value: Club",
            "/character set field: Exploits value: Aim",
            "/character set field: Conditions value: Prone",
            "/character set name: Mara field: Now value: 1999/03/01",
            "/character set name: Mara field: Benefits value: Lucky",
            "/character set name: Ilse the Tracker field: Grace value: 40",
            "/check what: AGI mods: +1",
            "/check what: Quick vs: Master mods: +1 character: Mara",
            "/check what: Grace vs: Challenge mods: +1 character: Ilse the Tracker",
        )
    ),
    Call(brawl, "gm", "/combat attack character: Mara target: Theo weapon: Punch mods: +1"),
    Call(
        duel, "gm", "/combat attack character: Ilse the Tracker target: Orrin the Warden mods: +1"
    ),
]
# Their buttons and menus lead to the forms that no scene has opened.
PANELS = [
    *(
        Call(novices, "owner", f"/character {task} name: {name}")
        for task in ("build", "advance")
        for name in ("Juno", "Mara", "Ilse the Tracker", *(f"New {game}" for game in GAMES))
    ),
    Call(scenes.table, "owner", "/character show name: Mara"),
    Call(scenes.table, "owner", "/character show name: Ilse the Tracker"),
    Call(scenes.sweep, "owner", "/sweep view"),
]


def example_calls():
    return [Call(*SETTINGS[max(filter(t.startswith, SETTINGS), key=len)], t) for t in EXAMPLES]


def options_of(stage):
    """Each option of each command, with a working call that it can be put into."""
    calls = [(call, *stage.read(call.typed)) for call in example_calls()]
    for command in stage.commands:
        own = [(call, given) for call, name, given in calls if name == f"/{command.qualified_name}"]
        for option in command.parameters:
            naming = [each for each in own if option.display_name in each[1]]
            yield f"/{command.qualified_name}", option, *(naming or own)[0], ""
        for call in OTHER_READERS:
            name, given = stage.read(call.typed)
            for option in command.parameters if name == f"/{command.qualified_name}" else ():
                if option.display_name in given.keys() - {"name", "character", "game"}:
                    others = [str(v) for k, v in given.items() if k != option.display_name]
                    yield name, option, call, given, f" ({', '.join(others)})"


def text_cases(place, scene, send, key, longest, usual):
    def case(kind, length):
        text = dict(worst_for(key, length, usual)).get(kind, "")[:length]
        label = f"{kind} ({len(text)})"
        return Case(place, label, scene, partial(send, text), len(text), partial(case, kind))

    return (case(kind, longest) for kind, _ in worst_for(key, longest, usual))


async def options(stage):
    for command, option, call, given, note in options_of(stage):
        person, key = getattr(stage, call.who), option.display_name
        place = f"{command} {key}{note}"

        def send(value, person=person, command=command, given=given, key=key):
            return person(command, **given | {key: value})

        if option.choices:
            continue
        if option.type is Kind.string:
            longest = option.max_value or LONGEST_TEXT
            for case in text_cases(place, call.scene, send, key, longest, given.get(key, "")):
                yield case
        elif option.type in (Kind.integer, Kind.number):
            low = -LARGEST_NUMBER if option.min_value is None else option.min_value
            high = LARGEST_NUMBER if option.max_value is None else option.max_value
            for number in (low, high):
                yield Case(place, str(number), call.scene, partial(send, number))


def completions(stage):
    for command, option, call, given, note in options_of(stage):
        if option.autocomplete:
            key = option.display_name
            filled = {name: value for name, value in given.items() if name != key}
            send = partial(getattr(stage, call.who).offered, command, key, **filled)
            yield f"{command} {key}{note}", option, call.scene, send


async def autocomplete(stage):
    for place, option, scene, send in completions(stage):
        for kind, text in [("nothing", ""), *worst_texts(option.max_value or LONGEST_TEXT)]:
            yield Case(place, f"{kind} ({len(text)})", scene, partial(send, text))


async def controls(stage):
    """Each row of the table of permissions, with the first person who gets through."""
    for scene, wanted, action in read_table("routes.txt"):
        await stage.enter(scene)
        name, _, given = action.partition(" = ")
        person = next(getattr(stage, who) for who, cell in wanted.items() if cell != "no")
        yield scene, person, {"custom_id": name} if ":" in name else stage.controls[name], given


async def _forms(stage):
    async for scene, person, control, _ in controls(stage):
        if "components" in control:
            yield scene, person, control, ""
    for scene, who, typed in PANELS:
        await stage.enter(scene)
        person, seen = getattr(stage, who), set()
        for control in controls_of((await stage.type(person, typed)).message):
            for choice in [each["value"] for each in control.get("options", ())] or [""]:
                await stage.enter(scene)
                form = (await stage.send(person, control, choice)).result.modal
                if form and (keys := tuple(_questions(form))) not in seen:
                    seen.add(keys)
                    yield scene, person, form, f" “{form['title']}”"


def _questions(form):
    return {each["component"]["custom_id"]: each["component"] for each in form["components"]}


async def forms(stage):
    async for scene, person, form, note in _forms(stage):
        for key, box in _questions(form).items():

            def send(text, person=person, form=form, key=key):
                filled = copy.deepcopy(form)
                for each in _questions(filled).values():
                    each["value"] = each.get("value") or ("1" if each.get("required") else "")
                _questions(filled)[key]["value"] = text
                return stage.send(person, filled)

            if "max_length" in box:
                place = f"{form['custom_id'].partition(':')[0]}{note} {key}"
                usual = box.get("value") or ""
                for case in text_cases(place, scene, send, key, box["max_length"], usual):
                    yield case


async def files(stage):
    def send(name, make):
        content = make()
        content = content.encode() if isinstance(content, str) else content
        # The onlooker has no characters yet, and so has room for a whole roster.
        return stage.club.onlooker("/character import", file=(name, content))

    def worst(name, room):
        label, sending = (
            f"{name} ({room / ROOM:.1%})",
            partial(send, name, partial(WORST[name], room)),
        )
        return Case("/character import", label, scenes.empty, sending, room, partial(worst, name))

    for name, make in ROSTERS.items():
        yield Case("/character import", name, scenes.empty, partial(send, name, make))
    for name in WORST:
        yield worst(name, ROOM)


async def crowds(stage):
    calls = [call for call in example_calls() if call.scene is not scenes.empty]
    presses = [each async for each in controls(stage)]
    for size, crowd in CROWDS.items():
        for scene, who, typed in calls:
            send = partial(stage.type, getattr(stage, who), typed)
            yield Case(typed, f"a {size} server", crowded(scene, crowd), send)
        for place, _, scene, send in completions(stage):
            scene = crowded(scenes.table if scene is scenes.empty else scene, crowd)
            yield Case(f"autocomplete {place}", f"a {size} server", scene, partial(send, "e"))
        # Each scene with a crowd is costly to keep, so only those of the examples are taken.
        for scene, person, control, given in presses:
            if scene in {call.scene for call in calls}:
                place = f"control {control['custom_id'].partition(':')[0]}"
                send = partial(stage.send, person, control, given)
                yield Case(place, f"a {size} server", crowded(scene, crowd), send)


PARTS = {each.__name__: each for each in (options, autocomplete, forms, files, crowds)}
