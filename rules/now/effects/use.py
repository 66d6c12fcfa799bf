"""One use of an effect: its amounts, the checks that it hangs on, and how long it lasts."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.dice.mechanics.benchmarks import BENCHMARKS
from rules.engine.context import Context
from rules.engine.events import GM, TABLE
from rules.now.catalogue.amounts import Amount, Duration, Lasts
from rules.now.catalogue.drugs import Drug, Poison
from rules.now.catalogue.effects import Passive, Trigger, Usable
from rules.now.catalogue.outcomes import Check
from rules.now.catalogue.tables import CHARTS
from rules.now.character.dice_pools import Extras, best_skill, harder
from rules.now.character.in_force import effects_of, entries_of
from rules.now.character.model import WHOLE_FIGHT
from rules.now.character.resolver import figure, value_of
from rules.now.character.situation import NO_ROLL, Roll, Situation
from rules.now.character.sorts import attribute_for
from rules.now.effects import events, harm, rolls, wards
from rules.now.effects.fight import NowActor, fight_of, situation
from rules.now.effects.running import DAY, ROUNDS_IN

INITIATIVE_SKILLS = ("tactics", "reactions")


class Naming(NamedTuple):
    """An entry as it was typed, with what came after its name."""

    name: str
    # Which of its uses, from 1, or words that tell it from the others.
    way: int = 0
    words: str = ""
    number: int | None = None
    feet: int = 0
    is_unpaid: bool = False
    is_ended: bool = False


class Cause(NamedTuple):
    """The roll that an effect is used on, or is set off by."""

    roll: Roll = NO_ROLL
    attack_total: int = 0
    blow: int | None = None
    # How far the attacker has charged on a map.
    squares_charged: int = 0


NO_CAUSE = Cause()


def _note_answers(context: Context, victim: NowActor) -> None:
    """An effect cannot wait for a reaction, as an attack does."""
    note = "It could answer this attack on MENTAL DEFENSE, and the bot cannot stop to ask"
    for name in entries_of(victim.sheet):
        triggers = (e for e in effects_of(victim.sheet, name) if isinstance(e, Trigger))
        if any("mental" in each.when.attack and each.optional for each in triggers):
            audience = GM if victim.gm_run else TABLE
            context.emit(events.LeftToTheGm(victim.who, name, note, audience=audience))


@dataclass
class Use:
    context: Context
    user: NowActor
    name: str
    effect: Usable | Passive
    cause: Cause = NO_CAUSE
    count: int | None = None
    # The damage type, attribute or condition that the user has named.
    named: str = ""
    earlier_uses: int = 0
    # Of its last check.
    total: int = 0
    needed: int = 0
    # Of the checks that one hit has called for, which its riders share.
    verdicts: dict[tuple[Check, str], bool] | None = None
    # How far it has pushed each, in feet.
    pushed: dict[str, int] = field(default_factory=dict)
    _rounds: dict[Duration, int] = field(default_factory=dict)

    def at(self, other: NowActor | None) -> Situation:
        foe = None if other is self.user else other
        return situation(self.context, self.user, foe, self.cause.roll)

    def amount(self, amount: Amount, other: NowActor | None = None) -> int:
        """It rolls whatever has to be rolled."""
        context = self.context
        if amount.dice:
            faces = tuple(context.dice.throw(amount.dice, 6))
            context.emit(events.AmountRolled(self.user.who, self.name, faces))
            return amount.given(sum(faces))
        if amount.of.endswith(" check"):
            attribute = attribute_for(self.user.sheet, self.name, amount.of.split()[0])
            at = rolls.checking(context, self.user, attribute)
            roll = rolls.roll_pool(context, rolls.pool_for(context, at), at)
            context.emit(events.Attempted(self.user.who, self.name, roll))
            return amount.given(roll.total)
        if amount.of == "benchmarks":
            return amount.given(sum(self.needed <= e <= self.total for e in BENCHMARKS.values()))
        known = {"total": self.total, "count": self.count, "blow": self.cause.blow}.get(amount.of)
        return value_of(amount, self.at(other), self.name) if known is None else amount.given(known)

    def rounds(self, lasts: Lasts | None) -> int:
        """0 for one roll. All the parts of an effect share one roll of its duration."""
        if isinstance(lasts, Duration):
            if lasts not in self._rounds:
                count = max(self.amount(lasts.count), 1)
                self._rounds[lasts] = min(count * ROUNDS_IN[lasts.unit], WHOLE_FIGHT // 2)
            return self._rounds[lasts]
        if lasts == "round":
            # An ambush turn comes before the first.
            return 1 + bool((fight := fight_of(self.context)) and not fight.round)
        named = {"turn": 1, "next turn": 1, "fight": WHOLE_FIGHT, "until ended": DAY}
        return (
            1 + self.is_turn_of(self.user)
            if lasts == "end of next turn"
            else named.get(lasts or "", 0)
        )

    def is_turn_of(self, actor: NowActor) -> bool:
        return bool((fight := fight_of(self.context)) and fight.current == actor.id)

    def passes(self, check: Check, other: NowActor) -> bool:
        """Whether it goes the user's way. A tie goes to whoever rolls."""
        if self.verdicts is None:
            return self._rolls(check, other)
        if (check, other.id) not in self.verdicts:
            self.verdicts[check, other.id] = self._rolls(check, other)
        return self.verdicts[check, other.id]

    def _rolls(self, check: Check, other: NowActor) -> bool:
        context = self.context
        roller, rival = (other, self.user) if check.resisted else (self.user, other)
        if "MENTAL DEFENSE" in check.against and harm.has_no_mind(situation(context, rival)):
            context.emit(events.WasImmune(rival.who, "mental attacks"))
            return False
        at = self._checking(check, roller, rival).rolling(using=[self.name])
        pool = rolls.pool_for(context, at, Extras(self.amount(check.plus, other)))
        roll = None if pool.certain_by else rolls.roll_pool(context, pool, at)
        self.total = roll.total if roll else 0
        if not (check.difficulty or check.against):
            context.emit(events.Attempted(roller.who, self.name, roll))
            return True
        needed, mark = self._mark(check, roller, rival, other)
        success = roll is None or roll.total >= needed
        context.emit(events.Attempted(roller.who, self.name, roll, mark or needed, success))
        self.needed = needed
        if success and "MENTAL DEFENSE" in check.against:
            if wards.wear(context, rival):
                success = False
            else:
                _note_answers(context, rival)
        return success != (check.resisted or check.averts)

    def _checking(self, check: Check, roller: NowActor, rival: NowActor) -> Situation:
        is_initiative = "INITIATIVE" in check.roll
        skill = best_skill(roller.sheet, *check.skills or INITIATIVE_SKILLS * is_initiative)
        catalogue = roller.sheet.catalogue
        is_poison = self.name in catalogue[Poison] or self.name in catalogue[Drug]
        facts = {
            "initiative": is_initiative,
            "opposed": bool(set(check.against) & set(rival.sheet.attributes)),
            "swaying": "MENTAL DEFENSE" in check.against,
            "resisting poison": check.resisted and (is_poison or self.name == "Poison"),
        }
        source = self.name if roller is self.user else ""
        rolled = (each.replace("INITIATIVE", "INT") for each in check.roll)
        return rolls.checking(
            self.context,
            roller,
            *(attribute_for(roller.sheet, source, each) for each in rolled),
            skill=skill,
            purposes=[purpose for purpose, holds in facts.items() if holds],
            foe=None if rival is roller else rival,
        )

    def _mark(
        self, check: Check, roller: NowActor, rival: NowActor, other: NowActor
    ) -> tuple[int, events.Mark | None]:
        if check.chart and self.count is None:
            rows = CHARTS[check.chart].rows
            place = list(rows).index(self.named or check.row)
            return list(rows.values())[max(place - 1, 0)], None
        if check.difficulty:
            steps = check.steps_per_use * self.earlier_uses
            more = check.points_per_use * self.earlier_uses
            return harder(self.amount(check.difficulty, other), steps) + more, None
        if "attack" in check.against:
            return self.cause.attack_total, None
        if defenses := [each for each in check.against if each.endswith("DEFENSE")]:
            theirs = situation(self.context, rival, roller)
            needed, name = max((figure(rival.sheet, each, theirs), each) for each in defenses)
            return needed, events.Mark(rival.who, name, needed)
        at = rolls.checking(self.context, rival, *check.against, purposes=["opposed"], foe=roller)
        roll = rolls.roll_pool(self.context, rolls.pool_for(self.context, at), at)
        self.context.emit(events.Attempted(rival.who, self.name, roll))
        return roll.total, None
