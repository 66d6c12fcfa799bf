"""The pile, as the table sees it."""

from discord import ButtonStyle

from bot.ui.cards import Card, Menu, Option, Tone, address, button, once
from bot.ui.text import clip, plain
from rules.engine.loot import Pile
from rules.engine.sheet.parcels import Parcel


def key_of(parcel: Parcel) -> str:
    return clip(parcel.name, 100)


def pile_card(pile: Pile) -> Card:
    lines = [*map(str, pile.parcels), *[f"{pile.money:,} in money"] * bool(pile.money)]
    card = Card(title="Loot", tone=Tone.of(pile.game) if pile else Tone.OVER)
    card.body = "\n".join(f"- {plain(each)}" for each in lines) or "Nothing is left."
    if pile.parcels:
        options = {key_of(each): Option(key_of(each)) for each in pile.parcels}
        card.controls.append(Menu("Take one…", address("take"), options))
    if pile.money:
        card.controls.append(button("Split the money", address("split"), ButtonStyle.primary))
    return card


def offer_to_drop(plan_id: str) -> Card:
    """The party may have fled, so it is the GM who says whether they find it."""
    drop = button("Drop the loot", once(address("spoils", plan_id)), ButtonStyle.primary)
    return Card("You prepared loot for this fight.", controls=[drop], private=True)
