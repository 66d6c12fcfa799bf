"""What came of one step of an example, under the keys that its `expect` may have."""

from rules.now.character.in_force import conditions_of
from rules.now.character.model import ATTRIBUTES, DERIVED
from rules.now.character.resolver import score
from rules.now.character.stats import health_left, load, other_speeds, pool_left, shown
from rules.now.checks.events import Checked, Opposed
from rules.now.combat import events as combat
from rules.now.combat.shot import Shot
from rules.now.combat.weapons import arm_named, increment
from rules.now.effects import events as effects


class Results:
    def __init__(self, play, by, step, refused):
        self.play, self.by, self.step, self.refused = play, by, step, refused
        self.fight = play.fight

    def of(self, expected):
        return {
            key: self._figures(key, wanted) if key in self.play.actors else getattr(self, key)
            for key, wanted in expected.items()
        }

    def _all(self, *kinds):
        return [each for each in self.play.events if isinstance(each, kinds)]

    def _first(self, kind, field):
        return next((getattr(each, field) for each in self._all(kind)), None)

    @property
    def _roll(self):
        if sides := self._first(Opposed, "sides"):
            return sides[0].roll
        kinds = combat.Attacked, combat.GrenadeThrown, Checked
        if not {"attack", "check"} & set(self.step):
            kinds += (effects.Attempted,)
        rolled = sorted(self._all(*kinds), key=lambda each: each.who.id != self.by)
        return rolled[0].roll if rolled else None

    @property
    def dice(self):
        return (
            self._roll.dice if self._roll else len(self._first(effects.ClockTicked, "faces") or ())
        )

    @property
    def total(self):
        return self._roll and self._roll.total

    @property
    def attribute(self):
        return self._roll and next(iter(self._roll.parts))

    @property
    def hit(self):
        """An attack that is turned aside is no hit, and one that is answered later was."""
        hows = [each.how for each in self._all(effects.Intercepted)]
        rolled = [each.is_hit for each in self._all(combat.Attacked)]
        rolled += [each.success for each in self._at_a_defense]
        return "negate" not in hows and (
            rolled[0] if rolled else bool(self._all(combat.DamageRolled, effects.Hurt))
        )

    @property
    def success(self):
        if winner := self._first(Opposed, "winner"):
            return winner.id == self.by
        if checked := self._all(Checked):
            return checked[0].success
        if self._all(effects.HadNoEffect):
            return False
        own = [e.success for e in self._all(effects.Attempted) if e.success is not None]
        return own[0] if own else self.hit if self._all(combat.Attacked) else not self.refused

    @property
    def attacks(self):
        return len(self._all(combat.Attacked)) + len(self._at_a_defense)

    @property
    def _at_a_defense(self):
        return [e for e in self._all(effects.Attempted) if isinstance(e.needed, effects.Mark)]

    @property
    def _damage(self):
        return self._first((combat.DamageRolled, combat.Rammed, effects.HarmRolled), "roll")

    @property
    def damage_dice(self):
        return self._damage.dice if self._damage else len(self._first(effects.Fell, "faces") or ())

    @property
    def damage(self):
        hurt = self._first(effects.Hurt, "figures")
        return self._damage.total if self._damage else hurt.damage if hurt else 0

    @property
    def type(self):
        return self._first(combat.DamageRolled, "damage_type") or self._first(
            effects.Hurt, "damage_type"
        )

    @property
    def taken(self):
        return hurt.taken if (hurt := self._first(effects.Hurt, "figures")) else 0

    @property
    def pushed(self):
        pushes = self._all(effects.Pushed)
        return sum(each.feet for each in pushes if each.who == pushes[0].who)

    @property
    def moved(self):
        walked = 5 * (self._first(combat.Walked, "squares") or 0)
        return sum(each.feet for each in self._all(effects.Moved)) or walked

    @property
    def disarmed(self):
        return bool(self._all(effects.Disarmed))

    @property
    def revealed(self):
        return bool(self._all(effects.Learned))

    @property
    def learned(self):
        return self._first(effects.Learned, "facts")

    @property
    def notes(self):
        return [each.note for each in self._all(effects.LeftToTheGm)]

    @property
    def judged(self):
        return bool(self._all(effects.LeftToTheGm))

    @property
    def asked(self):
        names = self.fight.prompt.question.names if self.fight and self.fight.prompt else ()
        known = self.play.actors[self.fight.prompt.audience].sheet if names else None
        entries = (
            (*known.exploits, *known.techniques, *(e.name for e in known.gear)) if names else ()
        )
        return [name for name in entries if any(f"{e},".startswith(f"{name},") for e in names)]

    @property
    def actions_left(self):
        fight = self.fight
        if not fight.begun:
            return int(self.by in fight.ambushers)
        spare = max(fight.spare_actions.get(self.by, 0), 0)
        return max(fight.actions_left, 0) if fight.current == self.by else spare

    @property
    def free_attacks(self):
        return self.fight.free_attacks.get(self.by, 0)

    @property
    def turn(self):
        return self.fight.current

    def _figures(self, key, wanted):
        return {name: self._figure(key, name, each) for name, each in wanted.items()}

    def _figure(self, key, name, wanted):
        sheet = self.play.actors[key].sheet
        if name in ATTRIBUTES:
            return score(sheet, name)
        if name in DERIVED:
            return shown(sheet, name)
        if name in ("FLY", "SWIM"):
            return other_speeds(sheet).get(name, 0)
        if name.endswith(" left"):
            pool = name.removesuffix(" left")
            return health_left(sheet) if pool == "HEALTH" else pool_left(sheet, pool)
        if name == "conditions":  # In any order.
            held = [each.name for each in conditions_of(sheet)]
            return wanted if sorted(wanted) == sorted(held) else held
        if name == "clocks":
            return {
                n: sheet.clocks[n].pool.dice if n in sheet.clocks else 0
                for n in wanted or sheet.clocks
            }
        if name == "range":
            arms = {each: arm_named(sheet, each) for each in wanted}
            shots = {
                n: Shot(attacker=key, arm=arm._replace(ranged=True), is_thrown=not arm.ranged)
                for n, arm in arms.items()
            }
            return {
                n: increment(each.at(self.play.context(), None), each.arm)
                for n, each in shots.items()
            }
        return {"Cash": sheet.money, "XP": sheet.xp, "load": load(sheet), "dead": sheet.dead}[name]
