"""What a Narcissist character from a file must be for the rules to work with it."""

import re

from pydantic import ValidationError

from rules.core.errors import RuleError
from rules.engine import validation as check
from rules.engine.sheet.limits import FROM_FILE, PLENTY
from rules.narcissist.building.advancement import CAP
from rules.narcissist.catalogue import BENEFITS
from rules.narcissist.character.cards import AGES, CrashPoint
from rules.narcissist.character.model import (
    MOST_CARD_LINES,
    MOST_CRASH_LINES,
    MOST_MARKS,
    NOT_ROLLED_BACK,
)
from rules.narcissist.character.sheet import LONGEST_LINE, MOST_TRAITS, NarcissistSheet
from rules.narcissist.character.skills import HIGHEST_RATING, HIGHEST_TITLE, SKILLS
from rules.narcissist.character.span import ALLOWANCE

LARGEST_FIGURE = 10**12


def audit(sheet: NarcissistSheet) -> None:
    check.common(sheet, sheet.skills)
    _audit_abilities(sheet)
    _audit_whereabouts(sheet)
    _audit_span_card(sheet)
    _audit_ledgers(sheet)
    _audit_wounds(sheet)
    check.few("crash_points", sheet.crash_points, MOST_CRASH_LINES)
    for at, point in enumerate(sheet.crash_points):
        _audit_crash_point(f"crash_points.{at}", point)


def _audit_abilities(sheet: NarcissistSheet) -> None:
    check.scores("attributes", sheet.attributes, SKILLS, CAP)
    check.counts("attribute_clocks", sheet.attribute_clocks, SKILLS, PLENTY)
    for name, skill in sheet.skills.items():
        check.number(f"skills.{name}.title", skill.title, HIGHEST_TITLE)
        check.number(f"skills.{name}.rating", skill.rating, HIGHEST_RATING)
        check.number(f"skills.{name}.clocks", skill.clocks, PLENTY)
    check.all_known("benefits", sheet.benefits, BENEFITS, len(BENEFITS))
    check.text("aptitude", sheet.aptitude, 80)
    check.few("traits", sheet.traits, MOST_TRAITS)
    for trait in sheet.traits:
        check.text("A trait", trait, LONGEST_LINE)
    check.number("harbingers", sheet.harbingers, 99)
    check.number("fortune", sheet.fortune, 5, -5)


def _audit_whereabouts(sheet: NarcissistSheet) -> None:
    if sheet.span not in ALLOWANCE:
        raise RuleError("span is a tenth from 0 to 0.9, or a whole number from 1 to 5.")
    for key in ("span_spent", "exhausted", "age", "duration", "rested", "coma"):
        check.number(key, getattr(sheet, key), AGES)
    check.number("now", sheet.now, AGES, -AGES)
    check.text("place", sheet.place, LONGEST_LINE)
    check.text("corner", sheet.corner, 80)
    check.number("home_thrust", sheet.home_thrust, LARGEST_FIGURE, 1 / LARGEST_FIGURE)
    check.name("universe.name", sheet.universe.name)
    for key in ("proximity", "thrust", "drift"):
        figure = getattr(sheet.universe, key)
        check.number(f"universe.{key}", figure, LARGEST_FIGURE, -LARGEST_FIGURE)


def _audit_span_card(sheet: NarcissistSheet) -> None:
    check.few("span_card", sheet.span_card, MOST_CARD_LINES)
    for at, entry in enumerate(sheet.span_card):
        check.name(f"span_card.{at}.direction", entry.direction)
        check.text(f"span_card.{at}.place", entry.place, LONGEST_LINE)
        check.number(f"span_card.{at}.arrival", entry.arrival, AGES, -AGES)
        for key in ("spent", "left", "duration", "age"):
            check.number(f"span_card.{at}.{key}", getattr(entry, key), AGES)


def _audit_ledgers(sheet: NarcissistSheet) -> None:
    check.few("frag_points", sheet.frag_points, MOST_MARKS)
    for at, point in enumerate(sheet.frag_points):
        check.text(f"frag_points.{at}.by", point.by, 100)
        check.text(f"frag_points.{at}.cause", point.cause, 100)
        check.number(f"frag_points.{at}.at", point.at, AGES, -AGES)
    check.few("yet", sheet.yet, MOST_CARD_LINES)
    for at, entry in enumerate(sheet.yet):
        if not re.fullmatch("yet[0-9]{1,6}", entry.id):
            raise RuleError(f"yet.{at}.id is “yet” and a number, such as yet1.")
        check.text(f"yet.{at}.task", entry.task, LONGEST_LINE)
        check.text(f"yet.{at}.window", entry.window, 60)
        check.number(f"yet.{at}.frag", entry.frag, 10)
    check.distinct("yet", (entry.id for entry in sheet.yet))
    check.few("geminis", sheet.geminis, MOST_CARD_LINES)
    for line in sheet.geminis:
        check.text("A line of geminis", line, LONGEST_LINE)


def _audit_wounds(sheet: NarcissistSheet) -> None:
    check.few("wounds", sheet.wounds, MOST_MARKS)
    for at, wound in enumerate(sheet.wounds):
        check.text(f"wounds.{at}.id", wound.id, 100)
        check.number(f"wounds.{at}.ip", wound.ip, PLENTY, 1)
        check.number(f"wounds.{at}.bleeds_every", wound.bleeds_every, 1000)
        check.number(f"wounds.{at}.bleeds_in", wound.bleeds_in, 1000)
    check.counts("mending", sheet.mending, ("bruise", "lethal"), AGES)


def _audit_crash_point(key: str, point: CrashPoint) -> None:
    check.number(f"{key}.when", point.when, AGES, -AGES)
    check.number(f"{key}.value", point.value, PLENTY, 1)
    for each in ("where", "universe", "original", "event"):
        check.text(f"{key}.{each}", getattr(point, each), LONGEST_LINE)
    if not point.junior:
        return
    # A Gemini in a pocket makes the junior the sheet, so it has to be as sound as one.
    try:
        check.small(point.junior)
        junior = NarcissistSheet.model_validate_json(
            point.junior, strict=True, extra="forbid", context=FROM_FILE
        )
        if stray := sorted(junior.model_fields_set & NOT_ROLLED_BACK):
            raise RuleError(f"it cannot have {stray[0]}.")
        audit(junior)
    except ValidationError:
        raise RuleError(f"{key}.junior is not a sheet as an export writes it.") from None
    except RuleError as error:
        raise RuleError(f"{key}.junior: {error}") from None
