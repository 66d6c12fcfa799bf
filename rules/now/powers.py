"""Using an exploit, a technique, a drug or a poison, and what it does to whom."""

from collections.abc import Iterator

from rules.errors import RuleError
from rules.names import find
from rules.now import harm
from rules.now.blocks import BLOCKS
from rules.now.catalogue.amounts import Amount
from rules.now.catalogue.chi import DIFFICULTIES, STANCES, TECHNIQUES
from rules.now.catalogue.drugs import DRUGS, POISONS
from rules.now.catalogue.effects import Check, Effect
from rules.now.catalogue.tables import TABLES
from rules.now.character import Boon
from rules.now.derived import figure, pool_left, score
from rules.now.effects import THINGS, Source, effects_of, exploits_of, scaled, value_of
from rules.now.harm import Hero
from rules.now.pools import dice_for
from rules.now.rolling import Pool, count_use, roll_check, spend
from rules.now.sheet import NowSheet, condition_named
from rules.play import Play

ROUNDS_IN = {"rounds": 1, "minutes": 6, "hours": 360, "days": 8640}
EVENTS = ("heal", "harm", "condition", "cure", "money", "XP", "chi points")
# The table plays these out.
TOLD = ("free attack", "push", "succeed", "substitute")


def usable(sheet: NowSheet) -> Iterator[str]:
    own = [*exploits_of(sheet), *(each.name for each in sheet.gear if each.name in THINGS)]
    yield from sheet.techniques
    yield from (
        name
        for name in own
        if name in (*DRUGS, *POISONS) or any(e.chosen for e in effects_of(sheet, name))
    )


def _amount(play: Play, amount: Amount, user: Hero, source: str) -> int:
    if amount.dice:
        return scaled(amount, sum(play.dice.throw(amount.dice, 6)))
    if amount.of.endswith(" check"):
        return scaled(amount, roll_check(play, user.sheet, amount.of.split()[0]).total)
    return value_of(amount, user.sheet, source)


def _passes(play: Play, check: Check, user: Hero, target: Hero, lines: list[str]) -> bool:
    """Whether the effect gets past a roll that it hangs on."""
    roller, other = (user, target) if check.who == "self" else (target, user)
    attribute = max(
        (each.replace("INITIATIVE", "INT") for each in check.attributes),
        key=lambda a: score(roller.sheet, a),
    )
    total, working = roll_check(play, roller.sheet, attribute)
    fixed = [figure(other.sheet, each) for each in check.against if "DEFENSE" in each]
    rolled = [each for each in check.against if each in other.sheet.attributes]
    needed = check.difficulty or max(fixed, default=0)
    needed = needed or (
        roll_check(play, other.sheet, max(rolled, key=lambda a: score(other.sheet, a))).total
        if rolled
        else 0
    )
    lines.append(f"{roller.name} rolls {total} against {needed}: {working}.")
    return (total >= needed) == (check.who == "self")


def apply(
    play: Play, user: Hero, target: Hero, name: str, effect: Effect, roles: tuple[str, ...] = ()
) -> list[str]:
    """With `roles`, only the changes meant for those apply."""
    lines: list[str] = []
    if not all(_passes(play, check, user, target, lines) for check in effect.checks):
        return [*lines, f"{name} has no effect."]
    rounds = (
        _amount(play, effect.lasts.count, user, name) * ROUNDS_IN[effect.lasts.unit]
        if effect.lasts
        else 0
    )
    for change in (each for each in effect.changes if not roles or each.who in roles):
        whom = user if change.who == "self" else target
        if change.what in EVENTS and not change.situation:
            lines += _event(
                play, whom, change.what, change.name, _amount(play, change.by, user, name), rounds
            )
        elif change.what in (*TOLD, *EVENTS) or change.who == "attacker":
            lines.append(f"{name}: {change}.")
        else:
            boon = Boon(
                source=name,
                effect=THINGS[name].effects.index(effect),
                rounds=rounds,
                role=change.who,
            )
            whom.sheet.boons = [
                *(b for b in whom.sheet.boons if (b.source, b.role) != (name, boon.role)),
                boon,
            ]
            lines.append(
                f"{whom.name}: {change}, for {f'{rounds} rounds' if rounds else 'the next roll'}."
            )
    return lines + ([f"{name}: {effect.note}."] if effect.note else [])


def _event(play: Play, whom: Hero, what: str, name: str, amount: int, rounds: int) -> list[str]:
    sheet = whom.sheet
    if what == "heal":
        return harm.heal(whom, amount)
    if what == "harm":
        return harm.hurt(play, whom, amount, name, soaked=bool(name) and name != "poison")
    if what == "condition":
        return harm.give_condition(whom, condition_named(name), rounds)
    if what == "cure":
        cured = [
            each
            for each in sheet.conditions
            if each not in (harm.OUT, harm.STABLE) and name in ("", each)
        ]
        sheet.conditions = {
            each: left for each, left in sheet.conditions.items() if each not in cured[:1]
        }
        return [f"{whom.name} is no longer {each}." for each in cured[:1]] or [
            f"It ends {name or 'a condition'}."
        ]
    if what == "chi points":
        sheet.spent["chi"] = max(sheet.spent.get("chi", 0) - amount, 0)
    sheet.money = max(sheet.money + amount * (what == "money"), 0)
    sheet.xp = max(sheet.xp + amount * (what == "XP"), 0)
    return [f"{whom.name}: {amount:+} {what}."]


