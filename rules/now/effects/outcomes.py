"""Carrying out the parts of an effect: its outcomes, and the modifiers that it hands out."""

from collections.abc import Collection, Sequence

from rules.core.errors import RuleError
from rules.engine.encounter.tokens import feet_between, name_for_the_table, space_of
from rules.engine.encounter.walking import Stride
from rules.engine.events import GM, TABLE
from rules.engine.grid.squares import FEET_IN_A_SQUARE
from rules.now.catalogue import outcomes as do
from rules.now.catalogue.amounts import OF_THE_ROLL, Duration
from rules.now.catalogue.chi import Technique
from rules.now.catalogue.combat import CONDITIONS, DAMAGE_TYPES
from rules.now.catalogue.effects import Activated, Passive, Trigger
from rules.now.catalogue.hazards import Disease
from rules.now.catalogue.modifiers import Adjustment, AnyModifier, Immunity
from rules.now.catalogue.weapons import Weapon
from rules.now.character.dice_pools import Pool
from rules.now.character.in_force import index_of
from rules.now.character.model import (
    DYING,
    HIGHEST_FIGURE,
    MOST_WEALTH,
    POISON,
    SUFFOCATION,
    WHOLE_FIGHT,
    ActiveEffect,
    InventoryItem,
)
from rules.now.character.resolver import figure, is_immune, score, why_not
from rules.now.character.situation import Situation
from rules.now.character.stats import (
    health_left,
    pool_left,
    pool_size,
    shown,
    soak,
    spend,
    vulnerability,
)
from rules.now.effects import distances, events, harm, rolls, running, stock, wards
from rules.now.effects.fight import (
    Inflicted,
    NowActor,
    Terms,
    add_to,
    allies_of,
    fight_of,
    situation,
)
from rules.now.effects.use import Use

EVERYONE = "self", "target", "allies", "party"


def carry_out(
    use: Use,
    moments: Collection[str],
    targets: Sequence[NowActor],
    recipients: Collection[str] = EVERYONE,
) -> None:
    """The parts that come at these moments, and are for these recipients."""
    began: dict[tuple[NowActor, int], dict[str, int]] = {}
    for place, modifier in enumerate(use.effect.modifiers):
        to = "allies" if modifier.of == "allies" else modifier.to
        if modifier.on in moments and to in recipients:
            for carrier in _recipients(use, to, targets):
                started = _hand_out(use, place, modifier, carrier, targets)
                amounts = began.setdefault((carrier, started.rounds), {})
                is_added = (
                    isinstance(modifier, Adjustment) and modifier.add and modifier.of != "foe"
                )
                if isinstance(modifier, Adjustment) and is_added and started.amount:
                    amounts[modifier.stat] = amounts.get(modifier.stat, 0) + started.amount
    for (carrier, rounds), amounts in began.items():
        # What is used on a roll shows in that roll's working.
        if (
            rounds
            or carrier is not use.user
            or not (use.cause.roll.attributes or use.cause.roll.price)
        ):
            use.context.emit(events.EffectBegan(carrier.who, use.name, rounds, amounts))
    for outcome in use.effect.do:
        if outcome.on in moments and outcome.to in recipients:
            for whom in _recipients(use, outcome.to, targets):
                other = whom if whom is not use.user else next(iter(targets), whom)
                if why_not(outcome.when, use.at(other), use.name, is_meant=_is_meant(use)):
                    continue
                if not outcome.check or use.passes(outcome.check, other):
                    _happen(use, outcome, whom, other)


def _is_meant(use: Use) -> bool:
    return not isinstance(use.effect, Passive)


def _recipients(use: Use, to: str, targets: Sequence[NowActor]) -> list[NowActor]:
    user = use.user
    if to == "self":
        return [user]
    side = user.state.side
    named = [each for each in targets if each is not user and each.state.side == side]
    if to == "target":
        # Where allies have a part of their own, naming them gives them that part alone.
        has_both = any(each.to == "allies" for each in use.effect.do)
        return [each for each in targets if not (has_both and each in named)]
    # A trigger's or an attack's target is the other party to the roll, and no choice of allies.
    is_chosen = named and not (isinstance(use.effect, Trigger) or use.cause.roll.attack)
    allies = named if is_chosen else allies_of(use.context, user)
    if isinstance(use.effect, Activated) and (most := use.effect.allies_within_feet):
        allies = [each for each in allies if feet_between(use.context, user, each) <= most]
    return [user, *allies] if to == "party" else allies


