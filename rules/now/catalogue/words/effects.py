"""A whole effect as lines."""

from collections import Counter
from itertools import groupby

from rules.now.catalogue.effects import (
    Activated,
    Effect,
    Manual,
    OwnWeapon,
    Passive,
    Trigger,
    Usable,
)
from rules.now.catalogue.modifiers import Adjustment, AnyModifier
from rules.now.catalogue.outcomes import Judgement, Outcome, Step
from rules.now.catalogue.predicates import ALWAYS
from rules.now.catalogue.words.parts import (
    Clause,
    check_in_words,
    lasts_in_words,
    modifier_in_words,
    outcome_in_words,
)
from rules.now.catalogue.words.predicates import joined, when_in_words

FOR_THE_GM = "Left to the GM"
_EXAMPLES = {
    "damage type": "heat",
    "attribute": "STR",
    "technique": "Lunar Bound",
    "stance": "Toka",
}
_COPIED = {
    "technique": "Name the technique after a comma, or it is the last that was used.",
    "exploit": "Name the exploit after a comma.",
}
_CUES = {
    "attacked": "When you are attacked",
    "hit": "When you are hit",
    "damaged": "When damage is rolled against you",
    "wounded": "When you have taken damage",
    "missed": "When you are missed",
    "dropped": "When you reach 0 HEALTH",
    "ally hit": "When an ally is hit",
    "foe moves": "When a foe moves",
    "foe's turn starts": "When a foe starts a turn",
    "turn starts": "As your turn starts",
    "fight starts": "As a fight starts",
    "hour passes": "Each hour",
}


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _weapon(weapon: OwnWeapon) -> str:
    damage = f"{weapon.damage}d6" if weapon.damage.plain else str(weapon.damage)
    damage += " dice of" * bool(weapon.damage.of)
    deals = f" for {damage} {weapon.type or ''}".rstrip() + " damage" if weapon.damage else ""
    kind = "range increment" if weapon.attack == "ranged" else "reach"
    feet = f", with a {kind} of {weapon.feet} feet" * bool(weapon.feet)
    return f"a {weapon.attack} attack with {joined(weapon.attributes)}{deals}{feet}"


def _clauses(effect: Usable | Passive) -> list[Clause]:
    weapon = effect.weapon if isinstance(effect, Activated) else None
    names = effect.names or "" if isinstance(effect, Activated) else ""
    # What the whole effect hangs on is said once.
    said = effect.when if isinstance(effect, Usable) else ALWAYS
    modifiers = (
        e.model_copy(update={"when": ALWAYS}) if e.when == said else e for e in effect.modifiers
    )
    counted = Counter(modifiers)

    def has_twin(each: AnyModifier, **change: str) -> bool:
        twin = each.model_copy(update=change)
        return twin != each and twin in counted

    def clause(each: AnyModifier) -> Clause:
        is_shared = each.to == "self" and has_twin(each, to="target")
        opening, words = modifier_in_words(each, effect.lasts, names, is_shared)
        words += ", twice over" * (counted[each] > 1)
        return Clause(opening, words + ", even if it fails" * has_twin(each, on="failure"))

    once = (
        each
        for each in counted
        if not (each.on == "failure" and has_twin(each, on="use"))
        and not (each.to == "target" and has_twin(each, to="self"))
    )
    return [
        *([Clause("", _weapon(weapon))] if weapon else []),
        *dict.fromkeys(map(clause, once)),
        *(outcome_in_words(e, effect.lasts) for e in effect.do if not isinstance(e, Judgement)),
    ]


def _sentences(effect: Usable | Passive) -> list[str]:
    """Clauses that open in the same way make one."""
    sentences: list[str] = []
    for opening, run in groupby(_clauses(effect), lambda each: each.opening):
        words = [each.words for each in run]
        sentences += (
            [f"{opening}{':' if words[1:] else ','} {'; '.join(words)}"] if opening else words
        )
    return list(map(_sentence, sentences))


def in_brief(effect: Effect) -> str:
    """The first thing that it does."""
    if isinstance(effect, Manual):
        return effect.note
    clauses = _clauses(effect) or [outcome_in_words(each, None) for each in effect.do]
    return str(clauses[0]) if clauses else ""


