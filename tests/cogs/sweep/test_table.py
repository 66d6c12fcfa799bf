"""Time Combat's clock, screen, story and picture, and a random fight played by its buttons."""

import io
import random

import discord
import pytest
from PIL import Image

from bot.pictures.canvas import Canvas, can_write
from cogs.sweep import story
from cogs.sweep.picture import places
from rules.core.randomness import RandomDice
from rules.narcissist.character.calendar import YEAR
from rules.narcissist.time_combat import events, results
from rules.narcissist.time_combat.state import Status
from tests.support.club import controls_of
from tests.support.time_combats import gather, told


async def test_the_clock_tells_the_gm_once_even_across_a_restart(club):
    await gather(club)
    assert "Due <t:" in await club.ana("/sweep view")
    await club.env.advance_time(50)
    await club.restart()
    assert "⏰" not in club.gm.sees()
    await club.env.advance_time(600)
    assert club.gm.sees().count("⏰") == 1
    await club.gm.press(await club.gm("/sweep view"), "More time")
    await club.env.advance_time(61)
    assert club.gm.sees().count("⏰") == 2


async def test_a_paused_clock_and_a_timely_declaration_ring_nothing(club):
    await gather(club)
    await club.gm("/sweep pause")
    await club.env.advance_time(300)
    await club.gm("/sweep pause")
    for person in (club.ana, club.ben):
        await club.env.advance_time(50)
        await person("/sweep declare", stratagem="Do nothing")
    await club.env.advance_time(300)
    assert "⏰" not in club.gm.sees()
    assert [each.is_paused for each in await club.events(events.ClockSet)] == [True, False]


async def test_the_form_offers_only_what_is_legal_and_remembers_a_draft(club):
    await gather(club)
    view = await club.ben("/sweep view")
    for closed in ("Pocket", "The Fix", "Isolate", "Patch", "Harbinger"):
        assert closed not in view
    form = await club.ben.choose(view, "Rubber Man")
    assert [each["label"] for each in form.questions["direction"]["options"]] == ["Up"]
    view = await club.ben.submit(form, to="10 March 1999 @ the pier")
    assert all(each in view for each in ("Declared:", "8d", "1999/03/10 12:00", "the pier", "7d"))
    again = await club.ben.choose(view, "Rubber Man")
    assert again.questions["to"]["value"] == "1999/03/10 12:00 @ the pier"


async def test_the_gm_declares_for_an_absent_player_and_vetoes_from_the_panel(club):
    view = await club.gm.choose(await gather(club), "Theo")
    view = await club.gm.submit(await club.gm.choose(view, "Do nothing"), duration="3d")
    assert (await club.last(events.Overruled)).how == "declared for"
    assert await told(club, events.Overruled) in await club.ben("/sweep view")
    await club.gm.choose(await club.gm.choose(view, "Theo"), "vetoed")
    assert (await club.last(events.Overruled)).how == "vetoed"
    assert "Declared:" not in await club.ben("/sweep view")


async def test_the_screen_must_be_private_and_keeps_the_gms_log(club):
    await gather(club)
    assert (await club.gm("/sweep screen", channel=club.channel)).refuses("cannot see")
    may_see = discord.PermissionOverwrite(view_channel=True, send_messages=True)
    overwrites = {
        club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        club.gm.actor: may_see,
    }
    screen = club.guild.create_text_channel("screen", overwrites=overwrites)
    await club.env.settle()
    assert (await club.gm("/sweep screen", channel=screen)).refuses("Embed Links")
    role = club.guild.create_role("Bots", permissions=discord.Permissions(administrator=True))
    club.backend.give_role(club.guild.id, club.bot.user.id, role.id)
    await club.restart()
    assert "Your log goes" in await club.gm("/sweep screen", channel=screen)
    await club.ana("/sweep declare", stratagem="Do nothing", description="my plan")
    assert "my plan" in club.gm.at(screen).sees()
    assert "my plan" not in club.ben.sees()


@pytest.fixture
async def screen(club):
    await gather(club)
    may_write = discord.PermissionOverwrite(view_channel=True, send_messages=True)
    overwrites = {
        club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        club.gm.actor: may_write,
        club.bot.user: may_write,
    }
    screen = club.guild.create_text_channel("screen", overwrites=overwrites)
    assert "Your log goes" in await club.gm("/sweep screen", channel=screen)
    return screen


async def test_a_screen_that_is_opened_up_gets_no_more(club, screen):
    club.backend.delete_overwrite(screen.id, club.guild.id)
    await club.ana("/sweep declare", stratagem="Do nothing", description="my plan")
    assert "my plan" not in club.gm.at(screen).sees()


@pytest.mark.parametrize("path", ["/guilds/*[0-9]", "/channels/*[0-9]", "/guilds/*/members/*"])
async def test_a_screen_that_cannot_be_checked_gets_nothing(club, screen, path):
    club.env.inject_error("GET", path)
    await club.ana("/sweep declare", stratagem="Do nothing", description="my plan")
    await club.ben("/sweep declare", stratagem="Do nothing", description="his plan")
    assert [each in club.gm.at(screen).sees() for each in ("my plan", "his plan")] == [False, True]


