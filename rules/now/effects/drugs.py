"""Taking a drug or a poison: its effects, its side effects, and addiction."""

from rules.core.names import find
from rules.engine.context import Context
from rules.now.catalogue.drugs import Drug
from rules.now.catalogue.effects import Activated, Manual
from rules.now.catalogue.objects import SIZES
from rules.now.catalogue.tables import CHARTS, TABLES
from rules.now.character.dice_pools import Extras
from rules.now.character.in_force import effects_of
from rules.now.character.model import ATTRIBUTES, TRACE, ActiveEffect
from rules.now.character.sheet import NowSheet
from rules.now.effects import events, harm, limits, rolls, running
from rules.now.effects.activation import take_effect
from rules.now.effects.fight import NowActor
from rules.now.effects.naming import read_naming
from rules.now.effects.running import DAY, ROUNDS_IN
from rules.now.effects.use import Naming, Use

STAYS_AWAKE = 16
NEGATORS = "Addiction negators"


def _side_effect(context: Context, taker: NowActor) -> list[str]:
    """Returns the conditions that it has brought."""
    row = TABLES["Side effect"].row_for(sum(context.dice.throw(3, 6)))
    context.emit(events.SideEffectRolled(taker.who, row.text, row.detail))
    # One that they have already, as from a disease, must not end with the day.
    names = dict.fromkeys(["Sick", row.condition or "Sick"])
    brought: list[str] = [name for name in names if harm.rounds_left(taker.sheet, name) != 0]
    for name in brought:
        harm.give_condition(context, taker, name, DAY)
    return brought


def wake_addicted(context: Context, taker: NowActor) -> None:
    taker.sheet.withdrawal = {}
    for drug in taker.sheet.addictions:
        context.emit(events.Craved(taker.who, drug))
        taker.sheet.withdrawal[drug] = _side_effect(context, taker)


def _end_withdrawal(context: Context, taker: NowActor, drug: str) -> None:
    sheet = taker.sheet
    for name in sheet.withdrawal.pop(drug, ()):
        if any(name in others for others in sheet.withdrawal.values()):
            continue
        if name in sheet.imposed:
            sheet.imposed[name] = None
        elif sheet.conditions.get(name):
            harm.end_condition(context, taker, name)


def _tranquilize(context: Context, taker: NowActor, name: str, sizes_too_big: int) -> None:
    if sizes_too_big < 0:
        context.emit(events.DoseTooSmall(taker.who))
        return
    row = str(min(sizes_too_big, 3))
    at = rolls.checking(context, taker, "END", purposes=["resisting poison"])
    penalty = Extras(-CHARTS["Tranquilizer penalty"].rows[row])
    if not rolls.attempt(context, taker, name, at, STAYS_AWAKE, penalty):
        minutes = CHARTS["Tranquilizer sleep"].rows[row]
        harm.give_condition(context, taker, harm.ASLEEP, ROUNDS_IN["minutes"] * minutes)


def dose(context: Context, taker: NowActor, naming: Naming) -> None:
    sheet, name = taker.sheet, naming.name
    is_too_soon = name != NEGATORS and any(
        e.source == name and e.part == TRACE for e in sheet.boons
    )
    context.emit(events.Dosed(taker.who, name))
    if (drug := sheet.catalogue[Drug].get(name)) and drug.size:
        sizes = list(SIZES)
        _tranquilize(context, taker, name, sizes.index(drug.size) - sizes.index(sheet.size))
    elif any((each.source, each.named) == (NEGATORS, name) for each in sheet.boons):
        context.emit(events.WasImmune(taker.who, name))
    else:
        _take_effects(context, taker, naming)
    if name == NEGATORS:
        _negate(context, taker, naming.words)
    if not drug:
        return
    _end_withdrawal(context, taker, name)
    if others := _other_drugs(sheet, name):
        note = (
            f"Mixed with {others[0]}, it has a side effect unless a medic makes an INT check of 16"
        )
        context.emit(events.LeftToTheGm(taker.who, name, note))
    for _ in range(drug.side_effects + is_too_soon):
        _side_effect(context, taker)
    if rounds := drug.hours_between * ROUNDS_IN["hours"]:
        running.begin(sheet, ActiveEffect(source=name, effect=0, part=TRACE, rounds=rounds))
    if drug.addiction_difficulty and name not in sheet.addictions:
        needed = drug.addiction_difficulty + sheet.doses.get(name, 0)
        at = rolls.checking(context, taker, "WIL", purposes=["addiction"])
        if not rolls.attempt(context, taker, "addiction", at, needed):
            sheet.addictions.append(name)
            context.emit(events.Addicted(taker.who, name))
    sheet.doses[name] = sheet.doses.get(name, 0) + 1
    sheet.dosed_today.append(name)


def _other_drugs(sheet: NowSheet, name: str) -> list[str]:
    """Those still at work. One whose effect is all story is taken to last the day."""
    drugs = sheet.catalogue[Drug]
    found = {each.source for each in sheet.boons if each.part != TRACE}
    for each in sheet.dosed_today:
        if all(isinstance(effect, Manual) for effect in effects_of(sheet, each)):
            found.add(each)
    return sorted(each for each in found - {name} if each in drugs and not drugs[each].size)


def _negate(context: Context, taker: NowActor, typed: str) -> None:
    """The drug that is named, or else the one that they have taken most."""
    sheet, drugs = taker.sheet, taker.sheet.catalogue[Drug]
    taken = [each for each in sheet.doses if each != NEGATORS]
    name = max(taken, key=sheet.doses.__getitem__, default="")
    if typed:
        naming = read_naming(typed, drugs)
        name = naming.name if naming else find(typed, drugs, "drug")
    if name in taken:
        sheet.doses[name] -= 1
    if name:
        sheet.boons = [each for each in sheet.boons if each.source != name]
        (days,) = context.dice.throw(1, 6)
        # Traces that differ in their mark run side by side.
        trace = ActiveEffect(
            source=NEGATORS, effect=0, part=TRACE, rounds=days * DAY, named=name, marked=name
        )
        running.begin(sheet, trace)
        context.emit(events.EffectBegan(taker.who, f"{NEGATORS} against {name}", days * DAY))


def _take_effects(context: Context, taker: NowActor, naming: Naming) -> None:
    sheet, name = taker.sheet, naming.name
    # END is both an attribute and the word that ends an effect.
    words = naming.words or "END" * naming.is_ended
    for effect in effects_of(sheet, name):
        if isinstance(effect, Manual):
            context.emit(events.LeftToTheGm(taker.who, name, effect.note))
        elif isinstance(effect, Activated):
            limits.count_use(sheet, name, effect)
            named = find(words, ATTRIBUTES, "attribute") if effect.names and words else ""
            context.emit(
                *[events.AttributeAwaited(taker.who, name)] * bool(effect.names and not named)
            )
            earlier = [each for each in sheet.boons if each.source == name]
            take_effect(Use(context, taker, name, effect, named=named), effect, [taker])
            # Unlike the uses of an exploit, a drug's effects all come together.
            sheet.boons += [
                each for each in earlier if each.effect != effect.id and each.part != TRACE
            ]
    running.clear_spent(sheet)
