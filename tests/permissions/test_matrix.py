"""Every command and control, tried by everyone."""

import re

import pytest

from bot.store.db.database import Unavailable
from bot.store.transaction import Origin
from tests.permissions.matrix import PEOPLE, fits, outcome_of, read_table, secrets_in
from tests.support import scenes

COMMANDS, ROUTES = read_table("commands.txt"), read_table("routes.txt")
HARMLESS = ("no", "read", "form", "own")


def control_of(stage, action):
    name, _, given = action.partition(" = ")
    return {"custom_id": name} if ":" in name else stage.controls[name], given


async def wrong_cells(stage, rows, attempt):
    wrong = []
    for row in rows:
        for who, wanted in row.wanted.items():
            await stage.enter(row.scene)
            person = getattr(stage, who)
            answer = await attempt(person, row.action)
            typed = row.action if row.action.startswith("/") else ""
            if not fits(outcome := await outcome_of(stage, person, answer, typed), wanted):
                cell = f"[{row.scene.__name__}] {row.action}, by the {who}"
                wrong.append(f"{cell}: wanted {wanted}, got {outcome}: {answer.text[:150]!r}")
    return wrong


@pytest.mark.parametrize("half", ["between sessions", "in play"])
async def test_commands(stage, half):
    rows = [row for row in COMMANDS if (row.scene is scenes.table) == (half != "in play")]
    wrong = await wrong_cells(stage, rows, stage.type)
    assert not wrong, "\n".join(wrong)


async def test_buttons_menus_and_forms(stage):
    def send(person, action):
        return stage.send(person, *control_of(stage, action))

    wrong = await wrong_cells(stage, ROUTES, send)
    assert not wrong, "\n".join(wrong)


async def test_every_command_and_route_has_a_row_that_someone_gets_through(stage):
    def open_rows(rows):
        return [row.action for row in rows if set(row.wanted.values()) != {"no"}]

    commands = {stage.read(action)[0] for action in open_rows(COMMANDS)}
    assert commands == {f"/{each.qualified_name}" for each in stage.commands}
    routes = {action.replace(":", " ").split()[0] for action in open_rows(ROUTES)}
    assert routes == stage.bot.routes.keys()


async def test_a_control_is_of_no_use_away_from_its_server(stage):
    """Being the same user as its owner, or as its GM, must not carry it across."""
    wrong = []
    # `reopen` gives a member back what they typed themselves, wherever they are.
    for row in [each for each in ROUTES if each.action != "reopen"]:
        for who in ("owner", "gm"):
            await stage.enter(row.scene)
            person = getattr(stage, f"{who}_abroad")
            answer = await stage.send(person, *control_of(stage, row.action))
            if (outcome := await outcome_of(stage, person, answer)) not in HARMLESS:
                wrong.append(f"{row.action}, by the {who}: {outcome}")
    assert not wrong, "\n".join(wrong)


async def test_the_seat_at_another_table_gives_nothing_at_this_one(stage):
    """Anyone can have such a seat, by claiming an empty channel."""
    named = re.compile("Juno|Mara|Vance|Grendel|Flood|Landslide")
    commands = [r for r in COMMANDS if r.scene is scenes.table and named.search(r.action)]
    wrong = []
    # These name no record, and act wherever they are pressed.
    routes = [each for each in ROUTES if not each.action.startswith(("setup:", "run:", "brew ="))]
    for row in [each for each in (*commands, *routes) if each.wanted["player"] == "no"]:
        await stage.enter(row.scene)
        if row in commands:
            answer = await stage.type(stage.rival, row.action)
        else:
            answer = await stage.send(stage.rival, *control_of(stage, row.action))
        if (outcome := await outcome_of(stage, stage.rival, answer, row.action)) != "no":
            wrong.append(f"{row.action}: {outcome}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("scene", [scenes.sweep, scenes.hit], ids=lambda scene: scene.__name__)
async def test_a_players_own_question_does_not_open_the_gms_answers(stage, scene):
    await stage.enter(scenes.oracle)
    form = stage.controls["answered ruling"]
    await stage.enter(scene)
    here = stage.owner.channel.id
    origin = Origin(stage.club.guild.id, here, here, stage.owner.actor.id, 0)
    async with stage.bot.store.looking(origin, stage.bot.dice) as table:
        combat = await table.time_combats.current()
    for route in ("answer", "answered", "brawl", "pass", "extend"):
        control = {"custom_id": f"{route}:{combat.row.id}:{combat.encounter.prompt.id}"}
        await stage.enter(scene)
        answer = await stage.send(
            stage.owner, form | control if route == "answered" else control, "Yes"
        )
        assert await outcome_of(stage, stage.owner, answer) == "no", route
        assert answer.refuses("Only the GM"), route


async def test_taking_the_seat_does_not_give_what_the_last_gm_hid(stage):
    await stage.enter(scenes.table)
    await stage.play(stage.admin, "/gm claim")
    assert "Landslide" not in await stage.admin("/countdown list")
    assert "Landslide" not in await stage.gm("/countdown list")
    assert "Vance" not in await stage.admin("/character list")
    assert "Vance" in await stage.gm("/character list")


def autocompleted(stage):
    """Options that share a function are given once."""
    options = {
        option.autocomplete: (command.qualified_name, option.display_name)
        for command in stage.commands
        for option in command._params.values()
        if option.autocomplete
    }
    return options.values()


async def test_autocomplete_offers_no_secret(stage):
    known_to_the_gm = set()
    for scene, prefix in ((scenes.combat, "combat"), (scenes.sweep, "")):
        await stage.enter(scene)
        for name, option in autocompleted(stage):
            if name.startswith("combat") != bool(prefix):
                continue
            for who in PEOPLE:
                offered = "\n".join(await getattr(stage, who).offered(name, option))
                assert not secrets_in(offered, who), (name, option, who)
                assert who != "stranger" or not any(each in offered for each in scenes.LOCAL)
                known_to_the_gm.update(secrets_in(offered, "player"))
    assert known_to_the_gm == {"Vance", "Grendel", "Landslide"}


async def test_autocomplete_still_answers_while_the_database_is_away(stage, monkeypatch):
    def fail(*_):
        raise Unavailable("The database is away.")

    await stage.enter(scenes.empty)
    monkeypatch.setattr(stage.bot.database, "reading", fail)
    for name, option in autocompleted(stage):
        await stage.owner.offered(name, option)
    assert await stage.owner.offered("countdown show", "name") == []
    assert "N.O.W." in await stage.owner.offered("help", "topic")


async def test_every_secret_is_there_to_be_found(stage):
    """A secret that no scene holds, in the words that are looked for, could never be missed."""
    found = ""
    for scene in (scenes.combat, scenes.oracle):
        await stage.enter(scene)
        await stage.play(stage.owner, "/macro list", "/history", "/span card character: Mara")
        await stage.play(stage.gm, "/session show full: True", "/character list", "/countdown list")
        await stage.play(stage.gm, "/history", "/character show name: Juno")
        if scene is scenes.combat:
            await stage.send(stage.gm, stage.controls["figures"])
        else:
            await stage.play(stage.gm, "/sweep view")
        found += "".join(map(stage.whole_text, stage.news()))
    await stage.enter(scenes.own)
    await stage.play(stage.gm, "/homebrew list", "/table show name: Omens", "/encounter list")
    found += "".join(map(stage.whole_text, stage.news()))
    assert [each for each in (*scenes.SECRETS, *scenes.LOCAL) if each not in found] == []
