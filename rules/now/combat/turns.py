"""The order of a combat: an ambush turn, initiative, and then two actions each."""

from typing import NamedTuple

from pydantic import BaseModel

from rules.core.errors import RuleError
from rules.core.names import fold
from rules.engine.context import Context
from rules.engine.encounter.tokens import feet_between
from rules.engine.grid.squares import Square
from rules.engine.grid.terrain import SMOKE
from rules.now.character.dice_pools import Pool
from rules.now.character.resolver import resolve
from rules.now.character.sorts import takes_turns
from rules.now.character.stats import health_left
from rules.now.combat import events
from rules.now.combat.free_attacks import follow_ups, follows_a_move
from rules.now.combat.initiative import roll_initiative
from rules.now.combat.pinning import Pin, Spot
from rules.now.combat.shot import COVER, HEAVY_COVER, Shot
from rules.now.combat.weapons import by_merit
from rules.now.effects import clocks, harm, limits, running, triggers
from rules.now.effects.events import LeftToTheGm
from rules.now.effects.fight import Fight, NowActor, add_to, situation

NowContext = Context[NowActor]


class Throw(NamedTuple):
    """The weapon is a launcher, or the grenade itself."""

    weapon: str
    grenade: str
    # What was named for the throw, which counts for its blast too.
    increments: int = 0
    dice: int = 0
    luck: int = 0


class Delay(NamedTuple):
    actions_left: int
    actions_allowed: int | None
    exploited: bool


class Cue(BaseModel):
    """Something that has happened to `owner`, and that they may have an answer to."""

    owner: str
    cue: str
    other: str = ""
    # On a map: how far from them it happened.
    feet: int = 0
    # The entries that have been used, or turned down.
    settled: list[str] = []


class Walk(BaseModel):
    """A move on the map, which overwatch can interrupt."""

    mover: str
    at: Square
    # The steps that are left.
    path: list[Square]
    has_begun: bool = False
    is_free: bool = False
    asked: list[str] = []
    # The attack that a charge ends in.
    then: Shot | None = None


class Cloud(NamedTuple):
    """A grenade's smoke. It clears as the thrower's turn starts in that round."""

    squares: list[Square]
    thrower: str
    last_round: int


