"""Moving on the map: what it costs, where is worth going, and the overwatch that interrupts it."""

from collections.abc import Callable, Iterator
from itertools import islice

from rules.core.errors import RuleError
from rules.engine.actions import Intent, Move
from rules.engine.context import Context
from rules.engine.encounter import walking
from rules.engine.encounter.tokens import feet_between, is_within, map_of, space_of
from rules.engine.encounter.turns import ATTACK
from rules.engine.encounter.walking import Stride, Walker
from rules.engine.grid.sight import Sight, can_see, sight
from rules.engine.grid.squares import Space, Square
from rules.engine.grid.terrain import COVER, SOLID
from rules.engine.prompts import ANSWER
from rules.now.character.resolver import figure, is_immune, score
from rules.now.character.situation import Situation
from rules.now.combat import closeness, events, positions
from rules.now.combat.shot import Shot
from rules.now.combat.turns import Rounds, Walk
from rules.now.effects import harm, running
from rules.now.effects.events import LeftToTheGm
from rules.now.effects.fight import NowActor, situation

NowContext = Context[NowActor, Rounds]
OVERWATCH, FIRE, HOLD = "overwatch", "Fire", "Hold"
# These bound the work of finding squares to offer.
MOST_FOES_WEIGHED, MOST_SQUARES_WEIGHED = 2, 16


def speed_of(actor: NowActor, at: Situation) -> int:
    """In squares. It is refused if they cannot move."""
    if speed := figure(actor.sheet, "SPEED", at):
        return speed
    held = [each for each in (harm.GRABBED, harm.IMMOBILIZED) if each in actor.sheet.conditions]
    how = "." if is_immune(at, "being moved") else ": try /combat do action: escape."
    why = f"They are {held[0]}{how}" if held else "Their SPEED is 0."
    raise RuleError(f"{actor.name} cannot move. {why}")


def stride_of(context: NowContext, actor: NowActor) -> Stride:
    harm.check_can_act(actor)
    if free := context.encounter.free_moves.get(actor.id):
        return free[0]
    return Stride(speed_of(actor, situation(context, actor)))


def pay_to_move(context: NowContext, actor: NowActor) -> None:
    context.encounter.pay(context, actor, 1)
    if actor.id in context.encounter.disarmed:
        context.encounter.disarmed.remove(actor.id)


def note_move(context: NowContext, actor: NowActor) -> None:
    running.lose_what_was_readied(context, actor)
    for each in context.actors.values():
        if each.state.side != actor.state.side and each.knows(actor):
            context.encounter.cue(each, "foe moves", actor.id, feet_between(context, each, actor))


def set_out(context: NowContext, actor: NowActor, path: list[Square]) -> None:
    fight = context.encounter
    if fight.walk or fight.shot:
        raise RuleError("A question is waiting. /combat status shows it.")
    if fear := closeness.feared_at(context, actor, path[-1]):
        if not context.is_gm:
            raise RuleError(f"{actor.name} is {fear}, and cannot go nearer to what frightens them.")
        context.emit(LeftToTheGm(actor.who, fear, "They have gone nearer to what frightens them"))
    if is_free := bool(fight.free_moves.get(actor.id)):
        fight.free_moves[actor.id].pop(0)
    else:
        pay_to_move(context, actor)
    note_move(context, actor)
    fight.walk = Walk(mover=actor.id, at=fight.squares[actor.id], path=path, is_free=is_free)


def advance(context: NowContext, walk: Walk) -> None:
    fight, mover = context.encounter, context.actors.get(walk.mover)
    if not (mover and _can_go_on(context, mover, walk)):
        fight.walk = None
    elif walk.has_begun and (watcher := next(_watchers(context, mover, walk), None)):
        if mover.state.hidden and not watcher.state.hidden:
            fight.reveal(context, mover)
        walk.asked.append(watcher.id)
        question = events.MayFire(watcher.who, mover.who)
        fight.ask(context, watcher, question, [FIRE, HOLD], Intent(OVERWATCH, watcher.id))
    elif not walk.path:
        fight.walk, fight.shot = None, _if_still_in_reach(context, mover, walk.then)
    else:
        left = walking.walk(context, mover, walk.path, lambda: any(_watchers(context, mover, walk)))
        mover.sheet.squares_moved += len(walk.path) - len(left) if left is not None else 0
        walk.path, walk.at, walk.has_begun = left or [], fight.squares[mover.id], True
        fight.walk = None if left is None else walk


def _if_still_in_reach(context: NowContext, mover: NowActor, shot: Shot | None) -> Shot | None:
    target = context.actors.get(shot.strikes[0].target) if shot and shot.strikes else None
    return shot if shot and target and feet_between(context, mover, target) <= shot.feet else None


