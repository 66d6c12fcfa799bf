"""Building a character one choice at a time, each of which can be left to the dice."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rules.core.errors import RuleError
from rules.core.names import find, tidy_name
from rules.dice.mechanics.benchmarks import dice_for
from rules.engine.actions import Action, Input, Move
from rules.engine.actors import Actor
from rules.engine.context import Context
from rules.engine.events import Event
from rules.engine.game import Page
from rules.now.building import events, life_path
from rules.now.catalogue import things_in
from rules.now.catalogue.base import Thing
from rules.now.catalogue.careers import Career
from rules.now.catalogue.chi import Technique
from rules.now.catalogue.exploits import (
    AGES,
    AttributeExploit,
    Exploit,
    UniversalExploit,
)
from rules.now.catalogue.heritages import HERITAGES
from rules.now.catalogue.tables import TABLES
from rules.now.character.model import BUILT, GRADES
from rules.now.character.sheet import NowSheet

MENU, MOST_MENUS = 25, 4
LISTED: dict[str, type[Thing]] = {"career": Career, "exploit": Exploit, "technique": Technique}


def step(run: Callable[[Mapping[str, str]], None]) -> Callable[[Move[Any, Any]], None]:
    """For an action that needs only its answers."""
    return lambda move: run(defaultdict(str, move.intent.values))


def open_careers(sheet: NowSheet) -> list[str]:
    wanted = [
        c for c in sheet.catalogue[Career].values() if (c.group == "starter") == (not sheet.careers)
    ]
    return [
        c.name
        for c in wanted
        if life_path.has_grades_left(sheet, c.name) and life_path.qualifies(sheet, c.requires)
    ]


def open_universal_exploits(sheet: NowSheet) -> list[str]:
    fresh = (
        each
        for each in sheet.catalogue[UniversalExploit].values()
        if each.name not in sheet.exploits
    )
    return [each.name for each in fresh if life_path.qualifies(sheet, each.requires)]


def _attribute_exploits(sheet: NowSheet, end: str) -> list[str]:
    """The player breaks ties. REP can be the highest and never the lowest."""
    offered = [each for each in sheet.catalogue[AttributeExploit].values() if each.end == end]
    offered = [each for each in offered if not life_path.lacks(sheet, each.attribute)]
    scores = [sheet.attributes[each.attribute] for each in offered]
    extreme = max(scores) if end == "highest" else min(scores)
    return [each.name for each in offered if sheet.attributes[each.attribute] == extreme]


def _next_stage(context: Context, sheet: NowSheet) -> None:
    stage, sheet.stage = sheet.stage, sheet.stage + 1
    if stage < GRADES:
        forced = life_path.what_comes_next(context, sheet) if sheet.careers else ""
        life_path.owe(
            sheet,
            "career",
            f"Career grade {stage + 1} of {GRADES}",
            [forced] if forced else open_careers(sheet),
        )
        return
    if stage == GRADES:
        age = HERITAGES[sheet.heritage].age_at(sheet.years)
        place = list(AGES).index(age) if age else 0
        near = list(AGES)[max(place - 1, 0) : place + 2]
        life_path.owe(
            sheet,
            "exploit",
            f"You are {age}; a neighbouring age will also do",
            [age, *near] if age else [],
        )
        for table in ("Hobby", "Trivia"):
            life_path.owe(
                sheet, "skill", f"A {table.lower()} skill", (row.text for row in TABLES[table].rows)
            )
        life_path.owe(sheet, "exploit", "Aim or Feint", ("Aim", "Feint"))
        return
    if stage == GRADES + 1:
        life_path.owe(sheet, "exploit", "A universal exploit", open_universal_exploits(sheet))
        for end in ("highest", "lowest"):
            life_path.owe(
                sheet,
                "exploit",
                f"An exploit of your {end} attribute",
                _attribute_exploits(sheet, end),
            )
        return
    wealth = sheet.attributes["$$"]
    sheet.money += (
        max(sum(context.dice.throw(dice_for(wealth), 6)), 3 * wealth) * 20
        + 10 * sheet.attributes["LUC"]
    )
    sheet.stage = BUILT
    context.emit(events.Built(sheet.money))


def _is_new(sheet: NowSheet) -> bool:
    return not sheet.stage and not sheet.heritage and not sheet.owed


def settle(context: Context, sheet: NowSheet, choice: str | None) -> None:
    """Make the next choice, or with None roll for it, and go on to one that is a real choice."""
    if _is_new(sheet):
        life_path.owe(
            sheet,
            "heritage",
            "Heritage",
            (n for n, each in HERITAGES.items() if choice or not each.optional),
        )
    owed = sheet.owed.pop(0)
    choice = (
        choice
        or owed.options[context.dice.throw(1, len(owed.options))[0] - 1 if owed.options[1:] else 0]
    )
    is_missing = owed.kind in LISTED and choice not in sheet.catalogue[LISTED[owed.kind]]
    context.emit(events.Chose(owed.prompt, choice, is_missing))
    if not is_missing:
        life_path.SETTLE[owed.kind](context, sheet, owed, choice)
    while not sheet.owed and sheet.stage != BUILT:
        _next_stage(context, sheet)
    if sheet.owed and not sheet.owed[0].options[1:]:
        settle(context, sheet, None)


def _roll_the_rest(context: Context, sheet: NowSheet, _: Mapping[str, str]) -> None:
    """The summary shows all that was rolled, so only the last of it is told."""
    told = len(context.events)
    settle(context, sheet, None)
    while sheet.owed:
        settle(context, sheet, None)
    del context.events[told:-1]


def choice_steps(context: Context, sheet: NowSheet) -> list[Action]:
    owed = sheet.owed[0] if sheet.owed else None
    kind, prompt, options = (
        (owed.kind, owed.prompt, owed.options)
        if owed
        else ("heritage", "Heritage", list(HERITAGES))
    )
    notes = (
        {**things_in(sheet.catalogue), **sheet.catalogue[Career], **HERITAGES}
        if kind not in ("skill", "pick")
        else {}
    )

    def pick(answers: Mapping[str, str]) -> None:
        settle(context, sheet, answers["choice"])

    def type_in(answers: Mapping[str, str]) -> None:
        typed, careers = tidy_name(answers["typed"]), sheet.catalogue[Career]
        settle(
            context, sheet, find(typed, careers, "career") if kind == "career" else typed.lower()
        )

    chunks = [options[at : at + MENU] for at in range(0, len(options), MENU)][:MOST_MENUS]
    # The stage is in each key, so that a press on an old panel cannot answer a later choice.
    key = f"{sheet.stage}.{len(sheet.owed)}"
    steps = [
        Action(
            f"{key}.{number}",
            f"{prompt}{f' ({chunk[0]} …)' if number else ''}",
            step(pick),
            menu={
                name: "".join(notes[name].entry.lines[:1]) if name in notes else ""
                for name in chunk
            },
        )
        for number, chunk in enumerate(chunks)
    ]
    steps += [
        Action(f"{key}.r", "Random", step(lambda _: settle(context, sheet, None))),
        Action(
            f"{key}.a", "Random for all the rest", step(partial(_roll_the_rest, context, sheet))
        ),
    ]
    if kind in ("skill", "career", "pick"):
        which = "Which?" if kind == "pick" else f"Which {kind}?"
        typed = Input("typed", which, required=True, longest=50)
        steps.append(Action(f"{key}.t", "Something else", step(type_in), inputs=(typed,)))
    return steps


def summary(sheet: NowSheet) -> list[Event]:
    sections = {each.title: tuple(each.lines) for each in sheet.sections()[2:6] if each.lines}
    return [events.HeroSoFar(dict(sheet.attributes), sections)]


def heros_sheet(actor: Actor[NowSheet]) -> NowSheet:
    if actor.sheet.agency:
        raise RuleError(f"{actor.name} is an organization. Change it with /now organization.")
    return actor.sheet


def page(context: Context, actor: Actor[NowSheet]) -> Page:
    sheet = heros_sheet(actor)
    if not sheet.owed and not _is_new(sheet):
        return Page([*summary(sheet), events.AlreadyBuilt()])
    return Page(summary(sheet), choice_steps(context, sheet))
