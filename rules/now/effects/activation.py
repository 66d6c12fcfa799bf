"""Using an effect: whether it may be used, what it costs, and the rolls that come first."""

from collections.abc import Iterable, Sequence

from rules.core.errors import RuleError
from rules.core.names import find
from rules.engine.context import Context
from rules.now.catalogue import outcomes as do
from rules.now.catalogue import things_in
from rules.now.catalogue.chi import STANCES, Technique
from rules.now.catalogue.combat import DAMAGE_TYPES
from rules.now.catalogue.effects import Activated, Usable
from rules.now.catalogue.exploits import CareerExploit, Exploit, UniversalExploit
from rules.now.catalogue.hazards import ENVIRONMENTS
from rules.now.catalogue.modifiers import Adjustment, Ban
from rules.now.catalogue.tables import CHARTS
from rules.now.catalogue.words import works_only
from rules.now.character.in_force import copied_by, effects_of, is_for_a_vehicle
from rules.now.character.model import ATTRIBUTES, RIDERS, TRACE, ActiveEffect
from rules.now.character.resolver import in_force, resolve, why_not
from rules.now.character.sheet import NowSheet, condition_named
from rules.now.character.stats import health_left, pool_left, spend
from rules.now.effects import distances, events, limits, running, stock, techniques
from rules.now.effects.fight import NowActor, Streak, add_to, fight_of, situation
from rules.now.effects.naming import read_naming
from rules.now.effects.outcomes import carry_out
from rules.now.effects.use import NO_CAUSE, Cause, Naming, Use

_AGAINST = do.DrawChi, do.Harm, do.Kill, do.GiveCondition, do.Push, do.Disarm, do.Reveal
WITH_AN_ATTACK = ("hit", "wound", "miss", "attack", "all hit")


def has_a_reaction(context: Context, user: NowActor) -> bool:
    fight = fight_of(context)
    used = fight.reactions_used.get(user.id, 0) if fight else 0
    return used < resolve("reactions", 1, situation(context, user)).total


def has_riders(effect: Usable) -> bool:
    parts = (*effect.modifiers, *effect.do)
    is_an_attack = isinstance(effect, Activated) and bool(
        effect.weapon or (effect.targets and effect.when.attack)
    )
    return is_an_attack or any(each.on in WITH_AN_ATTACK for each in parts)


def is_against_its_target(effect: Usable) -> bool:
    """One that only helps is the user's own, if they name nobody."""
    if isinstance(effect, Activated) and effect.weapon:
        return False
    harms = any(
        each.to == "target" and each.on == "use" and isinstance(each, _AGAINST)
        for each in effect.do
    )
    hinders = any(
        each.to == "target"
        and each.on == "use"
        and each.of == "self"
        and each.add
        and (each.add.times < 0) != (each.stat == "focus steps")
        for each in effect.modifiers
        if isinstance(each, Adjustment)
    )
    hinders |= any(each.when.marked and each.to != "target" for each in effect.modifiers)
    hinders |= any(isinstance(each, Ban) and each.to == "target" for each in effect.modifiers)
    checks = (*effect.checks, *(e.check for e in effect.do if e.check and e.on == "use"))
    return harms or hinders or any(set(each.against) - {"attack"} for each in checks)


def _helps_its_target(effect: Usable) -> bool:
    parts = (each for each in (*effect.modifiers, *effect.do) if not isinstance(each, do.Judgement))
    is_given = any(each.to == "target" and each.on == "use" for each in parts)
    return isinstance(effect, Activated) and is_given and not is_against_its_target(effect)