def _cost(effect: Usable) -> str:
    cost, limit = effect.cost, effect.limit
    actions = f"{cost.actions} action{'s' * (cost.actions > 1)}" * bool(cost.actions)
    costs = [
        f"{cost.dice}d6 off the attack" * bool(cost.dice),
        actions + ", attack included" * bool(actions and cost.includes_attack),
        f"{cost.chi} more chi" * bool(cost.chi),
        f"{cost.money} dollars" * bool(cost.money),
        f"{cost.rep} REP dice" * bool(cost.rep),
        "your reaction" * cost.reaction,
        "one that you have made" * cost.stock,
    ]
    text = f"Costs {joined(filter(None, costs), 'and')}." if any(costs) else ""
    if limit:
        times = {"1": "Once", "2": "Twice"}.get(str(limit.count), f"up to ({limit.count}) times")
        times = f"{limit.count} times" if limit.count.plain and limit.count.times > 2 else times
        times = "Once" if limit.takes == limit.count else times
        times = f"from a pool of {limit.count}" if limit.takes.of == "count" else times
        period = "in all" if limit.per == "ever" else f"a {limit.per}"
        period = "ever" if limit.per == "ever" and limit.each_target else period
        period += " on each target" * limit.each_target
        if limit.if_fitted_twice not in (0, limit.count.times):
            period += f" ({limit.if_fitted_twice} if two are fitted)"
        period += ", and at most once a turn" * limit.once_a_turn
        text += f" {_sentence(f'{times} {period}')}"
    return text.strip()


def _reach(effect: Activated) -> str:
    targets = (
        f"everyone up to {effect.blast_feet} feet from the blast"
        if effect.blast_feet
        else "everyone in the area"
        if effect.area
        else f"up to {effect.targets} targets".replace("up to 1 targets", "one target")
        * bool(effect.targets)
    )
    feet = f"within {effect.within_feet} feet" * bool(effect.within_feet)
    feet = f"(set off from {feet})" if feet and effect.blast_feet else feet
    return _sentence(f"For {targets or 'someone'} {feet}".strip()) if targets or feet else ""


def _is_a_price(part: object) -> bool:
    return isinstance(part, Adjustment) and part.stat.endswith("price")


def _claim(ask: str, typed: str, parts: list[AnyModifier | Outcome]) -> str:
    """How to say that a circumstance holds."""
    asking = [each for each in parts if ask in each.when.asks]
    if all(map(_is_a_price, asking)):
        return f"The case “{ask}”: type {typed} as the price in /character advance."
    is_theirs = all(
        getattr(each, "of", "self") == "foe"
        or "being disarmed" in getattr(each, "immune", ())
        or getattr(each, "stat", "") == "DEFENSE"
        for each in asking
    )
    who = "whoever rolls against it adds" if is_theirs else "add"
    is_a_check = is_theirs and any(getattr(each, "stat", "") == "check" for each in asking)
    whom = " In a /check, name its owner under against, with any vs." * is_a_check
    return f"The case “{ask}”: {who} mods: {typed}.{whom}"


def _how(effect: Usable, typed: str) -> str:
    if isinstance(effect, Trigger):
        if effect.on == "foe's turn starts":
            by_hand = f"/now use what: {typed} target: (whom)"
            where = f"within {effect.within_feet} feet" if effect.within_feet else "in the aura"
            return f"On a map it happens {where}. Otherwise: {by_hand}."
        return "In a fight you are asked." if effect.optional else "It happens by itself."
    assert isinstance(effect, Activated)
    more = f", {_EXAMPLES[effect.names]}" if effect.names else ""
    typed += more + " x3" * bool(effect.counts)
    counts = f" N, here 3, is the {effect.counts}{f', up to {effect.most}' * bool(effect.most)}."
    counts *= bool(effect.counts)
    counts += " In a fight the bot counts them, if you leave it out." * effect.keeps_on
    counts += f" Any {effect.names} can go after the comma." * bool(effect.names)
    has_riders = any(each.on not in ("use", "failure") for each in (*effect.modifiers, *effect.do))
    typed = typed.removesuffix(".")
    if effect.modifiers and all(map(_is_a_price, effect.modifiers)):
        return f"To use it: type {typed} as the price in /character advance."
    if chart := next((each.row for each in effect.checks if each.chart), ""):
        return f"To use it: /now use what: {typed.partition(' x')[0]}, {chart}."
    has_target = any(each.resisted for each in effect.checks)
    is_apart = effect.cost.actions and not (effect.cost.includes_attack or effect.when.attack)
    if effect.cost.reaction or has_target or (is_apart and not has_riders):
        is_aimed = any(
            each.to == "target" or getattr(each, "at_them", False)
            for each in (*effect.modifiers, *effect.do)
        )
        target = " target: (whom)" * (has_target or (effect.cost.reaction and is_aimed))
        return f"To use it: /now use what: {typed}{target}.{counts}"
    if effect.cost.dice or effect.cost.includes_attack or effect.when.attack or has_riders:
        moves_first = any(
            isinstance(e, Step) and (e.on, e.how) == ("use", "walk") for e in effect.do
        )
        on_a_map = " On a map, /now use it first, then move and attack." * moves_first
        return f"To use it: /combat attack mods: {typed}.{on_a_map}{counts}"
    own = (each for each in effect.modifiers if each.to == "self")
    if any((each.lasts or effect.lasts) in (None, "roll") for each in own):
        return f"To use it: add mods: {typed} to the roll.{counts}"
    return f"To use it: /now use what: {typed}.{counts}"