def _can_go_on(context: NowContext, mover: NowActor, walk: Walk) -> bool:
    """A shot, a trip or the GM may have changed things since it began."""
    space = space_of(context, mover)
    if not space or space.corner != walk.at or harm.why_cannot_act(mover):
        return False
    is_stopped = harm.PRONE in mover.sheet.conditions or not figure(mover.sheet, "SPEED")
    is_open = all(map_of(context).fits(space.at(each)) for each in walk.path)
    return is_open and (walk.is_free or not is_stopped)


def _watchers(context: NowContext, mover: NowActor, walk: Walk) -> Iterator[NowActor]:
    """Those on overwatch to whom the mover is Open just now, and who have yet to be asked."""
    fight, there = context.encounter, space_of(context, mover)
    if context.is_preview or not there or not fight.watching or fight.cover_of(context, mover):
        return
    for key in (key for key, how in fight.watching.items() if how == OVERWATCH):
        watcher, earlier = context.actors.get(key), fight.shot_at.get(key, [])
        if not watcher or key in walk.asked or watcher.state.side == mover.state.side:
            continue
        is_known = watcher.knows(mover) or mover.id in fight.in_fog
        has_a_shot = mover.id not in earlier and len(earlier) < max(score(watcher.sheet, "INT"), 1)
        is_awaited = fight.watched.get(key, "") in ("", mover.id)
        if is_known and has_a_shot and is_awaited and (here := space_of(context, watcher)):
            is_open = sight(map_of(context), here, there) is Sight.OPEN
            if is_open and positions.gun_for(context, watcher, here.distance_to(there)):
                yield watcher


def answer(move: Move[NowActor, Rounds]) -> None:
    context, watcher, fight = move.context, move.actor, move.context.encounter
    mover = context.actors.get(fight.walk.mover) if fight.walk else None
    here, there = space_of(context, watcher), mover and space_of(context, mover)
    gun = here and there and positions.gun_for(context, watcher, here.distance_to(there))
    if move[ANSWER] != FIRE or not (mover and gun):
        context.emit(events.HeldFire(watcher.who))
        return
    if watcher.state.hidden and not mover.state.hidden:
        fight.reveal(context, watcher)
    fight.attack(Move(context, Intent(ATTACK, watcher.id, (mover.id,), {"weapon": gun.name})))


def useful_squares(walker: Walker) -> Iterator[tuple[Square | None, str]]:
    """Against the nearest foes, and the last one that they attacked."""
    context, actor, foes = walker.context, walker.actor, walker.foes()
    last = context.encounter.standing_target(context, actor)
    for foe in sorted(foes, key=lambda each: each is not last)[:MOST_FOES_WEIGHED]:
        yield from _against(walker, foe, foes[foe])
    terrain = walker.grid.terrain
    height = terrain.feet_up(walker.space)
    yield walker.first_where(lambda space: terrain.feet_up(space) > height), "Higher ground"
    if (pin := context.encounter.pins.get(actor.id)) and pin.turns_at(walker.space.corner):
        yield walker.first_where(lambda space: not pin.turns_at(space.corner)), "No longer pinned"
    yield from walking.usual_squares(walker)


def _against(walker: Walker, foe: NowActor, there: Space) -> Iterator[tuple[Square | None, str]]:
    context, actor, grid = walker.context, walker.actor, walker.grid
    spaces = [walker.space.at(each) for each in walker.reach]

    def is_sheltered(space: Space) -> bool:
        around = (each for square in space.squares for each in (square, *square.neighbours()))
        known = filter(grid.terrain.holds, filter(walker.knows, around))
        return any(grid.terrain.at(e) & (COVER | SOLID) or grid.segments_in(e) for e in known)

    def first(candidates: Iterator[Space], holds: Callable[[Space], object]) -> Square | None:
        return next((e.corner for e in islice(candidates, MOST_SQUARES_WEIGHED) if holds(e)), None)

    sheltered = filter(is_sheltered, spaces)
    yield first(sheltered, lambda e: sight(grid, there, e) is Sight.COVER), f"Cover from {foe.name}"
    beside = (each for each in spaces if is_within(grid, each, there, 1))
    flank = first(beside, lambda each: positions.flanks(context, actor, each, foe, there))
    yield flank, f"Flanks {foe.name}"
    if not positions.gun_for(context, actor, 1):
        return
    count = positions.crossfire_on(context, actor, foe, there)
    now = count(walker.space)
    wider = (each for each in spaces if count(each) > now)
    yield first(wider, lambda each: can_see(grid, each, there)), f"Crossfire on {foe.name}"
