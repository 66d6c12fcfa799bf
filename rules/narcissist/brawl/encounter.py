"""A brawl, as /combat sees it."""

from collections.abc import Mapping
from functools import partial

from rules.core.documents import Json
from rules.core.errors import RuleError
from rules.engine.actions import Action, Input, Intent, Move, Pick, unexplained
from rules.engine.context import Context
from rules.engine.encounter.upgrades import to_version_2
from rules.engine.events import Event
from rules.engine.prompts import ANSWER
from rules.narcissist.brawl import attacks, events, wounds
from rules.narcissist.brawl.actions import Turn, actions_of, gm_actions
from rules.narcissist.brawl.state import BrawlContext, Brawler
from rules.narcissist.brawl.turns import Bouts
from rules.narcissist.catalogue import Weapon, weapon_named
from rules.narcissist.character.ratings import condition
from rules.narcissist.character.skills import TITLES
from rules.narcissist.checks import MODIFIER, situations

DEFEND, COUNTER = "Defend", "Counterattack"
# In bouts. Whoever is helpless for longer, as from a Taser, is out of the fight.
LONGEST_SHOCK = 10
WORDS = ("2 shots", "3 shots", "close", "mounted", *TITLES)


def _old_blow(defender: str, note: list[str]) -> Json:
    attacker, mods = note
    return {"action": "strike", "actor": attacker, "targets": [defender], "values": {"mods": mods}}


class Brawl(Bouts):
    upgrades = (partial(to_version_2, resume=_old_blow),)
    # The book has holding an action instead.
    can_delay = False
    kinds_of_damage = ("bruise", "lethal", "cut")

    def own_actions(self, context: Context[Brawler, Bouts], actor: Brawler) -> list[Action]:
        return actions_of(context, actor)

    def gm_actions(self, context: Context[Brawler, Bouts], actor: Brawler) -> list[Action]:
        return gm_actions()

    def perform(self, context: BrawlContext, intent: Intent) -> None:
        super().perform(context, intent)
        self.pass_over_the_fallen(context)

    def why_not_attack(self, context: BrawlContext, actor: Brawler) -> str:
        return self.why_not_act(context, actor)

    def attack_inputs(self, context: BrawlContext, actor: Brawler) -> tuple[Input, ...]:
        return (
            Input(
                "weapon",
                "Weapon",
                suggestions=lambda: [self.wielded(actor).name, *actor.sheet.catalogue[Weapon]],
            ),
            Input("mods", "Modifiers", suggestions=lambda: [*WORDS, *situations(actor.sheet)]),
        )

    def attack(self, move: Turn) -> None:
        context, attacker, target = move.context, move.actor, move.target
        if self.is_away(target):
            raise RuleError(f"{target.name} has spanned away.")
        stance, aim = self.stances[attacker.id], attacks.Aim(move["mods"])
        weapons = attacker.sheet.catalogue[Weapon]
        stance.weapon = weapon_named(weapons, move["weapon"] or self.wielded(attacker).name)
        has_action = target.id in self.queue or self.stances[target.id].holding
        if context.is_preview:
            context.emit(attacks.preview(context, attacker, target, aim))
        if weapons[stance.weapon].ranged:
            attacks.shoot(context, attacker, target, aim)
        elif has_action and attacks.can_defend(self, target):
            # It refuses what is wrong before anyone is asked.
            attacks.weapon_rating(attacker, weapons[stance.weapon], aim)
            question = events.DefenceAsked(attacker.who, target.who, stance.weapon)
            resume = Intent("strike", attacker.id, (target.id,), {"mods": aim.text})
            self.ask(context, target, question, (DEFEND, COUNTER), resume)
            return
        else:
            attacks.strike(context, attacker, target, aim, counters=False)
        self.stances[target.id].surprised = False
        self.spend_action(context, attacker)

    def resume(self, move: Turn) -> None:
        context, attacker, target = move.context, move.actor, move.target
        counters = move[ANSWER] == COUNTER
        if why := self.hindrance(attacker):
            context.emit(events.AttackLapsed(attacker.who, why))
            self.spend_action(context, attacker)
            return
        attacks.strike(context, attacker, target, attacks.Aim(move["mods"]), counters)
        if counters and target.id in self.queue[1:]:
            del self.queue[self.queue.index(target.id, 1)]
        elif counters:
            self.spend_action(context, target)
        self.spend_action(context, attacker)

    def hurt(self, context: BrawlContext, target: Brawler, amount: int, kind: str) -> None:
        wounds.wound_of_kind(context, target, amount, kind)

    def heal(self, context: BrawlContext, target: Brawler, amount: int) -> None:
        healed = min(amount, target.sheet.ip)
        target.sheet.set_ip(target.sheet.ip - healed)
        context.emit(events.Recovered(target.who, healed))

    def has_fallen(self, context: BrawlContext, actor: Brawler) -> bool:
        return bool(condition(actor.sheet)) or self.stances[actor.id].helpless_bouts > LONGEST_SHOCK

    def weapon_for(self, context: BrawlContext, attack: Intent) -> str:
        move = Move(context, attack)
        stance = self.stances[move.actor.id]
        is_ready = self.shots_left(move.actor) and stance.weapon not in stance.jammed
        return self.wielded(move.actor).name if is_ready and not self.is_away(move.target) else ""

    def attack_picks(
        self, context: BrawlContext, actor: Brawler, values: Mapping[str, str]
    ) -> list[Pick]:
        weapons, usual = actor.sheet.catalogue[Weapon], self.wielded(actor).name
        weapon = weapons.get(values.get("weapon", "")) or weapons[usual]
        shots = [f"{n} shots" for n in range(2, min(weapon.rate_of_fire, 10) + 1)]
        ways = ["Close"] * weapon.spreads + ["Mounted"] * bool(weapon.recoil or weapon.heavy)
        return [
            Pick("weapon", "Weapon", {n: each.skill for n, each in weapons.items()}, 1, [usual]),
            Pick("mods.shots", "Shots", unexplained(shots)),
            Pick("mods.title", "Difficulty", unexplained(TITLES if weapon.ranged else ())),
            Pick("mods.own", "Situation", unexplained([*ways, *situations(actor.sheet)]), 5),
            MODIFIER,
        ]

    def finish(self, context: BrawlContext) -> None:
        for actor in context.actors.values():
            wounds.roll_for_shock(context, actor)
            if _is_bleeding(actor) and condition(actor.sheet) != "dead":
                context.emit(events.StillBleeding(actor.who))

    def heading(self, context: BrawlContext) -> list[Event]:
        return [events.Stage(self.bout, self.stage)]

    def row(self, context: BrawlContext, actor: Brawler) -> events.BrawlerRow:
        stance, hindrance, ip = self.stances[actor.id], self.hindrance(actor), actor.sheet.ip
        states = {
            "bleeding": _is_bleeding(actor),
            hindrance: hindrance,
            "holding": stance.holding,
            "dodging": stance.dodging,
            "surprised": stance.surprised,
        }
        stages = () if hindrance else tuple(self.stages_of(actor))
        held = tuple(state for state, holds in states.items() if holds)
        return events.BrawlerRow(actor.who, stages, stance.weapon, ip, bool(ip), held)


def _is_bleeding(actor: Brawler) -> bool:
    return any(each.bleeds_every for each in actor.sheet.wounds)