def activate(
    context: Context,
    user: NowActor,
    naming: Naming,
    effect: Usable,
    targets: Sequence[NowActor],
    cause: Cause = NO_CAUSE,
) -> bool:
    """Returns whether it worked. The caller pays its actions and its attack dice."""
    # Named in an attack, it is not meant for whoever is attacked.
    targets = () if cause.roll.attack and _helps_its_target(effect) else targets
    sheet, name, first = user.sheet, naming.name, next(iter(targets), user)
    named = _named(sheet, naming, effect)
    if (
        isinstance(effect, Activated)
        and effect.if_unknown is not None
        and named not in first.sheet.techniques
    ):
        (effect,) = (
            e
            for e in effects_of(sheet, name)
            if isinstance(e, Usable) and e.id == effect.if_unknown
        )
    use = Use(context, user, name, effect, cause, naming.number, named)
    fight, is_kept_up = fight_of(context), techniques.is_kept_up(sheet, name)
    if fight and isinstance(effect, Activated) and effect.copies == "technique":
        use.named = named or fight.last_technique
    if isinstance(effect, Activated) and effect.counts_foes:
        use.count = _foes_counted(use)
    # Before a chase, its driver stands for a vehicle.
    for target in () if is_for_a_vehicle(effect) and not fight else targets or [user]:
        is_ahead = not cause.roll.purposes
        if why_not(effect.when, use.at(target), name, is_meant=True, ahead=is_ahead):
            raise RuleError(f"{name} {works_only(effect.when)}.")
    _check_it_works_here(use, first)
    _check_targets(use, targets, naming.feet or cause.roll.feet)
    if isinstance(effect, Activated) and effect.keeps_on and use.count is None:
        use.count = _turns_on(use, first)
    if fight and isinstance(effect, Activated) and effect.after_blows:
        if fight.blows_from.pop(user.id, first.id) != first.id and not context.is_gm:
            raise RuleError(f"{name} is for whoever dealt those hits.")
        use.count = _blows_taken(use, fight.blows.pop(user.id, []), effect.after_blows)
    use.earlier_uses = limits.uses_made(sheet, name, effect, first.id)
    is_paid = _pay(use, effect, naming, targets)
    left = limits.uses_left(sheet, name, effect, first.id)
    chi = pool_left(sheet, "chi") if is_paid else None
    is_each = bool(effect.limit and effect.limit.each_target)
    is_daily = not (effect.limit and effect.limit.per in ("turn", "round"))
    label = use.named or effect.label
    if name not in ENVIRONMENTS:
        thing, left = things_in(sheet.catalogue).get(name), left if is_daily else None
        note = thing.note if thing else ""
        context.emit(events.Used(user.who, name, label, left, chi, is_each, note))
    if price := use.amount(effect.cost.money):
        context.emit(events.Gained(user.who, "money", -price))
    is_new = name in sheet.catalogue[Technique] and not is_kept_up
    is_focused = not is_new or techniques.focus(use, effect, is_paid, naming.is_unpaid)
    if not is_focused:
        context.emit(events.HadNoEffect(user.who, name))
    worked = is_focused and take_effect(use, effect, targets)
    if worked and is_new:
        _leave_a_trace(use, effect)
    if name in sheet.catalogue[Exploit] and name in copied_by(sheet):
        sheet.boons = [each for each in sheet.boons if (each.part, each.named) != (TRACE, name)]
    keeps_on = any(isinstance(e, Activated) and e.keeps_on for e in effects_of(sheet, name))
    if worked and keeps_on and fight:
        turns = (use.count or 0) + 1
        fight.streaks[user.id] = Streak(
            source=name, target=first.id, round=fight.round, turns=turns
        )
    return worked


def _leave_a_trace(use: Use, effect: Usable) -> None:
    """Of a technique that can be kept up, or that lends another."""
    copies = isinstance(effect, Activated) and effect.copies
    if (fight := fight_of(use.context)) and not copies:
        fight.last_technique = use.name
    if copies and not use.named:
        note = f"Which {copies} is copied. Naming it after a comma lets the bot play it"
        use.context.emit(events.LeftToTheGm(use.user.who, use.name, note))
    elif (copies or effect.kept_up) and (rounds := use.rounds(effect.lasts)):
        trace = ActiveEffect(
            source=use.name,
            effect=effect.id,
            part=TRACE,
            rounds=rounds,
            ends_at_start=True,
            named=use.named,
        )
        running.begin(use.user.sheet, trace)
        use.context.emit(events.EffectBegan(use.user.who, use.name, rounds))


