"""The Span Card outside Time Combat: spanning, going too far, and the time lived between."""

import re
from math import ceil
from typing import NamedTuple

from rules.core.errors import RuleError
from rules.dice.mechanics.action_roll import Outcome
from rules.engine.context import Context
from rules.narcissist.building.advancement import mark_success
from rules.narcissist.character.calendar import (
    DAY,
    HOUR,
    MINUTE,
    looks_like_moment,
    read_duration,
    read_moment,
    write_duration,
)
from rules.narcissist.character.cards import Wound, when
from rules.narcissist.character.paraverses import thrust_harm
from rules.narcissist.character.ratings import condition, rating_of
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.character.span import ALLOWANCE, REACH

EXHAUSTED_DAYS = 10
INCHES = {"in": 1, "ft": 12, "yd": 36, "m": 39.37, "km": 39_370, "mi": 63_360}
_UNIT_NAMES = {
    "inch": "in",
    "feet": "ft",
    "foot": "ft",
    "yard": "yd",
    "mile": "mi",
    "met": "m",
    "kilo": "km",
}


class Report(NamedTuple):
    lines: list[str]
    # What only the GM may know.
    secret: list[str] = []


def standing(sheet: NarcissistSheet) -> str:
    now = f"Now {when(sheet.now)}" if sheet.now is not None else "No Now is set"
    return (
        f"{now}{f', {sheet.place}' if sheet.place else ''}. "
        f"Span left: {write_duration(sheet.span_left)}."
    )


def read_inches(text: str) -> float:
    found = re.fullmatch(r"([0-9][0-9,]{0,12}(?:\.[0-9]{1,6})?) ?([a-z]+)", text.strip().lower())
    unit = found and next(
        (u for name, u in _UNIT_NAMES.items() if found[2].startswith(name)), found[2]
    )
    if not found or unit not in INCHES:
        raise RuleError("Write a distance such as 300 ft, 2 mi or 5 km.")
    return float(found[1].replace(",", "")) * INCHES[unit]


def read_shift(sheet: NarcissistSheet, direction: str, distance: str) -> int:
    if not distance.strip():
        raise RuleError(f"How far {direction}? Give a date, or a length of time such as 3 days.")
    if not looks_like_moment(distance):
        return read_duration(distance) * (-1 if direction == "Down" else 1)
    if sheet.now is None:
        raise RuleError("To span to a date, set your Now first: /character set field: Now.")
    shift = read_moment(distance, sheet.now % DAY) - sheet.now
    if shift and (shift < 0) != (direction == "Down"):
        raise RuleError(f"That date is not {direction} from your Now, {when(sheet.now)}.")
    return shift


def over_span_penalty(sheet: NarcissistSheet, seconds: int, inches: float) -> int:
    """One for each whole or part allowance beyond what is left, in time and in space."""
    allowance, reach = ALLOWANCE[sheet.span], REACH.get(sheet.span, 0)
    if seconds and not allowance and (sheet.span < 0.2 or seconds > 3):
        raise RuleError(
            "Span 0.1 cannot even try to span time, and Span 0.2 only for up to 3 seconds."
        )
    if inches and not reach:
        raise RuleError(f"Span {sheet.span:g} cannot cross any distance worth measuring.")
    in_time = ceil(max(seconds - sheet.span_left, 0) / allowance) if allowance else seconds
    return in_time + (ceil(max(inches - reach, 0) / reach) if inches else 0)


def travel(
    context: Context,
    sheet: NarcissistSheet,
    direction: str,
    shift: int,
    inches: float,
    place: str,
    risk: bool,
) -> Report:
    if why := condition(sheet) or (
        "a leveller" if not sheet.span else "too exhausted" if sheet.exhausted else ""
    ):
        raise RuleError(f"This character is {why}, and cannot span.")
    if penalty := over_span_penalty(sheet, abs(shift), inches):
        if sheet.lotus_dancer:
            raise RuleError("A Lotus-Dancer who reaches too far simply does not move.")
        if not risk:
            rating = rating_of(sheet, "Quick").total - penalty
            raise RuleError(
                f"That is beyond your Span ({write_duration(sheet.span_left)} left). "
                "It takes a Quick roll "
                f"against {rating}, and failure is death. To try it, add risk: True."
            )
        return _over_span(context, sheet, direction, shift, place, penalty)
    sheet.travel(direction, shift, place)
    lines = [f"{direction}{f' {write_duration(abs(shift))}' if shift else ''}. {standing(sheet)}"]
    if sheet.burnt_out:
        roll = rating_of(sheet, "Quick").roll(context.dice)
        fatal = roll.outcome is Outcome.BLUNDER
        lines.append(
            f"Burn out: {roll}. "
            f"{'A Blunder, which kills if the GM confirms it.' if fatal else 'No Blunder.'}"
        )
    return Report(lines)


