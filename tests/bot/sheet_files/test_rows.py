"""Rosters as people and spreadsheets save them."""

import io
import random
import zipfile
from datetime import date, datetime
from itertools import zip_longest

import pytest

from rules import RuleError
from rules.narcissist.character.sheet import NarcissistSheet
from rules.now.character.sheet import NowSheet
from rules.nycos.sheet import NycosSheet
from tests.bot.sheet_files.files import only, read, workbook

CLEAN = (
    "Name,Mind,Span,Home Thrust,History,Lock Picking,Dead,Notes\n"
    'Zoë O’Hara,5,0.8,1250.5,J7,6,no,"tall, quiet"\n'
    "Theo,4,1,10,,4,yes,\n"
)
HEADER, BODY = CLEAN.split("\n", 1)
ROWS = [
    HEADER.split(","),
    ["Zoë O’Hara", 5, 0.1 + 0.7, 1250.5, "J7", 6.0, False, "tall, quiet"],
    ["Theo", "4", 1, 10, None, 4, True],
]
SEMICOLONS = CLEAN.replace(",", ";").replace("; ", ", ").replace(".", ",")
SAVED = {
    "mark": CLEAN.encode("utf-8-sig"),
    "two marks": f"\ufeff{CLEAN}".encode("utf-8-sig"),
    **{name: CLEAN.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "crcrlf": CLEAN.replace("\n", "\r\r\n"),
    "no last line feed": CLEAN.rstrip(),
    "semicolons and decimal commas": SEMICOLONS,
    "sep line": f"sep=;\n{SEMICOLONS}",
    "grouped": SEMICOLONS.replace("1250,5", "1.250,5"),
    "grouped in English": CLEAN.replace("1250.5", '"1,250.50"'),
    "unicode text": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "upper case": f"{HEADER.upper()}\n{BODY}",
    "snake case": f"{HEADER.lower().replace(' ', '_')}\n{BODY}",
    "padded": f"{HEADER.replace(',', chr(160) + ' , ')}\n{BODY}".replace('"\n', '" \n'),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "title": f"[Draft] Our party; spring, mostly\nName,Tuesday club\n\n{CLEAN}",
    "margin": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "header again": CLEAN.replace("Theo", f"{HEADER}\nTheo"),
    "ticks": CLEAN.replace(",no,", ",FALSE,").replace(",yes,", ",TRUE,"),
    "spelt numbers": CLEAN.replace(",5,0.8,", ",+5.0,8E-01,"),
    "in a fence": f"Here it is:\n```csv\n{CLEAN}```\nEnjoy!",
    "markdown": (
        f"| {HEADER.replace(',', ' | ')} |\n{'|:---' * 8}|\n"
        "| Zoë O’Hara | 5 | 0.8 | 1250.5 | J7 | 6 | no | tall, quiet |\n"
        "| Theo | 4 | 1 | 10 | | 4 | yes | |\n"
    ),
    "fields down the page": workbook(list(zip_longest(*ROWS))),
    "xlsx": workbook(ROWS),
    "xlsx with a title": workbook([["Our party"], [], *ROWS], []),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(form):
    roster = read(SAVED[form])
    one = "Mind 5, Span 0.8, Home Thrust 1250.5, History J7, Lock Picking 6\nNotes tall, quiet"
    assert [member[:2] for member in roster.members] == [
        ("Zoë O’Hara", NarcissistSheet.made_from(one)),
        ("Theo", NarcissistSheet.made_from("Lock Picking 4, Dead yes")),
    ]
    assert roster.remarks == ["Columns taken as new skills: Lock Picking."]


@pytest.mark.parametrize("heading", ["STR", "Strength", " strength ", "Strength (STR)", "Str:"])
def test_an_attribute_by_any_of_its_names(heading):
    assert only(f"Character name,{heading}\nMara,7") == NowSheet.made_from("STR 7")


@pytest.mark.parametrize(
    ("text", "cash"),
    [
        ('Name,Cash\nA,"$15,000"', [15000]),
        ("Name;Cash\nA;1.200\nB;1 200\nC;1.200,00", [1200] * 3),
        ("Name;Cash\nA;15.000\nB;300", [15000, 300]),
        ("Name\tCash\nA\t15,000\nB\t1,200", [15000, 1200]),
    ],
)
def test_thousands(text, cash):
    assert [member.sheet.money for member in read(text).members] == cash


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "Party\n\nName,STR\nMara,4\nTheo,n/a",
            "Row 5, column B (“STR”): STR takes a whole number.",
        ),
        ("Name,STR\nMara,4.5", "Row 2, column B (“STR”): STR takes a whole number."),
        ("Name,STR\nMara,-1", "Row 2, column B (“STR”): It cannot be negative."),
        ("Name,STR\nMara,201", "from 0 to 200"),
        ("Name;Cash\nMara;15.000", "Is “15.000” 15 or 15000?"),
        ("Name;Home Thrust\nMara;1,250\nTheo;10", "Is “1,250” 1.25 or 1250?"),
        ("Name,Now\nMara,04/11/2001", "column B (“Now”): Is that 4 November or 11 April?"),
        ("Name,Now\nMara,36244", "a spreadsheet's count of days"),
        (
            "Name,Strenght,AGI\nMara,4,4",
            "column B (“Strenght”): “Strenght” is not a field. Did you mean STR?",
        ),
        ("Name,Vera\nSTR,4\nAGI,six", "Column B, row 3 (“AGI”): AGI takes a whole number."),
        ("Name,Vera\nGrace,30", "Is “Grace” a character or a field?"),
        ("Vera,Name\n4,STR\n5,AGI", "put their names in the first column"),
        ("Name,STR,Agilty_rank\nMara,4,4", "Did you mean AGI?"),
        ("Name,STR,Skills\nMara,4,DEF 16", "DEFENSE is not a skill"),
        ("Name,STR,Skills\nMara,4,Agilty 4", "Did you mean AGI?"),
        ("```\nName\nA\n```\n```\nName\nB\n```", "several ``` blocks"),
        ("Name,STR,Strength\nMara,4,5", "column C (“Strength”): column B is STR too"),
        ("Name,Character,STR\nana,Mara,5", "column A is Name too"),
        ("Name,pistols,Skills\nMara,4,pistols 2", "gives pistols twice"),
        ("Name,Skills\nMara,pistols", "needs a field and a value"),
        ("Name,Skills\nMara," + "".join(f"s{n} 1;" for n in range(200)), "at most 60 skills"),
        ("Name,Skill: STR\nMara,4", "no skill can have that name"),
        ("Name,STR,juggling\nA,1,2\nB,1,lots", "Row 3, column C (“juggling”)"),
        ("Name,STR\nMara,4\nMARA,5", "Row 3: MARA is in the file twice. Row 2 is the other."),
        ("Name,STR\n,4", "Row 2, column A (“Name”): The row has values and no name."),
        ("Name,Span,Mind\nMara,0,8,5", "Row 2, column D: the row has more cells than the header"),
        ('Name,Notes\nMara,"tall\nTheo,short', "Row 2 has a quotation mark out of place"),
        ("Name,Game\nMara,chess", "column B (“Game”): There is no game called “chess”"),
        ("Name,Age\nMara,34", "Is this N.O.W. or Narcissist?"),
        ("Name,Exploits\nMara,Ambitous", "Did you mean Ambitious?"),
        ("Name,Gear\nMara," + " + ".join(["hat"] * 181), "at most 180"),
        ("STR,AGI\n4,4", "no header row with a Name column"),
        ("Name,STR\n", "no characters"),
        ("", "empty"),
        ("Name,STR\nMa\x00ra,4", "Line 2 holds a control character"),
        ("Name\nZoë\n".encode() + "Zoé\n".encode("cp1252"), "Line 3 is not text in the same"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "I read JSON, CSV, TSV and xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (b"PK\x03\x04 and no more", "damaged"),
        (workbook([["Name", "STR"], ["Mara", "=2+2"]]), "column B (“STR”): the formula has no"),
        (workbook([["Name", "Notes"], ["Mara", "#REF!"]]), "the formula has no result"),
        (workbook(ROWS, [["Name", "STR"], ["Bo", "x"]]), "Tab “Tab 2”, row 2, column B"),
        ("Name\n" + "".join(f"C{n}\n" for n in range(201)), "at most 200 characters"),
        ("Name\nMara" + "\n" * 20_000, "at most 10,000 rows"),
        ("Name" + ",x" * 500 + "\nMara", "at most 500 columns"),
        ("Name,Notes\nMara," + "x" * 65_001, "at most 65,000 characters"),
        ("x" * (2 * 1024 * 1024 + 1), "at most 2 MB"),
        (workbook(ROWS, change=lambda book: book.active.cell(10**6, 1, "x")), "10,000 rows"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_what_is_wrong_or_ambiguous_is_named(text, reason):
    with pytest.raises(RuleError) as refusal:
        read(text)
    assert reason in str(refusal.value) and "\n" not in str(refusal.value)


def test_a_workbook_that_unzips_too_large_is_not_opened():
    file = io.BytesIO(workbook(ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", " " * 9_000_000)
    with pytest.raises(RuleError, match="unzip to at most 8 MB"):
        read(file.getvalue())


def test_each_column_is_accounted_for():
    roster = read(
        ",Name,Player,Level,Grace,Resolve,Foundation,Defence,Skill: Gold,Motto,Swimming\n"
        "1,Ilse,ana,3,35,25,27,25,10,Onward,\n"
        ",Total,,3,35"
    )
    assert roster.members[0].sheet == NycosSheet.made_from("Grace 35, Defence 25, Skill: Gold 10")
    taken, left_out, total = roster.remarks
    assert taken == "Columns taken as new skills: Defence."
    assert "A (no heading), “Player”, “Level”, “Foundation”, “Motto”, “Swimming”." in left_out
    assert total == "Row 3 is left out, as a sum."
    assert "Histroy (the book has History)" in read("Name,Mind,Histroy\nMara,4,J").remarks[0]


def test_fields_down_the_page():
    assert read("Name,Vera\nSTR,4").members[0][:2] == ("Vera", NowSheet.made_from("STR 4"))
    roster = read("Field,Value,\nGrace,30,20\nName,Vera,Bo\nResolve,40,\nTracking,,10")
    assert [member[:2] for member in roster.members] == [
        ("Vera", NycosSheet.made_from("Grace 30, Resolve 40")),
        ("Bo", NycosSheet.made_from("Grace 20, Tracking 10")),
    ]
    assert [m.name for m in read("Name,Resolve\nGrace,30\nDead,20").members] == ["Grace", "Dead"]


def test_another_name_for_a_field_is_read_and_reported():
    roster = read("Name,strength_rank,maxhealth,Gold,Race,Initiative\nMara,4,30,150,Elf,3")
    assert roster.members[0].sheet == NowSheet.made_from("STR 4, HEALTH 30, Cash 150")
    taken, left_out = roster.remarks
    assert "“strength_rank” as STR, “maxhealth” as HEALTH, “Gold” as Cash" in taken
    assert "“Race”, “Initiative”" in left_out


def test_cells_hold_what_the_form_takes():
    text = (
        'Name,STR,HEALTH,DEFENSE,Gear,Skills\nMara,7 (3d6),8/30,14 (SOAK 7),"+hat, rope 50",a 1 b 2'
    )
    assert only(text, existing={"mara": NowSheet.made_from("Gear Pistol")}) == NowSheet.made_from(
        "STR 7, HEALTH 30, HEALTH left 8, DEFENSE 14, SOAK 7, a 1, b 2, Gear Pistol, hat, rope 50"
    )


def test_a_typed_sheet_as_a_file_merges_over_the_character():
    roster = read("Name: Kit\nSTR 7, AGL 5", existing={"kit": NowSheet.made_from("END 9")})
    assert roster.members[0][:2] == ("Kit", NowSheet.made_from("STR 7, AGI 5, END 9"))
    assert roster.remarks == ["“AGL” is read as AGI."]


def test_how_the_game_is_told():
    mixed = read("Name,Game,STR,Grace\nA,N.O.W.,4,\nB,NycosRPG,,30")
    assert [member.sheet.game for member in mixed.members] == ["now", "nycos"]
    assert not mixed.remarks
    assert only("Name,Age\nMara,34", game="narcissist").fields()["Age"] == "34y"
    assert only("Name,Tracking\nMara,30", usual="nycos").game == "nycos"
    assert only("Name,Tracking\nMara,30", existing={"mara": NycosSheet()}).game == "nycos"
    with pytest.raises(RuleError, match=r"as N\.O\.W\., not NycosRPG"):
        read("Name,STR,AGI,END\nMara,4,4,4", game="nycos")
    with pytest.raises(RuleError, match="who is here is NycosRPG"):
        read("Name,Game\nMara,now", existing={"mara": NycosSheet()})


def test_a_row_merges_over_a_sheet():
    old = NowSheet.made_from("STR 4, AGI 6, Pistols 3, running 1, Level 2\nNotes tall")
    text = "Name,STR,AGI,PISTOLS,running,climbing,Level,Notes\nMara,+5,,4,none,-,3,"
    assert only(text, existing={"mara": old}) == NowSheet.made_from(
        "STR 5, AGI 6, Pistols 4, Level 3\nNotes tall"
    )
    assert old.attributes["STR"] == 4


def test_the_order_of_columns_does_not_matter():
    sheet = only("HEALTH left,HEALTH,DEFENSE,hardy,END,Name\n15,24,20,2,8,Mara")
    assert sheet == NowSheet.made_from("END 8, hardy 2, DEFENSE 20, HEALTH left 15")


def test_lists_as_people_write_them():
    sheet = only('Name,Exploits,Gear\nMara,"aim, Feint","hat, green\nPistol"')
    assert (sheet.exploits, list(map(str, sheet.gear))) == (
        ["Aim", "Feint"],
        ["hat, green", "Pistol"],
    )


def test_a_workbooks_dates_and_tabs():
    rows = [["Name", "Now"], ["A", date(1999, 3, 10)], ["B", datetime(1999, 3, 10, 0, 0)]]

    def hide_last(book):
        book.worksheets[-1].sheet_state = "hidden"

    tabs = [["Read me"]], rows, [["Name", "STR"], ["C", 4]], [["Name"], ["Secret"]]
    roster = read(workbook(*tabs, change=hide_last))
    moments = {member.name: member.sheet.fields().get("Now") for member in roster.members}
    assert moments == {"A": "1999/03/10 12:00", "B": "1999/03/10 00:00", "C": None}
    assert roster.remarks == ["Tab “Sheet” is left out: it has no Name column."]


@pytest.mark.parametrize("form", ["mark", "utf-16", "cp1252", "xlsx"])
def test_a_damaged_file_is_read_or_refused(form):
    chance, refused = random.Random(form), 0
    for _ in range(150):
        content = bytearray(SAVED[form])
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(content))
            content[at : at + chance.randint(0, 3)] = [chance.choice(b'\n",;\t(:-.0e\xff\x81')]
        try:
            assert all(member.sheet.sections() for member in read(bytes(content)).members)
        except RuleError:
            refused += 1
    assert refused
