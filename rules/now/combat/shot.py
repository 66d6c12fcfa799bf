"""An attack that has been declared. It is stored while it waits for a reaction."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.engine.context import Context
from rules.engine.grid.squares import Square
from rules.now.catalogue import sources_in
from rules.now.catalogue.effects import Effect
from rules.now.catalogue.modifiers import OtherSkill
from rules.now.catalogue.weapons import Grenade, Weapon
from rules.now.character.dice_pools import Extras, best_skill
from rules.now.character.model import NowCharacter
from rules.now.character.resolver import in_force
from rules.now.character.situation import TWO_HANDED, Claim, Roll, Situation
from rules.now.character.sorts import host_of
from rules.now.combat.weapons import AttackProfile
from rules.now.effects.fight import NowActor, situation
from rules.now.effects.rolls import NO_EXTRAS

# Better cover stands in for the lesser.
COVER, HEAVY_COVER = "Cover", "Automatic suppression"
MOUNT = "Mounted Weapons"
HELPLESS = {"Unconscious", "Asleep", "Paralyzed"}


class Rider(NamedTuple):
    """An effect that was used for this attack."""

    name: str
    effect: int
    number: int | None = None

    def of(self, sheet: NowCharacter) -> Effect | None:
        thing = sources_in(sheet.catalogue).get(self.name)
        return thing.effects_by_id.get(self.effect) if thing else None


@dataclass(slots=True)
class Strike:
    """One roll of an attack, and how far it has got."""

    target: str
    stage: Literal["aim", "roll", "land", "wound", "end"] = "aim"
    total: int = 0
    damage: int | None = None
    # What got past SOAK.
    taken: int | None = None
    is_rerolled: bool = False
    # It takes the hit of the strike before it, with no roll.
    is_in_blast: bool = False


@dataclass(slots=True)
class Shot:
    attacker: str
    arm: AttackProfile
    attribute: str = ""
    extras: Extras = NO_EXTRAS
    # How many times each of the book's modifiers was named.
    positions: dict[str, int] = field(default_factory=dict)
    # On a map: the same as the map has them for each target. Those that were named count instead.
    mapped: dict[str, dict[str, int]] = field(default_factory=dict)
    # The square that a grenade is aimed at, if no target was named.
    square: Square | None = None
    # The squares of a charge.
    approach: list[Square] = field(default_factory=list)
    traded: int = 0
    damage_luck: int = 0
    damage_tech: int = 0
    feet: int = 0
    increments: int = 0
    is_mental: bool = False
    is_thrown: bool = False
    is_adjacent: bool = False
    is_stationary: bool = False
    # It can have more than one target.
    is_area: bool = False
    is_first_attack: bool = False
    has_not_fired: bool = False
    # Ammunition, a dart, or a launcher's grenade.
    loads: list[str] = field(default_factory=list)
    using: list[str] = field(default_factory=list)
    claims: dict[str, Claim] = field(default_factory=dict)
    riders: list[Rider] = field(default_factory=list)
    # Whom it has hit, and whether it has missed anyone.
    struck: list[str] = field(default_factory=list)
    has_missed: bool = False
    # Those still to be settled, the current one first.
    strikes: list[Strike] = field(default_factory=list)

    @property
    def damage_bonus(self) -> dict[str, int]:
        dice = {"LUCK": self.damage_luck, "TECH": self.damage_tech}
        return {pool: count for pool, count in dice.items() if count}

    @property
    def is_at_range(self) -> bool:
        return self.arm.ranged and not (self.is_thrown or self.is_mental or self.is_adjacent)

    def roll(self, attacker: NowActor, positions: dict[str, int]) -> Roll:
        arm, sheet = self.arm, attacker.sheet
        skills = ("throwing", *arm.skills) if self.is_thrown else arm.skills
        skill = best_skill(sheet, *skills, *arm.own_skills)
        kinds = ["mental"] if self.is_mental else ["ranged" if arm.ranged else "melee"]
        if self.is_thrown or (arm.is_unarmed and not self.is_mental):
            kinds.append("thrown" if self.is_thrown else "unarmed")
        words = [arm.item or arm.name, *arm.traits, *arm.skills, *self.loads]
        return Roll(
            purposes=["attack"],
            attack=kinds,
            attributes=[self.attribute] if self.attribute else arm.attributes,
            skill=skill,
            ranks=sheet.rank(skill) if skill else 0,
            weapon=[*words, TWO_HANDED] if arm.is_two_handed else words,
            damage=arm.kind.split("/"),
            positions=positions,
            using=self.using,
            feet=self.feet,
            increments=self.increments,
            is_adjacent=self.is_adjacent,
            is_grenade=not sheet.catalogue[Grenade].keys().isdisjoint((arm.name, *self.loads)),
            is_first_attack=self.is_first_attack,
            is_first_shot=self.has_not_fired and self.is_at_range,
            claims=self.claims,
        )

    def wields(self, attacker: NowActor) -> list[str]:
        arm, item = self.arm, attacker.sheet.belonging(self.arm.name)
        is_weapon = item and item.name in attacker.sheet.catalogue[Weapon]
        upgrades = item.upgrades if item and is_weapon else []
        if host := host_of(attacker.sheet, MOUNT if MOUNT in self.using else arm.name):
            fitted = dict.fromkeys(host.upgrades)
            upgrades = [*upgrades, *(each for each in fitted if each not in (arm.name, MOUNT))]
        own = [arm.item or arm.name] if (arm.item or arm.name) not in self.using else []
        return [*own, *dict.fromkeys(arm.traits), *upgrades, *self.loads]

    def positions_of(self, target: NowActor, cover: str) -> dict[str, int]:
        """With the modifiers that the bot can see for itself."""
        # One who takes a blow for another stands as they did.
        mapped = self.mapped and self.mapped.get(target.id, next(iter(self.mapped.values())))
        positions = {
            name: times for name, times in ((mapped or {}) | self.positions).items() if times
        }
        if cover:
            positions[cover] = 1
        if "Prone" in target.sheet.conditions:
            positions["Prone target"] = 1
        if not HELPLESS.isdisjoint(target.sheet.conditions):
            positions["Helpless target"] = 1
        if HEAVY_COVER in positions:
            positions.pop(COVER, None)
        return positions

    def at(self, context: Context[NowActor], target: NowActor | None, cover: str = "") -> Situation:
        attacker = context.actors[self.attacker]
        positions = self.positions_of(target, cover) if target else self.positions
        roll = self.roll(attacker, positions)
        at = situation(context, attacker, target, roll, self.wields(attacker))
        for _, each in in_force(OtherSkill, at):
            if (ranks := attacker.sheet.rank(each.or_skill)) > at.roll.ranks:
                at = at.rolling(skill=each.or_skill, ranks=ranks)
        return at
