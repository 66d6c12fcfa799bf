"""/help's pages, and that everything which they tell a member to type works."""

import re

import pytest

from bot.ui.paging import messages_of
from bot.ui.text import plain
from cogs.help.manual import EXAMPLES, WALKS, WELCOME, examples_of, index, is_use_of, subcommands
from cogs.help.pages import command_page, game_page
from docs.commands import PAGE, reference
from rules.registry import GAMES
from tests.support import scenes
from tests.support.cards import texts_in
from tests.support.club import Answer, numbers_in, title_of

# Where an example makes sense, and who types it. The longest beginning that fits is taken.
SETTINGS = {
    "/": (scenes.table, "owner"),
    "/character create name: The Baron": (scenes.table, "gm"),
    "/character ready": (scenes.empty, "gm"),
    "/character reveal": (scenes.table, "gm"),
    "/check what: INT perception vs: Routine everyone": (scenes.table, "gm"),
    "/combat": (scenes.combat, "owner"),
    "/combat add": (scenes.gathering, "gm"),
    "/combat begin": (scenes.gathering, "gm"),
    "/combat end": (scenes.combat, "gm"),
    "/combat join": (scenes.gathering, "owner"),
    "/combat start": (scenes.table, "gm"),
    "/countdown resume": (scenes.table, "gm"),
    "/countdown reveal": (scenes.table, "gm"),
    "/countdown start name: Patrol": (scenes.table, "gm"),
    "/gm": (scenes.table, "gm"),
    "/gm claim": (scenes.empty, "gm"),
    **dict.fromkeys(("/encounter", "/homebrew", "/loot", "/table", "/say"), (scenes.own, "gm")),
    **dict.fromkeys(("/give", "/pay", "/split", "/loot take"), (scenes.own, "owner")),
    "/map": (scenes.mapped, "gm"),
    "/combat move": (scenes.mapped, "owner"),
    "/now": (scenes.table, "gm"),
    "/now care": (scenes.table, "owner"),
    "/now fall": (scenes.table, "owner"),
    "/now tick": (scenes.table, "owner"),
    "/now use": (scenes.table, "owner"),
    "/combat countdown": (scenes.combat, "gm"),
    "/combat do action: note": (scenes.combat, "gm"),
    "/session": (scenes.session, "gm"),
    "/session join": (scenes.session, "owner"),
    "/session leave": (scenes.session, "player"),
    "/redo": (scenes.undone, "gm"),
    "/session start": (scenes.table, "gm"),
    "/settings": (scenes.table, "admin"),
    "/span": (scenes.crashers, "owner"),
    "/span burnout": (scenes.crashers, "gm"),
    "/span rollback": (scenes.crashers, "gm"),
    "/sweep": (scenes.sweep, "gm"),
    "/sweep add": (scenes.muster, "gm"),
    "/sweep begin": (scenes.muster, "gm"),
    "/sweep declare": (scenes.sweep, "owner"),
    "/sweep join": (scenes.muster, "owner"),
    "/sweep leave": (scenes.sweep, "owner"),
    "/sweep start": (scenes.crashers, "gm"),
}


@pytest.fixture
def entries(club):
    return index(club.bot.tree.get_commands())


async def test_every_example_works(stage):
    refused = {}
    for typed in EXAMPLES:
        scene, who = SETTINGS[max(filter(typed.startswith, SETTINGS), key=len)]
        await stage.enter(scene)
        if (answer := await stage.type(getattr(stage, who), typed)).refuses(""):
            refused[typed] = answer.text
    assert refused == {}


async def test_every_walk_can_be_played_from_an_empty_server(stage):
    assert WALKS.keys() == {WELCOME, *GAMES}
    for steps in WALKS.values():
        await stage.enter(scenes.empty)
        for step in steps:
            await stage.play(stage.gm if step.gm else stage.owner, *step.typed)


async def test_every_command_has_an_example(entries):
    assert [name for name, entry in entries.items() if not examples_of(entry)] == []


async def test_examples_name_only_real_options_and_choices(stage):
    """A misspelt option would pass as the end of the one before it."""
    for typed in [*EXAMPLES, *(t for steps in WALKS.values() for s in steps for t in s.typed)]:
        (command,) = [each for each in stage.commands if is_use_of(each, typed)]
        options = {each.display_name: each for each in command.parameters}
        assert set(re.findall(r" ([a-z_]+):", typed)) <= options.keys(), typed
        for name in stage.read(typed)[1]:
            labels = [each.name.partition(":")[0] for each in options[name].choices] or [""]
            assert any(f"{name}: {label}" in typed for label in labels), typed


