"""Which effects a character has just now, indexed by what they change."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.engine.catalogue import Catalogue, derived
from rules.now.catalogue import sources_in, things_in
from rules.now.catalogue.base import Thing
from rules.now.catalogue.combat import CONDITIONS, SEVERITIES, Condition
from rules.now.catalogue.creatures import Creature
from rules.now.catalogue.drugs import Drug, Poison
from rules.now.catalogue.effects import Activated, BaseEffect, Effect, Manual, Passive, Trigger
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.gear import Cybernetic
from rules.now.catalogue.hazards import Disease
from rules.now.catalogue.modifiers import Adjustment, AnyModifier, Immunity, Relief
from rules.now.catalogue.objects import SIZES, Classification
from rules.now.catalogue.predicates import ALWAYS, When
from rules.now.catalogue.vehicles import VehicleUpgrade
from rules.now.catalogue.weapons import Ammunition, Grenade, Weapon, WeaponUpgrade
from rules.now.character.model import MOST_UPGRADES, RIDERS, TRACE, ActiveEffect, NowCharacter
from rules.now.character.sorts import has_become_a_machine, is_a_vehicle

MOST_INDEXES = 2000
# Carrying one of these does nothing.
_ONLY_IN_USE = Weapon, WeaponUpgrade, Ammunition, Grenade, Drug, Poison

_NO_AILMENTS = "unconscious", "prone", "grabbed"


class Held(NamedTuple):
    source: str
    modifier: AnyModifier
    # Part of the character, and so already counted in a printed or overridden figure.
    is_lasting: bool = False
    running: ActiveEffect | None = None
    # What its effect could be used for.
    gate: When = ALWAYS


# By a stat, or by the class of a modifier that has none. Each cue that they have is a key too,
# and so is `Passive` if an exploit adds an outcome to their attacks.
Index = Mapping[object, Sequence[Held]]


def key_of(modifier: AnyModifier) -> object:
    return modifier.stat if isinstance(modifier, Adjustment) else type(modifier)


def exploits_of(sheet: NowCharacter) -> list[str]:
    listed = sheet.catalogue[Exploit]
    own = (*sheet.exploits, *SIZES[sheet.size].grants, *copied_by(sheet))
    held = dict.fromkeys(
        each for name in own if name in listed for each in (name, *listed[name].grants)
    )
    replaced = {listed[name].replaces for name in held}
    return [name for name in held if name not in replaced]


def copied_by(sheet: NowCharacter) -> list[str]:
    """The techniques and exploits that are theirs for a while."""
    traces = (each for each in sheet.boons if each.part == TRACE and each.named)
    return [each.named for each in traces if getattr(effect_of(sheet, each), "copies", None)]


def entries_of(sheet: NowCharacter) -> list[str]:
    """The exploits, techniques and items that they could use or name."""
    carried = (name for item in sheet.gear for name in (item.name, *item.upgrades))
    names = dict.fromkeys([*exploits_of(sheet), *sheet.techniques, *copied_by(sheet), *carried])
    return [name for name in names if name in things_in(sheet.catalogue)]


def effects_of(sheet: NowCharacter, name: str) -> Sequence[Effect]:
    thing = sources_in(sheet.catalogue).get(name)
    return _picked(sheet, thing) if thing else ()


def riders_of(sheet: NowCharacter, name: str) -> list[Passive]:
    """Those of an entry's passive effects that come with an attack."""
    passive = (each for each in effects_of(sheet, name) if isinstance(each, Passive))
    return [e for e in passive if any(part.on != "use" for part in (*e.modifiers, *e.do))]


def effect_of(sheet: NowCharacter, running: ActiveEffect) -> Effect | None:
    thing = sources_in(sheet.catalogue).get(running.source)
    return thing.effects_by_id.get(running.effect) if thing else None


@derived
def _conditions_in(catalogue: Catalogue) -> Mapping[str, Condition]:
    """A sheet can have any of the book's, whatever its catalogue holds."""
    return {**CONDITIONS, **catalogue[Condition]}


