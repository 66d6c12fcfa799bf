"""/check: an action roll from the sheet, alone or in a contest."""

from collections.abc import Mapping

from rules.core.errors import RuleError
from rules.core.names import find, fold, suggestion
from rules.dice.mechanics.action_roll import ActionRoll, Outcome, every_roll
from rules.engine.actions import Chance, Pick, Preview, unexplained
from rules.engine.context import Context, read_mods
from rules.engine.events import About, Fact, Rolled, Secret, Who
from rules.engine.game import CheckRequest, CheckResult
from rules.narcissist.building.advancement import Crasher, mark_success
from rules.narcissist.catalogue import Benefit, Bonus, SkillInfo, Weapon, weapon_named
from rules.narcissist.character.ratings import (
    Contest,
    RatedRoll,
    Rating,
    condition,
    rating_of,
    thrust_category,
    trained_name,
)
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.character.skills import TITLES, family_of, read_title, title_name

CONCEALED = "concealed"
MODIFIER = Pick("mods.number", "Modifier", unexplained(f"{n:+}" for n in (3, 2, 1, -1, -2, -3)))


class Outclassed(About):
    """A task so far below the title that it succeeds with no roll."""

    skill: str


class Checked(Rolled):
    roll: RatedRoll


class LuckyRerolled(Rolled):
    rolls: tuple[RatedRoll, ...]
    # Which of the two counts.
    kept: int


class Contestant(Fact):
    who: Who
    roll: RatedRoll
    margin: Secret[int]
    is_superior: bool


class ContestSettled(Rolled):
    sides: tuple[Contestant, ...]
    winner: Who | None


def checkable(sheet: NarcissistSheet) -> list[str]:
    return [*sheet.skills, *sheet.attributes, *sheet.catalogue[SkillInfo]]


def situations(sheet: NarcissistSheet) -> dict[str, Bonus]:
    """The benefits that help, or hinder, only when the player says that they apply."""
    held = filter(None, map(sheet.catalogue[Benefit].get, sheet.benefits))
    return {benefit.name: bonus for benefit in held for bonus in benefit.bonuses}


def modifiers(sheet: NarcissistSheet) -> list[str]:
    weapons = sheet.catalogue[Weapon].values()
    hidden = [f"{CONCEALED} {each.name}" for each in weapons if each.concealment is not None]
    return [*situations(sheet), *hidden]


def picks(context: Context, actor: Crasher, values: Mapping[str, str]) -> list[Pick]:
    sheet = actor.sheet
    own = {name: str(rating_of(sheet, name).total) for name in (*sheet.attributes, *sheet.skills)}
    others = {name: "Untrained" for name in sheet.catalogue[SkillInfo] if name not in own}
    helps = {name: f"{bonus.amount:+}" for name, bonus in situations(sheet).items()}
    return [
        Pick("what", "Attribute or skill", own | others),
        Pick("vs", "Difficulty", unexplained(TITLES)),
        Pick("mods.own", "Benefits that could apply", helps, 5),
        MODIFIER,
    ]


def _concealment(sheet: NarcissistSheet, word: str) -> tuple[str, int]:
    """What a hidden weapon adds to the roll to notice it."""
    weapons = sheet.catalogue[Weapon]
    weapon = weapons[weapon_named(weapons, word[len(CONCEALED) :].strip())]
    if weapon.concealment is None:
        raise RuleError(f"The {weapon.name} cannot be concealed, so it is seen with no roll.")
    return f"{CONCEALED} {weapon.name}", weapon.concealment


def rating_for(actor: Crasher, what: str, mods: str) -> Rating:
    sheet = actor.sheet
    if state := condition(sheet):
        raise RuleError(f"{actor.name} is {state}.")
    known = {fold(name): name for name in checkable(sheet)}
    if fold(family_of(what)) not in known and not trained_name(sheet, family_of(what)):
        hint = suggestion(what, known.values()) or " Add a new skill with /character set."
        raise RuleError(f"{actor.name} has no “{what[:50]}” to roll.{hint}")
    name = known.get(fold(what), what[:50])
    amount, words = read_mods(mods)
    rating = rating_of(sheet, name).adjusted("modifier", amount)
    for word in [each for each in words if fold(each).startswith(CONCEALED)]:
        rating.adjusted(*_concealment(sheet, word))
        words.remove(word)
    for benefit in (
        find(word, situations(sheet), "benefit of yours that applies") for word in words
    ):
        bonus = situations(sheet)[benefit]
        if bonus.on and not {name, family_of(name), sheet.attribute_for(name)} & set(bonus.on):
            raise RuleError(f"{benefit} applies to {' or '.join(bonus.on)}.")
        rating.adjusted(benefit, bonus.amount)
    return rating


