"""Buying, selling and improving what a character carries."""

import re
from collections.abc import Collection, Mapping
from functools import partial
from operator import attrgetter

from rules.core.errors import RuleError
from rules.core.names import find, fold, meant_by, tidy_name, which_of
from rules.engine.actions import Action, Input, Pick, unexplained
from rules.engine.catalogue import Catalogue
from rules.engine.context import Context
from rules.engine.sheet import number_from
from rules.now.building import events, prices
from rules.now.building.creation import step
from rules.now.catalogue import goods_in
from rules.now.catalogue.base import dollars
from rules.now.catalogue.chi import Technique
from rules.now.catalogue.gear import QUALITIES, Cybernetic, Gadget
from rules.now.catalogue.vehicles import Vehicle, VehicleUpgrade
from rules.now.catalogue.weapons import Weapon
from rules.now.character.fitting import COMBINED_WEAPON, slots_of, why_not_fit
from rules.now.character.in_force import effects_of
from rules.now.character.model import (
    GRANTED,
    HOLISTIC,
    MOST_LISTED,
    OVERSIZED,
    UNDERSIZED,
    InventoryItem,
)
from rules.now.character.sheet import NowSheet
from rules.now.character.stats import spend
from rules.now.effects import rolls
from rules.now.effects.fight import NowActor

Answers = Mapping[str, str]
REJECTION, AUGMENTED_REJECTION = 16, 10
COMBINED_GADGET = "Combined Gadget"
# Some take no space, and can be fitted again and again.
MOST_UPGRADES = 20


def _item_named(known: Collection[str], typed: str, has_a_price: bool) -> InventoryItem:
    """Something of their own needs a price, and quotes if it could be taken for the book's."""
    text, _, note = typed.removesuffix(")").rpartition(" (")
    text, sizes = (text, [fold(note)]) if fold(note) in (OVERSIZED, UNDERSIZED) else (typed, [])
    if (own := text.strip('"“”')) != text:
        return InventoryItem(name=tidy_name(own), upgrades=sizes)
    meant = meant_by(text, known)
    if has_a_price and not any(fold(each) == fold(text) for each in meant):
        if meant:
            advice = f'For a thing of your own, with no rules, write "{text}" in quotes.'
            raise RuleError(f"The book has no “{text}”.{which_of(meant)} {advice}")
        return InventoryItem(name=text, upgrades=sizes)
    name = find(text, known, "item in the book (give a price for any other)")
    return InventoryItem(name=name, upgrades=sizes)


def listed_price(catalogue: Catalogue, item: InventoryItem) -> int | None:
    goods, implant = goods_in(catalogue).get(item.name), catalogue[Cybernetic].get(item.name)
    cost = implant.least_cost if implant else goods.cost if goods else None
    times = 3 if OVERSIZED in item.upgrades else 1
    return None if cost is None else QUALITIES[item.quality].price(cost * times)


def _buy(context: Context, hero: NowActor, answers: Answers) -> None:
    """Parts with + between them are one combined weapon or gadget."""
    sheet, catalogue = hero.sheet, hero.sheet.catalogue
    known = [*goods_in(catalogue), *catalogue[Cybernetic]]
    has_a_price = any(map(str.isdecimal, answers["price"].strip("$ ")[:1]))
    items = [_item_named(known, tidy_name(e), has_a_price) for e in answers["name"].split("+")]
    count = max(number_from(answers["count"] or "1", "How many", 0, 999), 1)
    for item in items:
        item.quality, item.count = answers["quality"], count
        for sizing in item.upgrades:
            _check_it_fits(catalogue, item, sizing)
    costs = [cost for item in items if (cost := listed_price(catalogue, item)) is not None]
    if items[1:]:
        _combine(catalogue, items)
    is_implant, may_reject = items[0].name in catalogue[Cybernetic], answers["rejection"] == "Yes"
    if is_implant and not _implant(context, hero, items[0], may_reject):
        return
    whole = sum(costs) * len(items) * count if len(costs) == len(items) else None
    if whole and is_implant and catalogue[Cybernetic][items[0].name].is_retinal:
        whole *= _retinal_multiple(sheet)
    price = prices.pay(context, hero, whole, answers["price"])
    for name in price.changes if count > 1 else ():
        if any(getattr(each, "limit", None) for each in effects_of(sheet, name)):
            raise RuleError(f"Each use of {name} is for one thing, so buy that one by itself.")
    for item in items:
        stow(sheet, item)
    context.emit(events.Bought(tuple(each.name for each in items), *price))


