"""Completion of a half-typed line."""

import pytest


@pytest.fixture
def gm(table):
    gm = table("contamination", "filth")
    gm.do("add Thorn", "add Old Tom", "add Tombwight npc=yes", 'place "Old Mill"', "place Marsh")
    return gm


def lines(seat, text):
    return [each["text"] for each in seat.get("/completions", text=text)["completions"]]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("dam", "damage "),
        ("/blight DAM", "damage "),
        ("gai", "contamination gain "),
        ("contam mu", "contamination mutate "),
        ("rest l", "rest long "),
        ("damage th", "damage Thorn "),
        ("damage old t", 'damage "Old Tom" '),
        ('damage "Old T', 'damage "Old Tom" '),
        ("damage Thorn,o", 'damage Thorn,"Old Tom" '),
        ("damage party,-th", "damage party,-Thorn "),
        ("damage Thorn 3 ty", "damage Thorn 3 type="),
        ("gain Thorn dc=15 edge=a", "gain Thorn dc=15 edge=advantage "),
        ("mutate Old Tom maw", "mutate Old Tom belly-maw "),
        ("move party mi", 'move party "Old Mill" '),
        ("travel party Marsh:2d old", 'travel party Marsh:2d "Old Mill":'),
        ("wash Thorn black ref", "wash Thorn black refuge=yes "),
        ("odds che", "odds check "),
        ("odds check Th", "odds check Thorn "),
        ("ask pa", "ask party "),
        ("ask party sa", "ask party save "),
        ("ask Old Tom save de", "ask Old Tom save dex "),
        ("help exp", "help filth expose "),
    ],
)
def test_the_likeliest_completion_comes_first(gm, typed, first):
    assert lines(gm, typed)[0] == first


def test_an_empty_line_offers_the_running_systems_first(gm):
    offered = lines(gm, "")
    assert len(offered) == 25
    assert offered[0].startswith("contamination ")
    assert lines(gm, "taint ") == lines(gm, 'damage "Thorn" "3 x') == []


def test_a_player_is_offered_nothing_hidden_or_forbidden(gm):
    thorn = gm.player("Thorn")
    assert lines(gm, "show tomb") == ["show Tombwight "]
    assert lines(thorn, "show tomb") == lines(thorn, "move me ") == lines(thorn, "damage 3 secr") == []
    assert lines(thorn, "wash bl") == ["wash black "]
    assert lines(thorn, "odds ") == ["odds check ", "odds roll ", "odds save ", "odds under "]
