"""Where a typed sheet departs from the book. It is kept as typed, since the GM may allow it."""

from rules.now.catalogue import things_in
from rules.now.catalogue.careers import Career
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.heritages import HERITAGES
from rules.now.character.fitting import misfit_in
from rules.now.character.gear import meant_by_label
from rules.now.character.in_force import exploits_of
from rules.now.character.model import NowCharacter

TO_CHECK = "To check"
MOST_SHOWN = 10


def warnings_for(sheet: NowCharacter) -> list[str]:
    known = things_in(sheet.catalogue)
    # The book does not say what a thing of the player's own can take.
    misfits = (misfit_in(sheet.catalogue, each) for each in sheet.gear if each.name in known)
    labels = (
        f"Only a label, with no rules: {each.name}. The book's is {meant}."
        for each in sheet.gear
        if each.name not in known and (meant := meant_by_label(sheet.catalogue, each.name))
    )
    found = list(dict.fromkeys(filter(None, [*_lacks(sheet), *misfits, *labels])))
    more = len(found) - MOST_SHOWN
    return found[:MOST_SHOWN] + [f"And {more} more."] * (more > 0)


def _lacks(sheet: NowCharacter) -> list[str]:
    """Stat blocks stand as printed."""
    if sheet.block or sheet.printed_attacks or not (sheet.heritage or sheet.careers):
        return []
    due = {sheet.heritage: HERITAGES[sheet.heritage].exploits} if sheet.heritage else {}
    for career in filter(None, map(sheet.catalogue[Career].get, dict.fromkeys(sheet.careers))):
        due[career.name] = career.exploits[: sheet.grade_in(career.name)]
    listed = sheet.catalogue[Exploit]
    held = {*sheet.exploits, *exploits_of(sheet)}
    held |= {listed[name].replaces for name in held if name in listed}
    lacking = {source: [e for e in names if e not in held] for source, names in due.items()}
    return [
        f"Not among the exploits, though {source} gives {'them' if names[1:] else 'it'}: "
        + " + ".join(names)
        for source, names in lacking.items()
        if names
    ]
