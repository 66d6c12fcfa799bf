"""Who attacks and with what, reactions, and /now during a fight."""

import random

import pytest

from rules.core.randomness import RandomDice
from rules.now.character.stats import health_left
from rules.now.combat.events import (
    Attacked,
    CannotSee,
    LetItPass,
    MayReact,
    NotCarried,
    ReactionSet,
    SecondExploit,
    TurnLost,
)
from rules.now.effects.events import Attempted, ClockTicked, Hurt, Learned, LeftToTheGm, Used
from tests.support.club import controls_of, routes_of
from tests.support.heroes import Always

JUNO = "AGI 6, INT 10, LUC 6, REP 6, HEALTH 50, DEFENSE 5, pistols 3, Gear Pistol + Frag grenade"
ROOK = "INT 3, HEALTH 50, HEALTH left 20"
THUG = "HEALTH 90, DEFENSE 2, INT 1, attack dice 3, damage dice 3"


async def fight(club, more=""):
    """The order is Juno, the Thug and Rook, and every die shows 4."""
    club.bot.dice = Always(4)
    await club.ana("/character create", name="Juno", sheet=JUNO + more)
    await club.ben("/character create", name="Rook", sheet=ROOK)
    await club.gm("/combat start")
    for player in (club.ana, club.ben):
        await player("/combat join")
    await club.gm("/combat add", name="Thug", sheet=THUG)
    await club.gm("/combat begin")
    assert await turn(club) == ("Juno", 2)


async def turn(club):
    combat = await club.combat()
    return combat.combatants[combat.current].label, combat.actions_left


def label_of(shown, route):
    return controls_of(shown.message)[routes_of(shown).index(route)]["label"]


async def test_attack_again_keeps_and_shows_the_mods_but_spends_no_more_luck(club):
    await fight(club)
    shot = await club.ana(
        "/combat attack", target="Thug", mods="cover, range 1, 1 luck, damage luck 1"
    )
    assert label_of(shot, "strike").endswith("· cover, range 1")
    await club.ana.follow(shot, "strike")
    first, second = (each.roll for each in await club.events(Attacked))
    assert (second.parts, second.dice) == (first.parts, 6 - 2 - 1)
    assert (list(first.bonus), list(second.bonus)) == (["LUCK"], [])


async def test_a_new_attack_forgets_the_last_ones_mods(club):
    await fight(club)
    await club.ana("/combat attack", target="Thug", mods="cover")
    await club.ana("/combat attack", target="Thug")
    await club.gm("/combat next")
    await club.ana.follow(await club.gm("/combat next"), "strike")
    assert [each.roll.dice for each in await club.events(Attacked)] == [4, 6, 6]


async def test_attack_again_is_not_offered_on_a_foe_who_is_out(club):
    await fight(club)
    await club.gm("/combat damage", target="Thug", amount=89)
    shot = await club.ana("/combat attack", target="Thug")
    assert health_left((await club.foes())["Thug"]) == 0
    assert "strike" not in routes_of(shot)
    assert (routes_of(shot)[0], await turn(club)) == ("finish", ("Juno", 1))


async def test_attack_again_is_offered_for_as_long_as_the_grenades_last(club):
    await fight(club, " + Frag grenade")
    await club.ana("/combat attack", target="Thug", weapon="Frag grenade")
    await club.ana.follow(club.ana.latest_with("strike"), "strike")
    assert [each.weapon for each in await club.events(Attacked)] == ["Frag grenade"] * 2
    assert (await club.sheet("Juno")).belonging("Frag grenade") is None
    await club.gm("/combat next")
    assert label_of(await club.gm("/combat next"), "strike").endswith("Pistol")
    assert await turn(club) == ("Juno", 2)


async def test_with_no_weapon_named_the_best_is_used(club):
    await fight(club, " + Knife/dagger")
    await club.ana("/combat attack", target="Thug")
    assert (await club.last(Attacked)).weapon == "Pistol"