async def test_the_gm_is_told_when_the_bot_is_shut_out_of_the_screen(club, screen):
    club.backend.delete_overwrite(screen.id, club.bot.user.id)
    await club.gm("/sweep pause")
    assert "without View Channel" in club.gm.sees()


async def test_a_brawl_inside_a_sweep_wounds_the_same_sheets(club):
    await gather(club)
    await club.gm("/character set", name="Theo", field="Quick", value="2")
    await club.ana("/sweep declare", stratagem="Physical attack", target="Theo")
    brawl = await club.gm("/sweep view")
    await club.gm.press(await club.gm.press(brawl, "Open the brawl here"), "Begin")
    await club.gm("/combat damage", target="Theo", amount=1)
    await club.gm("/combat end")
    await club.gm.press(brawl, "It is settled")
    assert "1 IP" in await club.ben("/sweep view")
    assert (await club.ben("/span rest")).refuses("moves only by declaring")


async def test_leaving_and_coming_back(club):
    await gather(club)
    await club.ana("/sweep leave")
    assert "Due <t:" in await club.ben("/sweep view")
    assert (await club.ana("/sweep leave")).refuses("cannot leave")
    await club.ana("/sweep join")
    statuses = [each.status for each in await club.events(events.StatusChanged)]
    assert statuses == [Status.DEPARTED, Status.ACTIVE]
    assert "departed" not in club.onlooker.latest("🌀")


async def test_someone_who_has_left_can_join_another_fight_and_this_one_lets_go(club):
    await gather(club)
    await club.gm("/sweep mark", character="Theo", by="Mara", **{"as": "fragged"})
    aside = club.guild.create_text_channel("aside")
    gm, ana = club.gm.at(aside), club.ana.at(aside)
    await gm("/sweep start", when="2005/01/01")
    assert (await ana("/sweep join")).refuses("elsewhere")
    await club.ana("/sweep leave")
    await ana("/sweep join")
    assert "Mara" in ana.latest("🌀")
    await gm("/undo")
    assert "Mara" not in ana.latest("🌀")
    await ana("/sweep join")

    assert (await club.ana("/sweep join")).refuses("left this fight for good")
    marked = await club.gm("/sweep mark", character="Mara", **{"as": "fragged"})
    assert marked.refuses("left this fight for good")
    before = (await ana("/character show")).text
    await club.gm("/sweep end")
    assert ("2005/01/01" in before, (await ana("/character show")).text) == (True, before)
    assert (await ana("/span rest")).refuses("moves only by declaring")


async def test_someone_who_has_left_can_be_deleted_and_the_fight_still_knows_their_hit(club):
    await gather(club)
    await club.gm("/sweep mark", character="Theo", by="Mara", **{"as": "fragged"})
    asked = await club.ana("/character delete", name="Mara")
    assert (await club.ana.press(asked, "Delete")).refuses("is in a fight")
    await club.ana("/sweep leave")
    assert "is deleted" in await club.ana.press(
        await club.ana("/character delete", name="Mara"), "Delete"
    )
    await club.restart()
    assert "Whoever fragged me" in await club.ben.offered(
        "/sweep declare", "target", stratagem="Oracle"
    )
    assert "Someone who left" in await club.gm.press(await club.gm("/sweep view"), "Picture")
    await club.gm("/sweep end")
    assert await told(club, events.TimeCombatEnded) in club.ben.sees()


async def test_someone_whose_elder_fights_on_is_not_let_go(club):
    await gather(club)
    await club.gm("/sweep mark", character="Mara", **{"as": "joined by an elder"})
    await club.ana("/sweep leave", character="Mara")
    asked = await club.ana("/character delete", name="Mara")
    assert (await club.ana.press(asked, "Delete")).refuses("can still change their sheet")


async def test_a_picture_shows_a_player_only_their_own_path_until_it_is_published(club):
    await gather(club)
    mine = await club.ana.press(await club.ana("/sweep view"), "Picture")
    assert (mine.private, mine.text) == (True, "-# 1 Mara.")
    assert Image.open(io.BytesIO(await mine.message.attachments[0].read())).width == 720
    assert (await club.gm.press(await club.gm("/sweep view"), "Picture")).buttons == []
    whole = await club.gm.press(await club.gm("/sweep end"), "Picture")
    assert "Vance" not in club.ana.sees()
    await club.gm.press(whole, "Publish to the table")
    assert "3 Vance" in club.ana.sees()


async def test_the_story_is_the_gms_until_it_is_published_and_leaves_out_what_was_undone(club):
    await gather(club)
    await club.ana("/sweep declare", stratagem="Do nothing", description="a slip")
    await club.gm("/undo")
    await club.ana("/sweep declare", stratagem="Do nothing", description="I wait in Lisbon")
    preview = await club.gm.press(await club.gm("/sweep end"), "The story")
    assert await told(club, events.TimeCombatEnded) in club.onlooker.sees()
    assert (preview.private, "Lisbon" in club.ben.sees()) == (True, False)
    published = await club.gm.press(preview, "Publish to the table")
    assert [each in published for each in ("Lisbon", "Vance", "a slip")] == [True, True, False]
    assert (published.private, list(await published.files())) == (False, ["picture.png"])


