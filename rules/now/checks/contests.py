"""Chases and other contests: two pools, and the first to run out loses."""

from dataclasses import dataclass
from math import ceil

from rules.core.errors import RuleError
from rules.engine.actions import Preview
from rules.engine.context import Context
from rules.engine.countdown.pool import Countdown
from rules.engine.game import CheckRequest
from rules.now.catalogue.tables import CHASES
from rules.now.catalogue.vehicles import Vehicle
from rules.now.character.dice_pools import Pool, PoolRoll, best_skill
from rules.now.character.situation import Claim, Situation
from rules.now.checks import driving, events
from rules.now.checks.check import situation_of
from rules.now.effects import rolls, running
from rules.now.effects.events import Attempted
from rules.now.effects.fight import NowActor
from rules.now.effects.harm import check_awake
from rules.now.effects.mods import Mods, prepare_check

KINDS = (*CHASES, "Tailing", "Interrogation", "Other")
MOST_DICE = 100
# What gear asks of the table, and an interrogation answers.
QUESTIONING = "to interrogate"
# What each side rolls: the one who begins it, and then the other.
CHECKS = {"Tailing": ("AGI", "INT"), "Interrogation": ("CHA", "WIL"), "Other": ("WIL", "WIL")}
SKILLS = {
    "AGI": ("stealth",),
    "INT": ("perception",),
    "CHA": ("interrogation", "intimidation", "bluffing"),
    "WIL": ("resistance",),
}


@dataclass
class Side:
    name: str
    pool: Countdown
    # The dice of its usual opposed check.
    dice: int
    # A figure that stands in for the roll, as MENTAL DEFENSE does under questioning.
    fixed: int = 0
    # The stored character whose sheet is rolled, and whether a player may roll it themselves.
    character: str = ""
    is_played: bool = False
    vehicle_speed: int = 0
    # What its player has rolled for the coming round.
    rolled: PoolRoll | None = None
    vehicle: str = ""


@dataclass
class Contest:
    kind: str
    sides: tuple[Side, Side]
    round: int = 0

    @property
    def is_over(self) -> bool:
        return not all(side.pool.dice for side in self.sides)

    @property
    def winner(self) -> str:
        left = [side.name for side in self.sides if side.pool.dice]
        return left[0] if len(left) == 1 else ""

    def check_open(self) -> None:
        if self.is_over:
            raise RuleError("That contest is over.")

    def usually_rolled(self, place: int, actor: NowActor) -> tuple[str, str]:
        """The attribute and the skill."""
        terrain = CHASES.get(self.kind)
        attribute = "SPEED" if terrain else CHECKS[self.kind][place]
        return attribute, best_skill(actor.sheet, *terrain.skills if terrain else SKILLS[attribute])

    def usual_check(self, context: Context, place: int, actor: NowActor) -> Situation:
        attribute, skill = self.usually_rolled(place, actor)
        at = rolls.checking(
            context,
            actor,
            attribute,
            skill=skill,
            purposes=self._purposes,
            foe=self._rival(context, place),
        )
        claims = {QUESTIONING: Claim()} if (self.kind, place) == ("Interrogation", 0) else {}
        return at.rolling(vehicle_speed=self.speed_of_vehicle(place, actor), claims=claims)

    def speed_of_vehicle(self, place: int, actor: NowActor) -> int:
        """As it is now, since a boost can be used in the middle of a chase."""
        side = self.sides[place]
        if side.vehicle not in actor.sheet.catalogue[Vehicle]:
            return side.vehicle_speed
        return driving.speed_of(actor.sheet, self.kind, side.vehicle)

    def _rival(self, context: Context, place: int) -> NowActor | None:
        return context.actors.get(self.sides[1 - place].character)

    @property
    def _purposes(self) -> list[str]:
        return ["opposed", *["chase"] * (self.kind in CHASES)]

    def roll_side(self, context: Context, place: int, actor: NowActor, order: CheckRequest) -> None:
        """For the coming round. With no `what`, it is the usual check."""
        self.check_open()
        check_awake(actor)
        side = self.sides[place]
        if side.rolled:
            raise RuleError(f"{side.name} has rolled for this round.")
        at = self.usual_check(context, place, actor)
        if order.what:
            at = situation_of(
                context, actor, order.what, self._purposes, self._rival(context, place)
            )
            at = at.rolling(vehicle_speed=self.speed_of_vehicle(place, actor))
        mods = Mods.read(actor.sheet, order.mods, order.luck)
        at, extras = prepare_check(context, actor, at, mods)
        if context.is_preview:
            parts = rolls.pool_for(context, at, extras).all_parts
            context.emit(Preview(actor.who, parts, "d6", 0, None))
            return
        side.rolled = rolls.roll_check(context, at, extras)
        context.emit(Attempted(actor.who, "the coming round", side.rolled))

    def play_round(self, context: Context, counts: tuple[int, int] | None = None) -> None:
        """`counts` are the dice of this round's opposed check, if it is not the usual one."""
        self.check_open()
        self.round += 1
        for side in self.sides:
            step = side.pool.tick(context.dice)
            context.emit(events.ContestPoolRolled(side.name, step.faces, step.after))
        if not self.is_over:
            efforts = [self._effort(context, at, counts[at] if counts else None) for at in (0, 1)]
            one, other = (
                e.total if e.dice else s.fixed for e, s in zip(efforts, self.sides, strict=True)
            )
            loser = None if one == other else self.sides[(one or 0) > (other or 0)]
            if loser:
                loser.pool.remove(1)
            context.emit(events.ContestRound(tuple(efforts), loser.name if loser else ""))
        for side in self.sides:
            side.rolled = None
            if self.kind in CHASES and (actor := context.actors.get(side.character)):
                running.pass_rounds(actor.sheet, 1)
        if self.is_over:
            context.emit(events.ContestEnded(self.winner))

    def _effort(self, context: Context, place: int, count: int | None) -> events.Effort:
        side = self.sides[place]
        if side.rolled:
            roll = side.rolled
        elif count is None and side.fixed:
            return events.Effort(side.name)
        elif count is None and (actor := context.actors.get(side.character)):
            roll = rolls.roll_check(context, self.usual_check(context, place, actor))
        else:
            roll = Pool({"": side.dice if count is None else count}).roll(context.dice)
        return events.Effort(side.name, roll.total, max(roll.dice, 1))

    def obstacle(self, context: Context) -> None:
        self.check_open()
        faces = context.dice.throw(2, 6)
        row = CHASES[self.kind].row_for(sum(faces))
        context.emit(events.ObstacleRolled(tuple(faces), row.text, row.detail))


def chase_pool(kind: str, feet: int) -> int:
    return min(ceil(feet / CHASES[kind].feet_per_die), MOST_DICE)