@pytest.mark.parametrize("weapon", ["Rifle, sniper", "Smoke grenade"])
async def test_only_the_gm_can_fire_what_is_not_on_the_sheet(club, weapon):
    await fight(club)
    before, attack = await club.events(), {"character": "Juno", "target": "Thug", "weapon": weapon}
    assert (await club.ana("/combat attack", **attack)).refuses(weapon)
    assert (await club.events(), await turn(club)) == (before, ("Juno", 2))
    await club.gm("/combat attack", **attack)
    warning = await club.last(NotCarried)
    assert (warning.who.label, warning.name, await turn(club)) == ("Juno", weapon, ("Juno", 1))


async def test_the_gm_who_attacks_a_hero_on_a_players_turn_is_asked_who_does(club):
    await fight(club)
    for target in ("Rook", "Juno"):
        asked = await club.gm("/combat attack", target=target)
        assert asked.refuses("Juno") and "Thug" in asked
    assert await club.events(Attacked) == []
    await club.gm("/combat attack", target="Rook", character="Thug")
    # Against the GM's own, it can only be the hero who is meant.
    await club.gm("/combat attack", target="Thug")
    attacks = [(each.who.label, each.target.label) for each in await club.events(Attacked)]
    assert attacks == [("Thug", "Rook"), ("Juno", "Thug")]


async def test_now_care_keeps_to_the_turns_of_a_fight(club):
    await fight(club)
    aid = {"how": "first aid", "target": "Rook"}
    assert (await club.ben("/now care", **aid)).refuses("turn")
    assert (await club.ana("/now care", **aid, mods="1 rep")).refuses("REP")
    assert (await club.ana("/now care", how="treat a disease", target="Rook")).refuses("fight")
    await club.ana("/combat do", action="move")
    assert (await club.ana("/now care", **aid)).refuses("2 actions")
    assert (await club.events(Attempted), await turn(club)) == ([], ("Juno", 1))


async def test_now_use_keeps_to_the_turns_of_a_fight(club):
    await fight(club, ", Exploits Feint")
    await club.ana("/combat next")
    assert (await club.ana("/now use", what="Feint")).refuses("turn")
    assert await club.events(Used) == []


@pytest.mark.parametrize(
    ("command", "options", "action", "kind", "then"),
    [
        (
            "/now care",
            {"how": "first aid", "target": "Rook", "mods": "+1"},
            {"action": "first aid", "target": "Rook", "value": "+1"},
            Attempted,
            ("Thug", 2),
        ),
        ("/now use", {"what": "Feint"}, {"action": "use", "value": "Feint"}, Used, ("Juno", 1)),
    ],
)
async def test_in_a_fight_now_does_what_combat_do_does(club, command, options, action, kind, then):
    await fight(club, ", Exploits Feint")

    async def outcome(answer):
        sheets = [await club.sheet(name) for name in ("Juno", "Rook")]
        return answer.text, await club.last(kind), await turn(club), sheets

    by_now = await outcome(await club.ana(command, **options))
    await club.gm("/undo")
    assert await turn(club) == ("Juno", 2)
    assert await outcome(await club.ana("/combat do", **action)) == by_now
    assert await turn(club) == then


async def test_someone_who_is_not_in_the_fight_takes_no_turn_to_give_care(club):
    await fight(club)
    await club.onlooker("/character create", name="Doc", sheet="INT 10")
    await club.onlooker("/now care", how="first aid", target="Rook")
    assert ((await club.last(Attempted)).who.label, await turn(club)) == ("Doc", ("Juno", 2))


async def test_a_hold_is_escaped_for_an_action(club):
    await fight(club)
    assert (await club.ana("/combat do", action="escape")).refuses("Juno")
    await club.gm("/combat do", action="condition", target="Juno", value="Grabbed")
    told = await club.ana("/combat do", action="escape", target="Thug")
    assert ((await club.last(Attempted)).success, await turn(club)) == (True, ("Juno", 1))
    assert ((await club.sheet("Juno")).conditions, "DEFENSE" in told) == ({}, False)


