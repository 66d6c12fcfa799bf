"""Who acts first."""

from collections.abc import Mapping, Sequence

from rules.engine.context import Context
from rules.engine.events import GM, TABLE
from rules.now.character.dice_pools import Pool, modify
from rules.now.character.sorts import takes_turns
from rules.now.checks.check import initiative_check
from rules.now.combat import events
from rules.now.effects import rolls
from rules.now.effects.fight import NowActor


def roll_initiative(
    context: Context[NowActor],
    actors: Sequence[NowActor],
    standings: dict[str, list[int]],
    groups: Mapping[str, str],
) -> None:
    """A tie goes to the Augmented, then to the higher AGI, and then to a die.

    Those who share a turn share one roll.
    """
    leaders = {groups.get(key, key): key for key in reversed(standings)}
    rolling = [e for e in actors if leaders.setdefault(groups.get(e.id, e.id), e.id) == e.id]
    for actor in rolling:
        sheet = actor.sheet
        ties = [int(sheet.heritage == "Augmented"), sheet.attributes["AGI"]]
        standings[actor.id] = [_total(context, actor), *ties] if takes_turns(sheet) else [0]
    for actor in rolling:
        mine = standings[actor.id][:3]
        if mine[0] and sum(other[:3] == mine for other in standings.values()) > 1:
            standings[actor.id] += context.dice.throw(1, 6)
    for actor in actors:
        standings[actor.id] = list(standings[leaders[groups.get(actor.id, actor.id)]])
    rolled = [each for each in actors if standings[each.id][0]]
    rolled.sort(key=lambda each: standings[each.id], reverse=True)
    order = tuple(events.Initiative(each.who, standings[each.id][0]) for each in rolled)
    if order:
        is_seen = not all(each.state.hidden for each in rolled)
        context.emit(events.InitiativeRolled(order, audience=TABLE if is_seen else GM))


def _total(context: Context[NowActor], actor: NowActor) -> int:
    sheet, at = actor.sheet, initiative_check(context, actor)
    if printed := not sheet.block and sheet.pool:
        at = at.rolling(attributes=["INT"])
        pool = modify(context.house, Pool({"initiative": printed}), at, rolls.NO_EXTRAS, True)
    else:
        pool = rolls.pool_for(context, at)
    total = rolls.roll_pool(context, pool, at).total
    rolls.finish(at)
    return total
