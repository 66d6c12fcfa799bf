"""The order of a combat: an ambush turn, initiative, and then two actions each."""

from rules.core.errors import RuleError
from rules.core.names import fold
from rules.engine.encounter import Arena, Battle
from rules.now.character import stat_blocks
from rules.now.character.active_effects import adjusted, auras_of, changes_to
from rules.now.character.dice_pools import Mods, Pool
from rules.now.character.model import Boon
from rules.now.character.sheet import NowSheet
from rules.now.character.stats import health_left
from rules.now.checks import check
from rules.now.combat.declaration import COVER, HEAVY_COVER
from rules.now.combat.grenades import Throw
from rules.now.combat.weapons import arms_of
from rules.now.effects import clocks, harm
from rules.now.effects.harm import Hero

Field = Arena[NowSheet]
ACTIONS = 2


class Rounds(Battle[NowSheet]):
    # Round 0 is the ambush turn.
    round: int = 0
    initiative: dict[str, list[int]] = {}
    ambushers: list[str] = []
    actions: int = 0
    exploited: bool = False
    # Overwatch or suppression, until the start of the watcher's next turn.
    watching: dict[str, str] = {}
    # Whom each watcher has shot at since, and whom each suppressor covers.
    shot_at: dict[str, list[str]] = {}
    covering: dict[str, str] = {}
    # Grenades that went wide, whose blast can be rolled until the thrower's next turn.
    strays: dict[str, Throw] = {}
    xp_earned: dict[str, int] = {}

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
            for actor in arena.actors.values():
                self.share(arena, actor, auras_of(actor.sheet))
            self._roll_initiative(arena, list(arena.actors.values()))
            self.queue = ["", *(key for key in self.ids if key in self.ambushers)]
        super().begin(arena)

    def _roll_initiative(self, arena: Field, actors: list[Hero]) -> None:
        for actor in actors:
            sheet, block = actor.sheet, stat_blocks.BLOCKS.get(actor.sheet.block)
            if stat_blocks.is_a_thing(sheet):
                self.initiative[actor.id] = [0]
                continue
            printed = block.initiative if block else sheet.pool
            rolled = (
                Pool({"initiative": printed}).roll(arena.dice)
                if printed
                else check.roll_initiative(arena, sheet, Mods())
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
        # In brackets, since a foe's name can end in a number.
        order = (f"{each.name} ({self.initiative[each.id][0]})" for each in rolled_for)
        arena.said += [f"Initiative: {', '.join(order)}."] if rolled_for else []

    def next_turn(self, arena: Field) -> None:
        if actor := arena.actors.get(self.current or ""):
            arena.said += clocks.end_turn(actor)
        # If nobody at all can act, each call moves the fight on by one round.
        for _ in range(len(self.ids) + 1):
            self.queue = self.queue[1:]
            if not self.queue:
                self.round, self.queue = self.round + 1, list(self.ids)
            if not self.queue or self._start_turn(arena, arena.actors[self.queue[0]]):
                return

    def _start_turn(self, arena: Field, actor: Hero) -> bool:
        sheet = actor.sheet
        for stances in (self.watching, self.shot_at, self.covering, self.strays):
            stances.pop(actor.id, None)
        self.exploited = False
        arena.said += clocks.start_turn(arena, actor)
        self.actions = adjusted(ACTIONS if self.round else 1, changes_to(sheet, ["actions"]))
        if self.actions > 0 and not (sheet.dead or stat_blocks.is_a_thing(sheet)):
            return True
        self.actions = 0
        arena.said += clocks.end_turn(actor)
        return False

    def act(self, arena: Field, actor: Hero | None, lines: list[str], cost: int = 0) -> None:
        """Anything done out of turn costs no action."""
        arena.said += lines
        self.count_xp(arena)
        if actor and self.current == actor.id:
            if cost > self.actions and not arena.is_gm:
                raise RuleError(
                    f"That takes {cost} actions, and {actor.name} has {self.actions} left."
                )
            self.actions -= cost
        current = arena.actors.get(self.current or "")
        if current and (self.actions <= 0 or harm.OUT in current.sheet.conditions):
            self.next_turn(arena)

    def cover(self, arena: Field) -> dict[str, str]:
        """Suppressive fire is better cover if the weapon last used is automatic."""
        given: dict[str, str] = {}
        for key, ally in self.covering.items():
            if key in arena.actors and given.get(ally) != HEAVY_COVER:
                arms = {fold(name): arm for name, arm in arms_of(arena.actors[key].sheet).items()}
                arm = arms.get(fold(self.habits.get(key, ("", ""))[0])) or next(iter(arms.values()))
                given[ally] = HEAVY_COVER if "auto" in arm.traits else COVER
        return given

    def share(self, arena: Field, giver: Hero, boons: list[Boon]) -> None:
        """What is meant for allies goes to everyone else on the giver's side."""
        for ally in (
            a for a in arena.actors.values() if a is not giver and a.gm_run == giver.gm_run
        ):
            own = {(boon.source, boon.role) for boon in ally.sheet.boons}
            ally.sheet.boons += [
                b.model_copy(update={"role": "ally"})
                for b in boons
                if (b.source, "ally") not in own
            ]

    def count_xp(self, arena: Field) -> None:
        for key, foe in arena.actors.items():
            beaten = (
                foe.gm_run and not health_left(foe.sheet) and not stat_blocks.is_a_thing(foe.sheet)
            )
            self.xp_earned[key] = stat_blocks.xp_value(foe.sheet) if beaten else 0
