"""What changes hands."""

from cogs.wording.lines import Wording, listed
from rules.engine.loot import Gave, LootDropped, Lot


def lot_in_words(lot: Lot) -> str:
    return listed(*lot.things, f"{lot.money:,} in money" * bool(lot.money))


def _gave(e: Gave) -> str:
    lot = lot_in_words(e.lot)
    if not e.giver:
        return f"{e.receiver} takes {lot}."
    return f"{e.giver} gives {e.receiver} {lot}." if e.receiver else f"{e.giver} pays {lot}."


LINES: Wording = {Gave: _gave, LootDropped: lambda e: f"There is loot: {lot_in_words(e.lot)}."}
HEADLINES: Wording = {Gave: lambda e: "" if e.giver else _gave(e)}
