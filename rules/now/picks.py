"""The skills, weapons, terrains and heritages that a character has chosen for their exploits."""

from collections.abc import Collection

from rules.names import fold
from rules.now.catalogue.exploits import EXPLOITS
from rules.now.character import Hero

# The bot can see a skill or a weapon in a roll. The rest have to be named in `mods`.
SEEN = ("skill", "weapon")
REMEMBERED = (*SEEN, "terrain", "heritage")


def picks_for(hero: Hero, name: str, kinds: Collection[str] = REMEMBERED) -> list[str]:
    """Nothing, if the exploit takes none of these kinds or the choice has not been made."""
    if name not in EXPLOITS:
        return []
    exploits = [EXPLOITS[each] for each in (EXPLOITS[name].shares_picks, name) if each]
    fitting = (each for each in exploits if set(each.picks) & set(kinds))
    return [pick for each in fitting for pick in hero.chosen.get(each.name, ())]


def is_picked(hero: Hero, name: str, tags: Collection[str]) -> bool | None:
    """Whether a roll uses what was chosen for an exploit. None if only the table can tell."""
    picks = picks_for(hero, name, SEEN)
    return bool(set(map(fold, picks)) & set(map(fold, tags))) if picks else None


def pick_words(hero: Hero) -> dict[str, str]:
    """The words, such as `jungle`, that call on an exploit."""
    told = [kind for kind in REMEMBERED if kind not in SEEN]
    return {pick: name for name in hero.exploits for pick in picks_for(hero, name, told)}


def with_picks(hero: Hero, name: str) -> str:
    picks = picks_for(hero, name)
    return f"{name} ({'; '.join(picks)})" if picks else name
