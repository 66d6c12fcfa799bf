"""A table's own weapons and armour."""

from typing import Any

from rules.core.errors import RuleError
from rules.engine.homebrew.fields import Data, Field, whole_in, word_in
from rules.engine.homebrew.kinds import Kind
from rules.nycos.catalogue import DAMAGE_TYPES, Armour, Weapon

EFFECTS = ("Negate", "Half", "Reduce", "Nothing", "Worsen")


def _damage(kind: str) -> Field:
    def write(weapon: Any) -> str:
        return str(weapon.damage.get(kind, ""))

    return Field(kind, lambda text: {kind: whole_in(text, 99)}, write)


def _against(kind: str) -> Field:
    return Field(kind, lambda text: {kind: word_in(text, EFFECTS)}, lambda suit: suit.against[kind])


def _finish_weapon(data: Data) -> None:
    amounts = data["damage"] | {each: data[each] for each in DAMAGE_TYPES if each in data}
    data["damage"] = {kind: amount for kind, amount in amounts.items() if amount}


def _check_weapon(weapon: Any, _: object) -> None:
    if not weapon.damage:
        raise RuleError("A weapon needs some damage, such as Slash: 2.")


def _finish_armour(data: Data) -> None:
    data["against"] = {each: data.get(each, data["against"][each]) for each in DAMAGE_TYPES}


KINDS = (
    Kind(
        "weapon",
        (Weapon,),
        list(map(_damage, DAMAGE_TYPES)),
        {"damage": {}},
        titles=("Weapon", "Type"),
        marks=DAMAGE_TYPES,
        finish=_finish_weapon,
        check=_check_weapon,
    ),
    Kind(
        "armour",
        (Armour,),
        list(map(_against, DAMAGE_TYPES)),
        {"against": dict.fromkeys(DAMAGE_TYPES, "Nothing")},
        titles=("Armour", "Armor", "Type"),
        marks=DAMAGE_TYPES,
        finish=_finish_armour,
    ),
)
