"""Spreadsheets with the headings of a book's table, packs, and files of random tables."""

import json

import pytest

from bot.sheet_files.book_tables import read_homebrew
from bot.sheet_files.packs import write_pack
from bot.sheet_files.table_files import read_table_file
from rules import RuleError
from rules.engine.homebrew.kinds import Recipe
from rules.homebrew import check_entries, kind_in
from rules.registry import BOOKS, GAMES
from tests.bot.sheet_files.files import EXPORTS, workbook

RANGED = "Weapon,Damage,Type,Range,Cost,Size,Weight,Special\n"
ARC = 'Arc pistol,3d6,Electricity,8,"$1,200",S,2 lb.,"Sidearm, stun"\n'


def items_in(text, encoding="utf-8"):
    pack = read_homebrew(text.encode(encoding))
    check_entries(pack.entries, BOOKS)
    return [each.item for each in pack.entries]


@pytest.mark.parametrize(
    "text",
    [
        RANGED + ARC,
        "My guns\n\n" + RANGED.upper() + "Pistols,,,,,,,\n" + ARC,
        (RANGED + "Arc pistol,3d6,Electricity,8,1200,S,2,Sidearm + stun").replace(",", ";"),
        "Special\tName\tDmg\tRange\tType\tPrice\tWt\tSize\n"
        "sidearm, stun\tArc pistol\t3d6\t8\telectric\t1 200\t2\tsmall\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_weapon_is_read_however_it_was_saved(text, encoding):
    (gun,) = items_in(text, encoding)
    figures = gun.damage, gun.damage_type, gun.range, gun.cost, gun.size, gun.pounds
    assert figures == (3, "electricity", 8, 1200, "small", 2)
    assert (gun.attack, set(gun.traits)) == ("ranged", {"sidearm", "stun"})


def test_each_table_of_a_sheet_is_told_by_its_headings():
    text = (
        f"{RANGED}{ARC}\nArmor,SOAK,Cost,Type,Weight,Vulnerable\nHide,4,$5,Light,9 lb.,Heat\n"
        "Weapon,D/C/B/A,Ammo\nZip gun,1/2/3/5,1\nWeapon,Slash,Stab\nKris,2,3\n"
    )
    found = [(each.game, each.kind) for each in read_homebrew(text.encode()).entries]
    assert found == [
        ("now", "weapon"),
        ("now", "armor"),
        ("narcissist", "weapon"),
        ("nycos", "weapon"),
    ]


def test_armour_is_read_with_a_column_for_each_suit():
    scale, fur = items_in("TYPE\tScale\tFur\nSlash\tHalf\tNOTHING\nStab\tReduce\tWorsen\n")
    assert (scale.against["Slash"], fur.against["Stab"]) == ("Half", "Worsen")


def test_a_column_that_is_not_taken_is_named():
    pack = read_homebrew(b"Item,Cost,Colour\nLamp,5,red\n")
    assert len(pack.remarks) == 1 and "Colour" in pack.remarks[0]


@pytest.mark.parametrize(
    "row", ["Zap,3d8,Heat,8", "Zap,3d6,Jam,8", "Zap,3d6,Heat,8,1.200", ",3d6,Heat", ARC]
)
def test_a_bad_row_is_named(row):
    with pytest.raises(RuleError, match="Row 3"):
        items_in(RANGED + ARC + row)


@pytest.mark.parametrize(
    "change",
    [
        {"version": 2},
        {"entries": [{"game": "now", "kind": "spell", "name": "X"}]},
        {"entries": [{"game": "now", "kind": "gear", "name": "X", "fields": {"Code": "1"}}]},
        {"entries": [{"game": "now", "kind": "gear", "name": "X", "based_on": "Y"}]},
        {"entries": [{"game": "now", "kind": "career", "name": "X", "fields": {"Exploits": "Q"}}]},
        {"tables": [{"name": "X", "entries": ["1 a", "3 b"]}]},
        {"extra": 1},
    ],
)
def test_a_bad_pack_is_refused(change):
    with pytest.raises(RuleError):
        items_in(json.dumps({"format": "sweepdice-pack", "version": 1} | change))


@pytest.mark.parametrize("game", [name for name, each in GAMES.items() if each.homebrew])
def test_a_copy_of_any_entry_that_goes_through_its_form_unchanged_is_the_same(game):
    book = GAMES[game].book
    for kind in GAMES[game].homebrew:
        for name, item in kind.among(book).items():
            recipe = Recipe(based_on=name)
            lines = "\n".join(f"{k}: {text}" for k, text in kind.written(book, recipe).items())
            assert kind.changed(book, recipe, kind.read(lines).fields) == recipe, name
            copy = kind_in(game, kind.id).build(book, name, recipe)
            assert copy.entry.lines == item.entry.lines, name


@pytest.mark.parametrize(
    "text",
    [
        "1-3 rain, then fog\n4 [[1d4]] wolves\n",
        'Road\nd4,Result\n1-3,"rain, then fog"\n4,[[1d4]] wolves\n',
        "Weight;Result\n3;rain, then fog\n1;[[1d4]] wolves\n",
        "| d4 | Result |\n|---|---|\n| 1–3 | rain, then fog |\n| 4 | [[1d4]] wolves |\n",
    ],
)
def test_a_random_table_is_read_from_a_file(text):
    table = read_table_file(text.encode())
    assert (table.die, table.rows) == ("d4", [(1, 3, "rain, then fog"), (4, 4, "[[1d4]] wolves")])


def test_a_range_that_a_spreadsheet_took_for_a_date_is_named():
    with pytest.raises(RuleError, match="Row 2"):
        read_table_file(b"d6,Result\n5-Jan,rain\n6,sun\n")


def test_a_pack_of_the_first_version_opens_whole():
    """The fixture is never to be rewritten."""
    content = (EXPORTS / "pack-1.json").read_bytes()
    axe, duelist, ghoul, parkour, scale = items_in(content.decode())
    assert (axe.damage, axe.damage_type, axe.cost, ghoul.health) == (3, "cold", 400, 33)
    assert (duelist.effects[0].limit.per, parkour.attribute) == ("day", "Quick")
    assert scale.against["Slash"] == "Half"
    assert json.loads(write_pack(read_homebrew(content))) == json.loads(content)


def test_a_workbook_has_a_table_on_each_tab_and_numbers_as_numbers():
    guns = [["Weapon", "Damage", "Range", "Cost", "Weight"], ["Arc", "3d6", 8, 1200, 2.5]]
    pack = read_homebrew(workbook(guns, [["Armor", "SOAK"], ["Hide", 4]], [["To do"], ["More"]]))
    gun, hide = (each.item for each in pack.entries)
    assert (gun.cost, gun.pounds, hide.soak, len(pack.remarks)) == (1200, 2.5, 4, 1)
    table = read_table_file(workbook([["d2", "Result"], [1, "rain"], [2, "sun"]]))
    assert table.rows == [(1, 1, "rain"), (2, 2, "sun")]
