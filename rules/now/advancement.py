"""Spending XP and money."""

import re
from collections.abc import Mapping
from functools import partial

from rules.errors import RuleError
from rules.game import Ask, Page, Step
from rules.names import find, fold, tidy_name
from rules.now import creation, life
from rules.now.catalogue import GOODS
from rules.now.catalogue.armor import ARMOR, ARMOR_UPGRADES
from rules.now.catalogue.careers import CAREERS
from rules.now.catalogue.chi import TECHNIQUES
from rules.now.catalogue.exploits import UNIVERSAL_EXPLOITS
from rules.now.catalogue.gear import CYBERNETICS, QUALITIES
from rules.now.catalogue.tables import CHARTS, TABLES
from rules.now.catalogue.vehicles import VEHICLE_UPGRADES, VEHICLES
from rules.now.catalogue.weapons import WEAPON_UPGRADES, WEAPONS
from rules.now.character import ATTRIBUTES, Belonging
from rules.now.derived import HOLISTIC
from rules.now.sheet import MOST_LISTED, NowSheet
from rules.play import Play
from rules.sheet import number_from

Answers = Mapping[str, str]
KINDS = ("Skill", "Attribute", "Career grade", "Universal exploit", "Technique")
PASTIMES = {fold(row.text) for table in ("Hobby", "Trivia") for row in TABLES[table].rows}


def _pay_xp(sheet: NowSheet, price: int) -> str:
    if price > sheet.xp:
        raise RuleError(f"That costs {price:,} XP, and there is {sheet.xp:,}.")
    sheet.xp -= price
    return f"{price:,} XP spent."


def _advance(play: Play, sheet: NowSheet, answers: Answers) -> str:
    prices = CHARTS[f"{play.house.campaign.title()} advances"].rows
    kind, typed, lines = answers["choice"], tidy_name(answers["name"]), list[str]()
    if kind == "Skill":
        name = next((each for each in sheet.skills if fold(each) == fold(typed)), typed.lower())
        rank = sheet.rank(name) + 1
        price = prices["Skill, per new rank"] * rank if rank > 1 else prices["New skill"]
        price = price * 4 // 5 if rank == 1 and "Young" in sheet.exploits else price
        price //= 2 if fold(name) in PASTIMES else 1
        life.raise_skill(sheet, name)
    elif kind == "Attribute":
        name = find(sheet.aliases.get(fold(typed), typed), ATTRIBUTES, "attribute")
        life.raise_score(sheet, name, 1)
        price = prices["Attribute, per new score"] * sheet.attributes[name]
    elif kind == "Career grade":
        if not life.has_grades_left(sheet, name := find(typed, CAREERS, "career")):
            raise RuleError(f"{name} has no further grade.")
        lines = life.take_grade(play.dice, sheet, name)
        price = prices["Career grade, per new grade"] * sheet.grade_in(name)
    elif kind == "Technique":
        name = find(typed, TECHNIQUES.keys() - sheet.techniques.keys(), "new technique")
        sheet.techniques[name] = TECHNIQUES[name].cost
        price = prices["Technique, per chi of cost"] * max(TECHNIQUES[name].cost, 1)
    else:
        name = find(typed, UNIVERSAL_EXPLOITS.keys() - set(sheet.exploits), "new universal exploit")
        lines = (
            []
            if life.qualifies(sheet, UNIVERSAL_EXPLOITS[name].requires)
            else ["Its prerequisites are not met; the GM decides."]
        )
        life.gain_exploit(sheet, name)
        price = prices["Universal exploit"]
    # Someone who was typed in, and not built, must not be taken into creation by a choice owed.
    sheet.stage = creation.BUILT
    return " ".join([f"{name}.", *lines, _pay_xp(sheet, price)])


def _pay(sheet: NowSheet, listed: int | None, typed: str) -> int:
    if listed is None and not typed:
        raise RuleError("The book gives no one price for that. Type what it costs, or 0.")
    price = (
        number_from(typed.strip("$ ").replace(",", ""), "The price", 0, 999_999)
        if typed
        else listed or 0
    )
    if price > sheet.money:
        raise RuleError(f"That costs ${price:,}, and there is ${sheet.money:,}.")
    sheet.money -= price
    return price