def practise(context: Context, sheet: NarcissistSheet) -> list[str]:
    roll = rating_of(sheet, "Quick").roll(context.dice)
    line = f"Quick: {roll}. {'A clock is marked.' if roll.outcome.success else 'No clock.'}"
    return [line, *mark_success(context.house, sheet, "Quick", roll.outcome)]


def _over_span(
    context: Context, sheet: NarcissistSheet, direction: str, shift: int, place: str, penalty: int
) -> Report:
    rating = rating_of(sheet, "Quick").adjusted("over-spanning", -penalty)
    roll = rating.roll(context.dice)
    lines = [f"{rating}: {roll}. {roll.outcome.title()}."]
    if not roll.outcome.success:
        death = "The span misses the Earth. If the GM confirms it, they set Dead to yes."
        return Report([*lines, death], [*lines, death])
    sheet.exhausted = EXHAUSTED_DAYS * DAY
    sheet.travel(direction, shift, place)
    lines.append(
        "You arrive, and cannot span until you have "
        f"rested {EXHAUSTED_DAYS} days. {standing(sheet)}"
    )
    if roll.die == 1:
        return Report(lines)
    perils = {
        "Body": "You go into shock.",
        "Mind": "You go partly mad.",
        "Quick": "They land where you choose, unawares.",
    }
    for name, peril in perils.items():
        roll = rating_of(sheet, name).roll(context.dice)
        lines.append(f"{name}: {roll}. {'No harm.' if roll.outcome.success else peril}")
    return Report(lines[:-1], lines[-1:])


def rest_needed(sheet: NarcissistSheet) -> int:
    return sheet.exhausted or max(ceil(sheet.span) * DAY - sheet.rested, 0)


def live(sheet: NarcissistSheet, seconds: int, care: bool = False) -> Report:
    """Level time. Span comes back all at once, and wounds a point at a time."""
    refills, ip = seconds >= rest_needed(sheet), sheet.ip
    sheet.stay(seconds)
    sheet.rested += seconds
    sheet.exhausted, sheet.coma = max(sheet.exhausted - seconds, 0), max(sheet.coma - seconds, 0)
    lines = [f"{write_duration(seconds)} passes."]
    if refills and sheet.span_spent:
        sheet.span_spent = 0
        lines.append("Span is full again.")
    if condition(sheet) != "dead":
        _mend(sheet, seconds, care)
    lines += [f"IP falls from {ip} to {sheet.ip}."] if sheet.ip < ip else []
    return Report([" ".join([*lines, *_suffer_thrust(sheet, seconds // DAY), standing(sheet)])])


def _mend(sheet: NarcissistSheet, seconds: int, care: bool) -> None:
    for kind, lethal in (("bruise", False), ("lethal", True)):
        rest = sheet.mending.pop(kind, 0) + seconds
        while wounds := [wound for wound in sheet.wounds if wound.lethal == lethal]:
            wound = max(wounds, key=lambda each: each.fresh)
            bruise = MINUTE if wound.fresh else HOUR if condition(sheet) else DAY
            needed = (7 if care else 14) * DAY if lethal else bruise
            if rest < needed:
                sheet.mending[kind] = rest
                break
            rest, wound.ip = rest - needed, wound.ip - 1
            for each in wounds:
                each.fresh, each.bleeds_every = False, 0
            sheet.wounds = [each for each in sheet.wounds if each.ip]


def _suffer_thrust(sheet: NarcissistSheet, days: int) -> list[str]:
    ip, loss = (
        each * days for each in thrust_harm(sheet.home_thrust, sheet.universe.thrust) or (0, 0)
    )
    if ip:
        sheet.wounds.append(Wound(ip=min(ip, 99), lethal=True))
    for name, score in sheet.attributes.items():
        sheet.attributes[name] = max(score - loss, 0)
    return (
        [f"The Thrust here costs {f'{ip} IP' if ip else f'{loss} from each attribute'}."]
        if ip or loss
        else []
    )
