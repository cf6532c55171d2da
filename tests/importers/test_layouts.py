"""Spreadsheets as people keep them. Each case is read both as CSV and as a workbook."""

import csv

import pytest

from blightkeeper.engine.refusals import Refusal
from blightkeeper.importers import read_file
from tests.support.workbooks import workbook

ROWS = "Name,Level,CON\nThorn,3,14\nWren,4,9\n"
COLUMNS = "Name,Thorn,Wren\nLevel,3,4\nCON,14,9\n"
PARTY = {"Thorn": {"level": 3, "con": 14}, "Wren": {"level": 4, "con": 9}}


@pytest.fixture(params=["csv", "xlsx"])
def read(request):
    def read(text):
        data = text.encode() if request.param == "csv" else workbook(Sheet1=csv.reader(text.splitlines()))
        imported = read_file(data)
        return {sheet.name: sheet.fields for sheet in imported.characters}, " ".join(imported.notes)

    return read


@pytest.mark.parametrize(
    "text",
    [
        COLUMNS,
        COLUMNS.replace("Name", ""),
        COLUMNS.replace("Name", "Stat"),
        "The marsh\n\n" + COLUMNS.replace("Level", "Class,Bard,Monk\n\nLevel"),
        "Name,Thorn,Wren,Average\nLevel,3,4,3.5\nCON,14,9,11.5",
        ROWS.replace("Name", ""),
        "Monsters of the Deep Marsh,,\nCharacters\n" + ROWS,
        ROWS.replace("\n", "\n\n"),
        ROWS + "Party average:,3.5,11.5\nUpdated in May",
        ROWS + "\nUpdated in May",
        ROWS + ",,,,Ask Sam",
        "Party A\nName,Level,CON\nThorn,3,14\n\nParty B\nName,CON,Level\nWren,9,4",
    ],
)
def test_a_layout_gives_the_party(read, text):
    assert read(text)[0] == PARTY


@pytest.mark.parametrize(
    "text",
    [
        ROWS + "\nName,Level,CON\nGoblin,1,10",
        ROWS + "\nMonsters\nName,Level,CON,HP,STR\nGoblin,1,10,7,8",
        ROWS + "Session 3\nName,Level,CON\nGoblin,1,10",
        ROWS + "Monsters\nGoblin,1,10",
        ROWS + "\nMonsters\n-----\nGoblin,1,10",
        ROWS + "\nEnemies:\nGoblin,1,10\n\nOgre,5,16",
        ROWS + "Monster,CR,HP\nGoblin,1/4,7",
        ROWS + "\nItem,Qty\nRope,2",
        ROWS + "Total,7\nGoblin,1,10",
        "NPCs\nName,Level,CON\nGoblin,1,10\n\n" + ROWS,
        "Name,Level,CON,,Name,HP\nThorn,3,14,,Goblin,7\nWren,4,9,,Ogre,59\n,,,,Rat,1",
        COLUMNS + "\nMonsters\nName,Level,CON,HP\nGoblin,1,10,7",
        COLUMNS + "\nName,Goblin,Ogre,Rat\nLevel,1,5,1",
    ],
)
def test_another_table_is_left_out_with_a_note(read, text):
    party, notes = read(text)
    assert party == PARTY
    assert "Another table was left out, at" in notes


@pytest.mark.parametrize(
    "text",
    [ROWS + "\nMonsters\nName,NPC,Level\nGoblin,,1", "Name,Type,Level\nThorn,PC,3\nGoblin,Monster,1"],
)
def test_monsters_that_are_marked_come_in_as_npcs(read, text):
    party, _ = read(text)
    assert party["Goblin"] == {"level": 1, "npc": True}
    assert "npc" not in party["Thorn"]


@pytest.mark.parametrize("names", [["Will", "Bo"], ["Monster Hunter", "Boss Tom", "Hero"]])
def test_a_name_is_not_taken_for_a_heading(read, names):
    assert list(read("Name\n" + "\n".join(names))[0]) == names
    assert list(read("Name,Level\n" + "".join(f"{name},3\n" for name in names))[0]) == names


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Name,CON\nBo,2", {"con_save": 2}),
        ("Name,STR,CON\nBo,0,-1", {"str_save": 0, "con_save": -1}),
        ("Name,CON\nBo,+7", {"con_save": 7}),
        ("Name,CON,Con save\nBo,+2,5", {"con_save": 5}),
        ("Name,CON,Con mod\nBo,14,2", {"con": 14}),
        ("Name,STR,CON,INT\nBo,14 (+2),+1 (12),2 (−4)", {"str": 14, "con": 12, "int": 2}),
        ("Name,STR,INT\nBo,14,3", {"str": 14, "int": 3}),
        ("Name,Int score\nBo,2", {"int": 2}),
        (
            ",Scores,,Saves,\nName,STR,CON,STR,CON\nBo,8,14,-1,5",
            {"str": 8, "con": 14, "str_save": -1, "con_save": 5},
        ),
        ("Name,Bo\nCON,14\nSaving throws\nCON,5", {"con": 14, "con_save": 5}),
        (
            "Name,Level,HP,Temp HP,Dex save\nBo,0,0/9,0,0",
            {"level": 0, "hp": 0, "max_hp": 9, "temp_hp": 0, "dex_save": 0},
        ),
        ("Name,HP\nBo,0", {"hp": 0}),
    ],
)
def test_scores_modifiers_and_zeros_are_told_apart(read, text, fields):
    assert read(text)[0] == {"Bo": fields}


def test_a_column_of_modifiers_is_noted(read):
    assert "“CON” were read as modifiers" in read("Name,CON\nBo,2\nAl,1")[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,CON\nAl,14\nBo,2", r"cell B3\): That looks like a modifier"),
        ("Name,STR,CON\nAl,14,3\nBo,12,4", r"cell C2\): That looks like a modifier"),
        ("Name,Level,Will\nAl,2,3", r"cell C2\): That looks like a modifier"),
        ("Name,Al,Bo\nLevel,1,x\nHP,4,5", r"Column C.*Level “x” \(cell C2\)"),
        (ROWS + "\nThe crypt\nGoblin,1,10", r"cell A5\) could be a character or the title"),
        ("Monster,HP\nGoblin,7", "does not seem to be the party"),
        ("Name,CR,HP\nGoblin,1,7", "does not seem to be the party"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_place(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
