"""The modifiers, outcomes and checks of an effect, each as a clause."""

from rules.now.catalogue import outcomes as do
from rules.now.catalogue.amounts import Amount, Duration, Lasts
from rules.now.catalogue.modifiers import (
    Adjustment,
    AnyModifier,
    Ban,
    DamageChange,
    Immunity,
    OtherSkill,
    Relief,
    Substitution,
)
from rules.now.catalogue.words.predicates import attack_in_words, joined, when_in_words

_DICE = {
    "check": "checks",
    "attack": "attacks",
    "damage": "damage",
    "initiative": "initiative",
    "countdown": "countdowns",
    "disease countdown": "the first roll of a new disease's countdown",
    "vulnerability": "damage taken",
    "natural damage": "natural damage",
}
_FIGURES = {
    "unarmored SOAK": "natural SOAK (which does not add to armor)",
    "exploding sixes": "sixes that are rolled again and added",
    "rerolls": "dice that are rolled again",
    "REP rerolls": "REP dice that are rolled again",
    "ward": "the dice of your ward",
    "range": "range",
    "score in formulas": "the score that derived figures come from",
    "check total": "the total of checks",
    "attack total": "the total of attacks",
    "damage total": "the damage",
    "reach": "feet of reach",
    "reload": "actions to reload",
    "capacity": "the number of shots, where they are counted,",
    "strength needed": "STR needed",
    "weight": "pounds carried",
    "fall": "feet that a fall counts as",
    "actions": "actions a turn",
    "strikes": "the number of attacks that one action makes",
    "free attacks": "free attacks a turn",
    "reactions": "reactions a round",
    "exchange": "attack dice that an exploit costs",
    "exploit dice": "dice that pay only for exploits",
    "damage stopped": "the damage that you avoid",
    "free exploits": "exploits that cost no dice",
    "focus steps": "steps of difficulty for techniques",
    "LUCK refill": "LUCK dice regained a day",
    "REP refill": "REP dice regained a day",
    "skill XP": "XP for a new skill",
}
_FACES = {
    "explodes from": "dice of {} or more explode",
    "explodes once from": "dice of {} or more explode once",
    "rerolls up to": "dice of {} or less are rolled again",
    "TECH pool": "you have a pool of TECH dice",
}
_LASTS = {
    "roll": "",
    "turn": "this turn",
    "round": "this round",
    "next turn": "until your next turn",
    "end of next turn": "until your next turn ends",
    "fight": "for the fight",
    "until ended": "until you end it, or the day ends",
}
_MOMENTS = {
    "failure": "if the check fails",
    "hit": "on a hit",
    "wound": "if it gets past SOAK",
    "miss": "on a miss",
    "attack": "with the attack",
    "all hit": "if every target is hit",
}
_WHO = {"self": "you", "target": "the target", "allies": "each ally", "party": "each of the party"}
_STOCK = {"add": "the bot keeps count", "renew": "its uses come back", "discard": "it is gone"}
_INTERCEPTS = {
    "negate": "the attack misses",
    "reroll": "the attack is rolled again",
    "take": "you take the hit in their place",
    "reflect": "the attack strikes its maker",
}


def lasts_in_words(lasts: Lasts | None) -> str:
    return f"for {lasts}" if isinstance(lasts, Duration) else _LASTS[lasts or "roll"]


def _clause(*words: str) -> str:
    return " ".join(filter(None, words))


def _as_dice(amount: Amount) -> str:
    if amount.plain:
        return f"{amount}d6"
    return str(amount) if amount.of.endswith(" dice") else f"{amount} dice"


