"""What is typed after `mods`: dice, LUCK, gear, and the entries that are called on for a roll."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rules.core.errors import RuleError
from rules.core.names import fold, one_line, split_names, suggestion
from rules.engine.context import Context, read_mods
from rules.now.catalogue.aliases import names_for
from rules.now.catalogue.chi import Technique
from rules.now.catalogue.drugs import Drug, Poison
from rules.now.catalogue.effects import Manual, Usable, notes_for_the_gm
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.gear import QUALITIES, Cybernetic
from rules.now.catalogue.modifiers import Adjustment, Ban
from rules.now.catalogue.words import works_only
from rules.now.character.dice_pools import Extras
from rules.now.character.exploit_choices import pick_words
from rules.now.character.in_force import Held, effects_of, entries_of, key_of, running_on
from rules.now.character.model import MOST_PICKS, NowCharacter
from rules.now.character.resolver import fault_of, in_force, resolve, surroundings_of
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import Claim, Situation
from rules.now.effects import events, limits, ways
from rules.now.effects.activation import activate
from rules.now.effects.fight import NowActor
from rules.now.effects.naming import read_naming
from rules.now.effects.use import Cause, Naming
from rules.now.effects.ways import Way

# For cracking and scanning. Name one again for each further increment or foot.
PENALTIES = {"wireless": -1, "scan range": -1, "stone": -1, "metal": -2, "weather": -1}
# What anyone can name.
GENERAL = ("indirect", *PENALTIES, "1 rep", "1 tech", *list(QUALITIES)[1:])


@dataclass
class Mods:
    """Words that mean nothing here are left in `rest` for the caller."""

    extras: Extras = field(default_factory=Extras)
    own: list[Naming] = field(default_factory=list)
    # The other party's entries, whose circumstances the table says hold.
    theirs: list[Naming] = field(default_factory=list)
    penalties: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    # The parts as they were typed, less those that spend something.
    repeatable: list[str] = field(default_factory=list)

    @classmethod
    def read(
        cls,
        sheet: NowSheet,
        text: str,
        luck: int = 0,
        foe: NowSheet | None = None,
        reserved: Iterable[str] = (),
    ) -> "Mods":
        """A word that starts with one that is `reserved` is never taken for an entry's name."""
        mods, dice, quality, is_indirect = cls(), 0, "", False
        bonus = {"LUCK": luck} if luck else {}
        if not text.strip():
            return cls(Extras(bonus=bonus))
        own, kept = nameable(sheet), tuple(map(fold, reserved))
        theirs = [name for name in nameable(foe) if _has_asks(foe, name)] if foe else []
        picks = {fold(word): name for word, name in pick_words(sheet).items()}
        for part in split_names(one_line(text, "Modifiers", 300), [*own, *theirs]):
            number, words = read_mods(part, "d6")
            dice, word = dice + number, fold(part)
            mods.repeatable.append(part)
            if not words:
                continue
            if found := re.fullmatch(r"\+?([0-9]{1,2}) (luck|rep|tech)", word):
                bonus[found[2].upper()] = bonus.get(found[2].upper(), 0) + int(found[1])
                mods.repeatable.pop()
            elif word == "indirect":
                is_indirect = True
            elif word in QUALITIES:
                quality = word
            elif word in PENALTIES:
                dice += PENALTIES[word]
                mods.penalties.append(word)
            elif word in picks:
                mods.own.append(Naming(picks[word]))
            elif word.rstrip("0123456789 ") in kept and word not in map(fold, own):
                mods.rest.append(word)
            elif naming := read_naming(part, own):
                if any(each.name == naming.name and each != naming for each in mods.own):
                    raise RuleError(f"{naming.name} is named in two ways. Name the one that holds.")
                mods.own += [naming] * (naming not in mods.own)
                if _spends(sheet, naming.name):
                    mods.repeatable.pop()
                quality = item.quality if (item := sheet.belonging(naming.name)) else quality
            elif naming := read_naming(part, theirs):
                mods.theirs.append(naming)
            else:
                mods.rest.append(word)
        mods.extras = Extras(dice, bonus, quality, is_indirect)
        return mods


def _spends(sheet: NowSheet, name: str) -> bool:
    """Whether to name it costs more than attack dice."""
    used = [each for each in effects_of(sheet, name) if isinstance(each, Usable)]
    costs = (each.limit or each.cost.actions > each.cost.includes_attack for each in used)
    return any(costs) or any(name in sheet.catalogue[kind] for kind in (Technique, Poison, Drug))


