"""The frame of /combat. Each game fills it with its own order of turns, attacks and wounds."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel

from rules.core.copies import changed
from rules.core.errors import RuleError
from rules.core.names import one_line, unused_name
from rules.engine.actions import ANY, ONE, ONE_OR_NONE, Action, Input, Intent, Move, Pick, picks_for
from rules.engine.actors import FOES, PARTY, Actor, Combatant
from rules.engine.catalogue import Catalogue
from rules.engine.context import Context
from rules.engine.encounter import crowds, fog, order, tokens, walking
from rules.engine.encounter.base import Encounter
from rules.engine.encounter.events import CombatEnded, Hid, Joined, Left, Revealed
from rules.engine.encounter.notes import Note, note_action
from rules.engine.encounter.timers import Timer
from rules.engine.events import About, Event
from rules.engine.grid.squares import Square
from rules.engine.prompts import Prompt
from rules.engine.sheet import Sheet, number_from

S = TypeVar("S", bound=Sheet)

MOST_COMBATANTS = 30
# The ids of the actions that every game has.
ATTACK, END_TURN, DAMAGE, HEAL, LEAVE = "attack", "end turn", "damage", "heal", "leave"
AMOUNT = Input("amount", "How much", required=True, suggestions=lambda: map(str, range(1, 41)))
# The key under which an attack holds the square that it is aimed at, in place of a target.
SQUARE = "square"
KIND = Input("kind", "The kind of wound or damage")


class Npc(BaseModel, Generic[S]):
    """Someone made up for one combat, with no character of their own."""

    name: str
    sheet: S


class Combat(Encounter[Combatant], Generic[S]):
    is_sparse = True
    # Whether one attack can have several targets.
    has_areas: ClassVar[bool] = False
    # Whether a turn has room for more than an attack.
    has_long_turns: ClassVar[bool] = False
    can_delay: ClassVar[bool] = True
    # Whether the table chooses what is rolled for it.
    has_own_initiative: ClassVar[bool] = False
    kinds_of_damage: ClassVar[Sequence[str]] = ()

    # Those who are in it now, as the tracker lists them.
    ids: list[str] = []
    npcs: dict[str, Npc[S]] = {}
    # The last weapon and target of each.
    habits: dict[str, tuple[str, str]] = {}
    # What another such attack would have in its `mods`.
    last_mods: dict[str, str] = {}
    begun: bool = False
    ended: bool = False
    # A button gives the count that it was made at, so that it works once.
    moves: int = 0
    # Who is still to act, the current one first.
    queue: list[str] = []
    # Those whom the table saw before they were hidden.
    lost_from_sight: list[str] = []
    # For each of several who share a turn, the id of the first of them.
    groups: dict[str, str] = {}
    orders: crowds.Orders | None = None
    notes: list[Note] = []
    # By the ids of their countdowns.
    timers: dict[str, Timer] = {}
    # Of those who are on the channel's map: the top left square of each.
    squares: dict[str, Square] = {}
    # Those who are hidden only because the party has not seen where they stand.
    in_fog: list[str] = []
    # The id of the prepared encounter that it came from, if that has loot.
    loot_from: str = ""

    @property
    def current(self) -> str | None:
        return self.queue[0] if self.queue else None

    @property
    def has_begun(self) -> bool:
        return self.begun

    @property
    def is_over(self) -> bool:
        return self.ended

    def characters(self) -> list[str]:
        return [key for key in self.ids if key not in self.npcs]

    def actors(self, names: Mapping[str, str], sheet_of: Callable[[str], S]) -> dict[str, Actor[S]]:
        self.give_labels(names)
        sheets = {k: self.npcs[k].sheet if k in self.npcs else sheet_of(k) for k in self.ids}
        return {key: Actor(key, sheet, self.combatants[key]) for key, sheet in sheets.items()}

    def give_labels(self, names: Mapping[str, str]) -> None:
        super().give_labels({**names, **{key: each.name for key, each in self.npcs.items()}})

    def join(self, context: Context[Actor[S]], actor: Actor[S], is_npc: bool = False) -> None:
        if len(self.ids) >= MOST_COMBATANTS:
            raise RuleError(f"A combat holds at most {MOST_COMBATANTS} combatants.")
        if is_npc:
            self.npcs[actor.id] = Npc(name=actor.name, sheet=actor.sheet)
        if earlier := self.combatants.get(actor.id):
            actor.state.label = earlier.label
        if fog.hides_a_newcomer(context, actor):
            actor.state.hidden = True
            self.in_fog.append(actor.id)
        self.ids.append(actor.id)
        self.admit(context, actor)
        is_usual = actor.state.side == (FOES if actor.gm_run else PARTY)
        context.emit(Joined(actor.who, "" if is_usual else actor.state.side))
        self.enter(context, actor)

    def begin(self, context: Context[Actor[S]]) -> None:
        if self.begun or len(self.ids) < 2:
            raise RuleError("It has already begun." if self.begun else "A combat takes two.")
        self.begun = True
        self.next_turn(context)

    def end(self, context: Context[Actor[S]]) -> None:
        self.finish(context)
        fallen = [each for each in context.actors.values() if self.has_fallen(context, each)]
        standing = tuple(each.who for each in context.actors.values() if each not in fallen)
        rounds = max(self.round_number, 1) if self.begun else 0
        context.emit(CombatEnded(rounds, standing, tuple(each.who for each in fallen)))
        self.ended = True

    def actions(self, context: Context[Actor[S]], actor: Actor[S]) -> Iterator[Action]:
        """They are made one at a time, and the likeliest come first."""
        yield from self.actions_in_play(context, actor)
        yield from self.gm_actions(context, actor)
        asking = self._why_waiting(context)
        on_each = partial(Action, is_for_each=True)
        by_gm = partial(on_each, targets=ONE, gm_only=True)
        kind = KIND._replace(suggestions=lambda: self.kinds_of_damage)
        yield from [
            on_each(DAMAGE, "Hurt by a number", self._damage, inputs=(AMOUNT, kind)),
            on_each(HEAL, "Heal by a number", self._heal, inputs=(AMOUNT,)),
            note_action(context),
            crowds.aim_action(context),
            order.reorder_action(context),
            *([tokens.place_action()] if context.map else []),
            by_gm(
                "reveal",
                "The table learns of the target",
                _reveal,
                is_of_use=lambda: any(each.state.hidden for each in context.actors.values()),
            ),
            # A player may have yet to answer what the target has done.
            by_gm("hide", "The table loses sight of the target", _hide, unavailable=asking),
            on_each(LEAVE, "Leave the combat", self._leave),
        ]

    def actions_in_play(self, context: Context[Actor[S]], actor: Actor[S]) -> Iterator[Action]:
        """Without the GM's own, and the bookkeeping, such as damage and notes."""
        not_yet = "" if self.begun else "The GM has not begun this combat yet."
        waiting = not_yet or self._why_waiting(context)
        actions = self._actions_if_nothing_waits(context, actor)
        return (replace(each, unavailable=waiting) for each in actions) if waiting else actions

    def _actions_if_nothing_waits(
        self, context: Context[Actor[S]], actor: Actor[S]
    ) -> Iterator[Action]:
        yield Action(
            ATTACK,
            "Attack",
            self._attack,
            ANY if self.has_areas else ONE_OR_NONE,
            self.attack_inputs(context, actor),
            unavailable=self.why_not_attack(context, actor),
            typed_only=(SQUARE,) * self.has_areas,
            picks=lambda values: self.attack_picks(context, actor, values),
        )
        yield Action(
            END_TURN,
            "End the turn",
            lambda move: self.next_turn(move.context),
            unavailable=self.out_of_turn(context, actor),
        )
        yield from self.own_actions(context, actor)
        if context.map:
            yield from walking.actions_on_the_map(context, actor)
        if self.can_delay:
            yield order.delay_action(context, actor)

    def perform(self, context: Context[Actor[S]], intent: Intent) -> None:
        _come_into_view(Move(context, intent))
        super().perform(context, intent)

    def pass_over_the_fallen(self, context: Context[Actor[S]]) -> None:
        """For a game in which someone who falls on their own turn has nothing left to do in it."""
        current = context.actors.get(self.current or "")
        if current and not self.prompt and self.has_fallen(context, current):
            self.next_turn(context)

    def is_decided(self, context: Context[Actor[S]]) -> bool:
        """Whether one side at most is left standing, of those whom the table can see."""
        seen = [each for each in context.actors.values() if not each.state.hidden]
        sides = {each.state.side for each in seen}

        def is_standing(side: str) -> bool:
            return any(e.state.side == side and not self.has_fallen(context, e) for e in seen)

        return len(sides) > 1 and sum(map(is_standing, sides)) <= 1

    def rows(self, context: Context[Actor[S]]) -> list[About]:
        return [self.row(context, context.actors[key]) for key in self.ids]

    def answer(self, context: Context[Actor[S]], answer: str, **more: str) -> None:
        # One of two who were hidden may have been revealed since the question was put.
        _come_into_view(Move(context, self.prompts[0].resume))
        super().answer(context, answer, **more)

    def reveal(self, context: Context[Actor[S]], actor: Actor[S]) -> None:
        """One of several takes the first free number: a "Thug 3" would give two others away."""
        if actor.id in self.npcs and actor.id not in self.lost_from_sight:
            shown = (each.label for each in self.combatants.values() if not each.hidden)
            actor.state.label = unused_name(self.npcs[actor.id].name, shown)
        actor.state.hidden = False
        self.in_fog = [each for each in self.in_fog if each != actor.id]
        self.give_labels({})
        context.emit(Revealed(actor.who))

    def hide(self, context: Context[Actor[S]], actor: Actor[S]) -> None:
        context.emit(Hid(actor.who))
        actor.state.hidden = True
        self.lost_from_sight += [actor.id] * (actor.id not in self.lost_from_sight)

    def out_of_turn(self, context: Context[Actor[S]], actor: Actor[S]) -> str:
        """The GM can act for anyone at any time, and anyone can plan ahead."""
        may = self.current == actor.id or context.is_gm or context.is_planning
        return "" if may else f"It is not {actor.name}'s turn."

    def _why_waiting(self, context: Context[Actor[S]]) -> str:
        if not self.prompt:
            return ""
        if not (self.prompt.is_private or self.combatants[self.prompt.audience].hidden):
            return "A question is waiting. /combat status shows it."
        return "A question is waiting in your GM view." if context.is_gm else "Wait for the GM."

    def ask(
        self,
        context: Context[Actor[S]],
        actor: Actor[S],
        question: Event,
        options: Sequence[str],
        resume: Intent,
    ) -> None:
        key, offered = context.new_id(), list(options)
        self.prompts.append(
            Prompt(id=key, audience=actor.id, question=question, options=offered, resume=resume)
        )

    def last_weapon(self, actor: Actor[S]) -> str:
        return self.habits.get(actor.id, ("", ""))[0]

    def last_target(self, context: Context[Actor[S]], actor: Actor[S]) -> Actor[S] | None:
        target = context.actors.get(self.habits.get(actor.id, ("", ""))[1])
        return target if target and not target.state.hidden else None

    def standing_target(self, context: Context[Actor[S]], actor: Actor[S]) -> Actor[S] | None:
        target = self.last_target(context, actor)
        return None if not target or self.has_fallen(context, target) else target

    def likely_attack(self, context: Context[Actor[S]], actor: Actor[S]) -> Intent | None:
        """Their last again, or else a plain one. It rests on nothing that the table cannot see."""
        if not (target := crowds.likely_targets(context, [actor]).get(actor.id)):
            return None
        values = {"mods": self.mods_against(context, actor, target)}
        return Intent(ATTACK, actor.id, (target.id,), values)

    def mods_against(self, context: Context[Actor[S]], actor: Actor[S], target: Actor[S]) -> str:
        """Those of their last attack hold for its target alone."""
        is_again = target is self.last_target(context, actor)
        return self.last_mods.get(actor.id, "") if is_again else ""

    def next_order(self, context: Context[Actor[S]]) -> Intent | None:
        """What a crowd does next. It stops at one who has nobody to attack."""
        if not (step := crowds.next_step(context, ATTACK if self.has_long_turns else "")):
            return None
        if step.action not in (ATTACK, walking.GO):
            return Intent(step.action, step.actor)
        actor = context.actors[step.actor]
        if not (intent := self.likely_attack(context, actor)):
            self.orders = None
            return None
        closing = partial(walking.towards, context, actor, context.actors[intent.targets[0]])
        if step.action == walking.GO:
            return closing() or self.next_order(context)
        # One who was to close in and still cannot attack goes on, or else makes way for the next.
        if self.orders and self.orders.closes_in and not self.weapon_for(context, intent):
            return closing() or Intent(END_TURN, actor.id)
        return intent

    def _attack(self, move: Move[Actor[S]]) -> None:
        actor, last = move.actor, self.last_target(move.context, move.actor)
        if move[SQUARE]:
            self.attack(move)
            return
        targets = move.intent.targets or ((last.id,) if last else ())
        if not targets or targets[0] == actor.id:
            raise RuleError("Whom do you attack? Name someone else as the target.")
        weapon = move["weapon"] or self.last_weapon(actor)
        # An attack on several is not one that a button could repeat.
        if len(targets) == 1:
            self.habits[actor.id] = weapon, targets[0]
            self.last_mods[actor.id] = one_line(move["mods"], "Modifiers", 300)
        values = move.intent.values | {"weapon": weapon}
        move = Move(move.context, changed(move.intent, targets=targets, values=values))
        _come_into_view(move)
        self.attack(move)

    def _damage(self, move: Move[Actor[S]]) -> None:
        self.hurt(move.context, move.actor, _amount(move), move[KIND.key])

    def _heal(self, move: Move[Actor[S]]) -> None:
        self.heal(move.context, move.actor, _amount(move))

    def _leave(self, move: Move[Actor[S]]) -> None:
        context, key, was_acting = move.context, move.actor.id, self.current == move.actor.id
        context.emit(Left(move.actor.who))
        self.part_with(context, move.actor)
        self.prompts = [p for p in self.prompts if key not in (p.resume.actor, *p.resume.targets)]
        tokens.take_off(context, [move.actor])
        self.ids.remove(key)
        self.npcs.pop(key, None)
        del context.actors[key]
        # A leaver who was acting stays at the head of the queue until the turn is passed on.
        self.queue[1:] = [each for each in self.queue[1:] if each != key]
        if was_acting:
            self.next_turn(context)

    # The rest is for each game to fill in.

    @classmethod
    def foes(cls, catalogue: Catalogue) -> Iterable[str]:
        """The names that `spawn` knows."""
        return ()

    @classmethod
    def spawn(cls, catalogue: Catalogue, name: str) -> S | None:
        return None

    @classmethod
    def xp_for(cls, sheet: S) -> int:
        """What beating such a foe earns."""
        return 0

    def roll_initiative_with(self, text: str) -> None:
        raise RuleError("This game has its own rule for the order of turns.")

    def enter(self, context: Context[Actor[S]], actor: Actor[S]) -> None:
        """Find a newcomer their place in the order."""

    def part_with(self, context: Context[Actor[S]], actor: Actor[S]) -> None:
        """End what lasts only while they are in it."""

    def finish(self, context: Context[Actor[S]]) -> None:
        """Settle what is left over at the end."""

    def resume(self, move: Move[Any, Any]) -> None:
        raise NotImplementedError("A game that asks must say how it goes on.")

    def own_actions(self, context: Context[Actor[S]], actor: Actor[S]) -> list[Action]:
        return []

    def gm_actions(self, context: Context[Actor[S]], actor: Actor[S]) -> list[Action]:
        return []

    def why_not_attack(self, context: Context[Actor[S]], actor: Actor[S]) -> str:
        return self.out_of_turn(context, actor)

    def attack_picks(
        self, context: Context[Actor[S]], actor: Actor[S], values: Mapping[str, str]
    ) -> Sequence[Pick]:
        """`values` has the targets' names too."""
        return picks_for(self.attack_inputs(context, actor))

    def suspend_turn(self, context: Context[Actor[S]]) -> None:
        """Go on to the next combatant. The current one is in the queue again, further down."""
        self.next_turn(context)

    def why_not_go(self, context: Context[Actor[S]], actor: Actor[S]) -> str:
        """It must hang on nothing that the table cannot see."""
        is_down = self.has_fallen(context, actor)
        return f"{actor.name} is down." if is_down else self.out_of_turn(context, actor)

    def stride_of(self, context: Context[Actor[S]], actor: Actor[S]) -> walking.Stride:
        return walking.Stride()

    def set_out(self, context: Context[Actor[S]], actor: Actor[S], path: list[Square]) -> None:
        """Pay for a move on the map, and make it."""
        walking.walk(context, actor, path)

    def useful_squares(self, walker: walking.Walker) -> Iterable[tuple[Square | None, str]]:
        """Where a move might go, and why. None is for a kind of which none is in reach."""
        return walking.usual_squares(walker)

    def prospect(self, context: Context[Actor[S]], attack: Intent) -> str:
        """On a map: how an attack on its target would stand, in a few words."""
        move = Move(context, attack)
        feet = tokens.feet_between(context, move.actor, move.target)
        return f"{feet} feet" if feet else ""

    def forget_map(self, context: Context[Actor[S]]) -> None:
        """It has been replaced or removed."""
        tokens.take_off(context, context.actors.values())

    def forget_position(self, key: str) -> None:
        """They have been taken off the map, perhaps to be put elsewhere."""

    def signs_of(self, actor: Actor[S]) -> Sequence[str]:
        """What their token shows, such as conditions. The whole table sees it."""
        return ()

    def keep_place(self, key: str) -> None:
        """Keep someone where the GM has put them in `ids`."""

    @abstractmethod
    def weapon_for(self, context: Context[Actor[S]], attack: Intent) -> str:
        """What an attack that names none would be made with. Empty if it could not be made."""

    @abstractmethod
    def next_turn(self, context: Context[Actor[S]]) -> None:
        """End the current turn, if there is one, and find who is next."""

    @abstractmethod
    def attack_inputs(self, context: Context[Actor[S]], actor: Actor[S]) -> tuple[Input, ...]:
        """Of `weapon`, `mods` and `luck`, those that the game has."""

    @abstractmethod
    def attack(self, move: Move[Actor[S]]) -> None: ...

    @abstractmethod
    def hurt(
        self, context: Context[Actor[S]], target: Actor[S], amount: int, kind: str
    ) -> None: ...

    @abstractmethod
    def heal(self, context: Context[Actor[S]], target: Actor[S], amount: int) -> None: ...

    @abstractmethod
    def row(self, context: Context[Actor[S]], actor: Actor[S]) -> About: ...

    @abstractmethod
    def has_fallen(self, context: Context[Actor[S]], actor: Actor[S]) -> bool: ...


def _amount(move: Move) -> int:
    return number_from(move[AMOUNT.key], "The amount", 1, 9999)


def _come_into_view(move: Move[Any, Any]) -> None:
    """Nobody stays hidden while they deal with someone whom the table can see."""
    involved = [move.actor, *move.targets]
    if move.intent.action not in ("reveal", "hide") and not all(a.state.hidden for a in involved):
        for each in filter(lambda actor: actor.state.hidden, involved):
            move.context.encounter.reveal(move.context, each)


def _reveal(move: Move) -> None:
    if not move.target.state.hidden:
        raise RuleError(f"{move.target.name} is not hidden.")
    move.context.encounter.reveal(move.context, move.target)


def _hide(move: Move) -> None:
    if move.target.state.hidden or not move.target.gm_run:
        raise RuleError("That is for one of the GM's own whom the table can see.")
    move.context.encounter.hide(move.context, move.target)