def _checks(effect: Usable) -> str:
    """It is no condition if there is no mark to meet, or if nothing comes of passing."""
    parts = (*effect.modifiers, *effect.do)
    has_a_mark = any(each.difficulty or each.against for each in effect.checks)
    if not has_a_mark or (parts and all(each.on == "failure" for each in parts)):
        start, own, theirs = "", "you roll", "they roll"
    else:
        start, own, theirs = "it works if ", "you pass", "they fail"
    checks = (f"{theirs if e.resisted else own} {check_in_words(e)}" for e in effect.checks)
    return _sentence(start + joined(checks, "and"))


def _opening(cue: str, when: str) -> str:
    if when.startswith("not "):
        return when if cue == "only" else f"{cue}, but {when}"
    return f"{cue} {when}".strip()


def _usable(effect: Usable, name: str, typed: str, says_how: bool) -> str:
    when = when_in_words(effect.when).replace(f"with {name}", "while it lasts")
    cue = _CUES[effect.on] if isinstance(effect, Trigger) else "only" * bool(when)
    opening = _sentence(_opening(cue, when)) if cue else ""
    time = lasts_in_words(effect.lasts) or "until it has counted"
    copies, unsighted = getattr(effect, "copies", None) or "", getattr(effect, "unsighted", None)
    sentences = [
        opening.removesuffix(".") + ":" if isinstance(effect, Trigger) else opening,
        _reach(effect) if isinstance(effect, Activated) else "",
        _checks(effect) if effect.checks else "",
        *_sentences(effect),
        "It allows no other exploit or traded dice." * getattr(effect, "alone", False),
        "It is lost if you move or make another attack first."
        * getattr(effect, "before_moving", False),
        _cost(effect),
        _sentence(f"{time}, using it again takes no chi and no focus roll")
        * (effect.kept_up and when != "not while it lasts"),
        _sentence(f"{time}, you can use another's {copies}{' once' * (copies == 'exploit')}")
        * bool(copies),
        f"It can be made at someone out of sight, {unsighted}." * bool(unsighted),
        "It can be used out of turn." * effect.cost.any_time,
        "Name a drug or a dart after a comma, and the bot gives the dose."
        * getattr(effect, "delivers", False),
        _COPIED.get(copies, ""),
        "On a map the bot counts the foes next to you." * getattr(effect, "counts_foes", False),
        _how(effect, typed) * says_how,
    ]
    label = f"{_sentence(effect.label)[:-1]}: " * bool(effect.label)
    return label + " ".join(filter(None, sentences))


def in_words(name: str, effects: tuple[Effect, ...], how: str = "") -> list[str]:
    """Its uses are numbered as `mods` counts them: those that are used, then its circumstances."""
    usable = [each for each in effects if isinstance(each, Usable)]
    passive = [each for each in effects if isinstance(each, Passive)]
    parts = [part for each in passive for part in (*each.modifiers, *each.do)]
    asks = list(dict.fromkeys(ask for part in parts for ask in part.when.asks))

    def typed(place: int) -> str:
        return f"{name} {place}" if len(usable) + len(asks) > 1 else name

    lines = [_usable(each, name, typed(place), not how) for place, each in enumerate(usable, 1)]
    always = [sentence for each in passive for sentence in _sentences(each)]
    lines += [*always, *["That counts by itself."] * bool(always and not (asks or how))]
    lines += [_claim(ask, typed(at), parts) for at, ask in enumerate(asks, len(usable) + 1)]
    manual = [each for each in effects if isinstance(each, Manual)]
    lines += [_sentence(each.note) for each in manual if each.built_in]
    lines = [each for each in (*lines, how) if each]
    running = [part for each in usable for part in each.modifiers if part.of == "foe"]
    theirs = dict.fromkeys(ask for part in running for ask in part.when.asks)
    lines += [_claim(ask, name, list(running)) for ask in theirs]
    notes = [each.note for each in manual if not each.built_in]
    judged = (each for e in (*passive, *usable) for each in e.do if isinstance(each, Judgement))
    notes += [str(outcome_in_words(each, None)) for each in judged]
    return lines + [f"{FOR_THE_GM}: {_sentence(each)}" for each in dict.fromkeys(notes)]