@derived
def _proof_against(catalogue: Catalogue) -> Mapping[str, set[str]]:
    """For each condition, the exploits that always ignore it."""
    proof: dict[str, set[str]] = {name: set() for name in _conditions_in(catalogue)}
    for name, exploit in catalogue[Exploit].items():
        for each in (held.modifier for held in passives(name, exploit.effects)):
            if isinstance(each, Immunity) and not (each.when.terms or exploit.pick_one_effect):
                for condition in proof.keys() & each.immune:
                    proof[condition].add(name)
    return proof


def _conditions_felt(sheet: NowCharacter) -> Iterable[str]:
    """Less those that an exploit or a running effect holds off."""
    listed, proof = _conditions_in(sheet.catalogue), _proof_against(sheet.catalogue)
    felt = [each for each in sheet.conditions if proof[each].isdisjoint(sheet.exploits)]
    for modifier in (each.modifier for each in running_on(sheet)):
        if isinstance(modifier, Immunity) and not modifier.when.terms:
            felt = [each for each in felt if each not in modifier.immune]
        ailments = [listed[each] for each in felt if listed[each].family not in _NO_AILMENTS]
        ailments = [each for each in ailments if each.severity < len(SEVERITIES)]
        if isinstance(modifier, Relief) and ailments:
            worst = max(ailments, key=lambda each: each.severity)
            felt.remove(worst.name)
            milder = worst.family, worst.severity - 1
            felt += [name for name, e in listed.items() if (e.family, e.severity) == milder]
    return felt


def conditions_of(sheet: NowCharacter) -> list[Condition]:
    """Only the worst of each family counts."""
    listed = _conditions_in(sheet.catalogue)
    by_severity = sorted(
        map(listed.__getitem__, _conditions_felt(sheet)), key=lambda each: each.severity
    )
    return list({each.family: each for each in by_severity}.values())


def index_of(sheet: NowCharacter) -> Index:
    """What is always on. It is built again only when something that it comes from changes."""
    key = (
        *(sheet.block, sheet.heritage, sheet.size, sheet.attributes["END"]),
        *(*sheet.exploits, None, *sheet.techniques, None, *sheet.body, *sheet.clocks, None),
        *sheet.picks.items(),
        *(copied_by(sheet) if sheet.boons else ()),
        *(_conditions_felt(sheet) if sheet.conditions else ()),
        *([(each.name, each.count, *each.upgrades) for each in sheet.gear] if sheet.gear else ()),
    )
    indexes = _indexes(sheet.catalogue)
    if (index := indexes.get(key)) is None:
        if len(indexes) >= MOST_INDEXES:
            indexes.clear()
        index = indexes[key] = _index(sheet)
    return index


def wielded_index(catalogue: Catalogue, names: tuple[str, ...]) -> Index:
    """What a weapon, its traits, its upgrades and its ammunition add to its attacks."""
    indexes, things = _indexes(catalogue), sources_in(catalogue)
    if (index := indexes.get((None, *names))) is None:
        known = filter(None, map(things.get, names))
        held = (each for thing in known for each in passives(thing.name, thing.effects, True))
        index = indexes[None, *names] = _by_key(held)
    return index


@derived
def _indexes(_: Catalogue) -> dict[tuple[object, ...], Index]:
    return {}


def _by_key(modifiers: Iterable[Held]) -> dict[object, list[Held]]:
    index: dict[object, list[Held]] = {}
    for held in modifiers:
        index.setdefault(key_of(held.modifier), []).append(held)
    return index


def _index(sheet: NowCharacter) -> Index:
    index = _by_key(
        held
        for thing, is_lasting in _always_on(sheet)
        for held in passives(thing.name, _picked(sheet, thing), is_lasting)
    )
    for held in () if is_a_vehicle(sheet) else _for_the_driver(sheet):
        index.setdefault("check", []).append(held)
    for name in (*entries_of(sheet), sheet.block):
        cues = (each.on for each in effects_of(sheet, name) if isinstance(each, Trigger))
        index |= {cue: [] for cue in cues}
    if any(riders_of(sheet, name) for name in (*exploits_of(sheet), sheet.block)):
        index[Passive] = []
    return index


def _for_the_driver(sheet: NowCharacter) -> Iterator[Held]:
    """What a vehicle's upgrade does to a check counts when its driver names it."""
    for upgrade in filter(None, map(sheet.catalogue[VehicleUpgrade].get, entries_of(sheet))):
        for held in passives(upgrade.name, upgrade.effects):
            if key_of(held.modifier) == "check" and held.modifier.when.asks:
                yield held


