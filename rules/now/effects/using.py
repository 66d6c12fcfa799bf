"""/now use: an exploit, a technique, a gadget or a drug, apart from any roll."""

from collections.abc import Iterator, Sequence

from rules.core.errors import RuleError
from rules.core.names import find
from rules.engine.context import Context
from rules.engine.encounter.tokens import space_of
from rules.now.catalogue import things_in
from rules.now.catalogue.drugs import Drug, Poison
from rules.now.catalogue.effects import Activated, Cost, Manual, Trigger, Usable
from rules.now.catalogue.outcomes import Intercept
from rules.now.character.in_force import effects_of, entries_of, is_for_a_vehicle
from rules.now.character.resolver import value_of, why_not
from rules.now.character.sheet import NowSheet
from rules.now.character.sorts import is_a_vehicle
from rules.now.character.stats import health_left
from rules.now.effects import distances, events, harm, running, stock, ways
from rules.now.effects.activation import activate, has_riders, is_against_its_target
from rules.now.effects.drugs import dose
from rules.now.effects.fight import NowActor, fight_of, situation
from rules.now.effects.mods import check_is_theirs
from rules.now.effects.naming import read_naming, with_details
from rules.now.effects.use import Naming
from rules.now.effects.ways import Way

FREE, ONE_ACTION = Cost(), Cost(actions=1)


def _is_a_dose(sheet: NowSheet, name: str) -> bool:
    return name in sheet.catalogue[Drug] or name in sheet.catalogue[Poison]


def usable(sheet: NowSheet) -> Iterator[str]:
    """What is paid for in attack dice is named in an attack instead."""
    for name in entries_of(sheet):
        effects = (each.effect for each in ways.ways_of(sheet, name))
        if _is_a_dose(sheet, name) or any(each and not each.cost.dice for each in effects):
            yield name


def is_for_an_attack(context: Context, sheet: NowSheet, text: str) -> bool:
    """Whether it is an attack, or is paid for out of one."""
    naming = _read(context, sheet, text)
    listed = [each for each in ways.ways_of(sheet, naming.name) if each.effect]
    way = ways.picked(naming, listed)[0] or next(iter(listed), None)
    if not (way and (effect := way.effect)):
        return False
    return bool(effect.cost.dice or effect.cost.includes_attack or effect.when.follows)


def use(context: Context, user: NowActor, targets: Sequence[NowActor], text: str) -> Cost:
    """Returns what it has cost, for a fight to take the actions."""
    sheet, naming = user.sheet, _read(context, user.sheet, text)
    name = naming.name
    if _is_a_dose(sheet, name):
        harm.check_can_act(user)
        if targets[1:]:
            raise RuleError("A dose is for one.")
        sheet.use_up(name)
        dose(context, next(iter(targets), user), naming)
        return ONE_ACTION
    if naming.is_ended and not naming.words:
        return _end(context, next(iter(targets), user), name)
    listed = [each for each in ways.ways_of(sheet, name) if each.effect]
    way, naming = ways.picked(naming, listed)
    is_overruled = bool(naming.feet) and context.is_gm
    if not is_overruled and (feet := distances.furthest(context, user, targets)):
        naming = naming._replace(feet=feet)
    way = way or _first_to_fit(
        context, user, naming, _in_likely_order(context, user, name, targets, listed)
    )
    if not (way and way.effect) or way.effect.cost.dice:
        return _leave_to_the_gm(context, user, name, bool(listed))
    effect = way.effect
    if fight_of(context) and any(isinstance(each, Intercept) for each in effect.do):
        raise RuleError(f"{name} answers an attack. You are asked when one comes that it fits.")
    if not (isinstance(effect, Trigger) and effect.on == "dropped"):
        harm.check_can_act(user)
    elif health_left(sheet) or sheet.dead:
        raise RuleError(f"{name} is for when you have just reached 0 HEALTH.")
    is_aimed = is_against_its_target(effect)
    if isinstance(effect, Activated) and effect.follows_user and space_of(context, user):
        targets, naming, is_aimed = (), naming._replace(feet=0), False
    elif is_aimed and not is_overruled:
        targets = _on_the_map(context, user, naming, effect, targets)
    needs_vehicle = is_for_a_vehicle(effect) and fight_of(context) and not is_a_vehicle(sheet)
    if not targets and (needs_vehicle or is_aimed):
        raise RuleError(f"{name} needs a target.")
    held = set(map(id, sheet.boons))
    drug = _drug_in(sheet, text, effect, targets)
    worked = activate(
        context,
        user,
        naming._replace(words="", is_ended=False) if drug else naming,
        effect,
        targets,
    )
    if drug:
        sheet.use_up(drug.name)
        dose(context, next(iter(targets), user), drug)
    elif isinstance(effect, Activated) and effect.delivers:
        note = "What the dose is. Naming it after a comma lets the bot give it"
        context.emit(events.LeftToTheGm(user.who, name, note))
    if not (worked or fight_of(context)):
        harm.settle_injury(context, user)
    for each in sheet.boons:
        each.is_spent &= id(each) in held
    for one in (user, *targets):
        running.clear_spent(one.sheet)
    if not has_riders(effect):
        stock.discard_if_used_up(sheet, name)
    return effect.cost if worked else effect.cost.model_copy(update={"includes_attack": False})