class Rounds(Fight):
    initiative: dict[str, list[int]] = {}
    ambushers: list[str] = []
    # What the current turn allowed when it was last looked at, since a condition can change that.
    actions_allowed: int | None = None
    # By each combatant, from a gun that holds only so many.
    grenades_fired: dict[str, int] = {}
    # By each combatant and gun: the special ammunition that is in it, or "" for the usual.
    loaded: dict[str, dict[str, str]] = {}
    # The last weapon that each has used from their own gear.
    last_own_weapon: dict[str, str] = {}
    is_turn_over: bool = False
    exploited: bool = False
    # The turns that have been put off, as they stood.
    delayed: dict[str, Delay] = {}
    # Overwatch or suppression, until the start of the watcher's next turn.
    watching: dict[str, str] = {}
    # Whom each watcher has shot at since, and whom each suppressor covers.
    shot_at: dict[str, list[str]] = {}
    covering: dict[str, str] = {}
    # For whom each watches.
    watched: dict[str, str] = {}
    # Grenades that went wide, whose blast can be rolled until the thrower's next turn.
    strays: dict[str, Throw] = {}
    xp_earned: dict[str, int] = {}
    pins: dict[str, Pin] = {}
    clouds: list[Cloud] = []
    # What has to be settled before play goes on: the cues in order, the attack, and the move.
    cues: list[Cue] = []
    shot: Shot | None = None
    walk: Walk | None = None

    def next_turn(self, context: NowContext) -> None:
        self.is_turn_over = True

    def suspend_turn(self, context: NowContext) -> None:
        self._put_off()

    def _put_off(self) -> None:
        self.delayed[self.queue[0]] = Delay(self.actions_left, self.actions_allowed, self.exploited)
        self.is_turn_over = True

    def put_first(self, key: str) -> None:
        """In this round too: at once if nobody has acted in the turn, and else next."""
        super().put_first(key)
        if key not in self.queue[1:]:
            return
        current, rest = self.queue[0], [each for each in self.queue[1:] if each != key]
        is_fresh = self.actions_left == self.actions_allowed
        self.queue = [current, key, *[current] * is_fresh, *rest]
        if is_fresh:
            self._put_off()

    def keep_place(self, key: str) -> None:
        """A newcomer has everyone sorted again, and equals stay as they were."""
        at = self.ids.index(key)
        neighbour = self.ids[at - 1] if at else self.ids[1 % len(self.ids)]
        self.initiative[key] = list(self.initiative[neighbour])
        self.goes_first = [each for each in self.goes_first if each != key]
        self.goes_first += [key] * (neighbour in self.goes_first)

    def cue(self, owner: NowActor, name: str, other: str = "", feet: int = 0) -> None:
        if triggers.has_any(owner, name):
            self.cues.append(Cue(owner=owner.id, cue=name, other=other, feet=feet))

    def has_turn_ended(self, context: NowContext) -> bool:
        """It brings the count of actions up to date first."""
        actor = context.actors.get(self.current or "")
        if self.is_turn_over or not actor or actor.sheet.dead or not takes_turns(actor.sheet):
            return True
        allowed, before = self._allowance(context, actor), self.actions_allowed
        self.actions_left += 0 if before is None else allowed - before
        self.actions_allowed = allowed
        if self.spare_actions.get(actor.id, 0) > 0:
            self.actions_left += self.spare_actions.pop(actor.id)
        has_more = self.free_attacks.get(actor.id) or self.free_moves.get(actor.id)
        if self.actions_left <= 0 and not (has_more or actor.gm_run):
            has_more = follows_a_move(actor.sheet)
        return not allowed or (self.actions_left <= 0 and not has_more)

    def _allowance(self, context: NowContext, actor: NowActor) -> int:
        usual = harm.ACTIONS if self.round else 1
        return max(resolve("actions", usual, situation(context, actor)).total, 0)

    def pass_turn(self, context: NowContext) -> None:
        if (actor := context.actors.get(self.current or "")) and actor.id not in self.delayed:
            self._end_turn(context, actor)
        self.is_turn_over = False
        if self.queue or self.round or not self.ambushers:
            self.queue = self.queue[1:]
        else:
            self.queue = [key for key in self.ids if key in self.ambushers]
        if not self.queue and self.ids:
            self.put_in_order(context)
            running.count_round(context.actors.values())
            self.round, self.queue = self.round + 1, list(self.ids)
        if self.queue and (delay := self.delayed.pop(self.queue[0], None)):
            self.actions_left, self.actions_allowed, self.exploited = delay
        elif self.queue:
            self._start_turn(context, context.actors[self.queue[0]])

    def put_in_order(self, context: NowContext) -> None:
        """Initiative is rolled once, after any ambush turn."""
        if fresh := [each for key, each in context.actors.items() if key not in self.initiative]:
            roll_initiative(context, fresh, self.initiative, self.groups)
            self.ids.sort(
                key=lambda key: (key in self.goes_first, self.initiative[key]), reverse=True
            )

    def _start_turn(self, context: NowContext, actor: NowActor) -> None:
        key = actor.id
        for until_now in (
            *(self.watching, self.watched, self.shot_at, self.covering, self.strays),
            *(self.reactions_used, self.attacks_made, self.free_moves),
        ):
            until_now.pop(key, None)
        if key in self.squares:
            self.pins.setdefault(key, Pin(spots=[Spot(square=self.squares[key])]))
        due = (e for e in self.clouds if (e.last_round, e.thrower != key) <= (self.round, False))
        self.clear_smoke(context, list(due))
        if any(each.late for each in self.free_terms.get(key, ())):
            self.end_late_attacks()
        self.exploited = False
        running.count_turn(context.actors.values(), actor, is_start=True)
        clocks.start_turn(context, actor)
        for each in self.inflicted_on(actor).values():
            if each.damage_each_turn:
                harm.roll_and_hurt(
                    context, actor, each.source, Pool({each.source: each.damage_each_turn}), ""
                )
        self.actions_allowed = self._allowance(context, actor)
        conditions = actor.sheet.conditions
        if conditions and not self.actions_allowed and health_left(actor.sheet):
            context.emit(events.TurnLost(actor.who, tuple(conditions)))
        self.actions_left = self.actions_allowed + self.spare_actions.pop(key, 0)
        add_to(self.free_attacks, key, resolve("free attacks", 0, situation(context, actor)).total)
        for victim in context.actors.values() if self.inflicted else ():
            hold = self.inflicted_on(victim).get(harm.GRABBED)
            if hold and hold.by == key and hold.takes_an_attack:
                note = "Holding on takes one of this turn's attacks"
                context.emit(LeftToTheGm(actor.who, hold.source or "Grab", note, victim.who))
        self.cue(actor, "turn starts")
        for foe in context.actors.values() if key in self.squares else ():
            if foe.state.side != actor.state.side and (feet := feet_between(context, foe, actor)):
                self.cue(foe, "foe's turn starts", key, feet)

    def _end_turn(self, context: NowContext, actor: NowActor) -> None:
        self.lose_free_attacks(actor.id, [] if self.is_turn_over else follow_ups(context, actor))
        running.count_turn(context.actors.values(), actor, is_start=False)
        clocks.count_conditions(context, actor)
        limits.forget_uses(actor.sheet, "turn")
        self.actions_left, self.actions_allowed = 0, None
        self.free_moves.pop(actor.id, None)
        if actor.id in self.pins:
            self.pins[actor.id].end_turn_at(self.squares[actor.id])
        for key in [key for key, ally in self.covering.items() if ally == actor.id]:
            for until_now in (self.covering, self.watching, self.watched):
                until_now.pop(key, None)

    def clear_smoke(self, context: NowContext, clouds: list[Cloud]) -> None:
        self.clouds = [each for each in self.clouds if each not in clouds]
        staying = {square for each in self.clouds for square in each.squares}
        for square in {square for each in clouds for square in each.squares} - staying:
            if context.map and context.map.terrain.holds(square):
                context.map.terrain.mark(square, remove=SMOKE)

    def forget_map(self, context: NowContext) -> None:
        super().forget_map(context)
        self.clouds.clear()

    def forget_position(self, key: str) -> None:
        for by_position in (self.pins, self.free_moves, self.last_mods):
            by_position.pop(key, None)

    def out_of_turn(self, context: NowContext, actor: NowActor) -> str:
        has_spare = self.spare_actions.get(actor.id, 0) > 0
        return "" if has_spare else super().out_of_turn(context, actor)

    def pay(
        self, context: NowContext, actor: NowActor, cost: int, is_reaction: bool = False
    ) -> None:
        """Out of turn, a reaction's come off the next turn, and the GM's moves are free."""
        context.actions_spent += cost
        is_theirs = self.current == actor.id
        left = self.actions_left if is_theirs else max(self.spare_actions.get(actor.id, 0), 0)
        if cost > left and not (
            context.is_gm or context.is_planning or (is_reaction and not is_theirs)
        ):
            total, had = context.actions_spent, left + context.actions_spent - cost
            raise RuleError(
                f"That takes {total} action{'s' * (total > 1)}, and {actor.name} has {had} left."
            )
        if is_theirs:
            self.actions_left -= cost
        else:
            add_to(self.spare_actions, actor.id, -cost if is_reaction else -min(cost, left))

    def pay_for_attack(self, context: NowContext, actor: NowActor) -> None:
        if self.current == actor.id or actor.id not in self.watching:
            self.pay(context, actor, 1)

    def cover_of(self, context: NowContext, target: NowActor) -> str:
        """Suppressive fire is better cover if the weapon last used is automatic."""
        given = ""
        for key, ally in self.covering.items():
            if ally == target.id and (shooter := context.actors.get(key)):
                arms, last = by_merit(shooter.sheet), fold(self.last_weapon(shooter))
                arm = next((each for each in arms if fold(each.name) == last), arms[0])
                given = HEAVY_COVER if "auto" in arm.traits else given or COVER
        return given
