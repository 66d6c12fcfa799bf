"""Gear as it is typed."""

import re

from rules.core.errors import RuleError
from rules.core.names import tidy_name
from rules.engine.catalogue import Catalogue, derived
from rules.engine.sheet.limits import PLENTY
from rules.engine.sheet.lists import MOST_PARTS, Item, position_in
from rules.engine.sheet.parcels import Parcel
from rules.engine.sheet.spelling import Choices, key_of
from rules.now.catalogue import things_in
from rules.now.catalogue.gear import QUALITIES
from rules.now.character.model import (
    GRANTED,
    HOLISTIC,
    MOST_UPGRADES,
    OVERSIZED,
    UNDERSIZED,
    InventoryItem,
)

_SEVERAL = re.compile(r"(.+?) [×x]([1-9][0-9]{0,6})")
_QUALITY = re.compile(rf"\b({'|'.join(QUALITIES)})[ -]quality\b", re.IGNORECASE)


@derived
def upgrades_in(catalogue: Catalogue) -> dict[str, None]:
    return dict.fromkeys(
        [
            *things_in(catalogue),
            GRANTED,
            HOLISTIC,
            OVERSIZED,
            UNDERSIZED,
        ]
    )


def _turned(name: str) -> list[str]:
    """`Rifle, sniper` is a sniper rifle."""
    kind, _, sort = name.partition(", ")
    return [f"{sort} {kind}"] if sort else []


def _short(name: str) -> list[str]:
    """`Knife/dagger` is either, and `Sword, longsword` a longsword."""
    kind, _, sort = name.partition(", ")
    return [sort] if sort.endswith(kind.lower()) or kind == "Sword" else name.split("/")


@derived
def _by_short_names(catalogue: Catalogue) -> Choices:
    return Choices("thing", things_in(catalogue), _short)


def meant_by_label(catalogue: Catalogue, label: str) -> str | None:
    return _by_short_names(catalogue).get(label)


def loot_from(catalogue: Catalogue, text: str) -> Parcel:
    """A sheet does not take these names, since it may hold a label that is one."""
    return parcel_from(belonging_from(catalogue, meant_by_label(catalogue, text) or text))


@derived
def gear_choices(catalogue: Catalogue) -> Choices:
    return Choices("thing", things_in(catalogue), _turned)


@derived
def _note_choices(catalogue: Catalogue) -> Choices:
    return Choices("upgrade", (*upgrades_in(catalogue), *QUALITIES))


def belonging_from(catalogue: Catalogue, text: str) -> InventoryItem:
    """Read `Pistol`, `high Pistol` or `Pistol (high) ×2`. What is not listed is a label."""
    name, item = text.strip(), InventoryItem(name="")
    if several := _SEVERAL.fullmatch(name):
        name, item.count = several[1], min(int(several[2]), PLENTY)
    known = gear_choices(catalogue)
    if not known.get(name):
        name = _without_notes(_note_choices(catalogue), name, item)
    item.name = known.get(name) or tidy_name(name)
    return item


def _without_notes(known: Choices, text: str, item: InventoryItem) -> str:
    """Move a quality and upgrades from the text to the item."""
    short = _QUALITY.sub(r"\1", text)
    name, bracket, inside = short.rpartition(" (")
    if bracket and text.endswith(")") and (notes := _notes_in(known, inside[:-1])):
        item.quality = next((each for each in notes if each in QUALITIES), item.quality)
        item.upgrades = [each for each in notes if each not in QUALITIES]
        return name
    first, _, rest = short.partition(" ")
    if first.lower() in QUALITIES and rest:
        item.quality = first.lower()
        return rest
    return text


def _notes_in(known: Choices, text: str) -> list[str]:
    """Nothing unless each is known. Some hold commas, so the longest is tried first."""
    parts, notes = text.split(","), list[str]()
    while parts and len(notes) < MOST_UPGRADES:
        sizes = range(MOST_PARTS, 0, -1)
        if not (size := next((n for n in sizes if known.get(",".join(parts[:n]))), 0)):
            break
        notes.append(known.pick(",".join(parts[:size])))
        del parts[:size]
    return [] if parts else notes


def gear_from(
    catalogue: Catalogue, names: list[str], old: list[InventoryItem]
) -> list[InventoryItem]:
    """What is still listed keeps its wear and its shots."""
    held: dict[str, list[InventoryItem]] = {}
    for item in old:
        held.setdefault(str(item), []).append(item)
    return [
        held[name].pop(0) if held.get(name) else belonging_from(catalogue, name) for name in names
    ]


def change_gear(catalogue: Catalogue, gear: list[InventoryItem], changes: list[Item]) -> None:
    """Things of one sort go on one line, with a count."""
    for text, sign in changes:
        item = belonging_from(catalogue, text)
        named = [each for each in gear if key_of(each.name) == key_of(item.name)]
        same = [e for e in named if (e.quality, e.upgrades) == (item.quality, item.upgrades)]
        if sign > 0 and same:
            same[0].count = min(same[0].count + item.count, PLENTY)
        elif sign > 0:
            gear.append(item)
        else:
            # The bare name is enough for one that has a quality or upgrades.
            fitting = same or (named if item.quality == "standard" and not item.upgrades else [])
            held = fitting[0] if fitting else gear[position_in("Gear", list(map(str, gear)), text)]
            if item.count > held.count:
                raise RuleError(f"Gear has only {held.count:,} of {held.name}.")
            held.count -= item.count
            gear[:] = [each for each in gear if each.count]


def parcel_from(item: InventoryItem) -> Parcel:
    one = item.model_copy(update={"count": 1})
    return Parcel(name=str(one), count=item.count, details=one.model_dump_json())


def move_parcel(gear: list[InventoryItem], parcel: Parcel) -> None:
    """Things share a line only if they are alike in wear too."""
    held = next((each for each in gear if parcel.is_like(parcel_from(each))), None)
    if (count := parcel.count + (held.count if held else 0)) > PLENTY:
        raise RuleError(f"A sheet can hold {PLENTY:,} of a thing at most.")
    if not held:
        gear.append(held := InventoryItem.model_validate_json(parcel.details))
    held.count = count
    gear[:] = [each for each in gear if each.count]