def _on_the_map(
    context: Context, user: NowActor, naming: Naming, effect: Usable, targets: Sequence[NowActor]
) -> Sequence[NowActor]:
    """Whom it is used against. With nobody named, an area finds its own."""
    # What is set off from afar needs no sight of its victims.
    if not (isinstance(effect, Activated) and effect.area and not effect.shape):
        distances.check_in_sight(context, user, targets)
    if isinstance(effect, Activated) and effect.blast_feet and not targets[1:]:
        return _in_the_blast(context, user, naming.name, effect, targets)
    if not (isinstance(effect, Activated) and effect.shape and space_of(context, user)):
        return targets
    if naming.feet > (most := distances.extent(user, effect)):
        raise RuleError(f"{naming.name} reaches {most} feet at most.")
    if targets:
        return targets
    found = distances.in_area(context, user, effect, None)
    if not any(map(user.knows, found)):
        raise RuleError(f"No foe is within the {most} feet that {naming.name} reaches.")
    return _brought_into_view(context, user, found)


def _in_the_blast(
    context: Context, user: NowActor, name: str, effect: Activated, targets: Sequence[NowActor]
) -> Sequence[NowActor]:
    """Only a vehicle that blows itself up needs no target."""
    centre = next(iter(targets), user if is_a_vehicle(user.sheet) else None)
    if not (centre and (space := space_of(context, centre))):
        return targets
    found = distances.near(
        context, space, value_of(effect.blast_feet, situation(context, user), name)
    )
    return _brought_into_view(context, user, [e for e in found if targets or e is not user])


def _brought_into_view(context: Context, user: NowActor, found: list[NowActor]) -> list[NowActor]:
    for each in (user, *found) if not all(e.state.hidden for e in (user, *found)) else ():
        if each.state.hidden:
            context.encounter.reveal(context, each)
    return found


def _drug_in(
    sheet: NowSheet, text: str, effect: Usable, targets: Sequence[NowActor]
) -> Naming | None:
    if not (isinstance(effect, Activated) and effect.delivers):
        return None
    drug = read_naming(text.partition(",")[2], (*sheet.catalogue[Drug], *sheet.catalogue[Poison]))
    if drug and effect.within_feet and not targets:
        raise RuleError("Name whom the dose is for as the target.")
    return drug


def _in_likely_order(
    context: Context, user: NowActor, name: str, targets: Sequence[NowActor], listed: list[Way]
) -> list[Way]:
    """What was on this target last round is kept on them, and a second fitting is for a target."""
    fight = fight_of(context)
    if targets:
        listed = sorted(listed, key=lambda e: not (e.effect and e.effect.when.fitted_twice))
    if not (fight and targets and fight.turns_on(user, name, targets[0])):
        return listed
    return sorted(listed, key=lambda e: not (isinstance(e.effect, Activated) and e.effect.keeps_on))


def _first_to_fit(
    context: Context, user: NowActor, naming: Naming, listed: list[Way]
) -> Way | None:
    at = situation(context, user)

    def fits(effect: Usable) -> bool:
        most = value_of(effect.within_feet, at) if isinstance(effect, Activated) else 0
        is_too_far = 0 < most < naming.feet
        return not (is_too_far or why_not(effect.when, at, naming.name, is_meant=True, ahead=True))

    free = [each for each in listed if each.effect and not each.effect.cost.dice]
    chosen = (each for each in free if isinstance(each.effect, Activated))
    fitting = (each for each in free if each.effect and fits(each.effect))
    return next(fitting, None) or next(chosen, None) or next(iter(free), None)


def _read(context: Context, sheet: NowSheet, text: str) -> Naming:
    stock = (*sheet.catalogue[Drug], *sheet.catalogue[Poison]) if context.is_gm else ()
    names = [*entries_of(sheet), *stock, *[sheet.block] * bool(ways.ways_of(sheet, sheet.block))]
    if naming := read_naming(text, names):
        return naming
    check_is_theirs(sheet, text)
    typed, _, details = text.partition(",")
    return with_details(find(typed, names, "exploit, technique or drug of yours"), details)


def _end(context: Context, user: NowActor, name: str) -> Cost:
    if not any(each.source == name for each in user.sheet.boons):
        raise RuleError(f"{name} is not in force on {user.name}.")
    user.sheet.boons = [each for each in user.sheet.boons if each.source != name]
    context.emit(events.EffectEnded(user.who, name))
    fight = fight_of(context)
    for condition, given in fight.inflicted_on(user).items() if fight else ():
        if given.source == name:
            harm.end_condition(context, user, condition)
    return Cost(any_time=True)


def _leave_to_the_gm(context: Context, user: NowActor, name: str, costs_dice: bool) -> Cost:
    effects = effects_of(user.sheet, name)
    notes = [each.note for each in effects if isinstance(each, Manual)]
    notes = notes or [things_in(user.sheet.catalogue)[name].note] * (not effects)
    if not (effects or any(notes)):
        raise RuleError(f"The book gives {name} no rule to use. What it does is up to the GM.")
    if costs_dice or not any(notes):
        how = "is paid for in attack dice" if costs_dice else "needs no using"
        where = "name it in mods" if ways.ways_of(user.sheet, name) else "it counts by itself"
        raise RuleError(f"{name} {how}: {where}.")
    context.emit(*(events.LeftToTheGm(user.who, name, each) for each in notes))
    return FREE