def _foes_counted(use: Use) -> int | None:
    """The GM's number overrules the map's."""
    found = distances.foes_beside(use.context, use.user)
    if found is None or (use.context.is_gm and use.count is not None):
        return use.count
    if found < (least := getattr(use.effect, "least", 0)):
        raise RuleError(f"{use.name} takes {least} foes next to you, and the map has {found}.")
    return found


def _blows_taken(use: Use, blows: list[int], needed: int) -> int:
    if len(blows) >= needed:
        return sum(blows[-needed:])
    if use.context.is_gm and use.count is not None:
        return use.count
    raise RuleError(f"That comes only after {needed} hits have been taken with {use.name}.")


def _turns_on(use: Use, target: NowActor) -> int:
    """Outside a fight there are no turns to count, so it is taken to be the second."""
    fight = fight_of(use.context)
    if not (turns := fight.turns_on(use.user, use.name, target) if fight else 1):
        raise RuleError(
            f"{use.name} was not on {target.name} last round, so it has to start again."
        )
    return turns


def take_effect(use: Use, effect: Usable, targets: Sequence[NowActor]) -> bool:
    """The user's own checks are rolled once, and those that involve a target for each."""
    user = use.user
    each_has = [e for e in effect.checks if e.resisted or set(e.against) - {"attack"}]
    first, reached = next(iter(targets), user), list(targets or [user])
    if not all(use.passes(each, first) for each in effect.checks if each not in each_has):
        reached = []
    if isinstance(effect, Activated) and effect.targets.of == "total":
        reached = reached[: use.amount(effect.targets)]
    reached = [one for one in reached if all(use.passes(each, one) for each in each_has)]
    if not reached:
        if all(each.on != "failure" for each in (*effect.modifiers, *effect.do)):
            use.context.emit(events.HadNoEffect(user.who, use.name))
        carry_out(use, ["failure"], targets or [user])
        return False
    carry_out(use, ["use"], reached)
    if has_riders(effect):
        waiting = ActiveEffect(source=use.name, effect=effect.id, part=RIDERS, amount=use.count)
        # The attack that it has paid for is lost with the turn.
        waiting.rounds = int(effect.cost.includes_attack and use.is_turn_of(user))
        if isinstance(effect, Activated) and effect.before_moving:
            waiting.rounds = use.rounds(effect.lasts)
        running.begin(user.sheet, waiting)
    return True


def _named(sheet: NowSheet, naming: Naming, effect: Usable) -> str:
    kind = effect.names if isinstance(effect, Activated) else None
    if kind:
        lists: dict[str, Iterable[str]] = {"damage type": DAMAGE_TYPES, "attribute": ATTRIBUTES}
        lists |= {"technique": sheet.catalogue[Technique], "stance": STANCES}
        if not naming.words:
            example = f"{naming.name}, {next(iter(lists[kind]))}"
            raise RuleError(f"Which {kind}? Put it after a comma, as in “{example}”.")
        return find(naming.words, lists[kind], kind)
    if isinstance(effect, Activated) and effect.copies:
        return naming.words and _copied(sheet, naming.words, effect.copies)
    if check := next((each for each in effect.checks if each.chart), None):
        row = find(naming.words or check.row, CHARTS[check.chart].rows, f"row of {check.chart}")
        return row if naming.number is None else ""
    cures = any(isinstance(each, do.Cure) and each.cure == "any" for each in effect.do)
    if naming.words and not cures:
        raise RuleError(f"I don't know what “{naming.words[:50]}” means for {naming.name}.")
    return naming.words and condition_named(naming.words)


def _copied(sheet: NowSheet, typed: str, kind: str) -> str:
    if kind == "technique":
        return find(typed, sheet.catalogue[Technique], kind)
    exploits = (*sheet.catalogue[UniversalExploit], *sheet.catalogue[CareerExploit])
    naming = read_naming(typed, exploits)
    return naming.name if naming else find(typed, exploits, "combat or career exploit")


