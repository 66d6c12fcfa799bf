"""Combat: attack against defence, then the weapon, the difference, armour and fatigue."""

from collections.abc import Mapping
from functools import partial

from rules.core.documents import Json
from rules.core.errors import RuleError
from rules.core.house_rules import HouseRules
from rules.core.names import find, fold, tidy_name
from rules.engine.actions import (
    ONE,
    Action,
    Chance,
    Input,
    Intent,
    Move,
    Pick,
    Preview,
    unexplained,
)
from rules.engine.context import Context, read_mods
from rules.engine.encounter.events import Round
from rules.engine.encounter.turns import Combat
from rules.engine.encounter.upgrades import to_version_2
from rules.engine.events import Event
from rules.engine.prompts import ANSWER
from rules.nycos import events
from rules.nycos.catalogue import DAMAGE_TYPES, Armour, Weapon
from rules.nycos.checks import MODIFIER, Persona, chance_to_hit, is_downed, lead, throw
from rules.nycos.parts import MOST_WOUNDS, Wound
from rules.nycos.recovery import recover, row_of, tend
from rules.nycos.sheet import NycosSheet

NycosContext = Context[Persona]
Turn = Move[Persona]
EXTRA_DAMAGE, CONDITION = "Extra damage", "A condition"
USUAL_SKILL = "Grace"
# The GM words a condition. These are for one who would rather not type.
USUAL_CONDITIONS = ("Off balance", "Disarmed", "Knocked down", "Dazed", "Pinned")


def _old_hit(attacker: str, note: list[str]) -> Json:
    values = dict(zip(("damage type", "damage", "difference"), note[1:], strict=True))
    return {"action": "spend", "actor": attacker, "targets": note[:1], "values": values}