def nameable(sheet: NowCharacter) -> list[str]:
    names = (*entries_of(sheet), *(e.name for e in sheet.gear), *(e.source for e in sheet.boons))
    places = (each.name for each in surroundings_of(sheet)) if sheet.environments else ()
    return list(dict.fromkeys([*names, *sheet.environments, *places, *filter(None, [sheet.block])]))


def _has_asks(sheet: NowCharacter, name: str) -> bool:
    is_running = any(each.source == name for each in sheet.boons)
    return is_running or any(each.ask for each in ways.ways_of(sheet, name))


def suggestions(sheet: NowSheet) -> Iterator[str]:
    for name in nameable(sheet):
        found, item = ways.ways_of(sheet, name), sheet.belonging(name)
        is_fine = item and item.quality != "standard"
        if found[1:]:
            yield from (f"{name} {at}" for at in range(1, len(found) + 1))
        elif found or is_fine or any(each.source == name for each in sheet.boons):
            yield name
    yield from (*pick_words(sheet), *GENERAL)


def check_is_theirs(sheet: NowSheet, typed: str) -> None:
    """A career or a heritage that is typed onto a sheet brings no exploits with it."""
    wanted = re.sub(r" [x×] ?[0-9]+$", "", fold(typed.partition(",")[0]))
    named = (name for name in sheet.catalogue[Exploit] if wanted in map(fold, names_for(name)))
    if (name := next(named, None)) and name not in entries_of(sheet):
        later = (each for each in sheet.exploits if each in sheet.catalogue[Exploit])
        if heir := next((e for e in later if sheet.catalogue[Exploit][e].replaces == name), ""):
            raise RuleError(f"{heir} has taken the place of {name}.")
        how = f"If it should be, add it with /character set Exploits +{name}."
        raise RuleError(f"{name} is no exploit of yours. {how}")


def way_for(at: Situation, naming: Naming) -> tuple[Way, Naming]:
    """The one that was named, or else the one that fits. It is refused if it would do nothing."""
    sheet, name = at.sheet, naming.name
    listed = ways.ways_of(sheet, name)
    way, naming = ways.picked(naming, listed)
    # To name what is in force says only that its circumstance holds.
    ids = [each.effect for each in sheet.boons if each.source == name and not each.is_spent]
    if ids and not (way and way.effect and way.effect.id not in ids):
        _check_it_counts(at, name)
        return Way(None, way.ask if way else ""), naming._replace(words="")
    reasons = {e: ways.why_not_on(at, name, e) for e in ([way] if way else listed or [Way(None)])}
    if not (fitting := [each for each, reason in reasons.items() if not reason]):
        if (item := sheet.belonging(name)) and item.quality != "standard":
            return Way(None), naming
        if len(listed) == 1 and listed[0].effect and at.in_fight:
            limits.check_left(sheet, name, listed[0].effect)
        raise RuleError(f"{name} does nothing for this roll: {next(iter(reasons.values()))}.")
    # On a roll, a circumstance is likelier to be meant than what takes time, or a roll of its own.
    first = fitting[0].effect
    if not way and first and (first.lasts not in (None, "roll") or first.checks):
        fitting = [each for each in fitting if not each.effect] or fitting
    if fitting[1:] and not fitting[0].effect:
        raise RuleError(f"Which do you mean? {ways.choices(name, listed)}.")
    return fitting[0], naming


def _check_it_counts(at: Situation, name: str) -> None:
    """Of an entry that is in force, and that has only dice for checks to give."""
    held = [each for each in running_on(at.sheet) if each.source == name]
    if not held or any(key_of(e.modifier) != "check" or e.modifier.of != "self" for e in held):
        return
    claimed = at.rolling(claims={**at.roll.claims, name: Claim()})
    if all(faults := [fault_of(each, claimed) for each in held]) and faults[0]:
        raise RuleError(f"{name} does nothing for this roll: it {works_only(faults[0][0])}.")


