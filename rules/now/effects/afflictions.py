"""Diseases, poisons and hostile environments, and the countdowns that they bring."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.names import find
from rules.dice.countdown import Speed
from rules.engine.context import Context
from rules.engine.countdown.pool import Countdown
from rules.now.catalogue.effects import Passive, notes_for_the_gm
from rules.now.catalogue.hazards import ENVIRONMENTS, Disease
from rules.now.catalogue.outcomes import GiveCondition
from rules.now.character.dice_pools import Pool, settle_attribute
from rules.now.character.model import DYING, POISON, SUFFOCATION, Clock, afflictions_in
from rules.now.character.resolver import is_immune, resolve, surroundings_of
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Situation
from rules.now.character.sorts import is_a_robot
from rules.now.effects import events, harm, rolls
from rules.now.effects.fight import NowActor

CURED_AFTER = 3
# For stabilising someone whom no blow brought down.
WITHOUT_A_BLOW = 10


def _conditions_due(sheet: NowSheet) -> dict[str, None]:
    due: list[str] = []
    for name, clock in sheet.clocks.items():
        if disease := sheet.catalogue[Disease].get(name):
            reached = (each for each in disease.stages if clock.pool.dice <= each.dice_left)
            due += [disease.condition, *(each.condition for each in reached)]
    for place in surroundings_of(sheet):
        outcomes = (each for e in place.effects if isinstance(e, Passive) for each in e.do)
        due += [each.condition for each in outcomes if isinstance(each, GiveCondition)]
    return dict.fromkeys(filter(None, due))


@contextmanager
def follow_afflictions(context: Context, target: NowActor) -> Iterator[None]:
    """Conditions follow from the pools and the surroundings, whichever way the block moves them."""
    sheet = target.sheet
    before = _conditions_due(sheet) | sheet.imposed
    yield
    after = _conditions_due(sheet)
    for name in before if not sheet.dead else ():
        if name not in after:
            _lift(context, target, name)
    for name in after:
        had = sheet.conditions.get(name)
        if had != 0 and not (name in before and is_immune(Situation.of(sheet), name)):
            sheet.imposed.pop(name, None)
            harm.give_condition(context, target, name)
        if sheet.conditions.get(name) == 0:
            sheet.imposed.setdefault(name, None if name in before and had == 0 else had)


def _lift(context: Context, target: NowActor, name: str) -> None:
    sheet = target.sheet
    if (rounds := sheet.imposed.pop(name, None)) is None:
        harm.end_condition(context, target, name)
    elif name in sheet.conditions:
        sheet.conditions[name] = rounds


def _start_clock(
    context: Context,
    target: NowActor,
    name: str,
    interval: str,
    attribute: str = "END",
    **more: object,
) -> None:
    sheet = target.sheet
    if name == POISON:
        at = rolls.checking(context, target, attribute, purposes=["resisting poison"])
        (attribute,) = settle_attribute(at).roll.attributes
    size = max(sheet.attributes[attribute], 1)
    lent = 0
    if name in sheet.catalogue[Disease]:
        lent = resolve("disease countdown", 0, Situation.of(sheet)).total
    else:
        size = max(resolve("countdown", size, Situation.of(sheet)).total, 1)
    is_for_air = more.get("ends_in") == "dying" and name != POISON
    if is_for_air and _does_not_breathe(sheet):
        context.emit(events.WasImmune(target.who, SUFFOCATION))
        return
    speed = Speed.SLOW if is_for_air else Speed(context.house.countdown_speed)
    pool = Countdown(dice=size + lent, speed=speed)
    sheet.clocks[name] = Clock.model_validate(
        {"pool": pool, "interval": interval, "start": size, "lent": lent, **more}
    )
    context.emit(events.ClockStarted(target.who, name, size + lent, speed, interval))


def _does_not_breathe(sheet: NowSheet) -> bool:
    """A suit can come off, so its wearer's countdown only waits."""
    bare = Situation.of(sheet.model_copy(update={"gear": [], "boons": []}))
    return is_a_robot(sheet) or "Mechanoid" in sheet.body or is_immune(bare, SUFFOCATION)


def afflict(context: Context, target: NowActor, typed: str) -> None:
    """Start a disease, suffocation, a poison or an environment; or if it is under way, end it."""
    sheet = target.sheet
    names = (*afflictions_in(sheet.catalogue), *(each for each in sheet.clocks if each != DYING))
    name = find(typed, names, "disease or environment")
    with follow_afflictions(context, target):
        (_relieve if name in (*sheet.clocks, *sheet.environments) else _begin)(
            context, target, name
        )


