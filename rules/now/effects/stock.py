"""What is made ready before it is used, and what is gone once it has been."""

from rules.core.errors import RuleError
from rules.now.catalogue import goods_in
from rules.now.catalogue.effects import Usable
from rules.now.character.model import STOCKED, NowCharacter


def change(sheet: NowCharacter, name: str, how: str) -> None:
    if how == "add":
        sheet.uses[name + STOCKED] = sheet.uses.get(name + STOCKED, 0) + 1
        return
    sheet.uses.pop(name, None)
    if how == "discard":
        sheet.use_up(name)


def take_one(sheet: NowCharacter, name: str, is_gm: bool) -> None:
    """The GM's word that one was made is enough."""
    left = sheet.uses.pop(name + STOCKED, 0)
    if not (left or is_gm):
        raise RuleError(f"Nothing has been made ready with {name}. /lookup lists its uses.")
    if left > 1:
        sheet.uses[name + STOCKED] = left - 1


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
