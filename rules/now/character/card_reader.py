"""Reading back the lines that only a N.O.W. card prints."""

import re
from collections import Counter
from typing import get_args

from rules.core.names import tidy_name
from rules.engine.sheet.draft import Draft
from rules.engine.sheet.lists import Item
from rules.now.catalogue.careers import Career
from rules.now.catalogue.chi import DIFFICULTIES, STANCES, Technique
from rules.now.catalogue.combat import CONDITIONS
from rules.now.catalogue.exploits import Exploit
from rules.now.catalogue.heritages import HERITAGES
from rules.now.catalogue.objects import SIZES
from rules.now.catalogue.vocabulary import OtherSpeed
from rules.now.character.exploit_choices import with_picks
from rules.now.character.model import DERIVED, MOST_PICKS, WHOLE_FIGHT, Body, NowCharacter
from rules.now.character.warnings import TO_CHECK

ROUNDS = {"round": 1, "minute": 6, "hour": 360}
# Someone who changes END on their own card leaves the old HEALTH in it, and may change a figure
# or two. If more differ, the card is another character's.
MOST_RETYPED = 2


def read_section(hero: NowCharacter, draft: Draft, title: str, lines: list[str]) -> list[str]:
    readers = {
        "Derived": _derived,
        "Life": _life,
        "Exploits": _exploit,
        "Gear": _purse,
        "State": _state,
    }
    if title == TO_CHECK:
        return []
    if title == "Organization":
        for line in lines:
            draft.leave_out(line)
        return []
    if title == "Derived":
        retyped = [line for line in lines if line not in draft.printed.get(title, ())]
        lines = retyped if len(retyped) <= MOST_RETYPED < len(lines) else lines
    if title == "Life":
        lines = _careers(hero, draft, lines)
    if not (read := readers.get(title)):
        return lines
    return [line for line in lines if not read(hero, draft, line)]


def _derived(hero: NowCharacter, draft: Draft, line: str) -> bool:
    if (chi := re.fullmatch(r"Chi (\d+) of \d+ (.+)", line)) and chi[2] in STANCES:
        hero.stance = chi[2]
        draft.add("chi left", chi[1])
        return True
    found = re.fullmatch(r"(\D+) (?:(\d+) of )?(\d+)", line)
    if found and found[1] in get_args(OtherSpeed):  # It follows from the body.
        return True
    if not found or found[1] not in DERIVED or (found[2] and found[1] != "HEALTH"):
        return False
    draft.add(found[1], found[3], as_shown=True)
    if found[2]:
        draft.add("HEALTH left", found[2])
    return True


def _careers(hero: NowCharacter, draft: Draft, lines: list[str]) -> list[str]:
    """The card gives each career's grade, and not the order that they were taken in."""
    careers = {*hero.catalogue[Career], *hero.careers}
    graded = [line for line in lines if line.rpartition(" ")[0] in careers]
    own = [f"{name} {grade}" for name, grade in Counter(hero.careers).items()]
    if graded and graded != own:
        draft.add_items("Careers", list(map(Item, graded)))
    return [line for line in lines if line not in graded]


def _life(hero: NowCharacter, draft: Draft, line: str) -> bool:
    build = re.search(r"\d{1,3}′\d{1,2}″, \d{1,5} lb", line)
    parts = list(filter(None, (line.replace(build[0], "") if build else line).split(", ")))
    if not any(part in SIZES for part in parts):
        return False
    hero.build = build[0] if build else hero.build
    for part in parts:
        if part in SIZES or part in HERITAGES:
            draft.add("Size" if part in SIZES else "Heritage", part)
        elif part in get_args(Body):
            draft.add("Body", part)
        elif part.startswith("age "):
            draft.add("Age", part.removeprefix("age "))
        elif part.endswith(" scale"):
            draft.add("Scale", part.removesuffix(" scale"))
        else:
            draft.leave_out(part)
    return True


def _exploit(hero: NowCharacter, draft: Draft, line: str) -> bool:
    name, _, note = line.removesuffix(")").partition(" (")
    is_technique = name in hero.catalogue[Technique] or name in hero.techniques
    if is_technique and (cost := re.fullmatch(r"([0-9]) chi", note)):
        hero.techniques[name] = min(int(cost[1]), len(DIFFICULTIES) - 1)
        draft.add_items("Techniques", [Item(name)])
        return True
    exploit = hero.catalogue[Exploit].get(name)
    is_lost = name in hero.exploits and with_picks(hero, name) == line
    if not (exploit or line in hero.exploits or is_lost) or (note and not line.endswith(")")):
        return False
    if exploit and note and with_picks(hero, name) != line:
        shared = hero.chosen.get(exploit.shares_picks, ())
        picks = [tidy_name(each) for each in note.split("; ") if each not in shared]
        if picks and exploit.picks:
            hero.chosen[name] = picks[:MOST_PICKS]
        # It is reported only if the new card does not show it.
        draft.leave_out(line)
    draft.add_items("Exploits", [Item(name)])
    return True


def _purse(hero: NowCharacter, draft: Draft, line: str) -> bool:
    if found := re.fullmatch(r"(\$[\d,]+), ([\d,]+) XP, \S+ lb carried", line):
        draft.add("Cash", found[1])
        draft.add("XP", found[2])
    return bool(found)


def _state(hero: NowCharacter, draft: Draft, line: str) -> bool:
    timed = re.fullmatch(r"(\w+) \(([0-9,]{0,6}[0-9]) (round|minute|hour)s?\)", line)
    name = timed[1] if timed else line
    if line == "dead":
        draft.add("Dead", "yes")
    elif line.startswith("addicted to "):
        draft.add_items("Addictions", [Item(line.removeprefix("addicted to "))])
    elif name in CONDITIONS:
        if timed and line not in draft.printed.get("State", ()):
            rounds = int(timed[2].replace(",", "")) * ROUNDS[timed[3]]
            hero.conditions[name] = min(rounds, WHOLE_FIGHT)
        draft.add_items("Conditions", [Item(name)])
    else:
        draft.leave_out(line)
    return True
