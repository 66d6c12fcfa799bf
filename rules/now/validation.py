"""What a N.O.W. character from a file must be for the rules to work with it."""

from collections.abc import Collection

from rules.core.errors import RuleError
from rules.dice.countdown import MOST_DICE
from rules.engine import validation as check
from rules.engine.sheet.limits import PLENTY
from rules.now.building.creation import BUILT, GRADES
from rules.now.catalogue.careers import CAREERS
from rules.now.catalogue.chi import DIFFICULTIES, STANCES, TECHNIQUES
from rules.now.catalogue.combat import CONDITIONS
from rules.now.catalogue.drugs import DRUGS
from rules.now.catalogue.exploits import EXPLOITS
from rules.now.catalogue.gear import CYBERNETICS, QUALITIES
from rules.now.catalogue.hazards import DISEASES, ENVIRONMENTS
from rules.now.catalogue.heritages import HERITAGES
from rules.now.catalogue.objects import SIZES
from rules.now.character.active_effects import THINGS, WHOLE_FIGHT, effect_of
from rules.now.character.gear import MOST_UPGRADES, UPGRADES
from rules.now.character.model import (
    ATTRIBUTES,
    DYING,
    HIGHEST_SCORE,
    ActiveEffect,
    Clock,
    InventoryItem,
    PendingChoice,
)
from rules.now.character.sheet import COUNTS, HIGHEST_FIGURE, MOST_HELD, NowSheet
from rules.now.character.stat_blocks import BLOCKS, MADE_TO_MEASURE, THINGS_TO_HIT
from rules.now.character.stats import DERIVED, POOLS
from rules.now.effects.clocks import AFFLICTIONS

ENDINGS = {
    "",
    "dying",
    *DISEASES,
    *(e.countdown.ends_in for e in ENVIRONMENTS.values() if e.countdown),
}


def audit(sheet: NowSheet) -> None:
    check.common(sheet, sheet.skills)
    _audit_figures(sheet)
    _audit_life(sheet)
    _audit_state(sheet)
    for key in ("gear", "boons", "owed"):
        check.few(key, getattr(sheet, key), MOST_HELD)
    for at, item in enumerate(sheet.gear):
        _audit_belonging(f"gear.{at}", item)
    for at, active in enumerate(sheet.boons):
        _audit_active_effect(f"boons.{at}", active)
    for at, owed in enumerate(sheet.owed):
        _audit_owed(f"owed.{at}", owed, sheet)
    for name, clock in sheet.clocks.items():
        check.known("A name in clocks", name, (DYING, *AFFLICTIONS))
        _audit_clock(f"clocks.{name}", clock)


def _audit_figures(sheet: NowSheet) -> None:
    check.scores("attributes", sheet.attributes, ATTRIBUTES, HIGHEST_SCORE)
    check.counts("skills", sheet.skills, sheet.skills, HIGHEST_SCORE)
    check.counts("overrides", sheet.overrides, DERIVED, HIGHEST_FIGURE)
    for key, highest in (*COUNTS.values(), ("damage", PLENTY), ("days", PLENTY)):
        check.number(key, getattr(sheet, key), highest)
    check.known("size", sheet.size, SIZES)
    check.known("scale", sheet.scale, ("", "vehicle", "warmachine"))
    check.known("block", sheet.block, ("", *BLOCKS, *THINGS_TO_HIT, *MADE_TO_MEASURE))
    check.known("printed_attacks", sheet.printed_attacks, ("", *BLOCKS))


def _audit_life(sheet: NowSheet) -> None:
    check.known("heritage", sheet.heritage, ("", *HERITAGES))
    check.text("build", sheet.build, 50)
    check.all_known("careers", sheet.careers, CAREERS, MOST_HELD)
    check.all_known("exploits", sheet.exploits, EXPLOITS, MOST_HELD)
    for name, pick in sheet.picks.items():
        check.known("A name in picks", name, EXPLOITS)
        _check_effect(f"picks.{name}", pick, name)
    for name, picks in sheet.chosen.items():
        check.known("A name in chosen", name, EXPLOITS)
        for each in picks:
            check.name(f"A name in chosen.{name}", each)
    check.counts("techniques", sheet.techniques, TECHNIQUES, len(DIFFICULTIES) - 1)
    check.all_known("automatic", sheet.automatic, TECHNIQUES, MOST_HELD)
    check.known("stance", sheet.stance, ("", *STANCES))
    check.known("last_boost", sheet.last_boost, ("", *ATTRIBUTES))
    check.number("stage", sheet.stage, GRADES + 2, BUILT)
    if sheet.owed and sheet.stage != BUILT and not sheet.heritage:
        raise RuleError("A character who is still being built needs a heritage.")


