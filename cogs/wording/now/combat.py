"""A combat."""

from bot.ui.text import counted
from cogs.wording.lines import WORKING, Wording, listed, with_and
from cogs.wording.now.effects import against
from cogs.wording.now.pools import working
from rules.now.combat import events

_CUES = {
    "attacked": "{other} attacks {who}.",
    "hit": "{who} is hit.",
    "damaged": "{who} is about to take that damage.",
    "missed": "{who} was missed.",
    "dropped": "{who} is down.",
    "ally hit": "An ally of {who} is hit.",
    "foe moves": "{other} moves, perhaps from beside {who}.",
    "turn starts": "{who}'s turn starts.",
    "fight starts": "The fight starts for {who}.",
}
_WATCHES = {"overwatch": "is on overwatch", "suppressing": "lays down suppressive fire"}
_STANDING = {
    "always": "{who} will use {name} whenever they can.",
    "never": "{who} will not be asked about {name}.",
    "ask": "{who} will be asked about {name}.",
}


def _initiative(e: events.InitiativeRolled) -> str:
    # In brackets, since a foe's name can end in a number.
    return f"Initiative: {listed(*(f'{each.who} ({each.total})' for each in e.order))}."


def _attacked(e: events.Attacked) -> str:
    mark, verb = ("💥", "hits") if e.is_hit else ("💨", "misses")
    how = f"No roll is needed: {e.certain_by}."
    if e.roll:
        how = f"Attack {e.roll.total}{against(e.defense)}: {working(e.roll)}."
    return f"{mark} {e.who} {verb} {e.target} ({e.weapon}).\n{WORKING}{how}"


def _thrown(e: events.GrenadeThrown) -> str:
    where = f"one square {e.direction} of" if e.direction else "on"
    wide = ", wide of the mark" * bool(e.direction)
    where = f"on {e.square}{wide}" if e.square else f"{where} {e.target}'s square"
    return (
        f"{e.who} aims at a square, {e.roll.total} against {e.needed}: {working(e.roll)}.\n"
        f"The {e.grenade} lands {where}."
    )


def _left(e: events.ActionsLeft) -> str:
    free = f" and {counted(e.free_attacks, 'free attack')}" * bool(e.free_attacks)
    return f"{counted(e.count, 'action')}{free} left"


def _row(e: events.TrackerRow) -> str:
    health = e.harm
    if figures := e.figures:
        health = f"HEALTH {figures.health} of {figures.full_health}, DEFENSE {figures.defense}"
    watch = " for ".join(map(str, (e.watch, *e.watched)))
    pools = e.figures.pools if e.figures else {}
    troubles = (f"{each}: {pools[each]}d6" if each in pools else each for each in e.troubles)
    return listed(health, e.scale and f"{e.scale} scale", *troubles, watch)


LINES: Wording = {
    events.InitiativeRolled: _initiative,
    events.AmbushSettled: lambda e: (
        f"{e.who} {'gets' if e.has_the_turn else 'misses'} the ambush turn."
    ),
    events.Attacked: _attacked,
    events.DamageRolled: lambda e: f"{WORKING}Damage {e.roll.total}: {working(e.roll)}.",
    events.CaughtInBlast: "💥 The blast catches {who}.",
    events.GrenadeThrown: _thrown,
    events.BlastAwaited: (
        "If anyone is within {radius_feet} feet of it, name them as the target of "
        "/combat do action: blast character: {who}."
    ),
    events.DoesNotCount: "{position} changes no dice in a {attack} attack.",
    events.NotCarried: "⚠️ {who} has no {name} on their sheet; the GM decides.",
    events.Forbidden: "⚠️ {by} should keep {who} from that attack; the GM decides.",
    events.SecondExploit: "Exploits are for once a turn; the GM decides.",
    events.CannotSee: "GM: {who} cannot see, so the target is obscured.",
    events.ShieldLowered: "{who}'s {shield} adds no DEFENSE until their next turn.",
    events.MayReact: lambda e: f"{_CUES[e.cue].format_map(vars(e))} Use {' or '.join(e.names)}?",
    events.OffTheMap: f"{WORKING}{{who}} or the target is not on the map, so it adds nothing.",
    events.MayFire: "{target} is in the open. {who} is on overwatch: fire, or hold?",
    events.HeldFire: "{who} holds fire.",
    events.LetItPass: "{who} does not react.",
    events.ReactionSet: lambda e: _STANDING[e.choice].format_map(vars(e)),
    events.TurnLost: lambda e: f"{e.who} loses a turn: {listed(*e.conditions)}.",
    events.StoodUp: "{who} stands up.",
    events.Walked: lambda e: f"{e.who} moves{f' up to {e.squares} squares' * bool(e.squares)}.",
    events.Acted: "{who} uses an action: {what}.",
    events.Watching: lambda e: (
        f"{e.who} {_WATCHES[e.how]}{''.join(f' for {each}' for each in e.whom)}."
    ),
    events.Rammed: lambda e: f"{e.who} rams {e.target} for {e.roll.total}: {working(e.roll)}.",
    events.XpShared: lambda e: f"{e.each:,} XP each to {with_and(e.among)}.",
    events.LeftDying: "{who} is still dying: /now tick rolls each turn.",
    events.AmbushTurn: "Ambush turn",
    events.ActionsLeft: _left,
    events.TrackerRow: _row,
}