def against_difficulty(rating: Rating, difficulty: int) -> Rating | None:
    """None if the task is so far below the title that no roll is needed."""
    if rating.outclasses(difficulty):
        return None
    # A bare attribute meets a difficulty as a Novice would.
    lead = (rating.title or 0) - difficulty
    return rating.adjusted(f"{title_name(difficulty)} task", min(lead, 1))


def read_difficulty(text: str) -> int:
    if (title := read_title(text)) is None:
        raise RuleError(
            "A difficulty is a title: Novice, Apprentice, Journeyman, Master or Grandmaster."
        )
    return title


def check(context: Context, actor: Crasher, order: CheckRequest) -> CheckResult:
    rating, sheet = rating_for(actor, order.what, order.mods), actor.sheet
    if categories := rating.thrust_category - thrust_category(sheet.universe.thrust):
        rating.scaled(categories)
    is_certain = order.vs and not against_difficulty(rating, read_difficulty(order.vs))
    if context.is_preview:
        odds = sum(p for roll, p in every_roll(rating.total) if is_certain or roll.outcome.success)
        parts = {rating.name: rating.base, **rating.modifiers}
        context.emit(Preview(actor.who, parts, "", 0, Chance(actor.who, min(odds, 1))))
    if is_certain:
        context.emit(Outclassed(actor.who, rating.name))
        return CheckResult(True)
    roll = rating.roll(context.dice)
    if order.luck:
        return _with_luck(context, actor, rating, roll)
    context.emit(Checked(actor.who, RatedRoll.of(actor.who, rating, roll)))
    mark_success(context, actor, rating.name, roll.outcome)
    can_reroll = "Lucky" in sheet.benefits and not sheet.lucky_used and not roll.outcome.success
    token = f"{roll.rating} {roll.die} {roll.confirm or 0} {rating.name[:50]}"
    return CheckResult(roll.outcome.success, ("Lucky re-roll", token) if can_reroll else None)


def lucky_reroll(context: Context, actor: Crasher, token: str) -> CheckResult:
    total, die, confirm, name = token.split(" ", 3)
    first = ActionRoll(int(total), int(die), int(confirm) or None)
    return _with_luck(context, actor, Rating(name, first.rating, None), first)


def _with_luck(context: Context, actor: Crasher, rating: Rating, first: ActionRoll) -> CheckResult:
    sheet = actor.sheet
    if "Lucky" not in sheet.benefits or sheet.lucky_used:
        raise RuleError(f"{actor.name} has no Lucky re-roll left tonight.")
    sheet.lucky_used = True
    rolls = first, rating.roll(context.dice)
    best = max(rolls, key=lambda roll: (-list(Outcome).index(roll.outcome), roll.margin))
    shown = tuple(RatedRoll.of(actor.who, rating, each) for each in rolls)
    context.emit(LuckyRerolled(actor.who, shown, rolls.index(best)))
    mark_success(context, actor, rating.name, best.outcome)
    return CheckResult(best.outcome.success)


def contest(
    context: Context, one: Crasher, order: CheckRequest, other: Crasher, reply: CheckRequest
) -> CheckResult:
    if order.luck or reply.luck:
        raise RuleError("A Lucky re-roll is for a check on its own.")
    if order.vs:
        raise RuleError("A contest has no difficulty. Leave out vs, or put a penalty in mods.")
    sides = one, other
    ratings = rating_for(one, order.what, order.mods), rating_for(other, reply.what, reply.mods)
    result = Contest.between(*ratings, context.dice)
    shown = []
    for side, actor in enumerate(sides):
        roll = RatedRoll.of(actor.who, ratings[side], result.rolls[side])
        shown.append(Contestant(actor.who, roll, result.margin(side), result.is_superior(side)))
    winner = None if result.winner is None else sides[result.winner].who
    context.emit(ContestSettled((other if one.state.hidden else one).who, tuple(shown), winner))
    for actor, each in zip(sides, shown, strict=True):
        mark_success(context, actor, each.roll.skill, each.roll.outcome)
    return CheckResult(None if result.winner is None else result.winner == 0)
