"""Harm, exploits, drugs and the passing of time."""

from typing import get_args

from bot.ui.text import counted
from cogs.wording.lines import WORKING, Wording, listed
from cogs.wording.now.pools import working
from rules.now.catalogue.vocabulary import DiceStat
from rules.now.character.model import in_time
from rules.now.effects import events

_TASKS = {
    "focus": "to focus",
    "escape": "to break free",
    "stabilising": "to stabilise",
    "falling": "to land",
    "addiction": "against addiction",
    "rejection": "for the implant to take",
    "ambush": "for the ambush turn",
}
_INTERCEPTS = {
    "negate": "{} turns the attack aside.",
    "reroll": "{} has the attack rolled again.",
    "take": "{} takes the hit.",
    "reflect": "{} turns the attack on its maker.",
}


def against(needed: int | events.Mark | None) -> str:
    if isinstance(needed, events.Mark):
        return "" if needed.value is None else f" vs {needed.name} {needed.value}"
    return "" if needed is None else f" vs {needed}"


def _attempted(e: events.Attempted) -> str:
    task = _TASKS.get(e.task, f"for {e.task}")
    if not e.roll:
        return f"{e.who} needs no roll {task}."
    verdict = {True: ", and succeeds", False: ", and fails", None: ""}[e.success]
    return f"{e.who} rolls {e.roll.total}{against(e.needed)} {task}{verdict}: {working(e.roll)}."


def _used(e: events.Used) -> str:
    left = {f"Uses left{' on them' * e.is_per_target}": e.uses_left, "Chi left": e.chi_left}
    notes = "".join(f" {what}: {count}." for what, count in left.items() if count is not None)
    notes += f"\n{WORKING}{e.note}." * bool(e.note)
    return f"{e.who} uses {e.name}{e.label and f' ({e.label})'}".removesuffix(".") + f".{notes}"


def _began(e: events.EffectBegan) -> str:
    amounts = listed(
        *(
            f"{stat} {n:+}{'d6' * (stat in get_args(DiceStat))}"
            for stat, n in (e.amounts or {}).items()
        )
    )
    time = in_time(e.rounds) if e.rounds else "the next roll that it fits"
    return f"{e.who} has the effect of {e.name} for {time}{amounts and f': {amounts}'}."


def _ward(e: events.WardRolled) -> str:
    told = f"{e.name} wards {e.who}"
    if not e.faces:
        return f"{told}."
    rolled = f"{len(e.faces)}d6 ({listed(*e.faces)})"
    return f"{told}: {rolled}, less each {e.lost_from} or more, leaves {e.left}d6."


def _hurt(e: events.Hurt) -> str:
    if not (harm := e.figures):
        return f"{e.who} {'is hurt' if e.is_felt else 'shrugs it off'}."
    soaked = f" ({harm.damage} − {harm.soak} SOAK)" if harm.soak else ""
    taken = f"{harm.taken} {e.damage_type}".strip()
    return f"{e.who} takes {taken}{soaked}. HEALTH {harm.health}."


def _healed(e: events.Healed) -> str:
    if e.amount is None:
        return f"{e.who} heals."
    return f"{e.who} heals {e.amount or 'nothing'}. HEALTH {e.health}."


def _injury(e: events.InjuryRolled) -> str:
    if not e.injury:
        return f"Injury die ({e.die}): nothing lasting."
    changes = listed(*(f"{name} {by:+}" for name, by in (e.changes or {}).items()))
    return f"Injury die ({e.die}). {e.injury}: {changes}."


def _fell(e: events.Fell) -> str:
    damage = f"{len(e.faces)}d6 ({listed(*e.faces)})" if e.faces else "no damage"
    return f"{e.who} falls {e.feet} feet, for {damage}."


def _gained(e: events.Gained) -> str:
    amount = f"${abs(e.amount):,}" if e.what == "money" else f"{abs(e.amount):,} {e.what}"
    if not e.amount:
        return f"{e.who}'s {e.what} stays as it is."
    return f"{e.who} {'loses' if e.amount < 0 else 'gains'} {amount}."


def _actions(e: events.ActionsGiven) -> str:
    if e.count < 0:
        return f"{e.who} loses {counted(-e.count, 'action')} next turn."
    return f"{e.who} gets {counted(e.count, 'extra action')}."


def _learned(e: events.Learned) -> str:
    facts = (f"{name} {fact or 'none'}" for name, fact in e.facts.items())
    return f"{e.about}: {'; '.join(facts)}."


def _ticked(e: events.ClockTicked) -> str:
    if e.faces is None:
        return f"{e.who}'s countdown for {e.name} is rolled."
    return f"{e.who}, {e.name}: ({listed(*e.faces)}) leaves {e.dice}d6."


def _ran_out(e: events.ClockRanOut) -> str:
    if e.ending:
        return f"{e.name} runs its course for {e.who}: {e.ending}."
    return f"{e.name} is over. It is missing from the catalogue, so the GM says how."


def _refilled(e: events.PoolRefilled) -> str:
    if e.left is None:
        return f"{e.who} regains {e.name}."
    return f"{e.who} has {e.left} of {e.size} {e.name}."


