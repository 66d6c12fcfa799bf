"""Reading one number, text or skill."""

import re
from collections.abc import MutableMapping
from typing import Any, TypeVar

from rules.core.errors import RuleError
from rules.core.names import one_line

T = TypeVar("T")

MOST_SKILLS = 60
ERASERS = ("none", "-", "remove", "auto")
# As a sheet prints them: $1,200, 7 (3d6) or 35 (Core 7).
_NUMBER = re.compile(
    r"([+-]?) *\$?([1-9]\d{0,2}(?:,\d{3}){1,4}|\d{1,15})[$′']?(?: *\((?:\d+d6|core \d+)\))?", re.I
)
_YES = ("yes", "y", "true", "1", "x", "✓", "✔")
_NO = ("no", "n", "false", "0", "-", "none")


def number_from(value: str, field: str, current: int, highest: int) -> int:
    """A number, or with a sign before it a change to the current one."""
    if not (found := _NUMBER.fullmatch(value.replace("−", "-"))):
        raise RuleError(f"{field} takes a whole number, or a change such as +1.")
    number = int(found[1] + found[2].replace(",", "")) + (current if found[1] else 0)
    if not 0 <= number <= highest:
        raise RuleError(f"{field} can be from 0 to {highest:,}.")
    return number


def text_from(value: str, field: str, longest: int) -> str:
    return "" if erases(value) else one_line(value, field, longest)


def switch_from(value: str, field: str) -> bool:
    if (word := value.strip().lower()) not in (*_YES, *_NO):
        raise RuleError(f"{field} takes yes or no.")
    return word in _YES


def erases(value: str) -> bool:
    return value.strip().lower() in ERASERS


def put_skill(skills: MutableMapping[str, T], name: str, skill: T) -> None:
    if name not in skills and len(skills) >= MOST_SKILLS:
        raise RuleError(f"A sheet holds at most {MOST_SKILLS} skills. Set one to none first.")
    skills[name] = skill


def remove_skill(skills: MutableMapping[str, Any], name: str) -> None:
    if skills.pop(name, None) is None:
        raise RuleError(f"There is no skill called “{name}” to remove.")


def write_score(skills: dict[str, int], name: str, value: str, highest: int) -> None:
    """Set or remove a skill that is a plain number."""
    if erases(value):
        remove_skill(skills, name)
    else:
        put_skill(skills, name, number_from(value, name, skills.get(name, 0), highest))
