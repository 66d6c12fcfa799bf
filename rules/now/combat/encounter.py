"""A N.O.W. combat, as /combat sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules.core.documents import Json
from rules.core.errors import RuleError
from rules.core.names import find
from rules.engine.actions import Action, Input, Intent, Move, Pick
from rules.engine.catalogue import Catalogue
from rules.engine.context import Context
from rules.engine.encounter.events import Round
from rules.engine.encounter.turns import SQUARE
from rules.engine.encounter.upgrades import to_version_2
from rules.engine.encounter.walking import Stride, Walker
from rules.engine.events import Event
from rules.engine.grid.squares import Square
from rules.engine.sheet import number_from
from rules.now.catalogue import foes_in
from rules.now.catalogue.combat import DAMAGE_TYPES
from rules.now.catalogue.weapons import Grenade
from rules.now.catalogue.words.predicates import joined
from rules.now.character import stat_blocks
from rules.now.character.dice_pools import Pool
from rules.now.character.model import DYING
from rules.now.character.resolver import figure, score
from rules.now.character.sheet import NowSheet
from rules.now.character.sorts import is_a_thing
from rules.now.character.stat_blocks import xp_value
from rules.now.character.stats import health_left
from rules.now.combat import (
    attacks,
    closeness,
    declaration,
    events,
    free_attacks,
    movement,
    picks,
    reactions,
    sides,
    strikes,
)
from rules.now.combat.actions import actions_of
from rules.now.combat.gm_actions import gm_actions_for
from rules.now.combat.turns import Cue, NowContext, Rounds
from rules.now.combat.weapons import arms_of, to_hand
from rules.now.effects import clocks, harm, mods, rolls
from rules.now.effects.fight import NowActor


def _to_version_2(data: Json) -> None:
    to_version_2(data)
    data["actions_left"] = data.pop("actions")


def _square_aimed_at(move: Move[NowActor]) -> Square:
    walker = Walker(move.context, move.actor)
    square = walker.grid.terrain.square(move[SQUARE])
    if move.targets:
        raise RuleError("Name a target or a square, and not both.")
    if not walker.knows(square):
        raise RuleError(f"The party has not seen {square} yet.")
    return square


class NowCombat(Rounds):
    upgrades = (_to_version_2,)
    has_areas = has_long_turns = True
    kinds_of_damage = tuple(DAMAGE_TYPES)

    @classmethod
    def foes(cls, catalogue: Catalogue) -> Iterable[str]:
        return foes_in(catalogue)

    @classmethod
    def xp_for(cls, sheet: NowSheet) -> int:
        return xp_value(sheet)

    @classmethod
    def spawn(cls, catalogue: Catalogue, name: str) -> NowSheet:
        return stat_blocks.spawn(catalogue, name) or NowSheet(npc=True, stage=-1)

    def enter(self, context: NowContext, actor: NowActor) -> None:
        if actor.sheet.agency:
            raise RuleError(f"{actor.name} is an organization. Add its agents instead.")
        sides.share_with_allies(context)
        if actor.gm_run:
            sides.remind_the_gm(context, actor)
        if self.round:
            self.initiative.pop(actor.id, None)
            self.put_in_order(context)
            # Delays and the GM's changes to this round's order stand.
            before = self.ids[: self.ids.index(actor.id)]
            if self.current in before:
                ahead = (at for at, key in enumerate(self.queue) if key in before)
                in_place = (at for at in ahead if self.queue[at] not in self.delayed)
                self.queue.insert(max(in_place, default=0) + 1, actor.id)

    def reveal(self, context: NowContext, actor: NowActor) -> None:
        super().reveal(context, actor)
        sides.share_with_allies(context)

    def begin(self, context: NowContext) -> None:
        for actor in context.actors.values() if self.ambushers and not self.begun else ():
            at = rolls.checking(context, actor, "INT", purposes=["ambush"])
            if actor.id not in self.ambushers and rolls.pool_for(context, at).certain_by:
                self.ambushers.append(actor.id)
                context.emit(events.AmbushSettled(actor.who, True))
        super().begin(context)
        for actor in context.actors.values():
            self.cue(actor, "fight starts")
        self._go_on(context)

    def perform(self, context: NowContext, intent: Intent) -> None:
        context.actions_spent = 0
        super().perform(context, intent)
        self._go_on(context)

    def resume(self, move: Move[NowActor, Rounds]) -> None:
        (movement if move.intent.action == movement.OVERWATCH else reactions).answer(move)
        self._go_on(move.context)

    def _go_on(self, context: Context[NowActor, Rounds]) -> None:
        """Settle all that needs nobody: cues, an attack or a move, and turns that are over."""
        passed = 0
        while not self.prompts:
            if context.map and not (self.shot or self.walk or self.cues):
                closeness.follow_the_map(context)
            if self.just_dropped:
                self.cues.insert(0, Cue(owner=self.just_dropped.pop(0), cue="dropped"))
            elif self.cues:
                reactions.offer(context, self.cues[0])
            elif self.shot:
                strikes.advance(context, self.shot)
            elif self.walk:
                movement.advance(context, self.walk)
            # If nobody at all can act, each command moves the fight on by one round.
            elif self.begun and passed <= len(self.ids) and self.has_turn_ended(context):
                self.pass_turn(context)
                passed += 1
            else:
                break

    def own_actions(self, context: Context[NowActor, Rounds], actor: NowActor) -> list[Action]:
        return actions_of(context, actor)

    def gm_actions(self, context: Context[NowActor, Rounds], actor: NowActor) -> list[Action]:
        return gm_actions_for(context, actor)

    def why_not_attack(self, context: NowContext, actor: NowActor) -> str:
        is_ready = actor.id in self.watching or actor.id in self.free_attacks
        refusal = "" if is_ready else self.out_of_turn(context, actor)
        if refusal and (exploits := free_attacks.by_reaction(actor.sheet)):
            return f"{refusal} To react with {joined(exploits)}, first /now use it."
        return refusal

    def why_not_go(self, context: NowContext, actor: NowActor) -> str:
        if self.free_moves.get(actor.id):
            return ""
        how = "Standing up takes an action: press Stand up, or use /combat do action: move."
        is_prone = harm.PRONE in actor.sheet.conditions
        return super().why_not_go(context, actor) or f"{actor.name} is prone. {how}" * is_prone

    def stride_of(self, context: NowContext, actor: NowActor) -> Stride:
        return movement.stride_of(context, actor)

    def set_out(self, context: NowContext, actor: NowActor, path: list[Square]) -> None:
        movement.set_out(context, actor, path)

    def useful_squares(self, walker: Walker) -> Iterable[tuple[Square | None, str]]:
        return movement.useful_squares(walker)

    def signs_of(self, actor: NowActor) -> Sequence[str]:
        return [*actor.sheet.conditions, *filter(None, [self.watching.get(actor.id)])]

    def prospect(self, context: NowContext, attack: Intent) -> str:
        move = Move(context, attack)
        weapon = move["weapon"] or self.last_weapon(move.actor)
        return picks.prospect(context, move.actor, move.target, weapon)

    def attack_inputs(self, context: NowContext, actor: NowActor) -> tuple[Input, ...]:
        def modifiers() -> list[str]:
            own = (each for each in mods.suggestions(actor.sheet) if each not in mods.GENERAL)
            return [*declaration.WORDS[:2], *own, *declaration.WORDS[2:], *mods.GENERAL]

        return (
            Input("weapon", "Weapon", suggestions=lambda: arms_of(actor.sheet)),
            Input("mods", "Modifiers", suggestions=modifiers),
            Input("luck", "Luck dice to spend"),
        )

    def _has_run_out(self, actor: NowActor) -> bool:
        """Of the grenade that they last threw, or the weapon that they used and carried."""
        sheet, name = actor.sheet, self.habits.get(actor.id, ("", ""))[0]
        if name in sheet.catalogue[Grenade]:
            return not sheet.belonging(name)
        return name == self.last_own_weapon.get(actor.id) and name not in to_hand(sheet)

    def last_weapon(self, actor: NowActor) -> str:
        is_over = self._has_run_out(actor) or declaration.readied_weapon(actor.sheet)
        return "" if is_over else super().last_weapon(actor)

    def likely_attack(self, context: NowContext, actor: NowActor) -> Intent | None:
        intent = super().likely_attack(context, actor)
        return (
            replace(intent, values={"mods": ""}) if intent and self._has_run_out(actor) else intent
        )

    def weapon_for(self, context: NowContext, attack: Intent) -> str:
        move = Move(context, attack)
        weapon = self.last_weapon(move.actor)
        return picks.weapon_if_ready(context, move.actor, move.targets, weapon, move["mods"])

    def attack_picks(
        self, context: NowContext, actor: NowActor, values: Mapping[str, str]
    ) -> Sequence[Pick]:
        return picks.for_an_attack(context, actor, values)

    def attack(self, move: Move[NowActor]) -> None:
        context, attacker, targets = move.context, move.actor, move.targets
        luck = number_from(move["luck"] or "0", "Luck", 0, 50)
        square = _square_aimed_at(move) if move[SQUARE] else None
        targets = [attacker] if square else targets
        declared = declaration.declare(
            context, attacker, targets, move["weapon"], move["mods"], luck, square
        )
        is_out_of_turn = self.current != attacker.id and attacker.id not in self.free_attacks
        if is_out_of_turn and attacker.id in self.watching:
            declared.shot.positions["Overwatch"] = self._count_shot(attacker, targets[0])
        if not (targets[1:] or square):
            name = declared.shot.arm.name
            is_a_weapon = move["weapon"] and name in arms_of(attacker.sheet)
            self.habits[attacker.id] = name if is_a_weapon else "", targets[0].id
            if attacker.sheet.belonging(name):
                self.last_own_weapon[attacker.id] = name
            self.last_mods[attacker.id] = ", ".join(declared.mods.repeatable)
        attacks.launch(context, declared, targets)

    def _count_shot(self, watcher: NowActor, target: NowActor) -> int:
        """Returns how many came before it."""
        earlier = self.shot_at.setdefault(watcher.id, [])
        if target.id in earlier:
            raise RuleError(f"{watcher.name} has already taken their shot at {target.name}.")
        if len(earlier) >= max(score(watcher.sheet, "INT"), 1):
            raise RuleError(f"{watcher.name} has shot at as many targets as their INT allows.")
        earlier.append(target.id)
        return len(earlier) - 1

    def hurt(self, context: NowContext, target: NowActor, amount: int, kind: str) -> None:
        """With no kind named, the number is what they lose: nothing soaks it."""
        kinds = (find(each, DAMAGE_TYPES, "damage type") for each in kind.split("/") if kind)
        pool = Pool(flat=amount, least=0)
        before = health_left(target.sheet)
        harm.roll_and_hurt(context, target, "", pool, "/".join(kinds), soaked=bool(kind))
        if 0 < health_left(target.sheet) < before:
            self.cue(target, "wounded")

    def heal(self, context: NowContext, target: NowActor, amount: int) -> None:
        harm.heal(context, target, amount)

    def part_with(self, context: NowContext, actor: NowActor) -> None:
        if self.cues and self.cues[0].other == actor.id:
            self.prompts.clear()
        if self.walk and self.walk.mover == actor.id:
            self.walk = None
            self.prompts = [p for p in self.prompts if p.resume.action != movement.OVERWATCH]
        self.delayed.pop(actor.id, None)
        sides.count_xp(context, self.xp_earned)
        clocks.end_fight(actor.sheet)
        for each in context.actors.values():
            clocks.end_what_is_shared(each.sheet, actor.id)

    def finish(self, context: NowContext) -> None:
        sides.count_xp(context, self.xp_earned)
        self.clear_smoke(context, self.clouds)
        sides.share_xp(context, sum(self.xp_earned.values()))
        for actor in context.actors.values():
            clocks.end_fight(actor.sheet)
            if DYING in actor.sheet.clocks and not actor.gm_run:
                context.emit(events.LeftDying(actor.who))

    def has_fallen(self, context: NowContext, actor: NowActor) -> bool:
        sheet = actor.sheet
        return sheet.dead or not (health_left(sheet) or harm.STABLE in sheet.conditions)

    def heading(self, context: NowContext) -> list[Event]:
        is_ambush = self.ambushers and not self.round
        heading: list[Event] = [events.AmbushTurn() if is_ambush else Round(max(self.round, 1))]
        if current := context.actors.get(self.current or ""):
            free = self.free_attacks.get(current.id, 0)
            heading.append(events.ActionsLeft(current.who, max(self.actions_left, 0), free))
        return heading

    def row(self, context: NowContext, actor: NowActor) -> events.TrackerRow:
        sheet, watched = actor.sheet, context.actors.get(self.watched.get(actor.id, ""))
        full = figure(sheet, "HEALTH")
        left, badly = (
            max(full - sheet.damage, 0) or health_left(sheet),
            "broken" if is_a_thing(sheet) else "badly hurt",
        )
        pools = {name: clock.pool.dice for name, clock in sheet.clocks.items()}
        return events.TrackerRow(
            actor.who,
            events.Figures(left, full, figure(sheet, "DEFENSE"), pools),
            harm="" if left in (0, full) else "hurt" if 2 * left > full else badly,
            scale=sheet.scale,
            troubles=tuple(sheet.troubles(with_dice=False)),
            watch=self.watching.get(actor.id, ""),
            watched=(watched.who,) if watched else (),
        )
