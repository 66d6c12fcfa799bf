"""The N.O.W. catalogue holds together: every name that it mentions exists, and all of it reads."""

import re
from collections import Counter
from typing import get_args

import pytest

from rules import RuleError
from rules.core.names import fold
from rules.engine.catalogue import Part
from rules.now.catalogue import BOOK, LISTS, goods_in, sources_in
from rules.now.catalogue.armor import ARMOR_UPGRADES
from rules.now.catalogue.backgrounds import SKILL_CATEGORIES
from rules.now.catalogue.careers import CAREERS
from rules.now.catalogue.chi import STANCES, TECHNIQUES
from rules.now.catalogue.combat import CONDITIONS, DAMAGE_TYPES, MODIFIERS, WEAPON_TRAITS
from rules.now.catalogue.creatures import BESTIARY, READY_MADE
from rules.now.catalogue.exploits import AGES, ATTRIBUTE_EXPLOITS, CAREER_EXPLOITS, EXPLOITS
from rules.now.catalogue.gear import CYBERNETICS, QUALITIES, Goods
from rules.now.catalogue.hazards import DISEASES, ENVIRONMENTS
from rules.now.catalogue.heritages import HERITAGES
from rules.now.catalogue.modifiers import Immunity
from rules.now.catalogue.objects import CLASSIFICATIONS, SIZES
from rules.now.catalogue.organizations import (
    LOYALTY,
    ORGANIZATION_EXPLOITS,
    ORGANIZATION_SIZES,
    ORGANIZATION_TYPES,
    ORGANIZATIONS,
    RESPONSE,
)
from rules.now.catalogue.outcomes import Check
from rules.now.catalogue.predicates import When
from rules.now.catalogue.tables import CHASES, TABLES
from rules.now.catalogue.vehicles import VEHICLE_UPGRADES
from rules.now.catalogue.vocabulary import (
    Attribute,
    ConditionName,
    DamageType,
    Position,
    QualityName,
    SizeName,
    Trait,
)
from rules.now.catalogue.weapons import WEAPON_UPGRADES, WEAPONS
from rules.now.character.model import SUFFOCATION
from rules.now.character.sheet import ATTRIBUTES, NowSheet
from rules.now.game import NOW

GOODS = goods_in(BOOK)
THINGS = [thing for things in LISTS for thing in things.values()]
BLOCKS = [*BESTIARY.values(), *READY_MADE.values()]
BACKGROUNDS = [*HERITAGES.values(), *CAREERS.values()]
SKILLS = {skill for thing in (*SKILL_CATEGORIES.values(), *BACKGROUNDS) for skill in thing.skills}


def found_in(value, kind):
    """All the parts of a kind, however deep."""
    if isinstance(value, kind):
        yield value
    if isinstance(value, Part):
        value = tuple(getattr(value, name) for name in type(value).model_fields)
    for each in value if isinstance(value, tuple) else ():
        yield from found_in(each, kind)


def test_every_entry_fits_in_discord_as_plain_text():
    found = NOW.entries(BOOK)
    assert max(Counter((fold(entry.name), entry.kind) for entry in found).values()) == 1
    for name, kind, lines, *_ in found:
        text = "\n".join(lines)
        assert len(f"{name} ({kind})") < 100
        assert 0 < len(text) <= 3000, name
        assert not re.search(r"[*_`#|{}\[\]]|\bNone\b|\bTrue\b|\w=|\.\.", text), text


def test_merged_shelves_lose_nothing_to_a_shared_name():
    exploits = [thing for thing in THINGS if hasattr(thing, "picks")]
    assert len(exploits) == len({fold(name) for name in EXPLOITS})
    goods = [thing for thing in THINGS if isinstance(thing, Goods) and "upgrade" not in thing.kind]
    assert len(goods) == len({fold(name) for name in GOODS})


def test_the_vocabulary_matches_the_shelves():
    assert set(get_args(Attribute)) == set(ATTRIBUTES)
    assert get_args(SizeName) == tuple(SIZES)
    assert get_args(QualityName) == tuple(QUALITIES)
    assert get_args(DamageType) == tuple(DAMAGE_TYPES)
    assert get_args(Trait) == tuple(WEAPON_TRAITS)
    assert set(get_args(ConditionName)) == set(CONDITIONS)
    assert set(get_args(Position)) == set(MODIFIERS)


def test_prerequisites_exist():
    known = {
        "attribute": ATTRIBUTES,
        "skill": SKILLS,
        "skill category": SKILL_CATEGORIES,
        "career": CAREERS,
        "career group": {career.group for career in CAREERS.values()},
        "exploit": EXPLOITS,
        "heritage": HERITAGES,
        "age": {""},
        "size": SIZES,
    }
    for thing in (*CAREERS.values(), *EXPLOITS.values()):
        for need in (need for way in thing.requires for need in way):
            assert need.name in known[need.kind], thing.name
            assert need.kind != "career" or need.least <= CAREERS[need.name].grades


def test_backgrounds_name_real_things():
    for background in BACKGROUNDS:
        assert set(background.exploits) <= set(EXPLOITS)
        assert background.skill_choices or background.name == "Realized"
    for heritage in HERITAGES.values():
        assert set(heritage.modifications) <= set(EXPLOITS)
        assert set(heritage.required_skills) <= set(heritage.skills)
        assert list(heritage.ages) in ([], list(AGES))