async def test_being_prone_ends_with_the_fight(club):
    await fight(club)
    await club.ana("/combat do", action="prone")
    assert list((await club.sheet("Juno")).conditions) == ["Prone"]
    await club.gm("/combat end")
    assert (await club.sheet("Juno")).conditions == {}


async def test_a_condition_takes_its_action_from_a_turn_that_has_begun(club):
    await fight(club)
    await club.gm("/combat do", action="condition", target="Juno", value="Dazed")
    assert await turn(club) == ("Juno", 1)


class TestAReaction:
    """The Thug's blow does 12, and Roll With It soaks 8 of that."""

    NAME = "Roll With It"

    @pytest.fixture
    async def asked(self, club):
        await fight(club, f", Exploits {self.NAME}")
        return await self.hit(club)

    async def hit(self, club):
        return await club.gm("/combat attack", character="Thug", target="Juno")

    async def damage(self, club):
        return (await club.sheet("Juno")).damage

    async def come_round(self, club):
        """To Juno's next turn, with her reaction back and on her feet."""
        for _ in range(3):
            await club.gm("/combat next")
        if "Prone" in (await club.sheet("Juno")).conditions:
            await club.ana("/combat do", action="move")

    async def test_it_is_offered_to_its_player_before_the_damage(self, club, asked):
        question = (await club.combat()).prompt.question
        assert isinstance(question, MayReact)
        assert (question.who.label, question.cue, question.names) == ("Juno", "hit", (self.NAME,))
        assert asked.buttons == [self.NAME, "No", "Always", "Never"]
        assert (set(routes_of(asked)), club.pinged()[-1]) == ({"decide"}, club.ana.mention)
        assert await club.events(Hurt) == []

    async def test_nothing_else_is_done_while_it_waits(self, club, asked):
        before = await club.combat()
        assert (await club.ana("/combat attack", target="Thug")).refuses("")
        assert (await club.ana("/now care", how="first aid", target="Rook")).refuses("")
        assert (await club.gm("/combat next")).refuses("")
        assert await club.combat() == before

    @pytest.mark.parametrize("who", ["ana", "gm"])
    @pytest.mark.parametrize(("choice", "damage"), [(NAME, 4), ("No", 12)])
    async def test_its_player_or_the_gm_answers_once(self, club, asked, who, choice, damage):
        for other in (club.ben, club.onlooker, club.manager):
            assert (await other.press(asked, choice)).refuses("not yours")
        buttons = controls_of(asked.message)
        await getattr(club, who).press(asked, choice)
        for again in buttons:
            assert (await club.ana.send(again)).refuses("moved on")
        counts = [len(await club.events(kind)) for kind in (Used, LetItPass, Hurt)]
        assert counts == [choice == self.NAME, choice == "No", 1]
        assert (await self.damage(club), (await club.sheet("Juno")).reactions) == (damage, {})

    @pytest.mark.parametrize(("choice", "damage"), [("Always", 4), ("Never", 12)])
    async def test_a_standing_answer_holds_until_it_is_taken_back(
        self, club, asked, choice, damage
    ):
        await club.ana.press(asked, choice)
        assert (await club.last(ReactionSet)).choice == choice.lower()
        assert await self.damage(club) == damage
        await self.come_round(club)
        assert "decide" not in routes_of(await self.hit(club))
        assert await self.damage(club) == 2 * damage
        await self.come_round(club)
        offered = await club.ana.offered("/combat do", "value", "ask", action="reactions")
        assert offered == [f"{self.NAME}, ask"]
        await club.ana("/combat do", action="reactions", value=offered[0])
        assert "decide" in routes_of(await self.hit(club))

    async def test_undoing_the_attack_takes_the_question_back(self, club, asked):
        await club.gm("/undo")
        assert (await club.combat()).prompt is None
        assert (await club.ana.press(asked, self.NAME)).refuses("moved on")
        await club.gm("/redo")
        await club.ana.press(asked, self.NAME)
        assert await self.damage(club) == 4

    async def test_the_buttons_of_an_undone_attack_do_not_answer_the_next(self, club, asked):
        await club.gm("/undo")
        again = await self.hit(club)
        assert (await club.ana.press(asked, self.NAME)).refuses("moved on")
        await club.ana.press(again, "No")
        assert await self.damage(club) == 12

    async def test_undoing_the_answer_asks_again(self, club, asked):
        before = await club.sheet("Juno")
        await club.ana.press(asked, "Always")
        await club.gm("/undo")
        assert await club.sheet("Juno") == before
        await club.ana.press(club.ana.latest_with("decide"), "No")
        assert await self.damage(club) == 12

    async def test_it_outlasts_a_restart(self, club, asked):
        await club.restart()
        club.bot.dice = Always(4)
        await club.ana.press(asked, self.NAME)
        # The SOAK and the damage. The attack is not rolled again.
        assert sorted(club.bot.dice.thrown) == [2, 3]
        assert (await self.damage(club), await turn(club)) == (4, ("Juno", 2))

    async def test_the_fight_goes_on_if_the_attacker_is_removed(self, club, asked):
        await club.gm("/combat remove", character="Thug")
        if (await club.combat()).prompt:
            await club.ana.press(asked, "No")
        await club.ana("/combat next")
        assert await turn(club) == ("Rook", 2)


