"""Combat: an ambush turn, initiative, and then two actions each."""

from collections.abc import Callable, Iterable
from functools import partial

from rules.battle import Arena, Attack, Battle, Deed, Move
from rules.errors import RuleError
from rules.names import find, fold
from rules.now import attacks, blocks, checks, harm, passing, powers
from rules.now.catalogue.combat import DAMAGE_TYPES
from rules.now.catalogue.creatures import BESTIARY
from rules.now.catalogue.weapons import GRENADES, WEAPONS
from rules.now.character import DYING
from rules.now.derived import figure, health_left
from rules.now.effects import adjusted, changes_to
from rules.now.harm import Hero
from rules.now.rolling import Mods, Pool, base_pool, best_skill, roll_check
from rules.now.sheet import NowSheet, condition_named
from rules.play import Play
from rules.sheet import number_from

Field = Arena[NowSheet]
Turn = Move[NowSheet]
ACTIONS = 2
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class Firefight(Battle[NowSheet]):
    # Round 0 is the ambush turn.
    round: int = 0
    initiative: dict[str, list[int]] = {}
    ambushers: list[str] = []
    actions: int = 0
    # Overwatch or suppression, until the start of the watcher's next turn.
    watching: dict[str, str] = {}
    # Whom each watcher has shot at since, and whom each suppressor covers.
    shot_at: dict[str, list[str]] = {}
    covering: dict[str, str] = {}
    xp_earned: dict[str, int] = {}

    @classmethod
    def foes(cls) -> Iterable[str]:
        return (*BESTIARY, *blocks.THINGS_TO_HIT, *blocks.MADE_TO_MEASURE)

    @classmethod
    def spawn(cls, name: str) -> NowSheet:
        return blocks.spawn(name) or NowSheet(npc=True, stage=-1)

    def enter(self, arena: Field, actor: Hero) -> None:
        if self.begun:
            self._roll_initiative(arena, [actor])
            later = [
                key
                for key in self.ids[self.ids.index(self.current or actor.id) + 1 :]
                if key in (*self.queue, actor.id)
            ]
            self.queue[1:] = later if self.round else self.queue[1:]

    def begin(self, arena: Field) -> None:
        if not self.begun and len(self.ids) > 1:
            self._roll_initiative(arena, list(arena.actors.values()))
            self.queue = ["", *(key for key in self.ids if key in self.ambushers)]
        super().begin(arena)

    def _roll_initiative(self, arena: Field, actors: list[Hero]) -> None:
        for actor in actors:
            sheet, block = actor.sheet, blocks.BLOCKS.get(actor.sheet.block)
            if blocks.is_a_thing(sheet):
                self.initiative[actor.id] = [0]
                continue
            printed = block.initiative if block else sheet.pool
            rolled = (
                Pool({"initiative": printed}).roll(arena.dice)
                if printed
                else checks.roll_initiative(arena, sheet, Mods())
            )
            standing = [rolled.total, sheet.heritage == "Augmented", sheet.attributes["AGI"]]
            self.initiative[actor.id] = standing
        for actor in actors:
            mine = self.initiative[actor.id][:3]
            if mine[0] and sum(other[:3] == mine for other in self.initiative.values()) > 1:
                self.initiative[actor.id] += arena.dice.throw(1, 6)
        self.ids.sort(key=self.initiative.__getitem__, reverse=True)
        rolled_for = [
            arena.actors[key]
            for key in self.ids
            if arena.actors[key] in actors and self.initiative[key][0]
        ]
        arena.say(
            "Initiative: "
            f"{', '.join(f'{each.name} {self.initiative[each.id][0]}' for each in rolled_for)}."
        )

    def next_turn(self, arena: Field) -> None:
        if actor := arena.actors.get(self.current or ""):
            arena.said += passing.end_turn(actor)
        # If nobody at all can act, each call moves the fight on by one round.
        for _ in range(len(self.ids) + 1):
            self.queue = self.queue[1:]
            if not self.queue:
                self.round, self.queue = self.round + 1, list(self.ids)
            if not self.queue or self._start_turn(arena, arena.actors[self.queue[0]]):
                return

    def _start_turn(self, arena: Field, actor: Hero) -> bool:
        sheet = actor.sheet
        for stances in (self.watching, self.shot_at, self.covering):
            stances.pop(actor.id, None)
        arena.said += passing.start_turn(arena, actor)
        self.actions = adjusted(ACTIONS if self.round else 1, changes_to(sheet, ["actions"]))
        if self.actions > 0 and not (sheet.dead or blocks.is_a_thing(sheet)):
            return True
        self.actions = 0
        arena.said += passing.end_turn(actor)
        return False

    def _act(self, arena: Field, actor: Hero | None, lines: list[str], cost: int = 0) -> None:
        """Anything done out of turn costs no action."""
        arena.said += lines
        self._count_xp(arena)
        if actor and self.current == actor.id:
            if cost > self.actions and not arena.is_gm:
                raise RuleError(
                    f"That takes {cost} actions, and {actor.name} has {self.actions} left."
                )
            self.actions -= cost
        current = arena.actors.get(self.current or "")
        if current and (self.actions <= 0 or harm.OUT in current.sheet.conditions):
            self.next_turn(arena)

    def _count_xp(self, arena: Field) -> None:
        for key, foe in arena.actors.items():
            beaten = foe.gm_run and not health_left(foe.sheet) and not blocks.is_a_thing(foe.sheet)
            self.xp_earned[key] = blocks.xp_value(foe.sheet) if beaten else 0

    def attack(self, arena: Field, attacker: Hero, target: Hero, attack: Attack) -> None:
        mods = attack.mods + (", cover" if target.id in self.covering.values() else "")
        if attacker.id in self.watching and self.current != attacker.id:
            earlier = self.shot_at.setdefault(attacker.id, [])
            if target.id in earlier:
                raise RuleError(f"{attacker.name} has already taken their shot at {target.name}.")
            mods += f", overwatch {len(earlier)}" if earlier else ""
            earlier.append(target.id)
        else:
            self.check_turn(arena, attacker)
        self._act(
            arena,
            attacker,
            *attacks.attack(arena, attacker, target, attack.weapon, mods, attack.luck),
        )

    def hurt(self, arena: Field, target: Hero, amount: int, kind: str) -> None:
        """With no kind named, the number is what they lose: nothing soaks it."""
        kind = kind and find(kind, DAMAGE_TYPES, "damage type")
        self._act(arena, None, harm.hurt(arena, target, amount, kind, soaked=bool(kind)))

    def heal(self, arena: Field, target: Hero, amount: int) -> None:
        arena.said += harm.heal(target, amount)

    def finish(self, arena: Field) -> None:
        self._count_xp(arena)
        party = [each for each in arena.actors.values() if not each.gm_run]
        share = sum(self.xp_earned.values()) // max(len(party), 1)
        for actor in party:
            actor.sheet.xp += share
            passing.forget_uses(actor, "turn", "fight", "target")
        if share and party:
            arena.say(f"{share} XP each to {', '.join(each.name for each in party)}.")
        arena.said += [
            f"{each.name} is still dying: /now tick rolls each turn."
            for each in party
            if DYING in each.sheet.clocks
        ]

    def weapons(self, actor: Hero) -> Iterable[str]:
        return attacks.arms_of(actor.sheet)

    def modifiers(self, actor: Hero) -> Iterable[str]:
        return [*attacks.WORDS[:2], *checks.modifiers(actor.sheet), *attacks.WORDS[2:]]

    def heading(self) -> str:
        turn = f"Round {self.round}" if self.round else "Ambush turn"
        return f"{turn}, {self.actions} action{'s' * (self.actions != 1)} left"

    def standing(self, actor: Hero, exact: bool) -> str:
        sheet = actor.sheet
        left, full = health_left(sheet), figure(sheet, "HEALTH")
        words = (
            ""
            if left == full
            else "hurt"
            if 2 * left > full
            else "broken"
            if blocks.is_a_thing(sheet)
            else "badly hurt"
        )
        health = (
            f"HEALTH {left} of {full}, DEFENSE {figure(sheet, 'DEFENSE')}"
            if exact
            else words * bool(left)
        )
        return ", ".join(filter(None, [health, *sheet.troubles(), self.watching.get(actor.id, "")]))

    def deeds(self) -> dict[str, Deed[NowSheet]]:
        return {
            "move": Deed(
                "Move, stand up, or spend one action on anything else (value)", self._move
            ),
            "use": Deed(
                "Use an exploit, technique or drug (value), on yourself or a target", self._use
            ),
            "stabilise": Deed(
                "Two actions: an INT check against the final blow",
                partial(self._care, harm.stabilise),
            ),
            "first aid": Deed(
                "Two actions: heal the target 1 to 5, once a day",
                partial(self._care, harm.first_aid),
            ),
            "reload": Deed("Reload your last weapon", self._reload),
            "overwatch": Deed(
                "Two actions: you can attack out of turn until your next",
                partial(self._watch, "overwatch"),
            ),
            "suppress": Deed(
                "Two actions: cover an ally (target), and attack out of turn",
                partial(self._watch, "suppressing"),
            ),
            "grenade": Deed(
                "Throw a grenade (value) at the target's square, and say where it lands",
                self._grenade,
            ),
            "prone": Deed("Drop prone, for free", self._drop_prone),
            "condition": Deed(
                "Give the target a condition (value, such as Dazed 2), or lift it",
                _condition,
                gm_only=True,
            ),
            "afflict": Deed(
                "Start or end a disease, Suffocation, Poison or environment (value)",
                _afflict,
                gm_only=True,
            ),
            "fall": Deed("The target falls so many feet (value)", _fall, gm_only=True),
            "ambush": Deed(
                "Before Begin: the target gets the ambush turn, or rolls against a value",
                self._ambush,
                gm_only=True,
            ),
        }

    def _move(self, move: Turn) -> None:
        self.check_turn(move.arena, move.actor)
        stands = (
            move.actor.sheet.conditions.pop("Prone", None) is not None
            if fold(move.value) in ("", "stand", "stand up")
            else False
        )
        did = (
            "stands up"
            if stands
            else f"uses an action: {move.value}"
            if move.value
            else f"moves up to {figure(move.actor.sheet, 'SPEED')} squares"
        )
        self._act(move.arena, move.actor, [f"{move.actor.name} {did}."], 1)

    def _use(self, move: Turn) -> None:
        lines, actions, reaction = powers.use(move.arena, move.actor, move.named_target, move.value)
        if not reaction:
            self.check_turn(move.arena, move.actor)
        self._act(move.arena, move.actor, lines, actions)

    def _care(self, care: Callable[[Play, Hero, Hero, str], list[str]], move: Turn) -> None:
        self.check_turn(move.arena, move.actor)
        self._act(move.arena, move.actor, care(move.arena, move.actor, move.target, move.value), 2)

    def _reload(self, move: Turn) -> None:
        self.check_turn(move.arena, move.actor)
        name = (
            move.value
            or self.habits.get(move.actor.id, ("", ""))[0]
            or next(iter(self.weapons(move.actor)))
        )
        weapon = WEAPONS[find(name, WEAPONS, "weapon to reload")]
        if held := move.actor.sheet.belonging(weapon.name):
            held.worn = 0
        cost = ACTIONS if weapon.reload_actions is None else weapon.reload_actions
        self._act(move.arena, move.actor, [f"{move.actor.name} reloads the {weapon.name}."], cost)

    def _watch(self, how: str, move: Turn) -> None:
        self.check_turn(move.arena, move.actor)
        if how == "suppressing":
            self.covering[move.actor.id] = move.target.id
        self.watching[move.actor.id] = how + (
            f" for {move.named_target.name}" if move.named_target else ""
        )
        self._act(
            move.arena, move.actor, [f"{move.actor.name}: {self.watching[move.actor.id]}."], 2
        )

    def _grenade(self, move: Turn) -> None:
        """Whoever is in the blast is then attacked with it as a weapon, by the GM."""
        self.check_turn(move.arena, move.actor)
        grenade = GRENADES[find(move.value, GRENADES, "grenade")]
        total, working = roll_check(move.arena, move.actor.sheet, "AGI", "throwing")
        off = (
            ""
            if total >= grenade.square_defense
            else f"one square {COMPASS[move.arena.dice.throw(1, 8)[0] - 1]} of "
        )
        lines = [
            f"{move.actor.name} throws, {total} against {grenade.square_defense}: {working}.",
            f"The {grenade.name} lands {off or 'on '}{move.target.name}'s square.",
            f"GM: attack everyone within {grenade.radius_feet} feet with it.",
        ]
        self._act(move.arena, move.actor, lines, 1)

    def _drop_prone(self, move: Turn) -> None:
        move.arena.said += harm.give_condition(move.actor, "Prone")

    def _ambush(self, move: Turn) -> None:
        if self.begun:
            raise RuleError("The ambush turn is settled before the combat begins.")
        sheet, needed = move.target.sheet, number_from(move.value or "0", "The difficulty", 0, 99)
        ways = ("AGI", "stealth"), ("INT", best_skill(sheet, "reactions", "perception"))
        attribute, skill = max(
            ways, key=lambda way: base_pool(move.arena, sheet, way[0], way[1], Mods()).dice
        )
        total, working = (
            roll_check(move.arena, sheet, attribute, skill, tags=("ambush",)) if needed else (0, "")
        )
        self.ambushers += [move.target.id] if total >= needed else []
        rolled = f" ({total} against {needed}: {working})" if needed else ""
        move.arena.say(
            f"{move.target.name} {'gets' if total >= needed else 'misses'} the ambush turn{rolled}."
        )


def _condition(move: Turn) -> None:
    name, _, rounds = (
        move.value.rpartition(" ") if move.value[-1:].isdigit() else (move.value, "", "0")
    )
    name = condition_named(name)
    if rounds == "0" and move.target.sheet.conditions.pop(name, None) is not None:
        move.arena.say(f"{move.target.name} is no longer {name}.")
    else:
        move.arena.said += harm.give_condition(
            move.target, name, number_from(rounds, "Rounds", 0, 9999)
        )


def _afflict(move: Turn) -> None:
    move.arena.said += passing.afflict(move.arena, move.target, move.value)


def _fall(move: Turn) -> None:
    move.arena.said += harm.fall(move.arena, move.target, number_from(move.value, "Feet", 0, 2000))
