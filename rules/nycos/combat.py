"""Combat: attack against defence, then the weapon, the difference, armour and fatigue."""

from collections.abc import Iterable

from rules.core.errors import RuleError
from rules.core.house_rules import HouseRules
from rules.core.names import find, fold, tidy_name
from rules.engine.context import read_mods
from rules.engine.encounter import Action, Attack, Choice, Encounter, EncounterContext, Move
from rules.nycos.catalogue import ARMOUR, DAMAGE_TYPES, WEAPONS
from rules.nycos.checks import Persona, is_downed, lead, throw
from rules.nycos.parts import MOST_WOUNDS, Wound
from rules.nycos.sheet import NycosSheet

NycosContext = EncounterContext[NycosSheet]
EXTRA_DAMAGE, CONDITION = "Extra damage", "A condition"
USUAL_SKILL = "Grace"


class NycosEncounter(Encounter[NycosSheet]):
    """The sheet gives no turn order, so turns go round in the order of joining."""

    round: int = 0
    attacks_with: dict[str, str] = {}
    defends_with: dict[str, str] = {}

    downed: list[str] = []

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
            fresh = [each for each in actor.sheet.wounds if each.fresh]
            fatigue = sum(each.fatigue for each in actor.sheet.wounds if not each.fresh)
            fatigue += context.house.nycos_round_fatigue == "on"
            for wound in fresh:
                wound.fresh = False
            if fatigue and actor.id not in self.downed:
                actor.sheet.fatigue += fatigue
                context.say(f"{actor.name} marks {fatigue} fatigue.")
                self._note_downed(context, actor)

    def _note_downed(self, context: NycosContext, actor: Persona) -> None:
        was, now = actor.id in self.downed, is_downed(context.house, actor.sheet)
        self.downed = [each for each in self.downed if each != actor.id] + [actor.id] * now
        if was != now:
            context.say(f"{actor.name} is {'Downed' if now else 'up again'}.")

    def attack(
        self, context: NycosContext, attacker: Persona, target: Persona, attack: Attack
    ) -> None:
        self.check_turn(context, attacker)
        if is_downed(context.house, attacker.sheet) or attack.luck:
            raise RuleError(
                "NycosRPG has no luck to spend." if attack.luck else f"{attacker.name} is Downed."
            )
        if not (named := attack.weapon or next(iter(attacker.sheet.weapons), "")):
            raise RuleError("With what? Name a weapon, or make one up, such as Fist Smack 1.")
        weapon, damages = attacker.sheet.weapon(named)
        amount, words = read_mods(attack.mods)
        kind = max(damages, key=damages.__getitem__)
        for word in words:
            if fold(word) in map(fold, DAMAGE_TYPES):
                kind = find(word, damages, f"kind of damage for the {weapon}")
            else:
                self.attacks_with[attacker.id] = find(
                    word, attacker.sheet.rollable, "skill or damage type"
                )
        blow = throw(
            context, attacker, self._skill(attacker, self.attacks_with, weapon), str(amount)
        )
        guard = throw(context, target, self._skill(target, self.defends_with, "Defence"))
        context.say(f"{attacker.name} attacks with the {weapon}, {blow}.")
        context.say(f"{target.name} defends, {guard}.")
        difference = lead(context.house, blow, guard)
        if blow.tier.success != guard.tier.success:
            context.say("One side alone succeeds: decisive, if the GM wishes to close the fight.")
        if blow.tier.success and difference > 0:
            text = (
                f"{attacker.name} hits for {damages[kind]} {kind}, "
                f"with a difference of {difference}. Spend it on?"
            )
            note = target.id, kind, str(damages[kind]), str(difference)
            self.ask(context, attacker, text, (EXTRA_DAMAGE, CONDITION), *note)
            return
        parried = guard.tier.success and difference < 0
        context.say(f"No hit. {target.name} may claim a condition." if parried else "No hit.")
        self._end_action(context, attacker)

    def _skill(self, actor: Persona, chosen: dict[str, str], own_name: str) -> str:
        """The one that they picked, or one named for the task, or Grace."""
        known = {fold(name): name for name in actor.sheet.rollable}
        return known.get(fold(chosen.get(actor.id, ""))) or known.get(fold(own_name), USUAL_SKILL)

    def _end_action(self, context: NycosContext, actor: Persona) -> None:
        if self.current == actor.id or self.current in self.downed:
            self.next_turn(context)

    def choose(self, context: NycosContext, choice: Choice, option: str) -> None:
        target, kind, damage, difference = choice.note
        extra = int(difference) if option == EXTRA_DAMAGE else 0
        self._wound(context, context.actors[target], int(damage) + extra, kind, extra)
        if not extra:
            context.say(f"The GM words a condition of {difference}: /combat do action: condition.")
        self._end_action(context, context.actors[choice.actor])

    def _wound(
        self, context: NycosContext, target: Persona, damage: int, kind: str, extra: int
    ) -> None:
        sheet, house = target.sheet, context.house
        armour = ARMOUR.get(sheet.armour) if kind else None
        through = (
            armour.lets_through(damage, kind, int(house.nycos_armour_step)) if armour else damage
        )
        effect = f" ({damage}; {armour.name}: {armour.against[kind]})" if armour else ""
        fatigue = _fatigue(house, through, extra) if kind else 0
        sheet.damage, sheet.fatigue = sheet.damage + through, sheet.fatigue + fatigue
        if through and len(sheet.wounds) < MOST_WOUNDS:
            sheet.wounds.append(
                Wound(damage=through, kind=kind or "Plain", fatigue=fatigue, fresh=True)
            )
        context.say(
            f"{target.name} takes {through} {kind or 'damage'}{effect} and marks {fatigue} fatigue."
        )
        self._note_downed(context, target)

    def hurt(self, context: NycosContext, target: Persona, amount: int, kind: str) -> None:
        self._wound(context, target, amount, kind and find(kind, DAMAGE_TYPES, "damage type"), 0)

    def heal(self, context: NycosContext, target: Persona, amount: int) -> None:
        """Fatigue goes first."""
        sheet = target.sheet
        rested = min(amount, sheet.fatigue)
        mended = min(amount - rested, sheet.damage)
        sheet.fatigue, sheet.damage = sheet.fatigue - rested, sheet.damage - mended
        sheet.wounds = sheet.wounds if sheet.damage else []
        context.say(f"{target.name} clears {rested} fatigue and {mended} damage.")
        self._note_downed(context, target)

    def other_actions(self) -> dict[str, Action[NycosSheet]]:
        return {
            "defend with": Action(
                "Pick the Base or skill (value) that you defend with", self._defend_with
            ),
            "tend": Action(
                "The target's wounds are tended, and stop tiring them", self._tend, gm_only=True
            ),
            "condition": Action(
                "Give the target a condition (value), or lift it", self._condition, gm_only=True
            ),
        }

    def _defend_with(self, move: Move[NycosSheet]) -> None:
        self.defends_with[move.actor.id] = skill = find(
            move.value, move.actor.sheet.rollable, "Base or skill"
        )
        move.context.say(f"{move.actor.name} defends with {skill}.")

    def _tend(self, move: Move[NycosSheet]) -> None:
        for wound in move.target.sheet.wounds:
            wound.fatigue = 0
        move.context.say(f"{move.target.name}'s wounds are tended.")

    def _condition(self, move: Move[NycosSheet]) -> None:
        sheet, name = move.target.sheet, tidy_name(move.value)
        others = [each for each in sheet.conditions if fold(each) != fold(name)]
        lifted = others != sheet.conditions
        sheet.conditions = others if lifted else [*others, name][-10:]
        move.context.say(f"{move.target.name} is {'no longer ' if lifted else ''}{name}.")

    def weapons(self, actor: Persona) -> Iterable[str]:
        return [*actor.sheet.weapons, *WEAPONS]

    def modifiers(self, actor: Persona) -> Iterable[str]:
        return [
            *(kind for damage in actor.sheet.weapons.values() for kind in damage),
            *actor.sheet.rollable,
        ]

    def heading(self) -> str:
        return f"Round {self.round}"

    def standing(self, actor: Persona, exact: bool) -> str:
        sheet = actor.sheet
        harm = (
            f"damage {sheet.damage}, fatigue {sheet.fatigue}"
            if exact
            else "hurt" * bool(sheet.damage)
        )
        untended = "untended" * any(wound.fatigue for wound in sheet.wounds)
        return ", ".join(
            filter(None, [harm, untended, *sheet.conditions, "Downed" * (actor.id in self.downed)])
        )


def _fatigue(house: HouseRules, through: int, extra: int) -> int:
    return through if house.nycos_fatigue == "total" else min(extra, through)
