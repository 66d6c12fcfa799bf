"""Sheets as people type them."""

import random

import pytest

from rules import RuleError
from rules.engine.sheet.naming import NearMiss
from rules.narcissist.character.sheet import NarcissistSheet as Crasher
from rules.now.character.sheet import NowSheet as Now
from rules.nycos.sheet import NycosSheet as Nycos


@pytest.mark.parametrize(
    ("kind", "text", "wanted"),
    [
        (Now, "STR 7 (3d6), AGI 5 (2d6)", {"STR": "7", "AGI": "5"}),
        (Now, "STR 7 AGI 5 $$ 4 pistols 3 running 2", {"$$": "4", "pistols": "3", "running": "2"}),
        (Now, "STR: 7 | AGI=5 · END - 6; LOG4, 8 INT", {"END": "6", "LOG": "4", "INT": "8"}),
        (Now, "STR\t7\r\nAGI\t5", {"STR": "7", "AGI": "5"}),
        (Now, "- **STR** 7\n* __AGI:__ `5`\n> END (3d6) 6", {"STR": "7", "AGI": "5", "END": "6"}),
        (Now, "```\nStrength (STR) 7\npistols (3)\n```", {"STR": "7", "pistols": "3"}),
        (Now, "1. STR 7 [3d6]\n2. AGI 5/2d6", {"STR": "7", "AGI": "5"}),
        (Now, "STR 7. AGI 5 and END 6 / LOG 4.", {"STR": "7", "AGI": "5", "END": "6", "LOG": "4"}),
        (Now, "| STR | 7 |\n|---|---|\nAGI\n5\nEND:", {"STR": "7", "AGI": "5", "END": "2"}),
        (Now, "JUMP 8'/3'; CARRY 70lb; Age 34 years", {"JUMP up": "3", "CARRY": "70", "Age": "34"}),
        (Now, "Notes: tall\nGear Pistol, hat", {"Notes": "tall", "Gear": "Pistol + hat"}),
        (Crasher, "History: Journeyman (7)", {"History": "J7"}),
        (Nycos, "Grace 35%", {"Grace": "35"}),
        (Now, "DEFENSE 14 (SOAK 7)", {"DEFENSE": "14", "SOAK": "7"}),
        (Now, "XP 1,681, Cash $10,000", {"XP": "1681", "Cash": "10000"}),
        (Now, "$1,200, 50 XP, CARRY 90 lb", {"Cash": "1200", "XP": "50", "CARRY": "90"}),
        (Now, "HEALTH left 8, END 10, WIL 10", {"HEALTH left": "8", "HEALTH": "40"}),
        (Now, "HP 8/30, LUCK 1 of 3d6, LUC 6", {"HEALTH left": "8", "LUCK left": "1"}),
        (Now, "Size small STR 4 Heritage Human", {"Size": "small", "Heritage": "Human"}),
        (Now, "Careers: Jock 2, Boxing 1, STR 4", {"Careers": "Jock + Jock + Boxing", "STR": "4"}),
        (Now, "Exploits Aim, Feint, lockpicks 2", {"Exploits": "Aim + Feint", "lockpicks": "2"}),
        (Now, "Gear high Pistol, ion, hat x2", {"Gear": "Pistol, ion (high) + hat ×2"}),
        (Now, "Gear: Pistol\nSTR 4\nGear: hat", {"Gear": "Pistol + hat", "STR": "4"}),
        (Now, "Gear Pistol, pistols 3", {"Gear": "Pistol", "pistols": "3"}),
        (Now, "Gear: body armor, gear oil", {"Gear": "body armor + gear oil"}),
        (Now, "Notes: tall\nSTR 4\npistols 3", {"Notes": "tall", "STR": "4", "pistols": "3"}),
        (Now, "Skills: pistols 3, DEF 9\nDead reckoning 2", {"DEFENSE": "9", "Dead": "no"}),
        (Crasher, "Now March 10, 1999, Quick 5", {"Now": "1999/03/10 12:00", "Quick": "5"}),
        (Crasher, "Now March 10, 1999, 2:30 pm", {"Now": "1999/03/10 14:30"}),
        (Crasher, "Now 1999/03/10, Juggling J, Age 30, Law app", {"Juggling": "J6", "Law": "A5"}),
        (Crasher, "Place Paris, France, Mind 5", {"Place": "Paris, France", "Mind": "5"}),
        (Crasher, "History J7 Law master Mind 5", {"History": "J7", "Law": "M8"}),
        (Crasher, "Span left 2d 3h Quick 5, Span 0.8 (Mocker)", {"Span left": "2d 3h"}),
        (Crasher, "Body Language 5, Art (oil, ink) 6", {"Body": "4", "Art (oil, ink)": "J6"}),
        (Nycos, "Grace 35 (Core 7), Foundation 26 (Core 5)", {"Grace": "35"}),
        (Nycos, "Weapons Mid Blade, Torch Scorching 2", {"Weapons": "Mid Blade + Torch"}),
        (Nycos, "Conditions Winded, Weapon smithing 30", {"Weapon smithing": "30"}),
    ],
)
def test_what_people_type(kind, text, wanted):
    assert wanted.items() <= kind.made_from(text).fields().items()