def _hand_out(
    use: Use, place: int, modifier: AnyModifier, carrier: NowActor, targets: Sequence[NowActor]
) -> ActiveEffect:
    lasts, fight = modifier.lasts or use.effect.lasts, fight_of(use.context)
    other = next((each for each in targets if each is not use.user), None)
    started = ActiveEffect(
        source=use.name,
        effect=use.effect.id,
        part=place,
        role="self" if carrier is use.user else "target" if modifier.to == "target" else "ally",
        rounds=use.rounds(lasts),
        ends_at_start=lasts == "next turn" or isinstance(lasts, Duration),
        by=fight.current or "" if fight and lasts == "turn" else use.user.id,
        marked=use.user.id if carrier is other else other.id if other else "",
        named=use.named,
        times=use.amount(modifier.times),
    )
    if lasts == "round":
        started.by = running.THE_ROUND
    if isinstance(modifier, Adjustment):
        amount = modifier.amount
        if not amount.plain and amount.of not in OF_THE_ROLL:
            started.amount = max(min(use.amount(amount, other), HIGHEST_FIGURE), -HIGHEST_FIGURE)
        if modifier.builds_to:
            _build_up(use, started, use.amount(modifier.builds_to), carrier)
    running.begin(carrier.sheet, started, isinstance(use.effect, Activated) and use.effect.beside)
    return started


def _build_up(use: Use, started: ActiveEffect, most: int, carrier: NowActor) -> None:
    """For the parts that follow, `count` is the rounds of further uses since it was full."""
    own = (each for each in carrier.sheet.boons if each.source == use.name)
    if earlier := next((each for each in own if each.part == started.part), None):
        started.hits = earlier.hits + ((earlier.amount or 0) >= most)
    started.amount = min((started.amount or 0) + ((earlier and earlier.amount) or 0), most)
    use.count = started.hits // harm.ACTIONS


def _happen(use: Use, outcome: do.Outcome, whom: NowActor, other: NowActor) -> None:
    context, who = use.context, whom.who
    theirs = situation(context, whom, None if whom is use.user else use.user, use.cause.roll)
    if whom is not use.user and is_immune(theirs, use.name):
        context.emit(events.WasImmune(who, use.name))
        return
    match outcome:
        case do.Heal():
            _heal(use, outcome, whom)
        case do.Harm():
            _harm(use, outcome, whom, other)
        case do.Kill():
            harm.kill(context, whom)
        case do.GiveCondition(of_poison=True) if soak(theirs, "poison") is None:
            pass
        case do.GiveCondition():
            _give_condition(use, outcome, whom, theirs)
        case do.Cure():
            _cure(use, outcome, whom)
        case do.Push() if is_immune(theirs, "being moved"):
            context.emit(events.WasImmune(who, "being moved"))
        case do.Push():
            _push(use, whom, use.amount(outcome.push, other))
        case do.Step() if harm.IMMOBILIZED in whom.sheet.conditions and is_immune(
            theirs, "being moved"
        ):
            raise RuleError(f"Nothing can move {whom.name} just now.")
        case do.Step():
            _step(use, outcome, whom, other)
        case do.Disarm() if is_immune(theirs, "being disarmed"):
            context.emit(events.WasImmune(who, "being disarmed"))
        case do.Disarm():
            _disarm(use, whom)
        case do.Stock():
            stock.change(use, whom.sheet, outcome)
        case do.TakeWeapon():
            _take_weapon(use, whom)
        case do.Gain():
            gained = _gain(use, outcome.gain, use.amount(outcome.amount, other), whom)
            if outcome.only_for:
                add_to(whom.sheet.tied_chi, outcome.only_for, gained)
        case do.DrawChi():
            _draw_chi(use, outcome, whom)
        case do.AddToCountdown():
            _add_to_countdowns(use, outcome, whom)
        case do.Reload():
            for item in (each for each in whom.sheet.gear if each.capacity):
                item.worn = 0
            context.emit(events.Reloaded(who, ""))
        case do.Reveal():
            context.emit(
                events.Learned(who, _facts_of(whom, outcome.reveal, use.amount(outcome.most)))
            )
        case do.Judgement(only_off_map=True) if space_of(context, use.user):
            pass
        case do.WearWard():
            wards.wear(context, whom)
        case do.Judgement():
            amount = use.amount(outcome.amount, other)
            note = outcome.judge.replace("{} rounds", "1 round") if amount == 1 else outcome.judge
            note = note.replace("{}", f"{amount:,}")
            about = None if whom is use.user else who
            context.emit(events.LeftToTheGm(use.user.who, use.name, note, about))
        case _:
            _happen_in_fight(use, outcome, whom, other)


