"""What a combatant can do besides attack."""

from collections.abc import Callable
from functools import partial

from rules.core.errors import RuleError
from rules.core.names import find, fold
from rules.engine.context import Context
from rules.engine.encounter import Action, Attack, Move
from rules.engine.sheet import number_from
from rules.now.catalogue.vehicles import VEHICLES
from rules.now.catalogue.weapons import GRENADES, WEAPONS
from rules.now.character.dice_pools import Mods, Pool, base_pool, best_skill, roll_check
from rules.now.character.sheet import NowSheet, condition_named
from rules.now.character.stats import figure
from rules.now.combat import grenades
from rules.now.combat.turns import ACTIONS, Rounds
from rules.now.combat.weapons import arms_of
from rules.now.effects import activation, clocks, harm
from rules.now.effects.harm import NowActor

Turn = Move[NowSheet]


def deeds_in(fight: Rounds) -> dict[str, Action[NowSheet]]:
    return {
        "move": Action(
            "Move, stand up, or spend one action on anything else (value)", partial(_move, fight)
        ),
        "use": Action(
            "Use an exploit, technique or drug (value), on yourself or targets",
            partial(_use, fight),
            several=True,
        ),
        "stabilise": Action(
            "Two actions: an INT check against the final blow",
            partial(_care, fight, harm.stabilise),
        ),
        "first aid": Action(
            "Two actions: heal the target 1 to 5, once a day",
            partial(_care, fight, harm.first_aid),
        ),
        "reload": Action("Reload your last weapon", partial(_reload, fight)),
        "overwatch": Action(
            "Two actions: you can attack out of turn until your next",
            partial(_watch, fight, "overwatch"),
        ),
        "suppress": Action(
            "Two actions: cover an ally (target), and attack out of turn",
            partial(_watch, fight, "suppressing"),
        ),
        "grenade": Action(
            "Throw a grenade (value) at the first target's square, and attack all the targets",
            partial(_grenade, fight),
            several=True,
        ),
        "blast": Action(
            "For free: attack the targets near your grenade that went wide (value: mods)",
            partial(_blast, fight),
            several=True,
        ),
        "ram": Action(
            "The vehicle (character) rams the target: d6s equal to its SPEED",
            partial(_ram, fight),
            gm_only=True,
        ),
        "prone": Action("Drop prone, for free", partial(_drop_prone, fight)),
        "condition": Action(
            "Give the target a condition (value, such as Dazed 2), or lift it",
            _condition,
            gm_only=True,
        ),
        "afflict": Action(
            "Start or end a disease, Suffocation, Poison or environment (value)",
            _afflict,
            gm_only=True,
        ),
        "fall": Action("The target falls so many feet (value)", _fall, gm_only=True),
        "ambush": Action(
            "Before Begin: the target gets the ambush turn, or rolls against a value",
            partial(_ambush, fight),
            gm_only=True,
        ),
    }


def _move(fight: Rounds, move: Turn) -> None:
    fight.check_turn(move.context, move.actor)
    stands = (
        move.actor.sheet.conditions.pop("Prone", None) is not None
        if fold(move.value) in ("", "stand", "stand up")
        else False
    )
    did = (
        "stands up"
        if stands
        else f"uses an action: {move.value}"
        if move.value
        else f"moves up to {figure(move.actor.sheet, 'SPEED')} squares"
    )
    fight.act(move.context, move.actor, [f"{move.actor.name} {did}."], 1)


def _use(fight: Rounds, move: Turn) -> None:
    lines, actions, reaction = activation.use(
        move.context, move.actor, move.named_target, move.value, move.others
    )
    shared = [
        b for each in move.context.actors.values() for b in each.sheet.boons if b.role == "allies"
    ]
    for each in move.context.actors.values():
        each.sheet.boons = [b for b in each.sheet.boons if b.role != "allies"]
    fight.share(move.context, move.actor, shared)
    if not reaction:
        fight.check_turn(move.context, move.actor)
    fight.act(move.context, move.actor, lines, actions)


def _care(
    fight: Rounds, care: Callable[[Context, NowActor, NowActor, str], list[str]], move: Turn
) -> None:
    fight.check_turn(move.context, move.actor)
    if "REP" in Mods.read(move.actor.sheet, move.value).bonus:
        raise RuleError("REP dice never work in combat.")
    fight.act(move.context, move.actor, care(move.context, move.actor, move.target, move.value), 2)


