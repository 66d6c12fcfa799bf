"""What only the catalogue can tell about a N.O.W. character from a file."""

from collections.abc import Collection

from rules.core.errors import RuleError
from rules.engine.validation import all_known, known
from rules.now.building.life_path import alternatives_of
from rules.now.catalogue import sources_in
from rules.now.catalogue.armor import Shield
from rules.now.catalogue.careers import Career
from rules.now.catalogue.chi import Technique
from rules.now.catalogue.drugs import Drug
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.gear import Cybernetic
from rules.now.catalogue.hazards import ENVIRONMENTS, Disease
from rules.now.catalogue.heritages import HERITAGES
from rules.now.catalogue.homebrew.creatures import creature_from
from rules.now.character.model import ATTRIBUTES, BUILT, PASTED, PendingChoice
from rules.now.character.sheet import NowSheet

ROLES = ("self", "ally", "allies", "target", "attacker")
ENDINGS = {"dying", *(each.countdown.ends_in for each in ENVIRONMENTS.values() if each.countdown)}


def audit(sheet: NowSheet) -> None:
    for key, names in {
        "picks": sheet.catalogue[Exploit],
        "chosen": {**sheet.catalogue[Exploit], **sheet.catalogue[Cybernetic]},
        "automatic": sheet.catalogue[Technique],
        "reactions": sources_in(sheet.catalogue),
        "doses": sheet.catalogue[Drug],
        "dosed_today": sheet.catalogue[Drug],
    }.items():
        all_known(key, getattr(sheet, key), names)
    all_known("uses", (key.partition("@")[0] for key in sheet.uses), sources_in(sheet.catalogue))
    if sheet.pasted or PASTED in (sheet.block, sheet.printed_attacks):
        creature_from(PASTED, sheet.pasted)
    for name, pick in sheet.picks.items():
        _check_effect(sheet, f"picks.{name}", pick, name)
    for at, active in enumerate(sheet.boons):
        # A shield is among them while it is lowered, and has no effect of its own.
        if active.source not in sheet.catalogue[Shield]:
            _check_effect(sheet, f"boons.{at}.effect", active.effect, active.source)
        known(f"boons.{at}.role", active.role, ROLES)
    for name, clock in sheet.clocks.items():
        known(f"clocks.{name}.ends_in", clock.ends_in, {*ENDINGS, *sheet.catalogue[Disease]})
    if sheet.owed and sheet.stage != BUILT and not sheet.heritage:
        raise RuleError("A character who is still being built needs a heritage.")
    for at, owed in enumerate(sheet.owed):
        _check_owed(f"owed.{at}", owed, sheet)


def _check_effect(sheet: NowSheet, key: str, effect_id: int, name: str) -> None:
    known(key, str(effect_id), [str(each.id) for each in sources_in(sheet.catalogue)[name].effects])


def _check_owed(key: str, owed: PendingChoice, sheet: NowSheet) -> None:
    exploit = sheet.catalogue[Exploit].get(owed.about)
    effects = exploit.effects if exploit else ()
    numbered = tuple(f"{each.id + 1}. " for each in effects)
    allowed: dict[str, Collection[str]] = {
        "size": HERITAGES[sheet.heritage].sizes if sheet.heritage else (),
        "boost": ATTRIBUTES,
        "skill": owed.options,
        "pick": owed.options if exploit else (),
        "implant": sheet.catalogue[Cybernetic],
        "career": sheet.catalogue[Career],
        "exploit": sheet.catalogue[Exploit],
        "effect": [each for each in owed.options if each.startswith(numbered)],
        "technique": sheet.catalogue[Technique],
        "alternative": alternatives_of(exploit) if exploit and exploit.instead else (),
    }
    known(f"{key}.kind", owed.kind, allowed)
    all_known(f"{key}.options", owed.options, allowed[owed.kind])
    if owed.amount < 0 and owed.kind != "boost":
        raise RuleError(f"{key}.amount can be below 0 only for a boost.")