def _check_targets(use: Use, targets: Sequence[NowActor], feet: int) -> None:
    effect = use.effect
    if not isinstance(effect, Activated):
        return
    if effect.most and (use.count or 0) > (most := use.amount(effect.most)):
        raise RuleError(f"For {use.name} the number can be {most:,} at most.")
    if use.count is None and effect.needs_number:
        raise RuleError(f"Give the {effect.counts}, as in “{use.name} x20”.")
    if use.count is not None and use.count < effect.least:
        raise RuleError(f"For {use.name} the number must be {effect.least} at least.")
    if use.count is not None and not effect.counts:
        raise RuleError(f"{use.name} takes no number.")
    if effect.for_others and (use.user in targets or not targets):
        raise RuleError(f"{use.name} is for someone else. Name them as the target.")
    revives = any(isinstance(e, do.Heal) and e.revives and e.to == "target" for e in effect.do)
    if revives and any(health_left(each.sheet) for each in targets or [use.user]):
        raise RuleError(f"{use.name} is for someone who is at 0 HEALTH.")
    # An attack has measured its own range.
    if (
        effect.within_feet
        and not (effect.weapon and use.cause.roll.attack)
        and feet > (most := use.amount(effect.within_feet))
    ):
        raise RuleError(f"{use.name} reaches {most:,} feet at most.")
    if effect.together_feet and distances.spread(use.context, targets) > (
        most := use.amount(effect.together_feet)
    ):
        raise RuleError(f"The targets of {use.name} must be within {most} feet of each other.")
    is_for_allies = any(each.to in ("allies", "party") for each in (*effect.modifiers, *effect.do))
    is_open = effect.area or effect.targets.of == "total" or (is_for_allies and not effect.targets)
    if targets[1:] and not (is_open or use.cause.roll.attack):
        most = max(use.amount(effect.targets), 1)
        if len(targets) > most:
            raise RuleError(f"{use.name} takes {most} target{'s' * (most > 1)}.")


def _pay(use: Use, effect: Usable, naming: Naming, targets: Sequence[NowActor]) -> bool:
    """Returns whether any chi was paid."""
    context, user, sheet, name = use.context, use.user, use.user.sheet, use.name
    if effect.cost.reaction and (fight := fight_of(context)):
        if not has_a_reaction(context, user) and not context.is_gm:
            raise RuleError(f"{user.name} has used their reaction, until their next turn.")
        add_to(fight.reactions_used, user.id, 1)
    is_each = effect.limit and effect.limit.each_target
    # Outside a fight, a turn passes with each use.
    if not fight_of(context):
        limits.forget_uses(sheet, "turn", "round")
    takes = max(use.amount(effect.limit.takes), 1) if effect.limit else 1
    for target in (targets or [user])[: None if is_each else 1]:
        limits.count_use(sheet, name, effect, target.id, takes)
    if effect.cost.stock:
        stock.take_one(sheet, name, context.is_gm)
    if (price := use.amount(effect.cost.money)) > sheet.money:
        raise RuleError(f"{name} takes ${price:,}, and there is ${sheet.money:,}.")
    sheet.money -= price
    if effect.cost.rep:
        spend(sheet, {"REP": use.amount(effect.cost.rep)})
    return techniques.pay_chi(use, effect, naming)


def _check_it_works_here(use: Use, target: NowActor) -> None:
    """What keeps a weapon from dealing a type of damage keeps a device from it too."""
    kinds = [e.type for e in use.effect.do if isinstance(e, do.Harm) and e.to == "target"]
    if not (any(kinds) and use.user.sheet.fittings(use.name)):
        return
    at = use.at(target).rolling(damage=kinds, weapon=[use.name])
    for held, ban in in_force(Ban, at):
        if ban.when.damage and not use.context.is_gm:
            raise RuleError(f"{held.source} keeps {use.name} from working.")
