"""Damage, shock and bleeding."""

from rules.core.names import find
from rules.core.randomness import d10
from rules.dice.mechanics.action_roll import ActionRoll, Outcome
from rules.narcissist.brawl.state import BrawlContext, Brawler, BrawlState
from rules.narcissist.catalogue import Weapon
from rules.narcissist.character.calendar import DAY
from rules.narcissist.character.cards import Wound
from rules.narcissist.character.ratings import condition, rating_of, stamina

# The least margin for each damage code, in the order of a weapon's figures.
CODES = {"A": 8, "B": 5, "C": 3, "D": 0}


def damage_codes(weapon: Weapon, rating: int) -> list[int]:
    """From A to D. Bare hands do all, three quarters, half or a quarter of the rating."""
    hands = [max(rating, 0) * quarters // 4 if weapon.unarmed else 0 for quarters in (4, 3, 2, 1)]
    return [own + more for own, more in zip(hands, weapon.damage, strict=True)]


def damage_for(codes: list[int], margin: int, victory: bool) -> tuple[str, int]:
    if victory:
        return "twice A", 2 * codes[0]
    return next(
        (code, ip)
        for (code, least), ip in zip(CODES.items(), codes, strict=True)
        if margin >= least
    )


def _stamina_roll(ring: BrawlContext, victim: Brawler, against: str) -> ActionRoll:
    rating = rating_of(victim.sheet, stamina(victim.sheet))
    roll = rating.roll(ring.dice)
    ring.say(f"{victim.name} against {against}, {rating}: {roll}. {roll.outcome.title()}.")
    return roll


def wound(
    brawl: BrawlState, ring: BrawlContext, victim: Brawler, ip: int, lethal: bool, cuts: bool
) -> None:
    sheet = victim.sheet
    ip -= not lethal and "Tough" in sheet.benefits
    if ip <= 0:
        ring.say(f"{victim.name} is unhurt.")
        return
    new = Wound(id=f"{ring.stamp}.{len(sheet.wounds)}", ip=min(ip, 99), lethal=lethal, fresh=True)
    sheet.wounds.append(new)
    state = condition(sheet)
    ring.say(f"{victim.name} takes {new}{f', and is {state}' if state else ''}.")
    if state == "dead":
        return
    if ip >= (2 if lethal else 3):
        brawl.stances[victim.id].shocks_due.append(new.id)
    if cuts and ip >= 2 and not _stamina_roll(ring, victim, "bleeding").outcome.success:
        new.bleeds_every, new.bleeds_in = int(ring.house.bleed_interval), 1


def wound_of_kind(
    brawl: BrawlState, ring: BrawlContext, victim: Brawler, ip: int, kind: str
) -> None:
    kind = find(
        kind or "bruise", ("bruise", "lethal", "cut"), "kind of wound (bruise, lethal, cut)"
    )
    wound(brawl, ring, victim, ip, kind != "bruise", kind == "cut")


def bleed(ring: BrawlContext, victim: Brawler) -> None:
    for each in victim.sheet.wounds:
        if each.bleeds_every and condition(victim.sheet) != "dead":
            each.bleeds_in -= 1
            if not each.bleeds_in:
                each.ip, each.bleeds_in = each.ip + 1, each.bleeds_every
                state = condition(victim.sheet)
                ring.say(f"{victim.name} bleeds for 1 IP{f', and is {state}' if state else ''}.")


def roll_for_shock(brawl: BrawlState, ring: BrawlContext, victim: Brawler) -> None:
    stance, sheet = brawl.stances[victim.id], victim.sheet
    due, stance.shocks_due = [each for each in sheet.wounds if each.id in stance.shocks_due], []
    for each in due if condition(sheet) != "dead" else ():
        outcome = _stamina_roll(ring, victim, "shock").outcome
        if outcome is Outcome.VICTORY:
            each.bleeds_every = 0
        elif outcome is Outcome.BLUNDER:
            sheet.coma = d10(ring.dice) * DAY
            ring.say(f"{victim.name} falls into a coma. Days: {sheet.coma // DAY}.")
        elif not outcome.success:
            stance.helpless_bouts = max(stance.helpless_bouts, d10(ring.dice))
            ring.say(
                f"{victim.name} is in shock, and cannot act or span. "
                f"Bouts: {stance.helpless_bouts}."
            )


def give_first_aid(ring: BrawlContext, carer: Brawler, patient: Brawler) -> None:
    for each in [each for each in patient.sheet.wounds if each.bleeds_every]:
        rating = rating_of(carer.sheet, "Medicine")
        roll = rating.roll(ring.dice)
        if roll.outcome.success:
            each.bleeds_every, result = 0, "stops"
        elif roll.outcome is Outcome.BLUNDER:
            result = "goes on"
        else:
            each.bleeds_every = each.bleeds_in = 2 * int(ring.house.bleed_interval)
            result = "slows"
        ring.say(f"{carer.name} tends {patient.name}, {rating}: {roll}. The bleeding {result}.")