def _buy(sheet: NowSheet, answers: Answers) -> str:
    typed, quality = tidy_name(answers["name"]), answers["quality"]
    prices = {n: each.cost for n, each in GOODS.items()} | {
        n: each.least_cost for n, each in CYBERNETICS.items()
    }
    listed = {fold(each): each for each in prices}
    name = (
        listed.get(fold(typed), typed)
        if answers["price"]
        else find(typed, prices, "item in the book (give a price for any other)")
    )
    count, standard = (
        max(number_from(answers["count"] or "1", "How many", 0, 999), 1),
        prices.get(name),
    )
    implants = sum(each.count for each in sheet.gear if each.name in CYBERNETICS) + count
    if name in CYBERNETICS and implants > sheet.attributes["END"]:
        raise RuleError("A body holds as many implants as its END.")
    paid = _pay(
        sheet,
        None if standard is None else QUALITIES[quality].price(standard) * count,
        answers["price"],
    )
    if same := next(
        (e for e in sheet.gear if (e.name, e.quality, e.upgrades) == (name, quality, [])), None
    ):
        same.count += count
    elif len(sheet.gear) < MOST_LISTED:
        sheet.gear.append(Belonging(name=name, quality=quality, count=count))
    else:
        raise RuleError(f"A character carries at most {MOST_LISTED} kinds of thing.")
    return f"Bought {name} for ${paid:,}."


def _held(sheet: NowSheet, typed: str) -> Belonging:
    return find(typed, sheet.gear, "item of yours", lambda each: each.name)


def _part_with(sheet: NowSheet, answers: Answers) -> str:
    item = _held(sheet, answers["name"])
    item.count -= 1
    sheet.gear = [each for each in sheet.gear if each.count]
    sheet.money += number_from(answers["price"].strip("$ ") or "0", "The price", 0, 999_999)
    return f"One {item.name} is gone."


def _upgrade(sheet: NowSheet, answers: Answers) -> str:
    item, typed = _held(sheet, answers["name"]), fold(answers["upgrade"])
    if shots := re.fullmatch(r"([0-9]{1,3}) shots?", typed):
        item.capacity, item.worn = int(shots[1]), 0
        return f"The {item.name}'s shots are counted."
    if typed == HOLISTIC and HOLISTIC not in item.upgrades:
        item.upgrades.append(HOLISTIC)
        return (
            f"The {item.name} stores {QUALITIES[item.quality].dice} chi. "
            "The GM sets its price in XP."
        )
    if item.name in VEHICLES:
        slots, upgrades = (
            VEHICLES[item.name].structure // 2,
            {n: None if u.cost_per else u.cost for n, u in VEHICLE_UPGRADES.items()},
        )
    elif item.name in WEAPONS:
        slots, upgrades = (
            CHARTS["Weapon slots"].rows.get(WEAPONS[item.name].size, 3),
            {n: u.cost for n, u in WEAPON_UPGRADES.items()},
        )
    elif item.name in ARMOR:
        slots, upgrades = (
            CHARTS["Armor slots"].rows[ARMOR[item.name].bulk],
            {n: u.cost for n, u in ARMOR_UPGRADES.items()},
        )
    else:
        raise RuleError("Only weapons, armor and vehicles take upgrades.")
    if len(item.upgrades) >= slots + QUALITIES[item.quality].extra_slots:
        raise RuleError(f"The {item.name} has no slot free.")
    name = find(answers["upgrade"], upgrades, "upgrade")
    item.upgrades.append(name)
    return f"Fitted {name} for ${_pay(sheet, upgrades[name], answers['price']):,}."


def page(play: Play, sheet: NowSheet) -> Page:
    if sheet.owed:
        return Page(creation.summary(sheet), creation.choice_steps(play, sheet))
    name = Ask("name", "Which?", "/lookup finds the book's names.", required=True, longest=50)
    price = Ask("price", "Price in dollars", "Leave it blank for the book's.")
    quality = Ask("quality", "Quality", "", "standard", list(QUALITIES))
    steps = {
        "xp": Step(
            "Spend XP on…", partial(_advance, play, sheet), dict.fromkeys(KINDS, ""), [name]
        ),
        "buy": Step(
            "Buy",
            partial(_buy, sheet),
            asks=[name, quality, Ask("count", "How many?", answer="1"), price],
        ),
        "fit": Step(
            "Fit an upgrade",
            partial(_upgrade, sheet),
            asks=[
                name,
                Ask(
                    "upgrade",
                    "Which upgrade?",
                    "Or holistic; or 12 shots, to count them.",
                    required=True,
                ),
                price,
            ],
        ),
        "sell": Step(
            "Sell or drop",
            partial(_part_with, sheet),
            asks=[name, price._replace(hint="What you get for it.")],
        ),
    }
    return Page(creation.summary(sheet), steps)
