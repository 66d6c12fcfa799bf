"""Checks that a rule calls for."""

from collections.abc import Collection

from rules.engine.context import Context
from rules.now.character.dice_pools import (
    Extras,
    Pool,
    PoolRoll,
    base_pool,
    modify,
    settle_attribute,
)
from rules.now.character.situation import Roll, Situation
from rules.now.character.sorts import creature_of
from rules.now.character.stats import spend
from rules.now.effects import events, running
from rules.now.effects.fight import NowActor, situation

NO_EXTRAS = Extras()


def checking(
    context: Context,
    actor: NowActor,
    *attributes: str,
    skill: str = "",
    purposes: Collection[str] = (),
    foe: NowActor | None = None,
) -> Situation:
    """The situation of a check. Of several attributes, the best will be rolled."""
    ranks = actor.sheet.rank(skill) if skill else 0
    return situation(context, actor, foe, Roll(purposes, (), attributes, skill, ranks))


def pool_for(context: Context, at: Situation, extras: Extras = NO_EXTRAS) -> Pool:
    at = settle_attribute(at)
    if printed := _printed(at):
        return modify(context.house, Pool(printed), at, extras, printed=True)
    return modify(context.house, base_pool(context.house, at, extras), at, extras)


def _printed(at: Situation) -> dict[str, int]:
    """A stat block has its own pools for these."""
    block = creature_of(at.sheet)
    if block and "initiative" in at.roll.purposes and block.initiative:
        return {"initiative": block.initiative}
    is_perception = (*at.roll.attributes, at.roll.skill) == ("INT", "perception")
    return {"perception": block.perception} if block and is_perception and block.perception else {}


def roll_pool(context: Context, pool: Pool, at: Situation) -> PoolRoll:
    """It spends the pool's LUCK, and the effects that were for one roll."""
    spend(at.sheet, pool.bonus)
    roll = pool.roll(context.dice)
    running.note_use(at)
    return roll


def finish(at: Situation) -> None:
    """The roll is over, with all that it set off."""
    running.note_use(at)
    running.clear_spent(at.sheet, at.roll.using)
    if at.foe:
        running.clear_spent(at.foe.sheet)


def roll_check(context: Context, at: Situation, extras: Extras = NO_EXTRAS) -> PoolRoll:
    roll = roll_pool(context, pool_for(context, at, extras), at)
    finish(at)
    return roll


def attempt(
    context: Context,
    actor: NowActor,
    task: str,
    at: Situation,
    needed: int,
    extras: Extras = NO_EXTRAS,
) -> bool:
    """Roll against a difficulty, and report it."""
    pool = pool_for(context, at, extras)
    roll = None if pool.certain_by else roll_pool(context, pool, at)
    finish(at)
    success = roll is None or roll.total >= needed
    context.emit(events.Attempted(actor.who, task, roll, needed, success))
    return success