def _happen_in_fight(
    use: Use,
    outcome: do.FreeAttacks | do.ExtraActions | do.ActFirst | do.Intercept,
    whom: NowActor,
    other: NowActor,
) -> None:
    """Outside a fight, these are only told."""
    context, fight = use.context, fight_of(use.context)
    match outcome:
        case do.FreeAttacks():
            count = use.amount(outcome.attacks, other)
            if fight:
                fight.give_free_attacks(whom.id, count, _terms(use, outcome, whom, other))
            context.emit(events.AttacksGiven(whom.who, count))
        case do.ExtraActions():
            count = use.amount(outcome.actions, other)
            add_to(fight.spare_actions if fight else {}, whom.id, count)
            context.emit(events.ActionsGiven(whom.who, count))
        case do.ActFirst():
            if fight:
                fight.put_first(whom.id)
            context.emit(events.WentFirst(whom.who))
        case do.Intercept():
            if fight and use.cause.roll.attack:
                fight.interception = outcome.intercept, use.user.id
            context.emit(events.Intercepted(use.user.who, outcome.intercept))


def _push(use: Use, whom: NowActor, feet: int) -> None:
    """Two exploits of one attack make one push."""
    context = use.context
    went = distances.push(context, use.user, whom, feet)
    feet, to = (feet, "") if went is None else (went, name_for_the_table(context, whom))
    use.pushed[whom.id] = feet
    last = context.events[-1] if context.events and use.cause.roll.attack else None
    if isinstance(last, events.Pushed) and last.who.id == whom.id:
        feet += last.feet
        context.events.pop()
    context.emit(events.Pushed(whom.who, feet, to))


def _step(use: Use, outcome: do.Step, whom: NowActor, other: NowActor) -> None:
    context, feet = use.context, use.amount(outcome.move, other)
    fight, squares = fight_of(context), feet // FEET_IN_A_SQUARE
    if outcome.how == "charge":
        running.lose_what_was_readied(context, whom)
    if not (fight and space_of(context, whom)):
        if outcome.how != "onward":
            whom.sheet.squares_moved += squares * bool(fight)
            context.emit(events.Moved(whom.who, feet))
    elif outcome.how == "onward":
        distances.go_onward(context, whom, other, squares - use.cause.squares_charged)
    # The attack makes a charge's move.
    elif outcome.how != "charge" and squares and not _is_too_late(use, outcome):
        stride = Stride(squares, outcome.how == "teleport", outcome.how == "straight")
        fight.free_moves.setdefault(whom.id, []).append(stride)
        context.emit(events.MayMove(whom.who, squares))


def _is_too_late(use: Use, step: do.Step) -> bool:
    """A move that comes before the effect's own attack, when the attack is already under way."""
    has_attack = isinstance(use.effect, Activated) and use.effect.cost.includes_attack
    return has_attack and step.on == "use" and bool(use.cause.roll.attack)


def _take_weapon(use: Use, whom: NowActor) -> None:
    """The last that they have used, or else the one in hand or the first that they carry."""
    context, sheet, fight = use.context, whom.sheet, fight_of(use.context)
    if is_immune(situation(context, whom, use.user, use.cause.roll), "being disarmed"):
        return
    last = fight.last_attack.get(whom.id, ()) if fight else ()
    names = (*last, sheet.in_hand, *(each.name for each in sheet.gear))
    if not (name := next((each for each in names if each in sheet.catalogue[Weapon]), "")):
        context.emit(events.LeftToTheGm(use.user.who, use.name, "You now hold their weapon"))
        return
    held = sheet.belonging(name) or InventoryItem(name=name)
    use.user.sheet.check_room("Gear")
    use.user.sheet.gear.append(held.model_copy(update={"count": 1}, deep=True))
    sheet.use_up(name)
    context.emit(events.TookWeapon(use.user.who, name))


