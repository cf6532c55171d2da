"""Dice notation, and G5 and G6."""

from itertools import chain, product

import pytest

from blightkeeper.engine.dice import parse
from blightkeeper.service.campaigns import fair_die


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("2d20kl", [17, 4], 4),
        ("1d8-1d4+2", [7, 3], 6),
        ("12", [], 12),
        ("-d4", [3], -3),
    ],
)
def test_dice_add_up(text, faces, total):
    left = iter(faces)
    assert parse(text).roll(lambda sides: next(left)) == total


@pytest.mark.parametrize("text", ["3d4kh2", "3d4kl1", "3d4kl2+1", "3d4"])
def test_the_average_is_that_of_every_roll(text):
    left = chain.from_iterable(product((1, 2, 3, 4), repeat=3))
    totals = [parse(text).roll(lambda sides: next(left)) for _ in range(4**3)]
    assert parse(text).average == pytest.approx(sum(totals) / len(totals))


def test_the_largest_pool_has_an_average():
    best, worst = (parse(f"1000d1000k{half}500").average for half in "hl")
    assert best == pytest.approx(375_125, abs=1)
    assert best + worst == pytest.approx(parse("1000d1000").average)


def test_the_real_die_shows_every_face_and_no_other():
    assert {fair_die(6) for _ in range(2000)} == {1, 2, 3, 4, 5, 6}


@pytest.fixture
def gm(table):
    gm = table("contamination")
    gm.do("add Thorn max_hp=30", "add Wren max_hp=30")
    return gm


def test_g5_the_service_rolls_the_dice_that_are_missing_and_marks_the_rest(gm):
    gm.host.dice.loaded = [2]
    assert gm.roll("damage Thorn 2d6 rolls=5")["rolls"] == [
        {"sides": 6, "face": 5, "entered": True, "reason": "Thorn: damage"},
        {"sides": 6, "face": 2, "entered": False, "reason": "Thorn: damage"},
    ]


def test_g5_a_face_that_does_not_fit_names_the_die(gm):
    assert "d6 (Wren: damage) cannot show 7" in gm.refused("damage party 1d6 rolls=3,7")
    assert "left over" in gm.refused("damage Thorn 1d6 rolls=3,4")


def test_g5_manual_asks_for_each_die_in_turn(gm):
    asked, faces = [], []
    for face in (3, 1, 12):
        response = gm.act("contamination/gain", who=["Thorn"], dc=15, manual=True, rolls=faces)
        assert response.status_code == 422
        asked.append(response.json["needs"])
        faces.append(face)
    assert [(need["sides"], need["reason"]) for need in asked] == [
        (20, "Thorn: Constitution save"),
        (6, "Thorn: mutation check"),
        (20, "Thorn: mutation"),
    ]
    assert gm.sheet("Thorn")["contamination"]["level"] == 0
    assert gm.act("contamination/gain", who=["Thorn"], dc=15, manual=True, rolls=faces).status_code == 200
    assert gm.host.dice.rolled == 0


def test_g6_characters_roll_as_listed_and_mixed_dice_largest_first(gm):
    rolls = gm.do("damage Wren,Thorn 1d4+1d12 rolls=12,4,1,1")["rolls"]
    assert [roll["sides"] for roll in rolls] == [12, 4, 12, 4]
    assert (gm.sheet("Wren")["hp"], gm.sheet("Thorn")["hp"]) == (14, 28)