async def test_a_story_too_long_to_post_is_whole_in_its_file(club, monkeypatch):
    monkeypatch.setattr(story, "MOST_POSTED", 150)
    await gather(club)
    await club.ana("/sweep declare", stratagem="Do nothing", description="I wait in Lisbon")
    preview = await club.gm.press(await club.gm("/sweep end"), "The story")
    assert "Lisbon" not in preview
    assert "Lisbon" in (await preview.files())["story.txt"].decode()


def test_seconds_and_centuries_both_get_room_in_the_picture():
    left, middle, right = places([0, 1, 500 * YEAR]).values()
    assert 30 <= middle - left < right - middle


@pytest.mark.parametrize(
    ("name", "is_drawn"), [("Zoë", True), ("Μάρα", True), ("Вэнс", True), ("真理", False)]
)
def test_the_font_has_latin_greek_and_cyrillic_and_knows_what_it_lacks(name, is_drawn):
    assert can_write(name) is is_drawn


def test_the_edges_of_a_shape_are_smooth():
    canvas = Canvas(40, 40, "black")
    canvas.shape((20, 20), 15, 0, "white")
    assert len(Image.open(io.BytesIO(canvas.as_png())).getcolors()) > 5


@pytest.mark.parametrize("seed", range(3))
async def test_nothing_sent_to_a_player_names_a_foe_that_they_have_not_found(club, seed):
    chance = random.Random(seed)
    club.bot.dice = RandomDice(chance.randbytes)
    await gather(club)
    people, found = [club.ana, club.ben, club.gm], set()
    own = {club.ana: "Mara", club.ben: "Theo"}
    for _ in range(45):
        person = chance.choice(people)
        view = await person("/sweep view")
        controls = [
            each
            for each in controls_of(view.message)
            if each["custom_id"].startswith(("choose", "declare"))
        ]
        if (person is club.gm and "answer for them" in view) or not controls:
            continue
        control = chance.choice(controls)
        if "options" not in control:
            await person.press(view, "Play on" if "Play on" in view.buttons else control["label"])
        else:
            form = await person.choose(view, chance.choice(control["options"][:4])["value"])
            answers = (
                {"description": f"plan of {person.mention[2:-1]}"}
                if "description" in form.questions
                else {}
            )
            if "target" in form.questions:
                answers["target"] = form.questions["target"]["options"][0]["value"]
            await person.submit(form, **answers)
        answers, blows = (
            await club.events(results.AnswerGiven),
            await club.events(results.CameToBlows),
        )
        finders = [each.who.label for each in answers if each.answer.startswith("Vance")]
        finders += [each.who.label for each in blows if each.other.label == "Vance"]
        for player in (club.ana, club.ben, club.onlooker):
            seen = player.sees()
            found |= {player} if own.get(player) in finders else set()
            assert "Vance" not in seen or player in found
            assert not any(
                f"plan of {each.mention[2:-1]}" in seen for each in people if each is not player
            )
    hidden_id = controls_of((await club.gm("/character show", name="Vance")).message)[0][
        "custom_id"
    ].split(":")[1]
    for player in (club.ana, club.ben):
        assert not any(
            hidden_id in each["custom_id"] for m in player.history() for each in controls_of(m)
        )
    assert "Sweep 2" in club.onlooker.sees()


async def test_the_oracle_form_does_not_hint_that_the_culprit_is_an_ally(club):
    await gather(club)
    await club.gm("/sweep mark", character="Vance", **{"as": "revealed"})
    await club.gm("/sweep mark", character="Mara", by="Theo", **{"as": "fragged"})
    form = await club.ana.choose(await club.ana("/sweep view"), "Oracle")
    (preset,) = [
        each["label"] for each in form.questions["target"]["options"] if each.get("default")
    ]
    assert preset == "Whoever fragged me"
    assert "Span 2" in await club.ana("/character show", name="Vance")


async def test_nothing_outside_the_fight_names_a_hidden_foe_or_moves_a_fighter(club):
    await gather(club)
    assert (await club.gm("/check", what="Quick", character="Vance", against="Mara")).private
    club.bot.dice = RandomDice(random.Random(1).randbytes)
    assert not (await club.ana.follow(club.ana.latest_with("respond"), "respond")).private
    assert "Vance" not in club.ana.sees()
    assert (await club.ana.press(await club.ana("/character advance"), "Study")).refuses(
        "in a fight"
    )


async def test_an_elder_keeps_the_wounds_of_a_brawl(club):
    club.bot.dice = RandomDice(random.Random(1).randbytes)
    await gather(club)
    await club.ana("/sweep declare", stratagem="Gemini Flush", target="Theo")
    brawl = await club.gm("/sweep view")
    await club.gm.press(brawl, "Open the brawl here")
    await club.gm("/combat damage", target="Mara, elder", amount=20, kind="lethal")
    await club.gm.press(brawl, "It is settled")
    fell = await club.last(events.StatusChanged)
    assert (fell.who.label, fell.status) == ("Mara, elder", Status.DOWN)