def technique_cost(sheet: NowSheet, name: str) -> int:
    """A career of the stance takes a point off. A stat block's cost is as printed."""
    technique = TECHNIQUES[name]
    discount = not sheet.block and bool(
        set(STANCES[technique.stance].discounts) & set(sheet.careers)
    )
    return min(sheet.techniques[name], max(technique.cost - discount, 0))


def _focus(play: Play, user: Hero, name: str, unpaid: bool, lines: list[str]) -> bool:
    sheet, attribute, block = user.sheet, TECHNIQUES[name].attribute, BLOCKS.get(user.sheet.block)
    cost = technique_cost(sheet, name)
    pays = bool(cost) and not unpaid and (block is None or block.pays_chi)
    if pays and cost > pool_left(sheet, "chi"):
        raise RuleError(
            f"{name} takes {cost} chi, and {pool_left(sheet, 'chi')} is left. "
            "Add “unpaid” to risk it without."
        )
    spend(sheet, {"chi": cost} if pays else {})
    if block and name in block.automatic_techniques:
        return True
    pool = Pool(
        {attribute: dice_for(score(sheet, attribute)), "CHI": dice_for(score(sheet, "CHI")) * pays}
    )
    total, working = pool.roll(play.dice)
    lines.append(
        f"Focus {total} against {DIFFICULTIES[cost]}: "
        f"{working}. Chi left: {pool_left(sheet, 'chi')}."
    )
    if total < DIFFICULTIES[cost] and unpaid and cost:
        sheet.drained[attribute] = sheet.drained.get(attribute, 0) + cost
        lines.append(f"{attribute} is {cost} lower for {cost} hours.")
    return total >= DIFFICULTIES[cost]


def use(play: Play, user: Hero, target: Hero | None, text: str) -> tuple[list[str], int]:
    """Read `Name, unpaid` or `Name, 2`. Returns what happened, and the actions it took."""
    typed, *words = (each.strip() for each in text.split(","))
    whole = [
        name for name in usable(user.sheet) if "," in name and text.lower().startswith(name.lower())
    ]
    name = (
        whole[0]
        if whole
        else find(
            typed,
            [*usable(user.sheet), *((*DRUGS, *POISONS) if play.is_gm else ())],
            "exploit, technique or drug of yours",
        )
    )
    if name in DRUGS or name in POISONS:
        return dose(play, user, target or user, name), 1
    effects = [each for each in effects_of(user.sheet, name) if each.chosen or name in TECHNIQUES]
    number = next((int(word) for word in words if word in list("123456")), 1)
    if number > max(len(effects), 1):
        raise RuleError(f"{name} has {len(effects)} ways to use it. /lookup lists them.")
    effect, lines = (
        effects[number - 1] if effects else Effect(note=THINGS[name].note),
        [f"{user.name} uses {name}."],
    )
    if target is None and any(change.who == "target" for change in effect.changes):
        raise RuleError(f"{name} needs a target.")
    if name in TECHNIQUES and not _focus(play, user, name, "unpaid" in words, lines):
        return [*lines, "It fails."], effect.cost.actions
    count_use(user.sheet, name, Source(name, effect))
    if limit := value_of(effect.uses, user.sheet, name):
        lines.append(f"Uses left this {effect.per}: {limit - user.sheet.uses[name]}.")
    return lines + apply(play, user, target or user, name, effect), effect.cost.actions


def dose(play: Play, giver: Hero, taker: Hero, name: str) -> list[str]:
    sheet, lines = taker.sheet, [f"{taker.name} takes {name}."]
    if held := giver.sheet.belonging(name):
        held.count -= 1
        giver.sheet.gear = [each for each in giver.sheet.gear if each.count]
    for effect in THINGS[name].effects:
        lines += apply(play, taker, taker, name, effect)
    if not (drug := DRUGS.get(name)):
        return lines
    table = TABLES["Side effect"]
    lines += [
        f"Side effect: {table.row_for(sum(play.dice.throw(3, 6))).text}."
        for _ in range(drug.side_effects)
    ]
    if drug.addiction_difficulty and name not in sheet.addictions:
        needed, (total, working) = (
            drug.addiction_difficulty + sheet.doses.get(name, 0),
            roll_check(play, sheet, "WIL"),
        )
        sheet.addictions += [name] if total < needed else []
        lines.append(
            f"WIL {total} against {needed}: {working}. "
            f"{'Addicted.' if total < needed else 'Not addicted.'}"
        )
    sheet.doses[name] = sheet.doses.get(name, 0) + 1
    return lines
