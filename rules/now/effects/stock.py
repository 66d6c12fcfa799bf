"""What is made ready before it is used, and what is gone once it has been."""

from rules.core.errors import RuleError
from rules.engine.context import Context
from rules.now.catalogue import goods_in
from rules.now.catalogue.effects import Usable
from rules.now.catalogue.outcomes import Stock
from rules.now.character.in_force import effects_of
from rules.now.character.model import MOST_HELD, STOCKED, TRACE, ActiveEffect, NowCharacter
from rules.now.effects.events import Spoiled
from rules.now.effects.fight import NowActor, add_to
from rules.now.effects.use import Use


def change(use: Use, sheet: NowCharacter, outcome: Stock) -> None:
    name = use.name
    if outcome.stock != "add":
        sheet.uses.pop(name, None)
        if outcome.stock == "discard":
            sheet.use_up(name)
        return
    for _ in range(2 if outcome.from_two_of else 0):
        take_one(sheet, outcome.from_two_of, use.context.is_gm)
    sheet.uses[name + STOCKED] = sheet.uses.get(name + STOCKED, 0) + 1
    if outcome.keeps:
        # Each has a trace of its own, which counts its time.
        rounds = use.rounds(outcome.keeps)
        sheet.boons.append(
            ActiveEffect(source=name, effect=use.effect.id, part=TRACE, rounds=rounds)
        )
        del sheet.boons[:-MOST_HELD]


def _keeping(sheet: NowCharacter, name: str) -> list[ActiveEffect]:
    return [each for each in sheet.boons if (each.source, each.part) == (name, TRACE)]


def spoil(context: Context, owner: NowActor) -> None:
    sheet = owner.sheet
    for key in [each for each in sheet.uses if each.endswith(STOCKED)]:
        name = key.removesuffix(STOCKED)
        outcomes = (o for e in effects_of(sheet, name) if isinstance(e, Usable) for o in e.do)
        is_perishable = any(isinstance(each, Stock) and each.keeps for each in outcomes)
        if is_perishable and (gone := sheet.uses[key] - len(_keeping(sheet, name))) > 0:
            add_to(sheet.uses, key, -gone)
            context.emit(Spoiled(owner.who, name, gone))


def take_one(sheet: NowCharacter, name: str, is_gm: bool) -> None:
    """The oldest goes first. The GM's word that one was made is enough."""
    left = sheet.uses.pop(name + STOCKED, 0)
    if not (left or is_gm):
        raise RuleError(f"Too few have been made ready with {name}. /lookup lists its uses.")
    if left > 1:
        sheet.uses[name + STOCKED] = left - 1
    for oldest in _keeping(sheet, name)[:1]:
        sheet.boons.remove(oldest)


def discard_if_used_up(sheet: NowCharacter, name: str) -> None:
    """An item whose uses never come back goes from the gear with its last."""
    goods, item = goods_in(sheet.catalogue).get(name), sheet.belonging(name)
    limits = [e.limit for e in goods.effects if isinstance(e, Usable)] if goods and item else []
    if limits and all(
        each and each.per == "ever" and not (each.each_target or each.counts_turns)
        for each in limits
    ):
        most = max(each.count.times for each in limits if each)
        if sheet.uses.get(name, 0) >= most:
            sheet.uses[name] -= most
            sheet.use_up(name)
