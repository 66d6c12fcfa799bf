"""What a combatant can do besides attack."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from rules.core.errors import RuleError
from rules.core.names import find, fold
from rules.engine.actions import (
    ANY,
    ONE,
    ONE_OR_NONE,
    SEVERAL,
    Action,
    Input,
    Move,
    Pick,
    unexplained,
)
from rules.engine.context import Context
from rules.engine.encounter.tokens import space_of
from rules.engine.encounter.turns import SQUARE
from rules.engine.encounter.walking import Stride
from rules.engine.grid.squares import square_named
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.weapons import Grenade
from rules.now.character.dice_pools import best_skill
from rules.now.character.in_force import index_of
from rules.now.character.model import DYING
from rules.now.character.resolver import figure, surroundings_of
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Claim, Situation
from rules.now.character.stats import pool_left
from rules.now.combat import attacks, declaration, events, movement, reactions
from rules.now.combat.turns import Rounds
from rules.now.combat.weapons import UNARMED_SKILLS, arm_named, arms_of, by_merit, to_hand
from rules.now.effects import care, harm, rolls, running, using
from rules.now.effects.events import Attempted, Mark, MayMove, Reloaded
from rules.now.effects.fight import NowActor, add_to, situation
from rules.now.effects.mods import Mods, prepare_check
from rules.now.effects.naming import read_naming
from rules.now.effects.use import Naming

SLIPS_A_NET = 16
Turn = Move[NowActor, Rounds]
MODS = (Input("value", "Modifiers"),)


def value_input(
    label: str, suggestions: Callable[[], Iterable[str]] = tuple, required: bool = True
) -> tuple[Input]:
    return (Input("value", label, required=required, suggestions=suggestions),)


def actions_of(context: Context[NowActor, Rounds], actor: NowActor) -> list[Action]:
    fight, sheet = context.encounter, actor.sheet
    in_turn = partial(Action, unavailable=fight.out_of_turn(context, actor))
    others = [each for each in context.actors.values() if not each.state.hidden]
    no_stray = f"No grenade of {actor.name}'s has gone wide since their turn began."
    return [
        in_turn(
            "move",
            f"{'Stand' if context.map else 'Move, stand'} up, or spend one action on anything else",
            _move,
            inputs=value_input("What you do", required=False),
            label="Spend an action" if space_of(context, actor) else "",
        ),
        Action(
            "use",
            "Use an exploit, technique or drug, on yourself or targets",
            _use,
            ANY,
            value_input("What you use", lambda: using.usable(sheet)),
            is_of_use=lambda: any(using.usable(sheet)),
        ),
        in_turn(
            "stabilise",
            "Two actions: an INT check against the final blow",
            partial(_care, care.stabilise),
            ONE,
            MODS,
            is_of_use=lambda: any(DYING in e.sheet.clocks for e in others if e is not actor),
        ),
        in_turn(
            "first aid",
            "Two actions: heal the target 1 to 5, once a day",
            partial(_care, care.first_aid),
            ONE,
            MODS,
            is_of_use=lambda: any(
                e.sheet.damage for e in others if e.state.side == actor.state.side
            ),
        ),
        in_turn(
            "reload",
            "Reload your last weapon",
            _reload,
            inputs=value_input("Weapon", lambda: arms_of(sheet), required=False),
            picks=lambda _: [Pick("value", "Weapon", unexplained(_guns(sheet)))],
            is_of_use=lambda: _guns(sheet),
        ),
        in_turn(
            "overwatch",
            "Two actions: you can attack out of turn until your next",
            partial(_watch, "overwatch"),
            ONE_OR_NONE,
        ),
        in_turn(
            "suppress",
            "Two actions: cover an ally, and attack out of turn",
            partial(_watch, "suppressing"),
            ONE,
            is_of_use=lambda: _guns(sheet),
        ),
        Action(
            "grenade",
            "Throw a grenade at the first target's square, and attack all the targets",
            _grenade,
            ANY if context.map else SEVERAL,
            (
                *value_input("Grenade", lambda: actor.sheet.catalogue[Grenade]),
                *[Input(SQUARE, "A square to throw at, in place of a target")] * bool(context.map),
            ),
            unavailable=fight.why_not_attack(context, actor),
            is_of_use=lambda: any(each.name in sheet.catalogue[Grenade] for each in sheet.gear),
        ),
        Action(
            "blast",
            "For free: attack the targets near your grenade that went wide",
            _blast,
            SEVERAL,
            MODS,
            unavailable="" if actor.id in fight.strays else no_stray,
        ),
        in_turn(
            "escape",
            "One action: break free of a hold or a net",
            _escape,
            ONE_OR_NONE,
            MODS,
            is_of_use=lambda: {harm.GRABBED, harm.IMMOBILIZED} & sheet.conditions.keys(),
        ),
        Action(
            "reactions",
            "Always or never take a reaction, without being asked",
            reactions.set_standing_answer,
            inputs=value_input("Which, and when", lambda: reactions.settings_for(actor)),
            is_of_use=lambda: any(reactions.settings_for(actor)),
        ),
        Action(
            "prone",
            "Drop prone, for free",
            _drop_prone,
            is_of_use=lambda: harm.PRONE not in sheet.conditions,
        ),
    ]


def _guns(sheet: NowSheet) -> list[str]:
    return [name for name, each in to_hand(sheet).items() if each.ranged]


def _move(move: Turn) -> None:
    context, actor, what = move.context, move.actor, move["value"]
    harm.check_can_act(actor)
    naming = read_naming(what, _going(actor))
    stands = fold(what) in ("", "stand", "stand up") and harm.PRONE in actor.sheet.conditions
    if space_of(context, actor) and not stands and (not what or square_named(what)):
        raise RuleError(f"On a map, use /combat move to: {what or 'F7'}, or press Move.")
    movement.pay_to_move(context, actor)
    if stands:
        del actor.sheet.conditions[harm.PRONE]
        context.emit(events.StoodUp(actor.who))
    elif what and not naming:
        context.emit(events.Acted(actor.who, what))
        running.lose_what_was_readied(context, actor)
    else:
        speed = movement.speed_of(actor, _moving(context, actor, naming))
        if not naming or _makes_headway(context, actor, naming.name):
            _walk(context, actor, speed)


def _going(actor: NowActor) -> list[str]:
    """What can be named for a move: the surroundings, and entries that ask about the ground."""
    sheet = actor.sheet
    asking = (e.source for e in index_of(sheet).get("SPEED", ()) if e.modifier.when.asks)
    return [*sheet.environments, *(each.name for each in surroundings_of(sheet)), *asking]


def _makes_headway(context: Context[NowActor, Rounds], actor: NowActor, wind: str) -> bool:
    return all(
        rolls.attempt(
            context, actor, place.name, rolls.checking(context, actor, "STR"), place.headwind
        )
        for place in surroundings_of(actor.sheet)
        if place.headwind and place.includes == wind
    )


def _moving(context: Context[NowActor, Rounds], actor: NowActor, wind: Naming | None) -> Situation:
    at = situation(context, actor)
    return at.rolling(claims={wind.name: Claim()}) if wind else at


def _walk(context: Context[NowActor, Rounds], actor: NowActor, squares: int) -> None:
    """On a map this is a move into the wind, or the like. Where it goes is said next."""
    if space_of(context, actor):
        context.encounter.free_moves.setdefault(actor.id, []).append(Stride(squares))
        context.emit(MayMove(actor.who, squares))
    else:
        actor.sheet.squares_moved += squares
        context.emit(events.Walked(actor.who, squares))
        movement.note_move(context, actor)


def _attack_with(move: Turn, **values: str) -> None:
    fight = move.context.encounter
    if reason := fight.why_not_attack(move.context, move.actor):
        raise RuleError(reason)
    fight.attack(Move(move.context, replace(move.intent, values=values)))


def _use(move: Turn) -> None:
    context, user, fight = move.context, move.actor, move.context.encounter
    if move.targets and using.is_for_an_attack(context, user.sheet, move["value"]):
        _attack_with(move, mods=move["value"].replace(",", " "))
        return
    refusal = fight.out_of_turn(context, user)
    cost = using.use(context, user, move.targets, move["value"])
    if refusal and not (cost.reaction or cost.any_time):
        raise RuleError(refusal)
    if cost == using.FREE and fight.current == user.id and _rolled_for_an_exploit(context):
        # Nothing else would keep it from being tried until it works.
        context.emit(*[events.SecondExploit(user.who)] * fight.exploited)
        fight.exploited = True
    fight.pay(context, user, cost.actions, cost.reaction)
    add_to(fight.free_attacks, user.id, cost.includes_attack)


def _rolled_for_an_exploit(context: Context) -> bool:
    """One that has its own limit for a turn is meant to be used again."""
    tasks = (each.task for each in context.events if isinstance(each, Attempted))
    exploits = filter(None, map(context.catalogue[Exploit].get, tasks))
    limits = (getattr(effect, "limit", None) for each in exploits for effect in each.effects)
    return any(not (each and each.per in ("turn", "round")) for each in limits)


def _care(give: Callable[[Context, NowActor, NowActor, str], None], move: Turn) -> None:
    move.context.encounter.pay(move.context, move.actor, harm.ACTIONS)
    running.lose_what_was_readied(move.context, move.actor)
    give(move.context, move.actor, move.target, move["value"])


def _reload(move: Turn) -> None:
    context, actor, sheet = move.context, move.actor, move.actor.sheet
    name = move["value"] or context.encounter.last_weapon(actor)
    guns = (each for each in by_merit(sheet) if each.ranged)
    arm = arm_named(sheet, name) if name else next(guns, None)
    if not (arm and arm.ranged):
        raise RuleError("Name a weapon that is loaded, such as a pistol or a bow, as the value.")
    context.encounter.pay(context, actor, attacks.actions_to_reload(context, actor, arm))
    context.encounter.loaded.get(actor.id, {}).pop(arm.name, None)
    if held := sheet.belonging(arm.name):
        held.worn = 0
    if arm.name in sheet.catalogue[Grenade] and actor.id in context.encounter.grenades_fired:
        add_to(context.encounter.grenades_fired, actor.id, -1)
    context.emit(Reloaded(actor.who, arm.name))


def _watch(how: str, move: Turn) -> None:
    fight, key = move.context.encounter, move.actor.id
    fight.pay(move.context, move.actor, harm.ACTIONS)
    if how == "suppressing":
        fight.covering[key] = move.target.id
    fight.watching[key] = how
    fight.watched[key] = move.target.id if move.targets else ""
    move.context.emit(events.Watching(move.actor.who, how, tuple(e.who for e in move.targets)))


def _grenade(move: Turn) -> None:
    if not (move.targets or move[SQUARE]):
        raise RuleError("That needs a target, or a square.")
    grenade = find(move["value"], move.actor.sheet.catalogue[Grenade], "grenade")
    _attack_with(move, weapon=grenade, square=move[SQUARE])


def _blast(move: Turn) -> None:
    context, throw = move.context, move.context.encounter.strays.pop(move.actor.id)
    named = (
        throw.grenade * (throw.weapon != throw.grenade),
        f"range {throw.increments}" * bool(throw.increments),
        f"{throw.dice:+}" * bool(throw.dice),
        move["value"],
    )
    text, luck = (
        ", ".join(filter(None, named)),
        min(throw.luck, pool_left(move.actor.sheet, "LUCK")),
    )
    # The table has said who is near it, and how far it flew.
    off_map = replace(context, map=None)
    declared = declaration.declare(off_map, move.actor, move.targets, throw.weapon, text, luck)
    if declared.used:
        raise RuleError("An exploit is named as the grenade is thrown, and not for its blast.")
    shot = declared.shot
    settled = attacks.settle(shot, shot.at(context, move.target))
    attacks.aim(context, shot, move.targets, settled)


def _escape(move: Turn) -> None:
    """From a hold it is an attack on the holder, and from a net a Difficult check."""
    context, actor, fight = move.context, move.actor, move.context.encounter
    held = [each for each in (harm.GRABBED, harm.IMMOBILIZED) if each in actor.sheet.conditions]
    if not held:
        raise RuleError(f"Nothing has hold of {actor.name}.")
    if (own := fight.inflicted_on(actor).get(held[0])) and own.by == actor.id:
        raise RuleError(f"{own.source} keeps {actor.name} still until it ends.")
    fight.pay(context, actor, 1)
    hold = fight.inflicted_on(actor).get(harm.GRABBED)
    holder = next(iter(move.targets), None) or context.actors.get(hold.by if hold else "")
    holder = holder if held[0] == harm.GRABBED else None
    if not (holder and harm.why_not_awake(holder)):
        skill = best_skill(actor.sheet, "escape artist", *UNARMED_SKILLS * bool(holder))
        # Only STR breaks a net.
        attributes = ["STR", "AGI"] if held[0] == harm.GRABBED else ["STR"]
        at = rolls.checking(context, actor, *attributes, skill=skill, foe=holder)
        roll = rolls.roll_check(
            context, *prepare_check(context, actor, at, Mods.read(actor.sheet, move["value"]))
        )
        needed = figure(holder.sheet, "DEFENSE") if holder else SLIPS_A_NET
        mark = Mark(holder.who, "DEFENSE", needed) if holder else needed
        context.emit(Attempted(actor.who, "escape", roll, mark, roll.total >= needed))
        if roll.total < needed:
            return
    harm.end_condition(context, actor, held[0])


def _drop_prone(move: Turn) -> None:
    harm.give_condition(move.context, move.actor, harm.PRONE)
