from datetime import date

import pytest

from blightkeeper.engine.refusals import Refusal
from blightkeeper.importers import read_file
from blightkeeper.importers.workbook import MAX_TAGS, MAX_UNPACKED_BYTES
from tests.support.workbooks import edited, workbook

THORN = [["Name", "Level"], ["Thorn", 3]]
GOBLIN = [["Name", "Level"], ["Goblin", 1]]


def party(data):
    return {sheet.name: sheet.fields for sheet in read_file(data).characters}


@pytest.mark.parametrize(
    ("sheets", "note"),
    [
        ({"Monsters": GOBLIN, "Sheet2": THORN}, "row 1 of “Monsters”"),
        ({"Crypt": GOBLIN, "Party": THORN}, "row 1 of “Crypt”"),
        ({"Loot": [["Name", "Price"], ["Rope", 1]], "Sheet2": THORN}, "row 1 of “Loot”"),
        ({"Notes": [["It rained."]], "Sheet2": THORN}, "left out: “Notes”"),
        ({"Sheet1": THORN, "Old": GOBLIN, "hidden": ["Old"]}, "Hidden sheets were left out: “Old”"),
    ],
)
def test_the_party_is_found_among_the_sheets(sheets, note):
    data = workbook(**sheets)
    assert party(data) == {"Thorn": {"level": 3}}
    assert note in " ".join(read_file(data).notes)


def test_each_character_may_have_a_sheet():
    data = workbook(A=[["Name", "Al"], ["Level", 1]], B=[["Name", "Bo"], ["Level", 2]])
    assert party(data) == {"Al": {"level": 1}, "Bo": {"level": 2}}


def test_two_sheets_that_could_be_the_party_are_refused():
    with pytest.raises(Refusal, match=r"“Spring” and row 1 of “Crypt”\. Name its sheet Party"):
        party(workbook(Spring=THORN, Crypt=GOBLIN))


def test_a_formula_gives_its_saved_result_or_is_refused():
    data = workbook(Party=[["Name", "Level", "Away"], ["Bo", "=1+2", True]])
    assert party(edited(data, b"<v />", b"<v>3.0000000000000004</v>")) == {"Bo": {"level": 3, "away": True}}
    with pytest.raises(Refusal, match=r"cell B2\): This formula has no saved result"):
        party(data)


def test_hit_points_that_became_a_date_are_refused():
    with pytest.raises(Refusal, match=r"Row 2 of “Party”.*cell B2\): That is a date"):
        party(workbook(Party=[["Name", "HP"], ["Bo", date(2026, 12, 20)]]))


def test_a_sheet_that_understates_its_size_is_read_whole():
    assert party(edited(workbook(Party=THORN), b"A1:B2", b"A1:A1")) == {"Thorn": {"level": 3}}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"<sheetData>", b"<sheetData>" + b" " * MAX_UNPACKED_BYTES, "too large once unpacked"),
        (b"<sheetData>", b"<sheetData>" + b"<x/>" * MAX_TAGS, "too large once unpacked"),
        (b'<row r="2"', b'<row r="999999999999"', "too many cells"),
        (b"</sheetData>", b'<row><c r="XFD3"/></row>' * 200 + b"</sheetData>", "too many cells"),
        (b"<worksheet ", b'<!DOCTYPE w [<!ENTITY a "aaaa">]><worksheet ', "damaged"),
        (b"</sheets>", b'<sheet name="B" sheetId="2" r:id="rId1"/></sheets>', "damaged"),
        (b"</sheetData>", b"", "damaged"),
    ],
    ids=["padding", "tags", "far row", "far columns", "entity", "one part twice", "broken"],
)
def test_a_swollen_or_damaged_workbook_is_refused(old, new, cause):
    data = edited(workbook(Party=THORN), old, new)
    with pytest.raises(Refusal, match=cause):
        party(data)
