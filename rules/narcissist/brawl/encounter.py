"""A brawl, as /combat sees it."""

from collections.abc import Iterable

from rules.core.errors import RuleError
from rules.core.names import find
from rules.engine.encounter import Action, Attack, Choice
from rules.narcissist.brawl import attacks, wounds
from rules.narcissist.brawl.actions import deeds_in
from rules.narcissist.brawl.state import BrawlContext, Brawler
from rules.narcissist.brawl.turns import Bouts
from rules.narcissist.catalogue import WEAPONS
from rules.narcissist.character.ratings import condition
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.character.skills import TITLES
from rules.narcissist.checks import situations

DEFEND, COUNTER = "Defend", "Counterattack"


class Brawl(Bouts):
    def attack(
        self, context: BrawlContext, attacker: Brawler, target: Brawler, attack: Attack
    ) -> None:
        self.check_can_act(context, attacker)
        if self.is_away(target):
            raise RuleError(f"{target.name} has spanned away.")
        if attack.luck:
            raise RuleError("A Lucky re-roll is for /check.")
        stance, aim = self.stances[attacker.id], attacks.Aim(attack.mods)
        stance.weapon = find(attack.weapon or stance.weapon, WEAPONS, "weapon")
        has_action = target.id in self.queue or self.stances[target.id].holding
        if WEAPONS[stance.weapon].ranged:
            attacks.shoot(self, context, attacker, target, aim)
        elif has_action and attacks.can_defend(self, target):
            attacks.weapon_rating(
                attacker, WEAPONS[stance.weapon], aim
            )  # refuses before anyone is asked
            text = (
                f"{attacker.name} attacks {target.name} ({stance.weapon}). "
                "A counterattack uses this stage's action."
            )
            self.ask(context, target, text, (DEFEND, COUNTER), attacker.id, aim.text)
            return
        else:
            attacks.strike(self, context, attacker, target, aim, counters=False)
        self.stances[target.id].surprised = False
        self.spend_action(context, attacker)

    def choose(self, context: BrawlContext, choice: Choice, option: str) -> None:
        attacker, target = context.actors[choice.note[0]], context.actors[choice.actor]
        if why := self.hindrance(attacker):
            context.say(f"{attacker.name} is {why}, and the attack lapses.")
            self.spend_action(context, attacker)
            return
        attacks.strike(
            self, context, attacker, target, attacks.Aim(choice.note[1]), option == COUNTER
        )
        if option == COUNTER and target.id in self.queue[1:]:
            del self.queue[self.queue.index(target.id, 1)]
        elif option == COUNTER:
            self.spend_action(context, target)
        self.spend_action(context, attacker)

    def hurt(self, context: BrawlContext, target: Brawler, amount: int, kind: str) -> None:
        wounds.wound_of_kind(self, context, target, amount, kind)

    def heal(self, context: BrawlContext, target: Brawler, amount: int) -> None:
        healed = min(amount, target.sheet.ip)
        target.sheet.set_ip(target.sheet.ip - healed)
        context.say(f"{target.name} recovers {healed} IP.")

    def finish(self, context: BrawlContext) -> None:
        for actor in context.actors.values():
            wounds.roll_for_shock(self, context, actor)
            if (
                any(each.bleeds_every for each in actor.sheet.wounds)
                and condition(actor.sheet) != "dead"
            ):
                context.say(f"{actor.name} is still bleeding.")

    def weapons(self, actor: Brawler) -> Iterable[str]:
        return [self.stances[actor.id].weapon, *WEAPONS]

    def modifiers(self, actor: Brawler) -> Iterable[str]:
        return ["2 shots", "3 shots", "close", "mounted", *TITLES, *situations(actor.sheet)]

    def heading(self) -> str:
        return f"Bout {self.bout}, stage {self.stage}"

    def standing(self, actor: Brawler, exact: bool) -> str:
        stance, sheet = self.stances[actor.id], actor.sheet
        facts = {
            f"stages {' '.join(map(str, self.stages_of(actor)))}": exact
            and not self.hindrance(actor),
            stance.weapon: stance.weapon != "Unarmed",
            f"{sheet.ip} IP" if exact else "hurt": sheet.ip,
            "bleeding": any(each.bleeds_every for each in sheet.wounds),
            self.hindrance(actor): self.hindrance(actor),
            "holding": stance.holding,
            "dodging": stance.dodging,
            "surprised": stance.surprised,
        }
        return ", ".join(fact for fact, holds in facts.items() if holds)

    def other_actions(self) -> dict[str, Action[NarcissistSheet]]:
        return deeds_in(self)