class TestTheHidden:
    @pytest.fixture(autouse=True)
    async def spy(self, club):
        await fight(club)
        await club.gm("/character create", name="Spy", sheet="END 5, INT 1", hidden=True)

    async def ticks(self, club):
        return [(each.who.label, each.name) for each in await club.events(ClockTicked)]

    async def overheard(self, club, *secrets):
        await club.ana("/history")
        return [each for each in ("Spy", *secrets) if each in club.ana.sees()]

    async def test_a_disease_ticks_overnight_in_secret(self, club):
        await club.gm("/combat end")
        await club.gm("/now afflict", what="Influenza", character="Spy")
        day = await club.gm("/now newday")
        assert await self.ticks(club) == [("Spy", "Influenza")]
        assert (day.private, "Influenza" in club.gm.sees().partition(day.text)[2]) == (False, True)
        assert await self.overheard(club, "Influenza") == []

    async def test_a_countdown_ticks_on_their_turn_in_secret(self, club):
        await club.gm("/combat add", name="Spy", hidden=True)
        await club.gm("/combat do", action="afflict", target="Spy", value="Poison")
        for _ in range(4):
            await club.gm("/combat next")
        assert await self.ticks(club) == [("Spy", "Poison")]
        assert await self.overheard(club, "Poison") == []

    async def test_their_reaction_is_put_to_the_gm_alone(self, club):
        await club.gm("/character set", name="Spy", field="Exploits", value="Roll With It")
        await club.gm("/combat add", name="Spy", hidden=True)
        await club.gm("/combat add", name="Lurker", sheet="attack dice 9", hidden=True)
        asked = await club.gm("/combat attack", character="Lurker", target="Spy")
        assert (asked.private, "decide" in routes_of(asked)) == (True, True)
        assert (await club.gm.press(asked, "Roll With It")).private
        assert (await club.last(Used)).who.label == "Spy"
        assert await self.overheard(club, "Lurker", "Roll With It") == []

    async def test_now_use_for_them_is_as_secret_as_combat_do(self, club):
        await club.gm("/character set", name="Spy", field="Exploits", value="Feint")
        await club.gm("/combat add", name="Spy", hidden=True)
        assert (await club.gm("/now use", what="Feint", character="Spy")).private
        assert (await club.last(Used)).who.label == "Spy"
        assert await self.overheard(club, "Feint") == []


async def test_a_check_made_during_a_fight_counts_as_in_one(club):
    club.bot.dice = RandomDice(random.Random(1).randbytes)
    sheet = "AGI 6, Exploits Never Inhospitable"
    await club.ana("/character create", name="Ann", game="now", sheet=sheet)
    await club.gm("/combat start")
    await club.ana("/combat join")
    await club.gm("/combat do", action="afflict", character="Ann", target="Ann", value="Windy")
    await club.ana("/check", what="AGI")
    assert sum(each.dice for each in (await club.rolls())[-1].tallies) == 4


