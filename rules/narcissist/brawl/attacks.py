"""Attacks: a plain roll at range, and a contest hand to hand."""

import re

from rules.core.errors import RuleError
from rules.core.names import fold, one_line
from rules.core.randomness import d10
from rules.dice.mechanics.action_roll import ActionRoll, Outcome
from rules.engine.context import read_mods
from rules.narcissist.brawl.state import BrawlContext, Brawler, BrawlState
from rules.narcissist.brawl.wounds import damage_codes, damage_for, wound
from rules.narcissist.building.advancement import mark_success
from rules.narcissist.catalogue import WEAPONS, Weapon
from rules.narcissist.character.ratings import (
    Contest,
    Rating,
    rating_of,
    thrust_category,
    unhurt_rating,
)
from rules.narcissist.character.skills import read_title
from rules.narcissist.checks import against_difficulty, rating_for

BODY_FOR_HEAVY = 5


class Aim:
    """An attack's modifiers: numbers and benefits, a difficulty, `3 shots`, `mounted`, `close`."""

    def __init__(self, mods: str) -> None:
        amount, words = read_mods(mods)
        # Fit to be stored while the defender chooses.
        self.text = one_line(mods, "Modifiers", len(mods))
        self.shots, self.difficulty, rest = 1, None, [str(amount)]
        self.mounted, self.close = ("mounted" in map(fold, words)), ("close" in map(fold, words))
        for word in words:
            if found := re.fullmatch(r"([1-9][0-9]?) shots?", fold(word)):
                self.shots = int(found[1])
            elif len(word) > 3 and (title := read_title(word)) is not None:
                self.difficulty = title
            elif fold(word) not in ("mounted", "close"):
                rest.append(word)
        self.others = ", ".join(rest)


def weapon_rating(actor: Brawler, weapon: Weapon, aim: Aim) -> Rating:
    if weapon.heavy and actor.sheet.attributes["Body"] < BODY_FOR_HEAVY and not aim.mounted:
        raise RuleError(f"The {weapon.name} needs Body {BODY_FOR_HEAVY}, or mods: mounted.")
    rating = rating_for(actor, weapon.skill, aim.others).adjusted("weapon", weapon.accuracy)
    rating.adjusted("close range", int(weapon.spreads and aim.close))
    if aim.difficulty is not None:
        # Damage goes by the margin, so even a shot that cannot be hard is rolled.
        return against_difficulty(rating, aim.difficulty) or rating.adjusted("easy task", 1)
    return rating


def _land(
    brawl: BrawlState,
    ring: BrawlContext,
    pair: tuple[Brawler, Brawler],
    weapon: Weapon,
    roll: ActionRoll,
    margin: int,
) -> None:
    attacker, victim = pair
    if weapon.stuns:
        hours = d10(ring.dice) + d10(ring.dice)
        brawl.stances[victim.id].helpless_bouts = hours * 360
        ring.say(f"{victim.name} cannot move for {hours} hours.")
        return
    skill = unhurt_rating(attacker.sheet, weapon.skill).total - attacker.sheet.ip
    code, ip = damage_for(damage_codes(weapon, skill), margin, roll.outcome is Outcome.VICTORY)
    scale = 10 ** (
        thrust_category(attacker.sheet.home_thrust) - thrust_category(victim.sheet.home_thrust)
    )
    ring.say(
        f"A hit with margin {margin}: "
        f"damage {code}{f', ×{scale:g} for Thrust' if scale != 1 else ''}."
    )
    wound(brawl, ring, victim, int(ip * scale), weapon.lethal, weapon.bleeds)


def _learn(ring: BrawlContext, actor: Brawler, rating: Rating, roll: ActionRoll) -> None:
    for news in mark_success(ring.house, actor.sheet, rating.name, roll.outcome):
        ring.say(f"{actor.name}'s {news}")


