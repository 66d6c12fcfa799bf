"""Effects in plain words: `+2 damage with blades, once a day`.

A phrase says what happens, and then anything that limits it. `as Knockback` borrows the effects
of one of the book's entries, which is how one that the phrases cannot say is had.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, get_args

from pydantic import TypeAdapter

from rules.core.errors import RuleError
from rules.engine.actions import Pick, unexplained
from rules.engine.homebrew import fields as f
from rules.engine.homebrew.fields import Data, Field
from rules.engine.homebrew.kinds import EFFECTS
from rules.engine.sheet.spelling import quoted
from rules.now.catalogue import BOOK, things_in
from rules.now.catalogue.combat import CONDITIONS
from rules.now.catalogue.effects import Activated, Effect
from rules.now.catalogue.vocabulary import Attribute, DamageType, Derived, Trait
from rules.now.catalogue.weapons import Weapon

MOST_EFFECTS = 8
DAMAGE_TYPES, ATTRIBUTES = get_args(DamageType), get_args(Attribute)
OTHER_DAMAGE_NAMES = {
    **dict.fromkeys(("fire", "burning"), "heat"),
    **dict.fromkeys(("edged", "slashing"), "cutting"),
    **dict.fromkeys(("bludgeoning", "stunning"), "blunt"),
    **dict.fromkeys(("electric", "electrical", "lightning"), "electricity"),
    "piercing": "stabbing",
    "lon": "ion",
}
# With dice, and with points.
_ROLLS = {
    "attack": ("attack", "attack total"),
    "damage": ("damage", "damage total"),
    "check": ("check", "check total"),
    "initiative": ("initiative", ""),
}
_SCORES = (*get_args(Derived), "SOAK", *ATTRIBUTES)
_SKILLS = sorted({skill for each in BOOK[Weapon].values() for skill in each.skills})
_WITH: dict[str, Data] = {
    "blades": {"attack": ["melee"], "damage": ["cutting", "stabbing"]},
    "guns": {"weapon": ["pistols", "rifles", "heavy weapons"]},
    **{f"{each} attacks": {"attack": [each]} for each in ("melee", "ranged", "unarmed", "thrown")},
    **{each: {"weapon": [each]} for each in (*_SKILLS, *get_args(Trait), *BOOK[Weapon])},
}
_PERIODS = {"turn": "turn", "round": "turn", "fight": "fight", "day": "day", "week": "week"}
_TIMES = {"once": 1, "twice": 2, "three times": 3}
# Where a limit starts, with or without a comma before it. `when` runs to the next comma.
_CLAUSE = re.compile(
    r",| (?=(?:with|against|costs?|takes|for [0-9]|for the|once|twice|[0-9]+ times)\b)", re.I
)
_ADAPTER = TypeAdapter[Effect](Effect)


def _bonus(found: re.Match[str]) -> Data:
    what, amount = found["what"].strip(), f.whole_in(found["amount"], 1000, -1000)
    when: Data = {}
    if about := re.fullmatch(r"(.+) (checks?|attacks?|damage)", what, re.IGNORECASE):
        when, what = _with(about[1], is_check=about[2].lower().startswith("check")), about[2]
    name = f.word_in(what.lower().removesuffix("s"), (*_ROLLS, *_SCORES), {"to hit": "attack"})
    stat = _ROLLS[name][not found["dice"]] if name in _ROLLS else name * (not found["dice"])
    if not stat:
        raise RuleError(f"counts {name} in {'points' if found['dice'] else 'dice, as in +1d6'}.")
    if abs(amount) > (most := 20 if found["dice"] or name in ATTRIBUTES else 1000):
        raise RuleError(f"can change {name} by {most} at most.")
    if name == "check":
        when["unless"] = {"purpose": ["attack"]}
    return {"modifiers": [{"stat": stat, "add": amount, "when": when}]}


def _immunity(found: re.Match[str]) -> Data:
    names = (*DAMAGE_TYPES, *CONDITIONS, "disease", "mental attacks", "being moved")
    return {"modifiers": [{"immune": [f.word_in(found[1], names, OTHER_DAMAGE_NAMES)]}]}


def _amount(text: str) -> int | str:
    count, is_dice, _ = text.lower().partition("d6")
    number = f.whole_in(count, 50 if is_dice else 1000, 1)
    return f"{number}d6" if is_dice else number


def _on_a_hit(outcome: Data) -> Data:
    return {"do": [{"to": "target", "on": "hit"} | outcome]}


def _harm(found: re.Match[str]) -> Data:
    kind = found[2] and f.word_in(found[2], DAMAGE_TYPES, OTHER_DAMAGE_NAMES)
    return {"do": [{"to": "target", "damage": _amount(found[1]), "type": kind}]}


_WHAT: dict[str, Callable[[re.Match[str]], Data]] = {
    r"(?P<amount>[-+−] ?[0-9]{1,4})(?P<dice>d6)?,? (?:to (?!hit)|on )?(?P<what>.+)": _bonus,
    r"immune to (.+)": _immunity,
    r"heals?,? ([0-9]{1,4}(?:d6)?)": lambda e: {"do": [{"to": "target", "heal": _amount(e[1])}]},
    r"deals?,? ([0-9]{1,4}(?:d6)?)(?: (?!damage)(\w+))?(?: damage)?": _harm,
    r"(?:a )?hit makes them,? (.+)": lambda e: _on_a_hit(
        {"condition": f.word_in(e[1], CONDITIONS)}
    ),
    r"(?:a )?hit pushes,? ([0-9]{1,2}) feet": lambda e: _on_a_hit({"push": int(e[1])}),
}


def _with(text: str, is_check: bool = False) -> Data:
    if text.upper() in ATTRIBUTES:
        return {"attribute": [text.upper()]}
    if is_check:
        return {"skill": [f.line_in(text, 50).lower()]}
    if text.lower() in (*DAMAGE_TYPES, *OTHER_DAMAGE_NAMES):
        return {"damage": [f.word_in(text, DAMAGE_TYPES, OTHER_DAMAGE_NAMES)]}
    others = {name.removesuffix(" attacks"): name for name in _WITH}
    others |= {f"{name}s": name for name in _WITH if f"{name}s".lower() not in _WITH}
    return dict(_WITH[f.word_in(text.removeprefix("a "), _WITH, others | {n: n for n in _SKILLS})])


def _limit(effect: Data, when: Data, clause: str) -> None:
    words = clause.lower()
    is_check = any(str(e.get("stat")).startswith("check") for e in effect.get("modifiers", ()))
    if found := re.fullmatch(r"(?:with|against) (.+)", clause, re.IGNORECASE):
        when |= _with(found[1], is_check)
    elif found := re.fullmatch(
        r"(once|twice|three times|([0-9]{1,2}) times) (?:a|per) (\w+)", words
    ):
        count = _TIMES.get(found[1]) or f.whole_in(found[2], 99, 1)
        effect["limit"] = {"count": count, "per": _PERIODS[f.word_in(found[3], _PERIODS)]}
    elif found := re.fullmatch(r"once|used up|([1-9][0-9]?) uses?", words):
        effect["limit"] = {"count": int(found[1] or 1), "per": "ever"}
    elif found := re.fullmatch(r"costs? ([1-9]) ?(?:d6|dice|die)", words):
        effect.setdefault("cost", {})["dice"] = int(found[1])
    elif found := re.fullmatch(r"(?:takes|costs?) (an|1|one|2|two) actions?", words):
        effect.setdefault("cost", {})["actions"] = 1 + (found[1] in ("2", "two"))
    elif found := re.fullmatch(r"for ([1-9][0-9]{0,2}) (round|minute|hour|day)s?", words):
        effect["lasts"] = {"count": int(found[1]), "unit": f"{found[2]}s"}
    elif words == "for the fight":
        effect["lasts"] = "fight"
    elif words != "always":
        raise RuleError(
            f"cannot say {quoted(clause)}. It can say with blades, against cold, once a day, "
            "costs 2 dice, takes an action, for 3 rounds, or when you have the sun behind you."
        )


def _read_one(phrase: str, is_used: bool) -> Data:
    if found := re.fullmatch(r"gm:? (.+)", phrase, re.IGNORECASE):
        return {"kind": "manual", "note": f.line_in(found[1]).removesuffix(".")}
    phrase, *asked = re.split(r",? (?=(?:when|while|if) )", phrase, maxsplit=1, flags=re.IGNORECASE)
    if asked:
        asked[0], *limits = asked[0].split(",")
        phrase = ",".join([phrase, *limits])
    # A menu leaves a comma after the first part of what happens.
    phrase = re.sub(r"^([-+−]\w+|heals|deals|a hit \w+(?: them)?),", r"\1", phrase, flags=re.I)
    what, *clauses = [each.strip() for each in _CLAUSE.split(phrase) if each.strip()] or [""]
    reading = ((re.fullmatch(each, what, re.IGNORECASE), read) for each, read in _WHAT.items())
    if not (effect := next((read(found) for found, read in reading if found), None)):
        raise RuleError(
            f"cannot say {quoted(what)}. It can say +2 damage, +1d6 attack, +1d6 stealth checks, "
            "+2 DEFENSE, immune to cold, heals 2d6, deals 2d6 heat, a hit makes them Prone, "
            "a hit pushes 5 feet, as Knockback, or GM and then a note."
        )
    when: Data = {"ask": f.line_in(asked[0], 100)} if asked else {}
    for clause in clauses:
        _limit(effect, when, clause)
    return _finished(effect, when, is_used)


def _finished(effect: Data, when: Data, is_used: bool) -> Data:
    """One that costs something, is limited, or does something by itself has to be used."""
    modifiers, outcomes = effect.get("modifiers", []), effect.get("do", [])
    is_by_itself = any("on" not in each for each in outcomes)
    is_used = is_used or is_by_itself or "limit" in effect or "cost" in effect
    is_used |= "lasts" in effect and bool(modifiers)
    for each in (*modifiers, *outcomes):
        each["when"] = each.get("when", {}) | when
    if not is_used:
        return effect | {"kind": "passive"}
    for each in modifiers:
        # To use it is to say that its circumstance holds.
        each["when"].pop("ask", None)
        if each.get("stat") in _SCORES or "immune" in each:
            effect.setdefault("lasts", "next turn")
    if is_by_itself:
        effect.setdefault("cost", {"actions": 1})
    return effect | {"kind": "activated", "when": {"ask": when["ask"]} if "ask" in when else {}}


def _borrowed(name: str, first_id: int) -> list[Effect]:
    things = things_in(BOOK)
    found = []
    for each in things[f.word_in(name, things)].effects:
        ids = {"id": first_id + each.id}
        if isinstance(each, Activated) and each.if_unknown is not None:
            ids["if_unknown"] = first_id + each.if_unknown
        found.append(each.model_copy(update=ids))
    return found


def read_effects(text: str, is_used: bool = False) -> list[Effect]:
    effects: list[Effect] = []
    phrases = f.parts_of(text, re.compile(";"))
    if len(phrases) > MOST_EFFECTS:
        raise RuleError(f"can list {MOST_EFFECTS} at most.")
    for phrase in phrases:
        next_id = max((each.id + 1 for each in effects), default=0)
        if phrase.lower().startswith("as "):
            effects += _borrowed(phrase[3:], next_id)
        else:
            effects.append(_ADAPTER.validate_python(_read_one(phrase, is_used) | {"id": next_id}))
    return effects


def effects_field(is_used: bool = False) -> Field:
    """A technique's are always used, and never passive."""

    def write(thing: Any) -> str:
        return f"as {thing.name}" if thing.effects and thing.name in things_in(BOOK) else ""

    return Field(EFFECTS, lambda text: {"effects": read_effects(text, is_used)}, write, ["Effect"])


