"""The two sides of a contest, and what the table may know of them."""

from typing import Any

from bot.store.models import Character
from bot.store.unit_of_work import UnitOfWork
from cogs.wording import lines_for
from rules.core.errors import RuleError
from rules.core.names import fold
from rules.engine.actors import Actor
from rules.engine.context import Context
from rules.engine.game import CheckRequest, CheckResult
from rules.engine.secrecy import THE_TABLE
from rules.registry import GAMES

# A character, one of the GM's in this channel's combat, or a creature from the book.
Side = Character | Actor[Any]


def game_of(side: Side) -> str:
    game: str = side.sheet.game if isinstance(side, Actor) else side.game
    return game


def enter(table: UnitOfWork, side: Side, game: str) -> Actor[Any]:
    if isinstance(side, Actor):
        table.context.actors[side.id] = side
        return side
    table.characters.sheet_as(side, GAMES[game].sheet)
    actor = table.enter(side)
    actor.state.hidden = side.hidden
    return actor


async def rival_named(table: UnitOfWork, typed: str, game: str) -> Side:
    if not await table.characters.named(typed) and (foe := await foe_named(table, typed, game)):
        return foe
    return await table.characters.get(typed)


async def foe_named(table: UnitOfWork, typed: str, game: str) -> Actor[Any] | None:
    fight = await table.combats.find()
    if fight and fight.row.game == game:
        viewer = fight.viewer(table.origin.user_id)
        for each in fight.context.actors.values():
            if fold(each.name) == fold(typed) and each.gm_run and viewer.knows(each.who):
                return Actor(each.id, each.sheet, each.state)
    return _from_the_book(table, typed, game)


async def caller_of(table: UnitOfWork, key: str, game: str) -> Side | None:
    """Whoever began a contest, hidden or not. None if they have gone since."""
    if found := await table.characters.with_ids([key]):
        return found[key]
    fight = await table.combats.find()
    if fight and fight.row.game == game and (each := fight.context.actors.get(key)):
        return Actor(each.id, each.sheet, each.state)
    return _from_the_book(table, key, game)


def _from_the_book(table: UnitOfWork, typed: str, game: str) -> Actor[Any] | None:
    if not (combat := GAMES[game].combat):
        return None
    catalogue = table.context.catalogue
    name = next((each for each in combat.foes(catalogue) if fold(each) == fold(typed)), "")
    sheet = combat.spawn(catalogue, name) if name else None
    return Actor.alone(name, name, table.characters.at_table(sheet), gm_run=True) if sheet else None


def contest(
    one: str, order: CheckRequest, other: str, answer: CheckRequest, context: Context
) -> CheckResult:
    first, second = context.actors[one], context.actors[other]
    game = GAMES[first.sheet.game]
    rule = game.need(game.need(game.checks, "checks").contest, "contests")
    if first is second:
        raise RuleError("A contest takes two characters.")
    return rule(context, first, order, second, answer)


def told_to_the_table(context: Context, seen: Actor[Any], has_won: bool | None) -> list[str]:
    """A game's account of it is kept from the table if it is about someone hidden."""
    outcome = {True: "wins", False: "loses", None: "draws"}[has_won]
    return lines_for(THE_TABLE, context.events) or [f"{seen.name} {outcome}"]
