"""Spending XP, and growing older."""

from collections.abc import Iterable, Mapping
from functools import partial

from rules.core.errors import RuleError
from rules.core.names import find, fold, tidy_name
from rules.engine.actions import Action, Input, Pick, Price, unexplained
from rules.engine.actors import Actor
from rules.engine.context import Context
from rules.engine.game import Page
from rules.engine.sheet import number_from
from rules.now.building import creation, events, life_path, shopping
from rules.now.building.creation import step
from rules.now.building.shop import shop
from rules.now.catalogue.careers import Career
from rules.now.catalogue.chi import Technique
from rules.now.catalogue.exploits import (
    AGES,
    Exploit,
    UniversalExploit,
)
from rules.now.catalogue.heritages import HERITAGES
from rules.now.catalogue.tables import CHARTS, TABLES
from rules.now.character.exploit_choices import REMEMBERED, picks_for
from rules.now.character.model import ATTRIBUTES, BUILT
from rules.now.character.resolver import resolve
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Situation

Answers = Mapping[str, str]
KINDS = ("Skill", "Attribute", "Career grade", "Universal exploit", "Technique")
PASTIMES = {fold(row.text) for table in ("Hobby", "Trivia") for row in TABLES[table].rows}


def _price(context: Context, sheet: NowSheet, kind: str, name: str) -> int:
    prices = CHARTS[f"{context.house.campaign.title()} advances"].rows
    if kind == "Skill":
        if rank := sheet.rank(name):
            price = prices["Skill, per new rank"] * (rank + 1)
        else:
            price = resolve("skill XP", prices["New skill"], Situation.of(sheet)).total
        return price // (2 if fold(name) in PASTIMES else 1)
    if kind == "Attribute":
        return prices["Attribute, per new score"] * (sheet.attributes[name] + 1)
    if kind == "Career grade":
        grade = sheet.catalogue[Career][name].grade_after(sheet.grade_in(name))
        return prices["Career grade, per new grade"] * grade
    if kind == "Technique":
        return prices["Technique, per chi of cost"] * max(sheet.catalogue[Technique][name].cost, 1)
    return prices["Universal exploit"]


def _named(sheet: NowSheet, kind: str, typed: str) -> str:
    catalogue = sheet.catalogue
    if kind == "Skill":
        return next((each for each in sheet.skills if fold(each) == fold(typed)), typed.lower())
    if kind == "Attribute":
        name = find(sheet.aliases.get(fold(typed), typed), ATTRIBUTES, "attribute")
        if life_path.lacks(sheet, name):
            raise RuleError(f"A Machine Mind has no {name} to raise.")
        return name
    if kind == "Career grade":
        if not life_path.has_grades_left(sheet, name := find(typed, catalogue[Career], "career")):
            raise RuleError(f"{name} has no further grade.")
        return name
    if kind == "Technique":
        return find(typed, catalogue[Technique].keys() - sheet.techniques.keys(), "new technique")
    exploits = catalogue[UniversalExploit].keys() - set(sheet.exploits)
    return find(typed, exploits, "new universal exploit")


def _take(context: Context, sheet: NowSheet, kind: str, name: str) -> None:
    if kind == "Skill":
        life_path.raise_skill(sheet, name)
    elif kind == "Attribute":
        life_path.raise_score(sheet, name, 1)
    elif kind == "Career grade":
        life_path.take_grade(context, sheet, name)
    elif kind == "Technique":
        sheet.techniques[name] = sheet.catalogue[Technique][name].cost
    else:
        if not life_path.qualifies(sheet, sheet.catalogue[UniversalExploit][name].requires):
            context.emit(events.PrerequisitesUnmet(name))
        life_path.gain_exploit(sheet, name)


def _on_offer(sheet: NowSheet, kind: str) -> Iterable[str]:
    """What they have comes first. What they do not qualify for can still be typed."""
    if kind == "Skill":
        return (*sheet.skills, *sorted(sheet.suggested_skills))
    if kind == "Attribute":
        return (name for name in ATTRIBUTES if not life_path.lacks(sheet, name))
    if kind == "Career grade":
        return sorted(creation.open_careers(sheet), key=lambda name: name not in sheet.careers)
    if kind == "Technique":
        return (name for name in sheet.catalogue[Technique] if name not in sheet.techniques)
    return creation.open_universal_exploits(sheet)


def _picks(context: Context, sheet: NowSheet, values: Answers) -> list[Pick]:
    kind = values.get("choice") or KINDS[0]
    priced = {name: f"{_price(context, sheet, kind, name):,} XP" for name in _on_offer(sheet, kind)}
    return [Pick("choice", "Kind", unexplained(KINDS), 1, [kind]), Pick("name", kind, priced)]


def _advance(context: Context, actor: Actor[NowSheet], answers: Answers) -> None:
    sheet, kind = actor.sheet, find(answers["choice"], KINDS, "kind of advance")
    name = _named(sheet, kind, tidy_name(answers["name"]))
    price = _price(context, sheet, kind, name)
    context.emit(*[Price(actor.who, price, sheet.xp, "XP")] * context.is_preview)
    if price > sheet.xp:
        raise RuleError(f"That costs {price:,} XP, and there is {sheet.xp:,}.")
    sheet.starting_end = sheet.starting_end or sheet.attributes["END"]
    _take(context, sheet, kind, name)
    sheet.xp -= price
    # Someone who was typed in, and not built, must not be taken into creation by a choice owed.
    sheet.stage = BUILT
    context.emit(events.Advanced(name, price))


def _downtime(context: Context, sheet: NowSheet, answers: Answers) -> None:
    sheet.years += number_from(answers["years"], "Years", 0, 100)
    if age := sheet.heritage and HERITAGES[sheet.heritage].age_at(sheet.years):
        sheet.exploits = [*(each for each in sheet.exploits if each not in AGES), age]
    context.emit(events.Aged(sheet.years, age or ""))


def _pick_again(context: Context, sheet: NowSheet, answers: Answers) -> None:
    life_path.pick_again(sheet, answers["choice"])
    sheet.stage = BUILT
    context.emit(events.PickReopened(answers["choice"]))


def page(context: Context, actor: Actor[NowSheet]) -> Page:
    sheet = creation.heros_sheet(actor)
    if sheet.owed:
        return Page(creation.summary(sheet), creation.choice_steps(context, sheet))
    name = Input("name", "Which?", "/lookup finds the book's names.", required=True, longest=50)
    years = Input("years", "How many years?", required=True)
    spend = step(partial(_advance, context, actor))
    kind = Input("choice", "Kind", answer=KINDS[0], choices=KINDS, required=True)
    steps = [
        Action(
            "train", "Spend XP", spend, inputs=(kind, name), picks=partial(_picks, context, sheet)
        ),
        shop(context, actor),
        # Panels that earlier releases sent have this menu.
        Action(
            "xp",
            "Spend XP on…",
            spend,
            menu=unexplained(KINDS),
            inputs=(name,),
            is_of_use=lambda: False,
        ),
        *shopping.steps(context, actor),
        Action("years", "Downtime", step(partial(_downtime, context, sheet)), inputs=(years,)),
    ]
    held = filter(None, map(sheet.catalogue[Exploit].get, sheet.exploits))
    picking = [each.name for each in held if set(each.picks) & set(REMEMBERED)]
    if choices := {each: "; ".join(picks_for(sheet, each)) or "Not chosen yet" for each in picking}:
        again = step(partial(_pick_again, context, sheet))
        steps.append(Action("pick", "Choose for an exploit…", again, menu=choices))
    return Page(creation.summary(sheet), steps)
