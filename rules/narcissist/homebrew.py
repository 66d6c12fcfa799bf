"""A table's own weapons, skills and benefits."""

import re
from typing import Any

from rules.core.errors import RuleError
from rules.engine.homebrew import fields as f
from rules.engine.homebrew.fields import Data, Field
from rules.engine.homebrew.kinds import Kind
from rules.narcissist.catalogue import Benefit, Bonus, SkillInfo, Weapon

SUMMARY = f.line("Notes", "summary", "Note", "Summary", "Description")
SWITCHES = ("ranged", "lethal", "bleeds", "jams", "recoil", "reload", "heavy", "slow", "stuns")


def _damage(text: str) -> Data:
    codes = text.split("/")
    if len(codes) != 4:
        raise RuleError("takes four numbers, from the worst hit to the best: 1/2/3/4.")
    return {"damage": [f.whole_in(each, 99) for each in reversed(codes)], "unarmed": False}


def _finish_weapon(data: Data) -> None:
    """What holds ammunition is a gun, unless it says otherwise."""
    data.setdefault("ranged", bool(data.get("ammunition")))
    data.setdefault("skill", "Firearms" if data["ranged"] else "Melee Weapon")
    data["rate_of_fire"] = data.get("rate_of_fire") or int(bool(data.get("ammunition")))
    data["printed_as"] = ""


def _finish_skill(data: Data) -> None:
    times = data.get("days_to_novice"), data.get("days_per_clock")
    if any(times) and not all(times):
        raise RuleError("Give both Days to Novice and Days a clock, or neither.")


def _bonus(text: str) -> Bonus:
    found = re.fullmatch(r"([-+−]?[0-9]{1,2})(?: on (.+?))?,? when (.+)", text, re.IGNORECASE)
    if not found:
        raise RuleError("are written as +2 on Quick when falling, with ; between.")
    on = [each.title() for each in re.split(" or ", found[2] or "") if each]
    amount = f.whole_in(found[1], 20, -20)
    return Bonus(when=f.line_in(found[3], 100), amount=amount, on=tuple(on))


def _bonuses(benefit: Any) -> str:
    return "; ".join(
        f"{each.amount:+}{' on ' * bool(each.on)}{' or '.join(each.on)} when {each.when}"
        for each in benefit.bonuses
    )


KINDS = (
    Kind(
        "weapon",
        (Weapon,),
        (
            Field("D/C/B/A", _damage, lambda w: "/".join(map(str, reversed(w.damage))), ["Damage"]),
            f.plain_field("Skill", "skill", lambda text: f.line_in(text, 50) or "Unarmed Combat"),
            f.number("Ammo", "ammunition", 999, "Ammunition"),
            f.number("RoF", "rate_of_fire", 20, "Rate of fire"),
            f.optional_number("Con", "concealment", 20, "Concealment", least=-20),
            f.number("Accuracy", "accuracy", 10, least=-10),
            *(f.switch(each.capitalize(), each) for each in SWITCHES),
            SUMMARY,
        ),
        {"damage": (4, 3, 2, 1), "summary": ""},
        titles=("Weapon",),
        marks=("D/C/B/A", "RoF"),
        finish=_finish_weapon,
    ),
    Kind(
        "skill",
        (SkillInfo,),
        (
            f.word("Attribute", "attribute", ("Body", "Mind", "Quick")),
            f.switch("Specialty", "specialty"),
            f.optional_number("Days to Novice", "days_to_novice", 9999, least=1),
            f.optional_number("Days a clock", "days_per_clock", 9999, least=1),
            SUMMARY,
        ),
        {"attribute": "Mind", "specialty": False, "summary": ""},
        titles=("Skill",),
        marks=("Specialty", "Days to Novice"),
        finish=_finish_skill,
    ),
    Kind(
        "benefit",
        (Benefit,),
        (
            Field(
                "Bonuses",
                lambda text: {"bonuses": list(map(_bonus, f.parts_of(text, re.compile(";"))))},
                _bonuses,
                ["Bonus"],
            ),
            SUMMARY,
        ),
        {"summary": ""},
        titles=("Benefit",),
        marks=("Bonuses",),
    ),
)
