"""When an effect applies, in words that follow what it does."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.now.catalogue.predicates import When

_PURPOSES = {
    "attack": "on attacks",
    "damage": "on damage rolls",
    "initiative": "on initiative",
    "opposed": "on opposed checks",
    "swaying": "against MENTAL DEFENSE",
    "ambush": "on rolls for the ambush turn",
    "first aid": "for first aid",
    "stabilising": "when stabilising someone",
    "treating": "when treating a disease",
    "addiction": "when resisting addiction",
    "chase": "in a chase",
    "focus": "on focus rolls",
}
_SORTS = {"with CHI": "someone with CHI", "sentient": "someone sentient"}


def joined(items: Iterable[object], word: str = "or") -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} {word} {last}" if first else last


def _a(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def attack_in_words(kinds: Iterable[str], weapons: Iterable[str]) -> str:
    return _a(" ".join([*(joined(each) for each in (kinds, weapons) if each), "attack"]))


def _sizes(count: int) -> str:
    how = "bigger" if count > 0 else "smaller"
    return f"{abs(count)} size{'s' * (abs(count) > 1)} {how}" if count else "your size"


_TERMS: dict[str, Callable[[Any], str]] = {
    "purpose": lambda kinds: joined(_PURPOSES.get(each, f"when {each}") for each in kinds),
    "attack": lambda kinds: f"in {_a(joined(kinds))} attack",
    "attribute": lambda names: f"when rolling {joined(names)}",
    "skill": lambda names: f"with the skill {joined(names)}",
    "trained": lambda _: "if you have a rank in the skill",
    "weapon": lambda names: f"with a weapon of the sort {joined(names)}",
    "damage": lambda kinds: f"for {joined(kinds)} damage",
    "position": lambda names: f"when “{joined(map(str.lower, names))}” applies",
    "using": lambda names: f"with {joined(names)}",
    "just_used": lambda names: f"with {joined(names)}",
    "with_an_exploit": lambda _: "with an exploit",
    "moved_feet": lambda feet: f"once you have moved {feet} feet in the turn",
    "mods": lambda words: f"with {joined(words)} in mods",
    "within_feet": lambda feet: f"within {feet} feet",
    "within_increments": lambda count: f"within {count} range increment{'s' * (count > 1)}",
    "adjacent": lambda _: "against someone adjacent",
    "picked": lambda _: "with what you picked for it",
    "named": lambda _: "for the one that you name",
    "condition": lambda names: f"while you are {joined(names)}",
    "price_at_most": lambda most: f"for goods that list at up to ${most:,}",
    "sort": lambda sorts: f"if you are {joined(map(_a, sorts))}",
    "has": lambda names: f"if you have {joined(names)}",
    "in_environment": lambda _: "in a hostile environment that has air",
    "follows": lambda kinds: f"after {_a(joined(kinds))} attack in the same turn",
    "capacity_at_least": lambda least: f"that holds {least} shots or more",
    "holds_foe": lambda _: "by you",
    "first_round": lambda _: "in the round that initiative is rolled for",
    "off_hand": lambda _: "and with a second weapon or a double one",
    "size": lambda sizes: f"if you are {joined(sizes)}",
    "health_percent_at_most": lambda most: f"at {most}% of your HEALTH or less",
    "foe": lambda sorts: f"against {joined(_SORTS.get(each) or _a(each) for each in sorts)}",
    "foe_condition": lambda names: f"against someone who is {joined(names)}",
    "foe_size": lambda sizes: f"against someone {joined(sizes)}",
    "foe_int_at_least": lambda least: f"against someone with INT {least} or more",
    "foe_bigger_at_least": lambda count: f"against someone {_sizes(count)} or larger",
    "foe_bigger_at_most": lambda count: (
        f"against someone {'at least' if count < 0 else 'at most'} {_sizes(count)}"
    ),
    "marked": lambda _: "against that target",
    "grades_at_least": lambda least: f"with {least} career grades or more",
    "load_percent_over": lambda part: f"while you carry over {part}% of your CARRY",
    "fitted_twice": lambda _: "if two are fitted",
    "used": lambda _: "if it is in use",
    "stocked": lambda _: "if the bot has counted one already",
    "foe_wears": lambda names: f"against someone who wears {joined(names)}",
    "foe_held_with": lambda names: f"against someone held by {joined(names)}",
    "armed_with": lambda names: f"if your last attack was with {joined(names)}",
    "one_weapon": lambda _: "with the first weapon that it is used on",
    "hurt_by_it": lambda _: "if it is with the weapon that hurt you last before this fight",
    "in_fight": lambda _: "in a fight",
    "ambush_turn": lambda _: "in the ambush turn",
    "first_attack": lambda _: "on the first attack of a fight",
    "first_shot": lambda _: "on your first shot of a fight at someone who is not adjacent",
    "has_attacked_foe": lambda _: "against someone whom you have attacked",
    "ask": str,
    "either": lambda whens: ", or ".join(map(when_in_words, whens)),
}


def when_in_words(when: When) -> str:
    """Empty if it always applies."""
    terms = {name: _TERMS[name](value) for name, value in when.terms if name != "unless"}
    if when.foe_bigger_at_least is not None and when.foe_bigger_at_least == when.foe_bigger_at_most:
        del terms["foe_bigger_at_least"]
        terms["foe_bigger_at_most"] = f"against someone {_sizes(when.foe_bigger_at_least)}"
    # Put in the middle, an "if" would seem to govern what follows it.
    ifs = [each[3:] for name, each in terms.items() if name != "either" and each.startswith("if ")]
    rest = " ".join(e for name, e in terms.items() if name == "either" or not e.startswith("if "))
    words = ", ".join(filter(None, [rest, f"if {' and '.join(ifs)}" * bool(ifs)]))
    if when.unless and when.unless.terms == [("marked", True)]:
        return f"{words} against anyone but that target".strip()
    if when.unless:
        exception = when_in_words(when.unless).replace(", or ", ", nor ")
        return f"{words}, but not {exception}".removeprefix(", but ")
    return words


def works_only(when: When) -> str:
    words = when_in_words(when)
    return f"does not work {words[4:]}" if words.startswith("not ") else f"works only {words}"
