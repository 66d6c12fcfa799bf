"""The modifiers, outcomes and checks of an effect, each as a clause."""

from typing import NamedTuple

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
    Success,
)
from rules.now.catalogue.predicates import When
from rules.now.catalogue.words.predicates import joined, when_in_words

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
    "range": "range",
    "check total": "the total of checks",
    "attack total": "the total of attacks",
    "damage total": "the damage",
    "reach": "the reach in feet",
    "reload": "actions to reload",
    "capacity": "the number of shots, where they are counted,",
    "strength needed": "STR needed",
    "weight": "pounds carried",
    "fall": "the height of a fall",
    "actions": "actions a turn",
    "strikes": "the number of attacks that one action makes",
    "free attacks": "free attacks a turn",
    "reactions": "reactions a round",
    "exploit dice": "dice that pay only for exploits",
    "damage stopped": "the damage that you avoid",
    "free exploits": "exploits that cost no dice",
    "focus steps": "steps of difficulty for techniques",
    "LUCK refill": "LUCK dice regained a day",
    "REP refill": "REP dice regained a day",
    "skill XP": "XP for a new skill",
}
_PLURAL = {
    *("check", "attack", "countdown", "exploding sixes", "rerolls", "reload", "weight"),
    *("actions", "free attacks", "reactions", "exchange", "exploit dice", "free exploits"),
    *("focus steps", "skill ranks", "chi points", "LUCK refill", "REP refill"),
}
_FACES = {
    "explodes from": "dice of {} or more explode",
    "explodes once from": "dice of {} or more explode once",
    "rerolls up to": "dice of {} or less are rolled again",
    "REP rerolls": "as many low REP dice as your {} are rolled again",
    "ward": "you have a ward of {}",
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
_STOCK = {"add": "the bot counts one more", "renew": "its uses come back", "discard": "it is gone"}
_MOVES = {
    "walk": "up to {} feet",
    "straight": "up to {} feet in a straight line",
    "charge": "up to {} feet",
    "onward": "on through the target, for the rest of {} feet",
    "teleport": "up to {} feet",
}
_INTERCEPTS = {
    "negate": "the attack misses",
    "reroll": "the attack is rolled again",
    "take": "you take the hit in their place",
    "reflect": "the attack strikes its maker",
}


class Clause(NamedTuple):
    # When it comes and how long it lasts, which several clauses can share.
    opening: str
    words: str

    def __str__(self) -> str:
        return ", ".join(filter(None, self))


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
    if stat == "exchange" and modifier.when.using:
        name = f"the attack dice that {joined(modifier.when.using)} costs"
    elif stat == "exchange":
        name = "the attack dice that the dearest exploit costs"
    if stat == "score in formulas":
        scores = joined(modifier.when.attribute or ["each attribute"], "and")
        name = f"{scores}, in derived figures only,"
    if amount.of == "earlier unarmed attacks":
        return f"+1d6 to {name} for each earlier unarmed attack of the turn,"
    if amount.of == "quality":
        return f"+1d6 to {name}, or its quality's dice if they are more,"
    if modifier.add is not None:
        most = f" (further uses build it up to {modifier.builds_to})" * bool(modifier.builds_to)
        if figure.startswith("−") and figure[1].islower():
            return f"take {figure[1:]} off {name}"
        sign = "add " if str(amount)[0].islower() else "+" * (amount.times > 0)
        return f"{sign}{figure}{' feet' * (stat in ('range', 'fall'))} to {name}{most}"
    if modifier.percent is not None and amount.plus == 100 and amount.times < 0:
        return f"{name} is {amount.dice}d6% less"
    if modifier.percent is not None and amount.times == 100 and amount.of:
        return f"{name} is multiplied by {amount.of}"
    if modifier.percent is not None:
        by = {"200": "is doubled", "50": "is halved"}.get(str(amount), f"is {amount}% of the usual")
        return f"{name} {by}"
    verb = "are" if stat in _PLURAL else "is"
    return f"{name} {verb} {'at least ' * (modifier.at_least is not None)}{figure}"


def _subject(modifier: AnyModifier, who: str) -> str:
    """Whose roll or figure it changes."""
    return {"self": who, "foe": f"whoever faces {who}", "allies": "each ally"}[modifier.of]


def _what_it_changes(modifier: AnyModifier, who: str, names: str) -> str:
    subject = _subject(modifier, who)
    is_plural = subject.startswith("you")
    whose = "your" if subject == "you" else f"{subject}'s"
    for_whom = f" for {subject}" * (subject != "you")
    match modifier:
        case Adjustment(stat="attack", of="foe"):
            return f"{_adjustment(modifier)} on {who}"
        case Adjustment(stat="SOAK" | "armor SOAK", of="foe"):
            return _adjustment(modifier).replace(modifier.stat, f"your target's {modifier.stat}")
        case Adjustment():
            return _adjustment(modifier) + for_whom
        case Immunity():
            kinds = joined(modifier.when.attack) if modifier.when.attack else ""
            what = joined(modifier.immune).replace("all attacks", _clause("any", kinds, "attack"))
            return f"{subject} {'are' if is_plural else 'is'} unaffected by {what}"
        case Substitution():
            return f"roll {modifier.roll} instead{for_whom}"
        case OtherSkill():
            return f"{modifier.or_skill} can be the attack's skill{for_whom}"
        case DamageChange():
            old = f" in place of {joined(modifier.when.damage)}" if modifier.when.damage else ""
            return f"{whose} damage is {modifier.deals}{old}"
        case Ban(forbids="techniques") if modifier.when.named:
            which = f"any technique of the {names}" if names == "stance" else "the technique"
            return f"{which} that you name fails for {subject}"
        case Ban(forbids="techniques"):
            return f"{whose} techniques fail"
        case Ban():
            return f"{subject} can make no {modifier.forbids}"
        case Relief():
            return f"{whose} worst condition counts as one step milder"
    assert isinstance(modifier, Success)
    return f"{subject} succeed{'s' * (not is_plural)} with no roll"


def _still_to_say(modifier: AnyModifier) -> When:
    """Its `when`, less what the words for its change have covered."""
    when = modifier.when
    match modifier:
        case Adjustment(stat="exchange"):
            return _without(when, "using")
        case Adjustment(stat="score in formulas"):
            return _without(when, "attribute")
        case DamageChange():
            return _without(when, "damage")
        case Ban(forbids="techniques"):
            return _without(when, "named")
        case Immunity(immune=("all attacks",)):
            return _without(when, "attack")
        case Substitution() if when.unless and when.unless.terms == [
            ("attribute", (modifier.roll,))
        ]:
            return _without(when, "unless")
    return when


def _without(when: When, key: str) -> When:
    # A copy would keep the cached `terms`.
    return When(**{name: value for name, value in when.terms if name != key})


def _with_its_terms(what: str, when: str) -> str:
    if when.startswith("not if ") and " nor " not in when:
        return f"{what}, unless {when.removeprefix('not if ')}"
    return _clause(what + ", but" * when.startswith("not "), when)


def modifier_in_words(
    modifier: AnyModifier, lasts: Lasts | None, names: str = "", is_shared: bool = False
) -> Clause:
    """`names` is the kind of thing that the user names. A shared one is the target's too."""
    who = "you and the target" if is_shared else _WHO[modifier.to]
    when = when_in_words(_still_to_say(modifier))
    if names:
        when = when.replace("the one that you name", f"the {names} that you name")
    if isinstance(modifier, Immunity):
        when = when.replace("against someone", "from someone")
    if isinstance(modifier, Ban):
        when = when.replace("but not", "except")
    if modifier.to == "target":
        # The terms are worded for their carrier, to whom the user is the other party.
        when = when.replace("if you are", "if it is").replace("that target", "you")
    if modifier.of == "foe" and "attack" in (getattr(modifier, "stat", ""), *modifier.when.purpose):
        when = when.replace("against someone", "by someone").replace("against that", "by that")
    words = _clause(
        _with_its_terms(_what_it_changes(modifier, who, names), when).rstrip(","),
        f"(for {_more(modifier.times, 'roll')})" * bool(modifier.times),
    )
    opening = (_MOMENTS.get(modifier.on), lasts_in_words(modifier.lasts or lasts))
    return Clause(", ".join(filter(None, opening)), words)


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
            return f"{who} {is_} destroyed" if "vehicle" in outcome.when.sort else f"{who} die{s}"
        case do.GiveCondition():
            time = outcome.lasts or (None if outcome.condition == "Prone" else lasts)
            until = "or until attacked" * outcome.ends_if_attacked
            if feet := outcome.ends_within_feet:
                until = f"and any attack within {feet} feet of them ends it all"
            if feet := outcome.round_per_feet:
                until = f"for a round for each {feet} feet that they went"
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
            return f"{who} move{s} {_MOVES[outcome.how].format(outcome.move)}"
        case do.TakeWeapon():
            return f"you take {who}'s weapon"
        case do.Disarm():
            return f"{who} {is_} disarmed"
        case do.FreeAttacks():
            kinds = (joined(each) for each in (outcome.attack, outcome.weapon) if each)
            attacks = _more(outcome.attacks, _clause("free", *kinds, "attack"))
            whom = " on you" if outcome.to == "target" else " on that foe"
            return f"{who} get{s} {attacks}{whom * outcome.at_them}"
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
            made = f", made of two from {outcome.from_two_of}" * bool(outcome.from_two_of)
            keeps = f", which keeps for {outcome.keeps}" * bool(outcome.keeps)
            return _STOCK[outcome.stock] + made + keeps
        case do.WearWard():
            return "the ward is rolled, and loses its sixes, then its fives too, and so on"
        case do.ActFirst():
            return f"{who} act{s} first"
        case do.Intercept():
            return _INTERCEPTS[outcome.intercept]
    figure = f"({outcome.amount})" if outcome.amount.of == "total" else str(outcome.amount)
    return outcome.judge.replace("{}d6", _as_dice(outcome.amount)).replace("{}", figure)


def outcome_in_words(outcome: do.Outcome, lasts: Lasts | None) -> Clause:
    moment = _MOMENTS.get(outcome.on, "")
    what = _what_happens(outcome, lasts)
    # It comes once, so it hangs on how things stand then, and not for a while.
    when = when_in_words(outcome.when).replace("while you are", "if you are", 1)
    when = when.replace(", if ", " and ") if when.startswith("if ") else when
    # A judgement is written as a sentence.
    what = what[0].lower() + what[1:] if moment and what[1:2].islower() else what
    if outcome.on == "hit" and when and not when.startswith(("if ", "not ")):
        # These terms are the hit's, and would be misread after its damage or its condition.
        moment, when = f"{moment} {when}", ""
    if outcome.check and when.startswith("not "):
        moment, when = f"{moment} (but {when})".strip(), ""
    words = _with_its_terms(what, when)
    if check := outcome.check:
        who = "unless they pass" if check.resisted else "if you pass"
        is_a_dose = outcome.to == "self" and isinstance(outcome, do.GiveCondition | do.Harm)
        who = "unless you pass" if check.averts or (check.resisted and is_a_dose) else who
        words = f"{words}, {who} {check_in_words(check)}"
    return Clause(moment, words)