def _begin(context: Context, target: NowActor, name: str) -> None:
    sheet = target.sheet
    if disease := sheet.catalogue[Disease].get(name):
        if is_immune(Situation.of(sheet), "disease"):
            context.emit(events.WasImmune(target.who, "disease"))
        else:
            interval, pool = disease.interval, disease.pool
            _start_clock(context, target, name, interval, pool, difficulty=disease.treatment)
    elif place := ENVIRONMENTS.get(name):
        sheet.environments.append(name)
        context.emit(events.EnteredEnvironment(target.who, name))
        included = ENVIRONMENTS[place.includes].effects if place.includes else ()
        notes = notes_for_the_gm((*place.effects, *included))
        context.emit(*(events.LeftToTheGm(target.who, name, note) for note in notes))
        milder = ENVIRONMENTS.get(place.includes)
        if exposure := place.countdown or (milder and milder.countdown):
            _start_clock(context, target, name, exposure.interval, ends_in=exposure.ends_in)
    else:
        _start_clock(context, target, name, "turn", ends_in="dying")
    if _is_proof_against(sheet, name):
        context.emit(events.WasImmune(target.who, name))


def _is_proof_against(sheet: NowSheet, name: str) -> bool:
    """It may be only for a while, so the countdown waits and does not end."""
    at, clock = Situation.of(sheet), sheet.clocks.get(name)
    if name in ENVIRONMENTS and all(each.name != name for each in surroundings_of(sheet)):
        return True
    is_for_air = clock is not None and clock.ends_in == "dying" and name != POISON
    return (is_for_air and is_immune(at, SUFFOCATION)) or (
        name == POISON and is_immune(at, "poison")
    )


def _relieve(context: Context, target: NowActor, name: str) -> None:
    sheet = target.sheet
    was_exposed = not _is_proof_against(sheet, name)
    sheet.clocks.pop(name, None)
    sheet.uses.pop(name, None)
    sheet.environments = [each for each in sheet.environments if each != name]
    context.emit(events.Relieved(target.who, name))
    place = ENVIRONMENTS.get(name)
    if place and place.leaving and was_exposed and place.disease not in sheet.clocks:
        at = rolls.checking(context, target, *place.leaving.roll, purposes=["resisting disease"])
        if not rolls.attempt(context, target, name, at, place.leaving.difficulty.times):
            _begin(context, target, place.disease)


def tick_all(context: Context, target: NowActor, *intervals: str) -> None:
    sheet = target.sheet
    harm.settle_injury(context, target)
    if not (sheet.clocks or sheet.environments):
        return
    with follow_afflictions(context, target):
        for name, clock in list(sheet.clocks.items()):
            is_due = clock.interval in intervals and name in sheet.clocks and not sheet.dead
            if is_due and not _is_proof_against(sheet, name):
                _tick(context, target, name)


def _tick(context: Context, target: NowActor, name: str) -> None:
    sheet, clock = target.sheet, target.sheet.clocks[name]
    step, disease = clock.pool.tick(context.dice), sheet.catalogue[Disease].get(name)
    if clock.lent and step.after:
        clock.pool.dice, clock.lent = max(step.after - clock.lent, 1), 0
    left = clock.pool.dice
    context.emit(events.ClockTicked(target.who, name, step.faces, left))
    clock.treated, clock.good_intervals = False, (clock.good_intervals + 1) * (left > clock.start)
    for stage in disease.stages if disease else ():
        if left <= stage.dice_left < step.before:
            context.emit(events.SymptomShown(target.who, stage.symptom))
    if disease and clock.good_intervals >= CURED_AFTER:
        _relieve(context, target, name)
    elif not left:
        _run_out(context, target, name)


def _run_out(context: Context, target: NowActor, name: str) -> None:
    sheet = target.sheet
    if name == DYING:
        harm.kill(context, target)
        return
    ends_in, diseases = sheet.clocks.pop(name).ends_in, sheet.catalogue[Disease]
    if disease := diseases.get(name):
        context.emit(events.ClockRanOut(target.who, name, disease.ending))
        if disease.fatal:
            harm.die(sheet)
    elif name not in afflictions_in(sheet.catalogue):
        context.emit(events.ClockRanOut(target.who, name, ""))
    elif ends_in in diseases:
        if ends_in not in sheet.clocks:
            _begin(context, target, ends_in)
    elif DYING not in sheet.clocks:
        harm.start_dying(context, target, WITHOUT_A_BLOW)


def harms_each_turn(sheet: NowSheet) -> list[str]:
    clocks = (name for name, each in sheet.clocks.items() if each.interval == "turn")
    places = (each.name for each in surroundings_of(sheet) if each.damage)
    return [
        name for name in dict.fromkeys([*clocks, *places]) if not _is_proof_against(sheet, name)
    ]


def suffer_surroundings(context: Context, target: NowActor) -> None:
    for place in surroundings_of(target.sheet):
        if place.damage and not target.sheet.dead:
            pool, kind = Pool({place.name: place.damage}), place.damage_type or ""
            harm.roll_and_hurt(context, target, place.name, pool, kind, soaked=False)