@pytest.mark.parametrize(
    ("kind", "entries"),
    [
        (Now, ["END 9", "hardy 2", "HEALTH left 8", "LUC 10", "LUCK left 1", "DEFENSE 20"]),
        (
            Now,
            ["Size large", "Gear Kevlar vest", "SOAK 9", "Exploits Aim", "pistols 3", "XP 1,000"],
        ),
        (Crasher, ["Span left 2y", "Span 2", "Law J7", "Mind 5", "Place Ghent", "Crash points 1"]),
        (Nycos, ["Grace 35", "Weapons Mid Blade", "Tracking 30", "Armour Mail", "Damage 3"]),
    ],
)
@pytest.mark.parametrize("between", [", ", "\n"])
def test_the_order_makes_no_difference(kind, entries, between):
    chance, wanted = random.Random(0), kind.made_from("\n".join(entries))
    for _ in range(30):
        assert kind.made_from(between.join(chance.sample(entries, len(entries)))) == wanted


@pytest.mark.parametrize(
    ("kind", "typed", "field"),
    [
        *((Now, each, "Cash") for each in ("Gold", "dollars", "money")),
        *((Now, each, "DEFENSE") for each in ("DEF", "MELEE DEFENSE")),
        *((Now, each, "HEALTH") for each in ("maxhealth", "Max HP", "hit points")),
        (Now, "AGL", "AGI"),
        (Now, "strength_rank", "STR"),
        (Now, "current HP", "HEALTH left"),
        (Crasher, "Quickness", "Quick"),
        (Nycos, "Grace score", "Grace"),
    ],
)
def test_another_name_for_a_field_is_read_as_it_and_reported(kind, typed, field):
    sheet = kind()
    reading = sheet.read(f"{typed} 7")
    assert (sheet.fields()[field], sheet.skills) == ("7", {})
    assert (reading.guesses, reading.new_skills) == ({typed: field}, [])
    assert kind().set(typed, "7")[::3] == (field, typed)
    assert sheet.field_named(typed) == field


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *((Now, each) for each in ("Strenght", "INITIATIVE", "Agilty", "Helth", "STR bonus")),
        *((Now, each) for each in ("Intelligence", "SRT", "Defnse", "Endur", "STR damage")),
        *((Crasher, each) for each in ("Quik", "Qck", "Bdy", "HP", "Spam", "Gold")),
        *((Nycos, each) for each in ("Brill", "Resilence", "Cog", "Presense", "Inventory")),
    ],
)
def test_a_near_miss_is_questioned_unless_it_is_marked_as_a_skill(kind, typed):
    sheet = kind()
    for attempt in (lambda: sheet.read(f"{typed} 4"), lambda: sheet.set(typed, "4")):
        with pytest.raises(NearMiss):
            attempt()
    assert sheet == kind()
    assert [edit.field for edit in sheet.read(f"Skill: {typed} 4").new_skills] == [typed]
    assert kind().set(f"skill:{typed}", "4").is_new_skill
    assert not sheet.set(typed, "5").is_new_skill and list(sheet.skills) == [typed]


@pytest.mark.parametrize("kind", [Now, Crasher, Nycos])
def test_ordinary_skills_are_not_questioned_and_each_new_one_is_reported(kind):
    names = ["Speed Reading", "Healing", "Self Defense", "Mind Reading", "Bow", "Defence Law"]
    for name in (*names, *kind.suggested_skills):
        sheet = kind.made_from("Whittling 1")
        assert [e.field for e in sheet.read(f"whittling 2, {name} 3").new_skills] == [name]


def test_a_new_skill_that_is_nearly_one_in_the_book_says_so():
    assert Crasher().set("Histroy", "J").resembles == "History"