class NycosCombat(Combat[NycosSheet]):
    """The sheet gives no turn order, so turns go round in the order of joining."""

    upgrades = (partial(to_version_2, resume=_old_hit),)

    kinds_of_damage = tuple(DAMAGE_TYPES)

    round: int = 0
    # By combatant and weapon, with a slash between.
    attacks_with: dict[str, str] = {}
    defends_with: dict[str, str] = {}
    downed: list[str] = []

    @property
    def round_number(self) -> int:
        return self.round

    def enter(self, context: NycosContext, actor: Persona) -> None:
        """A newcomer acts from the next round."""
        self._note_downed(context, actor)

    def next_turn(self, context: NycosContext) -> None:
        self.queue = self.queue[1:]
        for actor in context.actors.values():
            self._note_downed(context, actor)
        if not [each for each in self.queue if each not in self.downed]:
            self._close_round(context)
            self.round, self.queue = self.round + 1, list(self.ids)
        self.queue = [each for each in self.queue if each not in self.downed]

    def _close_round(self, context: NycosContext) -> None:
        for actor in context.actors.values() if self.round else ():
            fatigue = sum(each.fatigue for each in actor.sheet.wounds if not each.fresh)
            fatigue += context.house.nycos_round_fatigue == "on"
            for wound in actor.sheet.wounds:
                wound.fresh = False
            if fatigue and actor.id not in self.downed:
                actor.sheet.fatigue += fatigue
                context.emit(events.FatigueMarked(actor.who, fatigue))
                self._note_downed(context, actor)

    def has_fallen(self, context: NycosContext, actor: Persona) -> bool:
        return is_downed(context.house, actor.sheet)

    def _note_downed(self, context: NycosContext, actor: Persona) -> None:
        was, now = actor.id in self.downed, self.has_fallen(context, actor)
        self.downed = [each for each in self.downed if each != actor.id] + [actor.id] * now
        if was != now:
            context.emit(events.Downed(actor.who) if now else events.UpAgain(actor.who))

    def perform(self, context: NycosContext, intent: Intent) -> None:
        super().perform(context, intent)
        self.pass_over_the_fallen(context)

    def why_not_attack(self, context: NycosContext, actor: Persona) -> str:
        downed = f"{actor.name} is Downed." * self.has_fallen(context, actor)
        return self.out_of_turn(context, actor) or downed

    def attack_inputs(self, context: NycosContext, actor: Persona) -> tuple[Input, ...]:
        sheet = actor.sheet
        kinds = [kind for damage in sheet.weapons.values() for kind in damage]
        return (
            Input(
                "weapon", "Weapon", suggestions=lambda: [*sheet.weapons, *sheet.catalogue[Weapon]]
            ),
            Input("mods", "Modifiers", suggestions=lambda: [*kinds, *sheet.rollable]),
        )

    def weapon_for(self, context: NycosContext, attack: Intent) -> str:
        actor = context.actors[attack.actor]
        return self.last_weapon(actor) or next(iter(actor.sheet.weapons), "")

    def attack_picks(
        self, context: NycosContext, actor: Persona, values: Mapping[str, str]
    ) -> list[Pick]:
        sheet, usual = actor.sheet, self.weapon_for(context, Intent("", actor.id))
        listed = {name: each.damage for name, each in sheet.catalogue[Weapon].items()}
        arms = sheet.weapons or listed
        about = {n: ", ".join(f"{k} {d}" for k, d in kinds.items()) for n, kinds in arms.items()}
        kinds = arms.get(values.get("weapon") or usual, {})
        return [
            Pick("weapon", "Weapon", about, 1, [usual]),
            Pick("mods.skill", "Roll it with", {n: str(v) for n, v in sheet.rollable.items()}),
            Pick("mods.kind", "Kind of damage", unexplained(kinds if len(kinds) > 1 else ())),
            MODIFIER,
        ]

    def attack(self, move: Turn) -> None:
        context, attacker, target = move.context, move.actor, move.target
        if not (named := move["weapon"] or next(iter(attacker.sheet.weapons), "")):
            raise RuleError("With what? Name a weapon, or make one up, such as Fist Smack 1.")
        weapon, damages = attacker.sheet.weapon(named)
        amount, words = read_mods(move["mods"])
        kind = max(damages, key=damages.__getitem__)
        habit = f"{attacker.id}/{weapon}"
        for word in words:
            if fold(word) in map(fold, DAMAGE_TYPES):
                kind = find(word, damages, f"kind of damage for the {weapon}")
            else:
                skill = find(word, attacker.sheet.rollable, "skill or damage type")
                self.attacks_with[habit] = skill
        skill = _skill(attacker, self.attacks_with.get(habit, ""), weapon)
        defence = _skill(target, self.defends_with.get(target.id, ""), "Defence", "Defense")
        if context.is_preview:
            parts = {skill: attacker.sheet.rollable[skill], "modifier": amount}
            odds = chance_to_hit(context.house, sum(parts.values()), target.sheet.rollable[defence])
            context.emit(Preview(attacker.who, parts, "", 1, Chance(target.who, odds)))
        blow, guard = throw(context, attacker, skill, str(amount)), throw(context, target, defence)
        context.emit(events.Attacked(attacker.who, weapon, blow, guard))
        difference = lead(context.house, blow, guard)
        if blow.tier.success and difference > 0:
            question = events.HitToSpend(attacker.who, damages[kind], kind, difference)
            hit = {"damage type": kind, "damage": str(damages[kind]), "difference": str(difference)}
            resume = Intent("spend", attacker.id, (target.id,), hit)
            self.ask(context, attacker, question, (EXTRA_DAMAGE, CONDITION), resume)
        else:
            parried = guard.tier.success and difference < 0
            context.emit(events.Missed(attacker.who, target.who, parried))
            self._end_action(context, attacker)

    def _end_action(self, context: NycosContext, actor: Persona) -> None:
        if self.current == actor.id or self.current in self.downed:
            self.next_turn(context)

    def resume(self, move: Turn) -> None:
        difference = int(move["difference"])
        extra = difference if move[ANSWER] == EXTRA_DAMAGE else 0
        damage = int(move["damage"]) + extra
        self._wound(move.context, move.target, damage, move["damage type"], extra)
        if not extra:
            move.context.emit(events.ConditionEarned(move.actor.who, difference))
        self._end_action(move.context, move.actor)

    def _wound(
        self, context: NycosContext, target: Persona, damage: int, kind: str, extra: int
    ) -> None:
        sheet, house = target.sheet, context.house
        through, worn, effect = damage, "", ""
        if armour := sheet.catalogue[Armour].get(sheet.armour) if kind else None:
            through = armour.lets_through(damage, kind, int(house.nycos_armour_step))
            worn, effect = armour.name, armour.against[kind]
        fatigue = _fatigue(house, through, extra) if kind else 0
        sheet.damage, sheet.fatigue = sheet.damage + through, sheet.fatigue + fatigue
        if through and len(sheet.wounds) < MOST_WOUNDS:
            sheet.wounds.append(
                Wound(damage=through, kind=kind or "Plain", fatigue=fatigue, fresh=True)
            )
        context.emit(events.Wounded(target.who, through, kind, fatigue, damage, worn, effect))
        self._note_downed(context, target)

    def hurt(self, context: NycosContext, target: Persona, amount: int, kind: str) -> None:
        self._wound(context, target, amount, kind and find(kind, DAMAGE_TYPES, "damage type"), 0)

    def heal(self, context: NycosContext, target: Persona, amount: int) -> None:
        recover(context, target, amount)
        self._note_downed(context, target)

    def own_actions(self, context: NycosContext, actor: Persona) -> list[Action]:
        skill = Input(
            "value", "Base or skill", required=True, suggestions=lambda: actor.sheet.rollable
        )
        return [
            Action(
                "defend with",
                "Pick the Base or skill that you defend with",
                self._defend_with,
                inputs=(skill,),
            ),
        ]

    def gm_actions(self, context: NycosContext, actor: Persona) -> list[Action]:
        return [
            Action(
                "tend",
                "The target's wounds are tended, and stop tiring them",
                lambda move: tend(move.context, move.target),
                ONE,
                gm_only=True,
                is_for_each=True,
            ),
            Action(
                "condition",
                "Give the target a condition, or lift it",
                _condition,
                ONE,
                (Input("value", "Condition", required=True, suggestions=lambda: USUAL_CONDITIONS),),
                gm_only=True,
                is_for_each=True,
            ),
        ]

    def _defend_with(self, move: Turn) -> None:
        skill = find(move["value"], move.actor.sheet.rollable, "Base or skill")
        self.defends_with[move.actor.id] = skill
        move.context.emit(events.DefenceChosen(move.actor.who, skill))

    def heading(self, context: NycosContext) -> list[Event]:
        return [Round(self.round)]

    def row(self, context: NycosContext, actor: Persona) -> events.TrackerRow:
        return row_of(context, actor)


def _skill(actor: Persona, *names: str) -> str:
    """The first of these that they have, or else Grace."""
    known = {fold(name): name for name in actor.sheet.rollable}
    return next((known[fold(name)] for name in names if fold(name) in known), USUAL_SKILL)


def _fatigue(house: HouseRules, through: int, extra: int) -> int:
    return through if house.nycos_fatigue == "total" else min(extra, through)


def _condition(move: Turn) -> None:
    sheet, name = move.target.sheet, tidy_name(move["value"])
    others = [each for each in sheet.conditions if fold(each) != fold(name)]
    lifted = others != sheet.conditions
    sheet.conditions = others if lifted else [*others, name][-10:]
    move.context.emit(events.ConditionChanged(move.target.who, name, lifted))