def _reload(fight: Rounds, move: Turn) -> None:
    fight.check_turn(move.context, move.actor)
    name = (
        move.value
        or fight.habits.get(move.actor.id, ("", ""))[0]
        or next(iter(arms_of(move.actor.sheet)))
    )
    weapon = WEAPONS[find(name, WEAPONS, "weapon to reload")]
    if held := move.actor.sheet.belonging(weapon.name):
        held.worn = 0
    cost = ACTIONS if weapon.reload_actions is None else weapon.reload_actions
    fight.act(move.context, move.actor, [f"{move.actor.name} reloads the {weapon.name}."], cost)


def _watch(fight: Rounds, how: str, move: Turn) -> None:
    fight.check_turn(move.context, move.actor)
    if how == "suppressing":
        fight.covering[move.actor.id] = move.target.id
    fight.watching[move.actor.id] = how + (
        f" for {move.named_target.name}" if move.named_target else ""
    )
    fight.act(move.context, move.actor, [f"{move.actor.name}: {fight.watching[move.actor.id]}."], 2)


def _grenade(fight: Rounds, move: Turn) -> None:
    grenade = find(move.value, GRENADES, "grenade")
    fight.attack(move.context, move.actor, move.target, Attack(grenade, others=move.others))


def _blast(fight: Rounds, move: Turn) -> None:
    if not (throw := fight.strays.pop(move.actor.id, None)):
        raise RuleError(f"No grenade of {move.actor.name}'s has gone wide since their turn began.")
    targets, cover = [move.target, *move.others], fight.cover(move.context)
    fight.act(
        move.context,
        None,
        grenades.blast(move.context, move.actor, targets, throw, move.value, cover),
    )


def _ram(fight: Rounds, move: Turn) -> None:
    vehicle, context = move.actor, move.context
    if vehicle.sheet.block not in VEHICLES or vehicle is move.target:
        raise RuleError("Name a vehicle as the character, and something else as the target.")
    total, working = Pool({"SPEED": figure(vehicle.sheet, "SPEED")}).roll(context.dice)
    recoil = max(total - 2 * figure(vehicle.sheet, "SOAK"), 0)
    lines = [f"{vehicle.name} rams {move.target.name} for {total}: {working}."]
    lines += harm.hurt(context, move.target, total, "crushing") + harm.hurt(
        context, vehicle, recoil, soaked=False
    )
    fight.act(context, None, lines)


def _drop_prone(fight: Rounds, move: Turn) -> None:
    move.context.said += harm.give_condition(move.actor, "Prone")


def _ambush(fight: Rounds, move: Turn) -> None:
    if fight.begun:
        raise RuleError("The ambush turn is settled before the combat begins.")
    sheet, needed = move.target.sheet, number_from(move.value or "0", "The difficulty", 0, 99)
    ways = ("AGI", "stealth"), ("INT", best_skill(sheet, "reactions", "perception"))
    attribute, skill = max(
        ways, key=lambda way: base_pool(move.context, sheet, way[0], way[1], Mods()).dice
    )
    total, working = (
        roll_check(move.context, sheet, attribute, skill, tags=("ambush",)) if needed else (0, "")
    )
    fight.ambushers += [move.target.id] if total >= needed else []
    rolled = f" ({total} against {needed}: {working})" if needed else ""
    move.context.say(
        f"{move.target.name} {'gets' if total >= needed else 'misses'} the ambush turn{rolled}."
    )


def _condition(move: Turn) -> None:
    name, _, rounds = (
        move.value.rpartition(" ") if move.value[-1:].isdigit() else (move.value, "", "0")
    )
    name = condition_named(name)
    if rounds == "0" and move.target.sheet.conditions.pop(name, None) is not None:
        move.context.say(f"{move.target.name} is no longer {name}.")
    else:
        move.context.said += harm.give_condition(
            move.target, name, number_from(rounds, "Rounds", 0, 9999)
        )


def _afflict(move: Turn) -> None:
    move.context.said += clocks.afflict(move.context, move.target, move.value)


def _fall(move: Turn) -> None:
    move.context.said += harm.fall(
        move.context, move.target, number_from(move.value, "Feet", 0, 2000)
    )