@pytest.mark.parametrize(
    ("kind", "text", "field", "value"),
    [
        (Now, "Gear: Pistol, rope 50, STR 4", "Gear", "Pistol + rope 50"),
        (Now, "Inventory: Pistol\nrope 50\nSTR 4", "Gear", "Pistol + rope 50"),
        (Now, "Gear\n- Pistol\n- rope 50", "Gear", "Pistol + rope 50"),
        (Now, "Notes: tall\nOwes Bob 50", "Notes", "tall Owes Bob 50"),
        (Now, "Notes: debts\n\npoker 50", "Notes", "debts poker 50"),
        (Now, "Notes: sad\nGear was stolen", "Notes", "sad Gear was stolen"),
        (Now, "Notes: tall, pistols 3", "Notes", "tall, pistols 3"),
        (Now, "Notes: jailed\nlaw 5 years ago", "Notes", "jailed law 5 years ago"),
        (Crasher, "Place Hotel Lux, Room 12", "Place", "Hotel Lux, Room 12"),
        (Crasher, "Traits: limps\nOwes Bob 5", "Traits", "limps + Owes Bob 5"),
        (Nycos, "Background: poor\nOwes Bob 50\nGrace 30", "Notes", "poor Owes Bob 50"),
    ],
)
def test_private_text_never_becomes_a_skill(kind, text, field, value):
    sheet = kind()
    reading = sheet.read(text)
    assert (sheet.fields()[field], sheet.skills) == (value, {})
    assert [into for _, into in reading.kept] == [field]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (Now, "Gear: Pistol, knives 3"),
        (Now, "Enemies: owes Bob 50"),
        (Now, "Cash 100, Gold 20"),
        (Now, "STR four AGI 5"),
        (Now, "STR 4 strong"),
        (Now, "STR 4/6"),
        (Now, "Name: Kit, Name: Bo"),
        (Now, "STR +1, " * 6),
        (Crasher, "Gear: rope 50"),
        (Nycos, "Gear rope 50"),
    ],
)
def test_what_could_be_misread_is_refused(kind, text):
    with pytest.raises(RuleError):
        kind.made_from(text)


@pytest.mark.parametrize(
    "text", ["Name: Kit Carr, STR 4", "Name Kit Carr STR 4", "# Kit Carr\nSTR 4"]
)
def test_a_name_is_handed_back(text):
    sheet = Now()
    assert sheet.read(text).name == "Kit Carr"
    assert sheet == Now.made_from("STR 4")


def test_a_figure_is_pinned_only_if_it_differs_from_the_formula():
    assert Now.made_from("HEALTH 24, DEFENSE 20, END 10").overrides == {"DEFENSE": 20}


@pytest.mark.parametrize(
    ("kind", "field", "start", "change", "after"),
    [
        (Now, "Gear", "Pistol", "+Shotgun", "Pistol + Shotgun"),
        (Now, "Gear", "Pistol + Shotgun", "-shotgun", "Pistol"),
        (Now, "Gear", "Pistol", "+ pistol, hat", "Pistol ×2 + hat"),
        (Now, "Gear", "high Pistol ×2", "−Pistol", "Pistol (high)"),
        (Now, "Gear", "Pistol + hat", "+Rifle, sniper, -hat -Pistol", "Rifle, sniper"),
        (Now, "Gear", "Pistol", "+2 flares", "Pistol + 2 flares"),
        (Now, "Gear", "Pistol", "“-5 charm, cursed”", "-5 charm, cursed"),
        (Now, "Gear", "Pistol", "-", ""),
        (Now, "Careers", "Jock + Medic + Jock", "-jock", "Jock + Medic"),
        (Now, "Exploits", "Aim", "+feint + Aim", "Aim + Feint"),
        (Now, "Conditions", "Prone, Dazed", "-prone", "Dazed"),
        (Now, "STR", "4", "+3", "7"),
        (Crasher, "Benefits", "Lucky", "+Tough", "Lucky + Tough"),
        (Crasher, "Traits", "limps", "+tall, and knows it", "limps + tall, and knows it"),
        (
            Nycos,
            "Weapons",
            "Torch Smash 2 + Mid Blade",
            "-Mid Blade +Long Blade",
            "Torch + Long Blade",
        ),
    ],
)
def test_a_sign_adds_to_a_list_or_takes_from_it(kind, field, start, change, after):
    sheet = kind()
    sheet.set(field, start)
    pasted = sheet.model_copy(deep=True)
    pasted.paste(f"{field}: {change}")
    assert sheet.set(field, change).after == after == pasted.fields()[field]


@pytest.mark.parametrize("change", ["-Shotgun", "+", "-Pistol ×2", "-superior Pistol"])
def test_a_change_that_cannot_be_made_leaves_the_list(change):
    sheet = Now.made_from("Gear Pistol")
    with pytest.raises(RuleError):
        sheet.set("Gear", change)
    assert sheet.fields()["Gear"] == "Pistol"


def test_gear_that_stays_keeps_its_wear():
    sheet = Now.made_from("Gear Kevlar vest, Pistol")
    sheet.gear[0].worn = 2
    sheet.set("Gear", "+hat")
    sheet.set("Gear", "hat, Kevlar vest")
    assert sheet.gear[1].worn == 2