async def test_the_reference_is_current(club):
    wanted = reference(club.bot.tree.get_commands())
    assert PAGE.read_text(encoding="utf-8") == wanted, "run python -m docs.commands"


async def test_no_page_is_cut_short(entries):
    pages = [*map(command_page, entries.values()), *(game_page(each, entries) for each in GAMES)]
    for page in pages:
        assert messages_of(page) == [page]
        shown = "\n".join(texts_in(page))
        assert all(line in shown for part in page.parts for line in part.lines), page.title
        assert page.body in shown
        assert all(len(getattr(control, "choices", ())) <= 25 for control in page.controls)
    for entry in entries.values():
        assert all(
            f"`{next(iter(examples_of(each)))}`" in repr(command_page(entry).parts)
            for each in subcommands(entry)
        )


async def test_the_pages_lead_to_one_another_in_one_private_message(club, entries):
    ana = club.ana
    welcome = await ana("/help")
    assert welcome.private and welcome.buttons == [
        "N.O.W.",
        "Narcissist",
        "NycosRPG",
        "Any other game",
    ]
    evening = await ana.press(welcome, "Narcissist")
    assert all(typed in evening for step in WALKS["narcissist"] for typed in step.typed)
    await club.restart()
    group = await ana.choose(evening, "/sweep")
    assert "`/sweep end`" in group
    command = await ana.choose(group, "/sweep declare")
    options = entries["/sweep declare"].parameters
    assert [each for each in options if plain(each.description) not in command] == []
    assert numbers_in(command, "**elders**") == [1, 5]
    assert ("required" in command, "server" in command) == (True, True)
    group = await ana.press(command, "All of /sweep")
    roll = await ana.choose(await ana.press(group, "Help"), "/roll")
    assert title_of(roll.message) == "/roll"
    assert (len(ana.history()), club.ben.history()) == (1, [])


async def test_a_topic_is_found_however_it_is_typed(club, entries):
    for topic, title in {
        "n.o.w.": game_page("now", entries).title,
        "now": game_page("now", entries).title,
        "NYCOS": game_page("nycos", entries).title,
        "/now": "/now",
        " Countdown  Start ": "/countdown start",
        "/roll dice: 5d6": "/roll",
        "  ": "Sweepdice",
    }.items():
        assert title_of((await club.ana("/help", topic=topic)).message) == title, topic


async def test_a_near_miss_gets_a_suggestion(club):
    for topic, advice in {
        "narcisist": "Narcissist?",
        "countdwon": "/countdown?",
        "countdown strat": "/countdown start?",
        "slipshnak": "/span slipshank?",
        "x" * 1000: "/lookup",
    }.items():
        assert (await club.ana("/help", topic=topic)).refuses(advice), topic


async def test_a_word_finds_the_commands_that_have_to_do_with_it(club):
    for topic, commands in {
        "dice": ["/roll", "/odds"],
        "secret": ["/roll", "/session note"],
        "visibility": ["/roll", "/check"],
        "slipshank": ["/span slipshank"],
    }.items():
        found = await club.ana("/help", topic=topic)
        assert [each for each in commands if f"**{each}**" not in found] == [], topic


async def test_topics_are_offered_games_first_and_each_is_valid(club, entries):
    offered = await club.ana.offered("/help", "topic")
    assert offered[:5] == ["N.O.W.", "Narcissist", "NycosRPG", "Any other game", "/character"]
    # There are more than the 25 that fit.
    for name in (name for name in entries if " " not in name):
        assert name in await club.ana.offered("/help", "topic", name[:2])
    ticks = await club.ana.offered("/help", "topic", "tick")
    assert ticks == ["/countdown tick", "/now tick"]
    for topic in ticks:
        assert title_of((await club.ana("/help", topic=topic)).message).startswith(topic)


async def test_help_works_in_a_dm(club):
    user = club.ana.actor.user
    welcome = Answer(await user.slash("help"))
    evening = Answer(await user.click(welcome.message, label="NycosRPG"))
    assert "NycosRPG" in title_of(evening.message)