def _retinal_multiple(sheet: NowSheet) -> int:
    """A device of n abilities costs n² of one, so the next one costs the difference."""
    held = sum(
        sheet.fittings(name) for name, e in sheet.catalogue[Cybernetic].items() if e.is_retinal
    )
    in_that_eye = held // 2 if sheet.grade_in("Cyborg") else held
    return 2 * in_that_eye + 1


def _combine(catalogue: Catalogue, parts: list[InventoryItem]) -> None:
    if unfit := [
        each.name for each in parts if each.name not in (*catalogue[Weapon], *catalogue[Gadget])
    ]:
        raise RuleError(f"Only listed weapons and gadgets combine, and not {unfit[0]}.")
    label = (
        COMBINED_WEAPON
        if all(each.name in catalogue[Weapon] for each in parts)
        else COMBINED_GADGET
    )
    for part in parts:
        part.upgrades.append(label)


def stow(sheet: NowSheet, item: InventoryItem) -> None:
    sort = attrgetter("name", "quality", "upgrades")
    if same := next((each for each in sheet.gear if sort(each) == sort(item)), None):
        same.count += item.count
    elif len(sheet.gear) < MOST_LISTED:
        sheet.gear.append(item)
    else:
        raise RuleError(f"A character carries at most {MOST_LISTED} kinds of thing.")


def _implant(context: Context, hero: NowActor, item: InventoryItem, may_reject: bool) -> bool:
    """Returns whether the body takes it."""
    sheet, is_augmented = hero.sheet, hero.sheet.heritage == "Augmented"
    listed = sheet.catalogue[Cybernetic]
    implants = [each for each in sheet.gear if each.name in listed]
    if listed[item.name].in_a_limb and not any(listed[e.name].is_a_limb for e in implants):
        raise RuleError(f"{item.name} needs an artificial limb first.")
    held = sum(each.count for each in implants)
    if held + item.count > sheet.attributes["END"]:
        raise RuleError("A body holds as many implants as its END.")
    if listed[item.name].is_a_limb and sheet.fittings(item.name) + item.count > 2:
        raise RuleError(f"A body has room for {item.name} only twice.")
    item.upgrades = [GRANTED] if is_augmented and not held else []
    at, needed = (
        rolls.checking(context, hero, "END"),
        AUGMENTED_REJECTION if is_augmented else REJECTION,
    )
    return not may_reject or rolls.attempt(context, hero, "rejection", at, needed)


def _held(sheet: NowSheet, typed: str) -> InventoryItem:
    return find(typed, sheet.gear, "item of yours", lambda each: each.name)


def _part_with(context: Context, hero: NowActor, answers: Answers) -> None:
    sheet, item = hero.sheet, _held(hero.sheet, answers["name"])
    price = prices.sell(context, hero, listed_price(sheet.catalogue, item), answers["price"])
    item.count -= 1
    sheet.gear = [each for each in sheet.gear if each.count]
    context.emit(events.Sold(item.name, *price))


def _check_it_fits(catalogue: Catalogue, item: InventoryItem, name: str) -> None:
    if reason := why_not_fit(catalogue, item, name, item.upgrades):
        raise RuleError(reason)


def _upgrade_named(catalogue: Catalogue, item: InventoryItem, typed: str) -> tuple[str, int | None]:
    """With its price."""
    if vehicle := catalogue[Vehicle].get(item.name):
        name = find(typed, catalogue[VehicleUpgrade], "vehicle upgrade")
        return name, _cost_of_fitting(catalogue[VehicleUpgrade][name], vehicle, item)
    if not (costs := slots_of(catalogue, item.name)[1]):
        raise RuleError("Only weapons, armor, shields and vehicles take upgrades.")
    name = find(typed, costs, f"upgrade for a {item.name}")
    return name, costs[name]


def _cost_of_fitting(new: VehicleUpgrade, vehicle: Vehicle, item: InventoryItem) -> int | None:
    cost = new.second_cost if new.second_cost and new.name in item.upgrades else new.cost
    times = {None: 1, "STRUCTURE": vehicle.structure, "SPEED": vehicle.speed}.get(new.cost_per)
    return cost * times if cost is not None and times else None