def shoot(
    brawl: BrawlState, ring: BrawlContext, attacker: Brawler, target: Brawler, aim: Aim
) -> None:
    stance = brawl.stances[attacker.id]
    weapon, rating = WEAPONS[stance.weapon], weapon_rating(attacker, WEAPONS[stance.weapon], aim)
    left = weapon.ammunition - stance.fired.get(weapon.name, 0) if weapon.ammunition else aim.shots
    if weapon.name in stance.jammed or left < aim.shots:
        state = "is jammed" if weapon.name in stance.jammed else f"has {left} left"
        raise RuleError(f"The {weapon.name} {state}. Use /combat do action: reload.")
    if aim.shots > max(weapon.rate_of_fire, 1):
        raise RuleError(f"The {weapon.name} fires {weapon.rate_of_fire} in a stage.")
    rating.adjusted("dodge", -_dodge(brawl, ring, target))
    kicks = aim.shots > 1 and weapon.recoil and not aim.mounted and not _braces(ring, attacker)
    for shot in range(aim.shots):
        roll = rating.adjusted("recoil", -(kicks and shot > 0)).roll(ring.dice)
        stance.fired[weapon.name] = stance.fired.get(weapon.name, 0) + 1
        ring.say(
            f"{attacker.name} fires the {weapon.name} at {target.name}, "
            f"{rating}: {roll}. {roll.outcome.title()}."
        )
        if weapon.jams and roll.die == 10:
            stance.jammed.append(weapon.name)
            ring.say("It jams.")
            return
        _learn(ring, attacker, rating, roll)
        if roll.outcome.success:
            _land(brawl, ring, (attacker, target), weapon, roll, roll.margin)


def _braces(ring: BrawlContext, shooter: Brawler) -> bool:
    roll = rating_of(shooter.sheet, "Body").roll(ring.dice)
    ring.say(f"{shooter.name} against recoil, Body: {roll}. {roll.outcome.title()}.")
    return roll.outcome.success


def can_defend(brawl: BrawlState, target: Brawler) -> bool:
    return not (brawl.stances[target.id].surprised or brawl.hindrance(target))


def _dodge(brawl: BrawlState, ring: BrawlContext, target: Brawler) -> int:
    """The dodger's margin, which helps the attacker if it is below zero."""
    if not (brawl.stances[target.id].dodging and can_defend(brawl, target)):
        return 0
    roll = rating_of(target.sheet, "Quick").roll(ring.dice)
    ring.say(f"{target.name} dodges, Quick: {roll}, margin {roll.margin}.")
    return roll.margin


def melee_weapon(brawl: BrawlState, actor: Brawler) -> Weapon:
    weapon = WEAPONS[brawl.stances[actor.id].weapon]
    return WEAPONS["Unarmed"] if weapon.ranged else weapon


def strike(
    brawl: BrawlState,
    ring: BrawlContext,
    attacker: Brawler,
    target: Brawler,
    aim: Aim,
    counters: bool,
) -> None:
    sides = attacker, target
    weapons = melee_weapon(brawl, attacker), melee_weapon(brawl, target)
    rating = weapon_rating(attacker, weapons[0], aim)
    ring.say(f"{attacker.name} attacks {target.name} ({weapons[0].name}).")
    if not can_defend(brawl, target):
        roll = rating.roll(ring.dice)
        ring.say(f"{target.name} cannot defend. {rating}: {roll}. {roll.outcome.title()}.")
        _learn(ring, attacker, rating, roll)
        if roll.outcome.success:
            _land(brawl, ring, sides, weapons[0], roll, roll.margin)
        return
    contest = Contest.between(rating, rating_of(target.sheet, weapons[1].skill), ring.dice)
    for side, actor in enumerate(sides):
        ring.say(f"{actor.name}, {contest.line(side)}.")
        _learn(ring, actor, contest.ratings[side], contest.rolls[side])
    winner = contest.winner
    if winner is None or contest.margin(winner) < 0 or (winner and not counters):
        ring.say("No blow lands.")
    else:
        pair = sides[winner], sides[1 - winner]
        _land(brawl, ring, pair, weapons[winner], contest.rolls[winner], contest.margin(winner))
