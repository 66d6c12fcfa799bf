"""A combat is stored without the fields that are at their defaults, so a default is stored data."""

import json
from pathlib import Path

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from bot.store.models import CombatRow
from rules.core.house_rules import HouseRules
from rules.registry import GAMES

# Add a line for a new field. To change a default, give the document a step in its `upgrades`.
PINNED = Path(__file__).parents[2] / "fixtures" / "combat-defaults-1.json"


def nodes(schema):
    if isinstance(schema, dict):
        yield schema
        schema = list(schema.values())
    for each in schema if isinstance(schema, list) else ():
        yield from nodes(each)


def defaults_of(kind):
    fields = next(each["fields"] for each in nodes(kind["schema"]) if "fields" in each)
    for name, field in fields.items() if kind["type"] == "model" else by_name(fields):
        held = field["schema"]
        if held["type"] == "default" and not field.get("serialization_exclude"):
            value = held["default"] if "default" in held else held["default_factory"]()
            yield f"{kind['cls'].__name__.partition('[')[0]}.{name}", to_jsonable_python(value)


def by_name(fields):
    return [(each["name"], each) for each in fields]


def todays_defaults():
    schemas = nodes([TypeAdapter(game.combat).core_schema for game in GAMES.values()])
    kinds = (each for each in schemas if each.get("type") in ("model", "dataclass"))
    # A sheet is handed its house rules, and does not store them.
    stored = (each for each in kinds if each["cls"] is not HouseRules)
    return dict(pair for each in stored for pair in defaults_of(each))


def test_no_default_has_changed():
    assert todays_defaults() == json.loads(PINNED.read_text(encoding="utf-8"))


async def test_a_foe_is_stored_by_what_is_its_own_and_opens_whole(club):
    await club.gm("/combat start")
    await club.gm("/combat add", name="Guard", sheet="HEALTH 14, STR 5", count=2)
    await club.gm("/combat begin")
    await club.gm("/combat do", action="condition", target="Guard 2", value="Prone")

    (row,) = await club.rows(CombatRow)
    stored = [each["sheet"] for each in json.loads(row.document)["npcs"].values()]
    assert ["conditions" in each for each in stored] == [False, True]
    first, second = (each.sheet for each in (await club.combat()).npcs.values())
    assert (first.conditions, second.conditions) == ({}, {"Prone": 0})
    assert (first.attributes["STR"], first.overrides["HEALTH"], first.size) == (5, 14, "medium")
    assert first.gear == second.gear == []
    assert first.gear is not second.gear