def _picked(sheet: NowCharacter, thing: Thing) -> Sequence[Effect]:
    if (picked := sheet.picks.get(thing.name)) is None:
        return thing.effects
    return [each for each in thing.effects if each.id == picked]


def _always_on(sheet: NowCharacter) -> Iterator[tuple[Thing, bool]]:
    catalogue, things = sheet.catalogue, things_in(sheet.catalogue)
    yield from ((things[name], True) for name in exploits_of(sheet))
    counts: Counter[str] = Counter()
    for item in sheet.gear:
        for name, count in ((item.name, item.count), *((each, 1) for each in item.upgrades)):
            thing = things.get(name)
            stacks = isinstance(thing, Cybernetic | VehicleUpgrade) and thing.stacks
            counts[name] = min(counts[name] + count, MOST_UPGRADES if stacks else 1)
    for thing in filter(None, map(things.get, counts.elements())):
        if isinstance(thing, VehicleUpgrade):
            yield from [(thing, False)] * is_a_vehicle(sheet)
        elif not isinstance(thing, _ONLY_IN_USE):
            yield thing, True
    is_machine = sheet.heritage == "Robot" or has_become_a_machine(sheet)
    kinds = dict.fromkeys([*sheet.body, *["Mechanoid"] * is_machine])
    if "Machine Body" in sheet.exploits:  # It says the same.
        kinds.pop("Mechanoid", None)
    yield from ((each, True) for each in filter(None, map(catalogue[Classification].get, kinds)))
    yield from ((each, True) for each in filter(None, [catalogue[Creature].get(sheet.block)]))
    yield from ((each, False) for each in filter(None, map(catalogue[Disease].get, sheet.clocks)))
    yield from ((each, False) for each in conditions_of(sheet))


def passives(source: str, effects: Iterable[Effect], is_lasting: bool = False) -> Iterator[Held]:
    """Those that are their owner's to carry."""
    for effect in effects:
        for each in effect.modifiers if isinstance(effect, Passive) else ():
            if each.on == "use" and each.of != "allies":
                yield Held(source, each, is_lasting)


def is_for_a_vehicle(effect: BaseEffect | None) -> bool:
    return (
        isinstance(effect, Activated)
        and "vehicle" in effect.when.foe
        and all(each.to == "target" for each in effect.modifiers)
        and bool(effect.modifiers)
    )


def running_on(sheet: NowCharacter) -> Iterator[Held]:
    for running in sheet.boons:
        effect = effect_of(sheet, running)
        if not effect or isinstance(effect, Manual) or running.part == RIDERS:
            continue
        # A driver only holds it for their vehicle.
        if is_for_a_vehicle(effect) and not is_a_vehicle(sheet):
            continue
        gate = ALWAYS
        if isinstance(effect, Activated) and not running.rounds and running.role == "self":
            gate = effect.when
        if running.part is None:
            modifiers = _as_first_stored(effect.modifiers, running.role)
        else:
            modifiers = effect.modifiers[running.part : running.part + 1]
        if running.source in sheet.catalogue[VehicleUpgrade] and running.role == "self":
            modifiers = [e for e in modifiers if key_of(e) != "SPEED" or is_a_vehicle(sheet)]
        yield from (Held(running.source, each, False, running, gate) for each in modifiers)


def _as_first_stored(modifiers: Sequence[AnyModifier], role: str) -> Sequence[AnyModifier]:
    """Earlier releases kept one running effect for each part that someone played in it."""

    def changes_a_foes(modifier: AnyModifier, stat: str) -> bool:
        return modifier.of == "foe" and str(key_of(modifier)).endswith(stat)

    at_once = [each for each in modifiers if each.on == "use"]
    if role in ("self", "attacker"):
        own = (each for each in at_once if "allies" not in (each.to, each.of))
        return [each for each in own if changes_a_foes(each, "attack") == (role == "attacker")]
    given = [each for each in at_once if each.to != "self" or each.of == "allies"]
    cuts = (each for each in at_once if role == "target" and changes_a_foes(each, "SOAK"))
    return [*given, *(each.model_copy(update={"of": "self", "when": ALWAYS}) for each in cuts)]
