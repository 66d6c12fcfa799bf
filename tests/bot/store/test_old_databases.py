"""Every release must open, whole, the databases that earlier ones wrote."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import TypeAdapter
from sqlmodel import SQLModel, select

from bot.store import models as m
from bot.store.db import migrate
from bot.store.db.backups import restore
from bot.store.db.database import Database
from bot.store.repositories.countdowns import StoredCountdown
from bot.store.repositories.events import event_from
from bot.store.repositories.roll_history import RollRecord
from bot.store.session_log import session_log_of
from bot.store.settings import Settings
from bot.store.store import Store
from bot.store.transaction import Origin, _as_json, _from_json
from bot.store.undo import undo
from rules.core.randomness import ScriptedDice
from rules.engine.calls import Call
from rules.narcissist.time_combat.encounter import TimeCombat
from rules.now.checks.contests import Contest
from rules.registry import GAMES

FIXTURES = sorted((Path(__file__).parents[2] / "fixtures").glob("*.sqlite"))
KINDS = {
    m.Server: lambda _: Settings,
    m.Character: lambda row: GAMES[row.game].sheet,
    m.CountdownRow: lambda _: StoredCountdown,
    m.TimeCombatRow: lambda _: TimeCombat,
    m.CombatRow: lambda row: GAMES[row.game].combat,
    m.PendingCheckRow: lambda row: Contest if '"sides"' in row.document else Call,
    m.LoggedRoll: lambda _: RollRecord,
}


def query(file, sql):
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(sql).fetchall()


def holds(new, old):
    """A later format may add fields, and must drop or alter none."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def upgraded(kind, document):
    """What an upgrade makes of each key is in `test_upgrades`."""
    data = json.loads(document)
    for upgrade in getattr(kind, "upgrades", ())[data.pop("version", 1) - 1 :]:
        upgrade(data)
    for each in data.get("combatants", {}).values():
        if not each.get("label"):
            each.pop("label", None)
    return data


@pytest.fixture(params=FIXTURES, ids=lambda file: file.stem)
async def opened(request, database_url):
    await restore(database_url, request.param)
    database = Database(database_url)
    await database.open()
    yield request.param, database
    await database.close()


def test_there_is_one_of_todays_tables():
    revisions = [query(file, "SELECT * FROM alembic_version")[0][0] for file in FIXTURES]
    assert migrate.latest() in revisions


async def test_every_row_and_field_is_still_there(opened):
    file, database = opened
    async with database.reading() as connection:
        for (name,) in query(file, "SELECT name FROM sqlite_master WHERE type = 'table'"):
            if name not in (migrate.VERSIONS, "event"):
                rows = await connection.execute(SQLModel.metadata.tables[name].select())
                assert len(rows.all()) == len(query(file, f"SELECT 1 FROM {name}")), name
        for model, kind_of in KINDS.items():
            stored = query(file, f"SELECT id, document FROM {model.__tablename__}")
            assert stored
            for key, document in stored:
                row = (await connection.execute(select(model).where(model.id == key))).one()
                kind = kind_of(row)
                again = _from_json(kind, _as_json(_from_json(kind, row.document)))
                whole = TypeAdapter(kind).dump_python(again, mode="json")
                assert holds(whole, upgraded(kind, document)), (model, key)


async def test_every_line_that_was_stored_is_an_event(opened):
    file, database = opened
    async with database.reading() as connection:
        rows = (await connection.execute(select(m.EventRow))).all()
    events = [(row.entry_id, event_from(row.audience, row.document)) for row in rows]
    if query(file, "SELECT * FROM alembic_version")[0][0] >= "0003":
        assert len(events) == len(query(file, "SELECT 1 FROM event")) > 0
        return
    audience = "CASE WHEN public THEN 'table' ELSE 'own' END"
    lines = query(
        file,
        "SELECT entry_id, audience, sweep, text, 0 FROM event "
        f"UNION ALL SELECT id, {audience}, 0, story, 0 FROM entry WHERE story != '' "
        f"UNION ALL SELECT id, {audience}, 0, headline, 1 FROM entry WHERE headline != ''",
    )
    kept = [(key, e.audience, e.round, e.text, e.is_headline) for key, e in events]
    assert sorted(kept) == sorted(lines)


async def test_play_goes_on(opened):
    _, database = opened
    async with database.reading() as connection:
        latest = (await connection.execute(select(m.GameSession).filter_by(number=2))).one()
    place = latest.guild_id, latest.channel_id, latest.channel_id, latest.gm_id
    async with Store(database).changing(Origin(*place, 2**62), ScriptedDice()) as table:
        await undo(table)
    async with Store(database).looking(Origin(*place, 2**62 + 1), ScriptedDice()) as table:
        assert table.is_gm
        assert not table.settings.show_chance
        assert table.countdowns.pool(await table.countdowns.get("Bomb")).dice == 7
        combat, loaded = await table.time_combats.current(), await table.combats.current()
        assert combat.context.actors[combat.encounter.prompt.audience].name == "Mara"
        assert {each.name for each in loaded.context.actors.values()} == {
            "Lady Anarchy",
            "Street Thug",
        }
        assert "under the mat" in str(await session_log_of(table, latest))
        first = await session_log_of(table, await table.sessions.numbered(1))
        assert "Award: 250 XP to Lady Anarchy" in [each.headline for each in first.items]
        assert [each.name for each in first.outcomes] == [
            "Ilse the Tracker",
            "Lady Anarchy",
            "Mara",
        ]