def _disarm(use: Use, whom: NowActor) -> None:
    context, sheet = use.context, whom.sheet
    context.emit(events.Disarmed(whom.who))
    if (fight := fight_of(context)) and whom.id not in fight.disarmed:
        fight.disarmed.append(whom.id)
    for held in index_of(sheet).get(Immunity, ()):
        if isinstance(held.modifier, Immunity) and "being disarmed" in held.modifier.immune:
            for ask in held.modifier.when.asks:
                note, audience = f"The disarm fails {ask}", GM if whom.gm_run else TABLE
                context.emit(events.LeftToTheGm(whom.who, held.source, note, audience=audience))


def _terms(use: Use, outcome: do.FreeAttacks, whom: NowActor, other: NowActor) -> Terms | None:
    foe = other if whom is use.user else use.user
    target = foe.id if outcome.at_them and foe is not whom else ""
    terms = Terms(source=use.name, attack=outcome.attack, weapon=outcome.weapon, target=target)
    return terms if target or terms.attack or terms.weapon else None


def _harm(use: Use, outcome: do.Harm, whom: NowActor, other: NowActor) -> None:
    kind, amount = outcome.type or "", outcome.damage
    is_dice = bool(amount.dice) and amount.given(7) == 7
    figure = amount.dice if is_dice else use.amount(amount, other)
    figure = min(figure, outcome.at_most or figure)
    if outcome.soak_times > 1:
        figure -= (outcome.soak_times - 1) * (soak(situation(use.context, whom), kind) or 0)
    pool = (
        Pool({use.name: figure}, least=0) if is_dice or outcome.d6 else Pool(least=0, flat=figure)
    )
    harm.roll_and_hurt(use.context, whom, use.name, pool, kind, outcome.soaked)


def _heal(use: Use, outcome: do.Heal, whom: NowActor) -> None:
    context, sheet = use.context, whom.sheet
    sheet.owes_injury &= not outcome.instead
    if outcome.revives == "dead" and sheet.dead:
        sheet.dead = False
        context.emit(events.Revived(whom.who))
    if outcome.revives and not sheet.dead and not health_left(sheet):
        sheet.clocks.pop(DYING, None)
        sheet.conditions.pop(harm.ASLEEP, None)
    if DYING in sheet.clocks and whom is not use.user:
        # On the dying, a healing exploit only permits the check to stabilise them.
        at = harm.medical_check(context, use.user, "INT", "stabilising")
        harm.try_to_stabilise(context, use.user, whom, at, rolls.NO_EXTRAS)
    else:
        harm.heal(context, whom, use.amount(outcome.heal, whom))


def _give_condition(use: Use, outcome: do.GiveCondition, whom: NowActor, at: Situation) -> None:
    # Nobody stands up just because an effect has ended.
    lasts = outcome.lasts or (None if outcome.condition == harm.PRONE else use.effect.lasts)
    rounds = 0 if lasts in (None, "until ended") else max(use.rounds(lasts), 1)
    if outcome.round_per_feet and not (
        rounds := use.pushed.get(whom.id, 0) // outcome.round_per_feet
    ):
        return
    # Its rounds count down as its victim's turns end, and this one is nearly over.
    if lasts in ("next turn", "roll") or isinstance(lasts, Duration) or outcome.round_per_feet:
        rounds += use.is_turn_of(whom) and whom is not use.user
    had = harm.rounds_left(whom.sheet, outcome.condition)
    rounds = 0 if had == 0 else rounds and min(max(rounds, had or 0), WHOLE_FIGHT)
    # Two exploits of one attack may bring the same thing.
    if events.ConditionGiven(whom.who, outcome.condition, rounds) not in use.context.events[-2:]:
        harm.give_condition(use.context, whom, outcome.condition, rounds, at)
    if fight := fight_of(use.context):
        fight.inflicted.setdefault(whom.id, {})[outcome.condition] = Inflicted(
            by=use.user.id,
            source=use.name,
            ends_if_attacked=outcome.ends_if_attacked,
            damage_each_turn=outcome.damage_each_turn,
            ends_with_hold=outcome.ends_with_hold,
            ends_within_feet=outcome.ends_within_feet,
            takes_an_attack=outcome.takes_an_attack,
            feet=_length_of_hold(use, whom),
        )


def _length_of_hold(use: Use, whom: NowActor) -> int:
    """A cable holds for as far as it reaches."""
    feet, effect = feet_between(use.context, use.user, whom), use.effect
    return (
        max(feet, use.amount(effect.within_feet))
        if feet and isinstance(effect, Activated)
        else feet
    )