def _audit_state(sheet: NowSheet) -> None:
    check.counts("spent", sheet.spent, (*POOLS, "chi"), PLENTY)
    check.counts("conditions", sheet.conditions, CONDITIONS, WHOLE_FIGHT)
    check.counts("drained", sheet.drained, ATTRIBUTES, PLENTY)
    # Addiction negators can take a count below nothing.
    check.counts("doses", sheet.doses, DRUGS, PLENTY, -PLENTY)
    check.all_known("dosed_today", sheet.dosed_today, DRUGS, 1000)
    check.all_known("environments", sheet.environments, ENVIRONMENTS, len(ENVIRONMENTS))
    check.few("addictions", sheet.addictions, MOST_HELD)
    for name in sheet.addictions:
        check.name("A name in addictions", name)
    check.few("uses", sheet.uses, 1000)
    for key, count in sheet.uses.items():
        check.text("A name in uses", key, 150)
        check.known("A name in uses", key.partition("@")[0], THINGS)
        check.number(f"uses.{key}", count, PLENTY)


def _audit_belonging(key: str, item: InventoryItem) -> None:
    check.name(f"{key}.name", item.name)
    check.known(f"{key}.quality", item.quality, QUALITIES)
    check.all_known(f"{key}.upgrades", item.upgrades, UPGRADES, MOST_UPGRADES)
    check.number(f"{key}.count", item.count, PLENTY, 1)
    check.number(f"{key}.worn", item.worn, PLENTY)
    check.number(f"{key}.capacity", item.capacity, 999)
    check.number(f"{key}.lent_chi", item.lent_chi, max(each.dice for each in QUALITIES.values()))


def _check_effect(key: str, effect_id: int, name: str) -> None:
    check.known(key, str(effect_id), [str(each.id) for each in THINGS[name].effects])


def _audit_active_effect(key: str, active: ActiveEffect) -> None:
    check.known(f"{key}.source", active.source, THINGS)
    _check_effect(f"{key}.effect", active.effect, active.source)
    roles = {change.who for change in effect_of(active).changes}
    check.known(f"{key}.role", active.role, {"self", "ally", *roles})
    check.number(f"{key}.rounds", active.rounds, WHOLE_FIGHT)
    check.number(f"{key}.amount", active.amount, 1000, -1000)


def _audit_clock(key: str, clock: Clock) -> None:
    check.number(f"{key}.pool.dice", clock.pool.dice, MOST_DICE, 1)
    check.number(f"{key}.pool.ticks", clock.pool.ticks, PLENTY)
    if clock.pool.stages or clock.pool.ending or clock.pool.stabilised:
        raise RuleError(f"{key}.pool cannot have stages or an ending, or be stabilised.")
    check.known(f"{key}.ends_in", clock.ends_in, ENDINGS)
    for each in ("start", "difficulty", "good_intervals", "lent"):
        check.number(f"{key}.{each}", getattr(clock, each), PLENTY)


def _audit_owed(key: str, owed: PendingChoice, sheet: NowSheet) -> None:
    effects = EXPLOITS[owed.about].effects if owed.about in EXPLOITS else ()
    numbered = tuple(f"{each.id + 1}. " for each in effects)
    allowed: dict[str, Collection[str]] = {
        "size": HERITAGES[sheet.heritage].sizes if sheet.heritage else (),
        "boost": ATTRIBUTES,
        "skill": owed.options,
        "pick": owed.options if owed.about in EXPLOITS else (),
        "implant": CYBERNETICS,
        "career": CAREERS,
        "exploit": EXPLOITS,
        "effect": [each for each in owed.options if each.startswith(numbered)],
        "technique": TECHNIQUES,
    }
    check.known(f"{key}.kind", owed.kind, allowed)
    check.all_known(f"{key}.options", owed.options, allowed[owed.kind], 500)
    if not owed.options or len(set(owed.options)) < len(owed.options):
        raise RuleError(f"{key}.options needs at least one option, and none of them twice.")
    for option in owed.options:
        check.name(f"A name in {key}.options", option)
    check.text(f"{key}.prompt", owed.prompt, 100)
    check.text(f"{key}.about", owed.about, 100)
    check.number(f"{key}.amount", owed.amount, 10, -10 if owed.kind == "boost" else 0)