def test_every_grade_has_its_exploit():
    for career in CAREERS.values():
        assert len(career.exploits) == career.grades or career.name in (
            "Gambler",
            "Cyborg",
            "Light Modification",
        )
        if career.posting:
            assert {row.text for row in TABLES[career.posting].rows} <= set(CAREERS)
    for exploit in CAREER_EXPLOITS.values():
        assert CAREERS[exploit.career].exploit_at(exploit.grade) == exploit.name
        assert exploit.replaces in ("", *EXPLOITS)
        assert set(exploit.grants) <= set(EXPLOITS)
        assert set(exploit.at_hand) <= set(WEAPONS)
    assert CAREERS["Gambler"].exploit_at(1) == ""
    assert EXPLOITS[CAREERS["Cyborg"].exploit_at(3)].picks == ("cybernetic",)


def test_no_skill_is_mistaken_for_a_field_of_the_sheet():
    for skill in SKILLS | {skill for block in BLOCKS for skill in block.skills}:
        sheet = NowSheet()
        sheet.set(skill, "1")
        assert sheet.skills == {skill: 1}


def test_effects_name_real_things():
    """The models check the closed lists. These are the names that they take on trust."""
    effects = tuple(effect for thing in THINGS for effect in thing.effects)
    whens = list(found_in(effects, When))
    named = {
        "skills": {name for each in whens for name in each.skill}
        | {name for each in found_in(effects, Check) for name in each.skills}
        | {name for weapon in WEAPONS.values() for name in weapon.skills},
        "weapons": {name for each in whens for name in each.weapon},
        "entries": {name for each in whens for name in each.using},
        "immunities": {name for each in found_in(effects, Immunity) for name in each.immune},
    }
    known = {
        "skills": SKILLS,
        "weapons": {*GOODS, *WEAPON_TRAITS, *SKILLS, "grab", "crush"}
        | {e.name for e in THINGS if any(getattr(one, "weapon", None) for one in e.effects)},
        "entries": set(sources_in(BOOK)),
        "immunities": {
            *(*CONDITIONS, *DAMAGE_TYPES, *MODIFIERS, *ENVIRONMENTS, *EXPLOITS, SUFFOCATION),
            *("mental attacks", "all attacks", "disease", "mild environments"),
            *("being moved", "being disarmed", "penalties", "penalties for species"),
        },
    }
    assert all(named.values())
    assert [(kind, name) for kind in named for name in named[kind] - known[kind]] == []


def test_stat_blocks_and_gifts_name_real_things():
    for block in BLOCKS:
        assert set(block.exploits) <= set(EXPLOITS)
        assert set(block.cybernetics) <= set(CYBERNETICS)
        assert set(block.automatic_techniques) <= set(block.techniques) <= set(TECHNIQUES)
        assert block.armor_soak <= block.soak
    for kit in (kit for owner in (*BLOCKS, *EXPLOITS.values()) for kit in owner.gear):
        assert kit.item in GOODS if kit.item else kit.label
        assert set(kit.upgrades) <= {*WEAPON_UPGRADES, *ARMOR_UPGRADES}
    assert {creature.classification for creature in BESTIARY.values()} <= set(CLASSIFICATIONS)
    for hero in READY_MADE.values():
        assert set(hero.careers) <= set(CAREERS)
        assert sum(hero.careers.values()) == 5
        # The exploit of a neighbouring age may be taken instead.
        step = list(AGES).index(HERITAGES[hero.heritage].age_at(hero.age))
        assert set(list(AGES)[max(step - 1, 0) : step + 2]) & set(hero.exploits)


def test_the_rest_of_the_cross_references():
    for stance in STANCES.values():
        assert set(stance.discounts) <= set(CAREERS)
        assert [each.cost for each in TECHNIQUES.values() if each.stance == stance.name] == [
            1,
            2,
            3,
            4,
            5,
        ]
    for disease in DISEASES.values():
        stages = {stage.condition for stage in disease.stages}
        assert {disease.condition, *stages} <= {"", *CONDITIONS}
    for place in ENVIRONMENTS.values():
        assert place.includes in ("", *ENVIRONMENTS)
        assert place.disease in ("", *DISEASES)
        assert not place.countdown or place.countdown.ends_in in ("dying", *DISEASES)
    for shelf in (VEHICLE_UPGRADES, ORGANIZATION_EXPLOITS):
        assert {thing.requires for thing in shelf.values()} <= {"", *shelf}
    for size in ORGANIZATION_SIZES.values():
        assert size.loyalty in LOYALTY
        assert size.response in RESPONSE
    for group in ORGANIZATIONS.values():
        assert group.size in ORGANIZATION_SIZES
        assert group.type in ORGANIZATION_TYPES
        assert set(group.exploits) <= set(ORGANIZATION_EXPLOITS)
        assert {group.agent, group.commander} <= set(BESTIARY)
    for exploit in ATTRIBUTE_EXPLOITS.values():
        table = TABLES[f"{exploit.end.title()} {exploit.attribute}"]
        assert exploit.name in [row.text for row in table.rows]


def test_tables_answer_every_roll_and_no_other():
    for table in (*TABLES.values(), *CHASES.values()):
        rolled = {table.row_for(roll).upto for roll in range(table.count, table.highest + 1)}
        assert len(rolled) == len(table.rows)
        for roll in (table.count - 1, table.highest + 1):
            with pytest.raises(RuleError):
                table.row_for(roll)