def _upgrade(context: Context, hero: NowActor, answers: Answers) -> None:
    sheet, item = hero.sheet, _held(hero.sheet, answers["name"])
    if shots := re.fullmatch(r"([0-9]{1,3}) shots?", fold(answers["upgrade"])):
        item.capacity, item.worn = int(shots[1]), 0
        context.emit(events.ShotsCounted(item.name))
        return
    if len(item.upgrades) >= MOST_UPGRADES:
        raise RuleError(f"An item holds at most {MOST_UPGRADES} upgrades.")
    name, price = _upgrade_named(sheet.catalogue, item, answers["upgrade"])
    _check_it_fits(sheet.catalogue, item, name)
    item.upgrades.append(name)
    context.emit(events.Fitted(name, *prices.pay(context, hero, price, answers["price"])))


def _imbue(context: Context, sheet: NowSheet, answers: Answers) -> None:
    """An item holds a point of chi for each level of its quality."""
    item, typed = _held(sheet, answers["name"]), answers["with"].strip()
    room = QUALITIES[item.quality].dice
    if typed.isdecimal():
        points = number_from(typed, f"The chi in that {item.name}", 0, room)
        spend(sheet, {"chi": 2 * points})
        item.lent_chi = points
        context.emit(events.ChiLent(item.name, points))
        return
    upgrade = (
        HOLISTIC
        if fold(typed) == HOLISTIC
        else find(typed, sheet.catalogue[Technique], "technique")
    )
    item.upgrades = list(dict.fromkeys([*item.upgrades, upgrade]))
    context.emit(events.Imbued(item.name, "" if upgrade == HOLISTIC else upgrade, room))


def _upgrades_for(catalogue: Catalogue, item: InventoryItem) -> dict[str, str]:
    if vehicle := catalogue[Vehicle].get(item.name):
        return {
            name: dollars(cost)
            if (cost := _cost_of_fitting(each, vehicle, item)) is not None
            else dollars(each.cost) + (f" for each {each.cost_per}" if each.cost_per else "")
            for name, each in catalogue[VehicleUpgrade].items()
        }
    return {name: dollars(cost) for name, cost in slots_of(catalogue, item.name)[1].items()}


def _upgrade_picks(sheet: NowSheet, values: Answers) -> list[Pick]:
    fitting = {each.name: _upgrades_for(sheet.catalogue, each) for each in sheet.gear}
    return [
        Pick("name", "Item", unexplained(name for name in fitting if fitting[name])),
        Pick("upgrade", "Upgrade", fitting.get(values.get("name", ""), {})),
    ]


def _sale_picks(sheet: NowSheet) -> list[Pick]:
    listed = {each.name: listed_price(sheet.catalogue, each) for each in sheet.gear}
    halves = {
        name: f"Sells for {dollars(cost // 2)}" if cost else "" for name, cost in listed.items()
    }
    ways = {"Half": "Of the book's price", "0": "Drop it"}
    return [Pick("name", "Item", halves), Pick("price", "Price", ways, 1, ["Half"])]


def steps(context: Context, hero: NowActor) -> list[Action]:
    name = Input(
        "name", "Which item?", "/lookup finds the book's names.", required=True, longest=50
    )
    parts = name._replace(
        hint="Its name in /lookup. Rifle + Spear is a combined weapon.", longest=200
    )
    price = Input(
        "price", "Price in dollars", "Blank for the book's. Or name an exploit that lowers it."
    )
    quality, count = (
        Input("quality", "Quality", "", "standard", list(QUALITIES)),
        Input("count", "How many?", answer="1"),
    )
    rejection = Input(
        "rejection", "If it is an implant, roll for rejection?", "", "No", ("No", "Yes")
    )
    upgrade = Input(
        "upgrade", "Which upgrade?", "Or such as 12 shots, to count them.", required=True
    )
    chi = Input(
        "with",
        "With what?",
        "Points to lend, holistic for chi that stays, or a technique.",
        required=True,
    )
    bought = parts, quality, count, price, rejection
    sold = name, price._replace(hint="What you get, or half for half the book's. Blank drops it.")
    return [
        Action("buy", "Buy something else", step(partial(_buy, context, hero)), inputs=bought),
        Action(
            "fit",
            "Fit an upgrade",
            step(partial(_upgrade, context, hero)),
            inputs=(name, upgrade, price),
            picks=partial(_upgrade_picks, hero.sheet),
        ),
        Action(
            "imbue",
            "Imbue with chi",
            step(partial(_imbue, context, hero.sheet)),
            inputs=(name, chi),
        ),
        Action(
            "sell",
            "Sell or drop",
            step(partial(_part_with, context, hero)),
            inputs=sold,
            picks=lambda _: _sale_picks(hero.sheet),
        ),
    ]