def _adjustment(modifier: Adjustment) -> str:
    stat, amount = modifier.stat, modifier.amount
    if stat in _FACES:
        return _FACES[stat].format(amount)
    name = _DICE.get(stat) or _FIGURES.get(stat, stat)
    figure = _as_dice(amount) if stat in _DICE else str(amount)
    if amount.of == "earlier unarmed attacks":
        return f"+1d6 to {name} for each earlier unarmed attack of the turn,"
    if amount.of == "quality":
        return f"+1d6 to {name}, or its quality's dice if they are more,"
    if modifier.add is not None:
        most = f", building up to {modifier.builds_to}d6" * bool(modifier.builds_to)
        sign = "add " if str(amount)[0].islower() else "+" * (amount.times > 0)
        return f"{sign}{figure}{' feet' * (stat == 'range')} to {name}{most}"
    if modifier.percent is not None and amount.plus == 100 and amount.times < 0:
        return f"{name} is {amount.dice}d6% less"
    if modifier.percent is not None and amount.times == 100 and amount.of:
        return f"{name} is multiplied by {amount.of}"
    if modifier.percent is not None:
        by = {"200": "is doubled", "50": "is halved"}.get(str(amount), f"is {amount}% of the usual")
        return f"{name} {by}"
    return f"{name}: {'at least ' * (modifier.at_least is not None)}{figure}"


def _what_it_changes(modifier: AnyModifier) -> str:
    match modifier:
        case Adjustment():
            return _adjustment(modifier)
        case Immunity():
            return f"no effect from {joined(modifier.immune).replace('all attacks', 'any attack')}"
        case Substitution():
            return f"roll {modifier.roll} instead"
        case OtherSkill():
            return f"{modifier.or_skill} can be the attack's skill"
        case DamageChange():
            return f"the damage is {modifier.deals}"
        case Ban():
            return (
                "techniques fail" if modifier.forbids == "techniques" else f"no {modifier.forbids}"
            )
        case Relief():
            return "the worst condition counts as one step milder"
    return "success with no roll"


def modifier_in_words(modifier: AnyModifier, lasts: Lasts | None) -> str:
    carrier = _WHO[modifier.to]
    is_an_attack = isinstance(modifier, Adjustment) and modifier.stat == "attack"
    whose = {
        "self": f"for {carrier}" * (modifier.to != "self"),
        "foe": f"on {carrier}" if is_an_attack else f"for whoever faces {carrier}",
        "allies": "for your allies",
    }[modifier.of]
    when, time = when_in_words(modifier.when), lasts_in_words(modifier.lasts or lasts)
    if is_an_attack and modifier.of == "foe":
        when = when.replace("against someone", "by someone")
    opening = ", ".join(filter(None, (_MOMENTS.get(modifier.on), time)))
    return _clause(
        opening and f"{opening},",
        _clause(_what_it_changes(modifier), whose) + "," * when.startswith("not "),
        when,
        f"(for {_more(modifier.times, 'roll')})" * bool(modifier.times),
    )


def check_in_words(check: do.Check) -> str:
    skills = f" ({joined(check.skills)})" if check.skills else ""
    plus = f" + {_as_dice(check.plus)}" if check.plus else ""
    theirs = joined(check.against) if check.against else ""
    mark = (
        " against the attack roll"
        if theirs == "attack"
        else f" against {'your' if check.resisted else 'their'} {theirs}"
        if theirs
        else f" against {check.difficulty}" * bool(check.difficulty)
    )
    if check.chart:
        mark = f" against the row of {check.chart} before the one you name ({check.row} if none)"
    steps = check.steps_per_use
    harder = f", {steps} step{'s' * (steps > 1)} harder with each use" * bool(steps)
    harder += f", {check.points_per_use} more each time" * bool(check.points_per_use)
    return f"{joined(check.roll)}{skills}{plus}{mark}{harder}"


def _more(amount: Amount, noun: str) -> str:
    return f"{amount} {noun}{'s' * (str(amount).lstrip('−') != '1')}"