LINES: Wording = {
    events.Attempted: _attempted,
    events.Used: _used,
    events.HadNoEffect: "{name} has no effect.",
    events.StoppedBy: "{name} stops {who}'s technique.",
    events.EffectBegan: _began,
    events.EffectEnded: "{name} ends for {who}.",
    events.LeftToTheGm: lambda e: (
        f"For the GM to settle ({e.name}{f', on {e.about}' if e.about else ''}): {e.note}."
    ),
    events.MayUse: lambda e: (
        f"{e.who} could {'use' if e.is_to_use else 'have added'}: {'; '.join(e.names)}."
        if e.names
        else ""
    ),
    events.Drained: "{who}'s {attribute} is {points} lower, and a point comes back each hour.",
    events.HarmRolled: lambda e: f"Damage {e.roll.total}: {working(e.roll)}.",
    events.AmountRolled: lambda e: (
        f"{e.name}: {len(e.faces)}d6 ({listed(*e.faces)})." if e.faces else ""
    ),
    events.WardRolled: _ward,
    events.Hurt: _hurt,
    events.WasImmune: "{who} is immune: {to}.",
    events.Healed: _healed,
    events.CannotBeHealed: lambda e: (
        f"Healing does nothing for {e.who}{'' if e.is_dead else ' until they are stabilised'}."
    ),
    events.WentOut: "{who} is out.",
    events.KnockedOut: "{who} is knocked out, and wakes in five minutes at HEALTH 1.",
    events.BeganDying: lambda e: (
        f"{e.who} is dying{f', with {e.dice}d6' * bool(e.dice)}. "
        f"Stabilising them takes an INT check against {e.difficulty}."
    ),
    events.DeathPoolShrank: lambda e: (
        f"{e.who}'s death pool {f'is {e.dice}d6' if e.dice else 'shrinks'}."
    ),
    events.CountdownTakenOver: (
        "The death pool on {who}'s sheet takes over, and their /countdown has ended."
    ),
    events.Stabilised: lambda e: (
        f"The cold stabilises {e.who} at once."
        if e.by_cold
        else f"{e.who} is stabilised, and awake at HEALTH 0."
    ),
    events.StillDying: "{who} is still dying.",
    events.Died: "{who} dies.",
    events.Revived: "{who} is brought back to life.",
    events.InjuryRolled: _injury,
    events.Fell: _fell,
    events.ConditionGiven: lambda e: (
        f"{e.who} {'has' if e.name == 'Amnesia' else 'is'} {e.name}"
        f"{f' for {in_time(e.rounds)}' if e.rounds else ''}."
    ),
    events.ConditionEnded: "{who} is no longer {name}.",
    events.NothingToCure: "{who} has nothing that it cures.",
    events.Pushed: lambda e: (
        f"{e.who} is pushed {e.feet} feet{e.to and f', to {e.to}'}."
        if e.feet
        else f"{e.who} has no room to be pushed into."
    ),
    events.MayMove: lambda e: (
        f"{e.who} can now move {counted(e.squares, 'square')} for no action: Move, in /play."
    ),
    events.Moved: "{who} moves up to {feet} feet.",
    events.Disarmed: "{who} is disarmed.",
    events.AttacksGiven: lambda e: f"{e.who} gets {counted(e.count, 'free attack')}.",
    events.ActionsGiven: _actions,
    events.Gained: _gained,
    events.Reloaded: lambda e: f"{e.who} reloads{e.weapon and f' the {e.weapon}'}.",
    events.Learned: _learned,
    events.WentFirst: "{who} goes to the head of the order.",
    events.Intercepted: lambda e: _INTERCEPTS[e.how].format(e.who),
    events.Dosed: "{who} takes {name}.",
    events.DoseTooSmall: "The dose is too small to do anything.",
    events.SideEffectRolled: lambda e: f"Side effect: {e.text}{e.detail and f' ({e.detail})'}.",
    events.Addicted: "{who} is addicted to {name}.",
    events.AttributeAwaited: (
        "No attribute was named. Put {name} in the mods of a check, and it keeps to that attribute."
    ),
    events.Craved: "{who} wakes in need of {name}. A dose ends the side effect for today.",
    events.Spoiled: "{who} loses {count} made with {name}, which did not keep.",
    events.TookWeapon: "{who} takes the {weapon}.",
    events.WentWithout: "{who} went without {name}.",
    events.ClockStarted: lambda e: (
        f"{e.who} has a {e.speed} countdown{f' of {e.dice}d6' * bool(e.dice)} for {e.name}, "
        f"rolled each {e.interval}."
    ),
    events.ClockTicked: _ticked,
    events.ClockGrew: lambda e: (
        f"{e.who}'s countdown for {e.name} {f'is at {e.dice}d6' if e.dice else 'grows'}."
    ),
    events.SymptomShown: "{who} reaches a new stage: {symptom}.",
    events.ClockRanOut: _ran_out,
    events.EnteredEnvironment: "{who}'s environment is now {name}.",
    events.Relieved: "{who} is free of {name}.",
    events.TimePassed: "One {interval} passes for {who}.",
    events.PoolRefilled: _refilled,
    events.DayBegan: "A new day.",
    events.Rested: "{who} is rested.",
    events.CouldNotRest: lambda e: (
        f"{e.who} is {'dead' if e.is_dead else 'dying, and cannot wait a night'}."
    ),
}