def _draw_chi(use: Use, outcome: do.DrawChi, whom: NowActor) -> None:
    if not (drawn := min(pool_left(whom.sheet, "chi"), outcome.draw_chi)):
        use.context.emit(events.WasImmune(whom.who, use.name))
        return
    spend(whom.sheet, {"chi": drawn})
    _gain(use, "chi", drawn, use.user)
    if short := outcome.draw_chi - drawn:
        harm.hurt(use.context, whom, short * outcome.damage_each, soaked=False)


def _cure(use: Use, outcome: do.Cure, whom: NowActor) -> None:
    held = whom.sheet.conditions
    if outcome.cure == "any":
        curable = [each for each in held if each not in (harm.OUT, harm.STABLE)]
        worst = sorted(curable, key=lambda each: -CONDITIONS[each].severity)[:1]
        cured = [use.named] * (use.named in curable) if use.named else worst
    else:
        cured = [each for each in outcome.cure if each in held]
    for name in cured:
        rounds, old = held[name], CONDITIONS[name]
        harm.end_condition(use.context, whom, name)
        for each in CONDITIONS.values() if outcome.eases else ():
            if (each.family, each.severity) == (old.family, old.severity - 1):
                harm.give_condition(use.context, whom, each.name, rounds)
    if not cured and len(use.effect.do) == 1:
        use.context.emit(events.NothingToCure(whom.who))


def _gain(use: Use, what: str, amount: int, whom: NowActor) -> int:
    sheet = whom.sheet
    if what in ("money", "XP"):
        field = what.lower()
        had = getattr(sheet, field)
        amount = min(max(had + amount, 0), MOST_WEALTH) - had
        setattr(sheet, field, had + amount)
    else:
        size, had = pool_size(sheet, what), pool_left(sheet, what)
        amount = min(max(had + amount, 0), size) - had
        sheet.spent[what] = size - had - amount
    use.context.emit(events.Gained(whom.who, what, amount))
    return amount


def _add_to_countdowns(use: Use, outcome: do.AddToCountdown, whom: NowActor) -> None:
    sheet = whom.sheet
    wanted = sheet.catalogue[Disease] if outcome.countdown == "disease" else [POISON]
    for name, clock in sheet.clocks.items():
        if name in wanted:
            clock.pool.add(outcome.dice)
            clock.lent += outcome.dice * outcome.lent
            use.context.emit(events.ClockGrew(whom.who, name, clock.pool.dice))
    is_all_it_does = len(use.effect.do) == 1 and not use.effect.modifiers
    if is_all_it_does and not any(name in wanted for name in sheet.clocks):
        use.context.emit(events.NothingToCure(whom.who))


def _facts_of(whom: NowActor, wanted: Collection[str], most: int) -> dict[str, str]:
    sheet, at = whom.sheet, Situation.of(whom.sheet)
    usual, soaks = shown(sheet, "SOAK"), {kind: soak(at, kind) for kind in DAMAGE_TYPES}
    known = filter(None, map(sheet.catalogue[Technique].get, sheet.techniques))
    immunities = [kind for kind, each in soaks.items() if each is None]
    immunities += ["mental attacks"] * harm.has_no_mind(at)
    immunities += [each for each in (SUFFOCATION, "disease", *CONDITIONS) if is_immune(at, each)]
    groups: dict[str, dict[str, object]] = {
        "HEALTH": {"HEALTH": f"{health_left(sheet)}/{figure(sheet, 'HEALTH')}"},
        "defenses": {each: shown(sheet, each) for each in ("DEFENSE", "MENTAL DEFENSE", "SOAK")},
        "weaknesses": {
            "immunities": ", ".join(immunities),
            "resistances": ", ".join(kind for kind, each in soaks.items() if (each or 0) > usual),
            "vulnerabilities": ", ".join(kind for kind in soaks if vulnerability(at, kind)),
        },
        "chi": {"CHI": score(sheet, "CHI"), "chi points": pool_left(sheet, "chi")},
        "stances": {"stances": ", ".join(dict.fromkeys(each.stance for each in known))},
        "techniques": {"techniques": ", ".join(list(sheet.techniques)[: most or None])},
    }
    return {name: str(fact) for each in wanted for name, fact in groups[each].items()}
