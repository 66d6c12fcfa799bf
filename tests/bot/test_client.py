"""What Discord demands of the commands, and how the bot meets odd deliveries."""

from types import SimpleNamespace

import pytest
from discord import InteractionType

from bot.interactions.origin import origin_of
from bot.store.db.database import Unavailable
from bot.store.tracked import COMBAT
from rules import RuleError


def walk(entry):
    yield entry
    for option in entry.get("options", []):
        yield from walk(option)


async def test_commands_are_within_discords_limits(club):
    for command in club.bot.tree.get_commands():
        entries = list(walk(command.to_dict(club.bot.tree)))
        choices = [choice for entry in entries for choice in entry.get("choices", [])]
        words = [each[key] for each in entries for key in ("name", "description")]
        assert len("".join(words + [f"{c['name']}{c['value']}" for c in choices])) <= 8000
        for entry in entries:
            # discord.py fills a missing description with an ellipsis, and ends a cut one with one.
            assert "…" not in entry["description"], entry["name"]
            assert len(entry["description"]) <= 100, entry["name"]
            assert max(len(entry.get("options", [])), len(entry.get("choices", []))) <= 25


async def test_only_commands_that_need_no_table_are_offered_outside_servers(club):
    commands = [each.to_dict(club.bot.tree) for each in club.bot.tree.get_commands()]
    installable = {each["name"] for each in commands if 1 in each["integration_types"]}
    in_dms = {each["name"] for each in commands if each["contexts"] != [0]}
    assert (
        installable
        == in_dms
        == {"roll", "r", "odds", "macro", "history", "undo", "redo", "lookup", "privacy", "help"}
    )


async def test_a_server_that_has_not_added_the_bot_counts_as_no_server(club):
    interaction = SimpleNamespace(
        id=1,
        extras={},
        guild_id=2,
        channel_id=3,
        channel=None,
        type=InteractionType.application_command,
        user=SimpleNamespace(id=4),
        is_user_integration=lambda: True,
        is_guild_integration=lambda: False,
    )
    await club.bot.origins.find(interaction)
    assert origin_of(interaction, anywhere=True).guild_id == 0
    with pytest.raises(RuleError, match="needs a server"):
        origin_of(interaction)


async def test_commands_are_registered_only_when_they_change(club):
    def registrations():
        return sum(each.method == "PUT" for each in club.env.http_requests)

    await club.restart()
    assert registrations() == 1
    await club.bot.database.remember(f"commands:{club.bot.application_id}", "an older set")
    await club.restart()
    assert registrations() == 2


async def test_a_fault_is_logged_with_a_reference_and_no_traceback_is_shown(club, caplog):
    club.bot.dice = None
    answer = await club.ana("/roll", dice="d6")
    (record,) = [each for each in caplog.records if each.levelname == "ERROR"]
    assert answer.refuses(record.args[0])
    assert "NoneType" not in answer
    caplog.clear()


async def fail(*_):
    raise Unavailable("Nothing was changed.")


async def test_a_database_that_fails_after_the_change_does_not_deny_it(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(club.bot.drawers, COMBAT, fail)
        assert (await club.gm("/combat start")).refuses("That is saved")
        assert (await club.gm("/combat status")).refuses("Nothing was changed")
    assert "Combat" in await club.gm("/combat status")


async def test_a_private_check_is_shown_even_if_its_roll_cannot_be_kept_yet(club, monkeypatch):
    await club.ana("/character create", name="Juno", sheet="AGI 3")
    monkeypatch.setattr(club.bot.history, "keep", fail)
    club.will_roll(3, 4)
    check = await club.ana("/check", what="AGI", visibility="me")
    assert "2d6 (3, 4)" in check
    assert "2d6 (3, 4)" in await club.ana.press(check, "Reveal")