def _what_happens(outcome: do.Outcome, lasts: Lasts | None) -> str:
    who = _WHO[outcome.to]
    is_, s = ("are", "") if outcome.to == "self" else ("is", "s")
    match outcome:
        case do.Heal():
            return f"{who} heal{s} {outcome.heal}" + f", even if {outcome.revives}" * bool(
                outcome.revives
            )
        case do.Harm():
            kind, amount = str(outcome.type or ""), outcome.damage
            damage = _clause(f"{amount}{' dice of' * outcome.d6}", kind, "damage")
            if str(amount)[0].islower() and not outcome.d6:
                damage = _clause(kind, f"damage equal to {amount}")
            soaks = f", less {outcome.soak_times} × SOAK" * (outcome.soak_times > 1)
            most = f", up to {outcome.at_most}" * bool(outcome.at_most)
            soaks = soaks if outcome.soaked else " that nothing soaks"
            return f"{who} take{s} {damage}{soaks}{most}"
        case do.Kill():
            return f"{who} die{s}"
        case do.GiveCondition():
            time = outcome.lasts or (None if outcome.condition == "Prone" else lasts)
            until = "or until attacked" * outcome.ends_if_attacked
            dice = outcome.damage_each_turn
            harm = f"and take{s} {dice}d6 each turn until free" * bool(dice)
            return _clause(f"{who} {is_} {outcome.condition}", lasts_in_words(time), until, harm)
        case do.DrawChi():
            short = f"who takes {outcome.damage_each} damage for each point short"
            return f"you draw {outcome.draw_chi} chi from {who}, {short}"
        case do.Cure():
            what = "one condition" if outcome.cure == "any" else f"being {joined(outcome.cure)}"
            return f"{who} {is_} {'partly ' * outcome.eases}cured of {what}"
        case do.Push():
            return f"{who} {is_} pushed {outcome.push} feet"
        case do.Step():
            return f"{who} move{s} up to {outcome.move} feet"
        case do.Disarm():
            return f"{who} {is_} disarmed"
        case do.FreeAttacks():
            is_limited = outcome.attack or outcome.weapon or outcome.at_them
            kind = attack_in_words(outcome.attack, outcome.weapon)
            whom = " on you" if outcome.to == "target" else " on the other party"
            only = f" ({kind}{whom * outcome.at_them})" * bool(is_limited)
            return f"{who} get{s} {_more(outcome.attacks, 'free attack')}{only}"
        case do.ExtraActions() if outcome.actions.times < 0:
            return f"{who} lose{s} {_more(outcome.actions, 'action').lstrip('−')} next turn"
        case do.ExtraActions():
            return f"{who} get{s} {_more(outcome.actions, 'extra action')}"
        case do.Gain():
            gained = f"{outcome.amount} {outcome.gain.replace('money', 'dollars')}"
            gained += f" for {outcome.only_for} stances" * bool(outcome.only_for)
            return f"{who} {'lose' if outcome.amount.times < 0 else 'gain'}{s} {gained.lstrip('−')}"
        case do.AddToCountdown():
            lent = " for its next roll" * outcome.lent
            return f"{who} add{s} {outcome.dice}d6 to a {outcome.countdown} countdown{lent}"
        case do.Reload():
            return f"{who} reload{s}"
        case do.Reveal():
            most = f", up to {outcome.most} techniques" * bool(outcome.most)
            return f"you learn the {joined(outcome.reveal, 'and')} of {who}{most}"
        case do.Stock():
            return _STOCK[outcome.stock]
        case do.WearWard():
            return "the ward is rolled, and loses its sixes, then its fives too, and so on"
        case do.ActFirst():
            return f"{who} act{s} first"
        case do.Intercept():
            return _INTERCEPTS[outcome.intercept]
    figure = f"({outcome.amount})" if outcome.amount.of == "total" else str(outcome.amount)
    return outcome.judge.replace("{}d6", _as_dice(outcome.amount)).replace("{}", figure)


def outcome_in_words(outcome: do.Outcome, lasts: Lasts | None) -> str:
    moment = _MOMENTS.get(outcome.on, "")
    what, when = _what_happens(outcome, lasts), when_in_words(outcome.when)
    # A judgement is written as a sentence.
    what = what[0].lower() + what[1:] if moment and what[1:2].islower() else what
    if when.startswith("not ") and " nor " not in when:
        what, when = f"{what},", f"except {when[4:]}"
    clause = _clause(moment and f"{moment},", what + "," * when.startswith("not "), when)
    if check := outcome.check:
        who = "unless they pass" if check.resisted else "if you pass"
        is_a_dose = outcome.to == "self" and isinstance(outcome, do.GiveCondition | do.Harm)
        who = "unless you pass" if check.averts or (check.resisted and is_a_dose) else who
        return f"{clause}, {who} {check_in_words(check)}"
    return clause