def claim(at: Situation, mods: Mods) -> tuple[Situation, list[tuple[Naming, Usable]]]:
    """The situation with what the table has said of it, and the effects that are to be used."""
    spent = [f"{pool} dice" for pool, count in mods.extras.bonus.items() if count]
    if not (mods.own or mods.theirs or mods.penalties or spent):
        return at, []
    at = at.rolling(
        using=[*at.roll.using, *(each.name for each in mods.own)], mods=[*mods.penalties, *spent]
    )
    claims, used = dict(at.roll.claims), []
    sides = [(at, each) for each in mods.own] + [(at.reversed(), each) for each in mods.theirs]
    for seen, typed in sides:
        way, naming = way_for(seen, typed)
        asks = [each.ask for each in ways.ways_of(seen.sheet, naming.name) if each.ask]
        if way.ask or not asks[1:]:
            claims[naming.name] = Claim(way.ask, naming.number)
        if way.effect and seen is at:
            used.append((naming, way.effect))
        elif naming.words:
            raise RuleError(f"I don't know what “{naming.words[:50]}” means for {naming.name}.")
    return at.rolling(claims=claims), used


def call_on(
    context: Context,
    actor: NowActor,
    at: Situation,
    mods: Mods,
    used: Sequence[tuple[Naming, Usable]],
    targets: Sequence[NowActor] = (),
) -> list[tuple[str, Usable]]:
    """Use what was named. Returns the effects that worked."""
    for naming in mods.own:
        _keep_skill(actor.sheet, naming.name, at.roll.skill)
        effects = effects_of(actor.sheet, naming.name)
        for note in (
            notes_for_the_gm(effects) if all(isinstance(e, Manual) for e in effects) else ()
        ):
            context.emit(events.LeftToTheGm(actor.who, naming.name, note))
    return [
        (naming.name, effect)
        for naming, effect in used
        if activate(context, actor, naming, effect, targets, Cause(at.roll))
    ]


def _keep_skill(sheet: NowSheet, name: str, skill: str) -> None:
    implant, kept = sheet.catalogue[Cybernetic].get(name), sheet.chosen.get(name, [])
    if implant and implant.holds_a_skill and skill and skill not in kept:
        if sheet.rank(skill):
            raise RuleError(f"{name} is for a new skill, and you have {skill} already.")
        if len(kept) >= min(sheet.fittings(name), MOST_PICKS):
            raise RuleError(f"{name} holds {', '.join(kept)}. Each skill takes one of its own.")
        sheet.chosen[name] = [*kept, skill]


def said_of_the_foe(at: Situation) -> list[str]:
    """The entries that were named for a roll, and that change the other party's."""
    theirs = nameable(at.foe.sheet) if at.foe else []
    return [name for name in at.roll.claims if name not in theirs and name in nameable(at.sheet)]


def _counts_its_quality(at: Situation, mods: Mods) -> bool:
    """Whether a kit that was named, or is of the quality named, brings those dice by itself."""
    named = [each.name for each in mods.own]
    named += [each.name for each in at.sheet.gear if each.quality == mods.extras.quality]

    def is_a_kit(held: Held) -> bool:
        modifier = held.modifier
        return (
            held.source in named
            and isinstance(modifier, Adjustment)
            and modifier.amount.of == "quality"
        )

    return bool(resolve("check", 0, replace(at, counted=[]), keep=is_a_kit).steps)


def prepare_check(
    context: Context, actor: NowActor, at: Situation, mods: Mods
) -> tuple[Situation, Extras]:
    """All that comes between reading a check's mods and rolling it."""
    if mods.rest:
        check_is_theirs(actor.sheet, mods.rest[0])
        hint = suggestion(mods.rest[0], suggestions(actor.sheet))
        raise RuleError(f"“{mods.rest[0][:50]}” is no modifier, exploit or gear of yours.{hint}")
    at, used = claim(at, mods)
    call_on(context, actor, at, mods, used)
    for held, ban in in_force(Ban, replace(at, counted=[])):
        if ban.forbids == "checks":
            context.emit(events.LeftToTheGm(actor.who, held.source, "It allows no physical action"))
    is_counted = mods.extras.quality and _counts_its_quality(at, mods)
    return at, mods.extras._replace(quality="") if is_counted else mods.extras


def could_apply(at: Situation) -> tuple[str, ...]:
    """The entries that would have counted, had the table said that their circumstance holds."""
    found = (
        f"{name}{f' {place}' if listed[1:] else ''} ({way.ask})"
        for name in entries_of(at.sheet)
        if name not in at.roll.claims and (listed := ways.ways_of(at.sheet, name))
        for place, way in enumerate(listed, 1)
        if way.ask
        and not (ways.why_not_on(at, name, way) or ways.counts_already(at, name, way.ask))
    )
    return tuple(found)