async def test_a_hidden_character_is_kept_out_of_a_public_contest(club):
    await club.gm("/gm claim")
    await club.gm("/character create", name="Boss", game="now", hidden=True)
    started = await club.gm("/now chase", kind="Interrogation", one="Guard 3", other="Boss")
    assert started.refuses("is hidden")


async def test_a_follow_up_can_come_after_the_last_action_has_passed_the_turn(club):
    await fight(club, ", Exploits Boxing I: One-Two")
    for _ in range(2):
        await club.ana("/combat attack", target="Thug", weapon="Unarmed")
    assert await turn(club) == ("Thug", 2)
    await club.ana("/combat attack", target="Thug", mods="One-Two")
    assert (len(await club.events(Attacked)), await turn(club)) == (3, ("Thug", 2))


async def test_a_lost_turn_is_told_and_healing_wakes_only_the_fallen(club):
    await fight(club)
    await club.gm("/combat do", action="condition", target="Thug", value="Unconscious")
    await club.gm("/combat heal", target="Thug", amount=1)
    await club.ana("/combat next")
    lost = await club.last(TurnLost)
    assert (str(lost.who), lost.conditions, await turn(club)) == (
        "Thug",
        ("Unconscious",),
        ("Rook", 2),
    )


async def test_the_gm_alone_is_reminded_once_of_what_a_foe_leaves_to_them(club):
    await club.gm("/combat start")
    added = await club.gm("/combat add", name="Beetle", sheet="Body Insectoid", count=2)
    (reminder,) = await club.events(LeftToTheGm)
    assert (reminder.name, reminder.note in added) == ("Insectoid", True)
    assert reminder.note not in club.ana.sees()


async def test_an_entrys_terms_are_shown_as_it_is_used(club):
    await fight(club, ", Exploits Charge")
    charged = await club.ana("/combat attack", target="Thug", weapon="Unarmed", mods="Charge")
    assert (note := (await club.last(Used)).note) and note in charged


async def test_someone_who_is_immune_to_blindness_is_not_said_to_be_blind(club):
    await fight(club, ", CHI 15, Techniques Mystical Sense")
    await club.gm("/combat do", action="condition", target="Juno", value="Blinded")
    await club.ana("/combat attack", target="Thug")
    await club.ana("/now use", what="Mystical Sense 1")
    await club.gm("/combat attack", character="Juno", target="Thug")
    assert (len(await club.events(Attacked)), len(await club.events(CannotSee))) == (2, 1)


async def test_a_creature_from_the_book_can_be_looked_into(club):
    await club.ana("/character create", name="Juno", sheet="Exploits Reporter V")
    await club.ana("/now use", what="Reporter V", target="freak monster")
    assert (await club.last(Learned)).facts["vulnerabilities"] == "force"


async def test_a_slip_in_a_list_after_gear_is_refused_and_not_carried(club):
    made = await club.ana("/character create", name="Juno", sheet="Gear Pistol, Careers Enjineer 5")
    assert (made.private, await club.names()) == (True, [])
    await club.ana("/character create", name="Juno", sheet="Gear Pistol, Body bag")
    assert "Body bag" in str((await club.sheet("Juno")).gear)


async def test_a_second_try_at_a_free_exploit_in_one_turn_is_pointed_out(club):
    await fight(club, ", CHA 1, Exploits Tough Taunt")
    for warnings in (0, 1):
        await club.ana("/now use", what="Tough Taunt", target="Thug")
        assert len(await club.events(SecondExploit)) == warnings


async def test_an_ion_pistol_does_three_dice_to_a_computer(club):
    club.bot.dice = Always(4)
    await club.ana("/character create", name="Juno", sheet="AGI 10, Gear Pistol, ion")
    await club.gm("/combat start")
    await club.ana("/combat join")
    await club.gm("/combat add", name="Computer terminal")
    await club.gm("/combat begin")
    await club.ana("/combat attack", target="Computer terminal")
    assert (await club.foes())["Computer terminal"].damage == 3 * 4 - 5