_AMOUNTS = ("+1", "+2", "+3", "+5", "+10", "+1d6", "+2d6", "+3d6", "-1", "-2", "-1d6", "-2d6")
_STARTS = ("heals", "deals", "a hit makes them", "a hit pushes")


def picks(values: Mapping[str, str]) -> list[Pick]:
    """What is picked, with commas between, is a phrase."""
    start = values.get("effect", "").partition(",")[0]
    then = {
        "heals": ["1d6", "2d6", "3d6", "5", "10"],
        "deals": [f"{n}d6 {each}" for n in (1, 2, 3) for each in ("heat", "cold", "electricity")],
        "a hit makes them": list(CONDITIONS),
        "a hit pushes": ["5 feet", "10 feet", "20 feet"],
    }
    in_dice = ["damage", "attack", "initiative", *(f"{each} checks" for each in ATTRIBUTES[:7])]
    in_points = ["damage", "DEFENSE", "MENTAL DEFENSE", "SOAK", "HEALTH", "SPEED", *ATTRIBUTES[:7]]
    what = then.get(start) or (in_dice if start.endswith("d6") else in_points)
    is_attack = start.startswith("a hit") or re.search("damage|attack", values.get("effect", ""))
    uses = [f"with {each}" for each in list(_WITH)[: 6 + len(_SKILLS)]] if is_attack else []
    limits = ["once a turn", "once a fight", "once a day", "twice a day", "once a week"]
    costs = ["costs 1 die", "costs 2 dice", "costs 3 dice"] * bool(is_attack)
    costs += ["takes an action", "takes 2 actions", "for 3 rounds", "for the fight"]
    return [
        Pick("effect.start", "It gives", unexplained((*_AMOUNTS, *_STARTS))),
        Pick("effect.what", "What", unexplained(what if start else ())),
        Pick("effect.with", "Only with", unexplained(uses)),
        Pick("effect.limit", "How often, if not always", unexplained(limits)),
        Pick("effect.cost", "What it costs, and how long it lasts", unexplained(costs), 2),
    ]
